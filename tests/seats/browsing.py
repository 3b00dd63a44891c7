"""A seat's page in Chromium, used as a player would use it."""

import shutil
import time

import pytest
from selenium.webdriver.common.by import By

needs_chromium = pytest.mark.skipif(not shutil.which("chromedriver"), reason="it needs Chromium")

TABS = ("Now", "Hero", "Gear", "Board")
_CONTROLS = """const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
const controls = [...within.querySelectorAll("button, summary, select, input")]
  .filter((each) => each.checkVisibility());
const nameOf = (each) =>
  (each.ariaLabel ?? (each.closest("label") ?? each).innerText).trim().replace(/\\s+/g, " ");"""
_LOOK_FOR = f"""{_CONTROLS}
const [name] = arguments;
const found = controls.find((each) => nameOf(each) === name)
  ?? controls.find((each) => nameOf(each).startsWith(name));
found?.scrollIntoView({{ block: "center" }});"""
_FIND = f"{_LOOK_FOR} return found;"
_FAULTS = f"""{_CONTROLS}
const faults = [];
for (const each of controls) {{
  const {{ width, height, left, right }} = (each.closest("label") ?? each).getBoundingClientRect();
  if (!nameOf(each)) faults.push(`no name: ${{each.outerHTML}}`);
  if (Math.min(width, height) < 43.5) faults.push(`small: ${{nameOf(each)}}`);
  if (left < 0 || right > screen.width + 0.5) faults.push(`off the screen: ${{nameOf(each)}}`);
  const isField = each.matches("select, input:not([type=checkbox])");
  if (isField && parseFloat(getComputedStyle(each).fontSize) < 16) faults.push("a field zooms");
}}
for (const each of [document.documentElement, ...document.querySelectorAll("dialog[open]")]) {{
  if (each.scrollWidth > screen.width) faults.push(`${{each.localName}} scrolls sideways`);
}}
return faults;"""
# The page takes two quick taps on one spot for a double tap, so a test's taps have no spot.
# Finding and tapping are one script, as a new fragment could replace the control between two.
_TAP = f"""{_LOOK_FOR}
if (!found || document.documentElement.dataset.link !== "connected") return false;
found.click();
return true;"""


class SeatPage:
    def __init__(self, browser, link, meanwhile=lambda: None):
        """`meanwhile` is called while waiting, so that a window in this thread can answer."""
        self.browser, self._meanwhile = browser, meanwhile
        self.handle = browser.current_window_handle
        browser.get(link)
        self.wait_for(lambda: self.all("header"))

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def as_phone(self, width=390, height=844, theme="light", text=100):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        size = {"screenWidth": width, "screenHeight": height}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics | size)
        features = [{"name": "prefers-color-scheme", "value": theme}]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        self.run("document.documentElement.style.fontSize = arguments[0]", f"{text}%")

    def wait_for(self, condition):
        give_up = time.monotonic() + 15
        while not condition():
            assert time.monotonic() < give_up, self.words
            self._meanwhile()
            time.sleep(0.005)

    def wait_for_words(self, text):
        self.wait_for(lambda: text in self.words)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def text_of(self, selector):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    @property
    def words(self):
        """All that can be read on it now."""
        return self.text_of("body")

    @property
    def faults(self):
        """What is too small to tap, has no name or doesn't fit."""
        return self.run(_FAULTS)

    def control(self, name):
        """Return the control in sight that has that name or starts with it, or None."""
        return self.run(_FIND, name)

    def tap(self, *names):
        """Tap each control in turn, and wait for the laptop's answer to any that sends."""
        for name in names:
            self.wait_for(lambda name=name: self.run(_TAP, name))
            self.wait_for(lambda: not self.all("[data-sending]"))

    def type(self, name, text):
        field = self.control(name)
        field.clear()
        field.send_keys(text)

    def touch_square(self, column, row):
        """Touch the middle of a square of the board."""
        script = """const map = document.getElementById("map");
            map.scrollIntoView({ block: "center" });
            const { x, y } = new DOMPoint(...arguments).matrixTransform(map.getScreenCTM());
            return { x, y };"""
        self.touch([self.run(script, column + 0.5, row + 0.5)])

    def touch(self, *moments):
        """Put fingers down at the first list of points, move them to the others, and lift them."""
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, points in zip(kinds, [*moments, []], strict=True):
            event = {"type": kind, "touchPoints": [e | {"id": at} for at, e in enumerate(points)]}
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", event)
