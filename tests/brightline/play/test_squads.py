"""Squads keep their identity, and the order can be corrected without anyone gaining a turn."""

from dataclasses import replace

import pytest

from keeper.brightline.play import lineup, squads
from keeper.brightline.play.fighter import name_of_group
from keeper.brightline.play.scene import encounter_after, scene_of
from keeper.core.errors import KeeperError
from keeper.storage.file_format import decode, encode
from tests.makers import dummy
from tests.playing import after, with_these

THUG = dummy("Thug", role="mook")


def rows(encounter):
    return [name_of_group(each) for each in scene_of(decode(encode(encounter))).squads()]


def turns(encounter, count):
    """Return the round and the keys of the squad for each of the next turns."""
    taken = []
    for _ in range(count):
        encounter = after(encounter, "next-turn")
        taken.append((encounter.round, scene_of(encounter).squad_keys(encounter.turn)))
    return taken


def after_the_thugs_turn():
    encounter = lineup.join(with_these(dummy("Ada")), THUG, 4)
    return after(after(encounter, "initiative", faces={1: 5, 2: 18}), "next-turn")


def test_a_mook_who_rolls_a_squads_initiative_is_a_squad_of_their_own():
    encounter = after(lineup.join(after_the_thugs_turn(), THUG), "initiative", faces={6: 18})
    assert turns(encounter, 4) == [(1, [6]), (2, [2, 3, 4, 5]), (2, [6]), (2, [1])]


def test_a_mook_who_is_put_straight_into_a_squad_gives_it_no_second_turn():
    encounter = after_the_thugs_turn()
    scene = scene_of(encounter)
    scene, _ = scene.joined_by(replace(scene.get(5), name="Thug 5"), after=5)
    assert turns(encounter_after(encounter, scene), 2) == [(1, [6]), (2, [2, 3, 4, 5])]


def test_two_squads_of_one_kind_stay_apart_on_a_tie_until_they_are_joined():
    encounter = squads.split_off(lineup.join(with_these(), THUG, 5), [4, 5])
    encounter = after(encounter, "initiative", faces={1: 9, 4: 9})
    assert rows(encounter) == ["Thug × 3", "Thug #2 × 2"]
    assert turns(squads.joined(encounter, [4, 5]), 1) == [(2, [1, 2, 3, 4, 5])]


def test_renaming_a_squad_renames_every_member_and_no_name_is_given_twice():
    encounter = lineup.join(with_these(dummy("Unit 2")), THUG, 2)
    encounter = squads.renamed(encounter, [2, 3], "Unit")
    assert [each.name for each in encounter.combatants] == ["Unit 2", "Unit 1", "Unit 3"]
    assert rows(encounter) == ["Unit 2", "Unit × 2"]
    with pytest.raises(KeeperError, match="called Unit 3 already"):
        squads.renamed(encounter, [1], "Unit 3")


@pytest.mark.parametrize("names", [("Unit 2", "Unit", "Unit"), ("Unit", "Unit", "Unit 2")])
def test_no_newcomer_takes_a_name_that_is_in_use(names):
    assert len(set(rows(with_these(*map(dummy, names))))) == 3


def test_a_corrected_initiative_moves_the_squad_and_gives_no_second_turn():
    encounter = lineup.with_initiative(after_the_thugs_turn(), [2], 1)
    assert rows(encounter) == ["Ada", "Thug × 4"]
    assert encounter.get(5).initiative == 1
    assert turns(encounter, 2) == [(2, [1]), (2, [2, 3, 4, 5])]


def test_moving_passes_over_a_folded_row():
    encounter = with_these(*map(dummy, "ABC")).changing_status(2, lambda s: s.gaining("down"))
    assert rows(lineup.shifted(encounter, [1], 1)) == ["C", "B", "A"]
    assert rows(lineup.shifted(encounter, [3], -1)) == ["C", "B", "A"]
    assert rows(lineup.shifted(encounter, [1], 1, down_are_shown=True)) == ["B", "A", "C"]
