"""What the dialogs that set an action up share: a main button that knows when it is barred."""

from __future__ import annotations

from collections.abc import Callable

from keeper.brightline.play.engine import obstacle
from keeper.brightline.play.offers import impossible
from keeper.core.errors import KeeperError
from keeper.ui.brightline.play.plan import Plan
from keeper.ui.widgets.controls import Text, allow, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import tick_box


class SetupDialog(Dialog):
    """A dialog whose main button is off while its action has an obstacle."""

    def _plan(self) -> Plan:
        """Return the action as it is now set up. Raise KeeperError if that can't be used."""
        raise NotImplementedError

    def _show_plan(self, plan: Plan | None) -> None:
        """Show what the plan would do, or clear that if there is none."""
        raise NotImplementedError

    def _remember(self) -> None:
        """Note the choices, for the next dialog to start from."""
        raise NotImplementedError

    def _add_foot(self, verb: str, carry_out: Callable[[Plan], object]) -> None:
        """Add the main button, the obstacle's reason, and the tick box that overrules it."""

        def confirm() -> None:
            """Remember the choices and carry the plan out, overruled if the GM allows it."""
            plan = self._plan()
            self._remember()
            carry_out(plan._replace(action=plan.action.but(overruled=self._allowed.isChecked())))

        self._warning = Text(tone="bad", wrap=True)
        self._allowed = tick_box("The GM allows it")
        self._allowed.toggled.connect(self._preview)
        self.foot.insertWidget(0, self._warning, 100)
        self.foot.insertWidget(1, self._allowed)
        self._main = self.add_buttons(verb, confirm)

    def _preview(self) -> None:
        """Check the action as it is now set up, and show its obstacle and what it would do."""
        plan: Plan | None = None
        try:
            plan = self._plan()
            found = obstacle(plan.scene, plan.action)
        except KeeperError as error:
            found = impossible(str(error))
        open_to_the_gm = found is not None and found.can_overrule
        self._warning.say(
            found.reason if found and plan else "", "bad" if open_to_the_gm else "muted"
        )
        show_if(self._allowed, open_to_the_gm)
        barred = found is not None and not (open_to_the_gm and self._allowed.isChecked())
        allow(self._main, found.reason if found and barred else "")
        self._show_plan(plan)
