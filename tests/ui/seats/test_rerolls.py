"""Shine from a phone or a sheet: which button leads, whose die it is, and what Rolls then shows."""

import pytest

from tests.makers import arclight


@pytest.fixture
def phone(keeper, seats):
    return seats.open(arclight()).join("Arclight")


def roll(seats, phone, face, kind="abilities"):
    offer = getattr(seats.view("Arclight"), kind)[0].offer
    phone.tap(
        {
            "kind": "offer",
            "offer": offer.id,
            "face": face,
            "turn": seats.view("Arclight").turn.stamp,
        }
    )
    return seats.view("Arclight").card


def spend_shine(seats, phone):
    card = seats.view("Arclight").card
    phone.tap({"kind": "choice", "card": card.id, "choice": card.choices[0].id})


def test_a_real_dies_reroll_is_asked_for_and_the_first_roll_is_marked(keeper, seats, phone):
    assert not roll(seats, phone, 1).advises_declining
    (first,) = keeper.window.session.rolls.reports

    spend_shine(seats, phone)

    phone.wait_for("Roll for me")
    phone.tap({"kind": "roll", "card": seats.view("Arclight").card.id, "face": 18})
    rolls = keeper.window.session.rolls
    assert [(each.face, each.stands) for each in rolls.reports] == [(18, True), (1, False)]
    assert rolls.reports[1].verdict == "Rerolled"
    keeper.press("Ctrl+Z")
    assert rolls.reports[0].undone
    assert rolls.reports[1] == first
    keeper.page.document.undo_stack.redo()
    assert [each.stands for each in rolls.reports] == [True, False]


def test_keepers_own_die_is_rerolled_at_once(keeper, seats, phone):
    keeper.will_roll(1, 18)
    roll(seats, phone, None)
    spend_shine(seats, phone)
    assert seats.view("Arclight").results[0].face == 18


def test_keep_it_leads_after_an_attack_that_may_have_hit(seats, phone):
    assert roll(seats, phone, 19, "attacks").advises_declining
    phone.wait_for("Keep it")
    assert phone.html.index("Keep it") < phone.html.index("Spend Shine to reroll")


@pytest.mark.parametrize(("face", "is_main"), [(19, True), (1, False)])
def test_keep_result_leads_on_a_sheet_unless_the_roll_failed(keeper, face, is_main):
    keeper.start(keeper.keep(arclight()))
    keeper.will_roll(face)

    keeper.click(keeper.find_all("Attack")[0])

    (keep,) = keeper.find_all("Keep result")
    assert (keep.property("look") == "primary") == is_main


def test_end_turn_on_a_phone_says_what_still_lasts(keeper, seats, phone):
    tiring = {"source": "tiring", "until": "end-of-next-turn", "condition": "rattled"}
    keeper.page.document.apply("Tire", lambda hero: hero.but(status={"timed": [tiring]}))
    keeper.settle()

    reply = phone.tap({"kind": "end-turn", "turn": seats.view("Arclight").turn.stamp})

    assert reply["text"] == "Arclight is Rattled from Tiring until their next End turn."
    assert keeper.window.message.text.whole == f"The turn is over. {reply['text']} Done by phone."
