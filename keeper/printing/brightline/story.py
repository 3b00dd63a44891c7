"""A hero's story and journal, laid out."""

from keeper.brightline.model.hero import Hero
from keeper.core.words import dotted
from keeper.printing.blocks import Block, Cell, Printout, Prose, Table, filled, with_badge


def story_printout(hero: Hero) -> Printout:
    """Lay out a hero's story, Twists and journal.

    Private parts only get this far if the user asked for them.
    """
    story = hero.story
    blocks: list[Block] = [
        *(
            Prose(each.title(), getattr(story, each))
            for each in ("appearance", "origin", "charter", "contacts")
        ),
        Table("Twists", (1,), [(Cell(each.text),) for each in hero.twists if each.text]),
        *(
            Prose(
                dotted(e.date, e.title, "private" if e.private else ""),
                e.text if e.text.strip() else "–",
            )
            for e in sorted(story.journal, key=lambda each: each.date)
        ),
    ]
    subtitle = dotted(story.real_name, "Story and journal")
    printout = Printout(hero.name, subtitle, filled(blocks), type_size=118)
    return with_badge(printout, hero.badge, hero.portrait)
