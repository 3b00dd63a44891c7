"""A seat's page in a real browser, against the real server and rules, with no window."""

import pytest

from keeper.brightline.model.board import Zone
from keeper.brightline.play import lineup
from keeper.core.errors import KeeperError
from keeper.seats.own_cards import for_waiting_tap
from keeper.seats.pages.fragments import drawn
from keeper.seats.pages.rules import rules_for
from keeper.seats.pages.shell import page_files, page_shell
from keeper.seats.replies import Reply
from keeper.seats.server import SeatServer
from keeper.seats.taps import CardTap, ChooseOnCard, read_tap
from keeper.seats.view import Card, Choice, Result
from tests.makers import arclight, dana_holt, dummy, having, make_power, portrait
from tests.phone import phone_browser
from tests.seats.browsing import TABS, SeatPage, needs_chromium
from tests.seats.sitting import Sitting, fight
from tests.seats.test_pages import on_a_board

pytestmark = needs_chromium

RESIST = Card(
    "resist",
    "Brute hit you with Club",
    "Durability resistance, DC 23",
    ("You need 16 on the die.",),
    wants_die=True,
    seconds=45,
)
REROLL = RESIST._replace(
    id="reroll",
    wants_die=False,
    choices=(Choice("shine", "Spend Shine to reroll"),),
    decline="Keep it",
    result=Result("r", "Durability", 3, "10", "d20 3 + Durability 7", "Failure by 3 Steps", False),
)
MARKUP = '"><img src=x onerror=alert(1)>'


@pytest.fixture(scope="module")
def browser():
    with phone_browser() as made:
        yield made


class Laptop:
    """Plays each tap at once, and keeps the taps."""

    def __init__(self, browser):
        self.browser, self.taps, self.added, self.sitting = browser, [], {}, None
        self.server = SeatServer(
            page_shell(),
            page_files(),
            on_tap=self._take,
            on_presence=len,
            look_up=lambda _, asked: rules_for(asked),
        )
        self.server.set_secrets({"seat": "s" * 32})
        self.server.start("127.0.0.1", 0)

    def open(self, value, **phone):
        self.sitting = Sitting(value)
        self.publish()
        page = SeatPage(self.browser, self.server.link_to("seat"))
        page.as_phone(**phone)
        return page

    def publish(self, **added):
        self.added |= added
        self.server.publish("seat", *drawn(self.sitting.view._replace(**self.added)))

    def _take(self, arrived):
        self.taps.append(tap := read_tap(arrived.body))
        try:
            is_for_card = isinstance(tap, CardTap)
            reply = Reply(True, "" if is_for_card else self.sitting.send(tap, 15, *[19] * 9))
        except KeeperError as error:
            reply = Reply(False, str(error))
        self.publish()
        arrived.answer(reply)

    def names_of(self, tap):
        names = {each.id: each.name for each in self.sitting.view.targets}
        return [names[each] for each in tap.targets]


@pytest.fixture
def laptop(browser):
    made = Laptop(browser)
    yield made
    errors = [each["message"] for each in browser.get_log("browser") if each["level"] == "SEVERE"]
    browser.get("about:blank")
    made.server.stop()
    assert [each for each in errors if "ERR_" not in each] == []


def brawl(hero=None):
    hero = hero or having(make_power("blast", 8), edges=["sure-aim"])
    return on_a_board(hero.but(id="h"), dummy("Brute"), dummy("Sneak"), dana_holt(id="dana"))


def test_one_tap_attacks_the_picked_foe_with_the_edges_that_are_on(laptop):
    page = laptop.open(brawl())

    page.tap("Sneak", "Sure Aim", "Secret", "Blast")

    (tap,) = laptop.taps
    assert (laptop.names_of(tap), tap.secret) == (["Sneak"], True)
    page.wait_for(lambda: "Sure Aim 5" in page.text_of("#latest"))
    assert page.text_of("#latest .die") == "15"
    laptop.sitting.value = laptop.sitting.value.but(acted=())
    laptop.publish()
    page.wait_for(lambda: page.control("Sure Aim"))
    assert not page.control("Sure Aim").is_selected()
    page.browser.refresh()
    page.wait_for(lambda: page.control("Sneak"))
    assert page.control("Secret").get_attribute("aria-pressed") == "true"


