// The look of a printed page. Users' text arrives as strings, so it is never markup.

#let job = json(bytes(sys.inputs.job))
#let ink = if job.black { black } else { rgb("#141c2e") }
#let muted = if job.black { black } else { rgb("#4a566d") }
#let faint = if job.black { luma(170) } else { rgb("#b4bccb") }
#let amber = if job.black { black } else { rgb("#ffc531") }
#let tint(it) = if job.black { black } else { rgb(it.colour) }
#let icon(svg, side, colour) = pdf.artifact(image(bytes(svg.replace("INK", colour.to-hex())), width: side, height: side, fit: "contain"))
// Typst files Barlow Condensed under Barlow, by its width.
#let condensed = 75%

// Typst never breaks inside a word, so a very long one would run off the page.
#let words(string, longest: 18) = {
  let string = string.replace("DC ", "DC\u{a0}").replace(" × ", "\u{a0}×\u{a0}")
  // Most jobs have no such word, and are spared the making of the pattern.
  if string.len() < longest or string.split().all(word => word.len() < longest) { return string }
  let long = regex("[^\\s-]{" + str(longest) + ",}")
  let runs = string.matches(long)
  // An empty box leaves text as it was for whoever copies it, but the time that a paragraph takes
  // grows with the square of their number. Past a page of them, a zero-width space does instead.
  let gap = if runs.map(found => found.text.len()).sum(default: 0) > 6000 { "\u{200b}" } else { box() }
  let at = 0
  for found in runs {
    string.slice(at, found.start)
    found.text.clusters().chunks(3).map(piece => piece.join()).join(gap)
    at = found.end
  }
  string.slice(at)
}

#let big(body, size) = text(stretch: condensed, weight: "bold", size: size, body)
#let quiet(body) = text(fill: muted, size: 0.92em, body)

#let tick(on) = box(
  width: 0.95em, height: 0.95em, baseline: 0.14em, radius: 1.5pt, stroke: 0.6pt + ink,
  if on {
    place(line(start: (18%, 18%), end: (82%, 82%), stroke: 1.1pt + ink))
    place(line(start: (82%, 18%), end: (18%, 82%), stroke: 1.1pt + ink))
  },
)

// A star of four points, which is lit while there is that point to spend.
#let star(lit) = {
  let (side, middle) = (1.35em, 0.675em)
  let corners = ((0, -1), (0.32, -0.32), (1, 0), (0.32, 0.32), (0, 1), (-0.32, 0.32), (-1, 0), (-0.32, -0.32))
  box(width: side, height: side, baseline: 0.33em, polygon(
    fill: if lit { amber }, stroke: 0.6pt + if lit { ink } else { muted },
    ..corners.map(((x, y)) => (middle * (1 + x), middle * (1 + y))),
  ))
}

#let track(it) = box(if it.stars {
  let count = if it.ticked > 0 and it.ticked <= it.boxes { " " + str(it.ticked) }
  strong(it.label + count) + h(0.5em) + range(it.boxes).map(n => star(n < it.ticked)).join(h(0.05em))
} else if it.boxes == 1 {
  tick(it.ticked > 0) + h(0.3em) + text(weight: if it.ticked > 0 { "bold" } else { "regular" }, it.label)
} else {
  strong(it.label) + h(0.5em) + range(it.boxes).map(n => tick(n < it.ticked)).join(h(0.25em))
})

// The square of a portrait that its framing picks out: across, down and zoom, in percent.
#let framed-portrait(it, side) = context {
  let (across, down, zoom) = it.framing
  let whole = measure(image(it.portrait))
  let side = side.to-absolute()
  let times = side / calc.min(whole.width, whole.height) * zoom / 100
  let (width, height) = (whole.width * times, whole.height * times)
  place(
    top + left, dx: (side - width) * across / 100, dy: (side - height) * down / 100,
    box(width: width, height: height, image(it.portrait, width: 100%, height: 100%, alt: "Portrait of " + it.title)),
  )
}

#let picture(it, side) = {
  let emblem = it.portrait == "" and it.icon != ""
  box(
    width: side, height: side, radius: side / 7, clip: true,
    stroke: 0.7pt + if emblem { tint(it) } else { ink }, fill: if emblem and not job.black { tint(it) },
    if emblem { align(center + horizon, icon(it.icon, side * 0.6, if job.black { black } else { white })) }
    else if it.portrait != "" { framed-portrait(it, side) },
  )
}

#let tag(label, colour: muted) = box(
  stroke: 0.5pt + colour, radius: 0.6em, inset: (x: 0.45em), outset: (y: 0.22em), text(size: 0.82em, weight: "regular", fill: colour, label),
)

