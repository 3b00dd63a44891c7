"""Turns and scenes ending, and the ways back from harm."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import condition_names
from keeper.brightline.play.fighter import Fighter

SHAKEABLE = ("reeling", "rattled")
HEALING_LIFTS_DOWN = 5


class Remedy(NamedTuple):
    label: str
    act: Callable[[Status], Status]
    why_not: str = ""


def start_turn(status: Status) -> Status:
    return status.but(timed=[t.but(due=True) for t in status.timed if t.until != "next-turn"])


def end_turn(status: Status) -> Status:
    """What began in this turn lasts into the next. What began earlier is over."""
    return status.but(timed=[each.but(due=True) for each in status.timed if not each.due])


def regenerate(status: Status, fighter: Fighter) -> Status:
    rank = max(
        (active_effect.size for active_effect in fighter.effects_that("regenerate")), default=0
    )
    status = status.less_dinged(status.dinged if rank >= 10 else int(rank >= 5))
    return status.losing("down") if rank >= 20 else status


def end_scene(status: Status) -> Status:
    return status.losing("down").but(timed=(), used=())


def _has(status: Status, condition: str) -> bool:
    return status.losing(condition) != status


def _shake_off(condition: str, status: Status) -> Status:
    return status.losing(condition).more_shine(-1)


def _second_wind(ref: str, count: int, status: Status) -> Status:
    return status.less_dinged(count).using(ref)


def own_remedies(fighter: Fighter) -> Iterator[Remedy]:
    status = fighter.status
    for condition in SHAKEABLE:
        if fighter.has_shine and _has(status, condition):
            label = f"Spend Shine to shake off {condition_names([condition])}"
            yield Remedy(
                label, partial(_shake_off, condition), "" if status.shine else "No Shine left"
            )
    for active_effect in fighter.effects_that("clear-dinged"):
        why_not = "" if status.dinged else "No Dinged to clear"
        why_not = "Used for this scene" if status.has_used(active_effect.ref) else why_not
        yield Remedy(
            active_effect.name,
            partial(_second_wind, active_effect.ref, active_effect.size),
            why_not,
        )


def _end(condition: str, status: Status) -> Status:
    return status.losing(condition)


def healing_options(rank: int, patient: Status | None) -> list[Remedy]:
    """One is done for each use. With no patient to look at, the player knows which applies."""
    unhurt = "Not Dinged" if patient and not patient.dinged else ""
    options = [Remedy(f"Clear up to {rank} Dinged", lambda s: s.less_dinged(rank), unhurt)]
    for condition in ("rattled", "reeling", "down"):
        name = condition_names([condition])
        why_not = f"Not {name}" if patient and not _has(patient, condition) else ""
        if condition == "down" and rank < HEALING_LIFTS_DOWN:
            why_not = f"Needs rank {HEALING_LIFTS_DOWN}"
        options.append(Remedy(f"End {name}", partial(_end, condition), why_not))
    return options
