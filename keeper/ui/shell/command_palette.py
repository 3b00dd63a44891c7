"""Ctrl+K: find any roll, power, file or rule by name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.core.reference import Reference
from keeper.core.words import dotted
from keeper.ui.files.opening import open_files
from keeper.ui.session.session import Session
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import pick_dialog
from keeper.ui.widgets.rule_links import open_rule
from keeper.ui.widgets.typing_ahead import present_with_early_keys

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def _rules(parent: QWidget, reference: Reference) -> Iterator[Pick]:
    """Yield a pick that opens each rule."""
    for each in reference.entries.values():
        about = dotted(each.origin or each.chapter, each.summary)
        yield Pick(each.name, "Read the rule", about, partial(open_rule, parent, each.key))


def _files(parent: QWidget, session: Session) -> Iterator[Pick]:
    """Yield a pick that opens each known file."""
    for each in session.documents.summaries_of():
        yield Pick(
            each.title,
            f"Open {each.noun.lower()}",
            each.detail,
            partial(open_files, parent, session, [Path(each.path)]),
        )


def open_command_palette(
    parent: QWidget,
    session: Session,
    on_the_page: Iterable[Pick],
    in_the_menus: Iterable[Pick],
    rules: Reference,
) -> None:
    """Show one search over the page's commands, the files, the rules and the menus."""
    picks = [*on_the_page, *_files(parent, session), *_rules(parent, rules), *in_the_menus]
    dialog = pick_dialog(parent, "Find", "A roll, a power, a hero or a rule", "Go", picks)
    present_with_early_keys(dialog, parent)
