"""What to say above a hero's plans, or in place of them."""

from collections.abc import Sequence

from keeper.brightline.analysis.plans import PLANS_WANTED, Plan, free_ranks, is_blank
from keeper.brightline.build.building import at_rest
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.core.words import counted

_WAYS = ("No way", "One way", "Two ways", "Three ways", "Four ways")


def _repairs_heading(plans: Sequence[Plan]) -> str:
    if not plans:
        return "No change of rank would mend that. Open its Build to put it right."
    if any(sheet_of(at_rest(each.hero)).problems for each in plans):
        return "This build breaks the rules. This mends what a change of rank can."
    return f"This build breaks the rules. {_WAYS[len(plans)]} to mend it."


def plans_heading(hero: Hero, plans: Sequence[Plan], scale: int | None = None) -> str:
    """Say what `plans_for` found for a hero and Scale, or why it found nothing."""
    later = f" at Scale {scale}" if scale not in (None, hero.scale) else ""
    hero = hero.but(scale=scale or hero.scale)
    sheet = sheet_of(at_rest(hero))
    if sheet.problems:
        return _repairs_heading(plans)
    left = sheet.ledger.left
    if not left:
        return " ".join(["Every point is spent.", *(f"{each}." for each in free_ranks(hero))])
    if not plans:
        return "Nothing more fits the points and the caps."
    sentences = [f"{_WAYS[len(plans)]} to spend your {counted(left, 'point')}{later}."]
    sentences.append("Each is legal." if len(plans) > 1 else "It is legal.")
    if is_blank(hero):
        sentences.append("Or buy one power that you like, and the plans will build round it.")
    elif len(plans) < PLANS_WANTED:
        sentences.append("Nothing else fits the points and the caps.")
    if any(each.cost < left for each in plans):
        sentences.append("Some points are left over, as nothing more that suits you fits the caps.")
    return " ".join(sentences)
