"""Events in words: for the roll panel and a preview, and for the players' screen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.traits import condition_names, name_of, rulebook
from keeper.brightline.play.aiming import is_fumble
from keeper.brightline.play.checks import BANDS, Roll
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
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.questions import Question, QuestionKind
from keeper.brightline.play.scene import encounter_after, scene_of
from keeper.brightline.text.changes import scene_changes
from keeper.core.dice import d20_plus
from keeper.core.report import Report
from keeper.core.words import dotted, listed, number

# The labels of these questions start with the name of whoever is asked.
_ALREADY_NAMED: tuple[QuestionKind, ...] = ("interpose", "end-condition", "avoid-touch")


def _check_report(event: Checked) -> Report:
    """Report a check: its total, its working and, if it has a Difficulty, its band and meaning."""
    band = event.band
    check = event.check
    total = event.roll.total
    lines = [total.working]
    if band and check.steps:
        lines += check.steps[: band.steps][-1:] if band.success else ()
    elif band:
        lines.append(rulebook().bands[BANDS.index(band)])
    verdict = f"{band} against {check.difficulty}" if band else ""
    good = band.success if band else None
    return Report(
        event.who.name,
        event.roll.titled(check.name),
        number(total.value),
        verdict,
        good=good,
        lines=tuple(lines),
    )


def attack_verdict(event: Attacked, *, with_numbers: bool = True) -> tuple[str, bool | None]:
    """Return whether an attack hit, in words and as a flag that is None if nobody can tell.

    The words are such as "Hit against 16" or "Miss (natural 1)", and one hit among several targets
    is a hit. Without `with_numbers`, they leave out the total needed.
    """
    roll = event.results[0].roll
    hit = any(each.hit for each in event.results)
    if roll is None:
        return "No roll to hit", None
    if roll.face == 20:
        return "Critical hit (natural 20)", True
    if is_fumble(roll):
        return "Miss (natural 1)", False
    if not (numbers := [number(each.needed) for each in event.results if each.needed is not None]):
        return f"Against 10 + {name_of(event.attack.against)}", None
    word = "Hit" if hit else "Miss"
    return f"{word} against {listed(numbers)}" if with_numbers else word, hit


def _attack_report(event: Attacked) -> Report:
    """Report an attack: its targets, roll and verdict, the DC of a hit, and any reminders."""
    attack = event.attack
    roll = event.results[0].roll
    names = listed(each.target.name for each in event.results if each.target)
    title = f"{attack.name} at {names}" if names else attack.name
    lines = list(dict.fromkeys(each.roll.total.working for each in event.results if each.roll))
    if hit := event.results[0].hit:
        defence = name_of(attack.effect.resisted_with)
        lines.append(f"Resisted with {defence}, {hit.dc.explained('DC')}")
    if roll and attack.flurry and event.results[0].needed is None:
        lines.append(f"Flurry: the DC is {attack.flurry} higher if this hits by 5 or more.")
    total = number(roll.total.value) if roll else ""
    verdict, good = attack_verdict(event)
    return Report(
        event.who.name,
        roll.titled(title) if roll else title,
        total,
        verdict,
        good=good,
        lines=(*lines, *attack.reminders),
    )


def outcome_of(event: Resisted) -> str:
    """Return the names of the conditions that a hit left, or else "Resisted" or "No effect"."""
    return condition_names(event.lands) or ("Resisted" if event.band.success else "No effect")


def _resistance_report(event: Resisted) -> Report:
    """Report a roll to resist: its total against the DC, and what the hit left."""
    dropped = condition_names(event.cannot_be)
    title = event.roll.titled(f"{name_of(event.hit.effect.resisted_with)} resistance")
    return Report(
        event.who.name,
        f"{event.cause}: {title}" if event.cause else title,
        number(event.roll.total.value),
        outcome_of(event) + (f" (cannot be {dropped})" if dropped else ""),
        good=not event.lands,
        lines=(event.roll.total.working, f"{event.band} against {event.hit.dc.explained('DC')}"),
    )


def _titled(name: str, targets: Sequence[Participant]) -> str:
    """Return a title such as "Healing on Dana", or just the name if there are no targets."""
    return f"{name} on {listed(each.name for each in targets)}" if targets else name


def _reliability_report(event: Reliability) -> Report:
    """Report an Unreliable power's d20, as "It works" or "Nothing happens"."""
    works = event.face > event.fails_on
    return Report(
        event.who.name,
        event.name,
        verdict="It works" if works else "Nothing happens",
        good=works,
        lines=(f"Unreliable: d20 {event.face}, and it works on {event.fails_on + 1} or more",),
        formula=d20_plus(0),
    )


