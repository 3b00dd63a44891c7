import zipfile

import pytest

from keeper.core.errors import KeeperError
from keeper.storage.backup import Backup, Restore
from tests.makers import link


@pytest.mark.parametrize(
    "name",
    ["../out.json", "/out.json", "a/../../out.json", "..\\out.json", "C:out.json", "link/out.json"],
)
def test_a_restore_writes_nowhere_else(tmp_path, name):
    (into := tmp_path / "into").mkdir()
    link(into / "link", tmp_path)
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr(name, "{}")
    restore = Restore(tmp_path / "b.zip", into)
    with pytest.raises(KeeperError, match="leads out of the folder"):
        restore.restore(restore.entries[0])
    restore.close()
    assert not (tmp_path / "out.json").exists()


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
