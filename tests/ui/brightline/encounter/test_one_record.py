"""A hero has one record, whichever encounters, campaigns and copies there are."""

import shutil

import pytest

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.status import Status
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import TakeRest
from keeper.storage import files
from keeper.storage.campaigns import start_campaign
from keeper.storage.files import load, save
from keeper.storage.safe_write import FileError
from keeper.storage.sendings import as_sent
from tests.makers import archetype_hero, dummy


def hero(name="Ada", **fields):
    return archetype_hero("brick", name).but(id=name.lower(), **fields)


def encounter(name, *heroes):
    made = Encounter(name=name, id=name.lower())
    for each in heroes:
        made = lineup.join(made, each, from_file=True)
    return lineup.join(made, dummy())


@pytest.fixture
def harbour(keeper):
    """A campaign with Ada and Bea, and two encounters prepared for them. Docks is open."""
    folder = keeper.library / "Harbour"
    start_campaign(folder, Campaign(name="Harbour", id="harbour"))
    party = [hero("Ada"), hero("Bea")]
    for each in (*party, encounter("Docks", *party), encounter("Roof", *party)):
        keeper.keep(each, "Harbour")
    keeper.start(folder / "Docks.json")
    return folder


def go_to(keeper, path):
    keeper.list_again()
    session = keeper.window.session
    session.navigator.show(session.documents.open(path))
    keeper.settle()


def ding(keeper, times):
    """Give the selected combatant, or the hero of the sheet, that much Dinged."""
    keeper.step("Dinged", times)


def wrap_up(keeper, points=0):
    keeper.click("Wrap up")
    keeper.step("Points for each hero", points)
    keeper.click("Wrap up")


def standing(path):
    kept = load(path)
    return kept.status.dinged, sum(each.points for each in kept.advancement)


def ada_here(keeper):
    return keeper.value.heroes[0].status


def test_a_prepared_encounter_follows_its_heroes_files_and_is_not_rewritten(keeper, harbour):
    before = (harbour / "Docks.json").read_bytes()
    save(harbour / "Ada.json", hero(scale=11, status=Status(dinged=2)), overwrite=True)
    keeper.list_again()
    assert (keeper.value.heroes[0].character.scale, ada_here(keeper).dinged) == (11, 2)
    keeper.quit()
    assert (harbour / "Docks.json").read_bytes() == before


def test_the_sheet_shows_and_changes_the_fight_and_undo_takes_that_back(keeper, harbour):
    ding(keeper, 2)
    go_to(keeper, harbour / "Ada.json")
    assert keeper.value.status.dinged == 2
    assert "In “Docks”" in keeper.words
    ding(keeper, 1)
    keeper.window.session.documents.save_all()
    assert load(harbour / "Docks.json").heroes[0].status.dinged == 3
    assert standing(harbour / "Ada.json") == (0, 0)
    keeper.pick("Undo")
    keeper.click("Go to the fight")
    assert ada_here(keeper).dinged == 2


def test_a_change_of_build_in_mid_fight_goes_to_the_file_without_the_harm(keeper, harbour):
    ding(keeper, 2)
    go_to(keeper, harbour / "Ada.json")
    keeper.page.document.apply("Scale", lambda ada: ada.but(scale=12))
    assert (keeper.saved.scale, keeper.saved.status.dinged) == (12, 0)
    keeper.click("Go to the fight")
    assert (keeper.value.heroes[0].character.scale, ada_here(keeper).dinged) == (12, 2)


def test_the_fight_survives_a_restart_and_the_sheet_finds_it_unopened(keeper, harbour):
    ding(keeper, 2)
    keeper.quit()
    keeper.start(harbour / "Ada.json")
    assert keeper.value.status.dinged == 2


def test_reset_hands_nothing_back(keeper, harbour):
    ding(keeper, 2)
    keeper.click("More")
    keeper.pick("Reset for another table")
    keeper.click("Reset, and keep the party")
    assert (ada_here(keeper).dinged, keeper.value.holds_heroes) == (0, False)
    go_to(keeper, harbour / "Ada.json")
    assert keeper.value.status.dinged == 0


def test_wrapping_up_a_second_prepared_encounter_adds_to_the_first(keeper, harbour):
    ding(keeper, 3)
    wrap_up(keeper)
    go_to(keeper, harbour / "Roof.json")
    assert ada_here(keeper).dinged == 3
    ding(keeper, 1)
    wrap_up(keeper)
    assert standing(harbour / "Ada.json") == (4, 0)


def test_a_second_fight_goes_on_from_one_that_was_not_wrapped_up(keeper, harbour):
    ding(keeper, 3)
    go_to(keeper, harbour / "Roof.json")
    assert "“Docks” hasn't been wrapped up" in keeper.words
    ding(keeper, 1)
    wrap_up(keeper, 2)
    go_to(keeper, harbour / "Docks.json")
    wrap_up(keeper, 1)
    assert standing(harbour / "Ada.json") == (4, 3)


