"""Work on many files must grow in step with their number, and following a sync must level off."""

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import core
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play import lineup
from keeper.storage.file_format import encode
from keeper.storage.files import save
from keeper.ui.session.file_jobs import add_all
from tests.benchmarks.measuring import (
    megabytes,
    milliseconds,
    open_window,
    report,
    settle,
    wait_for,
)
from tests.makers import archetype_hero, portrait


def until_done(act):
    from PySide6.QtWidgets import QApplication

    def work():
        act()
        wait_for(lambda: QApplication.activeModalWidget() is None)

    return milliseconds(work)


def bulk_figures(window, count):
    session = window.session
    here, there = (session.library.root / f"{name} {count}" for name in ("Here", "There"))
    rows = [(here, bestiary()["scorch-flicker"])] * count
    figures = {
        "Importing rows of one name": until_done(
            lambda: add_all(window, session, "Importing", rows)
        )
    }
    figures["Moving"] = until_done(
        lambda: window.workspace.browser.organiser.move(list(here.iterdir()), there)
    )
    figures["Undoing the move"] = until_done(window.session.undo.undo)
    assert len(list(here.iterdir())) == count
    return figures


def follow_a_sync(window, path):
    fight = Encounter(name="Synced")
    for side, ref in enumerate(core().archetypes, 500):
        fight = lineup.join(fight, archetype_hero(ref, ref, portrait=portrait(side, side) * 200))
    save(path, fight)
    window.open([path])
    document, sizes = window.workspace.pages.page.document, []
    for n in range(320):
        path.write_bytes(encode(fight := fight.with_log_entry(f"Line {n}")))
        document.save()
        settle()
        sizes.append(megabytes())
    report("Memory growth over 300 reloads", sizes[-1] - sizes[19], "MB", 30)
    report("Versions kept from them", len(document.history.versions()), "", 20)


def run(scratch):
    window = open_window()
    follow_a_sync(window, scratch / "synced.json")
    few, many = bulk_figures(window, 500), bulk_figures(window, 5_000)
    for what in few:
        report(f"{what}, 5000 against 500", many[what], "ms", baseline=few[what], times=15)
    window.close()
