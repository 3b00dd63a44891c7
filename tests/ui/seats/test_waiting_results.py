"""What a seat shows, and refuses, while a result waits for the GM and once it has landed."""

import pytest
from PySide6.QtCore import QPoint

from keeper.seats import open_questions as told
from keeper.seats.spending import ALREADY_SPENT
from keeper.ui.brightline.encounter.step_list import StepList, StepScroll
from tests.makers import dummy, having, make_power
from tests.ui.seats.test_questions import SHINE, Table, blast, hero, hit_ada


@pytest.fixture
def table(seats):
    return Table(seats)


def tap(table, name, offer, **rest):
    turn = table.seats.view(name).turn.stamp
    return table.phones[name].tap({"kind": "offer", "offer": offer.id, "turn": turn, **rest})


def nudge(table, name):
    return next(e for e in table.seats.view(name).shine_uses if "udge" in e.label + e.about)


def asks_nothing(card):
    return not (card.wants_die or card.choices or card.decline)


@pytest.mark.parametrize("is_applied", [False, True])
def test_shine_that_a_waiting_reroll_has_spent_is_gone_from_the_seat(table, is_applied):
    keeper = hit_ada(table)
    offer = nudge(table, "Ada")
    table.roll("Ada", 3)
    if is_applied:
        keeper.click("Apply")
    table.choose("Ada", SHINE)
    assert table.seats.view("Ada").header.shine == 0
    assert tap(table, "Ada", offer)["text"] == ALREADY_SPENT
    table.roll("Ada", 20)
    assert table.seats.view("Ada").header.shine == 0
    assert not is_applied or table.status("Ada").dinged == 0


def test_shine_comes_back_if_the_result_is_cancelled(table):
    keeper = table.begin(dummy(), hero("Ada"), hero("Bo"))
    blast(table, "Ada", "Bo")
    table.roll("Bo", 2)
    table.choose("Bo", SHINE)
    assert [table.seats.view(each).header.shine for each in ("Ada", "Bo")] == [1, 0]
    keeper.press("Escape")
    assert table.seats.view("Bo").header.shine == 1


def test_a_check_cannot_be_rerolled_with_shine_that_a_waiting_result_has_spent(table):
    hit_ada(table, hero("Bo", "born-leader"))
    table.roll("Ada", 13)
    assert table.card("Bo").lines == ("Born Leader costs 1 Shine.",)
    table.choose("Bo", "Born Leader")
    tap(table, "Bo", table.seats.view("Bo").abilities[0].offer, face=2)
    card = table.seats.view("Bo").card
    choice = {"kind": "choice", "card": card.id, "choice": card.choices[0].id}
    assert table.phones["Bo"].tap(choice)["text"] == ALREADY_SPENT


@pytest.mark.parametrize("is_late", [False, True])
def test_a_result_says_what_was_ended_and_what_switched_off(table, is_late):
    ada = having(make_power("flight", 2), name="Ada", id="hero-ada")
    keeper = table.begin(dummy(), ada, hero("Bo", "born-leader"))
    table.attack()
    table.roll("Ada", 13)
    table.choose("Ada")
    table.wait(told.SECONDS_TO_READ)
    card = table.card("Ada")
    assert (card.lines, card.result.lines) == ((told.WAITING,), ("Flight switched off.",))
    assert asks_nothing(card)
    if is_late:
        keeper.click("Apply")
    table.choose("Bo", "Born Leader")
    if not is_late:
        assert table.card("Ada").result.verdict == "Dinged"
        keeper.click("Apply")
    latest = table.seats.view("Ada").results[0]
    assert latest.verdict == "Dinged"
    assert latest.lines == ("Born Leader ended Rattled. Flight switched off.",)
    assert table.card("Ada") is None


def test_freeze_leaves_nothing_to_tap_and_is_given_as_the_reason(table):
    keeper = hit_ada(table)
    table.roll("Ada", 3)
    table.seats.host.freeze(True)
    assert asks_nothing(table.card("Ada"))
    table.seats.host.freeze(False)
    keeper.click("Apply")
    assert table.card("Ada").lines == (told.WAS_FROZEN,)
    keeper.page.controller.next_turn()
    assert table.card("Ada") is None


def test_an_interpose_is_informed_and_public_though_its_roll_is_secret(table):
    keeper = hit_ada(table, hero("Bo", "interpose"))
    assert table.card("Bo").lines[0] == "You would resist Kinetic harm with Durability, DC 20."
    table.choose("Bo", "Interpose")
    table.roll("Bo", 17, secret=True)
    keeper.press("Return")
    public = " ".join(each.public for each in keeper.value.log)
    assert "takes the hit for Ada" in public
    assert "17 for Durability" not in public


