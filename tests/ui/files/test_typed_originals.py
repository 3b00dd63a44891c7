from datetime import UTC, datetime, timedelta

from keeper.storage.files import load, save
from keeper.storage.history_index import history_of
from keeper.storage.tracked_file import TrackedFile, keep_before_overwriting
from tests.makers import make_hero

TYPED = '// Ask Sam\r\n{"kind": "brightline-hero", "version": 1, "name": "Zoë",}'.encode("utf-16")


def originals_of(path):
    versions = history_of(path, load(path)).versions()
    return [each.original.read_bytes() for each in versions if each.original]


def test_history_gives_back_a_typed_files_own_bytes(keeper, tmp_path):
    keeper.library.mkdir()
    (path := keeper.library / "zoe.json").write_bytes(TYPED)
    keeper.start(path).press("Ctrl+E")
    keeper.step("Grit")
    assert keeper.saved.abilities["grit"] == 1
    keeper.step("Grit")
    keeper.pick("History")
    assert not keeper.find_all("Save the original file…")
    keeper.type("Search", "Original")
    keeper.will_pick(back := tmp_path / "back.json")
    keeper.click("Save the original file…")
    assert back.read_bytes() == TYPED


def test_each_set_of_comments_is_kept_for_good(tmp_path):
    (path := tmp_path / "zoe.json").write_bytes(TYPED)
    keep_before_overwriting(path)
    file, hero = TrackedFile.read(path)
    path.write_bytes(later := TYPED.decode("utf-16").replace("Sam", "Kim").encode())
    file.save(hero)
    file.save(hero.but(scale=3))
    for day in range(50):
        when = datetime.now(UTC) + timedelta(days=day)
        history_of(path, hero).take(hero.but(notes=str(day)), now=when)
    assert originals_of(path) == [later, TYPED]


def test_a_file_that_keeper_wrote_needs_no_original(tmp_path):
    save(path := tmp_path / "ada.json", make_hero("Ada"))
    file, hero = TrackedFile.read(path)
    file.save(hero.but(scale=3))
    assert originals_of(path) == []
