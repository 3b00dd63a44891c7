from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.brightline.analysis.odds import band_odds
from keeper.brightline.model.catalog import core
from keeper.brightline.model.traits import enhanceable, rulebook
from keeper.brightline.play.actions import MakeCheck, MakePowerCheck
from keeper.brightline.play.checks import (
    added_to_die,
    band_of,
    check_of,
)
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.play.rolling import rerolls_for
from keeper.brightline.play.scene import hero_after, lone_scene
from keeper.brightline.text.events import panel_reports
from keeper.core.dice import plain_dice
from keeper.core.errors import KeeperError
from tests.makers import dana_holt, heroes, make_hero, make_power, with_faces
from tests.playing import played


@pytest.mark.parametrize(
    ("totals", "band"),
    [
        ((25, 60), "Success (3 Steps)"),
        ((20, 24), "Success (2 Steps)"),
        ((15, 19), "Success (1 Step)"),
        ((11, 14), "Failure (1 Step)"),
        ((6, 10), "Failure (2 Steps)"),
        ((1, 5), "Failure (3 Steps)"),
        ((0, -30), "Failure (4 Steps)"),
    ],
)
def test_each_band_at_its_edges_against_15(totals, band):
    assert [str(band_of(total, 15)) for total in totals] == [band, band]


def test_band_odds_count_faces():
    assert [n * 20 for n in band_odds(8, 15).values()] == [4, 5, 5, 4, 2, 0, 0]
    assert sum(band_odds(-40, 15).values()) == Fraction(1)


def checked(hero, trait, *faces, take=()):
    return played(lone_scene(hero), MakeCheck(trait=trait), faces, take)


def test_a_natural_20_or_1_does_not_change_a_checks_band():
    assert not checked(make_hero(difficulty=25), "notice", 20).events[0].succeeded
    assert checked(make_hero(abilities={"sense": 14}), "notice", 1).events[0].succeeded


@pytest.mark.parametrize(("face", "total"), [(1, 11), (10, 20), (11, 11), (20, 20)])
def test_a_shine_reroll_counts_1_to_10_as_10_more_and_stands(face, total):
    result = checked(
        make_hero(difficulty=30, status={"shine": 2}), "notice", 3, face, take=["Shine"]
    )
    (report,) = panel_reports(result.events)
    assert (report.title, report.total, result.questions) == (
        "Notice (Shine) against 30",
        str(total),
        (),
    )
    assert result.after.get(0).status.shine == 1


def test_iron_will_rerolls_nerve_alone_and_adds_nothing():
    dana = fighter_of(dana_holt())
    assert [each.name for each in rerolls_for(dana, "nerve")] == ["Shine", "Iron Will"]
    assert [each.name for each in rerolls_for(dana, "vigor")] == ["Shine"]
    result = checked(dana_holt(), "nerve", 9, 3, take=["Iron Will"])
    assert result.events[-1].roll.total.value == 3 + dana.defences["nerve"].value
    again = checked(hero_after(result.after), "nerve", 9)
    assert again.questions[1].why_not == "Iron Will is used for this scene"


def test_disabled_lowers_checks_but_no_defence_roll_or_initiative():
    hero = dana_holt(status={"conditions": ["impaired", "disabled"], "dinged": 2})
    well, hurt = fighter_of(dana_holt()), fighter_of(hero)
    assert check_of(hurt, "might").modifiers.working == "Might 12 − Disabled 5"
    assert check_of(hurt, "initiative") == check_of(well, "initiative")
    assert check_of(hurt, "nerve") == check_of(well, "nerve")
    assert check_of(hurt, "durability").modifiers.value == 12
    assert check_of(hurt, "nerve", against_a_hit=True).modifiers.terms[-1].amount == -2


@given(heroes(), st.sampled_from([*enhanceable(), "initiative"]))
def test_the_number_shown_is_the_number_added(hero, trait):
    fighter = fighter_of(hero)
    assert added_to_die(fighter, trait).value == check_of(fighter, trait).modifiers.value


def test_mind_read_is_rank_and_sense_against_ten_and_nerve():
    hero = make_hero(abilities={"sense": 3}, powers=[make_power("mind-read", 8)])
    (report,) = panel_reports(
        played(lone_scene(hero), MakePowerCheck(power=0, their_number=8), [12]).events
    )
    assert (report.total, report.verdict) == ("23", "Success (2 Steps)")
    assert report.title.endswith("against 18")
    assert core().powers["mind-read"].check.steps[1] in report.notes


def test_each_band_says_what_it_means():
    hero = make_hero(difficulty=15, abilities={"sense": 5})
    weak = hero.but(difficulty=30)
    rolls = [*((hero, face) for face in (20, 15, 10, 9, 5)), (weak, 15), (weak, 1)]
    meanings = [next(panel_reports(checked(h, "notice", n).events)).notes[-1] for h, n in rolls]
    assert meanings == list(rulebook().bands)
    assert len(set(meanings)) == 7


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [("1d20+8", [5], 13), (" D20 ", [7], 7), ("/roll 2d6 - 1d4 − 1", [3, 4, 2], 4)],
)
def test_plain_dice(text, faces, total):
    assert with_faces(plain_dice(text), faces).value == total


@pytest.mark.parametrize(
    "text", ["", "8", "d", "1d20 8", "1d20+", "0d6", "101d6", "d1", "d1001", "٣d6"]
)
def test_bad_dice_get_a_hint(text):
    with pytest.raises(KeeperError, match=r"1d20\+8|Roll 1 to 100"):
        plain_dice(text)
