"""The log of a hero's growth."""

from datetime import date

from keeper.brightline.build.advancement import with_purchases
from tests.makers import dana_holt


def test_an_entry_too_long_for_the_log_says_what_it_leaves_out():
    bought = ["A power " * 500, *(f"Edge {n}" for n in range(249))]

    lines = with_purchases(dana_holt(), bought, date(2030, 1, 1)).advancement[-1].bought

    assert lines[0].endswith("…")
    assert lines[-2:] == ("Edge 197", "And 51 more.")
