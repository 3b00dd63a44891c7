"""Every check that someone can roll, as a menu."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.model.traits import ABILITIES, DEFENCES, name_of, rulebook
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.widgets.controls import add_item

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu


def fill_rolls(menu: QMenu, play: PlayController, keys: Sequence[int]) -> None:
    """Add menu items that roll a defence, Notice or a skill for each of those fighters.

    Abilities are offered too if all of them are heroes.
    """
    abilities = ABILITIES if all(play.scene.get(key).is_hero for key in keys) else ()
    for title, traits in (
        ("", (*DEFENCES, "notice")),
        ("Skill", rulebook().skills),
        ("Ability", abilities),
    ):
        inner = menu.addMenu(title) if title and traits else menu
        for trait in traits:
            add_item(inner, name_of(trait), partial(play.roll_for_all, trait, keys))
