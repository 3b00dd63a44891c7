// One character as a picture for a chat. It is as tall as it needs to be.
#import "parts.typ": *

#let it = job.sheets.at(0, default: job.stat_blocks.at(0, default: none))
#let (night, wash) = (rgb("#141c2e"), rgb("#f1f3f8"))
#let most = 12

#set page(width: 150mm, height: auto, margin: 0pt, fill: white)
#set text(font: "Barlow", size: 11pt, fill: ink, lang: "en", ligatures: false)
#set par(leading: 0.5em, spacing: 0.6em)
#set block(spacing: 0.7em)
#set strong(delta: 200)
#show heading: it => block(above: 1.1em, below: 0.55em, text(fill: muted, tracking: 0.05em, big(upper(it.body), 11.5pt)))

#let cut(items) = items.slice(0, calc.min(most, items.len()))
#let more(items) = if items.len() > most { quiet[and #(items.len() - most) more] }
#let short(string) = if string.clusters().len() > 240 { string.clusters().slice(0, 240).join() + "…" } else { string }

#let part(each) = if each.type == "Tiles" {
  title(each)
  grid(columns: (1fr,) * each.tiles.len(), gutter: 4pt, ..each.tiles.map(tile => block(
    width: 100%, radius: 5pt, fill: wash, inset: (y: 0.55em),
    align(center, stack(spacing: 0.5em, text(size: 0.9em, quiet(tile.label)), big(tile.value, 2.1em))),
  )))
} else if each.type == "Table" and each.in_a_line {
  title(each)
  set par(leading: 4pt)
  for row in cut(each.rows) {
    box(fill: tint(it).lighten(88%), radius: 4pt, inset: (x: 5pt, y: 4.5pt), words(row.first().text) + if row.last().text != "" { " " + strong(row.last().text) })
    h(3pt, weak: true)
  }
  box(inset: (y: 4.5pt), more(each.rows))
} else if each.type == "Table" {
  rows(each + (rows: cut(each.rows)))
  more(each.rows)
} else if each.type == "Lines" {
  named-lines(each + (lines: cut(each.lines).map(((name, body)) => (name, short(body)))))
  more(each.lines)
}

#block(
  width: 100%, inset: 6mm, below: 0pt, fill: gradient.linear(tint(it), night, space: rgb),
  grid(
    columns: (auto, 1fr), column-gutter: 6mm, align: horizon,
    box(stroke: 2.5pt + white, radius: 4.3mm, picture(it, 30mm)),
    text(fill: white, block(below: 1.1em, big(words(it.title, longest: 14), if it.title.clusters().len() > 22 { 2.3em } else { 3.9em })) + text(size: 1.25em, words(it.subtitle))),
  ),
)
#block(width: 100%, inset: (x: 6mm, top: 5mm, bottom: 6mm), above: 0pt, it.blocks.map(part).join() + if job.credit != "" { block(above: 1em, text(size: 0.75em, quiet(job.credit))) })
