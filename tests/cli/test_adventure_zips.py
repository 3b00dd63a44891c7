import errno
import random
import tracemalloc
import zipfile

import pytest

from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.sharing.adventures import unpacking
from keeper.storage.adventures import scenes_of
from keeper.storage.campaigns import start_campaign
from keeper.storage.files import load
from keeper.storage.library import add_to
from keeper.storage.packs import Packs
from keeper.storage.safe_write import errors_about
from keeper.storage.scene_pictures import find_picture
from tests.adventures import MAP, MAP_NAME, SCENES, entries_of, played_adventure, write_zip


@pytest.fixture
def folder(library):
    return played_adventure(library)


@pytest.fixture
def sent(command, folder, tmp_path):
    assert command("export", folder, "-o", tmp_path / "job.zip")[0] == 0
    return tmp_path / "job.zip"


@pytest.fixture
def theirs(sent, tmp_path, monkeypatch):
    """The other GM's library."""
    monkeypatch.setenv("KEEPER_LIBRARY", str(tmp_path / "theirs"))
    return tmp_path.resolve() / "theirs"


def test_the_zip_has_secrets_but_no_party_and_no_private_notes(sent):
    everything = b"".join(name.encode() + data for name, data in entries_of(sent).items())
    for word in (b"Zip", b"HUSH", b"Echo", b"brightline-hero", b"Unused", b"Tuesdays"):
        assert word not in everything
    assert b"!! The Warden knows a hero. A hero doesn't know." in everything


def test_it_arrives_in_order_and_ready_to_run(command, sent, theirs):
    campaign = start_campaign(theirs / "Fridays", Campaign(name="Fridays"))
    assert command("import", sent, "--into", campaign.parent)[0] == 0
    paths = scenes_of(campaign.parent / "The Job")
    assert [each.stem for each in paths] == SCENES
    scene = load(paths[0])
    (warden,) = scene.combatants
    assert (scene.round, scene.log, warden.harm) == (0, (), None)
    assert warden.character.id == load(paths[0].with_name("Warden.json")).id
    assert find_picture(paths[0], MAP_NAME) == MAP
    assert [each.name for each in Packs(theirs).in_use(load(campaign))] == ["Heists"]


def test_importing_twice_replaces_nothing_and_repeats_no_id(command, sent, theirs):
    mine = add_to(theirs / "Packs", starter_pack("Heists").but(author="Me"))
    for _ in range(2):
        assert command("import", sent, "--into", theirs)[0] == 0
    ids = [load(each).id for each in theirs.rglob("*.json")]
    assert len(ids) == len(set(ids)) == 2 * 4 + 2
    assert load(mine).author == "Me"
    assert [each.name for each in Packs(theirs).in_use()] == ["Heists", "Heists (copy)"]


def test_outside_the_library_packs_stay_in_the_folder(command, sent, theirs, tmp_path):
    _, _, errors = command("import", sent, "--into", tmp_path / "stick")
    assert "To install Heists" in errors
    assert load(tmp_path / "stick/The Job/Packs/Heists.json").name == "Heists"
    assert not theirs.exists()


def test_the_players_get_nothing_of_the_gms(command, folder, tmp_path):
    assert command("export", folder, "-o", tmp_path / "p.zip", "--for", "players")[0] == 0
    everything = b"".join(n.encode() + d for n, d in entries_of(tmp_path / "p.zip").items())
    for word in (b"Zip", b"HUSH", b"knows", b"Vault", b"vault", b"Job", b"PNG", b"Villains/"):
        assert word not in everything


def test_a_plain_folder_goes_by_name_and_a_scene_called_campaign_is_no_campaign(command, tmp_path):
    for name in ("10 End", "2 Start", "Campaign"):
        add_to(tmp_path / "Loose", Encounter(name=name), "x")
    command("export", tmp_path / "Loose", "-o", tmp_path / "l.zip")
    command("import", tmp_path / "l.zip", "--into", tmp_path / "in")
    assert [e.stem for e in scenes_of(tmp_path / "in/Loose")] == ["2 Start", "10 End", "Campaign 2"]


def test_export_refuses_a_damaged_scene_no_scene_and_overwriting(command, folder, sent, library):
    assert "--force" in command("export", folder, "-o", sent)[2]
    other = sent.with_name("other.zip")
    assert "there is none here" in command("export", library / "Packs", "-o", other)[2]
    (folder / "Vault.json").write_text("{")
    assert "Vault.json" in command("export", folder, "-o", other)[2]
    assert not other.exists()


