"""What a phone does lands in the right file, and disturbs nothing that the GM is doing."""

import stat
from base64 import b64decode

import pytest
from PySide6.QtWidgets import QApplication

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.board import Board, MapPicture, Zone
from keeper.brightline.model.encounter import Encounter, Hazard
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import MakeCheck
from keeper.seats.own_cards import CARD_HAS_GONE
from keeper.seats.taps import read_tap
from keeper.storage.files import load, save
from keeper.storage.map_pictures import scaled_map_picture
from keeper.storage.scene_pictures import store_picture
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from keeper.ui.seats import tap_taker
from tests.driver import words_in
from tests.makers import arclight, dana_holt, dummy, portrait
from tests.playing import after

ARC, DANA, FOE = 1, 2, 3


def fight(*heroes):
    made = Encounter(name="Alley", id="alley")
    for each in heroes:
        made = lineup.join(made, each, from_file=True)
    made = lineup.join(made, bestiary()["halcyon"])
    return after(made, "initiative", faces={ARC: 20, DANA: 15, FOE: 1})


@pytest.fixture
def heroes(keeper):
    made = arclight().but(id="arc"), dana_holt(id="dana")
    return {keeper.keep(each): each for each in made}


@pytest.fixture
def arc(seats, heroes):
    """Arclight's phone, on his turn."""
    return seats.open(fight(*heroes.values())).join("Arclight")


def blast(seats):
    view = seats.view("Arclight")
    offer = next(each.offer for each in view.attacks if each.name == "Blast")
    target = view.targets[0].id
    return {"kind": "offer", "offer": offer.id, "targets": [target], "turn": view.turn.stamp}


def end_turn(seats, name="Arclight"):
    return {"kind": "end-turn", "turn": seats.view(name).turn.stamp}


def check(seats, name):
    return {"kind": "offer", "offer": seats.view(name).abilities[0].offer.id}


def cash(seats, name="Arclight"):
    was = seats.view(name).belongings.cash_cents
    return {"kind": "cash", "was": was, "how": "set", "amount": "12"}


def real_dice_for(keeper, key):
    keeper.page.controller.set_for_each("Real dice", [key], real_dice=True)


def dinged(document):
    return document.value.get(FOE).status.dinged


def test_an_attack_is_one_named_step_and_its_undo_shows_on_the_phone(keeper, seats, arc):
    keeper.will_roll(19, 9)
    document = keeper.page.document

    assert arc.tap(blast(seats))["outcome"] == "done"

    assert dinged(document) == 1
    assert document.undo_stack.count() == 1
    assert document.undo_stack.undoText() == "Arclight's Blast, from their phone"
    assert "Blast" in document.value.log_text
    assert any("Blast" in each.title for each in keeper.window.session.rolls.reports)
    assert keeper.window.message.text.whole.endswith("Done by phone.")
    arc.wait_for("d20 19")

    keeper.press("Ctrl+Z")

    arc.wait_for("The GM undid this")
    assert dinged(document) == 0
    assert [each.title for each in seats.view("Arclight").results] == ["Initiative"]


def test_a_real_die_is_the_seats_own_roll_and_the_laptop_rolls_the_rest(keeper, seats, arc):
    keeper.will_roll(9)

    arc.tap(blast(seats) | {"face": 18})

    arc.wait_for("d20 18")
    assert dinged(keeper.page.document) == 1


def test_it_lands_and_can_be_undone_whatever_page_is_in_sight(keeper, seats, arc, heroes):
    document = keeper.page.document
    keeper.click_in_library(list(heroes)[1])
    focus = QApplication.focusWidget()
    keeper.will_roll(19, 9)

    arc.tap(blast(seats))

    assert (dinged(document), keeper.value.name) == (1, "Dana Holt")
    assert QApplication.focusWidget() is focus
    assert not keeper.window.session.rolls.reports
    keeper.click("Undo", within=keeper.window.message)
    assert dinged(document) == 0
    keeper.click_in_library(document.path)
    assert [each.undone for each in keeper.window.session.rolls.reports] == [True]


