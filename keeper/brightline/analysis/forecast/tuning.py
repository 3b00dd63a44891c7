"""Small changes that would bring an encounter to a wanted difficulty."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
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
from keeper.brightline.play.actions import Action
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.play.scene import combatant_fighter, encounter_after, scene_of

# The chance of winning that each is aimed at.
AIMS: dict[Verdict, float] = {"easy": 0.94, "fair": 0.82, "hard": 0.58, "desperate": 0.25}
MOST_OFFERED = 3
MOST_MOOKS_ADDED = 12
MOST_SCALE_STEPS = 8
# Of a whole forecast's fights: how many a first look gets, and how many an offered change.
TRIAL, CONFIRMED = 0.03, 0.25


class Change(NamedTuple):
    text: str
    # It is told whether newcomers arrive hidden.
    edit: Callable[[Encounter, bool], Encounter]


class Suggestion(NamedTuple):
    change: Change
    heroes_win: float


def _adding(block: Villain, count: int) -> Change:
    text = f"Add {count} × {block.name}" if count > 1 else f"Add {block.name}"
    return Change(text, lambda e, hidden: lineup.join(e, block, count, hidden=hidden))


def _without(encounter: Encounter, keys: Sequence[int]) -> Encounter:
    leaving = Action("leave", targets=tuple(keys))
    return encounter_after(encounter, without_dice(scene_of(encounter), leaving).after)


def _removing(group: Sequence[Combatant], count: int) -> Change:
    gone = group[-count:]
    text = (
        f"Take out {count} × {gone[0].character.name}" if count > 1 else f"Take out {gone[0].name}"
    )
    return Change(text, lambda e, _: _without(e, [each.key for each in gone]))


def _rescaling(text: str, group: Sequence[Combatant], step: int) -> Change:
    def rescaled(each: Combatant) -> Combatant:
        block = each.character
        if not isinstance(block, Villain) or all(each.key != one.key for one in group):
            return each
        return each.but(character=conversion.rescaled(block, max(1, min(20, block.scale + step))))

    return Change(text, lambda e, _: e.but(combatants=list(map(rescaled, e.combatants))))


def _swapping(out: Combatant, block: Villain) -> Change:
    def edit(encounter: Encounter, hidden: bool) -> Encounter:
        return lineup.join(_without(encounter, [out.key]), block, hidden=hidden or out.hidden)

    return Change(f"{block.name} in place of {out.name}", edit)


def _ladders(
    encounter: Encounter, ready: Sequence[Villain], *, harder: bool
) -> Iterator[list[Change]]:
    """Each goes from its smallest change to its biggest."""
    blocks: dict[str, tuple[Villain, list[Combatant]]] = {}
    for each in encounter.combatants:
        fighter = combatant_fighter(each)
        if (
            isinstance(block := each.character, Villain)
            and fighter.side == "villains"
            and not (encounter.round and is_out(fighter))
        ):
            blocks.setdefault(f"{block.name} {block.scale}", (block, []))[1].append(each)
    groups = sorted(blocks.values(), key=lambda pair: -pair[0].scale)
    mooks, villains = ([e for e in groups if e[0].role == role][:2] for role in ("mook", "villain"))
    names, factions = ({getattr(block, key) for block, _ in groups} for key in ("name", "faction"))
    kin = sorted(
        (e for e in ready if e.faction and e.faction in factions and e.name not in names),
        key=lambda e: e.scale,
    )
    room, way = MOST_COMBATANTS - len(encounter.combatants), 1 if harder else -1

    def removable(group: Sequence[Combatant]) -> list[Combatant]:
        """Taking out whoever has the turn would start the next one, with its rolls."""
        return [each for each in group if each.key != encounter.turn]

    if harder:
        for block in [e for e, _ in mooks] or [e for e in kin if e.role == "mook"][:1]:
            yield [_adding(block, n) for n in range(1, min(room, MOST_MOOKS_ADDED) + 1)]
    else:
        for _, group in mooks:
            yield [_removing(removable(group), n + 1) for n in range(len(removable(group)))]
    for block, group in villains or mooks[:1]:
        steps = [
            way * n for n in range(1, MOST_SCALE_STEPS + 1) if 1 <= block.scale + way * n <= 20
        ]
        yield [_rescaling(f"{block.name} at Scale {block.scale + n}", group, n) for n in steps]
    others = [each for each in kin if each.role == "villain"]
    for block, group in villains[:1]:
        same = [
            e
            for e in others[::way]
            if e.faction == block.faction and (e.scale - block.scale) * way > 0
        ]
        yield [_swapping(one, each) for one in removable(group)[-1:] for each in same]
    if harder and room:
        yield [_adding(each, 1) for each in others]
    for _, group in () if harder else villains[-1:]:
        yield [_removing(removable(group), n + 1) for n in range(len(removable(group)))]
    if len(groups) > 1:
        everyone = [each for _, group in groups for each in group]
        word = "higher" if harder else "lower"
        yield [
            _rescaling(f"Every villain {n} Scale {word}", everyone, way * n)
            for n in range(1, MOST_SCALE_STEPS + 1)
        ]


def suggestions(
    encounter: Encounter, now: Forecast, wanted: Verdict, ready: Sequence[Villain]
) -> Iterator[Suggestion | None]:
    """Up to three, each as it is found. If none gets there, it gives the one that comes closest."""
    aim, offered, nearest = AIMS[wanted], 0, list[Suggestion]()
    harder, whole = now.heroes_win > aim, now.fights

    def tried(change: Change, share: float) -> Generator[None, None, Suggestion]:
        scene = scene_of(change.edit(encounter, False), now.scene.rules)
        yield
        if not can_forecast(scene):
            return Suggestion(change, float("inf"))
        forecast = Forecast(scene, now.tactics, states=now.states)
        yield from forecast.playing(max(FEWEST_FIGHTS, round(whole * share)))
        return Suggestion(change, forecast.heroes_win)

    for ladder in _ladders(encounter, ready, harder=harder):
        looks, low, high = [], 0, len(ladder)
        while low < high:
            middle = (low + high) // 2
            looks.append(look := (yield from tried(ladder[middle], TRIAL)))
            short = (look.heroes_win > aim) == harder
            low, high = (middle + 1, high) if short else (low, middle)
        best = min(looks, key=lambda each: abs(each.heroes_win - aim), default=None)
        if best is None or best.heroes_win > 1:
            continue
        if abs(best.heroes_win - aim) < 0.22:
            best = yield from tried(best.change, CONFIRMED)
            if verdict_for(best.heroes_win) == wanted:
                yield best
                if (offered := offered + 1) == MOST_OFFERED:
                    return
        nearest.append(best)
    closer = [
        each for each in nearest if abs(each.heroes_win - aim) < abs(now.heroes_win - aim) - 0.02
    ]
    if closer and not offered:
        yield (
            yield from tried(min(closer, key=lambda e: abs(e.heroes_win - aim)).change, CONFIRMED)
        )
