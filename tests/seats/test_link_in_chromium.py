"""link.js in a real browser, against the real server and a small page."""

import asyncio
import base64
import shutil

import pytest
from selenium.webdriver.common.by import By

from keeper.seats import responses
from keeper.seats.limits import Rate
from keeper.seats.replies import Reply
from keeper.seats.routes import BEFORE_RESTART
from keeper.seats.streams import Stream
from tests.makers import portrait
from tests.phone import phone_browser
from tests.seats.client import wait_until
from tests.seats.serving import Laptop

pytestmark = pytest.mark.skipif(not shutil.which("chromedriver"), reason="it needs Chromium")

PAGE = """<!doctype html><meta charset="utf-8"><title id="title"></title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<link rel="stylesheet" href="files/link.css">
<script src="files/link.js"></script><script src="files/page.js"></script>
<main id="main" style="margin-top: 100px"></main>"""
SCRIPT = b"""
const sendFrom = ({ target }) => link.send({ kind: target.dataset.tap });
document.addEventListener("click", (e) => e.target.matches("button[data-tap]") && sendFrom(e));
document.addEventListener("change", (e) => e.target.matches("[data-tap]") && sendFrom(e));
"""
ROLL = '<button data-tap="roll">Roll</button>'
# The next taps never leave the phone, or else reach the laptop and lose their replies.
LOSE = """let [count, arrives] = arguments;
const real = fetch;
window.fetch = async (path, options) => {
  if (path !== "tap" || count-- <= 0) return real(path, options);
  if (arrives) await real(path, options);
  window.lost = true;
  throw new TypeError("Lost");
};"""
LATER = "const now = Date.now; Date.now = () => now() + 60000"


@pytest.fixture(scope="module")
def browser():
    with phone_browser() as made:
        yield made


class Page:
    def __init__(self, browser, **limits):
        self.browser, self.run = browser, browser.execute_script
        self.laptop = Laptop(PAGE, {"page.js": SCRIPT}, **limits)
        self.laptop.server.publish("dana", {"main": ROLL})
        browser.get(self.laptop.server.link_to("dana"))
        self.wait_for_state("connected")

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def wait_for(self, words):
        wait_until(lambda: words in self.run("return document.body?.innerText ?? ''"))

    def wait_for_state(self, state):
        wait_until(lambda: self.run("return document.documentElement.dataset.link") == state)

    def show(self, html, words, **others):
        self.laptop.server.publish("dana", {"main": html, **others})
        self.wait_for(words)

    def tap_at(self, place, time):
        """Tap at a time on the events' own clock, so that a slow test still double-taps."""
        script = """const [[clientX, clientY], time] = arguments;
            const how = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
            const event = new MouseEvent("click", how);
            Object.defineProperty(event, "timeStamp", { value: time });
            document.elementFromPoint(clientX, clientY).dispatchEvent(event);"""
        self.run(script, place, time)

    def double_click(self, selector):
        """Have the browser make two real clicks, timed 0.1 s apart however slowly they arrive."""
        (x, y), now = self.middle_of(selector), self.run("return Date.now()") / 1000
        for count in (1, 2):
            click = {"x": x, "y": y, "button": "left", "clickCount": count}
            for kind in ("mousePressed", "mouseReleased"):
                event = click | {"type": kind, "timestamp": now + count / 10}
                self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def middle_of(self, selector):
        box = self.find(selector).rect
        return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


@pytest.fixture
def page_with(browser):
    made = []
    yield lambda **limits: made.append(Page(browser, **limits)) or made[-1]
    browser.get("about:blank")
    made[0].laptop.close()
    assert [e for e in browser.get_log("browser") if e["source"] == "javascript"] == []


@pytest.fixture
def page(page_with):
    return page_with()


def test_a_tap_is_sent_and_its_reply_is_shown_as_text(page):
    page.laptop.reply = Reply(False, "<b>Dana</b> has no Shine.")
    page.find("button").click()
    page.wait_for("<b>Dana</b> has no Shine.")
    assert page.laptop.taps == [{"kind": "roll"}]


def test_a_real_double_tap_is_done_once(page):
    page.double_click("button")
    page.wait_for("Already done.")
    assert page.laptop.taps == [{"kind": "roll"}]


def test_a_real_double_tap_on_a_label_flips_its_switch_once(page):
    page.show('<label><input type="checkbox" data-tap="flight"> <b>Flight</b></label>', "Flight")
    page.double_click("b")
    page.wait_for("Already done.")
    assert page.laptop.taps == [{"kind": "flight"}]


