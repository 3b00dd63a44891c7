"""What setting any action up shares. A fight shows it in its panel, and a sheet in a dialog."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QComboBox, QSpinBox, QWidget

from keeper.brightline.play.engine import obstacle
from keeper.brightline.play.offers import impossible
from keeper.core.errors import KeeperError
from keeper.ui.brightline.play.plan import Plan
from keeper.ui.widgets.controls import Text, allow, button, delete_with, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import tick_box
from keeper.ui.widgets.layout import Part, boxed, column, row

if TYPE_CHECKING:
    from keeper.ui.brightline.play.targets import TargetList

W = TypeVar("W", bound=QWidget)


class Setup(QWidget):
    """An action's choices, with a main button that is off while the action has an obstacle.

    Whoever shows it places `warning`, `allowed` and `main`.
    """

    # The Plan, once the main button is pressed.
    confirmed = Signal(object)

    def __init__(self, title: str, verb: str, dialog_size: tuple[int, int] = (0, 0)) -> None:
        super().__init__()
        self.title = title
        self.dialog_size = dialog_size
        self.first_focus: QWidget | None = None
        # The list that Up and Down move through, if it has one.
        self.steered: QAbstractItemView | None = None
        self.targets: TargetList | None = None
        # Whether it starts with a d20 of the actor's, which could be typed at once.
        self.rolls_first = False
        self.warning = Text(tone="bad", wrap=True)
        self.allowed = tick_box("The GM allows it")
        self.allowed.toggled.connect(self._preview)
        self.main = button(verb, self._confirm, "primary")
        self._unfold = button("Options", self._show_options, "link", tip="Edges and modifiers")
        delete_with(self, self._unfold)
        self._unfold.setCheckable(True)
        self._folded: QWidget | None = None

    def _plan(self) -> Plan:
        """Return the action as it is now set up. Raise KeeperError if that can't be used."""
        raise NotImplementedError

    def _show_plan(self, plan: Plan | None) -> None:
        """Show what the plan would do, or clear that if there is none."""

    def spoken_lines(self) -> list[str]:
        """Return what a screen reader is told of the action, when it comes without being asked."""
        return [self.title, self.main.accessibleDescription() or self.warning.text()]

    def _remember(self) -> None:
        """Note the choices, for the next action to start from."""

    def _fold(self, *parts: Part) -> Part:
        """Return those parts, folded away under Options."""
        self._folded = boxed(column(*parts))
        self._folded.hide()
        return column(row(self._unfold, None), self._folded, gap=2)

    def _show_options(self) -> None:
        if self._folded:
            show_if(self._folded, self._unfold.isChecked())

    def carry_on_from(self, earlier: Setup) -> None:
        """Take over what was chosen in a setup that this one replaces, as the scene has changed."""
        self._unfold.setChecked(earlier._unfold.isChecked())
        self._show_options()
        for old in earlier.findChildren(QComboBox):
            for box in self._like(old, QComboBox):
                box.setCurrentText(old.currentText())
        for number in earlier.findChildren(QSpinBox):
            for stepper in self._like(number, QSpinBox):
                stepper.setValue(number.value())
        ticked = {each.text() for each in earlier.findChildren(QCheckBox) if each.isChecked()}
        for tick in self.findChildren(QCheckBox):
            tick.setChecked(tick.text() in ticked)

    def _like(self, field: QWidget, kind: type[W]) -> list[W]:
        """Return this setup's fields that have the same name as another's."""
        return [e for e in self.findChildren(kind) if e.accessibleName() == field.accessibleName()]

    def _confirm(self) -> None:
        """Remember the choices and give the plan out, overruled if the GM allows it."""
        plan = self._plan()
        self._remember()
        self.confirmed.emit(
            plan._replace(action=plan.action.but(overruled=self.allowed.isChecked()))
        )

    def _preview(self) -> None:
        """Check the action as it is now set up, and show its obstacle and what it would do."""
        plan: Plan | None = None
        try:
            plan = self._plan()
            found = obstacle(plan.scene, plan.action)
        except KeeperError as error:
            found = impossible(str(error))
        open_to_the_gm = found is not None and found.can_overrule
        self.warning.say_or_hide(
            found.reason if found and plan else "", "bad" if open_to_the_gm else "muted"
        )
        show_if(self.allowed, open_to_the_gm)
        barred = found is not None and not (open_to_the_gm and self.allowed.isChecked())
        allow(self.main, found.reason if found and barred else "")
        self._show_plan(plan)


class SetupDialog(Dialog):
    """A setup in a dialog, which closes and gives its plan to `carry_out`."""

    def __init__(self, parent: QWidget, setup: Setup, carry_out: Callable[[Plan], object]) -> None:
        super().__init__(parent, setup.title, *setup.dialog_size)
        self.setup = setup
        self.add((setup, 1))
        self.foot.insertWidget(0, setup.warning, 100)
        self.foot.insertWidget(1, setup.allowed)
        self.foot.addWidget(button("Cancel", self.reject))
        self.foot.addWidget(setup.main)
        setup.main.setDefault(True)
        setup.confirmed.connect(self.accept)
        setup.confirmed.connect(carry_out)
        self.first_focus = setup.first_focus
