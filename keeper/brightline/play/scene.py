"""A fight as it stands. A lone sheet is a fight too, with its helpers and targets."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple

from keeper.brightline.build import conversion
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.encounter import MOST_COMBATANTS, Combatant, Encounter
from keeper.brightline.model.hero import Hero, Other
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.fighter import UNHURT, Fighter, fighter_of
from keeper.core.errors import KeeperError
from keeper.core.identity import identity_of, same_character

# The key of whoever a lone scene belongs to.
OWNER = 0


class HouseRules(NamedTuple):
    # A Reeling target who fails by 2 Steps or more goes Down.
    reeling_goes_down: bool = False


class Scene(NamedTuple):
    # In turn order.
    fighters: tuple[Fighter, ...]
    rules: HouseRules = HouseRules()
    # It is played from one sheet, with no turn order.
    lone: bool = False
    # 0 until Initiative is rolled.
    round: int = 0
    turn: int | None = None
    begun: frozenset[int] = frozenset()
    delayed: frozenset[int] = frozenset()
    # No key up to this one may be given to a newcomer, as the log may still speak of it.
    last_key: int = 0

    def find(self, key: int | None) -> Fighter | None:
        return next((each for each in self.fighters if each.key == key), None)

    def get(self, key: int) -> Fighter:
        if found := self.find(key):
            return found
        raise KeeperError("They are no longer in this scene.")

    def with_fighter(self, fighter: Fighter) -> "Scene":
        return self._replace(
            fighters=tuple(fighter if e.key == fighter.key else e for e in self.fighters)
        )

    def allies_of(self, fighter: Fighter) -> list[Fighter]:
        return [
            e for e in self.fighters if e.key != fighter.key and e.side and e.side == fighter.side
        ]

    def squad_of(self, fighter: Fighter) -> list[Fighter]:
        """Like Mooks have one Initiative and one turn. Anyone else is a squad of one."""
        if fighter.is_hero or fighter.apart or not fighter.is_mook or not fighter.side:
            return [fighter]
        mark = (fighter.place, fighter.hidden, fighter.helper, False, fighter.character.name)
        alike = (
            e
            for e in self.fighters
            if (e.place, e.hidden, e.helper, e.apart, e.character.name) == mark
        )
        return [
            e for e in alike if e.character is fighter.character or e.character == fighter.character
        ]

    def squads(self) -> list[list[Fighter]]:
        found: list[list[Fighter]] = []
        placed: set[int] = set()
        for each in self.fighters:
            if each.key not in placed:
                found.append(squad := self.squad_of(each))
                placed.update(member.key for member in squad)
        return found

    def joined_by(self, fighter: Fighter, after: int | None = None) -> tuple["Scene", int]:
        """With the key that they are given."""
        if len(self.fighters) >= MOST_COMBATANTS:
            raise KeeperError(f"A scene holds {MOST_COMBATANTS} at most.")
        keys = [each.key for each in self.fighters]
        key, at = (
            max(self.last_key, *keys) + 1,
            len(keys) if after is None else keys.index(after) + 1,
        )
        fighters = (*self.fighters[:at], replace(fighter, key=key), *self.fighters[at:])
        return self._replace(fighters=fighters, last_key=key), key

    def free_name(self, stem: str, *, numbered: bool = False) -> str:
        taken, stem = {each.name for each in self.fighters}, stem[:75].rstrip()
        names = (f"{stem} {n}" if n > 1 or numbered else stem for n in count(1))
        return next(each for each in names if each not in taken)


# A Fighter's fields, in order, and where a Combatant keeps them.
Fields = tuple[Any, ...]
_SHARED = ("name", "character", "harm", "key", "helper", "hidden")
_FIELDS = attrgetter(*_SHARED, "place", "apart")
_COMBATANT_FIELDS = attrgetter(*_SHARED, "initiative", "apart")


def _reusing(fields: Iterable[Fields], earlier: Scene | None) -> tuple[Fighter, ...]:
    """Whoever hasn't changed keeps the numbers that were worked out for them."""
    known = {each.key: each for each in earlier.fighters} if earlier else {}

    def fighter(new: Fields) -> Fighter:
        old = known.get(new[3])
        return old if old and old.character is new[1] and _FIELDS(old) == new else Fighter(*new)

    return tuple(map(fighter, fields))


