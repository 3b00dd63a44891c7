"""What Boosts, Limits and defensive powers do to a hit."""

import pytest

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.status import Status
from keeper.brightline.play.attack_options import AttackOptions
from keeper.brightline.play.events import Attacked, Resisted, Spared
from keeper.brightline.play.fighter import fighter_of
from tests.makers import dummy, having, make_power
from tests.playing import told


def attacker(power="blast", rank=6, **fields):
    return having(make_power(power, rank, **fields))


def dcs(events):
    return [each.hit.dc.value for each in events if isinstance(each, Resisted)]


@pytest.mark.parametrize(
    ("rank", "harm", "spared"),
    [(4, "kinetic", True), (3, "kinetic", True), (2, "kinetic", False), (4, "energy", False)],
)
def test_insubstantial_takes_no_kinetic_hit(table, rank, harm, spared):
    result = table(attacker("insubstantial", rank)).hit(10, *[] if spared else [20], harm=harm)
    assert bool(told(result, Spared)) == spared


def test_phase_touch_hits_the_insubstantial(table):
    t = table(attacker("move-object", boosts=["phase-touch"]), dummy(insubstantial=True))
    assert told(t.do("Strike", "Dummy", dice=[15]), Spared)
    assert dcs(t.do("Move Object", "Dummy", dice=[15, 20]).events) == [21]


def test_immunity_applies_by_itself_or_is_offered(table):
    assert told(table(attacker("immunity", 10, covers=["energy"])).hit(10, harm="energy"), Spared)
    t = table(attacker("immunity", 2, note="Fire"))
    t.hit(10, 1, take=["Immunity covers it (Fire)"])
    assert t.hero.status == Status()


def test_grow_adds_its_rank_to_hurl_while_it_is_on(table):
    t = table(having(make_power("grow", 10), abilities={"might": 5}))
    assert t.hero.attacks[1].rank.value == 15
    t.do("Switch Grow off")
    assert t.hero.attacks[1].rank.value == 5


def test_a_worse_failure_against_drain_never_lands_less(table):
    drone = bestiary()["halberd-security-drone"]
    t = table(attacker("drain", 10), drone)
    t.do("Drain", drone.name, dice=[20, 1])
    assert t[drone.name].status.conditions == ("disabled",)


def test_a_snare_is_remembered_by_the_next_attack(table):
    t = table(attacker("snare", 5), dummy(defences={"evade": 4, "guard": 8}))
    t.do("Snare", "Dummy", dice=[19, 10])
    assert t.do("Strike", "Dummy", dice=[2]).events[0].results[0].needed == 14


def test_strike_first_applies_by_itself_and_only_in_the_first_round(table):
    def bonus(t):
        return t.do("Strike", "Dummy", dice=[2]).events[0].results[0].roll.modifiers.value

    eager, slow = (table(having(edges=["strike-first"]), dummy()) for _ in range(2))
    slow.next_round()
    assert [bonus(eager), bonus(eager), bonus(slow)] == [2, 0, 0]


def test_piercing_does_something_to_a_bundled_villain():
    assert any(fighter_of(each).pierceable for each in bestiary().values())
    assert all(each.protection <= max(0, each.defences.durability) for each in bestiary().values())


def test_pounce_is_an_attack_that_knocks_prone(table):
    t = table(having(), ghostlight := bestiary()["ghostlight"])
    t.do("Pounce", "Test Hero", by=ghostlight.name, dice=[15, 20])
    assert "prone" in t.hero.conditions


def test_stacking_adds_up_until_the_scene_ends(table):
    t = table(attacker(boosts=["stacking"]), dummy(defences={"durability": 40}))
    assert [dcs(t.do("Blast", "Dummy", dice=[15, 20]).events) for _ in range(3)] == [
        [21],
        [27],
        [33],
    ]
    t.end_scene()
    assert dcs(t.do("Blast", "Dummy", dice=[15, 20]).events) == [21]