def test_going_on_keeps_the_harm_and_who_rolls_real_dice(keeper, harbour):
    ding(keeper, 2)
    heroes = [each.key for each in keeper.value.heroes]
    keeper.page.controller.set_for_each("Real dice", heroes, real_dice=True)
    keeper.wrap_up(ends=False, saves=False, then="Roof")
    assert keeper.value.name == "Roof"
    assert [(e.status.dinged, e.real_dice) for e in keeper.value.heroes] == [(2, True), (0, True)]


def test_points_are_given_once_after_a_repeat_an_undo_and_a_redo(keeper, harbour):
    ding(keeper, 1)
    wrap_up(keeper, 3)
    wrap_up(keeper, 3)
    assert standing(harbour / "Ada.json") == (1, 3)
    keeper.pick("Undo")
    assert standing(harbour / "Ada.json") == (0, 0)
    keeper.pick("Redo")
    assert standing(harbour / "Ada.json") == (1, 3)
    keeper.pick("Undo")
    wrap_up(keeper, 3)
    assert standing(harbour / "Ada.json") == (1, 3)
    assert "Docks" not in (harbour / "Ada.json").read_text("utf-8")


def test_a_file_that_cannot_be_written_is_named_and_gets_its_points_once(
    keeper, harbour, monkeypatch
):
    whole_file = files.whole_file

    def refusing(path, **how):
        if path.name == "Bea.json":
            raise FileError(path, "It is read-only.")
        return whole_file(path, **how)

    ding(keeper, 1)
    with monkeypatch.context() as patch:
        patch.setattr(files, "whole_file", refusing)
        wrap_up(keeper, 3)
        assert "Bea was given nothing" in keeper.words
        keeper.click("OK")
    keeper.window.session.documents.save_all()
    assert [standing(harbour / f"{e}.json") for e in ("Ada", "Bea")] == [(1, 3), (0, 0)]
    wrap_up(keeper, 3)
    assert [standing(harbour / f"{e}.json") for e in ("Ada", "Bea")] == [(1, 3), (0, 3)]


def test_a_kill_before_the_encounter_is_saved_doubles_nothing(keeper, harbour):
    ding(keeper, 2)
    mid_fight = keeper.saved
    wrap_up(keeper, 3)
    keeper.quit()
    save(harbour / "Docks.json", mid_fight, overwrite=True)
    keeper.start(harbour / "Docks.json")
    wrap_up(keeper, 3)
    assert standing(harbour / "Ada.json") == (2, 3)


def test_undo_keeps_what_a_sync_wrote_since_and_follows_a_renamed_file(keeper, harbour):
    ding(keeper, 2)
    wrap_up(keeper, 3)
    save(harbour / "Ada.json", load(harbour / "Ada.json").but(notes="Synced"), overwrite=True)
    (harbour / "Bea.json").rename(harbour / "Beatrice.json")
    keeper.list_again()
    keeper.pick("Undo")
    assert (standing(harbour / "Ada.json"), load(harbour / "Ada.json").notes) == ((0, 0), "Synced")
    assert standing(harbour / "Beatrice.json") == (0, 0)


def test_a_copy_of_the_campaign_changes_only_its_own_heroes(keeper, harbour):
    shutil.copytree(harbour, copy := keeper.library / "Fridays")
    go_to(keeper, copy / "Docks.json")
    ding(keeper, 2)
    keeper.click("Wrap up")
    assert "change in Fridays" in keeper.words
    keeper.step("Points for each hero", 3)
    keeper.click("Wrap up")
    assert (standing(copy / "Ada.json"), standing(harbour / "Ada.json")) == ((2, 3), (0, 0))


def test_a_trashed_hero_is_asked_about_and_never_found_in_another_campaign(keeper, harbour):
    shutil.copytree(harbour, other := keeper.library / "Fridays")
    ding(keeper, 2)
    (harbour / "Ada.json").unlink()
    keeper.list_again()
    assert "There is no file for Ada in Harbour." in keeper.words
    keeper.click("Wrap up")
    assert keeper.top.windowTitle() == "Which file is Ada?"
    keeper.click("Choose")
    keeper.step("Points for each hero", 3)
    keeper.click("Wrap up")
    assert (standing(harbour / "Ada.json"), standing(other / "Ada.json")) == ((2, 3), (0, 0))


