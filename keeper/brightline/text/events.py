"""Events in words: for the roll panel and a preview, and for the players' screen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import assert_never

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.traits import condition_names, name_of, rulebook
from keeper.brightline.play.actions import Question
from keeper.brightline.play.aiming import is_fumble
from keeper.brightline.play.checks import BANDS
from keeper.brightline.play.events import (
    Attacked,
    Checked,
    Contest,
    Did,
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
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import rung
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.scene import encounter_after, scene_of
from keeper.brightline.text.changes import scene_changes
from keeper.core.dice import d20_plus
from keeper.core.report import Report
from keeper.core.words import dotted, listed, number


def _check_report(event: Checked) -> Report:
    band, check, total = event.band, event.check, event.roll.total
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
        good,
        tuple(lines),
    )


def attack_verdict(event: Attacked, *, with_numbers: bool = True) -> tuple[str, bool | None]:
    roll, hit = event.swings[0].roll, any(each.hit for each in event.swings)
    if roll is None:
        return "No roll to hit", None
    if roll.face == 20:
        return "Critical hit (natural 20)", True
    if is_fumble(roll):
        return "Miss (natural 1)", False
    if not (numbers := [number(each.needed) for each in event.swings if each.needed is not None]):
        return f"Against 10 + {name_of(event.attack.against)}", None
    word = "Hit" if hit else "Miss"
    return f"{word} against {listed(numbers)}" if with_numbers else word, hit


def _attack_report(event: Attacked) -> Report:
    attack, roll = event.attack, event.swings[0].roll
    names = listed(each.target.name for each in event.swings if each.target)
    title = f"{attack.name} at {names}" if names else attack.name
    lines = list(dict.fromkeys(each.roll.total.working for each in event.swings if each.roll))
    for swing in event.swings:
        if swing.hit and swing is event.swings[0]:
            defence = name_of(attack.effect.resisted_with)
            lines.append(f"Resisted with {defence}, {swing.hit.dc.explained('DC')}")
    if roll and attack.flurry and event.swings[0].needed is None:
        lines.append(f"Flurry: the DC is {attack.flurry} higher if this hits by 5 or more.")
    total = number(roll.total.value) if roll else ""
    return Report(
        event.who.name,
        roll.titled(title) if roll else title,
        total,
        *attack_verdict(event),
        (*lines, *attack.reminders),
    )


def outcome_of(event: Resisted) -> str:
    return condition_names(event.lands) or ("Resisted" if event.band.success else "No effect")


def _resistance_report(event: Resisted) -> Report:
    whole = () if event.band.success else rung(event.hit, event.who, event.band.steps)
    dropped = condition_names([each for each in whole if each not in event.lands])
    title = event.roll.titled(f"{name_of(event.hit.effect.resisted_with)} resistance")
    return Report(
        event.who.name,
        f"{event.cause}: {title}" if event.cause else title,
        number(event.roll.total.value),
        outcome_of(event) + (f" (cannot be {dropped})" if dropped else ""),
        not event.lands,
        (event.roll.total.working, f"{event.band} against {event.hit.dc.explained('DC')}"),
    )


def _titled(name: str, targets: Sequence[Fighter]) -> str:
    return f"{name} on {listed(each.name for each in targets)}" if targets else name


def report_of(event: Event) -> Report:
    """Good and bad are as the heroes see them."""
    event = event.event if isinstance(event, Replaced) else event
    report = _in_words(event)
    if isinstance(event, RoundBegan | SceneEnded):
        return report
    roll = event.swings[0].roll if isinstance(event, Attacked) else getattr(event, "roll", None)
    theirs = event.who.side == "villains" and report.good is not None
    return report._replace(
        good=not report.good if theirs else report.good,
        face=roll and roll.face,
        formula=d20_plus(roll.total.value - roll.face) if roll else report.formula,
        colour=event.who.character.badge.colour,
        critical=isinstance(event, Attacked) and roll is not None and roll.face == 20,
    )


def _in_words(event: Event) -> Report:
    match event:
        case Checked():
            return _check_report(event)
        case Attacked():
            return _attack_report(event)
        case Resisted():
            return _resistance_report(event)
        case Reliability(who, name, face, fails_on):
            line = f"Unreliable: d20 {face}, and it works on {fails_on + 1} or more"
            return Report(
                who.name,
                name,
                "",
                "It works" if face > fails_on else "Nothing happens",
                face > fails_on,
                (line,),
                formula=d20_plus(0),
            )
        case Spared(who, by):
            return Report(who.name, by, "", "Takes nothing", True)
        case HazardResult(who, hazard, failed, lands):
            verdict = condition_names(lands) or ("No condition" if failed else "Avoided")
            return Report(
                who.name,
                hazard.name,
                "",
                verdict,
                not failed,
                (hazard.note,) if hazard.note else (),
            )
        case Contest(who, name, against, won):
            verdict = {
                True: "It works",
                False: "It fails",
                None: "The GM rolls for them. A tie is theirs.",
            }[won]
            return Report(who.name, _titled(name, [against] if against else []), "", verdict, won)
        case Did(who, name, targets, result):
            return Report(who.name, _titled(name, targets), "", result)
        case SecondAction(who):
            return Report(who.name, "Rattled", "", "That is more than one action in this turn")
        case InitiativeRolled(who, total):
            return Report(who.name, total.explained("Initiative"))
        case RoundBegan(round_):
            return Report("", f"Round {round_}")
        case SceneEnded():
            return Report("", "The scene ends")
        case Replaced(earlier):
            return report_of(earlier)
        case _:
            assert_never(event)


def _in_brief(event: Event, actor: str) -> tuple[str, Sequence[str]]:
    """Its result in one line, and its working."""
    report = report_of(event)
    if isinstance(event, Resisted):
        rolled = f"{report.who} rolls {report.total} against DC {event.hit.dc.value}"
        return ": ".join(filter(None, (event.cause, rolled, report.verdict))), report.lines[:1]
    who = "" if report.who == actor else report.who
    title = ", ".join(filter(None, (report.title, report.total)))
    return ": ".join(filter(None, (who, title, report.verdict))), report.lines


def _folded_into(main: Report, others: Sequence[Event]) -> Report:
    briefs = [_in_brief(each, main.who) for each in others]
    lines = (line for result, working in briefs for line in (result, *working))
    return main._replace(lines=(*main.lines, *lines), results=tuple(result for result, _ in briefs))


def _for_everyone(checks: Sequence[Checked]) -> Report:
    """A line for each. The log has their working."""
    first = checks[0].check
    same = first.difficulty and all(each.check.difficulty == first.difficulty for each in checks)

    def line(each: Checked) -> str:
        verdict = str(each.band) if same else report_of(each).verdict
        return ": ".join(
            filter(None, (f"{each.who.name} {number(each.roll.total.value)}", verdict))
        )

    title = f"{first.name} against {first.difficulty}" if same else first.name
    return Report("", title, lines=(lines := tuple(map(line, checks))), results=lines)


def panel_reports(events: Sequence[Event]) -> Iterator[Report]:
    """One card for the whole action, headed by the roll that it was about. The log has the rest."""
    told = [
        e
        for e in events
        if not isinstance(e, Replaced | InitiativeRolled | RoundBegan | SceneEnded)
    ]
    checks = [each for each in told if isinstance(each, Checked)]
    if len(checks) == len(told) == len({each.who.key for each in checks}) > 1:
        yield _for_everyone(checks)
    elif told:
        heads = (
            e
            for kinds in (Attacked, Contest | HazardResult, Checked | Resisted | Did)
            for e in told
            if isinstance(e, kinds)
        )
        main = next(heads, told[0])
        yield _folded_into(report_of(main), [each for each in told if each is not main])


def _public_attack(event: Attacked) -> tuple[str, list[Fighter]]:
    """Return the attack as it went against those who can be seen, and whom that names."""
    swings = tuple(each for each in event.swings if not (each.target and each.target.hidden))
    if not swings:
        return "", []
    who, roll = event.who, swings[0].roll
    targets = [each.target for each in swings if each.target]
    text = f"{who.name}: {event.attack.name}"
    if targets:
        text += f" at {listed(each.name for each in targets)}"
    verdict, good = attack_verdict(event._replace(swings=swings), with_numbers=False)
    if good is not None:
        total = f"{roll.total.value}, " if who.is_hero and roll else ""
        text += f": {total}{verdict}"
    return text, [who, *targets]


def public_line(event: Event) -> tuple[str, list[Fighter]]:
    """What the players may be told, and who that names. Of totals, they see only a hero's."""
    match event:
        case Checked(who, check, roll) if who.is_hero and check.trait:
            return f"{who.name}: {roll.titled(name_of(check.trait))} {roll.total.value}", [who]
        case Attacked():
            return _public_attack(event)
        case Resisted(who, hit, roll):
            rolled = (
                f" rolls {name_of(hit.effect.resisted_with)} {roll.total.value}"
                if who.is_hero
                else ""
            )
            return f"{who.name}{rolled}: {outcome_of(event)}", [who]
        case Reliability(who, name, face, fails_on) if face <= fails_on:
            return f"{who.name}: {name}: Nothing happens", [who]
        case Spared(who) | HazardResult(who):
            return f"{who.name}: {report_of(event).verdict}", [who]
        case Contest(who, _, against):
            return report_of(event).text, [who, *([against] if against else [])]
        case Did(who, _, targets):
            return report_of(event).text, [who, *targets, *event.tells_of]
        case InitiativeRolled(who, total) if who.is_hero:
            return f"{who.name}: Initiative {total.value}", [who]
        case SceneEnded():
            return report_of(event).text, []
    return "", []


def with_result(
    encounter: Encounter, result: Playthrough, note: str = "", logged: Sequence[Event] = ()
) -> Encounter:
    """The encounter after an action. `logged` is from when it was first played, if it was."""
    lines = [(note, "", list[Fighter]())] if note and not logged else []
    known = Counter(report_of(each).text for each in logged)
    for event in result.events:
        known[text := report_of(event).text] -= 1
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
    """It says whose it is, unless that is plain."""
    who = result.after.find(question.who) or result.before.find(question.who)
    plain = who is None or question.who == result.action.who or who.name in question.label
    return question.label if plain or who is None else f"{who.name}: {question.label}"
