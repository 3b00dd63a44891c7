"""Dinged and conditions, as chips. A hero and a combatant both have them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QWidget

from keeper.brightline.model.effects import Aid
from keeper.brightline.model.status import Held, Status, Timed, check_penalty
from keeper.brightline.model.traits import rulebook
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.text.changes import ending_of, timed_text
from keeper.core.words import id_of, number
from keeper.ui.brightline.play.status_marks import LADDER, Rung
from keeper.ui.widgets.controls import ButtonLook, Text, add_item, button, explain, menu_button
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.icons import button_icon
from keeper.ui.widgets.layout import Flow, boxed, row
from keeper.ui.widgets.theme import px, with_text_size


class StatusBar(QWidget):
    def __init__(self, form: Form, fighter: Callable[[], Fighter], *, brief: bool = False) -> None:
        """`form` is over their Status. A `brief` one leaves out what it does to their rolls."""
        super().__init__()
        self._form, self._fighter, self._brief = form, fighter, brief
        self._shown: object = None
        self._dinged = Text("Dinged", "small")
        stepper = form.number("dinged", "Dinged")
        explain(stepper, rulebook().conditions["dinged"].description)
        self._add = menu_button("+ Condition", self._fill_menu, "chip", name="Add a condition")
        self._penalty = Text(kind="small")
        self._rungs = {each: Rung(each) for each in (() if brief else LADDER)}
        for condition, rung in self._rungs.items():
            rung.clicked.connect(partial(self._flip, condition))
        self._counter = boxed(row(self._dinged, stepper, row(*self._rungs.values(), gap=0), gap=5))
        self._flow = Flow()
        self.setLayout(row(self._flow))
        form.watch(self._refresh)

    def _edit(self, text: str, edit: Callable[[Status], Status]) -> None:
        self._form.apply(text, edit, "")

    def _ending(self, timed: Timed) -> str:
        return f"{self._fighter().catalog.name_of(timed.source)}, {ending_of(timed)}"

    def _gain(self, condition: str) -> None:
        name = rulebook().conditions[condition].name
        self._edit(f"Add {name}", lambda status: status.gaining(condition))

    def _lose(self, held: Held) -> None:
        self._add.setFocus()
        self._edit(f"Remove {held.name}", lambda status: status.losing(held.id))

    def _flip(self, condition: str, *_: object) -> None:
        if (held := self._fighter().conditions.get(condition)) is None:
            self._gain(condition)
        elif not held.implied_by:
            self._edit(f"Remove {held.name}", lambda status: status.losing(condition))
        else:
            # A step back down the ladder.
            self._edit(
                f"Remove {held.implied_by}",
                lambda s: s.losing(id_of(held.implied_by)).gaining(condition),
            )

    def _fill_menu(self, menu: QMenu) -> None:
        status: Status = self._form.read()
        for condition, rule in rulebook().conditions.items():
            if condition != "dinged" and status.gaining(condition) != status:
                why_not = "cannot be" if condition in self._fighter().cannot_be else ""
                gain = partial(self._gain, condition)
                add_item(menu, rule.name, gain, why_not=why_not, tip=rule.description)

    def _chip(self, held: Held) -> QWidget:
        about = rulebook().conditions[held.id].description
        if held.implied_by:
            chip = button(held.name, None, "quiet")
            return explain(chip, f"Comes with {held.implied_by}, and goes with it.\n{about}")
        text = f"{held.name} ({self._ending(held.timed)}) ×" if held.timed else f"{held.name} ×"
        chip = button(
            text, partial(self._lose, held), "harm", name=f"Remove {held.name}", tip=about
        )
        chip.setIcon(button_icon(rulebook().conditions[held.id].icon, "rung_3"))
        return with_text_size(chip, lambda w: w.setIconSize(QSize(px(12), px(12))))

    def _timed_chip(self, timed: Timed) -> QWidget:
        """For one that is no condition, such as an ally's aid."""
        text = timed_text(timed, self._fighter().catalog)

        def end() -> None:
            self._add.setFocus()
            self._edit(f"End {text}", lambda status: status.without_timed(timed.__eq__))

        look: ButtonLook = "chip" if timed.gives in get_args(Aid) else "harm"
        return button(
            f"{text} ×", end, look, name=f"End {text}", tip=f"It lasts {ending_of(timed)}."
        )

    def _refresh(self) -> None:
        fighter = self._fighter()
        status, held = fighter.status, fighter.conditions
        self._dinged.say("Dinged", "bad" if status.dinged else "muted")
        others = [each for each in status.timed if each.gives or not each.condition]
        if (held, others) == self._shown:
            return
        self._shown = held, others
        for condition, rung in self._rungs.items():
            rung.show_held(condition in held)
        # One that ends by itself has a chip as well, to say when.
        apart = (each for each in held.values() if each.id not in self._rungs or each.timed)
        chips = [*map(self._chip, apart), *map(self._timed_chip, others)]
        penalty = check_penalty(held)
        self._penalty.say(
            f"Check Penalty {number(penalty.value)}", "bad" if penalty.value else "muted"
        )
        explain(self._penalty, f"Already counted in checks and attacks: {penalty.working}")
        self._flow.hold(
            self._counter,
            *chips,
            self._add,
            *([] if self._brief else [self._penalty]),
        )
