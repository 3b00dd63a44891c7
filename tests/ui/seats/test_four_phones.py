"""Four seats in Chromium play Checkpoint North-7 to its end, against the real window."""

from collections import Counter

import pytest
from PySide6.QtWidgets import QApplication

from keeper.brightline.content.bestiary import bundled_encounter
from keeper.brightline.play import lineup
from tests.makers import archetype_hero, dummy
from tests.phone import phone_browser
from tests.seats.browsing import TABS, SeatPage, needs_chromium

pytestmark = needs_chromium

PARTY = {"Arclight": "blaster", "Dana": "brick", "Kestrel": "flyer", "Hex": "mystic"}
GHOSTLIGHT, FLICKERS, OKONJO = 1, (2, 3), 4
# The last two are from the brief.
CANARIES = ("CANARY", "guarding the lone front door", "Response team")
CAST = ("Ghostlight", "Flicker", "Okonjo")
MOST_STEPS = 80
# Every page keeps all that it is ever shown, however briefly.
KEEP_ALL = """window.shown = [document.body.outerHTML];
document.addEventListener("link:swapped", ({ detail }) =>
  shown.push(...detail.map((id) => document.getElementById(id)?.outerHTML)));
const reply = document.getElementById("link-reply");
new MutationObserver(() => shown.push(reply.textContent)).observe(reply, { childList: true });"""


def checkpoint():
    encounter = bundled_encounter("checkpoint-north-7").but(private_notes="CANARY scene")
    for key in (GHOSTLIGHT, *FLICKERS, OKONJO):
        encounter = encounter.changing(
            key, lambda each: each.with_character(each.character.but(private_notes="CANARY cast"))
        )
    for name, archetype in PARTY.items():
        hero = archetype_hero(archetype, name, id=name, private_notes="CANARY hero")
        encounter = lineup.join(encounter, hero.but(story={"real_name": "CANARY name"}))
    return encounter


class Table:
    def __init__(self, keeper, seats, browser):
        self.keeper, self.seats, self.browser = keeper, seats, browser
        self.pages, self.done = {}, Counter()
        for at, name in enumerate(PARTY):
            browser.switch_to.new_window("window")
            page = SeatPage(browser, seats.seat(name).link, QApplication.processEvents)
            page.as_phone(*((390, 844, "light"), (320, 640, "dark"))[at % 2])
            page.run(KEEP_ALL)
            self.pages[name] = page

    def page(self, name):
        """Pick up a hero's phone."""
        self.browser.switch_to.window(self.pages[name].handle)
        return self.pages[name]

    def check_pages(self, *secrets):
        for name in PARTY:
            shown = self.page(name).run("return shown.splice(0).join()")
            assert [each for each in (*CANARIES, *secrets) if each in shown] == []

    def answer_cards(self):
        """Answer every card that asks anything, and return whether there were any."""
        self.keeper.settle()
        cards = {name: self.seats.view(name).card for name in PARTY}
        asking = {n: e for n, e in cards.items() if e and (e.wants_die or e.choices or e.decline)}
        for name, card in asking.items():
            if self.seats.view(name).card.id != card.id:
                continue
            page = self.page(name)
            page.wait_for(lambda page=page, card=card: page.all(f'#card [data-key="{card.id}"]'))
            assert page.faults == []
            usable = [each.label for each in card.choices if not each.why_not]
            if card.wants_die:
                page.tap(*(("I rolled a real die", "4") if name == "Dana" else ("Roll",)))
                self.done["resisted" if "resistance" in card.title else card.title] += 1
            elif card.result and card.result.good is False and usable:
                page.tap(usable[0])
                self.done["rerolled"] += 1
            else:
                page.tap(card.decline)
        return bool(asking)

    def finish_action(self):
        while self.answer_cards():
            self.check_pages()

    def step_back(self, name):
        column, row = self.keeper.square_of(name)
        page = self.page(name)
        page.tap("Board")
        page.touch_square(column - 2, row)
        page.tap("Move here", "Now")
        assert self.keeper.square_of(name) == (column - 2, row)
        self.done["moved"] += 1

    def play_hero(self, name):
        view, page = self.seats.view(name), self.page(name)
        page.wait_for(lambda: page.all(f'[data-stamp="{view.turn.stamp}"]'))
        page.wait_for_words("Your turn")
        if not self.done["moved"]:
            self.step_back(name)
        usable = (each for each in view.attacks if each.offer and not each.offer.why_not)
        attack = next((each for each in usable if each.name in ("Blast", "Strike")), None)
        # They hold their fire for a round, so that the villains get to hit them.
        has_a_foe = any(each.is_foe and not each.is_down for each in view.targets)
        if attack and has_a_foe and self.keeper.value.round > 1:
            page.tap(attack.name)
            if page.all("dialog[open]"):
                page.tap(attack.offer.verb)
            page.wait_for(lambda: self.seats.view(name).results != view.results)
            page.wait_for(lambda: page.all("#latest.fresh, #card .result"))
            self.done[name] += 1
            self.finish_action()
        if not self.is_won:
            self.page(name).tap("End turn")

    def play_villain(self):
        keeper, turn = self.keeper, self.keeper.value.turn
        if keeper.find_all("Suggest"):
            keeper.click("Suggest")
            keeper.wait_for(lambda: not keeper.is_working)
            self.finish_action()
        if keeper.find_all("Apply, next turn"):
            keeper.click("Apply, next turn")
        elif keeper.find_all("Apply") or keeper.find_all("Done"):
            keeper.accept_result()
        if keeper.value.turn == turn:
            keeper.click("Next turn")

    @property
    def is_won(self):
        villains = map(self.keeper.value.get, (GHOSTLIGHT, *FLICKERS))
        return all("down" in each.status.conditions for each in villains)


