"""Edits, rolls and dialogs, each with its repaint."""

import gc
from itertools import cycle, islice, pairwise

from keeper.brightline.build.ranks import with_ranks
from keeper.brightline.model.catalog import core
from keeper.storage.files import save
from keeper.ui.brightline.builder.advice_cards import PlanCards
from keeper.ui.brightline.builder.build_dialog import BuildDialog
from keeper.ui.brightline.builder.rating_card import RatingCard
from keeper.ui.widgets.painted import TickRow
from keeper.ui.widgets.rule_links import open_rule
from tests.benchmarks.measuring import (
    RUNS,
    megabytes,
    milliseconds,
    open_window,
    repainted,
    report_median,
    report_p95,
    settle,
    wait_for,
)
from tests.makers import archetype_hero, make_power, portrait


def hero_figures(window, path, label):
    window.open([path])
    page, document = window.workspace.pages.page, window.workspace.pages.page.document
    settle()
    report_p95(f"A repaint with nothing changed, {label} (ms)", repainted(lambda _: page.update()))

    def measure(what, act):
        report_p95(f"{what}, {label} (ms)", repainted(act))

    measure("An edit", lambda n: document.apply("Aim", lambda h: with_ranks(h, "aim", 3 + n % 2)))
    measure("An undo", lambda _: window.session.undo.undo())
    measure("A roll", lambda _: page.play.roll("notice"))
    dialog = BuildDialog(page, document, 0)
    dialog.present()
    settle()
    tick = next(each for each in dialog.findChildren(TickRow) if each.content.name == "Sure-Shot")
    measure("A Build tick", lambda _: tick.click())
    dialog.reject()
    page.go_to_tab(1)
    settle()
    measure(
        "An edit in Build",
        lambda n: document.apply("Aim", lambda h: with_ranks(h, "aim", 3 + n % 2)),
    )
    page.go_to_tab(0)


def rules_figures(window):
    side = window.workspace.side
    open_rule(window, "condition:reeling")
    settle()
    search = window.workspace.rules.tab().search
    typed = [word[:end] for word in ("resist a hit", "sustained") for end in range(1, 10)]

    def type_letter(n):
        search.setText(typed[n % len(typed)])
        search.textEdited.emit(search.text())

    report_p95("A keystroke in Rules' search (ms)", repainted(type_letter))
    side.show_tab("Rolls")


def run(scratch):
    hero = archetype_hero("gadgeteer", portrait=portrait(512, 512))
    many = [make_power(ref) for ref in islice(cycle(core().powers), 90)]
    save(big := scratch / "big.json", hero.but(powers=[*hero.powers, *many]))
    paths = [scratch / f"{n}.json" for n in range(40 + 20 * RUNS)]
    for path, archetype in zip(paths, cycle(core().archetypes), strict=False):
        save(
            path, archetype_hero(archetype, path.stem, portrait=portrait(300, 300 + int(path.stem)))
        )
    save(usual := scratch / "usual.json", hero)
    window = open_window(usual)
    hero_figures(window, usual, "10 powers")
    rules_figures(window)

    def build(_):
        dialog = BuildDialog(window, window.workspace.pages.page.document, 0)
        dialog.present()
        settle()
        dialog.reject()

    report_p95("Opening the Build dialog (ms)", repainted(build, 20))
    page = window.workspace.pages.page
    page.go_to_tab(1)
    card = window.findChild(PlanCards)

    def advise(n):
        page.document.apply("Scale", lambda h: h.but(scale=11 + n % 2))
        wait_for(lambda: card.is_current)

    rating, times = window.findChild(RatingCard), []
    for n in range(RUNS):
        wait_for(lambda: rating.is_current)
        times.append(milliseconds(lambda n=n: advise(n)))
    report_median("From an edit to its plans (ms)", times)
    page.go_to_tab(0)
    switch = repainted(lambda n: window.open([paths[n]]), 20)
    report_p95("Switching to a hero that wasn't open (ms)", switch)
    switch = repainted(lambda n: window.workspace.cycle(-1 if n % 2 else 1), 20)
    report_p95("Switching between open heroes (ms)", switch)

    def open_and_close(some):
        for path in some:
            window.open([path])
            settle()
            window.session.documents.close(window.workspace.pages.page.document)
            settle()
        gc.collect()
        return megabytes()

    sizes = [open_and_close(paths[at : at + 20]) for at in range(20, len(paths), 20)]
    growth = [after - before for before, after in pairwise(sizes)]
    report_median("Memory that opening and closing 20 heroes adds (MB)", growth)
    hero_figures(window, big, "100 powers")
    window.close()
