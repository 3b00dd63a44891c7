// Poker-size cards, eight to a page, with cut marks.
#import "parts.typ": *

#let (width, height, margin) = (63.5mm, 88.9mm, 4.5mm)
#let (across, down) = (4, 2)

#let (room-across, room-down) = (width - 2 * margin, height - 2 * margin)
// A card's words are set as large as its room allows. Only flavour takes them below `small`.
#let (largest, usual, small, smallest) = (12.5pt, 10pt, 7pt, 6.5pt)

// All that is above a card's words. `more` marks a card that goes on from another.
#let head(it, more) = block(width: room-across, inset: (bottom: 0.75em), {
  block(below: 0.7em, width: 100%, stroke: (bottom: 2pt + tint(it)), inset: (bottom: 0.55em), grid(
    columns: (auto, 1fr), column-gutter: 0.6em, align: horizon,
    picture(it, if more { 7mm } else { 12mm }),
    block(below: 0.6em, text(fill: tint(it), big(words(it.title, longest: 11) + if more { " (continued)" }, if it.title.len() > 13 { 1.3em } else { 1.9em })))
      + text(size: 0.85em, quiet(words(it.owner))),
  ))
  if not more and it.inside != () {
    block(
      width: 100%, below: 0.7em, radius: 3pt, inset: 0.35em, stroke: 0.6pt + tint(it).lighten(40%), fill: if not job.black { tint(it).lighten(94%) },
      text(size: 0.85em, strong(words(it.inside.join(" › ")))),
    )
  }
  if not more and it.tiles != () {
    let size = if it.tiles.len() > 2 { 1.5em } else { 2.7em }
    block(below: 0.7em, grid(
      columns: (1fr,) * calc.min(3, it.tiles.len()), row-gutter: 0.5em, align: center,
      ..it.tiles.map(tile => stack(spacing: 0.3em, big(words(tile.value), size), text(size: 0.85em, quiet(tile.label)))),
    ))
    for each in it.tracks { block(track(each)) }
  }
})

#let words-on(lines, size) = block(width: room-across, {
  set text(size: size)
  for line in lines { block(cell(line)) }
})

// The words at the largest size that fits `room`, or else at the smallest, and their height.
#let fitted(lines, room) = {
  let tall = measure(words-on(lines, usual)).height
  if tall == 0pt { return (none, tall) }
  // Height grows about as the square of the size.
  let size = calc.max(smallest, calc.min(largest, usual * calc.sqrt(calc.max(0, room / tall)) * 0.98))
  while true {
    tall = measure(words-on(lines, size)).height
    if tall <= room or size == smallest { return (words-on(lines, size), tall) }
    size = calc.max(smallest, size - 0.5pt)
  }
}

#let face(it, lines, more) = {
  let above = head(it, more)
  let taken = measure(above).height
  let (body, tall) = fitted(lines, room-down - taken)
  let whole = stack(above, body)
  let spare = room-down - taken - tall
  if spare < 0pt { return scale(room-down / (taken + tall) * 100%, origin: top + left, reflow: true, whole) }
  whole
  // Room that is still left shows the card's picture: a portrait as it is, and an icon faintly.
  let side = calc.min(spare - 4mm, room-across - 8mm)
  if side > 14mm and (it.portrait != "" or not job.black) {
    let shown = if it.portrait != "" { picture(it, side) } else { icon(it.icon, side, tint(it).lighten(86%)) }
    place(top + left, dx: (room-across - side) / 2, dy: room-down - (spare + side) / 2 + 2mm, shown)
  }
}

// What doesn't fit, even in small type, goes on to another card. Flavour never starts one.
#let faces(it) = {
  let fits(lines, more) = {
    let needed = words-on(lines.filter(line => not line.flavour), small)
    measure(head(it, more)).height + measure(needed).height <= room-down
  }
  // Most cards fit at the usual size, which has to be measured in any case.
  let roomy = measure(head(it, false)).height + measure(words-on(it.lines, usual)).height <= room-down
  if roomy or fits(it.lines, false) { return (face(it, it.lines, false),) }
  let (done, lines) = ((), ())
  for line in it.lines {
    if lines != () and not line.flavour and not fits(lines + (line,), done != ()) {
      done.push(face(it, lines, done != ()))
      lines = ()
    }
    lines.push(line)
  }
  done + (face(it, lines, done != ()),)
}

#let cut-marks = {
  let mark = line.with(length: 4mm, stroke: 0.4pt + ink)
  for x in range(across + 1) {
    for y in (-5mm, down * height + 1mm) { place(dx: x * width, dy: y, mark(angle: 90deg)) }
  }
  for y in range(down + 1) {
    for x in (-5mm, across * width + 1mm) { place(dx: x, dy: y * height, mark()) }
  }
}

#let pages(cards, preface) = context {
  let all = ()
  for (at, it) in cards.enumerate() {
    let made = faces(it)
    if at == 0 or cards.at(at - 1).bookmark != it.bookmark {
      made.at(0) = place(hide(heading(level: 1, it.bookmark))) + made.at(0)
    }
    all += made
  }
  for (number, sheet) in all.chunks(across * down).enumerate() {
    page(flipped: true, margin: 0pt, header: none, place(center + horizon, block(width: across * width, height: down * height, {
      set align(left + top)
      if number == 0 { preface }
      cut-marks
      place(dy: down * height + 6.5mm, text(size: 7.5pt, fill: muted, job.credit))
      grid(columns: (width,) * across, rows: height, inset: margin, stroke: 0.25pt + faint, ..sheet)
    })))
  }
}

#let deck(cards, preface) = {
  set text(size: 10.5pt)
  set par(leading: 0.45em, spacing: 0.7em)
  pages(cards, preface)
}
