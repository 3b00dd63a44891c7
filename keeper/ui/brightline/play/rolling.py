"""Getting an action's dice: from Keeper, from the user, or from whoever rolls their own."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.playthrough import (
    Faces,
    PausedError,
    Playthrough,
    dice_wanted,
    play_through,
)
from keeper.brightline.play.questions import Question, QuestionKey
from keeper.brightline.play.scene import Scene
from keeper.core.dice import Ask, Rolling
from keeper.core.errors import KeeperError
from keeper.ui.session.session import Session
from keeper.ui.widgets import real_dice
from keeper.ui.widgets.dice_prompt import DiceChoice

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class ActionDice:
    """The source of one action's dice: Keeper, a typed die, or those who roll their own."""

    def __init__(
        self, session: Session, real_rollers: Collection[int], throw: DiceChoice | None
    ) -> None:
        self.session = session
        self._real = real_rollers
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
        declined: frozenset[QuestionKey] | None = frozenset(),
    ) -> None:
        """Play an action, asking for real dice where needed, and call `done` with the result.

        `known` has the dice of an earlier run, whose typed die isn't used again, and `taken` the
        choices made. If the engine refuses the action, the user is told and `done` isn't called.
        A choice that can't wait, such as Interpose, is asked unless it is taken or `declined`.
        With None for `declined`, no such choice is asked.
        """
        dice = self.session.dice
        faces = dict(known or {})
        throw = self._throw.again if self._throw and faces else self._throw

        def go_on(paused: PausedError, chosen: Question | None, asks_again: bool) -> None:
            """Play on from a pause, with the choice that was taken there, if any."""
            self.roll(
                parent,
                scene,
                action,
                done,
                known=paused.faces,
                taken=taken | {chosen.key} if chosen else taken,
                declined=paused.declined_by(chosen).union(declined or ()) if asks_again else None,
            )

        def unless_refused() -> Rolling[Playthrough | None]:
            """Play the action. Return None if it pauses to ask, or is refused and says why."""
            try:
                return (yield from play_through(scene, action, faces, taken, declined))
            except PausedError as paused:
                from keeper.ui.brightline.play.pause_dialog import PauseDialog  # noqa: PLC0415

                resume = partial(go_on, paused)
                PauseDialog(
                    parent, paused.questions, resume, is_group=len(action.actors) > 1
                ).present()
            except KeeperError as error:
                self.session.navigator.say(str(error))
            return None

        own_die = partial(self._own_die, throw, faces)

        def ask_the_table() -> None:
            """Ask for the real dice that can be rolled now, or finish if none is left."""
            try:
                wanted = (
                    dice_wanted(scene, action, faces, taken, own_die, declined=declined)
                    if self._real
                    else {}
                )
            except KeeperError as error:
                self.session.navigator.say(str(error))
                return

            def use_rolled(rolled: list[tuple[int, ...]]) -> None:
                """Record the table's faces, and go on to any dice that are still needed."""
                faces.update(zip(wanted, rolled, strict=True))
                ask_the_table()

            if wanted:
                real_dice.ask_real_dice(parent, dice, list(wanted.values()), use_rolled)
            else:
                dice.roll(parent, unless_refused(), lambda result: result and done(result), throw)

        ask_the_table()

    def _own_die(self, throw: DiceChoice | None, rolled: Faces, ask: Ask) -> tuple[int, ...] | None:
        """Return the typed die or Keeper's roll, or None if it is rolled at the table."""
        typed = throw and ask.main and not rolled and ask.faces_in(throw.typed)
        return typed or (None if ask.who in self._real else self.session.dice.faces(ask))

    def take(
        self,
        parent: QWidget,
        result: Playthrough,
        question: Question,
        done: Callable[[Playthrough], object],
    ) -> None:
        """Play a result again with that choice taken, and call `done` with the new one."""
        self.roll(
            parent,
            result.before,
            result.action,
            done,
            known=result.faces,
            taken=result.taken | {question.key},
            declined=result.declined,
        )
