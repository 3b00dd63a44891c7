from pypdf import PdfReader
from PySide6.QtTest import QTest

from tests.driver import names_of
from tests.pdfs import says


def tab_to(keeper, name):
    for _ in range(150):
        if name in names_of(keeper.top.focusWidget() or keeper.top):
            return
        keeper.press("Tab")
    raise AssertionError(f"Tab never reaches {name}")


def press_on(keeper, name, *keys):
    tab_to(keeper, name)
    keeper.press(*keys)


def write(keeper, text):
    QTest.keyClicks(keeper.top.focusWidget(), text)
    keeper.settle()


def test_a_hero_is_built_rolled_rested_and_printed_by_keyboard_alone(keeper, tmp_path):
    keeper.start().press("Return")
    write(keeper, "Kestrel")
    tab_to(keeper, "Search archetypes")
    write(keeper, "flyer")
    keeper.press("Return", "Return")
    press_on(keeper, "Build Flight", "Return")
    press_on(keeper, "Tiring", "Space", "Return")
    assert "10 left of 150" in keeper.words
    press_on(keeper, "Finish", "Return")

    keeper.will_roll(1, 1, 1)
    press_on(keeper, "Mind", "Return", "Ctrl+R")
    assert "Mind (Shine)" in keeper.roll
    press_on(keeper, "Dinged", "Up", "Up")
    press_on(keeper, "Notice", "Shift+Return")
    write(keeper, "3")
    keeper.press("Return")
    assert "+ situational 3" in keeper.roll

    press_on(keeper, "Catch Your Breath", "Space", "Return")
    assert keeper.saved.status.dinged == 1
    keeper.press("Ctrl+P")
    keeper.will_pick(pdf := tmp_path / "kestrel.pdf")
    press_on(keeper, "Save PDF…", "Return")
    keeper.wait_for(pdf.exists)
    assert says(PdfReader(pdf), "Kestrel", "(Tiring)")
