"""Who is in an encounter, and in what order."""

import itertools
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from keeper.brightline.board.upkeep import with_board_as_prepared
from keeper.brightline.model.encounter import MOST_COMBATANTS, Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.holding import as_before_the_fight, as_combatant, outcomes_of
from keeper.brightline.play.scene import Scene, combatant_fighter, encounter_after, scene_of
from keeper.brightline.play.sides import is_beaten
from keeper.brightline.play.squads import free_names, with_squads_kept_apart
from keeper.brightline.play.turns import has_fallen, take_place
from keeper.core.errors import KeeperError
from keeper.core.identity import identity_of, same_character
from keeper.core.record import stem_for_numbering
from keeper.core.words import listed


def _last_copy_number(combatants: Sequence[Combatant], name: str) -> int:
    """Return the highest number that a copy of the character with that name has, or 0."""
    stem = re.escape(stem_for_numbering(name))
    # "Agent 47" is a name, and not the 47th Agent.
    copies = (each for each in combatants if each.character.name == name)
    numbered = (re.fullmatch(rf"{stem} (\d{{1,3}})", each.name) for each in copies)
    return max((int(found[1]) for found in numbered if found), default=0)


def join(
    encounter: Encounter,
    character: Hero | Villain,
    count: int = 1,
    *,
    hidden: bool = False,
    from_file: bool = False,
) -> Encounter:
    """Return the encounter with `count` copies of a character added at the end.

    All of one name are numbered, even one already here, unless that would give hidden newcomers
    away. Raise KeeperError if the encounter would hold too many.
    """
    if len(encounter.combatants) + count > MOST_COMBATANTS:
        raise KeeperError(f"An encounter holds {MOST_COMBATANTS} at most.")
    combatants = list(encounter.combatants)
    last = _last_copy_number(combatants, character.name)
    taken = {each.name for each in combatants}
    numbered_names = free_names(character.name, taken, first=last + 1)
    for at, each in enumerate(combatants):
        if each.name == character.name == each.character.name:
            name = next(numbered_names)
            # A new name on the players' screen would tell them that another has come.
            if each.hidden or not hidden:
                combatants[at] = each.but(name=name)
    key = encounter.last_key
    if isinstance(character, Hero):
        character = as_combatant(character)
    needs_number = last > 0 or count > 1 or character.name in taken
    for n in range(1, count + 1):
        name = next(numbered_names) if needs_number else character.name
        combatants.append(
            Combatant(
                key=key + n,
                name=name,
                character=character,
                hidden=hidden,
                from_file=from_file,
            )
        )
    return encounter.but(combatants=combatants)


def noting_removals(before: Encounter, after: Encounter) -> Encounter:
    """Return an edited encounter that leaves out the heroes removed, and not those added again."""
    was, now = (
        {each.key: identity_of(each.character) for each in encounter.heroes}
        for encounter in (before, after)
    )
    removed = [was[key] for key in was if key not in now]
    added = {now[key] for key in now if key not in was}
    if not (removed or added):
        return after
    left_out = [each for each in dict.fromkeys((*after.left_out, *removed)) if each not in added]
    return after.but(left_out=left_out[-MOST_COMBATANTS:])


def shifted(
    encounter: Encounter, keys: Collection[int], step: int, *, down_are_shown: bool = False
) -> Encounter:
    """Return the encounter with those keys moved up (-1) or down (1), past a whole squad.

    Those who are folded away as Down keep their places, and don't count as a step.
    """
    scene = scene_of(encounter)
    squads = scene.squads()
    rows = [[each.key for each in squad] for squad in squads]
    shown = [
        at
        for at, squad in enumerate(squads)
        if down_are_shown or not all(has_fallen(each, scene.turn) for each in squad)
    ]
    for ahead, behind in itertools.pairwise(shown if step < 0 else shown[::-1]):
        if set(keys).intersection(rows[behind]) and set(keys).isdisjoint(rows[ahead]):
            rows[ahead], rows[behind] = rows[behind], rows[ahead]
    order = [encounter.get(key) for squad in rows for key in squad]
    # Said now, because after this the order no longer tells who has had a turn.
    return encounter.but(combatants=order, begun=sorted(scene.begun))


def with_initiative(encounter: Encounter, keys: Collection[int], total: int) -> Encounter:
    """Return the encounter with those keys' squads moved to a corrected Initiative, and log it.

    The turn stays where it is, and nobody gains or loses one.
    """
    scene = with_squads_kept_apart(scene_of(encounter))
    moving = {member for key in keys for member in scene.squad_keys(key)}
    order = [each for each in scene.fighters if each.key not in moving]
    corrected = [each for each in scene.fighters if each.key in moving]
    for each in corrected:
        take_place(order, replace(each, place=total))
    encounter = encounter_after(encounter, scene._replace(fighters=tuple(order)))
    names = listed(each.name for each in corrected)
    return encounter.with_log_entry(f"The GM corrects Initiative to {total} for {names}.")


def with_each(encounter: Encounter, keys: Collection[int], **changes: object) -> Encounter:
    """Return the encounter with those fields changed for each of those combatants."""
    return encounter.but(
        combatants=[e.but(**changes) if e.key in keys else e for e in encounter.combatants]
    )


