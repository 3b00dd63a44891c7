import pytest

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.status import Status
from keeper.brightline.text.party import member_of
from keeper.storage.backup import Backup, Restore
from keeper.storage.campaigns import campaign_of
from keeper.storage.files import load, save
from keeper.ui.widgets.pick_list import PickList
from tests.makers import archetype_hero, without_lineage


@pytest.fixture
def inbox(keeper):
    """A campaign is open, and Ada's file has been dropped on it from here."""
    save(sent := keeper.library.parent / "ada.json", archetype_hero("brick", "Ada").but(id="ada"))
    keeper.start().pick("Campaign…")
    keeper.type("Name", "Thursdays")
    keeper.click("Create")
    keeper.drop(sent)
    keeper.list_again()
    return sent


def ada(keeper):
    return load(next((keeper.library / "Thursdays").glob("[Aa]da*.json")))


def test_a_dropped_file_is_copied_in_and_reviewed_when_it_comes_again(keeper, inbox):
    assert without_lineage(ada(keeper)) == load(inbox)
    assert keeper.cells("The party")[0][2] == "Yes"
    save(inbox, load(inbox).but(scale=11), overwrite=True)
    keeper.drop(inbox)
    assert keeper.top is not keeper.window
    assert "Scale" in keeper.words
    assert (ada(keeper).scale, load(inbox).scale) == (10, 11)


def test_a_hero_at_another_scale_is_not_legal_for_the_table(keeper, inbox):
    keeper.tab("Rules")
    keeper.step("Scale", -2)
    keeper.tab("Party")
    assert keeper.cells("The party")[0][2] == "No"


def test_everyone_is_given_shine_and_a_scale_and_undo_takes_them_back(keeper, inbox):
    before = ada(keeper)
    keeper.click("Give everyone…")
    keeper.step("Shine", 2)
    keeper.step("Scale")
    keeper.click("Give")
    assert (ada(keeper).status.shine, ada(keeper).scale) == (before.status.shine + 2, 11)
    assert keeper.value.scale == 11
    keeper.pick("Undo")
    assert (ada(keeper), keeper.value.scale) == (before, 10)
    keeper.pick("Redo")
    assert (ada(keeper).scale, keeper.value.scale) == (11, 11)


def test_a_new_encounter_starts_with_the_party_and_follows_the_house_rule(keeper, inbox):
    keeper.tab("Rules")
    keeper.click("A Reeling target who fails by 2 Steps goes Down")
    ours = keeper.value.reeling_goes_down
    assert ours != keeper.window.session.preferences.settings.reeling_goes_down
    keeper.pick("Encounter…")
    keeper.type("Name", "Alley")
    keeper.click("Create")
    assert [each.name for each in keeper.value.heroes] == ["Ada"]
    assert keeper.page.controller.play.scene.rules.reeling_goes_down == ours


def test_a_copy_of_its_folder_is_a_campaign_too(keeper, inbox):
    session = keeper.window.session
    folder = session.library.summaries[str(keeper.library / "Thursdays")]
    keeper.window.workspace.browser.organiser.duplicate([folder])
    copy = keeper.library / "Thursdays (copy)" / "campaign.json"
    keeper.wait_for(copy.exists)
    assert load(copy).id != keeper.value.id


def test_points_and_a_new_session_reach_everyone(keeper, inbox):
    path = next((keeper.library / "Thursdays").glob("[Aa]da*.json"))
    save(path, load(path).but(status=Status(dinged=2)), overwrite=True)
    keeper.click("Give everyone…")
    keeper.step("Points", 3)
    keeper.type("For", "The ferry")
    keeper.click("A New Session", "Give")
    (award,) = ada(keeper).advancement
    assert (award.points, award.note, ada(keeper).status.dinged) == (3, "The ferry", 0)
    keeper.wait_for(lambda: keeper.cells("The party")[0][1].endswith("153"))


def test_a_players_pdf_is_copied_in(keeper, inbox, command, tmp_path):
    save(sent := tmp_path / "bo.json", bo := archetype_hero("speedster", "Bo").but(id="bo"))
    command("export", sent, "-o", pdf := tmp_path / "bo.pdf")
    keeper.drop(pdf)
    copied = load(keeper.library / "Thursdays" / "Bo.json")
    assert (without_lineage(copied), pdf.exists()) == (bo, True)


def test_its_heroes_are_offered_its_packs_and_no_others(keeper, inbox):
    for name in ("Ours", "Theirs"):
        keeper.keep(Pack(name=name, powers=[{"name": f"{name} ray", "cost": 1}]))
    keeper.tab("Rules")
    keeper.click("+ Pack")
    keeper.pick("Ours")
    keeper.window.open([next((keeper.library / "Thursdays").glob("[Aa]da*.json"))])
    keeper.click("Add powers from a pack")
    keeper.type("Search", "s ray")
    offered = [each.name for each in keeper.top.findChild(PickList).model.items]
    assert [each for each in offered if "s ray" in each] == ["Ours ray"]


@pytest.mark.parametrize("chosen", ["Thursdays", "Thursdays/campaign.json"])
def test_renaming_it_renames_its_folder_too(keeper, inbox, chosen):
    keeper.on_file(keeper.library / chosen, "Rename…")
    keeper.type("Name", "Fridays")
    keeper.click("Rename")
    assert load(keeper.library / "Fridays" / "campaign.json").name == "Fridays"
    assert not (keeper.library / "Thursdays").exists()


def test_it_comes_back_whole_from_a_backup(keeper, inbox, tmp_path):
    backup = Backup(keeper.library, tmp_path / "all.zip")
    for path in backup.paths:
        backup.add(path)
    restore = Restore(backup.finish(), tmp_path / "new")
    for entry in restore.entries:
        restore.restore(entry)
    restore.close()
    assert campaign_of(next((tmp_path / "new").rglob("[Aa]da*.json"))) == keeper.value


def test_a_hero_from_a_pack_that_the_table_lacks_is_not_legal_there():
    hero = archetype_hero("brick").but(homebrew=[Pack(name="Harbour")])

    assert member_of(hero, Campaign(name="Ours", packs=["harbour"])).problems == []
    assert member_of(hero, Campaign(name="Theirs")).problems == [
        "Built with the pack Harbour, which Theirs doesn't use."
    ]


def test_the_key_for_a_new_hero_follows_the_open_campaign(keeper, inbox):
    keeper.tab("Rules")
    keeper.step("Scale", -2)
    keeper.press("Ctrl+N")
    assert "120 build points" in keeper.words
