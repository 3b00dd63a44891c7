"""Nothing that the players get of a board depends on what is hidden or fogged."""

from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from keeper.brightline.board.fog import with_squares
from keeper.brightline.board.framing import EASY_ROWS, FEWEST_ROWS, MOST_ROWS, frame_of
from keeper.brightline.board.players_picture import players_picture
from keeper.brightline.board.shapes import BOARD_COLOURS, Box, merged_boxes
from keeper.brightline.board.tokens import moved
from keeper.brightline.model.board import Board, Door, Fog, MapPicture, Segment, Zone
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.brightline.play.clearance import Clearance
from keeper.brightline.text.board_shapes import board_shapes, players_shapes
from keeper.brightline.text.player_view import player_view
from keeper.core.errors import KeeperError
from keeper.sharing.audiences import seen_by
from keeper.storage.file_format import encode
from tests.makers import dana_holt
from tests.playing import after, with_these

THUG = Villain(name="Thug", role="mook", attacks=[{"name": "Club"}])
BRUTE = Villain(name="Brute", attacks=[{"name": "Sweep", "targets": 3}])
# Two rooms of six columns each, of which the players have seen the first.
ROOMS = Board(
    columns=12, rows=6, walls=["6,0 6,2", "6,3 6,6"], doors=[Door(line="6,2 6,3", state="locked")]
)
FIRST_ROOM = Fog(rows=["......"] * 6)
IN_FOG = st.tuples(st.integers(7, 11), st.integers(0, 5))


def on_the_board(*villains, board=ROOMS):
    """Dana is in the first room, and the villains in the second."""
    encounter = with_these(dana_holt(), *villains)
    squares = [(1, 1), *((9, at) for at in range(len(villains)))]
    placed = [e.but(square=at) for e, at in zip(encounter.combatants, squares, strict=True)]
    return encounter.but(combatants=placed, board=board, fog=FIRST_ROOM)


def view(encounter):
    return player_view(encounter, Clearance.of(encounter))


def attack(encounter, who, *targets):
    return after(encounter, "attack", [2] * 9, actor=who, attack=0, targets=targets, overruled=True)


class Table:
    """An encounter with its player view on."""

    def __init__(self, encounter):
        self.encounter, self.clearance = encounter, Clearance.of(encounter)

    def become(self, encounter, *, by_hand=True):
        self.clearance = self.clearance.following(encounter, self.encounter if by_hand else None)
        self.encounter = encounter

    def move(self, key, square):
        self.become(moved(self.encounter, key, square))

    @property
    def view(self):
        return player_view(self.encounter, self.clearance)

    @property
    def villains(self):
        return {e.square: e.name for e in self.view.board.tokens if not e.is_hero}


@st.composite
def with_secrets(draw):
    """The same first room each time, with anything at all in the fog."""
    fogged_point = st.tuples(st.floats(6.01, 20), st.floats(-3, 9))
    lines = st.lists(st.builds(Segment, fogged_point, fogged_point).map(lambda e: e.line))
    far = draw(st.integers(6, 30))
    states = st.sampled_from(["open", "shut", "locked"])
    doors = [Door(line=each, state=draw(states)) for each in draw(lines)]
    doors.append(Door(line="6,2 6,3", state=draw(st.sampled_from(["shut", "locked"]))))
    hall = Zone(
        name="Hall",
        corner=(4, 0),
        columns=far - 4,
        hazard=draw(st.sampled_from(["", "Pit"])),
        when=draw(st.sampled_from(["enter", "end-turn"])),
    )
    vaults = draw(st.lists(st.builds(Zone, name=st.just("Vault"), corner=IN_FOG), max_size=3))
    across = draw(st.sampled_from([f"4,5 {far},5", f"{far},5 4,5"]))
    board = ROOMS.but(
        walls=draw(st.permutations([*ROOMS.walls, across, *draw(lines)])),
        fences=draw(lines),
        doors=draw(st.permutations(doors)),
        zones=draw(st.permutations([hall, *vaults])),
        party_start=draw(st.none() | IN_FOG | st.just((2, 2))),
        picture=draw(st.none() | st.just(MapPicture(name="whole.jpg", columns=12, rows=6))),
    )
    count = draw(st.integers(1, 4))
    shown = draw(st.integers(2, count + 1))
    encounter = on_the_board(*[THUG] * count, board=board)
    for key in range(2, count + 2):
        hidden = key != shown and draw(st.booleans())
        square = (3, 3) if key == shown else draw(st.just((2, 2)) | IN_FOG if hidden else IN_FOG)
        encounter = lineup.with_each(encounter, [key], square=square, hidden=hidden)
    encounter = lineup.with_each(encounter.but(round=1, turn=1), [1], initiative=20)
    for key in draw(st.lists(st.integers(2, count + 1).filter(shown.__ne__), max_size=count - 1)):
        encounter = attack(encounter, key, 1)
    rows = ["......" + "#" * draw(st.integers(0, 9)) for _ in range(6)]
    return attack(encounter, shown, 1).but(
        fog=Fog(rows=rows, prepared=draw(st.sampled_from([None, ()])))
    )


