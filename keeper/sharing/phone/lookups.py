"""The tables that a saved sheet's script reads, in a form that needs no knowledge of any game.

A page's whole state is its facts: whole numbers by name, of which a missing one is 0. All else is
looked up from them. `resources/phone/lookups.js` is the reader.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

# A test of the facts: a constant, the name of a fact or a meaning, or an operator and its operands.
When = bool | str | tuple[Any, ...]
Facts = dict[str, int]
Data = dict[str, Any]


def all_of(*tests: When) -> When:
    """Return a test that passes if each of these does."""
    left = [each for each in tests if each is not True]
    if False in left or not left:
        return not left
    return left[0] if len(left) == 1 else ("all", *left)


def any_of(*tests: When) -> When:
    """Return a test that passes if one of these does."""
    left = [each for each in tests if each is not False]
    if True in left or not left:
        return bool(left)
    return left[0] if len(left) == 1 else ("any", *left)


def no(test: When) -> When:
    """Return a test that passes if this one doesn't."""
    return not test if isinstance(test, bool) else ("not", test)


def among(fact: str, *values: int) -> When:
    """Return a test that passes if a fact has one of these values."""
    return ("among", fact, *values) if values else False


def was(test: When) -> When:
    """Return a test that passes if this one did before the present tap."""
    return ("was", test)


def has_text(key: str) -> When:
    """Return a test that passes if one of the texts under `key` applies."""
    return ("text", key)


class Wording(NamedTuple):
    """A text and when it applies. With `see`, it stands for the texts under that key."""

    when: When
    text: str = ""
    see: str = ""


@dataclass(frozen=True)
class Step:
    """One change to the facts, which is made only `when` its test passes."""

    when: When = True
    put: Facts = field(default_factory=dict)
    # Within the facts' limits.
    add: Facts = field(default_factory=dict)
    raise_to: Facts = field(default_factory=dict)
    # The moves whose steps follow.
    then: tuple[str, ...] = ()
    say: str = ""


class News(NamedTuple):
    """What to say when tests start or stop passing. `names` has each test's name for the list."""

    started: str
    stopped: str
    names: dict[str, str]


@dataclass
class Lookups:
    """A page's facts as it starts, and all that follows from any facts."""

    start: Facts
    limits: dict[str, tuple[int, int]] = field(default_factory=dict)
    # Tests by name.
    meanings: dict[str, When] = field(default_factory=dict)
    # The first that applies is the text. Those under "why:" and a move's name bar that move.
    texts: dict[str, list[Wording]] = field(default_factory=dict)
    moves: dict[str, list[Step]] = field(default_factory=dict)
    news: list[News] = field(default_factory=list)
    # The facts whose changes are announced, with their labels. A text under "count:" and a fact's
    # name is said instead.
    counts: dict[str, str] = field(default_factory=dict)

    def passes(self, test: When) -> bool:
        """Return whether a test passes as the page starts."""
        match test:
            case bool():
                return test
            case str() if test in self.meanings:
                return self.passes(self.meanings[test])
            case str():
                return bool(self.start.get(test))
            case _:
                return self._operation_passes(*test)

    def _operation_passes(self, operator: str, *operands: Any) -> bool:
        """Return whether a test with that operator passes as the page starts."""
        if operator == "among":
            return self.start.get(operands[0], 0) in operands[1:]
        if operator == "text":
            return bool(self.text(operands[0]))
        results = map(self.passes, operands)
        if operator == "not":
            return not any(results)
        return any(results) if operator == "any" else all(results)

    def text(self, key: str) -> str:
        """Return the text under `key` as the page starts, or "" if none applies."""
        for each in self.texts.get(key, ()):
            if self.passes(each.when) and (text := each.text or self.text(each.see)):
                return text
        return ""

    def as_data(self) -> Data:
        """Return the tables for JSON, without what is empty or can never apply."""
        return {
            "start": {name: value for name, value in self.start.items() if value},
            "limits": self.limits,
            "meanings": self.meanings,
            "texts": {key: [e for e in texts if e.when] for key, texts in self.texts.items()},
            "moves": {
                key: [_step_data(each) for each in steps if each.when]
                for key, steps in self.moves.items()
            },
            "news": self.news,
            "counts": self.counts,
        }


def _step_data(step: Step) -> Data:
    """Return a step for JSON, with only the fields that it sets."""
    return {name: value for name, value in vars(step).items() if value and value is not True}
