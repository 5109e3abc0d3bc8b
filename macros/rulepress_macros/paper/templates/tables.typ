// Quiet tables that are never clipped: the type shrinks, down to `smallest`, to fit the measure.
#import "common.typ": hairline

#let alignments = (left: left, center: center, right: right)
#let narrowest-chart = 70mm
#let kept-whole = 26 // rows; a longer table may break, and repeats its header

#let draw-part(node, part, draw, setting) = {
  let (room, needed) = (setting.room, part.widths.sum())
  let size = calc.max(setting.smallest, calc.min(setting.table, room / needed))
  let roomy = room / size > needed * 1.25
  // Words take the slack if there are any; otherwise the figures share it.
  let column((width, prose)) = if prose { width * 1fr } else if part.prose.contains(true) {
    (width + if roomy { 0.6 } else { 0 }) * size
  } else { (width + if roomy { 2 } else { 0 }) * 1fr }
  let cell(item) = {
    let body = draw(item.children)
    let in-head = item.y < node.header_rows
    table.cell(
      x: item.x,
      y: item.y,
      colspan: item.across,
      rowspan: item.down,
      align: alignments.at(item.align) + if in-head { bottom } else { horizon },
      breakable: false,
      if in-head or item.section { text(weight: "semibold", body) } else { body },
    )
  }
  let head = part.cells.filter(item => item.y < node.header_rows).map(cell)
  let body = part
    .cells
    .filter(item => item.y >= node.header_rows)
    .map(item => if item.section { table.header(level: 2, cell(item)) } else { cell(item) })
  set text(size: size, hyphenate: false)
  set par(justify: false, leading: 0.36em)
  table(
    columns: part.widths.zip(part.prose).map(column),
    inset: (x: 0.3em, y: if part.widths.len() > 12 { 0.22em } else { setting.padding }),
    stroke: (_, y) => (
      top: if y == 0 { 0.7pt } else if y == node.header_rows { 0.5pt } else { hairline },
      bottom: if y == node.rows - 1 { 0.7pt } else if y == node.header_rows - 1 { 0.5pt } else { hairline },
    ),
    ..if head != () { (table.header(..head),) },
    ..body,
  )
}

#let draw-table(node, draw, setting) = {
  for (index, part) in node.parts.enumerate() {
    block(breakable: node.rows > kept-whole or part.prose.contains(true) and node.rows > 10, above: 1em, below: 0.9em, {
      if node.caption != () {
        let more = if index > 0 [ (continued)]
        block(sticky: true, below: 0.45em, text(style: "italic", draw(node.caption) + more))
      }
      draw-part(node, part, draw, setting)
    })
  }
}

// Whether any table or chart among these nodes is too wide for a column `room` wide.
#let too-wide(nodes, room, size) = nodes.any(node => {
  if type(node) == str { return false }
  if node.kind == "chart" { return room < narrowest-chart }
  if node.kind == "table" { return node.parts.any(part => part.widths.sum() * size > room) }
  too-wide(node.at("children", default: ()) + node.at("items", default: ()).flatten(), room, size)
})
