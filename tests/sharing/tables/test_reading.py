import zipfile

import pytest
from xlsxwriter import Workbook

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.traits import condition_names
from keeper.brightline.model.villain import VillainAttack
from keeper.brightline.play.fighter import fighter_of
from keeper.core.errors import KeeperError
from keeper.sharing.tables.importing import plan_for, remarks_on
from keeper.sharing.tables.roster import roster_at, roster_in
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


def rows_in(text):
    return plan_for(roster_in(text), {})


def villains_in(text):
    return [each.villain for each in rows_in(text)]


def read(tmp_path, data, encoding=""):
    (path := tmp_path / "roster.csv").write_bytes(data)
    return [each.villain for each in plan_for(roster_at(path, encoding), {})]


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
    assert villains_in(table("\t", rows)) == bare


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_way_that_a_spreadsheet_saves_gives_the_same(tmp_path, separator, encoding):
    title = f"My villains, 2026{separator * 9}\r\n\r\n"
    fuego, drone = read(tmp_path, (title + table(separator) + separator * 9).encode(encoding))
    assert (fuego.name, fuego.faction, fuego.scale) == ("Señor Fuego", "Café Noir", 13)
    assert (fuego.defences.durability, fuego.cannot_be) == (12, ("immobile", "grabbed"))
    assert (drone.name, drone.role, drone.initiative) == ("Zoë’s Drone", "mook", -1)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Bjørn", "cp1252"), ("Señor", "mac-roman"), ("Молния", "cp1251"), ("Bo", "utf-16-le")],
)
def test_any_other_encoding_is_asked_for_and_never_guessed(command, tmp_path, name, encoding):
    (path := tmp_path / "r.csv").write_bytes(f"{HEADER}\n{name},1,2,3,4,5,6".encode(encoding))
    status, _, error = command("import", path, "--into", into := tmp_path / "v")
    assert (status, "isn't UTF-8" in error, "--encoding" in error, into.exists()) == (
        2,
        True,
        True,
        False,
    )
    assert command("import", path, "--into", into, "--encoding", encoding)[0] == 0
    assert [load(each).name for each in into.iterdir()] == [name]


@pytest.mark.parametrize("encoding", ["klingon", "hex", "a\0"])
def test_an_encoding_that_is_none_is_refused(tmp_path, encoding):
    with pytest.raises(KeeperError, match="knows no encoding"):
        read(tmp_path, HEADER.encode(), encoding)