def test_a_roll_leads_with_its_total_until_something_newer_happens(laptop):
    page = laptop.open(brawl())

    def box(selector):
        return page.all(selector)[0].rect

    page.tap("Hero", "Notice", "Options")
    page.tap("Raise Situational", "Roll", "Now")
    page.wait_for(lambda: page.text_of("#latest .total") == "16")
    large = box("#latest .total")["height"]

    page.tap("End turn")

    page.wait_for(lambda: page.all("#latest.old"))
    assert box("#latest .total")["height"] < large
    assert box("#just-now section")["y"] < box("#latest")["y"] < box("#attacks")["y"]


def test_a_reply_is_above_the_tabs_and_unseen_if_the_page_shows_it(laptop):
    page = laptop.open(arclight())
    page.tap("Gear")
    (reply,) = page.all("#link-reply")

    for amount, is_seen in (("5", False), ("lots", True)):
        page.type("Amount in dollars", amount)
        page.tap("Gain")
        assert reply.get_property("textContent")
        assert (reply.value_of_css_property("clip-path") == "none") == is_seen

    assert 600 < reply.rect["y"] < page.all("nav")[0].rect["y"] - reply.rect["height"]


def test_the_last_tab_is_named_for_what_it_has_and_left_out_if_that_is_nothing(laptop):
    page = laptop.open(arclight().but(status={"conditions": ["down"]}))
    assert page.text_of("nav").split() == ["Now", "Hero", "Gear"]
    assert page.all("header.down")

    page = laptop.open(fight(arclight(), dummy()))
    page.tap("Turn order")
    assert "Arclight" in page.text_of("#order")


def test_the_board_opens_with_the_nearest_foe_in_sight(laptop):
    page = laptop.open(on_a_board(arclight(), dummy()).changing(2, lambda e: e.but(square=(19, 3))))
    page.tap("Board")

    left, _, span, _ = map(float, page.all("#map")[0].get_dom_attribute("viewBox").split())

    assert left <= 2
    assert left + span >= 20


def test_a_narrow_phone_shows_the_whole_of_a_choice(laptop):
    page = laptop.open(having(make_power("healing", 5)), width=320)
    page.tap("Hero", "Heal:")
    choice = page.control("Which")
    width = choice.rect["width"]

    page.run("arguments[0].style = 'flex: none; max-width: none'", choice)

    assert width >= choice.rect["width"]


def test_an_area_asks_for_its_targets(laptop):
    page = laptop.open(brawl(having(make_power("blast", 6, boosts=["area"]))))

    page.tap("Blast")
    assert laptop.taps == []
    page.tap("Sneak", "Attack")

    assert laptop.names_of(laptop.taps[0]) == ["Brute", "Sneak"]
    page.wait_for(lambda: not page.all("dialog[open]"))


def test_a_check_explains_itself_and_takes_a_difficulty_and_a_modifier(laptop):
    page = laptop.open(arclight())

    page.tap("Hero", "Marksmanship")
    assert "Marksmanship 10 = Aim 7" in page.words
    page.type("Difficulty", "25")
    page.tap("Options", "Lower Situational", "Lower Situational", "Roll")

    page.wait_for_words("23 = d20 15")
    assert "25" in page.text_of("#latest .headline")
    page.tap("Close")
    assert "23 = d20 15" not in page.words
    page.tap("Notice", "I rolled a real die", "7")
    assert laptop.taps[-1].face == 7


def test_a_helpers_form_says_whose_it_is(laptop):
    page = laptop.open(having(make_power("summon", 4)))
    page.tap("Hero", "Bring: Summon", "Bring", "Now", "Take a hit")
    assert page.text_of("#form-title") == "Take a hit"

    page.tap("Close", "Dismiss")

    assert page.text_of("#form-title") == "Summon: Dismiss"


