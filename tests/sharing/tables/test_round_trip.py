import csv
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.villain import Villain, VillainAttack
from keeper.printing.options import PrintOptions
from keeper.sharing.export import export
from keeper.sharing.tables import separators
from keeper.sharing.tables.importing import plan_for
from keeper.sharing.tables.roster import roster_at, roster_in
from keeper.storage.files import load, save
from keeper.storage.history_index import history_of
from keeper.storage.library import add_to
from tests.makers import dana_holt, portrait

HEADER = "Name,Evade,Guard,Durability,Vigor,Nerve,Initiative"
ENDINGS = pytest.mark.parametrize("ending", [".csv", ".xlsx"])
AWKWARD = [
    "=1+1",
    "'=x",
    "'",
    "-",
    "NULL",
    "Total",
    "Name",
    "a, b",
    '"Al" x',
    " @",
    "_x0041_",
    "007",
    "Zap +8",
    "<r>x</r>",
    "<r>a & b</r>",
    "#N/A",
    "'#REF!",
    "[Held in cell B4]",
    'a;"b" c;',
    "a\n| b |\n|---|",
]
# A spreadsheet turns every sort of line break into one.
TEXT = st.sampled_from(AWKWARD) | st.text(
    st.characters(exclude_categories=["Cs"], exclude_characters="\r\0"), max_size=12
)
NAME = TEXT.filter(lambda text: text.strip() and text.strip().isprintable())


@pytest.fixture(autouse=True)
def region(monkeypatch):
    """Set the computer's list separator and decimal mark, which start as in English."""

    def choose(*marks):
        monkeypatch.setattr(separators, "_regional_marks", lambda: marks)

    choose(",", ".")
    return choose


def there_and_back(path, villains):
    export(villains, PrintOptions(private_notes=True), path, overwrite=True)
    return [each.villain or each.problems for each in plan_for(roster_at(path), {})]


@ENDINGS
def test_the_bestiary_comes_back_whole(tmp_path, ending):
    odd = Villain(
        name="Odd",
        immune_to=["mental", "energy"],
        insubstantial=True,
        skills={"sleight-of-hand": 0},
        appearance={"colour": "teal", "emblem": "ghost"},
        notes="🔥=" * 50_000,
        attacks=[
            VillainAttack(
                name="Net", reach="no-roll", bonus=-2, targets=3, flurry=True, also_leaves="prone"
            )
        ],
    )
    villains = [*bestiary().values(), odd]
    assert there_and_back(tmp_path / f"all{ending}", villains) == villains


@ENDINGS
@given(name=NAME, words=TEXT, tags=st.lists(NAME, max_size=3))
def test_any_text_comes_back_as_it_was(tmp_path, ending, name, words, tags):
    doing = [{"name": name, "note": words}]
    villain = Villain(
        name=name,
        faction=words,
        tags=tags,
        notes=words,
        private_notes=words,
        attacks=doing,
        actions=doing,
    )
    assert there_and_back(tmp_path / f"one{ending}", [villain]) == [villain]


@pytest.mark.parametrize(
    ("marks", "separator"),
    [
        ((",", "."), ","),
        ((";", ","), ";"),
        ((";", "."), ";"),
        ((",", ","), ";"),
        (("|", "."), "|"),
        (("\t", "."), "\t"),
        (("~", "."), ","),
        (("", ","), ";"),
        (("", ""), ","),
    ],
)
def test_a_csv_has_this_computers_separator_and_reads_back_on_any(
    command, region, tmp_path, marks, separator
):
    region(*marks)
    save(path := tmp_path / "bo.json", Villain(name="Bo"))
    command("export", path, "-o", table := tmp_path / "v.csv")
    assert table.read_text(encoding="utf-8-sig").startswith(f'"Name"{separator}"Kind"')
    villains = [Villain(name="Bo", notes=each, faction=each) for each in AWKWARD]
    assert there_and_back(table, villains) == villains


@ENDINGS
def test_text_that_looks_like_markup_or_an_error_comes_back(tmp_path, ending):
    villains = [Villain(name="Bo", notes=each) for each in AWKWARD]
    assert there_and_back(tmp_path / f"all{ending}", villains) == villains


