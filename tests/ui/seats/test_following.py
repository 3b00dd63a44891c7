"""Seats follow their heroes, and nothing that the GM merely looks at."""

import socket

import pytest

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import MakeCheck
from keeper.storage.campaigns import start_campaign
from keeper.storage.files import load, save
from tests.makers import arclight, dana_holt

PARTY = ["Arclight", "Dana Holt"]


def scene(name, *others):
    made = Encounter(name=name, id=name.lower())
    for each in others or [bestiary()["scorch-flicker"]]:
        made = lineup.join(made, each)
    return made


@pytest.fixture
def files(keeper):
    """A campaign of two heroes and two scenes, and a copy of it."""
    paths = {}
    for folder in ("Uptown", "Harbour"):
        campaign = Campaign(name=folder, id=folder.lower())
        paths[folder] = start_campaign(keeper.library / folder, campaign)
        for each in (
            arclight().but(id="arc"),
            dana_holt(id="dana"),
            scene("Alley"),
            scene("Docks"),
        ):
            paths[each.name if folder == "Harbour" else f"Uptown {each.name}"] = keeper.keep(
                each, folder
            )
    return paths


def roll_a_check(keeper):
    check = MakeCheck(actor=keeper.value.heroes[0].key, trait="deception")
    keeper.page.controller.play.act("Perception", check)
    keeper.settle()


def roll_initiative(keeper):
    keeper.click("Roll Initiative", "Roll")


def test_an_encounter_seats_its_heroes_there(keeper, seats, files):
    keeper.start(files["Alley"])
    seats.open()

    assert seats.names == PARTY
    assert seats.place("Arclight") == "Alley"


def test_a_campaign_seats_its_party_on_their_sheets_as_they_come_and_go(keeper, seats, files):
    keeper.start(files["Harbour"])
    seats.open()
    assert [seats.place(each) for each in PARTY] == [None, None]
    phone = seats.join("Dana Holt")

    keeper.keep(dana_holt(id="new").but(name="Newcomer"), "Harbour")
    files["Dana Holt"].unlink()
    keeper.list_again()

    assert seats.names == ["Arclight", "Newcomer"]
    phone.wait_until(lambda: phone.ending == "withdrawn")


def test_one_hero_has_the_only_seat_even_in_a_fight(keeper, seats, files):
    keeper.start(files["Arclight"])
    seats.open()
    keeper.click_in_library(files["Alley"])
    roll_initiative(keeper)

    assert seats.names == ["Arclight"]
    assert seats.place("Arclight") == "Alley"


def test_opening_or_preparing_another_scene_leaves_the_phones_alone(keeper, seats, files):
    keeper.start(files["Alley"])
    seats.open()

    keeper.click_in_library(files["Docks"])
    keeper.page.controller.add(bestiary()["halcyon"])

    assert seats.place("Arclight") == "Alley"
    assert keeper.value.combatants[-1].hidden


def test_another_campaign_never_reaches_the_phones(keeper, seats, files):
    keeper.start(files["Alley"])
    seats.open()

    keeper.click_in_library(files["Uptown Docks"])
    roll_initiative(keeper)
    keeper.click("Player view")

    assert seats.names == PARTY
    assert seats.place("Arclight") == "Alley"


def test_seats_go_to_what_is_on_the_player_view(keeper, seats, files):
    keeper.start(files["Harbour"])
    seats.open()
    keeper.click_in_library(files["Docks"])
    keeper.click("Player view", "These too")

    assert seats.place("Arclight") == "Docks"


def test_a_fight_has_the_seats_only_while_it_holds_the_heroes(keeper, seats, files):
    keeper.start(files["Alley"])
    seats.open()
    keeper.click_in_library(files["Docks"])

    roll_a_check(keeper)
    assert seats.place("Arclight") == "Docks"

    keeper.press("Ctrl+Z")
    assert seats.place("Arclight") == "Alley"


