"""The forecast, beside a bare dice loop that plays the same plain fight."""

import gc
import random
import time
from collections import deque
from itertools import pairwise

from PySide6.QtWidgets import QApplication

from keeper.brightline.analysis.forecast.forecast import FIGHTS_FOR_3_POINTS, Forecast
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import core
from keeper.brightline.play import lineup
from keeper.brightline.play.scene import scene_of
from keeper.storage.files import save
from tests.benchmarks.measuring import megabytes, milliseconds, open_window, report, settle
from tests.makers import archetype_hero, dummy, make_hero
from tests.playing import with_these

# To hit, rank, Guard and Durability.
HERO, VILLAIN = (10, 10, 10, 10), (9, 9, 9, 9)


def bare_loop(fights):
    """The share that the heroes win."""
    wins, die = 0, lambda: random.randint(1, 20)
    for _ in range(fights):
        figures = [HERO] * 4 + [VILLAIN] * 5
        dinged, shine, standing = [0] * 9, [1] * 4 + [0] * 5, ([0, 1, 2, 3], [4, 5, 6, 7, 8])
        order = sorted(range(9), key=lambda _: -die())
        for me in order * 30:
            foes = standing[me < 4]
            if me not in standing[me >= 4]:
                continue
            target, face = random.choice(foes), die()
            if face == 20 or (face > 1 and face + figures[me][0] >= 10 + figures[target][2]):
                dc = 15 + figures[me][1] + 5 * (face == 20) - figures[target][3] + dinged[target]
                short = dc - die()
                if short >= 15 and shine[target]:
                    shine[target], short = 0, dc - 11 - (die() - 1) % 10
                if short >= 15:
                    foes.remove(target)
                    if not foes:
                        break
                elif short > 0:
                    dinged[target] += 1
        wins += not standing[1]
    return wins / fights


def plain_fight():
    abilities = {"might": 10, "combat": 10, "grit": 10}
    heroes = [make_hero(f"Hero {n}", abilities=abilities) for n in range(4)]
    villain = dummy(
        defences={"evade": 9, "guard": 9, "durability": 9},
        attacks=[{"name": "Club", "bonus": 9, "rank": 9}],
    )
    return lineup.join(with_these(*heroes), villain, 5)


def full_fight():
    party = [archetype_hero(ref, ref.title()) for ref in ("brick", "flyer", "mystic", "speedster")]
    encounter = with_these(*party, bestiary()["halcyon"], bestiary()["lantern"])
    return lineup.join(encounter, bestiary()["second-dawn-acolyte"], 3)


def four_against_eight():
    return lineup.join(full_fight(), bestiary()["second-dawn-acolyte"], 3)


def crowd():
    encounter = with_these(
        *(archetype_hero(ref, f"{ref} {n}") for ref in core().archetypes for n in range(4))
    )
    for villain in bestiary().values():
        encounter = lineup.join(encounter, villain, 8)
    return encounter


def timed(encounter, tactics="spread"):
    start = time.perf_counter()
    forecast = Forecast(scene_of(encounter), tactics)
    deque(forecast.playing(), maxlen=0)
    return (time.perf_counter() - start) * 1000, forecast


def sensible_steps(encounter):
    """Until 3 points with sensible tactics, and the longest step."""
    steps = Forecast(scene_of(encounter), "sensible").playing(FIGHTS_FOR_3_POINTS)
    # The window puts full collections off while it forecasts, and so does this.
    thresholds = gc.get_threshold()
    gc.set_threshold(*thresholds[:2], 10_000)
    times = [time.perf_counter(), *(time.perf_counter() for _ in steps)]
    gc.set_threshold(*thresholds)
    return (times[-1] - times[0]) * 1000, max(b - a for a, b in pairwise(times)) * 1000


def in_the_window(path):
    """Until the first estimate, until the last, and the longest stall once the tab is there."""
    window = open_window(path)
    page, start, first, stall = window.workspace.pages.page, time.perf_counter(), None, 0
    page.go_to_tab(2)
    settle()
    card = page.stack.currentWidget().cards
    while card.job.is_running:
        stall = max(stall, milliseconds(QApplication.processEvents))
        if first is None and card.has_estimate:
            first = time.perf_counter() - start
    whole, margin = time.perf_counter() - start, card.forecast.margin
    window.close()
    return (first or whole) * 1000, whole * 1000, stall, margin


def against_the_bare_loop():
    won = []
    bare = milliseconds(lambda: won.append(bare_loop(10_000)))
    took, forecast = timed(plain_fight())
    print(f"The heroes win {won[0]:.1%} in the bare loop, and {forecast.heroes_win:.1%} in Keeper")
    report("A plain fight, 10,000 times", took, "ms", baseline=bare, times=3)
    took, step = sensible_steps(four_against_eight())
    report("Four against eight, sensible, to 3 points", took, "ms", baseline=bare, times=5)
    report("Its longest step", step, "ms", 50)
    for tactics in ("spread", "focus"):
        report(
            f"Four archetypes against five, {tactics}",
            timed(full_fight(), tactics)[0],
            "ms",
            baseline=bare,
            times=6,
        )


def run(scratch):
    # These come first, so that they don't pay for collecting what the windows leave behind.
    against_the_bare_loop()
    save(path := scratch / "full.json", four_against_eight())
    first, _, stall, _ = in_the_window(path)
    report("From the click on the tab to a first estimate", first, "ms", 500)
    report("The longest stall", stall, "ms", 50)
    save(path := scratch / "crowd.json", crowd())
    _, whole, stall, margin = in_the_window(path)
    report(f"200 combatants, to within {margin} points", whole, "ms", 5000)
    report("The longest stall", stall, "ms", 50)
    report("The whole program's memory", megabytes(), "MB", 200)
