"""The forecast's tables against the same tactician played through `perform`.

Both roll their dice in the same order, so one seed is one fight, and a few fights show a lot.
"""

import os
from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.brightline.analysis.forecast.fights import HEROES, Fights, starting_scene
from keeper.brightline.analysis.forecast.states import States
from keeper.brightline.analysis.forecast.watching import WatchedFight
from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.play.scene import HouseRules, scene_of
from tests.makers import archetype_hero, dummy, having, heroes, make_power
from tests.playing import after, finished, with_these

IS_LONG = bool(os.environ.get("KEEPER_PARITY"))
POINTS = 0.03


def party(*refs):
    return [archetype_hero(ref, f"{ref} {n}") for n, ref in enumerate(refs)]


def villains(*refs):
    return [bestiary()[ref] for ref in refs]


def brute(name="Brute", bonus=8, rank=8, more=(), **fields):
    defences = dict.fromkeys(("evade", "guard", "vigor", "durability", "nerve"), 6)
    attacks = [{"name": "Fist", "bonus": bonus, "rank": rank}, *more]
    return dummy(name, defences=defences, attacks=attacks, **fields)


def shooter(*powers, edges=(), name="Ada"):
    abilities = {"aim": 10, "grit": 7, "agility": 6, "combat": 6}
    return having(*powers, edges=list(edges), abilities=abilities, name=name)


def blast(rank=10, **modifiers):
    return make_power("blast", rank, **modifiers)


def fog_caster():
    hero = equipped(shooter(name="Pilot"), [starter_pack("Harbour")])
    return trimmed(hero.but(powers=[make_power("harbour/sea-fog", 10)]))


def boss():
    moments = [
        {"name": "Lash", "bonus": 8, "rank": 6, "when": "round-start"},
        {"name": "Fury", "reach": "no-roll", "rank": 8, "targets": 3, "when": "ally-down"},
        {"name": "Slam", "bonus": 10, "rank": 14, "uses": 1, "also_leaves": "prone"},
    ]
    call = {"name": "Call", "uses": 1, "brings": {"name": "Thug", "count": 2, "in_rounds": 1}}
    return brute("Boss", 10, 10, moments, actions=[call])


MOOKS = [brute(f"M{n}", 4, 7, role="mook") for n in range(4)]
LIMITS = ["tiring", "exposing", "unreliable", "fading", "backlash"]
FIGHTS = {
    "second dawn": lambda: [
        *party("brick", "blaster", "mystic"),
        *villains("halcyon", "lantern", *["second-dawn-acolyte"] * 3),
    ],
    "the yards": lambda: [
        *party("martial-artist", "flyer", "speedster", "leader"),
        *villains("gravelmouth", "tidebreaker", "cinderjack", *["bayside-yards-heavy"] * 4),
    ],
    "four villains": lambda: [
        *party("brick", "gadgeteer", "shapeshifter"),
        *villains("cinderjack", "mirrorball", "breakwater", "hightail-jane"),
    ],
    "the king's court": lambda: [*party("brick", "mentalist"), *villains("the-hollow-king")],
    "the choir": lambda: [*party("flyer", "leader"), *villains("the-choir", "wraithwire")],
    "a duel": lambda: [*party("brick"), *villains("halcyon")],
    "moments": lambda: [*party("brick", "flyer"), boss(), brute("Thug", 5, 5, role="mook")],
    "area and afflictions": lambda: [
        shooter(make_power("affliction", 12, boosts=["area"], limits=["easy-to-shake"])),
        brute("A", 8, 10),
        brute("B", 8, 10),
    ],
    "homebrew": lambda: [fog_caster(), brute(rank=10)],
    "limits": lambda: [
        shooter(blast(14, limits=LIMITS), make_power("regenerate", 5), edges=["second-wind"]),
        brute(rank=12),
    ],
    "slow recovery": lambda: [shooter(blast(), make_power("regenerate", 4)), brute(rank=12)],
    "takedown": lambda: [
        having(edges=["takedown", "strike-first"], abilities={"combat": 8, "might": 6}),
        *MOOKS,
    ],
    "summon": lambda: [shooter(blast(7), make_power("summon", 10)), brute(rank=11)],
    "clones": lambda: [
        having(make_power("clone", 3), abilities={"combat": 12, "might": 10, "grit": 8}),
        brute("A", 9, 11),
        brute("B", 9, 11),
    ],
    "healing": lambda: [
        shooter(blast(6), make_power("healing", 6)),
        shooter(blast(11), edges=["all-out", "sure-aim"], name="Bo"),
        brute("A", 10, 12),
        brute("B", 10, 12),
    ],
    "second hits": lambda: [shooter(blast(7, boosts=["aftershock", "seeking"])), brute(rank=12)],
    "stacking": lambda: [shooter(blast(4, boosts=["stacking", "flurry"])), brute(rank=12)],
    "concealment": lambda: [shooter(blast(6), make_power("concealment", 2)), brute(rank=13)],
    "entranced": lambda: [
        *party("flyer", "speedster", "leader"),
        *villains("mirrorball", "lantern", "deputy-director-rhee"),
    ],
    "under way": lambda: [*party("blaster", "shapeshifter"), *villains("grievance", "breakwater")],
}


