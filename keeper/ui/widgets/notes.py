"""The two kinds of notes."""

from __future__ import annotations

from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card

PRIVATE = "Left out of anything that you print, export or send, unless you ask."


def notes_cards(form: Form) -> tuple[Card, Card]:
    """Return a card for a character's notes, and one for their private notes."""
    private = "Never printed or exported unless you ask"
    return (
        Card("Notes", form.text("notes", "Notes", "Printed on the sheet")),
        Card("Private notes", form.text("private_notes", "Private notes", private)),
    )