@settings(max_examples=40, deadline=None)
@given(with_secrets(), with_secrets())
def test_nothing_hidden_or_fogged_changes_what_the_players_get(one, other):
    hero = one.get(1).character
    other = lineup.with_each(other, [1], character=other.get(1).character.but(id=hero.id))
    seen, seen_too = seen_by(one, "players"), seen_by(other, "players")

    assert encode(seen) == encode(seen_too)
    assert players_shapes(seen) == players_shapes(seen_too)
    assert view(one) == view(other)
    assert [each.name for each in view(one).board.tokens] == ["Thug", "Dana Holt"]


def test_the_board_is_cut_to_the_lifted_squares():
    board = ROOMS.but(
        fences=["2,4 10,4", "0,0 12,6"],
        doors=[*ROOMS.doors, Door(line="9,0 9,1")],
        zones=[Zone(name="Hall", corner=(4, 0), columns=6, rows=2, hazard="Pit", when="end-turn")],
        party_start=(1, 1),
    )

    assert seen_by(on_the_board(board=board), "players").board == ROOMS.but(
        fences=["0,0 6,3", "2,4 6,4"],
        doors=[Door(line="6,2 6,3")],
        zones=[Zone(name="Hall", corner=(4, 0), columns=2, rows=2)],
    )
    assert seen_by(on_the_board(board=board), "gm").board == board


def test_a_turn_reuses_the_players_ground_and_fog():
    table = Table(on_the_board(THUG))
    before = table.view.board
    table.move(2, (2, 2))

    assert table.view.board.ground is before.ground
    assert table.view.board.fog is before.fog


def test_the_gms_tokens_say_whom_the_players_cant_see():
    encounter = moved(moved(on_the_board(THUG, THUG, BRUTE), 2, (2, 2)), 4, (3, 3))
    tokens = board_shapes(lineup.with_hidden(encounter, [4], True)).tokens

    assert [each.name for each in tokens if each.is_unseen] == ["Thug 2", "Brute"]


def test_a_token_doesnt_tell_the_players_how_dinged_a_villain_is():
    encounter = moved(on_the_board(BRUTE), 2, (2, 2))
    for key in (1, 2):
        encounter = encounter.changing_status(key, lambda status: status.but(dinged=3))

    assert [each.state for each in view(encounter).board.tokens] == ["Dinged 3", "Dinged"]


def test_what_was_done_out_of_sight_stays_secret_and_what_was_seen_stays_told():
    table = Table(attack(on_the_board(BRUTE), 2, 1))
    table.move(2, (2, 2))
    assert not table.view.rolls

    table.become(attack(table.encounter, 2, 1))
    told = table.view.rolls
    table.move(2, (9, 0))
    assert told == table.view.rolls == view(table.encounter).rolls
    assert told[0].startswith("Brute misses Dana Holt")
    assert [each.name for each in table.view.seats] == ["Dana Holt"]


