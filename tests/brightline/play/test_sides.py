"""Anyone can be on either side, and a side can be ambushed."""

from keeper.brightline.analysis.forecast.fights import starting_scene
from keeper.brightline.analysis.forecast.states import is_out
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import RollInitiative
from keeper.brightline.play.scene import scene_of
from keeper.brightline.play.sides import with_side
from keeper.brightline.text.events import with_result
from keeper.brightline.text.player_view import Clearance, player_view
from keeper.storage.file_format import decode, encode
from tests.makers import dummy, having, make_power
from tests.playing import after, fairness_of, finished, offer, played, with_these


def fight(ada=None):
    encounter = with_these(ada or having(name="Ada"), having(name="Bo"), dummy("X"), dummy("Y"))
    return after(encounter, "initiative", faces={1: 20, 2: 15, 3: 10, 4: 5})


def giving(encounter, key, condition):
    return encounter.changing_status(key, lambda status: status.gaining(condition))


def names(fighters):
    return [each.name for each in fighters]


def test_an_ally_with_a_stat_block_counts_for_the_heroes_everywhere():
    encounter = decode(encode(with_side(fight(), [4], "heroes")))
    scene = scene_of(encounter)
    assert names(scene.allies_of(scene.get(1))) == ["Bo", "Y"]
    assert names(fairness_of(scene).heroes) == ["Ada", "Bo", "Y"]
    assert lineup.side_out(scene_of(giving(encounter, 3, "down"))) == "villains"
    seats = player_view(encounter, Clearance.of(encounter)).seats
    assert [each.side_note for each in seats] == ["", "", "", "With the heroes"]


def test_a_controlled_hero_fights_for_the_villains_until_that_ends():
    encounter = with_side(giving(fight(), 2, "controlled"), [2], "villains")
    encounter = giving(giving(encounter, 3, "down"), 4, "down")
    scene = scene_of(encounter)
    assert lineup.side_out(scene) == ""
    assert player_view(encounter, Clearance.of(encounter)).seats[1].side_note == "With the villains"
    forecast_bo = finished(starting_scene(scene)).get(2)
    assert forecast_bo.side == "villains"
    assert not is_out(forecast_bo)
    freed = after(encounter, "set-status", actor=2, status={})
    assert lineup.side_out(scene_of(freed)) == "villains"
    assert scene_of(giving(freed, 2, "controlled")).get(2).side == "heroes"


def test_a_side_that_has_all_gone_over_is_out():
    assert lineup.side_out(scene_of(with_side(fight(), [3, 4], "heroes"))) == "villains"


def test_helpers_are_on_the_side_of_whoever_brought_them():
    encounter = with_side(fight(having(make_power("summon", 3), name="Ada")), [1], "villains")
    scene = scene_of(encounter)
    encounter = with_result(encounter, played(scene, offer(scene, 1, "Summon").action))
    assert scene_of(encounter).get(5).side == "villains"
    assert scene_of(with_side(encounter, [1], "heroes")).get(5).side == "heroes"


def test_only_danger_sense_gives_the_surprised_a_turn_in_round_one():
    bo = having(edges=["danger-sense"], name="Bo")
    encounter = with_these(having(name="Ada"), bo, dummy("X"))
    ambush = RollInitiative(rollers=(1, 2, 3), surprised="heroes")
    encounter = with_result(encounter, played(scene_of(encounter), ambush, [20, 15, 5]))
    turns = []
    for _ in range(4):
        turns.append((encounter.round, encounter.current.name))
        encounter = after(decode(encode(encounter)), "next-turn")
    assert turns == [(1, "Bo"), (1, "X"), (2, "Ada"), (2, "Bo")]
