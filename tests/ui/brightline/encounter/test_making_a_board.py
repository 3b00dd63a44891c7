import base64
import json
from threading import Event

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from keeper.brightline.model.board import MOST_ZONES, Board, Door, Zone
from keeper.brightline.model.encounter import Encounter, Hazard
from keeper.sharing.maps import reading
from keeper.storage.scene_pictures import PICTURES_FOLDER, find_picture
from keeper.ui.brightline.encounter.prepare_tab import PrepareTab
from tests.driver import drop_of
from tests.makers import dana_holt, dummy
from tests.playing import with_these

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def view(keeper):
    return keeper.find("Board to draw on")


def at(keeper, point):
    return view(keeper).pixel_of(point).toPoint()


def click(keeper, *points, held=PLAIN):
    for each in points:
        QTest.mouseClick(view(keeper).viewport(), LEFT, held, at(keeper, each))
        keeper.settle()


def drag(keeper, start, end):
    viewport = view(keeper).viewport()
    QTest.mousePress(viewport, LEFT, PLAIN, at(keeper, start))
    QTest.mouseMove(viewport, at(keeper, end))
    keeper.settle()
    QTest.mouseRelease(viewport, LEFT, PLAIN, at(keeper, end))
    keeper.settle()


def edit(keeper, board=None, scene=None):
    keeper.start_with((scene or Encounter(name="Docks")).but(board=board or Board()))
    keeper.tab("Prepare")
    keeper.click("Edit the board")


def picture(path, colour="tan"):
    image = QImage(900, 600, QImage.Format.Format_RGB32)
    image.fill(colour)
    image.save(str(path))
    return path


def map_file(path):
    tree = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": 9, "y": 6},
            "pixels_per_grid": 100,
        },
        "line_of_sight": [[{"x": 1, "y": 1}, {"x": 5, "y": 1}]],
        "portals": [],
        "image": base64.b64encode(picture(path.with_suffix(".png")).read_bytes()).decode(),
    }
    path.write_text(json.dumps(tree))
    return path


def drop(keeper, *paths):
    keeper.drop(*paths)
    keeper.wait_for(lambda: not keeper.is_working)


def test_a_blank_grid_takes_a_chain_of_walls_and_each_is_one_undo_step(keeper):
    keeper.start_with(Encounter(name="Docks")).tab("Prepare")
    assert "drop a picture" in keeper.words
    keeper.click("Blank grid")
    click(keeper, (2.1, 2.2), (6, 2), (6, 5), (1.9, 2), (9, 9))
    assert keeper.value.board.walls == ("2,2 6,2", "6,2 6,5", "6,5 2,2")
    keeper.press("Ctrl+Z")
    click(keeper, (12, 12))
    assert keeper.saved.board.walls == ("2,2 6,2", "6,2 6,5")
    keeper.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert keeper.value.board is None
    assert keeper.find_all("Blank grid") and not keeper.find_all("Wall")


def test_shift_frees_a_wall_from_the_corners(keeper):
    edit(keeper)
    click(keeper, (2.5, 2.5), (6.5, 2.5), held=Qt.KeyboardModifier.ShiftModifier)
    ends = keeper.value.board.walls[0].replace(",", " ").split()
    assert list(map(float, ends)) == pytest.approx([2.5, 2.5, 6.5, 2.5], abs=0.04)


def test_a_door_cuts_a_fence_and_a_click_changes_it(keeper):
    edit(keeper)
    keeper.click("Fence")
    drag(keeper, (1, 3), (9, 3))
    keeper.click("Door")
    drag(keeper, (2, 3), (4, 3))
    keeper.choose("New doors are", "Locked")
    click(keeper, (2.5, 3.1), (7.5, 2.9))
    assert keeper.value.board.fences == ("1,3 2,3", "4,3 7,3", "8,3 9,3")
    assert keeper.value.board.doors == tuple(
        Door(line=each, state="locked", see_through=True) for each in ("2,3 4,3", "7,3 8,3")
    )


