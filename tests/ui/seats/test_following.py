"""Seats follow their heroes, and nothing that the GM merely looks at."""

import socket

import pytest

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.status import Status
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import MakeCheck
from keeper.seats import server
from keeper.seats.deeds import NOT_ON_OFFER
from keeper.storage.campaigns import start_campaign
from keeper.storage.files import load, save
from keeper.ui.seats.joining import Joining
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


def test_wrap_up_stays_or_leads_to_the_next_scene_and_undo_leads_back(keeper, seats, files):
    keeper.start(files["Alley"])
    seats.open()
    roll_initiative(keeper)

    keeper.wrap_up()
    assert seats.view("Arclight").turn.title == "The scene has ended"
    keeper.press("Ctrl+Z")
    assert seats.view("Arclight").turn.title.endswith("turn")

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


def test_links_and_the_fight_outlast_a_restart(keeper, seats, files, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORTS", (0,))
    keeper.start(files["Alley"])
    seats.open(port=None)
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


def from_the_campaign(keeper, seats, files):
    keeper.start(files["Harbour"])
    Joining.of(keeper.window, keeper.window.session)
    phone = seats.open().join("Arclight")
    keeper.click_in_library(files["Alley"])
    return phone


def party_check(keeper):
    keeper.page.controller.play.roll_for_all("notice", [e.key for e in keeper.value.heroes], 15)
    keeper.settle()


def test_initiative_brings_the_seats_first_and_cancelling_sends_them_back(keeper, seats, files):
    from_the_campaign(keeper, seats, files)
    assert "Phones · 1 elsewhere" in keeper.words

    keeper.click("Roll Initiative")
    assert seats.view("Arclight").card.wants_die
    assert not [each for each in seats.view("Arclight").targets if each.is_foe]
    keeper.press("Escape")
    assert seats.place("Arclight") is None

    roll_initiative(keeper)
    keeper.wait_for(lambda: "elsewhere" not in keeper.words)
    assert keeper.window.session.navigator.seats.combatants == {seats.seat("Arclight").combatant}


def test_a_party_check_brings_the_seats_first(keeper, seats, files):
    from_the_campaign(keeper, seats, files)

    party_check(keeper)
    assert seats.view("Arclight").card.title == "Notice check"

    keeper.page.controller.settler.cancel()
    assert seats.place("Arclight") is None


def test_a_gm_only_check_tells_the_phones_nothing(keeper, seats, files):
    keeper.start(files["Alley"])
    seats.open().join("Arclight")
    keeper.click("GM-only rolls")
    keeper.will_roll(1, 1)

    party_check(keeper)

    view = seats.view("Arclight")
    assert "Arclight rolls" in keeper.value.log_text
    assert (view.card, view.results, view.table.rolls) == (None, (), ())


def test_an_ended_scene_keeps_the_seats_until_the_gm_goes_on(keeper, seats, files):
    from_the_campaign(keeper, seats, files)
    roll_initiative(keeper)
    keeper.open_wrap_up()
    keeper.step("Points for each hero", 2)
    keeper.click("Wrap up")

    turn = seats.view("Arclight").turn
    assert (turn.title, turn.detail) == ("The scene has ended", "You were awarded 2 points.")
    party_check(keeper)
    assert seats.view("Arclight").card.title == "Notice check"
    keeper.page.controller.settler.cancel()
    assert seats.place("Arclight") == "Alley"

    keeper.click_in_library(files["Harbour"])
    assert seats.place("Arclight") is None


def put_down(combatant):
    return combatant.with_status(Status(conditions=["down"]))


@pytest.mark.parametrize(("heroes_fall", "title"), [(False, "Victory"), (True, "Defeat")])
def test_the_phones_say_how_the_fight_came_out(keeper, seats, files, heroes_fall, title):
    keeper.start(files["Alley"])
    seats.open()
    roll_initiative(keeper)

    fallen = [each.key for each in keeper.value.combatants if each.is_hero == heroes_fall]
    for key in fallen:
        keeper.page.document.apply("Down", lambda e, key=key: e.changing(key, put_down))

    assert seats.view("Arclight").turn.title == title


def test_an_offer_from_another_scene_is_stale(keeper, seats, files):
    phone = from_the_campaign(keeper, seats, files)
    offer = seats.view("Arclight").abilities[0].offer.id
    roll_initiative(keeper)

    assert phone.tap({"kind": "offer", "offer": offer})["text"] == NOT_ON_OFFER


@pytest.mark.parametrize("has_phones", [True, False])
def test_the_player_view_joins_the_phones_in_a_new_fight_or_says_where_it_is(
    keeper, seats, files, has_phones
):
    keeper.start(files["Alley"])
    if has_phones:
        seats.open().join("Arclight")
    keeper.click("Player view", "Only the heroes")
    keeper.click_in_library(keeper.keep(scene("Roof"), "Harbour"))
    assert "Player view · elsewhere" in keeper.words

    roll_initiative(keeper)

    assert ("On the player view" in keeper.words) == has_phones
    assert ("Player view · elsewhere" in keeper.words) != has_phones
