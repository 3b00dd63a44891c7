import pytest
from PySide6.QtWidgets import QApplication

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.encounter import Encounter, Hazard
from keeper.brightline.play import lineup
from keeper.brightline.play.scene import combatant_fighter
from keeper.storage.files import load, save
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from tests.makers import dana_holt
from tests.playing import after


def add(keeper, *queries):
    keeper.click("Add…")
    for query in queries:
        keeper.type("Search", query)
        keeper.press("Return")
    keeper.click("Close")


def standing(encounter, heroes):
    return [
        each
        for each in encounter.combatants
        if each.is_hero == heroes
        and combatant_fighter(each).attacks
        and "down" not in each.status.conditions
    ]


def take_a_turn(keeper):
    """By keyboard, with the attack and the target that Keeper puts first."""
    keeper.find("Combatants").setFocus()
    if keeper.value.current in standing(keeper.value, True) + standing(keeper.value, False):
        keeper.press("Return", "Return")
        while keeper.find_all("Roll for them"):
            keeper.press("Return")
        rerolls = [each for each in keeper.find_all("Spend Shine to reroll") if each.isEnabled()]
        keeper.click(*rerolls[:1])
        while keeper.find_all("Roll for them"):
            keeper.press("Return")
    keeper.press("N")
    if keeper.find_all("Regenerate"):
        keeper.press("Return")


def test_checkpoint_north_7_is_played_to_its_end_with_a_restart_mid_round(keeper):
    keeper.start().click("Run Checkpoint North-7")
    keeper.window.session.dice.random.seed(7)
    add(keeper, "brick", "blaster")
    keeper.click("Player view")
    players = keeper.window.findChild(PlayerWindow)
    assert [seat.name for seat in players.view.seats] == ["Brick", "Blaster"]
    keeper.find("Combatants").setFocus()
    keeper.press("Ctrl+A", "H")
    assert len(players.view.seats) == 5
    assert "Scorch Flicker × 2" in [seat.name for seat in players.view.seats]
    keeper.click("Roll Initiative")
    keeper.type("Brick: total", 22)
    keeper.click("Roll")
    assert "Brick rolls 22 for Initiative." in players.view.rolls
    for _ in range(2):
        take_a_turn(keeper)
    mid_round = keeper.value
    assert mid_round.round == 1

    keeper.quit()
    assert keeper.start().value == mid_round
    keeper.window.session.dice.random.seed(8)
    while standing(keeper.value, False):
        assert keeper.value.round < 20
        take_a_turn(keeper)
    keeper.wrap_up(saves=False)
    assert (keeper.saved.round, len(standing(keeper.saved, True))) == (0, 2)
    keeper.tab("Log")
    keeper.click("Copy the log")
    assert "with Bite of Light" in QApplication.clipboard().text()


def test_files_and_folders_are_dragged_in_followed_and_written_back(keeper):
    dana = keeper.keep(dana_holt())
    ghost = keeper.keep(bestiary()["ghostlight"], "Villains/Strays")
    keeper.start_with(Encounter(name="Alley")).drop(dana, ghost.parent)
    add(keeper, "2 × scorch")
    assert [row[1].partition(",")[0] for row in keeper.cells("Combatants")] == [
        "Dana Holt",
        "Ghostlight",
        "Scorch Flicker × 2",
    ]
    keeper.step("Dinged", 2)
    assert load(dana) == dana_holt()
    save(
        dana,
        dana_holt().but(defence_ranks=dana_holt().defence_ranks | {"evade": 3}),
        overwrite=True,
    )
    ghost.unlink()
    keeper.list_again()
    assert keeper.cells("Combatants")[0][2:8:5] == ["5", "2"]
    assert keeper.value.get(2).character == bestiary()["ghostlight"]
    assert "no file" not in keeper.words
    keeper.open_wrap_up(ends=False)
    assert "Dana Holt: Dinged 0 → 2" in keeper.words
    keeper.click("Wrap up")
    assert load(dana).status.dinged == 2
    keeper.open_wrap_up(ends=False, saves=False, then="a new scene")
    keeper.type("New scene's name", "Rooftops")
    keeper.click("Wrap up")
    assert [(each.name, each.status.dinged) for each in keeper.saved.combatants] == [
        ("Dana Holt", 2)
    ]
    keeper.click("More")
    keeper.pick("Catch Your Breath")
    assert "Dana Holt: Dinged 2 → 1" in keeper.words


def test_a_hazard_a_latecomer_reordering_and_the_odds_table(keeper):
    static = Hazard(name="Static", check="nerve", difficulty=30, condition="dazzled")
    keeper.start_with(Encounter(name="Alley", hazards=[static]))
    add(keeper, "brick")
    keeper.will_roll(10, 1, 2, 20)
    keeper.click("Roll Initiative", "Roll", "Hazard")
    keeper.pick("Static")
    keeper.click("Roll")
    keeper.press("Ctrl+R")
    keeper.accept_result()
    assert keeper.cells("Combatants")[0][-2:] == ["0", "Dazzled"]
    add(keeper, "ghostlight")
    keeper.click("Roll")
    assert [each.name for each in keeper.value.combatants] == ["Ghostlight", "Brick"]
    keeper.find("Combatants").setFocus()
    keeper.press("Alt+Up")
    assert keeper.value.combatants[0] == keeper.value.current
    keeper.tab("Is it fair?")
    keeper.wait_for(lambda: "Brick's Strike on Ghostlight: +8 against Guard" in keeper.words)


