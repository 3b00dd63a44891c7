"""Questions that go to phones: who is asked what, and what comes of each order of answers."""

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from keeper.brightline.model.encounter import Hazard
from keeper.brightline.play.actions import MakeAttack
from keeper.core.errors import KeeperError
from keeper.seats import open_questions as told
from keeper.seats.taps import ChooseOnCard, RollForCard
from keeper.ui.brightline.encounter.action_panel import ActionPanel
from keeper.ui.seats.kept_action import MOVED_ON
from keeper.ui.seats.questions import CANCELLED, UNDONE
from tests.driver import words_in
from tests.makers import dummy, having, make_power
from tests.playing import after, with_these

SHINE = "Spend Shine to reroll"


class Table:
    """A fight whose first combatant is up, with a clock that only the test moves."""

    def __init__(self, seats):
        self.seats, self.keeper, self.now, self.phones = seats, seats.keeper, 0, {}

    def begin(self, *characters, there=None, begun=True, **fields):
        encounter = with_these(*characters).but(**fields)
        faces = {each.key: 22 - 2 * each.key for each in encounter.combatants}
        self.seats.open(after(encounter, "initiative", faces=faces) if begun else encounter)
        return self.join(*(self.seats.names if there is None else there))

    def join(self, *names):
        self.asker.clock = lambda: self.now
        self.phones |= {name: self.seats.join(name) for name in names}
        self.keeper.settle()
        return self.keeper

    @property
    def asker(self):
        return self.seats.host.asker

    @property
    def words(self):
        return words_in(self.keeper.page.findChild(ActionPanel))

    def wait(self, seconds):
        self.now += seconds
        self.asker.catch_up()

    def card(self, name):
        self.keeper.settle()
        return self.asker.card_for(self.seats.seat(name).id)

    def send(self, name, tap):
        """Return why a tap did nothing, or "" if it was taken."""
        try:
            self.asker.answer(self.seats.seat(name).id, tap)
        except KeeperError as error:
            return str(error)
        self.keeper.settle()
        return ""

    def roll(self, name, face=None, card=None, secret=False):
        card = card or self.card(name)
        return self.send(name, RollForCard(id="t", card=card.id, face=face, secret=secret))

    def choose(self, name, label="", card=None):
        card = card or self.card(name)
        choice = next((each.id for each in card.choices if label and label in each.label), "")
        assert choice or not label
        return self.send(name, ChooseOnCard(id="t", card=card.id, choice=choice))

    def attack(self, face=15):
        self.keeper.will_roll(face)
        self.keeper.page.findChild(ActionPanel).take_focus()
        self.keeper.press("Return")

    def status(self, name):
        return next(each.status for each in self.keeper.value.combatants if each.name == name)


@pytest.fixture
def table(seats):
    return Table(seats)


def hero(name, *edges, **fields):
    return having(name=name, edges=edges, id=f"hero-{name.lower()}", **fields)


def hit_ada(table, *others, **options):
    keeper = table.begin(dummy(), hero("Ada"), *others, **options)
    table.attack()
    return keeper


def blast(table, *names, harm="kinetic", **hazard):
    hazard = Hazard(name="Secret mine", harm=harm, rank=5, **hazard)
    keys = [each.key for each in table.keeper.value.combatants if each.name in names]
    table.keeper.page.controller.hazard(hazard, keys)
    table.keeper.settle()
    table.keeper.press("Return")


def test_a_hit_asks_the_phone_and_then_offers_shine(table):
    keeper = table.begin(dummy(), hero("Ada", status={"dinged": 2}))
    table.attack()
    card = table.card("Ada")
    assert (card.lead, card.title) == ("Dummy hit you with Club", "Durability resistance, DC 20")
    assert card.lines[0] == "You add −2: Durability 0 − Dinged 2."
    assert "Waiting for their phone…" in table.words
    assert table.roll("Ada", 14) == ""
    card = table.card("Ada")
    assert (card.result.total, card.result.verdict) == ("12", "Dinged and Rattled")
    assert (card.choices[0].label, card.decline) == (SHINE, "Keep it")
    assert "Ada is deciding about Shine…" in table.words
    table.choose("Ada", SHINE)
    assert table.card("Ada").lead == "Reroll · Dummy hit you with Club"
    keeper.will_roll(10)
    table.roll("Ada")
    assert table.card("Ada").result.total == "18"
    assert table.status("Ada").shine == 1
    keeper.press("Return")
    assert (table.status("Ada").shine, table.status("Ada").dinged, keeper.value.turn) == (0, 3, 2)


