"""A fight holds its heroes' play state from its first roll or change of status until Wrap up.

Until then a hero in an encounter is simply their file. While a fight holds them, their file gives
their build and the fight gives the rest. After Wrap up they are their file again, and play in the
ended scene goes straight there, until the GM rolls Initiative for another fight.
"""

from collections.abc import Callable
from functools import lru_cache

from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.model.choices import Power
from keeper.brightline.model.encounter import MOST_CARRIED, Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.play_state import Amount, PlayState, Switch
from keeper.brightline.model.status import MOST_DINGED, Status
from keeper.brightline.play.scene import scene_of
from keeper.brightline.play.sides import is_beaten
from keeper.core.caching import Same
from keeper.core.items import is_derived
from keeper.core.merging import merged


def hero_of(combatant: Combatant) -> Hero:
    """Return a combatant's character, who must be a hero."""
    assert isinstance(combatant.character, Hero)
    return combatant.character


def as_combatant(hero: Hero) -> Hero:
    """Return a hero as an encounter keeps them: without what only their own file has a use for."""
    status = hero.status.apart_from_others()
    return hero.but(others=(), status=status, lineage=None, handed_over=())


def _switch_of(power: Power) -> Switch:
    """Return the part of a power that play changes: whether it is on, and its faded ranks."""
    return Switch(id=power.id, active=bool(power.active), faded=power.faded)


def play_state_of(hero: Hero) -> PlayState:
    """Return what play changes of a hero: status, powers' switches and fading, and resources."""
    return PlayState(
        status=hero.status,
        switches=tuple(map(_switch_of, hero.powers)),
        amounts=tuple(Amount(id=each.id, current=each.current) for each in hero.resources),
    )


def joint_status(base: Status, mine: Status, theirs: Status) -> Status:
    """Return `base` with both sides' changes. Their gains and losses of Dinged and Shine add up."""
    if mine == base or theirs == base:
        return theirs if mine == base else mine
    joint: Status = merged(base, mine, theirs)
    dinged = max(0, min(MOST_DINGED, mine.dinged + theirs.dinged - base.dinged))
    return joint.but(dinged=dinged, shine=theirs.shine).more_shine(mine.shine - base.shine)


def _gained_for_the_scene(hero: Hero, base: PlayState, played: Hero) -> list[Power]:
    """Return the powers that `played` has been lent or has invented since `base`."""
    known = {each.id for each in hero.powers} | {each.id for each in base.switches}
    return [each for each in played.powers if each.paid_by == "scene" and each.id not in known]


def _joint_powers(hero: Hero, base: PlayState, played: Hero) -> list[Power]:
    """Return the hero's powers as play has switched, faded, lent and taken them since `base`."""
    before = {each.id: each for each in base.switches}
    after = {each.id: each for each in played.powers}
    # In a suite that has gained a member, carrying the switches over could turn on two.
    grown = {each.suite_key for each in hero.powers if each.suite and each.id not in after}
    powers = []
    for power in hero.powers:
        if (now := after.get(power.id)) is None:
            if power.paid_by != "scene" or power.id not in before:
                powers.append(power)
        elif _switch_of(now) == before.get(power.id):
            powers.append(power)
        else:
            active = power.active if power.suite_key in grown else now.active
            powers.append(power.but(active=active, faded=now.faded))
    return powers + _gained_for_the_scene(hero, base, played)


def with_play(hero: Hero, base: PlayState, played: Hero, status: Status) -> Hero:
    """Return the hero with that status, and whatever else `played` has changed since `base`."""
    before = {each.id: each.current for each in base.amounts}
    spent = {e.id: e.current for e in played.resources if before.get(e.id, e.current) != e.current}
    resources = [e.but(current=spent[e.id]) if e.id in spent else e for e in hero.resources]
    powers = _joint_powers(hero, base, played)
    if [each.id for each in powers] == [each.id for each in hero.powers]:
        return hero.but(status=status, powers=powers, resources=resources)
    # A power that was lent or invented may be homebrew that the hero's file doesn't carry.
    hero = equipped(hero, played.homebrew)
    return trimmed(hero.but(status=status, powers=powers, resources=resources))


