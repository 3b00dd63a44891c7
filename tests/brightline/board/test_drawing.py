from random import Random

import pytest

from keeper.brightline.board import drawing
from keeper.brightline.board.drawing import Part
from keeper.brightline.board.lines import WALL, Lines, Stretch
from keeper.brightline.model.board import MOST_DOORS, MOST_WALLS, Board, Door, Segment, Zone
from keeper.core.errors import KeeperError


def line(board, text, kind="wall"):
    return drawing.with_line(board, Segment.of(text), kind)


def door(board, text, state="shut"):
    return drawing.with_new_door(board, Segment.of(text), state)


def test_a_fence_replaces_the_wall_under_it_and_leaves_one_that_it_crosses():
    board = line(Board(walls=["0,2 10,2", "4,0 4,5"]), "6,2 3,2", "fence")
    assert (board.walls, board.fences) == (("0,2 3,2", "6,2 10,2", "4,0 4,5"), ("6,2 3,2",))


def test_a_wall_leaves_a_door_its_gap_and_a_slip_draws_nothing():
    board = Board(doors=[Door(line="2,0 3,0")])
    assert line(board, "0,0 5,0").walls == ("0,0 2,0", "3,0 5,0")
    assert line(board, "1,1 1,1") is door(board, "1,1 1,1") is board


def test_a_door_cuts_a_wall_and_one_in_a_fence_stays_see_through():
    board = door(Board(walls=["0,0 5,0"], fences=["0,3 5,3"]), "1,0 2,0", "locked")
    board = door(door(board, "4,3 5,3"), "4,3 5,3", "open")
    assert (board.walls, board.fences) == (("0,0 1,0", "2,0 5,0"), ("0,3 4,3",))
    assert board.doors == (
        Door(line="1,0 2,0", state="locked"),
        Door(line="4,3 5,3", state="open", see_through=True),
    )


def test_a_door_meets_the_ends_of_a_wall_that_is_off_the_grid():
    board = door(Board(walls=["0,2.2 1.5,2.2", "1.5,2.2 5,2.2", "1,1.9 1,2.2"]), "1,2 2,2")
    assert board.walls == ("0,2.2 1,2.2", "2,2.2 5,2.2", "1,1.9 1,2.2")
    assert board.doors[0].line == "1,2.2 2,2.2"


def test_erasing_along_a_wall_or_over_a_box_takes_only_what_is_there():
    board = Board(walls=["0,2 9,2", "3,0 3,5"], doors=[Door(line="4,4 5,4")])
    along = drawing.without_lines_in(board, (2, 2), (4, 2))
    assert (along.walls, along.doors) == (("0,2 2,2", "4,2 9,2", "3,0 3,5"), board.doors)
    boxed = drawing.without_lines_in(board, (6, 6), (2, 3))
    assert (boxed.walls, boxed.doors) == (("0,2 9,2", "3,0 3,3"), ())


def test_a_line_is_found_before_the_start_and_the_start_before_the_top_zone():
    zones = [Zone(name=name, corner=(0, 0), columns=4, rows=4) for name in "AB"]
    board = Board(walls=["0,1 4,1"], zones=zones, party_start=(1, 1))
    found = [drawing.part_at(board, at, 0.3) for at in ((1.5, 1.1), (1.5, 1.5), (3, 3), (9, 9))]
    assert found == [Part("wall"), Part("party start"), Part("zone", 1), None]
    assert drawing.without_part(board, found[2]).zones == (zones[0],)


def test_a_zone_gets_an_unused_name_and_stays_on_the_board():
    board = drawing.with_new_zone(Board(zones=[Zone(name="Zone 2", corner=(0, 0))]), (5, 6), (3, 2))
    assert board.zones[1] == Zone(name="Zone 1", corner=(3, 2), columns=3, rows=5)
    assert drawing.shifted(board, board.zones[1], 99, -99).corner == (27, 0)
    small = drawing.resized(board.but(party_start=(9, 9)), 4, 4)
    assert (small.zones[1].columns, small.zones[1].rows, small.party_start) == (1, 2, None)


def test_a_limit_is_told_in_a_sentence():
    with pytest.raises(KeeperError, match="room for 50,000 walls"):
        door(Board(walls=["0,0 9,0", *["0,5 1,5"] * (MOST_WALLS - 1)]), "1,0 2,0")
    with pytest.raises(KeeperError, match="room for 2,000 doors"):
        door(Board(doors=[Door(line="0,5 1,5")] * MOST_DOORS), "1,0 2,0")


def test_lines_worked_out_from_the_last_stroke_are_those_worked_out_afresh():
    chance = Random(1)
    stretches, last = [], None
    for _ in range(150):
        x, y = chance.randrange(-500, 8_500), chance.randrange(-500, 8_500)
        end = x + chance.randrange(-1_500, 1_500), y + chance.randrange(-1_500, 1_500)
        stretches.append(Stretch.between((x, y), end, WALL))
        if chance.random() < 0.4:
            stretches.remove(chance.choice(stretches))
        last = Lines(8, 8, stretches, like=last)
        assert last.all == Lines(8, 8, stretches).all
    assert len(last.all) > len(stretches)
