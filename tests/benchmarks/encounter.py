"""A fight of 8 heroes and 40 villains."""

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import core
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play import lineup
from keeper.storage.files import save
from tests.benchmarks.measuring import (
    RUNS,
    milliseconds,
    open_window,
    repainted,
    report_median,
    report_p95,
    wait_for,
)
from tests.makers import archetype_hero, portrait
from tests.playing import after


def big_fight():
    encounter = Encounter(name="Big")
    for ref in list(core().archetypes)[:8]:
        encounter = lineup.join(encounter, archetype_hero(ref, ref, portrait=portrait(512, 512)))
    for villain in bestiary().values():
        encounter = lineup.join(encounter, villain, 2)
    faces = {each.key: each.key % 20 + 1 for each in encounter.combatants}
    return after(encounter, "initiative", faces=faces)


def run(scratch):
    save(path := scratch / "big.json", big_fight())
    window = open_window(path)
    page = window.workspace.pages.page
    report_p95("A repaint with nothing changed (ms)", repainted(lambda _: page.update()))
    turn = repainted(lambda _: page.controller.next_turn())
    report_p95("A turn, 8 heroes and 40 villains (ms)", turn)

    page.go_to_tab(2)
    tab = page.stack.currentWidget()
    tab.cards.job.cancel()

    def fill_table():
        tab.cards.answered.emit()
        wait_for(lambda: not tab.job.is_running)

    report_median("The odds table (ms)", [milliseconds(fill_table) for _ in range(RUNS)])
    window.close()
