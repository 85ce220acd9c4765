// The pack job for Typst: it only draws, a sheet for each ready-made character.
#set page(paper: "us-letter", margin: 36pt)
#set text(size: 10pt)

#let band(title, body) = block(stroke: 1pt, width: 100%, stack(
  block(fill: black, width: 100%, inset: 4pt, text(fill: white, size: 8pt, strong(upper(title)))),
  block(inset: 4pt, width: 100%, body),
))
#let big(n) = align(center, text(size: 20pt, strong(str(n))))
#let tiles(labels, numbers) = grid(columns: (1fr,) * labels.len(), row-gutter: 6pt,
  ..labels.map(label => align(center, text(size: 7pt, upper(label)))), ..numbers.map(big))
#let pips(n) = box(stroke: 1pt, inset: 3pt, grid(columns: 2, gutter: 3pt,
  ..range(6).map(i => circle(radius: 3pt, stroke: 0.5pt, fill: if i <= calc.rem(n, 6) { black }))))
#let ruled(title, items) = table(columns: 1fr, rows: 18pt, stroke: (x: none, y: 0.4pt),
  strong(upper(title)), ..items, ..([],) * (15 - items.len()))

#for c in json("characters.json") {
  let n = c.numbers
  pagebreak(weak: true)
  text(size: 32pt, strong(c.name))
  line(length: 100%, stroke: 2pt)
  grid(columns: (1fr,) * 6, gutter: 10pt,
    ..("Cha", "Con", "Dex", "Int", "Str", "Wis").enumerate().map(((i, name)) => band(name, big(n.at(i)))))
  grid(columns: (1fr,) * 3, gutter: 10pt,
    band("Saves", table(columns: (1fr, auto), stroke: none,
      ..("Paralyze", "Poison", "Breath", "Device", "Magic").zip(n.slice(6).map(str)).flatten())),
    band("Hit points", big(n.at(11)) + range(n.at(11)).map(_ => box(square(size: 10pt))).join(" ")),
    band("Armor class", tiles(("Melee", "Ranged"), n.slice(12, 14)) + tiles(("No shield", "Surprised"), n.slice(14, 16))),
    band("Attack", tiles(("Base", "Melee", "Ranged"), n.slice(16, 19))),
    grid.cell(colspan: 2, band("Weapons", table(columns: (1fr, auto, auto), stroke: none,
      ..c.gear.slice(0, 3).zip(n).map(((name, hit)) => (name, "+" + str(hit), "d8")).flatten()))),
  )
  grid(columns: (1fr,) * 10, align: center, row-gutter: 4pt, ..n.slice(20).map(pips), ..range(10).map(i => [Skill #i]))
  grid(columns: (1fr,) * 3, gutter: 10pt, ruled("Gear", c.gear), ruled("Spells", c.gear.slice(10)), ruled("Notes", ()))
}
