"""Suggest in the window: it finds each action of a turn as a job, and plays it as any other."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from keeper.brightline.play.compelled import why_gm_has_no_turn
from keeper.ui.brightline.encounter.settler import Settler
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.plan import Plan
from keeper.ui.widgets.jobs import Job

if TYPE_CHECKING:
    from keeper.brightline.analysis.suggest import SuggestedTurn

NOTHING_TO_DO = "Keeper finds nothing worth doing in this turn."
ALREADY_PLAYED = "That turn has been played. Choose Next turn, or undo it."


def _in_words(suggestions: list[str]) -> str:
    return f"Suggested: {' '.join(suggestions)}"


class Suggest(QObject):
    """Plays the present turn for the GM, and says what it chose and why."""

    changed = Signal()

    def __init__(self, play: PlayController, settler: Settler) -> None:
        super().__init__(play.dialog_parent)
        self._play = play
        self._settler = settler
        self._job = Job(self)
        self._said: list[str] = []
        # What the file held when the latest thing was said, and when a turn was played to its end.
        self._said_of: object = None
        self._played_to: object = None

    @property
    def text(self) -> str:
        """What was suggested and kept in this turn, or "" once anything else has changed."""
        is_current = self._said and self._said_of is self._play.source.stored
        return _in_words(self._said) if is_current and not self._settler.chosen else ""

    def start(self) -> None:
        """Set the present turn going, or say why there is none to suggest."""
        from keeper.brightline.analysis.suggest import SuggestedTurn  # noqa: PLC0415

        play = self._play
        if self._settler.waiting:
            self._settler.say_it_waits()
        elif why_not := why_gm_has_no_turn(play.scene):
            play.session.navigator.say(why_not)
        elif self._played_to is play.source.stored:
            play.session.navigator.say(ALREADY_PLAYED)
        elif not self._job.is_running:
            self._go_on(SuggestedTurn(play.scene, Random()), [])

    def _go_on(self, turn: SuggestedTurn, said: list[str]) -> None:
        """Start looking for a turn's next action, from the fight as it now stands."""
        self._said = said
        self._said_of = self._play.source.stored
        self.changed.emit()
        self._job.start(self._playing_next(turn))

    def _playing_next(self, turn: SuggestedTurn) -> Iterator[None]:
        """Find a turn's next action and roll it, unless the GM has moved on meanwhile."""
        from keeper.brightline.text.suggestions import suggestion_text, title_of  # noqa: PLC0415

        play = self._play
        scene = play.scene
        if self._said_of is not play.source.stored:
            return
        action = yield from turn.next_action(scene)
        if self._said_of is not play.source.stored or not play.dialog_parent.isVisible():
            return
        if action is None and self._said:
            self._played_to = play.source.stored
        elif action is None:
            play.session.navigator.say(NOTHING_TO_DO)
        else:
            said = [*self._said, suggestion_text(scene, action)]
            plan = Plan(
                title_of(scene, action),
                scene,
                action,
                reason=_in_words(said),
                is_last=turn.is_over,
            )
            play.carry_out(plan, when_kept=lambda: self._go_on(turn, said))
