"""When a zone of the board offers its hazard, and keeping zones true to the list of hazards."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from keeper.brightline.model.board import HazardMoment, Square, Zone
from keeper.brightline.model.encounter import Encounter, Hazard
from keeper.brightline.play.scene import Scene, combatant_fighter
from keeper.core.errors import KeeperError


class DueHazard(NamedTuple):
    """A hazard that a zone has offered, which the GM rolls or skips."""

    hazard: Hazard
    zone: Zone
    keys: tuple[int, ...]


def _zones_for(encounter: Encounter, when: HazardMoment) -> Iterator[tuple[Zone, Hazard]]:
    """Yield each zone that holds a hazard for that moment, with the hazard."""
    for zone in encounter.board.zones if encounter.board else ():
        hazard = next((each for each in encounter.hazards if each.name == zone.hazard), None)
        if hazard and zone.when == when:
            yield zone, hazard


def hazards_on_the_way(encounter: Encounter, key: int, path: Sequence[Square]) -> list[DueHazard]:
    """Return the hazards that someone enters on a path, each once and in the order met.

    Objects meet none. Outside a fight only the heroes' side does, as the GM is placing the others.
    """
    fighter = combatant_fighter(encounter.get(key))
    is_object = fighter.helper is not None and fighter.helper.is_object
    if is_object or not (encounter.round or fighter.side == "heroes"):
        return []
    zones = list(_zones_for(encounter, "enter"))
    due: dict[str, DueHazard] = {}
    for left, reached in pairwise(path):
        # Zones that touch and hold one hazard count as one.
        inside = {hazard.name for zone, hazard in zones if zone.has(left)}
        for zone, hazard in zones:
            if zone.has(reached) and hazard.name not in inside:
                due.setdefault(hazard.name, DueHazard(hazard, zone, (key,)))
    return list(due.values())


def hazards_at_turns_end(encounter: Encounter, scene: Scene) -> list[DueHazard]:
    """Return the hazards of the zones in which the scene's present turn ends, for all its squad."""
    if scene.turn is None or not scene.squares:
        return []
    squad = [each.key for each in scene.squad_of(scene.get(scene.turn)) if not each.is_down]
    placed = [key for key in squad if key in scene.squares]
    due: dict[str, DueHazard] = {}
    for zone, hazard in _zones_for(encounter, "end-turn"):
        if inside := [key for key in placed if zone.has(scene.squares[key])]:
            known = due.get(hazard.name, DueHazard(hazard, zone, ()))
            due[hazard.name] = known._replace(keys=tuple(dict.fromkeys((*known.keys, *inside))))
    return list(due.values())


def with_zones_following(before: Encounter, after: Encounter) -> Encounter:
    """Return `after`, in which a hazard may have been renamed or removed, with its zones to match.

    Raise KeeperError if a zone's hazard would take the name of another.
    """
    was, now = ([each.name for each in version.hazards] for version in (before, after))
    if after.board is None:
        return after
    lost = {each.hazard for each in after.board.zones}.intersection(was).difference(now)
    if not lost:
        return after
    renamed = dict(zip(was, now, strict=True)) if len(was) == len(now) else {}
    for name in filter(None, map(renamed.get, lost)):
        if now.count(name) > 1:
            raise KeeperError(f"Another hazard is called {name}, and a zone must tell them apart.")
    zones = [
        each.but(hazard=renamed.get(each.hazard, "")) if each.hazard in lost else each
        for each in after.board.zones
    ]
    return after.but(board=after.board.but(zones=zones))
