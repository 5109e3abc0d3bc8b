// A blank character sheet, from the labels that views/sheets.py gives.
#import "common.typ": common, data, hairline, paper

#let sheet = data.sheet
#let gap = 4pt
#let written-line = 1.9em
#let legend = text.with(size: 8pt)

// Rows as even as can be, each filling the measure.
#let boxes(fields, most, height: 2.9em, first: 1fr) = if fields != () {
  let count = calc.ceil(fields.len() / calc.ceil(fields.len() / most))
  for row in fields.chunks(count) {
    grid(
      columns: (first, ..(1fr,) * (row.len() - 1)),
      column-gutter: gap,
      inset: 3pt,
      stroke: 0.5pt,
      ..row.map(((name, _)) => legend(name) + v(height - 1.2em)),
    )
  }
}

#let rolls(rolls) = if rolls.rows != () {
  let count = rolls.headings.len()
  let written-in = 2 // the last columns, which the player fills
  let row(cells) = if cells.len() == 1 {
    table.cell(colspan: count, text(weight: "semibold", cells.first()))
  } else {
    cells.enumerate().map(((x, cell)) => if x < count - written-in { cell } else { table.cell(stroke: 0.5pt, cell) })
  }
  block(above: 2 * gap, below: 2 * gap, table(
    columns: (1fr, ..(auto,) * (count - 1 - written-in), ..(5.5em,) * written-in),
    align: (x, _) => horizon + if x == 0 { left } else { center },
    inset: (x: 0.5em, y: 0.46em),
    table.header(..rolls.headings.map(one => text(weight: "semibold", one.text))),
    ..rolls.rows.map(one => row(one.cells)).flatten(),
  ))
}

#let inventory(items) = block(stroke: 0.5pt, breakable: false, table(
  columns: (1.8em, 1fr, auto),
  rows: (auto, written-line),
  align: horizon,
  inset: 3pt,
  stroke: (x, y) => (top: if y > 0 { hairline }, left: if x == 2 { hairline }),
  table.header(table.cell(colspan: 2, legend(items.name)), legend(items.unit) + h(1em)),
  ..range(items.lines).map(at => (legend(str(at + 1)), none, none)).flatten(),
))

#let ruled-box((name, _)) = rect(width: 100%, height: 100%, stroke: 0.5pt, inset: 3pt, layout(room => {
  legend(name)
  for at in range(1, int(room.height / written-line.to-absolute())) {
    place(top, dy: 0.6em + at * written-line, line(length: 100%, stroke: hairline))
  }
}))

#let abreast(items, ..options) = grid(columns: (1fr,) * calc.min(items.len(), 2), gutter: gap, ..options, ..items)

#let publication(_) = {
  show: common.with(sheet.title + " character sheet")
  set page(paper: paper, margin: 14mm)
  show heading: set text(size: 22pt, weight: "semibold")
  grid(columns: (1fr, auto), align: bottom, heading(smallcaps(sheet.title)), emph(data.title))
  set block(spacing: gap)
  v(6pt)
  boxes(sheet.identity, 6, first: 3fr)
  boxes(sheet.scores, 8, height: 3.6em)
  boxes(sheet.figures, 7)
  rolls(sheet.rolls)
  if sheet.lists != () { abreast(sheet.lists.map(inventory)) }
  if sheet.notes != () {
    let count = calc.ceil(sheet.notes.len() / 2)
    let notes = sheet.notes.map(ruled-box)
    if calc.odd(notes.len()) and notes.len() > 1 { notes.at(-1) = grid.cell(colspan: 2, notes.last()) }
    // The notes take whatever is left, and the space after them asks for the least that will do.
    let least = count * 4.5em
    block(height: 1fr, block(height: 100% + least, abreast(notes, rows: (1fr,) * count)))
    block(height: least, above: 0pt, breakable: false)
  }
}
