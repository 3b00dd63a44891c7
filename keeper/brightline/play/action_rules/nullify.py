"""Nullify: a check against the rank of a target's power, which success stops."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from keeper.brightline.model.effects import THEIR_POWER
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.action_rules.power_check import roll_against, try_on_each_target
from keeper.brightline.play.action_rules.use_power import other_powers, power_offer
from keeper.brightline.play.actions import Nullify
from keeper.brightline.play.backlash import backfire
from keeper.brightline.play.blocking import block
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import PROTECTION_KEY, Fighter
from keeper.brightline.play.offers import Inputs, Offer, Option
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene


class _TheirPower(NamedTuple):
    name: str
    rank: int
    is_inborn: bool = False


def _working_powers(target: Fighter) -> dict[str, _TheirPower]:
    """Return, by key, the target's powers that are neither Nullified nor lost.

    A stat block's are its Protection, and each attack that isn't a weapon or natural.
    """
    attacks = (each for each in target.attacks if each.key and each.may_be("power"))
    found = {each.key: _TheirPower(each.name, each.rank.value) for each in attacks}
    if target.stat_block_protection:
        found[PROTECTION_KEY] = _TheirPower("Protection", target.stat_block_protection)
    for power, source in zip(target.powers, target.sources, strict=False):
        found[source.key] = _TheirPower(source.name, source.rank, "inborn" in power.features)
    return {key: each for key, each in found.items() if not target.status.why_blocked(key)}


def strongest_power(target: Fighter) -> str | None:
    """Return the key of the target's strongest power that Nullify could stop, if they have one."""
    ranks = {key: each.rank for key, each in _working_powers(target).items() if not each.is_inborn}
    return max(ranks, key=ranks.__getitem__, default=None)


def _nullify_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer for each power whose check is against the rank of a target's power."""
    for index, power in other_powers(fighter):
        rule = power.rule.check
        if rule and rule.reads == THEIR_POWER:
            inputs = Inputs(
                power.targets,
                number=rule.against or "number",
                rolls=True,
                number_field="their_rank",
                option_field="stops",
            )
            action = Nullify(actor=fighter.key, power=index)
            yield power_offer(fighter, index, action, "Roll", inputs)


def _options(scene: Scene, action: Nullify) -> list[Option]:
    """Return the first target's powers, as options for which to stop."""
    if not action.targets:
        return []
    return [
        Option(key, f"{each.name} {each.rank}", "Inborn" if each.is_inborn else "")
        for key, each in _working_powers(scene.get(action.targets[0])).items()
    ]


def stop_power(play: Progress, key: int, power_key: str) -> Playing[None]:
    """Mark a fighter's power as Nullified, which sets off its Backlash."""
    owner = play.get(key)
    block(play, key, [power_key], "nullified")
    for source in owner.sources:
        if source.key == power_key:
            yield from backfire(play, owner, source.index, nullified=True)


def _try_to_stop(
    play: Progress, action: Nullify, who: Fighter, target: Fighter | None
) -> Playing[bool]:
    """Roll against one target's power, stop it on a success, and return whether it was one.

    It is the chosen power if they have it, or else their strongest that isn't Inborn. With nothing
    to stop, it fails unrolled. With no target, it only rolls against `their_rank`.
    """
    if target is None:
        return (yield from roll_against(play, who, action, None, action.their_rank or 0))
    ranks = {key: each.rank for key, each in _working_powers(target).items() if not each.is_inborn}
    if not ranks:
        name = who.power(action.power).name
        story = f"{who.name} tries {name} on {target.name}, but there is nothing to stop"
        play.tell(ActionTaken(who.participant, name, (target.participant,), story=story))
        return False
    # Of those caught besides the first, it is the strongest power that is tried.
    stops = action.stops if action.stops in ranks else strongest_power(target)
    assert stops
    succeeded = yield from roll_against(play, who, action, target, ranks[stops])
    if succeeded:
        yield from stop_power(play, target.key, stops)
    return succeeded


def _nullify(play: Progress, action: Nullify) -> Playing[None]:
    """Use Nullify, trying to stop one power of each target. If every try fails, it backfires."""
    return try_on_each_target(play, action, partial(_try_to_stop, play, action))


RULES = ActionRules(Nullify, _nullify, _nullify_offers, options=_options)
