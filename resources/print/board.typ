// A board with its key, from keeper/printing/board/drawing.py. `square` is always a square's side.
#import "parts.typ": *

#let inked(colour) = if job.black { black } else { rgb(colour) }
#let centred-at(x, y, body) = context {
  let (width, height) = measure(body)
  place(top + left, dx: x - width / 2, dy: y - height / 2, box(width: width, height: height, body))
}

// A zone's name. It goes under a zone that is too small for it, and never off the board.
#let zone-label(it, whole, square, size, hazard-icon) = context {
  let (x, y, across, down) = it.box.map(each => each * square)
  let room = calc.max(if it.upright { across } else { down }, 5 * square)
  let ink = inked(it.ink)
  let name = text(size: size, weight: "semibold", fill: ink, {
    if it.hazard { box(height: 0.7em, move(dy: -0.1em, icon(hazard-icon, 0.9em, ink))) + h(0.3em) }
    words(it.text)
  })
  let body = box(
    width: calc.min(room, measure(name).width + 0.7 * size), inset: (y: 0.25 * size), radius: 0.3 * size,
    fill: white.transparentize(if job.black { 0% } else { 22% }), align(center, name),
  )
  if not it.upright { body = rotate(-90deg, reflow: true, body) }
  let (width, height) = measure(body)
  let from-top = if width > across and it.box.at(3) <= 1 { y + down + 0.1 * square } else { y + (down - height) / 2 }
  let within(at, most) = calc.max(0pt, calc.min(at, most))
  place(dx: within(x + (across - width) / 2, whole.at(2) * square - width), dy: within(from-top, whole.at(3) * square - height), body)
}

// The picture, lines and labels in a rectangle of squares. With no `label-size`, it has no labels.
#let area(it, square, label-size, hazard-icon: none) = {
  let (x, y, across, down) = it.box.map(each => each * square)
  box(width: across, height: down, clip: true, {
    set align(top + left)
    if it.picture != none {
      let (from-left, from-top, width, height) = it.picture.box.map(each => each * square)
      place(dx: from-left - x, dy: from-top - y, box(width: width, height: height, image(it.picture.file, width: 100%, height: 100%, fit: "stretch", alt: "The map")))
    }
    place(pdf.artifact(image(bytes(it.svg), width: across, height: down, fit: "stretch")))
    if label-size != none {
      place(dx: -x, dy: -y, box(width: it.whole.at(2) * square, height: it.whole.at(3) * square, {
        for each in it.labels { zone-label(each, it.whole, square, label-size, hazard-icon) }
      }))
    }
  })
}

// In black ink a hero's token is white and anyone else's is black. A hidden one has a dashed ring.
#let token(it, side) = box(width: side, height: side, {
  let is-hollow = it.is_unseen or (job.black and it.is_hero)
  place(circle(radius: side / 2, fill: white, stroke: (paint: ink, thickness: side / 16, dash: if it.is_unseen { (side / 6, side / 9) })))
  let inner = side * 0.82
  place(center + horizon, box(width: inner, height: inner, radius: 50%, clip: true, fill: if not is-hollow { tint(it) }, {
    if it.portrait != "" { framed-portrait(it, inner) }
    else { align(center + horizon, icon(it.icon, inner * 0.62, if is-hollow { tint(it) } else { white })) }
  }))
  if it.is_down {
    for (paint, share) in ((white, 5), (ink, 11)) {
      for (from, to) in ((15%, 85%), (85%, 15%)) { place(line(start: (15%, from), end: (85%, to), stroke: paint + side / share)) }
    }
  }
  if it.number != "" {
    centred-at(side * 0.88, side * 0.85, box(fill: white, stroke: side / 28 + ink, radius: 50%, inset: (x: side / 9, y: side / 16), text(size: side * 0.42, weight: "bold", it.number)))
  }
})

#let board-mark(it, name, side) = {
  let colour = inked(if name == "lock" { it.colours.locked_door } else { it.colours.party_start })
  box(width: side, height: side, radius: if name == "lock" { 50% } else { 20% }, fill: white, stroke: side / 14 + colour, align(center + horizon, icon(it.icons.at(name), side * 0.56, colour)))
}

// The room for the squares' names, along each edge.
#let edge = 5mm

