"""Changing who is in which squad, and where, in the window."""

import pytest
from PySide6.QtWidgets import QListWidget

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.encounter import Combatant, Encounter
from tests.makers import dummy
from tests.ui.brightline.encounter.test_at_the_table import begin


def more(keeper, item):
    keeper.click("Manage")
    keeper.pick(item)


def test_a_squad_is_split_renamed_and_given_another_initiative(keeper):
    begin(keeper, bestiary()["scorch-flicker"], 5)
    more(keeper, "Split off some")
    keeper.click("OK")
    more(keeper, "Rename")
    keeper.type("Name", "Spark")
    keeper.click("Rename")
    more(keeper, "Change Initiative")
    keeper.type("Initiative total", -3)
    keeper.click("OK")
    cells = keeper.cells("Combatants")
    assert "Scorch Flicker #2 × 2" in str(cells[0])
    assert "Spark × 3" in str(cells[-1])


def test_a_squad_is_not_offered_its_own_members(keeper):
    begin(keeper, bestiary()["scorch-flicker"], 3)
    keeper.page.controller.play.attack(keeper.value.turn)
    keeper.settle()
    targets = keeper.find("Targets", QListWidget)
    assert [targets.item(at).text() for at in range(targets.count())] == ["Ada", "Bo", "Cy", "Di"]


@pytest.mark.parametrize(
    ("typed", "added"),
    [
        ("3 Xenon", ["Xenon 1", "Xenon 2", "Xenon 3"]),
        ("2x Xenon", ["Xenon 1", "Xenon 2"]),
        ("8 Ball", ["8 Ball"]),
        ("2 × 8 Ball", ["8 Ball 1", "8 Ball 2"]),
    ],
)
def test_a_count_is_told_from_a_name(keeper, typed, added):
    keeper.keep(dummy("8 Ball"))
    keeper.start_with(Encounter(name="Alley"))
    keeper.click("Add…")
    keeper.top.list.search.setText(typed)
    keeper.click("Add")
    assert [each.name for each in keeper.value.combatants] == added


def test_a_villain_changes_sides_and_undo_takes_it_back(keeper):
    begin(keeper, bestiary()["ghostlight"])
    more(keeper, "Put on the heroes' side")
    assert "With the heroes" in str(keeper.cells("Combatants")[0])
    assert "The villains are out of the fight" in keeper.words
    keeper.pick("Undo")
    assert "out of the fight" not in keeper.words


def test_an_ambush_is_chosen_with_initiative(keeper):
    begin(keeper, bestiary()["ghostlight"])
    keeper.click("More")
    keeper.pick("Roll Initiative afresh")
    keeper.choose("Ambush", "Ambush: the villains are surprised")
    keeper.click("Roll")
    assert keeper.value.current.is_hero
    assert "is surprised, and has no turn in round 1." in keeper.value.log_text


def test_the_surprised_are_tagged_until_round_two(keeper):
    begin(keeper, bestiary()["ghostlight"])
    keeper.click("More")
    keeper.pick("Roll Initiative afresh")
    keeper.choose("Ambush", "Ambush: the villains are surprised")
    keeper.click("Roll")
    assert str(keeper.cells("Combatants")).count("Surprised") == 1
    for _ in keeper.value.heroes:
        keeper.click("Next turn")
    assert keeper.value.round == 2
    assert "Surprised" not in str(keeper.cells("Combatants"))


def test_the_halves_of_a_renamed_squad_have_different_names(keeper):
    begin(keeper, bestiary()["scorch-flicker"], 4)
    more(keeper, "Rename")
    keeper.type("Name", "Choir")
    keeper.click("Rename")
    more(keeper, "Split off some")
    keeper.click("OK")
    cells = str(keeper.cells("Combatants"))
    assert cells.count("Choir × 2") == cells.count("Choir #2 × 2") == 1


def test_two_stat_blocks_with_one_name_have_different_rows(keeper):
    twins = [Combatant(key=key, name="Echo", character=dummy("Echo")) for key in (1, 2)]
    keeper.start_with(Encounter(name="Alley", combatants=twins))
    assert str(keeper.cells("Combatants")).count("Echo #2") == 1


def test_an_impossible_initiative_total_is_told_the_possible_range(keeper):
    begin(keeper, dummy("Echo").but(initiative=3))
    keeper.click("More")
    keeper.pick("Roll Initiative afresh")
    keeper.type("Echo: total", 40)
    assert "Echo: the total must be from 4 to 23" in keeper.words
