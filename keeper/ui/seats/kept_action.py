"""An action that the GM has kept while a player was still deciding what to do about it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keeper.brightline.play.late_choices import as_kept_late, start_for_late_choice
from keeper.brightline.play.settling import Settling, leave_to_the_table, settle
from keeper.core.errors import KeeperError

if TYPE_CHECKING:
    from keeper.brightline.play.scene import Scene
    from keeper.ui.brightline.play.phone_link import KeepsResults, PhoneAnswer
    from keeper.ui.brightline.play.plan import Plan

MOVED_ON = "The fight has moved on, so the result stands."


def _without_pauses(settling: Settling) -> Settling:
    """Return it without choices such as Interpose, for which it is now too late."""
    return settling._replace(questions=tuple(e for e in settling.questions if not e.pause))


class KeptAction:
    """Plays a kept action on as its choices are taken, and keeps each new result."""

    def __init__(self, results: KeepsResults, plan: Plan, settling: Settling) -> None:
        self._results = results
        self._plan = plan
        self._kept = settling.result
        self.source = results.source
        # What the file held once it was kept, by which an Undo of that is known.
        self.stored = self.source.stored
        self.settling = _without_pauses(settling)

    @property
    def left(self) -> Scene:
        """The scene as the action left it when it was last kept."""
        return self._kept.after

    @property
    def is_overtaken(self) -> bool:
        return start_for_late_choice(self._kept, self.source.scene) is None

    def play(self, answer: PhoneAnswer) -> None:
        """Play on with an answer. Raise KeeperError if too much has changed for that."""
        now = self.source.scene
        if (start := start_for_late_choice(self._kept, now)) is None:
            raise KeeperError(MOVED_ON)
        current = settle(start, self._kept.action, self.settling.answers, leave_to_the_table)
        settling = answer(current, leave_to_the_table)
        if not settling.wanted:
            result = as_kept_late(settling.result, self._kept, now)
            if not self._results.keep_and_report(self._plan, result, self._kept, by_phone=True):
                raise KeeperError("Keeper couldn't keep that, so the result stands.")
            self._kept, self.stored = settling.result, self.source.stored
        self.settling = _without_pauses(settling)