def test_a_refusal_is_said_in_the_form_which_keeps_what_was_typed(laptop):
    page = laptop.open(brawl())
    page.tap("Blast: options", "Options", "Raise Situational", "Brute", "Attack")

    assert page.text_of("#form-why-not")
    assert page.control("Situational modifier").get_property("value") == "1"
    assert laptop.sitting.view.results == ()


def test_a_card_comes_first_on_any_tab_and_takes_a_real_die(laptop):
    page = laptop.open(brawl())
    page.tap("Hero", "Tumbling")
    page.run("navigator.vibrate = () => (window.buzzed = true)")
    page.touch([{"x": 200, "y": 800}])

    laptop.publish(card=RESIST)

    page.wait_for_words("This passes to the GM in 4")
    assert (page.run("return [scrollY, buzzed]"), page.all("dialog[open]")) == ([0, True], [])
    page.tap("I rolled a real die", "12")
    assert (laptop.taps[-1].card, laptop.taps[-1].face) == ("resist", 12)
    laptop.publish(card=REROLL)
    page.tap("Spend Shine to reroll", "Keep it")
    assert [e.choice for e in laptop.taps if isinstance(e, ChooseOnCard)] == ["shine", ""]


def test_the_focus_goes_to_a_card_and_back_and_stays_on_a_mover(laptop):
    page = laptop.open(brawl())

    def wait_for_focus(name):
        page.wait_for(lambda: page.browser.switch_to.active_element == page.control(name))

    page.run("arguments[0].focus()", page.control("Blast"))
    laptop.publish(card=RESIST)
    wait_for_focus("Roll")
    laptop.publish(card=None)
    wait_for_focus("Blast")
    page.tap("Board", "Move Test Hero", "One square right")
    page.control("Move here").send_keys("\n")
    wait_for_focus("Move Test Hero")


def test_cash_gear_and_resources_can_be_changed(laptop):
    page = laptop.open(arclight().but(resources=[{"name": "Charge", "current": 1, "maximum": 2}]))
    page.tap("Gear")

    page.type("Amount in dollars", "12.50")
    page.tap("Gain")
    page.type("New gear", "Flare\n")
    page.tap("More Flare", "More Charge")

    page.wait_for(lambda: not page.control("More Charge").is_enabled())
    assert "$12.50" in page.words
    assert page.control("New gear").get_property("value") == ""
    assert [each.quantity for each in laptop.sitting.value.gear] == [2]
    page.tap("Flare", "Remove")
    assert laptop.sitting.value.gear == ()


def test_the_board_picks_a_target_and_moves_only_once_that_is_confirmed(laptop):
    page = laptop.open(brawl())
    page.tap("Board")

    page.touch_square(6, 3)
    page.wait_for_words("Target: Sneak")
    page.touch_square(3, 5)
    page.tap("One square right")
    assert (laptop.taps, page.text_of("#map-says")) == ([], "To E6, 10 ft away")
    page.tap("Move here", "The board in words")

    assert laptop.sitting.value.get(1).square == (4, 5)
    page.wait_for_words("Test Hero · E6")
    page.tap("Now")
    assert page.control("Sneak").get_attribute("aria-pressed") == "true"


def test_the_board_zooms_by_pinch_and_button_and_goes_where_the_gm_points(laptop):
    page = laptop.open(brawl())
    laptop.publish(pointer=(18.5, 9.5))
    page.wait_for(lambda: page.all("#board-tab.news"))
    page.tap("Board")

    def in_sight():
        return [float(e) for e in page.all("#map")[0].get_dom_attribute("viewBox").split()]

    left, _, span, _ = in_sight()
    assert left < 18.5 < left + span
    page.touch(*([{"x": 195 - by, "y": 300}, {"x": 195 + by, "y": 300}] for by in (40, 60, 80)))
    page.wait_for(lambda: in_sight()[2] < span - 2)
    pinched = in_sight()[2]
    page.tap("Zoom out")
    assert in_sight()[2] > pinched
    assert laptop.taps == []


