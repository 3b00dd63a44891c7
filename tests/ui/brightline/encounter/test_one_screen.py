"""The Fight tab: the turn order, everyone's numbers, and the card of whoever is up."""

import pytest
from PySide6.QtWidgets import QScrollArea

from keeper.brightline.content.bestiary import bundled_encounter
from keeper.brightline.model.encounter import Clock, Encounter
from keeper.brightline.play import lineup
from keeper.ui.brightline.encounter.card_rows import AttackButton
from keeper.ui.brightline.encounter.fitted_names import name_within
from tests.driver import words_in
from tests.makers import arclight, dana_holt
from tests.playing import after

POUNCE = "Attack: Pounce, +10 v. Guard, DC 23 Durability"


@pytest.fixture
def fight():
    """Ghostlight has the turn, before two Scorch Flickers, Arclight and Dana Holt."""
    encounter = bundled_encounter("checkpoint-north-7")
    cast = [each.but(square=None) for each in encounter.combatants]
    encounter = encounter.but(board=None, fog=None, combatants=cast)
    for hero in (arclight(), dana_holt()):
        encounter = lineup.join(encounter, hero)
    encounter = encounter.but(combatants=[each.but(hidden=False) for each in encounter.combatants])
    return after(
        encounter, "initiative", faces={e.key: 21 - 3 * e.key for e in encounter.combatants}
    )


def cards(keeper):
    return [text for (text,) in keeper.cells("Turn order")]


def attacks(keeper):
    return [e.content.name for e in keeper.page.findChildren(AttackButton) if e.isVisible()]


def test_the_turn_order_has_a_card_for_each_who_fights(keeper, fight):
    keeper.start_with(fight.changing_status(5, lambda s: s.gaining("dazzled").but(dinged=2)))
    ghostlight, flickers, hurt, _ = cards(keeper)
    assert ghostlight == "Ghostlight · Their turn · Initiative 28"
    assert flickers.startswith("Scorch Flicker × 2 · Next")
    assert hurt.startswith("Arclight · Hero · Dinged 2, ")
    assert "Dazzled · Shine 1" in hurt
    assert "Not fighting: Patrol Officer Ruth Okonjo" in keeper.words
    keeper.press("H")
    assert cards(keeper)[0].startswith("Ghostlight · Hidden · Their turn")


def test_whoever_is_up_shows_every_attack_and_a_click_starts_one(keeper, fight):
    keeper.start_with(fight)
    assert attacks(keeper) == ["Bite of Light", "Pounce"]
    assert "Cannot be: Grabbed" in keeper.words
    keeper.will_roll(*[1] * 9)
    keeper.click(POUNCE, "Roll")
    keeper.press("Return")
    assert any("Pounce" in each.text for each in keeper.value.log)


def test_selecting_someone_else_shows_them_with_a_way_back(keeper, fight):
    keeper.start_with(fight).find("Turn order").setFocus()
    keeper.press("Down", "Down")
    assert attacks(keeper) == ["Blast", "Magnet", "Strike", "Hurl"]
    assert [each.name for each in keeper.find("Combatants").selected] == ["Arclight"]
    keeper.click("‹ Back to Ghostlight's turn")
    assert (keeper.find_all(POUNCE) != [], "Back to" in keeper.words) == (True, False)
    keeper.press("Shift+Down")
    assert "Ghostlight and 2 others" in keeper.words
    keeper.press("Escape", "N")
    assert [each.name for each in keeper.find("Turn order").selected] == ["Scorch Flicker × 2"]


def test_a_roll_leaves_the_panel_folded_until_it_is_asked_for(keeper, fight):
    hero = keeper.keep(dana_holt().but(name="Other", id="other"))
    side = keeper.start_with(fight).window.workspace.side
    keeper.click("Party check")
    keeper.pick("Notice")
    assert not side.isVisible()
    assert "Arclight" in words_in(keeper.find("The action"))
    keeper.click("Rolls")
    assert side.isVisible()
    assert "Notice" in keeper.roll
    keeper.click("Rolls")
    keeper.click_in_library(hero)
    assert side.isVisible()


def test_a_wide_window_keeps_the_panel_beside_the_fight(keeper, fight):
    keeper.start_with(fight).window.resize(1920, 1080)
    keeper.settle()
    assert keeper.window.workspace.side.isVisible()


