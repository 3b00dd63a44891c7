"""What can be asked of the engine, and what it asks back."""

from collections.abc import Generator, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

from keeper.brightline.model.effects import ActionCost
from keeper.brightline.model.encounter import Hazard
from keeper.brightline.model.status import Status
from keeper.brightline.play.checks import Check
from keeper.brightline.play.harm import Hit
from keeper.core.dice import Ask
from keeper.core.total import Term

T = TypeVar("T")
Verb = Literal[
    "check",
    "attack",
    "take-hit",
    "hazard",
    "set-status",
    "use",
    "switch-on",
    "switch-off",
    "lend",
    "lose",
    "nullified",
    "recover",
    "grab",
    "break-free",
    "let-go",
    "take-back",
    "spread",
    "dismiss",
    "shake-off",
    "be-healed",
    "twist",
    "initiative",
    "start-turn",
    "end-turn",
    "next-turn",
    "go-to",
    "delay",
    "leave",
    "end-scene",
    "rest",
]


class Aim(NamedTuple):
    """What is chosen before a roll."""

    # The situational modifier and an ally's help.
    extras: tuple[Term, ...] = ()
    # How much is taken of each Edge on offer, by its place among the sheet's sources.
    taken: tuple[tuple[int, int], ...] = ()
    # For Precise, the ranks left unused. For Fork, those that go to the second target.
    held_back: int = 0
    forked: int | None = None
    # The table's own changes: to the hit's rank, to each resistance, and a condition besides.
    rank: int = 0
    resistance: int = 0
    also_leaves: str | None = None


class Action(NamedTuple):
    verb: Verb
    who: int = 0
    # Which attack, power, Edge or mark, by its place; or which trait, condition or rest.
    subject: int | str = 0
    targets: tuple[int, ...] = ()
    option: str = ""
    # For a target who isn't in the scene: their name, or the number to beat. Otherwise a rank.
    name: str = ""
    number: int | None = None
    aim: Aim = Aim()
    # The GM allows it, although it is barred.
    overruled: bool = False
    # Others who do the same, such as the rest of a squad. They share its targets out.
    also_by: tuple[int, ...] = ()
    check: Check | None = None
    hit: Hit | None = None
    hazard: Hazard | None = None
    status: Status | None = None
    faces: Mapping[int, int] | None = None

    @property
    def at(self) -> int:
        assert isinstance(self.subject, int)
        return self.subject


class Bar(NamedTuple):
    reason: str
    # Some things can't be done whatever the GM says, such as spending Shine that isn't there.
    can_overrule: bool = True


class Needs(NamedTuple):
    """What must be chosen before an action can be performed."""

    # How many targets it can have.
    targets: int = 0
    allies: bool = False
    oneself: bool = False
    # What `Action.number` means. With targets, it stands in for one who isn't at hand.
    number: str = ""
    # It rolls a check, and so takes a situational modifier.
    rolls: bool = False
    # The only ones who can be targets, in order, where that isn't everyone.
    among: tuple[int, ...] | None = None


class Offer(NamedTuple):
    action: Action
    # A word for its button, and its name in full.
    verb: str
    label: str
    about: str = ""
    cost: tuple[ActionCost, ...] = ()
    bar: Bar | None = None
    needs: Needs | None = None
    # The power whose row it belongs on.
    power: int | None = None
    # It belongs in a menu, and not in sight.
    seldom: bool = False


class Option(NamedTuple):
    id: str
    label: str
    why_not: str = ""


class Question(NamedTuple):
    """A choice that can be left alone. Taking it does what its label says."""

    # The same when the action is played again, so that an answer can be found for it.
    key: tuple[object, ...]
    label: str
    who: int
    why_not: str = ""
    # How many events there are up to the one that it is about.
    after: int = 0
    is_reroll: bool = False


# An Ask is answered with faces, and a Question with whether it is taken.
Playing = Generator[Ask | Question, Any, T]
