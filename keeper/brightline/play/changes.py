"""What changed in play between two states, in the game's words."""

from collections.abc import Iterator

from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.catalog import Catalog, core
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status, Use
from keeper.brightline.model.traits import condition_names
from keeper.core.comparison import moved


def _use_text(use: Use, catalog: Catalog) -> str:
    name = catalog.name_of(use.source)
    return f"{name} on {use.on}" if use.on else name


def _timed(status: Status, catalog: Catalog) -> dict[str, str]:
    """Each timed effect by its name, with its ending."""
    name = catalog.name_of
    return {
        f"{condition_names([each.condition])} from {name(each.source)}"
        if each.condition
        else f"{name(each.source)}'s −{each.lowers_defences} to Evade and Guard": each.ending
        for each in status.timed
    }


def status_changes(before: Status, after: Status, catalog: Catalog | None = None) -> Iterator[str]:
    """`catalog` has the names of any homebrew that they mention."""
    catalog = catalog or core()
    yield from moved("Dinged", before.dinged, after.dinged)
    yield from moved("Shine", before.shine, after.shine)
    for condition in before.conditions:
        if condition not in after.conditions:
            yield f"{condition_names([condition])} ends"
    for condition in after.conditions:
        if condition not in before.conditions:
            yield f"Becomes {condition_names([condition])}"
    was, now = _timed(before, catalog), _timed(after, catalog)
    yield from (f"{name} ends" for name in was if name not in now)
    yield from (
        f"{name} {'now lasts' if name in was else 'lasts'} {end}"
        for name, end in now.items()
        if was.get(name) != end
    )
    yield from (
        f"{_use_text(use, catalog)} is ready again" for use in before.used if use not in after.used
    )
    yield from (
        f"{_use_text(use, catalog)} is used for this scene"
        for use in after.used
        if use not in before.used
    )
    if before.mook != after.mook:
        yield "Becomes a Mook" if after.mook else "No longer a Mook"


def power_states(old: BuiltPower, new: BuiltPower) -> Iterator[str]:
    yield from moved(f"{new.name} rank", old.rank, new.rank)
    if old.power.active != new.power.active:
        yield f"{new.name} switches {'on' if new.power.active else 'off'}"


def play_changes(before: Hero, after: Hero) -> list[str]:
    """For an edit that leaves the build alone, such as a rest."""
    changes = list(status_changes(before.status, after.status, after.catalog))
    for old, new in zip(sheet_of(before).built, sheet_of(after).built, strict=True):
        changes += power_states(old, new)
    for was, now in zip(before.resources, after.resources, strict=True):
        changes += moved(now.name or "Unnamed resource", was.current, now.current)
    return changes