def test_a_condition_leads_to_its_rule_and_the_rules_can_be_searched(laptop):
    page = laptop.open(arclight().but(status={"conditions": ["prone"]}))

    page.tap("Prone", "Read the rule")
    page.wait_for_words("Keeper's rulings")
    page.type("Search the rules", "second wind")
    page.tap("Second Wind")

    page.wait_for(lambda: page.text_of("#rules article h2") == "Second Wind")


def test_frozen_and_disconnected_are_said(laptop):
    page = laptop.open(brawl())
    laptop.publish(is_frozen=True)
    page.wait_for_words("The phones are frozen")

    laptop.server.stop()

    page.wait_for_words("Not connected")
    assert not page.control("End turn").is_enabled()
    assert not page.control("Blast").is_enabled()


@pytest.mark.parametrize(("width", "text"), [(390, 100), (320, 100), (320, 200)])
def test_long_names_and_markup_stay_text_and_all_fits_and_can_be_tapped(laptop, width, text):
    name, suite = MARKUP + "W" * 40, "W" * 40
    powers = [make_power("blast", 6, label=name, suite=suite), make_power("flight", 2, suite=suite)]
    hero = having(*powers, edges=["all-out"], name=name, portrait=portrait())
    encounter = on_a_board(hero.but(gear=[{"name": name}], id="h"), dummy(name + "s"))
    zone = Zone(name=name, corner=(0, 0), columns=5, rows=2)
    page = laptop.open(
        encounter.but(board=encounter.board.but(zones=[zone])), width=width, text=text
    )

    page.tap(f"{name}: options", "Options", "I rolled a real die")
    assert page.faults == []
    page.tap("Attack")
    for tab in TABS:
        page.tap(tab)
        assert page.faults == [], tab
    page.tap("Move ")
    assert page.faults == []
    for card, button in ((RESIST._replace(lead=name), "I rolled a real die"), (REROLL, "Keep it")):
        laptop.publish(card=card)
        page.tap(button)
        assert page.faults == []
    assert page.text_of("h1") == name
    assert page.all("[onerror]") == []


def test_healing_starts_on_whoever_needs_it(laptop):
    healer = having(make_power("healing", 5), status={"dinged": 2})
    page = laptop.open(lineup.join(brawl(healer), having().but(name="Unhurt")))

    page.tap("Hero", "Heal:", "Heal")

    assert laptop.names_of(laptop.taps[0]) == [healer.name]


def test_healing_opens_from_now_and_its_open_form_follows_the_patient(laptop):
    healer = having(make_power("healing", 5))
    fallen = having().but(name="Fallen", status={"conditions": ["down"]})
    page = laptop.open(lineup.join(brawl(healer), fallen))
    page.tap("Healing")
    assert "Down" in page.text_of("#form-targets [aria-pressed=true]")

    key = laptop.sitting.value.combatants[-1].key
    prone = fallen.status.but(conditions=["prone"])
    laptop.sitting.value = laptop.sitting.value.changing(key, lambda e: e.with_status(prone))
    laptop.publish()

    page.wait_for(lambda: "Prone" in page.text_of("#form-targets [aria-pressed=true]"))
    assert "Down" not in page.text_of("#form-targets")


def test_a_waiting_tap_can_be_cancelled_from_any_tab(laptop):
    page = laptop.open(brawl())
    card = for_waiting_tap("Blast", "stamp").card
    page.tap("Board")
    laptop.publish(card=card, notice="Waiting for the GM: Blast.")
    page.wait_for_words("When the GM goes on")
    assert page.faults == []

    page.tap("Cancel")

    page.wait_for(lambda: laptop.taps)
    assert (laptop.taps[0].card, laptop.taps[0].choice) == (card.id, "")
