"""The Rolls tab, its memory, and the messages beside the menus."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QListView, QPlainTextEdit

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.play.playthrough import play_through
from keeper.brightline.play.scene import scene_of
from keeper.brightline.text.high_points import high_points
from keeper.core.report import Report
from keeper.storage import error_log
from keeper.storage import rolls as store
from keeper.ui.session.page import SideTab
from keeper.ui.widgets.report_view import unparted
from keeper.ui.widgets.rule_links import RuleText
from tests.driver import words_in
from tests.makers import arclight, dana_holt, dummy, having, make_power, with_faces
from tests.playing import after, with_these


def panel_words(keeper):
    return words_in(keeper.window.workspace.rolls).replace("\N{NO-BREAK SPACE}", " ")


def page_of(keeper):
    return keeper.window.workspace.pages.page


def strike(keeper, villain, *faces, using=""):
    play = page_of(keeper).play
    offer = next(each for each in play.offers() if each.group == "attack" and using in each.label)
    scene, key = play.scene.joined_by(fighter_of(villain))
    keeper.will_roll(*faces)
    play.attack_now(offer, scene, [key])
    keeper.settle()


def test_a_result_leads_with_its_meaning_and_folds_the_working_away(keeper):
    keeper.start_with(dana_holt())
    strike(keeper, bestiary()["ghostlight"], 15, 13)
    words = panel_words(keeper)
    assert "\nHit\nGhostlight is Dinged and Rattled\n" in words
    assert "against DC 27" in words
    assert "d20 15" not in words
    keeper.click("Show working")
    assert "d20 15" in panel_words(keeper)

    keeper.click("Undo this roll")
    assert keeper.value == dana_holt()
    assert "Undone" in panel_words(keeper)
    assert not keeper.find_all("Undo this roll")


def test_a_key_figure_stays_with_its_label():
    assert unparted("18 against DC 25 (2 Steps)") == "18 against DC\xa025 (2\xa0Steps)"


def test_an_earlier_roll_opens_and_closes_by_keyboard(keeper):
    keeper.start_with(arclight()).will_roll(17, 18)
    keeper.click("Notice", "Notice")
    earlier = keeper.find("Earlier rolls", QListView)
    earlier.setFocus()
    earlier.setCurrentIndex(earlier.model().index(0))
    keeper.press("Return")
    assert "d20 17" in panel_words(keeper)
    keeper.click("Close this roll")
    assert "d20 17" not in panel_words(keeper)


def test_rolls_survive_a_restart_and_an_undone_one_stays_so(keeper):
    keeper.start_with(dana_holt())
    strike(keeper, bestiary()["ghostlight"], 15, 13)
    keeper.click("Undo this roll")
    before = keeper.window.session.rolls.rolls
    keeper.quit()
    keeper.start()
    assert keeper.window.session.rolls.rolls == before
    assert "Undone" in panel_words(keeper)


def test_each_page_shows_its_own_rolls(keeper):
    keeper.start_with(arclight()).click("Notice")
    first = keeper.window.session.navigator.document
    keeper.window.workspace.browser.show_bestiary()
    keeper.settle()
    assert "Notice" not in panel_words(keeper)
    keeper.window.session.navigator.show(first)
    keeper.settle()
    assert "Notice" in panel_words(keeper)


@pytest.mark.parametrize("damage", [(b"[", b"{"), (b"#123456", b"mauve"), (b"5.0", b"1e99")])
def test_damaged_rolls_are_logged_and_left_out(tmp_path, monkeypatch, damage):
    logged = []
    monkeypatch.setattr(error_log, "log", logged.append)
    path = tmp_path / "rolls.json"
    kept = store.FileRolls((store.LoggedRoll(Report("Ada", "Notice", colour="#123456"), 5.0),))
    store.save_rolls(path, kept)
    assert store.load_rolls(path) == kept
    path.write_bytes(path.read_bytes().replace(*damage))
    assert store.load_rolls(path) == store.FileRolls()
    assert "Reading the rolls" in logged[0]


def test_a_result_that_the_file_refuses_is_not_listed(keeper, monkeypatch):
    keeper.start_with(dana_holt()).will_roll(1)
    monkeypatch.setattr(page_of(keeper).document, "apply", lambda *_: False)
    page_of(keeper).play.take_hit()
    keeper.settle()
    keeper.click("Roll to resist", "Apply")
    assert keeper.window.session.rolls.rolls == ()


def test_a_result_that_changes_nothing_has_no_apply(keeper):
    fight = after(with_these(dummy(), dana_holt()), "initiative", faces={1: 20, 2: 1})
    keeper.start_with(fight).will_roll(1)
    keeper.start_attack()
    keeper.click("Roll")
    assert not keeper.find_all("Apply")
    keeper.click("Done")
    assert "Dummy misses Dana Holt" in keeper.value.log[-1].public


def test_a_message_covers_no_control_and_moves_nothing(keeper):
    keeper.start_with(arclight())
    window = keeper.window
    before = window.workspace.geometry()
    window.session.navigator.say("It is a very long message. " * 30, undoable=True)
    keeper.settle()

    def area(widget):
        return QRect(widget.mapTo(window, QPoint()), widget.size())

    buttons = [each for each in window.findChildren(QAbstractButton) if each.isVisible()]
    others = [each for each in buttons if not window.message.isAncestorOf(each)]
    assert not any(area(each).intersects(area(window.message)) for each in others)
    assert window.workspace.geometry() == before
    keeper.click("Read the whole message")
    assert keeper.words.count("It is a very long message.") == 30


def test_a_roll_leaves_the_tab_and_the_focus_with_someone_who_is_writing(keeper, monkeypatch):
    keeper.start_with(arclight())
    page, side = page_of(keeper), keeper.window.workspace.side
    monkeypatch.setattr(page, "side_tabs", lambda: [SideTab("Jotter", QPlainTextEdit)])
    page.side_tabs_changed.emit()
    keeper.window.session.navigator.side_tab_wanted.emit("Jotter")
    side.widget("Jotter").setFocus()
    keeper.click("Notice")
    assert (side.title, side.widget("Jotter").hasFocus()) == ("Jotter", True)
    assert "Notice" in side.roll_strip.line.text()
    keeper.click("See the roll")
    assert side.title == "Rolls"


def test_new_session_offers_the_high_points_that_stand(keeper):
    keeper.start_with(dana_holt())
    strike(keeper, bestiary()["cinderjack"], 20, 1)
    keeper.click("Undo this roll")
    strike(keeper, bestiary()["ghostlight"], 20, 1)
    keeper.click("New Session")
    assert "Dana Holt put Ghostlight Down." in keeper.words
    keeper.click("Cancel")
    assert not keeper.value.story.journal
    keeper.click("New Session", "Start, and add these to the journal")
    (entry,) = keeper.value.story.journal
    assert "landed a critical hit on Ghostlight" in entry.text
    assert "Cinderjack" not in entry.text


def test_only_the_last_evening_and_the_last_try_at_an_action_count():
    day = 24 * 60 * 60
    points = [
        store.HighPoints(("Undone.",), 9 * day + 3, "c", undone=True),
        store.HighPoints(("Rerolled.",), 9 * day + 2, "b"),
        store.HighPoints(("Went Down.",), 9 * day + 1, "b"),
        store.HighPoints(("First.",), 9 * day, "a"),
        store.HighPoints(("Last week.",), 2 * day, "z"),
    ]
    assert store.last_evening(points).sentences == ["First.", "Rerolled."]


def test_the_dice_field_looks_a_word_up(keeper):
    keeper.start_with(arclight()).type("Roll dice", "dinged")
    keeper.press("Return")
    side = keeper.window.workspace.side
    assert side.title == "Rules"
    assert "Dinged" in side.widget("Rules").reader.toPlainText()


def test_a_heros_rolls_in_a_fight_are_their_high_points(keeper):
    fight = with_these(dana_holt().but(id="dana"), dummy())
    keeper.start_with(after(fight, "initiative", faces={1: 20, 2: 1})).will_roll(20, 1)
    keeper.start_attack()
    keeper.click("Roll", "Apply")
    assert "Dana Holt put Dummy Down." in keeper.window.session.rolls.last_evening("dana").sentences
    keeper.press("Ctrl+Z")
    assert keeper.window.session.rolls.last_evening("dana") is None


def test_high_points_never_name_someone_hidden():
    fight = lineup.join(with_these(dana_holt().but(id="dana")), dummy("Lurker"), hidden=True)
    attack = MakeAttack(actor=1, attack=0, targets=(2,), overruled=True)
    result = with_faces(play_through(scene_of(fight), attack), [20, 1])
    assert high_points(result) == {"dana": ("Dana Holt landed a critical hit with Strike.",)}


def tab_to(keeper, name, key="Tab", most=6):
    target = keeper.find(name)
    for _ in range(most):
        keeper.press(key)
        if target.hasFocus():
            return
    pytest.fail(f"{key} doesn't reach {name}")


def test_tab_reaches_the_links_of_an_opened_roll(keeper):
    keeper.start_with(arclight()).will_roll(17, 18)
    keeper.click("Notice", "Notice")
    earlier = keeper.find("Earlier rolls", QListView)
    earlier.setFocus()
    earlier.setCurrentIndex(earlier.model().index(0))
    keeper.press("Return")
    tab_to(keeper, "Copy this roll")
    tab_to(keeper, "Close this roll")
    keeper.press("Space")
    assert "d20 17" not in panel_words(keeper)
    assert earlier.hasFocus()


def test_tab_reaches_a_messages_buttons_and_undo_gives_the_focus_back(keeper):
    keeper.start_with(dana_holt()).step("Dinged")
    keeper.window.session.navigator.say("It is a very long message. " * 30, undoable=True)
    keeper.find("Roll dice").setFocus()
    tab_to(keeper, "Read the whole message")
    tab_to(keeper, "Undo", most=1)
    keeper.press("Space")
    assert keeper.value == dana_holt()
    pages = keeper.window.workspace.pages
    assert pages.isAncestorOf(keeper.window.focusWidget())


def test_a_message_goes_with_the_next_edit_or_roll(keeper):
    keeper.start_with(dana_holt()).step("Dinged")
    message = keeper.window.message
    keeper.press("Ctrl+Z")
    assert message.isVisible()
    keeper.click("Notice")
    assert not message.isVisible()
    keeper.click("Copy the latest roll")
    assert message.isVisible()
    keeper.page.document.apply("Rename", lambda hero: hero.but(name="Dee"))
    assert not message.isVisible()


def test_a_roll_below_another_tab_leads_with_its_total_and_is_whole(keeper):
    keeper.start_with(dana_holt()).side_tab("Story")
    strike(keeper, bestiary()["ghostlight"], 15, 13)
    side = keeper.window.workspace.side
    assert side.roll_strip.result.text() == "23 · Hit · Ghostlight is Dinged and Rattled"
    for label in (side.roll_strip.result, side.roll_strip.line):
        assert label.height() >= label.heightForWidth(label.width())


@pytest.mark.parametrize("change", [{"forms_off": ["suit"]}, {"conditions": ["impaired"]}])
def test_a_reroll_is_barred_by_a_change_that_it_would_undo_or_count(keeper, change):
    keeper.start_with(having(make_power("blast", 10, form="Suit"), status={"shine": 2}))
    strike(keeper, bestiary()["ghostlight"], 2, using="Blast")
    assert keeper.find("Spend Shine to reroll").isEnabled()
    keeper.page.document.apply("Change", lambda hero: hero.but(status=hero.status.but(**change)))
    keeper.settle()
    assert not keeper.find("Spend Shine to reroll").isEnabled()
    assert "Too much has changed since that roll." in panel_words(keeper)


def take_offer(keeper, words):
    play = page_of(keeper).play
    play.start(next(each for each in play.offers() if words in each.label))
    keeper.settle()


def test_recovery_and_a_new_session_are_listed(keeper):
    status = {"shine": 1, "dinged": 2, "conditions": ["reeling"]}
    keeper.start_with(having(edges=["second-wind"], status=status))
    take_offer(keeper, "shake off Reeling")
    take_offer(keeper, "Second Wind")
    keeper.click("New Session", "Start, and add these to the journal")
    session, wind, shaken = keeper.window.session.rolls.reports
    assert (session.title, session.is_divider) == ("New Session", True)
    assert "Second Wind" in wind.title
    assert "Dinged" in wind.story
    assert shaken.title == "Spend Shine to shake off Reeling"


def test_a_helper_is_named_once_and_no_word_of_its_name_is_a_link(keeper):
    keeper.start_with(having(make_power("summon", 8, label="Combat drone"), name="Ironwake"))
    take_offer(keeper, "Combat drone")
    shown = [e for e in keeper.window.workspace.rolls.findChildren(RuleText) if e.isVisible()]
    assert [(e.text(), e.links()) for e in shown] == [("Ironwake's Combat drone appears.", {})]


def test_a_roll_leaves_the_tab_in_front_where_it_is(keeper):
    keeper.start_with(dana_holt()).side_tab("Story")
    story = keeper.window.workspace.side.widget("Story")
    corner = story.mapToGlobal(QPoint())
    keeper.click("Notice")
    assert story.mapToGlobal(QPoint()) == corner


def test_rolls_says_while_real_dice_are_on(keeper):
    keeper.start_with(dana_holt())
    keeper.pick("Everyone rolls real dice")
    assert "Real dice is on" in panel_words(keeper)
    keeper.pick("Keeper rolls for everyone")
    assert "Real dice is on" not in panel_words(keeper)
