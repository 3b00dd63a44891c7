"""Drives that go, folders that can't be read, files in use, and safety nets that tear."""

import base64
import errno
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import platformdirs
import pytest

from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.printing.options import PrintOptions
from keeper.sharing.export import pdf_of
from keeper.storage import file_format, files
from keeper.storage.file_format import encode
from keeper.storage.files import load, save
from keeper.storage.history import OUTSIDE_KEPT
from keeper.storage.library import add_to
from keeper.storage.safe_write import IN_USE
from keeper.storage.settings import settings_path
from keeper.storage.tracked_file import TrackedFile
from keeper.ui.shell import single_instance
from keeper.ui.shell.single_instance import SingleInstance
from tests.makers import arclight, dana_holt

DANA = dana_holt(id="dana")


def logged():
    return (platformdirs.user_log_path() / "errors.log").read_text(encoding="utf-8")


def refuse_to_list(monkeypatch, folder):
    """The tests may run as root, whom no permission stops."""
    scandir, access = os.scandir, os.access

    def guarded(path):
        if path == str(folder) or path == folder:
            raise PermissionError(errno.EACCES, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)
    # On Windows, a refusal where access is allowed means that another program has the file.
    monkeypatch.setattr(
        os, "access", lambda path, *how: str(path) != str(folder) and access(path, *how)
    )


def break_history():
    (data := platformdirs.user_data_path()).mkdir(parents=True, exist_ok=True)
    (data / "versions").write_text("in the way")


def in_use():
    error = PermissionError(errno.EACCES, "Permission denied")
    error.winerror = 32
    return error


def test_a_backup_that_missed_something_says_so_and_replaces_nothing(keeper, tmp_path, monkeypatch):
    keeper.keep(DANA)
    refuse_to_list(monkeypatch, keeper.keep(arclight(), "Locked").parent)
    (good := tmp_path / "backup.zip").write_bytes(b"good")
    keeper.start().will_pick(good)

    keeper.pick("Back up the library")

    keeper.wait_for(lambda: "The backup is incomplete" in keeper.words)
    assert "Locked: Keeper doesn't have permission" in keeper.words
    assert good.read_bytes() == b"good"
    with zipfile.ZipFile(tmp_path / "backup (incomplete).zip") as partial_backup:
        assert "Heroes/Dana Holt.json" in partial_backup.namelist()
    assert (
        "permission"
        in keeper.window.session.library.summaries[str(keeper.library / "Locked")].fault
    )


def test_a_command_reports_a_folder_that_it_cannot_read(command, tmp_path, monkeypatch):
    refuse_to_list(monkeypatch, add_to(tmp_path / "all" / "Locked", DANA).parent)

    status, _, error = command("check", tmp_path / "all")

    assert (status, "Locked: Keeper doesn't have permission" in error) == (2, True)


@pytest.mark.parametrize("mount_point_stays", [False, True])
def test_a_missing_library_is_not_taken_for_an_empty_one(keeper, tmp_path, mount_point_stays):
    keeper.keep(DANA)
    keeper.start().quit()
    away = keeper.library.rename(tmp_path / "away")
    if mount_point_stays:
        keeper.library.mkdir()
    (good := tmp_path / "backup.zip").write_bytes(b"good")

    keeper.start().will_pick(good)
    assert "The library isn't there" in keeper.words
    keeper.pick("Back up the library")
    assert ("The backup failed" in keeper.words, good.read_bytes()) == (True, b"good")
    keeper.click("OK", "Run Checkpoint North-7")
    assert "Not saved" in keeper.words
    assert not list(keeper.library.glob("*"))

    shutil.copytree(away, keeper.library, dirs_exist_ok=True)
    (keeper.library / "Encounters").mkdir()
    assert keeper.page.document.save()
    assert keeper.listed == ["Checkpoint North-7", "Dana Holt"]
    assert "The library isn't there" not in keeper.words


def test_a_new_library_is_started_where_one_has_gone_only_when_asked(keeper):
    keeper.keep(DANA)
    keeper.start().quit()
    shutil.rmtree(keeper.library)

    keeper.start().click("Start a new library here", "Run Checkpoint North-7")

    assert keeper.listed == ["Checkpoint North-7"]


def test_an_unreadable_library_says_why(keeper, monkeypatch):
    keeper.keep(DANA)
    refuse_to_list(monkeypatch, keeper.library)

    assert "doesn't have permission" in keeper.start().words
    assert "will be listed here" not in keeper.words


def test_without_history_an_update_says_so_first_and_keeps_yours_beside_it(keeper, tmp_path):
    break_history()
    path = keeper.keep(DANA)
    save(mailed := tmp_path / "mailed.json", DANA.but(scale=11))

    keeper.start().drop(mailed)
    assert "History keeps yours" not in keeper.words
    assert "History can't be written" in keeper.words
    keeper.click("Theirs", "Update")

    assert (keeper.saved.scale, load(path.with_name("Dana Holt (earlier).json"))) == (11, DANA)
    assert "History can't keep versions of this." in keeper.words
    assert "Keeping a version" in logged()


def test_without_history_nothing_is_overwritten_by_save_as(keeper):
    break_history()
    keeper.start_with(DANA).will_pick(other := keeper.keep(arclight()))

    keeper.pick("Save As")

    assert "History can't keep the file that this would replace" in keeper.words
    assert load(other) == arclight()


