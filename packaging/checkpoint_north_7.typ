// The ground of Checkpoint North-7's board, in squares. Walls, doors and zones are in its JSON.
#let square = 72pt
#set page(width: 30 * square, height: 20 * square, margin: 0pt, fill: rgb("#dfe3ea"))

#let at(x, y, body, turn: 0deg) = place(dx: x * square, dy: y * square, rotate(turn, body))
#let pen(colour, width, ..rest) = (paint: rgb(colour), thickness: width * square, cap: "round", join: "round", ..rest.named())
#let slab(width, height, colour, round: 0, edge: none) = rect(
  width: width * square, height: height * square, fill: if colour != none { rgb(colour) }, radius: round * square,
  stroke: if edge != none { pen(edge, 0.04) },
)
#let patch(x, y, ..look) = at(x, y, slab(..look))
#let disc(x, y, radius, fill, stroke: none) = at(x - radius, y - radius, circle(radius: radius * square, fill: fill, stroke: stroke))
#let stroke-through(stroke, ..points) = {
  let points = points.pos().map(((x, y)) => (x * square, y * square))
  place(curve(stroke: stroke, curve.move(points.first()), ..points.slice(1).map(curve.line)))
}
// The same number from 0 to 1 for the same seed, so that the picture never changes.
#let chance(seed) = calc.fract(calc.abs(calc.sin(seed * 12.9898) * 43758.5453))

#let rubble(x, y, spread, count) = for n in range(count) {
  let seed = x * 31 + y * 17 + n * 3
  let size = 0.1 + 0.2 * chance(seed)
  let colour = ("#c39a80", "#b8ab97", "#cdbfa8").at(calc.rem(n, 3))
  at(x + spread * (chance(seed + 1) - 0.5), y + spread * (chance(seed + 2) - 0.5), turn: chance(seed) * 900deg, slab(size * 1.5, size, colour, round: 0.03))
}
#let tree(x, y) = {
  for n in range(7) { disc(x + 0.36 * calc.cos(n * 0.9), y + 0.36 * calc.sin(n * 0.9), 0.34, rgb("#93b89a")) }
  disc(x - 0.06, y - 0.06, 0.42, rgb("#aacbab"))
}
#let lamp(x, y, lit) = {
  if lit { for radius in (1.25, 0.9, 0.55) { disc(x, y, radius, rgb("#fff0a055")) } }
  disc(x, y, 0.15, rgb(if lit { "#fffbe0" } else { "#c3cad6" }), stroke: pen("#6c7588", 0.05))
}
#let van(x, y) = {
  patch(x + 0.08, y + 0.08, 1.2, 2.3, "#00000018", round: 0.25)
  patch(x, y, 1.2, 2.3, "#f8fafc", round: 0.25, edge: "#7d889c")
  patch(x + 0.14, y + 1.55, 0.92, 0.32, "#8ea6c6", round: 0.08)
  patch(x + 0.2, y + 1.28, 0.8, 0.14, "#4f7ad1", round: 0.05)
}
#let roof(x, y, width, height, colour) = {
  patch(x, y, width, height, colour)
  patch(x + 0.25, y + 0.25, width - 0.5, height, "#ffffff40", edge: "#00000022")
  patch(x + 0.9, y + 1, 1.3, 0.9, "#e6eaf0", round: 0.06, edge: "#8e98aa")
  disc(x + 1.55, y + 1.45, 0.3, rgb("#bcc4d1"))
  patch(x + width - 2, y + 2, 1.2, 1.4, "#c8deee", edge: "#8e98aa")
}
#let floorboards(x, y, width, height) = {
  patch(x, y, width, height, "#dac3a3")
  for n in range(1, height * 3) { stroke-through(pen("#c9af8c", 0.025), (x, y + n / 3), (x + width, y + n / 3)) }
}

// The Scorch's ground, and the gravel between the fences.
#patch(16, 0, 14, 20, "#ece2cf")
#for n in range(150) { disc(16 + 14 * chance(n + 0.1), 20 * chance(n + 0.7), 0.02 + 0.04 * chance(n), rgb("#d8cab0")) }
#patch(14, 0, 2, 20, "#e2dcd6")

// The street, its pavements and its markings.
#patch(0, 7, 14, 6, "#eceff4")
#patch(16, 7, 14, 6, "#f2ebdd")
#patch(0, 8, 30, 4, "#b4bcc9")
#patch(16, 8, 14, 4, "#bdbbb8")
#for y in (8, 12) { stroke-through(pen("#939cad", 0.07), (0, y), (30, y)) }
#for x in (..range(0, 12, step: 2), ..range(17, 30, step: 2)) { patch(x + 0.45, 9.95, 1.1, 0.1, "#ffffff") }
#patch(12.9, 8.15, 0.18, 3.7, "#ffffff")
#at(14, 8, box(width: 2 * square, height: 4 * square, clip: true, for n in range(-3, 6) {
  stroke-through(pen("#f0d57c", 0.14), (0, n * 0.8 + 2), (2, n * 0.8))
}))
#for y in (8.55, 9.45) { stroke-through(pen("#8b8780", 0.06), (17.2, y), (30, y)) }
#for n in range(9) {
  let (x, y) = (16.8 + n * 1.45, 10.3 + 1.1 * chance(n + 4))
  stroke-through(pen("#96928c", 0.03), ..range(5).map(step => (x + step * 0.22, y + 0.45 * chance(n * 7 + step))))
}

