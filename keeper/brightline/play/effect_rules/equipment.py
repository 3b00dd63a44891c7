"""Equipment: an allowance of points for gear. It does nothing in a scene.

The allowance is a rule of building, in `Sheet.equipment` (`build/sheet.py`).
"""

from keeper.brightline.play.effect_rules.base import EffectRules

RULES = EffectRules("equipment")
