"""Attacks where two rules meet."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.brightline.build.powers import Modifier, built
from keeper.brightline.model.catalog import core
from keeper.brightline.model.status import Blocked
from keeper.brightline.play.actions import NextTurn, SetStatus
from keeper.brightline.play.aiming import effects_on_offer
from keeper.brightline.play.attack_options import AttackOptions, EdgeTaken
from keeper.brightline.play.events import Attacked, Checked, Contest, Resisted, Spared
from keeper.brightline.play.modifiers import RollModifiers
from keeper.brightline.play.playthrough import play_through, with_dice
from keeper.brightline.play.settling import Answers, settle
from tests.makers import dummy, having, make_power
from tests.playing import Table, told

ONE_OFFS = ("Strike First", "Sure Aim", "Teamwork", "help")


def taking(t, **amounts):
    """Return the options that take those amounts of the hero's Edges."""
    places = {each.ref.replace("-", "_"): at for at, each in enumerate(t.hero.sources)}
    return AttackOptions(edges=[EdgeTaken(source=places[e], amount=n) for e, n in amounts.items()])


def of_kind(events, kind):
    return [each for each in events if isinstance(each, kind)]


def mooks(count):
    return [dummy(f"Mook {n}", role="mook") for n in range(1, count + 1)]


def helper():
    return having(edges=["teamwork"], name="Ally")


def test_a_takedown_attack_keeps_trades_and_no_one_off_bonus():
    hero = having(edges=["takedown", "strike-first", "sure-aim", ("heavy-hitter", 2)])
    t = Table("encounter", hero, helper(), *mooks(2))
    t.do("Teamwork", t.name, by="Ally")
    options = taking(t, sure_aim=5, heavy_hitter=2)
    result = t.do("Strike", "Mook 1", dice=[15, 1, 15, 1], take=["attack Mook 2"], options=options)
    attacks = [each.attack for each in told(result, Attacked)]
    assert [(e.bonus.value, e.rank.value) for e in attacks] == [(2 + 5 + 3 - 2, 2), (-2, 2)]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    edges=st.lists(st.sampled_from(sorted(core().edges)), min_size=2, max_size=2, unique=True),
    boosts=st.lists(st.sampled_from(sorted(core().boosts)), max_size=2, unique=True),
    repeats_by=st.sampled_from(["takedown", "seeking"]),
    chance=st.randoms(use_true_random=False),
)
def test_a_one_off_bonus_is_spent_once(edges, boosts, repeats_by, chance):
    edges = {*edges, "strike-first", "sure-aim", *({repeats_by} & {*core().edges})}
    blast = make_power("blast", 10, boosts={*boosts, *({repeats_by} & {*core().boosts})})
    t = Table("encounter", having(blast, edges=sorted(edges)), helper(), *mooks(3))
    t.do("Teamwork", t.name, by="Ally")
    attack = next(each for each in t.hero.attacks if each.name == "Blast")
    options = AttackOptions(
        modifiers=RollModifiers(helpers_teamwork=0),
        edges=[EdgeTaken(source=e.at, amount=1) for e in effects_on_offer(t.hero, attack)],
    )

    def play(action):
        result = with_dice(play_through(t.scene, action), lambda: chance.randint(1, 20))
        while takedowns := [each for each in result.questions if each.kind == "takedown"]:
            result = with_dice(result.taking(takedowns[0]), lambda: chance.randint(1, 20))
        return told(t.keep(result), Attacked)

    made = play(t.action("Blast", "Mook 1", options=options, overruled=True))
    for _ in range(4):
        made += play(NextTurn(actor=t.hero.key))
    made += play(t.action("Strike", "Mook 3", overruled=True))
    terms = [term for each in made if each.attack.bonus for term in each.attack.bonus.terms]
    counts = [sum(term.label == name for term in terms) for name in ONE_OFFS]
    assert counts == [1 if attack.bonus else 0] * len(ONE_OFFS)


def test_interpose_comes_back_with_the_round_and_not_with_its_owners_turn():
    t = Table("encounter", dummy(), having(edges=["interpose"], name="Bo"), having(name="Ada"))
    t.do("Club", "Ada", dice=[15, 1, 20], take=["Interpose"])
    while t.scene.turn != t["Bo"].key:
        t.act(NextTurn(actor=t.hero.key))
    assert t.scene.round == 1
    assert not t.do("Club", "Ada", dice=[15, 20]).questions
    t.next_round()
    assert t.do("Club", "Ada", dice=[15, 20]).questions


def test_interpose_is_asked_for_every_target_before_any_die_to_resist():
    bomb = {"name": "Bomb", "reach": "no-roll", "rank": 5, "targets": 6}
    heroes = having(edges=["interpose"], name="Bo"), having(name="Ada"), having(name="Cy")
    t = Table("encounter", dummy(attacks=[bomb]), *heroes)
    action = t.action("Bomb", "Ada", "Cy")
    paused = settle(t.scene, action, Answers(), lambda ask: (20,))
    assert (paused.wanted.kind, paused.answers.faces) == ("resistance", {})
    _, for_cy = paused.questions
    result = paused.taking(for_cy, lambda ask: (20,)).result
    assert [each.who.name for each in told(result, Resisted)] == ["Ada", "Bo"]
    assert not result.questions


