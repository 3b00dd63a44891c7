"""What a GM hands to a hero. Each thing has an id that the hero records, so it happens once."""

from datetime import date
from typing import NamedTuple

from keeper.brightline.build.advancement import with_award, with_scale
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.holding import handed_over, hero_of, play_state_of, with_play
from keeper.brightline.play.rest import take_rest
from keeper.core.identity import identity_of
from keeper.core.items import digest_of
from keeper.core.record import LONGEST_NAME


class Gift(NamedTuple):
    today: date
    points: int = 0
    note: str = ""
    shine: int = 0
    scale: int | None = None
    new_session: bool = False

    @property
    def is_empty(self) -> bool:
        """Whether it gives no points, Shine, Scale or New Session. A note alone is nothing."""
        return not (self.points or self.shine or self.scale or self.new_session)


def fight_id(encounter: Encounter) -> str:
    """Return the id of an encounter's latest fight. One that was never played has one too."""
    return encounter.fight or digest_of(identity_of(encounter))


def award_id(encounter: Encounter) -> str:
    """Return the id of the points that Wrap up gives for an encounter's latest fight."""
    return f"award-{fight_id(encounter)}"[:LONGEST_NAME]


def gift_id(campaign: Campaign, gift: Gift) -> str:
    """Return the id of a gift to a party. It stays the same until they have all been given it."""
    return f"gift-{digest_of(ascii([identity_of(campaign), campaign.last_gift, *gift]))}"


def with_gift(hero: Hero, gift: Gift, its_id: str, holder: Combatant | None = None) -> Hero:
    """Return a hero's file with a gift, unless they have had it.

    `holder` is who they are in a fight that holds them. A New Session ends that hold.
    """
    if gift.is_empty or its_id in hero.handed_over:
        return hero
    if gift.new_session:
        hero = take_rest(handed_over(hero, holder) if holder else hero, "new-session")
    if gift.scale:
        hero = with_scale(hero, gift.scale, gift.today)
    if gift.points:
        hero = with_award(hero, gift.points, gift.note, gift.today, its_id)
    return hero.but(status=hero.status.more_shine(gift.shine)).recording(its_id)


def with_outcome(hero: Hero, before: Combatant, after: Combatant) -> Hero:
    """Return a hero's file as a fight leaves it. `after` is the combatant once the scene has ended.

    One who has gone on to another fight is left to that one.
    `before` is the combatant just before that. If the fight didn't hold them, the file gets only
    what ending the scene changed.
    """
    if before.outcome:
        return handed_over(hero, after)
    stood = play_state_of(hero_of(before))
    if before.carried_on or stood == play_state_of(hero_of(after)):
        return hero
    return with_play(hero, stood, hero_of(after), after.status)
