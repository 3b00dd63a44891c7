from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from keeper.kinds import KINDS
from keeper.storage.files import load
from keeper.ui.rules.dialog import RulesDialog
from keeper.ui.shell.manual import PAGES, Manual
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.tab_order import first_typed_field
from keeper.ui.widgets.theme import DARK, LIGHT, font
from tests.makers import dana_holt
from tests.tour import tour

# Each ink, and every ground that it is drawn on.
SURFACES = ("page", "panel", "card", "tile", "accent_wash")
INKS = {
    "text": (*SURFACES, "bad_wash", "good_wash"),
    "muted": SURFACES,
    "link": (*SURFACES, "link_wash"),
    "bad": (*SURFACES, "bad_wash"),
    "good": ("page", "card"),
    "on_accent": ("accent", "accent_light"),
    "on_header": ("header", "header_raised", "header_line"),
    "header_muted": ("header", "header_raised"),
    "accent": ("header",),
}


def contrast(one, other):
    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(colour).getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_text_and_the_focus_ring_have_contrast_enough(theme):
    assert round(contrast("#000", "#fff")) == 21
    for ink, grounds in INKS.items():
        for ground in grounds:
            assert contrast(getattr(theme, ink), getattr(theme, ground)) >= 4.5, (ink, ground)
    assert all(contrast(theme.focus, getattr(theme, ground)) >= 3 for ground in SURFACES)


def controls(top):
    for each in top.findChildren(QWidget):
        part_of_another = isinstance(each.parent(), QAbstractSpinBox | QComboBox | QLineEdit)
        takes_keys = each.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        in_sight = each.isVisible() and each.window() is top
        if in_sight and not part_of_another and (takes_keys or isinstance(each, QAbstractButton)):
            yield each


def test_every_control_has_a_name_and_none_is_disabled_without_a_reason(keeper):
    seen, faults, earlier = set(), set(), None
    for screen in tour(keeper):
        seen.add(type(keeper.top))
        for each in controls(keeper.top):
            name = each.accessibleName() or QAccessible.queryAccessibleInterface(each).text(
                QAccessible.Text.Name
            )
            if not any(letter.isalnum() for letter in name):
                faults.add((screen, type(each).__name__, "no name"))
            if not each.isEnabled() and not each.accessibleDescription():
                faults.add((screen, name, "no reason"))
        for each in filter(QWidget.isVisible, keeper.top.findChildren(QWidget)):
            # With no description, a screen reader is given the tooltip's markup.
            if "<p" in each.toolTip() and not each.accessibleDescription():
                faults.add((screen, each.accessibleName(), "markup"))
        if keeper.top is not keeper.window and keeper.top is not earlier:
            is_on_a_button = isinstance(keeper.top.focusWidget(), QAbstractButton)
            if is_on_a_button and first_typed_field(keeper.top):
                faults.add((screen, keeper.top.focusWidget().text(), "has the focus, not a field"))
        earlier = keeper.top
        if keeper.page and not keeper.page.accessibleName():
            faults.add((screen, "the page", "no name"))
    assert not faults
    unseen = set(Dialog.__subclasses__()) - seen
    assert unseen == {
        Manual,
        RulesDialog,
    }


@pytest.mark.parametrize(("width", "size"), [(900, "Usual"), (1366, "Largest")])
def test_nothing_is_wider_than_its_room(keeper, width, size):
    faults = set()
    for screen in tour(keeper, width):
        if screen == "Welcome":
            keeper.pick(size)
        if keeper.top.minimumSizeHint().width() > width:
            faults.add((screen, keeper.top.minimumSizeHint().width()))
        for scroll in keeper.top.findChildren(QScrollArea):
            layout = scroll.widget().layout()
            if (
                scroll.isVisible()
                and layout
                and layout.minimumSize().width() > scroll.viewport().width()
            ):
                faults.add((screen, layout.minimumSize().width() - scroll.viewport().width()))
    assert not faults


