"""Events as sentences that a GM could read aloud, with or without the GM's numbers."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import assert_never

from keeper.brightline.model.traits import condition_names, name_of, rulebook
from keeper.brightline.play.aiming import is_fumble
from keeper.brightline.play.checks import BANDS
from keeper.brightline.play.events import (
    ActionTaken,
    Attacked,
    Checked,
    Contest,
    Event,
    HazardResult,
    InitiativeRolled,
    Reliability,
    Replaced,
    Resisted,
    RoundBegan,
    SceneEnded,
    SecondAction,
    Spared,
)
from keeper.brightline.play.fighter import Participant
from keeper.brightline.play.harm import Hit
from keeper.core.words import listed, number, sentence

CONTEST_VERDICTS = {
    True: "It works",
    False: "It fails",
    None: "The GM rolls for them. A tie is theirs.",
}


def _phrase(*parts: str) -> str:
    """Return the parts that aren't empty, with spaces between."""
    return " ".join(filter(None, parts))


def _names(fighters: Iterable[Participant | None]) -> str:
    return listed(each.name for each in fighters if each)


def conditions_listed(conditions: Iterable[str]) -> str:
    """Return conditions' names as a phrase, such as "Dinged and Rattled"."""
    return listed(condition_names([each]) for each in conditions)


def on_targets(name: str, targets: Iterable[Participant | None]) -> str:
    """Return words such as "Healing on Dana", or just the name if there are no targets."""
    names = _names(targets)
    return f"{name} on {names}" if names else name


def totals_needed(event: Attacked) -> str:
    """Return the totals that an attack needed, or "" if only the GM knows."""
    needed = (number(each.needed) for each in event.results if each.needed is not None)
    return listed(dict.fromkeys(needed))


def attack_verdict(event: Attacked) -> tuple[str, bool | None]:
    """Return whether an attack hit, in words and as a flag that is None if nobody can tell.

    The words are such as "Hit" or "Miss (natural 1)", and one hit among several targets is a hit.
    """
    roll = event.results[0].roll
    hit = any(each.hit for each in event.results)
    if roll is None:
        return "No roll to hit", None
    if roll.face == 20:
        return "Critical hit!", True
    if is_fumble(roll):
        return "Miss (natural 1)", False
    if not totals_needed(event):
        return f"Against 10 + {name_of(event.attack.against)}", None
    return "Hit" if hit else "Miss", hit


def _hits_and_misses(event: Attacked) -> str:
    """Return words such as "hits Zip and misses Dana"."""
    hit = [each.target for each in event.results if each.hit]
    missed = [each.target for each in event.results if not each.hit]
    halves = (("hits", hit), ("misses", missed))
    return " but ".join(_phrase(verb, _names(targets)) for verb, targets in halves if targets)


def _attack(event: Attacked, public: bool) -> str:
    """Return whom an attack hit and missed. The public see only a hero's total."""
    who, roll = event.who.name, event.results[0].roll
    targets = [each.target for each in event.results]
    if roll is None:
        return f"{who} uses {on_targets(event.attack.name, targets)}, with no roll to hit"
    needed = totals_needed(event)
    is_settled = bool(needed) or roll.face == 20 or is_fumble(roll)
    verb = _hits_and_misses(event) if is_settled else _phrase("attacks", _names(targets))
    text = f"{who} {verb} with {roll.titled(event.attack.name)}"
    if event.who.is_hero or not public:
        text += f", rolling {number(roll.total.value)}"
    if roll.face == 20:
        return f"{text}. A natural 20 makes it a critical hit"
    if is_fumble(roll):
        return f"{text}. It is a natural 1"
    if public:
        return text
    return f"{text} against {needed or f'10 + {name_of(event.attack.against)}'}"


def outcome_of(event: Resisted) -> str:
    """Return the names of the conditions that a hit left, or else "Resisted" or "No effect"."""
    return condition_names(event.lands) or ("Resisted" if event.band.success else "No effect")


def how_it_is_resisted(hit: Hit) -> str:
    """Return what the GM must roll for a target who isn't in the scene."""
    defence = hit.effect.resisted_with
    text = f"A hit is resisted with {name_of(defence)} against DC {hit.dc.value}."
    if hit.piercing and defence == "durability":
        return f"{text} Piercing leaves out the target's Protection."
    return text


def attack_notes(event: Attacked) -> tuple[str, ...]:
    """Return what an attack leaves to the table: Flurry if its margin is unknown, and reminders."""
    attack, first = event.attack, event.results[0]
    if first.roll and attack.flurry and first.needed is None:
        flurry = f"Flurry makes the DC {attack.flurry} higher if this hits by 5 or more."
        return flurry, *attack.reminders
    return attack.reminders


def check_notes(event: Checked) -> tuple[str, ...]:
    """Return what a check's band means, if it has a Difficulty."""
    check, band = event.check, event.band
    if band is None:
        return ()
    if check.steps or check.has_fixed_effect:
        return tuple(check.steps[: band.steps][-1:]) if band.success else ()
    return (rulebook().bands[BANDS.index(band)],)


def what_landed(event: Resisted) -> str:
    """Return what a hit did to whoever resisted it, such as "is Dinged and Rattled"."""
    if event.lands:
        return f"is {conditions_listed(event.lands)}"
    return "shrugs it off" if event.band.success else "is unaffected"


