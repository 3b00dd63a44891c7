import pytest

from keeper.brightline.model.campaign import Campaign
from keeper.storage.campaigns import start_campaign
from keeper.storage.drafts import BuildDraft, draft_paths, load_draft, new_draft_path, save_draft
from keeper.storage.files import load, save
from tests.makers import dana_holt


def begin_a_hero(keeper):
    keeper.press("Ctrl+N")
    keeper.type("Character Name", "Sable")
    keeper.click("Mystic", "Next")


def wait_for_draft(keeper):
    keeper.wait_for(lambda: draft_paths(keeper.library))


def begin_a_what_if(keeper):
    keeper.start(path := keeper.keep(dana_holt(id="dana"))).tab("Build")
    keeper.click("What if…")
    keeper.step("Heart", 2)
    keeper.quit()
    return path


@pytest.mark.parametrize("ending", ["quit", "close its window and quit", "kill"])
def test_a_new_heros_setup_is_offered_again(keeper, ending):
    keeper.start(start_campaign(keeper.library / "Ours", Campaign(name="Ours", scale=8)))
    begin_a_hero(keeper)
    if ending == "kill":
        # A kill leaves just what is on the disk while the dialog is still open.
        keeper.wait_for(lambda: [e for e in draft_paths(keeper.library) if load_draft(e).step == 2])
        keeper.tear_down()
    else:
        if ending != "quit":
            keeper.top.close()
        keeper.quit()
    keeper.start().click("Ask me next time")
    keeper.quit()
    assert "A new hero, Sable" in keeper.start().words
    keeper.click("Go on with it", "Finish")
    hero = load(keeper.library / "Ours/Sable.json")
    assert (hero.archetype, hero.scale, draft_paths(keeper.library)) == ("mystic", 8, [])


def test_cancel_removes_the_draft_and_undo_brings_it_back(keeper):
    begin_a_hero(keeper.start())
    wait_for_draft(keeper)
    keeper.click("Cancel")
    assert draft_paths(keeper.library) == []
    keeper.click("Undo")
    keeper.quit()
    keeper.start().click("Throw it away")
    assert (keeper.top, draft_paths(keeper.library)) == (keeper.window, [])
    keeper.click("Undo")
    assert "Spend Build Points" in keeper.words


def test_an_untouched_setup_leaves_nothing(keeper):
    keeper.start().press("Ctrl+N")
    keeper.quit()
    assert draft_paths(keeper.library) == []


def test_a_what_if_goes_on_beside_the_hero_as_they_now_are(keeper):
    path = begin_a_what_if(keeper)
    save(path, load(path).but(notes="Since then"), overwrite=True)
    assert "A What if for Dana Holt" in keeper.start().words
    keeper.click("Go on with it")
    assert "Notes" not in keeper.words
    keeper.click("Adopt it")
    assert (load(path).abilities["heart"], load(path).notes) == (5, "Since then")
    assert draft_paths(keeper.library) == []


def test_a_what_if_is_never_given_to_whoever_has_its_heros_place(keeper):
    path = begin_a_what_if(keeper)
    save(path, other := dana_holt(id="another"), overwrite=True)
    keeper.start().click("Go on with it")
    assert "adds this build as a new hero" in keeper.words
    keeper.click("OK")
    assert "Spend Build Points" in keeper.words
    assert load(path) == other


def test_a_damaged_draft_is_told_of_and_left_alone(keeper):
    begin_a_what_if(keeper)
    (draft,) = draft_paths(keeper.library)
    draft.write_text("[]")
    assert "An unfinished build is left where it is" in keeper.start().words
    assert draft.read_text() == "[]"


def test_a_setup_that_was_run_again_goes_on_with_the_hero_as_they_now_are(keeper):
    keeper.start(path := keeper.keep(dana_holt(id="dana"))).page.rerun_setup()
    keeper.type("Character Name", "Skylark")
    keeper.click("Flyer", "Next", "Use the suggested build")
    keeper.quit()
    save(path, load(path).but(notes="Since then"), overwrite=True)
    assert "Character setup for Skylark" in keeper.start().words
    keeper.click("Go on with it", "Finish")
    hero = keeper.saved
    assert (hero.name, hero.archetype, hero.notes) == ("Skylark", "flyer", "Since then")
    assert (keeper.page.document.path, draft_paths(keeper.library)) == (path, [])


def test_an_older_draft_at_the_archetype_step_opens_at_the_first(keeper):
    draft = BuildDraft(purpose="setup", place="", hero=dana_holt(), name="Dana", step=1)
    save_draft(new_draft_path(keeper.library), draft)
    keeper.start().click("Go on with it")
    assert "Step 1 of 2" in keeper.words
    assert keeper.find("Brick").isChecked()