def played_on(hero: Hero, combatant: Combatant) -> Hero:
    """Return the hero of a file, with what the fight has changed. The file's changes stay too."""
    played = hero_of(combatant)
    in_file = hero.status.apart_from_others()
    base = combatant.filed or PlayState(status=in_file)
    # Format 2 wrote a status back without recording that it had.
    is_written = is_derived(combatant.outcome) and in_file == played.status.apart_from_others()
    if is_written:
        status = played.status
    else:
        status = joint_status(base.status.apart_from_others(), in_file, played.status)
    return with_play(hero, base, played, status)


def outcomes_of(combatant: Combatant) -> tuple[str, ...]:
    """Return the ids of the outcomes that a combatant's state includes, with the latest last."""
    return tuple(filter(None, (*combatant.carried_on, combatant.outcome)))[-MOST_CARRIED:]


def holds(combatant: Combatant, hero: Hero) -> bool:
    """Return whether a combatant has play state that this hero's file has not been handed."""
    return bool(combatant.outcome) and combatant.outcome not in hero.handed_over


def is_present_fight(combatant: Combatant, hero: Hero) -> bool:
    """Return whether a combatant is how that hero now stands, wherever they are shown.

    Format 2 kept no record of which unfinished fight came last. So one of its fights gives way as
    soon as the hero has been handed anything else.
    """
    return holds(combatant, hero) and not (is_derived(combatant.outcome) and hero.handed_over)


def _is_finished(encounter: Encounter) -> bool:
    """Return whether an encounter's scene has ended, or its villains are beaten."""
    return encounter.is_over or is_beaten(scene_of(encounter), "villains")


def shows_on_sheet(encounter: Encounter, combatant: Combatant, hero: Hero) -> bool:
    """Return whether a hero's sheet and seat show them as this encounter has them.

    A finished fight of format 1 or 2 may have been written back long ago, with no record of that.
    So it keeps its harm to itself, until it is wrapped up or played again.
    """
    if not is_present_fight(combatant, hero):
        return False
    return not (is_derived(combatant.outcome) and _is_finished(encounter))


def in_step_with(combatant: Combatant, hero: Hero, holder: Combatant | None) -> Combatant:
    """Return a combatant as their file and the fight that holds them, if any, now have them.

    `hero` is their file. `holder` is who they are in the fight that holds them, which may be
    `combatant` itself, or None if no fight does.
    """
    return _in_step_with(Same(combatant), Same(hero), Same(holder))


# Every open encounter asks about all its heroes after each edit, which changes few of them.
@lru_cache(maxsize=256)
def _in_step_with(
    same_combatant: Same[Combatant], same_hero: Same[Hero], same_holder: Same[Combatant | None]
) -> Combatant:
    combatant, holder = same_combatant.value, same_holder.value
    in_file = as_combatant(same_hero.value)
    if holder is None:
        fresh = combatant.but(outcome="", carried_on=(), filed=None).with_character(in_file)
    elif holder is combatant:
        live = played_on(in_file, holder)
        fresh = combatant.but(filed=play_state_of(in_file)).with_character(live)
    else:
        fresh = combatant.but(
            outcome="", carried_on=outcomes_of(holder), filed=play_state_of(in_file)
        ).with_character(as_combatant(played_on(in_file, holder)))
    fresh = fresh.but(from_file=True)
    return combatant if fresh == combatant else fresh


def _has_been_played(before: Encounter, after: Encounter) -> bool:
    """Return whether an edit changed the log, the turn or how a hero stands.

    A hero joining a fight that is under way counts too.
    """
    was = {each.key: hero_of(each) for each in before.heroes}
    joins_a_fight = after.round and any(each.key not in was for each in after.heroes)
    has_moved_on = (after.round, after.turn) != (before.round, before.turn)
    if joins_a_fight or has_moved_on or after.log != before.log:
        return True
    return any(
        play_state_of(was[each.key]) != play_state_of(hero_of(each))
        for each in after.heroes
        if each.key in was and each.character is not was[each.key]
    )


