"""An Unreliable power on a hero's sheet: its die, its card and its preview."""

from tests.makers import having, make_power


def card(keeper):
    return keeper.window.workspace.rolls.latest.report


def unreliable(power, **status):
    return having(make_power(power, 3, limits=["unreliable"]), status=status)


def test_a_player_with_real_dice_is_asked_for_its_die_before_the_attacks(keeper):
    keeper.start_with(unreliable("snare")).pick("The players roll real dice")
    keeper.click("Attack: Snare")
    assert "Snare works on 11 or more" in keeper.words
    for face in (14, 6):
        keeper.type("Faces", face)
        keeper.click("Use it")
    assert card(keeper).face == 6
    assert "Unreliable's d20 showed 14." in " ".join(card(keeper).results)


def test_its_failure_heads_the_card_even_as_a_second_action(keeper):
    keeper.start_with(unreliable("healing", dinged=1, conditions=["rattled"])).will_roll(4, 7)
    for _ in range(2):
        keeper.click("Heal: Healing", "Heal")
    assert (card(keeper).verdict, card(keeper).face) == ("Unreliable: nothing happens", 7)
    assert "more than one action" in " ".join(card(keeper).results)


def test_a_preview_says_that_it_may_fail(keeper):
    keeper.start_with(unreliable("healing", dinged=1)).click("Heal: Healing")
    assert "Unreliable: nothing happens on a d20 of 10 or less. If it works:" in keeper.words
