"""Every check that someone can roll, as a menu."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.model.traits import ABILITIES, DEFENCES, name_of, rulebook
from keeper.brightline.play.action_parts import DIFFICULTIES
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.widgets.controls import add_item
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Choice, Stepper
from keeper.ui.widgets.layout import labelled

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu


USUAL_DIFFICULTY = 15


def _ask_for_difficulty(play: PlayController, traits: Sequence[str], keys: Sequence[int]) -> None:
    """Ask for one of those traits and a Difficulty, and roll that check for each fighter."""
    dialog = Dialog(play.dialog_parent, "Roll against a Difficulty")
    trait = Choice("Check", [(each, name_of(each)) for each in traits], "notice")
    difficulty = Stepper("Difficulty", *DIFFICULTIES, USUAL_DIFFICULTY)
    dialog.add(labelled(trait, difficulty))
    dialog.add_buttons("Roll", lambda: play.roll_for_all(trait.value, keys, difficulty.value()))
    dialog.present(trait)


def fill_rolls(menu: QMenu, play: PlayController, keys: Sequence[int]) -> None:
    """Add menu items that roll a defence, Notice or a skill for each of those fighters.

    Abilities are offered too if all of them are heroes. Several can be given one Difficulty.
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
    if len(keys) > 1:
        every_trait = (*DEFENCES, *rulebook().skills, *abilities)
        menu.addSeparator()
        add_item(
            menu, "Against a Difficulty…", partial(_ask_for_difficulty, play, every_trait, keys)
        )
