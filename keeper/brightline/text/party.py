"""A party at a glance, for a campaign's page and for paper."""

from typing import NamedTuple

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.text.changes import status_text
from keeper.core.words import dotted, number, signed


class Member(NamedTuple):
    """One hero's row in the table of a party."""

    hero: Hero
    points: str
    problems: list[str]
    defences: dict[str, int]
    notice: str
    harm: str
    twists: str


def member_of(hero: Hero, campaign: Campaign | None) -> Member:
    """Return a hero's row in the party's table, with any ways that they don't suit the campaign."""
    fighter = fighter_of(hero)
    sheet = sheet_of(hero)
    return Member(
        hero=hero,
        points=f"{number(sheet.ledger.spent)} / {number(sheet.ledger.budget)}",
        problems=[*sheet.problems, *(campaign.problems_with(hero) if campaign else ())],
        defences={key: total.value for key, total in sheet.resting_defences.items()},
        notice=signed(added_to_die(fighter, "notice").value),
        harm=status_text(fighter),
        twists=dotted(*(" ".join(each.text.split()) for each in hero.twists)),
    )
