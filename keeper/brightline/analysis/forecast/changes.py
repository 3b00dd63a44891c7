"""The edits that Make it can offer. Each is one main change, and an adjustment of the figures."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from keeper.brightline.analysis.forecast.states import is_out
from keeper.brightline.build import conversion
from keeper.brightline.build.roles import usual_scale, villain_for
from keeper.brightline.model.encounter import MOST_COMBATANTS, Combatant, Encounter
from keeper.brightline.model.villain import (
    OtherAction,
    Reinforcements,
    Villain,
    VillainAttack,
    uses_text,
)
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import Leave
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.play.scene import combatant_fighter, encounter_after, scene_of
from keeper.core.record import LONGEST_NAME
from keeper.core.words import counted, listed

# Its second argument says whether newcomers arrive hidden.
Edit = Callable[[Encounter, bool], Encounter]

MOOKS_ADDED = (2, 4, 6, 8)
MOOKS_CALLED = (3, 6)
SCALE_STEPS = (-3, -2, -1, 1, 2, 3)
# An adjustment stays within these, so that a villain is still the one that the GM chose.
ATTACK_STEPS = range(-6, 9)
MOST_DEFENCE_ADDED = 3
MOST_DEFENCE_CUT = 4
MOST_SHARE_CUT = 0.4
# How often a big attack can be used, and the ranks that it has over the villain's usual one.
BIG_ATTACKS = ((1, 2), (1, 4), (2, 3), (2, 5))
BIG_ATTACK_TARGETS = 6
MOST_VILLAINS_TRIED = 3
SIZE_OF_A_VILLAIN = 2.5


class Change(NamedTuple):
    """An edit to an encounter, with the words that offer it."""

    text: str
    edit: Edit
    # Sentences with whatever `text` leaves unsaid.
    details: str = ""


class MainChange(NamedTuple):
    """A change to who fights or to what they can do, which an `Adjustment` then fine-tunes."""

    # Make it offers one change of each sort at most.
    sort: str
    # How much it disturbs the encounter, where 1 is like one Scale for one villain.
    size: float
    change: Change
    # For helpers who come later: an edit that has them there from the start, for the estimate.
    estimated_as: Edit | None = None
    # A change of Scale moves every figure already, so an adjustment would only undo part of it.
    can_be_adjusted: bool = True


class Adjustment(NamedTuple):
    """What is added to the villains' attacks and to their defences."""

    # It is shared between each attack's rank and its bonus.
    attack: int = 0
    defence: int = 0

    @property
    def bonus(self) -> int:
        return int(self.attack / 2)

    @property
    def rank(self) -> int:
        return self.attack - self.bonus

    @property
    def size(self) -> float:
        """How much it alters the encounter, where 1 is like one Scale for one villain."""
        return abs(self.attack) / 2 + abs(self.defence)

    def applied_to(self, block: Villain) -> Villain:
        """Return the stat block with its figures adjusted."""
        return conversion.adjusted(block, bonus=self.bonus, rank=self.rank, defence=self.defence)


class _Group(NamedTuple):
    """The villains in an encounter who have one name and Scale."""

    block: Villain
    members: list[Combatant]

    @property
    def keys(self) -> list[int]:
        return [each.key for each in self.members]


def _villain_groups(encounter: Encounter) -> list[_Group]:
    """Return the groups of villains who are still in the fight, highest Scale first."""
    groups: dict[tuple[str, int], _Group] = {}
    for each in encounter.combatants:
        block = each.character
        if not isinstance(block, Villain):
            continue
        fighter = combatant_fighter(each)
        absent = is_out(fighter) if encounter.round else each.helper
        if fighter.side == "villains" and not absent:
            groups.setdefault((block.name, block.scale), _Group(block, [])).members.append(each)
    return sorted(groups.values(), key=lambda group: -group.block.scale)


