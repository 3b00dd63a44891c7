"""What rows, columns and attack phrases are taken to mean."""

import re

import pytest

from keeper.brightline.model.villain import Villain
from keeper.core.errors import unknown
from keeper.sharing.tables.columns import column_named, every_meaning, meaning_of
from keeper.sharing.tables.importing import plan_for, remarks_on
from keeper.sharing.tables.meanings import with_choices
from keeper.sharing.tables.roster import roster_in
from keeper.sharing.tables.writing import as_separated, rows_of

HEADER = "Name,Evade,Guard,Vigor,Durability,Nerve,Initiative"
BO = "Bo,1,2,3,4,5,6"
ARMED = f"{HEADER},Attack,To hit,Damage\n{BO},Club,9,12"


def rows_in(text, meanings=None):
    return plan_for(roster_in(text, meanings), {})


def attacks_of(row):
    return [(e.name, e.bonus, e.rank) for e in row.villain.attacks]


@pytest.mark.parametrize("start", [BO, "bo,,,,,,", ",,,,,,"])
def test_a_row_for_each_attack_is_one_villain(start):
    bo, jo = rows_in(f"{ARMED}\n{start},Dart,7,6\nJo,1,1,1,1,1,1")
    assert (attacks_of(bo), attacks_of(jo)) == ([("Club", 9, 12), ("Dart", 7, 6)], [])


@pytest.mark.parametrize(
    ("second", "problem"),
    [
        ("Bo,9,2,3,4,5,6,Dart,7,6", "in row 3 too, with a different Evade"),
        (f"{BO},Club,7,6", "a different “Club”"),
        (",,,,,,,Dart,7,6x", "In row 3: Attack “Dart”"),
    ],
)
def test_rows_of_one_villain_that_cannot_be_joined_write_nobody(second, problem):
    (row,) = rows_in(f"{ARMED}\n{second}".replace("Damage", "Rank"))
    assert (row.villain, problem in row.problems[0]) == (None, True)


def test_a_comment_takes_its_further_attacks_with_it():
    roster = roster_in(f"# Notes\n{ARMED}\n#Jo,1,2,3,4,5,6,Axe,1,1\n,,,,,,,Dart,7,6")
    (bo,) = plan = plan_for(roster, {})
    assert attacks_of(bo) == [("Club", 9, 12)]
    assert remarks_on(roster, plan)[0].startswith("Rows 4 and 5: What starts with #")


def test_exported_twins_and_hashes_come_back_whatever_was_remembered():
    villains = [Villain(name="#Fan"), Villain(name="[a](b)"), Villain(name="[a](b)", scale=3)]
    meanings = with_choices({}, ["Name", "Who"], {0: "", 1: "Name"})
    rows = rows_in(as_separated(rows_of(villains), ","), meanings)
    assert [each.villain for each in rows] == villains


@pytest.mark.parametrize("name", ["[Bo](b_(1).md)", "[[Bo]]", r"[[b\|Bo]]", "**[Bo](b)**"])
def test_a_link_leaves_its_words(name):
    (row,) = rows_in(f"|{HEADER}|\n|{BO}|".replace(",", "|").replace("Bo", name))
    assert row.villain.name == "Bo"


def with_attack(cell):
    (row,) = rows_in(f'{HEADER},Attacks\n{BO},"{cell}"')
    return row


@pytest.mark.parametrize(
    ("cell", "attacks"),
    [
        ("Club +9 (rank 12) or Dart +7 (ranged, rank 6)", [("Club", 9, 12), ("Dart", 7, 6)]),
        ("Club +9 rank 12 and Hit and Run +7 rank 6", [("Club", 9, 12), ("Hit and Run", 7, 6)]),
        ("+1 axe +9 (rank 8)", [("+1 axe", 9, 8)]),
        ("+9 ranged, rank 8", [("Attack", 9, 8)]),
        ("Club –1, rank 3", [("Club", -1, 3)]),
        ("Club – +4, rank 3", [("Club", 4, 3)]),
        ("Club: +9 to hit, 12 fire damage", [("Club", 9, 12)]),
        ("Club +9 damage 12", [("Club", 9, 12)]),
        ("Club. Melee Attack: +9 to hit, rank 12", [("Club", 9, 12)]),
    ],
)
def test_a_phrase_that_is_wholly_understood(cell, attacks):
    row = with_attack(cell)
    assert (attacks_of(row), {e.note for e in row.villain.attacks}) == (attacks, {""})


