"""The phones of the seats benchmark, which run in a process of their own."""

import time
from contextlib import ExitStack, closing

from tests.seats.client import SeatClient, wait_until

# Long enough for each save to fall within some tap's time.
PAUSE = 0.25


def load(phone):
    """Return how long a phone takes to get its page, and then the fragments that fill it."""
    start = time.perf_counter()
    assert phone.get().status == 200
    phone.open()
    wait_until(lambda: phone.fragments)
    return (time.perf_counter() - start) * 1000


def be_the_phones(links, pipe):
    """Say how long each seat took to load, and each tap from the pipe to reach every page."""
    with ExitStack() as stack:
        phones = [stack.enter_context(closing(SeatClient(each))) for each in links]
        loads = [load(each) for each in phones]
        time.sleep(2)
        pipe.send(loads)
        while order := pipe.recv():
            at, tap = order
            before = [each.fragments for each in phones]
            start = time.perf_counter()
            reply = phones[at].start_tap(tap)
            wait_until(lambda b=before: all(e.fragments != was for e, was in zip(phones, b)))  # noqa: B905
            taken = (time.perf_counter() - start) * 1000
            assert reply()["outcome"] == "done"
            time.sleep(PAUSE)
            pipe.send(taken)