def test_a_real_die_is_asked_for_and_shine_is_offered_once(keeper, seats, arc):
    real_dice_for(keeper, ARC)
    arc.tap(blast(seats))
    die = seats.view("Arclight").card
    assert die.wants_die
    assert arc.tap(blast(seats)) == {"outcome": "refused", "text": "Roll for your Blast first."}

    arc.tap({"kind": "roll", "card": die.id, "face": 1})
    assert arc.tap({"kind": "roll", "card": die.id, "face": 20})["text"] == CARD_HAS_GONE
    offer = seats.view("Arclight").card
    assert "Shine" in offer.choices[0].label
    shine = {"kind": "choice", "card": offer.id, "choice": offer.choices[0].id}
    arc.tap(shine)
    keeper.will_roll(9)
    arc.tap({"kind": "roll", "card": seats.view("Arclight").card.id, "face": 19})

    assert arc.tap(shine)["text"] == CARD_HAS_GONE
    assert (dinged(keeper.page.document), keeper.value.get(ARC).status.shine) == (1, 0)


def test_two_phones_each_keep_their_own_action(keeper, seats, arc):
    dana = seats.join("Dana Holt")
    real_dice_for(keeper, ARC)
    arc.tap(blast(seats))
    card = seats.view("Arclight").card

    replies = [dana.start_tap(check(seats, "Dana Holt")) for _ in range(2)]
    replies.append(arc.start_tap({"kind": "roll", "card": card.id, "face": 2}))

    assert [each()["outcome"] for each in replies] == ["done"] * 3
    # Each has their Initiative too.
    assert [len(seats.view(each).results) for each in seats.names] == [2, 3]


def test_a_villains_real_die_goes_to_the_gm_once_their_panel_is_free(keeper, seats, arc):
    real_dice_for(keeper, FOE)
    settler = keeper.page.controller.settler
    settler.act("Deception", MakeCheck(actor=FOE, trait="deception"))
    keeper.will_roll(19)

    arc.tap(blast(seats))

    assert settler.waiting.plan.title == "Deception"
    assert seats.view("Arclight").notice == "Waiting for the GM: Blast."
    assert arc.tap(blast(seats))["outcome"] == "refused"

    settler.give_die((10,))
    keeper.wait_for(lambda: settler.waiting)
    settler.give_die((9,))
    assert settler.apply()
    assert dinged(keeper.page.document) == 1
    assert keeper.page.document.undo_stack.undoText() == "Arclight's Blast, from their phone"
    assert seats.view("Arclight").notice == ""


def test_the_turn_cant_pass_under_what_the_gm_is_settling(keeper, seats, arc):
    real_dice_for(keeper, FOE)
    settler = keeper.page.controller.settler
    settler.act("Deception", MakeCheck(actor=FOE, trait="deception"))

    stale = end_turn(seats)
    assert [arc.tap(stale)["outcome"] for _ in range(2)] == ["done", "refused"]
    assert keeper.value.turn == ARC
    settler.give_die((10,))
    keeper.wait_for(lambda: keeper.value.turn == DANA)
    assert arc.tap(stale)["outcome"] == "refused"


def test_the_gms_own_reroll_outlasts_a_phones_roll(keeper, seats, arc):
    keeper.will_roll(2, 3)
    keeper.page.controller.play.act("Deception", MakeCheck(actor=DANA, trait="deception"))

    arc.tap(check(seats, "Arclight"))

    rolls = keeper.window.session.rolls
    assert [each.who for each in rolls.reports] == ["Dana Holt", "Arclight"]
    assert "Shine" in rolls.offers_in_sight[0].label


def test_a_tap_waits_for_a_dialog_and_gives_up_in_words(keeper, seats, arc, monkeypatch):
    arrived = []
    monkeypatch.setattr(tap_taker, "read_tap", lambda body: arrived.append(body) or read_tap(body))
    keeper.open_wrap_up()
    before = keeper.value
    reply = arc.start_tap(end_turn(seats))
    keeper.wait_for(lambda: arrived)
    assert keeper.value is before
    keeper.press("Esc")
    assert reply()["outcome"] == "done"

    monkeypatch.setattr(tap_taker, "HOLD_SECONDS", 0)
    keeper.open_wrap_up()
    assert arc.tap(check(seats, "Arclight"))["text"] == tap_taker.GM_IS_BUSY


def test_freeze_refuses_taps_and_passes_an_owed_die_to_the_gm(keeper, seats, arc):
    real_dice_for(keeper, ARC)
    arc.tap(blast(seats))

    seats.host.freeze(True)

    assert seats.view("Arclight").is_frozen
    assert seats.view("Arclight").card is None
    assert keeper.page.controller.settler.waiting.settling.wanted.who == ARC
    assert arc.tap(cash(seats))["text"] == tap_taker.FROZEN