def test_cover_fire_does_not_stack():
    givers = [having(edges=["cover-fire"], name=name) for name in ("Ada", "Bo")]
    t = Table("encounter", having(), *givers, dummy())
    t.do("Cover Fire", t.name, by="Ada")
    t.do("Cover Fire", t.name, by="Bo")
    (attacked,) = told(t.do("Club", t.name, by="Dummy", dice=[2]), Attacked)
    assert attacked.results[0].roll.modifiers.value == -2


def seeker(**fields):
    blast = make_power("blast", 5, boosts=["seeking"], **fields)
    return having(blast, edges=[("heavy-hitter", 3), "all-out", "sure-aim"])


def test_seeking_keeps_its_trades_with_their_costs(table):
    t = table(seeker(), dummy())
    t.do("Blast", "Dummy", dice=[1], options=taking(t, heavy_hitter=3, all_out=1, sure_aim=5))
    (again,) = of_kind(t.next_round(2), Attacked)
    assert (again.attack.bonus.value, again.attack.rank.value) == (-3 + 1, 8)
    assert t.hero.defences["guard"].value == -1


def test_seekings_second_miss_has_backlash(table):
    t = table(seeker(limits=["backlash"]), dummy())
    t.do("Blast", "Dummy", dice=[1, 20])
    assert [each.cause for each in of_kind(t.next_round(1, 20), Resisted)] == ["Backlash"]


@pytest.mark.parametrize("stop", ["paralysed", "nullified", "lost"])
def test_seeking_does_not_fire_when_its_owner_or_power_is_stopped(table, stop):
    t = table(seeker(), dummy())
    t.do("Blast", "Dummy", dice=[1])
    if stop == "paralysed":
        t.give(stop)
    else:
        blocked = [Blocked(power=t.hero.sources[0].key, why=stop)]
        t.act(SetStatus(actor=t.hero.key, status=t.hero.status.but(blocked=blocked)))
    assert not of_kind(t.next_round(), Attacked)
    assert not t.hero.status.follow_ups


def test_aftershock_keeps_flurry_and_lasting_wounds(table):
    blast = make_power("blast", 1, boosts=["aftershock", "flurry", "lasting-wounds"])
    t = table(having(blast), dummy())
    (first,) = told(t.do("Blast", "Dummy", dice=[19, 20]), Resisted)
    (second,) = of_kind(t.next_round(16), Resisted)
    assert second.hit.dc.value == first.hit.dc.value > 16
    assert [each.dinged for each in t["Dummy"].status.marks] == [1]


def snarer(name="Test Hero", boosts=("undoable",), **fields):
    return having(make_power("snare", 5, boosts=boosts, **fields), name=name)


def test_what_aftershock_leaves_can_be_released(table):
    t = table(snarer(boosts=["undoable", "aftershock"]), dummy())
    t.do("Snare", "Dummy", dice=[15, 20])
    t.next_round(14)
    t.do("Release Dummy")
    assert not t["Dummy"].conditions


@pytest.mark.parametrize("their_boosts", [(), ("undoable",)])
@pytest.mark.parametrize("order", [("Test Hero", "Bo"), ("Bo", "Test Hero")])
@pytest.mark.parametrize("my_die", [14, 2])
def test_releasing_a_snare_leaves_someone_elses(their_boosts, order, my_die):
    t = Table("encounter", snarer(), snarer("Bo", their_boosts), dummy())
    for name in order:
        t.do("Snare", "Dummy", by=name, dice=[15, 14 if name == "Bo" else my_die])
    t.do("Release Dummy")
    assert set(t["Dummy"].conditions) == {"hindered", "vulnerable"}
    if their_boosts:
        t.do("Release Dummy", by="Bo")
        assert not t["Dummy"].conditions


def test_easy_to_shake_rolls_evade_without_the_snares_own_conditions(table):
    t = table(snarer(boosts=(), limits=["easy-to-shake"]), dummy(defences={"evade": 6}))
    t.do("Snare", "Dummy", dice=[19, 1])
    assert t["Dummy"].defences["evade"].value == 0
    (check,) = of_kind(t.next_round(9), Checked)
    assert check.roll.total.value == 15
    assert not t["Dummy"].conditions


@pytest.mark.parametrize("label", ["Grab", "Trip"])
def test_someone_down_loses_an_opposed_check(label):
    t = Table("encounter", having(edges=["trip"]), dummy(skills={"athletics": 20}, initiative=20))
    t.give("down", to="Dummy")
    assert [each.won for each in told(t.do(label, "Dummy"), Contest)] == [True]


@pytest.mark.parametrize(("power", "dice"), [("Drain", [15]), ("Illusion", [])])
def test_immunity_to_mental_covers_drain_and_illusion(table, power, dice):
    immune = having(make_power("immunity", 10, covers=["mental"]), name="Ada")
    t = table(having(make_power(power.lower(), 5)), immune, dummy(immune_to=["mental"]))
    for target in ("Ada", "Dummy"):
        assert told(t.do(power, target, dice=dice), Spared)


@pytest.mark.parametrize(("power", "objection"), [("illusion", ""), ("blast", "Needs Area")])
def test_discerning_suits_a_power_that_catches_several(power, objection):
    discerning = Modifier("boosts", "discerning", core().boosts["discerning"])
    assert built(make_power(power), core()).objection(discerning) == objection
