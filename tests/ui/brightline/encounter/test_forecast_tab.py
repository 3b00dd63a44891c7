import re

from keeper.brightline.analysis.forecast.forecast import Forecast
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.play import lineup
from keeper.storage.files import load
from tests.makers import archetype_hero, dana_holt
from tests.playing import finished, with_these


def rooftop():
    encounter = with_these(dana_holt(), archetype_hero("flyer", "Kestrel"), bestiary()["halcyon"])
    return lineup.join(encounter, bestiary()["second-dawn-acolyte"], 2)


def cards_of(keeper):
    keeper.tab("Is it fair?")
    cards = keeper.page.stack.currentWidget().cards
    keeper.wait_for(lambda: cards.has_estimate and not cards.job.is_running, 60_000)
    return cards


def test_the_forecast_leads_and_a_change_is_one_click_and_one_undo(keeper):
    keeper.start_with(start := rooftop())
    cards = cards_of(keeper)
    assert "1,100 fights from a rested start. Each chance is good to ±3%" in keeper.words
    assert "covers the dice only" in keeper.words
    assert re.search(r"With spread tactics \(.*\), the heroes win \d+%", keeper.words)
    assert (
        "Second Dawn Acolyte × 2: " in keeper.find("Chance of going Down").accessibleDescription()
    )
    keeper.choose("Length", "in 4 rounds or fewer")
    keeper.click("Make it easy")
    keeper.wait_for(lambda: not cards.make_it.job.is_running, 60_000)
    assert re.search(r"Win 9\d%\s+[1-4] rounds", keeper.words)
    keeper.click("Apply")
    assert keeper.value != start
    keeper.wait_for(lambda: "already easy, and ends in 4 rounds or fewer" in keeper.words, 60_000)
    keeper.press("Ctrl+Z")
    assert keeper.value == start
    assert "is done." not in keeper.words


def test_watching_one_changes_nothing_and_leaving_the_tab_stops_the_work(keeper):
    keeper.start_with(start := rooftop()).tab("Is it fair?")
    cards = keeper.page.stack.currentWidget().cards
    keeper.wait_for(lambda: cards.has_estimate)
    keeper.click("Watch one")
    keeper.wait_for(lambda: " after " in keeper.find("The fight's log").toPlainText())
    assert "Round 1" in keeper.find("The fight's log").toPlainText()
    keeper.click("Close")
    keeper.choose("Tactics", "Tactics: focus")
    keeper.tab("Fight")
    assert (keeper.value, cards.job.is_running) == (start, False)


def test_a_forecast_goes_on_from_where_it_was_left_and_ends_the_same(keeper):
    keeper.start_with(rooftop()).tab("Is it fair?")
    cards = keeper.page.stack.currentWidget().cards
    keeper.wait_for(lambda: cards.has_estimate)
    begun = cards.forecast
    keeper.click("Watch one", "Close")
    keeper.tab("Fight")
    assert cards_of(keeper).forecast is begun
    undisturbed = Forecast(keeper.page.controller.play.scene)
    finished(undisturbed.playing())
    assert begun.endings == undisturbed.endings


def test_a_newer_edit_replaces_the_run(keeper):
    keeper.start_with(rooftop()).tab("Is it fair?")
    keeper.page.controller.party.remove([3, 4, 5])
    keeper.settle()
    assert "No forecast yet" in keeper.words
    assert not keeper.page.stack.currentWidget().cards.job.is_running


def test_a_new_villain_is_ready_to_fight_and_offers_to_rescale(keeper):
    keeper.start().pick("Villain…")
    keeper.type("Name", "Slab")
    keeper.type("Scale", 5)
    keeper.click("Create")
    assert (keeper.value.defences.durability, keeper.value.attacks[0].rank) == (6, 6)
    odds = keeper.find("Its chance to hurt").accessibleDescription()
    keeper.step("Scale", 5)
    keeper.click("Rescale the figures")
    assert (keeper.value.scale, keeper.value.defences.durability) == (10, 12)
    assert keeper.find("Its chance to hurt").accessibleDescription() != odds
    keeper.choose("Kind", "Mook")
    assert "Rescale to 5" in keeper.words
    keeper.choose("Reach", "Area")
    assert (keeper.value.attacks[0].reach, keeper.value.attacks[0].targets) == ("no-roll", 6)


def test_an_unknown_name_is_made_on_the_spot_edited_and_saved(keeper):
    keeper.start_with(with_these(dana_holt())).click("Add…")
    keeper.type("Search", "3 x Dock Rat")
    keeper.press(*["Down"] * 6, "Return")
    keeper.click("Close")
    rats = keeper.value.combatants[1:]
    assert [(e.name, e.character.role, e.character.scale) for e in rats] == [
        (f"Dock Rat {n}", "mook", 5) for n in (1, 2, 3)
    ]
    keeper.find("Combatants").select([1])
    keeper.click("Manage")
    keeper.pick("Edit the stat block")
    keeper.type("Guard", 9)
    keeper.click("Save", "Manage")
    assert [e.character.defences.guard for e in keeper.value.combatants[1:]] == [9] * 3
    keeper.pick("Save to a folder")
    keeper.click("Save")
    (saved,) = keeper.library.rglob("Dock Rat*.json")
    assert load(saved).defences.guard == 9


def test_make_it_offers_a_change_before_the_forecast_has_finished(keeper):
    keeper.start_with(rooftop()).tab("Is it fair?")
    cards = keeper.page.stack.currentWidget().cards
    keeper.choose("Length", "in 4 rounds or fewer")
    keeper.click("Make it easy")
    keeper.wait_for(lambda: "Apply" in keeper.words, 60_000)
    assert cards.forecast.share_played < 1
    keeper.wait_for(lambda: not cards.job.is_running, 60_000)
    assert "Apply" in keeper.words