def cannot_be(event: Resisted) -> str:
    """Return a sentence about what a hit would have left but for "Cannot be", or else ""."""
    names = conditions_listed(event.cannot_be)
    return f"{event.who.name} cannot be {names}." if names else ""


def _resistance(event: Resisted, public: bool) -> str:
    """Return what came of a resistance. The public see only a hero's total, and never the DC."""
    who = event.who.name
    if public and not event.who.is_hero:
        return f"{who} {what_landed(event)}"
    defence = event.roll.titled(name_of(event.hit.effect.resisted_with))
    rolled = f"{who} rolls {number(event.roll.total.value)} for {defence}"
    if public:
        return f"{rolled}, and {what_landed(event)}"
    cause = f" from {event.cause}" if event.cause else ""
    against = f"against DC {event.hit.dc.value}{cause}"
    return _phrase(f"{rolled} {against}, and {what_landed(event)}.", cannot_be(event))


def _check(event: Checked, name: str, public: bool) -> str:
    text = f"{event.who.name} rolls {number(event.roll.total.value)} for {event.roll.titled(name)}"
    if public or event.band is None:
        return text
    return f"{text} against {event.check.difficulty}, a {event.band}"


def _hazard(event: HazardResult, name: str) -> str:
    who = event.who.name
    if event.lands:
        return f"{who} is left {conditions_listed(event.lands)} by {name}"
    return f"{who} is caught by {name}" if event.failed else f"{who} avoids {name}"


def _contest(event: Contest) -> str:
    tried = f"{event.who.name} tries {on_targets(event.name, [event.against])}"
    if event.won is None:
        return f"{tried}. The GM rolls for the other side, who wins a tie"
    return f"{tried}, and it works" if event.won else f"{tried}, but it fails"


def _action(event: ActionTaken) -> str:
    if event.story:
        return event.story
    used = f"{event.who.name} uses {on_targets(event.name, event.targets)}"
    return f"{used}. {event.result}" if event.result else used


def _reliability(event: Reliability) -> str:
    ending = "and it works" if event.face > event.fails_on else "but nothing happens"
    return f"{event.who.name} tries {event.name}, {ending}"


def why_nothing_happens(event: Reliability) -> str:
    """Return an Unreliable power's failure with its die, for its player, or "" if it works."""
    if event.face > event.fails_on:
        return ""
    die = f"Unreliable's d20 showed {event.face}, and it works on {event.fails_on + 1} or more"
    return f"{_reliability(event)}. {die}."


def _unrolled(event: Spared | ActionTaken | SecondAction | RoundBegan | SceneEnded) -> str:
    match event:
        case Spared(who, by):
            return f"{who.name} takes nothing, thanks to {by}"
        case ActionTaken():
            return _action(event)
        case SecondAction(who, ""):
            return f"{who.name} has used their move, and that is a second one in this turn"
        case SecondAction(who, condition):
            return f"{who.name} is {condition}, and that is more than one action in this turn"
        case RoundBegan(round_):
            return f"Round {round_} begins"
        case SceneEnded():
            return "The scene ends"
        case _:
            assert_never(event)


def story_of(event: Event) -> str:
    """Return an event in sentences, with the GM's numbers."""
    match event:
        case Replaced(earlier):
            text = story_of(earlier)
        case Checked():
            text = _check(event, event.check.name, public=False)
        case Attacked():
            text = _attack(event, public=False)
        case Resisted():
            text = _resistance(event, public=False)
        case Reliability():
            text = _reliability(event)
        case HazardResult():
            text = _hazard(event, event.name)
        case Contest():
            text = _contest(event)
        case InitiativeRolled(who, total):
            text = f"{who.name} rolls {number(total.value)} for Initiative"
        case _:
            text = _unrolled(event)
    return sentence(text)


def _public_attack(event: Attacked, unseen: Collection[int]) -> tuple[str, list[Participant]]:
    """Return the attack as it went against those who can be seen, and whom that names."""
    results = tuple(
        each
        for each in event.results
        if not (each.target and (each.target.hidden or each.target.key in unseen))
    )
    if not results:
        return "", []
    text = sentence(_attack(replace(event, results=results), public=True))
    return text, [event.who, *(each.target for each in results if each.target)]


def public_line(event: Event, unseen: Collection[int] = ()) -> tuple[str, list[Participant]]:
    """Return what the players may be told, and whom that names. They see only a hero's totals.

    The line is "" for an event that they aren't told of, such as a villain's check. An attack's
    leaves out targets who are hidden, or whose keys are `unseen`.
    """
    match event:
        case Checked(who, check) if who.is_hero and check.trait:
            return sentence(_check(event, name_of(check.trait), public=True)), [who]
        case Attacked():
            return _public_attack(event, unseen)
        case Resisted(who):
            return sentence(_resistance(event, public=True)), [who]
        case Spared(who):
            return f"{who.name} takes nothing.", [who]
        case HazardResult(who):
            return sentence(_hazard(event, "the hazard")), [who]
    named = _named_in_open(event)
    return ("", []) if named is None else (story_of(event), named)


def _named_in_open(event: Event) -> list[Participant] | None:
    """Return whom an event names if the players may hear its whole story, or else None."""
    match event:
        case Reliability(who, _, face, fails_on) if face <= fails_on:
            return [who]
        case Contest(who, _, against):
            return [who, against] if against else [who]
        case ActionTaken(who, _, targets):
            return [who, *targets, *event.tells_of]
        case InitiativeRolled(who) if who.is_hero:
            return [who]
        case SceneEnded():
            return []
    return None
