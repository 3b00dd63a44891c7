"""A hero's or a helper's rolls as their player may know them: their own sum, and nobody else's."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from keeper.brightline.build.switches import stopped_by_harm
from keeper.brightline.model.encounter import MOST_COMBATANTS, Outcome, OwnRoll
from keeper.brightline.model.traits import condition_names, name_of
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.actions import MakeAttack, MakeCheck, MakePowerCheck, Nullify
from keeper.brightline.play.checks import Roll
from keeper.brightline.play.events import (
    ActionTaken,
    Attacked,
    Checked,
    Contest,
    Event,
    HazardResult,
    InitiativeRolled,
    Replaced,
    Resisted,
    RoundBegan,
    SceneEnded,
    Spared,
)
from keeper.brightline.play.fighter import Participant
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.text import stories
from keeper.core.record import LONGEST_REMARK
from keeper.core.total import Total
from keeper.core.words import listed, number, sentence

_Rolled = Attacked | Checked | Resisted | InitiativeRolled


def is_gm_only(action: BaseAction) -> bool:
    """Return whether an action is a check of which even its heroes' players are told nothing."""
    return isinstance(action, MakeCheck) and action.gm_only


def is_secret(event: Event, result: Playthrough) -> bool:
    """Return whether an event is between one player and the GM."""
    event = event.event if isinstance(event, Replaced) else event
    if not result.secret or isinstance(event, RoundBegan | SceneEnded):
        return False
    # Everyone sees such as an Interpose, though the roll that follows it is secret.
    is_theirs = event.who.key in result.secret and not isinstance(event, ActionTaken)
    return result.is_all_secret or is_theirs


def is_a_players(
    event: Event | None, result: Playthrough, on_phones: Collection[int], unseen: Collection[int]
) -> bool:
    """Return whether an event, or with None an action's changes, is of a phone's own rolling.

    What someone hidden or `unseen` has brought about never is, since it would tell of them.
    """
    action = result.action
    actors = filter(None, map(result.before.find, action.actors))
    if not on_phones or is_gm_only(action) or any(e.hidden or e.key in unseen for e in actors):
        return False
    if isinstance(action, MakeAttack) and action.actor in on_phones:
        return True
    event = event.event if isinstance(event, Replaced) else event
    if event is None or isinstance(event, RoundBegan | SceneEnded):
        return False
    return event.who.key in on_phones


def _is_seen(who: Participant | None, unseen: Collection[int]) -> bool:
    return who is None or not (who.hidden or who.key in unseen)


def _summed(who: Participant, title: str, face: int, total: Total) -> OwnRoll:
    return OwnRoll(
        who=who.key,
        title=title,
        face=face,
        total=number(total.value),
        working=total.working[:LONGEST_REMARK],
    )


def _rolled(who: Participant, name: str, roll: Roll) -> OwnRoll:
    return _summed(who, roll.titled(name), roll.face, roll.total)


def _as_one_note(notes: Sequence[str]) -> str:
    return " ".join(map(sentence, notes))[:LONGEST_REMARK]


def _attack(event: Attacked, unseen: Collection[int]) -> OwnRoll | None:
    """Return an attack as it went against those in sight, or None if it was at none of them."""
    results = tuple(each for each in event.results if _is_seen(each.target, unseen))
    if not results:
        return None
    if roll := results[0].roll:
        own = _rolled(event.who, event.attack.name, roll)
    else:
        total = f"DC {event.attack.dc.value}"
        own = OwnRoll(who=event.who.key, title=event.attack.name, total=total)
    seen = Attacked(event.who, event.attack, results)
    verdict, good = stories.attack_verdict(seen)
    missed = [each.target for each in results if each.target and not each.hit] if good else []
    notes = stories.attack_notes(seen)
    if results[0].target is None and (hit := results[0].hit):
        notes = (stories.how_it_is_resisted(hit), *notes)
    return own.but(
        targets=[each.target.key for each in results if each.target],
        verdict=verdict,
        good=good,
        outcomes=[Outcome(who=each.key, text="is missed") for each in missed],
        note=_as_one_note(notes),
    )


def _check(event: Checked, result: Playthrough) -> OwnRoll:
    """Return a check. Its Difficulty is told only if its player or their sheet gave it."""
    action, check, band = result.action, event.check, event.band
    name = name_of(check.trait) if check.trait else "Check"
    if isinstance(action, MakePowerCheck | Nullify) and not check.trait:
        name = result.before.get(action.actor).power(action.power).name
    own = _rolled(event.who, name, event.roll)
    is_the_gms = (
        isinstance(action, MakeCheck)
        and action.difficulty is not None
        and not action.is_difficulty_known
    )
    if band is None or (is_the_gms and not result.before.lone):
        return own
    own = own.but(good=band.success)
    if isinstance(action, MakeCheck):
        note = _as_one_note(stories.check_notes(event))
        return own.but(verdict=f"{band} against {check.difficulty}", note=note)
    gained = check.steps[: band.steps] if band.success else ()
    return own.but(verdict="Success" if band.success else "Failure", note="".join(gained[-1:]))


