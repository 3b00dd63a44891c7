"""Seats in fights of several sizes. The phones are in another process, and on 127.0.0.1."""

import multiprocessing
import time
from functools import partial
from itertools import cycle, islice, pairwise

from PySide6.QtCore import QEventLoop, QSocketNotifier, Qt, QTimer

from keeper.brightline.model.encounter import MOST_LOGGED, Hazard
from keeper.brightline.play.actions import FaceHazard
from keeper.seats.taps import RollForCard
from keeper.storage.files import load, save
from keeper.ui.seats.host import Host
from tests.benchmarks.board import on_a_board
from tests.benchmarks.encounter import big_fight
from tests.benchmarks.inputs import SIZES, fight_of
from tests.benchmarks.measuring import (
    RUNS,
    open_window,
    report_median,
    report_p95,
    settle,
    wait_for,
)
from tests.benchmarks.phones import be_the_phones
from tests.playing import after

TAPS = 8 * RUNS
MOST_PHONES = 8


def nth_tap(host, number):
    """Every third is an attack by whoever is up, and the rest are everyone's checks in turn."""
    seats = [each.id for each in host.seats][:MOST_PHONES]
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
    links = [each.link for each in host.seats][:MOST_PHONES]
    phones = context.Process(target=be_the_phones, args=(links, theirs))
    phones.start()
    loads, _ = run_until_readable(pipe)
    measure(host, pipe, loads)
    pipe.send(None)
    phones.join()
    window.close()


def report_taps(where, host, pipe, loads):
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
    report_median(f"{where}: loading a seat (ms)", loads)
    report_p95(f"{where}: from a tap to every page (ms)", times)
    report_p95(f"{where}: the window's stall in a tap (ms)", stalls)


def report_answers(host, *_):
    """All eight are hit at once, and the first answers last, which shows every roll together."""
    page, times = host.parent().workspace.pages.page, []
    keys = [each.key for each in page.document.value.heroes]
    for _ in range(RUNS):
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
    report_median("The last of 8 answers to one hit, in processor time (ms)", times)


def fill_the_log(path):
    """Repeat what has been played in that file until its log is full."""
    fight = load(path)
    save(path, fight.but(log=list(islice(cycle(fight.log), MOST_LOGGED))), overwrite=True)


def ready_for_seats(fight, name):
    """Return the fight with an id for it and for each hero, and with the turn at the first."""
    for each in fight.heroes:
        fight = fight.replacing(each.but(character=each.character.but(id=each.name)))
    return fight.but(id=name, turn=fight.heroes[0].key)


def run(scratch):
    for size, label in SIZES.items():
        fight = fight_of(size)
        faces = {each.key: each.key % 20 + 1 for each in fight.combatants}
        fight = after(fight, "initiative", faces=faces)
        save(path := scratch / f"{label}.json", ready_for_seats(fight, label))
        with_phones(path, partial(report_taps, label))
    path = scratch / "board.json"
    save(path, on_a_board(ready_for_seats(big_fight(), "board"), path, 500))
    with_phones(path, partial(report_taps, "48 in fog"))
    fill_the_log(path)
    with_phones(path, partial(report_taps, "48 in fog, with a full log"))
    save(path := scratch / "answers.json", ready_for_seats(big_fight(), "answers"))
    with_phones(path, report_answers)