def paired_endings(encounter, tactics, rules=None):
    """Yield without end how one seed's fight ends from the tables, and through the engine."""
    scene = finished(starting_scene(scene_of(encounter, rules)))
    fast = Fights(scene, States(scene), tactics, 0)
    chance = Random()
    slow = WatchedFight(scene, States(scene), tactics, chance)
    for seed in range(10**6):
        fast.reseed(seed)
        chance.seed(seed)
        yield finished(fast.fight()), finished(slow.playing())


def pairs_for(name, tactics):
    encounter = with_these(*FIGHTS[name]())
    if name != "under way":
        return paired_endings(encounter, tactics)
    encounter = after(encounter, "initiative", faces={1: 3, 2: 18, 3: 12, 4: 7})
    hurt = encounter.changing_status(1, lambda status: status.gaining("dinged", "reeling", "prone"))
    return paired_endings(hurt, tactics, HouseRules(reeling_goes_down=True))


@pytest.mark.parametrize(
    ("name", "tactics"),
    [
        *((name, "sensible") for name in FIGHTS),
        *((name, "spread") for name in ("limits", "takedown", "area and afflictions", "moments")),
        ("takedown", "focus"),
        ("the choir", "focus"),
    ],
)
def test_a_seed_plays_the_same_fight_from_the_tables_as_through_perform(name, tactics):
    pairs = pairs_for(name, tactics)
    fast, slow = zip(*(next(pairs) for _ in range(4)), strict=True)
    assert fast == slow


@settings(max_examples=10)
@given(heroes(), st.sampled_from(list(bestiary().values())))
def test_the_engine_allows_all_that_the_tactician_chooses_for_any_hero(hero, villain):
    fast, slow = next(paired_endings(with_these(hero, *party("leader"), villain), "sensible"))
    assert len(fast.out) == len(slow.out) == 3


@pytest.mark.skipif(not IS_LONG, reason="Set KEEPER_PARITY=1 for the long check.")
@pytest.mark.parametrize("name", FIGHTS)
def test_the_heroes_chance_is_within_three_points_of_the_engines(name):
    """It plays on until the difference and two standard errors are within 3 points together."""
    wins = lead = differing = unlike = 0
    for count, (fast, slow) in enumerate(pairs_for(name, "sensible"), 1):
        difference = (fast.winner == HEROES) - (slow.winner == HEROES)
        wins += slow.winner == HEROES
        lead += difference
        differing += abs(difference)
        unlike += fast != slow
        bound = (abs(lead) + 2 * sqrt(differing + 1)) / count
        if count % 150 == 0 and (bound <= POINTS or count >= 3_000):
            break
    print(f"{name}: {wins / count:.0%} of {count}, {unlike} unlike, within {bound:.1%}")
    assert bound <= POINTS
