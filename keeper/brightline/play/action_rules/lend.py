"""Lending a Shared power: an ally has it too, until the scene ends."""

from collections.abc import Iterator

from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import Lend
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Inputs, Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.using_powers import power_obstacle, start_using


def _lend_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to lend each of the fighter's Shared powers."""
    for index, power in enumerate(fighter.powers):
        if "lend" in power.features:
            yield Offer(
                Lend(actor=fighter.key, power=index),
                group="use",
                verb="Lend",
                label=f"Lend {power.name}",
                about="An ally has it too, until the scene ends",
                cost=("standard",),
                obstacle=power_obstacle(fighter, index),
                inputs=Inputs(1, allies=True),
                power=index,
                seldom=True,
            )


def _lend(play: Progress, action: Lend) -> Playing[None]:
    """Use a Shared power and, if it works, give each targeted hero a copy for the scene.

    The copy is the power as it was before this use, without Shared.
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
        id="",
    )

    def with_lent_power(hero: Hero) -> Hero:
        """Return the hero with the lent power and its homebrew, replacing an identical loan."""
        hero = equipped(hero, lender.homebrew)
        others = (each for each in hero.powers if each.but(id="") != lent)
        return trimmed(hero.but(powers=(*others, lent)))

    play.tell(ActionTaken(who.participant, f"Lend {power.name}", targets, "Until the scene ends"))
    for target in targets:
        play.change_hero(target.key, with_lent_power)


RULES = ActionRules(Lend, _lend, _lend_offers)