def test_with_the_players_watching_an_ambush_stays_hidden_and_a_pounce_knocks_prone(keeper):
    keeper.start_with(Encounter(name="Alley")).click("Player view")
    add(keeper, "ghostlight", "brick")
    players = keeper.window.findChild(PlayerWindow)
    assert [seat.name for seat in players.view.seats] == ["Brick"]
    keeper.will_roll(15, 20)
    keeper.click("GM-only rolls")
    keeper.start_attack()
    keeper.click("Roll")
    keeper.choose("A hit also leaves", "Prone")
    keeper.click("Apply")
    assert (players.view.seats[0].conditions, players.view.rolls) == (("Prone",), ())
    assert keeper.saved.gm_only
    keeper.wrap_up(ends=False)
    assert load(keeper.library / "Heroes" / "Brick.json").status.conditions == ("prone",)


def on_the_tv(keeper):
    return [seat.name for seat in keeper.window.findChild(PlayerWindow).view.seats]


def lair():
    return lineup.join(Encounter(name="Lair"), bestiary()["the-hollow-king"])


def test_the_player_view_asks_before_showing_a_prepared_ambush(keeper):
    keeper.start_with(lineup.join(lair(), dana_holt())).click("Player view", "Only the heroes")
    assert on_the_tv(keeper) == ["Dana Holt"]
    assert "On the player view" in keeper.words
    keeper.press("Ctrl+Z", "Ctrl+Y")
    keeper.click("Player view", "Player view")
    assert on_the_tv(keeper) == ["Dana Holt"]
    keeper.press("Ctrl+Z")
    assert on_the_tv(keeper) == ["Dana Holt"]
    assert "Kept off the player view until you say so: The Hollow King" in keeper.words
    keeper.click("Show them")
    add(keeper, "hollow")
    assert on_the_tv(keeper) == ["The Hollow King", "Dana Holt"]


def test_the_player_view_blanks_with_its_file_and_follows_it_back(keeper):
    keeper.start(path := keeper.keep(lair())).click("Player view", "These too")
    keeper.press("Ctrl+W")
    assert on_the_tv(keeper) == []
    keeper.click_in_library(path)
    assert on_the_tv(keeper) == ["The Hollow King"]
    keeper.click("Hide")
    assert on_the_tv(keeper) == []


def test_the_party_goes_on_under_its_own_names_and_undo_shows_no_ambush(keeper):
    keeper.keep(lair())
    keeper.start_with(Encounter(name="Alley"))
    add(keeper, "speedster")
    keeper.click("Manage")
    keeper.pick("Rename")
    keeper.type("Name", "Quick")
    keeper.click("Rename", "Player view")
    keeper.wrap_up(ends=False, saves=False, then=lair().name)
    assert on_the_tv(keeper) == ["Quick"]
    keeper.press("Ctrl+Z")
    assert (keeper.value, on_the_tv(keeper)) == (lair(), [])


def test_writing_back_again_after_an_undo_finds_the_same_files(keeper):
    keeper.start_with(Encounter(name="Alley"))
    add(keeper, "2 × brick")
    for dinged in (1, 2):
        keeper.step("Dinged")
        keeper.wrap_up(ends=False)
        heroes = sorted((keeper.library / "Heroes").iterdir())
        assert [load(each).status.dinged for each in heroes] == [dinged, 0]
        keeper.press("Ctrl+Z")


def test_removing_whoever_has_the_turn_passes_over_the_down_and_is_logged(keeper):
    encounter = lineup.join(Encounter(name="Alley"), bestiary()["scorch-flicker"], 3)
    encounter = lineup.with_each(encounter, [1, 2, 3], apart=True)
    encounter = after(encounter, "initiative", faces={1: 20, 2: 10, 3: 1})
    keeper.start_with(encounter.changing_status(2, lambda status: status.gaining("down")))
    keeper.step("Dinged")
    keeper.find("Combatants").setFocus()
    keeper.press("H", "Del")
    assert keeper.value.current.name == "Scorch Flicker 3"
    assert [each.text for each in keeper.value.log[-3:]] == [
        "Scorch Flicker 1 is Dinged.",
        "The GM hides Scorch Flicker 1.",
        "Scorch Flicker 1 leaves the scene.",
    ]


@pytest.mark.parametrize("how", ["restore", "reload", "undo", "reopen", "same key"])
def test_nothing_but_the_gms_word_puts_a_hidden_boss_on_the_player_view(keeper, how):
    seen = lineup.join(lair(), dana_holt()).with_log_entry("", "The Hollow King stirs", 1)
    keeper.start(path := keeper.keep(seen)).click("Player view", "These too", "Hide")
    assert keeper.saved.get(1).hidden

    if how == "restore":
        keeper.pick("History")
        keeper.type("Search", "earliest")
        keeper.click("Restore")
    elif how == "undo":
        keeper.press("Ctrl+Z")
    elif how == "reopen":
        keeper.press("Ctrl+W")
        save(path, seen, overwrite=True)
        keeper.click_in_library(path)
    else:
        if how == "same key":
            keeper.click("Reveal")
            seen = seen.changing(
                1, lambda e: e.but(character=bestiary()["halcyon"], name="Halcyon")
            )
        assert keeper.saved != seen
        save(path, seen, overwrite=True)
        keeper.wait_for(lambda: keeper.value == seen)

    assert not keeper.value.get(1).hidden
    view = keeper.window.findChild(PlayerWindow).view
    assert (on_the_tv(keeper), view.rolls) == (["Dana Holt"], ())
    keeper.click("Show them")
    assert len(on_the_tv(keeper)) == 2