def test_a_second_tap_before_the_first_is_answered_is_done_once(page):
    page.laptop.reply = None
    for time in (0, 2000):
        page.tap_at(page.middle_of("button"), time)
    wait_until(lambda: page.laptop.arrived)[0].answer(Reply(True))
    page.wait_for("Already done.")
    assert len(page.laptop.arrived) == 1


def test_a_control_that_repeats_counts_every_tap(page):
    page.show('<button data-tap="more" data-repeats>More</button>', "More")
    for time in (0, 100, 200):
        page.tap_at(page.middle_of("button"), time)
    wait_until(lambda: len(page.laptop.arrived) == 3)


@pytest.mark.parametrize("start", ["<button", '<button id="new"'])
def test_a_control_that_appears_under_a_finger_ignores_the_second_half(page, start):
    place = page.middle_of("button")
    page.tap_at(place, 0)
    page.show(f'{start} data-tap="shine">Spend Shine</button>', "Spend Shine")
    page.tap_at(place, 300)
    page.wait_for("Already done.")
    assert page.laptop.taps == [{"kind": "roll"}]
    page.tap_at(place, 1000)
    wait_until(lambda: page.laptop.taps == [{"kind": "roll"}, {"kind": "shine"}])


@pytest.mark.parametrize(("arrives", "words"), [(False, "Rolled."), (True, "Already done.")])
def test_a_lost_tap_or_reply_is_sent_again_and_done_once(page, arrives, words):
    page.run(LOSE, 2, arrives)
    page.find("button").click()
    page.wait_for(words)
    assert len(page.laptop.arrived) == 1


def test_it_gives_up_on_a_lost_tap_and_says_that_it_does_not_know(page):
    page.run(LOSE, 1000, True)
    page.find("button").click()
    wait_until(lambda: page.run("return window.lost"))
    page.run(LATER)
    page.wait_for("Check whether that counted.")


def test_it_gives_up_on_a_busy_laptop_and_says_that_it_was_not_done(page_with):
    page = page_with(taps=Rate(0, 0))
    page.find("button").click()
    page.run(LATER)
    page.wait_for("that wasn't done")
    assert page.laptop.arrived == []


def test_it_says_not_connected_and_comes_back_after_a_restart(page):
    page.show(f'{ROLL}<button id="never" data-tap="x" disabled>No</button><input>', "No")
    page.find("input").send_keys("17")
    page.laptop.server.stop()
    page.wait_for("Not connected")
    assert not page.find("button").is_enabled()
    assert page.run("return link.send({})")["text"] == "Not connected, so that wasn't done."
    page.laptop.restart()
    page.wait_for_state("connected")
    assert (page.find("#link-state").text, page.find("#never").is_enabled()) == ("", False)
    assert page.find("input").get_property("value") == "17"
    page.find("button").click()
    page.wait_for("Rolled.")


def test_a_tap_that_a_restart_interrupts_is_not_done_again(page):
    page.laptop.reply = None
    page.find("button").click()
    wait_until(lambda: page.laptop.arrived)
    page.laptop.restart()
    page.wait_for(BEFORE_RESTART)
    assert len(page.laptop.arrived) == 1


@pytest.mark.parametrize(
    "event",
    [
        "document.dispatchEvent(new Event('visibilitychange'))",
        "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))",
        "dispatchEvent(new Event('online'))",
    ],
)
def test_coming_back_catches_up_on_what_a_dead_stream_missed(page_with, monkeypatch, event):
    page = page_with(heartbeat=600, silence=600)
    monkeypatch.setattr(Stream, "wake", lambda self: None)
    page.laptop.server.publish("dana", {"main": "Missed"})
    page.run(event)
    page.wait_for("Missed")
    assert page.laptop.presences == [{"dana"}]


def test_a_stream_that_falls_silent_is_noticed(page_with, monkeypatch):
    async def promise_more_than_is_sent(self, response, _heartbeat):
        await response.write(b'data: {"all": {}, "stamp": "", "heartbeat": 0.1}\n\n')
        await asyncio.Event().wait()

    page = page_with(silence=600)
    with monkeypatch.context() as patch:
        patch.setattr(Stream, "run", promise_more_than_is_sent)
        page.run("dispatchEvent(new Event('online'))")
        page.wait_for("Not connected")
    page.wait_for("Roll")


