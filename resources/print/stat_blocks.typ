// Stat blocks, many to a page.
#import "parts.typ": *

#let stat-block(it) = {
  let name = {
    show heading: set text(size: 1.7em)
    heading(level: 1, words(it.title, longest: 14))
    block(above: 0.65em, quiet(words(it.subtitle)))
  }
  block(sticky: true, width: 100%, stroke: (bottom: 1.6pt + tint(it)), inset: (bottom: 0.5em), below: 0.6em,
    grid(columns: (auto, 1fr), column-gutter: 0.7em, align: bottom, picture(it, if it.portrait == "" { 2.5em } else { 3.6em }), name))
  // One for the players has only a name and a picture.
  if it.blocks == () { return }
  let (figures, lines) = it.blocks
  block(breakable: false, below: 0.8em, grid(
    columns: (1fr,) * figures.tiles.len(), align: center, row-gutter: 0.4em,
    ..figures.tiles.map(tile => quiet(tile.label)),
    ..figures.tiles.map(tile => big(tile.value, 1.7em)),
  ))
  named-lines(lines)
}

#let stat-blocks(all, large) = {
  let (across, gutter) = (if large { 1 } else { 2 }, 6mm)
  context {
    let width = (page.width - 26mm - (across - 1) * gutter) / across
    columns(across, gutter: gutter, for it in all {
      let framed = block.with(width: 100%, stroke: 0.6pt + ink, radius: 4pt, inset: 0.75em, above: 3mm, below: 3mm)
      let body = stat-block(it)
      // Split only one that is taller than a page.
      framed(body, breakable: measure(framed(body), width: width).height > page.height - 30mm)
    })
  }
}
