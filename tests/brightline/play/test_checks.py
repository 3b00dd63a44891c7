from fractions import Fraction

import pytest

from keeper.brightline.analysis.odds import band_odds
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.play.checks import (
    Reroll,
    band_of,
    defence_roll,
    initiative_roll,
    power_check,
    rerolls_for,
    roll_check,
    trait_check,
)
from keeper.brightline.play.fighter import fighter_of
from keeper.core.dice import plain_dice
from keeper.core.errors import KeeperError
from tests.makers import dana_holt, make_power, make_sheet, with_faces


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


def test_a_natural_20_or_1_does_not_change_a_checks_band():
    weak = trait_check(make_sheet(difficulty=25), "notice")
    strong = trait_check(make_sheet(abilities={"sense": 14}), "notice")
    assert not with_faces(roll_check(weak), [20]).band.success
    assert with_faces(roll_check(strong), [1]).band.success


@pytest.mark.parametrize(("face", "total"), [(1, 11), (10, 20), (11, 11), (20, 20)])
def test_a_shine_reroll_counts_1_to_10_as_10_more_and_stands(face, total):
    check = trait_check(make_sheet(difficulty=30), "notice")
    result = with_faces(roll_check(check, Reroll()), [face])
    assert (result.roll.total.value, result.may_reroll) == (total, False)
    assert result.report("Ada").title == "Notice (Shine)"


def test_iron_will_rerolls_nerve_alone_and_adds_nothing():
    dana = fighter_of(dana_holt())
    assert [each.name for each in rerolls_for(dana, "nerve")] == ["Shine", "Iron Will"]
    assert [each.name for each in rerolls_for(dana, "vigor")] == ["Shine"]
    nerve, iron_will = defence_roll(dana, "nerve"), Reroll("iron-will", "Iron Will")
    assert (
        with_faces(roll_check(nerve, iron_will), [3]).roll.total.value == 3 + nerve.modifiers.value
    )
    assert iron_will.why_not(iron_will.paid(dana.status)) == "Iron Will is used for this scene"


def test_disabled_lowers_checks_but_no_defence_roll_or_initiative():
    hero = dana_holt(status={"conditions": ["impaired", "disabled"], "dinged": 2})
    well, hurt = fighter_of(dana_holt()), fighter_of(hero)
    assert trait_check(sheet_of(hero), "might").modifiers.working == "Might 12 − Disabled 5"
    assert initiative_roll(hurt) == initiative_roll(well)
    assert defence_roll(hurt, "nerve") == defence_roll(well, "nerve")
    assert defence_roll(hurt, "durability").modifiers.value == 12
    assert defence_roll(hurt, "nerve", against_a_hit=True).modifiers.terms[-1].amount == -2


def test_mind_read_is_rank_and_sense_against_ten_and_nerve():
    sheet = make_sheet(abilities={"sense": 3}, powers=[make_power("mind-read", 8)])
    report = with_faces(roll_check(power_check(sheet, 0, 8)), [12]).report("Ada")
    assert (report.total, report.verdict) == ("23", "Success (2 Steps) against 18")
    assert report.lines[-1] == sheet.built[0].rule.check.steps[1]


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
