from fractions import Fraction

import pytest

from keeper.core.words import counted, dotted, id_of, listed, matches, number, plain_number, signed


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Move Object", "move-object"),
        ("Brawler's Guard", "brawlers-guard"),
        ("Brawler’s Guard", "brawlers-guard"),
        ("  Sleight  of Hand ", "sleight-of-hand"),
        ("Know-It-All", "know-it-all"),
    ],
)
def test_an_id_is_lower_case_with_hyphens_and_no_apostrophes(name, expected):
    assert id_of(name) == expected


@pytest.mark.parametrize(
    ("value", "plain", "with_sign"),
    [
        (0, "0", "+0"),
        (-2, "−2", "−2"),
        (Fraction(171, 2), "85.5", "+85.5"),
        (Fraction(4), "4", "+4"),
    ],
)
def test_numbers_have_a_real_minus_and_no_needless_decimals(value, plain, with_sign):
    assert (number(value), signed(value)) == (plain, with_sign)


def test_a_whole_fraction_becomes_an_int():
    assert repr(plain_number(Fraction(6, 2))) == "3"


def test_only_one_of_something_is_singular():
    counts = [counted(each, "point") for each in (0, Fraction(1, 2), 1, 2)]
    assert counts == ["0 points", "0.5 points", "1 point", "2 points"]
    assert counted(2, "hero", "heroes") == "2 heroes"


def test_a_list_reads_as_a_sentence():
    assert [listed("abc"[:size]) for size in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listed("ab", "or") == "a or b"


def test_empty_parts_get_no_dot():
    assert dotted("Rank 6", "", "6 points") == "Rank 6 · 6 points"


@pytest.mark.parametrize("query", ["", "zoe", "LODZ zoë", "of lo"])
def test_a_search_ignores_case_accents_and_word_order(query):
    assert matches(query, "Zoë of Łódź")


def test_a_search_needs_every_word():
    assert not matches("zoe paris", "Zoë of Łódź")
