"""The memory that a long evening's taps add. It is one run, of about seven minutes."""

import gc
import json
import os

from keeper.seats.replies import ArrivedTap
from keeper.storage.files import save
from keeper.ui.seats.tap_taker import TapTaker
from tests.benchmarks.encounter import big_fight
from tests.benchmarks.measuring import megabytes, report, settle, wait_for
from tests.benchmarks.seats import allow_another_attack, nth_tap, ready_for_seats, with_phones

ACTIONS = int(os.environ.get("KEEPER_ACTIONS", 10_000))


def report_memory(host, *_):
    """These taps skip the server, whose limit on their rate would make this take an hour."""
    taker, seats, replies = host.findChild(TapTaker), [each.id for each in host.seats], []
    checks = [{"kind": "offer", "offer": host.view_of(e).abilities[0].offer.id} for e in seats]

    def play(count):
        for number in range(count):
            at, tap = nth_tap(host, 0) if number % 20 == 0 else (number % 8, checks[number % 8])
            body = json.dumps(tap | {"id": str(number)}).encode()
            taker.take(ArrivedTap(seats[at], body, replies.append))
            assert replies.pop().done
            if number % 20 == 0:
                allow_another_attack(host)
                wait_for(lambda: not host.is_publishing)
                settle()
        gc.collect()
        return megabytes()

    before = play(100)
    report(f"Memory that {ACTIONS:,} actions add (MB)", play(ACTIONS) - before, "one run")


def run(scratch):
    save(path := scratch / "memory.json", ready_for_seats(big_fight(), "memory"))
    with_phones(path, report_memory)
