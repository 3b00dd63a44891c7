import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.brightline.analysis.advice import advice_for
from keeper.brightline.analysis.plans import plans_for
from keeper.brightline.analysis.plans.tricks import core_tricks
from keeper.brightline.analysis.rating import rating_of
from keeper.brightline.build.advancement import with_award
from keeper.brightline.build.building import at_rest, choose_archetype
from keeper.brightline.build.powers import built
from keeper.brightline.build.ranks import Ranked, every_ranked
from keeper.brightline.build.ready_heroes import ready_hero
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.catalog import core
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.traits import ABILITIES
from keeper.brightline.text.plans import plans_heading
from keeper.storage.campaigns import start_campaign
from keeper.storage.file_format import decode
from keeper.storage.files import save
from keeper.storage.library import library_root
from keeper.storage.packs import Packs
from keeper.storage.settings import load_settings
from tests.makers import archetype_hero, having, heroes, make_hero, make_power

STORM = Pack(
    name="Storm",
    powers=[{"name": "Hail", "cost": 2, "range": "ranged", "attack": {"harm": "kinetic"}}],
)


def awarded(hero, points):
    return with_award(hero, points, "", date(2030, 1, 1))


def with_left(hero, points):
    return awarded(hero, points - int(sheet_of(hero).ledger.left))


def named(hero, name, **more):
    return next(each for each in plans_for(hero, **more) if each.name == name)


def rated(hero):
    return rating_of(sheet_of(at_rest(hero)))


def is_allowed(before, hero):
    after = sheet_of(at_rest(hero))
    return not after.problems and set(after.advice) <= set(before.advice)


def check_plans(hero, plans):
    before = sheet_of(at_rest(hero))
    for plan in plans:
        after = sheet_of(at_rest(plan.hero))
        assert is_allowed(before, plan.hero), plan.text
        for now, was in zip(after.caps.basic_actions, before.caps.basic_actions, strict=True):
            assert not now.broken or now.value <= was.value
        assert after.ledger.spent - before.ledger.spent == plan.cost
        assert all((plan.name, plan.changes, plan.gain))
        assert (plan.hero.notes, plan.hero.status) == (hero.notes, hero.status)
        lowered = {e.key for e in every_ranked(hero) if e.rank(plan.hero) < e.rank(hero)}
        assert lowered in (set(), {"vigor"}, {"nerve"})
    assert len({repr(each.hero.build) for each in plans}) == len(plans)
    assert len({each.name for each in plans}) == len(plans)


@pytest.mark.parametrize("ref", core().archetypes)
@pytest.mark.parametrize(("scale", "later"), [(4, 5), (10, 11), (14, 17)])
def test_every_archetype_gets_legal_whole_and_different_plans(ref, scale, later):
    hero = archetype_hero(ref, scale=scale)
    plans = plans_for(hero, later)
    check_plans(hero.but(scale=later), plans)
    assert {each.name for each in plans} >= {"Hit harder", "Last longer", "Learn a trick"}
    assert {(e.hero.scale, sheet_of(e.hero).ledger.left) for e in plans} == {(later, 0)}
    assert max(len(each.changes) for each in plans) <= 20


@settings(max_examples=15)
@given(heroes(), st.integers(1, 20))
def test_any_hero_gets_repairs_and_then_legal_whole_and_different_plans(hero, points):
    before = sheet_of(at_rest(hero))
    if before.problems:
        repairs = plans_for(hero)
        assert plans_heading(hero, repairs)
        for each in repairs:
            assert each.is_repair
            assert len(sheet_of(at_rest(each.hero)).problems) < len(before.problems)
        if not repairs or sheet_of(at_rest(repairs[0].hero)).problems:
            return
        hero = repairs[0].hero
    hero = with_left(hero, points)
    plans = plans_for(hero)
    check_plans(hero, plans)
    assert len(plans) >= 3
    assert {sheet_of(each.hero).ledger.left for each in plans} == {0}


def every_build(hero, steps, before):
    """Yield every legal way to take any number of each step."""
    if not steps:
        yield hero
        return
    while is_allowed(before, hero):
        yield from every_build(hero, steps[1:], before)
        if (more := steps[0](hero)) == hero:
            return
        hero = more


