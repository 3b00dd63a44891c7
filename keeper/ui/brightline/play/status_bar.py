"""Dinged and conditions, as chips. A hero and a combatant both have them."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from keeper.brightline.model.catalog import Catalog
from keeper.brightline.model.status import Held, Status, Timed, check_penalty, conditions_of
from keeper.brightline.model.traits import rulebook
from keeper.core.words import number
from keeper.ui.widgets.controls import Text, add_item, button, explain, menu_button
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Flow, boxed, row


class StatusBar(QWidget):
    def __init__(
        self,
        form: Form,
        catalog: Callable[[], Catalog],
        cannot_be: Callable[[], Collection[str]] = tuple,
    ) -> None:
        """`form` is over a Status."""
        super().__init__()
        self._form = form
        self._catalog, self._cannot_be = catalog, cannot_be
        self._held: dict[str, Held] | None = None
        self._lowered: list[str] = []
        self._dinged = Text("Dinged", "small")
        stepper = form.number("dinged", "Dinged")
        explain(stepper, rulebook().conditions["dinged"].description)
        self._add = menu_button("+ Condition", self._fill_menu, "chip", name="Add a condition")
        self._penalty = Text(kind="small")
        self._counter = boxed(row(self._dinged, stepper, gap=5))
        self._flow = Flow()
        self.setLayout(row(self._flow))
        form.watch(self._refresh)

    def _edit(self, text: str, edit: Callable[[Status], Status]) -> None:
        self._form.apply(text, edit, "")

    def _ending(self, timed: Timed) -> str:
        return f"{self._catalog().name_of(timed.source)}, {timed.ending}"

    def _gain(self, condition: str) -> None:
        name = rulebook().conditions[condition].name
        self._edit(f"Add {name}", lambda status: status.gaining(condition))

    def _lose(self, held: Held) -> None:
        self._add.setFocus()
        self._edit(f"Remove {held.name}", lambda status: status.losing(held.id))

    def _fill_menu(self, menu: QMenu) -> None:
        status: Status = self._form.read()
        for condition, rule in rulebook().conditions.items():
            if condition != "dinged" and status.gaining(condition) != status:
                why_not = "cannot be" if condition in self._cannot_be() else ""
                gain = partial(self._gain, condition)
                add_item(menu, rule.name, gain, why_not=why_not, tip=rule.description)

    def _chip(self, held: Held) -> QWidget:
        about = rulebook().conditions[held.id].description
        if held.implied_by:
            chip = button(held.name, None, "quiet")
            return explain(chip, f"Comes with {held.implied_by}, and goes with it.\n{about}")
        text = f"{held.name} ({self._ending(held.timed)}) ×" if held.timed else f"{held.name} ×"
        return button(
            text, partial(self._lose, held), "harm", name=f"Remove {held.name}", tip=about
        )

    def _refresh(self) -> None:
        status: Status = self._form.read()
        self._dinged.say("Dinged", "bad" if status.dinged else "muted")
        held = conditions_of(status, self._cannot_be())
        lowered = [
            f"Evade and Guard −{each.lowers_defences} ({self._ending(each)}) ×"
            for each in status.timed
            if each.lowers_defences
        ]
        if (held, lowered) == (self._held, self._lowered):
            return
        self._held, self._lowered = held, lowered
        chips = [self._chip(each) for each in held.values()]
        chips += [button(text, self._restore_defences, "harm") for text in lowered]
        penalty = check_penalty(held)
        self._penalty.say(
            f"Check Penalty {number(penalty.value)}", "bad" if penalty.value else "muted"
        )
        explain(self._penalty, f"On checks and attacks: {penalty.working}")
        self._flow.hold(self._counter, *chips, self._add, self._penalty)

    def _restore_defences(self) -> None:
        self._edit(
            "Restore Evade and Guard",
            lambda status: status.but(timed=[t for t in status.timed if not t.lowers_defences]),
        )
