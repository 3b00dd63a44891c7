"""The items of the Manage menu that change a combatant's side, squad, place or name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.model.encounter import Side
from keeper.brightline.play import lineup, sides, squads
from keeper.brightline.play.fighter import shared_name
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.widgets.controls import Text, add_item
from keeper.ui.widgets.dialog import Dialog, ask_name
from keeper.ui.widgets.fields import Stepper
from keeper.ui.widgets.layout import row

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu

_INITIATIVES = (-99, 199)


def _ask_number(
    controller: EncounterController, title: str, field: Stepper, act: Callable[[int], object]
) -> None:
    """Show a dialog with one number field, and give its number to `act`."""
    dialog = Dialog(controller.dialog_parent, title)
    dialog.add(row((Text(field.accessibleName()), 1), field))
    dialog.add_buttons("OK", lambda: act(field.value()))
    dialog.present(field)


def _ask_to_split_off(controller: EncounterController, members: Sequence[int]) -> None:
    """Ask how many of a squad's members are to be a squad of their own, and split them off."""

    def split(count: int) -> None:
        controller.apply("Split", partial(squads.split_off, keys=members[-count:]))

    field = Stepper("How many form the new squad", 1, len(members) - 1, len(members) // 2)
    _ask_number(controller, "Split off some", field, split)


def _ask_for_initiative(controller: EncounterController, keys: Sequence[int]) -> None:
    """Ask for those combatants' Initiative total, and move them to it."""

    def correct(total: int) -> None:
        edit = partial(lineup.with_initiative, keys=keys, total=total)
        controller.apply("Change Initiative", edit)

    now = controller.encounter.get(keys[0]).initiative or 0
    field = Stepper("Initiative total", *_INITIATIVES, now)
    _ask_number(controller, "Change Initiative", field, correct)


def _ask_to_rename(controller: EncounterController, members: Sequence[int]) -> None:
    """Ask for a new name for one combatant, or for a squad with its members who are Down."""
    scene = controller.play.scene
    first = scene.get(members[0])
    group = scene.squad_of(first) if len(members) > 1 else [first]

    def rename(name: str) -> None:
        keys = [each.key for each in group]
        controller.apply("Rename", partial(squads.renamed, keys=keys, name=name))

    current = shared_name(group) if len(group) > 1 else first.name
    ask_name(controller.dialog_parent, "Rename", "Rename", current, rename)


def _add_side_items(menu: QMenu, controller: EncounterController, keys: Sequence[int]) -> None:
    """Add an item for each side that the first of those combatants isn't on. Objects have none."""
    first = controller.play.scene.get(keys[0])
    if first.helper and first.helper.is_object:
        return
    labels: dict[Side | None, str] = {
        "heroes": "Put on the heroes' side",
        "villains": "Put on the villains' side",
    }
    if first.own_side is None:
        labels[None] = "Make a bystander again"
    for side, label in labels.items():
        if side != first.side:
            edit = partial(sides.with_side, keys=keys, side=side)
            add_item(menu, label, partial(controller.apply, "Change sides", edit))


def add_lineup_items(menu: QMenu, controller: EncounterController, keys: Sequence[int]) -> None:
    """Add the items for the side, squad, place and name of the selected combatants."""
    scene = controller.play.scene
    _add_side_items(menu, controller, keys)
    squad = scene.squad_keys(keys[0])
    members = [key for key in keys if key in squad]
    if len(squad) > 1:
        split = partial(controller.set_for_each, "Split", keys, apart=True)
        add_item(menu, "Split the squad", split)
    if len(members) > 1:
        add_item(menu, "Split off some…", partial(_ask_to_split_off, controller, members))
    if squads.others_to_join(scene, keys):
        join = partial(squads.joined, keys=keys)
        add_item(menu, "Join the squad", partial(controller.apply, "Join", join))
    if scene.round:
        add_item(menu, "Change Initiative…", partial(_ask_for_initiative, controller, keys))
    add_item(menu, "Move up", partial(controller.shift, keys, -1))
    add_item(menu, "Move down", partial(controller.shift, keys, 1))
    add_item(menu, "Rename…", partial(_ask_to_rename, controller, members))
