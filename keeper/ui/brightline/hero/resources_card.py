"""The Hero tab's card for spending resources, which are set up on the Gear tab."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker

from keeper.ui.widgets.controls import Elided, Text, show_if
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, row
from keeper.ui.widgets.list_model import FieldModel
from keeper.ui.widgets.rows import FormRow, RowList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLayout


def _resource_fields(line: FormRow) -> QLayout:
    """Return a resource's name and maximum, with a stepper for how much is left."""
    name = Elided("")
    most = Text(tone="muted")
    current = line.form.number("current", "Current")

    def refresh() -> None:
        """Show the resource, and stop its stepper at the maximum, or at a surplus that it has."""
        left, maximum = line.form.get("current"), line.form.get("maximum")
        with QSignalBlocker(current):
            # A maximum of 0 is no limit.
            current.setMaximum(max(left, maximum) if maximum else line.form.limit("current", "le"))
        current.show_value(left)
        name.say(line.form.get("name") or "Unnamed")
        most.say(f"of {maximum}")
        current.setAccessibleName(name.whole)

    line.form.watch(refresh)
    return row((name, 1), current, most)


def resources_card(form: Form) -> Card:
    """Return a card for spending resources, which is hidden while the hero has none."""
    card = Card("Resources")
    model = FieldModel(card, form, "resources", "resource")
    card.body.addWidget(
        RowList(model, lambda at: FormRow(model, at, _resource_fields, movable=False), gap=3)
    )
    model.follow()
    form.watch(lambda: show_if(card, bool(model.items)))
    return card
