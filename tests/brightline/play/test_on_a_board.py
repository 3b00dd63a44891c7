"""The rules that a board brings in: moves, reach, Areas, nearness and zones' hazards."""

from random import Random

import pytest

from keeper.brightline.analysis.forecast.fights import starting_scene
from keeper.brightline.analysis.suggest import SuggestedTurn
from keeper.brightline.model.board import Zone
from keeper.brightline.model.encounter import Hazard
from keeper.brightline.play.engine import obstacle
from keeper.brightline.play.movement import having_gone, move_of, squares_gone
from keeper.brightline.play.reach import aiming_of, gap_to, place_area
from keeper.brightline.play.scene import scene_of
from keeper.brightline.play.token_moves import Route, route_dragged, trail_to
from keeper.brightline.play.zone_hazards import (
    hazards_at_turns_end,
    hazards_on_the_way,
    with_zones_following,
)
from keeper.brightline.text.board_words import move_words
from keeper.brightline.text.reach import area_note, gap_text, reach_note
from keeper.brightline.text.suggestions import suggestion_text
from keeper.core.errors import KeeperError
from tests.makers import dummy, having, make_power
from tests.playing import after, finished, offer, on_a_board, played

WALL = "3,0 3,20"


def suffering(encounter, key, *conditions):
    return encounter.changing_status(key, lambda status: status.gaining(*conditions))


@pytest.mark.parametrize(
    ("powers", "conditions", "squares"),
    [
        ([], [], 6),
        ([], ["hindered"], 3),
        ([], ["prone"], 3),
        ([], ["immobile"], 0),
        ([], ["paralysed"], 0),
        ([make_power("flight", 1)], [], 12),
        ([make_power("flight", 2, active=False)], [], 6),
        ([make_power("speed", 3), make_power("leap", 4)], ["hindered"], 24),
        ([make_power("leap", 4)], [], 14),
    ],
)
def test_a_move_follows_conditions_and_the_best_power_that_is_on(powers, conditions, squares):
    encounter = suffering(on_a_board((having(*powers), (0, 0))), 1, *conditions)
    assert move_of(scene_of(encounter).get(1)).value == squares


def test_squares_gone_add_up_in_a_turn_and_start_again_with_the_next():
    fight = on_a_board((having(), (0, 0)), (dummy(), (5, 0)))
    fight = having_gone(having_gone(having_gone(fight, 1, 2), 1, 3), 2, 4)
    assert [squares_gone(scene_of(fight), key) for key in (1, 2)] == [5, 0]
    fight = after(after(fight, "next-turn"), "next-turn")
    assert (fight.turn, fight.get(1).gone) == (1, 0)


@pytest.mark.parametrize(
    ("powers", "label", "squares"),
    [
        ([], "Strike", 1),
        ([], "Grab", 1),
        ([make_power("healing")], "Healing", 1),
        ([make_power("drain", boosts=["long-reach"])], "Drain", 3),
        ([make_power("elongate", 2)], "Strike", 4),
        ([make_power("elongate", 2, active=False)], "Strike", 1),
        ([make_power("elongate"), make_power("drain", boosts=["long-reach"])], "Drain", 6),
        ([make_power("elongate"), make_power("blast", limits=["short-range"])], "Blast", 6),
    ],
)
def test_reach_ends_where_the_rulings_say(powers, label, squares):
    placed = [(dummy(), (squares, 1)), (dummy(), (squares + 1, 0))]
    scene = scene_of(on_a_board((having(*powers), (0, 0)), *placed))
    aiming = aiming_of(scene, offer(scene, 1, label))
    assert [gap_to(scene, aiming, key).is_in_reach for key in (2, 3)] == [True, False]


