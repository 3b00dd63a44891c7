from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.brightline.analysis.odds import attack_odds
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import core
from keeper.brightline.model.effects import Effect
from keeper.brightline.model.status import Status
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.actions import EndTurn, MakeAttack, StartTurn, TakeHit
from keeper.brightline.play.aiming import aimed, effects_on_offer
from keeper.brightline.play.attack_options import AttackOptions
from keeper.brightline.play.effect_rules import healing
from keeper.brightline.play.events import Attacked, Resisted, Spared
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.play.playthrough import play_through
from keeper.brightline.play.scene import HouseRules, Scene, lone_scene
from keeper.brightline.text.stories import attack_verdict, cannot_be, outcome_of
from tests.makers import dana_holt, heroes, make_edge, make_hero, make_power, statuses, with_faces
from tests.playing import played, told

ATTACK_POWERS = [ref for ref, rule in core().powers.items() if rule.attack]


def villain(name, **status):
    return fighter_of(bestiary()[name], Status(**status))


def blaster(rank=10, **fields):
    return make_hero(powers=[make_power("blast", rank, **fields)])


def facing_off(attacker, *targets):
    """The attacker is 0, and the targets count from 1."""
    return Scene(
        (fighter_of(attacker), *(replace(e, key=n) for n, e in enumerate(targets, 1))), lone=True
    )


def attack(attacker, targets, faces, at=2, take=(), **fields):
    keys = tuple(range(1, len(targets) + 1))
    return played(
        facing_off(attacker, *targets), MakeAttack(attack=at, targets=keys, **fields), faces, take
    )


def failing_by(steps, effect, target=None, *, reeling_goes_down=False):
    """A hit on someone with every defence at 0, who is just that many Steps short."""
    scene = Scene((target or fighter_of(make_hero()),), HouseRules(reeling_goes_down), lone=True)
    return played(
        scene, TakeHit(effect=effect, rank=20 - effect.base_dc), [20 - max(1, 5 * (steps - 1))]
    )


def outcome(result):
    resisted = told(result, Resisted)[0]
    return ". ".join(filter(None, (outcome_of(resisted), cannot_be(resisted))))


def test_danas_strike_at_ghostlight_over_400_pairs_of_dice():
    scene = facing_off(dana_holt(), villain("ghostlight"))
    odds = attack_odds(scene, scene.get(0), scene.get(0).attacks[0], scene.get(1))
    counts = [400 * chance for chance in (odds.miss, odds.resisted, *odds.failed_by)]
    assert counts == [140, 0, 48, 64, 65, 83]


@pytest.mark.parametrize(
    ("faces", "landed"),
    [((9, 20), "Resisted"), ((5, 8), "Dinged"), ((1, 4), "Dinged and Rattled")],
)
def test_bite_of_light_on_dana(faces, landed):
    ghostlight, dana = bestiary()["ghostlight"], [fighter_of(dana_holt())]
    assert attack_verdict(attack(ghostlight, dana, [5], 0).events[0]) == ("Miss", False)
    for face in faces:
        result = attack(ghostlight, dana, [6, face], 0)
        assert (result.events[1].hit.dc.value, outcome(result)) == (23, landed)


def test_the_harm_ladder():
    landed = [failing_by(steps, Effect(harm="energy")).events[0].lands for steps in (1, 2, 3, 4)]
    assert landed == [("dinged",), ("dinged", "rattled"), ("dinged", "reeling"), ("down",)]


