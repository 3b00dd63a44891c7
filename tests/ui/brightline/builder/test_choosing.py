import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from keeper.brightline.build.sheet import sheet_of
from keeper.core.words import counted
from keeper.ui.brightline.builder.build_dialog import BuildDialog
from keeper.ui.brightline.builder.pack_picker import PackPicker
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.widgets.layout import Card
from keeper.ui.widgets.rule_links import RuleLinks
from tests.makers import archetype_hero, make_hero, make_power


def open_over(keeper, hero, dialog, argument):
    page = keeper.start_with(hero).page
    dialog(page, OpenHero(page.document, page.session).editor, argument).present()
    keeper.settle()


@pytest.mark.parametrize("scale", [6, 10, 14])
def test_a_card_has_the_numbers_of_its_suggested_build_at_that_scale(keeper, scale):
    keeper.start().click("New hero")
    keeper.type("Scale", scale)
    shown = {caption: figure for figure, caption in keeper.find("Brick").content.figures}
    sheet = sheet_of(archetype_hero("brick", scale=scale))
    strike = sheet.attacks[0]
    assert shown == {
        "To hit": f"+{strike.bonus.value}",
        "DC": str(strike.dc.value),
        "Evade": str(sheet.defences["evade"].value),
        "Durability": str(sheet.defences["durability"].value),
    }


def test_the_first_step_needs_a_name_with_or_without_an_archetype(keeper):
    keeper.start().click("New hero", "Brick")
    assert [keeper.find(each).isEnabled() for each in ("Next", "Skip: build from nothing")] == [
        False,
        False,
    ]
    keeper.type("Character Name", "Dana")
    keeper.press("Return")
    assert "Step 2 of 2" in keeper.words


def test_the_filter_narrows_both_columns_and_enter_ticks_its_match(keeper):
    open_over(keeper, make_hero(powers=[make_power("blast")]), BuildDialog, 0)
    keeper.type("Filter", "unreliab")
    assert "No Boost matches." in keeper.words
    assert not keeper.find_all("Tiring")
    keeper.press("Return", "Esc")
    assert keeper.find("Tiring")
    keeper.click("Save")
    assert keeper.value.powers[0].limits == ("unreliable",)


def test_the_build_dialog_has_two_columns_over_the_narrower_from_pack(keeper):
    open_over(keeper, make_hero(), PackPicker, "powers")
    keeper.type("Search", "Blast")
    keeper.click("Add and build…")
    cards = {each.accessibleName(): each for each in keeper.top.findChildren(Card)}
    assert cards["Boosts"].y() == cards["Limits"].y()
    assert cards["Boosts"].x() < cards["Limits"].x()


def test_a_ready_built_power_is_listed_at_what_it_then_costs(keeper):
    open_over(keeper, make_hero(scale=8), PackPicker, "powers")
    keeper.type("Search", "Heat vision")
    tag = keeper.top.list.current.tag
    keeper.click("Add")
    assert tag == f"Ready-built · {counted(sheet_of(keeper.value).ledger.spent, 'point')}"


def test_the_build_dialog_opens_a_powers_rule_and_a_limits(keeper):
    open_over(keeper, make_hero(powers=[make_power("blast")]), BuildDialog, 0)
    asked = []
    keeper.window.findChild(RuleLinks).wanted.connect(lambda _, key: asked.append(key))
    tiring, read = keeper.find("Tiring"), keeper.find("Read the rule")
    QTest.keyClick(tiring, Qt.Key.Key_F1)
    read.click()
    assert asked == ["limit:tiring", "power:blast"]
