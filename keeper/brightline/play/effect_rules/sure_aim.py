"""Sure Aim: a bonus that can be taken on an attack roll."""

from keeper.brightline.play.effect_rules.base import AttackEdge, EffectRules

RULES = EffectRules("attack-bonus", attack_edge=AttackEdge(to_hit=1))
