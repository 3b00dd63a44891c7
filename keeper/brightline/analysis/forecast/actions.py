"""Playing a tactician's choices on a roster. Each step is the engine's, mostly from a table."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import methodcaller
from random import Random

from keeper.brightline.analysis.forecast.outcomes import Outcomes, d20, played_out
from keeper.brightline.analysis.forecast.roster import Member, Roster
from keeper.brightline.analysis.forecast.states import State, TurnRule
from keeper.brightline.analysis.forecast.tables import Blow, Strike, steps_failed, with_more_dinged
from keeper.brightline.analysis.forecast.tactician.base import Choice, Tactician, action_of
from keeper.brightline.analysis.forecast.tactician.options import STANDARD, Option
from keeper.brightline.analysis.forecast.tactician.turns import wants
from keeper.brightline.play.action_rules.table import ACTIONS
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.attacking import has_failed
from keeper.brightline.play.checks import Reroll
from keeper.brightline.play.effect_rules import takedown
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.limited_uses import deed_of_attack
from keeper.brightline.play.moments import attacks_set_off, play_moments
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene

Rule = Callable[[Progress], Playing[None] | None]


class Actions:
    """Carries out actions and the ends of turns, on the whole scene only where it must.

    A forecast makes a million attacks, so their steps look in a table before calling to fill it.
    """

    def __init__(self, scene: Scene, roster: Roster, tactician: Tactician, dice: Random) -> None:
        self._start = scene._replace(is_forecast=not tactician.played.whole_scene)
        self._roster = roster
        self._tactician = tactician
        self._dice = dice
        self._may_interpose = "interpose" in tactician.played.effects
        self._dice_rolled = 0
        self._results: dict[object, tuple[State, int]] = {}
        self._takedowns: dict[object, int | None] = {}
        self._moment_attacks: dict[object, Option] = {}
        self.round = 0
        self.turn: int | None = None

    def _die(self) -> int:
        self._dice_rolled += 1
        return d20(self._dice)

    def scene(self) -> Scene:
        """Return the real scene that the roster stands for."""
        return self.scene_of([each.fighter for each in self._roster.members])

    def scene_of(self, fighters: Iterable[Fighter]) -> Scene:
        """Return a scene of those fighters, at the present round and turn."""
        return self._start._replace(fighters=tuple(fighters), round=self.round, turn=self.turn)

    def on_whole_scene(self, rule: Rule) -> None:
        """Have the engine play a rule on the real scene, and read the roster back from it."""
        before = self.scene()
        play = Progress(before)
        if playing := rule(play):
            takes = partial(wants, self._tactician, self._roster, events=play.events)
            played_out(playing, self._die, takes)
        if play.scene is not before:
            self._roster.read(play.scene, before)

    def put(self, who: Member, state: State) -> None:
        """Change someone's state, and let the engine end whatever they kept up for others."""
        was = who.state
        is_keeper = who.key in self._roster.keepers
        if is_keeper and (state.out != was.out or not was.powers_on <= state.powers_on):
            self.on_whole_scene(methodcaller("update", state.with_dinged(who.dinged)))
        else:
            self._roster.put(who, state)

    def pass_time(self, who: Member, rule: TurnRule) -> None:
        """Play the start or the end of someone's turn."""
        if self._roster.is_entangled:
            self.on_whole_scene(lambda play: rule(play, who.key))
            return
        outcomes = who.state.turn_outcomes(rule, who.dinged)
        state, change = outcomes.certain or outcomes.draw(self._die)
        who.dinged += change
        if state is not who.state:
            self.put(who, state)

    def take(self, who: Member, choice: Choice) -> None:
        """Carry out a choice."""
        option, targets = choice
        if option.needs_whole_scene or (self._roster.is_entangled and _any_entangled(who, targets)):
            self._take_on_whole_scene(choice)
        elif option.strike:
            self._attack(who, option, targets)
        else:
            self._support(who, choice)

    def _take_on_whole_scene(self, choice: Choice) -> None:
        action = action_of(choice)
        self.on_whole_scene(lambda play: ACTIONS[type(action)].handle(play, action))

    def _support(self, who: Member, choice: Choice) -> None:
        """Play something that isn't an attack, remembering it if it has only one result.

        What it does to its user is remembered apart from what it does to an ally.
        """
        option, targets = choice
        target = targets[0] if targets else who
        keys: list[tuple[Member, object]] = [
            (target, (option, who.plain, target.state.key + target.dinged))
        ]
        if target is not who:
            keys.append((who, (option, who.state, target.key)))
        if all(key in self._results for _, key in keys):
            for member, key in keys:
                state, change = self._results[key]
                member.dinged += change
                self.put(member, state)
            return

        def all_else() -> object:
            """Return how everyone else stands, and how many dice have been rolled."""
            others = [each for each in self._roster.members if each not in (who, target)]
            return [(each, each.state, each.dinged) for each in others], self._dice_rolled

        before = all_else()
        dinged = [member.dinged for member, _ in keys]
        self._take_on_whole_scene(choice)
        # Helpers who are called come in a round that depends on this one.
        if all_else() == before and not who.state.has_moments:
            for (member, key), earlier in zip(keys, dinged, strict=True):
                self._results[key] = member.state, member.dinged - earlier

    def _attack(self, who: Member, option: Option, targets: Sequence[Member]) -> None:
        """Play the attacker's own part of an attack, then its hits, then any backfire."""
        outcomes = who.state.begun.get(option)
        if outcomes is None:
            assert isinstance(option.action, MakeAttack)
            outcomes = Outcomes(partial(who.state.beginning, option.action))
            who.state.begun[option] = outcomes
        state, first, further = outcomes.certain or outcomes.draw(self._die)
        if state is not who.state:
            self.put(who, state)
        if first is None or further is None:
            return
        has_hit, got_through = self._strike(who, first, targets, further)
        if first.backfires and has_failed(first.attack, has_hit=has_hit, got_through=got_through):
            for blow, dc in first.backfires:
                self._resist(who, blow, dc)

    def _strike(
        self, who: Member, strike: Strike, targets: Sequence[Member], further: Strike
    ) -> tuple[bool, bool]:
        """Land an attack, and return whether it hit anyone and whether it got through to anyone."""
        face = d20(self._dice) if strike.attack.bonus else 0
        has_hit = got_through = False
        fallen = None
        for target in targets:
            pairing = strike.pairings.get(target.plain) or strike.on(target.plain)
            dc = pairing.dc_by_face[face] if face in pairing.dc_by_face else pairing.dc_for(face)
            if dc is None:
                continue
            has_hit = True
            before = target.state
            taker = target
            if self._may_interpose:
                taker = self._taker(target, targets, strike.blow, dc)
            got_through |= self._resist(taker, strike.blow, dc)
            if before.is_mook and target.state.out and fallen is None:
                fallen = before, target
        if fallen and (mook := self._offered_by_takedown(who, *fallen)):
            self._strike(who, further, [mook], further)
        return has_hit, got_through

    def _taker(self, target: Member, targets: Sequence[Member], blow: Blow, dc: int) -> Member:
        """Return who takes a hit: an ally who can Interpose and chooses to, or else its target."""
        for ally in self._roster.in_order[target.side]:
            after = ally.state.after_interposing
            if after and ally not in targets and self._tactician.interposes(ally, target, blow, dc):
                self._roster.put(ally, after)
                return ally
        return target

    def _resist(self, who: Member, blow: Blow, dc: int) -> bool:
        """Have someone resist a blow, and return whether it got through."""
        endurance = blow.endurances.get(who.plain) or blow.on(who.plain)
        if endurance.immune or who.key not in self._roster.by_key:
            return False
        enough = endurance.face_to_resist(dc, who.dinged)
        steps = steps_failed(enough)[d20(self._dice) - 1]
        state = who.state
        if steps and state.can_reroll and (reroll := self._reroll_chosen(who, blow, steps)):
            state = state.after_paying(reroll)
            steps = steps_failed(enough, reroll)[d20(self._dice) - 1]
        state, added = state.after_hit(blow, steps)
        if added:
            who.dinged = with_more_dinged(who.dinged, added)
        if state is not who.state:
            self.put(who, state)
        return steps > 0

    def _reroll_chosen(self, who: Member, blow: Blow, steps: int) -> Reroll | None:
        is_alone = len(self._roster.standing[who.side]) == 1
        return self._tactician.reroll(who, blow, steps, is_alone=is_alone)

    def _offered_by_takedown(self, who: Member, before: State, fallen: Member) -> Member | None:
        """Return the first Mook whom the engine offers to attack, now that one has fallen."""
        if not who.state.has_takedown:
            return None
        allies = [each for each in self._roster.members if each.side == fallen.side]
        mooks = [each for each in allies if each.state.is_mook]
        key = who.plain, fallen.key, *[(each.key, each.plain) for each in mooks]
        if key not in self._takedowns:
            fighters = tuple([each.state.fighter for each in (who, *mooks)])
            play = Progress(self._start._replace(fighters=fighters))
            offering = takedown.offer_next_mook(play, who.state.fighter, [before.fighter])
            takes = partial(wants, self._tactician, self._roster, events=())
            self._takedowns[key] = played_out(offering, self._die, takes)
        offered = self._takedowns[key]
        return None if offered is None else self._roster.by_key[offered]

    def play_moments(self, before: Scene, played: frozenset[MakeAttack] = frozenset()) -> None:
        """Play what has been set off since an earlier scene, and what that sets off in turn."""
        self.on_whole_scene(partial(play_moments, before=before, rolls=False))
        for attack in attacks_set_off(before, self.scene()):
            action = attack.but(targets=())
            by_key = self._roster.by_key
            who = by_key.get(attack.actor)
            if action in played or who is None or who.state.out:
                continue
            earlier = self.scene()
            targets = [by_key[key] for key in attack.targets if key in by_key]
            self.take(who, (self._moment_option(who, action), targets))
            self.play_moments(earlier, played | {action})

    def _moment_option(self, who: Member, action: MakeAttack) -> Option:
        """Return the option for an attack that happens by itself."""
        key = who.state.kind, action
        if key not in self._moment_attacks:
            fighter = who.state.fighter
            deed = deed_of_attack(fighter, action.attack)
            strike = who.state.states.strikes.of(fighter, fighter.attacks[action.attack])
            brings = bool(deed and deed.brings)
            self._moment_attacks[key] = Option(action, STANDARD, strike, needs_whole_scene=brings)
        return self._moment_attacks[key]


def _any_entangled(who: Member, targets: Sequence[Member]) -> bool:
    return who.state.is_entangled or any(each.state.is_entangled for each in targets)
