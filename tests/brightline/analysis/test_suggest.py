from random import Random

import pytest

from keeper.brightline.analysis.suggest import SuggestedTurn
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import core
from keeper.brightline.model.effects import Effect
from keeper.brightline.model.status import ACTION, Mark
from keeper.brightline.model.villain import VillainAttack
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import MakeAttack, NextTurn
from keeper.brightline.play.compelled import why_gm_has_no_turn
from keeper.brightline.play.playthrough import play_through, with_dice, with_every_die
from keeper.brightline.play.scene import scene_of
from keeper.brightline.play.sides import with_side
from keeper.brightline.text.suggestions import suggestion_text
from tests.makers import archetype_hero, dummy, make_hero
from tests.playing import finished, with_these

LASH = VillainAttack(name="Lash", bonus=0, rank=5)
FLARE = VillainAttack(name="Flare", reach="no-roll", rank=15, uses=1)


def boss(*attacks, name="Boss", **fields):
    return dummy(name, attacks=attacks or [LASH], **fields)


def begun(encounter):
    """Whoever joined first has the turn."""
    order = [each.but(initiative=10) for each in encounter.combatants]
    return encounter.but(combatants=order, round=1, turn=1)


def changed(scene, key, edit):
    fighter = scene.get(key)
    return scene.with_fighter(fighter.with_status(edit(fighter.status)))


def given(scene, key, condition, by=None):
    mark = Mark(source="x", effect=Effect(harm="mental"), rank=0, by=by, conditions=[condition])
    return changed(scene, key, lambda status: status.gaining(condition).but(marks=[mark]))


def fight_of(*characters):
    return scene_of(begun(with_these(*characters)))


def suggested(scene, seed=0):
    """Each action of the turn with its sentence, where every die shows 10."""
    turn, steps = SuggestedTurn(scene, Random(seed)), []
    while action := finished(turn.next_action(scene)):
        steps.append((action, suggestion_text(scene, action)))
        scene = with_every_die(10, scene, action).after
    return steps


def sentences(scene):
    return [text for _, text in suggested(scene)]


def test_it_says_the_chance_to_hit_and_what_is_wrong_with_the_target():
    scene = changed(fight_of(boss(), make_hero("Ada")), 2, lambda status: status.but(dinged=2))
    assert sentences(scene) == [
        "Boss attacks Ada with Lash: 55% to hit, and Ada is already Dinged 2."
    ]


def test_against_someone_unhurt_it_says_what_could_land():
    assert sentences(fight_of(boss(), make_hero("Ada"))) == [
        "Boss attacks Ada with Lash: 55% to hit, and 53% to leave them Dinged or worse."
    ]


def test_an_area_attack_says_how_many_it_catches():
    scene = fight_of(boss(LASH.but(targets=6)), make_hero("Ada"), make_hero("Bo"))
    assert sentences(scene) == [
        "Boss attacks Ada and Bo with Lash: 55% to hit, and it catches 2 at once."
    ]


def test_a_limited_attack_is_suggested_until_it_is_spent():
    scene = fight_of(boss(LASH, FLARE), make_hero("Ada"))
    (text,) = sentences(scene)
    assert text.startswith("Boss attacks Ada with Flare: no roll to hit")
    assert text.endswith("and it is the last use in this scene.")
    (text,) = sentences(changed(scene, 1, lambda status: status.using("flare")))
    assert "with Lash" in text


def test_a_squad_attacks_as_one_without_those_who_are_down():
    encounter = lineup.join(with_these(), boss(name="Thug", role="mook"), 4)
    scene = given(scene_of(begun(lineup.join(encounter, make_hero("Ada")))), 2, "down")
    ((action, text),) = suggested(scene)
    assert (action.actors, action.targets) == ((1, 3, 4), (5,))
    assert text.startswith("Thug × 3 attack Ada with Lash")


