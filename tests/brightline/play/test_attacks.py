from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.brightline.analysis.odds import attack_odds
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import core
from keeper.brightline.model.effects import Effect
from keeper.brightline.model.status import Status
from keeper.brightline.play import recovery
from keeper.brightline.play.aiming import Aim, after_attacking, aimed, effects_on_offer, plain_aim
from keeper.brightline.play.checks import Reroll
from keeper.brightline.play.fighter import fighter_of, known_only_by, villain_fighter
from keeper.brightline.play.harm import Hit, resist
from keeper.brightline.play.resolver import resolve, resolve_again
from keeper.core.total import Total
from tests.makers import dana_holt, heroes, make_edge, make_hero, make_power, statuses, with_faces

ATTACK_POWERS = [ref for ref, rule in core().powers.items() if rule.attack]


def villain(name, **status):
    return villain_fighter(bestiary()[name], Status(**status))


def blast(rank=10, **fields):
    return fighter_of(make_hero(powers=[make_power("blast", rank, **fields)])).attacks[2]


def failing_by(steps, effect, target=None, **hit):
    """What lands on someone with every defence at 0 who is just that many Steps short."""
    target = target or fighter_of(make_hero())
    rank = Total.of("rank", 20 - effect.base_dc)
    face = 20 - max(1, 5 * (steps - 1))
    return with_faces(resist(Hit(effect, rank, **hit), target), [face])


def test_danas_strike_at_ghostlight_over_400_pairs_of_dice():
    odds = attack_odds(fighter_of(dana_holt()).attacks[0], villain("ghostlight"))
    counts = [400 * chance for chance in (odds.miss, odds.resisted, *odds.failed_by)]
    assert counts == [140, 0, 48, 64, 65, 83]


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [((9, 20), "Resisted"), ((5, 8), "Dinged"), ((1, 4), "Dinged and Rattled")],
)
def test_bite_of_light_on_dana(faces, outcome):
    bite, dana = villain("ghostlight").attacks[0], fighter_of(dana_holt())
    assert with_faces(resolve(bite, [dana]), [5]).verdict() == ("Miss against 16", False)
    for face in faces:
        resisted = with_faces(resolve(bite, [dana]), [6, face]).blows[0].resisted
        assert (resisted.hit.dc.value, resisted.outcome) == (23, outcome)


def test_the_harm_ladder():
    landed = [failing_by(steps, Effect(harm="energy")).lands for steps in (1, 2, 3, 4)]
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
    assert [each.outcome for each in results] == [*rungs, rungs[-1]]
    assert (effect.resisted_with, effect.base_dc) == (defence, 10)
    assert results[0].applied_to(dinged.status).dinged == 9
    assert failing_by(1, effect, fighter_of(make_hero(status={"mook": True}))).outcome == rungs[-1]


def test_a_mook_goes_down_and_cannot_be_drops_one_condition():
    mook = fighter_of(make_hero(status={"mook": True}))
    assert failing_by(1, Effect(harm="kinetic"), mook).lands == ("down",)
    slippery = replace(fighter_of(make_hero()), cannot_be=("immobile",))
    verdict = failing_by(2, core().powers["snare"].attack, slippery).verdict
    assert verdict == "Defenceless (cannot be Immobile)"


def test_reeling_replaces_rattled_and_harm_ends_entranced():
    status = Status(conditions=("rattled", "entranced"))
    after = failing_by(3, Effect(harm="mental")).applied_to(status)
    assert (after.dinged, after.conditions) == (1, ("reeling",))


def test_a_reeling_target_goes_down_only_under_the_option():
    reeling, harm = fighter_of(make_hero(status={"conditions": ["reeling"]})), Effect(harm="energy")
    assert failing_by(2, harm, reeling).outcome == "Dinged and Rattled"
    assert failing_by(2, harm, reeling, reeling_goes_down=True).outcome == "Down"
    assert failing_by(1, harm, reeling, reeling_goes_down=True).outcome == "Dinged"


def test_natural_20_and_1_and_what_shine_makes_of_them():
    wall, easy = known_only_by("evade", 50), known_only_by("evade", -20)
    assert with_faces(resolve(blast(), [wall]), [20]).blows[0].hit.dc.value == 30
    missed = with_faces(resolve(blast(), [easy]), [1])
    assert (missed.verdict()[0], missed.may_reroll) == ("Miss (natural 1)", True)
    for face in (1, 10):
        assert with_faces(resolve_again(missed, Reroll()), [face]).blows[0].hit.dc.value == 25


def test_flurry_piercing_area_and_unreliable_apply_by_themselves():
    flurry, evade = blast(boosts=["flurry"]), [known_only_by("evade", 0)]
    assert [with_faces(resolve(flurry, evade), [n]).blows[0].hit.dc.value for n in (14, 15)] == [
        25,
        27,
    ]
    pierced = with_faces(resolve(blast(boosts=["piercing"]), [fighter_of(dana_holt())]), [19, 10])
    assert pierced.blows[0].resisted.roll.total.working == "d20 10 + Durability 14 − Piercing 6"
    area = blast(boosts=["area"])
    caught = with_faces(resolve(area, [villain("halcyon"), villain("scorch-flicker")]), [20, 20])
    assert (area.targets, [b.resisted.outcome for b in caught.blows]) == (6, ["Resisted", "Down"])
    unreliable = blast(limits=["unreliable"])
    assert [with_faces(resolve(unreliable, []), [n, 5]).worked for n in (10, 11)] == [False, True]


