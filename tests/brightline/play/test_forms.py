"""Forms, their powers' switches, and what the end of a scene puts right."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.brightline.build.building import as_printed, rebuild_power
from keeper.brightline.build.forms import form_numbers
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.catalog import core
from keeper.brightline.model.traits import ABILITIES, DEFENCES, rulebook
from keeper.brightline.play.actions import EndScene, KeptCondition, TakeHit, TakeRest
from keeper.brightline.play.engine import actions_for
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.descriptions import form_changes
from keeper.brightline.text.forms import putting_on_lines
from tests.makers import dummy, having, make_power
from tests.playing import Table


def suited():
    return having(
        make_power("blast", 10, form="Suit"),
        make_power("protection", 10, form="Suit", limits=["gadget"]),
        make_power("flight", 6, form="Suit"),
        make_power("enhance", 10, form="Suit", target="might"),
    )


def working(t):
    return [each.built.name for each in t.hero.sheet.powers if each.active]


def is_on(t):
    return t.hero.sheet.is_on(t.hero.sheet.forms["suit"])


def numbers(hero):
    return {each: sheet_of(hero).numbers.total(each).value for each in (*ABILITIES, *DEFENCES)}


@pytest.mark.parametrize("ending", [EndScene(), TakeRest(rest="new-session")])
def test_harm_leaves_the_form_on_and_its_powers_come_back(table, ending):
    t = table(suited())
    t.give("rattled")
    assert (is_on(t), working(t)) == (True, ["Blast", "Protection"])
    text = form_changes(t.hero.sheet, t.hero.sheet.forms["suit"])
    assert text == (
        "With Suit: Durability 10 · Without: Durability 0 · Harm switched off Flight and Enhance"
    )
    assert numbers(as_printed(t.hero.character))["might"] == 10
    t.act(ending)
    assert working(t) == ["Blast", "Protection", "Flight", "Enhance"]


def test_a_form_remembers_its_powers_switches_and_is_not_harmed_while_off(table):
    t = table(suited())
    t.do("Switch Flight off")
    assert (is_on(t), working(t)) == (True, ["Blast", "Protection", "Enhance"])
    result = t.do("Switch Suit off")
    assert change_lines(result.before, result.after)[0].endswith("Suit switched off.")
    t.give("rattled")
    assert (is_on(t), working(t)) == (False, [])
    t.do("Switch Suit on")
    assert working(t) == ["Blast", "Protection", "Enhance"]


def test_using_a_power_of_a_form_that_is_off_says_what_will_change(table):
    t = table(suited(), dummy())
    assert putting_on_lines(t.hero, 0) == []
    t.do("Switch Suit off")
    assert putting_on_lines(t.hero, 0) == [
        "This puts Suit on",
        "Switches on: Blast, Protection, Flight and Enhance",
        "Might 0 → 10",
        "Durability 0 → 10",
        "Athletics 0 → 10",
    ]
    t.do("Blast", "Dummy", dice=[1])
    assert is_on(t)


def test_losing_a_form_takes_it_off_until_it_is_back(table):
    t = table(suited())
    t.do("Lose Suit")
    assert (is_on(t), working(t), t.bar("Switch Suit on")) == (False, [], "Suit has been lost.")
    t.do("Get Suit back")
    assert len(working(t)) == 4


def test_a_lost_form_is_named_once_and_its_attacks_are_barred(table):
    gun = make_power("snare", 10, form="Suit", limits=["gadget"], label="Foam gun")
    t = table(suited().but(powers=[*suited().powers, gun]), dummy())
    result = t.do("Lose Suit")
    lines = [each.partition("'s ")[2] for each in change_lines(result.before, result.after)]
    assert lines == ["Suit is lost.", "Suit switched off."]
    assert t.bar("Blast", "Dummy") == "Suit has been lost."
    assert t.bar("Foam gun", "Dummy") == "Foam gun has been lost."


def test_a_lost_power_goes_by_its_own_name(table):
    t = table(having(make_power("blast", limits=["gadget"], label="Repulsor")))
    result = t.do("Lose Repulsor")
    assert change_lines(result.before, result.after)[0].endswith("Repulsor is lost.")


def test_a_form_saved_with_every_power_off_is_off_and_comes_on_whole(table):
    t = table(suited().but(powers=[each.but(active=False) for each in suited().powers]))
    assert not is_on(t)
    t.do("Switch Suit on")
    assert len(working(t)) == 4


def test_moving_a_suites_second_power_into_a_form_leaves_one_active():
    hero = having(make_power("blast", suite="S", form="Suit"), make_power("snare", suite="S"))
    hero = rebuild_power(hero, 1, hero.powers[1].but(form="Suit"))
    assert ([each.active for each in hero.powers], sheet_of(hero).problems) == ([True, False], ())


def test_end_scene_ends_conditions_but_not_dinged_or_one_that_is_kept(table):
    t = table(having())
    t.give("dinged", "prone", "dazzled", "down")
    kept = [KeptCondition(who=t.hero.key, condition=each) for each in ("dazzled", "paralysed")]
    t.act(EndScene(keep=kept))
    assert (t.hero.status.dinged, t.hero.status.conditions) == (1, ("dazzled",))


@pytest.mark.parametrize(("face", "left"), [(1, ("paralysed",)), (19, ())])
def test_only_the_last_rung_of_transform_outlasts_the_scene(table, face, left):
    t = table(having())
    t.act(TakeHit(actor=t.hero.key, effect=core().powers["transform"].attack, rank=10), face)
    assert t.hero.status.conditions
    t.end_scene()
    assert t.hero.status.conditions == left


def test_a_condition_from_lasting_wounds_outlasts_the_scene(table):
    foe = having(make_power("transform", 5, boosts=["lasting-wounds"]), name="Foe")
    t = table(having(), foe)
    t.do("Transform", "Test Hero", by="Foe", dice=[15, 14])
    t.end_scene()
    assert t.hero.status.conditions == ("impaired",)


@st.composite
def any_power(draw):
    """Any core power that needs no pool, perhaps in a form or a suite, with a Boost or a Limit."""
    # Half are powers that change a number, since those are the ones that can go wrong.
    adding = [ref for ref, rule in core().powers.items() if rule.bonuses]
    ref = draw(st.sampled_from(adding) | st.sampled_from(list(core().powers)))
    modifier = draw(
        st.sampled_from(
            [{}, {"limits": ["gadget"]}, {"boosts": ["steadfast"]}, {"limits": ["always-on"]}]
        )
    )
    return make_power(
        ref,
        4,
        target="might" if ref == "enhance" else None,
        form=draw(st.sampled_from(["Suit", "Wolf", ""])),
        suite=draw(st.sampled_from(["", "Tricks"])),
        active=False if core().powers[ref].while_on else None,
        **modifier,
    )


PLACES = st.sampled_from(["sheet", "encounter"])
CONDITIONS = st.sampled_from(["rattled", "down"]) | st.sampled_from(list(rulebook().conditions))


@settings(max_examples=60)
@given(PLACES, any_power(), any_power(), st.lists(st.integers(0, 9) | CONDITIONS, max_size=6))
def test_what_the_sheet_says_is_on_is_what_counts(place, first, second, steps):
    t = Table(place, having(first, second))
    for step in steps:
        offers = actions_for(t.scene, t.hero.key)
        flips = [e for e in offers if e.group in ("form", "switch") and not e.obstacle]
        if isinstance(step, str):
            t.give(step)
        elif flips:
            t.act(flips[step % len(flips)].action)
        sheet = t.hero.sheet
        said_on = [e.built.power.but(form="", suite="") for e in sheet.powers if e.active]
        assert numbers(sheet.hero) == numbers(having(*said_on))
        assert not any("together" in each for each in sheet.problems)
        for form in sheet.forms.values():
            for each in form_numbers(sheet.hero, form):
                said = each.inside if sheet.is_on(form) else each.outside
                assert sheet.numbers.total(each.trait).value == said


@settings(max_examples=60)
@given(PLACES, any_power(), any_power(), st.lists(CONDITIONS, max_size=3), st.booleans())
def test_a_hero_has_their_resting_numbers_after_the_scene(place, first, second, harm, new_session):
    t = Table(place, hero := having(first, second))
    for condition in harm:
        t.give(condition)
    assert numbers(as_printed(t.hero.character)) == numbers(hero)
    t.act(TakeRest(rest="new-session") if new_session else EndScene())
    assert numbers(t.hero.character) == numbers(hero)
    assert (t.hero.character.powers, t.hero.status.conditions) == (hero.powers, ())
