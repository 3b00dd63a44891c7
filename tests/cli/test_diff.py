from datetime import date

from hypothesis import given

from keeper.brightline.build.advancement import with_award, with_scale
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content.bestiary import bestiary
from keeper.sharing.compare import compare
from keeper.storage.files import save
from tests.makers import arclight, dana_holt, heroes

TODAY = date(2026, 10, 14)


def test_diff_prices_the_build_and_keeps_play_apart(command, tmp_path):
    old = dana_holt()
    new = old.but(
        powers=[old.powers[0].but(rank=7), *old.powers[1:]],
        status={"dinged": 2},
        private_notes="psst",
    )
    for name, hero in (("old", old), ("new", new)):
        save(tmp_path / name, hero)
    status, output, _ = command("diff", tmp_path / "old", tmp_path / "new")
    build, play, other = output.split("\n\n")
    assert status == 1
    assert "Protection 6 → 7, +1 point\n" in build
    assert "Evade + Durability is now 21, over the cap of 20" in build
    assert (play, other) == ("In play\n  Dinged 0 → 2", "Other\n  Private notes added\n")
    assert command("diff", tmp_path / "old", tmp_path / "old") == (0, "No differences.\n", "")
    assert command("diff", tmp_path / "old", tmp_path / "none")[0] == 2


def test_a_suite_member_is_priced_by_what_it_does_to_the_suite():
    old = arclight()
    new = old.but(
        powers=[old.powers[0].but(rank=9, limits=["tiring", "wild"], boosts=[]), old.powers[1]]
    )
    assert compare(old, new).build[0] == "Blast 10 → 9, gains Wild, loses Sure-Shot"


def test_villains_compare_by_their_figures():
    old = bestiary()["ghostlight"]
    new = old.but(
        defences=old.defences.but(guard=7), attacks=[old.attacks[0].but(rank=9), *old.attacks[1:]]
    )
    assert compare(old, new).lines == ["Guard 6 → 7", "Attacks: “Bite of Light”: Rank 8 → 9"]


@given(heroes(), heroes())
def test_heroes_that_differ_are_never_called_the_same(one, other):
    assert not compare(one, one).lines
    for field, value in other:
        if field != "id" and value != getattr(one, field):
            assert compare(one, one.but(**{field: value})).lines


def test_the_advancement_log_dates_scale_and_awards_have_their_own_ledger_line():
    hero = with_scale(with_scale(dana_holt(), 11, TODAY), 12, TODAY)
    assert [(each.date, each.scale) for each in hero.advancement] == [("2026-10-14", (10, 12))]
    assert with_scale(hero, 10, TODAY) == dana_holt()
    ledger = sheet_of(with_award(hero, 3, "The ferry", TODAY)).ledger
    assert [(each.label, each.points) for each in ledger.allowance] == [
        ("Build points", 180),
        ("Awarded by the GM (house rule)", 3),
    ]
    assert ledger.left == 33