def test_a_hero_with_no_phone_there_is_rolled_for_as_ever(table):
    keeper = table.begin(dummy(), hero("Ada"), there=[])
    keeper.will_roll(15, 18)
    keeper.press("Return")
    assert "phone" not in table.words
    keeper.press("Return")
    assert table.status("Ada").dinged == 1


def test_no_order_of_taps_gives_a_second_roll(table):
    hit_ada(table, hero("Bo"))
    first = table.card("Ada")
    assert table.roll("Bo", 20, first) == told.NOT_ASKED
    table.phones["Ada"].open()
    assert table.card("Ada") == first
    table.roll("Ada", 3)
    assert table.roll("Ada", 20, first) == told.ANSWERED
    offer = table.card("Ada")
    assert table.roll("Ada", 20, offer) == told.WRONG_ANSWER
    table.choose("Ada")
    assert table.choose("Ada", SHINE, offer) == told.ANSWERED
    assert table.card("Ada").lines == (told.WAITING,)
    assert "Ada says no to Shine." in table.words


def test_the_gm_can_roll_or_cancel_at_once_and_the_phone_is_told(table):
    keeper = hit_ada(table)
    first = table.card("Ada")
    keeper.will_roll(20)
    keeper.press("Return")
    assert table.roll("Ada", 1, first) == told.GM_ROLLED
    card = table.card("Ada")
    assert (card.lines, card.result.verdict) == ((told.GM_ROLLED, told.WAITING), "Resisted")
    keeper.press("Escape")
    table.attack()
    second = table.card("Ada")
    keeper.press("Escape")
    assert table.roll("Ada", 1, second) == CANCELLED
    assert table.card("Ada").lines == (CANCELLED,)
    table.wait(told.SECONDS_TO_READ)
    assert table.card("Ada") is None


@pytest.mark.parametrize("how", ["time", "freeze"])
def test_a_question_passes_to_the_gm(table, how):
    keeper = hit_ada(table)
    first = table.card("Ada")
    table.wait(44)
    assert table.card("Ada") == first
    if how == "time":
        table.wait(1)
    else:
        table.seats.host.freeze(True)
        table.seats.host.freeze(False)
    assert table.card("Ada").lines == (told.PASSED,)
    assert table.roll("Ada", 20, first) == told.PASSED
    assert "so the roll is yours" in table.words
    keeper.press("1", "8", "Return", "Return")
    assert table.status("Ada").dinged == 1


def test_a_phone_that_goes_and_comes_back_has_the_same_card(table):
    keeper = hit_ada(table)
    first = table.card("Ada")
    table.phones["Ada"].close()
    keeper.wait_for(lambda: "Ada's phone has gone." in table.words)
    table.wait(30)
    table.join("Ada")
    assert table.card("Ada") == first._replace(seconds=15)
    assert table.roll("Ada", 20, first) == ""


def test_a_card_is_stale_once_its_figures_differ(table):
    keeper = hit_ada(table)
    first = table.card("Ada")

    def dinged(encounter):
        ada = encounter.get(2)
        return encounter.replacing(ada.with_status(ada.status.but(dinged=1)))

    keeper.page.document.apply("Dinged", dinged)
    assert table.roll("Ada", 20, first) == told.CHANGED
    assert "Dinged 1" in table.card("Ada").lines[0]


def test_a_hidden_attacker_and_a_hazard_are_never_named(table):
    keeper = table.begin(dummy(), hero("Ada"))
    keeper.page.controller.hide([1])
    table.attack()
    assert table.card("Ada").lead == "Something that you can't see hit you"
    keeper.press("Escape")
    blast(table, "Ada", check="athletics", difficulty=37)
    cards = [table.card("Ada")]
    table.roll("Ada", 2)
    cards.append(table.card("Ada"))
    table.choose("Ada")
    cards.append(table.card("Ada"))
    assert [each.title for each in cards] == [
        *["Athletics check"] * 2,
        "Durability resistance, DC 20",
    ]
    shown = repr([each._replace(id="", result=each.result and each.result[1:]) for each in cards])
    assert "mine" not in shown
    assert "37" not in shown