def test_erase_takes_what_is_clicked_or_dragged_along(keeper):
    zone = Zone(name="Pit", corner=(10, 10), columns=2, rows=2)
    edit(keeper, Board(walls=["1,1 9,1", "1,5 9,5"], zones=[zone], party_start=(3, 8)))
    keeper.click("Erase")
    click(keeper, (4, 1), (10.5, 10.5), (3.5, 8.5))
    drag(keeper, (3, 5), (5, 5))
    assert keeper.value.board == Board(walls=["1,5 3,5", "5,5 9,5"])


def test_a_zone_is_drawn_named_given_a_hazard_moved_and_resized(keeper):
    edit(keeper, scene=Encounter(name="Docks", hazards=[Hazard(name="Oil")]))
    keeper.click("Zone")
    drag(keeper, (2.5, 2.5), (4.5, 3.5))
    QTest.keyClicks(keeper.top.focusWidget(), "Fire")
    keeper.choose("Zone's colour", "Red")
    assert not keeper.find_all("When it applies")
    keeper.choose("Zone's hazard", "Oil")
    keeper.choose("When it applies", "On ending")
    drag(keeper, (3.5, 2.5), (5.5, 6.5))
    drag(keeper, (7, 8), (9, 10))
    zone = Zone(name="Fire", corner=(4, 6), columns=5, rows=4, colour="red", when="end-turn")
    assert keeper.value.board.zones == (zone.but(hazard="Oil"),)

    keeper.click("New hazard…")
    keeper.type("Hazard name", "Oil")
    assert not keeper.find("Add").isEnabled()
    keeper.type("Hazard name", "Flames")
    keeper.click("Add")
    assert (keeper.saved.board.zones[0].hazard, keeper.value.hazards[1].name) == ("Flames",) * 2
    assert keeper.find("Zone's hazard").currentText() == "Flames"
    keeper.click("Erase the zone")
    assert not (keeper.value.board.zones or keeper.find_all("Zone's name"))


def test_the_last_zone_is_followed_by_a_sentence(keeper):
    edit(keeper, Board(zones=[Zone(name="Pit", corner=(0, 0))] * MOST_ZONES))
    keeper.click("Zone")
    drag(keeper, (5.5, 5.5), (7.5, 7.5))
    assert "A board has room for 200 zones. Erase some first." in keeper.words


def test_everything_is_drawn_by_keyboard(keeper):
    edit(keeper, Board(columns=4, rows=4))
    keeper.press("Space", *["Right"] * 5, "Space", "Down", "Space", "Escape")
    keeper.press("D", "Up", "Left", "Space", "Left", "Space")
    keeper.press("Z", "Space", "Down", "Space")
    QTest.keyClicks(keeper.top.focusWidget(), "Wed")
    keeper.press("Return", "Shift+Right", "Space", "Down", "Space", "P", "Space")
    keeper.press("E", "Left", "Left", *["Up"] * 6, "Delete")
    assert keeper.value.board == Board(
        columns=4,
        rows=4,
        walls=["2,0 4,0", "4,0 4,1"],
        doors=[Door(line="2,0 1,0")],
        zones=[Zone(name="Wed", corner=(1, 1), columns=2, rows=2)],
        party_start=(1, 2),
    )


def test_heroes_arrive_at_the_start_and_size_and_fog_are_set(keeper):
    edit(keeper, scene=with_these(dana_holt()))
    keeper.click("Party start")
    click(keeper, (4.5, 5.5))
    keeper.click("Fog", "Board's size")
    keeper.type("Squares across", 12)
    keeper.click("Resize")
    scene = keeper.saved
    assert (scene.combatants[0].square, scene.board.columns) == ((4, 5), 12)
    assert scene.fog.is_lifted((4, 5))
    keeper.click("Replace or remove")
    keeper.pick("Remove the board")
    assert (keeper.value.board, keeper.value.fog, keeper.value.combatants[0].square) == (None,) * 3
    assert "removed the board, which had 12 by 20 squares" in keeper.words


def test_a_villain_is_placed_moved_and_taken_off(keeper):
    edit(keeper, scene=with_these(dummy()))
    keeper.click("Move")
    assert "Click an empty square to place Dummy." in keeper.words
    click(keeper, (4.5, 5.5))
    keeper.pick("Place Dummy here")
    drag(keeper, (4.5, 5.5), (8.5, 2.5))
    keeper.press("Right", "Return")
    assert (keeper.saved.combatants[0].square, keeper.value.has_begun) == ((9, 2), False)
    keeper.press("Delete")
    assert keeper.value.combatants[0].square is None


