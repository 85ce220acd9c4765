// The screen job for Typst: the largest type, in quarter points, at which a skyline
// packing puts the tables on three panels of four columns. It is told which tables are wide.
#let tables = json("tables.json")
#let (panels, lanes, gutter, room) = (3, 4, 10pt, 558pt)
#let lane = (738pt - gutter * (lanes - 1)) / lanes
#set page(paper: "us-letter", flipped: true, margin: 27pt)

#let span(t) = if t.wide { 2 } else { 1 }
#let draw(t, size) = block(width: span(t) * (lane + gutter) - gutter, {
  set text(size: size)
  let widths = if t.head.len() == 2 { (auto, 1fr) } else { (auto,) + (1fr,) * (t.head.len() - 1) }
  table(
    columns: widths, stroke: none, inset: (x: 0.3em, y: 0.3em),
    fill: (_, y) => if y == 0 { black } else if calc.odd(y) { luma(237) },
    table.cell(colspan: t.head.len(), text(fill: white, strong(upper(t.title)))),
    ..t.head.map(strong), ..t.rows.flatten(),
  )
})

// Returns each table's panel and place, or none if they do not fit.
#let pack(size) = {
  let skyline = (0pt,) * (panels * lanes)
  let places = ()
  let measured = tables.map(t => (t, measure(draw(t, size)).height))
  for (t, height) in measured.sorted(key: ((t, height)) => -span(t) * 1000pt - height) {
    let spots = range(skyline.len())
      .filter(at => calc.rem(at, lanes) + span(t) <= lanes)
      .map(at => (at, calc.max(..skyline.slice(at, at + span(t)))))
      .filter(((_, y)) => y + height <= room)
    if spots == () { return none }
    let (at, y) = spots.sorted(key: spot => spot.at(1)).first()
    for i in range(at, at + span(t)) { skyline.at(i) = y + height + gutter }
    places.push((table: t, panel: calc.quo(at, lanes), x: calc.rem(at, lanes) * (lane + gutter), y: y))
  }
  places
}

#context {
  let (fits, fails) = (20, 56)
  while fails - fits > 1 {
    let middle = calc.quo(fits + fails, 2)
    if pack(middle * 0.25pt) == none { fails = middle } else { fits = middle }
  }
  let places = pack(fits * 0.25pt)
  for panel in range(panels) {
    if panel > 0 { pagebreak() }
    for p in places.filter(p => p.panel == panel) { place(dx: p.x, dy: p.y, draw(p.table, fits * 0.25pt)) }
  }
}
