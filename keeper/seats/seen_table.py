"""An encounter or a sheet as its seats may know it. It is made once for all of them."""

import hmac
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from keeper.brightline.board.lifted_part import is_lifted, rows_of
from keeper.brightline.model.board import Square
from keeper.brightline.model.encounter import Combatant, Encounter, OwnRoll
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.shown import Shown
from keeper.brightline.model.status import Status
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.clearance import Clearance
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.handovers import award_id
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.scene import OWNER, Scene, combatant_fighter, lone_scene
from keeper.brightline.text.fight_moments import Moment
from keeper.brightline.text.own_rolls import own_rolls
from keeper.brightline.text.player_view import (
    PictureOfBoard,
    PlayerView,
    badge_shown,
    conditions_shown,
    gated,
    outcome_of_fight,
    view_with,
)
from keeper.core.caching import Same
from keeper.core.identity import identity_of
from keeper.core.words import dotted
from keeper.seats.keeping import same_as_last
from keeper.seats.view import Target
from keeper.sharing.audiences import seen_by

# A GM's key would tell how many are hidden, so a phone gets a digest that it can't work back from.
_SALT = secrets.token_bytes(16)


@lru_cache(maxsize=4096)
def opaque_id(*parts: object) -> str:
    """Return an id that is the same for the same parts, until Keeper closes, and tells nothing."""
    return hmac.digest(_SALT, repr(parts).encode(errors="replace"), "sha256").hex()[:16]


@dataclass(frozen=True)
class SeenTable:
    """What the seats may know. Its keys are the GM's, and never leave the laptop."""

    # The identity of the encounter, or of the hero on a lone sheet.
    place: str
    # Only those whom the players can see, with no figures but those of heroes and their helpers.
    scene: Scene
    # By key: each of the scene's fighters as a target, before any seat's distances.
    targets: Mapping[int, Target] = field(default_factory=dict)
    # Heroes and helpers whom the other players can't see. Each is for their own seat alone.
    out_of_sight: tuple[Fighter, ...] = ()
    # The key of the one of those who has the turn, if any has.
    unseen_turn: int | None = None
    # The latest is last.
    rolls: tuple[OwnRoll, ...] = ()
    view: PlayerView | None = None
    # A character for each square of the board, which says whether it is lifted.
    fog_rows: tuple[str, ...] = ()
    # On a lone sheet, the names of the party's other heroes, by their seats' ids.
    party: Mapping[str, str] = field(default_factory=dict)
    outcome: Moment | None = None
    # Once the scene is wrapped up, the id of any points that its heroes were given for it.
    award: str = ""

    def is_lifted(self, square: Square) -> bool:
        return is_lifted(self.fog_rows, square)

    def scene_for(self, key: int) -> Scene:
        """Return the scene as that hero's seat knows it, which has them even if they are hidden."""
        own = tuple(each for each in self.out_of_sight if is_played_by(each, key))
        if not own:
            return self.scene
        scene = self.scene._replace(fighters=(*self.scene.fighters, *own))
        has_turn = any(each.key == self.unseen_turn for each in own)
        return scene._replace(turn=self.unseen_turn) if has_turn else scene

    def id_of(self, key: int) -> str:
        """Return what a phone calls the fighter with that key."""
        target = self.targets.get(key)
        return target.id if target else opaque_id(self.place, key)

    def stamp_for(self, key: int) -> str:
        """Return what stands for the present turn, as that hero's seat knows it."""
        scene = self.scene_for(key)
        return opaque_id(self.place, scene.round, scene.turn)


def is_played_by(fighter: Fighter, key: int) -> bool:
    """Return whether a fighter is the hero with that key, or one of their helpers."""
    return fighter.key == key or (fighter.helper is not None and fighter.helper.by == key)


def without_reminders(status: Status) -> Status:
    """Return a status without the GM's reminders."""
    return status.but(markers=(), arrivals=()) if status.markers or status.arrivals else status


@lru_cache(maxsize=64)
def _own_character(key: Same[Hero | Villain]) -> Hero | Villain:
    """Return a hero as the players may see them, or a helper with the figures of a stat block."""
    if isinstance(key.value, Villain):
        return seen_by(key.value, "gm").but(notes="")
    hero = seen_by(key.value, "players")
    return hero.but(status=without_reminders(hero.status))


def _players_own(place: str, combatant: Combatant, name: str) -> Fighter:
    """Return a hero or their helper with all that their player needs in order to act."""
    fighter = replace(
        combatant_fighter(combatant),
        name=name,
        character=_own_character(Same(combatant.character)),
        harm=combatant.harm and without_reminders(combatant.harm),
        hidden=False,
        place=None,
    )
    return same_as_last(place, fighter)


