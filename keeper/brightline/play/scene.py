"""A fight as it stands. A lone sheet is a fight too, with its helpers and targets."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from types import MappingProxyType
from typing import NamedTuple

from keeper.brightline.build import conversion
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.board import Board, Square
from keeper.brightline.model.encounter import MOST_COMBATANTS, Combatant, Encounter
from keeper.brightline.model.hero import Hero, Other
from keeper.brightline.model.status import Mark
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.fighter import UNHURT, Fighter, fighter_of
from keeper.core.errors import KeeperError
from keeper.core.identity import identity_of, same_character
from keeper.core.record import stem_for_numbering

# The key of whoever a lone scene belongs to.
OWNER = 0
GONE = "They are no longer in this scene."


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
    # The heroes and helpers who have taken a standard action since their latest turn began.
    acted: frozenset[int] = frozenset()
    # No key up to this one may be given to a newcomer, as the log may still speak of it.
    last_key: int = 0
    # In the forecast, no stat block brings helpers or acts by itself at a moment.
    is_forecast: bool = False
    # Those who have no turn in round 1, because of an ambush.
    surprised: frozenset[int] = frozenset()
    board: Board | None = None
    # By key: where each token stands, and the squares that it has gone in its latest turn. They
    # are kept off the fighters, so that a move has no numbers worked out again.
    squares: Mapping[int, Square] = MappingProxyType({})
    gone: Mapping[int, int] = MappingProxyType({})

    def without_board(self) -> "Scene":
        """Return the scene as on a table with no board, where everyone is in reach."""
        if self.board is None:
            return self
        return self._replace(board=None, squares={}, gone={})

    def find(self, key: int | None) -> Fighter | None:
        """Return the fighter with that key, or None."""
        for each in self.fighters:
            if each.key == key:
                return each
        return None

    def get(self, key: int) -> Fighter:
        """Return the fighter with that key. Raise KeeperError if they aren't in the scene."""
        if found := self.find(key):
            return found
        raise KeeperError(GONE)

    def with_fighter(self, fighter: Fighter) -> "Scene":
        """Return the scene with this fighter in place of the one who has the same key."""
        return self._replace(
            fighters=tuple(fighter if e.key == fighter.key else e for e in self.fighters)
        )

    def allies_of(self, fighter: Fighter) -> list[Fighter]:
        """Return the others on that fighter's side, even if Down. One with no side has none."""
        side = fighter.side
        return [e for e in self.fighters if e.side == side and e.key != fighter.key] if side else []

    def squad_of(self, fighter: Fighter) -> list[Fighter]:
        """Return the like Mooks who share that fighter's turn. Anyone else is a squad of one.

        Those who have had their turn in this round never share one with those who haven't.
        """
        if not fighter.can_be_in_a_squad:
            return [fighter]
        mark = (fighter.place, fighter.squad, False, fighter.key in self.begun)
        return [
            e
            for e in self.fighters
            if (e.place, e.squad, e.apart, e.key in self.begun) == mark and e.is_like(fighter)
        ]

    def squad_keys(self, key: int) -> list[int]:
        """Return the keys of that fighter's squad, or none if they have left the scene."""
        fighter = self.find(key)
        return [each.key for each in self.squad_of(fighter)] if fighter else []

    def is_sheet_of(self, fighter: Fighter) -> bool:
        """Return whether this is a lone scene that is played from that hero's sheet."""
        return self.lone and fighter.key == OWNER and fighter.is_hero

    def is_passing(self, fighter: Fighter) -> bool:
        """Return whether a fighter is here only for the scene: a helper, or a sheet's target."""
        return fighter.helper is not None or (self.lone and fighter.key != OWNER)

    def marks_by(self, key: int) -> Iterator[tuple[Fighter, int, Mark]]:
        """Yield the bearer, the index among their marks and the mark, for each that `key` left."""
        for bearer in self.fighters:
            for at, mark in enumerate(bearer.status.marks):
                if mark.by == key:
                    yield bearer, at, mark

    def squads(self) -> list[list[Fighter]]:
        """Return the squads in turn order: like Mooks together, and anyone else alone."""
        found: list[list[Fighter]] = []
        placed: set[int] = set()
        for each in self.fighters:
            if each.key not in placed:
                found.append(squad := self.squad_of(each))
                placed.update(member.key for member in squad)
        return found

    def joined_by(self, fighter: Fighter, after: int | None = None) -> tuple["Scene", int]:
        """Return the scene with a newcomer, last or `after` that key, and their new key.

        Raise KeeperError if the scene is full.
        """
        if len(self.fighters) >= MOST_COMBATANTS:
            raise KeeperError(f"A scene holds {MOST_COMBATANTS} at most.")
        keys = [each.key for each in self.fighters]
        key = max(self.last_key, *keys) + 1
        at = len(keys) if after is None else keys.index(after) + 1
        fighters = (*self.fighters[:at], replace(fighter, key=key), *self.fighters[at:])
        return self._replace(fighters=fighters, last_key=key), key

    def free_name(self, stem: str, *, numbered: bool = False) -> str:
        """Return that name, with a number if it is taken or must be `numbered`."""
        taken = {each.name for each in self.fighters}
        stem = stem_for_numbering(stem)
        names = (f"{stem} {n}" if n > 1 or numbered else stem for n in count(1))
        return next(each for each in names if each not in taken)