@pytest.mark.parametrize(
    ("board", "label", "square", "row", "note"),
    [
        ({}, "Hurl", (29, 0), "135 ft", ""),
        ({}, "Strike", None, "", ""),
        ({}, "Strike", (7, 0), "25 ft · out of reach", "Ada must move 20 ft to reach Dummy."),
        (
            {},
            "Strike",
            (12, 0),
            "50 ft · out of reach",
            "Ada must move 45 ft to reach Dummy, but has only 30 ft left.",
        ),
        ({"fences": [WALL]}, "Hurl", (3, 0), "5 ft", ""),
        (
            {"fences": [WALL]},
            "Strike",
            (3, 0),
            "5 ft · out of reach",
            "Something stands between Ada and Dummy.",
        ),
        (
            {"walls": [WALL]},
            "Hurl",
            (4, 0),
            "10 ft · out of sight",
            "Ada can't see Dummy from there.",
        ),
    ],
)
def test_the_board_gives_a_note_and_never_forbids(board, label, square, row, note):
    scene = scene_of(on_a_board((having(name="Ada"), (2, 0)), (dummy(), square), **board))
    attack = offer(scene, 1, label)
    aiming = aiming_of(scene, attack)
    assert (gap_text(gap_to(scene, aiming, 2)), reach_note(scene, aiming, [2])) == (row, note)
    assert obstacle(scene, attack.action_with(targets=[2])) is None


def test_someone_dazzled_can_pick_whoever_is_next_to_them():
    fight = on_a_board((having(), (0, 0)), (dummy(), (1, 1)), (dummy(), (2, 0)))
    scene = scene_of(suffering(fight, 1, "dazzled"))
    hurl = offer(scene, 1, "Hurl")
    assert [bool(obstacle(scene, hurl.action_with(targets=[e]))) for e in (2, 3)] == [False, True]


def test_an_area_catches_the_nearest_six_on_its_side_of_a_wall():
    blaster = having(make_power("blast", 5, boosts=["area"]))
    squares = [(7, 8), (5, 5), (5, 6), (6, 6), (7, 5), (4, 4), (2, 5), (9, 5)]
    foes = [(dummy(f"Foe {at}"), each) for at, each in enumerate(squares)]
    ally = (having(name="Bo"), (6, 5))
    scene = scene_of(on_a_board((blaster, (12, 5)), ally, *foes, walls=[WALL]))
    area = place_area(scene, offer(scene, 1, "Blast"), (5, 5))
    assert (area.caught, area.left_out, len(area.squares)) == ((4, 2, 5, 6, 8, 7), (3,), 42)
    assert "which leaves out Foe 0." in area_note(scene, 1, area)


def test_a_discerning_area_keeps_no_place_for_an_ally():
    blaster = having(make_power("blast", 5, boosts=["area", "discerning"]))
    scene = scene_of(on_a_board((blaster, (4, 5)), (having(name="Bo"), (5, 5)), (dummy(), (6, 6))))
    assert place_area(scene, offer(scene, 1, "Blast"), (5, 5)).caught == (3,)


@pytest.mark.parametrize(
    ("square", "is_offered"), [((4, 1), True), (None, True), ((5, 0), False), ((2, 0), False)]
)
def test_only_someone_next_to_the_target_can_interpose(square, is_offered):
    guard = having(edges=["interpose"], name="Bo")
    placed = [(dummy(), (4, 0)), (having(), (3, 0)), (guard, square)]
    scene = scene_of(on_a_board(*placed, fences=[WALL]))
    result = played(scene, offer(scene, 1, "Club").action_with(targets=[2]), [15, 20])
    assert any(each.kind == "interpose" for each in result.questions) == is_offered


@pytest.mark.parametrize(("rank", "offered"), [(1, [(3,)]), (2, [(3,), (4,)])])
def test_takedown_goes_on_to_a_mook_beside_the_fallen_or_at_rank_2_in_reach(rank, offered):
    mooks = [(dummy(role="mook"), each) for each in ((6, 5), (7, 5), (4, 5), (9, 9))]
    scene = scene_of(on_a_board((having(edges=[("takedown", rank)]), (5, 5)), *mooks))
    result = played(scene, offer(scene, 1, "Strike").action_with(targets=[2]), [15, 1])
    assert [e.key.subject for e in result.questions if e.kind == "takedown"] == offered


def suggested(encounter, seed=0):
    scene = scene_of(encounter)
    action = finished(SuggestedTurn(scene, Random(seed)).next_action(scene))
    return action, suggestion_text(scene, action)


@pytest.mark.parametrize("seed", range(4))
def test_suggest_attacks_whoever_is_in_reach(seed):
    heroes = [(having(name=f"Hero {column}"), (column, 0)) for column in (9, 5, 1)]
    action, text = suggested(on_a_board((dummy(), (0, 0)), *heroes), seed)
    assert action.targets == (4,)
    assert "move" not in text


