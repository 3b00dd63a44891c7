import pytest

from keeper.brightline.model.villain import OtherAction, Villain, VillainAttack
from keeper.printing.options import PrintOptions
from keeper.sharing.export import export
from keeper.sharing.tables.importing import plan_for
from keeper.sharing.tables.roster import roster_at
from keeper.sharing.tables.writing import as_csv, rows_of

HEADER = "Name,Evade,Guard,Durability,Vigor,Nerve,Initiative"
TERMS = {"uses": 2, "when": "ally-down", "brings": {"name": "8 Ball, now", "in_rounds": 1}}
BOSS = Villain(
    name="Boss",
    id="boss",
    attacks=[VillainAttack(name="Lash", **TERMS)],
    actions=[OtherAction(name="Howl", **TERMS)],
)


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_an_export_comes_back_whole(tmp_path, ending):
    export([BOSS], PrintOptions(), path := tmp_path / f"boss{ending}", overwrite=True)
    assert plan_for(roster_at(path), {})[0].villain == BOSS


def test_an_older_export_clears_nothing_and_an_emptied_cell_does(tmp_path):
    plain = BOSS.but(attacks=[VillainAttack(name="Lash")], actions=[OtherAction(name="Howl")])
    columns = list(zip(*rows_of([plain]), strict=True))
    older = [each for each in columns if not each[0].endswith(("uses", "when", "brings"))]
    for kept, expected in ((older, BOSS), (columns, plain)):
        (path := tmp_path / "boss.csv").write_bytes(as_csv(list(zip(*kept, strict=True))))
        assert plan_for(roster_at(path), {tmp_path: BOSS})[0].villain == expected


def test_typed_cells_are_read_or_reported(tmp_path):
    rows = [
        f"{HEADER},Action,Action uses,Action when,Action brings",
        "A,1,1,1,1,1,1,Howl,Once a scene,round start,3 Xenon in 2 rounds",
        "B,1,1,1,1,1,1,Howl,1.5,,",
        "C,1,1,1,1,1,1,Howl,,Tuesday,",
    ]
    (path := tmp_path / "typed.csv").write_text("\n".join(rows))
    good, *bad = plan_for(roster_at(path), {})
    assert good.villain.actions[0].terms == [
        "Once a scene",
        "Happens at a round's start",
        "Brings Xenon × 3 in 2 rounds",
    ]
    assert [each.problems[0][:5] for each in bad] == ["Uses:", "When:"]
