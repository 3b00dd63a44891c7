import json
import shutil

import pytest

from keeper.brightline.model.board import MOST_WALLS, Board, Door, Fog, Zone
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.lineup import join
from keeper.sharing.compare import compare
from keeper.storage import organise
from keeper.storage.backup import Backup, Restore
from keeper.storage.file_format import decode, encode
from keeper.storage.file_names import FreeNames
from keeper.storage.files import OpenFile, load, save
from keeper.storage.history import History
from keeper.storage.scene_pictures import find_picture
from tests.makers import dummy
from tests.maps import png_claiming, write_map


@pytest.fixture
def scene(command, tmp_path):
    source = write_map(tmp_path / "Tomb.UVTT")
    assert command("import", source, "--into", tmp_path / "Heist")[0] == 0
    return tmp_path / "Heist" / "Tomb.json"


def picture_of(path):
    return find_picture(path, load(path).board.picture.name)


def test_import_makes_an_encounter_and_never_replaces_one(command, scene, tmp_path):
    status, output, _ = command("import", tmp_path / "Tomb.UVTT", "--into", scene.parent)

    assert (status, len(list(scene.parent.glob("*.json")))) == (0, 2)
    assert output.endswith(": 8 by 6 squares, 2 walls and 1 door\n")
    board = json.loads(command("show", scene, "--json")[1])["board"]
    assert (board["columns"], board["rows"], board["doors"]) == (8, 6, 1)


def test_a_map_never_takes_the_name_of_a_campaigns_file(command, tmp_path):
    command("import", write_map(tmp_path / "Campaign.uvtt"), "--into", tmp_path)

    assert [each.name for each in tmp_path.glob("*.json")] == ["Campaign 2.json"]


def test_a_refused_map_writes_nothing(command, tmp_path):
    source = write_map(tmp_path / "Huge.uvtt", image=png_claiming(60_000, 60_000))

    status, _, error = command("import", source, "--into", tmp_path / "New")

    assert (status, "Huge.uvtt" in error, (tmp_path / "New").exists()) == (2, True, False)


def test_show_gives_no_board_or_only_the_doors_that_are_on_it(command, tmp_path):
    doors = (Door(line="30,1 30,2"), Door(line="31,1 31,2"))
    save(tmp_path / "a.json", Encounter(name="A"))
    save(tmp_path / "b.json", Encounter(name="B", board=Board(doors=doors)))

    none, some = map(json.loads, command("show", tmp_path, "--json")[1].splitlines())

    assert (none["board"], some["board"]["doors"]) == (None, 1)


def test_the_picture_goes_through_a_move_and_a_backup(scene, tmp_path):
    picture = picture_of(scene)
    moved = organise.rename(organise.move(scene, tmp_path / "Other", FreeNames()), "Crypt")
    backup = Backup(moved.parent, tmp_path / "backup.zip")
    for each in backup.paths:
        backup.add(each)
    restore = Restore(backup.finish(), tmp_path / "Restored")
    for entry in restore.entries:
        restore.restore(entry)
    restore.close()

    assert picture
    assert picture_of(moved) == picture_of(tmp_path / "Restored" / "Crypt.json") == picture


@pytest.mark.parametrize("ending", [".zip", ".pdf", ".json"])
def test_the_picture_reaches_another_gm_and_never_the_players(command, scene, tmp_path, ending):
    picture = picture_of(scene)
    source = scene.parent if ending == ".zip" else scene
    sent, shown = tmp_path / f"gm{ending}", tmp_path / f"players{ending}"
    assert command("export", source, "-o", sent)[0] == 0
    assert command("export", source, "-o", shown, "--for", "players")[0] == 0
    name = load(scene).board.picture.name
    shutil.rmtree(scene.parent)

    if ending == ".json":
        assert (picture_of(sent), find_picture(shown, name)) == (picture, None)
    else:
        command("import", sent, "--into", tmp_path / "GM")
        command("import", shown, "--into", tmp_path / "Player")
        assert picture_of(next((tmp_path / "GM").rglob("*.json"))) == picture
        assert list(tmp_path.glob("Player/**/*.jpg")) == []
    assert picture not in shown.read_bytes()