def test_a_scene_with_no_villains_lists_a_heros_checks(keeper):
    keeper.start_with(lineup.join(Encounter(name="Gala"), arclight()))
    assert "Sleight of Hand +6" in keeper.words
    keeper.will_roll(10)
    keeper.click("Sleight of Hand", "Roll")
    assert "16" in keeper.roll


def test_a_clock_is_shown_to_the_players_and_follows_undo(keeper, fight):
    keeper.start_with(fight.but(clocks=()))
    keeper.page.document.apply("Add", lambda e: e.but(clocks=[Clock(name="Bomb", rounds=3)]))
    keeper.settle()
    assert "Bomb 3 rounds" in keeper.words
    keeper.click("Show clock 1 to the players")
    assert keeper.words.count("Take") == 1
    keeper.click("Take away: The clock “Bomb”")
    assert keeper.find_all("Show clock 1 to the players")
    keeper.press("Ctrl+Z")
    assert "Bomb" not in keeper.words


@pytest.mark.parametrize(
    ("width", "size"), [(1366, "Usual"), (1366, "Largest"), (900, "Larger"), (620, "Usual")]
)
def test_the_columns_fit(keeper, fight, width, size):
    keeper.start_with(fight).window.resize(width, 768)
    keeper.pick(size)
    for scroll in keeper.page.findChildren(QScrollArea):
        if layout := scroll.widget().layout():
            assert layout.minimumSize().width() <= scroll.viewport().width()


def is_whole(widget):
    return widget.visibleRegion().boundingRect().height() == widget.height()


def test_the_whole_panel_is_in_sight_on_each_turn_on_a_laptop(keeper, fight):
    for number in range(5):
        fight = lineup.join(fight, arclight().but(name=f"Extra {number}", id=f"extra-{number}"))
    keeper.start_with(fight).window.resize(1366, 740)
    for _ in range(4):
        keeper.settle()
        assert is_whole(keeper.find("The action").findChild(QScrollArea).widget())
        targets = keeper.find("Targets")
        assert (
            targets.viewport()
            .rect()
            .contains(targets.visualItemRect(targets.currentItem()).center())
        )
        keeper.click("Next turn")


def test_the_panel_grows_to_show_a_whole_suggestion(keeper, fight):
    keeper.start_with(fight).window.resize(1366, 740)
    keeper.will_roll(*[15] * 9)
    keeper.click("Suggest")
    keeper.wait_for(lambda: not keeper.is_working)
    keeper.settle()
    assert "Suggested" in keeper.words
    assert is_whole(keeper.find("The action").findChild(QScrollArea).widget())


def test_an_empty_brief_gives_its_room_to_the_numbers(keeper, fight):
    keeper.start_with(fight).window.resize(1366, 740)
    keeper.settle()
    before = keeper.find("Combatants").height()
    keeper.page.document.apply("Clear", lambda e: e.with_brief(""))
    keeper.settle()
    assert keeper.find("Combatants").height() > 2 * before
    assert keeper.find_all("Write one")


def test_a_bystander_with_no_figures_has_no_zeros(keeper, fight):
    rows = keeper.start_with(fight).cells("Combatants")
    (ruth,) = [each for each in rows if "Okonjo" in each[1]]
    assert list(ruth[2:7]) == [""] * 5


@pytest.mark.parametrize("ending", ["", " 12", " × 3", " #2 × 3"])
def test_a_long_name_is_cut_at_its_end_and_keeps_its_number(keeper, ending):
    keeper.start()
    cut = name_within(f"Patrol Officer Ruth Okonjo{ending}", 130)
    assert cut.startswith("Patrol")
    assert cut.endswith(f"…{ending}")
    assert cut.partition("…")[0].split()[-1] in ("Patrol", "Officer", "Ruth")


def test_the_card_stays_on_whoever_was_just_marked_down(keeper, fight):
    keeper.start_with(fight).find("Turn order").setFocus()
    keeper.press("N", "N")
    keeper.find("Turn order").select([0])
    assert "Back to Arclight's turn" in keeper.words
    keeper.click("Down")
    fallen = [each.name for each in keeper.value.combatants if "down" in each.status.conditions]
    assert fallen == ["Ghostlight"]
    assert [each.name for each in keeper.find("Turn order").selected] == ["Ghostlight"]
    keeper.click("Down")
    assert not any("down" in each.status.conditions for each in keeper.value.combatants)
    keeper.click("Down")
    keeper.page.controller.next_turn()
    assert not any(each.startswith("Ghostlight") for each in cards(keeper))
