import pytest
from PySide6.QtGui import QAction

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.storage.campaigns import start_campaign
from keeper.storage.files import load, save
from tests.makers import dana_holt

OURS = Campaign(name="Ours", id="ours", reeling_goes_down=True)
RULE = "House rule: a Reeling target"


@pytest.fixture
def ours(keeper):
    """A campaign's folder. Its page is in sight."""
    start_campaign(folder := keeper.library / "Ours", OURS)
    keeper.keep(dana_holt(id="dana"), "Ours")
    keeper.keep(Encounter(name="Alley"), "Ours/Act 1")
    keeper.start().click_in_library(folder)
    return folder


def rows(keeper):
    keeper.list_again()
    return keeper.window.workspace.library.tree.files.items


def find_by_searching(keeper):
    keeper.type("Search the library", "Ours")
    keeper.wait_for(lambda: keeper.cells("Files"))
    keeper.find("Files").select([0])
    keeper.click("Selected…")


def rule_in_menu(keeper):
    actions = keeper.window.menuBar().findChildren(QAction)
    (action,) = (each for each in actions if each.text().startswith(RULE))
    action.parent().aboutToShow.emit()
    return action


def create(keeper, item, name):
    keeper.pick(item)
    keeper.type("Name", name)
    keeper.click("Create")


def test_it_is_listed_once_and_its_row_opens_its_page(keeper, ours):
    tree = keeper.window.workspace.library.tree
    assert keeper.value == OURS
    assert str(ours / "campaign.json") not in rows(keeper)
    assert [each.path for each in tree.selected] == [str(ours)]
    assert tree.files.count_in(str(ours)) == 2
    keeper.click("Files")
    assert [each[1] for each in keeper.cells("Files")] == ["Alley", "Dana Holt"]


@pytest.mark.parametrize("searching", [False, True])
def test_the_whole_of_it_goes_to_the_trash_and_comes_back(keeper, ours, searching):
    if searching:
        find_by_searching(keeper)
        keeper.pick("Move to the trash")
    else:
        keeper.on_file(ours, "Move to the trash")
    keeper.wait_for(lambda: not ours.exists())
    keeper.pick("Undo")
    keeper.wait_for(ours.exists)
    assert keeper.listed == ["Alley", "Dana Holt", "Ours"]


def test_the_whole_of_it_is_moved(keeper, ours):
    (old := keeper.library / "Old").mkdir()
    keeper.drag([ours / "campaign.json"], old)
    keeper.wait_for((old / "Ours/Dana Holt.json").exists)
    assert keeper.page.folder == old / "Ours"


@pytest.mark.parametrize("way", ["page", "row", "search"])
def test_the_whole_of_it_is_duplicated(keeper, ours, way):
    if way == "row":
        keeper.on_file(ours, "Duplicate")
    else:
        if way == "search":
            find_by_searching(keeper)
        keeper.pick("Duplicate")
    copy = keeper.library / "Ours (copy)"
    keeper.wait_for((copy / "Act 1/Alley.json").exists)
    keeper.wait_for((copy / "Dana Holt.json").exists)
    assert load(copy / "Dana Holt.json").id == "dana"
    assert load(copy / "campaign.json").name == "Ours (copy)"
    if way == "page":
        keeper.wait_for(lambda: keeper.page.folder == copy)
    keeper.wait_for(lambda: keeper.window.session.undo.undo_text == "Duplicate")

    keeper.click("Undo", within=keeper.window.message)

    keeper.wait_for(lambda: not copy.exists())
    assert (keeper.library / "Ours/Dana Holt.json").exists()


def test_a_campaigns_file_outside_the_library_never_takes_its_folder_along(keeper, tmp_path):
    path = start_campaign(tmp_path / "Downloads", OURS)
    keeper.start(path).on_file(path, "Rename…")
    keeper.type("Name", "Theirs")
    keeper.click("Rename")
    assert load(path).name == "Theirs"
    keeper.on_file(path, "Move to the trash")
    keeper.wait_for(lambda: not path.exists())
    assert path.parent.is_dir()


