"""Both sides send at once, and each answers Update's questions by themself."""

from datetime import date

import pytest

from keeper.brightline.build.advancement import with_award
from keeper.sharing.updates import Update
from keeper.storage.sendings import as_received, as_sent
from tests.makers import dana_holt

TODAY = date(2026, 6, 1)


@pytest.fixture
def copies():
    """A player's hero with $100, and the GM's copy of her."""
    players = dana_holt(id="dana", cash_cents=100_00)
    return players, as_received(as_sent(players))


def updated(own, sent, answer):
    update = Update(own, sent)
    return update.result({each.key: answer for each in update.questions})


def crossed(players, gms, answer):
    to_gm, to_player = as_sent(players), as_sent(gms)
    return updated(players, to_player, answer), updated(gms, to_gm, answer)


@pytest.mark.parametrize("answer", ["mine", "theirs"])
def test_an_award_stays_one_though_each_side_kept_a_different_record_of_it(copies, answer):
    players, gms = (with_award(e, 3, "", TODAY, f"award {n}") for n, e in enumerate(copies))
    for _ in range(3):
        players, gms = crossed(players, gms, answer)
        assert [len(each.advancement) for each in (players, gms)] == [1, 1]


def test_cash_that_one_spent_and_the_other_gave_can_both_count(copies):
    players, gms = copies[0].but(cash_cents=70_00), copies[1].but(cash_cents=150_00)
    for _ in range(2):
        players, gms = crossed(players, gms, "both")
        assert (players.cash_cents, gms.cash_cents) == (120_00, 120_00)


def test_notes_that_both_kept_both_of_are_not_asked_about_again(copies):
    players, gms = crossed(copies[0].but(notes="Mine"), copies[1].but(notes="The GM's"), "both")
    assert (players.notes, gms.notes) == ("Mine\nThe GM's", "The GM's\nMine")
    assert not Update(players, as_sent(gms)).questions


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "joined"),
    [
        ("One two", "One two three", "One two GM", "One two GM three"),
        (
            "A\nOwes.\nZ",
            "A\nOwes. Paid.\nZ",
            "A\nOwes. Late.\nZ\nNew",
            "A\nOwes. Late. Paid.\nZ\nNew",
        ),
        ("One", "One two", "One\nNew", "One two\nNew"),
        ("One", "One\nNew", "One two", "One two\nNew"),
        ("One", "One\nMine", "One\nTheirs", "One\nMine\nTheirs"),
        ("", "Owes money to Sal", "Owes money to Rita", "Owes money to Sal\nOwes money to Rita"),
        ("Has 1", "Has 10", "Has 12", "Has 10\nHas 12"),
    ],
)
def test_both_keeps_what_the_notes_share_once(base, mine, theirs, joined):
    players = dana_holt(id="dana", notes=base)
    gms = as_received(as_sent(players)).but(notes=theirs)
    players, gms = crossed(players.but(notes=mine), gms, "both")
    assert players.notes == joined
    assert not Update(players, as_sent(gms)).questions
