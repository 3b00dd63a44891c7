"""The seats' server, over real sockets."""

import pytest

from tests.seats.client import wait_until
from tests.seats.serving import Laptop


@pytest.fixture
def laptop_with():
    made = []
    yield lambda **options: made.append(Laptop(**options)) or made[-1]
    for each in made:
        each.close()


@pytest.fixture
def laptop(laptop_with):
    return laptop_with()


def test_a_phone_gets_everything_and_then_only_what_changed(laptop):
    laptop.server.publish("dana", {"a": "one", "b": "two", "c": "three"})
    phone = laptop.phone()
    assert phone.fragments == {"a": "one", "b": "two", "c": "three"}
    laptop.server.publish("dana", {"a": "one", "b": "“2”\n\n"})
    phone.wait_for("2")
    assert phone.messages[1:] == [{"changed": {"b": "“2”\n\n", "c": None}}]


def test_a_tap_reaches_the_window_and_its_reply_comes_back(laptop):
    assert laptop.phone("omar").tap({"kind": "roll"}) == {"outcome": "done", "text": "Rolled."}
    assert (laptop.arrived[0].seat, laptop.taps) == ("omar", [{"kind": "roll"}])


def test_the_window_is_told_who_is_there(laptop):
    dana, _ = laptop.phone(), laptop.phone("omar")
    assert laptop.present == {"dana", "omar"}
    dana.close()
    wait_until(lambda: laptop.present == {"omar"})
    laptop.server.stop()
    assert laptop.present == set()
