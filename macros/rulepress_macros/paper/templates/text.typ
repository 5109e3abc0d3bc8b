// What writer.py and table_writer.py call. Built-in functions serve wherever they can, because
// typst remembers every call to one of ours.
#import "common.typ": hairline

#let bold = text.with(weight: "semibold")
#let small(body) = linebreak() + emph(body)
#let quiet = text.with(size: 0.85em, fill: luma(70), style: "italic")
#let tagged(body) = h(0.2em) + quiet(highlight(fill: none, stroke: hairline, extent: 0.2em, radius: 0.3em, body)) + h(0.2em)
#let lead = block.with(sticky: true)
#let note(body) = block(above: 0.6em, emph(body))
#let source(body) = block(above: 0.6em, width: 100%, align(right, quiet(body)))
#let caption(body) = block(sticky: true, below: 0.5em, emph(body))
#let exhibit = block.with(above: 1em)
#let term(body) = block(sticky: true, below: 0.55em, strong(body))
#let definition = block.with(inset: (left: 1em), above: 0.55em)
#let quotation = block.with(inset: (left: 1em, y: 0.2em), stroke: (left: 1pt + luma(150)))
#let boxed = block.with(width: 100%, stroke: 0.5pt, inset: 6pt)
#let rule = line.with(length: 100%, stroke: hairline)
#let beside = grid.with(columns: (1fr, 1fr), column-gutter: 6mm, row-gutter: 1em)
#let picture(..options) = box(image(..options))
#let tick(ticked) = box(width: 0.68em, height: 0.68em, stroke: 0.5pt, if ticked {
  curve(stroke: 0.9pt, curve.move((18%, 50%)), curve.line((42%, 80%)), curve.line((85%, 15%)))
}) + h(0.42em)
#let tasks(..items) = list(marker: none, body-indent: 1.1em, ..items.pos().map(item => h(-1.1em) + item))

#let facts(..parts) = {
  set par(justify: false)
  let cells = parts.pos().enumerate().map(((at, part)) => if calc.even(at) { bold(part) } else { part })
  grid(columns: (auto, 1fr), column-gutter: 0.8em, row-gutter: 0.55em, ..cells)
}

#let anchor(name) = [#metadata(none)#name]
#let noted(name, ..body) = if body.pos() == () { footnote(name) } else [#footnote(..body)#name]
#let web-link(url, body) = link(url, underline(stroke: hairline, offset: 0.15em, body))
#let reference(name, body) = context {
  let found = query(name)
  // The first pass finds nothing. Words of the same length keep the second from moving pages.
  if found == () { return body + [ (p.~00)] }
  let target = found.first().location()
  link(target, body + if target.page() != here().page() [ (p.~#target.page())])
}

// A heading's level gives its place among the bookmarks, whatever its look.
#let titled(level, body, size: 1em, shape: it => it, listed: true, ..spacing) = {
  show heading: it => block(sticky: true, width: 100%, ..spacing, {
    set par(justify: false)
    text(size: size, weight: "semibold", hyphenate: false, shape(it.body))
  })
  heading(level: level, outlined: listed, body)
}

#let tabular = block.with(above: 1em, below: 0.9em)
#let folds(..options) = block(breakable: false, grid(..options))
#let headings(..cells) = table.header(..cells, table.hline(stroke: 0.5pt))
#let ruled(size, padding, ..options) = {
  set text(size: size, hyphenate: false)
  set par(justify: false, leading: 0.36em, spacing: 0.7em)
  let heavy = table.hline(stroke: 0.7pt)
  table(inset: (x: 0.3em, y: padding), heavy, ..options, heavy)
}

#let stats = block.with(width: 100%, fill: luma(242), inset: (y: 0.35em), outset: (x: 3pt, y: 1pt))
#let stat-line = block.with(spacing: 0.52em)
#let stat-rule(_) = block(spacing: 0.45em, rule())
#let stat-name(body) = block(sticky: true, below: 0.52em, bold(size: 1.1em, body))
#let stat-heading(body) = block(
  sticky: true, width: 100%, below: 0.5em, inset: (bottom: 0.3em), stroke: (bottom: hairline),
  bold(smallcaps(body)),
)
#let scores(..cells) = {
  set text(size: 0.92em, hyphenate: false)
  set par(justify: false)
  let count = calc.quo(cells.pos().len(), 2)
  block(breakable: false, spacing: 0.6em, stroke: (y: hairline), inset: (y: 0.4em), grid(
    columns: (1fr,) * count, align: center, row-gutter: 0.45em,
    ..cells.pos().slice(0, count).map(bold), ..cells.pos().slice(count),
  ))
}
