#import "common.typ": common, data, hairline, paper
#import "nodes.typ": draw
#import "tables.typ": too-wide

#show: common.with(data.title)
#let (inside, outside, gutter) = (19mm, 15mm, 7mm)
#let measure = if paper == "a4" { 210mm } else { 8.5in } - inside - outside
#let column = (measure - gutter) / 2
#let setting = (room: column, table: 9pt, smallest: 7pt, padding: 0.35em)

#let running-head = context {
  let number = here().page()
  let begun = query(heading.where(level: 1)).filter(one => one.location().page() <= number)
  if number > 1 and begun != () {
    let sides = (smallcaps(data.title), emph(begun.last().body))
    set text(size: 9pt)
    if calc.even(number) { sides.join(h(1fr)) } else { sides.rev().join(h(1fr)) }
  }
}
#let folio = context if here().page() > 1 {
  align(if calc.even(here().page()) { left } else { right }, counter(page).display())
}
#set page(paper: paper, margin: (inside: inside, outside: outside, top: 20mm, bottom: 18mm), header: running-head, footer: folio)
#set columns(gutter: gutter)

#show heading: set par(justify: false)
#show heading: set text(weight: "semibold", hyphenate: false)
#show heading.where(level: 1): it => block(width: 100%, stroke: (bottom: 1pt), inset: (bottom: 6pt), below: 1em, text(size: 24pt, it.body))
#show heading.where(level: 2): it => block(above: 1.2em, below: 0.6em, sticky: true, text(size: 13pt, smallcaps(it.body)))
#show heading.where(level: 3): it => block(above: 1.15em, below: 0.55em, sticky: true, text(size: 11pt, it.body))

#{
  v(14%)
  align(center, {
    line(length: 100%, stroke: 1.5pt)
    v(-0.55em)
    line(length: 100%, stroke: 0.4pt)
    v(1.5em)
    title(text(size: 38pt, weight: "semibold", smallcaps(data.title)))
    v(0.4em)
    block(width: 90%, text(size: 13pt, style: "italic", data.description))
    v(1.5em)
    line(length: 100%, stroke: 0.4pt)
  })
  v(2em)
  show outline.entry.where(level: 1): set text(weight: "semibold")
  show outline.entry.where(level: 1): set block(above: 0.9em)
  pad(x: 18%, {
    align(center, text(size: 13pt, smallcaps[Contents]))
    context outline(title: none, depth: if query(heading.where(level: 2)).len() > 28 { 1 } else { 2 })
  })
  v(1fr)
  align(center, text(size: 9pt, data.copyright))
}

#set par(justify: true)
#for chapter in data.chapters {
  let wide = too-wide(chapter.nodes, column, 8pt)
  let opening = chapter.nodes.position(node => type(node) != str and node.kind == "heading" and node.level == 1)
  let (head, body) = if opening == 0 { (chapter.nodes.slice(0, 1), chapter.nodes.slice(1)) } else { ((), chapter.nodes) }
  pagebreak(weak: true, to: if chapter.spread { "even" })
  [#metadata(none)#label(chapter.label)]
  draw(head, setting)
  // A chapter whose tables need the whole measure is set in one column.
  if wide { draw(body, setting + (room: measure)) } else { columns(2, draw(body, setting)) }
}
