"""Distance, being next to, paths and sight, beside slow and plain ways of working them out."""

from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.brightline.board import squares as squares_module
from keeper.brightline.board.lifted_part import is_lifted
from keeper.brightline.board.masks import as_fog_rows
from keeper.brightline.board.rooms import room_at
from keeper.brightline.board.sight import can_see, view_from
from keeper.brightline.board.squares import are_next_to, distance, path
from keeper.brightline.model.board import Board, Door, Segment, Zone

SIDE = 6
EVERY_SQUARE = list(product(range(SIDE), repeat=2))
LEFT_HALF = {each for each in EVERY_SQUARE if each[0] < 3}


def squares_seen_from(drawn, eye):
    """Return the squares whose fog a hero would lift from there."""
    rows = as_fog_rows(drawn, view_from(drawn, eye))
    squares = ((x, y) for x in range(drawn.columns) for y in range(drawn.rows))
    return {each for each in squares if is_lifted(rows, each)}


def board(*walls, **fields):
    return Board(columns=SIDE, rows=SIDE, walls=walls, **fields)


def with_a_door(line="3,2 3,3", **door):
    return board("3,0 3,2", "3,3 3,6", doors=[Door(line=line, **door)])


def test_a_diagonal_is_one_square():
    assert [distance((1, 1), each) for each in ((1, 1), (2, 2), (4, 2), (0, 6))] == [0, 1, 3, 5]


@pytest.mark.parametrize(
    ("between", "is_next_to", "is_seen"),
    [
        (board(), True, True),
        (board("3,0 3,6"), False, False),
        (board("3.31,0 2.9,6"), False, False),
        (board(fences=["3,0 3,6"]), False, True),
        (with_a_door(state="open"), True, True),
        (with_a_door(state="shut"), False, False),
        (with_a_door(state="locked"), False, False),
        (with_a_door(state="locked", see_through=True), False, True),
    ],
)
def test_what_parts_two_squares_and_what_hides_them(between, is_next_to, is_seen):
    assert are_next_to(between, (2, 2), (3, 2)) == is_next_to
    assert can_see(between, (2, 2), (3, 2)) == is_seen


@pytest.mark.parametrize("walls", [["3,0 3,3"], ["3,0 3,3", "3,3 0,3"], ["2,4 3,3", "3,3 4,2"]])
def test_a_diagonal_goes_neither_round_a_corner_nor_through_a_joint(walls):
    assert not are_next_to(board(*walls), (2, 2), (3, 3))
    assert not can_see(board(*walls), (0, 0), (5, 5))


def test_a_square_that_a_wall_runs_through_is_on_one_side_of_it():
    halved = board("0,0 6,6")
    above = {(column, row) for column, row in EVERY_SQUARE if column >= row}
    assert squares_seen_from(halved, (2, 2)) == room_at(halved, (2, 2)) == above


@pytest.mark.parametrize("line", ["3,2.2 3,2.8", "3.2,2.1 3.2,2.9", "3,2.001 3,2.999"])
def test_nothing_is_seen_through_the_gap_between_a_door_and_its_wall(line):
    assert all(squares_seen_from(with_a_door(line), each) <= LEFT_HALF for each in LEFT_HALF)
    assert can_see(with_a_door(line, state="open"), (0, 2), (5, 2))


def test_a_crack_between_two_walls_is_closed_but_a_narrow_way_is_not():
    assert not can_see(board("3,0 3,2.4", "3,2.6 3,6"), (0, 2), (5, 2))
    assert are_next_to(board("3,0 3,2.25", "3,2.75 3,6"), (2, 2), (3, 2))


def test_a_room_stops_at_an_open_door_and_at_a_fence():
    assert room_at(with_a_door(state="open"), (0, 0)) == LEFT_HALF
    assert room_at(board(fences=["3,0 3,6"]), (0, 0)) == LEFT_HALF


def test_a_room_stops_at_a_doorway_but_not_at_a_wide_opening():
    assert room_at(board("3,0 3,2", "3,4 3,6"), (0, 0)) == LEFT_HALF
    assert len(room_at(board("3,0 3,1", "3,5 3,6"), (0, 0))) == SIDE * SIDE


def test_outdoors_a_zone_is_a_room_but_a_hazard_leaves_no_hole():
    yard = Zone(name="Yard", corner=(0, 0), columns=3, rows=SIDE)
    field = board(zones=[yard, Zone(name="Mud", corner=(4, 4), hazard="Pit")])
    assert room_at(field, (1, 1)) == LEFT_HALF
    assert room_at(field, (5, 0)) == set(EVERY_SQUARE) - LEFT_HALF


def test_a_path_goes_by_the_open_door_and_there_is_none_while_it_is_shut():
    way = path(with_a_door(state="open"), (2, 0), (3, 0))
    assert way == ((2, 0), (2, 1), (2, 2), (3, 2), (3, 1), (3, 0))
    assert path(with_a_door(), (2, 0), (3, 0)) is None


def test_a_search_for_a_path_gives_up_but_a_straight_one_is_always_found(monkeypatch):
    monkeypatch.setattr(squares_module, "MOST_SEARCHED", 50)
    long = Board(columns=200, rows=3, walls=["100,0 100,2"])
    assert path(long, (0, 0), (199, 0)) is None
    assert len(path(long, (0, 2), (199, 2))) == 200