def test_neither_a_save_nor_history_writes_the_picture(scene, tmp_path):
    (stored,) = (scene.parent / ".pictures").iterdir()
    before = stored.stat()
    file = OpenFile(scene)
    file.write(played := file.read().but(round=1))
    History(tmp_path / "History").take(played)

    assert (stored.stat().st_mtime_ns, stored.stat().st_ino) == (before.st_mtime_ns, before.st_ino)
    (version,) = (tmp_path / "History").iterdir()
    assert max(version.stat().st_size, scene.stat().st_size) < stored.stat().st_size


@pytest.mark.parametrize("ending", [".zip", ".pdf", ".json", ".png", ".md"])
def test_a_damaged_picture_stops_nothing(command, scene, tmp_path, ending):
    next((scene.parent / ".pictures").iterdir()).write_bytes(b"\xff\xd8\xff")
    source = scene.parent if ending == ".zip" else scene

    assert command("export", source, "-o", tmp_path / f"out{ending}", "--for", "gm")[0] == 0


def test_a_board_with_the_most_walls_saves_and_reopens():
    walls = tuple(f"{n % 300},{n // 300} {n % 300}.5,{n // 300}" for n in range(MOST_WALLS))
    encounter = Encounter(name="Maze", board=Board(columns=300, rows=300, walls=walls))

    assert decode(encode(encounter)) == encounter


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"board": {"walls": ["0,0 to 4,2"]}}, "board.walls[0]: This must be two points in quotes"),
        ({"board": {"fences": [[0, 0, 4, 2]]}}, "board.fences[0]: This must be two points"),
        ({"board": {"party_start": "C7"}}, "such as [2, 6] for C7"),
        ({"board": {"party_start": [300, 0]}}, "party_start[0]: This must be less than 300"),
        ({"board": {"colums": 5}}, "The nearest is “columns”"),
        ({"board": {"doors": [{"line": "0,0 1,0", "state": "closed"}]}}, "choice called “closed”"),
        ({"board": {}, "fog": {"rows": ["xx.."]}}, "fog.rows[0]: A row of fog has #"),
    ],
)
def test_a_slip_in_a_typed_board_is_explained(command, tmp_path, typed, cause):
    path = tmp_path / "typed.json"
    path.write_text(json.dumps({"kind": "brightline-encounter", "version": 3, "name": "A"} | typed))

    status, _, error = command("check", path)

    assert status == 2
    assert cause in error


def yard():
    doors = (Door(line="4,2 4,3"), Door(line="4,5 4,6", state="locked"))
    board = Board(walls=("0,0 1,0",), doors=doors, zones=(Zone(name="Booth", corner=(1, 1)),))
    lineup = join(Encounter(name="Yard"), dummy("Ghostlight"))
    placed = [each.but(square=(17, 6)) for each in lineup.combatants]
    return lineup.but(board=board, fog=Fog(rows=("..##",)), combatants=placed)


def test_diff_tells_of_the_board_in_plain_words(command, tmp_path):
    was = yard()
    board = was.board.but(
        walls=tuple(f"{n},1 {n},2" for n in range(12)),
        doors=(Door(line="4,2 4,3", state="open"), Door(line="4,5 4,6")),
        zones=(Zone(name="Hut", corner=(1, 1)), Zone(name="Tram", corner=(9, 9))),
        party_start=(2, 6),
    )
    moved = [each.but(square=(13, 8), gone=4) for each in was.combatants]
    save(tmp_path / "old.json", was)
    save(tmp_path / "new.json", was.but(board=board, fog=Fog(rows=("#...",)), combatants=moved))

    assert command("diff", tmp_path / "old.json", tmp_path / "new.json")[1].splitlines() == [
        "Build",
        "  12 walls added",
        "  1 wall removed",
        "  Zone “Booth” renamed “Hut”",
        "  Zone “Tram” added",
        "  The party's start placed at C7",
        "",
        "In play",
        "  Ghostlight moved from R7 to N9",
        "  Door opened at E3",
        "  Door unlocked at E6",
        "  Fog lifted from 2 squares",
        "  Fog put back on 1 square",
    ]


def test_a_whole_board_or_one_that_looks_the_same_is_never_listed_out():
    was = yard()
    bare = was.but(board=None, fog=None)

    assert compare(bare, was).lines == ["Board added: 30 by 20 squares, 1 wall, 2 doors, 1 zone"]
    assert compare(was, bare).lines == ["Board removed"]
    assert compare(was, was.but(fog=Fog(rows=("..",)))).lines == [
        "The board looks the same, but was prepared or played differently"
    ]
