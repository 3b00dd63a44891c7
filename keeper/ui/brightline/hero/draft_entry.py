"""New Session's offer of the last evening's high points, as a draft for the journal."""

from __future__ import annotations

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.story import JournalEntry
from keeper.storage.rolls import Evening
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.dialog import lines_card
from keeper.ui.widgets.layout import Part

TITLE = "High points"
MOST_SENTENCES = 60


def draft_entry(hero: Hero, evening: Evening | None) -> JournalEntry | None:
    """Return an evening's high points as an entry, or None if there are none or it has one."""
    if evening is None:
        return None
    day = evening.day.isoformat()
    text = "\n".join(evening.sentences[:MOST_SENTENCES])
    # A draft that was taken may have been edited since, but seldom in both its title and its text.
    is_taken = any(
        each.date == day and (each.title == TITLE or evening.sentences[0] in each.text)
        for each in hero.story.journal
    )
    return None if is_taken else JournalEntry(date=day, title=TITLE, text=text)


def draft_parts(entry: JournalEntry) -> list[Part]:
    """Return a heading and a card that show a draft."""
    return [
        Text(f"{TITLE} of {entry.date}", "heading", "muted"),
        lines_card(entry.text.splitlines(), 6),
    ]


def with_entry(hero: Hero, entry: JournalEntry) -> Hero:
    """Return the hero with that entry at the end of their journal."""
    return hero.but(story=hero.story.but(journal=(*hero.story.journal, entry)))
