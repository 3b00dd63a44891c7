"""For a long walk: `KEEPER_WALKS=200 KEEPER_STEPS=1000 pytest -n auto -k breaks_no_promise`.

KEEPER_SEED is the first walk's seed, and the others count on from it.
"""

import os

import pytest

from tests.random_walk import Walk

FIRST = int(os.environ.get("KEEPER_SEED", 0))


@pytest.fixture
def start_walk(keeper, monkeypatch):
    walks = []
    yield lambda seed: walks.append(Walk(keeper, seed, monkeypatch)) or walks[-1]
    for walk in walks:
        # pytest shows this if the walk has failed.
        print(*(f"{at}: {step}" for at, step in enumerate(walk.trail)), sep="\n")
        walk.phones.seats.tear_down()


@pytest.mark.parametrize("seed", range(FIRST, FIRST + int(os.environ.get("KEEPER_WALKS", 5))))
def test_a_random_walk_breaks_no_promise(start_walk, seed):
    walk = start_walk(seed)
    walk.check()

    for _ in range(int(os.environ.get("KEEPER_STEPS", 100))):
        walk.take_a_step()
        if walk.has_quit:
            return
        walk.check()

    walk.undo_everything()


@pytest.mark.parametrize("seed", [0, 3], ids=["on the player view", "on the phones"])
def test_the_walk_notices_a_hidden_villain_who_is_shown(keeper, start_walk, seed):
    walk = start_walk(seed)
    keeper.page.document.apply("No fog", lambda each: each.but(fog=None))
    walk.check()

    keeper.page.controller.hide([5])
    keeper.page.player_screen.reveal_withheld(keeper.page.document)
    keeper.settle()

    def complaint():
        try:
            walk.check()
        except AssertionError as error:
            return str(error)
        return ""

    # What has been published takes a moment to reach a phone.
    keeper.wait_for(lambda: "The players see" in complaint())