def test_edges_and_a_prone_target_change_the_attack():
    names = {"sure-aim": 1, "heavy-hitter": 3, "all-out": 1, "strike-first": 1}
    hero = make_hero(edges=[make_edge(*each) for each in names.items()], abilities={"agility": 8})
    fighter = fighter_of(hero)
    strike, hurl = fighter.attacks
    aim = Aim(
        prone=True, active_effects=tuple((t, t.size) for t in effects_on_offer(fighter, strike))
    )
    assert (aimed(strike, aim).bonus.value, aimed(strike, aim).dc.value) == (5 + 5 - 3 + 5 + 2, 18)
    assert aimed(hurl, plain_aim(villain("halcyon", conditions=["prone"]))).bonus.value == -5
    after = fighter_of(after_attacking(hero, fighter, strike, aim, True))
    assert after.defences["evade"].working == "Agility 8 − All-Out 5"
    assert "Strike First" not in [each.name for each in effects_on_offer(after, strike)]
    assert not effects_on_offer(fighter, blast(boosts=["area"]))


def test_tiring_exposing_and_fading_leave_their_effects_until_their_endings():
    hero = make_hero(powers=[make_power("blast", 8, limits=["tiring", "exposing", "fading"])])
    fighter = fighter_of(hero)
    assert after_attacking(hero, fighter, fighter.attacks[2], Aim(), False) == hero
    hero = after_attacking(hero, fighter, fighter.attacks[2], Aim(), True)
    assert fighter_of(hero).attacks[2].dc.value == 22

    def held(status):
        return sorted(each.condition for each in status.timed)

    waiting = recovery.end_turn(hero.status)
    assert held(waiting) == ["rattled", "vulnerable"]
    assert held(recovery.start_turn(waiting)) == ["rattled"]
    assert held(recovery.end_turn(recovery.start_turn(waiting))) == []
    assert held(recovery.end_turn(waiting)) == []
    assert recovery.end_turn(waiting.gaining("rattled")).conditions == ("rattled",)


@pytest.mark.parametrize(
    ("rank", "dinged", "down"), [(4, 3, 1), (5, 2, 1), (9, 2, 1), (10, 0, 1), (20, 0, 0)]
)
def test_regenerate(rank, dinged, down):
    hero = make_hero(
        powers=[make_power("regenerate", rank)], status={"dinged": 3, "conditions": ["down"]}
    )
    after = recovery.regenerate(hero.status, fighter_of(hero))
    assert (after.dinged, len(after.conditions)) == (dinged, down)


def test_healing_does_one_thing_and_lifts_down_from_rank_5():
    hurt = Status(dinged=6, conditions=("reeling", "down"))
    assert [each.why_not for each in recovery.healing_options(4, hurt)] == [
        "",
        "Not Rattled",
        "",
        "Needs rank 5",
    ]
    clear, *_, lift = recovery.healing_options(5, hurt)
    assert (clear.act(hurt), lift.act(hurt)) == (
        hurt.but(dinged=1),
        hurt.but(conditions=["reeling"]),
    )


@given(
    st.sampled_from(ATTACK_POWERS),
    st.integers(1, 20),
    st.lists(st.sampled_from(["flurry", "piercing", "area", "sure-shot"]), unique=True),
    st.booleans(),
    st.integers(0, 30),
    heroes().map(fighter_of)
    | st.builds(villain_fighter, st.sampled_from(list(bestiary().values())), statuses()),
)
def test_the_odds_equal_the_resolver_over_all_400_pairs(
    power, rank, boosts, unreliable, skill, target
):
    built = make_power(power, rank, boosts=boosts, limits=["unreliable"] * unreliable)
    ranks = {"brawling": skill, "marksmanship": skill}
    attack = fighter_of(make_hero(powers=[built], skill_ranks=ranks)).attacks[2]
    seen, landed = Counter(), Counter()
    throws = list(product(*[(10, 11)] * unreliable, range(1, 21), range(1, 21)))
    for faces in throws:
        blows = with_faces(resolve(attack, [target]), faces).blows
        resisted = blows[0].resisted if blows else None
        seen[resisted and (not resisted.band.success) * resisted.band.steps] += 1
        landed[resisted.outcome if resisted else "Miss"] += 1
    odds = attack_odds(attack, target)
    chances = [Fraction(seen[key], len(throws)) for key in (None, 0, 1, 2, 3, 4)]
    assert chances == [odds.miss, odds.resisted, *odds.failed_by]
    assert landed == {
        each.label: each.chance * len(throws) for each in odds.outcomes if each.chance
    }
