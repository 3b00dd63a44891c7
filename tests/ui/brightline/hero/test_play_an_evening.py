from PySide6.QtWidgets import QApplication

from keeper.brightline.model.status import Use
from keeper.storage.files import load
from tests.makers import archetype_hero, arclight, dana_holt, make_hero, make_power


def test_a_check_fails_shine_is_spent_a_hit_is_taken_and_undone_and_the_scene_ends(keeper):
    keeper.start_with(dana_holt()).will_roll(2, 4, 1)
    keeper.click("Brawling")
    assert "10 for Brawling against 15, a Failure (2 Steps)" in keeper.roll
    keeper.click("Spend Shine to reroll")
    assert "(Shine) against 15, a Success (2 Steps).\nd20 4 + Shine 10 + Combat" in keeper.roll
    assert keeper.value.status.shine == 0
    assert not keeper.find_all("Keep result")

    keeper.click("Take a hit…")
    keeper.type("Rank", 15)
    keeper.click("Roll to resist")
    assert "Dana Holt is Down." in keeper.words
    assert "No Shine left" in keeper.words
    assert not keeper.find("Spend Shine to reroll").isEnabled()
    before = keeper.value
    keeper.click("Apply")
    assert "Evade 0 6" in keeper.words
    keeper.press("Ctrl+Z")
    assert keeper.value == before
    keeper.press("Ctrl+Y")
    keeper.click("End scene")
    assert "Down ends" in keeper.words
    keeper.click("End scene")
    assert keeper.saved.status == before.status


def test_a_reroll_of_a_resistance_is_paid_for_in_the_same_undo_step(keeper):
    keeper.start_with(dana_holt()).will_roll(1, 2)
    keeper.click("Take a hit…")
    keeper.choose("Kind of hit", "Drain")
    keeper.click("Roll to resist", "Reroll with Iron Will", "Apply")
    assert keeper.value.status.used == (Use(source="iron-will"),)
    assert keeper.value.status.conditions
    keeper.press("Ctrl+Z")
    assert keeper.value == dana_holt()


def test_options_show_the_odds_and_take_a_real_die(keeper):
    keeper.start_with(dana_holt()).right_click("Brawling")
    keeper.step("Situational modifier", -3)
    keeper.choose("Help from an ally", "An ally")
    assert "Success (3 Steps): 15.00%" in keeper.find("Odds").accessibleDescription()
    keeper.type("Face", 17)
    keeper.click("Roll", "Copy the latest roll")
    assert "24 for Brawling" in QApplication.clipboard().text()
    assert "− situational 3 + help 2\n" in keeper.roll


def test_with_real_dice_as_the_default_every_roll_asks_and_can_be_cancelled(keeper):
    keeper.start_with(dana_holt()).pick("Everyone rolls real dice")
    keeper.click("Might")
    keeper.type("Faces", 21)
    assert not keeper.find("Use it").isEnabled()
    keeper.type("Faces", 1)
    keeper.click("Use it", "Spend Shine to reroll", "Cancel")
    assert "13 for Might" in keeper.roll
    assert keeper.value.status.shine == 1


def test_nerve_asks_what_it_resists_only_when_dinged_would_matter(keeper):
    keeper.start_with(make_hero(status={"dinged": 2})).will_roll(10)
    keeper.click("Nerve", "Resisting a Mental hit (Dinged −2)", "Roll")
    assert "8 for Nerve" in keeper.roll


def test_an_attack_at_a_bundled_villain(keeper):
    keeper.start_with(dana_holt()).will_roll(7, 12, 13)
    keeper.click("Attack options: Strike")
    keeper.type("Search targets", "ghost")
    assert "Miss: 35.00%, or 7/20" in keeper.find("Odds").accessibleDescription()
    keeper.click("Roll")
    assert "misses Ghostlight with Strike, rolling 15 against 16" in keeper.roll
    keeper.press("Ctrl+R")
    assert (
        "Ghostlight rolls 19 for Durability against DC 27, and is Dinged and Rattled" in keeper.roll
    )


def test_an_inactive_member_is_switched_on_and_tiring_runs_out(keeper):
    hero = arclight().but(status={}, powers=[p.but(active=not p.active) for p in arclight().powers])
    keeper.start_with(hero).will_roll(10)
    keeper.click("Attack options: Blast")
    keeper.press("Down")
    keeper.type("Their defence", 12)
    keeper.click("Switch on and roll")
    assert "rolling 22 against 22" in keeper.roll
    assert [power.active for power in keeper.value.powers] == [True, False]
    assert "From Tiring, until the end of your next turn." in keeper.words
    keeper.click("End turn", "End turn")
    assert keeper.value.status.timed == ()


def test_area_catches_six_at_most(keeper):
    keeper.start_with(make_hero(powers=[make_power("blast", 8, boosts=["area"])]))
    keeper.click("Attack options: Blast")
    keeper.click("Show every villain")
    keeper.tick("Targets", "Scorch Flicker")
    keeper.type("How many of each", 6)
    keeper.tick("Targets", "Halcyon")
    assert not keeper.find("Resolve").isEnabled()
    keeper.type("How many of each", 3)
    keeper.click("Resolve")
    assert keeper.roll.count("against DC 23,") == 6


def test_twists_shaking_off_second_wind_and_regenerate(keeper):
    status = {"dinged": 3, "shine": 0, "conditions": ["reeling"]}
    keeper.start_with(dana_holt(status=status, twists=[{"text": "A rival"}]))
    keeper.click("It came up", "Spend Shine to shake off Reeling", "Second Wind", "End turn")
    assert "recovers to Dinged 1" in keeper.words
    status = keeper.value.status
    assert (status.dinged, status.shine, status.conditions) == (1, 0, ())
    keeper.click("Second Wind")
    assert "Used for this scene" in keeper.words


