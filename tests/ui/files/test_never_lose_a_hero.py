import os
import shutil
import subprocess
import sys
from datetime import date

import platformdirs
import pytest
from PySide6.QtWidgets import QFileDialog

from keeper.brightline.build.advancement import with_scale
from keeper.printing.options import PrintOptions
from keeper.sharing.export import export
from keeper.storage import tracked_file
from keeper.storage.file_format import encode
from keeper.storage.files import load, save
from keeper.storage.history_index import history_of, latest_at
from keeper.storage.rescue import left_behind
from keeper.storage.sendings import as_received, as_sent
from keeper.storage.settings import settings_path
from keeper.storage.tracked_file import TrackedFile
from keeper.ui.shell.crash_handler import on_exception
from keeper.ui.shell.single_instance import SingleInstance
from tests.makers import arclight, dana_holt, link, without_lineage


def sync(path, hero):
    path.write_bytes(encode(hero))
    os.utime(path, (1, 1))


def test_a_named_version_survives_a_restart_and_a_move_and_is_restored_undoably(keeper):
    path = keeper.keep(dana_holt())
    other = keeper.keep(arclight(), "Heroes/Retired")
    keeper.start(path).pick("Name this version")
    keeper.type("Name", "Before Scale 11")
    keeper.click("Keep")
    keeper.tab("Build")
    keeper.step("Scale")
    keeper.click("+ Award points", "Award", "Advancement…")
    assert "Scale 10 → 11" in keeper.words
    keeper.click("Close", "Points ledger")
    assert "Awarded by the GM (house rule) 1" in keeper.words
    keeper.click("Close")
    grown = keeper.value
    keeper.drag([path], other.parent)
    keeper.quit()

    keeper.start().pick("History")
    keeper.type("Search", "before scale")
    assert "Scale 11 → 10" in keeper.words
    assert "Brick · Scale 10" in keeper.words
    keeper.click("Restore")
    assert keeper.saved == dana_holt()
    keeper.press("Ctrl+Z")
    assert keeper.saved == grown
    keeper.pick("History")
    keeper.type("Search", "before scale")
    keeper.click("Save as a copy")
    assert (keeper.saved.name, keeper.saved.scale) == ("Dana Holt (copy)", 10)


def test_versions_are_taken_before_the_first_change_and_at_intervals(keeper, monkeypatch):
    history = history_of(path := keeper.keep(dana_holt()), dana_holt())
    keeper.start(path)
    for interval, expected in ((600, [1, 0]), (600, [2, 0]), (-1, [3, 0]), (600, [4, 3, 0])):
        monkeypatch.setattr(tracked_file, "VERSION_EVERY_SECONDS", interval)
        keeper.step("Dinged")
        keeper.press("Ctrl+S")
        assert [history.read(each).status.dinged for each in history.versions()] == expected


def test_every_outside_change_is_said_and_going_back_gives_the_latest_own_work(keeper):
    keeper.start(path := keeper.keep(dana_holt()))
    sync(path, dana_holt().but(scale=12))
    keeper.wait_for(lambda: "so Keeper reloaded it" in keeper.words)
    keeper.step("Dinged")
    mine = keeper.saved
    assert (mine.scale, mine.status.dinged) == (12, 1)

    for scale in (13, 14):
        sync(path, dana_holt().but(scale=scale))
        keeper.wait_for(lambda scale=scale: keeper.value.scale == scale)
        assert "changed Dana Holt again at" in keeper.words
    keeper.click("What changed…")
    assert "Scale 12 → 14" in keeper.words
    assert "Dinged 1 → 0" in keeper.words
    keeper.click("Go back to mine")

    assert keeper.saved == mine
    assert "reloaded" not in keeper.words


def changed_while_closed(path):
    file, kept = TrackedFile.read(path)
    return file.last_known(kept)


def test_old_work_put_over_new_while_keeper_was_closed_is_noticed(keeper):
    keeper.start(path := keeper.keep(dana_holt())).step("Dinged")
    newer = keeper.saved
    keeper.quit()
    assert not changed_while_closed(path)
    path.write_bytes(encode(dana_holt()))
    keeper.start().wait_for(lambda: "Something else has changed this file" in keeper.words)
    keeper.click("What changed…", "Go back to mine")
    assert keeper.saved == newer


def test_after_a_kill_the_last_save_raises_no_alarm_and_survives_the_old_bytes(keeper):
    keeper.start(path := keeper.keep(dana_holt())).side_tab("Story")
    keeper.type("Notes", "years of play")
    saved = keeper.saved
    keeper.tear_down()
    assert not changed_while_closed(path)

    path.write_bytes(encode(dana_holt()))
    keeper.start().wait_for(lambda: "Something else has changed this file" in keeper.words)
    keeper.step("Dinged")
    assert keeper.saved.notes == ""
    history = keeper.page.document.history
    assert saved in map(history.read, history.versions())
    keeper.click("What changed…", "Go back to mine")
    assert keeper.saved == saved


