"""The fight's panel picks nobody hidden, loses no typed die, and explains its numbers."""

import pytest
from PySide6.QtWidgets import QListWidget

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.encounter import Hazard
from keeper.brightline.play import lineup
from keeper.brightline.text.events import SHINE_ADDS_TEN
from keeper.brightline.text.in_play import attack_summary
from keeper.ui.brightline.encounter.action_panel import NO_FOES, ActionPanel
from keeper.ui.brightline.encounter.action_steps import ROLLING_DECLINES
from keeper.ui.brightline.play.targets import ALL_HIDDEN
from tests.driver import words_in
from tests.makers import dummy, having, make_power
from tests.playing import after, with_these


def begin(keeper, *characters, hidden=(), conditions=None):
    encounter = lineup.with_hidden(with_these(*characters), hidden, True)
    for key, condition in (conditions or {}).items():
        encounter = encounter.changing_status(key, lambda s, c=condition: s.gaining(c))
    faces = {each.key: 24 - 4 * each.key for each in encounter.combatants}
    keeper.start_with(after(encounter, "initiative", faces=faces))
    return keeper.page.findChild(ActionPanel)


def rows(view):
    return [view.item(at).text() for at in range(view.count())]


def test_a_hidden_foe_is_listed_after_those_in_sight_and_is_not_the_default(keeper):
    panel = begin(keeper, having(name="Ada"), dummy("Ghost"), dummy("Thug"), hidden=[2])
    assert rows(panel.setup.targets.list) == ["Thug", "Ghost · hidden"]
    assert panel.setup.targets.keys == ["3"]


def test_the_last_target_is_not_the_default_once_hidden(keeper):
    panel = begin(keeper, having(name="Ada"), dummy("Ghost"), dummy("Thug"))
    keeper.press("2", "Return")
    keeper.click("Done")
    keeper.page.controller.hide([2])
    keeper.settle()
    assert panel.setup.targets.keys == ["3"]
    keeper.press("N", "N", "N")
    assert (keeper.value.turn, panel.setup.targets.keys) == (1, ["3"])


def test_with_every_foe_hidden_a_typed_die_attacks_nobody_until_one_is_picked(keeper):
    panel = begin(keeper, having(name="Ada"), dummy("Ghost"), hidden=[2])
    keeper.press("2", "Return")
    assert words_in(panel).count(ALL_HIDDEN) == 1
    keeper.press("Down", "Return")
    assert "at Ghost" in words_in(panel)


def test_with_every_foe_hidden_the_turn_can_be_passed_and_a_reveal_gives_a_target(keeper):
    panel = begin(keeper, having(name="Ada"), having(name="Bo"), dummy("Ghost"), hidden=[3])
    keeper.press("N")
    assert keeper.value.turn == 2
    keeper.page.controller.hide([3])
    keeper.settle()
    assert panel.setup.targets.keys == ["3"]


@pytest.mark.parametrize("typed_first", [False, True])
def test_interpose_takes_a_typed_die_though_keeper_rolls(keeper, typed_first):
    panel = begin(keeper, dummy(), having(name="Ada"), having(edges=["interpose"], name="Bo"))
    keeper.will_roll(15)
    keeper.press("Return")
    assert ROLLING_DECLINES in words_in(panel)
    if typed_first:
        keeper.press("3")
    keeper.click("Bo: Interpose for Ada")
    keeper.press(*([] if typed_first else ["3"]), "Return", "Return")
    assert "d20 3" in keeper.value.log_text
    assert [bool(e.status.conditions) for e in keeper.value.combatants] == [False, False, True]


def test_one_undo_takes_back_the_hit_the_shine_and_the_turn(keeper):
    panel = begin(keeper, dummy(), having(name="Ada"))
    before = keeper.value
    keeper.will_roll(15, 1, 6)
    keeper.press("Return", "Ctrl+R")
    assert SHINE_ADDS_TEN in words_in(panel)
    keeper.click("Apply, next turn")
    applied = keeper.value
    assert (applied.turn, applied.get(2).status.shine) == (2, 0)
    keeper.press("Ctrl+Z")
    assert keeper.value == before
    assert keeper.window.session.rolls.reports[0].undone
    keeper.pick("Redo")
    assert keeper.value == applied


def test_a_bonus_that_prone_changes_says_so(keeper):
    panel = begin(keeper, dummy(), having(name="Ada"), conditions={2: "prone"})
    assert "with Prone target +5." in words_in(panel)


def test_a_hazard_lists_who_it_can_catch_and_tells_just_its_own_effect(keeper):
    ada = having(make_power("burrow", 2), name="Ada")
    others = dummy("Ghost"), dummy("Thug", role="mook")
    panel = begin(keeper, ada, *others, hidden=[2], conditions={3: "down"})
    static = Hazard(name="Static", check="nerve", difficulty=15, condition="rattled")
    keeper.page.controller.hazard(static, [1])
    assert rows(keeper.find("Who", QListWidget)) == ["Ada", "Ghost · hidden"]
    keeper.will_roll(12)
    keeper.click("Roll")
    assert "Ada is left Rattled" in words_in(panel)
    assert "A near thing" not in words_in(panel)
    assert words_in(panel).count("Burrow switched off") == 1
    keeper.accept_result()
    assert "Ada's Burrow switched off" not in keeper.words


def test_a_ranged_affliction_says_ranged_once():
    sheet = sheet_of(having(make_power("affliction", 5, boosts=["ranged"])))
    attack = next(each for each in sheet.attacks if each.power is not None)
    assert attack_summary(sheet, attack).count("Ranged") == 1


def test_with_no_villain_the_panel_asks_for_one(keeper):
    keeper.start_with(with_these(having(name="Ada")))
    assert NO_FOES in keeper.words