def test_the_fight_tab_leads_to_the_editor_where_a_zone_offers_no_hazard(keeper):
    zone = Zone(name="Slick", corner=(5, 0), rows=20, hazard="Oil")
    board = Board(zones=[zone], party_start=(2, 2))
    keeper.start_with(with_these(dana_holt()).but(board=board, hazards=[Hazard(name="Oil")]))
    keeper.click("Edit the board", "Move")
    drag(keeper, (2.5, 2.5), (8.5, 2.5))
    keeper.click("Done")
    assert (keeper.value.combatants[0].square, keeper.page.tab_bar.currentIndex()) == ((8, 2), 0)
    assert keeper.page.controller.settler.hazards.first is None


def test_a_dropped_picture_is_fitted_by_a_drag_and_its_far_corner(keeper, tmp_path):
    keeper.start_with(Encounter(name="Docks"))
    drop(keeper, picture(tmp_path / "docks.png"))
    assert find_picture(keeper.page.document.path, keeper.value.board.picture.name)
    drag(keeper, (2, 2), (10.2, 10))
    assert "11 by 8 squares" in keeper.words
    keeper.step("Squares in your drag")
    drag(keeper, view(keeper).tool.far_handle(), (28, 18))
    keeper.press("Return")
    board = keeper.saved.board
    assert (board.columns, board.rows) == (15, 10)
    assert board.picture.columns == pytest.approx(15, abs=0.03)
    keeper.click("Done")
    assert keeper.page.tab_bar.currentIndex() == 0


def test_a_rough_drag_fits_a_picture_that_is_cut_on_its_grid(keeper, tmp_path):
    keeper.start_with(Encounter(name="Docks"))
    drop(keeper, picture(tmp_path / "docks.png"))
    drag(keeper, (2.54, 4.98), (6.22, 8.7))
    keeper.press("Return")
    fitted = keeper.value.board.picture
    assert (fitted.corner, fitted.columns, fitted.rows) == ((0, 0), 24, 16)


def test_the_name_is_the_first_guess_and_too_many_squares_are_explained(keeper, tmp_path):
    keeper.start_with(Encounter(name="Docks")).tab("Prepare")
    keeper.will_pick(picture(tmp_path / "docks 18x12.png"))
    keeper.click("Picture or map file…")
    keeper.wait_for(lambda: keeper.find_all("Use this grid"))
    assert "18 by 12 squares" in keeper.words
    keeper.type("Squares across the picture", 600)
    assert "600 by 400 squares, and a board has up to 300" in keeper.words
    assert not keeper.find("Use this grid").isEnabled()
    keeper.click("Cancel", "Fit the grid")
    keeper.type("Squares across the picture", 45)
    keeper.click("Use this grid", "Replace or remove")
    keeper.pick("Remove the picture")
    assert keeper.value.board == Board(columns=45, rows=30)


def test_a_map_replaces_the_board_says_so_and_is_undone(keeper, tmp_path):
    old = Board(walls=["0,0 1,0"])
    scene = with_these(dummy()).but(board=old).changing(1, lambda each: each.but(square=(20, 9)))
    keeper.start_with(scene)
    drop(keeper, path := map_file(tmp_path / "cellar.uvtt"), path.with_suffix(".png"))
    assert "It replaced one with 30 by 20 squares and 1 wall." in keeper.words
    assert "Keeper took 1 token off." in keeper.words
    assert (keeper.value.board.walls, keeper.value.combatants[0].square) == (("1,1 5,1",), None)
    keeper.press("Ctrl+Z")
    assert (keeper.value.board, keeper.value.combatants[0].square) == (old, (20, 9))


def test_dropping_a_missing_picture_again_keeps_what_was_drawn(keeper, tmp_path):
    keeper.start_with(Encounter(name="Docks"))
    drop(keeper, path := picture(tmp_path / "docks.png"))
    keeper.press("Return")
    drag(keeper, (1, 1), (4, 1))
    board, scene = keeper.value.board, keeper.page.document.path
    (scene.parent / PICTURES_FOLDER / board.picture.name).unlink()
    drop(keeper, path)
    assert keeper.value.board == board
    assert find_picture(scene, board.picture.name)


