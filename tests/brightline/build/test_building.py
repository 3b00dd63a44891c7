import pytest

from keeper.brightline.build.building import (
    add_edge,
    add_power,
    rebuild_power,
    remove_power,
)
from keeper.brightline.build.ranks import ranks_of, with_ranks
from keeper.brightline.build.switches import switch_power
from tests.makers import make_edge, make_hero, make_power


def switches(hero):
    return [power.active for power in hero.powers]


@pytest.fixture
def hero():
    arc = [make_power("blast", suite="Arc"), make_power("snare", suite="arc")]
    return make_hero(powers=[*arc, make_power("grow")])


@pytest.mark.parametrize("trait", ["might", "evade", "tech"])
def test_ranks_can_be_bought_and_sold_back(trait):
    bought = with_ranks(make_hero(), trait, 4)
    assert ranks_of(bought, trait) == 4
    assert with_ranks(bought, trait, 0) == make_hero()


def test_a_power_arrives_at_rank_1_and_can_be_taken_twice():
    hero = add_power(add_power(make_hero(), "blast"), "blast")
    assert [(power.power, power.rank) for power in hero.powers] == [("blast", 1), ("blast", 1)]


def test_an_edge_arrives_at_rank_1_and_is_taken_once():
    assert add_edge(add_edge(make_hero(), "lucky"), "lucky").edges == (make_edge("lucky", 1),)


def test_switching_one_member_on_switches_the_rest_of_its_suite_off(hero):
    assert switches(switch_power(hero, 1, True)) == [False, True, True]


def test_a_whole_suite_can_be_off(hero):
    assert switches(switch_power(hero, 0, False)) == [False, False, True]


def test_when_the_active_member_is_removed_the_next_takes_over(hero):
    assert switches(remove_power(hero, 0)) == [True, True]


def test_a_power_that_joins_a_running_suite_is_off(hero):
    assert switches(rebuild_power(hero, 2, hero.powers[2].but(suite="ARC"))) == [True, False, False]


@pytest.mark.parametrize("index", [0, 1])
def test_a_power_that_leaves_a_suite_is_on_and_so_is_the_one_left(hero, index):
    assert switches(rebuild_power(hero, index, hero.powers[index].but(suite=""))) == [True] * 3


def test_taking_fading_off_a_power_restores_its_ranks():
    hero = make_hero(powers=[make_power("blast", 8, limits=["fading"], faded=3)])
    assert rebuild_power(hero, 0, hero.powers[0].but(limits=[])).powers[0].faded == 0
