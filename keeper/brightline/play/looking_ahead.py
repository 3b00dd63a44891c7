"""The dice and choices that an action is sure to ask for, so that several can answer at once."""

from typing import Any, NamedTuple

from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.engine import perform_in
from keeper.brightline.play.events import Event, Replaced
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Question, QuestionKey
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.settling import Answers, Roller, Settling, settle
from keeper.core.dice import Ask
from keeper.core.errors import KeeperError


class Step(NamedTuple):
    """A die or a choice that is still open."""

    asked: Ask | Question
    # All that comes before it. Some of that may rest on dice that haven't been rolled.
    earlier: tuple[Event, ...] = ()
    # For a choice, the event that it is about. For a die, its event if it were to show 1.
    event: Event | None = None


class Outlook(NamedTuple):
    """What an action asks for, in order, and the events that no missing die can change."""

    action: BaseAction
    answers: Answers
    steps: tuple[Step, ...]
    events: tuple[Event, ...]
    before: Scene
    # As the action would leave it if every missing die showed 20.
    after: Scene


def _standing(event: Event) -> Event:
    return event.event if isinstance(event, Replaced) else event


def _choice_step(question: Question, events: tuple[Event, ...]) -> Step:
    earlier = events[: question.after]
    return Step(question, earlier, _standing(earlier[-1]) if earlier else None)


def _trial(settling: Settling, face: int) -> tuple[list[Step], tuple[Event, ...], Scene]:
    """Play on with that face for each missing die, and return the steps, events and scene.

    It stops at a further choice such as Interpose, as no die after that may be seen yet.
    """
    answers = settling.answers
    play = Progress(settling.before)
    playing = perform_in(play, settling.action)
    met: list[tuple[Ask | Question, int]] = []
    answer: Any = None
    while True:
        try:
            asked = playing.send(answer)
        except StopIteration:
            break
        if isinstance(asked, Ask):
            answer = answers.faces.get(asked.key, (face,))
            if asked.key not in answers.faces:
                met.append((asked, len(play.events)))
            continue
        answer = asked.key in answers.taken
        if met and not answer and asked.key not in answers.ruled_out:
            if asked.pause:
                break
            met.append((asked, asked.after))
    events = tuple(play.events)
    steps = [
        _choice_step(asked, events)
        if isinstance(asked, Question)
        else Step(asked, events[:at], next(map(_standing, events[at:]), None))
        for asked, at in met
    ]
    return steps, events, play.scene


def _likeness(step: Step) -> object:
    """Return what two trials must agree on for a step to be certain."""
    asked = step.asked
    return asked if isinstance(asked, Ask) else (asked.key, asked.why_not, step.event)


def look_ahead(settling: Settling) -> Outlook:
    """Return all that is open now, and all that will be asked however the missing dice fall.

    That is whatever comes up both when they all show 1 and when they all show 20.
    """
    steps = [_choice_step(each, settling.events) for each in settling.questions]
    events, after = settling.events, settling.now
    if settling.wanted:
        low, low_events, _ = _trial(settling, 1)
        high, high_events, after = _trial(settling, 20)
        agreed = [_likeness(each) for each in high]
        steps += [each for each in low if _likeness(each) in agreed]
        events += tuple(e for e in low_events[len(events) :] if e in high_events[len(events) :])
    return Outlook(settling.action, settling.answers, tuple(steps), events, settling.before, after)


def _sparing_the_wanted(settling: Settling, roll: Roller) -> Roller:
    """Return a roller that leaves the die which is wanted now to whoever is being asked for it."""
    wanted = settling.wanted and settling.wanted.key
    return lambda ask: None if ask.key == wanted else roll(ask)


def with_die_in_any_order(
    settling: Settling, roll: Roller, ask: Ask, faces: tuple[int, ...], *, is_secret: bool = False
) -> Settling:
    """Play on with those faces for a die that is wanted now or later. Nobody Interposes after it.

    Raise KeeperError if that die has been rolled.
    """
    if ask.key in settling.answers.faces:
        raise KeeperError("That die has been rolled already.")
    paused = {each.key for each in settling.questions if each.pause}
    answers = settling.answers._replace(
        faces={**settling.answers.faces, ask.key: faces},
        ruled_out=settling.answers.ruled_out | paused,
    )
    if is_secret and ask.who is not None:
        answers = answers._replace(secret=answers.secret | {ask.who})
    return settle(settling.before, settling.action, answers, _sparing_the_wanted(settling, roll))


def taking_in_any_order(settling: Settling, roll: Roller, key: QuestionKey) -> Settling:
    """Play on with a choice taken that is on offer now or later. Raise KeeperError if it isn't."""
    steps = look_ahead(settling).steps
    questions = {e.asked.key: e.asked for e in steps if isinstance(e.asked, Question)}
    if key not in questions:
        raise KeeperError("That is no longer on offer.")
    offered = settling._replace(questions=tuple(questions.values()))
    return offered.taking(questions[key], _sparing_the_wanted(settling, roll))
