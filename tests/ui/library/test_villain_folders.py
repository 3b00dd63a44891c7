import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QSpinBox

from keeper.brightline.content.bestiary import bestiary
from keeper.storage.files import load, save
from keeper.ui.widgets import progress
from tests.makers import dana_holt

GHOSTLIGHT = bestiary()["ghostlight"]


def names(keeper):
    return [row[1] for row in keeper.cells("Files")]


def test_a_villain_is_made_edited_rolled_and_rescaled(keeper):
    keeper.start().click("New")
    keeper.pick("Villain")
    keeper.type("Name", "Doctor: Who?")
    keeper.click("Create", "+ Add attack")
    keeper.type("Attack name", "Zap")
    keeper.choose("Harm or affliction", "Snare")
    keeper.type(keeper.find("Evade", QSpinBox), 8)
    keeper.type("Tags", "boss, act 2,")
    keeper.click("+ Condition")
    keeper.pick("Prone")
    keeper.click("+ Skill")
    keeper.pick("Tech")
    keeper.click("Done")
    assert keeper.page.document.path == keeper.library / "Villains" / "Doctor Who.json"
    assert (keeper.saved.tags, keeper.saved.skills) == (
        ("boss", "act 2"),
        {"athletics": 12, "intimidation": 9, "tech": 10},
    )
    assert "Cannot be Prone" in keeper.words
    keeper.will_roll(5, 7)
    keeper.click("Evade")
    assert "13 for Evade" in keeper.roll
    keeper.click("Attack: Zap", "Roll")
    assert "Resisted with Evade, DC 22" in keeper.roll
    assert not keeper.find_all("Keep result")
    keeper.click("Rescale…")
    keeper.type("Scale", 5)
    assert "Evade 8 → 4" in keeper.words
    keeper.click("Rescale")
    assert keeper.value.attacks[0].rank == 6
    keeper.press("Ctrl+Z")
    assert keeper.value.scale == 10


def test_a_hero_becomes_a_villain_and_stays_a_hero(keeper):
    path = keeper.keep(dana_holt())
    keeper.start(path).pick("Make a villain")
    assert (keeper.saved.kind, keeper.saved.defences.durability) == ("brightline-villain", 14)
    assert load(path) == dana_holt()


def test_the_bestiary_is_copied_by_faction_then_searched_filtered_and_sorted(keeper):
    keeper.keep(dana_holt(notes="Afraid of Zoë"))
    keeper.start().pick("Bestiary")
    keeper.click("Copy all, by faction")
    keeper.wait_for(lambda: "added 20 files" in keeper.words)
    keeper.click_in_library(keeper.library / "Villains" / "Afterimage")
    keeper.wait_for(lambda: len(names(keeper)) == 5)
    keeper.find("Files").horizontalHeader().setSortIndicator(3, Qt.SortOrder.DescendingOrder)
    assert names(keeper)[::4] == ["The Hollow King", "Scorch Flicker"]
    keeper.wait_for(lambda: len(keeper.window.session.documents.summaries_of()) == 21)
    for query, found in (
        ("ZOE", ["Dana Holt"]),
        ("bite of", ["Ghostlight"]),
        ("burrow", ["Dana Holt"]),
    ):
        keeper.type("Search the library", query)
        assert names(keeper) == found
    keeper.type("Search the library", "dawn")
    keeper.choose("Kind", "Mook")
    keeper.press("Return")
    assert keeper.value.name == "Second Dawn Acolyte"


def test_outside_changes_appear_and_a_damaged_file_hides_nothing(keeper):
    path = keeper.keep(GHOSTLIGHT)
    keeper.start().click_in_library(path.parent)
    (path.parent / "broken.json").write_text("{")
    save(path, GHOSTLIGHT.but(name="Renamed"), overwrite=True)
    keeper.wait_for(lambda: names(keeper) == ["broken.json", "Renamed"])
    assert "cut short" in keeper.find("Files").rows[0].fault
    path.unlink()
    keeper.wait_for(lambda: names(keeper) == ["broken.json"])


def test_an_open_file_is_moved_and_renamed_with_its_edits_and_overwrites_nothing(keeper):
    other = keeper.keep(GHOSTLIGHT.but(scale=1), "Villains/Act 2")
    path = keeper.keep(GHOSTLIGHT)
    keeper.start(path).click("Edit")
    keeper.type("Faction", "Strays")
    keeper.drag([path], other.parent)
    keeper.step("Scale")
    assert keeper.saved.faction == "Strays"
    assert (keeper.page.document.path.name, path.exists(), load(other).scale) == (
        "Ghostlight 2.json",
        False,
        1,
    )
    keeper.click_in_library(other.parent)
    keeper.window.workspace.library.tree.setFocus()
    keeper.press("F2")
    keeper.type("Name", "../Finale")
    keeper.click("Rename")
    keeper.click_in_library(moved := keeper.library / "Villains" / "Finale" / "Ghostlight 2.json")
    keeper.press("Ctrl+Z")
    assert (keeper.saved.scale, len([*keeper.window.session.documents])) == (8, 1)
    keeper.window.workspace.library.tree.setFocus()
    keeper.press("F2")
    keeper.type("Name", "Rex")
    keeper.click("Rename")
    assert load(moved.with_name("Rex.json")).name == keeper.value.name == "Rex"


