from keeper.core.total import Term, Total


def test_a_total_is_the_sum_of_its_explanation():
    total = Total.of("Agility", -1).plus(Term("ranks", 7), Term("Grow", -2))
    assert total.explained("Evade") == "Evade 4 = Agility −1 + ranks 7 − Grow 2"


def test_a_term_that_changes_nothing_is_left_out():
    assert Total.of("Grit", 0).plus(Term("ranks", 0)).working == "Grit 0"


def test_a_remark_counts_without_showing_its_amount():
    total = Total.of("Agility", 11).plus(Term("halved: Vulnerable", -5, as_remark=True))
    assert (total.value, total.working) == (6, "Agility 11, halved: Vulnerable")


def test_an_empty_total_is_nothing():
    assert (Total().value, Total().working) == (0, "nothing")
