"""Fog, arrivals and Reset, on a board of two rooms with a door between them."""

from itertools import product

import pytest

from keeper.brightline.analysis.forecast.forecast import Forecast
from keeper.brightline.board import sight
from keeper.brightline.board.fog import unseen_keys, with_squares
from keeper.brightline.board.rooms import room_at
from keeper.brightline.board.squares import are_next_to
from keeper.brightline.board.tokens import free_square_near, moved, placed_near, with_door
from keeper.brightline.board.upkeep import kept_true, with_everyone_placed
from keeper.brightline.model.board import Board, Door, Fog
from keeper.brightline.model.status import Helper
from keeper.brightline.play import lineup
from keeper.brightline.play.scene import encounter_after, scene_of
from keeper.core.errors import KeeperError
from tests.makers import archetype_hero, dummy, having, make_hero, make_power
from tests.playing import offer, played, with_these

ADA, THUG = 1, 2
BOARD = Board(
    columns=8,
    rows=5,
    walls=["4,0 4,2", "4,3 4,5"],
    doors=[Door(line="4,2 4,3")],
    party_start=(3, 2),
)
WEST = set(product(range(4), range(5)))
EAST = set(product(range(4, 8), range(5)))


def edited(encounter, edit, *arguments, **options):
    return kept_true(encounter, edit(encounter, *arguments, **options))


def redrawn(encounter, **changes):
    return kept_true(encounter, encounter.but(board=encounter.board.but(**changes)))


def two_rooms(hero=None, board=BOARD):
    bare = with_these(hero or make_hero("Ada"), dummy("Thug"))
    return edited(kept_true(bare, bare.but(board=board, fog=Fog())), moved, THUG, (6, 2))


def begun(encounter):
    return encounter.but(round=1, turn=ADA)


def lifted(encounter):
    return {each for each in WEST | EAST if encounter.fog.is_lifted(each)}


def squares(encounter):
    return [each.square for each in encounter.combatants]


def given(encounter, key, condition):
    return kept_true(encounter, encounter.changing_status(key, lambda e: e.gaining(condition)))


def test_fog_stays_lifted_but_a_villain_shows_only_while_in_sight():
    shut = two_rooms()
    assert (lifted(shut), unseen_keys(shut)) == (WEST, {THUG})
    opened = edited(shut, with_door, 0, "open")
    assert (6, 2) in lifted(opened) and not unseen_keys(opened)
    shut_again = edited(opened, with_door, 0, "shut")
    assert (lifted(shut_again), unseen_keys(shut_again)) == (lifted(opened), {THUG})


def test_nobody_is_unseen_without_fog_or_a_token_or_on_the_heroes_side():
    rooms = two_rooms()
    assert not unseen_keys(rooms.but(fog=None))
    assert not unseen_keys(moved(rooms, THUG, None))
    assert not unseen_keys(lineup.with_each(rooms, [THUG], side="heroes"))


def test_with_miniatures_it_is_enough_that_a_square_is_lifted():
    revealed = edited(two_rooms(), with_squares, room_at(BOARD, (6, 2)), lifted=True)
    assert unseen_keys(revealed) == {THUG}
    assert not unseen_keys(edited(revealed, moved, ADA, None))


def test_a_hero_who_is_down_or_hidden_sees_nothing_until_that_ends():
    rooms = begun(two_rooms())
    down = edited(given(rooms, ADA, "down"), with_door, 0, "open")
    assert (lifted(down), unseen_keys(down)) == (WEST, {THUG})
    up = kept_true(down, down.changing_status(ADA, lambda status: status.losing("down")))
    assert not unseen_keys(up)
    hidden = edited(rooms, lineup.with_hidden, [ADA], True)
    assert lifted(edited(hidden, moved, ADA, (5, 0))) == WEST


@pytest.mark.parametrize(
    ("kind", "lifts"), [({}, True), ({"is_object": True}, False), ({"for_villains": True}, False)]
)
def test_only_a_heros_helper_with_eyes_lifts_fog(kind, lifts):
    helped = lineup.with_each(two_rooms(), [THUG], helper=Helper(by=ADA, power="summon", **kind))
    assert (lifted(edited(helped, moved, THUG, (5, 0))) > WEST) == lifts