def _hazard_report(event: HazardResult) -> Report:
    """Report what a hazard left on someone: its conditions, "No condition" or "Avoided"."""
    verdict = condition_names(event.lands) or ("No condition" if event.failed else "Avoided")
    lines = (event.note,) if event.note else ()
    return Report(event.who.name, event.name, verdict=verdict, good=not event.failed, lines=lines)


def _contest_report(event: Contest) -> Report:
    """Report whether an opposed check worked, or that the GM must roll the other side."""
    verdicts = {
        True: "It works",
        False: "It fails",
        None: "The GM rolls for them. A tie is theirs.",
    }
    title = _titled(event.name, [event.against] if event.against else [])
    return Report(event.who.name, title, verdict=verdicts[event.won], good=event.won)


def _roll_in(event: Event) -> Roll | None:
    """Return the roll of a check, a resistance or an attack's first result, or else None."""
    if isinstance(event, Attacked):
        return event.results[0].roll
    return event.roll if isinstance(event, Checked | Resisted) else None


def report_of(event: Event) -> Report:
    """Return an event's report. Good and bad are as the heroes see them."""
    event = event.event if isinstance(event, Replaced) else event
    report = _in_words(event)
    if isinstance(event, RoundBegan | SceneEnded):
        return report
    roll = _roll_in(event)
    theirs = event.who.side == "villains" and report.good is not None
    return report._replace(
        good=not report.good if theirs else report.good,
        face=roll.face if roll else None,
        formula=d20_plus(roll.total.value - roll.face) if roll else report.formula,
        colour=event.who.colour,
        critical=isinstance(event, Attacked) and roll is not None and roll.face == 20,
    )


def _in_words(event: Event) -> Report:
    """Return an event's report, with good and bad as its own fighter sees them."""
    match event:
        case Checked():
            return _check_report(event)
        case Attacked():
            return _attack_report(event)
        case Resisted():
            return _resistance_report(event)
        case Reliability():
            return _reliability_report(event)
        case HazardResult():
            return _hazard_report(event)
        case Contest():
            return _contest_report(event)
        case Replaced(earlier):
            return report_of(earlier)
        case _:
            return _plain_report(event)


def _plain_report(
    event: Spared | ActionTaken | SecondAction | InitiativeRolled | RoundBegan | SceneEnded,
) -> Report:
    """Return the report of an event that takes one line."""
    match event:
        case Spared(who, by):
            return Report(who.name, by, verdict="Takes nothing", good=True)
        case ActionTaken(who, name, targets, result):
            return Report(who.name, _titled(name, targets), "", result)
        case SecondAction(who, condition):
            return Report(who.name, condition, "", "That is more than one action in this turn")
        case InitiativeRolled(who, total):
            return Report(who.name, total.explained("Initiative"))
        case RoundBegan(round_):
            return Report("", f"Round {round_}")
        case SceneEnded():
            return Report("", "The scene ends")
        case _:
            assert_never(event)


def _in_brief(event: Event, actor: str) -> tuple[str, Sequence[str]]:
    """Return an event's result in one line, and its working.

    The line names whose event it is, unless that is `actor` and it isn't a resistance.
    """
    report = report_of(event)
    if isinstance(event, Resisted):
        rolled = f"{report.who} rolls {report.total} against DC {event.hit.dc.value}"
        return ": ".join(filter(None, (event.cause, rolled, report.verdict))), report.lines[:1]
    who = "" if report.who == actor else report.who
    title = ", ".join(filter(None, (report.title, report.total)))
    return ": ".join(filter(None, (who, title, report.verdict))), report.lines


def _folded_into(main: Report, others: Sequence[Event]) -> Report:
    """Return the main report with the other events added as its lines."""
    briefs = [_in_brief(each, main.who) for each in others]
    lines = (line for result, working in briefs for line in (result, *working))
    return main._replace(lines=(*main.lines, *lines), results=tuple(result for result, _ in briefs))


def _for_everyone(checks: Sequence[Checked]) -> Report:
    """Return one report for a check that several made, with a line for each."""
    first = checks[0].check
    same = first.difficulty and all(each.check.difficulty == first.difficulty for each in checks)

    def line(each: Checked) -> str:
        """Return one fighter's name and total, followed by any verdict."""
        verdict = str(each.band) if same else report_of(each).verdict
        return ": ".join(
            filter(None, (f"{each.who.name} {number(each.roll.total.value)}", verdict))
        )

    lines = tuple(map(line, checks))
    title = f"{first.name} against {first.difficulty}" if same else first.name
    return Report("", title, lines=lines, results=lines)


