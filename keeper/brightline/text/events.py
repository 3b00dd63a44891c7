"""Events as reports for the Rolls tab and the action panel, and as a fight's log."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import assert_never

from keeper.brightline.model.encounter import Encounter, OwnRoll
from keeper.brightline.model.traits import name_of
from keeper.brightline.play.actions import Heal
from keeper.brightline.play.checks import Roll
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
    Standing,
)
from keeper.brightline.play.hiding import secret_keys
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.questions import Question, QuestionKind
from keeper.brightline.play.scene import encounter_after, scene_of
from keeper.brightline.text import stories
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.log_lines import LogLine, line_for, line_for_changes
from keeper.brightline.text.own_rolls import is_a_players, is_secret, own_rolls
from keeper.brightline.text.reach import out_of_sight_note
from keeper.core.dice import d20_plus
from keeper.core.report import Report
from keeper.core.words import listed, number

# The labels of these questions start with the name of whoever is asked.
_ALREADY_NAMED: tuple[QuestionKind, ...] = ("interpose", "end-condition", "avoid-touch")
SHINE_ADDS_TEN = "Shine adds 10 to a reroll of 10 or less."
IN_SECRET = "In secret:"
KEEP_IT_SECRET = "Secret roll. Don't read it aloud."


def _check_report(event: Checked) -> Report:
    """Report a check: its total, its working and, if it has a Difficulty, its band and meaning."""
    band = event.band
    check = event.check
    total = event.roll.total
    title = event.roll.titled(check.name)
    report = Report(event.who.name, title, number(total.value), lines=(total.working,))
    if band is None:
        return report
    notes = stories.check_notes(event)
    title = f"{title} against {check.difficulty}"
    return report._replace(title=title, verdict=str(band), good=band.success, notes=notes)


def _attack_report(event: Attacked) -> Report:
    """Report an attack: its targets, roll and verdict, the DC of a hit, and any reminders."""
    attack = event.attack
    first = event.results[0]
    roll = first.roll
    names = listed(each.target.name for each in event.results if each.target)
    title = f"{attack.name} at {names}" if names else attack.name
    lines = list(dict.fromkeys(each.roll.total.working for each in event.results if each.roll))
    results: list[str] = []
    verdict, good = stories.attack_verdict(event)
    if roll and (needed := stories.totals_needed(event)):
        (lines if good else results).append(f"It takes {needed} to hit.")
    if good and (missed := [e.target.name for e in event.results if e.target and not e.hit]):
        results.append(f"It misses {listed(missed)}.")
    if first.hit:
        defence = name_of(attack.effect.resisted_with)
        lines.append(f"Resisted with {defence}, {first.hit.dc.explained('DC')}")
        if first.target is None:
            results.append(stories.how_it_is_resisted(first.hit))
    return Report(
        event.who.name,
        roll.titled(title) if roll else title,
        number(roll.total.value) if roll else "",
        verdict,
        good=good,
        results=tuple(results),
        notes=stories.attack_notes(event),
        lines=tuple(lines),
    )


def _resistance_report(event: Resisted) -> Report:
    """Report a roll to resist: its total against the DC, and what the hit left."""
    defence = event.roll.titled(name_of(event.hit.effect.resisted_with))
    cause = f" from {event.cause}" if event.cause else ""
    return Report(
        event.who.name,
        f"{defence} against DC {event.hit.dc.value}{cause}",
        number(event.roll.total.value),
        f"{event.who.name} {stories.what_landed(event)}",
        good=not event.lands,
        results=tuple(filter(None, [stories.cannot_be(event)])),
        lines=(event.roll.total.working, f"{event.band} against {event.hit.dc.explained('DC')}"),
    )


def _reliability_report(event: Reliability) -> Report:
    """Report an Unreliable power's d20, and whether the power works."""
    works = event.face > event.fails_on
    return Report(
        event.who.name,
        event.name,
        verdict="Unreliable: it works" if works else "Unreliable: nothing happens",
        good=works,
        lines=(f"Unreliable: d20 {event.face}, and it works on {event.fails_on + 1} or more",),
        face=event.face,
        formula=d20_plus(0),
    )


def _hazard_report(event: HazardResult) -> Report:
    """Report what a hazard left on someone: its conditions, or else "Caught" or "Avoided"."""
    verdict = "Caught" if event.failed else "Avoided"
    if event.lands:
        verdict = f"{event.who.name} is left {stories.conditions_listed(event.lands)}"
    notes = (event.note,) if event.note else ()
    return Report(event.who.name, event.name, verdict=verdict, good=not event.failed, notes=notes)


def _contest_report(event: Contest) -> Report:
    """Report whether an opposed check worked, or that the GM must roll the other side."""
    title = stories.on_targets(event.name, [event.against])
    return Report(
        event.who.name, title, verdict=stories.CONTEST_VERDICTS[event.won], good=event.won
    )


def _roll_in(event: Event) -> Roll | None:
    """Return the roll of a check, a resistance or an attack's first result, or else None."""
    if isinstance(event, Attacked):
        return event.results[0].roll
    return event.roll if isinstance(event, Checked | Resisted) else None


