import pytest

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.traits import condition_names
from keeper.core.errors import KeeperError
from keeper.sharing.roster import roster_at, roster_in
from keeper.storage.files import load

HEADER = "Name,Evade,Guard,Durability,Vigor,Nerve,Initiative"
ROWS = [
    [
        "Name",
        "Kind",
        "Faction",
        "Evade",
        "Guard",
        "Durability",
        "Vigor",
        "Nerve",
        "Initiative",
        "Cannot be",
    ],
    [
        "Señor Fuego",
        "Villain, Scale 13",
        "Café Noir",
        "10",
        "8",
        "12",
        "9",
        "13",
        "6",
        "Grabbed, Immobile",
    ],
    ["Zoë’s Drone", "Mook, Scale 6", "", "7", "3", "4", "4", "0", "-1"],
]


def table(separator, rows=ROWS):
    return "".join(
        separator.join(f'"{c}"' if separator in c else c for c in row) + "\r\n" for row in rows
    )


def read(tmp_path, data):
    (path := tmp_path / "roster.csv").write_bytes(data)
    return roster_at(path).villains


def test_a_table_in_the_rulebooks_form_gives_the_bundled_numbers():
    rows = [ROWS[0]]
    for v in bestiary().values():
        d = v.defences
        figures = map(str, (d.evade, d.guard, d.durability, d.vigor, d.nerve, v.initiative))
        last = [condition_names(v.cannot_be)] if v.cannot_be else []
        rows.append([v.name, f"{v.role.title()}, Scale {v.scale}", v.faction, *figures, *last])
    bare = [
        v.but(id="", attacks=(), actions=(), notes="", skills={}, protection=0)
        for v in bestiary().values()
    ]
    assert roster_in(table("\t", rows)).villains == bare


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_way_that_a_spreadsheet_saves_gives_the_same(tmp_path, separator, encoding):
    title = f"My villains, 2026{separator * 9}\r\n\r\n"
    fuego, drone = read(tmp_path, (title + table(separator) + separator * 9).encode(encoding))
    assert (fuego.name, fuego.faction, fuego.scale) == ("Señor Fuego", "Café Noir", 13)
    assert (fuego.defences.durability, fuego.cannot_be) == (12, ("immobile", "grabbed"))
    assert (drone.name, drone.role, drone.initiative) == ("Zoë’s Drone", "mook", -1)


@pytest.mark.parametrize(("name", "encoding"), [("Źdźbło", "cp1250"), ("Молния", "cp1251")])
def test_other_windows_code_pages(tmp_path, name, encoding):
    assert read(tmp_path, f"{HEADER}\n{name},1,2,3,4,5,6".encode(encoding))[0].name == name


def test_any_order_and_case_with_unused_columns_named():
    roster = roster_in(
        "INIT;nerve;Vigour;durability;GUARD;evade;Height;NAME;\n+6;5;4,0;3;2;−1;tall;Bo;x"
    )
    (bo,) = roster.villains
    assert (bo.initiative, [value for _, value in bo.defences]) == (6, [-1, 2, 4, 3, 5])
    assert roster.unused == ["Height", "column 9, which has no heading"]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("A,1,2,3,4,5", "Initiative is empty."),
        ("A,1.5,2,3,4,5,6", "Evade: “1.5” isn't a whole number."),
        ("A,500,2,3,4,5,6", "defences.evade: This can't be more than 99."),
        ("A,1,2,3,4,5,6,Dazled", "The nearest is “dazzled”."),
        ("A,1,2,3,4,5,6,Prone,Down", "“Down” is past the last column."),
    ],
)
def test_a_bad_row_names_its_problem_and_stops_no_other(row, problem):
    bad, good = roster_in(f"{HEADER},Cannot be\n\n{row}\nB,1,2,3,4,5,6").rows
    assert (bad.number, bad.villain, good.villain.name) == (3, None, "B")
    assert problem in bad.problems[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"a,b\n1,2", "No row names the columns"),
        (b"Name,Evade\nA,1", "no column for Guard, Vigor, Durability, Nerve and Initiative"),
        (HEADER.encode() + b",evade\nA", "Two columns are both Evade"),
        (b"PK\3\4", "workbook"),
        (HEADER.encode() + b"\nA" * 10_001, "limit of 10,000 rows"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_table_that_cannot_be_used_says_why(tmp_path, data, message):
    with pytest.raises(KeeperError, match=f"roster.csv: .*{message}"):
        read(tmp_path, data)


def test_the_import_command_writes_the_good_rows_and_other_commands_take_them(command, tmp_path):
    (path := tmp_path / "r.csv").write_text(
        f"{HEADER},Age\nA/B,1,2,3,4,5,6\nA/B,9,2,3,4,5,6\nC,x,2,3,4,5,6"
    )
    status, _, error = command("import", path, "--into", folder := tmp_path / "v")
    assert (status, "Age" in error, "row 4 (C): Evade" in error) == (2, True, True)
    assert [load(folder / name).defences.evade for name in ("A B.json", "A B 2.json")] == [1, 9]
    assert command("check", folder)[0] == 0
    assert '"initiative": 6' in command("show", folder, "--json")[1]
    assert "Durability 3" in command("show", folder)[1]
    assert "Bite of Light" in command("odds", "Ghostlight", folder / "A B.json")[1]


@pytest.mark.parametrize("separator", ",;\t")
def test_typed_quotes_stay_and_one_that_never_closes_is_refused(separator):
    def names(*cells):
        rows = [HEADER, *(f"{each},1,2,3,4,5,6" for each in cells)]
        return [v.name for v in roster_in("\n".join(rows).replace(",", separator)).villains]

    assert names('"Lucky" Luciano', '"Al" ', '"Big ""Al"""') == [
        '"Lucky" Luciano',
        "Al",
        'Big "Al"',
    ]
    with pytest.raises(KeeperError, match="row 3: A quote doesn't close"):
        names("A", '"B', "C")


def test_a_second_header_in_another_order_is_refused():
    swapped = HEADER.replace("Evade,Guard", "Guard,Evade")
    with pytest.raises(KeeperError, match="row 3: Another table starts here"):
        roster_in(f"{HEADER}\nA,1,2,3,4,5,6\n{swapped}\nB,1,2,3,4,5,6")


@pytest.mark.parametrize(
    ("kind", "scale"),
    [("MOOK (Scale 4)", 4), ("Villain - scale: 7", 7), ("Scale 1.5", None), ("Mook (4)", None)],
)
def test_a_scale_is_read_from_kind_only_where_it_is_plain(kind, scale):
    (row,) = roster_in(f"{HEADER},Kind\nA,1,2,3,4,5,6,{kind}").rows
    assert (row.villain and row.villain.scale) == scale


def test_a_gms_own_type_column_and_odd_words_are_not_misread():
    roster = roster_in(f"{HEADER},Type,Faction,Private notes\nA,1,2,3,4,5,6,Robot,Null,???")
    assert (roster.unused, roster.villains[0].faction, roster.villains[0].private_notes) == (
        ["Type"],
        "Null",
        "???",
    )


@pytest.mark.parametrize(("encoding", "told"), [("cp1254", True), ("utf-8", False)])
def test_an_inferred_code_page_is_said(command, tmp_path, encoding, told):
    text = f"{HEADER}\nŞimşek Ağa,1,2,3,4,5,6\nYıldırım,1,2,3,4,5,6"  # noqa: RUF001
    (path := tmp_path / "r.csv").write_bytes(text.encode(encoding))
    status, output, error = command("import", path, "--into", tmp_path)
    assert (status, "Şimşek Ağa" in output, "1254" in error) == (0, True, told)
