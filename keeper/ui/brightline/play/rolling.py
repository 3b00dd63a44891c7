"""Getting the dice of an action on a sheet: from Keeper, or from the user."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.playthrough import Faces, Playthrough, play_through
from keeper.brightline.play.questions import Question, QuestionKey
from keeper.brightline.play.scene import Scene
from keeper.core.dice import Rolling
from keeper.core.errors import KeeperError
from keeper.ui.session.session import Session
from keeper.ui.widgets.dice_prompt import DiceChoice

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class ActionDice:
    """The source of one action's dice: Keeper, or a die that the user types."""

    def __init__(self, session: Session, throw: DiceChoice | None) -> None:
        self.session = session
        self._throw = throw

    def roll(
        self,
        parent: QWidget,
        scene: Scene,
        action: BaseAction,
        done: Callable[[Playthrough], object],
        *,
        known: Faces | None = None,
        taken: frozenset[QuestionKey] = frozenset(),
    ) -> None:
        """Play an action, asking for real dice where needed, and call `done` with the result.

        `known` has the dice of an earlier run, whose typed die isn't used again, and `taken` the
        choices made. If the engine refuses the action, the user is told and `done` isn't called.
        """

        def unless_refused() -> Rolling[Playthrough | None]:
            """Play the action. Return None if it is refused, and say why."""
            try:
                return (yield from play_through(scene, action, known, taken))
            except KeeperError as error:
                self.session.navigator.say(str(error))
            return None

        throw = self._throw.again if self._throw and known else self._throw
        self.session.dice.roll(parent, unless_refused(), lambda got: got and done(got), throw)

    def take(
        self,
        parent: QWidget,
        result: Playthrough,
        question: Question,
        done: Callable[[Playthrough], object],
    ) -> None:
        """Play a result again with that choice taken, and call `done` with the new one."""
        taken = result.taken | {question.key}
        self.roll(parent, result.before, result.action, done, known=result.faces, taken=taken)
