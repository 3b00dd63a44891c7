"""The log of a hero's growth."""

from datetime import date

from keeper.brightline.build.advancement import with_purchases
from tests.makers import dana_holt


def test_what_is_too_long_for_one_entry_goes_on_in_more():
    bought = ["A power " * 500, *(f"Edge {n}" for n in range(249))]

    log = with_purchases(dana_holt(), bought, date(2030, 1, 1)).advancement

    lines = [line for each in log for line in each.bought]
    assert [each.date for each in log] == ["2030-01-01"] * 2
    assert " ".join(lines).split() == " ".join(bought).split()
    assert lines[-249:] == bought[1:]
