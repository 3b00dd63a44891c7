// Poker-size cards, eight to a page, with cut marks.
#import "parts.typ": *

#let (width, height, margin) = (63.5mm, 88.9mm, 4.5mm)
#let (across, down) = (4, 2)

#let face(it, lines, more) = {
  set text(size: 10.5pt)
  set par(leading: 0.45em, spacing: 0.75em)
  block(below: 0.7em, width: 100%, stroke: (bottom: 2pt + tint(it)), inset: (bottom: 0.55em), grid(
    columns: (auto, 1fr), column-gutter: 0.6em, align: horizon,
    picture(it, if more { 7mm } else { 13mm }),
    block(below: 0.6em, text(fill: tint(it), big(words(it.title, longest: 11) + if more { " (continued)" }, if it.title.len() > 13 { 1.3em } else { 1.9em })))
      + text(size: 0.85em, quiet(words(it.owner))),
  ))
  if not more and it.tiles != () {
    let size = if it.tiles.len() > 2 { 1.7em } else { 3em }
    block(below: 0.8em, grid(
      columns: (1fr,) * calc.min(3, it.tiles.len()), row-gutter: 0.6em, align: center,
      ..it.tiles.map(tile => stack(spacing: 0.4em, big(tile.value, size), text(size: 0.85em, quiet(tile.label)))),
    ))
    for each in it.tracks { block(track(each)) }
  }
  set text(size: if it.tracks == () { 1em } else { 0.8em })
  for line in lines { block(cell(line)) }
}

// What doesn't fit, even a little smaller, goes on to another card.
#let least-scale = 0.85
#let faces(it) = {
  let (done, lines) = ((), ())
  for line in it.lines {
    let trial = block(width: width - 2 * margin, face(it, lines + (line,), done != ()))
    if lines != () and measure(trial).height * least-scale > height - 2 * margin {
      done.push(face(it, lines, done != ()))
      lines = ()
    }
    lines.push(line)
  }
  (done + (face(it, lines, done != ()),)).map(made => {
    let whole = block(width: width - 2 * margin, made)
    let fit = (height - 2 * margin) / measure(whole).height
    if fit < 1 { scale(fit * 100%, origin: top + left, reflow: true, whole) } else { whole }
  })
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

#let deck(cards, preface) = context {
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