def reset(encounter: Encounter, *, keep_party: bool = False) -> Encounter:
    """Return the encounter with no harm, turns, log or helpers, and its villains hidden again.

    The heroes leave or, with `keep_party`, stay as they stood before the fight. Nothing is handed
    back to their files. Tokens, doors and fog go back to how the GM prepared them.
    """
    fresh = []
    for each in encounter.combatants:
        if each.is_hero and keep_party:
            fresh.append(as_before_the_fight(each).but(initiative=None, turned=False))
        elif not (each.is_hero or each.helper):
            hidden = each.hidden or bool(combatant_fighter(each).side)
            unhurt = each.but(harm=None, turned=False, prepared_hidden=None)
            fresh.append(unhurt.but(initiative=None, apart=False, hidden=hidden))
    no_turns = encounter.but(
        combatants=fresh, round=0, turn=None, begun=(), delayed=(), acted=(), surprised=()
    )
    left_out = encounter.left_out if keep_party else ()
    unplayed = no_turns.but(log=(), fight="", wrapped_up=False, left_out=left_out)
    return with_board_as_prepared(unplayed)


def as_prepared(encounter: Encounter) -> Encounter:
    """Return the encounter as the GM prepared it, without the party.

    One that has been played is reset, but only those who were hidden beforehand are hidden.
    """
    if encounter.has_begun:
        fresh = reset(encounter)
    else:
        cast = [each for each in encounter.combatants if not (each.is_hero or each.helper)]
        fresh = encounter.but(combatants=cast, turn=None, wrapped_up=False, left_out=())
        fresh = with_board_as_prepared(fresh)
    hidden = {each.key: _was_prepared_hidden(each) for each in encounter.combatants}
    return fresh.but(
        combatants=[e.but(hidden=hidden[e.key], prepared_hidden=None) for e in fresh.combatants]
    )


def _was_prepared_hidden(combatant: Combatant) -> bool:
    """Return whether the GM had a combatant hidden when they prepared the encounter."""
    return combatant.hidden if combatant.prepared_hidden is None else combatant.prepared_hidden


def villains_if_all_hidden(scene: Scene) -> list[int]:
    """Return the keys of those on the villains' side if every one is hidden, and otherwise none."""
    villains = [each for each in scene.fighters if each.side == "villains"]
    return [each.key for each in villains] if all(each.hidden for each in villains) else []


def side_out(scene: Scene) -> str:
    """Return "villains" or "heroes" if all of that side are out of the fight, or else "".

    Before Initiative it is always "". If both sides are out, it is "villains".
    """
    if not scene.round:
        return ""
    if is_beaten(scene, "villains"):
        return "villains"
    return "heroes" if is_beaten(scene, "heroes") else ""


def _same_hero_among(others: Sequence[Combatant], hero: Combatant) -> Combatant | None:
    """Return the one who is that hero. A file that was copied and renamed is somebody else."""
    alike = [each for each in others if same_character(each.character, hero.character)]
    same_file = (each for each in alike if each.file == hero.file)
    namesakes = (each for each in alike if each.character.name == hero.character.name)
    return next(itertools.chain(same_file, namesakes), None)


def carry_party(here: Encounter, there: Encounter) -> Encounter:
    """Return `there` with the heroes of `here` as they stand, adding those whom it lacks.

    One who is there already keeps their place, and keeps their state if only `there` holds them.
    One whom the GM removed from `there` stays out. Raise KeeperError if there is no room.
    """
    waiting = there.heroes
    for hero in here.heroes:
        twin = _same_hero_among(waiting, hero)
        if twin:
            waiting.remove(twin)
        elif identity_of(hero.character) in there.left_out:
            continue
        else:
            there = join(there, hero.character.but(name=hero.name))
            twin = there.combatants[-1]
        if twin.outcome and not hero.outcome:
            # That fight holds them already, and this one only shows them as it has them.
            continue
        arrived = hero.with_status(hero.status.apart_from_others()).but(
            key=twin.key,
            name=twin.name if hero.name == hero.character.name else hero.name,
            initiative=twin.initiative,
            side=twin.side,
            square=twin.square,
            prepared_square=twin.prepared_square,
            off_board=twin.off_board,
            gone=twin.gone,
            outcome="",
            carried_on=outcomes_of(hero),
        )
        there = there.replacing(arrived)
    return there


def with_hidden(
    encounter: Encounter, keys: Collection[int], hidden: bool, *, in_play: bool = False
) -> Encounter:
    """Return the encounter with those keys hidden or revealed. In a fight, that is logged.

    Once it has begun, or with `in_play`, how they were prepared is kept for `as_prepared`.
    """

    def changed(each: Combatant) -> Combatant:
        prepared = _was_prepared_hidden(each) if in_play or encounter.has_begun else hidden
        return each.but(hidden=hidden, prepared_hidden=None if prepared == hidden else prepared)

    names = listed(e.name for e in encounter.combatants if e.key in keys and e.hidden != hidden)
    encounter = encounter.but(
        combatants=[changed(e) if e.key in keys else e for e in encounter.combatants]
    )
    if not (names and encounter.round):
        return encounter
    return encounter.with_log_entry(f"The GM {'hides' if hidden else 'reveals'} {names}.")


def with_others_hidden(encounter: Encounter) -> Encounter:
    """Return the encounter with everyone hidden but the heroes and their helpers."""
    others = [
        each.key
        for each in encounter.combatants
        if not each.is_hero and (each.helper is None or each.helper.for_villains)
    ]
    return with_hidden(encounter, others, True, in_play=True)


def guest_after(hero: Hero, played: Hero) -> Hero:
    """Return a hero's file after they have been helped from someone else's sheet.

    That is `played`, with each timed effect that is new since `hero` run by their own turns.
    """
    given = [each for each in played.status.timed if each not in hero.status.timed]
    status = played.status.but(timed=[e for e in played.status.timed if e not in given])
    for each in given:
        # Their helper is not in this hero's own scene, so it is their own turns that count.
        status = status.with_timed(each.but(by=None))
    return played.but(status=status)