def test_of_two_files_of_one_hero_the_one_that_is_chosen_is_used(keeper, harbour):
    (harbour / "Old").mkdir()
    save(twin := harbour / "Old" / "Twin.json", hero(scale=7))
    keeper.list_again()
    assert "can't tell which file in Harbour is Ada" in keeper.words
    keeper.click("Choose…")
    keeper.type("Search", "Twin")
    keeper.click("Choose")
    assert keeper.value.heroes[0].character.scale == 7
    wrap_up(keeper, 1)
    assert (standing(twin), standing(harbour / "Ada.json")) == ((0, 1), (0, 0))


def test_a_newer_file_dropped_on_the_encounter_updates_its_hero(keeper, harbour, tmp_path):
    save(sent := tmp_path / "ada.json", as_sent(hero()).but(scale=11))
    keeper.drop(sent)
    assert keeper.top.windowTitle() == "Update Ada in Harbour"
    keeper.click("Update")
    assert [(e.name, e.character.scale) for e in keeper.value.heroes] == [("Ada", 11), ("Bea", 10)]


def test_a_players_file_updates_the_hero_of_the_campaign_in_sight(keeper, harbour, tmp_path):
    shutil.copytree(harbour, other := keeper.library / "Fridays")
    save(sent := tmp_path / "ada.json", as_sent(hero()).but(scale=11))
    keeper.list_again()
    keeper.will_pick(sent)
    keeper.pick("Open")
    keeper.click("Update")
    assert (keeper.saved.scale, keeper.page.document.path.parent) == (11, harbour)
    assert load(other / "Ada.json").scale == 10


def test_add_names_the_campaign_and_copies_in_a_hero_from_another(keeper, harbour):
    start_campaign(keeper.library / "Fridays", Campaign(name="Fridays"))
    original = keeper.keep(hero("Cy"), "Fridays")
    keeper.list_again()
    keeper.click("Add…")
    keeper.type(keeper.top.list.search, "Cy")
    row = keeper.top.list.current
    assert (row.tag, "Adds a copy to Harbour" in row.about) == ("Hero in Fridays", True)
    keeper.click("Add", "Close")
    wrap_up(keeper, 2)
    assert (standing(harbour / "Cy.json"), standing(original)) == ((0, 2), (0, 0))


@pytest.mark.parametrize(("answer", "dinged"), [("Keep it, and remove", 2), ("Forget it", 0)])
def test_a_hero_who_leaves_in_mid_fight_can_keep_their_harm(keeper, harbour, answer, dinged):
    ding(keeper, 2)
    keeper.click("Manage")
    keeper.pick("Remove")
    keeper.click(answer)
    assert [each.name for each in keeper.value.heroes] == ["Bea"]
    assert standing(harbour / "Ada.json") == (dinged, 0)


def test_a_new_session_for_everyone_reaches_a_fight_that_was_left_open(keeper, harbour):
    ding(keeper, 2)
    go_to(keeper, harbour / "campaign.json")
    keeper.click("Give everyone…", "A New Session", "Give")
    go_to(keeper, harbour / "Docks.json")
    assert ada_here(keeper).dinged == 0


def test_the_commands_show_a_hero_as_their_fight_has_them(keeper, harbour, command):
    ding(keeper, 2)
    keeper.quit()
    assert '"dinged": 2' in command("show", harbour / "Ada.json", "--json")[1]


def test_a_fight_that_the_party_has_left_says_so(keeper, harbour):
    keeper.click("Roll Initiative", "Roll")
    go_to(keeper, harbour / "Roof.json")
    ding(keeper, 1)
    go_to(keeper, harbour / "Docks.json")
    assert "The party has gone on from this fight" in keeper.words


def test_trashing_a_fight_that_holds_harm_asks_first(keeper, harbour):
    ding(keeper, 2)
    keeper.on_file(harbour / "Docks.json", "Move to the trash")
    assert "lose the harm and Shine from it: Ada" in keeper.words
    keeper.click("Trash it anyway")
    assert not (harbour / "Docks.json").exists()
    keeper.on_file(harbour / "Roof.json", "Move to the trash")
    assert not (harbour / "Roof.json").exists()


def test_a_new_players_file_is_copied_into_the_campaign_in_sight(keeper, harbour, tmp_path):
    save(sent := tmp_path / "cy.json", hero("Cy"))
    keeper.will_pick(sent)
    keeper.pick("Open")
    keeper.click("Copy into Harbour")
    assert keeper.page.document.path == harbour / "Cy.json"
    assert keeper.window.session.documents.at(sent) is None


def test_an_older_file_changes_nothing_unless_it_is_taken_as_it_is(keeper, harbour, tmp_path):
    save(old := tmp_path / "old.json", as_sent(hero(), harbour / "Ada.json"))
    save(harbour / "Ada.json", hero(scale=12), overwrite=True)
    keeper.will_pick(old)
    keeper.pick("Open")
    assert "old.json has nothing new. This is the Ada in Harbour." in keeper.words
    assert keeper.page.document.path == harbour / "Ada.json"
    assert keeper.window.session.documents.at(old) is None
    keeper.click("Compare…")
    assert "takes their changes" not in keeper.words
    assert not keeper.find("Update").isEnabled()
    keeper.click("Keep my own changes", "Update")
    assert keeper.saved.scale == 10