@pytest.mark.parametrize("name", ["bad.uvtt", "bad.png"])
def test_a_refused_file_changes_nothing(keeper, tmp_path, name):
    keeper.start_with(Encounter(name="Docks"))
    (path := tmp_path / name).write_text("Not a map")
    drop(keeper, path)
    assert keeper.top.windowTitle() == "Can't make a board of that"
    assert keeper.value.board is None
    assert not list(keeper.library.rglob(PICTURES_FOLDER))


def test_cancel_changes_nothing(keeper, tmp_path, monkeypatch):
    cancelled, finished, read_map = Event(), Event(), reading.read_map

    def slowly(path, progress):
        cancelled.wait(10)
        try:
            return read_map(path, progress)
        finally:
            finished.set()

    monkeypatch.setattr(reading, "read_map", slowly)
    keeper.start_with(Encounter(name="Docks")).drop(map_file(tmp_path / "cellar.uvtt"))
    keeper.wait_for(lambda: keeper.find_all("Reading the map"))
    keeper.qtbot.wait(100)
    keeper.click("Cancel")
    cancelled.set()
    keeper.wait_for(finished.is_set)
    assert keeper.value.board is None
    assert not list(keeper.library.rglob(PICTURES_FOLDER))


def test_a_map_with_no_encounter_makes_one_and_so_does_an_imported_picture(keeper, tmp_path):
    keeper.start()
    drop(keeper, map_file(tmp_path / "old_cellar.dd2vtt"))
    assert (keeper.saved.name, keeper.value.board.columns) == ("old cellar", 9)
    assert find_picture(keeper.page.document.path, keeper.value.board.picture.name)
    keeper.will_pick(picture(tmp_path / "Roof.png", "grey"))
    keeper.pick("Import a map")
    keeper.wait_for(lambda: keeper.find_all("Use this grid"))
    assert keeper.listed == ["Roof", "old cellar"]


def test_a_map_dropped_on_the_library_leaves_the_open_encounter_alone(keeper, tmp_path):
    docks = keeper.start_with(Encounter(name="Docks")).page.document
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(map_file(tmp_path / "Cellar.uvtt")))])
    keeper.window.dropEvent(drop_of(data, QPointF(80, 300)))
    keeper.wait_for(lambda: keeper.value.name == "Cellar")
    assert docks.value.board is None


def test_only_the_briefs_editor_takes_a_picture_from_the_board(keeper, tmp_path):
    def is_taken():
        event = drop_of(data, QPointF(200, 200))
        keeper.page.findChild(PrepareTab).dragEnterEvent(event)
        return event.isAccepted()

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(picture(tmp_path / "docks.png")))])
    keeper.start_with(Encounter(name="Docks")).tab("Prepare")
    assert not is_taken()
    keeper.click("Write the brief")
    assert is_taken()


def test_a_picture_has_no_size_until_it_is_fitted(keeper, tmp_path):
    keeper.start().will_pick(picture(tmp_path / "Roof.png"))
    keeper.pick("Import a map")
    keeper.wait_for(lambda: "Keeper made Roof. Now fit the grid" in keeper.words)


@pytest.mark.parametrize("tool", ["Move", "Wall", "Door"])
def test_a_doors_menu_works_it_and_any_door_on_top_of_it(keeper, tool):
    def choose(item):
        viewport, spot = view(keeper).viewport(), at(keeper, (4, 2.5))
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, viewport.mapToGlobal(spot))
        QApplication.sendEvent(viewport, event)
        keeper.pick(item)
        return [each.state for each in keeper.value.board.doors]

    edit(keeper, Board(doors=[Door(line=e) for e in ("4,2 4,3", "4,3 4,2.01", "4,3 4,4")]))
    keeper.click(tool)
    assert choose("Open the door") == ["open", "open", "shut"]
    assert choose("Shut and lock the door") == ["locked", "locked", "shut"]
    assert choose("Remove the door") == ["shut"]
