#import "common.typ": common, data, hairline, paper

#let sheet = data.sheet

#let blank((name, _), height: 2.9em) = rect(width: 100%, height: height, stroke: 0.5pt, inset: 3pt, text(size: 8pt, name))
#let boxes(fields, columns, ..options) = grid(columns: columns, gutter: 4pt, ..fields.map(blank.with(..options)))
#let lines(title) = rect(width: 100%, height: 100%, stroke: 0.5pt, inset: 3pt, text(size: 8pt, title))

#let publication(_) = [
#show: common.with(sheet.title + " character sheet")
#set page(paper: paper, margin: 14mm)
#show heading: set text(size: 22pt, weight: "semibold")
#grid(columns: (1fr, auto), align: bottom, heading(smallcaps(sheet.title)), emph(data.title))
#set block(spacing: 4pt)
#v(6pt)
#boxes(sheet.identity, (3fr, ..(1fr,) * (sheet.identity.len() - 1)))
#if sheet.scores != () { boxes(sheet.scores, (1fr,) * calc.min(sheet.scores.len(), 8), height: 3.6em) }
#if sheet.figures != () { boxes(sheet.figures, (1fr,) * calc.min(sheet.figures.len(), 6)) }
#v(4pt)

#let count = sheet.rolls.headings.len()
#let written-in = 2 // the last columns, which the player fills
#let row(cells) = if cells.len() == 1 {
  table.cell(colspan: count, text(weight: "semibold", cells.first()))
} else {
  cells.enumerate().map(((x, cell)) => if x < count - written-in { cell } else { table.cell(stroke: 0.5pt, cell) })
}
#if sheet.rolls.rows != () {
  table(
    columns: (1fr, ..(auto,) * (count - 1 - written-in), ..(5.5em,) * written-in),
    align: (x, _) => horizon + if x == 0 { left } else { center },
    inset: (x: 0.5em, y: 0.46em),
    stroke: (x: none, y: hairline),
    table.header(..sheet.rolls.headings.map(one => text(weight: "semibold", one.text))),
    ..sheet.rolls.rows.map(one => row(one.cells)).flatten(),
  )
}
#v(4pt)
#block(height: 1fr, grid(columns: (1fr, 1fr), rows: 100%, gutter: 4pt, lines[Background], lines[Equipment and notes]))
]
