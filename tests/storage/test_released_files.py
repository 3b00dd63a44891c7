"""Files as each released format saved them. Never change one: every Keeper must open it."""

import errno
import json
import shutil
from contextlib import suppress
from datetime import date
from hashlib import sha256
from pathlib import Path

import jsonschema
import platformdirs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docs.generate import schema
from keeper.brightline.model.status import Status
from keeper.brightline.text.changes import status_changes
from keeper.cli.facts import facts_of
from keeper.core.bundled import bundled
from keeper.core.errors import KeeperError
from keeper.core.items import is_derived
from keeper.kinds import KINDS
from keeper.printing.job import job_of
from keeper.sharing.pdf_import import files_in_pdf
from keeper.sharing.phone.reading import files_in_page
from keeper.sharing.updates import Update
from keeper.storage.backup import Restore
from keeper.storage.file_format import decode, encode
from keeper.storage.files import load, save
from keeper.storage.history_index import history_of
from keeper.storage.history_upgrade import version_1_root
from keeper.storage.pictures import resolve_pictures
from keeper.storage.sendings import sending_of
from keeper.storage.settings import load_settings, settings_path
from keeper.storage.summaries import summary_of
from keeper.storage.tracked_file import TrackedFile
from keeper.storage.upgrades import FORMAT_VERSION, upgrade
from tests.conftest import os

FILES = Path(__file__).parents[1] / "files"
SAMPLES = {f"{e.parent.name}/{e.stem}": e.read_bytes() for e in sorted(FILES.glob("v*/*.json"))}
OTHER = FILES / "v1" / "other"
OTHER_2 = FILES / "v2" / "other"
OLDER_VERSIONS = pytest.mark.parametrize("version", ["v1", "v2"])
HERO = decode(SAMPLES["v1/brightline-hero"])
JUNK = [None, True, -1, 0, 1.5, 10**30, "", "x", "\0", "\ud800", "/", [], [[]], ["x"], {}, {"x": 1}]


def test_every_kind_and_format_version_has_a_sample():
    for version in range(1, FORMAT_VERSION + 1):
        later = {"brightline-campaign"} if version == 1 else set()
        assert {each.stem for each in FILES.glob(f"v{version}/*.json")} == set(KINDS) - later


def holds(saved, loaded):
    if isinstance(saved, dict):
        return all(holds(each, loaded[key]) for key, each in saved.items())
    if isinstance(saved, list):
        return all(holds(*pair) for pair in zip(saved, loaded, strict=True))
    return saved == loaded


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_released_file_opens_whole(kind):
    resolve_pictures(saved := json.loads(SAMPLES[kind]))
    upgrade(saved)

    assert holds(saved, decode(SAMPLES[kind]).model_dump(mode="json"))


@pytest.mark.parametrize("kind", KINDS)
def test_the_shipped_schema_fits_the_models_and_the_sample(kind):
    def keys(made):
        return {
            name: list(each["properties"])
            for name, each in (made.get("$defs", {}) | {"": made}).items()
        }

    shipped = json.loads(bundled(f"schemas/{kind}.schema.json").read_bytes())
    assert keys(shipped) == keys(schema(kind))
    jsonschema.validate(json.loads(SAMPLES[f"v{FORMAT_VERSION}/{kind}"]), shipped)


def places(value):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(each, dict | list):
            yield from places(each)


def opens_or_says_why(data):
    """Whatever opens must also list, show and save."""
    kept = None
    with suppress(KeeperError):
        kept = decode(data)
    if kept:
        summary_of("", kept), facts_of(kept), job_of([kept], "full")
        assert decode(encode(kept)) == kept


