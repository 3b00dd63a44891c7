// An adventure's cover and contents, and the heads of its scenes.
#import "parts.typ": *

#let scene-number(at, side) = box(
  width: side, height: side, radius: side / 7, fill: if not job.black { amber }, stroke: if job.black { 0.8pt + ink },
  align(center + horizon, big(str(at + 1), side * if at < 99 { 0.68 } else { 0.5 })),
)

#let scene-masthead(it, at) = block(width: 100%, stroke: (bottom: 2.5pt + ink), inset: (bottom: 0.8em), grid(
  columns: (auto, 1fr), column-gutter: 1.2em, align: bottom,
  scene-number(at, 14mm),
  {
    show heading: set text(size: if it.title.clusters().len() > 34 { 20pt } else { 30pt })
    heading(level: 1, words(it.title, longest: 20))
    mark("scene", at)
    block(above: 1em, words(it.subtitle))
  },
))

#let entry(kind, at, badge, name) = link(place-of(kind, at), block(width: 100%, breakable: false, grid(
  columns: (auto, 1fr, auto), column-gutter: 0.9em, align: horizon,
  badge, name, big(page-of(kind, at), 1.45em),
)))

// Entries that read down one column and then down the next.
#let entries(all, across, pad) = {
  let down = calc.ceil(all.len() / across)
  let cells = range(down).map(row => range(across).map(column => all.at(column * down + row, default: none))).flatten()
  grid(
    columns: (1fr,) * across, column-gutter: 2em, inset: (y: pad),
    ..cells.map(each => grid.cell(breakable: false, stroke: if each != none { (bottom: 0.4pt + faint) }, each)),
  )
}

#let title-band(it, height) = context {
  let paper = if job.black { ink } else { white }
  let name = words(it.title, longest: 18)
  let tall(size) = measure(par(leading: 0.25 * size, big(name, size)), width: page.width - 46mm).height
  // The rest of the band takes 46 mm.
  let size = (60pt, 52pt, 44pt, 36pt, 28pt, 20pt).find(size => tall(size) <= height - 46mm)
  block(width: 100%, height: height, radius: 8pt, inset: 10mm, fill: if not job.black { ink }, stroke: 1.5pt + ink, {
    set text(fill: paper)
    set par(leading: 0.25em)
    place(top + left, text(size: 12pt, stretch: condensed, weight: "semibold", tracking: 0.12em, fill: amber, "FOR THE GM"))
    show heading: set text(size: if size == none { 14pt } else { size })
    align(bottom, {
      heading(level: 1, name)
      block(above: 7mm, below: 5mm, line(length: 28mm, stroke: 3pt + amber))
      text(size: 14pt, it.subtitle)
    })
  })
}

#let cover(it) = {
  let large = job.layout == "large"
  let few = job.sheets.len() <= 7 and not large
  let rows = job.sheets.len() + calc.ceil(job.stat_blocks.len() / 3)
  let page-share = if not few or rows > 9 { 0.26 } else if rows > 6 { 0.36 } else { 0.48 }
  title-band(it, page-share * job.paper.at(1) * 1mm)
  v(4mm)
  heading(level: 2, "Contents")
  let scenes = job.sheets.enumerate().map(((at, scene)) => if few {
    let name = big(words(scene.title), 1.6em) + block(above: 0.6em, quiet(words(scene.subtitle)))
    entry("scene", at, scene-number(at, 2.9em), name)
  } else {
    entry("scene", at, scene-number(at, 1.7em), strong(words(scene.title)))
  })
  entries(scenes, if job.sheets.len() <= 14 or large { 1 } else { 2 }, if few { 0.7em } else { 0.3em })
  if job.stat_blocks != () {
    v(3mm)
    heading(level: 2, "The cast")
    let cast = job.stat_blocks.enumerate().map(((at, each)) => entry("stat-block", at, picture(each, if few { 2.2em } else { 1.7em }), words(each.title)))
    entries(cast, if large { 2 } else { 3 }, if few { 0.45em } else { 0.3em })
  }
}
