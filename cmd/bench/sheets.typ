// The pack job for Typst: it only draws, a sheet for each ready-made character.
// Every mark is placed by hand, which Typst does twice as fast as grids and tables.
#set page(paper: "us-letter", margin: 36pt)
#set text(size: 10pt)

#let at(x, y, body) = place(dx: x * 1pt, dy: y * 1pt, body)
#let centred(x, y, width, body) = at(x, y, box(width: width * 1pt, align(center, body)))
#let panel(x, y, width, height, title) = {
  at(x, y, rect(width: width * 1pt, height: height * 1pt, stroke: 1pt))
  at(x, y, rect(width: width * 1pt, height: 14pt, fill: black))
  at(x + 4, y + 4, text(fill: white, size: 8pt, weight: "bold", upper(title)))
}
#let tiles(x, y, width, labels, numbers) = for (i, label) in labels.enumerate() {
  let each = width / labels.len()
  centred(x + i * each, y, each, text(size: 7pt, upper(label)))
  centred(x + i * each, y + 14, each, text(size: 20pt, weight: "bold", str(numbers.at(i))))
}
#let rows(x, y, width, count, cells) = for i in range(count) {
  at(x, y + 18 * (i + 1), line(length: width * 1pt, stroke: 0.4pt))
  for (k, cell) in cells.at(i, default: ()).enumerate() { at(x + 5 + 130 * k, y + 18 * i + 6, str(cell)) }
}
#let face(x, y, n) = {
  at(x, y, square(size: 32pt, stroke: 1pt))
  for i in range(6) {
    at(x + 6 + 13 * calc.rem(i, 2), y + 4 + 9 * calc.quo(i, 2), circle(radius: 3pt, stroke: 0.5pt, fill: if i <= calc.rem(n, 6) { black }))
  }
}

#for c in json("characters.json") {
  let n = c.numbers
  pagebreak(weak: true)
  at(0, 5, text(size: 32pt, weight: "bold", c.name))
  at(0, 40, line(length: 100%, stroke: 2pt))
  for (i, name) in ("Cha", "Con", "Dex", "Int", "Str", "Wis").enumerate() {
    panel(92 * i, 70, 80, 56, name)
    tiles(92 * i, 90, 80, ("Score", "Mod"), (n.at(i), calc.quo(n.at(i), 3) - 3))
  }
  panel(0, 140, 172, 104, "Saves")
  rows(0, 154, 172, 5, ("Paralyze", "Poison", "Breath", "Device", "Magic").zip(n.slice(6)))
  panel(184, 140, 172, 104, "Hit points")
  tiles(184, 162, 172, ("Most",), (n.at(11),))
  for i in range(n.at(11)) { at(192 + 16 * calc.rem(i, 10), 208 + 16 * calc.quo(i, 10), square(size: 11pt, stroke: 0.6pt)) }
  panel(368, 140, 172, 104, "Armor class")
  tiles(368, 162, 172, ("Melee", "Ranged"), n.slice(12))
  tiles(368, 204, 172, ("No shield", "Surprised"), n.slice(14))
  panel(0, 256, 172, 86, "Attack")
  tiles(0, 286, 172, ("Base", "Melee", "Ranged"), n.slice(16))
  panel(184, 256, 356, 86, "Weapons")
  rows(184, 270, 356, 4, c.gear.slice(0, 3).zip(n, ("d8",) * 3))
  for i in range(10) {
    face(11 + 54 * i, 360, n.at(20 + i))
    centred(54 * i, 398, 54, "Skill " + str(i))
  }
  for (i, (title, items)) in (("Gear", c.gear), ("Spells", c.gear.slice(10)), ("Notes", ())).enumerate() {
    at(184 * i, 428, text(weight: "bold", upper(title)))
    rows(184 * i, 440, 172, 15, items.map(item => (item,)))
  }
}
