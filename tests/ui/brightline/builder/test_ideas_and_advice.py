import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from keeper.brightline.build.ready_built import add_ready_built, ready_built
from keeper.core.words import matches
from tests.makers import archetype_hero, dana_holt, having, make_hero, make_power, without_item_ids
from tests.pdfs import printed, text_of


def found(keeper):
    return [each.name for each in keeper.top.list.model.items]


def test_an_idea_finds_a_power(keeper):
    keeper.start_with(make_hero()).click("Add powers from a pack")
    for idea, power in {
        "Armor": "Protection",
        "invisible": "Concealment",
        "laser": "Heat vision",
        "force field": "Barrier",
        "telekinesis": "Move Object",
        "shapeshift": "Morph",
        "stun": "Affliction",
        "movement": "Flight",
        "strength": "Enhance",
        "brawlers": "Brawler's Guard",
    }.items():
        keeper.type("Search", idea)
        assert power in found(keeper), idea


@pytest.mark.parametrize("query", ["deaths", "death's", "death’s"])
def test_the_shape_of_an_apostrophe_does_not_matter(query):
    assert matches(query, "Death’s Head")
    assert matches(query, "Death's Head")


def test_cancel_after_add_and_build_changes_nothing_and_the_picker_stays(keeper):
    keeper.start_with(hero := make_hero()).click("Add powers from a pack")
    keeper.type("Search", "Blast")
    keeper.click("Add and build…", "Cancel")
    assert keeper.value == hero
    keeper.type("Search", "Power armour")
    assert "15 points, fitted to your caps" in keeper.words
    keeper.click("Add and build…", "Save", "Close")
    assert [each.form for each in keeper.value.powers] == ["Power armour"] * 3
    keeper.press("Ctrl+Z")
    assert keeper.value == hero


def test_the_builder_fits_the_archetype_even_if_the_scale_changes_later(keeper):
    keeper.start().press("Ctrl+N")
    keeper.type("Character Name", "Mo")
    keeper.click("Shapeshifter", "Next", "Back")
    keeper.type("Scale", 6)
    keeper.click("Next", "Use the suggested build", "Ideas for a Twist")
    keeper.press("Down", "Return")
    assert "Durability" in keeper.words
    keeper.click("Finish")
    assert ("90 of 90 points" in keeper.words, len(keeper.value.twists)) == (True, 1)


def test_a_broken_cap_shows_its_causes_and_a_repair(keeper):
    blaster = archetype_hero("blaster")
    keeper.start_with(blaster.but(skill_ranks=blaster.skill_ranks | {"marksmanship": 9}))
    keeper.tab("Build")
    assert keeper.find("Blast").content.ink == "bad"
    assert "Marksmanship +16 over the cap" in keeper.words
    keeper.wait_for(lambda: keeper.find_all("Mend"))
    keeper.click("Mend")
    assert keeper.value.skill_ranks == blaster.skill_ranks


def test_the_build_dialog_shows_what_each_tick_is_worth_and_no_rank_past_the_cap(keeper):
    keeper.start_with(archetype_hero("blaster")).in_build("Build Blast")
    assert "Lands −" in keeper.find("Unreliable").content.detail
    assert "Lands +" in keeper.find("Sure-Shot").content.detail
    assert "One more rank would be over the attack cap of 20" in keeper.words


def test_what_if_is_thrown_away_or_adopted(keeper):
    keeper.start_with(hero := dana_holt()).tab("Build")
    for ending in ("Throw it away", "Adopt it"):
        assert keeper.value == hero
        keeper.click("What if…")
        keeper.type("Scale", 12)
        keeper.step("Heart", 2)
        assert "Scale 10 → 12" in keeper.words
        keeper.click(ending)
    assert (keeper.value.scale, keeper.value.abilities["heart"]) == (12, 5)
    assert [bool(each.bought) for each in keeper.value.advancement] == [False, True]


def test_powers_move_by_keys_and_by_dragging_and_a_lost_gadget_stays_lost(keeper):
    guns = [make_power("blast", n, label=f"Gun {n}", limits=["gadget"]) for n in (1, 2, 3)]
    keeper.start_with(having(*guns)).click("More actions")
    keeper.pick("Lose Gun 1")
    keeper.tab("Build")
    keeper.find("Gun 1").setFocus()
    keeper.press("Alt+Down", "Alt+Down")
    assert [each.rank for each in keeper.value.powers] == [2, 3, 1]
    head = keeper.find("Gun 1")
    QTest.mousePress(head, Qt.MouseButton.LeftButton, pos=QPoint(30, 10))
    QTest.mouseMove(head, QPoint(30, -80))
    QTest.mouseRelease(head, Qt.MouseButton.LeftButton, pos=QPoint(30, -80))
    keeper.settle()
    assert [each.rank for each in keeper.value.powers] == [1, 2, 3]
    keeper.tab("Hero")
    assert keeper.find_all("Get Gun 1 back")


def test_gear_moves_by_keys(keeper):
    keeper.start_with(make_hero(gear=[{"name": "Rope"}, {"name": "Torch"}])).tab("Gear")
    keeper.find("Gear name").setFocus()
    keeper.press("Alt+Down")
    assert [each.name for each in keeper.value.gear] == ["Torch", "Rope"]


def in_power_armour(hero):
    return add_ready_built(hero, next(e for e in ready_built() if e.name == "Power armour"))


def test_the_picker_puts_a_name_first_however_it_is_spelt_warns_and_undoes(keeper):
    keeper.start_with(hero := archetype_hero("blaster")).click("Add powers from a pack")
    keeper.type("Search", "power armor")
    assert found(keeper)[0] == "Power armour"
    assert "Your caps leave no room" in keeper.words
    assert "fitted to your caps" not in keeper.words
    keeper.click("Add")
    armoured = in_power_armour(hero)
    assert without_item_ids(keeper.value.powers) == without_item_ids(armoured.powers)
    assert keeper.value.but(powers=armoured.powers) == armoured
    assert "Another for" in keeper.words

    keeper.press("Ctrl+Z")
    assert keeper.value == hero
    assert "Added" not in keeper.words


def test_a_repair_names_every_change_and_offers_to_remove_the_latest_power(keeper):
    hero = archetype_hero("blaster")
    keeper.start_with(in_power_armour(hero)).tab("Build")
    keeper.wait_for(lambda: keeper.find_all("Mend"))
    assert "This build breaks the rules" in keeper.words
    assert "Remove Power armour" in keeper.words

    keeper.click("Mend")
    assert keeper.value.powers == hero.powers


def test_a_trial_that_is_thrown_away_comes_back_with_undo(keeper):
    keeper.start_with(dana_holt()).tab("Build")
    keeper.click("What if…")
    keeper.type("Scale", 12)
    keeper.press("Escape")
    keeper.pick("Undo")
    assert "Scale 10 → 12" in keeper.words
    assert keeper.value.scale == 10


def test_a_clicked_power_moves_past_a_whole_form_on_screen_and_on_paper(keeper):
    suit = [make_power(ref, form="Suit", label=f"Suit {ref}") for ref in ("flight", "swim")]
    keeper.start_with(having(make_power("leap", label="Bound"), *suit)).tab("Build")
    keeper.click("Bound")
    paper = text_of(printed(keeper.value))
    assert paper.index("Bound") < paper.index("Suitform")
    keeper.press("Alt+Down")
    assert [each.power for each in keeper.value.powers] == ["flight", "swim", "leap"]
    keeper.press("Alt+Up")
    assert [each.power for each in keeper.value.powers] == ["leap", "flight", "swim"]