def test_edits_that_could_not_be_saved_survive_a_shutdown(keeper):
    keeper.start(path := keeper.keep(dana_holt()))
    path.unlink()
    keeper.step("Dinged", 2)
    keeper.wait_for(lambda: keeper.find_all("Not saved: Dana Holt"))
    keeper.tear_down()
    keeper.start().click("Add it to the library")
    assert keeper.saved.status.dinged == 2
    assert keeper.window.windowTitle() == "Dana Holt (recovered) – Keeper"
    assert left_behind() == ([], [])


def test_edits_that_are_saved_in_the_end_leave_nothing_to_recover(keeper):
    keeper.start(path := keeper.keep(dana_holt()))
    path.unlink()
    keeper.step("Dinged")
    keeper.wait_for(lambda: left_behind()[0])
    keeper.window.open([keeper.keep(arclight())])
    keeper.settle()
    keeper.click("Not saved: Dana Holt", "Put it back")
    assert left_behind() == ([], [])
    assert "Not saved" not in keeper.words


@pytest.mark.parametrize("closing", [False, True])
def test_with_edits_pending_both_are_kept_and_the_difference_is_shown(keeper, closing):
    keeper.start(path := keeper.keep(dana_holt()))
    keeper.page.document.apply("Edit", lambda hero: hero.but(notes="mine"))
    sync(path, dana_holt().but(scale=12))
    assert not (closing and keeper.window.close())
    keeper.wait_for(lambda: "Scale 10 → 12" in keeper.words)
    keeper.press("Space", "Return")
    keeper.click("Open the other version")
    assert keeper.value == load(path) == dana_holt().but(scale=12)
    assert not changed_while_closed(path)
    assert load(path.with_name("Dana Holt (my edits).json")).notes == "mine"


def test_when_the_folder_vanishes_the_hero_stays_and_closing_asks(keeper):
    keeper.start(path := keeper.keep(dana_holt()))
    shutil.rmtree(keeper.library)
    keeper.wait_for(lambda: "no longer there" in keeper.words)
    keeper.step("Dinged")
    keeper.press("Ctrl+W")
    assert "Close without saving" in keeper.words
    keeper.click("Cancel", "Put it back")
    assert load(path).status.dinged == 1


def test_closing_without_saving_still_leaves_the_edits_in_history(keeper):
    (path := keeper.keep(dana_holt())).chmod(0o444)
    keeper.start(path).step("Dinged")
    keeper.press("Ctrl+Q")
    keeper.click("Close without saving")
    assert not keeper.window.isVisible()
    assert latest_at(path)[2].status.dinged == 1
    assert left_behind() == ([], [])


def test_a_file_spoilt_while_open_is_set_aside_and_never_overwritten(keeper):
    keeper.start(path := keeper.keep(dana_holt()))
    path.write_bytes(b"half")
    keeper.step("Dinged")
    keeper.wait_for(lambda: "Another program spoilt the file" in keeper.words)
    assert path.read_bytes() == b"half"
    keeper.click("Put it back")
    assert (load(path).status.dinged, path.with_suffix(".json.damaged").read_bytes()) == (
        1,
        b"half",
    )


def test_a_broken_last_file_offers_the_last_good_version(keeper):
    keeper.start(path := keeper.keep(dana_holt())).step("Dinged")
    keeper.quit()
    path.write_bytes(bytes(900))
    assert "only zero bytes" in keeper.start().words
    keeper.click("Open the last good version as a copy")
    assert (keeper.saved.status.dinged, path.read_bytes()) == (1, bytes(900))


@pytest.mark.parametrize(
    "junk",
    [
        b"",
        bytes(50),
        b"[",
        b'{"theme": 3}',
        b'{"geometry": "?", "last_open": "\\u0000", "library": "\\u0000"}',
    ],
)
def test_broken_settings_never_stop_keeper_starting(keeper, junk):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_bytes(junk)
    assert "New hero" in keeper.start().words


def test_a_portrait_that_cannot_be_decoded_keeps_its_bytes(keeper):
    keeper.start_with(dana_holt(portrait="AAAA")).step("Dinged")
    assert "can't be shown" in keeper.find("Portrait").accessibleDescription()
    assert keeper.saved.portrait == "AAAA"


@pytest.mark.parametrize("choice", ["Update", "Add as a separate copy"])
def test_a_newer_file_of_a_kept_hero_is_recognised(keeper, tmp_path, choice):
    path = keeper.keep(dana_holt(id="d", private_notes="The GM's"))
    newer = dana_holt(id="d", scale=11, private_notes="The player's")
    save(mailed := tmp_path / "mailed.json", newer.but(name="Bulwark"))
    keeper.start().drop(mailed)
    assert "Scale 10 → 11" in keeper.words
    keeper.click("All theirs", choice)
    assert keeper.saved.name == "Bulwark"
    assert (load(path).scale, load(path).private_notes) == (
        11 if choice == "Update" else 10,
        "The GM's",
    )
    assert len(list(path.parent.iterdir())) == (1 if choice == "Update" else 2)


