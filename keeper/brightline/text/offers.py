"""The numbers of an offer, in words."""

from keeper.brightline.play.actions import MakeAttack, MakeCheck
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer


def offer_figures(fighter: Fighter, offer: Offer) -> str:
    """Return the numbers that an offer to attack or to roll a check uses, or "" for any other.

    An attack gives such as "+8 against Evade · Durability DC 25", and a check its bonus's working.
    """
    if isinstance(offer.action, MakeCheck):
        return added_to_die(fighter, offer.action.trait).explained(offer.label)
    if isinstance(offer.action, MakeAttack):
        return fighter.attacks[offer.action.attack].text
    return ""
