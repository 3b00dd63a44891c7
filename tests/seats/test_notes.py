"""A seat says what the laptop says of the same roll."""

from keeper.brightline.play.playthrough import play_through
from keeper.brightline.text.events import report_of
from keeper.seats.pages.now import now_fragments
from tests.makers import dummy, having, make_power, with_faces
from tests.seats.sitting import Sitting, fight

FLURRY = "Flurry makes the DC 2 higher if this hits by 5 or more."


def notes_on_both(seat, tap, face):
    """Return the laptop's notes on a roll, and all that the phone says under it."""
    result = with_faces(play_through(seat.scene, seat.deed(tap).action), [face, 10])
    seat.send(tap, face, 10)
    return report_of(result.events[0]).notes, " ".join(seat.view.results[0].lines)


def flurrying():
    return having(make_power("blast", 8, boosts=["flurry"]))


def test_an_attack_with_no_target_tells_of_flurry():
    seat = Sitting(flurrying())

    laptop, phone = notes_on_both(seat, seat.tap_on("Blast"), 17)

    assert laptop == (FLURRY,)
    assert phone == f"A hit is resisted with Durability against DC 23. {FLURRY}"


def test_an_attack_with_no_target_tells_of_piercing():
    seat = Sitting(having(make_power("blast", 8, boosts=["piercing"])))

    _, phone = notes_on_both(seat, seat.tap_on("Blast"), 17)

    assert phone.endswith("against DC 23. Piercing leaves out the target's Protection.")


def test_flurry_is_not_left_to_the_table_when_keeper_has_counted_it():
    seat = Sitting(fight(flurrying(), dummy()))

    laptop, phone = notes_on_both(seat, seat.tap_on("Blast", "Dummy"), 17)

    assert (laptop, "Flurry" in phone) == ((), False)


def test_an_attack_has_its_reminders():
    seat = Sitting(having(make_power("blast", 8, boosts=["precise"])))

    (reminder,), phone = notes_on_both(seat, seat.tap_on("Blast"), 17)

    assert phone.endswith(reminder)


def test_a_check_says_what_its_band_means():
    seat = Sitting(having())
    check = seat.view.abilities[0].offer.label

    (meaning,), phone = notes_on_both(seat, seat.tap_on(check, difficulty=10), 17)

    assert meaning in phone


def test_an_attacks_row_says_that_it_puts_its_form_on():
    seat = Sitting(having(make_power("blast", 8, form="Suit"), status={"forms_off": ["suit"]}))
    assert "This puts Suit on</small>" in now_fragments(seat.view)["attacks"]

    seat.send(seat.tap_on("Blast"), 17)

    assert "This puts" not in now_fragments(seat.view)["attacks"]
