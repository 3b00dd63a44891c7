import pytest

from keeper.storage.files import load, save
from tests.makers import archetype_hero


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
    assert ada(keeper) == load(inbox)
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