@pytest.fixture
def browser():
    with phone_browser() as made:
        yield made


def test_four_seats_play_checkpoint_north_7_to_its_end(keeper, seats, browser):
    lurker = lineup.join(checkpoint(), dummy("CANARY lurker"))
    last = lurker.combatants[-1].key
    seats.open(lurker.changing(last, lambda each: each.but(hidden=True, square=(29, 0))))
    keeper.window.session.dice.random.seed(7)
    # No question runs out of time, however slow the machine.
    seats.host.asker.clock = lambda: 0
    table, document = Table(keeper, seats, browser), keeper.page.document

    table.check_pages(*CAST)

    doors = [each.but(state="open") for each in keeper.value.board.doors]
    document.apply("Open the gate", lambda was: was.but(board=was.board.but(doors=doors)))
    for key in (GHOSTLIGHT, *FLICKERS, OKONJO):
        keeper.click_board(keeper.value.get(key).square)
        keeper.click("Reveal")
    keeper.click("Roll Initiative")
    table.finish_action()
    if keeper.top is not keeper.window:
        keeper.press("Return")
    assert (keeper.value.round, table.done["Initiative"]) == (1, 4)

    table.page("Hex").wait_for_words("Ghostlight")

    for _ in range(MOST_STEPS):
        if table.is_won:
            break
        table.finish_action()
        acting = keeper.value.get(keeper.value.turn)
        if acting.name in PARTY:
            table.play_hero(acting.name)
        elif acting.key in (last, OKONJO):
            keeper.click("Next turn")
        else:
            table.play_villain()
        table.check_pages()

    assert table.is_won
    assert all(table.done[each] for each in (*PARTY, "resisted", "rerolled")), table.done
    keeper.wrap_up(saves=False)
    for name in PARTY:
        page = table.page(name)
        page.wait_for(lambda page=page: "Round" not in page.text_of("header"))
        for tab in filter(page.control, TABS):
            page.tap(tab)
            assert page.faults == []
        assert [each for each in browser.get_log("browser") if each["level"] == "SEVERE"] == []
    table.check_pages()
