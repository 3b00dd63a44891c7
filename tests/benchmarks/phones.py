"""The phones of the seats benchmark, which run in a process of their own."""

import time
from contextlib import ExitStack

from tests.seats.client import SeatClient, wait_until

# Long enough for each save to fall within some tap's time.
PAUSE = 0.25


def be_the_phones(links, pipe):
    """Send each tap that comes down the pipe, and say how long it took to reach every page."""
    with ExitStack() as stack:
        phones = [stack.enter_context(SeatClient(each)) for each in links]
        wait_until(lambda: all(each.fragments for each in phones))
        time.sleep(2)
        pipe.send(None)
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