def test_squares_and_walls_off_the_board_are_harmless():
    odd = board("-9999,-9999 9999,-9000", "1,1 1,1", "7,0 7,9")
    assert squares_seen_from(odd, (0, 0)) == set(EVERY_SQUARE)
    assert not squares_seen_from(odd, (6, 0)) and not room_at(odd, (6, 0))
    assert not can_see(odd, (5, 0), (6, 0)) and not are_next_to(odd, (5, 0), (6, 0))
    assert path(odd, (5, 0), (6, 0)) is None


def lines_of(coordinate):
    point = st.tuples(coordinate, coordinate)
    return st.lists(st.builds(Segment, point, point).map(lambda each: each.line), max_size=7)


# Halves put walls through middles and corners, which is where the mistakes would be.
ANY_LINES = lines_of(
    st.integers(-1, 2 * SIDE + 1).map(lambda halves: halves / 2) | st.floats(-1, SIDE + 1)
)
# These never come within a small gap of each other without touching.
GRID_LINES = st.lists(
    st.builds(
        lambda x, y, length, way: f"{x},{y} {x + way[0] * length},{y + way[1] * length}",
        *(st.integers(0, SIDE) for _ in range(3)),
        st.sampled_from([(1, 0), (0, 1)]),
    ),
    max_size=8,
)
SQUARES = st.sampled_from(EVERY_SQUARE)


def meets(line, a, b, *, inside_only=False):
    """Solve for where a wall meets the line between two squares' middles."""
    x1, y1, x2, y2 = map(Fraction, line.replace(",", " ").split())
    x, y = a[0] + Fraction(1, 2), a[1] + Fraction(1, 2)
    across, down = b[0] - a[0], b[1] - a[1]
    slant = across * (y2 - y1) - down * (x2 - x1)
    if slant == 0:
        return False
    along_sight = ((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / slant
    along_wall = ((x1 - x) * down - (y1 - y) * across) / slant
    return 0 <= along_wall <= 1 and (0 < along_sight < 1 if inside_only else 0 <= along_sight <= 1)


@given(GRID_LINES, SQUARES)
def test_sight_is_what_testing_every_wall_gives(walls, eye):
    clear = {each for each in EVERY_SQUARE if not any(meets(wall, eye, each) for wall in walls)}
    assert squares_seen_from(board(*walls), eye) == clear


@given(ANY_LINES, SQUARES)
def test_sight_is_the_same_both_ways_and_never_passes_a_wall(walls, eye):
    drawn = board(*walls)
    seen = squares_seen_from(drawn, eye)
    assert eye in seen
    for each in EVERY_SQUARE:
        assert (each in seen) == can_see(drawn, eye, each) == can_see(drawn, each, eye)
        assert are_next_to(drawn, eye, each) == (each in seen and distance(eye, each) <= 1)
    assert not any(meets(wall, eye, each, inside_only=True) for each in seen for wall in walls)


@pytest.mark.parametrize("seed", range(5))
def test_on_a_large_board_far_walls_hide_as_near_ones_do(seed):
    dice = Random(seed)
    corners = [(dice.uniform(0, 30), dice.uniform(0, 20)) for _ in range(40 * (seed + 1))]
    walls = [
        Segment((x, y), (x + dice.uniform(-2, 2), y + dice.uniform(-2, 2))).line for x, y in corners
    ]
    large = Board(walls=walls)
    every_square = list(product(range(30), range(20)))
    for eye in dice.sample(every_square, 4):
        assert squares_seen_from(large, eye) == {e for e in every_square if can_see(large, e, eye)}


@pytest.mark.parametrize("seed", range(5))
def test_sight_follows_each_wall_drawn_or_erased_and_each_door_used(seed):
    dice = Random(seed)

    def line():
        x, y = dice.randrange(24) / 2, dice.randrange(18) / 2
        return Segment((x, y), (x + dice.uniform(0.2, 2), y + dice.uniform(-2, 2))).line

    def with_door_used(drawn):
        used = drawn.doors[0].but(state=dice.choice(["open", "shut"]))
        return drawn.but(doors=[*drawn.doors[1:], used][:: dice.choice([1, -1])])

    edits = (
        lambda drawn: drawn.but(walls=[*drawn.walls, line(), line()]),
        lambda drawn: drawn.but(walls=drawn.walls[1:]),
        lambda drawn: drawn.but(columns=dice.randint(10, 12)),
        with_door_used,
    )
    drawn = Board(columns=12, rows=9, doors=[Door(line=line()) for _ in range(4)])
    for _ in range(60):
        drawn = dice.choice(edits)(drawn)
        every_square = list(product(range(drawn.columns), range(drawn.rows)))
        for eye in ((0, 0), (5, 4)):
            clear = {each for each in every_square if can_see(drawn, each, eye)}
            assert squares_seen_from(drawn, eye) == clear


@given(ANY_LINES, SQUARES, SQUARES)
def test_a_path_is_as_short_as_any(fences, start, goal):
    drawn = board(fences=fences)
    reached, steps = {start}, 0
    while goal not in reached and steps < len(EVERY_SQUARE):
        reached = {e for e in EVERY_SQUARE if any(are_next_to(drawn, e, was) for was in reached)}
        steps += 1
    way = path(drawn, start, goal)
    if goal in reached:
        assert (way[0], way[-1], len(way) - 1) == (start, goal, steps)
        assert all(are_next_to(drawn, *step) for step in pairwise(way))
    else:
        assert way is None
