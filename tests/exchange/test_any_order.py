"""Two players and a GM with two campaigns, who do everything in any order.

For a long run, set KEEPER_EXCHANGES to a number of games, such as 500. KEEPER_SEED gives others.
"""

import os
from itertools import count

import pytest
from hypothesis import seed, settings
from hypothesis.stateful import run_state_machine_as_test

from keeper.brightline.play import lineup
from keeper.ui.session.document import Document
from keeper.ui.session.shared_edit import SharedEdit
from tests.exchange.evenings import Evenings


@pytest.fixture(autouse=True)
def without_waiting_for_the_disk(prepared, monkeypatch):
    """That would take most of the time, and no real power cut is coming."""
    monkeypatch.setattr(os, "fsync", lambda _: None)


def test_nothing_is_lost_doubled_or_leaked_in_any_order(tmp_path):
    games = count()

    @seed(int(os.environ.get("KEEPER_SEED", 0)))
    def new_game():
        return Evenings(tmp_path.resolve() / f"game {next(games)}")

    how = settings(
        max_examples=int(os.environ.get("KEEPER_EXCHANGES", 10)),
        stateful_step_count=40,
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(new_game, settings=how)


@pytest.fixture
def game(tmp_path):
    """A game in which Ash has been hit in a fight without a board, and has tapped at a seat."""
    made = Evenings(tmp_path.resolve() / "game")
    made.fight(0, 1, "Ash", rolls=True)
    made.play_from_a_seat(0, 1, "Ash", presents=True, tap=2, undo=("sheet", "fight"))
    yield made
    made.teardown()


@pytest.mark.parametrize("where", ["on the view", "at a seat"])
def test_the_game_notices_a_secret_at_the_table(game, where):
    document = game.gm.documents.open(game.campaigns[0] / "Roof.json")
    if where == "on the view":
        game.table.host.close()
        game.show_the_players(0, 1)
    game.the_table_sees_no_secret()
    document.apply("Reveal", lambda each: lineup.with_hidden(each, [2], False))
    game.gm.screen.reveal(document, [2])
    with pytest.raises(AssertionError, match="sees a secret"):
        game.the_table_sees_no_secret()


def test_the_game_notices_an_undo_that_counts_twice(game, monkeypatch):
    monkeypatch.setattr(SharedEdit, "note_reversed_in", lambda *_: None)
    with pytest.raises(AssertionError, match="exactly once"):
        game.take_a_hit(0, 1, "Ash", on_sheet=True, undo=("fight", "sheet"))


def test_the_game_notices_a_wrap_up_that_a_sheet_brings_back(game, monkeypatch):
    monkeypatch.setattr(Document, "note_part_of", lambda *_, **__: None)
    with pytest.raises(AssertionError, match="alone"):
        game.undo_a_wrap_up_and_then_on_a_sheet(0, 1, "Ash", edit=None)
    game.observe_party(game.campaigns[0])
    with pytest.raises(AssertionError, match="points came back"):
        game.nobody_has_the_points_of_an_undone_wrap_up()


def test_the_game_notices_a_tap_that_is_lost(game, monkeypatch):
    monkeypatch.setattr(Document, "apply", lambda *_: True)
    with pytest.raises(AssertionError, match="Play was lost"):
        game.play_from_a_seat(0, 1, "Ash", presents=True, tap=2, undo=())


def test_the_game_notices_a_save_that_writes_nothing(game, monkeypatch):
    monkeypatch.setattr(Document, "unsaved", False)
    with pytest.raises(AssertionError, match="is stale"):
        game.saved_files_are_what_keeper_holds()