def test_a_damaged_one_is_put_back_in_place(keeper, ours):
    keeper.quit()
    (path := ours / "campaign.json").write_text('{"kind": "bri')
    keeper.start()
    keeper.click("Cancel")
    assert str(path) in rows(keeper)
    keeper.click_in_library(ours)
    keeper.click("Put the last good version back")
    assert (load(path), keeper.page.document.path) == (OURS, path)
    assert (ours / "campaign.json.damaged").read_text() == '{"kind": "bri'
    assert str(path) not in rows(keeper)
    assert keeper.cells("The party")[0][0].startswith("Dana Holt")


def test_a_table_dropped_on_it_is_imported_into_it(keeper, ours, tmp_path):
    header = "Name,Evade,Guard,Durability,Vigor,Nerve,Initiative"
    (table := tmp_path / "t.CSV").write_text(f"{header}\nWisp,1,2,3,4,5,6")
    keeper.drop(table)
    keeper.wait_for(lambda: keeper.cells("Rows"))
    keeper.click("Import 1 villain")
    keeper.wait_for((ours / "Wisp.json").exists)


@pytest.mark.parametrize(
    ("clicked", "folder"),
    [
        ("Ours/Act 1/Alley.json", "Ours/Act 1"),
        ("Ours/Act 1", "Ours/Act 1"),
        ("Encounters/Docks/Pier.json", "Encounters/Docks"),
        ("Villains/Static", "Villains/Static"),
        ("Villains/Static/Ghostlight.json", "Encounters"),
        ("Villains", "Encounters"),
    ],
)
def test_a_new_encounter_goes_in_the_subfolder_in_sight(keeper, ours, clicked, folder):
    keeper.keep(Encounter(name="Pier"), "Encounters/Docks")
    keeper.keep(bestiary()["ghostlight"], "Villains/Static")
    keeper.list_again()
    keeper.click_in_library(keeper.library / clicked)
    create(keeper, "Encounter…", "Roof")
    assert keeper.page.document.path == keeper.library / folder / "Roof.json"


def test_a_new_campaign_goes_in_the_folder_in_sight_but_not_inside_another(keeper, ours):
    create(keeper, "Campaign…", "Beside")
    assert keeper.page.folder == keeper.library / "Beside"
    (old := keeper.library / "Old").mkdir()
    keeper.click_in_library(old)
    create(keeper, "Campaign…", "Inside")
    assert keeper.page.folder == old / "Inside"


def test_the_play_menu_shows_and_changes_the_rule_that_holds(keeper, ours):
    keeper.pick("Close")
    keeper.click_in_library(ours / "Act 1/Alley.json")
    assert rule_in_menu(keeper).isChecked()
    assert rule_in_menu(keeper).text().endswith("in Ours")
    for wanted in (False, True):
        keeper.pick(RULE)
        assert load(ours / "campaign.json").reeling_goes_down == wanted
        assert keeper.page.controller.play.scene.rules.reeling_goes_down == wanted
        assert rule_in_menu(keeper).isChecked() == wanted
    keeper.click_in_library(keeper.keep(dana_holt()))
    assert not rule_in_menu(keeper).isChecked()
    keeper.pick(RULE)
    assert keeper.window.session.preferences.settings.reeling_goes_down


def test_a_syncs_copy_is_left_out_of_a_folders_table_and_printout(keeper, tmp_path):
    path = keeper.keep(ghost := bestiary()["ghostlight"], "Villains/Static")
    save(path.with_name("Ghostlight-LAPTOP.json"), ghost.but(notes="Stale"))
    keeper.start().click_in_library(path.parent)
    keeper.wait_for(lambda: len(keeper.cells("Files")) == 2)
    keeper.will_pick(table := tmp_path / "out.csv")
    keeper.click("Export a table…")
    assert keeper.top.windowTitle() == "Export 1 villain"
    keeper.click("Save as CSV…")
    keeper.wait_for(table.exists)
    assert "Stale" not in table.read_text(encoding="utf-8")
    keeper.click("Print")
    assert keeper.top.windowTitle().endswith("Ghostlight")
