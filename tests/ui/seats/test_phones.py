"""Joining: the Phones window, its buttons and its address. Only 127.0.0.1 is ever listened on."""

import socket

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.seats import server
from keeper.seats.addresses import Network
from keeper.seats.codes import code_rows
from keeper.seats.links import LinkStore
from keeper.storage.campaigns import start_campaign
from keeper.ui.printing.sending import PrintRequest
from keeper.ui.seats import networks, printing_cards
from keeper.ui.seats.code_cards import Code, LargeCode
from keeper.ui.seats.joining import Joining
from keeper.ui.seats.phones_dialog import PhonesDialog
from tests.driver import words_in
from tests.makers import arclight, dana_holt, dummy

WIFI = Network("127.0.0.1", "wlan0", "wifi")


@pytest.fixture(autouse=True)
def any_free_port(monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORTS", (0,))


@pytest.fixture
def files(keeper):
    paths = {"Harbour": start_campaign(keeper.library / "Harbour", Campaign(name="Harbour"))}
    scenes = (Encounter(name=each, id=each.lower()) for each in ("Alley", "Docks"))
    for each in (arclight().but(id="arc"), dana_holt(id="dana"), *scenes):
        paths[each.name] = keeper.keep(each, "Harbour")
    return paths


def phones(keeper):
    return next((e for e in keeper.window.findChildren(PhonesDialog) if e.isVisible()), None)


def opened(keeper, path):
    keeper.start(path)
    keeper.click("Phones")
    return phones(keeper)


def codes_on_show(dialog):
    shown = (each for each in dialog.findChildren(Code) if each.isVisible())
    return [each.content.name.removeprefix("The code for ") for each in shown]


def have_networks(keeper, monkeypatch, *found):
    monkeypatch.setattr(networks, "networks_now", lambda: list(found))
    if keeper.window:
        Joining.of(keeper.window, keeper.window.session).look_at_networks()
        keeper.settle()


def modules_on_screen(code, count):
    """The middle pixel of each module, as whether it is black. Each must be black or white."""
    image = code.grab().toImage()
    size = min(image.width(), image.height()) // count
    left, top = ((each - size * count + size) // 2 for each in (image.width(), image.height()))
    is_dark = {"#000000": True, "#ffffff": False}
    return [
        [is_dark[image.pixelColor(left + x * size, top + y * size).name()] for x in range(count)]
        for y in range(count)
    ]


@pytest.mark.parametrize("name", ["Alley", "Harbour"])
def test_phones_opens_a_seat_for_each_hero_and_play_goes_on(keeper, seats, files, name):
    dialog = opened(keeper, files[name])

    assert seats.names == ["Arclight", "Dana Holt"]
    assert seats.host.address == "127.0.0.1"
    assert not dialog.isModal()
    assert "0 of 2 here" in words_in(dialog)
    assert keeper.find("Phones · 0")


def test_a_player_opens_one_seat_from_their_own_sheet(keeper, seats, files):
    keeper.start(files["Dana Holt"])
    keeper.click("Share", "Phones")

    assert seats.names == codes_on_show(phones(keeper)) == ["Dana Holt"]


def test_the_menu_says_what_phones_needs(keeper):
    keeper.start_with(dummy())

    with pytest.raises(AssertionError, match="Phones"):
        keeper.pick("Phones")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_a_code_is_its_link_in_black_on_white(keeper, seats, files, theme):
    dialog = opened(keeper, files["Alley"])
    keeper.pick(theme)
    rows = code_rows(seats.seat("Arclight").link)

    assert not any(any(each) for each in (*rows[:4], *rows[-4:]))
    assert modules_on_screen(keeper.find("The code for Arclight", within=dialog), len(rows)) == rows


def test_one_code_shows_at_a_time_and_the_next_follows(keeper, seats, files):
    dialog = opened(keeper, files["Alley"])
    assert codes_on_show(dialog) == ["Arclight"]

    seats.join("Arclight")
    assert codes_on_show(dialog) == ["Dana Holt"]
    keeper.click("Show the code for Arclight", within=dialog)
    assert codes_on_show(dialog) == ["Arclight"]
    keeper.click("Show every code", within=dialog)
    assert codes_on_show(dialog) == ["Arclight", "Dana Holt"]


def test_the_header_and_the_turn_order_say_who_is_there(keeper, seats, files):
    dialog = opened(keeper, files["Alley"])
    phone = seats.join("Dana Holt")

    assert keeper.find("Phones · 1")
    assert ["On their phone" in each for [each] in keeper.cells("Turn order")] == [False, True]
    keeper.click("Freeze", within=dialog)
    assert seats.host.is_frozen
    assert keeper.find("Phones · Frozen")
    assert keeper.find("Seats frozen")
    keeper.click("Unfreeze", within=dialog)
    phone.close()
    keeper.wait_for(lambda: keeper.find_all("Phones · 0"))


def test_only_the_scene_that_the_phones_are_in_has_marks(keeper, seats, files):
    opened(keeper, files["Alley"])
    seats.join("Dana Holt")
    keeper.window.open([files["Docks"]])
    keeper.settle()

    assert ["On their phone" in each for [each] in keeper.cells("Turn order")] == [False, False]


def test_listening_afresh_leaves_the_seats_where_they_are(keeper, seats, files):
    opened(keeper, files["Alley"])
    seats.host.freeze(True)
    seats.join("Dana Holt")
    seats.host.move_to("127.0.0.1")
    keeper.wait_for(lambda: keeper.find_all("Phones · Frozen"))

    assert seats.place("Dana Holt") == "Alley"
    assert not seats.seat("Dana Holt").phones
    assert seats.join("Dana Holt").is_open


def test_a_large_code_goes_once_it_is_scanned(keeper, seats, files):
    dialog = opened(keeper, files["Alley"])
    keeper.click("More for Dana Holt", within=dialog)
    keeper.pick("Show large")
    assert codes_on_show(dialog.findChild(LargeCode)) == ["Dana Holt"]

    seats.join("Dana Holt")
    assert dialog.findChild(LargeCode) is None


def test_a_link_is_copied_and_withdrawn(keeper, seats, files):
    dialog = opened(keeper, files["Alley"])
    old, phone = seats.seat("Dana Holt").link, seats.join("Dana Holt")
    keeper.click("More for Dana Holt", within=dialog)
    keeper.pick("Copy the link")
    assert QApplication.clipboard().text() == old

    keeper.click("More for Dana Holt", within=dialog)
    keeper.pick("Withdraw")
    keeper.wait_for(lambda: phone.ending == "withdrawn" and not seats.seat("Dana Holt").phones)
    rows = code_rows(seats.seat("Dana Holt").link)
    assert rows != code_rows(old)
    assert modules_on_screen(keeper.find("The code for Dana Holt"), len(rows)) == rows


def test_seats_outlast_the_window_and_are_one_click_from_any_page(keeper, seats, files):
    keeper.click("Done", within=opened(keeper, files["Alley"]))
    assert seats.host.is_open
    assert "Seats are still open" in keeper.words

    keeper.window.open([keeper.keep(dummy())])
    keeper.click("Seats open")
    keeper.click("Close seats", within=phones(keeper))
    assert not (seats.host.is_open or phones(keeper) or keeper.find_all("Seats open"))


def test_looking_at_the_codes_from_another_scene_does_not_show_that_scene(keeper, seats, files):
    opened(keeper, files["Alley"])
    keeper.window.open([files["Docks"]])
    keeper.settle()
    keeper.click("Phones · 0")
    assert seats.place("Arclight") == "Alley"

    keeper.click("Move them there", within=phones(keeper))
    assert seats.place("Arclight") == "Docks"
    assert not keeper.find_all("Move them there")


def test_after_a_restart_nothing_listens_until_the_same_codes_are_asked_for(keeper, seats, files):
    opened(keeper, files["Alley"])
    links = [each.link for each in seats.host.seats]
    keeper.quit()

    keeper.start(files["Alley"])
    assert not seats.host.is_open
    keeper.click("Phones")
    assert [each.link for each in seats.host.seats] == links
    assert "scan theirs again" not in words_in(phones(keeper))


def test_a_new_address_means_scanning_again(keeper, seats, files):
    LinkStore().remember_place("192.168.1.20", 0)

    assert "scan theirs again" in words_in(opened(keeper, files["Alley"]))


def test_a_taken_port_means_scanning_again(keeper, seats, files):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        LinkStore().remember_place(*taken.getsockname())

        assert "Another program is using port" in words_in(opened(keeper, files["Alley"]))


def test_with_no_network_nothing_listens_until_one_comes(keeper, seats, files, monkeypatch):
    have_networks(keeper, monkeypatch)
    dialog = opened(keeper, files["Alley"])
    assert "no local network" in words_in(dialog)
    assert not seats.host.is_open

    have_networks(keeper, monkeypatch, WIFI)
    assert codes_on_show(dialog) == ["Arclight"]
    assert "no local network" not in words_in(dialog)


def test_a_network_that_comes_after_giving_up_opens_nothing(keeper, seats, files, monkeypatch):
    have_networks(keeper, monkeypatch)
    keeper.click("Done", within=opened(keeper, files["Alley"]))
    have_networks(keeper, monkeypatch, WIFI)

    assert not seats.host.is_open


def test_a_vpn_is_used_only_when_chosen_and_then_remembered(keeper, seats, files, monkeypatch):
    have_networks(keeper, monkeypatch, WIFI._replace(kind="virtual"))
    dialog = opened(keeper, files["Alley"])
    assert not seats.host.is_open

    keeper.click("Change the network", within=dialog)
    keeper.pick("VPN")
    keeper.click("Close seats", "Phones")
    assert seats.host.is_open


def test_losing_the_network_is_said_wherever_the_gm_is(keeper, seats, files, monkeypatch):
    keeper.click("Done", within=opened(keeper, files["Alley"]))
    have_networks(keeper, monkeypatch)
    assert "must scan a new code" in keeper.words
    assert keeper.find("Phones · No network")

    have_networks(keeper, monkeypatch, WIFI)
    assert keeper.find("Phones · 0")


def test_help_comes_only_if_nobody_has(keeper, seats, files):
    dialog = opened(keeper, files["Alley"])
    assert "firewall" not in words_in(dialog)
    dialog.help_if_nobody_came()
    for each in ("The same Wi-Fi", "A guest network", "The firewall", "A VPN"):
        assert each in words_in(dialog)

    seats.join("Arclight")
    dialog.help_if_nobody_came()
    assert "firewall" not in words_in(dialog)


def test_cards_are_saved_with_names_as_text(keeper, seats, files, tmp_path):
    name = "#panic() *Hex* <b>"
    keeper.keep(dana_holt(id="hex").but(name=name, private_notes="Her secret"), "Harbour")
    keeper.will_pick(path := tmp_path / "cards.pdf")
    keeper.click("Print", within=opened(keeper, files["Harbour"]))
    keeper.pick("Save them as a PDF")
    keeper.wait_for(lambda: "Keeper saved" in keeper.words)

    [page] = PdfReader(path).pages
    text = page.extract_text()
    assert all(each in text for each in (name, "Arclight", "Dana Holt"))
    assert "secret" not in text


def test_cards_go_to_a_printer_on_its_own_paper(keeper, seats, files, tmp_path, monkeypatch):
    printer = QPrinter()
    printer.setOutputFileName(str(path := tmp_path / "printed.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    monkeypatch.setattr(
        printing_cards, "choose_printer", lambda *given: given[-1](PrintRequest(printer))
    )
    keeper.click("Print", within=opened(keeper, files["Harbour"]))
    keeper.pick("Print cards")
    keeper.wait_for(lambda: "Sent to the printer" in keeper.words)

    first, second = (each.extract_text() for each in PdfReader(path).pages)
    assert "Arclight" in first
    assert "Dana Holt" in second


def test_the_header_fits_a_narrow_window_at_the_largest_text(keeper, seats, files):
    keeper.click("Freeze", "Done", within=opened(keeper, files["Alley"]))
    keeper.pick("Largest")
    keeper.window.resize(900, 700)
    keeper.settle()

    assert keeper.window.width() == 900
    for name in ("Phones · Frozen", "Player view", "Wrap up", "More", "Seats frozen"):
        button = keeper.find(name, within=None if name == "Seats frozen" else keeper.page.header)
        assert button.visibleRegion().boundingRect() == button.rect()
        assert button.width() >= button.sizeHint().width()


def test_a_banner_leaves_the_code_in_sight(keeper, seats, files):
    dialog = opened(keeper, files["Alley"])
    keeper.click("More for Arclight", within=dialog)
    keeper.pick("Withdraw, and make a new code")

    (code,) = (each for each in dialog.findChildren(Code) if each.isVisible())
    assert code.visibleRegion().boundingRect() == code.rect()


def test_the_frozen_reminder_is_whole_and_not_green(keeper, seats, files):
    keeper.click("Freeze", within=opened(keeper, files["Alley"]))

    pill = keeper.find("Seats frozen", within=keeper.window)
    assert pill.width() >= pill.sizeHint().width()
    assert pill.property("state") == "frozen"


def test_the_main_window_says_once_that_nobody_came(keeper, seats, files):
    opened(keeper, files["Alley"]).accept()
    session = keeper.window.session
    joining = Joining.of(keeper.window, session)

    joining.help_if_nobody_came()
    assert "No phone has got through" in keeper.window.message.text.whole
    session.navigator.say("Something else.")
    joining.help_if_nobody_came()
    assert keeper.window.message.text.whole == "Something else."
