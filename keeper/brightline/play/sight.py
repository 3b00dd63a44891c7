"""Whom someone can see to pick as a target: Dazzled, and Concealment. The GM can overrule both."""

from collections.abc import Sequence

from keeper.brightline.play.actions import Find, MakeAttack
from keeper.brightline.play.effect_rules.concealment import hiding_from
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.nearness import arms_reach, is_within
from keeper.brightline.play.offers import Obstacle, Offer
from keeper.brightline.play.scene import Scene


def _reaches_far(actor: Fighter, offer: Offer) -> bool:
    """Return whether an offer is of an attack or a power that works beyond arm's reach."""
    if isinstance(offer.action, MakeAttack):
        return actor.attacks[offer.action.attack].range != "close"
    return offer.power is not None and actor.power(offer.power).range not in ("close", "personal")


def _catches_several(actor: Fighter, offer: Offer) -> bool:
    """Return whether an offer covers an area, and so picks nobody out. Fork picks its two."""
    if isinstance(offer.action, MakeAttack):
        return actor.attacks[offer.action.attack].targets > 1
    return offer.inputs is not None and offer.inputs.targets > 1


def _is_at_hand(scene: Scene, actor: Fighter, target: Fighter) -> bool:
    """Return whether a target is the actor, or is known from the board to be in arm's reach."""
    have_tokens = actor.key in scene.squares and target.key in scene.squares
    is_near = have_tokens and is_within(scene, arms_reach(actor), actor.key, target.key)
    return is_near or target.key == actor.key


def sight_obstacle(
    scene: Scene, actor: Fighter, offer: Offer, targets: Sequence[Fighter]
) -> Obstacle | None:
    """Return an obstacle if the actor may not be able to see those whom they aim an offer at.

    Without tokens Keeper knows no distances, so for someone Dazzled it
    queries all that works from afar.
    """
    is_aimed = offer.group in ("attack", "use") and offer.inputs and offer.inputs.targets
    if not is_aimed or isinstance(offer.action, Find):
        return None
    is_limited = "dazzled" in actor.conditions and _reaches_far(actor, offer)
    if is_limited and not (targets and all(_is_at_hand(scene, actor, each) for each in targets)):
        return Obstacle(f"{actor.name} is Dazzled, and can't pick a target beyond arm's reach.")
    unseen = [each for each in targets if hiding_from(actor, each)]
    if unseen and not _catches_several(actor, offer):
        return Obstacle(f"{unseen[0].name} is Concealed, and {actor.name} hasn't found them.")
    return None
