"""Eight seats in a fight of 48. The phones are in another process, and on 127.0.0.1."""

import gc
import json
import multiprocessing
import os
import time
from functools import partial
from itertools import cycle, islice, pairwise
from statistics import median

from PySide6.QtCore import QEventLoop, QSocketNotifier, Qt, QTimer

from keeper.brightline.model.encounter import MOST_LOGGED, Hazard
from keeper.brightline.play.actions import FaceHazard
from keeper.seats.replies import ArrivedTap
from keeper.seats.taps import RollForCard
from keeper.storage.files import load, save
from keeper.ui.seats.host import Host
from keeper.ui.seats.tap_taker import TapTaker
from tests.benchmarks.board import on_a_board
from tests.benchmarks.encounter import big_fight
from tests.benchmarks.measuring import megabytes, open_window, p95, report, settle, wait_for
from tests.benchmarks.phones import be_the_phones

TAPS = 100
ACTIONS = int(os.environ.get("KEEPER_ACTIONS", 10_000))


def nth_tap(host, number):
    """Every third is an attack by whoever is up, and the rest are everyone's checks in turn."""
    seats = [each.id for each in host.seats]
    if number % 3 == 0:
        view = host.view_of(seats[0])
        offer = next(e.offer for e in view.attacks if e.offer and not e.offer.why_not)
        target = view.targets[0].id
        return 0, {"kind": "offer", "offer": offer.id, "targets": [target], "turn": view.turn.stamp}
    at = number % len(seats)
    return at, {"kind": "offer", "offer": host.view_of(seats[at]).abilities[0].offer.id}


def allow_another_attack(host):
    """A seat has one action in a turn, so the GM gives it back."""
    document, _ = host.seats[0].combatant
    document.apply("Act again", lambda fight: fight.but(acted=()))


def run_until_readable(pipe):
    """Run the window until the phones speak, and return what they say and its longest stall."""
    loop, ticks = QEventLoop(), [time.perf_counter()]
    notifier = QSocketNotifier(pipe.fileno(), QSocketNotifier.Type.Read)
    notifier.activated.connect(loop.quit)
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    loop.exec()
    notifier.setEnabled(False)
    timer.stop()
    ticks.append(time.perf_counter())
    return pipe.recv(), max(b - a for a, b in pairwise(ticks)) * 1000


def with_phones(path, measure):
    window = open_window(path)
    host = Host.of(window, window.session)
    host.open(window.workspace.pages.page.document, "127.0.0.1", 0)
    context = multiprocessing.get_context("spawn")
    pipe, theirs = context.Pipe()
    phones = context.Process(target=be_the_phones, args=([e.link for e in host.seats], theirs))
    phones.start()
    run_until_readable(pipe)
    measure(host, pipe)
    pipe.send(None)
    phones.join()
    window.close()


def report_taps(where, host, pipe):
    times, stalls = [], []
    for number in range(TAPS):
        if number % 3 == 0:
            # Inside the loop, so that its stalls count, and over before the tap is timed.
            QTimer.singleShot(0, partial(allow_another_attack, host))
            QTimer.singleShot(300, lambda number=number: pipe.send(nth_tap(host, number)))
        else:
            pipe.send(nth_tap(host, number))
        taken, stall = run_until_readable(pipe)
        times.append(taken)
        stalls.append(stall)
    report(f"From a tap to all 8 pages, {where}", p95(times), "ms", 100)
    report(f"The window's longest stall, {where}", max(stalls), "ms", 50)
    report(f"A tap's longest stall at the 95th percentile, {where}", p95(stalls), "ms")


def report_answers(host, _pipe):
    """All eight are hit at once, and the first answers last, which shows every roll together."""
    page, times = host.parent().workspace.pages.page, []
    keys = [each.key for each in page.document.value.heroes]
    for _ in range(5):
        action = FaceHazard(hazard=Hazard(name="Mine", harm="kinetic", rank=15), targets=keys)
        page.controller.play.act("Mine", action)
        first = page.controller.settler.waiting.settling.wanted.who
        for seat in sorted(host.seats, key=lambda each: each.combatant[1] == first):
            wait_for(lambda: not host.is_publishing)
            settle()
            tap = RollForCard(id="t", card=host.asker.card_for(seat.id).id, face=5)
            began = time.process_time()
            host.asker.answer(seat.id, tap)
        times.append((time.process_time() - began) * 1000)
        settle()
        page.controller.settler.cancel()
    report("The last of 8 answers to one hit, in processor time", median(times), "ms", 50)


def report_memory(host, _pipe):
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
    report(f"Memory that {ACTIONS:,} actions add", play(ACTIONS) - before, "MB", 20)


def fill_the_log(path):
    """Repeat what has been played in that file until its log is full."""
    fight = load(path)
    save(path, fight.but(log=list(islice(cycle(fight.log), MOST_LOGGED))), overwrite=True)


def run(scratch):
    fight = big_fight()
    fight = fight.but(turn=fight.heroes[0].key)
    heroes = [each.but(character=each.character.but(id=each.name)) for each in fight.heroes]
    for each in heroes:
        fight = fight.replacing(each)
    save(plain := scratch / "plain.json", fight.but(id="plain"))
    save(board := scratch / "board.json", on_a_board(fight.but(id="board"), board, 500))
    save(memory := scratch / "memory.json", fight.but(id="memory"))
    save(answers := scratch / "answers.json", fight.but(id="answers"))
    if ACTIONS:
        # First, as memory that the other parts have freed would flatter it.
        with_phones(memory, report_memory)
    for path, where in ((plain, "no board"), (board, "in fog")):
        with_phones(path, partial(report_taps, where))
        fill_the_log(path)
        with_phones(path, partial(report_taps, f"{where}, full log"))
    with_phones(answers, report_answers)
