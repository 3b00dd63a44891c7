"""The moments that the player view marks: a critical hit, going Down, and the win or defeat."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.sides import is_beaten
from keeper.core.words import first_of, listed

MomentKind = Literal["critical", "down", "victory", "defeat"]
MOST_NAMED = 4


@dataclass(frozen=True)
class Moment:
    kind: MomentKind
    title: str
    sentence: str
    is_good_for_heroes: bool


DEFEAT = Moment("defeat", "Defeat", "The last of the heroes is out of the fight.", False)
VICTORY = Moment("victory", "Victory", "The heroes have won the fight.", True)


def _critical_hits(seen: Encounter, scene: Scene) -> Iterator[Moment]:
    """Yield a moment for the log's latest critical hit, if it has one."""
    if hits := [each for each in seen.log if each.kind == "critical" and each.names]:
        entry = hits[-1]
        attacker = scene.find(entry.names[0])
        is_good = attacker is None or attacker.side != "villains"
        yield Moment("critical", "Critical hit", entry.public, is_good)


def _going_down(seen: Encounter, scene: Scene) -> Iterator[Moment]:
    """Yield one moment for all whom the log has going Down, unless a reroll has saved them."""
    keys = {key for each in seen.log if each.kind == "down" for key in each.names}
    down = [each for each in scene.fighters if each.key in keys and "down" in each.conditions]
    if down:
        names = listed(first_of([each.name for each in down], MOST_NAMED))
        verb = "goes" if len(down) == 1 else "go"
        is_good = all(each.side == "villains" for each in down)
        yield Moment("down", "Down", f"{names} {verb} Down.", is_good)


def _ending(seen: Encounter, scene: Scene) -> Iterator[Moment]:
    """Yield the defeat or the win, if the log has the last of a side going out of the fight."""
    keys = {key for each in seen.log if each.kind in ("down", "out") for key in each.names}
    sides = {each.lasting_side for each in scene.fighters if each.key in keys}
    if "heroes" in sides and is_beaten(scene, "heroes"):
        yield DEFEAT
    elif "villains" in sides and is_beaten(scene, "villains"):
        yield VICTORY


def moments_in(seen: Encounter, scene: Scene) -> tuple[Moment, ...]:
    """Return the moments in an encounter's log, in the order in which to show them.

    Give it the encounter as the players see it. They then get their win even if someone is still
    hidden, since withholding it would tell them so.
    """
    return (*_critical_hits(seen, scene), *_going_down(seen, scene), *_ending(seen, scene))
