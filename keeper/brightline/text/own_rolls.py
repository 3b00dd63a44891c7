"""A hero's or a helper's rolls as their player may know them: their own sum, and nobody else's."""

from collections.abc import Collection, Iterator, Sequence

from keeper.brightline.model.encounter import MOST_COMBATANTS, Outcome, OwnRoll
from keeper.brightline.model.traits import name_of
from keeper.brightline.play.actions import MakeCheck, MakePowerCheck, Nullify
from keeper.brightline.play.checks import Roll
from keeper.brightline.play.events import (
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
from keeper.core.words import number

_Rolled = Attacked | Checked | Resisted | InitiativeRolled


def is_secret(event: Event, result: Playthrough) -> bool:
    """Return whether an event is between one player and the GM."""
    event = event.event if isinstance(event, Replaced) else event
    if not result.secret or isinstance(event, RoundBegan | SceneEnded):
        return False
    return result.is_all_secret or event.who.key in result.secret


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


def _attack(event: Attacked, unseen: Collection[int]) -> OwnRoll | None:
    """Return an attack's roll as it went against those in sight, or None if there is none."""
    results = tuple(each for each in event.results if _is_seen(each.target, unseen))
    if not results or (roll := results[0].roll) is None:
        return None
    verdict, good = stories.attack_verdict(Attacked(event.who, event.attack, results))
    missed = [each.target for each in results if each.target and not each.hit] if good else []
    note = ""
    if results[0].target is None and (hit := results[0].hit):
        note = stories.how_it_is_resisted(hit)
    return _rolled(event.who, event.attack.name, roll).but(
        targets=[each.target.key for each in results if each.target],
        verdict=verdict,
        good=good,
        outcomes=[Outcome(who=each.key, text="is missed") for each in missed],
        note=note,
    )


def _check(event: Checked, result: Playthrough) -> OwnRoll:
    """Return a check. Its Difficulty is told only on a lone sheet, or if it is the sheet's own."""
    action, check, band = result.action, event.check, event.band
    name = name_of(check.trait) if check.trait else "Check"
    if isinstance(action, MakePowerCheck | Nullify) and not check.trait:
        name = result.before.get(action.actor).power(action.power).name
    own = _rolled(event.who, name, event.roll)
    is_the_gms = isinstance(action, MakeCheck) and action.difficulty is not None
    if band is None or (is_the_gms and not result.before.lone):
        return own
    own = own.but(good=band.success)
    if isinstance(action, MakeCheck):
        return own.but(verdict=f"{band} against {check.difficulty}")
    gained = check.steps[: band.steps] if band.success else ()
    return own.but(verdict="Success" if band.success else "Failure", note="".join(gained[-1:]))


def _resistance(event: Resisted) -> OwnRoll:
    own = _rolled(event.who, name_of(event.hit.effect.resisted_with), event.roll)
    return own.but(
        title=f"{own.title} against DC {event.hit.dc.value}",
        verdict=stories.outcome_of(event),
        good=not event.lands,
    )


def _own_roll(event: _Rolled, result: Playthrough, unseen: Collection[int]) -> OwnRoll | None:
    match event:
        case Attacked():
            return _attack(event, unseen)
        case Checked():
            return _check(event, result)
        case Resisted():
            return _resistance(event)
        case InitiativeRolled(who, total):
            return _summed(who, "Initiative", total.terms[0].amount, total)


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
            return own.but(verdict="Caught" if event.failed else "Avoided", good=not event.failed)
    return own


def _has_a_player(result: Playthrough, key: int) -> bool:
    """Return whether that fighter is a hero, or a hero's helper."""
    fighter = result.after.find(key) or result.before.find(key)
    if fighter and fighter.helper:
        fighter = result.before.find(fighter.helper.by)
    return fighter is not None and fighter.is_hero


def own_rolls(result: Playthrough, unseen: Collection[int] = ()) -> dict[int, OwnRoll]:
    """Return the rolls of heroes and their helpers, each by its event's place.

    None tells of anyone who is hidden or whose key is `unseen`.
    """
    found = {}
    for at, event in enumerate(result.events):
        if not (isinstance(event, _Rolled) and _has_a_player(result, event.who.key)):
            continue
        key = event.who.key
        if own := _own_roll(event, result, unseen):
            for later in _what_followed(result.events[at + 1 :], key):
                own = _with_outcome(own, later, unseen)
            found[at] = own.but(secret=True) if is_secret(event, result) else own
    return found
