"""Small changes that would bring an encounter to a wanted difficulty."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from math import inf
from typing import NamedTuple

from keeper.brightline.analysis.forecast.forecast import (
    FEWEST_FIGHTS,
    Forecast,
    Verdict,
    can_forecast,
    verdict_for,
)
from keeper.brightline.analysis.forecast.states import is_out
from keeper.brightline.build import conversion
from keeper.brightline.model.encounter import MOST_COMBATANTS, Combatant, Encounter
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import Leave
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.play.scene import combatant_fighter, encounter_after, scene_of

# The heroes' chance of winning that is aimed at for each verdict.
AIMS: dict[Verdict, float] = {"easy": 0.94, "fair": 0.82, "hard": 0.58, "desperate": 0.25}
MOST_OFFERED = 3
MOST_MOOKS_ADDED = 12
MOST_SCALE_STEPS = 8
MOST_GROUPS_OF_A_ROLE = 2
# The share of a whole forecast's fights that a first trial gets, and that an offered change gets.
TRIAL = 0.03
CONFIRMED = 0.25
# A change whose trial comes this close to the aim is worth confirming.
NEAR_THE_AIM = 0.22
# A change that misses the wanted verdict must come this much closer than no change does.
LEAST_IMPROVEMENT = 0.02


class Change(NamedTuple):
    """An edit to an encounter, with the words that offer it."""

    text: str
    # Its second argument says whether newcomers arrive hidden.
    edit: Callable[[Encounter, bool], Encounter]


class Suggestion(NamedTuple):
    """A change, with the heroes' chance of winning after it."""

    change: Change
    heroes_win: float


def _adding(block: Villain, count: int) -> Change:
    """Return the change that adds that many of a villain."""
    text = f"Add {count} × {block.name}" if count > 1 else f"Add {block.name}"
    return Change(text, lambda e, hidden: lineup.join(e, block, count, hidden=hidden))


def _without(encounter: Encounter, keys: Sequence[int]) -> Encounter:
    """Return the encounter after those combatants have left it."""
    leaving = Leave(targets=tuple(keys))
    return encounter_after(encounter, without_dice(scene_of(encounter), leaving).after)


def _removing(group: Sequence[Combatant], count: int) -> Change:
    """Return the change that takes out the last `count` of the group."""
    gone = group[-count:]
    text = (
        f"Take out {count} × {gone[0].character.name}" if count > 1 else f"Take out {gone[0].name}"
    )
    return Change(text, lambda e, _: _without(e, [each.key for each in gone]))


def _rescaling(text: str, group: Sequence[Combatant], step: int) -> Change:
    """Return the change that adds `step` to the group's Scale, within 1 to 20."""

    def rescaled(each: Combatant) -> Combatant:
        """Return the combatant at the new Scale, or unchanged if not in the group."""
        block = each.character
        if not isinstance(block, Villain) or all(each.key != one.key for one in group):
            return each
        return each.but(character=conversion.rescaled(block, max(1, min(20, block.scale + step))))

    return Change(text, lambda e, _: e.but(combatants=list(map(rescaled, e.combatants))))


def _swapping(out: Combatant, block: Villain) -> Change:
    """Return the change that replaces a combatant with another villain."""

    def edit(encounter: Encounter, hidden: bool) -> Encounter:
        """Return the encounter after the swap. The newcomer is hidden if the other was."""
        return lineup.join(_without(encounter, [out.key]), block, hidden=hidden or out.hidden)

    return Change(f"{block.name} in place of {out.name}", edit)


class _Group(NamedTuple):
    """The villains in an encounter who have one name and Scale."""

    block: Villain
    members: list[Combatant]


def _villain_groups(encounter: Encounter) -> list[_Group]:
    """Return the groups of villains who are still in the fight, highest Scale first."""
    groups: dict[tuple[str, int], _Group] = {}
    for each in encounter.combatants:
        block = each.character
        fighter = combatant_fighter(each)
        beaten = encounter.round and is_out(fighter)
        if isinstance(block, Villain) and fighter.side == "villains" and not beaten:
            groups.setdefault((block.name, block.scale), _Group(block, [])).members.append(each)
    return sorted(groups.values(), key=lambda group: -group.block.scale)


def _absent_allies(groups: Sequence[_Group], ready: Sequence[Villain]) -> list[Villain]:
    """Return the ready villains of the groups' factions who aren't present, lowest Scale first."""
    names = {group.block.name for group in groups}
    factions = {group.block.faction for group in groups if group.block.faction}
    allies = [each for each in ready if each.faction in factions and each.name not in names]
    return sorted(allies, key=lambda each: each.scale)


