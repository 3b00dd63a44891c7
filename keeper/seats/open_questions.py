"""Who is being asked what, and for how long. The first answer to a question is the only one."""

import secrets
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.looking_ahead import Outlook
from keeper.brightline.play.questions import Question
from keeper.core.dice import Ask, DieKey
from keeper.core.errors import KeeperError
from keeper.core.words import listed
from keeper.seats.lines_for_gm import Standing, lines_about
from keeper.seats.question_cards import TOPICS, Names, Prompt, latest_result, prompts_for
from keeper.seats.taps import CardTap, RollForCard
from keeper.seats.view import Card

SECONDS_TO_ANSWER = 45
# For a card that only says how things went.
SECONDS_TO_READ = 15
MOST_REMEMBERED = 500

ANSWERED = "You have answered that already."
CHANGED = "The fight has changed, so look at the card again."
NOT_ASKED = "That is no longer being asked."
PASSED = "This has passed to the GM."
WAITING = "Waiting for the GM."
TIME_IS_UP = "The time is up, so the result stands."
WAS_FROZEN = "The phones were frozen, so the result stands."
GM_IS_TYPING = "The GM is entering your die."
GM_ROLLED = "The GM rolled for you."
GM_CHOSE = "The GM chose for you."
DIE_WAS_ROLLED = "The die has been rolled, so it is too late for that."
WRONG_ANSWER = "That isn't one of this card's answers."


class Seated(NamedTuple):
    """Whose seat answers for a fighter, and what its cards call them: "you", or a helper's name."""

    seat: str
    whom: str = "you"


class Cast(NamedTuple):
    """Those in an action's scene, each by the GM's key."""

    seated: Mapping[int, Seated]
    # What the players call those whom they can see, and what the GM calls everyone.
    names: Names
    gms_names: Names


@dataclass
class Asked:
    """One question that has been put to a seat."""

    action_id: str
    seat: str
    prompt: Prompt
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    # When its time began, or None while it waits for somebody to choose whether to Interpose.
    since: float | None = None
    # What was left when a phone was given its card, which counts down from there by itself.
    seconds_shown: int | None = None
    has_reached_a_phone: bool = False
    has_passed: bool = False
    was_frozen: bool = False
    is_typed_by_gm: bool = False
    is_answered: bool = False
    # Its player has gone on to something else since it passed.
    is_put_away: bool = False

    @property
    def is_open(self) -> bool:
        return not (self.has_passed or self.is_answered)


class _Action(NamedTuple):
    outlook: Outlook
    cast: Cast
    asked: list[Asked]
    is_kept: bool


class _Notice(NamedTuple):
    """A card that asks nothing, and goes by itself."""

    action_id: str
    who: int
    card: Card
    until: float
    turn: object
    # It has a roll whose action is yet to be kept, and stays until that is.
    is_waiting: bool = False


def _is_the_same(one: Prompt, other: Prompt) -> bool:
    """Return whether two prompts ask one thing with the same figures."""

    def figures(prompt: Prompt) -> object:
        card = prompt.card
        return prompt.keys, card._replace(lead="", result=None), card.result and card.result.working

    return figures(one) == figures(other)


def _without_buttons(card: Card, *lines: str) -> Card:
    return card._replace(lines=lines, wants_die=False, choices=(), decline="")


