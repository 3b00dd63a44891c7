"""Rolling an ability, a skill, a defence or Initiative by itself."""

from functools import lru_cache

from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, name_of, rulebook
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import MakeCheck
from keeper.brightline.play.checks import Check, check_of
from keeper.brightline.play.effect_rules.variable import with_loadout_fixed
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.rolling import roll_check
from keeper.brightline.play.scene import Scene


def _check_offers(scene: Scene, fighter: Fighter) -> tuple[Offer, ...]:
    """Return an offer to roll each skill, each defence, Initiative and a hero's abilities."""
    return _offers_for(fighter.key, is_hero=fighter.is_hero)


# Cached, because they are most of anyone's offers, and nothing in a fight changes them.
@lru_cache(maxsize=256)
def _offers_for(key: int, *, is_hero: bool) -> tuple[Offer, ...]:
    """Return the offers to roll a trait, for the hero or the stat block with that key."""
    abilities = ABILITIES if is_hero else ()
    return tuple(
        Offer(MakeCheck(actor=key, trait=trait), "check", "Roll", name_of(trait), seldom=True)
        for trait in (*rulebook().skills, *abilities, *DEFENCES, INITIATIVE)
    )


def check_for(fighter: Fighter, action: MakeCheck) -> Check:
    """Return the check that this action has a fighter roll."""
    check = check_of(fighter, action.trait, against_a_hit=action.against_harm)
    check = check.plus(*action.modifiers.terms)
    return check if action.difficulty is None else check._replace(difficulty=action.difficulty)


def _make_check(play: Progress, action: MakeCheck) -> Playing[None]:
    """Roll the check. Rolling Initiative also holds a hero to their Variable loadout."""
    yield from roll_check(play, action.actor, check_for(play.get(action.actor), action))
    if action.trait == INITIATIVE:
        play.scene = play.scene.with_fighter(with_loadout_fixed(play.get(action.actor)))


RULES = ActionRules(MakeCheck, _make_check, _check_offers, needs_offer=False)
