// Everything that Keeper prints comes through here, as JSON from keeper/printing/blocks.py.
#import "parts.typ": *
#import "board.typ": board-page
#import "booklet.typ": cover, scene-masthead
#import "cards.typ": deck
#import "miniatures.typ": miniatures
#import "stat_blocks.typ": stat-blocks

#let large = job.layout == "large"

#set document(title: job.title, date: none)
#set page(width: job.paper.at(0) * 1mm, height: job.paper.at(1) * 1mm, margin: (x: 13mm, top: 15mm, bottom: 13mm), header-ascent: 3mm)
#set text(font: "Barlow", size: if large { 14pt } else { 8.9pt }, fill: ink, lang: "en", spacing: 120%, ligatures: false, overhang: false)
#set par(leading: 0.42em, spacing: 0.6em)
#set strong(delta: 200)
#set heading(outlined: false, bookmarked: true)
#show heading.where(level: 2): set heading(bookmarked: false)
#show heading: set text(stretch: condensed, size: if large { 14pt } else { 8.9pt })
#show heading.where(level: 1): set block(above: 0pt, below: 0pt)
#show heading.where(level: 2): it => block(
  width: 100%, above: 1.15em, below: 0.4em, sticky: true, inset: (bottom: 0.35em), stroke: (bottom: 1.1pt + ink),
  text(size: 1.2em, weight: "semibold", tracking: 0.04em, upper(it.body)),
)
#show heading.where(level: 3): it => block(above: 1.15em, below: 0.55em, sticky: true, text(size: 1.5em, weight: "bold", it.body))

#let attachments = for it in job.attachments {
  pdf.attach(it.name, read(it.path, encoding: none), relationship: "source", mime-type: "application/json", description: "A Keeper file")
}

#let running-head(name) = context if counter(page).get().first() > 1 {
  set text(size: 8.5pt, fill: muted)
  grid(columns: (1fr, auto), column-gutter: 1em, words(name), [Page #counter(page).display()])
}

// A sheet that would only just spill over is set a little smaller.
#let on-one-page(body) = context {
  let (width, height) = (page.width - 26mm, page.height - 28mm)
  let tall(share) = measure(text(size: share * 1em, body), width: width).height
  // Measuring is slow, and height shrinks no faster than the square of the size, so some go untried.
  let share = (1, 0.96, 0.92).find(share => tall(1) * share * share <= height and tall(share) <= height)
  if share == none { body } else { text(size: share * 1em, body) }
}

#if job.cover != none {
  page(header: running-head(job.title), cover(job.cover))
  for (at, it) in job.sheets.enumerate() {
    page(header: running-head(job.title + " · Scene " + str(at + 1)), scene-masthead(it, at) + render(it.blocks, large, tint(it)))
    if it.board != none { page(header: running-head(job.title + " · Scene " + str(at + 1)), board-page(it.board)) }
  }
} else {
  for (at, it) in job.sheets.enumerate() {
    page(header: running-head(it.title), {
      set text(size: if large { 1em } else { it.type_size / 100 * 1em })
      if at == 0 { attachments }
      let body = masthead(it, large) + render(it.blocks, large, tint(it))
      if job.layout in ("sheet", "blank") { on-one-page(body) } else { body }
      if it.portrait_box and job.layout in ("sheet", "blank") { pencil-room }
      if it.board != none { pagebreak(weak: true) + board-page(it.board) }
      // Only a lone encounter's or pack's stat blocks go on from its page numbers.
      if job.sheets.len() > 1 or it.portrait_box { counter(page).update(0) }
    })
  }
}
#for it in job.boards { page(board-page(it)) }
#for it in job.miniatures { miniatures(it) }
#if job.stat_blocks != () {
  page(header: running-head(job.title + if job.cover != none { " · The cast" }), footer: text(size: 7.5pt, fill: muted, job.credit), {
    if job.sheets == () { attachments }
    stat-blocks(job.stat_blocks, large)
  })
}
#if job.cards != () {
  deck(job.cards, if job.sheets + job.stat_blocks == () { attachments })
}
