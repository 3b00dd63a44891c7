import errno
import os
import re
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from keeper.storage import file_format
from keeper.storage.files import load, save
from keeper.storage.tracked_file import TrackedFile
from tests.lone_document import lone_document
from tests.makers import dana_holt

OLD, NEW = dana_holt(), dana_holt(notes="edited")
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, modes or symlinks")


@pytest.fixture
def document(qapp, tmp_path):
    (folder := tmp_path / "heroes").mkdir()
    save(folder / "dana.json", OLD)
    made = lone_document(*TrackedFile.read(folder / "dana.json"))
    made.apply("Edit", lambda _: NEW)
    yield made
    made.retire()


def only_the_file(document):
    return list(document.path.parent.iterdir()) == [document.path]


@posix
def test_200_kills_damage_nothing():
    call = [sys.executable, "-m", "tests.kill_while_saving"]
    done = subprocess.run(call, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert re.match(r"200 kills, [1-9]\d* of them in mid-write, no file damaged", done.stdout), (
        done.stderr
    )


@pytest.mark.parametrize(
    ("owner", "name", "code", "reason"),
    [
        (os, "fsync", errno.ENOSPC, "The disk is full."),
        (os, "fsync", errno.EIO, "Input/output error."),
        # Windows refuses to replace a file that may be written only while it is open elsewhere.
        (Path, "replace", errno.EACCES, "Another program" if os.name == "nt" else "permission"),
        (Path, "open", errno.EROFS, "read-only"),
    ],
    ids=["disk full", "fsync", "rename", "read-only folder"],
)
def test_a_failing_save_keeps_the_old_file_and_the_edits_until_it_works(
    document, owner, name, code, reason
):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, fail)
        assert [document.save() for _ in range(3)] == [False] * 3
    assert reason in document.fault.reason
    assert (load(document.path), document.value, only_the_file(document)) == (OLD, NEW, True)
    assert document.save()
    assert (load(document.path), document.fault) == (NEW, None)


@posix
def test_a_nearly_full_disk_that_takes_part_of_the_file(document):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000, limits[1]))
    try:
        saved = document.save()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (saved, load(document.path), only_the_file(document)) == (False, OLD, True)


@posix
def test_a_symlink_stays_a_symlink_and_the_mode_is_kept(document, tmp_path):
    real = document.path.rename(tmp_path / "real.json")
    real.chmod(0o600)
    document.path.symlink_to(real)
    assert document.save()
    assert (document.path.is_symlink(), load(real), stat.S_IMODE(real.stat().st_mode)) == (
        True,
        NEW,
        0o600,
    )


def test_a_change_that_slips_in_during_the_write_is_not_overwritten(document, monkeypatch):
    path, theirs, fsync = document.path, dana_holt(notes="theirs"), os.fsync

    def slip_in(handle):
        if list(path.parent.glob(".*")):
            path.write_bytes(file_format.encode(theirs))
        fsync(handle)

    monkeypatch.setattr(os, "fsync", slip_in)
    assert document.save()
    assert (load(path), load(document.path)) == (theirs, NEW)


def test_it_never_saves_a_file_that_it_would_refuse_to_open(document, monkeypatch):
    monkeypatch.setattr(file_format, "MOST_BYTES", document.path.stat().st_size)
    assert not document.save()
    assert (load(document.path), document.value) == (OLD, NEW)