def combatant_fighter(each: Combatant) -> Fighter:
    return Fighter(*_COMBATANT_FIELDS(each))


def scene_of(
    encounter: Encounter, rules: HouseRules | None = None, earlier: Scene | None = None
) -> Scene:
    keys, turn = [each.key for each in encounter.combatants], encounter.turn
    begun = encounter.begun or (keys[: keys.index(turn) + 1] if turn is not None else ())
    return Scene(
        _reusing(map(_COMBATANT_FIELDS, encounter.combatants), earlier),
        rules or HouseRules(),
        round=encounter.round,
        turn=turn,
        begun=frozenset(begun),
        delayed=frozenset(encounter.delayed),
        last_key=encounter.last_key,
    )


def encounter_after(encounter: Encounter, scene: Scene) -> Encounter:
    before = {each.key: each for each in encounter.combatants}

    def saved(each: Fighter) -> Combatant:
        old = before.get(each.key)
        if old and (old.character, old.harm, old.initiative) == (
            each.character,
            each.harm,
            each.place,
        ):
            return old
        old = old or Combatant(
            key=each.key,
            name=each.name,
            character=each.character,
            helper=each.helper,
            hidden=each.hidden,
        )
        return old.but(character=each.character, harm=each.harm, initiative=each.place)

    here = {each.key for each in scene.fighters}
    # What was kept from the players must not come out because its subject has gone.
    secret = {key for key, each in before.items() if each.hidden and key not in here}
    log = encounter.log
    if secret:
        log = tuple(e if secret.isdisjoint(e.names) else e.but(public="", names=()) for e in log)
    return encounter.but(
        combatants=list(map(saved, scene.fighters)),
        round=scene.round,
        turn=scene.turn,
        begun=sorted(scene.begun & here),
        delayed=sorted(scene.delayed & here),
        log=log,
    )


def lone_scene(
    character: Hero | Villain, rules: HouseRules | None = None, earlier: Scene | None = None
) -> Scene:
    others = character.others if isinstance(character, Hero) else ()
    fighters = (
        fighter_of(character),
        *(Fighter(each.name, each.character, each.harm, each.key, each.helper) for each in others),
    )
    return Scene(_reusing(map(_FIELDS, fighters), earlier), rules or HouseRules(), lone=True)


def _is_finished(target: Fighter) -> bool:
    """The next attack on a Mook of that kind is at another of them."""
    return target.is_mook and "down" in target.conditions


def hero_after(scene: Scene) -> Hero:
    """A lone scene's owner. With their helpers, and any target of whom there is news."""
    hero = scene.get(OWNER).character
    assert isinstance(hero, Hero)
    awaited = {each.target for each in hero.status.follow_ups}
    others = tuple(
        Other(
            key=each.key,
            name=each.name,
            character=each.character,
            harm=each.harm,
            helper=each.helper,
        )
        for each in scene.fighters
        if isinstance(each.character, Villain)
        and (
            each.helper
            or (not _is_finished(each) and (each.status != UNHURT or each.key in awaited))
        )
    )
    return hero if others == hero.others else hero.but(others=others)


def as_target(character: Hero | Villain) -> Fighter:
    """Only the figures that playing against them needs, so that no note or picture is copied."""
    harm = None
    block = character
    if isinstance(block, Hero):
        held = [each.id for each in sheet_of(block).conditions.values()]
        harm = UNHURT.but(dinged=block.status.dinged).gaining(*held)
        block = conversion.villain_from(block)
    attacks = [each.but(note="") for each in block.attacks]
    bare = block.but(
        notes="", private_notes="", portrait="", faction="", tags=(), actions=(), attacks=attacks
    )
    return Fighter(character.name, bare.but(id=identity_of(character)), harm)


def with_target(scene: Scene, target: Fighter, copy: int = 1) -> tuple[Scene, int]:
    """In a lone scene. One who has been a target before still has their harm."""
    others = (e for e in scene.fighters[1:] if not (e.helper or _is_finished(e)))
    known = [each for each in others if same_character(each.character, target.character)]
    if copy > len(known):
        return scene.joined_by(replace(target, name=scene.free_name(target.name)))
    again = replace(known[copy - 1], character=target.character)
    return scene.with_fighter(again), again.key