@pytest.mark.parametrize("kind", SAMPLES)
@settings(max_examples=80)
@given(chance=st.randoms(use_true_random=True))
def test_a_mutated_file_gives_only_a_clean_error(kind, chance):
    tree = json.loads(data := SAMPLES[kind])
    holder, key = chance.choice(list(places(tree)))
    holder[key] = chance.choice(JUNK)
    opens_or_says_why(json.dumps(tree).encode())
    del holder[key]
    opens_or_says_why(json.dumps(tree).encode())
    at = chance.randrange(len(data))
    opens_or_says_why(
        data[:at] + chance.randbytes(chance.randrange(3)) + data[at + chance.randrange(9) :]
    )


@pytest.mark.parametrize("kind", SAMPLES)
def test_the_present_version_is_stamped_once_on_writing(kind):
    data = encode(decode(SAMPLES[kind]))

    assert (json.loads(data)["version"], data.count(b'"version"')) == (FORMAT_VERSION, 1)


def test_a_version_1_file_pasted_into_a_later_one_opens():
    villain = json.loads(SAMPLES["v1/brightline-villain"])
    pack = {"kind": "brightline-pack", "version": 2, "name": "P", "villains": [villain]}

    assert decode(json.dumps(pack).encode()).villains == (decode(SAMPLES["v1/brightline-villain"]),)


@OLDER_VERSIONS
def test_an_older_pdf_gives_its_hero(version):
    assert files_in_pdf(FILES / version / "other" / "hero.pdf") == [HERO]


def test_a_version_2_phone_sheet_gives_its_hero():
    assert files_in_page(OTHER_2 / "hero.html") == [HERO]


@OLDER_VERSIONS
def test_an_older_backup_restores_every_byte(tmp_path, version):
    restore = Restore(FILES / version / "other" / "backup.zip", tmp_path)
    for entry in restore.entries:
        restore.restore(entry)
    restore.close()

    restored = {f"{version}/{e.stem}": e.read_bytes() for e in (tmp_path / "Saved").iterdir()}
    assert restored == {name: data for name, data in SAMPLES.items() if name.startswith(version)}


@OLDER_VERSIONS
def test_older_settings_are_all_kept(version):
    settings_path().parent.mkdir(parents=True)
    shutil.copy(FILES / version / "other" / "settings.json", settings_path())

    assert holds(json.loads(settings_path().read_bytes()), load_settings().model_dump(mode="json"))


@pytest.mark.parametrize("moved_outside", [False, True])
def test_a_version_1_history_opens_whole_and_is_sorted_by_character(tmp_path, moved_outside):
    (path := tmp_path / "hero.json").write_bytes(SAMPLES["v1/brightline-hero"])
    old = version_1_root() / sha256(os.fsencode(path.resolve())).hexdigest()[:32]
    shutil.copytree(OTHER / "history", old)
    earlier = [HERO.but(notes="An earlier note"), HERO.but(scale=9)]
    if moved_outside:
        save(path := tmp_path / "moved.json", earlier[0])

    file, kept = TrackedFile.read(path)

    assert file.last_known(kept) is None
    history = file.history(kept)
    assert (
        list(map(history.read, history.versions())) == ([] if moved_outside else [HERO]) + earlier
    )
    oldest = history.versions()[-1]
    assert (oldest.name, oldest.when.date()) == ("Before Scale 10", date(2026, 10, 13))
    other = history_of(path, HERO.but(id="0123456789abcdef"))
    assert other.last_good()[1].private_notes == "Another hero's secret"


def test_a_version_1_history_is_kept_until_all_of_it_could_be_read(tmp_path, monkeypatch):
    (path := tmp_path / "hero.json").write_bytes(SAMPLES["v1/brightline-hero"])
    old = version_1_root() / sha256(os.fsencode(path.resolve())).hexdigest()[:32]
    shutil.copytree(OTHER / "history", old)
    unreadable = old / "20261013T120000000000.json"

    def failing_open(file, *args, **options):
        if file == unreadable:
            raise OSError(errno.EIO, "Input/output error")
        return file.open(*args, **options)

    with monkeypatch.context() as patch:
        patch.setattr("keeper.storage.files.open", failing_open, raising=False)
        assert "Before Scale 10" not in [each.name for each in history_of(path, HERO).versions()]
    assert unreadable.exists()

    assert "Before Scale 10" in [each.name for each in history_of(path, HERO).versions()]
    assert not old.exists()


