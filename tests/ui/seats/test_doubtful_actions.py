"""An attack that a phone and the GM both make, or that the board has doubts about."""

import pytest

from keeper.seats.offers import HAS_ACTED
from tests.makers import dummy, having, make_power
from tests.playing import on_a_board
from tests.ui.seats.test_questions import Table, hero
from tests.ui.seats.test_waiting_for_the_gm import rolls, strike

SECOND = "Ada has acted already, so this is a second action."
UNSEEN = "Out of sight: Ada can't see Thug from there."


@pytest.fixture
def table(seats):
    return Table(seats)


def test_a_waiting_tap_is_refused_once_the_gm_has_applied_that_heros_attack(table):
    keeper = table.begin(hero("Ada"), dummy("Thug"))
    keeper.press("2", "Return")
    assert SECOND not in table.words
    table.phones["Ada"].tap(strike(table) | {"face": 3})

    keeper.accept_result()

    table.phones["Ada"].wait_for(HAS_ACTED)
    keeper.wait_for(lambda: "Waiting" not in table.seats.view("Ada").notice)
    assert rolls(table) == ["Strike at Thug"]


def test_an_attack_that_waits_for_its_real_die_goes_once_the_gm_has_applied_one(table):
    keeper = table.begin(hero("Ada"), dummy("Thug"))
    keeper.page.controller.set_for_each("Real dice", [1], real_dice=True)
    table.phones["Ada"].tap(strike(table))
    card = table.seats.view("Ada").card
    keeper.press("2", "Return")
    keeper.accept_result()

    reply = table.phones["Ada"].tap({"kind": "roll", "card": card.id, "face": 3})

    assert (reply["outcome"], rolls(table)) == ("refused", ["Strike at Thug"])


def test_the_gm_is_told_of_a_second_attack_and_may_make_it(table):
    keeper = table.begin(hero("Ada"), dummy("Thug"))
    table.phones["Ada"].tap(strike(table) | {"face": 3})

    keeper.press("2", "Return")

    assert SECOND in table.words
    keeper.accept_result()
    assert rolls(table) == ["Strike at Thug"] * 2


def across(table, **board):
    placed = (hero("Ada"), (0, 0)), (dummy("Thug", role="mook"), (3, 0))
    table.seats.open(on_a_board(*placed, **board))
    keeper = table.join("Ada")
    keeper.will_roll(1)
    table.phones["Ada"].tap(strike(table) | {"face": 19})
    keeper.settle()
    return keeper


def test_an_attack_through_a_wall_is_the_gms_to_apply_and_is_logged_so(table):
    keeper = across(table, walls=["2,0 2,9"])

    assert keeper.window.message.text.whole.startswith(UNSEEN)
    assert UNSEEN in table.words
    assert not table.status("Thug").holds("down")
    keeper.accept_result()
    assert table.status("Thug").holds("down")
    assert (keeper.value.log[0].text, keeper.value.log[0].public) == (UNSEEN, "")


def test_an_attack_from_too_far_lands_and_the_gm_is_told_that_first(table):
    keeper = across(table)

    assert keeper.window.message.text.whole.startswith("Out of reach: Ada can't reach Thug")
    assert table.status("Thug").holds("down")


def test_someone_dazzled_is_refused_a_target_beyond_arms_reach(table):
    ada = having(make_power("blast", 8), name="Ada", status={"conditions": ["dazzled"]})
    table.seats.open(on_a_board((ada, (0, 0)), (dummy("Thug"), (2, 0))))
    table.join("Ada")
    blast = next(e.offer for e in table.seats.view("Ada").attacks if e.offer.label == "Blast")

    reply = table.phones["Ada"].tap(strike(table) | {"offer": blast.id, "face": 19})

    assert reply["text"] == "Ada is Dazzled, and can't pick a target beyond arm's reach."
    assert (reply["outcome"], rolls(table)) == ("refused", [])
