from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.pack import Pack
from keeper.brightline.play import lineup
from keeper.burnbryte.character import new_character
from keeper.storage.campaigns import start_campaign
from keeper.ui.rolls.roll_panel import RollPanel
from keeper.ui.rules.dialog import RulesDialog
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.rule_links import RuleText, open_rule
from tests.makers import archetype_hero, make_power


def rules(keeper):
    return keeper.window.workspace.rules.tab()


def page(keeper):
    assert rules(keeper).isVisible()
    return rules(keeper).reader.toPlainText()


def click_link(keeper, words):
    reader = rules(keeper).reader
    cursor = reader.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    reader.setTextCursor(cursor)
    QTest.mouseClick(reader.viewport(), Qt.MouseButton.LeftButton, pos=reader.cursorRect().center())
    keeper.settle()


def look_up(keeper, words):
    """Type words into the Rolls tab's field for dice, which looks up anything else."""
    field = keeper.window.findChild(RollPanel).dice
    field.setText(words)
    QTest.keyClick(field, Qt.Key.Key_Return)
    keeper.settle()


def test_browsing_by_chapter_following_links_and_going_back(keeper):
    keeper.start_with(archetype_hero("brick"))
    keeper.pick("Look up a rule")
    for words in ("Conditions", "Reeling", "Hindered"):
        click_link(keeper, words)
    assert "Your speed is halved" in page(keeper)
    keeper.click("Back to the last rule")
    assert "switches off your sustained powers" in page(keeper)
    assert "keeper's rulings" in page(keeper).lower()
    keeper.click("Contents")
    assert "For the GM" in page(keeper)
    assert keeper.top is keeper.window


def test_searching_by_keyboard(keeper):
    keeper.start_with(archetype_hero("brick"))
    keeper.press("Ctrl+Shift+R")
    QTest.keyClicks(rules(keeper).search, "grab")
    keeper.press("Return")
    assert rules(keeper).place == "topic:grabs"
    keeper.click("Back to the last rule")
    assert rules(keeper).search.text() == "grab"
    keeper.press("Down", "Down", "Return")
    assert rules(keeper).place == "condition:grabbed"
    keeper.press("Backspace", "Escape")
    assert "For the GM" in page(keeper)


def test_a_name_opens_its_rule_and_other_words_are_searched_for(keeper):
    keeper.start()
    look_up(keeper, "prone")
    assert rules(keeper).place == "condition:prone"
    look_up(keeper, "<b>zzz")
    assert "No rule mentions “<b>zzz”" in page(keeper)


def test_ctrl_k_finds_a_rule(keeper):
    keeper.start_with(archetype_hero("brick"))
    keeper.press("Ctrl+K")
    QTest.keyClicks(QApplication.focusWidget(), "critical hits")
    keeper.press("Return")
    assert "DC 29" in page(keeper)


def test_a_heros_homebrew_is_marked_and_stays_text(keeper):
    markup = "<img src=x><a href='rule:topic:shine'>&amp;</a>"
    zap = {"id": "zäp%20#1", "name": "<i>Zap", "description": markup}
    pack = Pack(id="mine", name="<u>Mine", powers=[zap])
    hero = archetype_hero("brick").but(homebrew=[pack], powers=[make_power("mine/zäp%20#1")])
    keeper.start_with(hero)
    open_rule(keeper.page, "chapter:Powers")
    click_link(keeper, "<i>Zap")
    assert markup in page(keeper)
    assert "Homebrew: <u>Mine" in page(keeper)
    keeper.window.open([keeper.keep(archetype_hero("flyer", "Other"))])
    keeper.settle()
    assert "Zap" not in page(keeper)


def test_the_house_rule_appears_as_it_is_switched_on(keeper):
    keeper.start_with(archetype_hero("brick"))
    open_rule(keeper.page, "condition:reeling")
    assert "This is on" not in page(keeper)
    keeper.pick("House rule: a Reeling target who fails by 2 Steps goes Down")
    assert "This is on in the Play menu" in page(keeper)


def test_a_link_in_a_dialog_opens_rules_beside_it_once(keeper):
    keeper.start()
    dialog = Dialog(keeper.window, "Asking")
    text = RuleText("Reeling, <b>then</b> Down")
    dialog.add(text)
    dialog.present(text)
    keeper.settle()
    assert text.text() == "Reeling, <b>then</b> Down"
    QTest.mouseClick(text, Qt.MouseButton.LeftButton, pos=QPoint(8, text.height() // 2))
    (beside,) = dialog.findChildren(RulesDialog)
    assert beside.view.place == "condition:reeling"
    QTest.keyClick(text, Qt.Key.Key_Right)
    QTest.keyClick(text, Qt.Key.Key_Return)
    assert dialog.findChildren(RulesDialog) == [beside]
    assert beside.view.place == "condition:down"
    QTest.keyClick(beside.view.reader, Qt.Key.Key_Escape)
    assert not beside.isVisible()
    assert keeper.top is dialog
    dialog.reject()


def test_f1_on_a_stat_block_opens_the_rule_and_escape_comes_back(keeper):
    keeper.start_with(bestiary()["ghostlight"])
    links = {key for e in keeper.page.findChildren(RuleText) for key in e.links().values()}
    assert {"condition:grabbed", "condition:prone"} <= links
    tile = keeper.find("Guard")
    tile.setFocus()
    keeper.press("F1")
    assert rules(keeper).place == "defence:guard"
    keeper.press("Escape")
    assert tile.hasFocus()


def test_a_burn_bryte_page_has_its_own_rules(keeper):
    keeper.start_with(new_character("Luwe"))
    keeper.click("Read about Nova points")
    assert "you gain a Nova point" in page(keeper)
    keeper.click("Contents")
    assert "Burn Bryte" in page(keeper)
    keeper.window.open([keeper.keep(archetype_hero("brick"))])
    keeper.settle()
    assert "Brightline" in page(keeper)


def test_a_campaign_shows_its_own_packs_and_house_rule(keeper):
    for name in ("Ours", "Theirs"):
        keeper.keep(Pack(name=name, edges=[{"name": f"Knack of {name}"}]))
    campaign = Campaign(name="Harbour", packs=["ours"], reeling_goes_down=True)
    keeper.start(start_campaign(keeper.library / "Harbour", campaign))
    look_up(keeper, "knack")
    assert "Homebrew: Ours" in page(keeper)
    assert "Theirs" not in page(keeper)
    open_rule(keeper.page, "topic:harm")
    assert "This is on in Harbour" in page(keeper)


def test_a_combatants_menu_opens_their_conditions(keeper):
    hero = archetype_hero("brick").but(status={"conditions": ["prone"]})
    keeper.start_with(lineup.join(Encounter(name="Alley"), hero))
    keeper.click("Manage", within=keeper.find("The selected combatant"))
    keeper.pick("Read about Prone")
    assert rules(keeper).place == "condition:prone"


def test_a_skill_that_rolls_on_a_click_has_its_rule_among_its_options(keeper):
    keeper.start_with(archetype_hero("brick"))
    keeper.right_click("Notice")
    keeper.click("Read about Notice")
    assert keeper.top.findChild(RulesDialog).view.place == "skill:notice"
