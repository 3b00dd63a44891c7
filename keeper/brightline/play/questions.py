"""What the engine asks while it plays an action: for a die, or whether a choice is taken."""

from collections.abc import Generator
from typing import Any, Literal, NamedTuple, TypeVar

from keeper.core.dice import Ask

T = TypeVar("T")

DieKind = Literal["check", "attack", "resistance", "unreliable", "initiative", "reroll"]
QuestionKind = Literal[
    "shine-reroll",
    "edge-reroll",
    "check-bonus",
    "immunity",
    "end-condition",
    "interpose",
    "takedown",
    "avoid-touch",
    "hit-ally",
    "disarm",
    "not-a-power",
    "skip-regenerate",
    "attack-failed",
    "broke-free",
]


class QuestionKey(NamedTuple):
    """A question's identity, which is the same each time that its action is played."""

    kind: QuestionKind
    # The key of the fighter whom it asks.
    who: int
    # The ids and keys that it is about, which tell it from others of its kind.
    subject: tuple[str | int | None, ...]
    # How many just like it came before it in this action.
    repeat: int


class Question(NamedTuple):
    """A choice that can be left alone. Taking it does what its label says."""

    key: QuestionKey
    label: str
    why_not: str = ""
    # How many events there are up to the one that it is about.
    after: int = 0
    # For a choice that must be made before the next die is rolled: what has just happened.
    pause: str = ""

    @property
    def kind(self) -> QuestionKind:
        return self.key.kind

    @property
    def who(self) -> int:
        return self.key.who

    @property
    def is_reroll(self) -> bool:
        return self.kind in ("shine-reroll", "edge-reroll")


# An Ask is answered with faces, and a Question with whether it is taken.
Playing = Generator[Ask | Question, Any, T]
