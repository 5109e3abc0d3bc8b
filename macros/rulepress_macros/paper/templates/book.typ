// A book at full or half size. formats.py has the same measures.
#import "common.typ": common, data, paper
#import "text.typ": *

#let half = data.paper == "half"
#let scaled(size) = size * if half { 0.8 } else { 1 }
#let name = if data.subtitle == "" { data.title } else { data.title + ": " + data.subtitle }

#let by-side(outer, inner) = context {
  let sides = (outer, inner)
  if calc.even(here().page()) { sides.join(h(1fr)) } else { sides.rev().join(h(1fr)) }
}
#let running-head(chapter) = text(size: data.size * 0.86pt, by-side(smallcaps(name), emph(chapter)))
#let name-pages(chapter) = [#metadata(chapter)<chapter-name>]
// It looks no further than this page, since typst remembers each question that it is asked.
#let chapter-head = context {
  let latest = query(selector(<chapter-name>).before(here())).at(-1, default: none)
  for one in query(selector(<chapter-name>).after(here())) {
    if one.location().page() > here().page() { break }
    latest = one
  }
  if latest != none { running-head(latest.value) }
}
#let folio = context if here().page() > 1 {
  align(if calc.even(here().page()) { left } else { right }, str(here().page()))
}

#let publication(body) = {
  show: common.with(name)
  let spare = if paper == "a4" { 0mm } else { (8.5in - 210mm) / 2 }
  let margin = (inside: 19mm + spare, outside: 15mm + spare, top: 20mm, bottom: 18mm)
  set page(paper: paper, margin: margin) if not half
  // As wide as half of US Letter and as tall as half of A4, so that it fits on either.
  set page(width: 5.5in, height: 210mm, margin: (inside: 5.5in - 126mm, outside: 12mm, y: 16mm)) if half
  set page(footer: folio)
  set page(header: context if here().page() > 1 { running-head("") }) if data.short
  set par(justify: true)
  body
}

#let part = titled.with(
  size: scaled(30pt),
  shape: body => align(center, smallcaps(body)),
  stroke: (top: 1.5pt, bottom: 0.4pt),
  inset: (y: scaled(20pt)),
  below: scaled(22pt),
)
#let chapter = titled.with(size: scaled(24pt), stroke: (bottom: 1pt), inset: (bottom: 7pt), above: 24pt, below: 13pt)
// Begins a page, unless the last chapter left this one all but empty. The block asks for the room.
#let chapter-where-room(..title) = {
  let room = 140mm
  block(breakable: false, height: room, above: 28pt, below: 0pt)
  v(-room)
  chapter(above: 0pt, ..title)
}
#let subsection = titled.with(size: scaled(18pt), stroke: (bottom: 1pt), inset: (bottom: 5pt), above: 22pt, below: 9pt)
#let entry = titled.with(size: data.size * 1.33pt, stroke: (bottom: 0.4pt), inset: (bottom: 4pt), above: 17pt, below: 7pt)
#let topic = titled.with(size: data.size * 1.2pt, shape: smallcaps, above: 14pt, below: 7pt)
#let subtopic = titled.with(size: data.size * 1.05pt, above: 12pt, below: 6pt)
#let point = titled.with(size: data.size * 1pt, shape: emph, above: 11pt, below: 6pt)

#let whole = block.with(breakable: false, width: 100%, above: 15pt)
#let in-columns = columns.with(2, gutter: 7mm)
#let leave-first-column() = {
  // In a block, the mark stays behind whether or not what follows it moves on.
  block(height: 0pt, spacing: 0pt)[#metadata(none)<column-end>]
  context {
    let marks = query(selector(<column-end>).before(here()))
    if marks != () and marks.last().location().position().x < page.width / 3 { colbreak(weak: true) }
  }
}
#let across(body) = place(bottom, scope: "parent", float: true, clearance: 1.2em, block(width: 100%, align(top + left, body)))

#let page-of(name) = query(name).map(one => link(one.location(), str(one.location().page()))).join()
#let leader = box(width: 1fr, inset: (x: 0.3em), line(length: 100%, stroke: (thickness: 0.5pt, dash: "loosely-dotted")))
#let contents-line(depth, name, title) = block(
  inset: (left: depth * 1.1em),
  above: if depth == 0 { 0.95em } else { 0.52em },
  below: 0.52em,
  text(weight: if depth == 0 { "semibold" } else { "regular" }, {
    link(name, title) + leader + sym.wj + box(width: 1.5em, align(right, context page-of(name)))
  }),
)

#let front-matter(contents) = {
  set par(justify: false)
  v(if data.cover != none { 4% } else if data.contents_apart { 24% } else { 12% })
  align(center, {
    line(length: 100%, stroke: 1.5pt)
    v(-0.55em)
    line(length: 100%, stroke: 0.4pt)
    v(1.5em)
    title(text(size: if half { 27pt } else { 38pt }, weight: "semibold", smallcaps(data.title)))
    v(0.4em)
    if data.subtitle != "" { block(text(size: scaled(22pt), data.subtitle)) }
    block(width: 90%, text(size: scaled(13pt), style: "italic", data.description))
    v(1.5em)
    line(length: 100%, stroke: 0.4pt)
  })
  let listed = align(center, text(size: 13pt, smallcaps[Contents]))
  if data.cover != none {
    block(height: 1fr, width: 100%, inset: (y: 2em), image(data.cover, alt: "Cover", width: 100%, height: 100%, fit: "contain"))
  } else {
    if not data.contents_apart { v(2em) + pad(x: if half { 8% } else { 18% }, listed + contents) }
    v(1fr)
  }
  align(center, text(size: 9pt, data.copyright))
  if data.contents_apart {
    pagebreak()
    listed + v(1em)
    if half { contents } else if data.contents_lines > 48 { in-columns(contents) } else { pad(x: 18%, contents) }
  }
}

#let masthead() = {
  set par(justify: false)
  block(width: 100%, stroke: (bottom: 1.5pt), inset: (bottom: 8pt), below: 16pt, grid(
    columns: (2fr, 1fr), column-gutter: 1em, align: (bottom, bottom + right),
    title(text(size: scaled(26pt), weight: "semibold", hyphenate: false, smallcaps(data.subtitle))),
    emph(data.title),
  ))
  if data.copyright != "" { place(bottom + center, float: true, text(size: 8pt, data.copyright)) }
}
#let blank-sheet(file, number) = page(
  margin: 0pt, header: none, footer: none,
  image(file, page: number, alt: "A blank character sheet", width: 100%, height: 100%),
)

#let index-letter(letter) = block(sticky: true, above: 1.3em, below: 0.6em, bold(size: 1.3em, letter))
#let index-line(name, places) = par(name + context {
  let found = places.map(query).flatten().map(one => one.location()).dedup(key: one => one.page())
  if found == () [, 00] // holds the place on the first pass
  for place in found [, #link(place, str(place.page()))]
})
#let index(lines) = page(header: running-head("Index"), {
  chapter(1, anchor(<index>) + [Index])
  set text(size: data.size * 0.86pt, hyphenate: false)
  set par(justify: false, hanging-indent: 1em, leading: 0.42em, spacing: 0.48em)
  block[Tables are in _italics_.]
  columns(if half { 2 } else { 3 }, gutter: 5mm, lines)
})