def rank_step(sort, key):
    place = Ranked(sort, key)
    return lambda hero: place.at(hero, place.rank(hero) + 1)


def boost_step(at, ref):
    def step(hero):
        powers = list(hero.powers)
        powers[at] = powers[at].but(boosts=(*powers[at].boosts, ref))
        return hero.but(powers=powers)

    return step


@pytest.mark.parametrize(
    ("ref", "scale", "points"),
    [("blaster", 6, 2), ("blaster", 4, 5), ("brick", 10, 3), ("gadgeteer", 6, 3), ("flyer", 6, 4)],
)
def test_a_plan_is_within_five_percent_of_the_best_found_by_trying_everything(ref, scale, points):
    hero = with_left(archetype_hero(ref, scale=scale).but(scale=scale + 1), points)
    before = sheet_of(at_rest(hero))
    hitting = [
        rank_step("trait", e) for e in ("might", "aim", "combat", "brawling", "marksmanship")
    ]
    defences = ("grit", "agility", "combat", "sense", "evade", "guard", "vigor", "nerve")
    lasting = [rank_step("trait", each) for each in defences]
    for at, power in enumerate(before.built):
        if power.rule.attack and power.rule.attack.harm:
            hitting.append(rank_step("powers", at))
            hitting += [boost_step(at, each) for each in ("piercing", "flurry", "sure-shot")]
        elif power.rule.bonuses:
            lasting.append(rank_step("powers", at))

    soonest = min(rated(each).to_win for each in every_build(hero, hitting, before))
    longest = max(rated(each).lasts_overall for each in every_build(hero, lasting, before))

    assert soonest < rated(hero).to_win
    assert rated(named(hero, "Hit harder").hero).to_win <= 1.05 * soonest
    assert rated(named(hero, "Last longer").hero).lasts_overall >= 0.95 * longest


def test_a_brick_at_the_caps_is_never_sent_past_them():
    brick = awarded(archetype_hero("brick"), 10)
    plans = plans_for(brick)
    check_plans(brick, plans)
    assert [each.cost for each in plans] == [10, 10, 10]
    assert [each.name for each in plans] == ["Last longer", "Learn a trick", "Widen your tactics"]
    assert rated(plans[0].hero).lasts["Mind attacks"] > rated(brick).lasts["Mind attacks"]
    assert plans[0].gain.startswith("You last")
    advice = advice_for(brick)
    assert [sheet_of(each.hero).advice for each in advice] == [()] * 4


def test_a_blaster_at_a_new_scale_gets_the_better_blast_and_the_free_snare():
    blaster = archetype_hero("blaster", scale=6).but(scale=7)
    plan = named(blaster, "Hit harder")
    assert plan.changes[0].startswith("Blast 6 → 8 with Piercing")
    assert "Snare 6 → 8, free in its suite" in plan.changes
    assert plan.gain == "A villain falls in 6 attacks, not 13"
    assert plan.hero.skill_ranks["marksmanship"] == blaster.skill_ranks["marksmanship"]
    assert "Second Wind" in named(blaster, "Last longer").text

    assert advice_for(blaster)[0].what == "Blast 6 → 8. Snare 6 → 8, free in its suite"
    taken = []
    while len(taken) < 6 and (advice := advice_for(blaster)):
        taken.append(advice[0].what)
        blaster = advice[0].hero
    assert sum("Notice" in each for each in taken) <= 1


@pytest.mark.parametrize("ref", ["mentalist", "mystic", "blaster", "gadgeteer", "leader"])
@pytest.mark.parametrize("points", [4, 60])
def test_a_hero_who_never_throws_a_punch_is_never_told_to_buy_might(ref, points):
    hero = awarded(archetype_hero(ref), points)
    offered = [each.hero for each in (*plans_for(hero), *advice_for(hero))]
    assert {each.abilities.get("might") for each in offered} == {hero.abilities.get("might")}


def test_a_leader_can_help_the_team_and_a_brick_is_not_asked_to():
    first = plans_for(archetype_hero("leader"), 11)[0]
    assert (first.name, first.gain[-15:]) == ("Help the team", "for your allies")
    assert len(plans_for(archetype_hero("brick"), 11)) == 3


