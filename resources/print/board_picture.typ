// A board with its key, as one picture for a screen.
#import "board.typ": *

#let it = job.boards.first()
#let (_, _, columns, rows) = it.area.box
#let square = calc.max(1.4mm, calc.min(20mm, 240mm / calc.max(columns, rows)))
#let width = calc.max(130mm, columns * square + 2 * edge)

#set page(width: width + 4mm, height: auto, margin: (x: 2mm, y: 6mm), fill: white)
#set text(font: "Barlow", size: 8.9pt, fill: ink, lang: "en", spacing: 120%, ligatures: false)
#set par(leading: 0.42em, spacing: 0.6em)
#set strong(delta: 200)

#board-title(it)
#block(width: 100%, above: 0pt, below: 1mm, align(center, named-board(it, square)))
#key(it, width)