def test_any_order_and_case_with_unused_columns_named():
    roster = roster_in(
        "INIT;nerve;Vigour;durability;GUARD;evade;Height;NAME;\n+6;5;4,0;3;2;−1;tall;Bo;x"
    )
    bo = plan_for(roster, {})[0].villain
    assert (bo.initiative, [value for _, value in bo.defences]) == (6, [-1, 2, 4, 3, 5])
    assert roster.unused == ["Height", "column 9, which has no heading"]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("A,1,2,3,4,5", "Initiative is empty."),
        ("A,1.5,2,3,4,5,6", "Evade: “1.5” isn't a whole number."),
        ("A,500,2,3,4,5,6", "Evade: This can't be more than 99."),
        ("A,1,2,3,4,5,6,Dazled", "The nearest is “dazzled”."),
        ("A,1,2,3,4,5,6,Prone,Down", "“Down” is past the last column."),
    ],
)
def test_a_bad_row_names_its_problem_and_stops_no_other(row, problem):
    bad, good = rows_in(f"{HEADER},Cannot be\n\n{row}\nB,1,2,3,4,5,6")
    assert (bad.number, bad.villain, good.villain.name) == (3, None, "B")
    assert problem in bad.problems[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"a,b\n1,2", "No row names the columns"),
        (b"Name,Evade\nA,1", "no column for Guard, Vigor, Durability, Nerve and Initiative"),
        (HEADER.encode() + b",evade\nA", "Two columns are both Evade"),
        (b"PK\3\4", "workbook is damaged"),
        (HEADER.encode() + b"\nA" * 10_001, "limit of 10,000 rows"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_table_that_cannot_be_used_says_why(tmp_path, data, message):
    with pytest.raises(KeeperError, match=f"roster.csv: .*{message}"):
        read(tmp_path, data)


def test_the_import_command_writes_the_good_rows_and_other_commands_take_them(command, tmp_path):
    (path := tmp_path / "r.csv").write_text(
        f"{HEADER},Age\nA/B,1,2,3,4,5,6\nA:B,9,2,3,4,5,6\nC,x,2,3,4,5,6"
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
        return [v.name for v in villains_in("\n".join(rows).replace(",", separator))]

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
    (row,) = rows_in(f"{HEADER},Kind\nA,1,2,3,4,5,6,{kind}")
    assert (row.villain and row.villain.scale) == scale


def test_a_gms_own_type_column_and_odd_words_are_not_misread():
    roster = roster_in(f"{HEADER},Type,Faction,Private notes\nA,1,2,3,4,5,6,Robot,Null,???")
    villain = plan_for(roster, {})[0].villain
    assert (roster.unused, villain.faction, villain.private_notes) == (
        ["Type"],
        "Null",
        "???",
    )


def test_odd_but_real_words_and_figures_are_kept():
    bo, jo, total = villains_in(
        f'{HEADER},Faction,Tags\nBo,7E+00,2,3,4,5,6,NA,"#boss, ★, C++"\nJo,1,2,3,4,5,6,🔥,🔥\n'
        "Total,3,3,3,3,3,3"
    )
    assert (bo.faction, bo.tags, bo.defences.evade) == ("NA", ("#boss", "★", "C++"), 7)
    assert (jo.faction, jo.tags, total.name) == ("🔥", ("🔥",), "Total")


@pytest.mark.parametrize("last", ["Total,4,4,6,8,10,12", "Average,2,2,3,4,5,6"])
def test_a_row_that_really_sums_the_others_is_no_villain(last):
    *_, row = rows_in(f"{HEADER}\nA,1,2,3,4,5,6\nB,3,2,3,4,5,6\n{last}")
    assert "own sum" in row.problems[0]


def test_markdown_loses_its_markup_and_a_csv_keeps_its_stars():
    header = f"| {HEADER.replace(',', ' | ')} | Notes |\n|---|---|"
    (bo,) = villains_in(
        header
        + r"""
| **Bo** | 1 | 2 | 3 | 4 | 5 | **+6** | a \| b_c_d<br>*e* |"""
    )
    assert (bo.name, bo.initiative, bo.notes) == ("Bo", 6, "a | b_c_d\ne")
    assert villains_in(f"{HEADER}\n**Bo**,1,2,3,4,5,6")[0].name == "**Bo**"


def test_whatever_is_filled_in_or_passed_over_is_said():
    roster = roster_in(f"{HEADER},Faction,Attack,Bonus,Rank,Age\nBo,1,2,3,4,5,6,n/a,Zap,8,10,40")
    assert remarks_on(roster, plan_for(roster, {})) == [
        "Columns not used: Age.",
        "Row 2: Faction: “n/a” is read as empty.",
        "Row 2: With no Scale given, it is 10.",
        "Row 2: An attack with no reach is close.",
        "Row 2: An attack with no effect is kinetic.",
    ]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Attack,Attack bonus,Rank,Range,Damage type", "Zap,8,10,Ranged,Energy"),
        ("Weapon,To hit,Damage,Attack type", "Zap,+8,10 energy,ranged"),
        ("Attack 1 name,Attack 1 bonus,Attack 1 DC,Effect", 'Zap,8,25,"ranged, energy"'),
        ("Attack", '"Zap +8, rank 10, ranged, energy"'),
        ("Attacks", '"Zap 10 (+8 v. Evade, Energy harm)"'),
        ("Attack", '"Zap (ranged attack, +8 against 10 + Evade, a hit of rank 10, energy)"'),
    ],
)
def test_an_attack_in_the_ways_that_a_gm_writes_one(headings, cells):
    (bo,) = villains_in(f"{HEADER},{headings}\nBo,1,2,3,4,5,6,{cells}")
    zap = VillainAttack(name="Zap", reach="ranged", bonus=8, rank=10, effect={"harm": "energy"})
    assert bo.attacks == (zap,)


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Attack,Bonus,Rank,Attack,Bonus,Rank", "Zap,8,10,Bite,5,3"),
        ("Attack,Attack bonus,Rank,2nd attack,Bonus 2,Rank 2", "Zap,8,10,Bite,5,3"),
        ("Attacks", "Zap +8 rank 10; Bite +5 rank 3"),
    ],
)
def test_several_attacks(headings, cells):
    (bo,) = villains_in(f"{HEADER},{headings}\nBo,1,2,3,4,5,6,{cells}")
    assert [(e.name, e.bonus, e.rank) for e in bo.attacks] == [("Zap", 8, 10), ("Bite", 5, 3)]


def test_no_word_about_an_attack_or_an_action_is_lost():
    (row,) = rows_in(
        f'{HEADER},Attacks,Actions\nBo,1,2,3,4,5,6,"Zap +8, rank 10, sets fires\nGlare: scary",'
        "Flies; Hide: in any shadow"
    )
    assert "sets fires" in row.villain.attacks[0].note
    actions = [(each.name, each.note) for each in row.villain.actions]
    assert actions == [("Flies", ""), ("Hide", "in any shadow"), ("Glare", "Glare: scary")]
    assert any("kept as an action" in each for each in row.remarks)


def test_a_rank_with_no_attack_beside_it_is_the_gms_own_column():
    assert roster_in(f"{HEADER},Rank,Colour\nBo,1,2,3,4,5,6,Major,Puce").unused == ["Rank"]