def test_targets_may_be_a_word():
    assert with_attack("Dart +7, rank 6, two targets").villain.attacks[0].targets == 2


@pytest.mark.parametrize(
    "words",
    [
        "reach 10 ft.",
        "not piercing",
        "sets fire to things",
        "fire resistance",
        "close or ranged",
        "+2 when charging",
        "then Bite +7 (rank 6)",
    ],
)
def test_other_words_change_nothing_and_are_quoted_at_their_row(words):
    row = with_attack(f"Whip +9, rank 8, {words}".replace(", then", " then"))
    (plain,) = with_attack("Whip +9, rank 8").villain.attacks
    assert row.villain.attacks == (plain.but(note=words),)
    assert any(f"“{words}”" in each for each in row.remarks)


@pytest.mark.parametrize(
    "cell",
    ["Club +9 (12)", "Club +9, rank 8-12", "Club +9, 1d6+3 damage", "Club rank 4, +2 damage"],
)
def test_a_figure_that_is_unclear_is_never_guessed(cell):
    row = with_attack(cell)
    assert (row.villain.attacks, row.villain.actions[0].note) == ((), cell)


def test_a_figure_may_have_a_word_beside_it_but_not_a_second_figure():
    bo, jo = rows_in(f"{HEADER}\nBo,1,2,3,12 (armour),5,6\nJo,1,2,3,8 (5 bare),5,6")
    assert (bo.villain.defences.durability, jo.villain) == (12, None)


def test_a_condition_among_the_immunities_is_one_that_they_cannot_be():
    bo, jo = rows_in(f'{HEADER},Immunities\n{BO},"energy, prone"\nJo,1,2,3,4,5,6,fire')
    assert (bo.villain.immune_to, bo.villain.cannot_be) == (("energy",), ("prone",))
    assert "“fire”. It knows kinetic, energy and mental." in jo.remarks[0]


def test_only_a_near_spelling_is_suggested():
    assert unknown("harm", "Kinetc", ["kinetic"]).endswith("The nearest is “kinetic”.")
    assert "It knows 99, such as" in unknown("power", "fire", map(str, range(99)))


@pytest.mark.parametrize("corner", ["Name", ""])
def test_a_sideways_table_is_read_and_its_problems_are_in_columns(command, tmp_path, corner):
    lines = "".join(f"{each},{at},?\n" for at, each in enumerate(HEADER.split(",")[1:], 1))
    text = f"My villains\n{corner},Bo,Jo\n{lines}"
    assert rows_in(text)[0].villain == rows_in(f"{HEADER}\n{BO}")[0].villain
    (path := tmp_path / "r.csv").write_text(text)
    assert "column C (Jo): Evade" in command("import", path, "--into", tmp_path / "v")[2]


def test_every_meaning_that_is_offered_is_read_as_itself():
    assert [meaning_of(column_named(each)) for each in every_meaning()] == every_meaning()


def test_a_remembered_heading_gives_way_to_keepers_own():
    meanings = with_choices({}, ["Monster", "Size"], {0: "Name"})
    assert rows_in(f"{HEADER.replace('Name', 'MONSTER')}\n{BO}", meanings)[0].name == "Bo"
    assert rows_in(f"Monster,{HEADER}\nOrc,{BO}", meanings)[0].name == "Bo"


@pytest.mark.parametrize("heading", every_meaning())
def test_no_message_shows_an_internal_name(heading):
    bad = ["zzz", "-500", "x" * 6_000, "a," * 60, "leaves prone, leaves dazed", "Notice +500"]
    usual = dict(zip(HEADER.split(","), BO.split(","), strict=True))
    usual |= {"Attack": "Zap", "Attack bonus": "1", "Attack rank": "1", "Action": "Hide"}
    for cell in bad:
        cells = usual | {heading: cell}
        text = as_separated([list(cells), list(cells.values())], ",")
        roster = roster_in(text, with_choices({}, list(cells), dict(enumerate(cells))))
        (row,) = plan = plan_for(roster, {})
        said = " ".join((*row.problems, *remarks_on(roster, plan)))
        assert not re.search(r"_|\[\d|[a-z]\.[a-z]|Input should", said)