def _with_traces(seen: Fighter, real: Combatant, party: set[int]) -> Fighter:
    """Return someone as the gate gives them, with the GM's key and what the party left on them."""
    fighter = replace(seen, key=real.key, helper=None)
    if real.harm is None or not (real.harm.timed or real.harm.marks):
        return fighter
    timed = [each for each in real.harm.timed if each.by in party]
    # An action names a mark by its place, so all stay. A seat reads only its own.
    return fighter.with_status(
        fighter.status.but(timed=[*fighter.status.timed, *timed], marks=real.harm.marks)
    )


def _party_keys(encounter: Encounter) -> set[int]:
    heroes = {each.key for each in encounter.heroes}
    return heroes | {e.key for e in encounter.combatants if e.helper and e.helper.by in heroes}


def _is_up(encounter: Encounter, key: int) -> bool:
    """Return whether someone's turn has begun in this round, and isn't merely shown as next."""
    return key == encounter.turn or key in encounter.begun


def _target(place: str, seen: Fighter, key: int, *, has_token: bool) -> Target:
    return Target(
        opaque_id(place, key, seen.is_hero and identity_of(seen.character)),
        seen.name,
        badge_shown(seen.character),
        state=dotted(*conditions_shown(seen)),
        is_down=seen.is_down,
        token=seen.key if has_token else None,
    )


def seen_encounter(
    encounter: Encounter,
    clearance: Clearance,
    on_show: Iterable[Shown] = (),
    *,
    picture: bytes = b"",
    picture_of_board: PictureOfBoard | None = None,
) -> SeenTable:
    """Return an encounter as its seats may know it. The arguments are the player view's."""
    gate = gated(encounter, clearance)
    place, party, keys = identity_of(encounter), _party_keys(encounter), gate.gms_keys
    real = {each.key: each for each in gate.allowed.combatants}
    seen = gate.scene
    fighters = [
        _players_own(place, real[keys[each.key]], each.name)
        if keys[each.key] in party
        else same_as_last(place, _with_traces(each, real[keys[each.key]], party))
        for each in seen.fighters
    ]
    turn = None if seen.turn is None else keys[seen.turn]
    # While someone unseen acts, the turn that the players are shown is still to begin.
    has_begun = turn == encounter.turn
    scene = seen._replace(
        fighters=tuple(fighters),
        turn=turn,
        begun=frozenset(keys[key] for key in seen.begun if key in keys),
        delayed=frozenset(keys[key] for key in seen.delayed if key in keys),
        acted=frozenset(key for key in encounter.acted if key in party and _is_up(encounter, key)),
        squares={keys[key]: square for key, square in seen.squares.items()},
        gone={key: real[key].gone for key in party} if has_begun else {},
    )
    unseen = sorted(party.difference(keys.values()))
    return SeenTable(
        place,
        scene,
        targets={
            keys[each.key]: _target(place, each, keys[each.key], has_token=each.key in seen.squares)
            for each in seen.fighters
        },
        out_of_sight=tuple(_players_own(place, real[key], real[key].name) for key in unseen),
        unseen_turn=encounter.turn if encounter.turn in unseen else None,
        rolls=tuple(each.own for each in encounter.log if each.own),
        view=view_with(gate, on_show, picture, picture_of_board),
        fog_rows=rows_of(seen.board, gate.seen.fog) if seen.board else (),
        outcome=outcome_of_fight(gate),
        award=award_id(encounter) if encounter.wrapped_up else "",
    )


def seen_sheet(
    hero: Hero, rolls: Sequence[OwnRoll] = (), party: Mapping[str, str] | None = None
) -> SeenTable:
    """Return a hero's own sheet as their seat may know it. Their key in it is `OWNER`.

    A sheet has no log, so the caller keeps what `sheet_rolls` gives, with the latest last.
    """
    place = identity_of(hero)
    scene = lone_scene(_own_character(Same(hero)))
    fighters = tuple(same_as_last(place, each) for each in scene.fighters)
    return SeenTable(
        place, scene._replace(fighters=fighters), rolls=tuple(rolls), party=party or {}
    )


def sheet_rolls(result: Playthrough) -> list[OwnRoll]:
    """Return the rolls of an action on a lone sheet, with nothing of its remembered targets."""
    targets = [each.key for each in result.before.fighters if not is_played_by(each, OWNER)]
    return list(own_rolls(result, targets).values())