// A box for one of a squad. A number fits inside it, and a name goes beside it.
#let member(it) = if it.label.len() > 3 { track(it) } else {
  box(width: 1.4em, height: 0.7em, outset: (y: 0.3em), radius: 1.5pt, stroke: 0.6pt + ink, {
    align(center + horizon, text(size: 0.8em, fill: muted, it.label))
    if it.ticked > 0 {
      place(top + left, line(start: (10%, -25%), end: (90%, 125%), stroke: 0.9pt + ink))
      place(top + left, line(start: (90%, -25%), end: (10%, 125%), stroke: 0.9pt + ink))
    }
  })
}

#let cell(it) = {
  if it.members != () { par(leading: 0.85em, it.members.map(member).join([ ])) }
  if it.icon != "" { box(height: 0.7em, move(dy: -0.1em, icon(it.icon, 0.95em, muted))) + h(0.45em) }
  let body = words(it.text)
  if it.style == "strong" { strong(body) } else if it.style == "muted" { quiet(body) } else { body }
  if it.tag != "" { [ ] + tag(it.tag) + h(0.15em) }
  if it.after != "" { quiet(if it.text != "" { " " } + words(it.after)) }
}

#let title(it) = if it.title != "" { heading(level: 2, words(it.title)) }

#let tiles(it, large) = {
  title(it)
  let across = if large and it.tiles.len() > 5 { calc.ceil(it.tiles.len() / 2) } else { it.tiles.len() }
  block(breakable: false, grid(
    columns: (1fr,) * across,
    gutter: 4pt,
    ..it.tiles.map(tile => block(
      width: 100%, height: 3.7em, radius: 4pt, stroke: 0.7pt + ink, inset: (y: 0.45em),
      align(center, stack(spacing: 0.5em, quiet(if tile.detail == "" { tile.label } else { tile.label + " · " + tile.detail }), big(tile.value, 2.2em))),
    )),
  ))
}

// Starts a new page unless this much of the present one is left. A heading sticks to what follows
// it, but not when it is the first thing in a column or a box, so those ask for room instead.
#let room-for(height, above: 0pt) = {
  block(breakable: false, height: height, width: 100%, above: above, below: 0pt)
  v(-height)
}

#let is-box(row) = type(row) == dictionary
#let unboxed(rows) = rows.map(row => if is-box(row) { (row.heading,) + unboxed(row.rows) } else { (row,) }).sum(default: ())
#let length-of(row) = row.map(each => each.text.len() + each.after.len()).sum()
// An unbreakable row that is taller than a page loses text, so long ones may break.
#let is-long(row) = row.any(each => each.members.len() > 20 or each.text.len() + each.after.len() > 400 or ("\n" in each.text and each.text.matches("\n").len() > 6) or "\n" in each.after)

#let plain-rows(it, rows, widths, ruled-off: true) = {
  let last = widths.len() - 1
  table(
    columns: widths,
    align: (x, _) => if x in it.right { right } else { left },
    inset: (x, _) => (y: if it.roomy { 0.6em } else { 0.33em }, left: 0pt, right: if x == last { 0pt } else { 1.1em }),
    stroke: (x, y) => (
      bottom: if ruled-off or y < rows.len() - 1 { 0.4pt + faint },
      left: if it.ruled and x > 0 and y > 0 { 0.4pt + faint },
    ),
    ..if it.header != () { (table.header(..it.header.map(name => quiet(name))),) },
    ..rows.map(row => {
      let long = is-long(row)
      let is-blank(each) = each.text + each.after == "" and each.members == ()
      // A name with nothing beside it has the whole row.
      if row.len() == 2 and not it.ruled and not is-blank(row.first()) and is-blank(row.last()) {
        return table.cell(colspan: 2, breakable: long, cell(row.first()))
      }
      row.map(each => table.cell(breakable: long, if is-blank(each) { hide("x") } else { cell(each) }))
    }).flatten(),
  )
}

// Each box alone, and the rows between boxes together.
#let runs-of(rows) = {
  let runs = ()
  for row in rows {
    if is-box(row) { runs.push(row) }
    else if runs == () or is-box(runs.last()) { runs.push((row,)) }
    else { runs.last().push(row) }
  }
  runs
}

