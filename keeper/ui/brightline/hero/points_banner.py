"""The banner that leads a hero with new points to the plans for spending them."""

from collections.abc import Callable

from keeper.brightline.build.advancement import latest_gain
from keeper.brightline.build.budget import POINTS_PER_SCALE
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.hero import Advance
from keeper.core.words import counted
from keeper.ui.session.page import Banner
from keeper.ui.widgets.controls import button


class PointsBanner(Banner):
    """Says that a new Scale or an award has brought points, until some of them are spent."""

    def __init__(self, see_plans: Callable[[], object]) -> None:
        super().__init__(
            "note",
            lambda: (
                button("See the plans", see_plans, "small"),
                button("Not now", self._put_off, "small", name="Spend the points later"),
            ),
        )
        self._shown_for: Advance | None = None
        self._put_off_for: Advance | None = None

    def _put_off(self) -> None:
        """Hide the banner until more points come."""
        self._put_off_for = self._shown_for
        self.say("")

    def show_for(self, sheet: Sheet) -> None:
        """Show the banner if the hero's latest gain is unspent, and hide it otherwise."""
        hero, left = sheet.hero, sheet.ledger.left
        advance, points = latest_gain(hero) or (None, 0)
        self._shown_for = advance
        if not advance or advance == self._put_off_for or left < min(points, POINTS_PER_SCALE):
            self.say("")
            return
        cause = f"At Scale {hero.scale}" if advance.scale else "With the award"
        text = f"{cause}, {hero.name} has {counted(left, 'point')} to spend."
        due = next((each for each in hero.plans if each.scale <= hero.scale), None)
        self.say(f"{text} You kept the plan {due.title}." if due else text)
