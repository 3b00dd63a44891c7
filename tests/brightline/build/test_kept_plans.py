import pytest
from hypothesis import given, settings

from keeper.brightline.build.building import add_edge, add_power, remove_power
from keeper.brightline.build.kept_plans import keeping, plan_from, with_plan, without_plan
from keeper.brightline.build.ranks import Ranked, with_ranks
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.model.kept_plan import MOST_KEPT_PLANS, KeptPlan
from keeper.brightline.text.compare import compare_heroes, purchases
from keeper.brightline.text.kept_plans import standing_of
from keeper.core.errors import KeeperError
from keeper.sharing.audiences import seen_by
from keeper.sharing.updates import Update
from keeper.storage.files import load, save
from keeper.storage.sendings import as_received, as_sent
from tests.makers import archetype_hero, having, heroes, make_power

BLAST = Ranked("powers", 0)


@pytest.fixture
def hero():
    return archetype_hero("blaster", id="blaster")


@pytest.fixture
def plan(hero):
    trial = add_power(add_edge(BLAST.at(hero.but(scale=11), 12), "takedown"), "leap")
    return plan_from(hero, with_ranks(trial, "heart", 4), "Hit harder")


@settings(max_examples=30)
@given(heroes(), heroes())
def test_a_plan_turns_its_hero_into_its_trial(hero, trial):
    planned = with_plan(hero, plan_from(hero, trial, "Any")).hero
    for field in ("abilities", "defence_ranks", "skill_ranks"):
        assert getattr(planned, field) == getattr(trial, field)
    assert {each.power for each in planned.powers if each.paid_by != "scene"} == {
        each.power for each in trial.powers if each.paid_by != "scene"
    }


def test_a_plan_holds_only_its_changes_and_survives_a_save(hero, plan, tmp_path):
    assert (len(plan.traits), len(plan.powers), len(plan.edges)) == (1, 2, 1)
    save(tmp_path / "hero.json", kept := keeping(hero, plan))
    assert load(tmp_path / "hero.json").plans == kept.plans
    assert sheet_of(kept).ledger.left == sheet_of(hero).ledger.left


def test_what_was_bought_since_counts_and_is_never_lowered(hero, plan):
    since = add_power(with_ranks(BLAST.at(hero, 11), "heart", 6), "leap")
    planned = with_plan(since, plan).hero
    assert (BLAST.rank(planned), planned.abilities["heart"]) == (12, 6)
    assert [each.power for each in planned.powers].count("leap") == 1
    assert with_plan(planned, plan).hero == planned
    assert standing_of(planned, plan).note == "Nothing in it is left to do."


def test_a_power_is_followed_when_renamed_and_left_out_when_gone(hero, plan):
    renamed = hero.but(powers=[*hero.powers[1:], hero.powers[0].but(label="Zap")])
    assert [e.rank for e in with_plan(renamed, plan).hero.powers if e.label == "Zap"] == [12]
    standing = standing_of(remove_power(hero, 0), plan)
    assert "It leaves out Blast, which you no longer have." in standing.note


def test_a_second_power_of_one_name_is_added_beside_the_first():
    hero = having(make_power("blast", 3))
    plan = plan_from(hero, add_power(hero, "blast"), "Two guns")
    assert [each.rank for each in with_plan(hero, plan).hero.powers] == [3, 1]


def test_a_plan_waits_for_its_scale_and_says_when_the_points_have_gone(hero, plan):
    assert standing_of(hero, plan).note == "Waiting for Scale 11."
    assert standing_of(hero.but(scale=11), plan).can_be_taken
    spent = standing_of(with_ranks(hero.but(scale=11), "mind", 8), plan)
    assert not spent.can_be_taken
    assert "short" in spent.note


def test_a_plan_carries_the_homebrew_that_it_needs(hero):
    pack = starter_pack("Ours")
    trial = trimmed(add_power(equipped(hero, [pack]), pack.ref(pack.powers[0])))
    kept = keeping(hero, plan_from(hero, trial, "Brew"))
    assert not kept.homebrew
    assert purchases(with_plan(kept, kept.plans[0]).hero, trial) == []


def test_a_typed_plan_with_an_unknown_rule_leaves_it_out(hero):
    plan = KeptPlan(scale=11, powers=[{"now": {"power": "nope"}}], edges=[{"edge": "no", "now": 1}])
    assert with_plan(hero, plan) == (hero, ("nope", "no"))


def test_a_plan_is_kept_once_and_there_is_a_limit(hero, plan):
    assert len(keeping(keeping(hero, plan), plan).plans) == 1
    for count in range(MOST_KEPT_PLANS):
        hero = keeping(hero, plan.but(name=f"Plan {count}"))
    with pytest.raises(KeeperError, match="Drop one"):
        keeping(hero, plan)


def test_plans_go_through_update_compare_and_the_gate(hero, plan):
    gms = keeping(as_received(as_sent(hero)), plan.but(name="The GM's idea"))
    players = keeping(hero, plan)
    assert compare_heroes(hero, players).lines == ["Plan “Hit harder” for Scale 11 added"]
    assert seen_by(players, "players").plans == players.plans
    update = Update(players, as_sent(gms))
    assert not update.questions
    both = update.result({})
    assert {each.name for each in both.plans} == {"Hit harder", "The GM's idea"}
    gms = as_received(as_sent(both))
    dropped = without_plan(both, both.plans[0].id)
    assert Update(dropped, as_sent(gms)).result({}).plans == dropped.plans
