"""Who is in an encounter, and in what order."""

import re
from collections.abc import Collection, Sequence
from functools import partial

from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.model.encounter import MOST_COMBATANTS, Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.harm import OUT
from keeper.brightline.play.scene import Scene, combatant_fighter, scene_of
from keeper.core.comparison import paired
from keeper.core.errors import KeeperError
from keeper.core.identity import same_character
from keeper.core.merging import merged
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
    # "Agent 47" is a name, and not the 47th Agent.
    copies_here = (each for each in combatants if each.character.name == character.name)
    numbered = (re.fullmatch(rf"{re.escape(stem)} (\d{{1,3}})", each.name) for each in copies_here)
    last = max((int(found[1]) for found in numbered if found), default=0)
    for at, each in enumerate(combatants):
        if each.name == character.name == each.character.name:
            last += 1
            # A new name on the players' screen would tell them that another has come.
            if each.hidden or not hidden:
                combatants[at] = each.but(name=f"{stem} {last}")
    key = encounter.last_key
    filed = character.status if isinstance(character, Hero) and source else None
    if isinstance(character, Hero):
        character = character.but(others=(), status=character.status.apart_from_others())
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
                filed_status=filed,
            )
        )
    return encounter.but(combatants=combatants)


def shifted(encounter: Encounter, keys: Collection[int], step: int) -> Encounter:
    """A whole squad is passed in one step."""
    scene = scene_of(encounter)
    rows = [[each.key for each in squad] for squad in scene.squads()]
    moving = [at for at, squad in enumerate(rows) if squad[0] in keys or squad[-1] in keys]
    for at in moving if step < 0 else moving[::-1]:
        if 0 <= at + step < len(rows) and set(keys).isdisjoint(rows[at + step]):
            rows[at], rows[at + step] = rows[at + step], rows[at]
    order = [encounter.get(key) for squad in rows for key in squad]
    # Said now, because after this the order no longer tells who has had a turn.
    return encounter.but(combatants=order, begun=sorted(scene.begun))


def with_each(encounter: Encounter, keys: Collection[int], **changes: object) -> Encounter:
    return encounter.but(
        combatants=[e.but(**changes) if e.key in keys else e for e in encounter.combatants]
    )


def reset(encounter: Encounter) -> Encounter:
    """For another table: no party, no harm and no log. The villains are hidden again."""
    fresh = [
        e.but(
            harm=None,
            initiative=None,
            apart=False,
            hidden=e.hidden or bool(combatant_fighter(e).side),
        )
        for e in encounter.combatants
        if not (e.is_hero or e.helper)
    ]
    return encounter.but(combatants=fresh, round=0, turn=None, begun=(), delayed=(), log=())


def side_out(scene: Scene) -> str:
    """The side that has nobody left who can act for it, if there is one."""
    for side in ("villains", "heroes") if scene.round else ():
        members = [each for each in scene.fighters if each.side == side]
        if members and all(not OUT.isdisjoint(each.conditions) for each in members):
            return side
    return ""


def is_behind(combatant: Combatant, filed: Hero | Villain) -> bool:
    """Whether their file has other numbers than this copy."""
    own, fresh = combatant.character, refreshed(combatant, filed).character
    if isinstance(own, Hero) and isinstance(fresh, Hero):
        return (own.build, own.status) != (fresh.build, fresh.status)
    return fresh != own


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
            character=hero.with_status(hero.status.apart_from_others()).character,
            name=name,
            hidden=hero.hidden,
            source=linked.source,
            copies=linked.copies,
            filed_status=hero.filed_status,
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
    passing = [was for was, now in pairs if was and not now and was.paid_by == "scene"]
    hero = equipped(hero, played.homebrew) if passing else hero
    hero = hero.but(status=played.status, powers=[*powers, *passing])
    return trimmed(hero) if passing else hero


def _joint_status(combatant: Combatant, filed: Hero) -> Status:
    """The fight's, with whatever their file has gained or lost meanwhile, such as Shine."""
    base, played, theirs = combatant.filed_status, combatant.status, filed.status
    if base is None or theirs in (base, played.apart_from_others()):
        return played
    joint: Status = merged(base, theirs.apart_from_others(), played)
    return joint.but(shine=played.shine).more_shine(theirs.shine - base.shine)


def in_step_with(combatant: Combatant, filed: Hero) -> Combatant:
    """For when their file has just taken their status."""
    status = (
        combatant.status if filed.status == combatant.status.apart_from_others() else filed.status
    )
    return combatant.with_status(status).but(filed_status=filed.status)


def refreshed(combatant: Combatant, character: Hero | Villain) -> Combatant:
    """The file's numbers, with the fight's harm."""
    old = combatant.character
    if isinstance(old, Hero) and isinstance(character, Hero):
        played = old.but(status=_joint_status(combatant, character))
        combatant = combatant.but(filed_status=character.status)
        character = with_play_state(character, played).but(others=())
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
    return with_hidden(
        encounter, [e.key for e in encounter.combatants if not (e.is_hero or e.helper)], True
    )


def written_back(hero: Hero, combatant: Combatant) -> Hero:
    """A hero's file, with how they stand at the end of an encounter."""
    played = combatant.character
    assert isinstance(played, Hero)
    return with_play_state(
        hero, played.but(status=_joint_status(combatant, hero).apart_from_others())
    )


def guest_after(hero: Hero, played: Hero) -> Hero:
    """A hero's file, after they have been helped from someone else's sheet."""
    given = [each for each in played.status.timed if each not in hero.status.timed]
    status = played.status.but(timed=[e for e in played.status.timed if e not in given])
    for each in given:
        # Their helper is not in this hero's own scene, so it is their own turns that count.
        status = status.with_timed(each.but(by=None))
    return played.but(status=status)