@pytest.mark.parametrize(
    ("power", "defence", "rungs"),
    [
        ("affliction", "vigor", ["Hindered", "Immobile", "Paralysed"]),
        ("snare", "evade", ["Hindered and Vulnerable", *["Immobile and Defenceless"] * 2]),
        ("drain", "nerve", ["Impaired", "Disabled", "Entranced"]),
        ("illusion", "nerve", ["Dazzled", "Entranced", "Compelled"]),
        ("transform", "vigor", ["Impaired", "Disabled", "Paralysed"]),
        ("weaken", "vigor", ["Impaired", "Disabled", "Down"]),
    ],
)
def test_every_affliction_rung(power, defence, rungs):
    effect = core().powers[power].attack
    dinged = fighter_of(make_hero(status={"dinged": 9}))
    results = [failing_by(steps, effect, dinged) for steps in (1, 2, 3, 4)]
    assert list(map(outcome, results)) == [*rungs, rungs[-1]]
    assert (effect.resisted_with, effect.base_dc) == (defence, 10)
    assert results[0].after.get(0).status.dinged == 9
    assert outcome(failing_by(1, effect, fighter_of(make_hero(status={"mook": True})))) == rungs[-1]


def test_a_mook_goes_down_and_cannot_be_drops_one_condition():
    mook = fighter_of(make_hero(status={"mook": True}))
    assert outcome(failing_by(1, Effect(harm="kinetic"), mook)) == "Down"
    slippery = fighter_of(Villain(name="Eel", role="villain", cannot_be=("immobile",)))
    verdict = outcome(failing_by(2, core().powers["snare"].attack, slippery))
    assert verdict == "Defenceless. Eel cannot be Immobile."


def test_reeling_replaces_rattled_and_harm_ends_entranced():
    hero = fighter_of(make_hero(status={"conditions": ["rattled", "entranced"]}))
    after = failing_by(3, Effect(harm="mental"), hero).after.get(0).status
    assert (after.dinged, after.conditions) == (1, ("reeling",))


def test_a_reeling_target_goes_down_only_under_the_option():
    reeling, harm = fighter_of(make_hero(status={"conditions": ["reeling"]})), Effect(harm="energy")
    assert outcome(failing_by(2, harm, reeling)) == "Dinged and Rattled"
    assert outcome(failing_by(2, harm, reeling, reeling_goes_down=True)) == "Down"
    assert outcome(failing_by(1, harm, reeling, reeling_goes_down=True)) == "Dinged"


def dc_set(result):
    return told(result, Attacked)[0].results[0].hit.dc.value


def test_natural_20_and_1_and_what_shine_makes_of_them():
    assert dc_set(attack(blaster(), [], [20], their_defence=50)) == 30
    missed = attack(blaster(), [], [1], their_defence=-20)
    assert attack_verdict(missed.events[0])[0] == "Miss (natural 1)"
    for face in (1, 10):
        assert dc_set(attack(blaster(), [], [1, face], take=["Shine"], their_defence=-20)) == 25


def test_flurry_piercing_area_and_unreliable_apply_by_themselves():
    flurry = blaster(boosts=["flurry"])
    assert [dc_set(attack(flurry, [], [n], their_defence=0)) for n in (14, 15)] == [25, 27]
    pierced = attack(blaster(boosts=["piercing"]), [fighter_of(dana_holt())], [19, 10])
    assert pierced.events[1].roll.total.working == "d20 10 + Durability 14 − Piercing 6"
    caught = attack(
        blaster(boosts=["area"]), [villain("halcyon"), villain("scorch-flicker")], [20, 20]
    )
    assert list(map(outcome_of, told(caught, Resisted))) == ["Resisted", "Down"]
    unreliable = blaster(limits=["unreliable"])
    assert [len(attack(unreliable, [], faces).events) for faces in ([10], [11, 5])] == [1, 2]


