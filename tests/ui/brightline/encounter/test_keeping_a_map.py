"""A board and its picture through loss, copying, the trash, History and changes from outside."""

import pytest
from PySide6.QtWidgets import QAbstractItemView

from keeper.brightline.model.board import Zone
from keeper.brightline.model.encounter import Hazard
from keeper.brightline.text.board_words import board_lines
from keeper.brightline.text.compare_boards import drawing_changes
from keeper.sharing.audiences import seen_by
from keeper.sharing.maps.reading import read_map
from keeper.storage.files import load, save
from keeper.storage.scene_pictures import PICTURES_FOLDER, find_picture, store_picture
from tests.makers import dummy
from tests.maps import picture, write_map
from tests.playing import with_these

MISSING = "The board's picture is missing"


class Tomb:
    """A scene on an imported map, with a token, a party start, an open door and a new wall."""

    def __init__(self, keeper, folder):
        self.map = write_map(folder / "tomb.dd2vtt")
        found = read_map(self.map)
        board = found.board.but(
            party_start=(1, 1),
            doors=[each.but(state="open") for each in found.board.doors],
            walls=[*found.board.walls, "0,5 2,5"],
        )
        scene = with_these(dummy()).changing(1, lambda each: each.but(square=(6, 4)))
        self.path = keeper.keep(scene.but(name="Tomb", board=board))
        self.scene, self.data = load(self.path), found.picture
        self.picture = self.path.parent / PICTURES_FOLDER / store_picture(self.path, self.data)


@pytest.fixture
def tomb(keeper, tmp_path):
    return Tomb(keeper, tmp_path)


def editor(keeper):
    return keeper.find("Board to draw on")


def edit_without_picture(keeper, tomb):
    tomb.picture.unlink()
    keeper.start(tomb.path).click("Edit the board")
    keeper.wait_for(lambda: MISSING in keeper.words)


@pytest.mark.parametrize("way", ["drop", "replace", "find"])
def test_the_same_map_brings_back_only_its_picture(keeper, tomb, way):
    edit_without_picture(keeper, tomb)
    keeper.will_pick(tomb.map)
    if way == "drop":
        keeper.drop(tomb.map)
    elif way == "find":
        keeper.click("Find it…")
    else:
        keeper.click("Replace or remove")
        keeper.pick("Replace with a picture or map file")
    keeper.wait_for(lambda: editor(keeper).picture.image is not None)
    assert keeper.value == tomb.scene
    assert MISSING not in keeper.words


def test_finding_another_picture_changes_nothing(keeper, tomb, tmp_path):
    edit_without_picture(keeper, tomb)
    keeper.will_pick(write_map(tmp_path / "other.uvtt", image=picture(colour="red")))
    keeper.click("Find it…")
    keeper.wait_for(lambda: "wasn't made from that file" in keeper.words)
    assert keeper.value == tomb.scene


def test_a_picture_that_is_put_back_is_drawn_unasked(keeper, tomb):
    edit_without_picture(keeper, tomb)
    tomb.picture.write_bytes(tomb.data)
    keeper.wait_for(lambda: editor(keeper).picture.image is not None)
    assert MISSING not in keeper.words


def test_prepare_says_that_the_picture_is_missing(keeper, tomb):
    tomb.picture.unlink()
    keeper.start(tomb.path).tab("Prepare")
    keeper.wait_for(lambda: MISSING in keeper.words)
    keeper.will_pick(tomb.map)
    keeper.click("Find it…")
    keeper.wait_for(lambda: not keeper.is_working and MISSING not in keeper.words)
    assert tomb.picture.exists()


def test_a_duplicate_has_the_board_and_its_picture(keeper, tomb):
    keeper.start(tomb.path).on_file(tomb.path, "Duplicate")
    keeper.wait_for((copy := tomb.path.with_name("Tomb (copy).json")).exists)
    assert load(copy).board == tomb.scene.board
    assert find_picture(copy, tomb.picture.name) == tomb.data


def test_a_board_comes_back_from_the_trash_with_its_picture(keeper, tomb):
    keeper.start(tomb.path).on_file(tomb.path, "Move to the trash")
    keeper.wait_for(lambda: not tomb.path.exists())
    keeper.press("Ctrl+Z")
    keeper.wait_for(tomb.path.exists)
    keeper.click_in_library(tomb.path)
    keeper.wait_for(lambda: keeper.board.picture.image is not None)
    assert keeper.value == tomb.scene


def test_the_open_editor_follows_a_change_from_outside(keeper, tomb):
    keeper.start(tomb.path).click("Edit the board")
    save(tomb.path, tomb.scene.but(board=tomb.scene.board.but(columns=12)), overwrite=True)
    keeper.wait_for(lambda: editor(keeper).shapes.ground.columns == 12)
    save(tomb.path, with_these(dummy()).but(name="Tomb", id=tomb.scene.id), overwrite=True)
    keeper.wait_for(lambda: keeper.value.board is None)
    assert not keeper.find_all("Board to draw on")


def test_the_open_editor_follows_a_version_from_history(keeper, tomb):
    keeper.start(tomb.path).click("Edit the board", "Replace or remove")
    keeper.pick("Remove the picture")
    assert keeper.saved.board.picture is None
    keeper.pick("History")
    versions = keeper.top.findChild(QAbstractItemView)
    versions.setCurrentIndex(versions.model().index(versions.model().rowCount() - 1, 0))
    keeper.click("Restore")
    keeper.wait_for(lambda: editor(keeper).picture.image is not None)
    assert keeper.value.board == tomb.scene.board


def test_a_zones_words_give_its_hazard_to_the_gm_alone(tomb):
    zone = Zone(name="Vat", corner=(0, 0), hazard="Acid", when="end-turn")
    board = tomb.scene.board.but(zones=[zone])
    scene = tomb.scene.but(board=board, hazards=[Hazard(name="Acid")])
    assert ("Vat", "A1. Hazard: Acid, on ending a turn there.") in board_lines(scene)
    assert ("Vat", "A1.") in board_lines(seen_by(scene, "players"))
    assert list(drawing_changes(tomb.scene.board, board)) == [
        "Zone “Vat” added, with the hazard Acid, on ending a turn there"
    ]
