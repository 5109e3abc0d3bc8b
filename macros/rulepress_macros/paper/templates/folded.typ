// Half-size pages, two to a side of paper. folding.py gives their order.
#import "common.typ": data, paper

#let publication(_) = {
  set document(title: (data.title, data.subtitle).filter(one => one != "").join(": "), date: none)
  set page(paper: paper, flipped: true, margin: 0pt)
  let leaf(number) = if number != none { image("pages.pdf", page: number, height: 210mm) }
  for side in data.sides {
    page(grid(columns: (1fr, 1fr), rows: 100%, align: center + horizon, ..side.map(leaf)))
  }
}
