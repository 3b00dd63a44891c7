"""Suggest: the turn that the tactician would play in a real fight, one action at a time."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from random import Random

from keeper.brightline.analysis.forecast.tactician.turns import Player
from keeper.brightline.analysis.on_the_board import aimed_on_the_board
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.compelled import compulsion_of, played_by_the_gm, side_served
from keeper.brightline.play.engine import obstacle
from keeper.brightline.play.fighter import TAKEN_OVER
from keeper.brightline.play.one_action import has_used_only_action
from keeper.brightline.play.scene import Scene


def _as_seen_by(scene: Scene, key: int) -> Scene:
    """Return the scene as that fighter's turn is chosen in it.

    Hidden foes are left out. Someone Compelled or Controlled is with whoever chooses for them, who
    can't spend their Shine.
    """
    fighter = scene.get(key)
    side = side_served(scene, fighter)
    if compulsion_of(scene, fighter):
        freed = fighter.with_status(fighter.status.losing(*TAKEN_OVER).but(shine=0))
        scene = scene.with_fighter(replace(freed, given_side=side, turned=False))
    return scene._replace(
        fighters=tuple(each for each in scene.fighters if each.side == side or not each.hidden)
    )


def _has_an_action_left(scene: Scene, key: int) -> bool:
    """Return whether someone is still here, can act, and hasn't used the only action they have."""
    fighter = scene.find(key)
    if fighter is None or fighter.why_cannot_act:
        return False
    return not has_used_only_action(scene, fighter)


def _made_together(scene: Scene, attacks: Sequence[MakeAttack]) -> list[MakeAttack]:
    """Return a squad's attacks, with those that are alike as one action that goes round targets."""
    alike: dict[object, list[MakeAttack]] = {}
    for each in attacks:
        side = side_served(scene, scene.get(each.actor))
        alike.setdefault((side, each.attack, each.options), []).append(each)
    together = []
    for first, *others in alike.values():
        targets = first.targets
        if scene.get(first.actor).attacks[first.attack].targets == 1:
            picked = (key for each in (first, *others) for key in each.targets)
            targets = tuple(dict.fromkeys(picked))
        shared = first.but(also_by=[each.actor for each in others], targets=targets)
        together += [first, *others] if obstacle(scene, shared) else [shared]
    return together


class SuggestedTurn:
    """The present turn of a fight, as sensible tactics would play it.

    Each member of a squad first does whatever isn't an attack, and then they attack together.
    """

    def __init__(self, scene: Scene, chance: Random) -> None:
        self._chance = chance
        self._undecided = [each.key for each in played_by_the_gm(scene)]
        self._attacks: list[MakeAttack] = []
        # One for each side that is served, as a squad can have a member who is Controlled.
        self._players: dict[object, Player] = {}

    @property
    def is_over(self) -> bool:
        """Whether it is certain that no action follows the latest one."""
        return not (self._undecided or self._attacks)

    def next_action(self, scene: Scene) -> Generator[None, None, BaseAction | None]:
        """Return the turn's next action, or None if it has no more, yielding as it works.

        `scene` is the fight after any earlier action of the turn.
        """
        while self._undecided:
            action = yield from self._choice_of(scene, self._undecided[0])
            if isinstance(action, MakeAttack):
                self._attacks.append(action)
            elif action:
                return action
            self._undecided.pop(0)
            if not self._undecided:
                self._attacks = _made_together(scene, self._attacks)
        while self._attacks:
            attack = self._attacks.pop(0)
            if not obstacle(scene, attack):
                return attack
        return None

    def _choice_of(self, scene: Scene, key: int) -> Generator[None, None, BaseAction | None]:
        """Return one fighter's next action that the rules allow, or None if they have finished."""
        if not _has_an_action_left(scene, key):
            return None
        seen = _as_seen_by(scene, key)
        side, unplaced = seen.get(key).side, seen.without_board()
        if side not in self._players:
            self._players[side] = Player(unplaced, self._chance)
        player = self._players[side]
        yield from player.preparing()
        while action := player.next_action(unplaced, key):
            yield
            if not obstacle(scene, action):
                break
        return aimed_on_the_board(seen, action) if isinstance(action, MakeAttack) else action
