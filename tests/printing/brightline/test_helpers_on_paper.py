"""Summoned helpers on paper."""

import pytest

from keeper.printing.brightline.hero_cards import hero_cards
from keeper.printing.brightline.hero_sheet import hero_printout
from tests.makers import having, make_power


@pytest.mark.parametrize("lay_out", [hero_printout, hero_cards])
@pytest.mark.parametrize("active", [True, False])
def test_paper_has_a_helpers_attack_and_what_ends_it(lay_out, active):
    printed = repr(lay_out(having(make_power("summon", 8, active=active))))
    assert "Its Strike: +8 v. Guard, DC 23 Durability" in printed
    assert "sustained" in printed
