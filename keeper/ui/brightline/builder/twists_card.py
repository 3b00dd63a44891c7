"""A hero's Twists, with the rulebook's ideas to start from."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.model.hero import Twist
from keeper.brightline.model.traits import rulebook
from keeper.ui.widgets.controls import Text, add_item, explain, menu_button
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import row
from keeper.ui.widgets.rows import FormRow, ListCard
from keeper.ui.widgets.theme import metrics

if TYPE_CHECKING:
    from PySide6.QtCore import QSizeF
    from PySide6.QtWidgets import QLayout, QMenu, QPlainTextEdit


def _fit_height(text: QPlainTextEdit, size: QSizeF) -> None:
    """Make a text box as tall as its text, whose `size` has its height in lines."""
    text.setFixedHeight(metrics("body").lineSpacing() * max(1, round(size.height())) + 20)


def _fields(line: FormRow) -> QLayout:
    """Return one Twist's text box and its Remove button."""
    text = line.form.text("text", "Twist", "A person, a secret, a weakness…", lines=2)
    text.document().documentLayout().documentSizeChanged.connect(partial(_fit_height, text))
    line.remove.setText("×")
    explain(line.remove, "Remove this Twist")
    return row((text, 1), line.remove, gap=0)


def twists_card(form: Form) -> ListCard:
    """Return a card that edits the hero's Twists, with a menu of ideas."""
    empty = "A Twist is trouble that follows your hero, and earns Shine. Take one or two."
    card = ListCard(
        "Twists", form, "twists", noun="Twist", blank=Twist, fields=_fields, empty=empty
    )

    def fill_ideas(menu: QMenu) -> None:
        for idea in rulebook().twists:
            add_item(menu, idea, partial(card.model.append, Twist(text=idea)))

    card.add_button.setAccessibleName(card.add_button.text())
    card.add_button.setText("+ Add")
    card.head.insertWidget(2, menu_button("Ideas", fill_ideas, "link", name="Ideas for a Twist"))
    shared = Text("Printed and shared", "small", "muted")
    explain(shared, "Twists go wherever your sheet goes. Keep a secret in Story's private notes.")
    card.head.insertWidget(2, shared)
    return card
