"""Keeping squads of one kind apart, and splitting, joining and renaming them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene, encounter_after, scene_of
from keeper.core.errors import KeeperError
from keeper.core.record import stem_for_numbering


def _as_new_squad(scene: Scene, members: Sequence[Fighter]) -> Scene:
    """Return the scene with those Mooks under a squad number that none of their kind has."""
    kind = members[0].character.name
    number = 1 + max(each.squad for each in scene.fighters if each.character.name == kind)
    for each in members:
        scene = scene.with_fighter(replace(each, squad=number))
    return scene


def with_squads_kept_apart(scene: Scene) -> Scene:
    """Return the scene with a different number on each squad of one kind.

    Call it before giving a turn or changing an Initiative, so that two squads don't become one.
    """
    if not any(each.can_be_in_a_squad for each in scene.fighters):
        return scene
    numbered = set()
    for squad in sorted(scene.squads(), key=lambda members: members[0].key):
        first = squad[0]
        if first.can_be_in_a_squad:
            identity = (first.character.name, first.helper, first.squad)
            if identity in numbered:
                scene = _as_new_squad(scene, squad)
            numbered.add(identity)
    return scene


def split_off(encounter: Encounter, keys: Sequence[int]) -> Encounter:
    """Return the encounter with those members of a squad as a squad of their own."""
    scene = scene_of(encounter)
    return encounter_after(encounter, _as_new_squad(scene, [scene.get(key) for key in keys]))


def others_to_join(scene: Scene, keys: Sequence[int]) -> list[Fighter]:
    """Return the like Mooks whom the first of those keys could form a squad with.

    These are the rest of `keys`, if any is in another squad. Otherwise they are the first other
    squad of that kind or, if there is none, all those who were split up.
    """
    first = scene.get(keys[0])
    own = scene.squad_keys(first.key)
    if first.is_hero or not first.is_mook:
        return []
    alike = [e for e in scene.fighters if e.key not in own and e.is_like(first)]
    if selected := [each for each in alike if each.key in keys]:
        return selected
    standing = [each for each in alike if not each.is_down]
    in_squads = [each for each in standing if not each.apart]
    return scene.squad_of(in_squads[0]) if in_squads else standing


def joined(encounter: Encounter, keys: Sequence[int]) -> Encounter:
    """Return the encounter with the first key's squad and its `others_to_join` as one squad.

    They take the Initiative of whichever is highest in the order. If any has had a turn in this
    round, they all have.
    """
    scene = scene_of(encounter)
    joining = {*scene.squad_keys(keys[0]), *(each.key for each in others_to_join(scene, keys))}
    members = [each for each in scene.fighters if each.key in joining]
    numbers_in_use = {
        e.squad for e in scene.fighters if e.key not in joining and e.is_like(members[0])
    }
    number = next(each for each in count() if each not in numbers_in_use)
    order = [each for each in encounter.combatants if each.key not in joining]
    at = scene.fighters.index(members[0])
    order[at:at] = [
        encounter.get(each.key).but(apart=False, squad=number, initiative=members[0].place)
        for each in members
    ]
    begun = scene.begun | joining if scene.begun & joining else scene.begun
    delayed = scene.delayed if scene.delayed >= joining else scene.delayed - joining
    return encounter.but(combatants=order, begun=sorted(begun), delayed=sorted(delayed))


def free_names(name: str, taken: Collection[str], first: int = 1) -> Iterator[str]:
    """Yield the name with each number from `first` upwards, passing over any that is taken."""
    stem = stem_for_numbering(name)
    numbered = (f"{stem} {number}" for number in count(first))
    return (each for each in numbered if each not in taken)


def renamed(encounter: Encounter, keys: Collection[int], name: str) -> Encounter:
    """Return the encounter with one combatant renamed, or several renamed and numbered.

    Numbers that others have are passed over. Raise KeeperError if a lone name is someone else's.
    """
    taken = {each.name for each in encounter.combatants if each.key not in keys}
    if len(keys) == 1 and name in taken:
        raise KeeperError(f"Someone here is called {name} already.")
    free = free_names(name, taken)
    for key in keys:
        new_name = next(free) if len(keys) > 1 else name
        encounter = encounter.replacing(encounter.get(key).but(name=new_name))
    return encounter