def test_tab_reaches_every_control_on_a_sheet_and_each_shows_its_focus(keeper):
    keeper.start_with(dana_holt())
    wanted = {
        each
        for each in controls(keeper.window)
        if each.isEnabled() and each.focusPolicy() != Qt.FocusPolicy.NoFocus
    }
    reached = set()
    for _ in wanted:
        keeper.press("Tab")
        reached.add(focused := keeper.window.focusWidget())
        lit = focused.grab().toImage()
        focused.clearFocus()
        assert focused.grab().toImage() != lit, focused.accessibleName() or focused.text()
        focused.setFocus()
    assert reached == wanted


def test_the_text_size_can_be_raised_without_losing_anything(keeper):
    keeper.start_with(dana_holt()).step("Dinged")
    height = keeper.find("Might").height()
    keeper.pick("Largest")
    assert (font("body").pixelSize(), keeper.find("Might").height()) == (21, height * 3 // 2)
    keeper.press("Ctrl+Z")
    assert keeper.value == dana_holt()
    keeper.click("Library")
    keeper.click_in_library(keeper.page.document.path.parent)
    assert keeper.cells("Files")[0][1] == "Dana Holt"


def test_f1_opens_every_page_of_the_manual_offline(keeper):
    keeper.start().press("F1")
    manual = keeper.window.findChild(Manual)
    assert all(each.accessibleName() or each.text() for each in controls(manual))
    titles = set()
    for page in PAGES:
        manual.go_to(page)
        manual.reader.grab()
        titles.add(manual.reader.toPlainText().partition("\n")[0])
    assert {"Five minutes for a player", "Five minutes for a GM", "Homebrew"} < titles
    assert len(titles) == len(PAGES)


def test_the_view_menu_names_the_open_pages_tabs(keeper):
    keeper.start_with(dana_holt()).pick("Gear tab")
    assert keeper.find("Cash").isVisible()


def test_ctrl_k_reaches_powers_and_the_menus(keeper):
    keeper.start_with(dana_holt())
    for query, title in (
        ("from pack", "Add from a pack"),
        ("build leap", "Build Leap"),
        ("new enc", "New encounter"),
    ):
        keeper.press("Ctrl+K")
        keeper.type(keeper.top.focusWidget(), query)
        keeper.press("Return")
        assert keeper.top.windowTitle() == title
        keeper.press("Escape")


def test_every_dialog_fits_a_small_screen_at_high_scaling(keeper):
    """1366×768 at 200% is 384 pixels high."""
    heights = {
        screen: keeper.top.minimumSizeHint().height()
        for screen in tour(keeper, 900, 512)
        if keeper.top is not keeper.window
    }
    assert {screen for screen, height in heights.items() if height > 384} == set()


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_text_size_reaches_every_widget_in_place(keeper, kind):
    def sizes():
        found = {}
        for at in range(keeper.page.tab_bar.count()):
            keeper.page.go_to_tab(at)
            for _ in range(3):
                keeper.settle()
            keeper.let_time_pass()
            keeper.wait_for(lambda: not keeper.is_working)
            keeper.let_time_pass()
            # Text that only just fits keeps a scroll bar once it has one, so start from too short.
            size = keeper.window.size()
            for height in (size.height() - 100, size.height()):
                keeper.window.resize(size.width(), height)
                for _ in range(3):
                    keeper.settle()
            shown = [each for each in keeper.window.findChildren(QWidget) if each.isVisible()]
            found[at] = sorted(
                (type(e).__name__, e.font().pixelSize(), e.size().toTuple()) for e in shown
            )
        return found

    kept = load(Path(__file__).parents[2] / "files" / "v2" / f"{kind}.json")
    page, small = keeper.start_with(kept).page, sizes()

    keeper.pick("Larger")
    changed_in_place = sizes()

    assert keeper.page is page
    keeper.quit()
    keeper.start()
    fresh = sizes()
    assert small != changed_in_place
    assert {at: set(fresh[at]) ^ set(each) for at, each in changed_in_place.items()} == {
        at: set() for at in fresh
    }
