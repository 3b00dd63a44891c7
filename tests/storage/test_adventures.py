import shutil

import pytest

from keeper.brightline.model.encounter import Encounter
from keeper.storage.adventures import ADVENTURE_FILE, SceneFile, next_scene, scenes_of, set_order
from keeper.storage.duplicating import Duplication
from keeper.storage.files import save


@pytest.fixture
def heist(tmp_path):
    folder = tmp_path / "Heist"
    scenes = [SceneFile(folder / f"{name}.json", name) for name in ("Street", "Vault", "Roof")]
    set_order(folder, scenes)
    for each in scenes:
        save(each.path, Encounter(name=each.id, id=each.id))
    return folder


def names(folder):
    return [each.stem for each in scenes_of(folder)]


def test_scenes_come_in_the_gms_order(heist):
    assert names(heist) == ["Street", "Vault", "Roof"]
    assert next_scene(heist / "Vault.json") == heist / "Roof.json"
    assert next_scene(heist / "Roof.json") is None


def test_the_order_survives_renames_strays_and_copies(heist):
    (heist / "Vault.json").rename(heist / "Bank.json")
    (heist / "Broken.json").write_text("{")
    save(heist / "Alley.json", Encounter(name="Alley"))
    shutil.copy(heist / "Street.json", heist / "Street (conflicted copy 2027-01-02).json")
    assert names(heist.rename(heist.with_name("Job"))) == ["Street", "Bank", "Roof", "Alley"]


def test_a_damaged_order_falls_back_on_names_with_their_numbers(heist):
    (heist / ADVENTURE_FILE).write_text("[")
    for name in ("10 End", "2 Middle"):
        save(heist / f"{name}.json", Encounter(name=name))
    assert names(heist) == ["2 Middle", "10 End", "Roof", "Street", "Vault"]


def test_a_duplicate_keeps_the_order_through_renames_before_and_after(heist):
    (heist / "Street.json").rename(heist / "Zoo.json")
    duplication = Duplication([heist])
    for each in duplication.make_folders():
        duplication.write(each)
    copy = duplication.folders[heist]
    (copy / "Vault.json").rename(copy / "Bank.json")
    assert names(copy) == ["Zoo", "Bank", "Roof"]
