"""Nothing on a hero's page changes, moves or misleads unasked."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from keeper.brightline.build.sheet import sheet_of
from keeper.ui.brightline.hero.conditions import ConditionList
from keeper.ui.widgets.fields import Choice, Slider, Stepper
from keeper.ui.widgets.painted import FoldHead
from keeper.ui.widgets.rule_links import RuleText
from tests.makers import archetype_hero, dana_holt, having, make_power


def test_changing_tab_leaves_the_focus_in_no_field_and_page_down_scrolls(keeper):
    keeper.start_with(archetype_hero("blaster")).tab("Gear")
    keeper.window.resize(1366, 600)
    keeper.click("+ Add resource")
    keeper.step("Maximum")
    keeper.find("Maximum").setFocus()
    before = keeper.value
    keeper.tab("Hero")
    assert keeper.window.focusWidget() is keeper.page.stack
    keeper.press("Down", "PgDown")
    assert keeper.value == before
    bar = keeper.page.stack.currentWidget().verticalScrollBar()
    assert bar.value() > 0
    keeper.find("Unnamed").setFocus()
    keeper.press("PgUp", "PgUp")
    assert (keeper.value, bar.value()) == (before, 0)


def test_changing_side_tab_leaves_the_focus_in_no_field(keeper):
    keeper.start_with(dana_holt()).side_tab("Story")
    keeper.type("Notes", "Hello")
    keeper.side_tab("Rolls")
    assert keeper.window.focusWidget().focusPolicy() == Qt.FocusPolicy.NoFocus


@pytest.mark.parametrize("kind", ["stepper", "choice", "slider"])
def test_page_keys_and_the_wheel_change_no_field(qtbot, kind):
    if kind == "choice":
        field = Choice("Size", [(each, str(each)) for each in range(50)], 25)
        read = field.currentIndex
    else:
        field = Stepper("Size", 0, 50) if kind == "stepper" else Slider()
        field.setValue(25)
        read = field.value
    qtbot.addWidget(field)
    for key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
        QTest.keyClick(field, key)
        assert read() == 25
    held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, 120), *held, False)
    QApplication.sendEvent(field, wheel)
    assert read() == 25


def test_a_resource_stops_at_its_maximum_in_play_and_a_saved_surplus_is_kept(keeper):
    amounts = {"Flares": (2, 3), "Charges": (5, 3), "Favours": (2, 0)}
    resources = [{"name": name, "current": n, "maximum": m} for name, (n, m) in amounts.items()]
    keeper.start_with(dana_holt().but(resources=resources))
    for name in amounts:
        keeper.step(name, 3)
    assert [each.current for each in keeper.value.resources] == [3, 5, 5]
    keeper.step("Charges", -2)
    assert keeper.find("Charges").maximum() == 3
    keeper.press("Ctrl+Z")
    assert keeper.find("Charges").value() == keeper.value.resources[1].current == 5


def test_a_full_resource_follows_its_maximum_and_a_used_one_does_not(keeper):
    keeper.start_with(dana_holt()).tab("Gear")
    keeper.click("+ Add resource")
    keeper.step("Maximum", 4)
    assert keeper.value.resources[0].current == 5
    keeper.step("Current", -2)
    keeper.type("Maximum", 30)
    assert (keeper.value.resources[0].current, keeper.value.resources[0].maximum) == (3, 30)


def test_a_limits_conditions_show_once_and_move_no_turn_button(keeper):
    keeper.start_with(having(make_power("blast", 8, limits=["tiring", "exposing"]), name="Zip"))
    places = [keeper.find(each).pos() for each in ("End turn", "End scene", "More actions")]
    keeper.will_roll(10)
    keeper.click("Attack")
    assert keeper.find_all("Start turn")
    assert [keeper.find(e).pos() for e in ("End turn", "End scene", "More actions")] == places
    assert "Zip is Rattled from Tiring until the end of their next turn." in keeper.words
    assert len(keeper.find_all("Remove Rattled")) == 1
    keeper.click("Remove Vulnerable")
    assert [each.condition for each in keeper.value.status.timed] == ["rattled"]


def test_the_defences_say_what_a_form_that_is_off_would_give(keeper):
    hero = having(make_power("protection", 4, form="Rig"))
    keeper.start_with(hero.but(status={"forms_off": [hero.powers[0].form_key]}))
    assert "Rig is off: Durability 4 with it" in keeper.words


def test_build_shows_boosts_and_limits_and_who_reads_twists(keeper):
    power = make_power("blast", 8, boosts=["piercing", "subtle"], limits=["tiring", "exposing"])
    keeper.start_with(having(power)).tab("Build")
    assert all(each in keeper.words for each in ("Piercing", "Subtle", "Tiring", "Exposing"))
    assert "Printed and shared" in keeper.words


def test_one_grit_too_many_blames_only_grit():
    hero = archetype_hero("blaster")
    hero = hero.but(abilities=hero.abilities | {"grit": hero.abilities["grit"] + 1})
    assert sheet_of(hero).over_cap == {("trait", "grit")}


def test_piercing_is_offered_only_against_protection(keeper):
    keeper.start_with(having(make_power("protection", 4))).click("Take a hit…")
    assert keeper.find_all("Piercing")
    keeper.choose("Kind of hit", "Weaken")
    assert not keeper.find_all("Piercing")


def test_what_conditions_do_starts_in_line(keeper):
    keeper.start_with(dana_holt(status={"conditions": ["prone", "defenceless", "rattled"]}))
    texts = keeper.page.findChild(ConditionList).findChildren(RuleText)
    assert len(texts) >= 3
    assert len({each.x() for each in texts}) == 1


def test_a_powers_row_says_what_a_use_costs_before_what_it_does(keeper):
    keeper.start_with(having(make_power("healing", 5, limits=["tiring"])))
    details = {e.content.name: e.content.detail for e in keeper.page.findChildren(FoldHead)}
    assert details["Healing"].startswith("Rank 5 · Tiring · Clears")
    assert details["Healing"].count("Tiring") == 1


def test_keys_typed_before_find_is_on_screen_reach_it(keeper):
    keeper.start_with(dana_holt())
    for letter in "notice":
        key = Qt.Key(ord(letter.upper()))
        press = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, letter)
        QApplication.postEvent(keeper.window.windowHandle(), press)
    keeper.press("Ctrl+K")
    assert keeper.find("Search").text() == "notice"
