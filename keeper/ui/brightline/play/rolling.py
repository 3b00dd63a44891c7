"""Getting an action's dice: from Keeper, from the user, or from whoever rolls their own."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING

from keeper.brightline.play.actions import Action, Question
from keeper.brightline.play.playthrough import Playthrough, dice_wanted, play_through
from keeper.brightline.play.scene import Scene
from keeper.core.dice import Ask, Rolling
from keeper.core.errors import KeeperError
from keeper.ui.session.session import Session
from keeper.ui.widgets import real_dice
from keeper.ui.widgets.dice_prompt import DiceChoice

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class ActionDice:
    def __init__(
        self, session: Session, real_rollers: Collection[int], throw: DiceChoice | None
    ) -> None:
        self._session, self._real, self._throw = session, real_rollers, throw

    def roll(
        self,
        parent: QWidget,
        scene: Scene,
        action: Action,
        done: Callable[[Playthrough], object],
        known: Mapping[tuple[str, int], tuple[int, ...]] | None = None,
        taken: frozenset[tuple[object, ...]] = frozenset(),
    ) -> None:
        """`known` has the dice of an earlier run, whose typed die isn't used again."""
        dice, faces = self._session.dice, dict(known or {})
        throw = self._throw and (self._throw.again if faces else self._throw)

        def unless_refused() -> Rolling[Playthrough | None]:
            try:
                return (yield from play_through(scene, action, faces, taken))
            except KeeperError as error:
                self._session.navigator.say(str(error))
                return None

        def own_die(ask: Ask) -> tuple[int, ...] | None:
            typed = throw and ask.main and not faces and ask.faces_in(throw.typed)
            return typed or (None if ask.who in self._real else dice.faces(ask))

        def ask_the_table() -> None:
            try:
                wanted = dice_wanted(scene, action, faces, taken, own_die) if self._real else {}
            except KeeperError as error:
                self._session.navigator.say(str(error))
                return

            def go_on(rolled: list[tuple[int, ...]]) -> None:
                faces.update(zip(wanted, rolled, strict=True))
                ask_the_table()

            if wanted:
                real_dice.ask_real_dice(parent, dice, list(wanted.values()), go_on)
            else:
                dice.roll(parent, unless_refused(), lambda result: result and done(result), throw)

        ask_the_table()

    def take(
        self,
        parent: QWidget,
        result: Playthrough,
        question: Question,
        done: Callable[[Playthrough], object],
    ) -> None:
        self.roll(
            parent, result.before, result.action, done, result.faces, result.taken | {question.key}
        )
