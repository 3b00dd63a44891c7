"""Brightline's odds, sliced for a chance bar."""

from __future__ import annotations

from keeper.brightline.analysis.odds import Odds, band_odds
from keeper.brightline.play.checks import Check
from keeper.ui.widgets.chance_bar import Slice


def attack_slices(odds: Odds, *, already_hit: bool = False) -> list[Slice]:
    """Return a slice for each outcome of an attack, without the miss if it has `already_hit`."""
    fills = {-1: "miss", 0: "resisted"}
    return [
        (each.label, each.chance, fills.get(each.severity, f"rung_{each.severity}"))
        for each in odds.outcomes[already_hit:]
    ]


def check_slices(check: Check) -> list[Slice]:
    """Return a slice for each band of a check, or none if it has no Difficulty."""
    if check.difficulty is None:
        return []
    return [
        (str(band), chance, f"{'success' if band.success else 'rung'}_{band.steps}")
        for band, chance in band_odds(check.modifiers.value, check.difficulty).items()
    ]
