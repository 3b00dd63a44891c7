"""What a screen reader is told as someone works by keyboard, and where the focus goes."""

from PySide6.QtWidgets import QApplication, QSpinBox

from keeper.brightline.model.board import Zone
from keeper.brightline.model.encounter import Hazard
from keeper.ui.session.notices import Notice
from tests.makers import archetype_hero, arclight, dummy, make_hero
from tests.playing import after, on_a_board, with_these


def press(keeper, name):
    keeper.find(name).setFocus()
    keeper.press("Space")


def fight():
    """Dummy has the turn, and then Ada and Bo."""
    made = with_these(dummy(), make_hero("Ada", id="a"), make_hero("Bo", id="b"))
    return after(made, "initiative", faces={1: 20, 2: 10, 3: 1})


def board():
    wire = Zone(name="The wire", corner=(1, 0), hazard="Cuts", when="enter")
    made = on_a_board((make_hero("Ada", id="a"), (0, 0)), (dummy(), (4, 4)), zones=[wire])
    return made.but(hazards=[Hazard(name="Cuts")])


def test_a_fight_tells_each_turn_target_and_result_once(keeper, heard):
    keeper.start_with(fight())
    (opening,) = heard()
    assert opening.startswith("Round 1. The turn goes to Dummy. Club")
    assert "to hit Ada" in opening

    keeper.press("Down")
    assert heard() == ["Bo"]
    keeper.will_roll(19, 9)
    keeper.press("Return")
    (result,) = heard()
    assert result.startswith("Dummy hits Bo with Club, rolling 19")
    assert "On offer: " in result

    keeper.press("Return")
    changes, turn = heard()
    assert result.endswith(changes)
    assert turn.startswith("The turn goes to Ada.")


def test_a_cancelled_roll_isnt_read_out_again(keeper, heard):
    keeper.start_with(fight()).will_roll(2)
    keeper.press("Return")
    heard()
    keeper.press("Escape")
    assert not [each for each in heard() if "rolling" in each]


def test_a_hit_on_a_sheet_is_told_before_apply_and_after_a_reroll(keeper, heard):
    keeper.start_with(archetype_hero("blaster")).will_roll(2, 20)
    keeper.click("Take a hit…", "Roll to resist")
    (first,) = heard()
    assert "On offer: Spend Shine to reroll." in first
    keeper.click("Spend Shine to reroll")
    (second,) = heard()
    assert "Durability" in second
    keeper.accept_result()
    assert heard() == []


def test_a_move_is_told_once_and_so_is_the_hazard_that_it_meets(keeper, heard):
    keeper.start_with(board()).press("B", "Right")
    heard()
    keeper.press("Return")
    move, hazard = heard()
    assert (move, hazard) == ("Ada: B1, in The wire.", "Ada has entered The wire. Cuts.")


def test_the_editor_tells_its_cursor_and_each_edit(keeper, heard):
    keeper.start_with(board()).click("Edit the board")
    heard()
    keeper.press("Down", "Space", "Right", "Space")
    assert heard() == [
        "0 across, 1 down",
        "From 0 across, 1 down",
        "1 across, 1 down",
        "“Draw a wall” is done.",
        "From 1 across, 1 down",
    ]
    keeper.press("Z", "Up")
    assert heard()[1:] == ["B1, in The wire"]


def test_the_forecast_and_make_it_are_told_when_they_end(keeper, heard):
    keeper.start_with(fight()).tab("Is it fair?")
    keeper.wait_for(lambda: not keeper.is_working, 60_000)
    assert len([each for each in heard() if "The heroes" in each]) == 1
    keeper.click("Make it hard")
    keeper.wait_for(lambda: not keeper.is_working, 60_000)
    assert "the heroes win" in " ".join(heard())


def test_rules_tell_the_link_in_hand_and_the_rule_that_opens(keeper, heard):
    keeper.start_with(archetype_hero("blaster")).press("Ctrl+Shift+R")
    keeper.type("Search the rules", "snare")
    keeper.press("Down")
    assert heard() == ["Snare"]
    keeper.press("Return")
    (rule,) = heard()
    assert "You bind someone" in rule


def test_build_tells_the_points_left_and_a_broken_rule(keeper, heard):
    keeper.start_with(archetype_hero("brick")).tab("Build")
    keeper.find("Mind", QSpinBox).setFocus()
    heard()
    keeper.press("Up")
    assert set(heard()) == {"2 points over 150", "2 points over the budget of 150."}


def test_a_notice_is_told_only_when_it_comes(keeper, heard):
    notices = keeper.start_with(archetype_hero("blaster")).page.document.notices
    for topic in ("one", "two"):
        notices.post(topic, Notice(f"Notice {topic}."))
        assert heard() == [f"Notice {topic}."]


def test_the_focus_stays_near_a_control_that_goes(keeper):
    keeper.start_with(arclight().but(gear=[{"name": "Rope"}])).will_roll(2, 2)
    press(keeper, "Notice")
    press(keeper, "Spend Shine to reroll")
    assert keeper.window.workspace.rolls.isAncestorOf(QApplication.focusWidget())
    keeper.tab("Gear")
    press(keeper, "Remove gear")
    assert QApplication.focusWidget() is keeper.find("+ Add gear")


def test_the_focus_stays_in_advice_while_it_is_worked_out_again(keeper):
    keeper.start_with(archetype_hero("brick").but(scale=11)).tab("Build")
    keeper.wait_for(lambda: not keeper.is_working, 60_000)
    keeper.find("Try it").setFocus()
    keeper.page.document.apply("Scale", lambda hero: hero.but(scale=12))
    assert QApplication.focusWidget().accessibleName() == "Advice"


def test_the_phones_window_tells_a_freeze_and_what_to_check(keeper, seats, heard):
    seats.open(archetype_hero("brick", id="b"))
    keeper.pick("Phones")
    heard()
    keeper.click("Freeze", "Can't get through?")
    frozen, hints = heard()
    assert frozen.startswith("Seats are frozen.")
    assert "this computer's network" in hints