def test_edits_with_no_spare_copy_say_that_they_have_none(keeper):
    (path := keeper.keep(DANA)).chmod(0o444)
    keeper.start(path)
    platformdirs.user_data_path().mkdir(parents=True, exist_ok=True)
    (platformdirs.user_data_path() / "unsaved").write_text("in the way")

    keeper.step("Dinged")

    keeper.wait_for(lambda: "only in this window" in keeper.words)
    assert "Keeping a spare copy" in logged()


def test_a_library_that_cannot_be_remembered_is_not_promised(keeper, tmp_path):
    keeper.start().will_pick(tmp_path)
    shutil.rmtree(settings_path().parent, ignore_errors=True)
    settings_path().mkdir(parents=True)

    keeper.pick("Use another library")

    assert "The library wasn't changed" in keeper.words


def test_one_failed_read_does_not_leave_a_good_file_damaged(keeper, monkeypatch):
    keeper.keep(DANA)
    keeper.keep(starter_pack("Harbour"))

    def failing(*_, **__):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(files, "open", failing, raising=False)
    assert keeper.start().listed == ["Dana Holt.json", "Harbour.json"]
    assert not keeper.window.session.packs.in_use()
    monkeypatch.delattr(files, "open")

    keeper.wait_for(lambda: keeper.listed == ["Dana Holt", "Harbour"])
    assert [each.name for each in keeper.window.session.packs.in_use()] == ["Harbour"]


@pytest.mark.parametrize("busy_for", [3, 99])
def test_a_file_in_use_is_tried_again_and_then_called_what_it_is(tmp_path, monkeypatch, busy_for):
    save(path := tmp_path / "dana.json", DANA)
    tries, swap = iter(range(busy_for)), Path.replace

    def busy(source, target):
        if next(tries, None) is not None:
            raise in_use()
        return swap(source, target)

    monkeypatch.setattr(Path, "replace", busy)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    file, _ = TrackedFile.read(path)
    monkeypatch.setattr(file, "_in_history", lambda *_: True)

    file.save(DANA.but(scale=11))

    expected = (11, None) if busy_for == 3 else (10, IN_USE)
    assert (load(path).scale, file.fault and file.fault.reason) == expected


def test_a_scratch_folder_that_cannot_be_removed_costs_no_pages(tmp_path, monkeypatch):
    def held(*_, **__):
        raise in_use()

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "rmdir", held)

    assert pdf_of([DANA], PrintOptions()).pages[0].startswith(b"%PDF")


def test_many_copies_of_one_portrait_are_stored_once(keeper):
    portrait = base64.b64encode(bytes(1_000_000)).decode()
    horde = lineup.join(Encounter(name="Horde"), Villain(name="Mook", portrait=portrait), 72)

    keeper.start(path := keeper.keep(horde)).step("Dinged")

    assert keeper.saved == keeper.value
    assert path.stat().st_size < 1.1 * len(portrait)
    assert keeper.versions[-1] == horde


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_VALUES"])
def test_an_edit_that_could_not_be_saved_is_refused(keeper, monkeypatch, limit):
    monkeypatch.setattr(file_format, limit, 20_000 if limit == "MOST_BYTES" else 900)
    keeper.start_with(Encounter(name="Horde"))

    for _ in range(40):
        keeper.page.controller.add(bestiary()["halcyon"])

    assert "The file would be too big to save." in keeper.words
    assert 3 < len(keeper.saved.combatants) < 40


def test_following_a_synced_fight_keeps_few_versions_and_one_undo_step(keeper):
    fight = lineup.join(Encounter(name="Alley"), DANA)
    keeper.start(path := keeper.keep(fight)).step("Dinged")
    mine, document = keeper.saved, keeper.page.document

    for n in range(40):
        path.write_bytes(encode(mine.with_log_entry(f"Line {n}")))
        document.save()

    first_step = document.undo_stack.command(0)._after.stored
    assert document.stored.combatants[0] is first_step.combatants[0]
    assert (document.undo_stack.count(), len(keeper.versions)) == (2, 2 + OUTSIDE_KEPT)
    assert mine in keeper.versions


def test_an_empty_lock_file_delays_nothing(qapp, library, monkeypatch):
    monkeypatch.setattr(single_instance.time, "sleep", pytest.fail)
    first = SingleInstance(library)
    Path(first._lock.fileName()).touch()

    assert not first.hand_over([])
    assert first._lock.isLocked()
    first.close()


HANG_UP = """
import os, signal, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMainWindow

show = QMainWindow.show

def type_and_hang_up(window):
    window.workspace.pages.page.document.apply("Type", lambda hero: hero.but(notes="last words"))
    os.kill(os.getpid(), getattr(signal, os.environ["SIGNAL"]))

def show_then_type(window):
    show(window)
    QTimer.singleShot(0, lambda: type_and_hang_up(window))

QMainWindow.show = show_then_type
from keeper.__main__ import main
sys.exit(main())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the child's folders be moved")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_saves_the_last_keystrokes(library, name):
    path = add_to(library, DANA)

    done = subprocess.run(
        [sys.executable, "-c", HANG_UP, path], env=os.environ | {"SIGNAL": name}, timeout=60
    )

    assert (done.returncode, load(path).notes) == (0, "last words")


def test_changing_the_text_size_keeps_the_undo_of_a_move(keeper):
    other = keeper.keep(arclight(), "Heroes/Retired")
    keeper.start(path := keeper.keep(DANA)).step("Dinged")
    keeper.drag([path], other.parent)

    keeper.pick("Larger")
    keeper.press("Ctrl+Z")

    assert (path.exists(), keeper.value.status.dinged) == (True, 1)
