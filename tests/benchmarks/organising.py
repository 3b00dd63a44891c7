"""Work on many files at once, and following a file that a sync keeps changing."""

import tempfile
from pathlib import Path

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
    report_runs,
    settle,
    use_folders_in,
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
        f"Importing {count:,} rows of one name (ms)": until_done(
            lambda: add_all(window, session, "Importing", rows)
        )
    }
    figures[f"Moving {count:,} files (ms)"] = until_done(
        lambda: window.workspace.browser.organiser.move(list(here.iterdir()), there)
    )
    figures[f"Undoing the move of {count:,} (ms)"] = until_done(window.session.undo.undo)
    assert len(list(here.iterdir())) == count
    return figures


def follow_a_sync(window, path):
    fight = Encounter(name="Synced")
    for side, ref in enumerate(core().archetypes, 500):
        fight = lineup.join(fight, archetype_hero(ref, ref, portrait=portrait(side, side) * 200))
    save(path, fight)
    window.open([path])
    document, sizes = window.workspace.pages.page.document, []
    for n in range(70):
        path.write_bytes(encode(fight := fight.with_log_entry(f"Line {n}")))
        document.save()
        settle()
        sizes.append(megabytes())
    return {
        "Memory that 50 reloads add, after 20 (MB)": sizes[-1] - sizes[19],
        "Versions that History keeps of them": len(document.history.versions()),
    }


def measure(parent):
    use_folders_in(scratch := Path(tempfile.mkdtemp(dir=parent)))
    window = open_window()
    figures = follow_a_sync(window, scratch / "synced.json")
    figures |= bulk_figures(window, 50) | bulk_figures(window, 500)
    window.close()
    return figures


def run(scratch):
    report_runs(measure, scratch)
