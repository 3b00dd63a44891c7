"""Using a power whose effect is left to the table, so that its Limits still apply."""

from collections.abc import Iterator

from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.action_rules.use_effect import usable_effects
from keeper.brightline.play.actions import UsePower
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Inputs, Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.using_powers import power_obstacle, start_using


def other_powers(fighter: Fighter) -> list[tuple[int, BuiltPower]]:
    """Return the powers that are neither an attack nor a usable effect, each with its place."""
    usable = usable_effects(fighter)
    powers = enumerate(fighter.powers)
    return [(at, power) for at, power in powers if not power.rule.attack and at not in usable]


def power_offer(
    fighter: Fighter, index: int, action: BaseAction, verb: str, inputs: Inputs | None = None
) -> Offer:
    """Return the offer to use that power, with the power's own name, cost and obstacle."""
    power = fighter.power(index)
    return Offer(
        action,
        group="use",
        verb=verb,
        label=power.name,
        about=power.rule.summary,
        cost=power.actions,
        obstacle=power_obstacle(fighter, index),
        inputs=inputs,
        power=index,
        source=index,
    )


def _use_power_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield a plain Use offer for each power that has no attack, check or usable effect.

    It must have a Limit that bites on use and be instant or switchless, or have faded away.
    """
    for index, power in other_powers(fighter):
        rule = power.rule
        costs_a_use = power.bites_on_use and (rule.duration == "instant" or not power.has_switch)
        # Its effect has gone with its last rank, and the offer stays to say why.
        has_faded = not power.rank and rule.play_effect is not None
        if not rule.check and (costs_a_use or has_faded):
            yield power_offer(fighter, index, UsePower(actor=fighter.key, power=index), "Use")


def _use_power(play: Progress, action: UsePower) -> Playing[None]:
    """Try to use the power, with its Limits, and record "It works" if it does."""
    who = play.get(action.actor)
    if (yield from start_using(play, who.key, action.power)):
        play.tell(ActionTaken(who.participant, who.sources[action.power].name))


RULES = ActionRules(UsePower, _use_power, _use_power_offers)