// The razor wire.
#for (from, to) in ((0, 7.7), (12.4, 20)) {
  for x in (14.5, 15.5) {
    for n in range(int((to - from) / 0.27) + 1) { disc(x, from + n * 0.27, 0.29, none, stroke: pen("#8f8f99", 0.025)) }
  }
}

// The patrol yard, the booth, the bus stop and two shops.
#patch(1, 1, 8, 5, "#cdd4df")
#for x in (3, 5, 7) { stroke-through(pen("#ffffff", 0.06), (x, 1.1), (x, 2.9)) }
#patch(4, 6, 3, 2, "#cdd4df")
#van(1.4, 1.3)
#van(7.4, 1.3)
#patch(10, 4, 3, 3, "#e3f3fa")
#patch(12.2, 4.5, 0.6, 2, "#c9a97f", round: 0.06, edge: "#9c7f59")
#patch(12.42, 5.2, 0.16, 0.6, "#56627a", round: 0.03)
#stroke-through(pen("#6fa9c4", 0.08), (11, 7), (11.2, 7.9))
#patch(3, 13, 4, 1, "#c5d6ea", round: 0.12, edge: "#8b9fbd")
#patch(3.3, 13.78, 3.4, 0.16, "#b0916b", round: 0.05)
#disc(7.4, 12.5, 0.17, rgb("#d9604c"), stroke: pen("#ffffff", 0.05))
#roof(0, 16, 5, 4, "#bcc3d0")
#roof(7, 16, 5, 4, "#cbbfc0")
#for (x, y) in ((1.2, 14.3), (9.5, 14.3), (12, 14.3), (11.5, 1.6)) { tree(x, y) }

// Two ruined houses, and the path to a door that has none.
#floorboards(23, 1, 6, 5)
#floorboards(25, 14, 5, 5)
#patch(26.9, 1.3, 1.8, 0.7, "#9db0a4", round: 0.15, edge: "#788c80")
#patch(27.4, 17.2, 1.6, 1, "#b8966d", round: 0.06, edge: "#94744e")
#at(17, 0.5, rect(width: 5 * square, height: 3 * square, stroke: pen("#cbbb9e", 0.09, dash: (0.3 * square, 0.25 * square))))
#for y in (4.2, 4.9, 5.6, 6.3) { patch(19.15, y, 0.7, 0.52, "#d3c9b8", round: 0.08) }
#patch(19.05, 3.05, 0.9, 0.9, "#cfc4b0", round: 0.06)
#patch(19, 3.34, 1, 0.3, "#3d8562", round: 0.04, edge: "#27573f")
#disc(19.8, 3.72, 0.06, rgb("#d9a520"))
#for (x, y) in ((23.2, 2.4), (28.4, 5.2), (25.3, 18.2), (28.5, 14), (23.5, 13.6), (17.2, 18.8)) { rubble(x, y, 1.3, 13) }

#for (x, y) in ((2.5, 7.5), (8.5, 7.5), (10.5, 12.5)) { lamp(x, y, false) }
#for (x, y) in ((17.5, 7.5), (21.5, 7.5), (28.5, 7.5), (20.5, 12.5), (26.5, 12.5)) { lamp(x, y, true) }

// The static.
#patch(18.1, 11.1, 4.8, 5.8, "#c7a6ec60", round: 0.6)
#for n in range(48) {
  let (x, y) = (18.2 + 0.77 * calc.rem(n, 6) + 0.3 * chance(n + 9), 11.4 + 0.7 * calc.quo(n, 6) + 0.3 * chance(n + 70))
  stroke-through(pen(if calc.rem(n, 5) < 2 { "#ffffff" } else { "#a67bd8" }, 0.035), ..range(5).map(step => (x + step * 0.1, y + 0.13 * calc.rem(step, 2))))
}

// The tram.
#patch(22.12, 8.14, 6, 2, "#00000022", round: 0.35)
#patch(22, 8, 6, 2, "#c8574a", round: 0.3)
#patch(22.55, 8.35, 4.9, 1.3, "#f3e6cf", round: 0.2)
#for x in (22.15, 27.6) { patch(x, 8.4, 0.25, 1.2, "#a9c6da", round: 0.08) }
#for n in range(6) { for y in (8.1, 9.75) { patch(22.7 + n * 0.79, y, 0.62, 0.15, "#a9c6da", round: 0.04) } }
#for x in (22.9, 26.4) { patch(x, 8.7, 0.7, 0.6, "#dbcbae", round: 0.06) }
