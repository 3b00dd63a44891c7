// A board at one inch to the square: an overview, and then its sheets.
#import "board.typ": *

#let (paper-width, paper-height) = job.paper.map(each => each * 1mm)

#let overview(it) = {
  let (_, _, columns, rows) = it.overview.box
  let count = it.boxes.len()
  {
    show heading: set text(size: if it.title.clusters().len() > 34 { 18pt } else { 30pt })
    heading(level: 1, words(it.title, longest: 20))
  }
  block(above: 1.2em, below: 1.4em, text(size: 1.2em)[
    A map for miniatures, #columns by #rows inches, on #if count == 1 [one sheet] else [#count sheets: #it.across across and #it.down down].
  ])
  grid(
    columns: (auto, 1fr), column-gutter: 1.6em, align: horizon,
    rect(width: 1in, height: 1in, stroke: 0.7pt + ink, align(center + horizon, big("1 inch", 14pt) + linebreak() + quiet("25.4 mm"))),
    text(size: 1.12em, enum(
      spacing: 0.9em,
      [*Measure this square.* If it isn't an inch wide, print again at 100% or Actual size, on one side of the paper.],
      [*Cut each sheet* along its trim marks.],
      [*Lay them out* by their page numbers, as below.],
    )),
  )
  block(width: 100%, height: 1fr, above: 1.8em, layout(room => context {
    let square = calc.min(room.width / columns, room.height / rows, 12mm)
    let first = here().page() + 1
    align(center, box({
      set align(top + left)
      area(it.overview, square, none)
      for (at, each) in it.boxes.enumerate() {
        let (x, y, across, down) = each.map(length => length * square)
        for stroke in (2.6pt + white, 1.1pt + ink) { place(top + left, dx: x, dy: y, rect(width: across, height: down, stroke: stroke)) }
        let size = calc.min(18pt, calc.min(..it.full) * square * 0.42)
        let number = box(fill: white, stroke: 0.6pt + ink, radius: 30%, inset: size / 4, big(str(first + at), size))
        centred-at(x + across / 2, y + down / 2, number)
      }
    }))
  }))
}

#let trim-marks(across, down) = for (x, outward-x) in ((0pt, -1), (across, 1)) {
  for (y, outward-y) in ((0pt, -1), (down, 1)) {
    place(line(start: (x + outward-x * 0.8mm, y), end: (x + outward-x * 5mm, y), stroke: 0.5pt + black))
    place(line(start: (x, y + outward-y * 0.8mm), end: (x, y + outward-y * 5mm), stroke: 0.5pt + black))
  }
}

#let sheet-label(sheet, length) = context box(width: length, inset: (x: 2mm), {
  let number = here().page()
  let (across, down) = sheet.place
  let neighbours = sheet.neighbours.pairs().map(((side, further)) => side + ": " + str(number + further))
  grid(
    columns: (1fr, auto), column-gutter: 1em,
    strong[Page #number] + [ · Row #(down + 1), column #(across + 1) · #sheet.squares],
    neighbours.join(" · "),
  )
})

#let sheet(it, sheet) = {
  let (width, height) = if it.turned { (paper-height, paper-width) } else { (paper-width, paper-height) }
  let (full-width, full-height) = it.full.map(each => each * 1in)
  let (margin-x, margin-y) = ((width - full-width) / 2, (height - full-height) / 2)
  let (_, _, across, down) = sheet.area.box.map(each => each * 1in)
  let body = box(width: width, height: height, place(dx: margin-x, dy: margin-y, box(width: full-width, height: full-height, {
    place(area(sheet.area, 1in, 17pt))
    trim-marks(across, down)
    // The label goes in whichever margin is the wider.
    if margin-y >= margin-x { place(dy: -4.4mm, sheet-label(sheet, full-width)) }
    else { place(dx: -4.4mm, rotate(if it.turned { 90deg } else { -90deg }, reflow: true, sheet-label(sheet, full-height))) }
  })))
  place(if it.turned { rotate(-90deg, reflow: true, body) } else { body })
}

#let miniatures(it) = {
  page(overview(it))
  for each in it.sheets { page(margin: 0pt, sheet(it, each)) }
}
