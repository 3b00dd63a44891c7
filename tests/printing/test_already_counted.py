"""A printed sheet says which numbers are in its totals, and how long a Limit's condition lasts."""

import pytest

from keeper.brightline.build.sheet import sheet_of
from keeper.printing.brightline.hero_sheet import edges_table, modifiers_table
from tests.makers import having, make_power
from tests.pdfs import printed, says


def hero():
    blast = make_power("blast", 8, boosts=["sure-shot"], limits=["tiring", "exposing"])
    snare = make_power("snare", 4, limits=["wild"])
    return having(blast, snare).but(edges=[{"edge": "slippery", "rank": 2}, {"edge": "lucky"}])


@pytest.mark.parametrize("full", [False, True])
def test_only_what_is_in_the_totals_is_marked_as_counted(full):
    sheet = sheet_of(hero())
    rows = [*modifiers_table(sheet, full).rows, *edges_table(sheet, full).rows]
    starts = [about.text.split(" · ")[0] for _, about, _ in rows]
    assert [each for each in starts if "counted" in each] == [
        "Already counted: +2 to hit",
        "Already counted: −2 to hit",
        "Already counted: Evade +2",
    ]


def test_the_sheet_says_how_long_tiring_and_exposing_last():
    assert says(
        printed(hero()),
        "Rattled until your next turn is over",
        "Vulnerable until your next turn starts",
    )