def _leaders(encounter: Encounter) -> list[_Group]:
    """Return the groups of villains who aren't Mooks, or the Mooks if there is nobody else."""
    groups = _villain_groups(encounter)
    return [each for each in groups if each.block.role != "mook"] or groups


def adjusted_keys(encounter: Encounter) -> set[int]:
    """Return the keys of those whose figures an `Adjustment` changes."""
    return {key for group in _leaders(encounter) for key in group.keys}


def _defences(block: Villain) -> list[int]:
    return [value for _, value in block.defences]


def _is_above_mooks(encounter: Encounter, block: Villain) -> bool:
    """Return whether a stat block is a Mook's, or has more defence in all than any Mook here."""
    mooks = (each.block for each in _villain_groups(encounter) if each.block.role == "mook")
    total = sum(_defences(block))
    return block.role == "mook" or all(total > sum(_defences(each)) for each in mooks)


def defence_steps(encounter: Encounter) -> range:
    """Return the changes to defences that leave each villain in shape, and above the Mooks."""

    def can_bear(block: Villain, cut: int) -> bool:
        frailer = Adjustment(defence=-cut).applied_to(block)
        is_modest = cut <= round(MOST_SHARE_CUT * fmean(_defences(block)))
        return is_modest and _is_above_mooks(encounter, frailer)

    blocks = [each.block for each in _leaders(encounter)]
    cuts = (n for n in range(MOST_DEFENCE_CUT + 1) if all(can_bear(each, n) for each in blocks))
    return range(-max(cuts, default=0), MOST_DEFENCE_ADDED + 1)


def _with_blocks(
    encounter: Encounter, keys: Collection[int], edit: Callable[[Villain], Villain]
) -> Encounter:
    """Return the encounter with those combatants' stat blocks edited."""
    return encounter.but(
        combatants=[
            each.but(character=edit(each.character))
            if each.key in keys and isinstance(each.character, Villain)
            else each
            for each in encounter.combatants
        ]
    )


def _adjustment_words(adjustment: Adjustment) -> tuple[str, str]:
    """Return an adjustment as what villains will do, such as "hit harder", and as figures."""
    verbs = []
    if adjustment.attack:
        verbs.append("hit harder" if adjustment.attack > 0 else "hit less hard")
    if adjustment.defence:
        verbs.append("last longer" if adjustment.defence > 0 else "fall sooner")
    amounts = (
        (adjustment.bonus, "to hit"),
        (adjustment.rank, "to rank"),
        (adjustment.defence, "to each defence"),
    )
    figures = listed(f"{n:+} {what}".replace("-", "−") for n, what in amounts if n)
    return listed(verbs), figures


def combined(encounter: Encounter, main: Change, adjustment: Adjustment) -> Change:
    """Return the one change that makes a main change to the encounter and then the adjustment."""
    if not adjustment.size:
        return main

    def edit(encounter: Encounter, hidden: bool) -> Encounter:
        changed = main.edit(encounter, hidden)
        return _with_blocks(changed, adjusted_keys(changed), adjustment.applied_to)

    verbs, figures = _adjustment_words(adjustment)
    changed = main.edit(encounter, False)
    leaders = _leaders(changed)
    if len(leaders) == 1:
        who = leaders[0].block.name
    elif len(leaders) == len(_villain_groups(changed)):
        who = "Every villain"
    else:
        who = "Every villain except the Mooks"
    alone = len(adjusted_keys(changed)) == 1
    effect = f"{who if alone else 'the villains'} {verbs}"
    text = f"{main.text}, and make {effect}" if main.text else f"Make {effect}"
    return Change(text, edit, f"{main.details} {who} gets {figures}.".strip())


def _adding(block: Villain, count: int) -> Change:
    """Return the change that adds that many of a villain."""
    text = f"Add {count} × {block.name}" if count > 1 else f"Add {block.name}"
    return Change(text, lambda e, hidden: lineup.join(e, block, count, hidden=hidden))