class _Candidates:
    """The changes that would make an encounter harder, or easier.

    They come in series of one sort, each from its smallest change to its biggest.
    """

    def __init__(self, encounter: Encounter, ready: Sequence[Villain], *, harder: bool) -> None:
        self._turn = encounter.turn
        self._room = MOST_COMBATANTS - len(encounter.combatants)
        self._harder = harder
        self._direction = 1 if harder else -1
        self._groups = _villain_groups(encounter)
        self._mooks = self._strongest_groups("mook")
        self._villains = self._strongest_groups("villain")
        allies = _absent_allies(self._groups, ready)
        self._absent_mooks = [each for each in allies if each.role == "mook"]
        self._absent_villains = [each for each in allies if each.role == "villain"]

    def every_series(self) -> Iterator[list[Change]]:
        """Yield each series of changes, starting with those that disturb the encounter least."""
        if self._harder:
            yield from self._mook_additions()
        else:
            yield from map(self._removals, self._mooks)
        yield from map(self._rescalings, self._villains or self._mooks[:1])
        if self._villains:
            yield self._swaps(self._villains[0])
        if self._harder and self._room:
            yield [_adding(each, 1) for each in self._absent_villains]
        if not self._harder and self._villains:
            yield self._removals(self._villains[-1])
        if len(self._groups) > 1:
            yield self._rescalings_of_everyone()

    def _strongest_groups(self, role: str) -> list[_Group]:
        """Return up to two groups of that role, highest Scale first."""
        return [each for each in self._groups if each.block.role == role][:MOST_GROUPS_OF_A_ROLE]

    def _removable(self, group: _Group) -> list[Combatant]:
        """Return the group less whoever has the turn, whose leaving would start the next one."""
        return [each for each in group.members if each.key != self._turn]

    def _mook_additions(self) -> Iterator[list[Change]]:
        """Yield a series that adds more of each Mook present, or else of the faction's weakest."""
        blocks = [group.block for group in self._mooks] or self._absent_mooks[:1]
        most = min(self._room, MOST_MOOKS_ADDED)
        for block in blocks:
            yield [_adding(block, count) for count in range(1, most + 1)]

    def _removals(self, group: _Group) -> list[Change]:
        """Return the changes that remove one of a group from the encounter, then two, and so on."""
        members = self._removable(group)
        return [_removing(members, count) for count in range(1, len(members) + 1)]

    def _rescalings(self, group: _Group) -> list[Change]:
        """Return the changes that move the group's Scale by one, then two, and so on."""
        changes = []
        for distance in range(1, MOST_SCALE_STEPS + 1):
            step = self._direction * distance
            scale = group.block.scale + step
            if 1 <= scale <= 20:
                text = f"{group.block.name} at Scale {scale}"
                changes.append(_rescaling(text, group.members, step))
        return changes

    def _swaps(self, group: _Group) -> list[Change]:
        """Return the changes that swap the group's last member for a stronger or weaker ally."""
        members = self._removable(group)
        if not members:
            return []
        allies = self._absent_villains if self._harder else reversed(self._absent_villains)
        return [
            _swapping(members[-1], ally)
            for ally in allies
            if ally.faction == group.block.faction
            and (ally.scale - group.block.scale) * self._direction > 0
        ]

    def _rescalings_of_everyone(self) -> list[Change]:
        """Return the changes that move every villain's Scale by one, then two, and so on."""
        everyone = [each for group in self._groups for each in group.members]
        word = "higher" if self._harder else "lower"
        return [
            _rescaling(f"Every villain {n} Scale {word}", everyone, self._direction * n)
            for n in range(1, MOST_SCALE_STEPS + 1)
        ]


class _Search:
    """Forecasts changes to an encounter, to find those that come near a chance of winning."""

    def __init__(self, encounter: Encounter, now: Forecast, aim: float) -> None:
        self._encounter = encounter
        self._now = now
        self._whole_forecast = now.fights
        self._aim = aim
        self.harder = now.heroes_win > aim

    def distance(self, suggestion: Suggestion) -> float:
        """Return how far the suggestion's chance of winning is from the aim."""
        return abs(suggestion.heroes_win - self._aim)

    def forecast(self, change: Change, share: float) -> Generator[None, None, Suggestion]:
        """Return the change with the heroes' chance, from that share of a forecast's fights.

        The chance is infinite if the change leaves nobody to fight.
        """
        scene = scene_of(change.edit(self._encounter, False), self._now.scene.rules)
        yield
        if not can_forecast(scene):
            return Suggestion(change, inf)
        forecast = Forecast(scene, self._now.tactics, states=self._now.states)
        yield from forecast.playing(max(FEWEST_FIGHTS, round(self._whole_forecast * share)))
        return Suggestion(change, forecast.heroes_win)

    def nearest_in(self, series: Sequence[Change]) -> Generator[None, None, Suggestion | None]:
        """Bisect the series with short trials, and return the change nearest the aim, if any."""
        trials = []
        low, high = 0, len(series)
        while low < high:
            middle = (low + high) // 2
            trial = yield from self.forecast(series[middle], TRIAL)
            trials.append(trial)
            too_small = (trial.heroes_win > self._aim) == self.harder
            if too_small:
                low = middle + 1
            else:
                high = middle
        possible = [each for each in trials if each.heroes_win != inf]
        return min(possible, key=self.distance, default=None)


def suggestions(
    encounter: Encounter, now: Forecast, wanted: Verdict, ready: Sequence[Villain]
) -> Iterator[Suggestion | None]:
    """Yield up to three changes that give the wanted verdict, or else the one that comes closest.

    `ready` are the villains that may be brought in. It yields None between pieces of work.
    """
    search = _Search(encounter, now, AIMS[wanted])
    offered = 0
    nearest = []
    for series in _Candidates(encounter, ready, harder=search.harder).every_series():
        best = yield from search.nearest_in(series)
        if best is None:
            continue
        if search.distance(best) < NEAR_THE_AIM:
            best = yield from search.forecast(best.change, CONFIRMED)
            if verdict_for(best.heroes_win) == wanted:
                yield best
                offered += 1
                if offered == MOST_OFFERED:
                    return
        nearest.append(best)
    distance_to_beat = abs(now.heroes_win - AIMS[wanted]) - LEAST_IMPROVEMENT
    closer = [each for each in nearest if search.distance(each) < distance_to_beat]
    if closer and not offered:
        closest = yield from search.forecast(min(closer, key=search.distance).change, CONFIRMED)
        yield closest
