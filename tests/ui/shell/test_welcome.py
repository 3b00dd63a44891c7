import pytest

from keeper.brightline.build.ready_heroes import ready_hero
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.catalog import core
from keeper.core.appearance import COLOURS
from keeper.storage.files import load


def test_an_archetype_is_played_within_three_actions_of_the_first_start(keeper):
    keeper.start().will_roll(10)
    actions = ["Blaster", "Notice"]
    keeper.click(*actions)
    assert len(actions) <= 3
    assert "Notice" in keeper.roll
    assert keeper.page.tab_bar.tabText(keeper.page.tab_bar.currentIndex()) == "Hero"
    assert (keeper.saved.name, keeper.saved.archetype) == ("Arclight", "blaster")


@pytest.mark.parametrize("ref", core().archetypes)
def test_every_ready_hero_is_legal_and_wears_their_archetypes_badge(ref):
    hero, archetype = ready_hero(ref), core().archetypes[ref]
    assert (sheet_of(hero).problems, sheet_of(hero).ledger.left <= 1) == ((), True)
    assert (hero.badge.colour, hero.badge.emblem) == (COLOURS[archetype.colour], archetype.icon)


def test_a_ready_hero_takes_no_name_that_is_in_use():
    assert ready_hero("brick", ["keystone"]).name == "Anvil"
    assert ready_hero("brick", ["Keystone", "Anvil", "Bollard"]).name == "Keystone 2"


def test_a_ready_hero_has_their_lucky_shine_and_is_renamed_with_their_file(keeper):
    keeper.start().click("Mystic", "Rename…")
    keeper.type("Name", "Sable")
    keeper.press("Return")
    assert (keeper.saved.name, keeper.saved.status.shine) == ("Sable", 2)
    (path,) = keeper.library.glob("Heroes/*.json")
    assert (path.name, load(path).name) == ("Sable.json", "Sable")
    assert "only a suggestion" not in keeper.words


def test_the_welcome_page_says_what_the_adventure_and_the_other_game_are(keeper):
    words = keeper.start().words
    assert "Checkpoint North-7\nA one-scene adventure" in words
    assert "Burn Bryte\nA different game" in words
    keeper.click("New Burn Bryte character")
    keeper.type("Name", "Ix")
    keeper.press("Return")
    assert keeper.saved.name == "Ix"


def test_the_suggested_name_is_mentioned_only_until_play_begins(keeper):
    keeper.start().click("Mystic")
    assert "only a suggestion" in keeper.words
    keeper.step("Dinged")
    assert "only a suggestion" not in keeper.words