def _switched_off(result: Playthrough, key: int) -> list[str]:
    """Return the names of a hero's powers that an action's harm has switched off."""
    was, now = result.before.find(key), result.after.find(key)
    if not (was and now and now.sheet):
        return []
    stopped = (now.sheet.built[at] for at in stopped_by_harm(now.sheet.hero))
    return [each.name for each in stopped if each.power.id not in was.status.knocked_off]


def _ended_by_allies(
    event: Resisted, later: Sequence[Event], result: Playthrough
) -> dict[str, str]:
    """Return the name of what has ended each condition that a hit landed, such as Born Leader."""
    key = event.who.key
    names = {e.who.key: e.name for e in _what_followed(later, key) if isinstance(e, ActionTaken)}
    return {
        condition: names[each.who]
        for each in result.taken
        if each.kind == "end-condition" and each.who in names
        for condition in event.lands
        if each.subject[1:] == (condition, key)
    }


def _resistance(event: Resisted, later: Sequence[Event], result: Playthrough) -> OwnRoll:
    """Return a resistance with what is left of its hit. The last that lands says what went off."""
    own = _rolled(event.who, name_of(event.hit.effect.resisted_with), event.roll)
    ended = _ended_by_allies(event, later, result)
    left = tuple(each for each in event.lands if each not in ended)
    notes = [f"{name} ended {condition_names([each])}." for each, name in ended.items()]
    if event.cannot_be:
        notes.append(f"Cannot be {stories.conditions_listed(event.cannot_be)}.")
    is_hit_again = any(isinstance(e, Resisted) and e.who.key == own.who and e.lands for e in later)
    if event.lands and not is_hit_again and (names := _switched_off(result, own.who)):
        notes.append(f"{listed(names)} switched off.")
    return own.but(
        title=f"{own.title} against DC {event.hit.dc.value}",
        verdict=stories.outcome_of(replace(event, lands=left)),
        good=not left,
        note=_as_one_note(notes),
    )


def _bare_roll(result: Playthrough, at: int, unseen: Collection[int]) -> OwnRoll | None:
    match event := result.events[at]:
        case Attacked():
            return _attack(event, unseen)
        case Checked():
            return _check(event, result)
        case Resisted():
            return _resistance(event, result.events[at + 1 :], result)
        case InitiativeRolled(who, total):
            return _summed(who, "Initiative", total.terms[0].amount, total)
    return None


def _what_followed(events: Sequence[Event], key: int) -> Iterator[Event]:
    """Yield the events up to the next roll of the fighter with that key, or anyone's attack."""
    for event in events:
        if isinstance(event, Attacked) or (isinstance(event, _Rolled) and event.who.key == key):
            return
        yield event


def _with_outcome(own: OwnRoll, event: Event, unseen: Collection[int]) -> OwnRoll:
    """Return a roll with what a later event says of it, if that is anything."""
    match event:
        case Resisted(who) | Spared(who) if who.key in own.targets:
            text = stories.what_landed(event) if isinstance(event, Resisted) else "takes nothing"
            outcomes = (*own.outcomes, Outcome(who=who.key, text=text))
            return own.but(outcomes=outcomes[:MOST_COMBATANTS])
        case Contest(who, name, against, won) if who.key == own.who and _is_seen(against, unseen):
            targets = [against.key] if against else []
            verdict = stories.CONTEST_VERDICTS[won]
            return own.but(title=f"{name}: {own.title}", targets=targets, verdict=verdict, good=won)
        case HazardResult(who) if who.key == own.who:
            caught = stories.conditions_listed(event.lands) or "Caught"
            return own.but(verdict=caught if event.failed else "Avoided", good=not event.failed)
    return own


def _has_a_player(result: Playthrough, key: int) -> bool:
    """Return whether that fighter is a hero, or a hero's helper."""
    fighter = result.after.find(key) or result.before.find(key)
    if fighter and fighter.helper:
        fighter = result.before.find(fighter.helper.by)
    return fighter is not None and fighter.is_hero


def own_roll_at(result: Playthrough, at: int, unseen: Collection[int] = ()) -> OwnRoll | None:
    """Return the roll at that place among a result's events, if there is one to tell of."""
    if (own := _bare_roll(result, at, unseen)) is None:
        return None
    for later in _what_followed(result.events[at + 1 :], own.who):
        own = _with_outcome(own, later, unseen)
    return own.but(secret=True) if is_secret(result.events[at], result) else own


def own_rolls(result: Playthrough, unseen: Collection[int] = ()) -> dict[int, OwnRoll]:
    """Return the rolls of heroes and their helpers, each by its event's place.

    None tells of anyone who is hidden or whose key is `unseen`.
    """
    if is_gm_only(result.action):
        return {}
    found = {}
    for at, event in enumerate(result.events):
        if not (isinstance(event, _Rolled) and _has_a_player(result, event.who.key)):
            continue
        if own := own_roll_at(result, at, unseen):
            found[at] = own
    return found