def test_healing_is_given_once_a_scene_to_each_patient_and_can_be_received(keeper):
    dana = keeper.keep(dana_holt(status={"dinged": 7}))
    keeper.start_with(archetype_hero("mystic", status={"dinged": 2})).click("Heal: Healing")
    keeper.type("Search targets", "Dana")
    keeper.click("Heal", "Heal: Healing")
    keeper.type("Search targets", "Dana")
    assert not keeper.find("Heal").isEnabled()
    keeper.click("Cancel", "More actions")
    keeper.pick("Be healed…")
    keeper.type("Healer's rank", 1)
    keeper.click("Heal")
    assert keeper.value.status.dinged == 1
    keeper.quit()
    assert load(dana).status.dinged == 2


def test_mind_read_rolls_from_its_row_and_unreliable_can_stop_it(keeper):
    keeper.start_with(make_hero(powers=[make_power("mind-read", 8, limits=["unreliable"])]))
    keeper.will_roll(10, 11, 9)
    keeper.click("Roll: Mind Read", "Roll")
    assert "nothing happens" in keeper.roll
    keeper.click("Roll: Mind Read")
    keeper.type("Their defence", 7)
    keeper.click("Roll")
    assert "against 17, a Success (1 Step)" in keeper.roll


def test_ctrl_k_finds_rolls_rules_and_heroes_and_plain_dice_roll(keeper):
    keeper.keep(arclight())
    keeper.start_with(dana_holt()).will_roll(20, 3)
    for query, expected in (
        ("brawl", "28 for Brawling"),
        ("arcl", "Arclight"),
    ):
        keeper.press("Ctrl+K")
        keeper.type("Search", query)
        keeper.press("Return")
        assert expected in keeper.roll + keeper.top.windowTitle()
    keeper.type("Roll dice", "3d")
    keeper.press("Return")
    assert "Try something like" in keeper.words
    keeper.type("Roll dice", "1d20+8")
    keeper.press("Return")
    assert keeper.roll == "1d20+8 comes to 11.\n1d20 3 + 8"


def test_the_build_dialog_shows_live_odds_and_what_a_rank_would_buy(keeper):
    keeper.start_with(arclight()).in_build("Build Blast")
    against = keeper.find("Odds against")
    assert against.currentText() == "Typical blaster"
    assert against.value.character.scale == keeper.value.scale
    assert all(against.itemText(at).startswith("Typical") for at in range(against.count()))
    keeper.click("Show every villain")
    keeper.choose("Odds against", "Ghostlight")
    assert "Miss: 35.00%" in keeper.find("Odds").accessibleDescription()
    keeper.click("Sure-Shot")
    assert "Miss: 45.00%" in keeper.find("Odds").accessibleDescription()
    keeper.type("Rank", 9)
    assert "One more rank, for" in keeper.words


def test_exposing_alone_runs_out_and_undo_withdraws_the_reroll(keeper):
    keeper.start_with(make_hero(powers=[make_power("blast", limits=["exposing"])])).will_roll(5)
    keeper.click("Attack: Blast")
    assert keeper.find_all("Keep result")
    keeper.press("Ctrl+Z", "Ctrl+Y")
    assert not keeper.find_all("Keep result")
    keeper.click("End turn", "End turn")
    assert keeper.value.status.timed == ()


def test_a_villains_dinged_is_carried_to_the_next_attack(keeper):
    keeper.start_with(dana_holt()).will_roll(10, 20)
    keeper.click("Attack options: Strike")
    keeper.type("Search targets", "zzz")
    assert not keeper.find("Roll").isEnabled()
    keeper.type("Search targets", "ghost")
    keeper.click("Roll", "Attack options: Strike")
    assert keeper.find("Dinged").value() == 1


def test_a_typed_defence_is_remembered(keeper):
    keeper.start_with(dana_holt()).will_roll(9, 9)
    keeper.click("Attack options: Strike")
    keeper.press("Down")
    keeper.type("Their defence", 6)
    keeper.click("Roll", "Attack: Strike")
    assert "rolling 17 against 16" in keeper.roll


def test_each_target_keeps_its_own_dinged_until_the_scene_really_ends(keeper):
    keeper.start_with(make_hero(powers=[make_power("blast", 9, boosts=["area"])]))
    keeper.will_roll(15, 15, 15)
    keeper.click("Attack options: Blast")
    keeper.click("Show every villain")
    keeper.tick("Targets", "Ghostlight")
    keeper.press("Return")
    assert "Ghostlight rolls 21 for Durability against DC 24, and is Dinged" in keeper.roll
    keeper.click("End scene", "Cancel", "Attack options: Blast")
    keeper.tick("Targets", "Cinderjack")
    keeper.press("Return")
    assert "Ghostlight rolls 20" in keeper.roll
    assert "Cinderjack rolls 23" in keeper.roll
    keeper.click("End scene", "End scene", "Attack options: Blast")
    keeper.type("Search targets", "halcyon")
    keeper.will_roll(1)
    keeper.press("Return")
    assert "Halcyon rolls 13" in keeper.roll
    assert "Ghostlight" not in keeper.roll
    assert [(each.name, each.harm.dinged) for each in keeper.saved.others] == [("Halcyon", 1)]


def test_a_cancelled_hit_leaves_its_roll_and_says_that_nothing_landed(keeper):
    keeper.start_with(dana_holt()).will_roll(1)
    keeper.click("Take a hit…", "Roll to resist")
    keeper.press("Escape")
    assert "15 for Durability against DC" in keeper.roll
    assert ("nothing landed" in keeper.words, keeper.value) == (True, dana_holt())
