"""Between fights, a seat heals and aids the party's other heroes in their own files."""

import pytest

from keeper.brightline.model.campaign import Campaign
from keeper.storage.campaigns import start_campaign
from tests.makers import arclight, dana_holt, having, make_power
from tests.seats.sitting import offers_in

HURT = {"dinged": 2, "markers": ["CANARY"]}


@pytest.fixture
def party(keeper, seats):
    campaign = start_campaign(keeper.library / "Harbour", Campaign(name="Harbour", id="harbour"))
    medic = having(make_power("healing", 5), edges=["inspiring"]).but(name="Medic", id="medic")
    dana = dana_holt(id="dana").but(status=HURT, private_notes="CANARY")
    paths = {
        e.name: keeper.keep(e, "Harbour")
        for e in (medic, dana, arclight().but(id="arc", status={}))
    }
    keeper.start(campaign)
    seats.open()
    return paths


def status_of(keeper, path):
    return keeper.window.session.documents.open(path).value.status


def tap_for(seats, label, who, **values):
    offer = next(e for e in offers_in(seats.view("Medic")) if e.label.startswith(label))
    choices = {each.label: each.id for each in offer.inputs[0].choices}
    values["who"] = choices[who]
    turn = seats.view("Medic").turn.stamp
    return {"kind": "offer", "offer": offer.id, "values": values, "turn": turn}


@pytest.mark.parametrize(("who", "name"), [("Dana Holt", ""), ("Someone else", "dana holt")])
def test_healing_reaches_a_party_member_who_is_picked_or_named(keeper, seats, party, who, name):
    phone = seats.join("Medic")

    reply = phone.tap(tap_for(seats, "Heal", who, name=name))

    assert status_of(keeper, party["Dana Holt"]).dinged == 0
    assert status_of(keeper, party["Dana Holt"]).markers == ("CANARY",)
    assert "Dana Holt" in reply["text"]
    assert "CANARY" not in repr((reply, seats.view("Medic")))


def test_healing_that_would_do_nothing_is_not_used_up(keeper, seats, party):
    reply = seats.join("Medic").tap(tap_for(seats, "Heal", "Arclight"))

    assert "Not Dinged" in reply["text"]
    assert not status_of(keeper, party["Medic"]).used


def test_aid_for_everyone_reaches_the_whole_party(keeper, seats, party):
    seats.join("Medic").tap(tap_for(seats, "Inspir", "The rest of the party"))

    assert all(status_of(keeper, party[each]).timed for each in ("Dana Holt", "Arclight"))


def test_going_into_debt_takes_a_second_tap(seats, party):
    phone, was = seats.join("Medic"), seats.view("Medic").belongings.cash_cents
    spend = {"kind": "cash", "was": was, "how": "spend", "amount": str(was / 100 + 5)}

    assert phone.tap(spend)["text"] == "That would leave you $5.00 in debt. Tap again to do it."
    assert seats.view("Medic").belongings.cash_cents == was
    assert phone.tap(spend)["outcome"] == "done"
    assert seats.view("Medic").belongings.cash_cents == -500
