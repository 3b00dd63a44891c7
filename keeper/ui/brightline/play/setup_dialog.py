"""What the dialogs that set an action up share: a main button that knows when it is barred."""

from __future__ import annotations

from collections.abc import Callable

from keeper.brightline.play.actions import Bar
from keeper.brightline.play.engine import obstacle
from keeper.core.errors import KeeperError
from keeper.ui.brightline.play.plan import Plan
from keeper.ui.widgets.controls import Text, allow, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import tick_box


class SetupDialog(Dialog):
    def _plan(self) -> Plan:
        """Raises if what has been chosen can't be used."""
        raise NotImplementedError

    def _show_plan(self, plan: Plan | None) -> None:
        raise NotImplementedError

    def _remember(self) -> None:
        raise NotImplementedError

    def _add_foot(self, verb: str, carry_out: Callable[[Plan], object]) -> None:
        def go() -> None:
            plan = self._plan()
            self._remember()
            carry_out(
                plan._replace(action=plan.action._replace(overruled=self._allowed.isChecked()))
            )

        self._warning = Text(tone="bad", wrap=True)
        self._allowed = tick_box("The GM allows it")
        self._allowed.toggled.connect(self._preview)
        self.foot.insertWidget(0, self._warning, 100)
        self.foot.insertWidget(1, self._allowed)
        self._main = self.add_buttons(verb, go)

    def _preview(self) -> None:
        plan: Plan | None = None
        try:
            plan = self._plan()
            bar = obstacle(plan.scene, plan.action)
        except KeeperError as error:
            bar = Bar(str(error), can_overrule=False)
        open_to_the_gm = bar is not None and bar.can_overrule
        self._warning.say(bar.reason if bar and plan else "", "bad" if open_to_the_gm else "muted")
        show_if(self._allowed, open_to_the_gm)
        barred = bar is not None and not (open_to_the_gm and self._allowed.isChecked())
        allow(self._main, bar.reason if bar and barred else "")
        self._show_plan(plan)
