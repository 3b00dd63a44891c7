import pytest
from PySide6.QtWidgets import QApplication

from keeper.brightline.content.bestiary import bestiary
from keeper.storage.files import load
from tests.makers import dana_holt, portrait

HEADER = "Name,Evade,Guard,Durability,Vigor,Nerve,Initiative"


@pytest.fixture
def ghost(keeper):
    """Its path. Its folder is in sight."""
    villain = bestiary()["ghostlight"].but(portrait=portrait(), private_notes="Secret")
    path = keeper.keep(villain, "Villains/Static")
    keeper.start().click_in_library(path.parent)
    keeper.wait_for(lambda: keeper.cells("Files"))
    return path


def preview(keeper):
    keeper.wait_for(lambda: keeper.cells("Rows"))
    return [row[1:] for row in keeper.cells("Rows")]


def test_export_edit_import_and_undo(keeper, ghost, tmp_path):
    before = load(ghost)
    keeper.will_pick(table := tmp_path / "out.csv")
    keeper.click("Export a table…", "Save as CSV…")
    keeper.wait_for(lambda: "leaves out 1 portrait" in keeper.words)
    text = table.read_text(encoding="utf-8")
    assert "Secret" not in text
    table.write_text(text.replace('"Ghostlight"', '"Wisp"'), encoding="utf-8")
    keeper.click_in_library(keeper.library / "Villains")
    keeper.drop(table)
    assert preview(keeper) == [["Wisp", "Changes", "Name “Ghostlight” → “Wisp”"]]
    assert load(ghost) == before
    keeper.click("Update 1")
    assert (load(ghost), keeper.listed) == (before.but(name="Wisp"), ["Wisp"])
    keeper.pick("Undo")
    assert load(ghost) == before


def test_an_open_villain_is_updated_on_its_page(keeper, ghost, tmp_path):
    keeper.click_in_library(ghost)
    (table := tmp_path / "r.csv").write_text(f"{HEADER}\nGhostlight,1,2,3,4,5,6")
    keeper.drop(table)
    preview(keeper)
    keeper.click("Update 1")
    assert (keeper.value.initiative, keeper.saved.private_notes) == (6, "Secret")
    assert bestiary()["ghostlight"].initiative in [each.initiative for each in keeper.versions]


def test_copied_rows_paste_back_as_the_same_or_as_twins_if_asked(keeper, ghost):
    keeper.find("Files").setFocus()
    keeper.press("Ctrl+A", "Ctrl+C")
    assert "Secret" not in QApplication.clipboard().text()
    keeper.click("Import a table…", "Paste")
    assert preview(keeper) == [["Ghostlight", "Same", ""]]
    keeper.click("Add them all as new, and keep both")
    assert preview(keeper)[0][1] == "New"
    keeper.click("Import 1 villain")
    first, second = map(load, ghost.parent.glob("*.json"))
    assert (first.attacks, first.id != second.id) == (second.attacks, True)


def test_a_mixture_is_copied_as_it_is_listed(keeper, ghost):
    keeper.keep(dana_holt().but(name="=Dana"), "Villains/Static")
    keeper.wait_for(lambda: len(keeper.cells("Files")) == 2)
    keeper.find("Files").setFocus()
    keeper.press("Ctrl+A", "Ctrl+C")
    rows = [line.split("\t")[:2] for line in QApplication.clipboard().text().splitlines()]
    assert rows == [["Name", "Kind"], ["'=Dana", "Hero"], ["Ghostlight", "Villain"]]


@pytest.mark.parametrize(("own", "first"), [("UTF-8", "Bjørn"), ("cp1250", "Bjřrn")])
def test_the_encoding_box_starts_on_this_computers_code_page(
    keeper, tmp_path, monkeypatch, own, first
):
    monkeypatch.setattr("locale.getencoding", lambda: own)
    (table := tmp_path / "r.csv").write_bytes(f"{HEADER}\nBjørn,1,2,3,4,5,6".encode("cp1252"))
    keeper.start().drop(table)
    assert preview(keeper)[0][0] == first
    keeper.choose("Encoding", "Western (Mac)")
    assert preview(keeper)[0][0] == "Bj¯rn"


def test_undo_removes_what_an_import_added(keeper, ghost):
    QApplication.clipboard().setText(f"{HEADER}\nBo,1,2,3,4,5,6")
    keeper.click("Import a table…", "Paste")
    preview(keeper)
    keeper.click("Import 1 villain")
    assert keeper.listed == ["Bo", "Ghostlight"]
    keeper.pick("Undo")
    assert keeper.listed == ["Ghostlight"]


def test_columns_are_pointed_at_fields_once_for_the_window_and_the_command(
    keeper, ghost, command, tmp_path
):
    (table := tmp_path / "r.csv").write_text("Wer,A,B,C,D,E,F\nBo,1,2,3,4,5,6")
    status, _, error = command("import", table, "--into", tmp_path / "v")
    assert (status, "not used: Wer" in error, "choose Columns" in error) == (2, True, True)
    keeper.drop(table)
    keeper.wait_for(lambda: "It has no column for Name" in keeper.words)
    keeper.click("Columns…")
    for heading, meaning in zip(["Wer", *"ABCDEF"], HEADER.split(","), strict=True):
        keeper.choose(f"Read {heading} as", meaning)
    keeper.click("Use these")
    assert "Defences 1/2/4/3/5" in preview(keeper)[0][2]
    assert command("import", table, "--into", tmp_path / "v")[0] == 0
    assert load(tmp_path / "v" / "Bo.json").initiative == 6
    keeper.click("Columns…")
    keeper.choose("Read F as", "Not used")
    keeper.click("Use these")
    keeper.wait_for(lambda: "It has no column for Initiative" in keeper.words)


def test_every_notice_and_the_whole_of_a_row_can_be_read(keeper, ghost, tmp_path):
    rows = "".join(f'V{at},1,2,3,4,5,6,"Zap +8, rank 10, odd{at}"\n' for at in range(20))
    (table := tmp_path / "r.csv").write_text(f"{HEADER},Attack\n{rows}")
    keeper.drop(table)
    preview(keeper)
    assert "odd19" in keeper.find("Notices").toPlainText()
    assert "Durability DC 25" in keeper.find("The selected row").toPlainText()