def test_an_attack_is_told_without_its_unseen_targets():
    encounter = attack(moved(on_the_board(BRUTE, THUG), 2, (2, 2)), 2, 1, 3)

    assert view(encounter).rolls == ("Brute misses Dana Holt with Sweep.",)


def test_an_unseen_villains_turn_goes_to_their_squad_or_else_to_the_next():
    encounter = on_the_board(THUG, THUG).but(round=1, turn=2)

    assert [each.name for each in view(encounter).seats if each.has_turn] == ["Dana Holt"]
    encounter = moved(encounter, 3, (2, 2))
    assert [each.name for each in view(encounter).seats if each.has_turn] == ["Thug"]


def test_a_token_keeps_its_number_as_others_come_and_go():
    table = Table(on_the_board(THUG, THUG, THUG))
    table.move(4, (4, 4))
    assert table.villains == {(4, 4): "Thug"}
    table.move(2, (2, 2))
    assert table.villains == {(4, 4): "Thug 1", (2, 2): "Thug 2"}
    table.move(4, (9, 5))
    table.move(3, (3, 3))
    assert table.villains == {(2, 2): "Thug 2", (3, 3): "Thug 3"}
    table.move(4, (4, 4))
    assert table.villains == {(4, 4): "Thug 1", (2, 2): "Thug 2", (3, 3): "Thug 3"}


def test_an_undone_glimpse_leaves_no_gap_in_the_numbers():
    start = on_the_board(THUG, THUG)
    table = Table(start)
    table.move(1, (8, 4))
    assert len(table.villains) == 2
    table.become(start, by_hand=False)
    table.move(3, (3, 3))

    assert table.villains == {(3, 3): "Thug"}


def test_only_the_gms_own_move_brings_a_stranger_into_sight():
    table = Table(on_the_board(BRUTE))
    table.become(attack(moved(table.encounter, 2, (2, 2)), 2, 1), by_hand=False)

    assert "Brute" not in table.view.text
    assert [each.name for each in table.clearance.withheld(table.encounter)] == ["Brute"]


@pytest.mark.parametrize("fog", [None, Fog(rows=["." * 12] * 6)])
def test_fog_that_goes_from_the_file_stays_on_the_view(fog):
    table = Table(on_the_board(BRUTE))
    before = table.view
    table.become(table.encounter.but(fog=fog), by_hand=False)

    assert table.view == before
    assert table.clearance.board.withholds(table.encounter)


def test_a_hero_who_walks_on_still_lifts_fog_that_is_being_kept():
    table = Table(on_the_board())
    table.become(table.encounter.but(fog=Fog(rows=["." * 12] * 6)), by_hand=False)
    table.move(1, (2, 2))
    assert table.view.board.fog
    table.move(1, (8, 2))
    assert not table.view.board.fog


@pytest.mark.parametrize(
    "changes",
    [
        {"columns": 13},
        {"picture": MapPicture(name="other.jpg", columns=12, rows=6)},
        {"walls": [f"{at},0 {at},1" for at in range(5)]},
    ],
)
def test_another_board_arrives_fogged(changes):
    table = Table(on_the_board().but(fog=None))
    table.become(table.encounter.but(board=ROOMS.but(**changes)))

    assert table.view.board is None
    assert table.clearance.board.withholds(table.encounter)


def test_a_wall_that_is_drawn_leaves_the_board_on_show():
    table = Table(on_the_board())
    table.become(table.encounter.but(board=ROOMS.but(walls=[*ROOMS.walls, "0,4 2,4"])))

    assert len(table.view.board.ground.walls) == 3


def map_picture(secret, secret_from, side=10):
    """A white map, which has another colour from some way across."""
    picture = Image.new("RGB", (12 * side, 6 * side), "white")
    picture.paste(secret, (round(secret_from * side), 0, *picture.size))
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


PICTURED = ROOMS.but(picture=MapPicture(name="map.png", columns=12, rows=6))


