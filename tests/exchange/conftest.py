import pytest

from tests.exchange.group import Group


@pytest.fixture
def group(qapp, tmp_path, monkeypatch):
    """Two players and their GM, each at a computer of their own."""
    people = Group(tmp_path.resolve(), monkeypatch)
    yield people
    for computer in people.computers:
        computer.stop()
