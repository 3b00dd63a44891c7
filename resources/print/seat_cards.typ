// A card for each hero to cut out, with the code that opens their seat.
#import "parts.typ": *

#let (paper-width, paper-height) = job.paper.map(each => each * 1mm)
#let (card-width, card-height, margin) = (84mm, 118mm, 8mm)
#let across = calc.max(1, calc.floor((paper-width - 2 * margin) / card-width))

#set document(title: job.title)
#set page(width: paper-width, height: paper-height, margin: margin, fill: white)
#set text(font: "Barlow", size: 10pt, fill: ink, lang: "en", spacing: 120%, ligatures: false)
#set par(leading: 0.45em)
#set strong(delta: 200)

#let name(it) = {
  let length = it.title.clusters().len()
  let size = if length > 70 { 8pt } else if length > 32 { 11pt } else if length > 14 { 16pt } else { 26pt }
  big(words(it.title, longest: if length > 32 { 30 } else { 14 }), size)
}

#let card(it) = block(width: card-width, height: card-height, inset: 7mm, breakable: false, {
  set align(left)
  block(height: 17mm, width: 100%, clip: true, below: 2mm, grid(
    columns: (auto, 1fr), rows: 17mm, column-gutter: 3.5mm, align: horizon, inset: (left: 1pt),
    picture(it, 15mm), name(it),
  ))
  align(center, image(bytes(it.code), format: "svg", width: 62mm, alt: "The code for " + it.title))
  v(1fr)
  [*Join the GM's Wi-Fi, and scan this* with your phone's camera.]
  block(above: 0.8em, quiet[Whoever scans it plays this hero, so keep it safe.])
})

#align(center, grid(
  columns: calc.min(across, job.seats.len()),
  ..job.seats.map(it => grid.cell(stroke: (paint: muted, thickness: 0.4pt, dash: "dashed"), breakable: false, card(it))),
))