@pytest.mark.parametrize("is_from_the_row", [False, True])
def test_undo_takes_a_duplicate_away_and_leaves_its_original(keeper, is_from_the_row):
    path = keeper.keep(GHOSTLIGHT)
    keeper.start(path)
    if is_from_the_row:
        keeper.on_file(path, "Duplicate")
    else:
        keeper.pick("Duplicate")
    keeper.wait_for(lambda: len(list(path.parent.glob("*.json"))) == 2)

    keeper.press("Ctrl+Z")

    keeper.wait_for(lambda: list(path.parent.glob("*.json")) == [path])
    assert keeper.window.session.undo.undo_text == ""


def test_a_folder_is_duplicated_and_cannot_go_inside_itself(keeper):
    path = keeper.keep(GHOSTLIGHT, "Villains/A/B")
    path.with_name("plot.txt").write_text("Act 1")
    keeper.start().drag([path.parent.parent], path.parent)
    assert "can't go inside itself" in keeper.words
    keeper.click("OK")
    keeper.click_in_library(path.parent.parent)
    keeper.window.workspace.library.tree.customContextMenuRequested.emit(
        keeper.window.rect().center()
    )
    keeper.pick("Duplicate")
    keeper.wait_for((keeper.library / "Villains/A (copy)/B/Ghostlight.json").exists)
    keeper.wait_for((keeper.library / "Villains/A (copy)/B/plot.txt").exists)


@pytest.mark.parametrize("works", [True, False])
def test_a_selection_goes_to_the_systems_trash_or_else_to_keepers_own(keeper, works):
    keeper.trash_works = works
    paths = [keeper.keep(each) for each in list(bestiary().values())[:2]]
    keeper.start(paths[0]).click_in_library(paths[0].parent)
    keeper.find("Files").setFocus()
    keeper.press("Ctrl+A", "Del")
    keeper.wait_for(lambda: ("the system's trash" if works else "has no trash") in keeper.words)
    assert (keeper.listed, [*keeper.window.session.documents]) == ([], [])
    assert len([*keeper.library.glob(".keeper-trash/*.json")]) == (0 if works else 2)
    keeper.press("Ctrl+Z")
    keeper.wait_for(lambda: all(each.exists() for each in paths))


def test_a_pasted_table_is_previewed_before_anything_is_written(keeper):
    header = "Name\tEvade\tGuard\tVigor\tDurability\tNerve\tInitiative\tShoe size\n"
    QApplication.clipboard().setText(header + "Bo\t1\t2\t3\t4\t5\t6\nJo\t?\t2\t3\t4\t5\t6")
    keeper.start().pick("Villains from a table")
    keeper.click("Paste")
    keeper.wait_for(lambda: "Columns not used: Shoe size." in keeper.words)
    assert keeper.cells("Rows")[0] == ["3", "Jo", "Problem", "Evade: “?” isn't a whole number."]
    assert not keeper.library.exists()
    keeper.click("Import 1 villain")
    assert load(keeper.library / "Villains" / "Bo.json").initiative == 6


def test_a_long_job_can_be_cancelled(keeper, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "SLICE_SECONDS", 0)
    keeper.start().pick("Bestiary")
    keeper.click("Copy all, by faction")
    assert "0 of 20" in keeper.words
    keeper.click("Cancel")
    assert "added 0 files" in keeper.words


def test_a_folder_prints(keeper):
    paths = [keeper.keep(each) for each in bestiary().values()]
    keeper.start().click_in_library(paths[0].parent)
    keeper.press("Ctrl+P")
    keeper.wait_for(lambda: " pages\n" in keeper.words)
    assert keeper.top.windowTitle() == "Print Villains"


def test_undo_takes_back_each_move_before_it_touches_an_earlier_edit(keeper):
    paths = [keeper.keep(each) for each in list(bestiary().values())[:2]]
    (folder := keeper.library / "Elsewhere").mkdir()
    keeper.start_with(dana_holt()).step("Dinged")
    hero = keeper.page.document
    for path in paths:
        keeper.click_in_library(path)
        keeper.drag([path], folder)
    keeper.click_in_library(hero.path)
    keeper.press("Ctrl+Z", "Ctrl+Z")
    assert ([each.exists() for each in paths], hero.value.status.dinged) == ([True, True], 1)
    keeper.press("Ctrl+Z")
    assert hero.value.status.dinged == 0
