"""Ctrl+K: find any roll, power, file or rule by name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.catalog import ENTRY_NOUNS, core
from keeper.brightline.model.traits import rulebook
from keeper.ui.files.opening import open_files
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import pick_one

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def _rules() -> Iterator[tuple[str, str, str]]:
    """Yield the name, the sort and the description of each rule and each core pack entry."""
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


def _files_and_rules(parent: QWidget, session: Session) -> Iterator[Pick]:
    """Yield a pick that opens each known file, and one that shows each rule."""
    for each in session.documents.summaries_of():
        yield Pick(
            each.title,
            f"Open {each.noun.lower()}",
            each.detail,
            partial(open_files, parent, session, [Path(each.path)]),
        )
    for name, noun, description in _rules():
        yield Pick(name, f"Read {noun}", description, partial(tell, parent, name, description))


def open_command_palette(
    parent: QWidget, session: Session, on_the_page: Iterable[Pick], in_the_menus: Iterable[Pick]
) -> None:
    """Show one search over the page's commands, the files, the rules and the menus."""
    picks = [*on_the_page, *_files_and_rules(parent, session), *in_the_menus]
    pick_one(parent, "Find", "A roll, a power, a hero or a rule", "Go", picks)
