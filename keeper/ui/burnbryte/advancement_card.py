"""The log of raised dice, and the dialog that raises one."""

from __future__ import annotations

from datetime import date

from keeper.burnbryte.advancement import next_dice, raise_text, with_die_raised
from keeper.burnbryte.character import Character, RaisedDie
from keeper.core.record import LONGEST_NAME
from keeper.ui.widgets.controls import allow, button
from keeper.ui.widgets.dated_row import DatedRow
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Choice, line_field
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, labelled
from keeper.ui.widgets.list_model import FieldModel
from keeper.ui.widgets.rows import RowList


class AdvancementCard(Card):
    """A character's log of raised dice, with a button to raise one."""

    def __init__(self, form: Form) -> None:
        super().__init__("Advancement")
        self._form = form
        model = FieldModel(self, form, "raised_dice", "entry")
        empty = "Each die that you raise here is logged, with the date."

        def describe(entry: RaisedDie) -> str:
            return raise_text(form.read(), entry)

        entries = RowList(model, lambda at: DatedRow(model, at, describe), empty, gap=2)
        self.body.addWidget(entries)
        add = button("+ Raise a die", self._ask_which_skill, "link")
        self.head.addWidget(add)
        model.follow()
        # A skill can be renamed when no entry changes.
        form.watch(entries.refresh)
        form.watch(lambda: allow(add, "" if next_dice(form.read()) else "Every skill has a d12"))

    def _ask_which_skill(self) -> None:
        """Ask which skill's die to raise and what for, and then raise it."""
        character: Character = self._form.read()
        options = [
            (skill, f"{character.skill_name(skill)}: d{character.skills[skill]} to d{die}")
            for skill, die in next_dice(character).items()
        ]
        skill = Choice("Skill", options)
        why = line_field("For", "Such as: won the duel", most=LONGEST_NAME)
        dialog = Dialog(self, "Raise a die")
        dialog.add(labelled(skill, why))

        def raised(before: Character) -> Character:
            return with_die_raised(before, skill.value, why.text(), date.today())

        dialog.add_buttons("Raise", lambda: self._form.apply("Raise a die", raised, ""))
        dialog.present(skill)