def _removing(gone: Sequence[Combatant]) -> Change:
    """Return the change that takes out these combatants."""

    def edit(encounter: Encounter, _: bool) -> Encounter:
        leaving = Leave(targets=tuple(each.key for each in gone))
        return encounter_after(encounter, without_dice(scene_of(encounter), leaving).after)

    are_alike = len(gone) > 1 and len({each.character.name for each in gone}) == 1
    who = f"{len(gone)} × {gone[0].character.name}" if are_alike else listed(e.name for e in gone)
    return Change(f"Take out {who}", edit)


def _editing(group: _Group, edit: Callable[[Villain], Villain]) -> Edit:
    """Return the edit of an encounter that edits a group's stat blocks."""
    return lambda encounter, _: _with_blocks(encounter, group.keys, edit)


def _rescaling(group: _Group, scale: int) -> Change:
    """Return the change that puts a group at another Scale."""
    edit = _editing(group, lambda block: conversion.rescaled(block, scale))
    return Change(f"{group.block.name} at Scale {scale}", edit)


def _big_attacks(group: _Group) -> Iterator[MainChange]:
    """Yield changes that give a villain a limited Area form of their strongest usual attack."""
    usual = [each for each in group.block.attacks if not (each.uses or each.when or each.brings)]
    if not usual:
        return
    best = max(usual, key=lambda each: (each.effect.harm is not None, each.rank))
    name = f"Mighty {best.name}"[:LONGEST_NAME]
    if any(each.name == name for each in group.block.attacks):
        return
    for uses, ranks in BIG_ATTACKS:
        big = best.but(
            name=name,
            uses=uses,
            reach="no-roll",
            bonus=0,
            rank=conversion.clamped(best.rank + ranks),
            targets=BIG_ATTACK_TARGETS,
            flurry=False,
            note="",
        )
        change = Change(
            f"A big attack for {group.block.name}",
            _editing(group, partial(_with_deed, deed=big)),
            f"{uses_text(uses)}, an Area attack {counted(ranks, 'rank')} above {best.name}.",
        )
        yield MainChange("big attack", uses + ranks / 4, change)


def _with_deed(block: Villain, deed: VillainAttack | OtherAction) -> Villain:
    """Return the stat block with one more attack or action."""
    if isinstance(deed, VillainAttack):
        return block.but(attacks=(*block.attacks, deed))
    return block.but(actions=(*block.actions, deed))


def _reinforcements(group: _Group, mook: Villain, room: int) -> Iterator[MainChange]:
    """Yield changes that have a villain call for Mooks, who come a round later."""
    name = "Reinforcements"
    if len(group.members) > 1 or any(each.name == name for each in group.block.actions):
        return
    for count in (each for each in MOOKS_CALLED if each <= room):
        brings = Reinforcements(name=mook.name, count=count, in_rounds=1)
        call = OtherAction(name=name, uses=1, when="round-start", brings=brings)
        change = Change(
            f"Reinforcements for {group.block.name}",
            _editing(group, partial(_with_deed, deed=call)),
            f"{count} × {mook.name} are called as the next round starts, and come a round later.",
        )
        yield MainChange("reinforcements", count / 3, change, _adding(mook, count).edit)


