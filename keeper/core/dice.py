"""Dice. Rules never roll: they ask for faces, so a real die needs no second path."""

import re
from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from keeper.core.errors import KeeperError
from keeper.core.total import Term, Total

T = TypeVar("T")

MOST_DICE = 100
MOST_SIDES = 1_000
MOST_ADDED = 10_000


class DieKey(NamedTuple):
    """A die's identity within one action, which is the same each time that the action is played."""

    kind: str
    who: int | None
    subject: tuple[object, ...] = ()
    repeat: int = 0


@dataclass(frozen=True)
class Ask:
    """A rule's request for dice. Its label is only for showing."""

    label: str
    sides: int = 20
    count: int = 1
    # The roll that the user set out to make, not one that follows from it.
    main: bool = True
    # It decides whether the main roll is made at all, so the same person rolls it.
    before_main: bool = False
    # Whose die it is, what they add to it, and what it is rolled against.
    who: int | None = None
    adds: int | None = None
    about: str = ""
    # A face that a called total can't tell from another, where the difference matters.
    unclear_face: int | None = None
    # What sort of roll it is, such as "attack", and the ids and keys that it is about.
    kind: str = "plain"
    subject: tuple[object, ...] = ()
    # How many just like it came before it in this action.
    repeat: int = 0

    @property
    def key(self) -> DieKey:
        """What identifies this request each time that its action is played."""
        return DieKey(self.kind, self.who, self.subject, self.repeat)

    def could_show(self, faces: tuple[int, ...]) -> bool:
        """Return whether these dice could land on those faces."""
        return len(faces) == self.count and all(1 <= face <= self.sides for face in faces)

    def faces_in(self, text: str) -> tuple[int, ...] | None:
        """Return the faces that someone typed, or None if these dice couldn't show them."""
        words = re.split(r"[\s,;]+", text.strip(" ,;"))
        if not all(re.fullmatch("[0-9]{1,4}", w) for w in words):
            return None
        faces = tuple(map(int, words))
        return faces if self.could_show(faces) else None


Rolling = Generator[Ask, tuple[int, ...], T]


def d20_plus(added: int) -> str:
    """Return the formula for a d20 with that added, such as "1d20+8"."""
    return f"1d20{added:+}" if added else "1d20"


_PART = re.compile(r"([+-])(?:([0-9]{0,6})d([0-9]{1,6})|([0-9]{1,6}))")
_HINT = "Try something like 1d20+8 or 2d6-1."


def formula_in(text: str) -> str:
    """Return typed dice in the form that a chat takes: "/roll D20 + 8" gives "1d20+8".

    Raise KeeperError if only a space parts two numbers. Nothing else is checked.
    """
    text = text.lower().replace("−", "-").strip().removeprefix("/roll")
    if re.search(r"[0-9]\s+[0-9]", text):
        raise KeeperError(f"Put + or - between two numbers. {_HINT}")
    return re.sub("(?<![0-9])d", "1d", "".join(text.split())).removeprefix("+")


def _check_limits(parts: list[tuple[str, str, str, str]]) -> None:
    """Raise if the parts of a formula have too many dice or sides, or add too much."""
    dice = [(int(count or 1), int(sides)) for _, count, sides, _ in parts if sides]
    if sum(n for n, _ in dice) > MOST_DICE or not all(n and 2 <= s <= MOST_SIDES for n, s in dice):
        raise KeeperError(f"Roll 1 to {MOST_DICE} dice, with 2 to {MOST_SIDES:,} sides.")
    if any(int(flat or 0) > MOST_ADDED for *_, flat in parts):
        raise KeeperError(f"Add or take off {MOST_ADDED:,} at most.")


def _roll_parts(parts: list[tuple[str, str, str, str]]) -> Rolling[Total]:
    """Ask for the dice of each part of a formula, and return the sum."""
    terms = []
    for sign, count, sides, flat in parts:
        label = ""
        amount = int(flat or 0)
        if sides:
            label = f"{count}d{sides}"
            faces = yield Ask(label, int(sides), int(count or 1))
            if len(faces) > 1:
                label += f" ({', '.join(map(str, faces))})"
            amount = sum(faces)
        terms.append(Term(label, -amount if sign == "-" else amount))
    return Total(tuple(terms))


def plain_dice(text: str) -> Rolling[Total]:
    """Return the roll of a typed formula, such as "2d6-1", which asks for dice and totals them.

    Raise KeeperError at once, before any die is asked for, if it is malformed or over the limits.
    """
    text = formula_in(text)
    text = text if text.startswith(("+", "-")) else f"+{text}"
    parts = _PART.findall(text)
    if _PART.sub("", text) or not any(sides for _, _, sides, _ in parts):
        raise KeeperError(_HINT)
    _check_limits(parts)
    return _roll_parts(parts)
