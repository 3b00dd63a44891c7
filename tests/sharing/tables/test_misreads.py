"""Cells that could be read in two ways give the right villain, or a message at their row."""

import pytest

from keeper.brightline.model.villain import Villain
from keeper.core.errors import KeeperError
from keeper.sharing.tables.importing import plan_for
from keeper.sharing.tables.roster import roster_in
from keeper.storage.files import load

HEADER = "Name,Evade,Guard,Vigor,Durability,Nerve,Initiative"
BO = "Bo,1,2,3,4,5,6"


def read(headings, cells, more="", there=None):
    return plan_for(roster_in(f"{HEADER},{headings}\n{BO},{cells}\n{more}"), there or {})[0]


def attacks_of(row):
    return [(e.name, e.bonus, e.rank) for e in row.villain.attacks]


@pytest.mark.parametrize(
    ("cell", "attacks", "remark"),
    [
        ("Bite 6 (+5)", [("Bite", 5, 6)], "The 6 of “Bite 6” is read as its rank"),
        ("AK 47 +5, ranged", [], "far beyond Scale 10"),
        ("Colt 45 +5", [], "stays in the name"),
        ("Colt 45 +5, rank 4", [("Colt 45", 5, 4)], ""),
        ("Rifle +8, DC 12", [("Rifle", 8, -3)], "DC 12 gives Rifle rank −3"),
        ("Bomb (area, rank 5)", [("Bomb", 0, 5)], "no number of targets has 6"),
        ("Stun Gun +5, rank 6, Vigor: Dazed > Stunned", [], "Keeper knows are Dinged, Rattled"),
        ("Gas +5, rank 6, Vigor: Impaired > Stunned", [], "kept as an action"),
        ("Gas +5, rank 6, affliction", [], "kept as an action"),
        ("Slam +6, damage +8", [("Slam", 6, 8)], ""),
        ("Slam +6 damage +8", [("Slam", 6, 8)], ""),
        ("Slam +6,\nrank 8", [("Slam", 6, 8)], ""),
    ],
)
def test_an_attack_is_read_rightly_or_its_row_says_why_not(cell, attacks, remark):
    row = read("Attack", f'"{cell}"')
    assert (attacks_of(row), len(row.villain.actions)) == (attacks, 0 if attacks else 1)
    assert remark in " ".join(row.remarks)


def test_a_high_scale_allows_a_high_rank_at_the_end_of_a_name():
    assert attacks_of(read("Scale,Attack", "18,Stomp 24 (+9)")) == [("Stomp", 9, 24)]


@pytest.mark.parametrize(
    ("headings", "cells", "attacks"),
    [
        ("Weapon,Atk,Dmg", "Blast,8,10", [("Blast", 8, 10)]),
        ("Attack,Weapon,Dmg", "+8,Blast,10", [("Blast", 8, 10)]),
        (
            "Bonus,Rank,Attack,Bonus,Rank,Attack",
            "3,4,Fist,8,9,Gun",
            [("Fist", 3, 4), ("Gun", 8, 9)],
        ),
        ("Attack,Bonus,Rank,Effect", "Gas,5,6,affliction", []),
    ],
)
def test_each_column_goes_to_its_own_attack(headings, cells, attacks):
    assert attacks_of(read(headings, cells)) == attacks


def test_columns_whose_attack_is_unclear_are_refused():
    with pytest.raises(KeeperError, match="A bonus comes before its attack's name"):
        read("Bonus,Rank,Attack,Bonus,Rank,Range,Attack", "3,4,Fist,8,9,ranged,Gun")


@pytest.mark.parametrize(
    ("heading", "odd", "usual"), [("Immune to", "fire", "energy"), ("Emblem", "a big W", "skull")]
)
def test_an_unknown_word_is_treated_alike_whatever_other_rows_hold(heading, odd, usual):
    row = read(heading, odd)
    assert row == read(heading, odd, f"Jo,1,2,3,4,5,6,{usual}")
    assert (row.problems, f"“{odd}”" in row.remarks[0]) == ((), True)


def test_an_unknown_immunity_clears_nothing(tmp_path):
    there = {tmp_path: Villain(name="Bo", immune_to=["mental"])}
    assert read("Immune to", "fire", there=there).villain.immune_to == ("mental",)


def test_markdown_breaks_divide_attacks_and_strikes_are_said():
    text = f"{HEADER},Attack\n---,---\n~~Bo~~,1,2,3,4,5,6,Zap +8 rank 9<BR>Bop +2 rank 3"
    (row,) = plan_for(roster_in(text.replace(",", "|")), {})
    assert (row.name, attacks_of(row)) == ("Bo", [("Zap", 8, 9), ("Bop", 2, 3)])
    assert "struck out" in row.remarks[0]


def test_refusals_name_their_real_cause():
    with pytest.raises(KeeperError, match="no column for Evade"):
        roster_in("Name,Attack,Bonus,Rank\nBo,Zap,10,12")
    assert "has two numbers" in read("Protection", "12 (15 flying)").problems[0]


def test_a_sideways_table_may_have_any_word_in_its_corner():
    text = "Stat,Ice,Fire,\n" + "".join(f"{each},1,2,\n" for each in HEADER.split(",")[1:])
    assert [each.villain.name for each in plan_for(roster_in(text), {})] == ["Ice", "Fire"]


def test_a_villain_imported_by_command_can_be_renamed_in_an_export(command, tmp_path):
    (table := tmp_path / "r.csv").write_text(f"{HEADER}\n{BO}")
    command("import", table, "--into", into := tmp_path / "v")
    command("export", into, "-o", out := tmp_path / "out.csv")
    out.write_bytes(out.read_bytes().replace(b'"Bo"', b'"Jo"'))
    command("import", out, "--into", into, "--update")
    assert [load(each).name for each in into.glob("*.json")] == ["Jo"]