class OpenQuestions:
    """The questions that actions have for seats. `is_there` says whether a seat can answer now."""

    def __init__(
        self,
        clock: Callable[[], float],
        is_there: Callable[[str], bool],
        turn_at: Callable[[str], object],
    ) -> None:
        self._turn_at = turn_at
        self._clock = clock
        self._is_there = is_there
        # The oldest is first.
        self._actions: dict[str, _Action] = {}
        self._notices: dict[str, _Notice] = {}
        # Why each card that has gone takes no answer, by its seat and id.
        self._ended: dict[tuple[str, str], str] = {}

    def _asked(self, action_id: str | None = None) -> Iterator[Asked]:
        """Yield the questions of one action, or of all."""
        for each_id, action in self._actions.items():
            if action_id in (None, each_id):
                yield from action.asked

    def _is_live(self, asked: Asked) -> bool:
        """Return whether a question is with a phone, and not with the GM."""
        return asked.is_open and not asked.is_typed_by_gm and self._is_there(asked.seat)

    def _deciding_first(self, asked: Asked) -> list[Asked]:
        """Return the questions such as Interpose that must be answered before this one's die."""
        others = self._asked(asked.action_id) if asked.prompt.die else ()
        return [each for each in others if each.prompt.is_pause and self._is_live(each)]

    def follow(self, action_id: str, outlook: Outlook, cast: Cast, *, is_kept: bool) -> None:
        """Take in how an action now stands. A question that is unchanged keeps its card."""
        earlier = list(self._asked(action_id))
        now = []
        for who, (seat, whom) in cast.seated.items():
            for prompt in prompts_for(outlook, who, whom, cast.names, cast.gms_names):
                same = (each for each in earlier if _is_the_same(each.prompt, prompt))
                now.append(asked := next(same, None) or Asked(action_id, seat, prompt))
                asked.prompt = prompt
        self._actions[action_id] = action = _Action(outlook, cast, now, is_kept)
        for each in earlier:
            if each not in now:
                self._retire(each, action)
        for seat, notice in self._waiting_notices(action_id):
            result = latest_result(outlook, notice.who, cast.names)
            card = notice.card._replace(result=result and result._replace(id=notice.card.id))
            self._notices[seat] = notice._replace(card=card)
        if is_kept:
            self._stop_waiting(action_id)
        self.tick()

    def _waiting_notices(self, action_id: str) -> list[tuple[str, _Notice]]:
        notices = self._notices.items()
        return [(seat, e) for seat, e in notices if e.action_id == action_id and e.is_waiting]

    def _stop_waiting(self, action_id: str) -> None:
        """Take a kept action's rolls off their cards if there is a log, which now has them."""
        until = self._clock() + SECONDS_TO_READ
        for seat, notice in self._waiting_notices(action_id):
            has_log = not self._actions[action_id].outlook.before.lone
            card = notice.card._replace(result=None) if has_log else notice.card
            self._notices[seat] = notice._replace(card=card, until=until, is_waiting=False)
            if not (card.result or card.lines):
                del self._notices[seat]

    def _why_gone(self, asked: Asked, action: _Action) -> str:
        """Return why a question that its seat didn't answer is no longer among an action's."""
        prompt, answers = asked.prompt, action.outlook.answers
        if any(set(each.prompt.keys) & set(prompt.keys) for each in action.asked):
            return CHANGED
        if prompt.die and prompt.die.key in answers.faces:
            return GM_ROLLED
        if answers.taken.intersection(prompt.keys):
            return GM_CHOSE
        interposers = {each.who for each in answers.taken if each.kind == "interpose"}
        for event in action.outlook.events:
            if isinstance(event, ActionTaken) and event.who.key in interposers:
                name = action.cast.names.get(event.who.key, "Somebody")
                if prompt.is_pause or any(each.key == prompt.who for each in event.targets):
                    return f"{name} takes the hit."
        return DIE_WAS_ROLLED if prompt.is_pause else NOT_ASKED

    def _retire(self, asked: Asked, action: _Action) -> None:
        """Note why a question has gone, and leave its seat a card that says how it went."""
        reason = ANSWERED if asked.is_answered else self._why_gone(asked, action)
        self._remember(asked, reason)
        if reason != CHANGED:
            self._leave_notice(asked, "" if asked.is_answered else reason, waits=True)

    def _leave_notice(self, asked: Asked, text: str, *, waits: bool = False) -> None:
        """Put a card with that text in a question's place. If it `waits`, it keeps its roll."""
        waits = waits and bool(asked.prompt.die or asked.prompt.card.result)
        if asked.is_put_away or not (asked.has_reached_a_phone and (text or waits)):
            return
        card = _without_buttons(asked.prompt.card, *filter(None, [text]))
        card = card._replace(id=secrets.token_hex(6), result=None)
        until, turn = self._clock() + SECONDS_TO_READ, self._turn_at(asked.seat)
        notice = _Notice(asked.action_id, asked.prompt.who, card, until, turn, waits)
        self._notices[asked.seat] = notice

    def put_away(self, seat: str) -> None:
        """Take away a seat's card that asks nothing, as its player has done something newer."""
        self._notices.pop(seat, None)
        for asked in self._asked():
            asked.is_put_away |= asked.seat == seat and asked.has_passed

    def _remember(self, asked: Asked, reason: str) -> None:
        self._ended[asked.seat, asked.id] = reason
        if len(self._ended) > MOST_REMEMBERED:
            del self._ended[next(iter(self._ended))]

    def end(self, action_id: str, reason: str, *, stands: bool) -> None:
        """Take back an action's questions, for that reason. Unless it `stands`, its results too."""
        for seat, notice in self._notices.items():
            if notice.action_id == action_id and not stands:
                card = notice.card._replace(lines=(reason,), result=None)
                self._notices[seat] = notice._replace(card=card)
        self._stop_waiting(action_id)
        for asked in self._asked(action_id):
            why = WAS_FROZEN if asked.was_frozen and reason == TIME_IS_UP else reason
            self._remember(asked, ANSWERED if asked.is_answered else why)
            if not asked.is_answered:
                self._leave_notice(asked, why)
        self._actions.pop(action_id, None)

    def tick(self) -> None:
        """Pass to the GM each question whose time is up, and start the time of those that can."""
        now = self._clock()
        self._notices = {s: e for s, e in self._notices.items() if e.is_waiting or e.until > now}
        for asked in self._asked():
            if asked.is_open and asked.since is not None:
                asked.has_passed = now - asked.since >= SECONDS_TO_ANSWER
            if self._is_live(asked):
                asked.has_reached_a_phone = True
            else:
                asked.seconds_shown = None
        for asked in self._asked():
            if asked.since is None and not self._deciding_first(asked):
                asked.since = now

    def seconds_to_next_tick(self) -> float | None:
        """Return how long it is until a card's time is up, or None if none has a time."""
        times = [each.until for each in self._notices.values() if not each.is_waiting]
        starts = (each.since for each in self._asked() if each.is_open)
        times += [each + SECONDS_TO_ANSWER for each in starts if each is not None]
        return max(0, min(times) - self._clock()) if times else None

    def pass_to_gm(self, action_id: str | None = None) -> None:
        """Pass the open questions of one action, or of all, to the GM, as seats are frozen."""
        for asked in self._asked(action_id):
            if asked.is_open:
                asked.has_passed = asked.was_frozen = True

    def note_typing(self, action_id: str, dice: Collection[DieKey]) -> None:
        """Leave those dice to the GM, who has begun to type them, and no others."""
        for asked in self._asked(action_id):
            asked.is_typed_by_gm = bool(asked.prompt.die and asked.prompt.die.key in dice)

    def waiting(self, action_id: str) -> list[Asked]:
        """Return an action's questions that a phone has had, and can still answer."""
        return [e for e in self._asked(action_id) if e.is_open and e.has_reached_a_phone]

    def is_in_unkept_action(self, seat: str) -> bool:
        """Return whether a seat is asked about, or has rolled in, an action that isn't kept yet."""
        notice = self._notices.get(seat)
        asked = (e for action in self._actions.values() if not action.is_kept for e in action.asked)
        return bool(notice and notice.is_waiting) or any(each.seat == seat for each in asked)

    def _names_of(self, action_id: str, keys: Collection[int]) -> str:
        names = self._actions[action_id].cast.names
        return listed(dict.fromkeys(names.get(each, "somebody") for each in keys))

    def _why_it_waits(self, asked: Asked) -> str:
        first = [each.prompt.who for each in self._deciding_first(asked)]
        names = self._names_of(asked.action_id, first)
        return f"Waiting to hear whether {names} will take the hit." if first else ""

    def _open_card(self, asked: Asked) -> Card:
        """Return the card of a question that is still its seat's."""
        card = asked.prompt.card._replace(id=asked.id)
        if card.result:
            card = card._replace(result=card.result._replace(id=asked.id))
        if why := GM_IS_TYPING if asked.is_typed_by_gm else self._why_it_waits(asked):
            return _without_buttons(card, *card.lines, why)
        action = self._actions[asked.action_id]
        could = {
            step.asked.who
            for step in action.outlook.steps
            if isinstance(step.asked, Question) and step.asked.pause
        }
        could -= {e.prompt.who for e in action.asked if e.prompt.is_pause and not e.is_open}
        if card.wants_die and (could := could & action.cast.names.keys()):
            names = self._names_of(asked.action_id, sorted(could))
            card = card._replace(lines=(*card.lines, f"Until you roll, {names} can Interpose."))
        if asked.seconds_shown is None and asked.since is not None:
            asked.seconds_shown = ceil(asked.since + SECONDS_TO_ANSWER - self._clock())
        return card._replace(seconds=asked.seconds_shown or 0)

    def card_for(self, seat: str) -> Card | None:
        """Return a seat's card: its oldest open question, or else what became of the last."""
        own = [each for each in self._asked() if each.seat == seat]
        if still_open := [each for each in own if each.is_open]:
            ready = (each for each in still_open if not self._deciding_first(each))
            return self._open_card(next(ready, still_open[0]))
        for each in own:
            if each.has_passed and each.has_reached_a_phone and not each.is_put_away:
                card = _without_buttons(each.prompt.card, PASSED)
                return card._replace(id=each.id)
        notice = self._notices.get(seat)
        if notice and notice.is_waiting:
            return notice.card._replace(lines=(*notice.card.lines, WAITING))
        return notice.card if notice and notice.turn == self._turn_at(seat) else None

    def accept(self, seat: str, tap: CardTap) -> tuple[Asked, Ask | Question] | None:
        """Count a tap as a card's answer. Return the die or choice to play on with, if any.

        Raise KeeperError, saying why, if the card takes no such answer from that seat now.
        """
        self.tick()
        declines = not isinstance(tap, RollForCard) and not tap.choice
        asked = next((e for e in self._asked() if (e.seat, e.id) == (seat, tap.card)), None)
        if asked is None:
            raise KeeperError(self._ended.get((seat, tap.card), NOT_ASKED))
        if declines and (asked.has_passed or (asked.is_open and not asked.prompt.die)):
            self._leave_notice(asked, "", waits=True)
            asked.is_put_away, asked.is_answered = True, not asked.has_passed
            self.tick()
            return None
        answer = self._answer_in(asked, tap)
        asked.is_answered = True
        return asked, answer

    def _answer_in(self, asked: Asked, tap: CardTap) -> Ask | Question:
        """Return the die that a tap rolls or the choice that it takes, or raise KeeperError."""
        if not asked.is_open:
            raise KeeperError(ANSWERED if asked.is_answered else PASSED)
        if why := GM_IS_TYPING if asked.is_typed_by_gm else self._why_it_waits(asked):
            raise KeeperError(why)
        prompt = asked.prompt
        if isinstance(tap, RollForCard):
            if prompt.die:
                return prompt.die
            raise KeeperError(WRONG_ANSWER)
        for choice, question in zip(prompt.card.choices, prompt.questions, strict=True):
            if choice.id == tap.choice and question.why_not:
                raise KeeperError(f"{question.why_not}.")
            if choice.id == tap.choice:
                return question
        raise KeeperError(WRONG_ANSWER)

    def _standing_of(self, asked: Asked) -> Standing:
        """Return how a question stands, for the GM."""
        prompt = asked.prompt
        name = self._actions[asked.action_id].cast.gms_names[prompt.who]
        if prompt.die:
            if asked.has_passed:
                return Standing(name, "roll passed")
            return Standing(name, "rolling" if self._is_there(asked.seat) else "gone")
        topic = next(TOPICS[each.kind] for each in prompt.questions if not each.why_not)
        if self._is_live(asked):
            return Standing(name, "deciding", topic)
        return Standing(name, "declined" if asked.is_answered else "choice passed", topic)

    def lines_for_gm(self, action_id: str, die: DieKey | None = None) -> list[str]:
        """Return how an action's questions stand. `die` is the one that the GM has before them."""
        shown = [each for each in self._asked(action_id) if each.has_reached_a_phone]
        standings, dice = [], []
        for asked in shown:
            standing = self._standing_of(asked)
            if standing.state != "rolling":
                standings.append(standing)
            elif asked.is_open and not self._deciding_first(asked):
                standings.append(standing)
                dice.append(asked.prompt.keys)
        if dice == [(die,)] and len(standings) == 1:
            return ["Waiting for their phone…"]
        return lines_about(standings)

    def line_for_die(self, action_id: str, die: DieKey) -> str:
        """Return how the question of one die stands, for the GM, or "" if no phone has had it."""
        for each in self._asked(action_id):
            if each.prompt.keys == (die,) and each.has_reached_a_phone:
                is_with_phone = each.is_open and self._is_there(each.seat)
                return "Waiting for their phone…" if is_with_phone else "No answer from their phone"
        return ""