def test_a_review_can_be_put_off_and_an_older_file_undoes_nothing_unasked(keeper, tmp_path):
    path = keeper.keep(own := with_scale(dana_holt(id="d"), 11, date(2026, 1, 1)))
    save(mailed := tmp_path / "mailed.json", dana_holt(id="d"))
    keeper.start().drop(mailed)
    keeper.click("Just look", "Compare…")
    assert "Keeper can't tell who changed these." in keeper.words
    assert "Scale 11 → 10" in keeper.words
    assert not keeper.find("Update").isEnabled()
    keeper.click("Mine", "Update")
    assert without_lineage(load(path)) == own


@pytest.mark.parametrize(
    ("choice", "scales"), [("Update", [11]), ("Add as a separate copy", [10, 11])]
)
def test_a_pdf_gives_a_copy_or_updates_the_hero_that_is_kept(keeper, tmp_path, choice, scales):
    path = keeper.keep(as_received(as_sent(dana_holt(id="d"))).but(private_notes="The GM's"))
    export([dana_holt(id="d").but(scale=11)], PrintOptions(), tmp_path / "a.pdf", overwrite=False)
    keeper.start().drop(tmp_path / "a.pdf")
    keeper.click(choice)
    assert keeper.saved.scale == 11
    assert sorted(load(each).scale for each in path.parent.iterdir()) == scales
    assert load(path).private_notes == "The GM's"


def test_a_pdf_with_nothing_new_says_so_and_makes_no_second_hero(keeper, tmp_path):
    path = keeper.keep(own := dana_holt(id="d", private_notes="The GM's"))
    export([dana_holt(id="d")], PrintOptions(), tmp_path / "a.pdf", overwrite=False)
    keeper.start().drop(tmp_path / "a.pdf")
    assert "That file has nothing new. This is the Dana Holt in your library." in keeper.words
    assert [without_lineage(load(each)) for each in path.parent.iterdir()] == [own]


def test_a_copy_to_send_has_no_private_notes_and_cannot_replace_the_original(keeper, tmp_path):
    keeper.start(path := keeper.keep(dana_holt(private_notes="Mine")))
    keeper.will_pick(copy := tmp_path / "copy.json")
    keeper.pick("Save a copy to send")
    assert (without_lineage(load(copy)), keeper.page.document.path) == (dana_holt(), path)
    keeper.will_pick(path)
    keeper.pick("Save a copy to send")
    assert "That file is open" in keeper.words
    assert load(path).private_notes == "Mine"


def test_a_linked_folder_is_listed_and_backed_up_and_a_loop_ends(keeper, tmp_path):
    (synced := tmp_path / "synced").mkdir()
    save(synced / "arc.json", arclight())
    keeper.keep(dana_holt())
    link(keeper.library / "Linked", synced)
    link(synced / "Back", keeper.library)
    keeper.start().will_pick(tmp_path / "backup.zip")
    assert sorted(each.name for each in keeper.window.session.documents.summaries_of()) == [
        "Arclight",
        "Dana Holt",
    ]
    keeper.drop(synced / "arc.json")
    assert keeper.page.document.path == keeper.library / "Linked" / "arc.json"
    keeper.pick("Back up the library")
    keeper.wait_for(lambda: "backed up 2 files" in keeper.words)


def test_an_unexpected_exception_saves_logs_and_says_so(keeper):
    keeper.start(path := keeper.keep(dana_holt()))
    keeper.page.document.apply("Edit", lambda hero: hero.but(notes="mine"))
    on_exception(
        keeper.window, keeper.window.session.documents, ValueError, ValueError("odd"), None
    )
    assert "Your work is saved." in keeper.words
    assert load(path).notes == "mine"
    assert "ValueError: odd" in (platformdirs.user_log_path() / "errors.log").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the child's folders be moved")
def test_a_file_opened_while_keeper_runs_goes_to_the_running_window(keeper):
    path = keeper.keep(dana_holt())
    inbox = SingleInstance(keeper.library)
    assert not inbox.hand_over([])
    inbox.listen(keeper.start().window.open_from_outside)
    with subprocess.Popen([sys.executable, "-m", "keeper", path.name], cwd=path.parent) as second:
        try:
            keeper.wait_for(lambda: second.poll() is not None)
        finally:
            second.kill()
            inbox.close()
    assert (second.returncode, keeper.value) == (0, dana_holt())


def test_a_backup_restores_without_overwriting(keeper, tmp_path, monkeypatch):
    dana, arc = keeper.keep(dana_holt()), keeper.keep(arclight(), "Heroes/Deep")
    same = keeper.keep(dana_holt(), "Same")
    keeper.start().will_pick(tmp_path / "backup.zip")
    keeper.pick("Back up the library")
    keeper.wait_for(lambda: "backed up" in keeper.words)
    arc.unlink()
    save(dana, dana_holt().but(scale=12), overwrite=True)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(keeper.library))
    keeper.pick("Restore a backup")
    keeper.wait_for(lambda: "restored 2 files" in keeper.words)
    assert (load(arc), load(dana).scale, len(list(same.parent.iterdir()))) == (arclight(), 12, 1)
    assert load(dana.with_name("Dana Holt (restored).json")) == dana_holt()
    keeper.pick("Restore a backup")
    keeper.wait_for(lambda: "restored 0 files" in keeper.words)