def test_fork_splits_its_rank_and_precise_holds_some_back(table):
    t = table(attacker(boosts=["fork", "precise"]), dummy(), dummy("Other"))
    assert dcs(
        t.do("Blast", "Dummy", "Other", options=AttackOptions(forked=2), dice=[15, 20, 20]).events
    ) == [
        19,
        17,
    ]
    assert dcs(
        t.do("Blast", "Dummy", options=AttackOptions(held_back=4), dice=[15, 20]).events
    ) == [17]


def test_the_table_can_change_a_hits_rank_and_its_resistance(table):
    result = table(attacker(), dummy()).do(
        "Blast", "Dummy", options=AttackOptions(rank_change=-2, resistance_change=3), dice=[15, 16]
    )
    assert (dcs(result.events), result.events[1].roll.total.value) == ([19], 19)


def test_seeking_tries_again_once(table):
    t = table(attacker(boosts=["seeking"]), dummy())
    t.do("Blast", "Dummy", dice=[2])
    assert [type(each) for each in t.next_round(2) if isinstance(each, Attacked)] == [Attacked]
    assert not t.hero.status.follow_ups


@pytest.mark.parametrize(
    ("boost", "rounds"), [("aftershock", [[20], []]), ("lingering", [[], [20], []])]
)
def test_aftershock_and_lingering_are_resisted_once_more(table, boost, rounds):
    t = table(attacker(boosts=[boost]), dummy())
    t.do("Blast", "Dummy", dice=[15, 20])
    assert [dcs(t.next_round(*faces)) for faces in rounds] == [[21] * len(each) for each in rounds]
    assert t["Dummy"].status.dinged == 2


def test_discerning_spares_allies_unless_declined(table):
    t = table(attacker(boosts=["area", "discerning"]), dummy(), having(name="Ally"))
    assert len(dcs(t.do("Blast", "Dummy", "Ally", dice=[20]).events)) == 1
    assert len(dcs(t.do("Blast", "Dummy", "Ally", dice=[20, 20], take=["Don't spare"]).events)) == 2


def test_spreading_passes_to_whoever_touches_them(table):
    t = table(attacker("affliction", boosts=["spreading"]), dummy(), having(name="Ally"))
    t.do("Affliction", "Dummy", dice=[15, 15])
    t.do("Strike", "Dummy", by="Ally", dice=[15, 20, 15])
    assert "hindered" in t["Ally"].conditions


def test_no_power_heals_lasting_wounds(table):
    t = table(
        having(make_power("blast", 6, boosts=["lasting-wounds"]), make_power("healing", 5)),
        having(name="Ally", status={"dinged": 1}),
    )
    t.do("Blast", "Ally", dice=[15, 20])
    t.do("Healing", "Ally", option="dinged")
    assert t["Ally"].status.dinged == 1


def test_undoable_can_be_taken_back(table):
    t = table(attacker("affliction", boosts=["undoable"]), dummy())
    t.do("Affliction", "Dummy", dice=[15, 15])
    assert "hindered" in t["Dummy"].conditions
    t.do("Release Dummy")
    assert not t["Dummy"].conditions


def test_easy_to_shake_gives_a_roll_at_the_end_of_each_of_their_turns(table):
    t = table(attacker("affliction", limits=["easy-to-shake"]), dummy())
    t.do("Affliction", "Dummy", dice=[15, 15])
    t.next_round(15)
    assert "hindered" in t["Dummy"].conditions
    t.next_round(16)
    assert not t["Dummy"].conditions


def test_hold_based_needs_a_grab_first(table):
    t = table(attacker("drain", limits=["hold-based"]), dummy())
    assert "has Grabbed" in t.bar("Drain", "Dummy")
    t.do("Grab", "Dummy", dice=[5, 6])
    assert not t.bar("Drain", "Dummy")


def test_focus_holds_its_user_still_while_it_is_on(table):
    t = table(attacker("flight", limits=["focus"]))
    assert "immobile" in t.hero.conditions
    t.do("Switch Flight off")
    assert not t.hero.conditions
