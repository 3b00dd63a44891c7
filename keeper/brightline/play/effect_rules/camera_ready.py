"""Camera Ready: a bonus on some checks, when the table agrees. `rolling.roll_check` offers it."""

from keeper.brightline.play.checks import Roll
from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.events import Checked
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.core.total import Term
from keeper.core.words import signed

RULES = EffectRules("check-bonus")


def offer_bonuses(play: Progress, fighter: Fighter, result: Checked) -> Playing[Checked]:
    """Offer each bonus that could count for the latest check, and return it with those taken."""
    for each in fighter.effects_that(RULES.does):
        if result.check.trait not in each.effect.traits:
            continue
        name = f"{each.source.name} {each.effect.when}".strip()
        label = f"{name}: {signed(each.size)}"
        if (yield from play.ask("check-bonus", fighter.key, label, (each.at,))):
            check = result.check.plus(Term(each.source.name, each.size))
            result = Checked(result.who, check, Roll(result.roll.face, check.modifiers))
            play.retract()
            play.tell(result)
    return result
