from PySide6.QtWidgets import QSpinBox

from keeper.brightline.build.ranks import with_ranks
from tests.makers import archetype_hero, dana_holt, make_power, without_item_ids


def test_a_brick_is_built_tuned_rested_and_found_unchanged(keeper):
    keeper.start().click("New hero")
    assert not keeper.find("Next").isEnabled()
    keeper.type("Character Name", "Dana Holt")
    keeper.click("Brick", "Next")
    assert "109 left of 150" in keeper.words
    keeper.click("Use the suggested build")
    assert "0 left of 150" in keeper.words
    keeper.click("Finish")
    assert "Durability 14" in keeper.words

    keeper.tab("Build")
    keeper.add_from_pack("Blast")
    keeper.click("Build Blast")
    keeper.step("Rank", 7)
    assert "16 points" in keeper.words
    keeper.click("Tiring", "Unreliable")
    assert "4 points (1 per 2 ranks)" in keeper.words
    assert "Resisted with Durability, DC 23" in keeper.words
    keeper.click("Save")
    assert "4 points over the budget of 150." in keeper.words

    keeper.add_from_pack("Drain")
    keeper.click("Build Drain", "Ranged")
    for name in ("Perception", "Touch"):
        assert not keeper.find(name).isEnabled()
        assert keeper.find(name).content.detail == "Can't go with Ranged"
    keeper.click("Save")

    keeper.tab("Hero")
    keeper.step("Dinged", 2)
    keeper.click("Catch Your Breath")
    assert "Dinged 2 → 1" in keeper.words
    assert keeper.value.status.dinged == 2
    keeper.click("Catch Your Breath")
    hero = keeper.value
    assert hero.status.dinged == 1

    keeper.quit()
    assert keeper.start().value == hero
    keeper.tab("Build")
    assert (
        "Durability DC 23 · 4 points · Tiring, Unreliable"
        in keeper.find("Blast").accessibleDescription()
    )


def test_finish_waits_until_the_hero_is_legal(keeper):
    keeper.start().click("New hero")
    keeper.type("Character Name", "Kestrel")
    keeper.type("Scale", 6)
    keeper.click("Skip: build from nothing")
    keeper.type("Athletics ranks", 17)
    assert "Athletics is 17, over the cap of 16." in keeper.words
    assert not keeper.find("Finish").isEnabled()
    keeper.step("Athletics ranks", -2)
    keeper.add_from_pack("Flight")
    keeper.add_from_pack("Lucky", "Edges")
    assert "79.5 left of 90" in keeper.words
    keeper.click("Finish")
    assert [power.power for power in keeper.saved.powers] == ["flight"]


def test_skip_after_going_back_builds_from_nothing(keeper):
    keeper.start().click("New hero")
    keeper.type("Character Name", "Kestrel")
    keeper.click("Flyer", "Next", "Use the suggested build", "Back", "Skip: build from nothing")
    assert "150 left of 150" in keeper.words


def test_start_again_forgets_and_cancel_writes_nothing(keeper):
    keeper.start().click("New hero")
    keeper.type("Character Name", "Kestrel")
    keeper.click("Flyer", "Next", "Start Again")
    assert keeper.find("Character Name").text() == ""
    keeper.click("Cancel")
    assert not list(keeper.library.rglob("*.json"))


def test_a_new_archetype_keeps_the_players_own_powers_and_is_one_undo_step(keeper):
    hero = dana_holt()
    hero = hero.but(powers=(*hero.powers, make_power("swim")))
    keeper.start_with(hero).tab("Build")
    keeper.click("Re-run character setup")
    assert keeper.find("Brick").isChecked()
    keeper.click("Flyer", "Next", "Use the suggested build")
    keeper.step("Heart", -1)
    keeper.click("Finish")
    *suggested, own = keeper.value.powers
    assert without_item_ids(suggested) == without_item_ids(archetype_hero("flyer").powers)
    assert own == hero.powers[-1]
    keeper.press("Ctrl+Z")
    assert keeper.value == hero


def test_a_cancelled_setup_can_be_taken_up_again_and_lucky_counts_at_once(keeper):
    keeper.start().press("Ctrl+N")
    keeper.type("Character Name", "Sable")
    keeper.click("Mystic", "Next")
    keeper.press("Return", "Esc")
    assert "Choose an Archetype" in keeper.words
    keeper.click("Next", "Cancel", "Undo", "Start Again", "Undo Start Again")
    assert "0 left of 150" in keeper.words
    keeper.click("Finish")
    assert keeper.value.status.shine == 2


def test_a_number_typed_past_its_limit_becomes_the_limit(keeper):
    keeper.start_with(dana_holt()).press("Ctrl+E")
    keeper.type(keeper.find("Grit", QSpinBox), 25)
    assert keeper.value.abilities["grit"] == 20


def test_looking_at_another_archetype_and_coming_back_keeps_the_tuning(keeper):
    hero = archetype_hero("mystic")
    hero = hero.but(powers=[hero.powers[0].but(rank=9, label="Starfire"), *hero.powers[1:]])
    keeper.start_with(hero).tab("Build")
    keeper.click("Re-run character setup", "Gadgeteer", "Next")
    keeper.click("Back", "Mystic", "Next", "Finish")
    assert keeper.value == hero


def test_the_suggested_build_takes_no_stray_enter_and_can_be_undone(keeper):
    hero = with_ranks(archetype_hero("brick"), "heart", 0)
    keeper.start_with(hero).tab("Build")
    keeper.click("Re-run character setup")
    keeper.press("Return", "Return")
    assert keeper.find("Heart", QSpinBox).value() == 0
    keeper.click("Use the suggested build")
    assert keeper.find("Heart", QSpinBox).value() == 3
    keeper.press("Ctrl+Z")
    keeper.click("Finish")
    assert keeper.value == hero


def test_the_builder_says_when_an_archetype_does_not_fit_the_scale(keeper):
    keeper.start_with(archetype_hero("brick", scale=1))
    keeper.tab("Build")
    keeper.click("Re-run character setup", "Gadgeteer")
    assert "Gadgeteer doesn't fit Scale 1: it is 6 points over." in keeper.words
    keeper.click("Flyer")
    assert "doesn't fit" not in keeper.words


def test_a_new_twist_takes_the_typing_and_an_emptied_purse_is_zero(keeper):
    keeper.start_with(dana_holt(cash_cents=125_000)).tab("Build")
    keeper.click("+ Add Twist")
    keeper.press("X")
    keeper.tab("Gear")
    keeper.find("Cash").setFocus()
    keeper.press("End", *["Backspace"] * 9)
    assert (keeper.value.twists[-1].text, keeper.value.cash_cents) == ("x", 0)


def test_next_and_finish_give_the_hero_whom_the_card_promised(keeper):
    keeper.start().click("New hero")
    keeper.type("Character Name", "Volt")
    keeper.click("Blaster", "Next")
    assert "Finish uses the suggested build." in keeper.words
    keeper.click("Finish")
    assert "150 of 150 points" in keeper.words
    assert "Evade 11" in keeper.words


def test_finish_adds_nothing_to_ranks_that_the_player_bought(keeper):
    keeper.start().click("New hero")
    keeper.type("Character Name", "Volt")
    keeper.click("Blaster", "Next")
    keeper.step("Heart", 2)
    assert "Finish uses" not in keeper.words
    keeper.click("Finish")
    assert keeper.value.abilities == {"heart": 2}