def test_a_narrow_immunity_is_the_gms_call_and_costs_no_tap(table):
    ada = having(make_power("immunity", 1, note="Fists"), name="Ada", id="a", status={"shine": 0})
    table.begin(dummy(), ada)
    table.attack()
    table.roll("Ada", 17)
    card = table.card("Ada")
    assert asks_nothing(card)
    assert card.result.lines == ()
    assert "Immunity covers it" in table.words
    assert "deciding" not in table.words


def test_initiative_is_named_and_goes_by_itself(table):
    keeper = table.begin(dummy(), hero("Ada"), begun=False)
    keeper.page.controller.roll_initiative()
    table.roll("Ada", 4)
    assert table.card("Ada").result.title == "Initiative"
    keeper.press("Return")
    assert table.card("Ada") is None


def test_the_shine_card_words_a_check_as_its_result_does(table):
    table.seats.open(hero("Ada"))
    table.join("Ada")
    offer = table.seats.view("Ada").abilities[0].offer
    tap(table, "Ada", offer, face=4, values={"difficulty": 15})
    view = table.seats.view("Ada")
    assert view.card.result[1:] == view.results[0][1:]
    assert "against 15" in view.card.result.verdict
    table.phones["Ada"].tap({"kind": "choice", "card": view.card.id, "choice": "0"})
    table.phones["Ada"].tap({"kind": "roll", "card": table.seats.view("Ada").card.id})
    table.keeper.press("Ctrl+Z")
    view = table.seats.view("Ada")
    assert view.card is None
    assert view.notice.startswith("The laptop undid this")


def test_a_long_result_shows_every_roll_in_order_with_none_cut_at_the_top(table):
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
    keeper = table.begin(dummy(), *map(hero, names), there=["Ada"])
    keeper.will_roll(*[3] * 5)
    blast(table, *names)
    table.roll("Ada", 3)
    steps, scroll = keeper.page.findChild(StepList), keeper.page.findChild(StepScroll)

    def tops():
        return [each.mapTo(scroll.viewport(), QPoint()).y() for each in steps.steps]

    keeper.wait_for(lambda: len(set(tops())) == 18 and tops() == sorted(tops()) and 0 in tops()[1:])
    assert [each.report.who for each in steps.steps[1::3]] == names
    assert "Ada, Bo, Cy and 3 more" in table.words


def test_a_reply_counts_shine_as_the_header_does_while_a_reroll_waits(table):
    table.begin(dummy(), hero("Ada", status={"shine": 3}))
    table.attack()
    table.roll("Ada", 3)
    table.choose("Ada", SHINE)
    table.roll("Ada", 20)
    assert tap(table, "Ada", nudge(table, "Ada"))["text"] == "Ada now has 1 Shine."
    assert table.seats.view("Ada").header.shine == 1
    assert tap(table, "Ada", nudge(table, "Ada"))["text"] == "Ada has no Shine left."
    assert table.seats.view("Ada").header.shine == 0


def test_a_failed_hazards_card_says_what_would_land(table):
    table.begin(dummy(), hero("Ada"))
    blast(table, "Ada", harm=None, check="nerve", condition="dazzled")
    table.roll("Ada", 2)
    card = table.card("Ada")
    assert (card.result.verdict, card.choices[0].label) == ("Dazzled", SHINE)


def strike(table, name, **rest):
    view = table.seats.view(name)
    tap(table, name, view.attacks[0].offer, targets=[view.targets[0].id], **rest)
    return table.seats.view(name).card


def test_the_takedown_card_shows_the_attack_that_earned_it(table):
    mooks = (dummy(name, role="mook") for name in ("Thug", "Goon"))
    keeper = table.begin(hero("Ada", "takedown", status={"shine": 0}), *mooks)
    keeper.will_roll(1)
    card = strike(table, "Ada", face=19)
    assert (card.result.face, card.result.verdict) == (19, "Hit")
    assert (card.result.lines, card.lines) == (("Thug is Down.",), ("Go on to Goon?",))


@pytest.mark.parametrize("secret", [False, True])
def test_the_shine_card_says_whether_an_attack_is_secret(table, secret):
    table.begin(hero("Ada"), dummy())
    card = strike(table, "Ada", face=2, secret=secret)
    assert (card.choices[0].label, card.result.is_secret) == (SHINE, secret)
