// Draws the nodes that nodes.py makes of a page.
#import "common.typ": hairline
#import "tables.typ": draw-table, too-wide

#let wrappers = (
  strong: text.with(weight: "semibold"),
  emphasis: emph,
  strike: strike,
  underline: underline,
  sub: sub,
  super: super,
  paragraph: body => parbreak() + body + parbreak(),
  division: body => parbreak() + body + parbreak(),
  small: body => linebreak() + emph(body),
  lead: block.with(sticky: true),
  note: body => block(above: 0.6em, emph(body)),
  caption: body => block(sticky: true, below: 0.5em, emph(body)),
  figure: body => block(breakable: false, above: 1em, body),
  term: body => block(sticky: true, below: 0.5em, strong(body)),
  definition: body => block(inset: (left: 1em), above: 0.5em, body),
  quote: body => block(inset: (left: 1em, y: 0.2em), stroke: (left: 1pt + luma(150)), body),
)

#let reference(labels, body) = context {
  let found = labels.map(name => query(label(name))).flatten()
  if found == () { return body } // a preview has only the first chapter
  let target = found.first().location()
  let elsewhere = target.page() != here().page()
  link(target, body + if elsewhere [ (p.~#target.page())])
}

// `setting` holds the measure (`room`) and, for tables, `table` and `smallest` type and `padding`.
#let draw(nodes, setting) = {
  let inner(children, less: 0pt) = draw(children, setting + (room: setting.room - less))
  for node in nodes {
    if type(node) == str {
      if node == " " [ ] else { node }
      continue
    }
    let kind = node.kind
    if kind in wrappers {
      wrappers.at(kind)(inner(node.children))
    } else if kind == "heading" {
      heading(level: node.level, inner(node.children))
    } else if kind == "footnote" {
      [#footnote(inner(node.children))#label(node.label)]
    } else if kind == "same-footnote" {
      footnote(label(node.label))
    } else if kind == "anchor" {
      [#metadata(none)#label(node.label)]
    } else if kind == "reference" {
      reference(node.labels, inner(node.children))
    } else if kind == "link" {
      link(node.url, underline(stroke: hairline, offset: 0.15em, inner(node.children)))
    } else if kind == "list" {
      let items = node.items.map(inner.with(less: 15pt))
      if node.start == none { list(..items) } else { enum(start: node.start, ..items) }
    } else if kind == "facts" {
      set par(justify: false)
      let cells = node.items.map(inner).chunks(2).map(((name, value)) => (text(weight: "semibold", name), value))
      grid(columns: (auto, 1fr), column-gutter: 0.8em, row-gutter: 0.55em, ..cells.flatten())
    } else if kind == "table" {
      draw-table(node, inner, setting)
    } else if kind == "box" {
      block(width: 100%, stroke: 0.5pt, inset: 6pt, {
        if node.title != () { block(sticky: true, below: 0.6em, strong(inner(node.title))) }
        inner(node.children, less: 12pt)
      })
    } else if kind == "beside" {
      if too-wide(node.items.flatten(), setting.room / 2 - 3mm, setting.table) { node.items.map(inner).join() } else {
        let items = node.items.map(inner.with(less: setting.room / 2 + 3mm))
        grid(columns: (1fr, 1fr), column-gutter: 6mm, row-gutter: 1em, ..items)
      }
    } else if kind == "chart" {
      image(node.file, alt: node.alt, width: calc.min(setting.room, 95mm))
    } else if kind == "image" {
      box(image(node.file, alt: node.alt))
    } else if kind == "code" {
      raw(node.text, block: node.block)
    } else if kind == "new-column" {
      colbreak(weak: true)
    } else if kind == "br" {
      linebreak()
    } else if kind == "hr" {
      line(length: 100%, stroke: hairline)
    } else {
      panic("no way to draw " + kind)
    }
  }
}