def workbook(path, **sheets):
    if path.suffix == ".xlsx":
        with Workbook(path) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for at, row in enumerate(rows):
                    sheet.write_row(at, 0, row)
        return path

    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        held = f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p>"
        return f"{held}</table:table-cell>" if value != "" else "<table:table-cell/>"

    def sheet(name, rows):
        lines = (
            f"<table:table-row>{''.join(map(cell, e or ['']))}</table:table-row>" for e in rows
        )
        return f'<table:table table:name="{name}">{"".join(lines)}</table:table>'

    with zipfile.ZipFile(path, "w") as parts:
        parts.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        parts.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        parts.writestr("content.xml", "".join(sheet(*each) for each in sheets.items()))
    return path


@pytest.mark.parametrize("ending", [".xlsx", ".ods"])
def test_a_workbook_gives_the_sheet_that_has_the_columns(command, tmp_path, ending):
    def sheet(name):
        return [["Villains"], [], HEADER.split(","), [name, 1, 2, 3, 4, 5, -6]]

    path = workbook(tmp_path / f"r{ending}", Plot=[["Act 1"]], Now=sheet("Åsa"), Old=sheet("Bo"))
    status, _, error = command("import", path, "--into", into := tmp_path / "v")
    assert (status, "Not read: Old" in error, "Row 4: With no Scale" in error) == (0, True, True)
    assert load(into / "Åsa.json").initiative == -6
    assert "Bo" in command("import", path, "--into", into, "--sheet", "old")[1]


@pytest.mark.parametrize("ending", [".xlsx", ".ods"])
def test_a_stray_cell_far_away_is_refused_before_room_is_made_for_it(tmp_path, ending):
    rows = [HEADER.split(","), *[[]] * 2_998, [*[""] * 999, "x"]]
    with pytest.raises(KeeperError, match="row 3,000 and column 1,000, past the limit"):
        roster_at(workbook(tmp_path / f"r{ending}", Far=rows))


def test_a_cell_merged_downwards_speaks_for_each_row(tmp_path):
    with Workbook(path := tmp_path / "r.xlsx") as book:
        (sheet := book.add_worksheet()).write_row(0, 0, [*HEADER.split(","), "Faction"])
        for at, name in enumerate("AB", 1):
            sheet.write_row(at, 0, [name, 1, 2, 3, 4, 5, 6])
        sheet.merge_range("H2:H3", "Rats")
    assert [each.villain.faction for each in plan_for(roster_at(path), {})] == ["Rats", "Rats"]


@pytest.mark.parametrize(
    ("cell", "reads"),
    [
        ("Gas +9 ranged, Vigor DC 19, Impaired/Disabled/Down", ["+9 against Evade · Vigor DC 19"]),
        ("Stare +8 ranged, Nerve DC 20, Entranced", ["+8 against Evade · Nerve DC 20"]),
        ("Dread +8, Nerve DC 20", ["+8 against Guard · Nerve DC 20"]),
        ("Snare +8 rank 8", ["+8 against Evade · Evade DC 18"]),
        ("Rifle +8 rank 6 range 100 ft", ["+8 against Evade · Durability DC 21"]),
        ("Fireball (area, rank 9, fire)", ["No roll to hit · Durability DC 24"]),
        (
            "Punch +8 rank 6, Pistol +7 ranged rank 4",
            ["+8 against Guard · Durability DC 21", "+7 against Evade · Durability DC 19"],
        ),
        ("Fumes +5, Vigor DC 15", []),
        ("Trip +5 rank 3, Prone", []),
    ],
)
def test_an_attack_has_the_numbers_that_were_meant_or_is_no_attack(cell, reads):
    (bo,) = villains_in(f'{HEADER},Attack\nBo,1,2,3,4,5,6,"{cell}"')
    assert [each.text for each in fighter_of(bo).attacks] == reads
    assert [each.note for each in bo.actions] == ([] if reads else [cell])


def test_other_columns_that_a_gm_thinks_of():
    (bo,) = villains_in(
        f'{HEADER},Kind,GM notes,Skills\nBo,1,2,3,4,5,6,Boss,A spy,"Notice +5, tech 3"'
    )
    assert (bo.role, bo.private_notes, bo.skills) == ("villain", "A spy", {"notice": 5, "tech": 3})


@pytest.mark.parametrize(
    ("cells", "problem"),
    [("Zap,8,1O", "“1O” isn't a whole number"), (",8,10", "needs a name"), ("Zap,,10", "a bonus")],
)
def test_a_slip_in_an_exported_attack_is_refused(cells, problem):
    (row,) = rows_in(
        f"{HEADER},Keeper id,Attack 1,Attack 1 bonus,Attack 1 rank\nBo,1,2,3,4,5,6,b,{cells}"
    )
    assert problem in row.problems[0]
