"""The Hero tab at the table: attacks, conditions, powers and helpers."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QListWidget, QWidget

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.play.scene import OWNER
from keeper.burnbryte.character import Character
from keeper.storage.settings import load_settings
from keeper.ui.brightline.hero.attacks_card import AttacksCard
from keeper.ui.brightline.hero.play_rows import AttackRow
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.widgets.card_columns import Arrangement, CardColumns
from keeper.ui.widgets.group_box import GroupBox
from keeper.ui.widgets.layout import Card
from keeper.ui.widgets.rule_links import RuleLinks
from keeper.ui.widgets.switch import Switch
from tests.makers import archetype_hero, dana_holt, dummy, having, make_power


def pilot(**fields):
    return having(
        make_power("blast", 10, label="Repulsor", form="Suit", suite="Weapons", limits=["gadget"]),
        make_power("summon", 8, label="Drone"),
        make_power("snare", 10, label="Foam", form="Suit", suite="Weapons", active=False),
        make_power("protection", 6, form="Suit", limits=["gadget"]),
        make_power("flight", 6, label="Jets", form="Suit"),
        name="Ada",
        **fields,
    )


def attacks(keeper):
    rows = sorted(keeper.page.findChildren(AttackRow), key=lambda each: each.at)
    return [each.item.content.name for each in rows]


def targets(keeper):
    view = keeper.find("Targets", QListWidget)
    return [view.item(at).text().split(" · ")[0] for at in range(view.count())]


def aim_at(keeper, name):
    keeper.click("Target: none")
    keeper.pick("Choose a target")
    keeper.type("Search targets", name)
    keeper.click("Choose")


def rules_opened(keeper):
    opened = []
    keeper.window.findChild(RuleLinks).wanted.connect(lambda _, key: opened.append(key))
    return opened


def test_the_same_attack_again_takes_one_action(keeper):
    keeper.start_with(dana_holt()).will_roll(10, 20, 10, 20)
    keeper.click("Attack options: Strike")
    keeper.type("Search targets", "ghost")
    keeper.click("Roll")
    assert keeper.find_all("Target: Ghostlight")

    keeper.click("Attack again")

    assert keeper.top is keeper.window
    assert [(each.name, each.harm.dinged) for each in keeper.value.others] == [("Ghostlight", 2)]
    assert "Ghostlight: Dinged 2" in keeper.words
    keeper.press("Ctrl+Z")
    assert "Ghostlight: Dinged 1" in keeper.words


def test_with_no_target_attack_just_rolls(keeper):
    keeper.start_with(dana_holt()).will_roll(10)
    keeper.click("Attack: Strike")
    assert keeper.top is keeper.window
    assert "18" in keeper.roll


def test_a_target_who_is_down_has_attack_ask_for_another(keeper):
    keeper.start_with(dana_holt()).will_roll(20, 1)
    aim_at(keeper, "ghost")
    keeper.click("Attack: Strike")
    assert "down" in keeper.value.others[0].harm.conditions
    assert not keeper.find_all("Attack again")
    keeper.click("Next target…")
    assert "Ghostlight is Down. Who is next?" in keeper.words
    assert keeper.find_all("Search targets")


def test_the_bonus_on_show_counts_and_names_what_is_true_only_now(keeper):
    keeper.start_with(archetype_hero("speedster")).will_roll(1)
    first = keeper.find("Strike").content
    assert "With Strike First +" in first.detail + keeper.words
    assert "Strike First · 1 left" in keeper.words
    keeper.click("Attack: Strike")
    later = keeper.find("Strike").content
    assert int(later.figures[0][0]) < int(first.figures[0][0])
    assert "Strike First" not in later.detail
    assert "Strike First · 0 left" in keeper.words


def test_attacks_are_best_first_and_stay_put_in_play(keeper):
    keeper.start_with(pilot())
    order = attacks(keeper)
    assert order[:2] == ["Repulsor", "Foam"]
    for name in ("Switch Foam on", "Add Rattled", "Switch Suit off"):
        keeper.click(name)
        assert attacks(keeper) == order


def test_a_player_sees_no_villain_until_they_ask(keeper):
    keeper.keep(dummy("The Mastermind"))
    keeper.start_with(dana_holt()).click("Attack options: Strike")
    cast = {"The Mastermind", *(each.name for each in bestiary().values())}
    assert cast.isdisjoint(targets(keeper))
    for query in ("a", "mook"):
        keeper.type("Search targets", query)
        assert cast.isdisjoint(targets(keeper))
    keeper.type("Search targets", "")
    keeper.click("Show every villain")
    assert {"The Mastermind", "Ghostlight"} <= set(targets(keeper))


def test_reading_a_conditions_rule_takes_one_action(keeper):
    opened = rules_opened(keeper.start_with(dana_holt(status={"conditions": ["prone"]})))
    keeper.click("About Prone")
    assert opened == ["condition:prone"]


@pytest.mark.parametrize(
    ("name", "key"),
    [("Tech", "skill:tech"), ("Evade", "defence:evade"), ("Jets", "power:flight")],
)
def test_f1_opens_the_rule_of_what_has_the_focus(keeper, name, key):
    opened = rules_opened(keeper.start_with(pilot()))
    keeper.find(name).setFocus()
    keeper.press("F1")
    assert opened == [key]


def test_a_right_click_on_a_number_offers_its_rule(keeper):
    opened = rules_opened(keeper.start_with(dana_holt()))
    keeper.right_click("Tech")
    keeper.click("Read the rule")
    assert opened == ["skill:tech"]


def test_an_attack_that_can_win_comes_before_one_that_only_hampers(keeper):
    keeper.start_with(having(make_power("snare", 10), make_power("blast", 9)))
    assert attacks(keeper)[:2] == ["Blast", "Snare"]


def test_a_prone_targets_bonus_is_on_show(keeper):
    keeper.start_with(dana_holt()).will_roll(1)
    keeper.click("Attack options: Strike")
    keeper.type("Search targets", "gravel")
    keeper.click("Add a condition")
    keeper.pick("Prone")
    keeper.click("Roll")
    strike = keeper.find("Strike").content
    assert strike.figures[0] == ("+13", "v. Guard")
    assert "With Prone target +5" in strike.detail + keeper.words


def test_a_condition_says_what_it_switched_off_and_how_to_end_it(keeper):
    keeper.start_with(pilot()).click("Add Rattled")
    assert "you may move or act" in keeper.words
    assert "It switched off Jets." in keeper.words
    assert keeper.find("Jets").content.note == "Off since you were Rattled"
    keeper.click("Spend Shine to shake off Rattled")
    assert keeper.find("Jets").content.note == "Still off"
    keeper.click("Switch Jets on")
    assert keeper.find("Jets").content.note == ""


def test_a_form_is_one_box_and_only_what_is_worth_switching_has_a_switch(keeper):
    keeper.start_with(pilot())
    assert [each.accessibleName() for each in keeper.page.findChildren(GroupBox)] == ["Suit"]
    switches = {e.accessibleName() for e in keeper.page.findChildren(Switch) if e.isVisible()}
    assert switches == {"Switch Suit off", "Switch Jets off"}


def test_a_power_with_no_rank_left_is_not_shown_as_on(keeper):
    keeper.start_with(having(make_power("flight", 2, limits=["fading"], faded=2)))
    assert keeper.find("Flight").content.note == "Faded to nothing"
    assert not keeper.find_all("Switch Flight off")


def test_a_helper_has_a_row_and_attacks_the_cards_target(keeper):
    keeper.start_with(pilot()).will_roll(19, 1)
    aim_at(keeper, "ghost")
    keeper.click("Bring: Drone")
    assert "Drone Unhurt · Durability 8 · Strike" in keeper.words
    keeper.click("Attack with Ada's Drone")
    assert "Ghostlight" in [each.name for each in keeper.value.others]


def test_what_says_nothing_is_out_of_sight_but_in_reach(keeper):
    keeper.start_with(dana_holt())
    assert not {"Check Penalty 0", "Mook", "Build"} & set(keeper.words.splitlines())
    keeper.click("Add a condition")
    keeper.pick("Count as a Mook")
    assert keeper.value.status.mook
    keeper.click("Remove Mook", "More actions")
    keeper.pick("Leap is Nullified")
    assert not keeper.value.status.mook
    assert keeper.find("Leap").content.note == "Nullified"


def test_no_card_floats_over_another_in_a_wide_window(keeper):
    keeper.start_with(dana_holt()).window.resize(1920, 1080)
    keeper.settle()
    keeper.step("Dinged")
    areas = [each.geometry() for each in keeper.page.findChildren(Card) if each.isVisible()]
    assert len(areas) == 6
    assert not any(a.intersects(b) for at, a in enumerate(areas) for b in areas[:at])


def test_an_arrangement_cannot_leave_a_card_without_a_place(qtbot):
    qtbot.addWidget(parent := QWidget())
    one, other = QWidget(parent), QWidget(parent)
    with pytest.raises(ValueError, match="every card"):
        CardColumns([Arrangement(900, [(1, [one, other])]), Arrangement(0, [(1, [one])])], parent)


def test_a_row_is_repainted_when_the_pointer_leaves_it_under_a_menu(keeper, monkeypatch):
    stealth = keeper.start_with(dana_holt()).find("Stealth")
    painted = []
    monkeypatch.setattr(stealth, "draw", painted.append)
    # With a menu open, Qt sends this and not the HoverLeave that it repaints for.
    QApplication.sendEvent(stealth, QEvent(QEvent.Type.Leave))
    keeper.settle()
    assert painted


def test_a_one_click_attack_asks_for_real_dice_and_can_be_cancelled(keeper):
    keeper.start_with(dana_holt()).pick("Everyone rolls real dice")
    aim_at(keeper, "ghost")
    keeper.click("Attack: Strike", "Cancel")
    assert keeper.value == dana_holt()
    assert not keeper.find_all("Attack again")
    for dinged, name in enumerate(("Attack: Strike", "Attack again"), 1):
        keeper.click(name)
        keeper.type("Faces", 10)
        keeper.click("Use it")
        assert "Ghostlight" in keeper.words
        keeper.type("Faces", 20)
        keeper.click("Use it")
        assert keeper.top is keeper.window
        assert "rolling 18" in keeper.roll
        assert f"Ghostlight: Dinged {dinged}" in keeper.words
        assert keeper.find_all("Attack again")


def test_the_menu_says_that_ctrl_e_goes_to_build(keeper):
    keeper.start_with(dana_holt()).pick("Go to Build")
    bar = keeper.page.tab_bar
    assert (bar.isVisible(), bar.tabText(bar.currentIndex())) == (True, "Build")


def test_a_page_with_one_tab_shows_no_tabs_and_the_menu_follows_edit(keeper):
    keeper.start_with(Character(name="Vex")).press("Ctrl+E")
    assert not keeper.page.tab_bar.isVisible()
    keeper.pick("Finish editing")
    assert not keeper.page.editing


def strong():
    return having(make_power("enhance", 6, label="Servos", target="might"), make_power("flight", 2))


def test_numbers_that_a_stopped_power_lowers_say_so_until_one_click_restores_them(keeper):
    keeper.start_with(strong()).click("Add Rattled")
    assert (keeper.find("Might").content.ink, keeper.find("Might").content.detail) == ("bad", "6")
    assert "Lower with Servos off" in keeper.find("Might").toolTip()
    assert keeper.find("Strike").content.ink == "bad"
    keeper.click("Spend Shine to shake off Rattled")
    assert "Still off: Servos and Flight." in keeper.words
    keeper.click("Switch back on")
    assert all(each.active for each in keeper.value.powers)
    assert keeper.find("Might").content.ink == "text"


def test_a_tick_by_mistake_can_be_taken_back_with_all_that_it_cost(keeper):
    keeper.start_with(pilot()).click("Bring: Drone")
    before = keeper.value
    keeper.click("Add Rattled", "Remove Rattled", "Undo the tick")
    assert before.others
    assert (keeper.value.others, keeper.value.powers) == (before.others, before.powers)


def test_the_target_is_saved_for_the_next_start(keeper):
    aim_at(keeper.start_with(dana_holt()), "ghost")
    (saved,) = load_settings().targets.values()
    assert list(saved.values()) == ["Ghostlight"]


def test_a_saved_target_is_aimed_at_when_the_hero_is_opened(keeper):
    aim_at(keeper.start_with(dana_holt()), "ghost")
    shown = keeper.page.findChild(AttacksCard)
    play = PlayController(keeper.page, shown._play.session, shown._play.source)
    AttacksCard(shown._hero, play).setParent(keeper.page)
    assert play.memory.names_for(OWNER) == ["Ghostlight"]


def test_forgetting_a_targets_harm_leaves_them_the_target(keeper):
    keeper.start_with(dana_holt()).will_roll(20, 1)
    aim_at(keeper, "ghost")
    keeper.click("Attack: Strike", "Target: Ghostlight · Down")
    keeper.pick("Forget Ghostlight's harm")
    assert "Ghostlight is unhurt again." in keeper.words
    assert keeper.find_all("Target: Ghostlight")


def test_a_strong_affliction_comes_before_weaker_basic_attacks(keeper):
    keeper.start_with(
        having(make_power("snare", 10), abilities={"might": 7, "aim": 4, "combat": 4})
    )
    assert attacks(keeper)[0] == "Snare"


def test_of_two_feeble_attacks_the_one_that_hits_comes_first(keeper):
    keeper.start_with(archetype_hero("gadgeteer", "Ironwake").but(scale=11))
    assert attacks(keeper)[-2:] == ["Hurl", "Strike"]