@pytest.mark.parametrize("kind", SAMPLES)
def test_opening_a_released_file_changes_nothing(keeper, library, kind):
    library.mkdir()
    (path := library / "old.json").write_bytes(SAMPLES[kind])

    keeper.start(path).quit()

    assert (list(library.iterdir()), path.read_bytes()) == ([path], SAMPLES[kind])


@pytest.mark.parametrize("kind", [each for each in KINDS if f"v1/{each}" in SAMPLES])
def test_a_version_1_sample_is_its_version_2_sample(kind):
    old, new = decode(SAMPLES[f"v1/{kind}"]), decode(SAMPLES[f"v2/{kind}"])
    if kind == "brightline-encounter":
        # The fight's hold on its hero is named from the file's own text, which differs.
        (hero,), (later,) = old.heroes, new.heroes
        assert is_derived(hero.outcome)
        old = old.replacing(hero.but(outcome=later.outcome))

    assert old == new


def test_version_1_names_become_ids():
    rage = {"id": "rage", "name": "Dragon's Rage", "knack": {"does": "clear-dinged", "flat": 1}}
    status = {
        "timed": [{"source": "All-Out", "until": "next-turn", "lowers_defences": 2}],
        "used": ["Iron Will", "Dragon's Rage", "Lay on Hands on Walks on Water", "Healing on Bo"],
    }
    tree = {"kind": "brightline-hero", "version": 1, "name": "A", "status": status}
    tree["powers"] = [{"power": "healing", "label": "Lay on Hands"}]
    tree["homebrew"] = [{"name": "Wyrms", "edges": [rage]}]

    hero = decode(json.dumps(tree).encode())

    assert hero.status.timed[0].source == "all-out"
    assert [(each.source, each.on) for each in hero.status.used] == [
        ("iron-will", ""),
        ("wyrms/rage", ""),
        ("healing", "Walks on Water"),
        ("healing", "Bo"),
    ]
    assert "Dragon's Rage is ready again" in status_changes(hero.status, Status(), hero.catalog)


def test_a_version_2_history_opens_whole(tmp_path):
    (path := tmp_path / "hero.json").write_bytes(SAMPLES["v2/brightline-hero"])
    place = sha256(os.fsencode(path.resolve())).hexdigest()[:32]
    versions = platformdirs.user_data_path("Keeper") / "versions"
    # The last name is the one that release 2 gave to this hero's History.
    shutil.copytree(OTHER_2 / "history", versions / place / "2051bb09cbf823c68b72c3f3b16ed5e9")

    file, kept = TrackedFile.read(path)

    assert file.last_known(kept) is None
    history = file.history(kept)
    earlier = [HERO.but(notes="An earlier note"), HERO.but(scale=9)]
    assert list(map(history.read, history.versions())) == [HERO, *earlier]
    oldest = history.versions()[-1]
    assert (oldest.name, oldest.when.date()) == ("Before Scale 10", date(2026, 10, 13))


def harm_of(status):
    return status.dinged, status.conditions, status.shine