def _removals(encounter: Encounter, groups: Sequence[_Group]) -> Iterator[MainChange]:
    """Yield changes that take out one, half or all of a group, but never the whole side."""
    everyone = sum(len(each.members) for each in groups)
    for group in groups[-MOST_VILLAINS_TRIED:]:
        # If whoever has the turn left, the next turn would start.
        members = [each for each in group.members if each.key != encounter.turn]
        each_size = 0.4 if group.block.role == "mook" else SIZE_OF_A_VILLAIN
        for count in sorted({1, len(members) // 2, len(members)}):
            if 0 < count <= len(members) and count < everyone:
                yield MainChange("fewer", count * each_size, _removing(members[-count:]))


def _newcomers(
    encounter: Encounter, ready: Sequence[Villain], *, helpers_come: bool
) -> Iterator[MainChange]:
    """Yield changes that bring in Mooks, or a villain of a faction that is present."""
    groups, boss = _villain_groups(encounter), _leaders(encounter)[0]
    room = MOST_COMBATANTS - len(encounter.combatants)
    names = {each.block.name for each in groups}
    factions = {each.block.faction for each in groups if each.block.faction}
    allies = [each for each in ready if each.faction in factions and each.name not in names]
    mooks = (e for e in (*(each.block for each in groups), *allies) if e.role == "mook")
    usual = villain_for("mook", usual_scale(boss.block.scale, "villain", "mook"), "Henchman")
    mook = next(mooks, usual)
    for count in (each for each in MOOKS_ADDED if each <= room):
        yield MainChange("Mooks", count / 3, _adding(mook, count))
    if helpers_come and boss.block.role != "mook":
        yield from _reinforcements(boss, mook, room)
    if room:
        for ally in [each for each in allies if each.role == "villain"][:MOST_VILLAINS_TRIED]:
            yield MainChange("ally", SIZE_OF_A_VILLAIN, _adding(ally, 1))


def _one_after_another(first: MainChange, second: MainChange) -> MainChange:
    """Return the main change that makes both of these."""

    def after_first(edit: Edit) -> Edit:
        return lambda encounter, hidden: edit(first.change.edit(encounter, hidden), hidden)

    words = second.change.text
    text = f"{first.change.text}; {words[0].lower()}{words[1:]}"
    return MainChange(
        f"{first.sort} and {second.sort}",
        first.size + second.size,
        Change(text, after_first(second.change.edit), second.change.details),
        after_first(second.estimated_as or second.change.edit),
    )


def _smaller_casts(encounter: Encounter) -> Iterator[MainChange]:
    """Yield changes that take out the least villain, and the least two, but never the leader."""
    villains = [each for group in _leaders(encounter) for each in group.members]
    spare = [each for each in villains[1:] if each.key != encounter.turn]
    for count in range(1, min(2, len(spare)) + 1):
        yield MainChange("fewer", count * SIZE_OF_A_VILLAIN, _removing(spare[-count:]))


def _additions(
    encounter: Encounter, ready: Sequence[Villain], *, helpers_come: bool
) -> Iterator[MainChange]:
    """Yield changes that bring someone in, or give the leader a big attack."""
    yield from _newcomers(encounter, ready, helpers_come=helpers_come)
    if (boss := _leaders(encounter)[0]).block.role != "mook":
        yield from _big_attacks(boss)


def main_changes(
    encounter: Encounter, ready: Sequence[Villain], *, helpers_come: bool
) -> Iterator[MainChange]:
    """Yield each main change that suits the encounter, starting with none at all.

    `ready` are the villains that may be brought in. `helpers_come` says whether the forecast plays
    the helpers that a stat block brings.
    """
    groups = _villain_groups(encounter)
    if not groups:
        return
    boss = _leaders(encounter)[0]
    yield MainChange("figures", 0, Change("", lambda encounter, _: encounter))
    removals = list(_removals(encounter, groups))
    yield from removals
    yield from _additions(encounter, ready, helpers_come=helpers_come)
    # A villain fewer shortens a fight, and an addition gives back the danger.
    for fewer in _smaller_casts(encounter) if boss.block.role != "mook" else ():
        if all(fewer.change.text != each.change.text for each in removals):
            yield fewer
        smaller = fewer.change.edit(encounter, False)
        for addition in _additions(smaller, ready, helpers_come=helpers_come):
            if addition.sort != "ally":
                yield _one_after_another(fewer, addition)
    for step in SCALE_STEPS:
        if not 1 <= (scale := boss.block.scale + step) <= 20:
            continue
        if step > 0 or _is_above_mooks(encounter, conversion.rescaled(boss.block, scale)):
            yield MainChange("Scale", abs(step), _rescaling(boss, scale), can_be_adjusted=False)
