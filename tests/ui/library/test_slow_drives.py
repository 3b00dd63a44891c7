"""A library whose files are slow to come, fail, or make Keeper itself go wrong."""

import errno
import threading
from collections import Counter
from pathlib import Path

import pytest

from keeper.storage import library_scan, summaries, typed_json
from keeper.storage.safe_write import errors_about
from tests.makers import archetype_hero, dummy


class Drive:
    """Stands between the listing and the disk."""

    def __init__(self, read):
        self._read = read
        self.downloaded = threading.Event()
        self.waiting, self.failing = set(), set()
        self.reads, self.threads = Counter(), set()

    def read(self, path, **how):
        self.reads[path.stem] += 1
        self.threads.add(threading.current_thread())
        if path.stem in self.waiting:
            self.downloaded.wait()
        if path.stem in self.failing:
            with errors_about(path):
                raise OSError(errno.EIO, "The cloud provider is not running")
        return self._read(path, **how)


@pytest.fixture
def drive(monkeypatch):
    made = Drive(library_scan.read_bytes)
    monkeypatch.setattr(library_scan, "read_bytes", made.read)
    monkeypatch.setattr(library_scan, "PATIENCE_SECONDS", 0.5)
    yield made
    made.downloaded.set()


def readable(keeper):
    return sorted(each.name for each in keeper.window.session.documents.summaries_of())


def test_files_that_wait_for_a_download_hold_up_neither_the_window_nor_the_rest(keeper, drive):
    names = [f"Thug {letter}" for letter in "ABCDEF"]
    for name in names:
        keeper.keep(dummy(name))
    drive.waiting = set(names[:4])
    keeper.start()
    assert readable(keeper) == names[4:]
    assert "4 files can't be read just now. It is taking a long time to read." in keeper.words
    assert threading.main_thread() not in drive.threads
    drive.downloaded.set()
    keeper.wait_for(lambda: readable(keeper) == names and "can't be read" not in keeper.words)
    assert set(drive.reads.values()) == {1}


def test_a_failing_file_is_named_and_left_alone_until_its_time_comes(keeper, drive, monkeypatch):
    monkeypatch.setattr(library_scan, "FIRST_RETRY_SECONDS", 3_600)
    keeper.keep(dummy("Thug"))
    drive.failing = {"Thug"}
    keeper.start()
    for _ in range(3):
        keeper.list_again()
    assert drive.reads["Thug"] == 1
    assert "1 file can't be read just now. The cloud provider is not running." in keeper.words
    drive.failing = set()
    keeper.click("Try again")
    assert readable(keeper) == ["Thug"]


def test_a_file_that_always_fails_is_given_up_on_until_it_changes(keeper, drive, monkeypatch):
    monkeypatch.setattr(library_scan, "FIRST_RETRY_SECONDS", 0)
    path = keeper.keep(dummy("Thug"))
    drive.failing = {"Thug"}
    keeper.start()
    for _ in range(library_scan.MOST_TRIES + 4):
        keeper.list_again()
    assert drive.reads["Thug"] == library_scan.MOST_TRIES
    drive.failing = set()
    path.write_bytes(path.read_bytes() + b"\n")
    assert keeper.listed == ["Thug"]


def test_a_drive_that_does_not_answer_is_said_to_be_waited_for(keeper, drive, monkeypatch):
    keeper.keep(dummy("Thug"))
    keeper.start()
    walk, keeper.waits_for_library = library_scan.walk, False
    monkeypatch.setattr(library_scan, "walk", lambda root: drive.downloaded.wait() and walk(root))
    keeper.window.session.library.look()
    keeper.wait_for(lambda: "drive isn't answering" in keeper.words)
    assert readable(keeper) == ["Thug"]
    drive.downloaded.set()
    keeper.wait_for(lambda: "drive isn't answering" not in keeper.words)


def test_a_fault_of_keepers_own_with_one_file_stops_no_other(keeper, monkeypatch):
    summary_of = summaries.summary_of
    monkeypatch.setattr(
        summaries,
        "summary_of",
        lambda path, kept: 1 / 0 if "Odd" in path else summary_of(path, kept),
    )
    odd, _ = keeper.keep(dummy("Odd")), keeper.keep(dummy("Thug"))
    keeper.start()
    assert readable(keeper) == ["Thug"]
    assert "Keeper went wrong" in keeper.window.session.library.summaries[str(odd)].fault


@pytest.mark.parametrize("says_where", [True, False])
def test_a_number_of_thousands_of_digits_is_named_at_its_place(keeper, monkeypatch, says_where):
    def refuse(_):
        raise ValueError("Exceeds the limit (4300 digits) for integer string conversion")

    if not says_where:
        monkeypatch.setattr(typed_json, "_Decoder", lambda **_: refuse)
    path = Path(keeper.keep(dummy("Thug"))).with_name("Huge.json")
    path.write_text('{"kind": "brightline-villain", "version": 1,\n"scale": %s}' % ("9" * 5_000))
    keeper.start()
    fault = keeper.window.session.library.summaries[str(path)].fault
    assert fault == "line 2, column 10: This number has thousands of digits."


def test_opening_more_files_than_can_be_opened_at_once_says_so(keeper):
    for count in range(21):
        keeper.keep(dummy(f"Thug {count}"))
    keeper.start().click_in_library(keeper.library / "Villains")
    page = keeper.window.workspace.browser.folder_page
    page.table.selectAll()
    page.open_selected()
    assert len(list(keeper.window.session.documents)) == 20
    assert "opened the first 20 of 21" in keeper.words


def test_odds_against_more_heroes_than_are_shown_say_so(keeper):
    for count in range(9):
        keeper.keep(archetype_hero("brick", f"Hero {count}"))
    keeper.start_with(dummy()).click("Edit")
    assert "These are the first 8 of 9 heroes." in keeper.words
