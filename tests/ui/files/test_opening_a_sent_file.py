"""What is in sight when a hero's file arrives from someone else."""

from keeper.storage.files import load, save
from tests.makers import dana_holt


def test_the_users_own_hero_is_behind_the_update_until_they_just_look(keeper, tmp_path):
    own = keeper.keep(dana_holt(id="d", private_notes="Mine"))
    save(sent := tmp_path / "back.json", dana_holt(id="d", notes="From the GM"))
    keeper.start().drop(sent)
    assert keeper.find("Keep my own changes").isChecked()
    assert keeper.page.document.path == own
    keeper.click("Just look")
    assert keeper.page.document.path == sent


def test_a_new_hero_is_offered_to_an_empty_library(keeper, tmp_path):
    save(sent := tmp_path / "sent.json", dana_holt(id="d"))
    keeper.start().drop(sent)
    assert "Your library has no Dana Holt yet." in keeper.words
    keeper.click("Copy into your library")
    assert keeper.page.document.path.is_relative_to(keeper.library)
    assert (keeper.saved.id, load(sent).id, keeper.listed) == ("d", "d", ["Dana Holt"])
    assert keeper.window.session.documents.at(sent) is None


def test_the_offer_goes_once_the_file_is_edited_where_it_is(keeper, tmp_path):
    save(sent := tmp_path / "sent.json", dana_holt(id="d"))
    keeper.start().drop(sent)
    keeper.step("Dinged")
    keeper.click_in_library(sent)
    assert not keeper.find_all("Copy into your library")
