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
    hero: Hero
    points: str
    problems: list[str]
    defences: dict[str, int]
    notice: str
    harm: str
    twists: str


def member_of(hero: Hero, campaign: Campaign | None) -> Member:
    fighter, sheet = fighter_of(hero), sheet_of(hero)
    return Member(
        hero,
        f"{number(sheet.ledger.spent)} / {number(sheet.ledger.budget)}",
        [*sheet.problems, *(campaign.problems_with(hero) if campaign else ())],
        {key: total.value for key, total in sheet.resting_defences.items()},
        signed(added_to_die(fighter, "notice").value),
        status_text(fighter),
        dotted(*(" ".join(each.text.split()) for each in hero.twists)),
    )
