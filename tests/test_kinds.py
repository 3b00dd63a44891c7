from pathlib import Path
from typing import get_args

import pytest

from keeper.kinds import KINDS, SavedFile
from keeper.sharing.compare import compare
from keeper.sharing.export import EXPORTERS
from keeper.storage.files import load
from keeper.storage.upgrades import FORMAT_VERSION

SAMPLES = Path(__file__).parent / "files" / f"v{FORMAT_VERSION}"
HERO, VILLAIN, CHARACTER = "brightline-hero", "brightline-villain", "burn-bryte-character"
ONLY = {
    ".html": [HERO, CHARACTER],
    ".png": [HERO, VILLAIN, CHARACTER, "brightline-encounter"],
    ".csv": [VILLAIN],
    ".xlsx": [VILLAIN],
}


def test_the_table_has_every_kind_in_the_union():
    assert {each.model for each in KINDS.values()} == set(get_args(SavedFile))
    assert all(each.model.model_fields["kind"].default == kind for kind, each in KINDS.items())


@pytest.mark.parametrize("ending", EXPORTERS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_goes_through_every_exporter_or_is_told_why_not(command, tmp_path, kind, ending):
    path = tmp_path / f"out{ending}"

    status, _, error = command("export", SAMPLES / f"{kind}.json", "-o", path)

    if kind in ONLY.get(ending, KINDS):
        assert (status, path.stat().st_size > 100) == (0, True)
    else:
        assert (status, path.exists(), " is of " in error) == (2, False, True)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_a_row_and_a_page_and_can_be_compared(keeper, kind):
    kept = load(SAMPLES / f"{kind}.json")

    keeper.start_with(kept)

    assert (keeper.value, keeper.listed) == (kept, [kept.name])
    assert "“Renamed”" in compare(kept, kept.but(name="Renamed")).text
