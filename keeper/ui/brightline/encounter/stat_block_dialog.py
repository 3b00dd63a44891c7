"""A combatant's stat block: edited in the fight, or saved to a folder."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.kinds import FOLDERS
from keeper.storage.library import fresh_id
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.villain import editor
from keeper.ui.widgets.controls import show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.draft import Draft
from keeper.ui.widgets.fields import tick_box
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Scroll
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import pick_one


def edit_stat_block(controller: EncounterController, key: int) -> None:
    """Open a dialog that edits a villain's stat block in this fight, or all that are alike."""
    encounter = controller.encounter
    block = encounter.get(key).character
    assert isinstance(block, Villain)
    alike = [each.key for each in encounter.combatants if each.character == block]
    dialog = Dialog(controller.dialog_parent, f"Edit {encounter.get(key).name}", 820, 660)
    draft = Draft(block, dialog)
    form = Form.over(draft)
    every_copy = tick_box(f"All {len(alike)} like it", True)
    party = [each.character for each in encounter.combatants if isinstance(each.character, Hero)]
    draft.changed.connect(form.refresh)
    draft.refused.connect(controller.session.navigator.say)

    def edited(now: Encounter) -> Encounter:
        """Return the encounter with the new stat block on that villain, or on every copy."""
        for each in alike if every_copy.isChecked() else [key]:
            now = now.changing(each, partial(Combatant.with_character, character=draft.value))
        return now

    dialog.add(Scroll(editor.villain_editor(form, controller.session, party)))
    dialog.foot.insertWidget(0, every_copy)
    show_if(every_copy, len(alike) > 1)
    dialog.add_buttons("Save", lambda: controller.apply(f"Edit {block.name}", edited))
    dialog.present()


def save_to_folder(controller: EncounterController, key: int) -> None:
    """Ask for a folder, and save a copy of a combatant's stat block there."""
    session = controller.session
    block = controller.encounter.get(key).character
    root = session.library.root

    def save(folder: Path) -> None:
        """Save the stat block as a new file in that folder, and say so."""
        session.documents.create(block.but(id=fresh_id()), folder)
        session.navigator.say(f"Keeper saved {block.name} in {folder.name}.")

    folders = dict.fromkeys(
        [root / FOLDERS[Villain], *(Path(e.path) for e in session.documents.summaries_of("folder"))]
    )
    picks = [
        Pick(each.name, "", " › ".join(each.relative_to(root).parts), partial(save, each))
        for each in folders
    ]
    pick_one(controller.dialog_parent, f"Save {block.name} in", "Search folders", "Save", picks)
