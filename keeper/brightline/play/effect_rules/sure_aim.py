"""Sure Aim: a bonus on an attack roll, for the attacker's move."""

from keeper.brightline.play.effect_rules.base import AttackEdge, EffectRules

RULES = EffectRules("attack-bonus", attack_edge=AttackEdge(to_hit=1, takes_move=True))
