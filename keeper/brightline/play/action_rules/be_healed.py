"""Being healed by someone who isn't in the scene, and whose own sheet keeps count."""

from collections.abc import Iterator
from functools import partial

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import BeHealed
from keeper.brightline.play.effect_rules.healing import healed, healing_options
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Inputs, Offer, Option
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene


def _be_healed_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    yield Offer(
        BeHealed(actor=fighter.key),
        group="recovery",
        verb="Heal",
        label="Be healed",
        about="When someone uses Healing on them",
        inputs=Inputs(number="Healer's rank", number_field="healers_rank", option_field="healing"),
        seldom=True,
        happens_to_them=True,
    )


def _options(scene: Scene, action: BeHealed) -> list[Option]:
    """Return what Healing of that rank could do for the actor."""
    return healing_options(action.healers_rank, scene.get(action.actor).status)


def _be_healed(play: Progress, action: BeHealed) -> None:
    """Apply the chosen Healing to the actor, at the healer's rank."""
    assert action.healing
    play.change_status(
        action.actor, partial(healed, rank=action.healers_rank, option=action.healing)
    )


RULES = ActionRules(BeHealed, _be_healed, _be_healed_offers, options=_options)
