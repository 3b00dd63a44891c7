"""What the forms for every kind of entry share."""

from __future__ import annotations

from collections.abc import Callable
from typing import get_args

from PySide6.QtWidgets import QLayout, QWidget

from keeper.core.icons import icon_names
from keeper.ui.widgets.controls import show_if
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Flow, boxed, captioned, labelled


def titled(literal: object) -> list[tuple[str, str]]:
    return [(each, each.title()) for each in get_args(literal)]


def side_by_side(*fields: QWidget) -> Flow:
    return Flow(*(boxed(captioned(each)) for each in fields), gap=8)


def shown_while(form: Form, wanted: Callable[[], object], layout: QLayout | QWidget) -> QWidget:
    made = layout if isinstance(layout, QWidget) else boxed(layout)
    form.watch(lambda: show_if(made, bool(wanted())))
    return made


def words_card(form: Form) -> Card:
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