def test_no_cell_can_run_and_nothing_private_goes_unasked(command, library, tmp_path):
    sly = Villain(
        name="=cmd()",
        faction="@x",
        notes="\t+1",
        tags=["-2+3"],
        private_notes="Secret",
        initiative=-1,
    )
    add_to(library, sly.but(portrait=portrait()))
    add_to(library, dana_holt())
    status, _, error = command("export", library, "-o", table := tmp_path / "v.csv")
    assert (status, "leaves out 1 file" in error, "leaves out 1 portrait" in error) == (
        0,
        True,
        True,
    )
    _, row = csv.reader(table.read_text(encoding="utf-8-sig").splitlines())
    assert [cell for cell in row if cell.lstrip().startswith(tuple("=+-@"))] == ["-1"]
    assert "Secret" not in row
    command("export", library, "-o", book := tmp_path / "v.xlsx")
    with zipfile.ZipFile(book) as parts:
        whole = b"".join(map(parts.read, parts.namelist()))
    assert (b"=cmd()" in whole, b"<f>" in whole, b"Secret" in whole) == (True, False, False)


def test_importing_again_previews_then_updates_in_place(command, tmp_path):
    ghost = bestiary()["ghostlight"].but(portrait=portrait(), private_notes="Secret")
    path = add_to(folder := tmp_path / "v" / "Deep", ghost)
    (table := tmp_path / "r.csv").write_text(f"{HEADER}\nGhostlight,1,2,3,4,5,6\nBo,1,2,3,4,5,6")
    status, output, _ = command("import", table, "--into", folder.parent)
    assert (status, f"Evade {ghost.defences.evade} → 1" in output, load(path)) == (1, True, ghost)
    assert command("import", table, "--into", folder.parent, "--update")[0] == 0
    defences = {"evade": 1, "guard": 2, "durability": 3, "vigor": 4, "nerve": 5}
    assert load(path) == ghost.but(defences=defences, initiative=6)
    assert history_of(path, ghost).last_good()[1] == ghost
    assert command("import", table, "--into", folder.parent)[0] == 0
    assert len(list(folder.parent.rglob("*.json"))) == 2


def test_an_attack_keeps_the_parts_and_the_neighbours_that_the_table_has_no_column_for(tmp_path):
    zap = VillainAttack(name="Zap", reach="ranged", rank=3, piercing=True, note="Blue")
    old = Villain(name="Bo", attacks=[zap, bite := VillainAttack(name="Bite")])
    roster = roster_in(f"{HEADER},Attack,Bonus,Rank\nBo,0,0,0,0,0,0,Zap,8,10")
    (row,) = plan_for(roster, {tmp_path: old})
    assert row.villain == old.but(attacks=[zap.but(bonus=8, rank=10), bite])


def test_a_renamed_row_is_the_same_villain_and_a_copied_row_is_a_new_one(command, tmp_path):
    save(path := tmp_path / "bo.json", Villain(name="Bo", id="b"))
    command("export", path, "-o", table := tmp_path / "v.csv")
    header, row = table.read_text(encoding="utf-8-sig").splitlines()

    def plan(*names):
        text = "\n".join([header, *(row.replace("Bo", each) for each in names)])
        return [(e.path, e.villain.id) for e in plan_for(roster_in(text), {path: load(path)})]

    assert plan("Jo") == [(path, "b")]
    assert plan("Jo", "Bo") == [(None, ""), (path, "b")]


def test_a_row_that_could_be_either_of_two_changes_neither(tmp_path):
    twins = {tmp_path / "a": Villain(name="Guard"), tmp_path / "b": Villain(name="Guard", scale=3)}
    (row,) = plan_for(roster_in(f"{HEADER}\nGuard,1,2,3,4,5,6"), twins)
    assert (row.villain, "can't tell" in row.problems[0]) == (None, True)


def test_an_empty_cell_clears_a_field_only_in_keepers_own_table(tmp_path):
    old = Villain(name="Bo", faction="Rats", notes="Shy", attacks=[{"name": "Bite"}])
    table = f"{HEADER},Faction,Notes,Attack{{}}\nBo,0,0,0,0,0,0"
    by_hand, own = (
        plan_for(roster_in(table.format(e)), {tmp_path: old}) for e in ("", ",Keeper id")
    )
    assert (by_hand[0].villain, own[0].villain) == (old, Villain(name="Bo"))


@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_stray_spaces_in_an_exported_table_change_nothing(command, tmp_path, space):
    villains = [bestiary()[each].but(id=each) for each in ("ghostlight", "scorch-flicker")]
    there = {add_to(tmp_path / "villains", each): each for each in villains}
    command("export", tmp_path / "villains", "-o", table := tmp_path / "table.csv")
    text = table.read_text(encoding="utf-8-sig")
    header, *rows = csv.reader(text.splitlines(), delimiter=separators.list_separator())

    def spaced(heading, cell):
        if heading == "Attack 2 note":
            return cell or space
        return cell if "note" in heading.lower() else f"{space}{cell}{space}"

    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        writer.writerows([header, *(map(spaced, header, row) for row in rows)])

    plan = plan_for(roster_at(table), there)
    assert [(each.villain, each.problems) for each in plan] == [(each, ()) for each in villains]
