"""A rating and advice in words."""

from fractions import Fraction

from keeper.brightline.analysis.rating import LONGEST, SORTS, Rating
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.traits import name_of
from keeper.core.words import counted, listed

ONLY_FIGHTS = (
    "This measures fights only, by exact odds against the bestiary at Scale {}. "
    "It leaves out Shine, recovery, movement and cunning."
)


def price_text(cost: int | Fraction) -> str:
    return (
        f"{counted(-cost, 'point')} back"
        if cost < 0
        else counted(cost, "point")
        if cost
        else "free"
    )


def nothing_to_advise(sheet: Sheet) -> str:
    if sheet.problems:
        return "No change of rank would mend that. Open its Build to put it right."
    return (
        "Every point is spent."
        if not sheet.ledger.left
        else "Nothing more fits the points and the caps."
    )


def attacks_text(count: float) -> str:
    return f"{LONGEST}+" if count >= LONGEST - 0.001 else f"{count:.1f}"


def rating_text(rating: Rating) -> str:
    defences = listed(map(name_of, SORTS[rating.weak_spot]))
    return (
        f"Puts a villain out in {attacks_text(rating.to_win)} attacks, "
        f"and lasts {attacks_text(rating.lasts_overall)} of theirs. "
        f"Weak spot: {rating.weak_spot.lower()} ({defences})."
    )


def standing_text(rating: Rating, scores: list[tuple[str, float]]) -> str:
    beaten = sum(score < rating.score - 1e-9 for _, score in scores)
    return f"Stronger in a fight than {beaten} of the {len(scores)} archetypes"
