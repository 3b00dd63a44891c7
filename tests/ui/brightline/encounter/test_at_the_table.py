"""Common jobs, each within its count of clicks and keys."""

from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.encounter import Clock, Combatant, Encounter, Hazard
from keeper.brightline.model.villain import VillainAttack
from keeper.brightline.play import lineup
from keeper.brightline.play.fighter import UNHURT
from keeper.storage.files import load, save
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from tests.makers import archetype_hero

HEROES = ("Ada", "Bo", "Cy", "Di")


def begin(keeper, villain, count=1, interposers=()):
    """Four heroes with files of their own, and the villain has the turn."""
    brick = archetype_hero("brick")
    others = brick.but(edges=[each for each in brick.edges if each.edge != "interpose"])
    heroes = [(brick if name in interposers else others).but(name=name, id=name) for name in HEROES]
    paths = [keeper.keep(each) for each in heroes]
    encounter = lineup.join(Encounter(name="Alley"), villain, count)
    keeper.start_with(encounter.but(clocks=[Clock(name="Sirens", rounds=1)])).drop(*paths)
    keeper.will_roll(*[2] * 4, 20, *[10] * 99)
    keeper.click("Roll Initiative", "Roll")
    keeper.find("Combatants").setFocus()
    assert not keeper.value.current.is_hero
    return paths


def logged(keeper, words):
    return [each.text for each in keeper.value.log if words in each.text]


@pytest.fixture
def mook():
    return bestiary()["scorch-flicker"]


@pytest.mark.parametrize("count", [1, 4])
def test_a_villain_or_a_squad_attacks_and_the_turn_passes_in_two_keys(keeper, mook, count):
    begin(keeper, mook, count)
    assert len(keeper.cells("Combatants")) == 5
    keeper.find("Roll").setFocus()
    keeper.press("Return", "Return")
    assert len(logged(keeper, f"with {mook.attacks[0].name}")) == count
    assert keeper.value.current.is_hero


def test_interpose_can_be_declined_for_a_whole_squads_attacks(keeper, mook):
    begin(keeper, mook.but(attacks=[mook.attacks[0].but(bonus=20)]), 4, interposers=["Bo"])
    keeper.start_attack()
    keeper.click("Roll", "Roll for them")
    assert f"{mook.name} 2's" in keeper.words
    keeper.click("Roll all the rest")
    assert "Interpose" not in keeper.words
    keeper.accept_result()
    assert len(logged(keeper, f"with {mook.attacks[0].name}")) == 4


def test_an_area_attack_on_four_takes_four_actions(keeper):
    villain = bestiary()["ghostlight"]
    begin(keeper, villain.but(attacks=[villain.attacks[0].but(targets=8, reach="ranged")]))
    keeper.start_attack()
    keeper.click("Tick the whole other side", "Roll")
    keeper.accept_result()
    assert "at Ada, Bo, Cy and Di" in keeper.window.session.rolls.reports[0].title


def test_four_heroes_roll_notice_in_three_actions(keeper, mook):
    begin(keeper, mook)
    # The second action is opening Party check.
    keeper.click("Party check")
    keeper.pick("Notice")
    assert len(logged(keeper, "Notice")) == 4


def test_wrapping_up_takes_four_actions(keeper, mook):
    paths = begin(keeper, mook)
    keeper.press("Ctrl+A")
    keeper.step("Dinged")
    keeper.click("Wrap up")
    keeper.type("Points for each hero", 2)
    keeper.click("Wrap up")
    keeper.wait_for(lambda: load(paths[-1]).advancement)
    for hero in map(load, paths):
        assert (hero.status.dinged, hero.advancement[-1].points) == (1, 2)
    assert keeper.value.round == 0


def test_a_condition_goes_to_the_whole_selection_as_one_undo_step(keeper, mook):
    begin(keeper, mook, 2)
    before = keeper.value
    keeper.press("Ctrl+A")
    keeper.click("Add a condition")
    keeper.pick("Impaired")
    assert all("impaired" in each.status.conditions for each in keeper.value.combatants)
    keeper.pick("Undo")
    assert keeper.value == before


def test_real_dice_are_asked_for_in_turn_as_faces_or_totals(keeper, mook):
    begin(keeper, mook)
    keeper.pick("The players roll real dice")
    keeper.click("Party check")
    keeper.pick("Notice")
    keeper.type("Ada: Notice: face", 25)
    assert "Ada: Notice: the face must be from 1 to 20" in keeper.words
    keeper.type("Ada: Notice: face", 7)
    keeper.press("Return")
    keeper.type("Bo: Notice: total", 18)
    keeper.click("Use it", "Roll all the rest")
    assert "d20 7 " in next(e for e in logged(keeper, "for Notice") if "Ada" in e)
    assert logged(keeper, "Bo rolls 18 for Notice")


