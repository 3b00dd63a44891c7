"""Heavy Hitter: points move from the attack roll to the hit's rank."""

from keeper.brightline.play.effect_rules.base import AttackEdge, EffectRules

_TRADE = "Each 1 comes off the attack roll and goes on the hit's rank."

RULES = EffectRules(
    "trade-attack-for-rank", attack_edge=AttackEdge(to_hit=-1, to_rank=1, trade=_TRADE)
)
