"""Each file's rolls, kept in Keeper's data folder so that nothing which is sent can hold them."""

import hashlib
import re
from collections.abc import Sequence
from datetime import date, datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

import platformdirs
from pydantic import TypeAdapter

from keeper.core.report import Report
from keeper.storage.error_log import logging_failure
from keeper.storage.files import read_bytes
from keeper.storage.safe_write import write_whole

MOST_ROLLS = 200
MOST_FILES = 300
MOST_BYTES = 2**24
# A longer pause than this, in seconds, is between two evenings.
EVENING_GAP = 6 * 60 * 60
# The `action_id` that marks a New Session among the high points.
NEW_SESSION = "new-session"
# The first second of the year 3000, after which Windows can't make a date.
_LAST_TIME = 32_503_680_000
_DIE_SIDES = (4, 6, 8, 10, 12, 20)


class LoggedRoll(NamedTuple):
    report: Report
    # In seconds since 1970.
    time: float


class HighPoints(NamedTuple):
    """What stood out for one hero in one action."""

    sentences: tuple[str, ...]
    time: float
    # The same for an action and its rerolls, of which only the last that stands counts.
    action_id: str
    undone: bool = False


class FileRolls(NamedTuple):
    """One file's rolls and high points. In both, the latest is first."""

    rolls: tuple[LoggedRoll, ...] = ()
    high_points: tuple[HighPoints, ...] = ()


class Evening(NamedTuple):
    day: date
    sentences: list[str]


def last_evening(points: Sequence[HighPoints]) -> Evening | None:
    """Return the latest evening's high points since any New Session, or None if none stands."""
    standing: dict[str, HighPoints] = {}
    began = None
    for each in points:
        if each.undone:
            continue
        if each.action_id == NEW_SESSION or (began is not None and began - each.time > EVENING_GAP):
            break
        began = each.time
        standing.setdefault(each.action_id, each)
    sentences = [line for each in reversed(standing.values()) for line in each.sentences]
    if began is None or not sentences:
        return None
    return Evening(datetime.fromtimestamp(began).date(), list(dict.fromkeys(sentences)))


@cache
def _adapter() -> TypeAdapter[FileRolls]:
    return TypeAdapter(FileRolls)


def rolls_path(key: str) -> Path:
    """Return where the rolls of the file with this id are kept."""
    name = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:24]
    return platformdirs.user_data_path("Keeper", appauthor=False) / "rolls" / f"{name}.json"


def _checked(kept: FileRolls) -> FileRolls:
    """Return rolls that were read. Raise ValueError if any of them couldn't be drawn."""
    times = [each.time for each in kept.rolls] + [each.time for each in kept.high_points]
    if not all(0 <= each < _LAST_TIME for each in times):
        raise ValueError("A roll has an impossible time.")
    for report, _ in kept.rolls:
        has_colour = re.fullmatch("(#[0-9a-fA-F]{6})?", report.colour)
        if not has_colour or any(die.sides not in _DIE_SIDES for die in report.dice):
            raise ValueError("A roll has an impossible die.")
    return kept


def load_rolls(path: Path) -> FileRolls:
    """Return the rolls at that path. If they are damaged, log that and return none."""
    with logging_failure("Reading the rolls", ValueError):
        if path.exists():
            return _checked(_adapter().validate_json(read_bytes(path, MOST_BYTES)))
    return FileRolls()


def save_rolls(path: Path, kept: FileRolls) -> None:
    """Save one file's rolls, and drop those of the files longest unused. A failure is logged."""
    with logging_failure("Saving the rolls", ValueError):
        path.parent.mkdir(parents=True, exist_ok=True)
        is_new = not path.exists()
        write_whole(path, _adapter().dump_json(kept))
        if is_new:
            by_age = sorted(path.parent.glob("*.json"), key=lambda each: each.stat().st_mtime)
            for oldest in by_age[:-MOST_FILES]:
                oldest.unlink(missing_ok=True)
