from fractions import Fraction

import pytest
from hypothesis import given

from keeper.brightline.build.sheet import sheet_of
from tests.makers import arclight, heroes, make_edge, make_power, make_sheet


def cost_of(power, rank, boosts="", limits=""):
    chosen = make_power(power, rank, boosts=boosts.split(), limits=limits.split())
    return make_sheet(powers=[chosen]).built[0].cost


@pytest.mark.parametrize(
    ("boosts", "limits", "points"),
    [
        ("", "", 16),
        ("area", "", 24),
        ("", "tiring", 8),
        ("subtle", "", 17),
        ("", "noticeable", 15),
        ("area", "tiring", 16),
        ("", "tiring unreliable", 4),
        ("", "tiring unreliable noticeable", 3),
        ("subtle", "tiring unreliable", 5),
    ],
)
def test_blast_8_costs_what_the_rulebook_works_out(boosts, limits, points):
    assert cost_of("blast", 8, boosts, limits).points == points


@pytest.mark.parametrize(("rank", "points"), [(1, 1), (9, 3), (10, 4), (15, 5)])
def test_at_minus_1_a_rank_a_point_buys_three_ranks_rounded_up(rank, points):
    assert cost_of("blast", rank, limits="tiring unreliable limited").points == points


def test_at_minus_2_a_rank_a_point_buys_four_ranks():
    assert cost_of("leap", 13, limits="tiring unreliable limited").points == 4


def test_nothing_costs_less_than_1_point():
    assert cost_of("leap", 1, limits="noticeable catch").points == 1


def test_the_minimum_comes_after_every_flat_boost_and_limit():
    assert cost_of("leap", 1, "subtle", "catch backlash").points == 1


def test_a_fractional_cost_says_so():
    assert cost_of("blast", 10).text == "20 points"
    assert cost_of("blast", 8, limits="tiring unreliable").text == "4 points (1 per 2 ranks)"


def test_a_faded_power_costs_as_much_as_ever():
    blast = make_power("blast", 8, limits=["fading"], faded=3)
    assert make_sheet(powers=[blast]).ledger.spent == 8


def test_a_suite_costs_its_dearest_power_and_1_for_each_other():
    arc = [make_power("snare", 10, suite="Arc"), make_power("blast", 10, suite="Arc")]
    sheet = make_sheet(powers=arc)
    assert (sheet.ledger.spent, sheet.suites["arc"].text) == (21, "21 points for 2")


def test_suite_names_match_whatever_their_case_or_outer_spaces():
    sheet = make_sheet(powers=[make_power("blast", 5, suite=s) for s in ("Arc", " ARC ", "arc")])
    assert sheet.ledger.spent == 12
    assert [line.suite for line in sheet.powers] == ["Arc", "Arc", "Arc"]


def test_different_suites_and_lone_powers_are_paid_for_apart():
    powers = [make_power("blast", 5, suite=suite) for suite in ("Arc", "Mind", "", "")]
    assert make_sheet(powers=powers).ledger.spent == 40


@pytest.mark.parametrize(("scale", "budget"), [(1, 15), (6, 90), (10, 150), (14, 210), (20, 300)])
def test_each_point_of_scale_gives_15_build_points(scale, budget):
    assert make_sheet(scale=scale).ledger.left == budget


@pytest.mark.parametrize(
    ("bought", "points"),
    [
        ({"abilities": {"might": 12}}, 24),
        ({"abilities": {"mind": -5}}, -10),
        ({"defence_ranks": {"evade": 4, "nerve": 3}}, 7),
        ({"skill_ranks": {"notice": 4}}, 2),
        ({"skill_ranks": {"notice": 1, "read": 1}}, 1),
        ({"skill_ranks": {"notice": 3}}, Fraction(3, 2)),
        ({"edges": [make_edge("heavy-hitter", 3), make_edge("trip")]}, 4),
    ],
)
def test_each_kind_of_rank_has_its_price(bought, points):
    assert make_sheet(**bought).ledger.spent == points


def test_half_a_point_can_be_left():
    sheet = make_sheet(scale=1, abilities={"might": 7}, skill_ranks={"tech": 1})
    assert (sheet.ledger.left, sheet.problems) == (Fraction(1, 2), ())


def test_half_a_point_over_is_over():
    sheet = make_sheet(scale=1, abilities={"might": 7}, skill_ranks={"tech": 3})
    assert sheet.problems == ("0.5 points over the budget of 15.",)


def test_arclights_ledger_is_as_documented():
    sheet = sheet_of(arclight())
    assert [line.points for line in sheet.ledger.lines] == [150, 32, 15, 2.5, 15, 85.5]
    assert [power.cost.points for power in sheet.built] == [11, 12]


@given(heroes())
def test_the_ledger_sums(hero):
    sheet = sheet_of(hero)
    alone = [each.cost.points for each in sheet.built if not each.power.suite]
    suites = {}
    for each in sheet.built:
        if each.power.suite:
            suites.setdefault(each.power.suite.casefold(), []).append(each.cost.points)
    spent = (
        2 * sum(hero.abilities.values())
        + sum(hero.defence_ranks.values())
        + Fraction(sum(hero.skill_ranks.values()), 2)
        + sum(alone)
        + sum(max(costs) + len(costs) - 1 for costs in suites.values())
        + sum(edge.rank for edge in hero.edges)
    )
    assert (sheet.ledger.spent, sheet.ledger.left) == (
        spent,
        15 * hero.scale + sum(each.points for each in hero.advancement) - spent,
    )
    assert all(each.cost.points >= 1 for each in sheet.built)