@pytest.mark.parametrize("ref", ["blaster", "brick", "leader"])
def test_an_unfinished_hero_starts_from_the_suggested_build_and_keeps_what_was_bought(ref):
    hero = choose_archetype(make_hero(skill_ranks={"stealth": 2}), ref)
    plans = plans_for(hero)
    check_plans(hero, plans)
    assert len(plans) >= 3
    for plan in plans:
        assert sheet_of(plan.hero).ledger.left == 0
        for key, rank in archetype_hero(ref).abilities.items():
            assert plan.hero.abilities[key] >= rank
        assert set(plan.hero.skill_ranks) <= {"stealth", *archetype_hero(ref).skill_ranks}


def test_an_unfinished_hero_s_gain_is_measured_from_the_hero_as_they_are():
    hero = choose_archetype(make_hero(), "blaster")
    assert named(hero, "Hit harder").gain.endswith(f"not {rated(hero).to_win:.0f}")


def test_a_big_leftover_goes_to_abilities_before_a_long_line_of_skills():
    blaster = archetype_hero("blaster")
    for plan in plans_for(awarded(blaster, 60)):
        assert sum(plan.hero.skill_ranks.values()) - sum(blaster.skill_ranks.values()) <= 30


def test_a_repair_offers_to_lower_what_is_furthest_above_the_archetype():
    brick = awarded(archetype_hero("brick"), 10)
    repairs = plans_for(brick.but(abilities=brick.abilities | {"might": 20}))
    assert ("Might 20 → 16",) in [each.changes for each in repairs]
    assert not any(sheet_of(each.hero).problems for each in repairs)


def in_a_suit():
    worn = {"form": "Suit", "limits": ["gadget"]}
    hero = having(
        make_power("blast", 10, suite="Weapons", **worn),
        make_power("protection", 8, **worn),
        abilities={"aim": 8},
    )
    return with_left(hero, 15)


def test_a_trick_joins_a_gadget_form_as_a_gadget():
    attack, other = named(in_a_suit(), "Learn a trick").hero.powers[2:]
    assert (attack.form, attack.suite, attack.limits) == ("Suit", "Weapons", ("gadget",))
    assert (other.form, other.suite, other.limits) == ("Suit", "", ("gadget",))


def test_plans_ignore_the_state_of_play_and_leave_it_alone():
    hero = in_a_suit()
    lent = make_power("flight", 3, paid_by="scene")
    playing = hero.but(
        powers=(lent, *hero.powers), status=hero.status.but(forms_off=["suit"], dinged=3)
    )
    plans = plans_for(playing)
    check_plans(playing, plans)
    assert [each.changes for each in plans] == [each.changes for each in plans_for(hero)]
    assert {each.hero.powers[0] for each in plans} == {playing.powers[0]}


def test_every_trick_is_legal_and_suits_something_that_exists():
    known = {*core().archetypes, *core().powers, *ABILITIES}
    for trick in core_tricks():
        power = built(trick.power, core())
        assert not any(map(power.objection, power.modifiers)), power.name
        assert set(trick.suits) <= known, power.name


def test_homebrew_comes_only_from_the_packs_that_are_allowed():
    blaster = archetype_hero("blaster").but(scale=11)
    plans = plans_for(blaster, packs=[STORM])
    (trick,) = [each for each in plans if each.hero.homebrew]
    assert trick.changes[0] == "Hail 12 joins the Arc suite for 1 point"
    assert not [each for each in plans_for(blaster.but(homebrew=[STORM])) if "Hail" in each.text]


def test_with_no_points_there_are_no_plans_but_free_ranks_are_told():
    mystic = archetype_hero("mystic")
    assert plans_for(mystic) == []
    assert plans_heading(mystic, []) == (
        "Every point is spent. Free in a suite: Illusion 8 → 10, Teleport 6 → 10, Healing 5 → 10."
    )


def test_half_a_point_buys_a_skill():
    blaster = archetype_hero("blaster")
    hero = blaster.but(skill_ranks=blaster.skill_ranks | {"tech": 5})
    plans = plans_for(hero)
    assert [each.name for each in plans] == [
        f"Practise {each}" for each in ("Notice", "Persuasion", "Tumbling")
    ]
    assert plans[0].gain == "Notice is +11, not +10"


