"""Using a power or an Edge for its play effect. What each effect does is in `effect_rules/`."""

from collections.abc import Iterator
from functools import partial

from keeper.brightline.model.effects import ActionCost
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import EffectAction, UseEffect
from keeper.brightline.play.effect_rules.base import EffectUse, Usable
from keeper.brightline.play.effect_rules.table import EFFECTS
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.offers import Obstacle, Offer, Option, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.rolling import roll_check
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.using_powers import power_obstacle, start_using, with_conditions_left_by
from keeper.core.words import dotted


def usable_effects(fighter: Fighter) -> dict[int, tuple[ActivePlayEffect, Usable]]:
    """Return the effects that are something to do, with their rules, by place among the sources."""
    return {
        each.at: (each, usable)
        for each in fighter.every_effect
        if (usable := EFFECTS[each.effect.does].usable)
    }


def _effect_offer(fighter: Fighter, active: ActivePlayEffect, usable: Usable) -> Offer:
    """Return the offer to use one effect, with its cost and any obstacle, such as no Shine."""
    shine = active.effect.shine
    index = active.source.index
    obstacle = usable.unavailable(fighter, active)
    if fighter.status.shine < shine:
        obstacle = impossible("No Shine left")
    cost: tuple[ActionCost, ...] = (usable.cost,)
    targets = 1
    if index is not None:
        obstacle = power_obstacle(fighter, index) or obstacle
        cost = fighter.power(index).actions
        targets = fighter.power(index).targets
    return Offer(
        usable.action_type(actor=fighter.key, source=active.at),
        group="use",
        verb=usable.verb(active),
        label=usable.label(fighter, active),
        about=dotted(active.source.rule.summary, f"Costs {shine} Shine" if shine else ""),
        cost=cost,
        obstacle=obstacle,
        inputs=usable.inputs(active, targets),
        power=index,
        source=active.at,
    )


def effect_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer for each power or Edge whose effect is something to do, such as Healing."""
    for active, usable in usable_effects(fighter).values():
        yield _effect_offer(fighter, active, usable)


def _use_and_rules(scene: Scene, user: Fighter, action: EffectAction) -> tuple[EffectUse, Usable]:
    """Return the use that an action makes, on those of its targets who are still in the scene."""
    active, usable = usable_effects(user)[action.source]
    targets = tuple(filter(None, map(scene.find, action.targets)))
    return EffectUse(user, active, targets, roll_check), usable


def _options(scene: Scene, action: EffectAction) -> list[Option]:
    """Return what the action's effect can choose between."""
    use, usable = _use_and_rules(scene, scene.get(action.actor), action)
    return usable.options(use, action)


def _obstacle(scene: Scene, action: EffectAction) -> Obstacle | None:
    """Return the effect's own reason why it can't be used as chosen, if it has one."""
    use, usable = _use_and_rules(scene, scene.get(action.actor), action)
    return usable.obstacle(use, action)


def use_effect(play: Progress, action: EffectAction) -> Playing[None]:
    """Start the power if it is one, pay any Shine, and hand over to the effect's own handler."""
    user = play.get(action.actor)
    index = user.sources[action.source].index
    if index is not None and not (yield from start_using(play, user.key, index)):
        return
    use, usable = _use_and_rules(play.scene, user, action)
    play.change_status(user.key, lambda status: status.more_shine(-use.active.effect.shine))
    if playing := usable.handle(play, use, action):
        yield from playing
    if index is not None:
        # A use can't end its own cost, as a Tiring Healing of its user's Rattled otherwise would.
        play.change_status(user.key, partial(with_conditions_left_by, user.power(index)))


RULES = ActionRules(UseEffect, use_effect, effect_offers, _obstacle, _options)
