"""A path alone is not a character, and neither is an id alone."""

import json
import os
import shutil
from datetime import date
from pathlib import Path

import pytest

from keeper.brightline.build.advancement import with_award
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.storage.file_format import encode
from keeper.storage.files import load, save
from keeper.storage.history_index import history_of, moving_history
from keeper.storage.sendings import as_received, as_sent
from tests.makers import dana_holt, link, make_hero, make_power, without_lineage

DANA = dana_holt(id="dana")
CONFLICT_COPIES = [
    "Dana Holt (Sam's conflicted copy 2026-12-30).json",
    "Dana Holt.sync-conflict-20261230-101500-ABCDEFG.json",
    "Dana Holt (In Konflikt stehende Kopie von Sam 2026-12-30).json",
    "Dana Holt-DESKTOP-7K2.json",
    "Dana Holt (1).json",
    "Dana Holt 2.json",
]


def rename(keeper, path, name):
    keeper.on_file(path, "Rename")
    keeper.type("Name", name)
    keeper.click("Rename")
    keeper.list_again()


def test_harm_goes_to_its_own_file_when_a_copy_shares_the_id(keeper):
    dana = keeper.keep(DANA)
    save(twin := dana.with_name("Twin.json"), DANA.but(name="Twin"))
    roof = keeper.keep(Encounter(name="Roof"))
    keeper.start(roof).drop(twin, dana)
    keeper.click_in_library(keeper.keep(Encounter(name="Alley")))
    keeper.drop(dana, twin)
    keeper.step("Dinged", 2)

    keeper.wrap_up(ends=False, saves=False, then="Roof")
    keeper.wrap_up(ends=False)

    assert [(e.name, e.status.dinged) for e in keeper.value.combatants] == [
        ("Twin", 0),
        ("Dana Holt", 2),
    ]
    assert (load(dana).status.dinged, load(twin).status.dinged) == (2, 0)


def test_a_deleted_copys_harm_is_never_written_to_the_original(keeper):
    dana = keeper.keep(DANA)
    save(twin := dana.with_name("Twin.json"), DANA.but(name="Twin"))
    keeper.start_with(Encounter(name="Alley")).drop(twin)
    keeper.step("Dinged")
    twin.unlink()
    keeper.list_again()

    keeper.open_wrap_up()

    assert "Which file is Twin?" in keeper.words
    keeper.type("Search", "Not now")
    keeper.click("Choose")
    assert "Twin: has no file here, so is given nothing" in keeper.words
    keeper.click("End the scene", "Wrap up")
    assert "Nothing was written for Twin" in keeper.words
    assert (load(dana), keeper.saved.get(1).status.dinged) == (DANA, 1)


def test_a_hero_joins_once(keeper):
    dana = keeper.keep(DANA)
    keeper.start_with(Encounter(name="Alley")).drop(dana, dana)
    keeper.drop(dana.parent)

    assert "Dana Holt is here already." in keeper.words
    assert [each.name for each in keeper.value.combatants] == ["Dana Holt"]


def test_a_hero_whose_file_has_only_just_arrived_is_asked_about_on_leaving_hurt(keeper):
    keeper.start_with(Encounter(name="Alley")).drop(dana := keeper.keep(DANA))
    keeper.step("Dinged")
    keeper.click("Manage")
    keeper.pick("Remove")
    keeper.click("Keep it, and remove")

    assert (load(dana).status.dinged, keeper.value.combatants) == (1, ())