def test_answering_heartbeats_keeps_the_seat_taken(page_with):
    page = page_with(heartbeat=0.5, silence=2)
    clock = page.laptop.phone("omar")
    wait_until(lambda: clock.heartbeats > 5)
    assert page.laptop.presences == [{"dana"}, {"dana", "omar"}]


def test_a_withdrawn_link_leaves_a_page_that_says_to_ask_the_gm(page):
    page.laptop.server.set_secrets({})
    page.wait_for("Ask the GM")
    assert "Roll" not in page.browser.page_source


def test_a_link_withdrawn_while_the_phone_was_away_does_too(page):
    page.laptop.server.stop()
    page.laptop.server.set_secrets({})
    page.laptop.restart()
    page.wait_for("Ask the GM")


def test_a_displaced_tab_waits_until_it_is_wanted(page_with):
    page = page_with(pages_per_seat=1)
    other = page.laptop.phone()
    page.wait_for_state("displaced")
    assert other.is_open
    page.find("#link-state button").click()
    page.wait_for_state("connected")
    wait_until(lambda: other.ending == "displaced")


def test_a_swap_keeps_focus_typing_scroll_and_open_sections(page):
    def html(top, shine):
        return f"""{top}<p>Shine {shine}</p><details><summary>Gear</summary>Rope</details>
        <div id="list" style="height: 50px; overflow: auto"><p style="height: 500px">.</p></div>
        <input name="die" value="{shine}"><input name="cash" value="{shine}">
        <p style="height: 3000px"></p>"""

    page.show(html("", 1), "Shine 1")
    page.find("summary").click()
    page.find("[name=cash]").send_keys("0")
    page.find("[name=die]").send_keys("7")
    page.run("list.scrollTop = 40; scrollTo(0, 30); document.body.style.overflowAnchor = 'none'")
    page.show(html("<details><summary>Hit</summary></details><input name='new'>", 2), "Shine 2")
    kept = """const field = document.activeElement;
        const open = [...document.querySelectorAll("details")].map((each) => each.open);
        return [field.name, field.value, field.selectionStart, list.scrollTop, scrollY, open]"""
    assert page.run(kept) == ["die", "17", 2, 40, 30, [False, True]]
    assert page.find("[name=cash]").get_property("value") == "2"


def test_fragments_may_nest_be_svg_or_go(page):
    inner = {"dots": '<circle r="5"/>', "note": "Inside", "title": "Dana &amp; co"}
    page.show('<svg id="dots"></svg><p id="note"></p>', "Inside", **inner)
    page.show('Moved<div><svg id="dots"></svg><p id="note"></p></div>', "Moved", **inner)
    assert page.run("return document.querySelector('circle') instanceof SVGElement")
    assert (page.find("#note").text, page.browser.title) == ("Inside", "Dana & co")
    page.show('Gone<div><svg id="dots"></svg><p id="note"></p></div>', "Gone")
    assert page.find("main").text == "Gone"


def test_a_picture_is_loaded_once_however_often_its_fragment_changes(page, monkeypatch):
    served, picture = [], responses.picture
    monkeypatch.setattr(responses, "picture", lambda data: served.append(1) or picture(data))
    for turn in range(4):
        html = {"main": f'<img src="pictures/map">Turn {turn}'}
        page.laptop.server.publish("dana", html, {"map": base64.b64decode(portrait())})
        page.wait_for(f"Turn {turn}")
        wait_until(lambda: page.find("img").get_property("naturalWidth"))
    assert served == [1]


@pytest.mark.parametrize(
    "html", ['<img src="pictures/a">', '<svg><image href="pictures/a"/></svg>']
)
def test_a_picture_that_failed_is_loaded_again(page_with, html):
    page = page_with(heartbeat=0.5)
    page.run("for (const e of ['load', 'error']) main.addEventListener(e, () => last = e, true)")
    page.show(f"{html}Map", "Map")
    wait_until(lambda: page.run("return window.last") == "error")
    page.laptop.server.publish("dana", {"main": f"{html}Map"}, {"a": base64.b64decode(portrait())})
    wait_until(lambda: page.run("return window.last") == "load")


def test_no_script_in_a_fragment_runs(page):
    page.show('<button onclick="window.ran = true">Inline</button>', "Inline")
    page.find("button").click()
    assert page.run("return window.ran") is None
