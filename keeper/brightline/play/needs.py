"""Who most needs the help that someone can give, such as Healing."""

from collections.abc import Mapping
from typing import TypeVar

from keeper.brightline.play.actions import UseEffect
from keeper.brightline.play.effect_rules import second_wind
from keeper.brightline.play.engine import obstacle, options_for
from keeper.brightline.play.offers import Offer, best_option
from keeper.brightline.play.reach import aiming_of, gap_to, is_within_a_move
from keeper.brightline.play.scene import Scene

T = TypeVar("T")


def meets_needs(offer: Offer) -> bool:
    """Return whether an offer helps allies with a choice of things that they may need."""
    return bool(offer.inputs and offer.inputs.allies and offer.inputs.option_field)


def _need_of(scene: Scene, offer: Offer, key: int) -> tuple[bool, int] | None:
    """Return whether a fighter is near enough and how much good an offer does them, if any."""
    best = best_option(options_for(scene, offer.action_with(targets=[key])))
    if not (best and best.worth):
        return None
    if obstacle(scene, offer.action_with(targets=[key], option=best.id)):
        return None
    return is_within_a_move(scene, gap_to(scene, aiming_of(scene, offer), key)), best.worth


def neediest(offer: Offer, patients: Mapping[T, tuple[Scene, int]]) -> T | None:
    """Return which of `patients` an offer helps most, or None if it helps none of them.

    Each is given as a scene that they are in, and their key there. Anyone whom the helper can
    get to in this turn comes before those who are further off.
    """
    needs = {
        name: need
        for name, (scene, key) in patients.items()
        if (need := _need_of(scene, offer, key))
    }
    return max(needs, key=needs.__getitem__, default=None)


def own_side(scene: Scene, offer: Offer) -> dict[int, tuple[Scene, int]]:
    """Return an offer's user and their allies by key, as `neediest` takes them."""
    user = scene.get(offer.action.actor)
    return {each.key: (scene, each.key) for each in (user, *scene.allies_of(user))}


def is_needed(scene: Scene, offer: Offer) -> bool:
    """Return whether an offer would mend harm now: Second Wind, or Healing."""
    if offer.obstacle:
        return False
    if meets_needs(offer):
        return neediest(offer, own_side(scene, offer)) is not None
    if not isinstance(action := offer.action, UseEffect):
        return False
    mending = scene.get(action.actor).effects_that(second_wind.RULES.does)
    return any(each.at == action.source for each in mending)