def test_three_who_are_hit_answer_in_any_order_and_the_gms_typing_is_left_alone(table):
    keeper = table.begin(dummy(), hero("Ada"), hero("Bo"), hero("Cy"))
    blast(table, "Ada", "Bo", "Cy")
    assert "Waiting for Ada's, Bo's and Cy's phones…" in table.words
    keeper.press("Tab", "1")
    assert table.roll("Ada", 20) == told.GM_IS_TYPING
    table.roll("Cy", 2)
    table.choose("Cy", SHINE)
    table.roll("Cy", 10)
    table.roll("Bo", 17)
    assert "Cy rolls 20 for Durability (Shine)" in table.words
    assert table.card("Bo").result.verdict == "Dinged"
    focus = QApplication.focusWidget()
    assert (focus.accessibleName(), focus.text()) == ("Ada resists: total", "1")
    keeper.press("2", "Return", "Return")
    assert [table.status(each).dinged for each in ("Ada", "Bo", "Cy")] == [1, 1, 0]
    assert table.status("Cy").shine == 0


def test_an_answer_leaves_the_focus_on_the_button_that_has_it(table):
    keeper = hit_ada(table)
    keeper.find("Cancel").setFocus()
    table.roll("Ada", 3)
    assert QApplication.focusWidget().text() == "Cancel"


def test_interpose_is_asked_before_the_die(table):
    hit_ada(table, hero("Bo", "interpose"))
    waiting, offer = table.card("Ada"), table.card("Bo")
    assert not waiting.wants_die
    assert table.roll("Ada", 20) == "Waiting to hear whether Bo will take the hit."
    assert (offer.lead, offer.choices[0].label) == ("Dummy hit Ada with Club", "Interpose for Ada")
    table.choose("Bo", "Interpose")
    assert table.card("Ada").lines == ("Bo takes the hit.", told.WAITING)
    table.roll("Bo", 18)
    table.keeper.press("Return")
    assert (table.status("Ada").dinged, table.status("Bo").dinged) == (0, 1)


@pytest.mark.parametrize("declines", [True, False])
def test_the_target_has_their_whole_time_once_nobody_interposes(table, declines):
    hit_ada(table, hero("Bo", "interpose"))
    offer = table.card("Bo")
    table.wait(44 if declines else 45)
    if declines:
        table.choose("Bo")
    table.wait(44)
    assert table.roll("Ada", 3) == ""
    assert table.choose("Bo", "Interpose", offer)


def test_an_interposer_with_no_phone_holds_nobody_up(table):
    hit_ada(table, hero("Bo", "interpose"), there=["Ada"])
    assert table.card("Ada").lines[-1] == "Until you roll, Bo can Interpose."
    assert table.roll("Ada", 3) == ""


def test_born_leader_goes_to_its_owner_even_after_apply(table):
    keeper = hit_ada(table, hero("Bo", "born-leader"))
    table.roll("Ada", 13)
    keeper.click("Apply")
    assert table.card("Bo").lead == "A hit leaves Ada Dinged and Rattled"
    table.choose("Bo", "Born Leader")
    assert (table.status("Ada").holds("rattled"), table.status("Bo").shine) == (False, 0)


def test_shine_outlasts_a_hurried_next_turn(table):
    keeper = hit_ada(table, hero("Bo"))
    table.roll("Ada", 8)
    offer = table.card("Ada")
    keeper.press("Return")
    assert (table.status("Ada").holds("reeling"), keeper.value.turn) == (True, 2)
    assert "Ada is deciding about Shine…" in table.words
    assert table.choose("Ada", SHINE, offer) == ""
    table.roll("Ada", 20)
    status = table.status("Ada")
    assert (status.holds("reeling"), status.dinged, status.shine) == (False, 0, 0)
    assert keeper.value.turn == 2
    keeper.press("Ctrl+Z")
    assert (table.status("Ada").holds("reeling"), table.status("Ada").shine) == (True, 1)