def _story(events: Iterable[Event], result: Playthrough | None) -> str:
    """Return the events in sentences, with those that are secret in `result` marked."""
    parts = []
    for secret, run in groupby(events, lambda each: result and is_secret(each, result)):
        parts += [*([IN_SECRET] if secret else []), *map(stories.story_of, run)]
    return " ".join(parts)


def report_of(event: Event, result: Playthrough | None = None) -> Report:
    """Return an event's report, marked if it is secret in `result`.

    Good and bad are as the heroes see them.
    """
    event = event.event if isinstance(event, Replaced) else event
    report = _in_words(event)._replace(story=_story([event], result))
    if result and is_secret(event, result):
        title = f"{report.title}, in secret"
        report = report._replace(title=title, results=(KEEP_IT_SECRET, *report.results))
    if isinstance(event, RoundBegan | SceneEnded):
        return report
    roll = _roll_in(event)
    if roll and roll.lifted:
        report = report._replace(results=(SHINE_ADDS_TEN, *report.results))
    theirs = event.who.side == "villains" and report.good is not None
    return report._replace(
        good=not report.good if theirs else report.good,
        face=roll.face if roll else report.face,
        formula=d20_plus(roll.total.value - roll.face) if roll else report.formula,
        colour=event.who.colour,
        critical=isinstance(event, Attacked) and roll is not None and roll.face == 20,
    )


def _in_words(event: Standing) -> Report:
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
        case _:
            return _plain_report(event)


def _plain_report(
    event: Spared | ActionTaken | SecondAction | InitiativeRolled | RoundBegan | SceneEnded,
) -> Report:
    """Return the report of an event that takes one line."""
    match event:
        case Spared(who, by):
            return Report(who.name, by, verdict="Takes nothing", good=True)
        case ActionTaken(who, name, targets):
            title = stories.on_targets(name, targets)
            return Report(who.name, title, results=(stories.story_of(event),))
        case SecondAction(who, ""):
            return Report(who.name, "Move", "", "That is more than one move in this turn")
        case SecondAction(who, condition):
            return Report(who.name, condition, "", "That is more than one action in this turn")
        case InitiativeRolled(who, total):
            return Report(who.name, "Initiative", number(total.value), lines=(total.working,))
        case RoundBegan(round_):
            return Report("", f"Round {round_}")
        case SceneEnded():
            return Report("", "The scene ends")
        case _:
            assert_never(event)


def _folded_into(main: Event, events: Sequence[Event], result: Playthrough | None) -> Report:
    """Return the main event's report with the others added. A lone resistance is its outcome."""
    report = report_of(main, result)
    others = [each for each in events if each is not main]
    resisted = [each for each in others if isinstance(each, Resisted)]
    for event in others:
        other = report_of(event, result)
        results: tuple[str, ...] = (other.story,)
        if len(resisted) == 1 and event is resisted[0]:
            report = report._replace(outcome=other.verdict, outcome_good=other.good)
            results = (f"{other.who} rolled {other.total} for {other.title}.", *other.results)
        elif isinstance(event, Reliability):
            results = (f"{other.story} Unreliable's d20 showed {event.face}.",)
        results = tuple(each for each in results if each != KEEP_IT_SECRET)
        whose = (f"For {other.who}, {line}" for line in other.lines[:1])
        report = report._replace(
            results=(*report.results, *results),
            notes=(*report.notes, *other.notes) if other.who == report.who else report.notes,
            lines=(*report.lines, *whose, *other.lines[1:]),
        )
    return report._replace(story=_story(events, result))


def _for_everyone(checks: Sequence[Checked], result: Playthrough | None) -> Report:
    """Return one report for a check that several made, with a sentence for each."""
    results = tuple(_story([each], result) for each in checks)
    lines = tuple(f"For {each.who.name}, {each.roll.total.working}" for each in checks)
    return Report("", checks[0].check.name, story=" ".join(results), results=results, lines=lines)


def _main_event(events: Sequence[Event]) -> Event:
    """Return the event that an action was most about.

    That is the first attack; or else the first contest or hazard; or else the first check,
    resistance or plain action; or else Unreliable's roll; or else the first event of all.
    """
    for kinds in (Attacked, Contest | HazardResult, Checked | Resisted | ActionTaken, Reliability):
        for event in events:
            if isinstance(event, kinds):
                return event
    return events[0]


def _worth_telling(events: Iterable[Event]) -> list[Event]:
    left_out = Replaced | InitiativeRolled | RoundBegan | SceneEnded
    return [each for each in events if not isinstance(each, left_out)]


