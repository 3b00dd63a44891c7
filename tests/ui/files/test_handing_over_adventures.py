import pytest

from keeper.brightline.model.campaign import Campaign
from keeper.storage.backup import Backup, Restore
from keeper.storage.campaigns import start_campaign
from keeper.storage.files import load
from keeper.storage.scene_pictures import find_picture
from tests.adventures import MAP, MAP_NAME, entries_of, played_adventure
from tests.maps import write_map


@pytest.fixture
def folder(library):
    return played_adventure(library)


def has_map(scene):
    return scene.is_file() and find_picture(scene, MAP_NAME) == MAP


def backup_of(library, path):
    backup = Backup(library, path)
    for each in backup.paths:
        backup.add(each)
    return backup.finish()


def test_sending_from_the_folders_menu(keeper, folder, tmp_path):
    keeper.start()
    keeper.will_pick(tmp_path / "job.zip")
    keeper.on_file(folder, "Send to another GM…")
    keeper.wait_for(lambda: keeper.top is not keeper.window)
    assert "3 scenes, 1 villain file, 1 picture and the pack Heists" in keeper.words
    assert "Where you wrote Zip Quickly, it says “a hero”." in keeper.words
    assert "The Job/002 Vault.json" in entries_of(tmp_path / "job.zip")


@pytest.mark.parametrize("in_sight", ["campaign", "scene", "nothing"])
def test_dropping_it_opens_its_first_scene(keeper, command, folder, library, tmp_path, in_sight):
    command("export", folder, "-o", tmp_path / "job.zip")
    campaign = start_campaign(library / "Fridays", Campaign(name="Fridays"))
    shown = {"campaign": [campaign], "scene": [folder / "Roof.json"], "nothing": []}
    homes = {"campaign": "Fridays/The Job", "scene": "Tuesdays/The Job 2"}
    first = library / homes.get(in_sight, "Encounters/The Job") / "Street.json"
    keeper.start(*shown[in_sight])
    keeper.drop(tmp_path / "job.zip")
    navigator = keeper.window.session.navigator
    keeper.wait_for(lambda: navigator.document and navigator.document.path == first)
    assert has_map(first)
    party = ["Zip Quickly"] if in_sight == "scene" else []
    assert [each.name for each in keeper.value.combatants] == ["Warden", *party]
    assert load(campaign).packs == (("heists",) if in_sight == "campaign" else ())


def test_a_backup_is_told_from_an_adventure(keeper, folder, library, tmp_path):
    backup = backup_of(library, tmp_path / "backup.zip")
    keeper.start()
    before = sorted(library.rglob("*"))
    keeper.drop(backup)
    keeper.wait_for(lambda: "Restore a backup" in keeper.words)
    assert sorted(library.rglob("*")) == before


def test_pictures_are_in_a_backup(folder, library, tmp_path):
    restore = Restore(backup_of(library, tmp_path / "backup.zip"), tmp_path / "new")
    for entry in restore.entries:
        restore.restore(entry)
    restore.close()
    assert has_map(tmp_path / "new/Tuesdays/The Job/Vault.json")


def test_pictures_follow_a_move_and_its_undo_and_are_never_listed(keeper, folder, library):
    keeper.start(folder / "Vault.json")
    keeper.drag([folder / "Vault.json"], library / "Packs")
    keeper.wait_for(lambda: has_map(library / "Packs/Vault.json"))
    keeper.press("Ctrl+Z")
    keeper.wait_for(lambda: has_map(folder / "Vault.json"))
    keeper.list_again()
    assert not any("pictures" in e.name for e in keeper.window.session.library.summaries.values())


def test_pictures_follow_a_duplicate_and_come_back_from_the_trash(keeper, folder):
    keeper.start()
    keeper.on_file(folder, "Duplicate")
    keeper.wait_for(lambda: keeper.top is keeper.window)
    assert has_map(folder.with_name("The Job (copy)") / "Vault.json")
    keeper.on_file(folder / "Vault.json", "Move to the trash")
    assert not has_map(folder / "Vault.json")
    keeper.press("Ctrl+Z")
    keeper.wait_for(lambda: has_map(folder / "Vault.json"))


def test_pictures_follow_save_as(keeper, folder, tmp_path):
    keeper.start(folder / "Vault.json")
    keeper.will_pick(tmp_path / "Bank.json")
    keeper.press("Ctrl+Shift+S")
    assert has_map(tmp_path / "Bank.json")


def test_a_copy_to_send_holds_its_pictures_until_it_is_saved(keeper, folder, tmp_path):
    keeper.start(folder / "Vault.json")
    keeper.will_pick(sent := tmp_path / "sent.json")
    keeper.pick("Save a copy to send…")
    assert has_map(sent)
    keeper.drop(sent)
    assert not (tmp_path / ".pictures").exists()
    keeper.page.document.apply("Edit", lambda scene: scene.but(brief=""))
    assert keeper.saved.brief == ""
    assert b"enclosed" not in sent.read_bytes()
    assert has_map(sent)


def test_pictures_follow_a_copy_into_a_campaign(keeper, command, folder, library, tmp_path):
    command("export", folder / "Vault.json", "-o", tmp_path / "sent.json")
    command("export", folder / "Vault.json", "-o", tmp_path / "open.json", "--for", "players")
    assert not has_map(tmp_path / "open.json")
    keeper.start(start_campaign(library / "Fridays", Campaign(name="Fridays")))
    keeper.drop(tmp_path / "sent.json")
    assert has_map(library / "Fridays/Vault.json")


def test_keeper_can_be_started_on_an_adventure(keeper, command, folder, library, tmp_path):
    command("export", folder, "-o", tmp_path / "JOB.ZIP")
    keeper.start(tmp_path / "JOB.ZIP")
    keeper.wait_for(lambda: keeper.window.session.navigator.document)
    assert keeper.page.document.path == library / "Encounters/The Job/Street.json"


def test_a_scene_opened_from_its_pdf_has_its_map(keeper, command, tmp_path):
    command("import", write_map(tmp_path / "Tomb.uvtt"), "--into", tmp_path / "Theirs")
    command("export", tmp_path / "Theirs" / "Tomb.json", "-o", tmp_path / "Tomb.pdf")
    keeper.start()

    keeper.drop(tmp_path / "Tomb.pdf")

    assert find_picture(keeper.page.document.path, keeper.value.board.picture.name)
