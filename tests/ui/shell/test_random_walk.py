"""For a long walk: `KEEPER_WALKS=200 KEEPER_STEPS=1000 pytest -n auto -k random_walk`."""

import os

import pytest

from tests.random_walk import Walk


@pytest.mark.parametrize("seed", range(int(os.environ.get("KEEPER_WALKS", 4))))
def test_a_random_walk_breaks_no_promise(keeper, seed, monkeypatch, request):
    walk = Walk(keeper, seed, monkeypatch)
    if walk.phones:
        request.addfinalizer(walk.phones.seats.tear_down)
    walk.check()

    for _ in range(int(os.environ.get("KEEPER_STEPS", 120))):
        walk.take_a_step()
        walk.check()

    walk.undo_everything()