def how_it_went(result: Playthrough, earlier: Playthrough | None = None) -> str:
    """Return an action's rolls and changes, with an attack's outcome first, or "" with no rolls.

    The rolls that its `earlier` try had are left out.
    """
    known = {stories.story_of(each) for each in earlier.events} if earlier else set()
    told = [each for each in _worth_telling(result.events) if stories.story_of(each) not in known]
    if isinstance(result.action, Heal):
        # Its story says what it changed.
        return _story(told, result) if told else ""
    resisted = [each for each in told if isinstance(each, Resisted)]
    if not (resisted and any(isinstance(each, Attacked) for each in told)):
        said = {(each.who.key, landed) for each in resisted for landed in each.lands}
        changes = change_lines(result.before, result.after, said)
        return " ".join([_story(told, result), *changes]) if told else ""
    changes = change_lines(result.before, result.after)
    unhurt = (f"{e.who.name} {stories.what_landed(e)}." for e in resisted if not e.lands)
    rolls = _story((each for each in told if not isinstance(each, Resisted)), result)
    keys = {each.who.key for each in resisted}
    before, after = (
        scene._replace(fighters=tuple(each for each in scene.fighters if each.key in keys))
        for scene in (result.before, result.after)
    )
    harm = [each for each in change_lines(before, after) if each in changes]
    return " ".join([*harm, *unhurt, rolls, *(each for each in changes if each not in harm)])


def panel_reports(events: Sequence[Event], result: Playthrough | None = None) -> Iterator[Report]:
    """Yield one report for a whole action, headed by the roll that it was about.

    A check that several made gets a line for each. Replaced rolls, Initiative, a new round and the
    scene's end are left out, and if that leaves nothing, nothing is yielded. Whatever is secret in
    `result` is marked.
    """
    told = _worth_telling(events)
    checks = [each for each in told if isinstance(each, Checked)]
    if len(checks) == len(told) == len({each.who.key for each in checks}) > 1:
        yield _for_everyone(checks, result)
    elif told:
        yield _folded_into(_main_event(told), told, result)


def _unseen_during(before: Encounter, after: Encounter) -> set[int]:
    """Return the keys of those whom the players couldn't see as an action began, or arrive."""
    if before.board is None:
        return set()
    newcomers = {each.key for each in after.combatants} - {each.key for each in before.combatants}
    return secret_keys(before) | (newcomers and newcomers & secret_keys(after))


def _is_amended(own: OwnRoll, event: Resisted) -> bool:
    return own.verdict != stories.outcome_of(event)


def with_result(
    encounter: Encounter,
    result: Playthrough,
    note: str = "",
    logged: Sequence[Event] = (),
    on_phones: Collection[int] = (),
) -> Encounter:
    """Return the encounter after an action, with its events and what they changed logged.

    `logged` holds the events that were logged when it was first played, if it was, and they aren't
    logged again. If there are none, `note` and any target who is out of sight are logged first,
    for the GM alone. GM-only rolls don't hide the rolls of those whose keys are `on_phones`.
    """
    notes = () if logged else (note, out_of_sight_note(result.before, result.action))
    lines = [LogLine(each) for each in notes if each]
    after = encounter_after(encounter, result.after)
    unseen = _unseen_during(encounter, after)
    known = Counter(report_of(each).text for each in logged)
    own = own_rolls(result, unseen)
    # A resistance that is in the log already is told to its player again if an ally amends it.
    resisted: dict[int, OwnRoll] = {}
    for at, event in enumerate(result.events):
        text = report_of(event).text
        known[text] -= 1
        if known[text] < 0:
            marked = LogLine(f"{IN_SECRET} {text}")
            line = marked if is_secret(event, result) else line_for(event, text, unseen)
            helped = event.targets if isinstance(event, ActionTaken) else ()
            amended = resisted.pop(helped[0].key, None) if helped else None
            is_theirs = is_a_players(event, result, on_phones, unseen)
            lines.append(line._replace(own=own.get(at, amended), is_a_players=is_theirs))
        elif isinstance(event, Resisted) and at in own and _is_amended(own[at], event):
            resisted[event.who.key] = own[at]
    # Setting up before the fight is not worth a record.
    if lines or encounter.round:
        before = scene_of(encounter, earlier=result.before)
        if changes := change_lines(before, result.after):
            text = " ".join(changes)
            line = line_for_changes(text, before, result.after, result.events, unseen)
            line = line._replace(is_a_players=is_a_players(None, result, on_phones, unseen))
            lines.append(LogLine(f"{IN_SECRET} {text}") if result.is_all_secret else line)
    encounter = after
    for text, public, about, kind, roll, is_theirs in lines:
        secret = any(each.hidden or each.key in unseen for each in about)
        encounter = encounter.with_log_entry(
            text,
            "" if secret else public,
            *(each.key for each in about),
            kind=kind,
            own=roll,
            is_a_players=is_theirs,
        )
    return encounter


def follows_a_failure(result: Playthrough, question: Question) -> bool:
    """Return whether the roll that a choice is about is known to have gone badly for its roller."""
    event = result.events[question.after - 1]
    return _in_words(event.event if isinstance(event, Replaced) else event).good is False


def question_text(result: Playthrough, question: Question) -> str:
    """Return a question's label, after the name of whoever it asks unless that is plain."""
    who = result.after.find(question.who) or result.before.find(question.who)
    if who is None or question.who == result.action.actor or question.kind in _ALREADY_NAMED:
        return question.label
    return f"{who.name}: {question.label}"
