import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.story import JournalEntry
from keeper.burnbryte.character import new_character
from keeper.storage.files import load, save
from tests.makers import dana_holt


def with_entries(count):
    entries = [
        JournalEntry(date="2030-01-01", title=f"Night {n}", text=f"We met witness{n}x.", id=f"e{n}")
        for n in range(count)
    ]
    return dana_holt(id="dana", story={"journal": entries})


def go_on_typing(keeper, text):
    QTest.keyClicks(keeper.window.focusWidget(), text)
    keeper.settle()


def find_with_ctrl_k(keeper, words):
    keeper.press("Ctrl+K")
    keeper.type("Search", words)
    keeper.press("Return")


def test_the_cursor_stays_through_a_roll_a_save_and_a_reload(keeper):
    keeper.start_with(with_entries(2)).side_tab("Story")
    keeper.click("+ New entry")
    go_on_typing(keeper, "We won")
    keeper.press("Left", "Left", "Left")
    keeper.click("Notice")
    go_on_typing(keeper, "ne")
    hero, path = keeper.saved, keeper.page.document.path
    early = JournalEntry(date="2029-01-01", title="Before it all")
    story = hero.story.but(journal=[early, *hero.story.journal])
    save(path, hero.but(story=story), overwrite=True)
    keeper.wait_for(lambda: len(keeper.value.story.journal) == 4)
    go_on_typing(keeper, "arly ")
    assert [e.text for e in keeper.saved.story.journal][2:] == [
        "We met witness1x.",
        "We nearly won",
    ]
    assert keeper.top is keeper.window


def test_undo_takes_back_typing_one_entry_at_a_time_and_a_removal(keeper):
    keeper.start_with(hero := with_entries(2)).side_tab("Story")
    keeper.click("Night 0")
    go_on_typing(keeper, " Again")
    keeper.click("Night 1")
    go_on_typing(keeper, " Twice")
    keeper.click("Remove entry")
    keeper.press("Ctrl+Z")
    assert keeper.find("Entry").toPlainText() == "We met witness1x. Twice"
    keeper.press("Ctrl+Z")
    assert keeper.value.story.journal[0].text == "We met witness0x. Again"
    keeper.press("Ctrl+Z")
    assert keeper.value == hero


def test_a_long_journal_lists_its_latest_and_is_searched(keeper):
    keeper.start_with(with_entries(30)).side_tab("Story")
    assert ("Night 27" in keeper.words, "Night 26" in keeper.words) == (True, False)
    keeper.click("Older entries")
    assert "Night 17" in keeper.words
    keeper.type("Search the journal", "witness4x")
    keeper.click("Night 4")
    keeper.type("Entry", "Nobody came")
    assert keeper.find("Entry").hasFocus()
    assert keeper.value.story.journal[4].text == "Nobody came"


def test_ctrl_k_brings_an_old_entry_or_a_note_into_sight_by_its_words(keeper):
    keeper.start_with(with_entries(30).but(private_notes="Owes Zebedee")).side_tab("Story")
    keeper.type("Contacts", "Ruth")
    keeper.wait_for(lambda: keeper.find("Night 29").visibleRegion().isEmpty())
    find_with_ctrl_k(keeper, "witness2x")
    entry = keeper.find("Entry")
    assert (entry.toPlainText(), entry.hasFocus()) == ("We met witness2x.", True)
    keeper.wait_for(lambda: not keeper.find("Title").visibleRegion().isEmpty())
    find_with_ctrl_k(keeper, "zebedee")
    assert keeper.find("Private notes").hasFocus()


@pytest.mark.parametrize("kept", [new_character("Ix"), bestiary()["halcyon"]])
def test_other_characters_have_the_same_tab(keeper, kept):
    keeper.start_with(kept).side_tab("Story")
    keeper.click("Edit")
    assert len(keeper.find_all("Notes", QPlainTextEdit)) == 1
    keeper.type("Notes", "Seen at the docks")
    keeper.type("Private notes", "A spy")
    assert (keeper.saved.notes, keeper.saved.private_notes) == ("Seen at the docks", "A spy")


def test_a_hero_whom_a_fight_holds_is_written_about_in_their_own_file(keeper):
    keeper.start(path := keeper.keep(dana_holt(id="dana")))
    keeper.pick("Checkpoint North-7")
    keeper.drop(path)
    keeper.click("Roll Initiative", "Roll")
    keeper.click_in_library(path)
    assert "Until Wrap up" in keeper.words
    keeper.side_tab("Story")
    keeper.type("Notes", "The gate")
    keeper.page.document.apply("Hit", lambda hero: hero.but(status=hero.status.but(dinged=1)))
    go_on_typing(keeper, " held")
    assert (keeper.saved.notes, load(path).status.dinged) == ("The gate held", 0)
    keeper.press("Ctrl+Z")
    assert (keeper.value.notes, keeper.value.status.dinged) == ("The gate", 1)


def test_story_is_a_heros_only_place_to_write_notes(keeper):
    keeper.start_with(dana_holt()).window.resize(1920, 1080)
    for title in ("Hero", "Build", "Gear"):
        keeper.tab(title)
        assert not keeper.find_all("Notes") + keeper.find_all("Private notes")
