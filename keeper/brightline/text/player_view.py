"""All that the players' screen is ever given. What isn't here can't leak."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.scene import combatant_fighter, scene_of
from keeper.brightline.play.turns import next_to_act
from keeper.core.appearance import Badge
from keeper.core.identity import identity_of

MOST_ROLLS_SHOWN = 10


@dataclass(frozen=True)
class PlayerViewRow:
    name: str
    portrait: str
    conditions: tuple[str, ...]
    has_turn: bool
    is_next: bool
    badge: Badge
    is_hero: bool
    shine: int


@dataclass(frozen=True)
class PlayerView:
    heading: str
    seats: tuple[PlayerViewRow, ...]
    # The latest is first.
    rolls: tuple[str, ...]


NOTHING = PlayerView("Get ready", (), ())


def _seat(combatant: Combatant, has_turn: bool, is_next: bool) -> PlayerViewRow:
    status, character = combatant.status, combatant.character
    held = combatant_fighter(combatant).conditions.values()
    # How many Dinged a villain has is one of its numbers.
    dinged = [f"Dinged {status.dinged}" if combatant.is_hero else "Dinged"] if status.dinged else []
    conditions = (*dinged, *(each.name for each in held if not each.implied_by))
    badge, shine = (
        (character.badge, status.shine)
        if isinstance(character, Hero)
        else (character.public_badge, 0)
    )
    return PlayerViewRow(
        combatant.name,
        character.portrait,
        conditions,
        has_turn,
        is_next,
        badge,
        combatant.is_hero,
        shine,
    )


def _who(combatant: Combatant) -> str:
    return identity_of(combatant.character)


@dataclass(frozen=True)
class Clearance:
    """Whom the GM has let the players see. Nobody else is shown, however the encounter changes."""

    # By key. A key can come to mean someone else, so each says who it was.
    cleared: Mapping[int, str]
    # Heroes and their helpers are cleared as they arrive, unless they have ever been hidden.
    hidden_heroes: frozenset[str] = frozenset()

    @classmethod
    def of(cls, encounter: Encounter) -> "Clearance":
        """For everyone who isn't hidden now, and for the log's lines about those who have left."""
        gone = {key: "" for each in encounter.log for key in each.names}
        return cls(gone | {e.key: _who(e) for e in encounter.combatants}).following(encounter)

    def following(self, encounter: Encounter) -> "Clearance":
        hidden = self.hidden_heroes | {
            _who(e) for e in encounter.combatants if e.hidden and (e.is_hero or e.helper)
        }
        cleared = {e.key: _who(e) for e in encounter.heroes if _who(e) not in hidden}
        cleared |= {
            e.key: _who(e)
            for e in encounter.combatants
            if e.helper and e.helper.by in cleared and _who(e) not in hidden
        }
        cleared = {**self.cleared, **cleared}
        for each in encounter.combatants:
            if each.hidden or cleared.get(each.key) != _who(each):
                cleared.pop(each.key, None)
        return Clearance(cleared, hidden)

    def revealing(self, combatants: Iterable[Combatant]) -> "Clearance":
        return replace(self, cleared={**self.cleared, **{e.key: _who(e) for e in combatants}})

    def withheld(self, encounter: Encounter) -> list[Combatant]:
        """Those who aren't marked as hidden, and are kept off the screen all the same."""
        return [e for e in encounter.combatants if not e.hidden and e.key not in self.cleared]


def player_view(encounter: Encounter, clearance: Clearance) -> PlayerView:
    cleared = clearance.following(encounter).cleared
    turn, round_ = encounter.turn, encounter.round
    if turn is not None and turn not in cleared:
        # As it would be with them gone: a turn that is nobody's would give them away.
        turn, round_ = next_to_act(scene_of(encounter), cleared)
    up_next = None
    if turn is not None:
        scene = scene_of(encounter)
        begun = (scene.begun if round_ == scene.round else frozenset()) | {turn}
        up_next = next_to_act(scene._replace(turn=turn, begun=begun), cleared.keys() - {turn})[0]
    seats = [
        _seat(e, e.key == turn, e.key == up_next) for e in encounter.combatants if e.key in cleared
    ]
    public = (e for e in reversed(encounter.log) if e.public and cleared.keys() >= set(e.names))
    idle = "After the fight" if encounter.is_over else NOTHING.heading
    heading = f"Round {round_}" if round_ else idle
    return PlayerView(
        heading, tuple(seats), tuple(e.public for e in islice(public, MOST_ROLLS_SHOWN))
    )
