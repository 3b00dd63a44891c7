// Stat blocks, many to a page.
#import "parts.typ": *

#let stat-block(it, at) = {
  let name = context {
    show heading: set text(size: 1.7 * text.size)
    heading(level: 1, words(it.title, longest: 14))
    if job.cover != none { mark("stat-block", at) }
    block(above: 0.65em, quiet(words(it.subtitle)))
  }
  block(sticky: true, width: 100%, stroke: (bottom: 1.6pt + tint(it)), inset: (bottom: 0.5em), below: 0.6em,
    grid(columns: (auto, 1fr), column-gutter: 0.7em, align: bottom, picture(it, if it.portrait == "" { 2.5em } else { 3.6em }), name))
  // One for the players has only a name and a picture.
  if it.blocks == () { return }
  let (figures, lines) = it.blocks
  block(breakable: false, sticky: lines.lines != (), below: 0.8em, grid(
    columns: (1fr,) * figures.tiles.len(), align: center, row-gutter: 0.4em,
    ..figures.tiles.map(tile => quiet(tile.label)),
    ..figures.tiles.map(tile => big(tile.value, 1.7em)),
  ))
  named-lines(lines)
}

#let (gap, gutter) = (3mm, 6mm)
#let framed = block.with(width: 100%, stroke: 0.6pt + ink, radius: 4pt, inset: 0.75em, above: gap, below: gap)
// So few may be set across the whole page, in type as large as leaves them on it.
#let few = 6
#let enlargements = (1.55, 1.35, 1.15, 1)

#let stacked(heights) = heights.sum(default: 0pt) + gap * (heights.len() - 1)

// The place of the first block on the last page, when each column is filled in turn.
#let last-page-start(heights, room) = {
  let starts = (0,)
  for at in range(1, heights.len()) {
    if stacked(heights.slice(starts.last(), at + 1)) > room { starts.push(at) }
  }
  starts.at(calc.quo(starts.len() - 1, 2) * 2)
}

// The place of the block that should start the second column, so that the two are level.
#let levelling-break(heights, first) = {
  let taller(at) = calc.max(stacked(heights.slice(first, at)), stacked(heights.slice(at)))
  range(first + 1, heights.len()).sorted(key: taller).at(0, default: none)
}

#let stat-blocks(all, large) = context {
  let (width, room) = (page.width - 26mm, page.height - 28mm)
  let bodies = all.enumerate().map(((at, it)) => stat-block(it, at))
  // Those for the players have no blocks, and need no room for notes.
  let spare-room = if all.first().blocks != () { pencil-room }
  if not large and all.len() <= few {
    let enlarged(times) = text(size: times * 1em, bodies.map(body => framed(body, breakable: false)).join())
    let times = enlargements.find(times => measure(enlarged(times), width: width).height <= room - 2mm)
    if times != none { return enlarged(times) + spare-room }
  }
  let across = if large or all.len() == 1 { 1 } else { 2 }
  let heights = bodies.map(body => measure(framed(body), width: (width - (across - 1) * gutter) / across).height)
  // Split only one that is taller than a page.
  let too-tall = heights.map(height => height > room - 2mm)
  let (second, alone) = (none, none)
  if across == 2 and true not in too-tall {
    second = levelling-break(heights, last-page-start(heights, room))
    // One that has the last page to itself goes right across it.
    if second == none { alone = bodies.pop() }
  }
  columns(across, gutter: gutter, for (at, body) in bodies.enumerate() {
    if at == second { colbreak(weak: true) }
    if too-tall.at(at) { room-for(14em, above: gap) }
    framed(body, breakable: too-tall.at(at))
  })
  if alone != none { framed(alone, breakable: false) + spare-room }
}