def test_edges_and_a_prone_target_change_the_attack():
    names = {"sure-aim": 1, "heavy-hitter": 3, "all-out": 1, "strike-first": 1}
    hero = make_hero(edges=[make_edge(*each) for each in names.items()], abilities={"agility": 8})
    fighter, prone = fighter_of(hero), [villain("halcyon", conditions=["prone"])]
    edges = [
        {"source": e.at, "amount": e.size} for e in effects_on_offer(fighter, fighter.attacks[0])
    ]
    result = attack(hero, prone, [20, 20], 0, options=AttackOptions(edges=edges))
    assert result.events[0].results[0].roll.modifiers.value == 5 + 5 - 3 + 5 + 2
    assert dc_set(result) == 18 + 5
    after = result.after.get(0)
    assert after.defences["evade"].working == "Agility 8 − All-Out 5"
    hurled = attack(after.character, prone, [2], 1)
    assert hurled.events[0].results[0].roll.modifiers.value == -5
    assert not effects_on_offer(fighter, fighter_of(blaster(boosts=["area"])).attacks[2])


def test_tiring_exposing_and_fading_leave_their_effects_until_their_endings():
    used = attack(blaster(8, limits=["tiring", "exposing", "fading"]), [], [5]).after
    assert used.get(0).attacks[2].dc.value == 22

    def held(*action_types):
        scene = used
        for action_type in action_types:
            scene = played(scene, action_type()).after
        return sorted(each.condition for each in scene.get(0).status.timed)

    assert held(EndTurn) == ["rattled", "vulnerable"]
    assert held(EndTurn, StartTurn) == ["rattled"]
    assert held(EndTurn, StartTurn, EndTurn) == []
    assert held(EndTurn, EndTurn) == []


@pytest.mark.parametrize(
    ("rank", "dinged", "down"), [(4, 3, 1), (5, 2, 1), (9, 2, 1), (10, 0, 1), (20, 0, 0)]
)
def test_regenerate(rank, dinged, down):
    hero = make_hero(
        powers=[make_power("regenerate", rank)], status={"dinged": 3, "conditions": ["down"]}
    )
    after = played(lone_scene(hero), EndTurn()).after.get(0).status
    assert (after.dinged, len(after.conditions)) == (dinged, down)


def test_healing_does_one_thing_and_lifts_down_from_rank_5():
    hurt = Status(dinged=6, conditions=("reeling", "down"))
    assert [each.why_not for each in healing.healing_options(4, hurt)] == [
        "",
        "Not Rattled",
        "",
        "Needs rank 5",
    ]
    assert healing.healed(hurt, 5, "dinged") == hurt.but(dinged=1)
    assert healing.healed(hurt, 5, "down") == hurt.but(conditions=["reeling"])


@settings(max_examples=25)
@given(
    st.sampled_from(ATTACK_POWERS),
    st.integers(1, 20),
    st.lists(
        st.sampled_from(["flurry", "piercing", "area", "sure-shot", "phase-touch"]), unique=True
    ),
    st.booleans(),
    st.integers(0, 30),
    st.booleans(),
    heroes().map(fighter_of)
    | st.builds(fighter_of, st.sampled_from(list(bestiary().values())), statuses()),
)
def test_the_odds_equal_enumeration_through_perform(
    power, rank, boosts, unreliable, skill, finishing, target
):
    built = make_power(power, rank, boosts=boosts, limits=["unreliable"] * unreliable)
    hero = make_hero(
        powers=[built],
        skill_ranks={"brawling": skill, "marksmanship": skill},
        edges=[make_edge("strike-first")],
    )
    scene = facing_off(hero, target)._replace(rules=HouseRules(finishing))
    landed = Counter()
    throws = list(product(*[(10, 11)] * unreliable, range(1, 21), range(1, 21)))
    # The GM allows it, as the target may be Concealed.
    attack = MakeAttack(attack=2, targets=(1,), overruled=True)
    for faces in throws:
        result = with_faces(play_through(scene, attack), faces)
        resisted = told(result, Resisted)
        landed[
            outcome_of(resisted[0]) if resisted else "Resisted" if told(result, Spared) else "Miss"
        ] += 1
    attacker = scene.get(0)
    odds = attack_odds(scene, attacker, aimed(scene, attacker, attacker.attacks[2]), scene.get(1))
    assert landed == {
        each.label: each.chance * len(throws) for each in odds.outcomes if each.chance
    }