def test_a_one_click_attack_works_on_the_sheet_of_a_hero_in_a_fight(keeper, harbour):
    ding(keeper, 2)
    go_to(keeper, harbour / "Ada.json")
    keeper.click("Target: none")
    keeper.pick("Choose a target")
    keeper.click("Show every villain")
    keeper.type("Search targets", "ghost")
    keeper.click("Choose")
    keeper.will_roll(15, 20, 15, 20)
    keeper.click("Attack: Strike", "Attack again")
    assert "Ghostlight: Dinged 2" in keeper.words
    assert keeper.value.status.dinged == 2
    keeper.click("Undo this roll")
    assert "Ghostlight: Dinged 1" in keeper.words
    keeper.window.session.documents.save_all()
    assert standing(harbour / "Ada.json") == (0, 0)
    keeper.click("Go to the fight")
    assert ada_here(keeper).dinged == 2
    assert [each.name for each in keeper.value.combatants] == ["Ada", "Bea", "Dummy"]


def test_the_log_tells_of_a_rest_in_a_sentence(keeper, harbour):
    keeper.page.controller.play.act("Catch Your Breath", TakeRest(rest="catch-your-breath"))
    assert keeper.value.log[0].text == "There is time to Catch Your Breath."


def test_a_sent_file_is_offered_again_but_not_by_a_click_on_its_row(keeper, harbour, tmp_path):
    save(sent := tmp_path / "night two.json", hero(notes="New"))
    for _ in range(2):
        keeper.will_pick(sent)
        keeper.pick("Open")
        keeper.click("Just look")
    tree = keeper.window.workspace.library.tree
    listed = tree.files.summaries[str(sent)]
    assert (listed.title, tree.detail_of(listed)) == ("Ada", "night two.json")
    go_to(keeper, harbour / "Bea.json")
    keeper.click_in_library(sent)
    assert (keeper.top, keeper.page.document.path) == (keeper.window, sent)


def test_a_file_with_nothing_new_can_still_be_looked_at(keeper, harbour, tmp_path):
    save(sent := tmp_path / "same.json", as_sent(hero(), harbour / "Ada.json"))
    keeper.will_pick(sent)
    keeper.pick("Open")
    assert keeper.page.document.path == harbour / "Ada.json"
    keeper.click("Compare…", "Just look")
    assert keeper.page.document.path == sent
    assert "This file is outside Harbour" in keeper.words


def test_a_sent_file_closes_once_it_is_copied_in(keeper, harbour, tmp_path):
    save(sent := tmp_path / "cy.json", hero("Cy"))
    keeper.will_pick(sent)
    keeper.pick("Open")
    keeper.window.session.navigator.copies_wanted.emit(harbour, [sent])
    assert load(harbour / "Cy.json").name == "Cy"
    assert keeper.window.session.documents.at(sent) is None


def test_a_second_wrap_up_says_that_it_gave_nothing(keeper, harbour):
    ding(keeper, 1)
    wrap_up(keeper, 2)
    assert "are up to date" in keeper.words
    wrap_up(keeper, 2)
    assert "nobody was given anything more" in keeper.words


def test_a_second_wrap_up_says_how_many_points_were_had_and_how_to_change_them(keeper, harbour):
    wrap_up(keeper, 2)
    keeper.open_wrap_up()
    keeper.step("Points for each hero", 3)
    assert "Has had 2 points for this fight already" in keeper.words
    assert keeper.words.count("Undo the Wrap up, or use “+ Award points”") == 1


@pytest.mark.parametrize("on_sheet", [True, False])
def test_healing_starts_by_getting_the_fallen_up(keeper, on_sheet):
    folder = keeper.library / "Harbour"
    start_campaign(folder, Campaign(name="Harbour", id="harbour"))
    healer = archetype_hero("mystic", "Vesper", status={"dinged": 1}).but(id="vesper")
    fallen = hero(status={"dinged": 3, "conditions": ["down"]})
    for each in (healer, fallen, encounter("Docks", healer, fallen)):
        keeper.keep(each, "Harbour")
    keeper.start(folder / ("Vesper.json" if on_sheet else "Docks.json"))
    if on_sheet:
        keeper.click("Heal: Healing")
    else:
        keeper.click("Actions")
        keeper.pick("Healing")
    assert keeper.find("End Down").isChecked()
    keeper.click("Heal")
    assert "Ada is no longer Down. Vesper" in keeper.words