def test_a_blank_hero_is_offered_whole_archetypes():
    hero = make_hero(scale=8)
    plans = plans_for(hero)
    check_plans(hero, plans)
    assert [(each.hero.archetype, each.cost) for each in plans] == [
        (each, 120) for each in ("brick", "blaster", "mentalist")
    ]


def test_points_that_the_caps_leave_no_room_for_are_owned_up_to():
    hero = awarded(archetype_hero("brick", scale=3), 999)
    plans = plans_for(hero)
    check_plans(hero, plans)
    assert "Some points are left over" in plans_heading(hero, plans)


def test_plans_are_the_same_on_other_threads():
    party = [archetype_hero(ref).but(scale=11) for ref in ("brick", "blaster")]
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(plans_for, party)) == list(map(plans_for, party))


@pytest.mark.parametrize("ref", core().archetypes)
def test_a_repair_takes_no_rank_that_it_need_not(ref):
    hero = archetype_hero(ref).but(scale=9)
    repairs = plans_for(hero)
    assert repairs
    for plan in repairs:
        assert not sheet_of(plan.hero).problems
        assert len(plan.changes) <= 6
        for each in every_ranked(hero):
            if each.rank(plan.hero) < each.rank(hero):
                assert sheet_of(each.at(plan.hero, each.rank(plan.hero) + 1)).problems


def test_a_hero_far_over_budget_is_scaled_down_and_not_gutted():
    blaster = archetype_hero("blaster")
    repair = plans_for(blaster, 5)[0]
    assert repair.changes == ("All ranks come down evenly, by about 50%",)
    assert not sheet_of(repair.hero).problems
    assert repair.hero.defence_ranks.keys() == blaster.defence_ranks.keys()


def test_a_barred_boost_and_a_repeated_edge_are_repaired_too():
    hero = make_hero(
        powers=[make_power("flight", 2, boosts=["piercing"])], edges=[{"edge": "trip"}] * 2
    )
    repair = plans_for(hero)[0]
    assert repair.changes == ("Flight loses Piercing", "Take each Edge once")
    assert not sheet_of(repair.hero).problems


def test_the_command_prints_plans(command, tmp_path):
    save(path := tmp_path / "hero.json", archetype_hero("blaster"))
    spent, rating = command("advise", path, "--plans")[1].split("\n\n")
    assert spent == "Every point is spent."
    assert "weak spot" in rating
    assert command("advise", path, "--plans", "--scale", "21")[0] == 2
    status, said, *_ = command("advise", path, "--plans", "--scale", "11")
    assert status == 0
    assert said.startswith("Three ways to spend your 15 points. Each is legal.\n\n")
    assert "Hit harder (15" in said

    plans = json.loads(command("advise", path, "--plans", "--scale", "11", "--json")[1])
    assert [set(each) for each in plans] == [{"name", "text", "gain", "cost", "hero"}] * 3
    assert sheet_of(decode(json.dumps(plans[0]["hero"]).encode())).ledger.left == 0


@pytest.mark.parametrize("packs", [[], ["storm"]])
def test_the_command_offers_only_the_homebrew_of_the_campaign(command, tmp_path, packs):
    folder = Packs(library_root(load_settings())).folder
    folder.mkdir(parents=True, exist_ok=True)
    save(folder / "storm.json", STORM)
    start_campaign(tmp_path / "table", Campaign(name="Table", packs=packs))
    save(path := tmp_path / "table" / "hero.json", archetype_hero("blaster").but(scale=11))
    assert ("Hail" in command("advise", path, "--plans")[1]) == bool(packs)


def test_after_a_new_scale_the_first_plan_does_not_leave_every_defence_behind():
    first = plans_for(with_left(ready_hero("brick", []).but(scale=11), 27))[0]

    assert min(each.headroom for each in sheet_of(first.hero).caps.pairs.values()) < 2


def test_the_first_repair_brings_strike_back_within_the_cap():
    brick = with_left(ready_hero("brick", []).but(scale=11), 27)
    brick = named(brick, "Last longer").hero
    strong = brick.but(abilities={**brick.abilities, "might": brick.abilities["might"] + 1})

    assert plans_for(strong)[0].name == "Cut back Might"
