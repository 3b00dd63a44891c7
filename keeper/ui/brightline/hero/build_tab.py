"""The Build tab: the Build screen on the hero themselves."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.build.advancement import with_scale
from keeper.ui.brightline.builder.build_screen import BuildScreen
from keeper.ui.brightline.builder.what_if import show_what_if
from keeper.ui.brightline.hero.advancement import ask_for_award, show_advancement
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, button
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Flow, row
from keeper.ui.widgets.theme import GAP

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def _hero_card(hero: OpenHero, form: Form, rerun_setup: Callable[[], object]) -> Card:
    """Return the card with the hero's name and player, and what is seldom needed."""
    card = Card(
        "Hero",
        row(
            Text("Name", tone="muted"),
            (form.line("name", "Name"), 1),
            Text("Player", tone="muted"),
            (form.line("player", "Player"), 1),
        ),
    )
    links = Flow(
        button("+ Award points", partial(ask_for_award, card, form), "link"),
        button("Advancement…", partial(show_advancement, card, hero.document), "link"),
        button("Re-run character setup", rerun_setup, "link"),
    )
    card.body.addWidget(links)
    return card


def build_tab(
    page: QWidget, hero: OpenHero, session: Session, form: Form, rerun_setup: Callable[[], object]
) -> QWidget:
    """Return the Build screen for an open hero, whose changes of Scale are logged."""
    what_if = partial(show_what_if, page, session, hero.document)
    screen = BuildScreen(
        hero.editor,
        form,
        read_sheet=lambda: hero.sheet,
        set_scale=lambda old, scale: with_scale(old, scale, date.today()),
        buttons=[button("What if…", what_if, tip="Try a build on a copy")],
        cards=[_hero_card(hero, form, rerun_setup)],
    )
    screen.setContentsMargins(GAP, GAP, GAP, 4)
    screen.removed.connect(partial(session.navigator.say, undoable=True))
    screen.empty_box_changed.connect(partial(session.undo.add, this_page_only=True))
    return screen
