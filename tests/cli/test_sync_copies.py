import pytest

from keeper.brightline.content.bestiary import bestiary
from keeper.cli.run import Run
from keeper.storage.files import load, save
from keeper.storage.library import add_to

GHOST = bestiary()["ghostlight"]


@pytest.fixture(params=["Ghostlight (conflicted copy)", "Ghostlight-LAPTOP"])
def pair(request, library):
    original = add_to(library, GHOST)
    save(copy := library / f"{request.param}.json", GHOST.but(initiative=1))
    return original, copy


def test_an_import_updates_the_original_and_not_its_copy(command, library, pair, tmp_path):
    header = "Name,Evade,Guard,Durability,Vigor,Nerve,Initiative"
    (table := tmp_path / "t.csv").write_text(f"{header}\nGhostlight,1,2,3,4,5,6")
    assert command("import", table, "--into", library, "--update")[0] == 0
    assert [load(each).initiative for each in pair] == [6, 1]


def test_a_copy_is_left_out_unless_it_is_the_only_path(library, pair, capsys):
    def found(*paths):
        return [path for path, _ in Run().files(paths, originals_only=True)]

    original, copy = pair
    assert found(library) == found(copy, original) == [original]
    assert f"{copy}: Left out" in capsys.readouterr().err
    assert found(copy) == [copy]
    assert len(list(Run().files([library]))) == 2
