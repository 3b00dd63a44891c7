"""All that the players' screen is ever given. What isn't here can't leak."""

from dataclasses import dataclass

from keeper.brightline.encounter import Combatant, Encounter
from keeper.brightline.status import conditions_of

MOST_ROLLS_SHOWN = 10


@dataclass(frozen=True)
class Seat:
    name: str
    portrait: str
    conditions: tuple[str, ...]
    has_turn: bool


@dataclass(frozen=True)
class PlayerView:
    heading: str
    seats: tuple[Seat, ...]
    # The latest is first.
    rolls: tuple[str, ...]


NOTHING = PlayerView("Get ready", (), ())


def _seat(combatant: Combatant, has_turn: bool) -> Seat:
    status, character = combatant.status, combatant.character
    held = conditions_of(status, getattr(character, "cannot_be", ())).values()
    # How many Dinged a villain has is one of its numbers.
    dinged = [f"Dinged {status.dinged}" if combatant.is_hero else "Dinged"] * bool(status.dinged)
    conditions = (*dinged, *(each.name for each in held if not each.implied_by))
    return Seat(combatant.name, character.portrait, conditions, has_turn)


def player_view(encounter: Encounter) -> PlayerView:
    hidden = {each.key for each in encounter.combatants if each.hidden}
    seats = [_seat(e, e.key == encounter.turn) for e in encounter.combatants if not e.hidden]
    rolls = [
        e.public for e in reversed(encounter.log[-200:]) if e.public and hidden.isdisjoint(e.names)
    ]
    idle = "After the fight" if encounter.is_over else NOTHING.heading
    heading = f"Round {encounter.round}" if encounter.round else idle
    return PlayerView(heading, tuple(seats), tuple(rolls[:MOST_ROLLS_SHOWN]))
