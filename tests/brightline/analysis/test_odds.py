import pytest

from keeper.brightline.analysis.odds import dcs_set
from keeper.brightline.analysis.rating import rating_of
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.play.events import Resisted
from tests.makers import dummy, having, make_power
from tests.playing import Table, told


@pytest.mark.parametrize(("evade", "dc"), [(5, 32), (6, 30), (15, 30)])
def test_a_natural_20_adds_flurry_only_if_it_hits_by_5(evade, dc):
    hero = having(make_power("blast", 10, boosts=["flurry"]))
    table = Table("encounter", hero, dummy(defences={"evade": evade}))
    *_, natural_20 = dcs_set(table.hero.attacks[2], 10 + evade)

    (resisted,) = told(table.do("Blast", "Dummy", dice=[20, 20]), Resisted)

    assert (resisted.hit.dc.value, natural_20) == (dc, (1, dc))


def test_an_unreliable_attack_is_rated_as_taking_twice_as_long():
    def attacks_to_win(*limits):
        blast = make_power("blast", 20, limits=limits)
        hero = having(blast, abilities={"aim": 20, "might": -5, "combat": -5})
        return rating_of(sheet_of(hero)).to_win

    assert attacks_to_win("unreliable") == pytest.approx(2 * attacks_to_win())