def test_what_is_covered_by_hand_stays_covered_until_a_hero_moves_or_a_door_changes():
    covered = edited(begun(two_rooms()), with_squares, [(0, 0)], lifted=False)
    covered = kept_true(covered, covered.but(turn=THUG, name="Renamed"))
    covered = given(edited(covered, moved, THUG, (7, 2)), ADA, "prone")
    covered = redrawn(covered, walls=[*BOARD.walls, "6,0 6,1"])
    assert lifted(with_everyone_placed(covered)) == WEST - {(0, 0)}
    assert lifted(edited(covered, moved, ADA, (2, 2))) == WEST
    assert lifted(edited(covered, with_door, 0, "locked")) == WEST


def test_untouched_fog_lifts_round_a_hero_who_was_typed_in_but_fog_all_covered_stays():
    assert lifted(with_everyone_placed(two_rooms().but(fog=Fog()))) == WEST
    covered = edited(two_rooms(), with_squares, WEST | EAST, lifted=False)
    assert not lifted(with_everyone_placed(covered))


def test_covering_a_board_with_no_fog_covers_just_that():
    clear = two_rooms().but(fog=None)
    assert lifted(edited(clear, with_squares, [(0, 0)], lifted=False)) == (WEST | EAST) - {(0, 0)}


def test_a_turn_in_which_nobody_moved_works_out_no_sight(monkeypatch):
    rooms = begun(two_rooms())
    monkeypatch.delattr(sight, "comes_between")
    next_turn = rooms.but(turn=THUG)
    assert kept_true(rooms, next_turn) is next_turn
    assert unseen_keys(next_turn) == {THUG}


def test_walls_drawn_round_a_waiting_party_cover_what_they_hide():
    blank = two_rooms(board=BOARD.but(walls=(), doors=()))
    assert lifted(blank) == WEST | EAST
    assert lifted(redrawn(blank, walls=["4,0 4,5"])) == WEST
    assert lifted(redrawn(begun(blank), walls=["4,0 4,5"])) == WEST | EAST


def test_a_new_wall_covers_nothing_that_was_explored_and_a_rubbed_out_one_reveals():
    explored = edited(two_rooms(), moved, ADA, (5, 2))
    assert lifted(redrawn(explored, walls=[*BOARD.walls, "6,0 6,5"])) == WEST | EAST
    assert lifted(redrawn(two_rooms(), walls=(), doors=())) == WEST | EAST


def test_heroes_arrive_round_the_party_start_on_its_side_of_the_wall():
    party = edited(two_rooms(), lineup.join, make_hero("Bea"), 5)
    places = [each.square for each in party.heroes]
    assert places[0] == (3, 2)
    assert set(places) == set(product((2, 3), (1, 2, 3)))


def test_heroes_who_have_not_moved_follow_the_party_start_until_the_fight_begins():
    party = edited(edited(two_rooms(), lineup.join, make_hero("Bea")), moved, 3, (7, 0))
    elsewhere = redrawn(party, party_start=(5, 4))
    assert squares(elsewhere) == [(5, 4), (6, 2), (7, 0)]
    assert squares(redrawn(begun(party), party_start=(5, 4))) == squares(party)
    assert lifted(redrawn(two_rooms(), party_start=(5, 4))) == EAST


def test_a_token_that_was_taken_off_stays_off_until_it_is_placed():
    off = edited(two_rooms(), moved, ADA, None)
    assert squares(with_everyone_placed(redrawn(off, party_start=(0, 0)))) == [None, (6, 2)]
    back = placed_near(off, [ADA, THUG], (6, 2))
    assert squares(back) == [(7, 2), (6, 2)] and lifted(back) == WEST | EAST


@pytest.mark.parametrize("power", ["Barrier", "Summon", "Clone"])
def test_helpers_appear_beside_their_maker(power):
    rooms = two_rooms(having(make_power(power.lower(), 3)))
    scene = scene_of(rooms)
    after = edited(rooms, encounter_after, played(scene, offer(scene, ADA, power).action).after)
    helpers = [each.square for each in after.combatants if each.helper]
    assert helpers and all(are_next_to(BOARD, (3, 2), each) for each in helpers)
    assert len(set(squares(after))) == len(after.combatants)


def test_another_of_a_villain_comes_beside_the_first_and_a_new_kind_waits_to_be_placed():
    more = edited(edited(two_rooms(), lineup.join, dummy("Thug")), lineup.join, dummy("Boss"))
    assert squares(more)[2:] == [(7, 2), None]


