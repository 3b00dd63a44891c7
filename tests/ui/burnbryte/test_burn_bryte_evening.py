from PySide6.QtWidgets import QApplication

from keeper.burnbryte.character import new_character, rules
from keeper.core.items import is_derived
from tests.burnbryte.test_burn_bryte import LINES


def test_a_nova_point_is_earned_and_spent(keeper):
    keeper.start().pick("Burn Bryte character")
    keeper.type("Name", "Sylo")
    keeper.click("Create")
    keeper.choose("Die for Athletics", "d4")
    assert "No skill has a d12" in keeper.words
    assert "d12: 0 of 1" in keeper.words
    keeper.choose("Die for Suavity", "d12")
    keeper.type("Name for Suavity", "Charm")
    keeper.click("Done", "+ Add Nova ability")
    keeper.type("Ability name", "Overload")
    assert not keeper.find("Spend Nova points").isEnabled()

    assert "· Nova tick" not in keeper.words
    keeper.will_roll(*[1, 2] * 4, 3, 3)
    keeper.type("How the skill applies", "A winning smile")
    keeper.click("Charm")
    assert "“A winning smile”" in keeper.roll
    keeper.click("Ranged", "Presence", "Stealth")
    assert "Still to roll. d4:" in keeper.words
    assert "d4 · Nova tick" in keeper.words
    keeper.click("Melee")
    assert "fails with doubles of 3.\n[3] [3]" in keeper.roll
    assert (keeper.value.nova.points, keeper.value.nova.ticks) == (1, ())
    keeper.click("Spend Nova points")
    assert keeper.saved.nova.points == 0
    keeper.press("Ctrl+Z", "Ctrl+Z")
    assert keeper.value.nova.ticks == (6, 8, 10, 12)
    keeper.click("Nova tick d8")
    assert keeper.value.nova.ticks == (6, 10, 12)


def test_chances_follow_complexity_and_a_hopeless_roll_says_so_first(keeper):
    keeper.start_with(new_character("Luwe")).click("4 Hard")
    assert "Computers 41.0%" in keeper.words
    keeper.click("+ Add adjustment")
    keeper.choose("Applies to", "Physical")
    assert ("Computers 41.0%" in keeper.words, "Melee 0% 5d4" in keeper.words) == (True, True)
    keeper.click("Melee")
    assert "This roll can't succeed" in keeper.words
    keeper.click("Cancel", "Odds table")
    assert keeper.cells("Chance of success")[2] == [
        "d8",
        "87.5%",
        "65.6%",
        "41.0%",
        "20.5%",
        "7.7%",
        "1.9%",
    ]
    keeper.click("Close")
    keeper.right_click("Computers")
    keeper.type("Face", "5, 3 7 8")
    keeper.click("Roll")
    assert "4d8 for Computers, and succeeds.\n5 3 7 8" in keeper.roll


def test_a_failure_offers_prompts_and_a_pasted_table_replaces_them(keeper):
    keeper.start_with(new_character("Luwe")).will_roll(2, 2, 7, 100)
    keeper.click("Melee", "Roll a failure prompt")
    assert rules().failure_prompts[6] in keeper.roll
    keeper.click("Your own prompts…")
    assert not keeper.find("Use this table").isEnabled()
    QApplication.clipboard().setText("\n".join(LINES))
    keeper.press("Ctrl+V")
    keeper.click("Use this table", "Roll again")
    assert LINES[99] in keeper.roll
    keeper.click("Choose a prompt")
    keeper.type("Search", "prompt ab")
    keeper.click("Choose")
    assert keeper.roll == "The failure prompt is number 2. Prompt ab."
    keeper.click("Your own prompts…")
    assert LINES[99] in keeper.words
    QApplication.clipboard().setText("\n".join(reversed(LINES)))
    keeper.press("Ctrl+A", "Ctrl+V")
    keeper.click("Use this table")
    assert (
        (keeper.library / "Failure prompts (earlier).txt").read_text().startswith(f"1\t{LINES[0]}")
    )


def test_mistyped_dice_are_given_back_with_the_reason(keeper):
    keeper.start_with(new_character("Luwe")).right_click("Computers")
    keeper.type("Face", "1 9")
    keeper.click("Roll")
    assert "2d8 can't show “1 9”." in keeper.words


def test_points_over_the_maximum_are_flagged(keeper):
    keeper.start_with(new_character("Luwe").but(nova={"points": 1, "maximum": 1}))
    keeper.step("Nova points")
    assert "Nova points are 2, over the maximum of 1." in keeper.words


def test_a_raised_die_is_logged_and_undone_in_one_step(keeper):
    keeper.start_with(new_character("Luwe")).click("+ Raise a die")
    keeper.choose("Skill", "Melee: d4 to d6")
    keeper.type("For", "Won the duel")
    keeper.click("Raise")
    assert "Melee raised to d6 · Won the duel" in keeper.words
    assert keeper.saved.skills["melee"] == 6
    assert not is_derived(keeper.saved.raised_dice[0].id)
    keeper.press("Ctrl+Z")
    assert (keeper.value.skills["melee"], keeper.value.raised_dice) == (4, ())


def test_only_a_failure_in_combat_ends_the_turn(keeper):
    keeper.start_with(new_character("Luwe")).will_roll(3, 3, 1, 2, 3, 3)
    keeper.click("Melee")
    assert "turn ends" not in keeper.roll
    keeper.click("In combat", "Melee")
    assert "turn ends" not in keeper.roll
    keeper.click("Melee")
    assert "Your turn ends, and the GM gains resources" in keeper.roll
    assert keeper.saved.in_combat
