"""Ctrl+K: find any roll, power, file or rule by name."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.catalog import ENTRY_NOUNS, core
from keeper.brightline.model.traits import rulebook
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import pick_one

if TYPE_CHECKING:
    from keeper.ui.shell.main_window import MainWindow


def _rules() -> Iterator[tuple[str, str, str]]:
    book = rulebook()
    for noun, topics in (
        ("rule", book.basics),
        ("condition", book.conditions.values()),
        ("ability", book.abilities.values()),
        ("defence", book.defences.values()),
        ("skill", book.skills.values()),
        *((noun, getattr(core(), section).values()) for section, noun in ENTRY_NOUNS.items()),
    ):
        for topic in topics:
            yield topic.name, noun, topic.description


def _picks(window: MainWindow) -> Iterator[Pick]:
    if page := window.pages.page:
        yield from page.commands()
    for each in window.session.summaries_of():
        yield Pick(
            each.title,
            f"Open {each.kind.lower()}",
            each.detail,
            partial(window.files.open, [Path(each.path)]),
        )
    for name, noun, description in _rules():
        yield Pick(name, f"Read {noun}", description, partial(tell, window, name, description))
    yield from window.menus.commands()


def open_command_palette(window: MainWindow) -> None:
    pick_one(window, "Find", "A roll, a power, a hero or a rule", "Go", list(_picks(window)))