def _reusing(fighters: Iterable[Fighter], earlier: Scene | None) -> tuple[Fighter, ...]:
    """Return the fighters, with each unchanged one taken from `earlier` to keep its numbers."""
    known = {each.key: each for each in earlier.fighters} if earlier else {}

    def old_if_same(new: Fighter) -> Fighter:
        """Return the earlier fighter with that key if nothing has changed, or else the new one."""
        old = known.get(new.key)
        return old if old and old.character is new.character and old == new else new

    return tuple(map(old_if_same, fighters))


def combatant_fighter(combatant: Combatant) -> Fighter:
    return Fighter(
        name=combatant.name,
        character=combatant.character,
        harm=combatant.harm,
        key=combatant.key,
        helper=combatant.helper,
        hidden=combatant.hidden,
        place=combatant.initiative,
        apart=combatant.apart,
        squad=combatant.squad,
        given_side=combatant.side,
        turned=combatant.turned,
    )


def scene_of(
    encounter: Encounter, rules: HouseRules | None = None, earlier: Scene | None = None
) -> Scene:
    """Return an encounter as a scene. Passing an `earlier` one saves working numbers out again."""
    scene = Scene(
        _reusing(map(combatant_fighter, encounter.combatants), earlier),
        rules or HouseRules(),
        round=encounter.round,
        turn=encounter.turn,
        begun=frozenset(encounter.begun),
        delayed=frozenset(encounter.delayed),
        acted=frozenset(encounter.acted),
        last_key=encounter.last_key,
        surprised=frozenset(encounter.surprised),
    )
    if encounter.board:
        scene = scene._replace(
            board=encounter.board,
            squares={e.key: e.square for e in encounter.combatants if e.square},
            gone={e.key: e.gone for e in encounter.combatants if e.gone},
        )
    if scene.begun or scene.turn is None:
        return scene
    # The file doesn't say who has begun, so it is the present squad and those above it.
    keys = [each.key for each in scene.fighters]
    so_far = keys[: keys.index(scene.turn) + 1]
    return scene._replace(begun=frozenset(e for key in so_far for e in scene.squad_keys(key)))


def encounter_after(encounter: Encounter, scene: Scene) -> Encounter:
    """Return the encounter with its fighters and turn order as that scene has them.

    Log entries that name someone hidden who has left lose their public text.
    """
    before = {each.key: each for each in encounter.combatants}

    def as_saved(each: Fighter) -> Combatant:
        """Return the fighter's combatant with all that play can change, or a new one."""
        old = before.get(each.key)
        played = {
            "character": each.character,
            "harm": each.harm,
            "initiative": each.place,
            "squad": each.squad,
            "side": each.given_side,
            "turned": each.is_turned,
            "gone": scene.gone.get(each.key, 0),
        }
        if old and [getattr(old, field) for field in played] == list(played.values()):
            return old
        old = old or Combatant(
            key=each.key,
            name=each.name,
            character=each.character,
            helper=each.helper,
            hidden=each.hidden,
        )
        return old.but(**played)

    here = {each.key for each in scene.fighters}
    # What was kept from the players must not come out because its subject has gone.
    secret = {key for key, each in before.items() if each.hidden and key not in here}
    log = encounter.log
    if secret:
        log = tuple(e if secret.isdisjoint(e.names) else e.but(public="", names=()) for e in log)
    return encounter.but(
        combatants=list(map(as_saved, scene.fighters)),
        round=scene.round,
        turn=scene.turn,
        begun=sorted(scene.begun & here),
        delayed=sorted(scene.delayed & here),
        acted=sorted(scene.acted & here) if scene.round else (),
        surprised=sorted(scene.surprised & here) if scene.round == 1 else (),
        log=log,
    )


def lone_scene(
    character: Hero | Villain, rules: HouseRules | None = None, earlier: Scene | None = None
) -> Scene:
    """Return the scene of one sheet or stat block, with a hero's helpers and targets."""
    others = character.others if isinstance(character, Hero) else ()
    fighters = (
        fighter_of(character),
        *(Fighter(e.name, e.character, harm=e.harm, key=e.key, helper=e.helper) for e in others),
    )
    return Scene(_reusing(fighters, earlier), rules or HouseRules(), lone=True)


def _is_finished(target: Fighter) -> bool:
    """Return whether a target is a Mook who is Down, so that the next attack is at another."""
    return target.is_mook and "down" in target.conditions


def hero_after(scene: Scene) -> Hero:
    """Return a lone scene's hero, with the helpers and targets that their file should keep.

    A target is kept if their status has changed or a follow-up awaits them, unless a Down Mook.
    """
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
    """Return a character as a sheet's target: only their figures, with no note or picture."""
    harm = None
    block = character
    if isinstance(block, Hero):
        held = [each.id for each in sheet_of(block).conditions.values()]
        harm = UNHURT.but(dinged=block.status.dinged).gaining(*held)
        block = conversion.villain_from(block)
    attacks = [each.but(note="", when=None, brings=None) for each in block.attacks]
    bare = block.but(
        notes="", private_notes="", portrait="", faction="", tags=(), actions=(), attacks=attacks
    )
    return Fighter(character.name, bare.but(id=identity_of(character)), harm)


def with_target(scene: Scene, target: Fighter, copy: int = 1) -> tuple[Scene, int]:
    """Return a lone scene with that copy of a target, and their key. A known one keeps its harm.

    `copy` counts from 1 among those of that character. If there are fewer, a new one joins, which
    raises KeeperError if the scene is full.
    """
    others = (e for e in scene.fighters[1:] if not (e.helper or _is_finished(e)))
    known = [each for each in others if same_character(each.character, target.character)]
    if copy > len(known):
        return scene.joined_by(replace(target, name=scene.free_name(target.name)))
    again = replace(known[copy - 1], character=target.character)
    return scene.with_fighter(again), again.key
