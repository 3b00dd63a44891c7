"""Teamwork, Inspiring and Cover Fire: a bonus that waits on an ally until it counts.

`checks.aid_terms` reads it. Help from an ally who isn't in the scene is in `modifiers.py`.
"""

from keeper.brightline.model.effects import AID_TEXT
from keeper.brightline.model.status import MOST_RANK, Timed
from keeper.brightline.play.actions import UseEffect
from keeper.brightline.play.effect_rules.base import EffectRules, EffectUse, Usable
from keeper.brightline.play.fighter import ActivePlayEffect
from keeper.brightline.play.offers import EVERYONE, Inputs
from keeper.brightline.play.progress import Progress


def _inputs(active: ActivePlayEffect, targets: int) -> Inputs:
    """Return what aid asks for, which is the allies who get it."""
    most = EVERYONE if active.effect.everyone else targets
    return Inputs(most, allies=True, name_field="absent_name")


def _give_aid(play: Progress, use: EffectUse, action: UseEffect) -> None:
    """Put the bonus on each target, until it is used or, for cover, the giver's next turn."""
    gives = use.active.effect.gives or "check"
    aid = Timed(
        source=use.active.source.ref,
        until="next-turn" if gives == "cover" else "used",
        by=action.actor,
        gives=gives,
        amount=min(MOST_RANK, use.active.size),
    )
    benefit = AID_TEXT[gives].format(aid.amount)
    result = f"{benefit}." if gives == "cover" else f"They get {benefit}."
    use.change_targets(play, action, result, lambda status: status.with_timed(aid))


RULES = EffectRules("aid", Usable(_give_aid, inputs=_inputs))
