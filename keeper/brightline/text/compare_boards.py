"""What differs between two versions of a board, its fog and its tokens, in a few plain lines."""

from collections.abc import Iterator, Sequence

from keeper.brightline.board.masks import lifted_in
from keeper.brightline.board.squares import square_name
from keeper.brightline.model.board import Board, Door, MapPicture, Segment, Square, Zone
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.text.board_words import hazard_words
from keeper.core.comparison import field_changes, paired, what_became
from keeper.core.words import counted

# More doors than this are counted, and not named one by one.
_MOST_NAMED = 6
_DOOR_VERBS = {"open": "opened", "shut": "shut", "locked": "locked"}


def _size(part: Board | Zone) -> str:
    return f"{part.columns} by {part.rows}"


def _summary(board: Board) -> str:
    """Return what a board holds, such as "48 by 27 squares, 168 walls, 5 doors"."""
    lists = {"wall": board.walls, "fence": board.fences, "door": board.doors, "zone": board.zones}
    counts = (counted(len(each), noun) for noun, each in lists.items() if each)
    return ", ".join([f"{_size(board)} squares", *counts])


def _place_changes(name: str, before: Square | None, after: Square | None) -> Iterator[str]:
    """Yield a line such as "Ghostlight moved from R7 to N9", if something's square changed."""
    if before and after and before != after:
        yield f"{name} moved from {square_name(before)} to {square_name(after)}"
    elif after and not before:
        yield f"{name} placed at {square_name(after)}"
    elif before and not after:
        yield f"{name} taken off the board"


def _line_changes(noun: str, before: Sequence[str], after: Sequence[str]) -> Iterator[str]:
    """Yield how many walls, fences or doors were added and removed."""
    if before == after:
        return
    was, now = set(before), set(after)
    for verb, lines in (("added", now - was), ("removed", was - now)):
        if lines:
            yield f"{counted(len(lines), noun)} {verb}"


def _picture_changes(before: MapPicture | None, after: MapPicture | None) -> Iterator[str]:
    """Yield a line if a board has another picture, or its grid lies elsewhere on the same one."""
    if before == after:
        return
    if before and after and before.name == after.name:
        yield "The grid was fitted to the picture again"
    else:
        yield f"The board's picture {what_became(before, after)}"


def _changes_within_zone(old: Zone, new: Zone) -> Iterator[str]:
    """Yield a line for each difference between two versions of a zone."""
    title = f"Zone “{new.name}”"
    if old.name != new.name:
        yield f"Zone “{old.name}” renamed “{new.name}”"
    yield from _place_changes(title, old.corner, new.corner)
    if _size(old) != _size(new):
        yield f"{title} resized from {_size(old)} to {_size(new)}"
    if old.when != new.when:
        moment = "entering it" if new.when == "enter" else "ending a turn there"
        yield f"{title}: its hazard is now for {moment}"
    for line in field_changes(old, new, ("name", "corner", "columns", "rows", "when")):
        yield f"{title}: {line}"


def _zone_changes(before: Sequence[Zone], after: Sequence[Zone]) -> Iterator[str]:
    """Yield a line for each zone that was added, removed or changed."""
    pairs = paired(before, after, lambda e: e, lambda e: e.name, lambda e: (e.corner, _size(e)))
    for old, new in pairs:
        if old and new:
            yield from _changes_within_zone(old, new)
        elif zone := old or new:
            hazard = f", with the hazard {hazard_words(zone)}" if zone.hazard else ""
            yield f"Zone “{zone.name}” {what_became(old, new)}{hazard}"


def _kept_doors(was: Board, now: Board) -> list[tuple[Door, Door]]:
    """Return the two versions of each door that is in the same place on both boards, if changed."""
    pairs = paired(was.doors, now.doors, lambda each: each, lambda each: each.line)
    return [(old, new) for old, new in pairs if old and new and old != new]


def _doors_text(doors: Sequence[Door], verb: str, board: Board) -> Iterator[str]:
    """Yield a line such as "Door opened at C7" for each door, or one line for very many."""
    if len(doors) > _MOST_NAMED:
        yield f"{counted(len(doors), 'door')} {verb}"
        return
    for door in doors:
        x, y = Segment.of(door.line).middle
        yield f"Door {verb} at {square_name(board.nearest((int(x), int(y))))}"


def _door_verbs(old: Door, new: Door) -> Iterator[str]:
    """Yield what was done to a door, such as "opened"."""
    if (old.state, new.state) == ("locked", "shut"):
        yield "unlocked"
    elif old.state != new.state:
        yield _DOOR_VERBS[new.state]
    if old.see_through != new.see_through:
        yield "made see-through" if new.see_through else "made solid"


def _door_changes(was: Board, now: Board) -> Iterator[str]:
    """Yield what was done to the doors that both boards have."""
    by_verb: dict[str, list[Door]] = {}
    for old, new in _kept_doors(was, now):
        for verb in _door_verbs(old, new):
            by_verb.setdefault(verb, []).append(new)
    for verb, doors in by_verb.items():
        yield from _doors_text(doors, verb, now)


def _fog_changes(was: Encounter, now: Encounter, board: Board) -> Iterator[str]:
    """Yield lines that describe how the fog changed between two versions of an encounter."""
    if was.fog == now.fog:
        return
    if was.fog is None or now.fog is None:
        yield f"Fog turned {'on' if now.fog else 'off'}"
        return
    before, after = lifted_in(board, was.fog.rows), lifted_in(board, now.fog.rows)
    if lifted := (after & ~before).bit_count():
        yield f"Fog lifted from {counted(lifted, 'square')}"
    if covered := (before & ~after).bit_count():
        yield f"Fog put back on {counted(covered, 'square')}"


def drawing_changes(was: Board | None, now: Board | None) -> Iterator[str]:
    """Yield what was drawn on a board or rubbed out, or that the whole of it came or went."""
    if was == now:
        return
    if was is None or now is None:
        yield f"Board added: {_summary(now)}" if now else "Board removed"
        return
    if _size(was) != _size(now):
        yield f"Board resized from {_size(was)} to {_size(now)}"
    yield from _picture_changes(was.picture, now.picture)
    yield from _line_changes("wall", was.walls, now.walls)
    yield from _line_changes("fence", was.fences, now.fences)
    yield from _line_changes("door", [e.line for e in was.doors], [e.line for e in now.doors])
    yield from _zone_changes(was.zones, now.zones)
    yield from _place_changes("The party's start", was.party_start, now.party_start)


def board_play_changes(was: Encounter, now: Encounter) -> Iterator[str]:
    """Yield who moved, and what became of the doors and the fog, if both have a board."""
    if was.board is None or now.board is None:
        return
    for old, new in paired(was.combatants, now.combatants, lambda each: each.key):
        if old and new:
            yield from _place_changes(new.name, old.square, new.square)
    yield from _door_changes(was.board, now.board)
    yield from _fog_changes(was, now, now.board)