@pytest.mark.parametrize("longest_side", [1000, 70, 17])
def test_the_players_picture_has_no_pixel_of_what_is_fogged(longest_side):
    fog = Fog(rows=["......#"] * 6)
    fog = with_squares(on_the_board().but(fog=fog), [(0, 0)], lifted=False).fog
    red, blue = (
        players_picture(PICTURED, fog, map_picture(each, 6), longest_side)
        for each in ("red", "blue")
    )
    picture = Image.frombytes("RGB", (red.width, red.height), red.rgb)

    assert red == blue
    assert max(picture.size) <= longest_side
    assert bytes(picture.getpixel((0, 0))).hex() == BOARD_COLOURS.fog[1:]
    assert picture.getpixel((red.width - 1, red.height - 1)) == (255, 255, 255)


@pytest.mark.parametrize("wall", [5.5, 5.7])
def test_a_square_that_a_wall_cuts_doesnt_show_the_room_behind(wall):
    board = PICTURED.but(walls=[f"{wall},0 {wall},6"], doors=())
    red, blue = (
        players_picture(board, FIRST_ROOM, map_picture(each, wall)) for each in ("red", "blue")
    )

    assert red == blue
    assert red.rgb[3 * 52 : 3 * 53] == b"\xff\xff\xff"


def test_a_picture_that_is_all_fogged_or_unreadable_gives_the_players_none():
    assert players_picture(PICTURED, Fog(), map_picture("red", 6)) is None
    with pytest.raises(KeeperError, match="can't be read"):
        players_picture(PICTURED, FIRST_ROOM, map_picture("red", 6)[:60])


@given(st.lists(st.text("#.", max_size=8), max_size=8))
def test_merged_boxes_cover_each_marked_square_once(rows):
    squares = [
        (column, row)
        for box in merged_boxes(rows, "#")
        for column in range(box.left, box.right)
        for row in range(box.top, box.bottom)
    ]
    marked = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]

    assert sorted(squares) == sorted(marked)


def test_the_frame_fits_what_is_lifted_until_tokens_would_be_too_small():
    huge = Box(0, 0, 100, 100)
    assert frame_of(Box(40, 40, 2, 2), [(40, 40)], [], 1.5).height == FEWEST_ROWS
    assert frame_of(Box(0, 0, 30, 20), [(3, 3)], [], 1.5) == Box(0, 0, 30, 20)

    close = frame_of(huge, [(70, 70), (75, 72)], [(70, 70)], 1.5)
    assert close.height == EASY_ROWS
    assert close.has((75, 72))

    apart = frame_of(huge, [(2, 2), (95, 95)], [(95, 95)], 1.5)
    assert apart.height <= MOST_ROWS
    assert apart.has((95, 95))


@pytest.mark.parametrize("has_met", [True, False])
def test_there_is_no_victory_while_a_villain_whom_they_met_is_out_of_sight(has_met):
    table = Table(moved(on_the_board(THUG, BRUTE), 2, (2, 1)).but(round=1, turn=1))
    if has_met:
        table.move(3, (3, 3))
        table.move(3, (9, 3))
    won = after(table.encounter, "attack", [19, 1], actor=1, attack=0, targets=[2], overruled=True)
    table.become(won)

    kinds = [each.kind for each in player_view(won, table.clearance, fresh=won.log).moments]
    assert "down" in kinds
    assert ("victory" in kinds) != has_met


def test_a_door_in_a_slanted_wall_shows_with_the_floor_before_it_and_nothing_behind():
    door = Door(line="6.2,2 6.3,3")
    slanted = ROOMS.but(walls=["6,0 6.2,2", "6.3,3 6.45,6"], doors=[door])
    shown = view(on_the_board(board=slanted)).board
    assert len(shown.ground.doors) == 1
    assert shown.is_lifted((6.1, 2.5))
    assert any({(7, 2), (7, 3)} <= set(each) for each in shown.shadows)

    behind = slanted.but(walls=[*slanted.walls, "6.8,0 6.9,6"], fences=["6.7,0 6.7,6"])
    assert view(on_the_board(board=behind)).board.ground == shown.ground
