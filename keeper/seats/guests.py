"""The party's other heroes, whom a seat on its own sheet can heal or aid.

A phone gets only their names. They join the scene for one action, and their files take its result.
"""

from collections.abc import Callable, Mapping, Sequence

from keeper.brightline.model.hero import Hero
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.play.offers import Inputs
from keeper.brightline.play.scene import Scene
from keeper.seats.seen_table import opaque_id
from keeper.seats.view import Choice

# Names, by seats' ids.
Party = Mapping[str, str]
# Given a seat's id, it returns its hero as their file has them, or raises KeeperError.
HeroAt = Callable[[str], Hero]
_EVERYONE = "party"


def _takes_guests(inputs: Inputs | None) -> bool:
    return bool(inputs and inputs.allies and inputs.targets and inputs.among is None)


def guest_choices(party: Party, inputs: Inputs) -> list[Choice]:
    """Return a choice for each of the party, after one for them all if an action reaches all."""
    if not _takes_guests(inputs):
        return []
    choices = [Choice(opaque_id(seat), name) for seat, name in party.items()]
    reaches_all = 1 < len(party) <= inputs.targets
    return [Choice(_EVERYONE, "The rest of the party"), *choices] if reaches_all else choices


def chosen_guests(party: Party, who: object, typed_name: str) -> list[str]:
    """Return the seats that a choice stands for, or else the one whose hero's name was typed."""
    chosen = [seat for seat in party if who in (_EVERYONE, opaque_id(seat))]
    named = [seat for seat, name in party.items() if name.casefold() == typed_name.casefold()]
    return chosen or named[:1]


def with_guests(
    scene: Scene, seats: Sequence[str], hero_at: HeroAt
) -> tuple[Scene, dict[int, str]]:
    """Return a lone scene with those seats' heroes in it, and the seats by their new keys."""
    joined = {}
    for seat in seats:
        scene, key = scene.joined_by(fighter_of(hero_at(seat)))
        joined[key] = seat
    return scene, joined
