#import "common.typ": common, data, paper
#import "nodes.typ": draw
#import "tables.typ": too-wide

#show: common.with(data.title + ": GM screen")
#let (margin, gutter, smallest) = (10mm, 6mm, 8pt)
#let measure = if paper == "a4" { 297mm } else { 11in } - 2 * margin
#let column(count) = (measure - (count - 1) * gutter) / count
#let chapter = data.chapters.first()
#let count = (3, 2, 1).find(count => count == 1 or not too-wide(chapter.nodes, column(count), smallest))

#set page(paper: paper, flipped: true, margin: margin, columns: count)
#set columns(gutter: gutter)
#set par(leading: 0.45em, spacing: 0.65em)
// Nothing on the screen is set smaller than `smallest`.
#show raw: set text(size: smallest)
#show footnote.entry: set text(size: smallest)
#show heading: set text(weight: "semibold")
#show heading.where(level: 1): it => block(below: 0.7em, text(size: 15pt, it.body) + h(1fr) + text(size: 9pt, weight: "regular", emph(data.title)))
#show heading.where(level: 2): it => block(width: 100%, above: 1em, below: 0.5em, sticky: true, stroke: (bottom: 0.7pt), inset: (bottom: 2.5pt), text(size: 11pt, smallcaps(it.body)))

#metadata(none)#label(chapter.label)
#draw(chapter.nodes, (room: column(count), table: data.size * 1pt, smallest: smallest, padding: 0.27em))