def test_keeper_rolls_a_late_reroll_that_the_phone_never_does(table):
    keeper = hit_ada(table)
    table.roll("Ada", 8)
    keeper.press("Return")
    table.choose("Ada", SHINE)
    keeper.will_roll(10)
    table.wait(45)
    assert (table.status("Ada").dinged, table.status("Ada").shine) == (0, 0)


def test_a_late_chance_that_is_lost_is_said_to_be(table):
    keeper = hit_ada(table)
    table.roll("Ada", 8)
    offer = table.card("Ada")
    keeper.press("Return")

    def healed(encounter):
        ada = encounter.get(2)
        return encounter.replacing(ada.with_status(ada.status.but(dinged=0)))

    keeper.page.document.apply("Heal", healed)
    assert table.card("Ada").lines == (MOVED_ON,)
    assert "Ada hadn't finished deciding." in keeper.words
    assert table.choose("Ada", SHINE, offer) == MOVED_ON


def test_undo_takes_back_the_offer_of_shine(table):
    keeper = hit_ada(table)
    table.roll("Ada", 8)
    offer = table.card("Ada")
    keeper.press("Return", "Ctrl+Z")
    assert table.choose("Ada", SHINE, offer) == UNDONE


def test_a_secret_roll_is_only_in_the_gms_log(table):
    keeper = hit_ada(table)
    table.roll("Ada", 17, secret=True)
    keeper.press("Return")
    (line,) = [each for each in keeper.value.log if "17 for Durability" in each.text]
    assert not line.public


def test_a_party_check_goes_to_everyone_and_one_key_rolls_the_rest(table):
    keeper = table.begin(dummy(), hero("Ada"), hero("Bo"), hero("Cy"), there=["Ada", "Bo"])
    keeper.page.controller.play.roll_for_all("notice", [2, 3, 4], 15)
    assert [table.card(each).title for each in ("Ada", "Bo")] == ["Notice check"] * 2
    table.roll("Bo", 19)
    assert "Success" in table.words
    keeper.will_roll(3, 16)
    keeper.press("R")
    assert "Ada rolls 3" in keeper.roll
    assert "Bo rolls 19" in keeper.roll
    table.choose("Ada", SHINE)
    table.roll("Ada", 7)
    assert "Ada rolls 17" in keeper.value.log_text


def test_an_answer_leaves_the_gm_on_whichever_page_they_are(table):
    keeper = table.begin(dummy(), hero("Ada"), hero("Bo"))
    fight = keeper.page.document
    keeper.page.controller.play.roll_for_all("notice", [2, 3], 15)
    keeper.tab("Log")
    table.roll("Bo", 19)
    assert keeper.page.tab_bar.currentIndex() == 3
    session = keeper.window.session
    session.navigator.show(session.documents.open(keeper.keep(dummy("Other"))))
    table.roll("Ada", 18)
    assert (keeper.value.name, session.rolls.reports) == ("Other", ())
    assert "Ada rolls 18" in fight.value.log_text


def test_initiative_fills_in_as_the_phones_roll(table):
    keeper = table.begin(dummy(), hero("Ada"), hero("Bo"), hero("Cy"), begun=False)
    keeper.page.controller.roll_initiative()
    late = table.card("Cy")
    assert late.title == "Initiative"
    assert "Waiting for their phone…" in keeper.words
    keeper.press("1")
    table.roll("Bo", 19, secret=True)
    assert "Rolled 19 on their phone" in keeper.words
    assert table.roll("Ada", 20) == told.GM_IS_TYPING
    assert keeper.find("Bo: face", QLineEdit).isReadOnly()
    keeper.will_roll(5, 4)
    keeper.press("2", "Return")
    order = {each.name: each.initiative for each in keeper.value.combatants}
    assert order == {"Bo": 19, "Ada": 12, "Cy": 5, "Dummy": 4}
    assert table.roll("Cy", 20, late) == told.GM_ROLLED
    assert not any("19" in each.public for each in keeper.value.log)


def test_a_hit_from_the_heros_own_sheet_asks_their_phone(table):
    table.seats.open(hero("Ada"))
    keeper = table.join("Ada")
    keeper.click("Take a hit…", "Roll to resist")
    assert table.card("Ada").title == "Durability resistance, DC 25"
    assert "Waiting for their phone…" in keeper.words
    table.roll("Ada", 18)
    assert "Ada is deciding about Shine…" in keeper.words
    keeper.press("Return")
    assert keeper.value.status.holds("rattled")
    table.choose("Ada", SHINE)
    table.roll("Ada", 20)
    status = keeper.value.status
    assert (status.dinged, status.shine) == (1, 0)


