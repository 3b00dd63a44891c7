"""All-Out: points move from Evade and Guard to the attack roll, until the next turn."""

from keeper.brightline.model.status import Status, Timed
from keeper.brightline.play.effect_rules.base import AttackEdge, EffectRules
from keeper.brightline.play.fighter import ActivePlayEffect

_TRADE = "Each 1 goes on the attack roll and comes off Evade and Guard."
_MOST_LOWERED = 20


def _lower_defences(status: Status, active: ActivePlayEffect, amount: int) -> Status:
    """Return the status with Evade and Guard lowered by `amount`, up to 20, until the next turn."""
    lowered = min(_MOST_LOWERED, amount)
    return status.with_timed(
        Timed(source=active.source.ref, until="next-turn", lowers_defences=lowered)
    )


RULES = EffectRules(
    "trade-defence-for-attack", attack_edge=AttackEdge(to_hit=1, trade=_TRADE, pay=_lower_defences)
)
