"""A rating and advice in words."""

from fractions import Fraction

from keeper.brightline.build.sheet import Sheet
from keeper.core.words import counted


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
