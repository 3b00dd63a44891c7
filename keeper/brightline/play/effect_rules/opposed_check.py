"""Feint, Trip and Disarm: an opposed check, and what winning it does to the target."""

from functools import partial

from keeper.brightline.model.status import Status, Timed
from keeper.brightline.play.actions import MakeOpposedCheck
from keeper.brightline.play.blocking import block, keys_of_device
from keeper.brightline.play.contests import Challenge, contest
from keeper.brightline.play.effect_rules.base import EffectRules, EffectUse, Usable
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Inputs
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing

MOST_DROPS_OFFERED = 6


def _things_held(target: Fighter) -> dict[str, list[str]]:
    """Return the power keys of each thing that could be knocked away, by its name."""
    if not target.is_hero:
        return {each.name: [each.key] for each in target.attacks if each.may_be("weapon")}
    held: dict[str, list[str]] = {}
    for index, power in enumerate(target.powers):
        if "gadget" in power.features:
            keys = keys_of_device(target, index)
            if keys not in held.values():
                held[target.sources[index].name] = keys
    return held


def _offer_disarming(play: Progress, who: int, target: Fighter) -> Playing[None]:
    """Offer the winner each thing that the target could drop. The one that is chosen is lost."""
    held = _things_held(target).items()
    droppable = [(name, keys) for name, keys in held if not target.status.why_blocked(keys[0])]
    for name, keys in droppable[:MOST_DROPS_OFFERED]:
        if (yield from play.ask("disarm", who, f"{target.name} drops {name}", (keys[0],))):
            block(play, target.key, keys, "lost")
            return


def _oppose(play: Progress, use: EffectUse, action: MakeOpposedCheck) -> Playing[None]:
    """Roll the opposed check and, if it is won, apply its result to the target.

    Disarm offers a thing to drop, Feint leaves an opening, and Trip gives its condition.
    """
    source = use.active.source
    effect = use.active.effect
    challenge = Challenge(
        name=source.name,
        challenger=action.actor,
        traits=effect.traits,
        defender=next(iter(action.targets), None),
        defenders_traits=effect.against,
        modifiers=action.modifiers,
    )
    if not (yield from contest(play, challenge, use.roll_check)):
        return
    target = play.get(action.targets[0])
    if effect.result == "disarm":
        yield from _offer_disarming(play, action.actor, target)
    if effect.result != "opening":
        play.gain(target.key, effect.conditions)
        return
    for condition in effect.conditions:
        opening = Timed(
            source=source.ref, until="used", by=action.actor, condition=condition, gives="opening"
        )
        play.change_status(target.key, partial(Status.with_timed, new=opening))


RULES = EffectRules(
    "opposed-check",
    Usable(
        _oppose,
        MakeOpposedCheck,
        verb=lambda active: "Roll",
        inputs=lambda active, targets: Inputs(1, rolls=True),
    ),
)