def test_a_squad_splits_and_a_clock_runs_out(keeper, mook):
    begin(keeper, mook, 3)
    assert "Sirens 1 round" in keeper.words
    keeper.click("Manage")
    keeper.pick("Split the squad")
    assert len(keeper.cells("Combatants")) == 7
    keeper.find("Combatants").setFocus()
    keeper.press(*"N" * 7)
    assert "Sirens Time is up" in keeper.words


def test_the_down_fold_away_a_side_is_out_and_reset_readies_it_again(keeper, mook):
    begin(keeper, mook, 2)
    keeper.click("Down")
    keeper.find("Combatants").setFocus()
    keeper.press("N")
    assert len(keeper.cells("Combatants")) == 4
    assert "out of the fight" in keeper.words
    keeper.click("More")
    keeper.pick("Reset")
    keeper.click("Reset")
    assert [each.status.conditions for each in keeper.value.combatants] == [(), ()]
    assert (keeper.value.round, keeper.value.log) == (0, ())


def test_the_player_view_comes_back_with_the_hidden_still_hidden(keeper, mook):
    begin(keeper, mook)
    keeper.click("Hide", "Player view")
    keeper.quit()
    keeper.start().wait_for(lambda: keeper.window.findChild(PlayerWindow))
    players = keeper.window.findChild(PlayerWindow)
    assert players.isVisible()
    assert sorted(seat.name for seat in players.view.seats) == list(HEROES)


def test_numbering_leaves_names_alone(mook):
    encounter = lineup.join(Encounter(name="Alley"), mook.but(name="Agent 47"))
    encounter = lineup.join(encounter, mook.but(name="Agent"))
    assert [each.name for each in encounter.combatants] == ["Agent 47", "Agent"]


def test_a_condition_for_one_round_ends_with_their_turn_and_a_marker_stays(keeper, mook):
    begin(keeper, mook)
    keeper.click("Add a condition")
    keeper.pick("For some rounds")
    keeper.choose("Condition", "Impaired")
    keeper.step("Rounds", -1)
    keeper.click("Add", "Add a condition")
    keeper.pick("A marker")
    keeper.type("Name", "Has the key")
    keeper.click("Mark")
    assert "Impaired" in keeper.cells("Combatants")[0][-1]
    keeper.click("Next turn")
    assert keeper.cells("Combatants")[0][-1] == "Has the key"


def test_a_hazard_deals_its_ranked_hit(keeper, mook):
    begin(keeper, mook)
    wire = Hazard(name="Live rail", harm="energy", rank=12)
    keeper.page.document.apply("Add", lambda encounter: encounter.but(hazards=[wire]))
    keeper.click("Hazard")
    keeper.pick("Live rail")
    keeper.press("Return", "Return")
    assert logged(keeper, "DC 27")
    assert "down" in keeper.value.get(1).status.conditions


def test_a_bystander_takes_no_turn(keeper, mook):
    begin(keeper, mook)
    keeper.page.controller.add(mook.but(name="Okonjo", role="bystander"))
    keeper.find("Combatants").setFocus()
    turns = []
    for _ in range(6):
        keeper.press("N")
        turns.append(keeper.value.current.name)
    assert set(turns) == {*HEROES, mook.name}


def test_a_hero_in_mid_fight_takes_their_files_new_build_and_keeps_their_harm(keeper, mook):
    path = begin(keeper, mook)[0]
    keeper.press("Ctrl+A")
    keeper.step("Dinged")
    keeper.tab("Prepare")
    save(path, load(path).but(scale=11), overwrite=True)
    keeper.list_again()
    keeper.tab("Fight")
    stand = [(each.character.scale, each.status.dinged) for each in keeper.value.heroes]
    assert stand == [(11, 1), (10, 1), (10, 1), (10, 1)]


def test_the_library_sorts_numbers_by_size_and_keeps_its_open_folders(keeper, mook):
    paths = [keeper.keep(mook.but(name=f"Drone {n}", id=f"{n}"), "Villains/Hive") for n in (10, 2)]
    keeper.start().list_again()
    tree = keeper.window.workspace.library.tree
    tree.files.open_folder(str(paths[0].parent))
    keeper.settle()
    ten, two = (tree.files.index_of(str(each)) for each in paths)
    assert two.row() < ten.row()
    tree.expand(two.parent())
    keeper.quit()
    keeper.start().list_again()
    tree = keeper.window.workspace.library.tree
    assert tree.isExpanded(tree.files.index_of(str(paths[0].parent)))


