"""Powers that are on or off, and the Limits that bite on use."""

import pytest

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.play.engine import actions_for, options_for
from keeper.brightline.play.events import Attacked, SecondAction
from keeper.brightline.play.rest import hero_after_scene
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.descriptions import form_changes
from keeper.core.errors import KeeperError
from tests.makers import archetype_hero, dummy, having, make_power
from tests.playing import offer, told


def active(table):
    return [each.active for each in table.hero.sheet.powers]


def labels(table):
    return [each.label for each in actions_for(table.scene, table.hero.key)]


def test_a_failed_unreliable_does_not_switch_grow_on(table):
    t = table(hero := having(make_power("grow", 8, limits=["unreliable"], active=False)))
    t.do("Switch Grow on", dice=[10])
    assert t.hero.character.but(status=t.hero.status.renewing("turn")) == hero
    t.do("Switch Grow on", dice=[11])
    assert active(t) == [True]


def test_a_failed_unreliable_leaves_its_suite_alone(table):
    blast = make_power("blast", 8, limits=["unreliable"], suite="S", active=False)
    t = table(having(make_power("protection", 8, suite="S"), blast), dummy())
    t.do("Blast", "Dummy", dice=[10])
    assert (active(t), t.hero.defences["durability"].value) == ([True, False], 8)
    t.do("Blast", "Dummy", dice=[11, 2])
    assert (active(t), t.hero.defences["durability"].value) == ([False, True], 0)


@pytest.mark.parametrize("power", ["grow", "protection"])
def test_switching_on_is_a_use_and_every_limit_bites(table, power):
    limits = ["exposing", "fading", "tiring", "unreliable"]
    t = table(having(make_power(power, 8, limits=limits, active=False), abilities={"agility": 20}))
    t.do(f"Switch {power.title()} on", dice=[11])
    assert (active(t), t.hero.power(0).rank) == ([True], 7)
    assert {"rattled", "vulnerable"} <= set(t.hero.conditions)


def test_the_scenes_end_switches_off_protection_that_costs_a_use(table):
    t = table(having(make_power("protection", 20, limits=["tiring"]), make_power("protection", 1)))
    assert t.hero.defences["durability"].value == 21
    t.end_scene()
    assert active(t) == [False, True]


def test_always_on_has_no_switch_and_outlasts_down(table):
    t = table(having(make_power("grow", 4, limits=["always-on"])))
    assert "Switch Grow off" not in labels(t)
    t.give("down")
    assert active(t) == [True]


@pytest.mark.parametrize(
    ("condition", "still_on"),
    [
        ("prone", [True] * 3),
        ("rattled", [False, True, True]),
        ("reeling", [False, True, True]),
        ("down", [False, False, True]),
    ],
)
def test_sustained_powers_lapse_unless_steadfast_or_lingering(table, condition, still_on):
    t = table(
        having(*(make_power("grow", 2, boosts=e) for e in ([], ["steadfast"], ["lingering"])))
    )
    t.give(condition)
    assert active(t) == still_on


def test_the_preview_of_a_hit_says_that_grow_goes_off(table):
    result = table(having(make_power("grow", 8))).hit(30, 1)
    assert any(
        each.endswith("Grow switched off.") for each in change_lines(result.before, result.after)
    )


def test_a_down_hero_cannot_heal_themself_unless_the_gm_allows_it(table):
    t = table(archetype_hero("mystic", status={"conditions": ["down"]}))
    assert t.bar("Healing", "Test Hero", option="down") == "Test Hero is Down, and can't act."
    with pytest.raises(KeeperError, match="can't act"):
        t.do("Healing", "Test Hero", option="down")
    t.do("Healing", "Test Hero", option="down", overruled=True)
    assert not t.hero.conditions


def test_a_power_that_has_faded_to_nothing_cannot_be_used(table):
    t = table(having(make_power("blast", 2, limits=["fading"], faded=2)), dummy())
    with pytest.raises(KeeperError, match="faded to nothing"):
        t.do("Blast", "Dummy", overruled=True)


def test_remote_sight_leaves_its_owner_defenceless_while_on(table):
    t = table(having(make_power("remote-sight", 3, active=False), abilities={"agility": 8}))
    t.do("Switch Remote Sight on")
    assert t.hero.defences["evade"].value == 0
    t.do("Switch Remote Sight off")
    assert t.hero.defences["evade"].value == 8


def test_snap_and_activation_change_what_starting_costs(table):
    powers = [
        make_power("morph", label="Plain", active=False),
        make_power("morph", label="Snappy", boosts=["snap"], active=False),
        make_power("blast", limits=["activation"]),
    ]
    t = table(having(*powers))
    costs = [
        offer(t.scene, t.hero.key, e).cost for e in ("Switch Plain on", "Switch Snappy on", "Blast")
    ]
    assert costs == [("move",), ("free",), ("move", "standard")]


