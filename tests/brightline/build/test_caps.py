from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.brightline.build.sheet import sheet_of
from tests.makers import dana_holt, heroes, make_edge, make_hero, make_power, make_sheet


@pytest.mark.parametrize(
    ("trait", "label"),
    [("evade", "Evade + Durability"), ("guard", "Guard + Durability"), ("nerve", "Vigor + Nerve")],
)
@pytest.mark.parametrize(("scale", "cap"), [(6, 12), (10, 20), (14, 28)])
def test_a_pair_of_defences_can_reach_twice_scale_and_no_more(trait, label, scale, cap):
    def problems(total):
        ranks = {trait: total - 10}
        return make_sheet(scale=scale, abilities={"grit": 10}, defence_ranks=ranks).problems

    assert problems(cap) == ()
    assert problems(cap + 2) == (f"{label} is {cap + 2}, over the cap of {cap}.",)


@pytest.mark.parametrize(("scale", "cap"), [(6, 16), (10, 20), (14, 24)])
def test_a_skill_can_reach_scale_plus_10_and_no_more(scale, cap):
    def problems(total):
        ranks = {"athletics": total - 2}
        return make_sheet(scale=scale, abilities={"might": 2}, skill_ranks=ranks).problems

    assert problems(cap) == ()
    assert problems(cap + 1) == (f"Athletics is {cap + 1}, over the cap of {cap}.",)


@pytest.mark.parametrize(
    ("power", "total"),
    [
        (make_power("blast", 10), 20),
        (make_power("blast", 11), 21),
        (make_power("blast", 11, active=False), 21),
        (make_power("blast", 11, limits=["fading"], faded=5), 21),
        (make_power("blast", 10, boosts=["sure-shot"]), 22),
        (make_power("blast", 12, limits=["wild"]), 20),
        (make_power("weaken", 10), 21),
    ],
)
def test_a_powers_attack_bonus_plus_its_rank_can_reach_twice_scale(power, total):
    sheet = make_sheet(
        abilities={"aim": 10, "combat": 8}, powers=[power], edges=[make_edge("close-quarters", 3)]
    )
    assert (sheet.caps.attacks[0].value, len(sheet.problems)) == (total, int(total > 20))


@pytest.mark.parametrize(("ability", "action"), [("combat", "Strike"), ("aim", "Hurl")])
def test_a_basic_action_over_the_attack_cap_is_only_advice(ability, action):
    sheet = make_sheet(abilities={"might": 12, ability: 9})
    assert sheet.problems == ()
    assert [action in line for line in sheet.advice] == [True]


@pytest.mark.parametrize(("rank", "lines"), [(10, 0), (11, 1)])
@pytest.mark.parametrize(("power", "boosts"), [("illusion", []), ("blast", ["area"])])
def test_an_attack_with_no_roll_above_scale_is_only_advice(power, boosts, rank, lines):
    sheet = make_sheet(abilities={"aim": 15}, powers=[make_power(power, rank, boosts=boosts)])
    assert (sheet.problems, len(sheet.advice)) == ((), lines)


def test_caps_ignore_conditions():
    hurt = dana_holt(status={"dinged": 3, "conditions": ["down", "disabled"]})
    assert sheet_of(hurt).caps == sheet_of(dana_holt()).caps


def test_a_power_that_is_switched_off_still_counts_towards_a_cap():
    sheet = make_sheet(defence_ranks={"guard": 18}, powers=[make_power("shrink", 4, active=False)])
    assert sheet.problems == ("Guard + Durability is 22, over the cap of 20.",)


def test_grow_cannot_be_used_to_duck_under_a_cap():
    sheet = make_sheet(
        abilities={"agility": 1}, defence_ranks={"evade": 20}, powers=[make_power("grow")]
    )
    assert sheet.problems == ("Evade + Durability is 21, over the cap of 20.",)


def test_a_suite_counts_its_worst_member_and_no_other():
    suite = [make_power("shrink", 4, suite="Form"), make_power("protection", 7, suite="Form")]
    assert make_sheet(powers=suite).caps.pairs["guard", "durability"].value == 7


@pytest.mark.parametrize(("suite", "total"), [("Arc", 10), ("", 15)])
def test_an_attack_gains_nothing_from_a_member_of_its_own_suite(suite, total):
    enhance = make_power("enhance", 5, target="aim", suite=suite)
    sheet = make_sheet(powers=[make_power("blast", 10, suite="Arc"), enhance])
    assert sheet.caps.attacks[0].value == total


def test_many_switches_are_no_trouble():
    powers = [make_power("enhance", 1, target="nerve", active=False)] * 60
    assert make_sheet(powers=powers).caps.pairs["vigor", "nerve"].value == 60


def test_ranks_outside_an_entrys_limits_are_problems():
    sheet = make_sheet(powers=[make_power("morph", 5)], edges=[make_edge("trip", 2)])
    assert sheet.problems == (
        "Morph is rank 5; it can be 1 to 4.",
        "Trip is rank 2; it can be only 1.",
    )


def test_a_power_can_be_taken_twice_but_an_edge_only_once():
    assert make_sheet(powers=[make_power("blast")] * 2).problems == ()
    assert len(make_sheet(edges=[make_edge("trip")] * 2).problems) == 1


def every_setting(hero):
    choices = [
        (True, False) if power.suite or power.power in ("grow", "shrink", "enhance") else (True,)
        for power in hero.powers
    ]
    for setting in product(*choices):
        powers = [power.but(active=on) for power, on in zip(hero.powers, setting, strict=True)]
        running = [power.suite for power in powers if power.active and power.suite]
        if len(running) == len(set(running)):
            yield sheet_of(hero.but(powers=powers))


small_powers = st.builds(
    make_power,
    st.sampled_from(["grow", "shrink", "enhance", "protection", "blast", "weaken"]),
    st.integers(1, 8),
    suite=st.sampled_from(["", "A", "B"]),
    target=st.sampled_from(["grit", "agility", "aim", "combat", "evade", "nerve", "brawling"]),
)


@given(
    heroes(
        powers=st.lists(small_powers, min_size=2, max_size=5), status=st.just(make_hero().status)
    )
)
def test_each_cap_is_the_worst_over_every_setting_of_the_switches(hero):
    caps, sheets = sheet_of(hero).caps, list(every_setting(hero))
    for pair, cap in caps.pairs.items():
        assert cap.value == max(
            sum(sheet.defences[each].value for each in pair) for sheet in sheets
        )
    for skill, cap in caps.skills.items():
        assert cap.value == max(sheet.skills[skill].value for sheet in sheets)
    for index, cap in caps.attacks.items():
        usable = [sheet.powers[index].attack for sheet in sheets if sheet.powers[index].active]
        assert cap.value == max(attack.bonus.value + attack.rank.value for attack in usable)