def test_cash_goes_to_the_heros_own_file(keeper, seats, arc, heroes):
    assert arc.tap(cash(seats))["text"] == "Arclight now has $12.00."

    keeper.wait_for(lambda: load(next(iter(heroes))).cash_cents == 1200)
    arc.wait_for("$12")
    keeper.press("Ctrl+Z")
    arc.wait_for("The GM undid this")
    assert keeper.value.get(ARC).character.cash_cents == arclight().cash_cents


def test_a_hero_with_no_file_keeps_cash_in_the_encounter(keeper, seats):
    phone = seats.open(lineup.join(Encounter(name="Alley"), dana_holt(id="d"))).join("Dana Holt")

    phone.tap(cash(seats, "Dana Holt"))
    assert keeper.saved.heroes[0].character.cash_cents == 1200

    keeper.press("Ctrl+W")
    assert phone.tap(check(seats, "Dana Holt"))["text"] == tap_taker.PUT_AWAY


def test_a_sheet_plays_alone_even_once_it_is_closed(keeper, seats):
    phone = seats.open(arclight()).join("Arclight")
    path = keeper.page.document.path
    keeper.press("Ctrl+W")
    keeper.will_roll(2, 17)

    phone.tap(check(seats, "Arclight"))
    card = seats.view("Arclight").card
    phone.tap({"kind": "choice", "card": card.id, "choice": card.choices[0].id})

    assert seats.view("Arclight").results[0].face == 17
    keeper.wait_for(lambda: load(path).status.shine == 0)


def test_a_read_only_file_is_told_to_the_phone(keeper, seats, arc):
    document = keeper.page.document
    document.path.chmod(stat.S_IRUSR)
    assert arc.tap(blast(seats))["text"] == tap_taker.READ_ONLY

    real_dice_for(keeper, FOE)
    arc.wait_for("The laptop can")
    assert arc.tap(blast(seats))["text"] == tap_taker.NOT_SAVED
    assert str(keeper.library) not in arc.html

    document.path.chmod(stat.S_IRUSR | stat.S_IWUSR)
    assert document.save()
    assert arc.tap(end_turn(seats))["outcome"] == "done"


def test_a_move_into_a_zone_offers_its_hazard_even_with_no_page(keeper, seats, heroes):
    zone = Zone(name="Fire", corner=(2, 0), columns=1, rows=4, hazard="Fire")
    made = fight(*heroes.values())
    placed = [each.but(square=(0, at)) for at, each in enumerate(made.combatants)]
    board = Board(columns=8, rows=4, zones=[zone])
    made = made.but(board=board, combatants=placed, hazards=[Hazard(name="Fire")])
    phone = seats.open(made).join("Arclight")
    document = keeper.page.document
    for number in range(6):
        keeper.click_in_library(keeper.keep(dummy(f"Extra {number}")))
    view = seats.view("Arclight")

    move = {"kind": "move", "mover": view.movers[0].id, "to": [3, 0], "turn": view.turn.stamp}
    assert phone.tap(move)["outcome"] == "done"

    assert (document.value.get(ARC).square, keeper.value.name) == ((3, 0), "Extra 5")
    keeper.click_in_library(document.path)
    assert keeper.page.controller.settler.hazards.first.keys == (ARC,)


def test_a_critical_hit_has_its_moment_on_the_player_view(keeper, seats, arc):
    keeper.click("Player view")
    keeper.will_roll(20, 19)

    arc.tap(blast(seats))

    assert keeper.window.findChild(PlayerWindow).view.moments


def test_what_the_gm_has_set_up_stays_while_a_phone_plays(keeper, seats, arc):
    controller = keeper.page.controller
    real_dice_for(keeper, FOE)
    controller.attack([DANA])
    chosen = controller.settler.chosen
    keeper.will_roll(19)

    arc.tap(blast(seats))

    assert (controller.settler.chosen, controller.settler.waiting) == (chosen, None)
    controller.settler.cancel()
    keeper.wait_for(lambda: controller.settler.waiting)