def test_a_second_action_in_a_rattled_turn_is_noted_and_not_stopped(table):
    t = table(having(status={"conditions": ["rattled"]}), dummy())
    noted = [bool(told(t.do("Strike", "Dummy", dice=[2]), SecondAction)) for _ in range(2)]
    t.next_round()
    assert [*noted, bool(told(t.do("Strike", "Dummy", dice=[2]), SecondAction))] == [
        False,
        True,
        False,
    ]


def suited():
    suit = {"form": "Suit", "limits": ["gadget"]}
    return having(
        make_power("protection", 6, **suit), make_power("flight", 3, **suit), make_power("speed")
    )


def test_a_form_has_one_switch_and_numbers_in_and_out(table):
    t = table(suited())
    assert form_changes(t.hero.sheet, t.hero.sheet.forms["suit"]) == (
        "With Suit: Durability 6 · Without: Durability 0"
    )
    t.do("Switch Suit off")
    assert active(t) == [False, False, True]
    t.do("Switch Suit on")
    assert active(t) == [True, True, True]


def test_a_gadget_can_be_lost_and_got_back(table):
    t = table(suited())
    t.do("Lose Suit")
    t.end_scene()
    assert (t.hero.defences["durability"].value, t.bar("Switch Suit on")) == (
        0,
        "Protection has been lost.",
    )
    t.do("Get Suit back")
    assert t.hero.defences["durability"].value == 6


def test_one_loadout_counts_at_a_time_and_costs_no_points(table):
    armour = make_power("protection", 5, form="Armour", paid_by="pool")
    guns = make_power("blast", 2, form="Guns", paid_by="pool", active=False)
    t = table(having(pool := make_power("variable", 1), armour, guns))
    assert t.hero.sheet.ledger.spent == sheet_of(having(pool)).ledger.spent
    assert (t.hero.defences["durability"].value, t.hero.sheet.problems) == (5, ())
    t.do("Switch Guns on")
    assert (active(t), t.hero.defences["durability"].value) == ([True, False, True], 0)
    assert "the pool has 5" in sheet_of(having(pool, armour.but(rank=6))).problems[0]


def test_nullify_stops_a_power_until_its_owner_spends_a_turn(table):
    foe = having(
        make_power("protection", 6), make_power("flight", 2, boosts=["inborn"]), name="Foe"
    )
    t = table(having(make_power("nullify", 10)), foe)
    options = options_for(t.scene, t.action("Nullify", "Foe"))
    assert [(each.label, each.why_not) for each in options] == [
        ("Protection 6", ""),
        ("Flight 2", "Inborn"),
    ]
    t.do("Nullify", "Foe", option=options[0].id, dice=[5])
    assert t["Foe"].defences["durability"].value == 6
    t.do("Nullify", "Foe", option=options[0].id, dice=[6])
    assert t["Foe"].defences["durability"].value == 0
    t.do("Restart Protection", by="Foe")
    assert t["Foe"].defences["durability"].value == 6


def test_dampen_makes_a_power_take_a_check_unless_it_is_inborn(table):
    powers = make_power("blast", 3), make_power("blast", 3, label="Born", boosts=["inborn"])
    t = table(having(make_power("dampen", 5)), having(*powers, name="Foe"))
    t.do("Dampen", "Foe")
    assert not told(t.do("Blast", "Test Hero", by="Foe", dice=[14]), Attacked)
    assert told(t.do("Blast", "Test Hero", by="Foe", dice=[15, 2]), Attacked)
    assert told(t.do("Born", "Test Hero", by="Foe", dice=[2]), Attacked)
    t.do("Switch Dampen off")
    assert not t["Foe"].status.timed


def test_backlash_and_price_turn_a_failure_on_its_user(table):
    t = table(
        having(
            make_power("blast", 5, limits=["backlash"]), make_power("drain", 5, limits=["price"])
        ),
        dummy(),
    )
    t.do("Blast", "Dummy", dice=[2, 19])
    t.do("Drain", "Dummy", dice=[2, 14])
    assert (t.hero.status.dinged, t.hero.status.conditions) == (1, ("impaired",))


def test_a_lent_power_loses_shared_and_keeps_its_other_boosts(table):
    t = table(having(make_power("blast", 4, boosts=["flurry", "shared"])), having(name="Ally"))
    t.do("Lend Blast", "Ally")
    assert [each.boosts for each in t["Ally"].character.powers] == [("flurry",)]
    assert "shared" in t.hero.character.powers[0].boosts


def test_shared_lends_a_power_until_the_scene_ends(table):
    t = table(having(make_power("protection", 4, boosts=["shared"])), having(name="Ally"))
    t.do("Lend Protection", "Ally")
    assert (t["Ally"].defences["durability"].value, t["Ally"].sheet.ledger.spent) == (4, 0)
    assert hero_after_scene(t["Ally"].character).powers == ()