// `first` is the first column's share of the whole table. In a box it gives way, so that the second stays in line.
#let boxed-rows(it, rows, first, colour, depth: 0) = {
  let pad = 0.45em
  let widths(depth) = (first * 100% + (2 * first - 1) * depth * pad, 1fr, 1.9em).slice(0, it.widths.len())
  for run in runs-of(rows) {
    if not is-box(run) {
      block(above: 0pt, below: 0pt, plain-rows(it, run, widths(depth), ruled-off: false))
      continue
    }
    let held = unboxed((run,))
    // Only a box that is sure to fit on a page is kept whole.
    let tall = held.len() > 12 or held.any(is-long) or held.map(length-of).sum() > 900
    if tall { room-for(9em, above: 0.3em) }
    block(
      width: 100%, breakable: tall, above: if tall { 0pt } else { 0.3em }, below: 0.3em,
      inset: (x: pad, y: 0.12em), radius: 4pt, stroke: 0.6pt + colour.lighten(40%),
      fill: if job.black { none } else if depth == 0 { colour.lighten(94%) } else { white },
      {
        block(sticky: true, above: 0pt, below: 0pt, plain-rows(it, (run.heading,), widths(depth + 1), ruled-off: false))
        boxed-rows(it, run.rows, first, colour, depth: depth + 1)
      },
    )
  }
}

#let rows(it, colour: muted) = if it.rows.any(is-box) {
  room-for(13em, above: 1.15em)
  block(width: 100%, above: 0pt, {
    title(it)
    boxed-rows(it, it.rows, if it.in_a_line { 0.7 } else { it.widths.first() / it.widths.sum() }, colour)
  })
} else {
  title(it)
  plain-rows(it, it.rows, it.widths.map(width => if width == 0 { auto } else { width * 1fr }))
}

#let prose(it) = if it.boxed {
  block(width: 100%, stroke: 1.1pt + ink, radius: 4pt, inset: 0.6em, above: 0.8em, strong(it.title + " ") + words(it.text))
} else {
  title(it)
  block(above: 0.55em, words(it.text, longest: 24))
}

#let named-lines(it) = {
  title(it)
  // Line breaks inside the items would look like the gaps between them.
  let gap = if it.title != "" and it.lines.any(((_, body)) => "\n" in body) { 1em } else { 0.65em }
  for (at, (name, body)) in it.lines.enumerate() {
    block(above: if at == 0 { 0.65em } else { gap }, if name == "" { quiet(words(body)) } else { strong(words(name)) + h(0.5em) + words(body) })
  }
}

#let styled(spans) = for span in spans {
  let body = words(span.text, longest: 24)
  if span.italic { body = emph(body) }
  if span.bold or span.cast != none { strong(body) } else { body }
}

// Only a passage that is sure to fit on a page is kept whole.
#let passage(label, spans, ..look) = {
  let typed = spans.map(span => span.text).join(default: "")
  let long = typed.len() > 700 or typed.matches("\n").len() > 10
  if long { room-for(7em, above: 0.9em) }
  block(width: 100%, breakable: long, above: if long { 0pt } else { 0.9em }, below: 0.9em, inset: (x: 0.9em, y: 0.75em), ..look, {
    block(sticky: true, below: 0.55em, text(size: 0.9em, stretch: condensed, weight: "semibold", tracking: 0.07em, upper(label)))
    styled(spans)
  })
}

#let scene-picture(it) = block(width: 100%, breakable: false, above: 1em, below: 1em, if it.file == "" {
  let said = "Missing picture" + if it.caption != "" { ": " + it.caption }
  block(width: 100%, inset: 1em, radius: 4pt, stroke: (paint: muted, thickness: 0.6pt, dash: "dotted"), quiet(words(said)))
} else {
  layout(room => {
    let whole = measure(image(it.file, width: 100pt))
    let width = calc.min(room.width, calc.min(85mm, page.height / 3) * (whole.width / whole.height))
    align(center, box(radius: 4pt, clip: true, image(it.file, width: width, alt: if it.caption == "" { "A picture" } else { it.caption })))
  })
  if it.caption != "" { block(width: 100%, above: 0.55em, align(center, quiet(words(it.caption)))) }
})

#let brief(it) = {
  title(it)
  set text(size: if job.layout == "large" { 1em } else { 1.12em })
  set par(leading: 0.52em, spacing: 0.85em)
  for part in it.parts {
    if part.type == "Heading" {
      heading(level: 3, bookmarked: false, words(part.spans.map(span => span.text).join()))
    } else if part.type == "Paragraph" {
      block(above: 1em, styled(part.spans))
    } else if part.type == "ItemList" {
      let items = part.items.map(styled)
      block(above: 0.85em, if part.start == none { list(spacing: 0.65em, marker: [•], ..items) } else { enum(spacing: 0.65em, start: part.start, ..items) })
    } else if part.type == "ReadAloud" {
      let edge = 0.6pt + amber
      passage("Read aloud", part.spans, fill: if not job.black { amber.lighten(86%) }, stroke: (left: 3pt + amber, rest: edge))
    } else if part.type == "Secret" {
      let edge = (paint: muted, thickness: 0.7pt, dash: "dashed")
      passage("GM's secret", part.spans, fill: if not job.black { faint.lighten(78%) }, stroke: edge, radius: 4pt)
    } else {
      scene-picture(part)
    }
  }
}