def test_wrap_up_leads_to_the_sheets_or_the_next_scene_and_undo_leads_back(keeper, seats, files):
    keeper.start(files["Alley"])
    seats.open()
    roll_initiative(keeper)

    keeper.wrap_up()
    assert seats.place("Arclight") is None
    keeper.press("Ctrl+Z")
    assert seats.place("Arclight") == "Alley"

    keeper.wrap_up(then="Docks")
    assert seats.place("Arclight") == "Docks"
    assert [each.hidden for each in keeper.value.combatants if not each.is_hero] == [True]
    keeper.press("Ctrl+Z")
    assert seats.place("Arclight") == "Alley"


def test_a_link_outlasts_a_rename_a_move_and_a_reload(keeper, seats, files):
    keeper.start(files["Alley"])
    seats.open()
    link = seats.seat("Arclight").link

    save(files["Arclight"], load(files["Arclight"]).but(name="Arc"), overwrite=True)
    keeper.list_again()
    (folder := keeper.library / "Harbour" / "Moved").mkdir()
    keeper.window.workspace.browser.organiser.move([files["Arclight"], files["Alley"]], folder)
    keeper.list_again()

    assert (seats.seat("Arc").link, seats.place("Arc")) == (link, "Alley")


def test_links_and_the_fight_outlast_a_restart(keeper, seats, files):
    keeper.start(files["Alley"])
    seats.open()
    roll_initiative(keeper)
    link, port = seats.seat("Arclight").link, seats.host.port
    keeper.quit()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))

    keeper.start(files["Harbour"])
    seats.open(port=None)

    assert (seats.seat("Arclight").link, seats.place("Arclight")) == (link, "Alley")


def test_a_closed_scene_keeps_its_clearance_for_when_it_is_opened_again(keeper, seats, files):
    keeper.start(files["Alley"])
    seats.open()

    keeper.press("Ctrl+W")
    assert seats.place("Arclight") is None

    keeper.click_in_library(files["Alley"])
    assert seats.place("Arclight") == "Alley"
    assert "Kept off the phones until you say so" in keeper.words


def test_a_hero_with_no_file_keeps_a_seat_through_closing(keeper, seats):
    seats.open(scene("Alley", dana_holt(id="ready-made")))
    link, path = seats.seat("Dana Holt").link, keeper.page.document.path

    keeper.press("Ctrl+W")
    assert seats.seat("Dana Holt").link == link

    keeper.drop(path)
    assert seats.place("Dana Holt") == "Alley"


def test_villains_wait_for_initiative_and_undo_reveals_none(keeper, seats, files):
    keeper.start(files["Alley"])
    seats.open()
    assert "Kept off the phones until you say so: Scorch" in keeper.words

    roll_initiative(keeper)
    assert "Kept off" not in keeper.words

    keeper.page.controller.hide([e.key for e in keeper.value.combatants if not e.is_hero])
    keeper.press("Ctrl+Z")
    assert "Kept off the phones until you say so: Scorch" in keeper.words

    keeper.click("Player view")
    assert "Kept off the player view until you say so: Scorch" in keeper.words
    keeper.click("Show them")
    assert "Kept off" not in keeper.words


def test_a_withdrawn_link_is_replaced(keeper, seats, files):
    keeper.start(files["Alley"])
    phone = seats.open().join("Arclight")
    old = seats.seat("Arclight")

    seats.host.withdraw(old.id)

    phone.wait_until(lambda: phone.ending == "withdrawn")
    assert seats.seat("Arclight").link != old.link
    assert seats.join("Arclight").is_open


def test_reset_keeps_the_seats_in_the_chosen_scene(keeper, seats, files):
    keeper.start(files["Alley"])
    phone = seats.open().join("Arclight")
    roll_initiative(keeper)
    phone.wait_for("Round 1")

    keeper.click("More")
    keeper.pick("Reset")
    keeper.press("Return")

    phone.wait_until(lambda: "Round 1" not in phone.html)
    assert seats.place("Arclight") == "Alley"
