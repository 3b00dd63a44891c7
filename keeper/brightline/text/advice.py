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
    """Describe what a change costs: "2 points", "2 points back" or "free"."""
    if cost < 0:
        return f"{counted(-cost, 'point')} back"
    return counted(cost, "point") if cost else "free"


def nothing_to_advise(sheet: Sheet) -> str:
    """Say why there is no advice: no rank mends a problem, no point is left, or nothing fits."""
    if sheet.problems:
        return "No change of rank would mend that. Open its Build to put it right."
    if not sheet.ledger.left:
        return "Every point is spent."
    return "Nothing more fits the points and the caps."


def attacks_text(count: float) -> str:
    """Format an average number of attacks, with a "+" if it reaches the most that is counted."""
    return f"{LONGEST}+" if count >= LONGEST - 0.001 else f"{count:.1f}"


def rating_text(rating: Rating) -> str:
    """Describe how soon a hero wins, how long they last, and their weak spot."""
    defences = listed(map(name_of, SORTS[rating.weak_spot]))
    return (
        f"Puts a villain out in {attacks_text(rating.to_win)} attacks, "
        f"and lasts {attacks_text(rating.lasts_overall)} of theirs. "
        f"Weak spot: {rating.weak_spot.lower()} ({defences})."
    )


def standing_text(rating: Rating, scores: list[tuple[str, float]]) -> str:
    """Return a line such as "Stronger in a fight than 3 of the 8 archetypes".

    `scores` has each archetype's name and score.
    """
    beaten = sum(score < rating.score - 1e-9 for _, score in scores)
    return f"Stronger in a fight than {beaten} of the {len(scores)} archetypes"
