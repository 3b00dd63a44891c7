"""A hero's Twists, with the rulebook's ideas to start from."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.model.hero import Twist
from keeper.brightline.model.traits import rulebook
from keeper.ui.widgets.controls import add_item, menu_button
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import row
from keeper.ui.widgets.rows import FormRow, ListCard

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLayout, QMenu


def _fields(line: FormRow) -> QLayout:
    """Return one Twist's text box and its Remove button."""
    text = line.form.text("text", "Twist", "A person, a secret, a weakness…", lines=2)
    return row((text, 1), line.remove)


def twists_card(form: Form) -> ListCard:
    """Return a card that edits the hero's Twists, with a menu of ideas."""
    empty = "A Twist is trouble that follows your hero, and earns Shine. Take one or two."
    card = ListCard(
        "Twists", form, "twists", noun="Twist", blank=Twist, fields=_fields, empty=empty
    )

    def fill_ideas(menu: QMenu) -> None:
        for idea in rulebook().twists:
            add_item(menu, idea, partial(card.model.append, Twist(text=idea)))

    card.head.insertWidget(2, menu_button("Ideas", fill_ideas, "link", name="Ideas for a Twist"))
    return card