def test_a_squads_turn_names_the_squad(keeper, mook):
    begin(keeper, mook, 2)
    assert keeper.cells("Turn order")[0][0].startswith(f"{mook.name} × 2 · Their turn")
    assert f"{mook.name} 1" not in keeper.words


def test_clicking_a_targets_name_ticks_it(keeper):
    villain = bestiary()["ghostlight"]
    begin(keeper, villain.but(attacks=[villain.attacks[0].but(targets=8, reach="ranged")]))
    keeper.start_attack()
    view = keeper.find("Targets", QListWidget)
    (item,) = view.findItems("Cy", Qt.MatchFlag.MatchStartsWith)
    spot = view.visualItemRect(item).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    keeper.click("Roll")
    keeper.accept_result()
    assert "Cy" in logged(keeper, " with ")[0].splitlines()[0]


def test_a_real_die_is_asked_for_with_its_defence_and_dc(keeper, mook):
    begin(keeper, mook.but(attacks=[VillainAttack(name="Zap", reach="no-roll", rank=7)]))
    keeper.pick("The players roll real dice")
    keeper.start_attack()
    keeper.click("Resolve")
    assert keeper.find("Roll for them")
    assert "Durability" in keeper.words
    assert "DC 22" in keeper.words


def wrap_up(keeper, points=0):
    keeper.click("Wrap up")
    keeper.type("Points for each hero", points)
    keeper.click("Wrap up")
    keeper.wait_for(lambda: keeper.top is keeper.window and not keeper.value.round)


def test_undo_takes_back_a_whole_wrap_up_so_points_are_never_given_twice(keeper, mook):
    paths = begin(keeper, mook)
    keeper.press("Ctrl+A")
    keeper.step("Dinged")
    fight, heroes = keeper.value, list(map(load, paths))
    wrap_up(keeper, 3)
    keeper.pick("Undo")
    assert (keeper.value, list(map(load, paths))) == (fight, heroes)
    wrap_up(keeper, 3)
    assert [each.points for each in load(paths[0]).advancement] == [3]


def test_shine_given_outside_a_fight_is_kept_and_counted_once(keeper, mook):
    path = begin(keeper, mook)[0]
    keeper.press("Ctrl+A")
    keeper.step("Dinged")
    ada = keeper.value.heroes[0]
    assert ada.name == "Ada"
    keeper.page.document.apply(
        "Spend", lambda e: e.changing_status(ada.key, lambda s: s.more_shine(-1))
    )
    save(path, load(path).but(status={"shine": 3}), overwrite=True)
    for _ in range(2):
        wrap_up(keeper)
        assert (load(path).status.shine, load(path).status.dinged) == (2, 1)
    assert keeper.value.get(ada.key).status == load(path).status


def test_a_squad_cannot_aim_at_itself_and_real_dice_say_which_of_it_hit(keeper, mook):
    begin(keeper, mook.but(attacks=[mook.attacks[0].but(bonus=20)]), 2)
    keeper.pick("The players roll real dice")
    keeper.start_attack()
    targets = keeper.find("Targets", QListWidget)
    assert sorted(targets.item(at).text() for at in range(targets.count())) == list(HEROES)

    keeper.click("Tick the whole other side", "Roll")
    for n in (1, 2):
        assert f"{mook.name} {n}'s {mook.attacks[0].name}" in keeper.words
        keeper.press("Return")


def test_a_mixed_selection_shows_what_any_of_it_has(keeper, mook):
    begin(keeper, mook)
    keeper.press("Down")
    keeper.click("Add a condition")
    keeper.pick("Prone")
    keeper.click("Add Rattled")
    keeper.find("Combatants").setFocus()
    keeper.press("Ctrl+A")
    assert "Prone (1 of 5)" in keeper.find("Remove Prone").text()
    assert "Rattled (1 of 5)" in keeper.find("Remove Rattled").text()

    keeper.click("Remove Prone", "Add Rattled")
    assert {each.status.conditions for each in keeper.value.combatants} == {("rattled",)}


def test_the_players_see_a_squad_as_one_row_under_the_names_that_it_was_given(keeper, mook):
    begin(keeper, mook, 3)
    keeper.click("Player view")
    players, document = keeper.window.findChild(PlayerWindow), keeper.page.document
    squad, after = players.view.seats[:2]
    assert (squad.name, squad.has_turn, after.is_next) == (f"{mook.name} × 3", True, True)

    for key in (1, 2, 3):
        status = UNHURT.gaining("prone") if key == 2 else None
        change = partial(Combatant.but, name=f"Stranger {key}", harm=status)
        document.apply("Change", partial(Encounter.changing, key=key, edit=change))
    keeper.settle()
    squad = players.view.seats[0]
    assert (squad.name, squad.conditions) == ("Stranger × 3", ("Prone (1 of 3)",))


