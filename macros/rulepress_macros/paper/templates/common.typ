// What every publication shares: the data, the paper and the type.
#let data = json("data.json")
#let paper = if data.paper == "letter" { "us-letter" } else { "a4" }
#let hairline = 0.3pt + luma(150)

#let common(title, body) = {
  set document(title: title, date: none)
  set text(font: "Libertinus Serif", size: data.size * 1pt, lang: data.language)
  set par(leading: 0.52em, spacing: 0.85em)
  set list(indent: 0.2em)
  set table(stroke: (x: none, y: hairline))
  show raw: set text(size: 1.02em)
  show raw.where(block: true): set par(justify: false)
  body
}
