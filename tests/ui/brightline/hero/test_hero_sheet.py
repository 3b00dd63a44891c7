import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel, QSpinBox, QToolTip

from keeper.brightline.model.catalog import core
from keeper.ui.widgets.painted import Painted
from keeper.ui.widgets.rule_links import RuleText
from tests.makers import archetype_hero, arclight, dana_holt, make_edge, make_hero, make_power


def test_a_defence_explains_itself_on_hover_and_on_keyboard_focus(keeper):
    keeper.start_with(arclight()).find("Guard").setFocus()
    working = "Evade 6 = Agility 4 + ranks 7, halved: Vulnerable"
    assert working in keeper.find("Evade").toolTip()
    keeper.press("Shift+Backtab")
    assert keeper.find("Evade").hasFocus()
    assert working in QToolTip.text()


def test_one_condition_drives_every_number(keeper):
    keeper.start_with(dana_holt()).click("Add a condition")
    keeper.pick("Grabbed")
    assert "Evade 3 6" in keeper.words
    assert "Vulnerable" in keeper.words
    keeper.click("Remove Grabbed", "Add a condition")
    keeper.pick("Impaired")
    assert "Evade 6\n" in keeper.words
    assert "Check Penalty −2" in keeper.words
    assert (
        keeper.find("Strike").accessibleName() == "Strike, +6 v. Guard, DC 27 Durability, collapsed"
    )


def test_ranks_can_be_changed_only_in_build(keeper):
    keeper.start_with(dana_holt())
    assert not keeper.find_all("Grit", QSpinBox)
    keeper.tab("Build")
    keeper.step("Grit")
    assert "Evade + Durability is 21, over the cap of 20." in keeper.words
    assert "Evade + Durability 21 / 20" in keeper.words
    assert "2 over 150" in keeper.words


def test_switching_a_suite_member_on_switches_the_other_off(keeper):
    keeper.start_with(arclight()).click("Switch Magnet on")
    assert [power.active for power in keeper.saved.powers] == [False, True]


def test_an_open_row_stays_open_when_another_is_removed(keeper):
    keeper.start_with(dana_holt()).click("Burrow")
    others = [each for each in keeper.value.powers if each.power != "leap"]
    keeper.page.document.apply("Remove Leap", lambda hero: hero.but(powers=others))
    assert not keeper.find_all("Leap")
    assert keeper.find("Burrow").is_open


def test_cancel_in_the_build_dialog_changes_nothing(keeper):
    keeper.start_with(arclight()).in_build("Build Blast", "Subtle")
    keeper.type("Name", "Zap")
    keeper.click("Cancel")
    assert keeper.value == arclight()


def test_unticking_area_unticks_discerning_and_says_so(keeper):
    keeper.start_with(make_hero(powers=[make_power("blast")])).in_build("Build Blast")
    assert keeper.find("Discerning").content.detail == "Needs Area"
    assert not keeper.find_all("Shared")
    keeper.click("Area", "Discerning")
    assert "No roll to hit" in keeper.words
    keeper.click("Area")
    assert not keeper.find("Discerning").isChecked()
    assert "Keeper also unticked Discerning" in keeper.words


def test_the_preview_shows_the_suite_and_a_cap_that_would_break(keeper):
    hero = dana_holt()
    powers = [each.but(suite="core") if each.power == "leap" else each for each in hero.powers]
    powers = [each.but(active=not each.suite) for each in powers]
    keeper.start_with(hero.but(powers=[*powers, make_power("enhance", suite="Core")]))
    keeper.in_build("Build Enhance")
    keeper.choose("Adds to", "Grit")
    assert "Evade + Durability is 21, over the cap of 20." in keeper.words
    keeper.click("Save", "Build Leap")
    assert "suite 7 points for 2" in keeper.words


def test_an_edge_gets_the_rank_alone_and_is_taken_once(keeper):
    keeper.start_with(make_hero(edges=[make_edge("lucky")])).tab("Build")
    keeper.click("Build Lucky")
    keeper.step("Rank", 5)
    keeper.click("Save", "Add Edges from a pack")
    keeper.type("Search", "lucky")
    assert not keeper.find("Add").isEnabled()
    keeper.click("Close", "New Session")
    assert "Shine 1 → 4" in keeper.words


def test_a_rest_that_would_do_nothing_says_so(keeper):
    keeper.start_with(dana_holt()).click("Catch Your Breath")
    assert "Nothing will change." in keeper.words


def test_cash_gear_and_resources_need_no_edit(keeper):
    keeper.start_with(dana_holt()).tab("Gear")
    keeper.type("Cash", "1,200.10")
    keeper.type("Amount to spend or gain", "0.2")
    keeper.click("Gain")
    keeper.type("Amount to spend or gain", "0.4")
    keeper.click("Spend", "+ Add gear")
    keeper.type("Gear name", "Crow bar")
    keeper.click("+ Add resource")
    keeper.type("Resource name", "Flares")
    keeper.step("Maximum", 2)
    keeper.step("Current", -2)
    keeper.choose("Refilled by", "Refills at either")
    assert keeper.find("Cash").text() == "$1,199.90"
    assert (keeper.saved.cash_cents, keeper.saved.gear[0].name) == (119_990, "Crow bar")
    keeper.click("Catch Your Breath")
    assert "Flares 1 → 3" in keeper.words


def test_typing_is_one_undo_step_of_the_document(keeper):
    keeper.start_with(dana_holt()).side_tab("Story")
    keeper.type("Notes", "Owes Ruth a favour")
    assert keeper.saved.notes == "Owes Ruth a favour"
    keeper.press("Ctrl+Z")
    assert keeper.value.notes == keeper.find("Notes").toPlainText() == ""
    keeper.press("Ctrl+Y")
    assert keeper.find("Notes").toPlainText() == "Owes Ruth a favour"


def test_the_wheel_never_changes_a_field(keeper):
    field = keeper.start_with(dana_holt()).find("Difficulty", QSpinBox)
    field.setFocus()
    turn = QWheelEvent(
        QPointF(5, 5),
        QPointF(5, 5),
        QPoint(),
        QPoint(0, 120),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(field, turn)
    assert keeper.value.difficulty == 15


def test_markup_in_a_name_stays_text(keeper):
    keeper.start_with(make_hero("<b>Bo</b>", powers=[make_power("leap", label="<img src=x>")]))
    labels = [e for e in keeper.page.findChildren(QLabel) if not isinstance(e, RuleText)]
    assert {each.textFormat() for each in labels} == {Qt.TextFormat.PlainText}
    keeper.in_build("Build <img src=x>")
    keeper.type("Note", "<i>")
    keeper.click("Save")
    keeper.tab("Hero")
    assert "&lt;i&gt;" in keeper.find("<img src=x>").toolTip()


@pytest.mark.parametrize("archetype", core().archetypes)
def test_an_archetypes_play_numbers_fit_a_small_laptop(keeper, archetype):
    keeper.start_with(archetype_hero(archetype))
    shown = [each for each in keeper.page.findChildren(Painted) if each.isVisible()]
    numbers = [each for each in shown if each.content.value or each.content.figures]
    assert len(numbers) > 30
    assert all(each.visibleRegion().boundingRect() == each.rect() for each in numbers)