def test_a_wrap_up_is_undone_and_redone_whole_after_later_steps(keeper, mook):
    path = begin(keeper, mook)[0]
    keeper.click("Wrap up")
    keeper.type("Points for each hero", 2)
    keeper.click("Wrap up")
    keeper.wait_for(lambda: not keeper.value.round)
    keeper.click("Hide")

    keeper.press("Ctrl+Z", "Ctrl+Z")
    assert (keeper.value.round, load(path).advancement) == (1, ())
    keeper.pick("Redo")
    assert (keeper.value.round, [each.points for each in load(path).advancement]) == (0, [2])


def test_a_squads_hits_on_one_hero_are_asked_for_in_turn(keeper, mook):
    begin(keeper, mook.but(attacks=[mook.attacks[0].but(bonus=20)]), 2)
    keeper.pick("The players roll real dice")
    keeper.start_attack()
    keeper.click("Roll")
    first, second = (f"Ada resists {mook.name} {n}'s {mook.attacks[0].name}" for n in (1, 2))
    keeper.type(f"{first}: face", 19)
    keeper.press("Return")
    assert keeper.find(f"{second}: total")
    keeper.press("1", "8", "Return")
    keeper.accept_result()
    assert ["d20 19" in e or "d20 18" in e for e in logged(keeper, "for Durability")] == [
        True,
        True,
    ]


def test_a_target_is_picked_by_the_arrows_and_an_area_starts_with_nobody_ticked(keeper):
    jab, flash = VillainAttack(name="Jab", rank=9), VillainAttack(name="Flash", targets=6)
    begin(keeper, bestiary()["ghostlight"].but(attacks=[jab, flash]))
    keeper.start_attack()
    keeper.choose("Attack", "Flash")
    assert keeper.find("The action").setup.targets.keys == []

    keeper.click("Cancel")
    keeper.start_attack()
    keeper.press("Down", "Down", "Return", "Return")
    assert logged(keeper, "Cy with Jab")


def test_a_click_on_a_name_ticks_it_for_a_hazard(keeper, mook):
    begin(keeper, mook)
    keeper.page.controller.hazard(Hazard(name="Static", check="nerve", condition="impaired"))
    names = keeper.find("Who", QListWidget)
    middle = names.visualItemRect(names.item(2)).center()
    QTest.mouseClick(names.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    assert names.item(2).checkState() == Qt.CheckState.Checked


def test_delay_lists_only_those_still_to_act(keeper, mook):
    begin(keeper, mook)
    keeper.press("N")
    keeper.click("Actions")
    keeper.pick("Delay")
    names = keeper.find("Targets", QListWidget)
    listed = [names.item(at).text() for at in range(names.count())]
    assert listed == [each.name for each in keeper.value.combatants[2:]]


def test_the_players_see_rounds_left_a_fallen_hero_marked_and_no_fallen_villain(keeper, mook):
    begin(keeper, mook)
    keeper.click("Player view")
    players = keeper.window.findChild(PlayerWindow)
    keeper.click("Add a condition")
    keeper.pick("For some rounds")
    keeper.choose("Condition", "Impaired")
    keeper.click("Add")
    assert players.view.seats[0].conditions == ("Impaired for 2 rounds",)

    keeper.click("Add Down")
    keeper.find("Combatants").setFocus()
    keeper.press("N")
    keeper.click("Add Down")
    assert [each.is_down for each in players.view.seats] == [True, False, False, False]


def test_a_roll_for_everyone_has_a_line_for_each(keeper, mook):
    begin(keeper, mook)
    keeper.click("Party check")
    keeper.pick("Notice")
    lines = keeper.window.session.rolls.reports[0].results
    assert sorted(each.split()[0] for each in lines) == list(HEROES)
    assert all("for Notice against 15" in each for each in lines)


def test_a_heros_row_changes_as_soon_as_their_file_does(keeper, mook):
    def evades():
        return [int(row[2]) for row in keeper.cells("Combatants")[1:]]

    path = begin(keeper, mook)[0]
    keeper.list_again()
    ada, *others = evades()
    ranks = load(path).defence_ranks
    save(path, load(path).but(defence_ranks=ranks | {"evade": ranks["evade"] - 1}), overwrite=True)
    keeper.list_again()
    assert evades() == [ada - 1, *others]


def test_wrap_up_ends_conditions_unless_they_are_ticked(keeper, mook):
    paths = begin(keeper, mook)
    keeper.press("Ctrl+A")
    keeper.click("Rattled", "Wrap up")
    keeper.click(f"Keep {load(paths[0]).name} Rattled", "Wrap up")
    keeper.wait_for(lambda: load(paths[0]).status.conditions)
    assert [load(each).status.conditions for each in paths[:2]] == [("rattled",), ()]
