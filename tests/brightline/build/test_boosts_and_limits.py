import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.brightline.build.powers import Modifier, built, modifiers_for, toggled
from keeper.brightline.model.catalog import core
from tests.makers import make_power, make_sheet

HARMS = {"blast", "move-object"}
AFFLICTIONS = {"affliction", "snare", "drain", "illusion", "transform", "weaken"}
ATTACKS = HARMS | AFFLICTIONS
ROLL_TO_HIT = ATTACKS - {"illusion"}
OPPOSITES = [
    ("ranged", "touch"),
    ("ranged", "perception"),
    ("touch", "perception"),
    ("subtle", "noticeable"),
    ("sure-shot", "wild"),
    ("snap", "activation"),
    ("inborn", "gadget"),
    ("always-on", "activation"),
    ("always-on", "snap"),
    *(
        (no_roll, needs_a_roll)
        for no_roll in ("area", "perception")
        for needs_a_roll in ("sure-shot", "wild", "flurry", "seeking", "bank-shot")
    ),
]


def modifier(ref):
    side = "boosts" if ref in core().boosts else "limits"
    return Modifier(side, ref, getattr(core(), side)[ref])


def power_with(power, *refs):
    boosts = [ref for ref in refs if ref in core().boosts]
    return make_power(power, 8, boosts=boosts, limits=[ref for ref in refs if ref not in boosts])


def objection(power, ref):
    return built(power, core()).objection(modifier(ref))


def listed(power):
    return {each.ref for each in modifiers_for(power, core())}


def powers_where(field, *values):
    return {ref for ref, rule in core().powers.items() if getattr(rule, field) in values}


def test_each_boost_and_limit_is_listed_for_the_powers_that_it_suits():
    rows = {
        """subtle precise inborn tiring unreliable limited noticeable activation exposing fading
        backlash catch gadget""": set(core().powers),
        "touch perception sure-shot wild flurry seeking bank-shot": ROLL_TO_HIT,
        "long-reach short-range": ROLL_TO_HIT,
        "ranged": ROLL_TO_HIT | {"healing", "nullify"},
        "area": ATTACKS | {"healing", "nullify"},
        """discerning spreading stacking aftershock fork lasting-wounds phase-touch around-corners
        hold-based line-of-sight price""": ATTACKS,
        "piercing": HARMS,
        "easy-to-shake": AFFLICTIONS,
        "undoable": AFFLICTIONS | {"create", "barrier"},
        "shared": powers_where("range", "personal"),
        "steadfast focus always-on snap runaway": powers_where("duration", "sustained"),
        "lingering": powers_where("duration", "instant", "sustained"),
    }
    lists = {power: listed(make_power(power)) for power in core().powers}
    assert {
        ref: {power for power in lists if ref in lists[power]}
        for ref in core().boosts | core().limits
    } == {ref: powers for refs, powers in rows.items() for ref in refs.split()}


@pytest.mark.parametrize(("one", "other"), OPPOSITES)
def test_opposites_grey_each_other_out_both_ways(one, other):
    power = "flight" if {one, other} & {"snap", "always-on"} else "blast"
    assert objection(power_with(power, one), other) == f"Can't go with {modifier(one).rule.name}"
    assert objection(power_with(power, other), one) == f"Can't go with {modifier(other).rule.name}"


def test_nothing_else_is_an_opposite():
    rules = core().boosts | core().limits
    pairs = {frozenset((ref, other)) for ref, rule in rules.items() for other in rule.excludes}
    assert pairs == set(map(frozenset, OPPOSITES))


@pytest.mark.parametrize(
    ("build", "ref", "reason"),
    [
        ("blast", "ranged", "Blast is already ranged"),
        ("blast", "touch", ""),
        ("drain", "touch", "Drain is already close"),
        ("drain", "ranged", ""),
        ("drain", "long-reach", ""),
        ("blast", "long-reach", "Only for a close power"),
        ("blast touch", "long-reach", ""),
        ("drain ranged", "long-reach", "Only for a close power"),
        ("blast", "short-range", ""),
        ("drain", "short-range", "Only for a ranged power"),
        ("drain ranged", "short-range", ""),
        ("blast perception", "short-range", "Only for a ranged power"),
        ("blast", "discerning", "Needs Area"),
        ("blast area", "discerning", ""),
    ],
)
def test_one_that_would_do_nothing_is_greyed_out_with_its_reason(build, ref, reason):
    assert objection(power_with(*build.split()), ref) == reason


@pytest.mark.parametrize(
    ("power", "needed", "dependent"),
    [
        ("blast", "area", "discerning"),
        ("blast", "touch", "long-reach"),
        ("drain", "ranged", "short-range"),
    ],
)
def test_unticking_what_another_depends_on_unticks_that_too(power, needed, dependent):
    after, dropped = toggled(
        power_with(power, needed, dependent, "subtle"), modifier(needed), core()
    )
    assert (after, dropped) == (power_with(power, "subtle"), [modifier(dependent)])


def test_a_bad_combination_opens_as_a_problem():
    problems = make_sheet(powers=[power_with("blast", "subtle", "noticeable")]).problems
    assert "Blast has Subtle. Can't go with Noticeable." in problems


def test_one_that_a_power_should_not_hold_is_listed_so_that_it_can_be_unticked():
    flight = power_with("flight", "piercing")
    assert make_sheet(powers=[flight]).problems == ("Flight has Piercing. Not for Flight.",)
    assert "piercing" in listed(flight)
    assert toggled(flight, modifier("piercing"), core()) == (power_with("flight"), [])


@given(
    st.sampled_from(sorted(ATTACKS | {"flight", "healing"})),
    st.lists(st.integers(0, 99), min_size=10, max_size=30),
)
def test_toggling_whatever_is_not_greyed_out_leaves_no_objection(ref, clicks):
    power = make_power(ref)
    for click in clicks:
        offered = [each for each in modifiers_for(power, core()) if not objection(power, each.ref)]
        power, _ = toggled(power, offered[click % len(offered)], core())
        assert not any(objection(power, held) for held in power.boosts + power.limits)