def _main_event(events: Sequence[Event]) -> Event:
    """Return the event that an action was most about.

    That is the first attack; or else the first contest or hazard; or else the first check,
    resistance or plain action; or else the first event of all.
    """
    for kinds in (Attacked, Contest | HazardResult, Checked | Resisted | ActionTaken):
        for event in events:
            if isinstance(event, kinds):
                return event
    return events[0]


def panel_reports(events: Sequence[Event]) -> Iterator[Report]:
    """Yield one report for a whole action, headed by the roll that it was about.

    A check that several made gets a line for each. Replaced rolls, Initiative, a new round and the
    scene's end are left out, and if that leaves nothing, nothing is yielded.
    """
    told = [
        e
        for e in events
        if not isinstance(e, Replaced | InitiativeRolled | RoundBegan | SceneEnded)
    ]
    checks = [each for each in told if isinstance(each, Checked)]
    if len(checks) == len(told) == len({each.who.key for each in checks}) > 1:
        yield _for_everyone(checks)
    elif told:
        main = _main_event(told)
        yield _folded_into(report_of(main), [each for each in told if each is not main])


def _public_attack(event: Attacked) -> tuple[str, list[Participant]]:
    """Return the attack as it went against those who can be seen, and whom that names."""
    results = tuple(each for each in event.results if not (each.target and each.target.hidden))
    if not results:
        return "", []
    who = event.who
    roll = results[0].roll
    targets = [each.target for each in results if each.target]
    text = f"{who.name}: {event.attack.name}"
    if targets:
        text += f" at {listed(each.name for each in targets)}"
    verdict, good = attack_verdict(replace(event, results=results), with_numbers=False)
    if good is not None:
        total = f"{roll.total.value}, " if who.is_hero and roll else ""
        text += f": {total}{verdict}"
    return text, [who, *targets]


def _public_resistance(event: Resisted) -> str:
    """Return what came of a resistance, with its total only if a hero rolled it."""
    rolled = ""
    if event.who.is_hero:
        rolled = f" rolls {name_of(event.hit.effect.resisted_with)} {event.roll.total.value}"
    return f"{event.who.name}{rolled}: {outcome_of(event)}"


def public_line(event: Event) -> tuple[str, list[Participant]]:
    """Return what the players may be told, and whom that names. They see only a hero's totals.

    The line is "" for an event that they aren't told of, such as a villain's check.
    """
    match event:
        case Checked(who, check, roll) if who.is_hero and check.trait:
            return f"{who.name}: {roll.titled(name_of(check.trait))} {roll.total.value}", [who]
        case Attacked():
            return _public_attack(event)
        case Resisted(who):
            return _public_resistance(event), [who]
        case Reliability(who, name, face, fails_on) if face <= fails_on:
            return f"{who.name}: {name}: Nothing happens", [who]
        case Spared(who) | HazardResult(who):
            return f"{who.name}: {report_of(event).verdict}", [who]
        case Contest(who, _, against):
            return report_of(event).text, [who, *([against] if against else [])]
        case ActionTaken(who, _, targets):
            return report_of(event).text, [who, *targets, *event.tells_of]
        case InitiativeRolled(who, total) if who.is_hero:
            return f"{who.name}: Initiative {total.value}", [who]
        case SceneEnded():
            return report_of(event).text, []
    return "", []


def with_result(
    encounter: Encounter, result: Playthrough, note: str = "", logged: Sequence[Event] = ()
) -> Encounter:
    """Return the encounter after an action, with its events and what they changed logged.

    `logged` holds the events that were logged when it was first played, if it was, and they aren't
    logged again. If there are none, `note` is logged first, for the GM alone.
    """
    lines = [(note, "", list[Participant]())] if note and not logged else []
    known = Counter(report_of(each).text for each in logged)
    for event in result.events:
        text = report_of(event).text
        known[text] -= 1
        if known[text] < 0:
            lines.append((text, *public_line(event)))
    # Setting up before the fight is not worth a record.
    if lines or encounter.round:
        before = scene_of(encounter, earlier=result.before)
        changed = scene_changes(before, result.after)
        lines += [(f"{e.name}: {dotted(*changes)}", "", []) for e, changes in changed]
    encounter = encounter_after(encounter, result.after)
    for text, public, about in lines:
        secret = any(each.hidden for each in about)
        encounter = encounter.with_log_entry(
            text, "" if secret else public, *(each.key for each in about)
        )
    return encounter


def question_text(result: Playthrough, question: Question) -> str:
    """Return a question's label, after the name of whoever it asks unless that is plain."""
    who = result.after.find(question.who) or result.before.find(question.who)
    if who is None or question.who == result.action.actor or question.kind in _ALREADY_NAMED:
        return question.label
    return f"{who.name}: {question.label}"
