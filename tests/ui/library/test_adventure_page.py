"""An adventure in the window: its order, going from scene to scene, and the live party."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.status import Helper
from keeper.brightline.play import lineup
from keeper.storage import adventures
from keeper.storage.campaigns import start_campaign
from keeper.storage.files import load
from keeper.ui.widgets.reordering import Grip
from tests.makers import archetype_hero, dummy

SCENES = ("Pier", "Docks", "Roof")


def hero(name):
    return archetype_hero("brick", name).but(id=name.lower())


def prepare(keeper, folder):
    """Write an adventure with no heroes, whose first scene has no fight."""
    scenes = [Encounter(name=name, id=name.lower()) for name in SCENES]
    scenes[1:] = [lineup.join(each, dummy()) for each in scenes[1:]]
    files = [adventures.SceneFile(keeper.keep(each, folder), each.id) for each in scenes]
    adventures.set_order(keeper.library / folder, files)
    return keeper.library / folder


@pytest.fixture
def heist(keeper):
    """An adventure in a campaign with Ada and Bea. Its page is open."""
    start_campaign(keeper.library / "Harbour", Campaign(name="Harbour", id="harbour"))
    for name in ("Ada", "Bea"):
        keeper.keep(hero(name), "Harbour")
    folder = prepare(keeper, "Harbour/Heist")
    keeper.start().click_in_library(folder)
    return folder


def party(keeper):
    return {each.name: each.status.dinged for each in keeper.value.heroes}


def rows_under(keeper, folder):
    model = keeper.window.workspace.library.tree.files
    model.open_folder(str(folder))
    item = model.items[str(folder)]
    return [item.child(at).text() for at in range(item.rowCount())]


def order(folder):
    return [each.stem for each in adventures.scenes_of(folder)]


def ding(keeper, name, times):
    key = next(each.key for each in keeper.value.heroes if each.name == name)
    keeper.page.document.apply(
        "Dinged", lambda e: e.changing_status(key, lambda status: status.but(dinged=times))
    )


def test_a_new_adventure_keeps_its_scenes_in_the_order_they_were_made(keeper):
    keeper.start().pick("Adventure")
    keeper.type("Name", "Heist")
    keeper.click("Create")
    assert "No scenes yet" in keeper.words
    for name in SCENES:
        keeper.click("New scene…")
        keeper.type("Name", name)
        keeper.click("Create")
        count = SCENES.index(name) + 1
        keeper.click(f"Scene {count} of {count}")
    folder = keeper.library / "Encounters" / "Heist"
    assert order(folder) == rows_under(keeper, folder) == list(SCENES)


def test_scenes_move_by_keys_and_by_dragging_and_undo_puts_them_back(keeper, heist):
    keeper.find("Open Roof").setFocus()
    keeper.press("Alt+Up", "Alt+Up")
    assert order(heist) == rows_under(keeper, heist) == ["Roof", "Pier", "Docks"]
    assert keeper.find("Run Roof").hasFocus()
    keeper.press("Ctrl+Z", "Ctrl+Z")
    assert order(heist) == rows_under(keeper, heist) == list(SCENES)
    keeper.press("Ctrl+Y", "Ctrl+Y")
    assert order(heist) == rows_under(keeper, heist) == ["Roof", "Pier", "Docks"]
    keeper.press("Ctrl+Z", "Ctrl+Z")
    assert order(heist) == list(SCENES)

    grip = keeper.find("Reorder", Grip)
    QTest.mousePress(grip, Qt.MouseButton.LeftButton)
    QTest.mouseMove(grip, below := QPoint(5, 400))
    QTest.mouseRelease(grip, Qt.MouseButton.LeftButton, pos=below)
    assert order(heist) == ["Docks", "Roof", "Pier"]


def test_a_hero_whom_the_gm_added_stays_although_the_campaign_has_no_file_of_them(keeper, heist):
    with_guest = lineup.join(Encounter(name="Alley"), hero("Guest"), from_file=True)
    keeper.window.open([keeper.keep(with_guest, "Harbour")])
    keeper.settle()
    assert list(party(keeper)) == ["Guest", "Ada", "Bea"]


def test_browsing_shows_the_party_and_changes_no_file(keeper, heist):
    before = {each: each.read_bytes() for each in heist.parent.rglob("*.json")}
    keeper.click("Run Pier")
    for place in (1, 2, 3):
        assert f"Scene {place} of 3" in keeper.words
        assert party(keeper) == {"Ada": 0, "Bea": 0}
        assert not keeper.value.has_begun and not keeper.page.document.undo_stack.count()
        if place < 3:
            keeper.click("Next scene")
    assert not keeper.find("Next scene").isEnabled()
    keeper.quit()
    assert {each: each.read_bytes() for each in before} == before


def test_a_prepared_scene_follows_the_party_but_for_those_removed(keeper, heist):
    keeper.keep(hero("Cy"), "Harbour")
    keeper.list_again()
    keeper.click("Open Docks")
    keeper.page.controller.party.remove([keeper.value.heroes[0].key])
    assert [each.name for each in keeper.saved.heroes] == ["Bea", "Cy"]
    keeper.quit()
    (heist.parent / "Bea.json").unlink()
    keeper.keep(hero("Di"), "Harbour")

    keeper.start(heist / "Pier.json").wrap_up()
    assert (keeper.value.name, list(party(keeper))) == ("Docks", ["Cy", "Di"])
    keeper.drop(heist.parent / "Ada.json")
    assert (list(party(keeper)), keeper.saved.left_out) == (["Cy", "Di", "Ada"], ())


def test_wrap_up_goes_on_and_gives_everything_once(keeper, heist):
    def wrap_up():
        keeper.open_wrap_up()
        keeper.step("Points for each hero", 2)
        keeper.click("Wrap up")

    def filed():
        ada = load(heist.parent / "Ada.json")
        return ada.status.dinged, sum(each.points for each in ada.advancement)

    keeper.click("Run Pier")
    ding(keeper, "Ada", 2)
    wrap_up()
    assert (keeper.value.name, party(keeper), filed()) == ("Docks", {"Ada": 2, "Bea": 0}, (2, 2))
    assert not keeper.value.has_begun
    keeper.press("Ctrl+Z")
    assert (keeper.value.name, party(keeper)["Ada"], filed()) == ("Pier", 2, (0, 0))
    wrap_up()
    keeper.quit()
    keeper.start(heist / "Pier.json")
    wrap_up()
    assert (keeper.value.name, party(keeper)["Ada"], filed()) == ("Docks", 2, (2, 2))
    keeper.click("Scene 2 of 3")
    assert "1 played" in keeper.words and keeper.find("Run Docks")


def test_outside_a_campaign_the_party_comes_from_the_scene_before(keeper):
    folder = prepare(keeper, "Encounters/Heist")
    ada = keeper.keep(hero("Ada"))
    keeper.keep(hero("Bea"))
    keeper.start(folder / "Pier.json").drop(ada)
    ding(keeper, "Ada", 1)
    keeper.click("Next scene", "Next scene")
    assert party(keeper) == {"Ada": 1}


def test_wrap_up_says_that_helpers_leave_and_can_add_a_scene_after_this(keeper, heist):
    keeper.click("Open Docks")
    helper = Helper(by=keeper.value.heroes[0].key, power="summon")
    keeper.page.document.apply("Help", lambda e: lineup.with_each(e, [1], helper=helper))
    keeper.open_wrap_up()
    assert f"{keeper.value.get(1).name} leaves" in keeper.words
    keeper.choose("Then", "Go on to a new scene")
    assert not keeper.find("Wrap up").isEnabled()
    keeper.type("New scene's name", "Alley")
    keeper.click("Wrap up")
    assert order(heist) == ["Pier", "Docks", "Alley", "Roof"]


def test_a_campaigns_rows_are_grouped_by_kind(keeper, heist):
    for each in (dummy("Aaron"), Encounter(name="Alley"), hero("Zed")):
        keeper.keep(each, "Harbour")
    keeper.list_again()
    assert rows_under(keeper, heist.parent) == ["Heist", "Ada", "Bea", "Zed", "Alley", "Aaron"]


def test_the_side_panel_is_away_where_nothing_rolls_unless_it_is_asked_for(keeper, heist):
    workspace, ada = keeper.window.workspace, heist.parent / "Ada.json"
    assert not workspace.side.isVisible()
    keeper.click_in_library(ada)
    assert workspace.side.isVisible()
    keeper.click_in_library(keeper.keep(Pack(name="Extras", id="extras")))
    assert not workspace.side.isVisible()
    workspace.rules.look_up()
    assert workspace.side.isVisible() and workspace.side.title == "Rules"

    keeper.click_in_library(ada)
    workspace.toggle(workspace.side)
    keeper.click_in_library(heist)
    keeper.click_in_library(ada)
    assert not workspace.side.isVisible()


def test_a_sent_adventure_runs_with_another_campaigns_party(keeper, heist, tmp_path):
    keeper.click("Run Pier")
    keeper.page.controller.party.remove([keeper.value.heroes[0].key])
    ding(keeper, "Bea", 2)
    keeper.click("Scene 1 of 3")
    keeper.will_pick(sent := tmp_path / "Heist.zip")
    keeper.click("Send to another GM…")
    keeper.wait_for(lambda: sent.exists() and not keeper.is_working)
    other = start_campaign(keeper.library / "Uptown", Campaign(name="Uptown", id="uptown"))
    for name in ("Ada", "Zed"):
        keeper.keep(hero(name), "Uptown")
    keeper.quit()

    keeper.start(other).drop(sent)
    keeper.wait_for(lambda: keeper.value.name == "Pier")
    assert party(keeper) == {"Ada": 0, "Zed": 0}
    keeper.wrap_up()
    assert (keeper.value.name, party(keeper)) == ("Docks", {"Ada": 0, "Zed": 0})


def test_a_renamed_scene_keeps_its_place_and_the_adventure_prints(keeper, heist):
    keeper.click("More for Docks")
    keeper.pick("Rename")
    keeper.type("Name", "Wharf")
    keeper.click("Rename")
    keeper.list_again()
    assert order(heist) == rows_under(keeper, heist) == ["Pier", "Wharf", "Roof"]
    assert keeper.find("Open Wharf")
    keeper.click("Print")
    keeper.wait_for(lambda: keeper.top is not keeper.window and not keeper.is_working)
    assert "Heist" in keeper.top.windowTitle()
