import sys
import zipfile

import pytest

from keeper.core.errors import KeeperError
from keeper.storage.backup import Backup, Restore
from tests.makers import link

WINDOWS, UNIX = 0, 3
LEADING_OUT = ["../out.json", "/out.json", "a/../../out.json", "link/out.json"]


@pytest.mark.parametrize(
    ("name", "system"),
    [
        *((name, UNIX) for name in LEADING_OUT),
        *((name, WINDOWS) for name in (*LEADING_OUT, "..\\out.json", "C:out.json")),
    ],
)
def test_a_restore_writes_nowhere_else(tmp_path, name, system):
    (into := tmp_path / "into").mkdir()
    link(into / "link", tmp_path)
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        entry = zipfile.ZipInfo(name)
        entry.create_system = system
        archive.writestr(entry, "{}")
    restore = Restore(tmp_path / "b.zip", into)
    with pytest.raises(KeeperError, match="leads out of the folder"):
        restore.restore(restore.entries[0])
    restore.close()
    assert not (tmp_path / "out.json").exists()


def test_a_backup_that_was_zipped_again_on_windows_keeps_its_folders(tmp_path):
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        for name, text in (("Heroes\\", ""), ("Heroes\\Ada.json", "{}")):
            entry = zipfile.ZipInfo(name)
            entry.create_system = WINDOWS
            archive.writestr(entry, text)
    restore = Restore(tmp_path / "b.zip", tmp_path / "into")
    for entry in restore.entries:
        restore.restore(entry)
    restore.close()

    assert (tmp_path / "into" / "Heroes" / "Ada.json").read_bytes() == b"{}"


def back_up_and_restore(folder, into):
    backup = Backup(folder, folder.with_suffix(".zip"))
    for path in backup.paths:
        backup.add(path)
    restore = Restore(backup.finish(), into)
    for entry in restore.entries:
        restore.restore(entry)
    restore.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows none of these names")
@pytest.mark.parametrize(
    "name", ["Q: who", "C:", "a\\b", "\\\\host", "why?*", "nul", "end. ", "a\nb"]
)
def test_any_name_that_the_system_allows_comes_back(tmp_path, name):
    (folder := tmp_path / "library" / name).mkdir(parents=True)
    (folder / f"{name}.json").write_text("old")
    back_up_and_restore(folder.parent, tmp_path / "out")
    restored = tmp_path / "out" / name / f"{name}.json"
    assert restored.read_text() == "old"
    restored.write_text("new")
    for _ in range(2):
        back_up_and_restore(folder.parent, tmp_path / "out")
    assert sorted(each.read_text() for each in restored.parent.iterdir()) == ["new", "old"]


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be any bytes")
def test_a_name_that_is_not_text_is_backed_up_under_the_nearest_that_is(tmp_path):
    (folder := tmp_path / "library").mkdir()
    (folder / "Zo\udceb.json").write_text("{}")
    back_up_and_restore(folder, tmp_path / "out")
    assert (tmp_path / "out" / "Zo\ufffd.json").read_text() == "{}"


def test_a_cancelled_backup_leaves_the_old_zip_whole(tmp_path):
    (tmp_path / "a.json").write_text("{}")
    (old := tmp_path / "b.zip").write_bytes(b"old")
    backup = Backup(tmp_path, old)
    assert backup.paths == [tmp_path / "a.json"]
    backup.add(backup.paths[0])
    backup.abandon()
    assert (old.read_bytes(), len(list(tmp_path.iterdir()))) == (b"old", 2)


def test_something_that_is_not_a_zip_says_so(tmp_path):
    (tmp_path / "b.zip").write_bytes(b"nonsense")
    with pytest.raises(KeeperError, match="isn't a zip"):
        Restore(tmp_path / "b.zip", tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_without_the_utf_8_flag_is_read_as_it_was_meant(tmp_path, encoding):
    name = "Zoë.json".encode(encoding)
    with zipfile.ZipFile(path := tmp_path / "mac.zip", "w") as archive:
        archive.writestr("Q" * len(name), "{}")
    path.write_bytes(path.read_bytes().replace(b"Q" * len(name), name))
    restore = Restore(path, tmp_path / "out")
    restore.restore(restore.entries[0])
    restore.close()
    assert [each.name for each in (tmp_path / "out").iterdir()] == ["Zoë.json"]