def started(before: Encounter, after: Encounter, fresh_id: Callable[[], str]) -> Encounter:
    """Return `after` with its fight begun, and every hero held from how they stood in `before`."""
    was = {each.key: each for each in before.heroes}
    for each in after.heroes:
        if not each.outcome or is_derived(each.outcome):
            filed = each.filed or play_state_of(hero_of(was.get(each.key, each)))
            held = each.but(outcome=fresh_id(), carried_on=outcomes_of(each), filed=filed)
            after = after.replacing(held)
    if after.wrapped_up or not after.fight:
        return after.but(fight=fresh_id(), wrapped_up=False)
    return after


def is_after_wrap_up(before: Encounter, after: Encounter) -> bool:
    """Return whether an edit is of a scene that is wrapped up, and rolls no new Initiative."""
    return all(each.wrapped_up and not each.round for each in (before, after))


def started_if_played(
    before: Encounter, after: Encounter, fresh_id: Callable[[], str]
) -> Encounter:
    """Return an edited encounter. If the edit was play before Wrap up, it now holds its heroes."""
    if is_after_wrap_up(before, after):
        return after
    return started(before, after, fresh_id) if _has_been_played(before, after) else after


def played_after_wrap_up(before: Encounter, after: Encounter) -> list[Combatant]:
    """Return each hero whose play state an edit of an ended scene changed, and it doesn't hold."""
    if not is_after_wrap_up(before, after):
        return []
    was = {each.key: play_state_of(hero_of(each)) for each in before.heroes if not each.outcome}
    return [e for e in after.heroes if e.key in was and play_state_of(hero_of(e)) != was[e.key]]


def with_play_between(hero: Hero, before: Combatant, after: Combatant) -> Hero:
    """Return a hero with the change of play state from `before` to `after`. Their own stay too."""
    was, now = before.status.apart_from_others(), after.status.apart_from_others()
    status = joint_status(was, hero.status, now)
    return with_play(hero, play_state_of(hero_of(before)), hero_of(after), status)


def with_earlier_state(encounter: Encounter, stored: Encounter) -> Encounter:
    """Return an encounter with its own state for each hero who has gone on to another fight.

    It shows them as that fight has them. If that fight is reset, this one holds them again.
    `stored` is the encounter as it was saved, from which that state comes.
    """
    earlier = {each.key: each for each in stored.heroes if each.outcome}
    for each in encounter.heroes:
        own = earlier.get(each.key)
        if own and not each.outcome and own.outcome in each.carried_on:
            held = each.but(outcome=own.outcome, carried_on=own.carried_on, filed=own.filed)
            encounter = encounter.replacing(held.with_character(own.character))
    return encounter


def released(combatant: Combatant) -> Combatant:
    """Return a combatant whom the fight no longer holds."""
    return combatant.but(outcome="", carried_on=(), filed=None)


def as_before_the_fight(combatant: Combatant) -> Combatant:
    """Return a hero as they stood when the fight took them, and no longer held."""
    if (filed := combatant.filed) is None:
        return released(combatant)
    hero = hero_of(combatant)
    switches = {each.id: each for each in filed.switches}
    amounts = {each.id: each.current for each in filed.amounts}
    powers = [
        e.but(active=switches[e.id].active, faded=switches[e.id].faded) if e.id in switches else e
        for e in hero.powers
        if e.id in switches or e.paid_by != "scene"
    ]
    resources = [each.but(current=amounts.get(each.id, each.current)) for each in hero.resources]
    hero = hero.but(status=filed.status, powers=powers, resources=resources)
    return released(combatant).but(character=hero)


def handed_over(hero: Hero, combatant: Combatant) -> Hero:
    """Return a hero's file with the fight's outcome, unless it has been given that already."""
    if not holds(combatant, hero):
        return hero
    after = played_on(hero, combatant)
    return after.but(status=after.status.apart_from_others()).recording(*outcomes_of(combatant))


def with_change(current: Hero, before: Hero, after: Hero) -> Hero:
    """Return a hero with the change from `before` to `after`, and all that they have had since.

    If the change gave or took back a handover, and the hero shows that already, it is not made.
    """
    now, was, wanted = (set(each.handed_over) for each in (current, before, after))
    if was != wanted and all((each in now) == (each in wanted) for each in was ^ wanted):
        return current
    joint: Hero = merged(before, after, current)
    return joint.but(status=joint_status(before.status, after.status, current.status))