def test_suggest_waits_for_the_phone(table):
    keeper = table.begin(dummy(), hero("Ada"))
    keeper.will_roll(15)
    keeper.click("Suggest")
    keeper.wait_for(lambda: table.card("Ada"))
    table.roll("Ada", 18)
    keeper.press("Return")
    assert table.status("Ada").dinged == 1


def test_frozen_or_closed_seats_are_asked_nothing(table):
    keeper = table.begin(dummy(), hero("Ada"))
    table.seats.host.freeze(True)
    keeper.will_roll(15, 18)
    keeper.press("Return")
    assert table.card("Ada") is None
    keeper.press("Escape")
    table.seats.host.freeze(False)
    table.attack()
    table.seats.host.close()
    keeper.settle()
    assert "phone" not in table.words
    keeper.press("1", "8", "Return", "Return")
    assert table.status("Ada").dinged == 1


def test_a_follow_up_that_comes_with_the_next_turn_asks_the_phone(table):
    shaker = having(make_power("blast", 5, boosts=["aftershock"]), name="Bo", id="hero-bo")
    keeper = table.begin(shaker, hero("Ada"), there=["Ada"])
    keeper.will_roll(15)
    keeper.page.controller.play.act("Blast", MakeAttack(actor=1, attack=2, targets=(2,)))
    assert table.card("Ada").lead == "Bo hit you with Blast"
    table.roll("Ada", 20)
    keeper.page.controller.next_turn()
    keeper.page.controller.next_turn()
    assert table.card("Ada").lead == "An earlier attack hit you again"
    table.roll("Ada", 19)
    assert (table.status("Ada").dinged, keeper.value.turn) == (1, 1)
    table.choose("Ada", SHINE)
    table.roll("Ada", 20)
    assert (table.status("Ada").dinged, keeper.value.turn, keeper.value.round) == (0, 1, 2)


def test_a_players_area_asks_the_others_and_lands_with_no_click_from_the_gm(table):
    bomber = having(make_power("blast", 5, boosts=["area"]), name="Bo", id="hero-bo")
    table.begin(bomber, hero("Ada"), hero("Cy"))
    view = table.seats.view("Bo")
    offer = next(each.offer for each in view.attacks if each.name == "Blast")
    targets = [each.id for each in view.targets if each.name != "Bo"]
    tap = {"kind": "offer", "offer": offer.id, "targets": targets, "turn": view.turn.stamp}
    assert table.phones["Bo"].tap(tap)["outcome"] == "done"
    for name, face in (("Cy", 18), ("Ada", 20)):
        phone = table.phones[name]
        phone.wait_for("Bo hit you with Blast")
        roll = {"kind": "roll", "card": table.card(name).id, "face": face}
        assert phone.tap(roll)["outcome"] == "done"
        assert phone.tap(roll)["text"] == told.ANSWERED
    assert (table.status("Ada").dinged, table.status("Cy").dinged) == (0, 1)
    table.phones["Cy"].wait_for(SHINE)
    table.choose("Cy", SHINE)
    table.roll("Cy", 20)
    assert table.status("Cy").dinged == 0


def test_a_secret_roll_is_marked_for_the_gm_and_is_in_no_journal(table):
    keeper = hit_ada(table)
    table.roll("Ada", 1, secret=True)
    assert "Don't read it aloud" in table.words
    table.choose("Ada")
    keeper.press("Return")
    assert "In secret: Ada rolls 1" in keeper.value.log_text
    (report,) = keeper.window.session.rolls.reports
    assert "In secret: Ada rolls 1" in report.story
    assert "in secret." in report.results[0]
    assert "natural 1" not in str(keeper.window.session.rolls.last_evening("hero-ada"))


def test_the_gm_is_told_a_late_rerolls_result(table):
    keeper = hit_ada(table)
    table.roll("Ada", 2)
    keeper.press("Return")
    table.choose("Ada", SHINE)
    table.roll("Ada", 19)
    assert "19 for Durability" in keeper.window.message.text.whole
