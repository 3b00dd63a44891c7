"""An offer in words: its numbers, what it does, and the kinds of hit that can be taken."""

from keeper.brightline.model.catalog import Catalog, marked
from keeper.brightline.model.effects import Effect
from keeper.brightline.play.actions import MakeAttack, MakeCheck
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.text.descriptions import cost_text
from keeper.core.words import dotted


def offer_figures(fighter: Fighter, offer: Offer) -> str:
    """Return the numbers that an offer to attack or to roll a check uses, or "" for any other.

    An attack gives such as "+8 against Evade · Durability DC 25", and a check its bonus's working.
    """
    if isinstance(offer.action, MakeCheck):
        return added_to_die(fighter, offer.action.trait).explained(offer.label)
    if isinstance(offer.action, MakeAttack):
        return fighter.attacks[offer.action.attack].text
    return ""


def what_it_does(offer: Offer) -> str:
    """Return what an offer does, and its cost."""
    return dotted(offer.about, cost_text(offer.cost))


def effects_in(catalog: Catalog) -> list[tuple[Effect, str]]:
    """Return the three kinds of harm and then each power's affliction, with their labels."""
    harms = [Effect(harm="kinetic"), Effect(harm="energy"), Effect(harm="mental")]
    return [(each, f"{str(each.harm).title()} harm") for each in harms] + [
        (rule.attack, marked(rule.name, ref))
        for ref, rule in catalog.powers.items()
        if rule.attack and rule.attack.affliction
    ]
