"""What a list of an adventure's scenes says of each."""

from collections import Counter
from collections.abc import Sequence

from keeper.brightline.model.encounter import Encounter
from keeper.core.words import counted, dotted


def _is_under_way(scene: Encounter) -> bool:
    return scene.has_begun and not is_played(scene)


def is_played(scene: Encounter) -> bool:
    """Return whether a scene has been wrapped up, or its fight has ended."""
    return scene.wrapped_up or scene.is_over


def next_to_run(scenes: Sequence[Encounter]) -> int | None:
    """Return the place of the scene to run now, or None if all have been played.

    That is the first unplayed one after the last that was played, or else the first passed over.
    """
    last = max((at for at, each in enumerate(scenes) if is_played(each)), default=-1)
    waiting = [at for at, each in enumerate(scenes) if not is_played(each)]
    return next(iter([at for at in waiting if at > last] or waiting), None)


def progress_of(scene: Encounter, *, is_next: bool) -> str:
    """Return how far a scene has got, such as "Played" or "Next", or "" if it is just waiting."""
    if is_played(scene):
        return "Played"
    if _is_under_way(scene):
        return f"In round {scene.round}" if scene.round else "Under way"
    return "Next" if is_next else ""


def cast_line(scene: Encounter) -> str:
    """Return who waits in a scene, and its hazards and clocks, such as "Ghostlight · 2 hazards"."""
    cast = Counter(e.character.name for e in scene.combatants if not (e.is_hero or e.helper))
    names = ", ".join(name if count == 1 else f"{count} × {name}" for name, count in cast.items())
    return dotted(
        names or "No fight",
        counted(len(scene.hazards), "hazard") if scene.hazards else "",
        counted(len(scene.clocks), "clock") if scene.clocks else "",
    )
