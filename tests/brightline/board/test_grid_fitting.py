import pytest

from keeper.brightline.board import grid_fitting as fitting
from keeper.brightline.board.grid_fitting import Grid
from keeper.brightline.model.board import Door, Fog, Zone
from keeper.brightline.model.encounter import Encounter
from keeper.core.errors import KeeperError

BOARD = fitting.board_on_picture("a.jpg", 3000, 2000, "docks")


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("Docks 24x16", (24, 16)),
        ("docks_[16 X 24]_night", (24, 16)),
        ("docks 3000x2000 48×32", (48, 32)),
        ("docks 10x10", (30, 20)),
        ("docks 0x0", (30, 20)),
    ],
)
def test_a_size_in_the_name_is_used_if_it_suits_the_picture(name, size):
    board = fitting.board_on_picture("a.jpg", 3000, 2000, name)
    assert (board.columns, board.rows) == (board.picture.columns, board.picture.rows) == size


def test_a_sliver_is_cropped_and_most_of_a_square_is_kept():
    grid = fitting.grid_over((4.5, 5.5), (10.5, 11.4), 3)
    board = fitting.with_grid(Encounter(name="A", board=BOARD), grid).board
    assert (board.columns, board.rows, board.picture.corner) == (15, 10, (-0.25, 0.25))


def test_the_far_crossing_stretches_the_grid_about_the_first():
    grid = Grid((28, 2), 2)
    steps = fitting.far_crossing(BOARD.picture, grid)
    assert (steps, fitting.crossing_at(grid, steps)) == ((-13, 8), (2, 18))
    assert fitting.stretched(grid, steps, (8.5, 14)) == Grid((28, 2), 1.5)
    assert fitting.stretched(grid, steps, (40, 0)) == grid


def test_a_refit_keeps_everything_in_its_place_on_the_picture():
    board = BOARD.but(
        walls=["2,2 6,2"],
        doors=[Door(line="1.5,1 2.5,1")],
        zones=[Zone(name="Z", corner=(1, 1), columns=2, rows=3)],
        party_start=(4, 4),
    )
    before = Encounter(name="A", board=board, fog=Fog(rows=["#."]))
    after = fitting.with_grid(before, fitting.grid_across(board.picture, 60))
    assert (after.board.walls, after.board.doors[0].line) == (("4,4 12,4",), "3,2 5,2")
    assert after.board.zones == (Zone(name="Z", corner=(2, 2), columns=4, rows=6),)
    assert after.board.party_start == (9, 9)
    assert [each[:5] for each in after.fog.rows[:3]] == ["##..#", "##..#", "#####"]
    nudged = fitting.with_grid(before, Grid((0.1, 0.1), 1.002)).board
    assert (nudged.walls, nudged.zones, nudged.party_start) == (board.walls, board.zones, (4, 4))


def test_too_many_squares_are_refused_in_a_sentence():
    with pytest.raises(KeeperError, match="600 by 400 squares, and a board has up to 300"):
        fitting.with_grid(Encounter(name="A", board=BOARD), Grid(side=0.05))