def test_undo_and_a_reload_reveal_nobody_on_a_phone(keeper, seats, arc):
    document, revealed = keeper.page.document, keeper.value
    arc.wait_for("Halcyon")
    keeper.page.controller.hide([FOE])
    arc.wait_until(lambda: "Halcyon" not in arc.html)
    arc.messages.clear()

    keeper.press("Ctrl+Z")
    document.save()
    save(document.path, lineup.join(revealed, bestiary()["lantern"]), overwrite=True)
    document.look_at_disk()
    arc.tap(cash(seats))
    arc.wait_for("$12")

    assert len(keeper.value.combatants) == 4
    assert "Halcyon" not in str(arc.messages)
    assert "Lantern" not in str(arc.messages)
    keeper.click("Show them")
    arc.wait_for("Lantern")


def test_a_phone_that_comes_back_is_not_first_sent_an_old_page(keeper, seats, arc):
    arc.close()
    keeper.wait_for(lambda: not seats.seat("Arclight").phones)
    keeper.page.controller.hide([FOE])
    keeper.settle()

    assert "Halcyon" not in str(seats.join("Arclight").messages)


def test_the_boards_picture_follows_once_it_is_made(keeper, seats, heroes):
    path = keeper.keep(made := fight(*heroes.values()))
    name = store_picture(path, scaled_map_picture(b64decode(portrait(400, 200))).data)
    board = Board(columns=8, rows=4, picture=MapPicture(name=name, columns=8, rows=4))
    save(path, made.but(board=board), overwrite=True)
    keeper.start(path)

    phone = seats.open().join("Arclight")

    phone.wait_for("pictures/")
    digest = phone.html.split("pictures/")[1][:24]
    assert phone.get(f"pictures/{digest}").status == 200


def test_the_gm_is_told_how_a_secret_check_went(keeper, seats, arc):
    keeper.will_roll(13)

    arc.tap(check(seats, "Arclight") | {"secret": True})

    (report,) = keeper.window.session.rolls.reports
    told = keeper.window.message.text.whole
    assert told == f"{report.story} Done by phone."
    assert report.story.startswith("In secret: ")
    assert not keeper.value.log[-1].public


def test_a_second_attack_is_refused_until_undo_and_the_gm_is_offered_next_turn(keeper, seats, arc):
    keeper.will_roll(2)
    document = keeper.page.document
    arc.tap(blast(seats))
    keeper.settle()

    assert arc.tap(blast(seats))["text"] == "You have taken your action this turn."
    assert "Arclight has acted." in keeper.words
    keeper.wait_for(lambda: getattr(keeper.window.focusWidget(), "text", str)() == "Next turn")
    document.undo_stack.undo()
    keeper.settle()
    assert not seats.view("Arclight").attacks[0].offer.why_not
    assert "has acted" not in keeper.words


def test_the_gm_is_told_a_hits_total_and_what_it_left(keeper, seats, arc):
    keeper.will_roll(19, 1)

    arc.tap(blast(seats))

    (report,) = keeper.window.session.rolls.reports
    assert "Dinged and Reeling" in report.story
    told = keeper.window.message.text.whole
    assert told.startswith("Halcyon is Dinged and Reeling. Arclight hits Halcyon with Blast, roll")
    assert told.count("Reeling") == 1


def test_the_panel_shows_a_phones_result_in_place_of_a_fresh_attack(keeper, seats, arc):
    keeper.will_roll(19, 1)
    panel = keeper.find("The action")

    arc.tap(blast(seats))

    keeper.wait_for(lambda: "Halcyon is Dinged and Reeling" in words_in(panel))
    assert not keeper.find_all("Roll", within=panel)
    keeper.press("Ctrl+Z")
    assert "Halcyon is Dinged" not in words_in(panel)
    assert keeper.find_all("Roll", within=panel)
    keeper.press("Ctrl+Y")
    keeper.click("Next turn")
    assert "Halcyon is Dinged" not in words_in(panel)


def test_the_gm_is_told_of_a_secret_check_on_a_sheet(keeper, seats, heroes):
    keeper.start(next(iter(heroes)))
    phone = seats.open().join("Arclight")

    phone.tap(check(seats, "Arclight") | {"secret": True})

    assert "In secret: Arclight rolls" in keeper.window.message.text.whole


def test_enter_passes_the_turn_of_a_player_who_has_acted(keeper, seats, arc):
    keeper.will_roll(2)
    arc.tap(blast(seats))
    keeper.wait_for(lambda: getattr(keeper.window.focusWidget(), "text", str)() == "Next turn")

    keeper.press("Return")

    assert keeper.value.turn == DANA
