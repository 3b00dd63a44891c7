"""Lending a Shared power: an ally has it too, until the scene ends."""

from collections.abc import Iterator
from functools import partial

from keeper.brightline.model.choices import Power
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import Lend
from keeper.brightline.play.blocking import block, keys_of_device
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Inputs, Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.scene_powers import grant, loan_code, take_away
from keeper.brightline.play.using_powers import power_obstacle, start_using
from keeper.core.items import content_of
from keeper.core.words import listed


def _lend_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to lend each of the fighter's Shared powers."""
    for index, power in enumerate(fighter.powers):
        if "lend" in power.features:
            whose = "instead" if "gadget" in power.features else "too"
            yield Offer(
                Lend(actor=fighter.key, power=index),
                group="use",
                verb="Lend",
                label=f"Lend {power.name}",
                about=f"An ally has it {whose}, until the scene ends",
                cost=("standard",),
                obstacle=power_obstacle(fighter, index),
                inputs=Inputs(1, allies=True),
                power=index,
                seldom=True,
            )


def _is_same_loan(lent: Power, held: Power) -> bool:
    """Return whether a held power is an earlier loan of the one being lent.

    A loan in an older file has no code, and so is known by its build.
    """
    return held.loan == lent.loan or content_of(held) == content_of(lent.but(loan=""))


def _lend(play: Progress, action: Lend) -> Playing[None]:
    """Use a Shared power and, if it works, give each targeted hero a copy for the scene.

    The copy is the power as it was before this use, without Shared. It replaces an earlier loan of
    that power. A Gadget leaves its owner, with the rest of its device.
    """
    who = play.get(action.actor)
    lender = who.character
    assert isinstance(lender, Hero)
    targets = tuple(play.get(key).participant for key in action.targets)
    power = who.power(action.power)
    if not (yield from start_using(play, who.key, action.power)):
        return
    lent = power.power.but(
        boosts=set(power.power.boosts) - {power.source_of("lend")},
        suite="",
        form="",
        paid_by="scene",
        from_archetype=False,
        active=not power.rule.while_on,
        loan=loan_code(lender, power.power),
    )
    story = f"{who.name} lends {power.name} to {listed(e.name for e in targets)} for the scene"
    play.tell(ActionTaken(who.participant, f"Lend {power.name}", targets, story=story))
    for target in targets:
        take_away(play, target.key, partial(_is_same_loan, lent))
        grant(play, target.key, lent, lender.homebrew)
    device = keys_of_device(who, action.power) if "gadget" in power.features else []
    if at_hand := [key for key in device if not who.status.why_blocked(key)]:
        block(play, who.key, at_hand, "lent")


RULES = ActionRules(Lend, _lend, _lend_offers)
