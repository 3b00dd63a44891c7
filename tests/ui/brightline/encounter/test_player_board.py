"""The board on the player view, through moves, Undo, History, a reload and a restart."""

from functools import partial

import pytest
from PySide6.QtWidgets import QApplication

from keeper.brightline.board.fog import with_squares
from keeper.brightline.board.tokens import moved
from keeper.brightline.model.board import Board, Fog, MapPicture
from keeper.brightline.model.shown import Shown
from keeper.storage.files import save
from keeper.storage.scene_pictures import store_picture
from keeper.ui.brightline.encounter.board.panel import BoardPanel
from keeper.ui.brightline.encounter.player_window import POINTING_MS, PlayerWindow
from tests.brightline.board.test_secrets import BRUTE, ROOMS, map_picture, on_the_board
from tests.makers import dana_holt
from tests.playing import with_these

KEPT = "Kept off the player view until you say so: parts of the board"
ALL_LIFTED = Fog(rows=["." * 12] * 6)


def tv(keeper):
    return keeper.window.findChild(PlayerWindow)


def pixels(keeper):
    return tv(keeper).grab().toImage()


def edit(keeper, change):
    assert keeper.page.document.apply("Edit", change)
    keeper.settle()


def undo(keeper):
    keeper.page.document.undo_stack.undo()
    keeper.settle()


@pytest.fixture
def table(keeper):
    keeper.start_with(on_the_board(BRUTE).but(round=1, turn=1))
    keeper.click("Player view")
    return keeper


def test_a_villain_who_walks_in_the_fog_changes_no_pixel(table):
    before = pixels(table)
    edit(table, partial(moved, key=2, square=(7, 5)))
    assert pixels(table) == before

    edit(table, partial(moved, key=2, square=(4, 4)))
    assert pixels(table) != before
    assert "Brute is in column 5, row 5." in tv(table).accessibleDescription()


def test_undo_of_a_move_covers_what_it_showed(table):
    before = pixels(table)
    edit(table, partial(moved, key=1, square=(8, 3)))
    assert not tv(table).view.board.fog
    undo(table)

    assert pixels(table) == before
    assert KEPT not in table.words


def test_undo_of_cover_shows_nothing_until_the_gm_says_so(table):
    whole = pixels(table)
    edit(table, partial(with_squares, squares=[(4, 4)], lifted=False))
    covered = pixels(table)
    undo(table)
    assert pixels(table) == covered != whole
    assert KEPT in table.words

    table.click("Show them")
    assert pixels(table) == whole
    assert KEPT not in table.words


@pytest.mark.parametrize("fog", [None, ALL_LIFTED])
@pytest.mark.parametrize("way", ["restore", "reload"])
def test_a_restored_version_or_a_reload_lifts_no_fog(table, way, fog):
    before, document = pixels(table), table.page.document
    later = moved(document.stored, 2, (3, 3)).but(fog=fog)
    if way == "restore":
        document.restore("Restore", later)
    else:
        document.save()
        save(document.path, later, overwrite=True)
        document.look_at_disk()
    table.settle()
    assert table.value.fog == fog
    assert pixels(table) == before

    table.click("Show them")
    assert not tv(table).view.board.fog
    assert "Brute" in tv(table).view.text


def test_a_board_that_is_added_while_the_view_is_on_arrives_fogged(keeper):
    keeper.start_with(on_the_board().but(round=1, turn=1, board=None, fog=None))
    keeper.click("Player view")
    before = pixels(keeper)
    edit(keeper, lambda encounter: encounter.but(board=ROOMS))
    assert pixels(keeper) == before

    keeper.click("Show them")
    assert tv(keeper).view.board


def test_a_new_board_stays_off_while_it_is_drawn_though_the_heroes_see_all_of_it(keeper):
    keeper.start_with(with_these(dana_holt()))
    keeper.click("Player view")
    before = pixels(keeper)
    edit(keeper, lambda encounter: encounter.but(board=Board(), fog=Fog()))
    edit(keeper, lambda encounter: encounter.but(board=Board(party_start=(1, 1))))

    assert keeper.value.fog.is_lifted((29, 19))
    assert pixels(keeper) == before
    assert KEPT in keeper.words