// In a booklet, each scene and stat block is marked, so that others can give its page.
#let place-of(kind, at) = label(kind + "-" + str(at))
#let mark(kind, at) = [#metadata(none)#place-of(kind, at)]
#let page-of(kind, at) = context counter(page).at(place-of(kind, at)).first()

#let cast(it) = {
  title(it)
  for pointer in it.pointers {
    let at = pointer.stat_block
    block(above: 0.65em, breakable: false, grid(
      columns: (auto, 1fr, auto), column-gutter: 0.6em, align: horizon,
      picture(job.stat_blocks.at(at), 2.3em),
      strong(words(pointer.name, longest: 14)) + linebreak() + quiet(words(pointer.detail, longest: 14)),
      link(place-of("stat-block", at), [page~#page-of("stat-block", at)]),
    ))
  }
}

#let without-spare-columns(it) = {
  let kept(row) = row.slice(0, -it.spare_columns)
  it + (widths: kept(it.widths), header: kept(it.header), rows: it.rows.map(kept))
}

#let whole-table(it) = {
  let kept-whole = block(breakable: false, sticky: it.with_next, above: 1.15em, rows(it))
  // Measuring is slow, and one with no header is always short.
  if it.header == () { return kept-whole }
  context if measure(kept-whole, width: page.width - 26mm).height < page.height - 30mm { kept-whole } else { rows(it) }
}

#let render(blocks, large, colour) = for it in blocks {
  let it = if large and it.at("spare_columns", default: 0) > 0 { without-spare-columns(it) } else { it }
  if it.type == "Tiles" { tiles(it, large) }
  else if it.type == "Table" and it.in_a_line and large and not it.rows.any(is-box) {
    title(it)
    let halves = it.rows.chunks(calc.ceil(it.rows.len() / 2)).map(half => rows(it + (title: "", rows: half)))
    block(breakable: false, grid(columns: (1fr, 1fr), column-gutter: 1.6em, ..halves))
  } else if it.type == "Table" and it.whole { whole-table(it) }
  else if it.type == "Table" { rows(it, colour: colour) }
  else if it.type == "Prose" { prose(it) }
  else if it.type == "Lines" { named-lines(it) }
  else if it.type == "Brief" { brief(it) }
  else if it.type == "Cast" { cast(it) }
  else if it.type == "Ticks" {
    block(width: 100%, above: 0.9em, grid(
      columns: (auto,) * if large { 4 } else { 8 }, column-gutter: 1fr, row-gutter: 0.65em,
      ..it.tracks.map(track),
    ))
  } else if large { render(it.left + it.right, large, colour) }
  else {
    room-for(14em, above: 1em)
    block(above: 0pt, grid(
      columns: (it.share * 1fr, (100 - it.share) * 1fr), column-gutter: 1.6em,
      render(it.left, large, colour), render(it.right, large, colour),
    ))
  }
}

// Rules whatever is left of the page, so it never starts another.
#let pencil-room = block(width: 100%, height: 1fr, above: 0pt, layout(room => {
  let lines = calc.floor((room.height - 11mm) / 7mm)
  if lines >= 2 {
    v(3mm)
    heading(level: 2, "This session")
    grid(columns: 1fr, rows: (7mm,) * lines, stroke: (bottom: 0.4pt + faint), ..([],) * lines)
  }
}))

#let masthead(it, large) = {
  let size = if it.title.clusters().len() > 26 { 2.1em } else { 3.8em }
  let name = block(width: 100%, stroke: (bottom: 2.5pt + tint(it)), inset: (bottom: 0.6em), {
    show heading: set text(size: size, fill: tint(it))
    if it.title == "" { block(width: 100%, height: 2.9em, below: 0pt, stroke: (bottom: 0.5pt + ink), inset: (bottom: 0.3em), align(bottom, big("Name", 1.5em))) } else { heading(level: 1, words(it.title, longest: if size > 3em { 14 } else { 20 })) }
    block(above: 1.1em, words(it.subtitle + if it.tagline != "" { " · " + it.tagline }))
  })
  let tracks = align(right, stack(spacing: 0.8em, ..it.tracks.map(track)))
  let parts = (name, ..if it.tracks != () and not large { (tracks,) })
  let widths = (1fr, auto).slice(0, parts.len())
  if it.portrait_box { parts.insert(0, picture(it, 24mm)); widths.insert(0, auto) }
  grid(columns: widths, column-gutter: 1.3em, align: bottom, ..parts)
  if large and it.tracks != () { block(above: 1em, it.tracks.map(track).join(h(2em) + " ")) }
}