def test_suggest_says_what_move_is_needed_or_shoots_if_that_is_too_far():
    attacks = [{"name": "Club", "rank": 12}, {"name": "Dart", "rank": 2, "reach": "ranged"}]
    villain = (dummy(attacks=attacks), (0, 0))
    _, text = suggested(on_a_board(villain, (having(name="Ada"), (4, 0))))
    assert text.endswith("Dummy must move 15 ft to reach Ada.")
    _, text = suggested(on_a_board(villain, (having(name="Ada"), (20, 0))))
    assert "with Dart" in text


def test_the_forecast_starts_from_the_same_scene_with_a_board_or_without():
    scene = scene_of(on_a_board((dummy(), (0, 0)), (having(), (9, 9))))
    assert finished(starting_scene(scene)) == finished(starting_scene(scene.without_board()))


def with_zones(*placed):
    zones = [
        Zone(name="Wire", corner=(3, 0), columns=2, rows=9, hazard="Cuts"),
        Zone(name="Static", corner=(7, 0), columns=2, rows=9, hazard="Glare", when="end-turn"),
    ]
    return on_a_board(*placed, zones=zones).but(hazards=[Hazard(name="Cuts"), Hazard(name="Glare")])


@pytest.mark.parametrize(
    ("columns", "count"),
    [([2, 3], 1), (range(9), 1), ([2, 3, 2, 3], 1), ([3, 4, 5], 0), ([3], 0), ([6, 7], 0)],
)
def test_a_zone_offers_its_hazard_once_to_a_path_that_enters_it(columns, count):
    path = [(each, 0) for each in columns]
    assert len(hazards_on_the_way(with_zones((having(), (0, 0))), 1, path)) == count


def test_villains_who_are_placed_before_the_fight_meet_no_hazard():
    prepared = with_zones((having(), (0, 0)), (dummy(), (0, 1))).but(round=0, turn=None)
    assert [len(hazards_on_the_way(prepared, key, [(2, 0), (3, 0)])) for key in (1, 2)] == [1, 0]


def test_a_squad_meets_a_hazard_together_as_its_turn_ends():
    mooks = [(dummy(role="mook"), each) for each in ((7, 0), (0, 0), (8, 1))]
    fight = with_zones(*mooks, (having(), (7, 2)))
    (due,) = hazards_at_turns_end(fight, scene_of(fight))
    assert (due.hazard.name, due.keys) == ("Glare", (1, 3))


@pytest.mark.parametrize(
    ("names", "held"),
    [
        (["Barbs", "Glare"], ["Barbs", "Glare"]),
        (["Glare", "Cuts"], ["Cuts", "Glare"]),
        (["Glare"], ["", "Glare"]),
    ],
)
def test_zones_follow_a_hazard_that_is_renamed_moved_or_removed(names, held):
    before = with_zones((having(), (0, 0)))
    edited = with_zones_following(before, before.but(hazards=[Hazard(name=e) for e in names]))
    assert [each.hazard for each in edited.board.zones] == held


def test_a_zones_hazard_cant_take_the_name_of_another():
    before = with_zones((having(), (0, 0)))
    with pytest.raises(KeeperError, match="Another hazard is called Glare"):
        with_zones_following(before, before.but(hazards=[Hazard(name="Glare")] * 2))


def test_the_move_that_is_needed_goes_round_a_fence():
    scene = scene_of(on_a_board((having(), (2, 0)), (dummy(), (4, 0)), fences=["3,0 3,4"]))
    assert gap_to(scene, aiming_of(scene, offer(scene, 1, "Strike")), 2).short_by == 8


@pytest.mark.parametrize(
    ("through", "words"),
    [([], "35 of 30 ft · too far"), ([(3, 0)], "10 of 30 ft · a fence is in the way")],
)
def test_a_drag_crosses_a_fence_only_if_the_pointer_did(through, words):
    fight = on_a_board((having(), (2, 0)), fences=["3,0 3,3"])
    trail = Route(((2, 0),))
    for square in (*(through or [(2, 6), (4, 6)]), (4, 0)):
        trail = trail_to(fight.board, trail, square)
    assert move_words(scene_of(fight), 1, route_dragged(fight.board, trail))[0] == words
