"""Plays whole fights from the tables. This is where a forecast's time goes."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.actions import Actions
from keeper.brightline.analysis.forecast.outcomes import d20
from keeper.brightline.analysis.forecast.roster import HEROES, VILLAINS, Member, Roster, side_of
from keeper.brightline.analysis.forecast.states import State, States, TurnRule
from keeper.brightline.analysis.forecast.tables import FACES
from keeper.brightline.analysis.forecast.tactician.base import Choice
from keeper.brightline.analysis.forecast.tactician.options import WHOLE_TURN, Option
from keeper.brightline.analysis.forecast.tactician.played import PLAYED
from keeper.brightline.analysis.forecast.tactician.turns import left_after, tactician_for
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.checks import Roll
from keeper.brightline.play.effect_rules.variable import with_loadout_fixed
from keeper.brightline.play.moments import moments_between
from keeper.brightline.play.rest import take_rest
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.sides import as_plain_member
from keeper.brightline.play.turns import end_turn, precedence, start_turn, still_to_act

__all__ = [
    "HEROES",
    "MOST_ROUNDS",
    "VILLAINS",
    "Ending",
    "Fights",
    "ending_of",
    "side_of",
    "starting_scene",
]

MOST_ROUNDS = 30


class Ending(NamedTuple):
    """How one fight ended."""

    # HEROES or VILLAINS, or None if the fight is undecided.
    winner: int | None
    rounds: int
    # Whether each fighter of the starting scene ended out of the fight, in the scene's order.
    out: tuple[bool, ...]


def ending_of(roster: Roster, keys: Sequence[int], rounds: int, tactics: Tactics) -> Ending:
    """Return how a fight has ended for those keys. Whoever has left the scene is out.

    With sensible tactics, someone Entranced isn't out while an ally is left to shake them.
    """
    shakes = PLAYED[tactics].whole_scene

    def is_out(member: Member | None) -> bool:
        if member is None:
            return True
        can_be_shaken = shakes and member.state.is_only_entranced and roster.standing[member.side]
        return member.state.out and not can_be_shaken

    return Ending(roster.winner, rounds, tuple([is_out(roster.by_key.get(key)) for key in keys]))


def starting_scene(scene: Scene) -> Generator[None, None, Scene]:
    """Return the scene that each fight starts from, holding only those who fight.

    Before Initiative, heroes are rested and villains unharmed. It yields after each rest.
    Their helpers are left out then too. Mooks always act alone, and not in squads.
    """
    fighters = []
    for each in scene.fighters:
        if each.side and scene.round:
            member = as_plain_member(each)
            fighters.append(replace(member, apart=True) if member.is_mook else member)
        elif each.side and not each.helper:
            rested = (
                take_rest(each.character, "new-session")
                if isinstance(each.character, Hero)
                else each.character
            )
            fighters.append(replace(each, character=rested, harm=None, apart=True, turned=False))
            yield
    # Everyone acts alone here, so the rest of the present squad have their turns to come.
    present = scene.squad_of(scene.get(scene.turn)) if scene.turn is not None else []
    begun = scene.begun - {each.key for each in present if each.key != scene.turn}
    fixed = tuple(map(with_loadout_fixed, fighters))
    return scene.without_board()._replace(fighters=fixed, begun=begun, is_forecast=True)


class Fights:
    """Plays one fight after another from a `starting_scene`, with seeded dice.

    The generators yield after each slow piece of work, so that a window can respond in between.
    """

    def __init__(self, scene: Scene, states: States, tactics: Tactics, seed: int) -> None:
        self._scene = scene
        self._states = states
        self._tactics = tactics
        self._dice = Random(seed)
        self._roster = Roster(states)
        self._tactician = tactician_for(scene, states, tactics, self._dice)
        self._actions = Actions(scene, self._roster, self._tactician, self._dice)
        self._keys = [each.key for each in scene.fighters]
        self._still_to_act = {each.key for each in still_to_act(scene)}
        # Each fighter's key, side, state and Dinged.
        self._start: list[tuple[int, int, State, int]] = []
        # By key, how early each face of the Initiative die puts a fighter.
        self._precedences: dict[int, list[tuple[float, int]]] = {}
        self._tables_at_last_yield = 0
        self._plays_moments = PLAYED[tactics].whole_scene

    def reseed(self, seed: int) -> None:
        """Make the next fight the one that a WatchedFight plays with `Random(seed)`."""
        self._dice.seed(seed)

    def _preparing(self) -> Iterator[None]:
        """Work out how everyone starts, and let the tactician size them up."""
        whole_scene = self._tactician.played.whole_scene
        for each in self._scene.fighters:
            fighter = each if whole_scene else each.with_status(each.status.apart_from_others())
            state = self._states.of(fighter)
            self._start.append((each.key, side_of(each), state, each.status.dinged))
            places = (Roll(face, each.initiative).total.value for face in FACES)
            self._precedences[each.key] = [precedence(each, place) for place in places]
            yield
        self._roster.line_up([Member(*each) for each in self._start])
        yield from self._tactician.preparing(self._roster)

    def fight(self) -> Generator[None, None, Ending]:
        """Play one fight until a side is out or MOST_ROUNDS have passed, and return its ending."""
        if not self._start:
            yield from self._preparing()
        roster, actions = self._roster, self._actions
        roster.line_up(self._turn_order())
        actions.round, actions.turn = self._scene.round, self._scene.turn
        rounds = 0
        while roster.winner is None and rounds < MOST_ROUNDS:
            if rounds or not self._scene.round:
                self._begin_round()
            elif present := self._present_member():
                self._play_turn(present)
            rounds += 1
            yield from self._play_round()
        return ending_of(roster, self._keys, rounds, self._tactics)

    def _present_member(self) -> Member | None:
        """Return whose turn is under way in the starting scene, unless they take no part."""
        turn = self._scene.turn
        return None if turn is None else self._roster.by_key.get(turn)

    def _turn_order(self) -> list[Member]:
        """Return everyone as they start, in order. Initiative is rolled unless it has been."""
        members = [Member(*each) for each in self._start]
        if self._scene.round:
            for each in members:
                if each.key not in self._still_to_act:
                    each.last_round = self._scene.round
            return members
        dice, precedences = self._dice, self._precedences
        members.sort(key=lambda each: precedences[each.key][d20(dice) - 1], reverse=True)
        return members

    def _begin_round(self) -> None:
        """Start the next round, with whatever comes back or happens as it starts."""
        actions = self._actions
        before = actions.scene() if self._roster.has_moments and self._plays_moments else None
        actions.round += 1
        for each in self._roster.members:
            if each.state.has_round_uses:
                self._roster.put(each, each.state.in_a_new_round)
        if before:
            actions.play_moments(before)

    def _play_round(self) -> Iterator[None]:
        """Play the turns that remain in this round, stopping as soon as a side is out."""
        roster, actions, states = self._roster, self._actions, self._states
        heroes, villains = roster.standing
        round_ = actions.round
        order: list[Member] = []
        # The order is a new list whenever someone has joined or left.
        while order is not roster.members:
            order = roster.members
            for who in order:
                if order is not roster.members or not (heroes and villains):
                    break
                if who.last_round == round_:
                    continue
                who.last_round = round_
                if who.state.out and who.state.idle and not roster.is_entangled:
                    continue
                actions.turn = who.key
                if roster.is_entangled or not who.state.idle:
                    self._pass_time(who, start_turn)
                self._play_turn(who)
                if states.tables_filled != self._tables_at_last_yield:
                    self._tables_at_last_yield = states.tables_filled
                    yield

    def _pass_time(self, who: Member, rule: TurnRule) -> None:
        """Play the start or the end of a turn, and any moment that a second hit brings in it."""
        actions = self._actions
        may_hit = self._roster.is_entangled and self._plays_moments
        before = actions.scene() if may_hit and self._roster.has_moments else None
        if who.key in self._roster.by_key:
            actions.pass_time(who, rule)
        if before:
            actions.play_moments(before)

    def _play_turn(self, who: Member) -> None:
        """Play what someone chooses to do in a turn that has started, and then its end."""
        roster, actions = self._roster, self._actions
        heroes, villains = roster.standing
        left = WHOLE_TURN
        done: list[Option] = []
        while left and heroes and villains and not who.state.out:
            choice = self._tactician.choose(roster, who, left, done)
            if choice is None:
                break
            option = choice[0]
            # An attack ends the turn, and most choices are attacks.
            left = 0 if option.strike else left_after(left, option, who)
            done.append(option)
            if roster.has_moments and self._plays_moments:
                self._take_with_moments(who, choice)
            else:
                actions.take(who, choice)
        if (roster.is_entangled or not who.state.idle) and heroes and villains:
            self._pass_time(who, end_turn)

    def _take_with_moments(self, who: Member, choice: Choice) -> None:
        """Carry out a choice and, if anyone's conditions have changed, what that sets off."""
        states = [(each, each.state) for each in self._roster.members]
        self._actions.take(who, choice)
        changed = [each for each, state in states if each.plain is not state.plain]
        if not changed:
            return
        # Only those who have changed can bring a moment on, so a small scene says if one has come.
        involved = [(e, state) for e, state in states if state.has_moments or e in changed]
        before = self._actions.scene_of(state.fighter for _, state in involved)
        now = self._actions.scene_of(each.state.fighter for each, _ in involved)
        if any(moments_between(before, now)):
            self._actions.play_moments(self._actions.scene_of(state.fighter for _, state in states))
