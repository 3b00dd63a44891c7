"""Every check that someone can roll, as a menu."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.model.traits import ABILITIES, DEFENCES, name_of, rulebook
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.widgets.controls import add_item

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu


def fill_rolls(menu: QMenu, play: PlayController, who: int) -> None:
    abilities = ABILITIES if play.scene.get(who).is_hero else ()
    for title, traits in (("", DEFENCES), ("Skill", rulebook().skills), ("Ability", abilities)):
        inner = menu.addMenu(title) if title and traits else menu
        for trait in traits:
            add_item(inner, name_of(trait), partial(play.roll, trait, True, who))
