"""How a file becomes a grid: errors, hidden sheets, merged cells and two-row headings.

The files in `workbooks` are one workbook, as openpyxl wrote it and as LibreOffice then saved it.
"""

import zipfile
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from keeper.brightline.model.villain import Villain
from keeper.core.errors import KeeperError
from keeper.sharing.tables.importing import plan_for
from keeper.sharing.tables.roster import roster_at, roster_in
from keeper.sharing.tables.separators import SEPARATORS, list_separator
from keeper.storage.files import load
from keeper.storage.library import add_to

HEADER = "Name,Evade,Guard,Vigor,Durability,Nerve,Initiative"
BARON = ["Rust Baron", 8, 10, 9, 12, 7, 3]
LINE = ",".join(map(str, BARON))
WORKBOOKS = Path(__file__).with_name("workbooks")
SAVED = pytest.mark.parametrize(
    "path",
    [WORKBOOKS / f"libreoffice.{each}" for each in ("xlsx", "xls", "ods")],
    ids=lambda e: e.suffix,
)


def figures(villain):
    return [villain.name, *(value for _, value in villain.defences), villain.initiative]


def rows_in(text):
    return plan_for(roster_in(text), {})


def with_formula(path, heading, result):
    with Workbook(path) as book:
        book.add_chartsheet().set_chart(chart := book.add_chart({"type": "bar"}))
        chart.add_series({"values": "=Villains!B2:B2"})
        sheet = book.add_worksheet("Villains")
        sheet.write_row(0, 0, [*HEADER.split(","), "Keeper id", heading])
        sheet.write_row(1, 0, [*BARON, "b"])
        sheet.write_formula("I2", "=Other!A1", None, result)
    return path


@SAVED
def test_merges_and_two_row_headings_are_read_from_the_visible_sheet(path):
    baron, hand, *_ = (each.villain for each in plan_for(roster_at(path), {}))
    assert (figures(baron), baron.notes) == (BARON, "")
    assert (baron.faction, hand.faction, hand.initiative) == ("Scrap Court", "Scrap Court", 0)


@SAVED
def test_a_hidden_sheet_is_read_when_it_is_asked_for(path):
    assert plan_for(roster_at(path, sheet="Old"), {})[0].villain.defences.evade == 1


def test_a_hidden_sheet_is_not_read_in_place_of_one_without_columns(tmp_path):
    with Workbook(path := tmp_path / "r.xlsx") as book:
        book.add_worksheet().write(0, 0, "Plot")
        (sheet := book.add_worksheet("Old")).write_row(0, 0, HEADER.split(","))
        sheet.hide()
    with pytest.raises(KeeperError, match="To import “Old”, unhide it"):
        roster_at(path)


@SAVED
def test_an_error_in_any_kind_of_workbook_is_a_problem_of_its_row(path):
    lost, split, odd = plan_for(roster_at(path), {})[2:]
    assert (lost.name, lost.villain, split.villain, odd.villain) == ("Lost", None, None, None)
    assert "Faction: Cell H5 shows the error “#N/A”" in lost.problems[0]
    assert "Notes: Cell I6 shows the error “#DIV/0!”" in split.problems[0]
    assert "Notes: Cell I7 shows the error" in odd.problems[0]


@pytest.mark.parametrize("heading", ["Protection", "Scale", "Faction", "Notes", "Attack 1"])
@pytest.mark.parametrize(
    ("result", "cause"), [("#REF!", "#REF!"), ("", "no saved result"), (0, "no saved result")]
)
def test_an_update_changes_nothing_of_a_villain_with_an_error(
    command, tmp_path, heading, result, cause
):
    old = Villain(name="Rust Baron", id="b", protection=4, scale=13, faction="Rats", notes="Shy")
    kept = add_to(folder := tmp_path / "v", old)
    path = with_formula(tmp_path / "r.xlsx", heading, result)
    status, _, error = command("import", path, "--into", folder, "--update")
    assert (status, "Cell I2" in error, cause in error, load(kept)) == (2, True, True, old)


def test_a_formula_that_was_never_calculated_is_a_problem():
    rows = plan_for(roster_at(WORKBOOKS / "never-calculated.xlsx"), {})
    assert [each.villain for each in rows] == [None] * 5
    assert "Cell H5 is a formula with no saved result" in rows[2].problems[0]


def test_an_open_document_formula_with_no_result_is_a_problem(tmp_path):
    with (
        zipfile.ZipFile(WORKBOOKS / "libreoffice.ods") as old,
        zipfile.ZipFile(path := tmp_path / "r.ods", "w") as new,
    ):
        for name in old.namelist():
            result = b'&quot;"><text:p/></table:table-cell>'
            new.writestr(name, old.read(name).replace(result, b'&quot;"/>'))
    assert "Cell I3 is a formula with no" in plan_for(roster_at(path), {})[0].problems[0]


@pytest.mark.parametrize("heading", ["Faction", "Immune to"])
@pytest.mark.parametrize(
    "error",
    ["#N/A", "#n/a", " #REF!", "#NAME?", "#DIV/0!", "#NV", "#¡VALOR!", "#ЗНАЧ!", "Err:502", "####"],
)
def test_the_text_of_an_error_is_an_error(heading, error):
    (row,) = rows_in(f"{HEADER},{heading}\n{LINE},{error}".replace(",", "\t"))
    assert f"Cell H2 shows the error “{error.strip()}”" in row.problems[0]


def test_an_error_in_markdown_is_counted_from_its_first_column():
    table = f"|{HEADER}|\n|---|\n|{LINE.replace('Rust Baron', '#REF!')}|".replace(",", "|")
    assert "Name: Cell A3 shows" in rows_in(table)[0].problems[0]


@pytest.mark.parametrize("text", ["#boss!", "#1 FAN!", "#BOSS", "#1/2", "[Held in cell B4]"])
def test_text_that_is_no_error_is_kept(text):
    assert rows_in(f"{HEADER},Notes\n{LINE},{text}")[0].villain.notes == text


def test_an_error_in_a_column_that_is_not_used_stops_nothing():
    (row,) = rows_in(f"{HEADER},Age\n{LINE},#REF!\n######\n,,,,,,,#DIV/0!")
    assert figures(row.villain) == BARON


def test_a_two_row_heading_needs_no_merged_cells():
    (row,) = rows_in(f"Name,Defences,,,,,Initiative\n,Evade,Guard,Vigor,Durability,Nerve,\n{LINE}")
    assert (row.number, figures(row.villain)) == (3, BARON)


def test_the_fence_around_a_markdown_table_is_no_row():
    (row,) = rows_in(f"```\n|{HEADER}|\n|---|\n|{LINE}|\n```".replace(",", "|"))
    assert figures(row.villain) == BARON


def test_an_error_in_a_sideways_table_keeps_its_own_address():
    lines = zip([*HEADER.split(","), "Faction"], [*BARON, "#N/A"], strict=True)
    (row,) = rows_in("\n".join(f"{heading},{cell}" for heading, cell in lines))
    assert "Cell B8 shows" in row.problems[0]


def test_an_error_in_a_later_row_of_a_villain_stops_the_whole_villain():
    (row,) = rows_in(f"{HEADER},Attack\n{LINE},Zap +8 rank 9\n,,,,,,,#REF!")
    assert (row.villain, "Cell H3 shows" in row.problems[0]) == (None, True)


def test_this_computer_has_a_separator_that_keeper_reads():
    assert list_separator() in SEPARATORS