def test_a_second_copy_in_an_older_encounter_gets_a_file_of_its_own(keeper):
    dana = keeper.keep(DANA)
    twice = lineup.join(Encounter(name="Alley"), DANA, 2)
    older = json.loads(encode(twice.changing_status(2, lambda status: status.gaining("dinged"))))
    for each in older["combatants"]:
        del each["from_file"]
        each["source"] = "Heroes/Dana Holt.json"
    (alley := keeper.library / "Alley.json").write_text(json.dumps(older | {"version": 1}))
    keeper.start(alley)

    keeper.open_wrap_up()
    assert "Which file is Dana Holt 2?" in keeper.words
    keeper.type("Search", "Save as a new hero")
    keeper.click("Choose")
    keeper.click("End the scene")
    assert "Nothing will change." in keeper.words

    second = load(dana.with_name("Dana Holt 2.json"))
    assert (load(dana), second.status.dinged) == (DANA, 1)
    assert second.id not in ("", DANA.id)


def test_a_typed_hero_with_no_id_keeps_their_encounter_and_history_through_a_rename(keeper):
    typed = keeper.keep(make_hero("Kestrel"))
    keeper.start(alley := keeper.keep(Encounter(name="Alley"))).drop(typed)
    keeper.step("Dinged")

    rename(keeper, typed, "Talon")

    assert [each.name for each in keeper.versions][-1] == "Kestrel"
    keeper.click_in_library(alley)
    keeper.wrap_up(ends=False)
    assert load(typed.with_name("Talon.json")).status.dinged == 1


@pytest.mark.parametrize("old_id", ["old", ""])
def test_a_new_villain_does_not_inherit_a_trashed_namesakes_history(keeper, old_id):
    path = keeper.keep(Villain(name="Boss", id=old_id, private_notes="Her father"))
    keeper.start().on_file(path, "Move to the trash")
    keeper.keep(new := Villain(name="Boss", id=old_id and "new", scale=3))

    keeper.click_in_library(path)
    keeper.page.document.keep_version()

    assert keeper.versions == [new]
    assert keeper.page.document.file.last_known(new) is None


def test_history_comes_back_out_of_the_trash(keeper):
    keeper.start(path := keeper.keep(DANA)).step("Dinged")
    keeper.on_file(path, "Move to the trash")
    keeper.press("Ctrl+Z")
    keeper.click_in_library(path)

    assert [each.status.dinged for each in keeper.versions] == [1, 0]


def test_someone_overwritten_by_another_character_can_be_got_back(keeper):
    keeper.start(path := keeper.keep(DANA)).step("Dinged")
    played = keeper.saved
    keeper.quit()
    save(path, make_hero("Kestrel", id="k"), overwrite=True)

    keeper.start().wait_for(lambda: "this file held someone else: Dana Holt" in keeper.words)
    assert keeper.versions == []
    keeper.click("Get them back as a copy")

    assert keeper.saved == played


@pytest.mark.parametrize("hero", [DANA, DANA.but(id="")], ids=["id", "no id"])
@pytest.mark.parametrize("to", ["Heroes/dana holt.json", "Retired/Old friend.json"])
def test_history_follows_a_move_made_outside_but_not_a_copy(keeper, hero, to):
    keeper.start(path := keeper.keep(hero)).step("Dinged")
    keeper.quit()
    (moved := keeper.library / to).parent.mkdir(exist_ok=True)
    path.rename(moved)
    shutil.copy(moved, copy := keeper.library / "Copy.json")

    assert [each.status.dinged for each in keeper.start(moved).versions] == [1, 0]
    keeper.click_in_library(copy)
    assert keeper.versions == []


def test_history_follows_a_change_of_case_on_a_drive_that_ignores_case(tmp_path, monkeypatch):
    def as_on_disk(path, **_):
        path = Path(path)
        alike = [e for e in path.parent.glob("*") if e.name.lower() == path.name.lower()]
        return str(alike[0] if alike else path)

    monkeypatch.setattr(os.path, "realpath", as_on_disk)
    save(path := tmp_path / "dana.json", DANA)
    history_of(path, DANA).take(DANA)

    new, followed = moving_history(path, lambda: path.rename(tmp_path / "Dana.json"))

    assert (followed, history_of(new, DANA).last_good()[1]) == (True, DANA)