#let named-board(it, square) = {
  let (first-column, first-row, columns, rows) = it.area.box
  let in-area((x, y)) = (x - first-column, y - first-row)
  let side = calc.max(square * 0.92, 3mm)
  box(width: columns * square + 2 * edge, height: rows * square + 2 * edge, inset: edge, {
    set align(top + left)
    let label-size = calc.max(5.5pt, calc.min(10pt, square * 0.44))
    place(area(it.area, square, label-size, hazard-icon: it.icons.hazard))
    place(rect(width: 100%, height: 100%, stroke: 0.7pt + ink))
    set text(size: 6.5pt, fill: muted)
    let every = calc.ceil(3.4mm / square)
    for at in range(0, columns, step: every) {
      for y in (-edge / 2, rows * square + edge / 2) { centred-at((at + 0.5) * square, y, it.column_names.at(first-column + at)) }
    }
    for at in range(0, rows, step: every) {
      for x in (-edge / 2, columns * square + edge / 2) { centred-at(x, (at + 0.5) * square, str(first-row + at + 1)) }
    }
    set text(fill: ink)
    for (x, y) in it.locks.map(in-area).filter(((x, y)) => 0 <= x and x <= columns and 0 <= y and y <= rows) {
      centred-at(x * square, y * square, board-mark(it, "lock", side * 0.68))
    }
    let in-square(at, body) = centred-at(..in-area(at).map(each => (each + 0.5) * square), body)
    if it.party_start != none { in-square(it.party_start, board-mark(it, "start", side * 0.85)) }
    for each in it.tokens { in-square(each.square, token(each, side)) }
  })
}

#let key(it, width) = pad(x: edge, {
  let across = calc.max(1, calc.floor(width / (if job.layout == "large" { 80mm } else { 58mm })))
  let entries(all) = if all != () {
    block(width: 100%, above: 0.7em, stroke: (top: 0.4pt + faint), inset: (top: 0.7em), grid(
      columns: (1fr,) * across, column-gutter: 1.4em, row-gutter: 0.55em, ..all.map(grid.cell.with(breakable: false)),
    ))
  }
  let entry(sign, body, along) = grid(columns: (auto, 1fr), column-gutter: 0.6em, align: along, sign, body)
  block(above: 0.3em, it.legend.map(each => box({
    box(width: 2.38em, height: 1.4em, baseline: 0.35em, {
      place(pdf.artifact(image(bytes(each.svg), width: 100%, height: 100%, fit: "stretch")))
      if each.mark != "" { place(center + horizon, context board-mark(it, each.mark, 1.3em.to-absolute())) }
    })
    h(0.4em) + each.name + h(1.4em)
  })).join([ ]))
  entries(it.cast.map(each => entry(context token(each, 1.9em.to-absolute()), strong(words(each.title)) + linebreak() + quiet(each.detail), horizon)))
  entries(it.hazards.map(each => entry(
    icon(it.icons.hazard, 0.95em, ink), strong(words(each.name)) + " " + quiet(each.squares) + linebreak() + words(each.effect), top,
  )))
})

#let board-title(it) = block(width: 100%, inset: (x: edge), below: 1mm, grid(
  columns: (1fr, auto), column-gutter: 1em, align: bottom,
  big(words(it.title), if it.title.clusters().len() > 40 { 12pt } else { 19pt }), quiet(it.subtitle),
))

// A board that fills a page, turned if it is much larger so. A very long key follows on the next.
#let board-page(it) = context {
  let (_, _, columns, rows) = it.area.box
  let way(width, height) = {
    let key-height = measure(key(it, width), width: width).height
    let has-key = key-height < height * 0.45
    let taken = measure(board-title(it), width: width).height + 2 * edge + 4mm + if has-key { key-height } else { 0pt }
    (width: width, height: height, has-key: has-key, square: calc.min(20mm, (width - 2 * edge) / columns, (height - taken) / rows))
  }
  let (width, height) = (page.width - 26mm, page.height - 28mm)
  let (upright, turned) = (way(width, height), way(height, width))
  let is-turned = turned.square > upright.square * 1.08 and (turned.has-key or not upright.has-key)
  let chosen = if is-turned { turned } else { upright }
  let body = block(width: chosen.width, height: chosen.height, breakable: false, {
    board-title(it)
    block(width: 100%, above: 0pt, below: 1mm, align(center, named-board(it, chosen.square)))
    if chosen.has-key { key(it, chosen.width) }
  })
  if is-turned { rotate(-90deg, reflow: true, body) } else { body }
  if not chosen.has-key { key(it, width) }
}