def test_a_full_room_shares_a_square():
    cupboard = two_rooms(board=BOARD.but(walls=["0,1 1,1", "1,0 1,1"], party_start=(0, 0)))
    assert free_square_near(cupboard, (0, 0)) == (0, 0)


def test_a_smaller_board_or_a_mistyped_square_strands_no_token():
    assert squares(redrawn(two_rooms(), columns=5)) == [(3, 2), (4, 2)]
    mistyped = lineup.with_each(two_rooms(), [THUG], square=(200, 200))
    assert not unseen_keys(mistyped)
    assert squares(with_everyone_placed(mistyped)) == [(3, 2), (7, 4)]
    assert squares(two_rooms(board=BOARD.but(party_start=(99, 0))))[0] == (7, 0)


def test_a_move_off_the_edge_or_a_missing_door_is_refused():
    with pytest.raises(KeeperError, match="off the board"):
        moved(two_rooms(), ADA, (8, 0))
    with pytest.raises(KeeperError, match="no longer"):
        with_door(two_rooms(), 1, "open")


def test_removing_the_board_removes_its_tokens_and_fog():
    rooms = edited(edited(begun(two_rooms()), moved, THUG, (7, 2)), moved, ADA, None)
    bare = kept_true(rooms, rooms.but(board=None))
    assert bare == begun(with_these(make_hero("Ada"), dummy("Thug")))


def rehearsed(prepared):
    playing = edited(begun(prepared), with_door, 0, "open")
    for key, square in ((ADA, (5, 2)), (THUG, (7, 0)), (THUG, None)):
        playing = edited(playing, moved, key, square)
    return edited(playing, with_squares, [(7, 4)], lifted=False)


def test_reset_puts_tokens_doors_and_fog_back_as_they_were_prepared():
    prepared = edited(two_rooms(), with_door, 0, "locked")
    prepared = edited(prepared, with_squares, [(7, 4)], lifted=True)
    again = lineup.reset(rehearsed(prepared), keep_party=True)
    assert (again.board, again.fog) == (prepared.board, prepared.fog)
    assert squares(again) == squares(prepared) and not again.get(THUG).off_board
    assert lifted(lineup.reset(rehearsed(prepared))) == {(7, 4)}


def test_reset_undoes_exploring_before_initiative_too():
    locked = edited(two_rooms(), with_door, 0, "locked")
    explored = edited(edited(locked, with_door, 0, "open"), moved, ADA, (5, 2))
    again = lineup.reset(begun(edited(explored, with_door, 0, "shut")), keep_party=True)
    assert (again.board, again.fog, squares(again)) == (locked.board, locked.fog, squares(locked))


def test_a_door_opened_out_of_the_heroes_sight_is_prepared_open():
    opened = edited(edited(two_rooms(), moved, ADA, None), with_door, 0, "open")
    assert lineup.as_prepared(opened).board.doors[0].state == "open"


def test_with_no_party_start_reset_puts_heroes_where_the_fight_found_them():
    placed = edited(two_rooms(board=BOARD.but(party_start=None)), moved, ADA, (0, 0))
    assert squares(lineup.reset(rehearsed(placed), keep_party=True)) == squares(placed)


def test_a_scene_is_sent_on_without_what_the_party_saw():
    for scene in (two_rooms(), rehearsed(two_rooms())):
        sent = lineup.as_prepared(scene)
        assert (sent.board, sent.fog, squares(sent)) == (BOARD, Fog(), [(6, 2)])


def test_a_party_that_goes_on_leaves_its_squares_behind():
    here = rehearsed(two_rooms())
    waiting = two_rooms(board=BOARD.but(party_start=(0, 0)))
    for there in (waiting, lineup.as_prepared(waiting)):
        ada = with_everyone_placed(lineup.carry_party(here, there)).heroes[0]
        assert (ada.square, ada.prepared_square) == ((0, 0), None)


def test_the_forecast_ignores_the_board():
    rooms = two_rooms(archetype_hero("brick"))
    forecasts = [Forecast(scene_of(each)) for each in (rooms, rooms.but(board=None))]
    for each in forecasts:
        list(each.playing(5))
    assert forecasts[0].scene == forecasts[1].scene
    assert forecasts[0].endings == forecasts[1].endings
