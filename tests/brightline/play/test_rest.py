import pytest
from hypothesis import given

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.status import Status
from keeper.brightline.play.rest import take_rest
from keeper.brightline.text.changes import play_changes
from tests.makers import heroes, make_edge, make_hero, make_power

RESTS = ["new-session", "catch-your-breath"]


@pytest.mark.parametrize("shine", [0, 4])
def test_new_session_sets_shine_to_1_and_clears_all_harm(shine):
    status = Status(dinged=3, shine=shine, conditions=["down", "impaired"], used=["Iron Will"])
    assert take_rest(make_hero(status=status), "new-session").status == Status(dinged=0, shine=1)


@pytest.mark.parametrize(("rest", "shine"), [("new-session", 3), ("catch-your-breath", 0)])
def test_lucky_adds_its_rank_to_shine_at_a_new_session_only(rest, shine):
    hero = make_hero(edges=[make_edge("lucky", 2)], status={"shine": 0})
    assert take_rest(hero, rest).status.shine == shine


@pytest.mark.parametrize(("before", "after"), [(2, 1), (1, 0), (0, 0)])
def test_catch_your_breath_takes_1_off_dinged_and_lifts_nothing_else(before, after):
    status = Status(dinged=before, shine=3, conditions=["reeling", "down"])
    rested = take_rest(make_hero(status=status), "catch-your-breath")
    assert rested.status == status.but(dinged=after)


@pytest.mark.parametrize("rest", RESTS)
def test_either_rest_restores_a_fading_power(rest):
    hero = make_hero(powers=[make_power("blast", 8, limits=["fading"], faded=3)])
    assert play_changes(hero, take_rest(hero, rest)) == ["Blast rank 5 → 8"]


@pytest.mark.parametrize(
    ("rest", "left"), [("new-session", [5, 5, 1]), ("catch-your-breath", [1, 5, 1])]
)
def test_a_rest_refills_the_resources_that_ask_for_it(rest, left):
    resources = [{"current": 1, "maximum": 5, "refilled_by": by} for by in (*RESTS, None)]
    rested = take_rest(make_hero(resources=resources), rest)
    assert [resource.current for resource in rested.resources] == left


def test_the_preview_of_a_rest_says_what_will_change():
    hero = make_hero(status={"dinged": 2, "shine": 0, "conditions": ["rattled"]})
    assert play_changes(hero, take_rest(hero, "catch-your-breath")) == ["Dinged 2 → 1"]
    changes = play_changes(hero, take_rest(hero, "new-session"))
    assert changes == ["Dinged 2 → 0", "Shine 0 → 1", "Rattled ends"]


@given(heroes())
def test_a_new_session_leaves_the_build_alone_and_a_second_changes_nothing(hero):
    rested = take_rest(hero, "new-session")
    assert all(each.implied_by for each in sheet_of(rested).conditions.values())
    assert sheet_of(rested).ledger == sheet_of(hero).ledger
    assert take_rest(rested, "new-session") == rested
