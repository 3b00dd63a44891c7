"""Files as each released format saved them. Never change one: every Keeper must open it."""

import json
import shutil
from contextlib import suppress
from datetime import date
from hashlib import sha256
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docs.generate import schema
from keeper.brightline.model.status import Status
from keeper.brightline.text.changes import status_changes
from keeper.cli.facts import facts_of
from keeper.core.bundled import bundled
from keeper.core.errors import KeeperError
from keeper.kinds import KINDS
from keeper.printing.job import job_of
from keeper.sharing.pdf_import import files_in_pdf
from keeper.storage.backup import Restore
from keeper.storage.file_format import decode, encode
from keeper.storage.files import save
from keeper.storage.history_index import history_of
from keeper.storage.history_upgrade import version_1_root
from keeper.storage.pictures import resolve_pictures
from keeper.storage.settings import load_settings, settings_path
from keeper.storage.summaries import summary_of
from keeper.storage.tracked_file import TrackedFile
from keeper.storage.upgrades import FORMAT_VERSION, upgrade
from tests.conftest import os

FILES = Path(__file__).parents[1] / "files"
SAMPLES = {f"{e.parent.name}/{e.stem}": e.read_bytes() for e in sorted(FILES.glob("v*/*.json"))}
OTHER = FILES / "v1" / "other"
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


def test_a_version_1_pdf_gives_its_hero():
    assert files_in_pdf(OTHER / "hero.pdf") == [HERO]


def test_a_version_1_backup_restores_every_byte(tmp_path):
    restore = Restore(OTHER / "backup.zip", tmp_path)
    for entry in restore.entries:
        restore.restore(entry)
    restore.close()

    restored = {f"v1/{each.stem}": each.read_bytes() for each in (tmp_path / "Saved").iterdir()}
    assert restored == {name: data for name, data in SAMPLES.items() if name.startswith("v1/")}


def test_version_1_settings_are_all_kept():
    settings_path().parent.mkdir(parents=True)
    shutil.copy(OTHER / "settings.json", settings_path())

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


@pytest.mark.parametrize("kind", SAMPLES)
def test_opening_a_released_file_changes_nothing(keeper, library, kind):
    library.mkdir()
    (path := library / "old.json").write_bytes(SAMPLES[kind])

    keeper.start(path).quit()

    assert (list(library.iterdir()), path.read_bytes()) == ([path], SAMPLES[kind])


@pytest.mark.parametrize("kind", [each for each in KINDS if f"v1/{each}" in SAMPLES])
def test_a_version_1_sample_is_its_version_2_sample(kind):
    assert decode(SAMPLES[f"v1/{kind}"]) == decode(SAMPLES[f"v2/{kind}"])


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
