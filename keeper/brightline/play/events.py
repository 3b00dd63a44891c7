"""What happened, as data. `text/events.py` puts each into words."""

from typing import NamedTuple

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.encounter import Hazard
from keeper.brightline.play.checks import Band, Check, Roll, band_of
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import Hit, lands
from keeper.core.total import Total


class Checked(NamedTuple):
    who: Fighter
    check: Check
    roll: Roll

    @property
    def band(self) -> Band | None:
        difficulty = self.check.difficulty
        return None if difficulty is None else band_of(self.roll.total.value, difficulty)

    @property
    def succeeded(self) -> bool:
        return self.band is not None and self.band.success


class Reliability(NamedTuple):
    """Unreliable's die."""

    who: Fighter
    name: str
    face: int
    fails_on: int


class Swing(NamedTuple):
    """An attack as it reached one target, or nobody in particular."""

    target: Fighter | None
    roll: Roll | None
    # None where only the GM knows.
    needed: int | None
    # With nothing known to beat, it is the hit that this roll would make if it is enough.
    hit: Hit | None


class Attacked(NamedTuple):
    who: Fighter
    attack: Attack
    swings: tuple[Swing, ...]


class Resisted(NamedTuple):
    """One target's roll against one hit, whichever way it went."""

    who: Fighter
    hit: Hit
    roll: Roll
    # Why they are resisting, when it isn't an attack that has just been made.
    cause: str = ""

    @property
    def band(self) -> Band:
        return band_of(self.roll.total.value, self.hit.dc.value)

    @property
    def lands(self) -> tuple[str, ...]:
        return () if self.band.success else lands(self.hit, self.who, self.band.steps)


class Spared(NamedTuple):
    """A hit that needs no resisting, because of an Immunity or the like."""

    who: Fighter
    by: str


class HazardResult(NamedTuple):
    who: Fighter
    hazard: Hazard
    failed: bool
    lands: tuple[str, ...]


class Contest(NamedTuple):
    """The end of an opposed check. `won` is None where only the GM knows."""

    who: Fighter
    name: str
    against: Fighter | None
    won: bool | None


class Did(NamedTuple):
    """Something done that needs no roll of its own."""

    who: Fighter
    name: str
    targets: tuple[Fighter, ...] = ()
    result: str = ""
    # Anyone else whom its words give away, such as the owner of an attack that it names.
    tells_of: tuple[Fighter, ...] = ()


class SecondAction(NamedTuple):
    """They have done more than a Rattled turn allows. It is noted, and not stopped."""

    who: Fighter


class InitiativeRolled(NamedTuple):
    who: Fighter
    total: Total


class RoundBegan(NamedTuple):
    round: int


class SceneEnded(NamedTuple):
    pass


class Replaced(NamedTuple):
    """A roll that a reroll, a bonus or an Immunity has since overtaken."""

    event: Checked | Attacked | Resisted


Event = (
    Checked
    | Reliability
    | Attacked
    | Resisted
    | Spared
    | HazardResult
    | Contest
    | Did
    | SecondAction
    | InitiativeRolled
    | RoundBegan
    | SceneEnded
    | Replaced
)
