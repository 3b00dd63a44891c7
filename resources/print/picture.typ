// One character as a picture for a chat, in their own colour. It is as tall as it needs to be.
#import "parts.typ": *

#let it = job.sheets.at(0, default: job.stat_blocks.at(0, default: none))
#let (night, gold) = (rgb("#0f1524"), rgb("#ffc531"))
#let own = rgb(it.colour)
#let (deep, pale) = (color.mix((own, 22%), (night, 78%), space: rgb), own.lighten(72%))
#let glass = white.transparentize(92%)
#let (width, edge, banner) = (165mm, 7mm, 58mm)
#let most = 12

#set page(width: width, height: auto, margin: 0pt, fill: deep)
#set text(font: "Barlow", size: 10.5pt, fill: white, lang: "en", ligatures: false)
#set par(leading: 0.5em, spacing: 0.6em)
#set block(spacing: 0.7em)
#set strong(delta: 200)
#show heading: each => block(above: 0.95em, below: 0.55em, grid(
  columns: (auto, 1fr), column-gutter: 0.6em, align: horizon,
  text(fill: gold, tracking: 0.09em, big(upper(each.body), 12pt)), line(length: 100%, stroke: 0.5pt + white.transparentize(78%)),
))

#let soft(body) = text(fill: pale, size: 0.88em, body)
#let cut(items) = items.slice(0, calc.min(most, items.len()))
#let more(items) = if items.len() > most { soft[and #(items.len() - most) more] }
#let short(string) = if string.clusters().len() > 240 { string.clusters().slice(0, 240).join() + "…" } else { string }
#let named(cell) = words(cell.text) + if cell.after != "" { " " + soft(cell.after) }
#let emblem(svg, side) = box(width: side, height: side, radius: side / 5, fill: own.lighten(8%), align(center + horizon, icon(svg, side * 0.6, white)))

// The highest figure of a row is picked out, unless most of the row shares it.
#let figures(each) = {
  let amount(tile) = if tile.value.match(regex("^d?\\d+$")) == none { 0 } else { int(tile.value.trim("d")) }
  let highest = calc.max(..each.tiles.map(amount))
  let stands-out = highest > 0 and each.tiles.filter(tile => amount(tile) == highest).len() * 2 <= each.tiles.len()
  grid(columns: (1fr,) * each.tiles.len(), gutter: 4pt, ..each.tiles.map(tile => block(
    width: 100%, radius: 5pt, fill: glass, inset: (y: 0.6em),
    align(center, stack(
      spacing: 0.5em,
      text(fill: if stands-out and amount(tile) == highest { gold } else { white }, big(tile.value, 2.3em)),
      soft(words(tile.label)),
    )),
  )))
}

#let chip(row) = box(fill: glass, radius: 4pt, inset: (x: 5.5pt, y: 5pt), {
  if row.first().icon != "" { box(height: 0.7em, move(dy: -0.13em, icon(row.first().icon, 0.95em, pale))) + h(0.4em) }
  named(row.first())
  if row.last().text != "" { " " + strong(row.last().text) }
})

#let chips(rows) = {
  set par(leading: 4pt)
  for run in runs-of(cut(rows)) {
    if is-box(run) {
      let name = run.heading.first()
      block(width: 100%, spacing: 4pt, radius: 6pt, inset: 6pt, stroke: 0.7pt + pale.transparentize(45%), fill: own.transparentize(80%), {
        block(below: 6pt, big(words(name.text), 1.2em) + if name.tag != "" { h(0.5em) + tag(name.tag, colour: pale) })
        chips(run.rows)
      })
    } else { block(spacing: 4pt, run.map(chip).join(h(4pt, weak: true))) }
  }
  more(rows)
}

// The first attack is the best, and is shown larger.
#let attacks(rows) = {
  for (at, (name, to-hit, resist)) in cut(rows).enumerate() {
    let best = at == 0
    block(width: 100%, spacing: 3pt, radius: 5pt, inset: (left: 5pt, right: 8pt, y: 4pt), fill: glass, stroke: if best { 0.9pt + gold }, grid(
      columns: (auto, 1fr, 33mm, 29mm), column-gutter: 0.6em, align: horizon,
      box(width: 9mm, align(center, emblem(name.icon, if best { 9mm } else { 6mm }))),
      big(named(name), if best { 1.8em } else { 1.3em }), words(to-hit.text), align(right, words(resist.text)),
    ))
  }
  more(rows)
}

#let part(each) = {
  if each.type == "Lines" and each.lines == () { return }
  title(each)
  if each.type == "Tiles" { figures(each) }
  else if each.type == "Table" and each.in_a_line { chips(each.rows) }
  else if each.type == "Table" { attacks(each.rows) }
  else {
    for (name, body) in cut(each.lines) {
      block(width: 100%, spacing: 3pt, radius: 5pt, inset: 7pt, fill: if name != "" { glass }, {
        if name == "" { soft(words(short(body))) } else { big(words(name), 1.25em) + h(0.6em) + words(short(body)) }
      })
    }
    more(each.lines)
  }
}

// Rays that spread from behind the portrait, as on a comic's cover.
#let rays = for at in range(18) {
  let (x, y) = (edge + 23mm, banner / 2)
  let point(angle) = (x + 2 * width * calc.cos(angle), y + 2 * width * calc.sin(angle))
  place(curve(fill: white.transparentize(93%), curve.move((x, y)), curve.line(point(at * 20deg)), curve.line(point(at * 20deg + 9deg)), curve.close()))
}

#let face = box(
  width: 46mm, height: 46mm, radius: 6mm, clip: true, stroke: 3pt + white, fill: night,
  if it.portrait == "" { align(center + horizon, icon(it.icon, 28mm, gold)) } else { framed-portrait(it, 46mm) },
)

// The name is as large as lets it stay on one line, or else it wraps.
#let name = layout(room => {
  let capitals = upper(it.title)
  let size = calc.min(60pt, 60pt * (room.width / calc.max(1pt, measure(big(capitals, 60pt)).width)) * 0.98)
  set par(leading: 0.18em)
  if size >= 28pt { big(capitals, size) } else { big(words(capitals, longest: 16), if it.title.clusters().len() > 40 { 20pt } else { 28pt }) }
})

#block(width: 100%, below: 0pt, clip: true, fill: gradient.linear(own.lighten(10%), own.darken(45%), angle: 20deg, space: rgb), {
  rays
  pad(x: edge, y: 6mm, grid(
    columns: (auto, 1fr), column-gutter: 7mm, align: horizon,
    face,
    {
      if it.subtitle != "" {
        block(below: 1em, fill: gold, radius: 3pt, inset: (x: 6pt, y: 4.5pt), text(fill: night, tracking: 0.06em, big(words(upper(it.subtitle)), 1.1em)))
      }
      block(below: 1.1em, name)
      if it.tagline != "" { block(text(size: 1.35em, weight: "semibold", words(it.tagline))) }
      if it.looks != "" { block(above: 0.9em, words(it.looks)) }
    },
  ))
})
#block(width: 100%, height: 1.2mm, spacing: 0pt, fill: gold)
#if it.blocks != () {
  block(width: 100%, inset: (x: edge, top: 5mm, bottom: edge), above: 0pt, {
    it.blocks.map(part).join()
    if job.credit != "" { block(above: 1em, text(size: 0.8em, soft(job.credit))) }
  })
}
