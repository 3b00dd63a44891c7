"""What the forms for every kind of entry share."""

from __future__ import annotations

from collections.abc import Callable
from typing import get_args

from PySide6.QtWidgets import QLayout, QWidget

from keeper.core.icons import icon_names
from keeper.ui.widgets.controls import show_if
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.form import Form, choice_by
from keeper.ui.widgets.layout import Card, Flow, boxed, captioned, labelled


def titled(literal: object) -> list[tuple[str, str]]:
    """Return a `Literal` type's values as options with title-case labels: ("close", "Close")."""
    return [(each, each.title()) for each in get_args(literal)]


def side_by_side(*fields: QWidget) -> Flow:
    """Return the fields under their captions, in a row that wraps."""
    return Flow(*(boxed(captioned(each)) for each in fields), gap=8)


def shown_while(form: Form, wanted: Callable[[], object], layout: QLayout | QWidget) -> QWidget:
    """Return a widget for `layout` that is visible only while `wanted` gives a true value."""
    made = layout if isinstance(layout, QWidget) else boxed(layout)
    form.watch(lambda: show_if(made, bool(wanted())))
    return made


def optional_part_choice(
    form: Form, field: str, part: Form, key: str, choice: Choice, *, noun: str
) -> Choice:
    """Tie a choice to `key` in the entry's optional `field`, whose form is `part`.

    Choosing None removes the whole field. `noun` names the change for Undo.
    """

    def read() -> object:
        """Return the part's value for `key`, or None if the entry has no such part."""
        return part.get(key) if form.get(field) else None

    def write(chosen: Choice) -> None:
        """Set the part's `key` to what was chosen, or remove the part if nothing was."""
        value = part.read().but(**{key: chosen.value}) if chosen.value else None
        form.set(field, value, noun)

    return choice_by(form, choice, read, write)


def words_card(form: Form) -> Card:
    """Return the card for an entry's name, descriptions, search words and icon."""
    return Card(
        "Words",
        labelled(
            form.line("name", "Name"),
            form.line("summary", "Summary", "A few words, for lists and the printed sheet"),
            form.text("description", "Description", lines=3),
            form.line("reminder", "Reminder", "What only the table can rule on"),
            form.line("category", "Category", "Such as Attack or Movement"),
            form.line("words", "Search words", "What else a player might call it"),
            form.choice(
                "icon",
                "Icon",
                [("", "The usual"), *((e, e.replace("-", " ").capitalize()) for e in icon_names())],
            ),
        ),
    )
