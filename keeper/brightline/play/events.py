"""What happened, as keys, names and numbers. `text/stories.py` puts each event into words."""

from dataclasses import dataclass
from typing import NamedTuple

from keeper.brightline.build.attacks import Attack
from keeper.brightline.play.checks import Band, Check, Roll, band_of
from keeper.brightline.play.fighter import Participant
from keeper.brightline.play.harm import Hit
from keeper.core.total import Total


@dataclass(frozen=True)
class Checked:
    who: Participant
    check: Check
    roll: Roll

    @property
    def band(self) -> Band | None:
        """The degree of success or failure, or None if there was no Difficulty."""
        difficulty = self.check.difficulty
        return None if difficulty is None else band_of(self.roll.total.value, difficulty)

    @property
    def succeeded(self) -> bool:
        """Whether it met its Difficulty. With no Difficulty, it is False."""
        return self.band is not None and self.band.success


@dataclass(frozen=True)
class Reliability:
    """The die that an Unreliable power rolls before it can work."""

    who: Participant
    name: str
    face: int
    fails_on: int


class AttackResult(NamedTuple):
    """How an attack went against one target, or against nobody in particular."""

    target: Participant | None
    roll: Roll | None
    # The total that hits, or None where only the GM knows.
    needed: int | None
    # With nothing known to beat, it is the hit that this roll would make if it is enough.
    hit: Hit | None


@dataclass(frozen=True)
class Attacked:
    who: Participant
    attack: Attack
    results: tuple[AttackResult, ...]


@dataclass(frozen=True)
class Resisted:
    """One target's roll against one hit, whichever way it went."""

    who: Participant
    hit: Hit
    roll: Roll
    # The conditions that land, and those that would have but for "Cannot be".
    lands: tuple[str, ...]
    cannot_be: tuple[str, ...]
    # Why they are resisting, when it isn't an attack that has just been made.
    cause: str = ""

    @property
    def band(self) -> Band:
        """The degree of success or failure of the roll against the hit's DC."""
        return band_of(self.roll.total.value, self.hit.dc.value)


@dataclass(frozen=True)
class Spared:
    """A hit that needs no resisting, because of an Immunity or the like."""

    who: Participant
    by: str


@dataclass(frozen=True)
class HazardResult:
    who: Participant
    name: str
    note: str
    failed: bool
    lands: tuple[str, ...]


@dataclass(frozen=True)
class Contest:
    """The end of an opposed check. `won` is None where only the GM knows."""

    who: Participant
    name: str
    against: Participant | None
    won: bool | None


@dataclass(frozen=True)
class ActionTaken:
    """Something done that needs no roll of its own."""

    who: Participant
    name: str
    targets: tuple[Participant, ...] = ()
    # What it does, in a sentence.
    result: str = ""
    # Anyone else whom its words give away, such as the owner of an attack that it names.
    tells_of: tuple[Participant, ...] = ()
    # It in a sentence, where "Zip uses Name on Dana" won't do.
    story: str = ""


@dataclass(frozen=True)
class SecondAction:
    """A fighter has done more than their turn's one action. It is noted, and not stopped."""

    who: Participant
    # The name of the condition that allows them only one, or "" for anyone's second move.
    condition: str


@dataclass(frozen=True)
class InitiativeRolled:
    who: Participant
    total: Total


@dataclass(frozen=True)
class RoundBegan:
    round: int


@dataclass(frozen=True)
class SceneEnded:
    pass


@dataclass(frozen=True)
class Replaced:
    """A roll that a reroll, a bonus or an Immunity has since overtaken."""

    event: Checked | Attacked | Resisted


# Any event that hasn't been replaced.
Standing = (
    Checked
    | Reliability
    | Attacked
    | Resisted
    | Spared
    | HazardResult
    | Contest
    | ActionTaken
    | SecondAction
    | InitiativeRolled
    | RoundBegan
    | SceneEnded
)
Event = Standing | Replaced
