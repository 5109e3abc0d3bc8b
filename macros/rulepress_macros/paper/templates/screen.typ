// The GM screen. screen.py has the same measures, and chooses the columns and the type's size.
#import "common.typ": common, data, paper
#import "text.typ": *

#let publication(body) = {
  show: common.with(data.title + ": GM screen")
  set page(paper: paper, flipped: true, margin: 10mm, columns: data.columns)
  set columns(gutter: 6mm)
  set par(leading: 0.45em, spacing: 0.65em)
  // Nothing on the screen is set smaller than this.
  show raw: set text(size: 8pt)
  show footnote.entry: set text(size: 8pt)
  body
}

#let chapter = titled.with(size: 15pt, below: 9pt, shape: body => {
  body + h(1fr) + text(size: 9pt, weight: "regular", emph(data.title))
})
#let topic = titled.with(size: 11pt, shape: smallcaps, above: 11pt, below: 5.5pt, stroke: (bottom: 0.7pt), inset: (bottom: 2.5pt))
#let subtopic = titled.with(size: data.size * 1pt, above: 9pt, below: 5pt)
#let point = subtopic.with(shape: emph)
