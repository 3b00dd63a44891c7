from hypothesis import given

from keeper.core.merging import merged
from keeper.sharing.updates import Update
from keeper.storage.sendings import as_received, as_sent
from tests.makers import dana_holt, heroes, make_hero, make_power


@given(heroes(), heroes())
def test_one_sides_changes_are_taken_whole(base, changed):
    assert merged(base, base, changed) == merged(base, changed, base) == changed


def test_changes_to_different_things_are_joined_and_a_clash_goes_to_them():
    blast, swim, leap = (
        make_power("blast", 5, limits=["fading"]),
        make_power("swim"),
        make_power("leap"),
    )
    blast, swim, leap = (each.but(active=True, id=each.power) for each in (blast, swim, leap))
    base = dana_holt().but(powers=[blast, swim], abilities={"aim": 1, "grit": 1})
    mine = base.but(powers=[blast.but(faded=2), swim, leap], abilities={"aim": 2, "grit": 2})
    theirs = base.but(powers=[blast.but(rank=6)], abilities={"aim": 3, "grit": 1})

    joined = merged(base, mine, theirs)

    assert joined.powers == (blast.but(rank=6, faded=2), leap)
    assert joined.abilities == {"aim": 3, "grit": 2}


def test_two_entries_of_one_day_are_both_kept():
    base = make_hero()
    mine, theirs = (
        base.but(story={"journal": [{"date": "2030-01-01", "text": e, "id": e}]}) for e in "ab"
    )

    assert sorted(each.text for each in merged(base, mine, theirs).story.journal) == ["a", "b"]


def test_an_update_keeps_two_typed_entries_of_one_day_though_their_ids_are_alike(tmp_path):
    own, path = make_hero(id="hero"), tmp_path / "hero.json"
    mine, theirs = (
        hero.but(story={"journal": [{"date": "2030-01-01", "text": text}]})
        for hero, text in ((own, "a"), (as_received(as_sent(own, path)), "b"))
    )
    assert mine.story.journal[0].id == theirs.story.journal[0].id

    update = Update(mine, as_sent(theirs), path)

    assert sorted(each.text for each in update.result({}).story.journal) == ["a", "b"]