def test_closing_and_opening_the_view_shows_no_more_of_what_was_kept(table):
    table.page.document.restore("Restore", table.page.document.stored.but(fog=None))
    before = pixels(table)
    tv(table).close()
    table.click("Player view")

    assert pixels(table) == before


def test_a_board_that_is_made_while_the_view_is_closed_shows_when_it_opens(table):
    tv(table).close()
    edit(table, lambda encounter: encounter.but(board=ROOMS.but(columns=20)))
    table.click("Player view")

    assert tv(table).view.board.ground.columns == 20
    assert KEPT not in table.words


@pytest.mark.parametrize("fog", [None, ALL_LIFTED])
def test_the_next_scenes_board_shows_by_itself_only_if_it_has_fog(table, fog):
    there = table.page.session.documents.open(table.keep(on_the_board().but(name="Next", fog=fog)))
    table.page.player_screen.go_on(table.page.document, there)

    assert bool(tv(table).view.board) == bool(fog)


def test_a_passage_before_the_fight_is_shown_without_the_board(keeper):
    keeper.start_with(on_the_board())
    passage = Shown.passage("It is dark.")
    for _ in range(2):
        keeper.page.controller.toggle_shown(passage)
        assert tv(keeper).view.board is None
    assert KEPT in keeper.words


def test_a_restart_shows_no_more_than_before(table):
    before, path = pixels(table), table.page.document.path
    table.page.document.restore("Restore", table.page.document.stored.but(fog=None))
    table.quit()
    table.start(path)

    table.wait_for(lambda: tv(table) and tv(table).isVisible())
    assert pixels(table) == before
    assert KEPT in table.words


def test_pointing_rings_a_lifted_square_and_fades_but_does_nothing_in_the_fog(table):
    before = pixels(table)
    point_at = partial(table.page.player_screen.point_at, table.page.document)
    assert not point_at((9.5, 0.5))
    assert not point_at((-1, 0.5))
    assert pixels(table) == before

    assert point_at((3.5, 3.5))
    assert pixels(table) != before
    tv(table).pointing.setCurrentTime(POINTING_MS)
    assert pixels(table) == before


def test_the_fogged_part_of_the_picture_changes_no_pixel_and_a_missing_one_still_plays(table):
    path, shots = table.page.document.path, []
    names = [store_picture(path, map_picture(each, 6)) for each in ("red", "blue")]
    for name in (*names, "0123456789abcdef.png"):
        board = ROOMS.but(picture=MapPicture(name=name, columns=12, rows=6))
        edit(table, lambda encounter, board=board: encounter.but(board=board))
        table.click("Show them")
        assert name not in str(tv(table).view)
        shots.append(pixels(table))

    assert shots[0] == shots[1] != shots[2]
    assert tv(table).view.board.tokens


def keep_back_the_second_room(table):
    edit(table, partial(moved, key=1, square=(8, 3)))
    undo(table)
    table.page.document.undo_stack.redo()
    table.settle()


def test_what_is_kept_back_is_named_and_shaded_on_the_gms_board(table):
    keep_back_the_second_room(table)
    view = table.window.findChild(BoardPanel).view
    assert f"{KEPT} and Brute" in table.words
    assert not view.shapes.is_lifted((9.5, 0.5))
    assert [each.name for each in view.shapes.tokens if each.is_unseen] == ["Brute"]

    table.click("Show them")
    assert not view.shapes.fog and not any(each.is_unseen for each in view.shapes.tokens)


def test_what_is_kept_back_is_not_in_the_shared_picture(table):
    keep_back_the_second_room(table)
    table.click("More")
    table.pick("Share the board…")
    table.wait_for(lambda: "only what the players can see" in table.words)
    table.click("Copy the picture")
    copied = QApplication.clipboard().image()
    # The whole board is twice as wide as it is high, and the first room is square.
    is_cut = copied.width() < 1.5 * copied.height()
    assert (
        is_cut or copied.pixelColor(copied.width() * 7 // 8, copied.height() // 2).lightness() < 60
    )


def test_what_is_kept_back_is_not_in_the_players_handout(table):
    keep_back_the_second_room(table)
    table.press("Ctrl+P")
    for audience, is_told in (("A GM", True), ("The players", False)):
        table.choose("Who it is for", audience)
        table.click("Copy as Markdown")
        assert ("Brute" in QApplication.clipboard().text()) == is_told
