"""A seat with no GM: whom it heals, what it says before a roll, and its New Session."""

import pytest

from tests.makers import having, make_power
from tests.seats.sitting import Sitting, offers_in


def healer(dinged):
    powers = make_power("healing", 5), make_power("blast", 8)
    return having(*powers, name="Wren", id="wren", status={"dinged": dinged})


def tap(seats, phone, label, **fields):
    view = seats.view("Wren")
    offer = next(each for each in offers_in(view) if each.label == label)
    return phone.tap({"kind": "offer", "offer": offer.id, "turn": view.turn.stamp, **fields})


@pytest.mark.parametrize(("dinged", "first"), [(0, "Someone else"), (2, "Wren")])
def test_healing_is_on_now_and_starts_on_a_hero_who_needs_it(dinged, first):
    seat = Sitting(healer(dinged))

    assert seat.offer("Healing").inputs[0].choices[0].label == first
    assert ("Healing" in [each.label for each in seat.view.actions]) == bool(dinged)


@pytest.mark.parametrize(("name", "left"), [("", 0), ("wren", 0), ("A passer-by", 2)])
def test_healing_goes_to_a_name_that_is_typed_though_it_starts_on_the_hero(name, left):
    seat = Sitting(healer(2))

    seat.send(seat.tap_on("Healing", name=name))

    assert seat.value.status.dinged == left


def test_an_attack_that_waits_for_its_die_asks_for_the_roll(keeper, seats):
    phone = seats.open(healer(0)).join("Wren")
    keeper.window.session.preferences.remember(real_dice=True)

    assert tap(seats, phone, "Blast")["text"] == "Now roll."
    assert seats.view("Wren").card.wants_die


def test_a_new_session_from_the_phone_starts_the_high_points_afresh(keeper, seats):
    phone = seats.open(healer(2)).join("Wren")
    rolls = keeper.window.session.rolls
    tap(seats, phone, "Blast", face=1)
    earlier = rolls.last_evening("wren")
    assert earlier

    tap(seats, phone, "New Session")

    assert rolls.last_evening("wren") is None
    keeper.press("Ctrl+Z")
    assert rolls.last_evening("wren") == earlier
    tap(seats, phone, "New Session")
    tap(seats, phone, "Blast", face=20)
    (only,) = rolls.last_evening("wren").sentences
    assert "critical hit" in only


def test_an_unreliable_attack_that_fails_says_why():
    seat = Sitting(having(make_power("blast", 8, limits=["unreliable"]), name="Wren"))

    assert seat.send(seat.tap_on("Blast"), 7) == (
        "Wren tries Blast, but nothing happens. "
        "Unreliable's d20 showed 7, and it works on 11 or more."
    )


def test_a_dropped_roll_tells_of_no_fight(keeper, seats):
    phone = seats.open(healer(0)).join("Wren")
    keeper.window.session.preferences.remember(real_dice=True)
    tap(seats, phone, "Blast")

    keeper.page.document.apply("Fall", lambda hero: hero.but(status={"conditions": ["down"]}))

    phone.wait_for("Something changed before your roll for Blast.")


@pytest.mark.parametrize("shine", [0, 1])
def test_keep_it_leads_where_immunity_is_the_only_choice(keeper, seats, shine):
    immunity = make_power("immunity", 1, note="Fire")
    phone = seats.open(having(immunity, name="Wren", status={"shine": shine})).join("Wren")

    tap(seats, phone, "Take a hit", face=10, values={"rank": 5})

    card = seats.view("Wren").card
    assert "Immunity covers it (Fire)" in [each.label for each in card.choices]
    assert card.advises_declining == (not shine)
    (on_laptop,) = keeper.find_all("Immunity covers it (Fire)")
    assert on_laptop.property("look") != "primary"
