"""The builds that Keeper makes keep to the caps, at every Scale."""

import pytest

from keeper.brightline.analysis.advice import advice_for
from keeper.brightline.build.building import choose_archetype, use_suggested_build
from keeper.brightline.build.caps import PAIRS
from keeper.brightline.build.fitting import why_it_does_not_fit
from keeper.brightline.build.ready_built import add_ready_built, ready_built
from keeper.brightline.build.roles import ROLES, villain_for
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.catalog import core
from tests.makers import archetype_hero, make_hero, make_power

SCALES = range(1, 21)
TOO_DEAR_FOR_SCALE_1 = ("mentalist", "gadgeteer", "martial-artist", "shapeshifter")


def passed_caps(hero):
    return [cap.label for cap in sheet_of(hero).caps.with_basic_actions if cap.broken]


@pytest.mark.parametrize("archetype", core().archetypes)
def test_an_archetype_fits_every_scale_or_says_that_it_does_not(archetype):
    for scale in SCALES:
        hero = archetype_hero(archetype, scale=scale)
        fits = scale > 1 or archetype not in TOO_DEAR_FOR_SCALE_1
        assert not passed_caps(hero), scale
        assert (not sheet_of(hero).problems) == fits, scale
        assert (not why_it_does_not_fit(hero, archetype)) == fits, scale
        for power in hero.powers:
            assert len(power.note.split(", ")) <= power.rank, (scale, power)


def test_a_fitted_archetype_names_only_what_it_pays_for():
    notes = {each.power: each.note for each in archetype_hero("gadgeteer", scale=5).powers}
    assert (notes["senses"], notes["feature"]) == ("Heat, radar", "Recall, sums")
    notes = {each.power: each.note for each in archetype_hero("blaster", scale=4).powers}
    assert notes["immunity"] == ""


def test_the_suggested_build_makes_room_for_the_players_own_powers():
    hero = choose_archetype(make_hero(powers=[make_power("protection", 4)]), "blaster")
    suggested = use_suggested_build(hero)
    assert (passed_caps(suggested), suggested.powers) == ([], hero.powers)


@pytest.mark.parametrize("role", ROLES)
def test_a_role_keeps_to_the_caps_of_every_scale(role):
    for scale in SCALES:
        block = villain_for(role, scale, "Foe")
        sums = [sum(getattr(block.defences, each) for each in pair) for pair in PAIRS]
        sums += [each.bonus + each.rank for each in block.attacks]
        assert max(sums) <= 2 * scale, scale
        assert all(each <= scale + 10 for each in block.skills.values()), scale


def test_advice_never_raises_strike_or_hurl_past_the_attack_cap():
    hero = make_hero(abilities={"might": 12, "combat": 8, "aim": 8})
    advice = advice_for(hero)
    assert advice
    assert not [each.what for each in advice if passed_caps(each.hero)]


def test_a_strike_over_the_cap_stays_legal_and_still_gets_advice():
    hero = make_hero(abilities={"might": 14, "combat": 8})
    assert (sheet_of(hero).problems, bool(advice_for(hero))) == ((), True)


def test_a_ready_built_power_keeps_strike_within_the_cap():
    hero = make_hero(abilities={"might": 8, "combat": 8})
    assert not [each.name for each in ready_built() if passed_caps(add_ready_built(hero, each))]