@pytest.mark.parametrize("first", ["Alley.json", "Ada.json"])
def test_a_version_2_fight_in_mid_round_goes_on_and_is_handed_over_once(keeper, library, first):
    """Ada came with one Dinged and one Shine. She has taken two more, fallen and spent it."""
    folder = shutil.copytree(OTHER_2 / "Thursdays", library / "Thursdays")
    ada, alley, hurt = folder / "Ada.json", folder / "Alley.json", (3, ("prone",), 0)
    released = {each.name: each.read_bytes() for each in folder.iterdir()}
    keeper.start(folder / first)

    keeper.click_in_library(ada)
    assert harm_of(keeper.value.status) == hurt
    assert (keeper.find("Dinged").value(), bool(keeper.find_all("Remove Prone"))) == (3, True)
    keeper.click_in_library(alley)
    assert "Round 2" in keeper.words
    assert any(each.startswith("Ada · Their turn") for (each,) in keeper.cells("Turn order"))
    assert keeper.cells("Combatants")[1][-3:] == ["3", "0", "Prone"]
    assert {each.name: each.read_bytes() for each in folder.iterdir()} == released

    for _ in range(2):
        keeper.click("Wrap up")
        keeper.type("Points for each hero", 3)
        keeper.click("Wrap up")
        assert keeper.saved.round == 0
        assert harm_of(load(ada).status) == (3, (), 0)
        assert [each.points for each in load(ada).advancement] == [3]
        keeper.quit()
        # As if Keeper had been killed after it wrote Ada's file, and before the encounter's.
        alley.write_bytes(released[alley.name])
        keeper.start(alley)


def finished_in_version_1(alley, ending):
    """Return a fight as release 1 left it, with no note of whether its harm was written back."""
    tree = json.loads(alley.read_bytes()) | {"version": 1, "name": "Ferry", "id": "ferry"}
    for each in tree["combatants"]:
        each.pop("filed_status", None)
        if ending == "villains down" and each["character"]["kind"] == "brightline-villain":
            each["harm"] = {"conditions": ["down"], "shine": 0}
    if ending == "scene ended":
        tree |= {"round": 0, "turn": None, "begun": []}
    return json.dumps(tree)


@pytest.mark.parametrize("ending", ["scene ended", "villains down"])
def test_a_finished_version_1_fight_keeps_its_harm_off_the_sheet(keeper, library, ending):
    folder = shutil.copytree(OTHER_2 / "Thursdays", library / "Thursdays")
    ada, ferry = folder / "Ada.json", (folder / "Alley.json").rename(folder / "Ferry.json")
    ferry.write_text(finished_in_version_1(ferry, ending))

    keeper.start(ada)
    assert harm_of(keeper.value.status) == (1, (), 1)
    assert not keeper.find_all("Go to the fight")

    keeper.click_in_library(ferry)
    assert harm_of(keeper.value.heroes[0].status) == (3, ("prone",), 0)
    keeper.wrap_up()
    assert harm_of(load(ada).status) == (3, (), 0)


def test_a_finished_version_1_fight_leaves_the_sheet_to_the_one_under_way(keeper, library):
    folder = shutil.copytree(OTHER_2 / "Thursdays", library / "Thursdays")
    (folder / "Ferry.json").write_text(finished_in_version_1(folder / "Alley.json", "scene ended"))

    keeper.start(folder / "Ada.json")

    assert harm_of(keeper.value.status) == (3, ("prone",), 0)
    assert "In “Alley”" in keeper.words


def test_the_version_3_samples_have_what_that_format_added():
    hero = decode(SAMPLES["v3/brightline-hero"])
    (held,) = decode(SAMPLES["v3/brightline-encounter"]).heroes

    assert [is_derived(each.id) for each in hero.gear] == [True, False]
    assert decode(SAMPLES["v3/brightline-campaign"]).last_gift in hero.handed_over
    assert (bool(held.outcome), held.filed.status.dinged, held.status.dinged) == (True, 2, 3)


def test_a_file_that_version_3_sent_still_updates_its_first_copy_without_a_question():
    sent = decode(SAMPLES["v3/brightline-hero"])
    assert sending_of(sent)

    update = Update(HERO.but(notes="Written since"), sent)

    hero = update.result({})
    assert (update.knows_the_base, update.questions) == (True, [])
    assert (hero.notes, hero.gear, hero.advancement) == (
        "Written since",
        sent.gear,
        sent.advancement,
    )
