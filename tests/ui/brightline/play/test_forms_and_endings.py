"""A form's switch on the sheet, and the ticks that keep a condition past the scene."""

from keeper.brightline.model.status import Status
from tests.makers import having, make_power


def suited(**fields):
    return having(
        make_power("blast", 10, form="Suit"),
        make_power("flight", 6, form="Suit"),
        make_power("enhance", 10, form="Suit", target="might"),
        **fields,
    )


def test_a_power_of_a_form_that_is_off_says_first_what_will_change(keeper):
    keeper.start_with(suited())
    keeper.click("Switch Flight off")
    assert [each.active for each in keeper.value.powers] == [True, False, True]
    keeper.click("Switch Suit off", "Attack: Blast")
    assert "Might 0 → 10" in keeper.words
    assert {"This puts Suit on", "Might 0 → 10"} <= set(keeper.words.splitlines())
    keeper.click("Cancel")
    assert keeper.value.status.forms_off == ("suit",)
    assert not keeper.find_all("Switch Flight on")
    keeper.click("Attack: Blast", "Switch on and roll")
    assert keeper.value.status.forms_off == ()
    keeper.press("Ctrl+Z")
    assert keeper.value.status.forms_off == ("suit",)


def test_end_scene_keeps_the_conditions_that_are_ticked(keeper):
    keeper.start_with(suited(status=Status(conditions=("prone", "dazzled"))))
    keeper.click("End scene", "Keep Prone", "End scene")
    assert keeper.value.status.conditions == ("prone",)