@pytest.mark.parametrize("name", CONFLICT_COPIES)
def test_a_conflict_copy_is_marked_and_never_taken_for_the_original(keeper, tmp_path, name):
    dana = keeper.keep(DANA)
    os.utime(dana, (1, 1))
    save(copy := dana.with_name(name), DANA.but(scale=9))
    save(mailed := tmp_path / "mailed.json", DANA.but(scale=11))

    plain, marked = keeper.start().listed
    assert plain == "Dana Holt"
    assert marked in ("Dana Holt (conflict copy)", "Dana Holt (copy)", "Dana Holt (2)")
    keeper.drop(mailed)
    keeper.click("Theirs", "Update")
    assert (keeper.saved.scale, load(dana).scale, load(copy).scale) == (11, 11, 9)
    keeper.click_in_library(keeper.keep(Encounter(name="Alley")))
    keeper.drop(dana.parent)
    assert [each.character.scale for each in keeper.value.combatants] == [11]
    assert keeper.page.controller.files.found() == {1: (dana, load(dana))}


@pytest.mark.parametrize(
    ("choice", "scales"),
    [("Keep the original", [10]), ("Use the copy", [9]), ("Keep both", [9, 10])],
)
def test_a_conflict_copy_that_arrives_is_compared_and_settled(keeper, choice, scales):
    keeper.start(dana := keeper.keep(DANA))
    save(dana.with_name(CONFLICT_COPIES[0]), DANA.but(scale=9))
    keeper.list_again()

    keeper.click("Compare and settle…")
    assert "Scale 10 → 9" in keeper.words
    keeper.click(choice)
    keeper.list_again()

    left = [load(each) for each in dana.parent.iterdir()]
    assert sorted(each.scale for each in left) == scales
    assert len({each.id for each in left}) == len(left)
    assert "There is a copy" not in keeper.words


def test_namesakes_with_their_own_ids_are_not_copies(keeper):
    for each in ("a", "b"):
        keeper.keep(Villain(name="Guard", id=each))
        keeper.keep(Villain(name="Thug"))

    keeper.start()

    assert not any(each.is_copy for each in keeper.window.session.documents.summaries_of())


def test_however_it_is_linked_a_hero_is_listed_once(keeper, tmp_path):
    dana = keeper.keep(DANA)
    link(tmp_path / "link", keeper.library)
    link(keeper.library / "Again", dana.parent)
    link(keeper.library / "alias.json", dana)

    keeper.start(tmp_path / "link" / "Heroes" / dana.name)

    assert keeper.page.document.path == dana
    assert [each.path for each in keeper.window.session.documents.summaries_of()] == [str(dana)]


@pytest.mark.parametrize("has_history", [True, False])
def test_an_update_takes_the_players_changes_and_keeps_the_gms(keeper, tmp_path, has_history):
    def send(hero):
        save(mailed := tmp_path / "mailed.json", as_sent(hero), overwrite=True)
        keeper.drop(mailed)

    received = as_received(as_sent(DANA))
    gms = with_award(received, 5, "The ferry", date(2026, 1, 1))
    gms = gms.but(status=gms.status.gaining("dinged", "prone"))
    players = DANA.but(powers=[*DANA.powers, make_power("swim", 2)], notes="Learnt to swim")
    keeper.start_with(received if has_history else gms)
    keeper.page.document.apply("Edit", lambda _: gms)
    awards = keeper.value.advancement

    send(players)
    assert "Added Swim 2" in keeper.words
    assert not any(each in keeper.words for each in ("The ferry", "Dinged", "All theirs"))
    keeper.click("Update")

    assert without_lineage(keeper.saved) == players.but(status=gms.status, advancement=awards)
    send(players := players.but(status=players.status.more_shine(2), notes=""))
    keeper.click("Update")
    assert (keeper.saved.status, keeper.saved.notes) == (gms.status.more_shine(2), "")
    send(players := players.but(cash_cents=500))
    keeper.click("Keep my own changes", "Update")
    assert without_lineage(keeper.saved) == players
