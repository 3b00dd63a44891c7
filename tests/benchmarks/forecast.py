"""The forecast, beside a bare dice loop that plays the same plain fight."""

import random
import time
from collections import deque

from PySide6.QtWidgets import QApplication

from keeper.brightline.analysis.forecast.forecast import Forecast
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import core
from keeper.brightline.play import lineup
from keeper.brightline.play.scene import scene_of
from keeper.storage.files import save
from tests.benchmarks.measuring import megabytes, milliseconds, open_window, report_runs, settle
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


def in_the_window(path, *, to_the_end=True):
    """Return the times until the first estimate and the last, and the longest stall."""
    window = open_window(path)
    page, start, first, stall = window.workspace.pages.page, time.perf_counter(), None, 0
    page.go_to_tab(2)
    settle()
    card = page.stack.currentWidget().cards
    while card.job.is_running and (to_the_end or first is None):
        stall = max(stall, milliseconds(QApplication.processEvents))
        if first is None and card.has_estimate:
            first = time.perf_counter() - start
    whole = time.perf_counter() - start
    card.job.cancel()
    window.close()
    return (first or whole) * 1000, whole * 1000, stall


def measure(usual, crowded):
    plain = Forecast(scene_of(plain_fight()), "spread")
    # These come first, so that they don't pay for collecting what the windows leave behind.
    figures = {
        "A plain fight 10,000 times, in a bare dice loop (ms)": milliseconds(
            lambda: bare_loop(10_000)
        ),
        "The same in Keeper, with spread (ms)": milliseconds(
            lambda: deque(plain.playing(), maxlen=0)
        ),
    }
    first, whole, stall = in_the_window(usual)
    figures["Four against eight, from the tab to a first estimate (ms)"] = first
    figures["Four against eight, to within 3 points (ms)"] = whole
    figures["Four against eight, the longest stall (ms)"] = stall
    first, _, stall = in_the_window(crowded, to_the_end=False)
    figures["200 combatants, from the tab to a first estimate (ms)"] = first
    figures["200 combatants, the longest stall (ms)"] = stall
    return figures | {"The whole program's memory then (MB)": megabytes()}


def run(scratch):
    save(usual := scratch / "usual.json", four_against_eight())
    save(crowded := scratch / "crowded.json", crowd())
    report_runs(measure, usual, crowded)