def test_a_controlled_member_of_a_squad_attacks_apart_and_the_other_way():
    encounter = lineup.join(with_these(), boss(name="Thug", role="mook"), 3)
    scene = given(scene_of(begun(lineup.join(encounter, make_hero("Ada")))), 3, "controlled", by=4)
    (loyal, _), (turned, _) = suggested(scene)
    assert (loyal.actors, loyal.targets) == ((1, 2), (4,))
    assert turned.actors == (3,) and turned.targets in ((1,), (2,))


def test_an_ally_of_the_heroes_leaves_a_hidden_villain_alone():
    encounter = with_side(with_these(boss(LASH), boss(LASH), boss(LASH)), [1], "heroes")
    scene = scene_of(lineup.with_hidden(begun(encounter), [2], True))
    assert {suggested(scene, seed)[0][0].targets for seed in range(8)} == {(3,)}


def test_someone_hidden_is_never_a_target():
    encounter = with_these(boss(LASH, LASH.but(name="Sweep", targets=6)), *map(make_hero, "AB"))
    scene = scene_of(lineup.with_hidden(begun(encounter), [2], True))
    assert {suggested(scene, seed)[0][0].targets for seed in range(8)} == {(3,)}


@pytest.mark.parametrize("condition", ["compelled", "controlled"])
def test_a_hero_who_is_taken_over_attacks_for_whoever_did_it(condition):
    scene = fight_of(archetype_hero("brick", "Ada"), make_hero("Bo"), boss())
    assert why_gm_has_no_turn(scene) == "It is Ada's turn, so their player chooses."
    scene = given(scene, 1, condition, by=3)
    assert why_gm_has_no_turn(scene) == ""
    assert sentences(scene)[-1].startswith("For Boss, Ada attacks Bo with ")


def test_a_hero_put_with_the_villains_is_played_for_them():
    encounter = begun(with_these(archetype_hero("brick", "Ada"), make_hero("Bo")))
    assert sentences(scene_of(with_side(encounter, [1], "villains")))[-1].startswith(
        "Ada attacks Bo"
    )


@pytest.mark.parametrize("condition", ["compelled", "rattled"])
def test_one_action_is_all_that_some_turns_have(condition):
    scene = given(fight_of(boss(), make_hero("Ada"), boss(name="Other")), 1, condition, by=2)
    assert len(suggested(changed(scene, 1, lambda status: status.gaining("prone")))) == 1
    assert suggested(changed(scene, 1, lambda status: status.using(ACTION, per="turn"))) == []


def test_someone_prone_gets_up_and_then_attacks():
    scene = given(fight_of(boss(), archetype_hero("brick", "Ada")), 1, "prone")
    first, second = sentences(scene)
    assert first == "Boss gets up: someone Prone is easy to hit up close."
    assert second.startswith("Boss attacks Ada")


def test_a_boss_calls_helpers_and_still_attacks():
    scene = fight_of(bestiary()["the-hollow-king"], archetype_hero("brick", "Ada"))
    first, second = sentences(scene)
    assert first == (
        "The Hollow King uses Summon the Court: it brings Scorch Flicker × 3,"
        " and it is the last use in this scene."
    )
    assert second.startswith("The Hollow King attacks Ada")


@pytest.mark.parametrize("archetype", sorted(core().archetypes))
def test_every_turn_of_a_fight_can_be_said_and_played(archetype):
    chance = Random(archetype)
    villains = chance.sample(sorted(bestiary()), 2)
    encounter = with_these(
        archetype_hero(archetype, "Turncoat"),
        archetype_hero("brick", "Ada"),
        archetype_hero("blaster", "Bo"),
        *(bestiary()[each] for each in villains),
    )
    scene, attacks = scene_of(begun(with_side(encounter, [1], "villains"))), 0
    scene = changed(scene, 1, lambda status: status.but(dinged=3))
    while scene.round < 3:
        turn = SuggestedTurn(scene, chance)
        while action := finished(turn.next_action(scene)):
            assert suggestion_text(scene, action).endswith(".")
            attacks += isinstance(action, MakeAttack)
            scene = with_dice(play_through(scene, action), lambda: chance.randint(1, 20)).after
        scene = with_every_die(10, scene, NextTurn()).after
    assert attacks