def test_a_missing_picture_is_told_of(command, folder, tmp_path):
    (folder / ".pictures" / MAP_NAME).unlink()
    status, _, errors = command("export", folder, "-o", tmp_path / "job.zip")
    assert (status, "Vault is missing 1 picture." in errors) == (0, True)


@pytest.mark.parametrize("wrapping", ["", "The Job/", "Downloads/The Job/"])
def test_one_that_was_zipped_again_opens(command, sent, theirs, wrapping):
    entries = {wrapping + n.removeprefix("The Job/"): d for n, d in entries_of(sent).items()}
    entries |= {f"__MACOSX/{wrapping}._001 Street.json": b"\0\5", f"{wrapping}.DS_Store": b"\0"}
    entries |= {f"{wrapping}Pictures/": b"", "Read me.txt": b"Have fun"}
    again = write_zip(sent.with_name("The Job.zip"), dict(reversed(entries.items())))
    assert command("import", again, "--into", theirs)[0] == 0
    assert [each.stem for each in scenes_of(theirs / "The Job")] == SCENES


def refusal(command, path, theirs):
    status, _, errors = command("import", path, "--into", theirs)
    assert (status, theirs.exists()) == (2, False)
    return errors


def a_link():
    entry = zipfile.ZipInfo("The Job/link")
    entry.external_attr = 0o120777 << 16
    return entry


def with_a_backslash():
    entry = zipfile.ZipInfo("x")
    entry.filename = "The Job\\x.json"
    return entry


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("The Job/../../x.json", b"{}", "outside itself"),
        ("__MACOSX/../x", b"", "outside itself"),
        ("/x.json", b"{}", "outside itself"),
        ("C:x.json", b"{}", "outside itself"),
        (with_a_backslash(), b"{}", "backslash"),
        (a_link(), b"..", "link"),
        ("The Job/001 STREET.json", b"{}", "two files"),
        ("The Job/003 Roof.json", b'{"kind": ', "003 Roof.json"),
        ("The Job/adventure.keeper", b"[1]", "order of the scenes is damaged"),
        (f"The Job/Pictures/{MAP_NAME}", MAP[:-1], "picture is damaged"),
        ("Heroes/", b"", "Restore a backup"),
        ("The Job/many.json", b"[" + b"0," * 600_000 + b"0]", "more than the limit"),
    ],
    ids=range(12),
)
def test_a_bad_zip_is_refused_and_nothing_is_written(command, sent, theirs, name, data, said):
    assert said in refusal(command, write_zip(sent, entries_of(sent) | {name: data}), theirs)


def test_a_zip_bomb_is_refused_without_being_unpacked(command, sent, theirs):
    with zipfile.ZipFile(sent, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("The Job/bomb.json", bytes(65 * 2**20))
    tracemalloc.start()
    errors = refusal(command, sent, theirs)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "over the limit" in errors
    assert peak < 16 * 2**20


def test_too_many_files_and_unusual_packing_are_refused(command, sent, theirs):
    entries = entries_of(sent)
    assert "ordinary zip" in refusal(command, write_zip(sent, entries, zipfile.ZIP_BZIP2), theirs)
    entries |= {f"The Job/{number}": b"" for number in range(11_000)}
    assert "5,000 files" in refusal(command, write_zip(sent, entries), theirs)


def test_damage_anywhere_is_refused_or_harmless(command, sent, tmp_path):
    good = sent.read_bytes()
    chance = random.Random(1)
    for attempt in range(150):
        data = bytearray(good)
        data[-chance.randrange(1, chance.choice([700, len(good)]))] = chance.randrange(256)
        sent.write_bytes(data[: chance.randrange(len(data))] if attempt % 10 == 0 else data)
        into = tmp_path / str(attempt)
        status, _, errors = command("import", sent, "--into", into)
        assert into.exists() == (status == 0)
        assert status or len(scenes_of(next(into.iterdir()))) == 3 or "holds only" in errors


def test_a_full_disk_leaves_no_half_of_it(command, sent, theirs, monkeypatch):
    def fail(scene, _data):
        with errors_about(scene):
            raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(unpacking, "store_picture", fail)
    assert "disk is full" in command("import", sent, "--into", theirs)[2]
    assert list(theirs.iterdir()) == []
