"""The price of a change in words."""

from fractions import Fraction

from keeper.core.words import counted


def price_text(cost: int | Fraction) -> str:
    """Describe what a change costs: "2 points", "2 points back" or "free"."""
    if cost < 0:
        return f"{counted(-cost, 'point')} back"
    return counted(cost, "point") if cost else "free"
