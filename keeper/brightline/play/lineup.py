"""Who is in an encounter, and in what order."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from keeper.brightline.model.encounter import MOST_COMBATANTS, Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.checks import Roll
from keeper.brightline.play.fighter import combatant_fighter
from keeper.core.comparison import paired
from keeper.core.errors import KeeperError
from keeper.core.identity import same_character
from keeper.core.words import listed


def join(
    encounter: Encounter,
    character: Hero | Villain,
    count: int = 1,
    source: str = "",
    *,
    hidden: bool = False,
    copies: Sequence[str] = (),
) -> Encounter:
    """Several of one name are numbered, and so is one of them that was here alone."""
    if len(encounter.combatants) + count > MOST_COMBATANTS:
        raise KeeperError(f"An encounter holds {MOST_COMBATANTS} at most.")
    stem, combatants = character.name[:75].rstrip(), list(encounter.combatants)
    numbered = (re.fullmatch(rf"{re.escape(stem)} (\d{{1,3}})", each.name) for each in combatants)
    last = max((int(found[1]) for found in numbered if found), default=0)
    for at, each in enumerate(combatants):
        if each.name == character.name:
            last += 1
            # A new name on the players' screen would tell them that another has come.
            if each.hidden or not hidden:
                combatants[at] = each.but(name=f"{stem} {last}")
    # The log's too, so that no one inherits what was said of somebody who left.
    used = [*(each.key for each in combatants), *(key for e in encounter.log for key in e.names)]
    key = max(used, default=0)
    for n in range(1, count + 1):
        name = f"{stem} {last + n}" if last or count > 1 else character.name
        combatants.append(
            Combatant(
                key=key + n,
                name=name,
                character=character,
                source=source,
                hidden=hidden,
                copies=copies,
            )
        )
    return encounter.but(combatants=combatants)


def leave(encounter: Encounter, keys: Collection[int]) -> Encounter:
    """If it was their turn, it passes to the next."""
    order, turn, round_ = (
        [each.key for each in encounter.combatants],
        encounter.turn,
        encounter.round,
    )
    staying = [key for key in order if key not in keys]
    if turn is not None and turn in keys:
        later = [key for key in order[order.index(turn) :] if key in staying]
        turn = next(iter(later or staying), None)
        round_ = round_ + (not later) if staying else 0
    # What was kept from the players must not come out because its subject has gone.
    secret = {each.key for each in encounter.combatants if each.hidden and each.key in keys}
    log = [e if secret.isdisjoint(e.names) else e.but(public="", names=()) for e in encounter.log]
    return encounter.but(
        combatants=list(map(encounter.get, staying)), turn=turn, round=round_, log=log
    )


def shifted(encounter: Encounter, key: int, step: int) -> Encounter:
    others = [each for each in encounter.combatants if each.key != key]
    at = [each.key for each in encounter.combatants].index(key)
    others.insert(max(0, at + step), encounter.get(key))
    return encounter.but(combatants=others)


def with_initiative(encounter: Encounter, faces: Mapping[int, int]) -> Encounter:
    """Those who rolled take their places; the rest keep theirs. The higher bonus wins a tie."""
    bonuses = {each.key: combatant_fighter(each).initiative for each in encounter.combatants}

    def rank(each: Combatant) -> tuple[float, int]:
        return float("-inf") if each.initiative is None else each.initiative, bonuses[
            each.key
        ].value

    order = [each for each in encounter.combatants if each.key not in faces]
    afresh = not order or not encounter.round
    encounter = encounter.but(round=0) if afresh else encounter
    for key, face in faces.items():
        total = Roll(face, bonuses[key]).total
        placed = encounter.get(key).but(initiative=total.value)
        order.insert(
            next((at for at, e in enumerate(order) if rank(e) < rank(placed)), len(order)), placed
        )
        public = f"{placed.name}: Initiative {total.value}" if placed.is_hero else ""
        encounter = encounter.with_log_entry(
            f"{placed.name}: {total.explained('Initiative')}", public, key
        )
    encounter = encounter.but(combatants=order)
    if afresh and order:
        return encounter.but(round=1, turn=order[0].key).with_log_entry("Round 1")
    return encounter


def for_party(encounter: Encounter, edit: Callable[[Hero], Hero]) -> Encounter:
    return encounter.but(
        combatants=[
            each.but(character=edit(each.character)) if isinstance(each.character, Hero) else each
            for each in encounter.combatants
        ]
    )


def _same_hero(one: Combatant, other: Combatant) -> bool:
    """Two files are two heroes, even if one was copied from the other."""
    apart = one.source and other.source and one.source != other.source
    return not apart and same_character(one.character, other.character)


def carry_party(here: Encounter, there: Encounter) -> Encounter:
    """With their harm and their files. One who is there already is brought up to date."""
    waiting = there.heroes
    for hero in here.heroes:
        twins = [each for each in waiting if _same_hero(each, hero)]
        if twins:
            waiting.remove(twin := min(twins, key=lambda each: each.source != hero.source))
        else:
            there = join(there, hero.character.but(name=hero.name))
            twin = there.combatants[-1]
        name = twin.name if hero.name == hero.character.name else hero.name
        linked = hero if hero.source else twin
        arrived = partial(
            Combatant.but,
            character=hero.character,
            name=name,
            hidden=hero.hidden,
            source=linked.source,
            copies=linked.copies,
        )
        there = there.changing(twin.key, arrived)
    return there


def with_play_state(hero: Hero, played: Hero) -> Hero:
    """One version's build with another's status, switches and Fading."""
    pairs = paired(
        played.powers, hero.powers, lambda power: (power.power, power.label, power.suite_key)
    )
    # In a suite that has gained a member, carrying the switches over could turn on two.
    grown = {now.suite_key for was, now in pairs if now and now.suite and not was}
    powers = [
        now.but(faded=was.faded, active=now.active if now.suite_key in grown else was.active)
        if was
        else now
        for was, now in pairs
        if now
    ]
    return hero.but(status=played.status, powers=powers)


def refreshed(combatant: Combatant, character: Hero | Villain) -> Combatant:
    """The file's numbers, with the fight's harm."""
    old = combatant.character
    if isinstance(old, Hero) and isinstance(character, Hero):
        character = with_play_state(character, old)
    name = combatant.name.replace(old.name, character.name, 1)
    return combatant.but(character=character, name=name if len(name) <= 80 else combatant.name)


def with_hidden(encounter: Encounter, keys: Collection[int], hidden: bool) -> Encounter:
    names = listed(e.name for e in encounter.combatants if e.key in keys and e.hidden != hidden)
    encounter = encounter.but(
        combatants=[e.but(hidden=hidden) if e.key in keys else e for e in encounter.combatants]
    )
    if not (names and encounter.round):
        return encounter
    return encounter.with_log_entry(f"{'Hidden' if hidden else 'Revealed'}: {names}")


def with_others_hidden(encounter: Encounter) -> Encounter:
    return with_hidden(encounter, [e.key for e in encounter.combatants if not e.is_hero], True)
