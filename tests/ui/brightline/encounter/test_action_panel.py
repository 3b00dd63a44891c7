"""Settling an action in the fight's panel: how many actions it takes, and what may come between."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QCheckBox, QDialog, QSpinBox

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play import lineup
from keeper.storage.files import save
from keeper.ui.brightline.encounter.action_panel import ActionPanel
from keeper.ui.brightline.encounter.settler import WORKED_OUT_AGAIN
from tests.driver import words_in
from tests.makers import dummy, having
from tests.playing import after, with_these

PLAYERS = "The players roll real dice"


class Gm(QObject):
    """Counts actions, with a typed die as one, and notes any dialog that opens."""

    def __init__(self, keeper):
        super().__init__()
        self.keeper, self.actions, self.dialogs = keeper, 0, []

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Show and isinstance(watched, QDialog):
            self.dialogs.append(watched.windowTitle())
        return False

    def begin(self, *characters, dice=PLAYERS):
        encounter = with_these(*characters)
        faces = {each.key: 24 - 4 * each.key for each in encounter.combatants}
        self.keeper.start_with(after(encounter, "initiative", faces=faces)).pick(dice)
        QApplication.instance().installEventFilter(self)
        return self.keeper

    def enter(self):
        self.actions += 1
        self.keeper.press("Return")

    def die(self, face):
        self.actions += 1
        self.keeper.press(*str(face), "Return")

    def click(self, name):
        self.actions += 1
        self.keeper.click(name, within=self.panel)

    @property
    def panel(self):
        return self.keeper.page.findChild(ActionPanel)

    @property
    def words(self):
        return words_in(self.panel)


@pytest.fixture
def gm(keeper):
    made = Gm(keeper)
    yield made
    QApplication.instance().removeEventFilter(made)
    assert not made.dialogs


def ada(**fields):
    return having(name="Ada", **fields)


def bo():
    return having(edges=["interpose"], name="Bo")


def dinged(keeper):
    return [each.status.dinged for each in keeper.value.combatants]


def test_a_villain_misses_its_last_target_and_the_turn_passes_in_two(gm):
    keeper = gm.begin(dummy(), ada(), having(name="Cy"))
    keeper.will_roll(2, 2)
    keeper.press("Down", "Return", "Return", "N", "N")
    gm.enter()
    assert "Club at Cy" in gm.words
    gm.enter()
    assert (gm.actions, keeper.value.round, keeper.value.turn) == (2, 2, 2)


@pytest.mark.parametrize("others", [[], [bo()]])
def test_a_hit_on_a_hero_with_a_real_die_takes_three_and_interpose_adds_none(gm, others):
    keeper = gm.begin(dummy(), ada(), *others)
    keeper.will_roll(15)
    gm.enter()
    assert ("Interpose" in gm.words) == bool(others)
    gm.die(19)
    assert "Interpose" not in gm.words
    assert gm.words.index("Club at Ada") < gm.words.index("Durability against DC")
    gm.enter()
    assert (gm.actions, dinged(keeper)[1], keeper.value.turn) == (3, 1, 2)


@pytest.mark.parametrize(("face", "actions", "harm"), [(2, 2, 0), (15, 3, 1)])
def test_interpose_keeps_a_miss_at_two_and_a_hit_at_three_when_keeper_rolls(
    gm, face, actions, harm
):
    keeper = gm.begin(dummy(), ada(), bo(), dice="Keeper rolls for everyone")
    keeper.will_roll(face, *[19] * harm)
    gm.enter()
    assert ("Interpose" in gm.words) == ("Roll for them" in gm.words) == bool(harm)
    while keeper.value.turn == 1 and gm.actions <= actions:
        gm.enter()
    assert (gm.actions, dinged(keeper), keeper.value.turn) == (actions, [0, harm, 0], 2)


def test_one_turns_options_are_not_the_next_turns(gm):
    keeper = gm.begin(dummy(), ada(), dummy("Other"))
    keeper.press("N")
    untouched = gm.words
    keeper.press("Ctrl+Z")
    gm.click("Options")
    gm.panel.setup.findChild(QCheckBox).setChecked(True)
    steppers = gm.panel.setup.findChildren(QSpinBox)
    for each in steppers:
        each.stepUp()
    keeper.press("N")
    assert gm.words == untouched
    gm.click("Options")
    assert not any(each.value() for each in steppers if each.isVisible())
    assert not any(each.isChecked() for each in gm.panel.findChildren(QCheckBox))


@pytest.mark.parametrize("presses_roll_first", [False, True])
def test_a_hero_attacks_with_a_real_die_in_three_at_most(gm, presses_roll_first):
    keeper = gm.begin(ada(), dummy())
    keeper.will_roll(1)
    if presses_roll_first:
        gm.enter()
    gm.die(17)
    gm.enter()
    assert "d20 17" in keeper.value.log_text
    assert (gm.actions, keeper.value.turn) == (2 + presses_roll_first, 2)


def test_interpose_with_its_die_adds_one(gm):
    keeper = gm.begin(dummy(), ada(), bo())
    keeper.will_roll(15)
    gm.enter()
    gm.click("Bo: Interpose for Ada")
    gm.die(19)
    gm.enter()
    assert (gm.actions, dinged(keeper)) == (3 + 1, [0, 0, 1])


@pytest.mark.parametrize("by_key", [False, True])
def test_shine_with_its_die_adds_two(gm, by_key):
    keeper = gm.begin(dummy(), ada())
    keeper.will_roll(15)
    gm.enter()
    gm.die(1)
    if by_key:
        gm.actions += 1
        keeper.press("Ctrl+R")
    else:
        gm.click("Spend Shine to reroll")
    gm.die(19)
    gm.enter()
    status = keeper.value.get(2).status
    assert (gm.actions, status.shine, status.dinged, status.conditions) == (3 + 2, 0, 1, ())


def test_takedown_with_its_die_adds_two(gm):
    mooks = (dummy(name, role="mook") for name in ("Thug", "Goon"))
    keeper = gm.begin(ada(edges=["takedown"]), *mooks)
    keeper.will_roll(1, 1)
    gm.die(19)
    gm.click("Takedown: attack Goon")
    gm.die(19)
    gm.enter()
    assert gm.actions == 2 + 2
    assert all("down" in each.status.conditions for each in keeper.value.combatants[1:])


def test_a_typed_die_is_used_though_keeper_rolls_for_them(gm):
    keeper = gm.begin(dummy(), ada(), dice="Keeper rolls for everyone")
    keeper.will_roll(19)
    gm.die(25)
    assert "the face must be from 1 to 20" in gm.words
    keeper.press("Backspace", "Backspace")
    gm.die(14)
    gm.enter()
    assert "d20 14" in keeper.value.log_text


def hit_waiting(gm):
    """A villain has hit Ada, whose die leaves her Dinged, and it hasn't been applied."""
    keeper = gm.begin(dummy(), ada())
    keeper.will_roll(15)
    gm.enter()
    gm.die(19)
    return keeper


def test_quitting_asks_about_an_action_that_is_not_applied(gm):
    keeper = hit_waiting(gm)
    assert not keeper.window.close()
    keeper.settle()
    keeper.click("Go back to it")
    assert "Club at Ada" in gm.words
    assert not keeper.window.close()
    keeper.settle()
    keeper.click("Quit without it")
    assert not keeper.window.isVisible()
    assert gm.dialogs == ["An action isn't settled"] * 2
    gm.dialogs.clear()


def edit(keeper, change):
    keeper.page.document.apply("Edit", change)
    keeper.settle()


def test_cancel_changes_nothing(gm):
    keeper = hit_waiting(gm)
    before = keeper.value
    keeper.press("Escape")
    assert keeper.value is before
    assert "nothing landed" in keeper.words
    assert keeper.window.focusWidget().text() == "Roll"


def test_an_edit_and_its_undo_work_the_result_out_again(gm):
    keeper = hit_waiting(gm)
    first = gm.words
    edit(keeper, lambda e: e.changing_status(2, lambda status: status.but(dinged=9)))
    assert WORKED_OUT_AGAIN in gm.words
    keeper.pick("Undo")
    assert gm.words.replace(f"{WORKED_OUT_AGAIN}\n", "") == first
    edit(keeper, lambda e: e.changing_status(2, lambda status: status.but(dinged=1)))
    gm.click("Apply")
    assert dinged(keeper) == [0, 2]


def test_undo_cancels_the_open_action_alone_and_then_takes_the_step_before(gm):
    keeper = gm.begin(ada(), dummy())
    keeper.will_roll(15)
    keeper.press("N", "Return")
    before = keeper.value
    keeper.press("Ctrl+Z")
    assert "Club was cancelled, so nothing landed." in keeper.words
    assert (keeper.value, keeper.page.unsettled_action()) == (before, "")
    keeper.press("Ctrl+Z")
    assert "“Next turn” is undone." in keeper.words
    assert "Ada attacks" in gm.words


def test_undo_takes_back_a_later_edit_and_then_the_open_action(gm):
    keeper = hit_waiting(gm)
    before = keeper.value
    edit(keeper, lambda e: e.changing_status(2, lambda status: status.but(dinged=9)))
    keeper.pick("Undo")
    keeper.pick("Undo")
    assert (keeper.value, keeper.page.unsettled_action()) == (before, "")


def test_a_redo_that_drops_the_open_action_says_both(gm):
    keeper = gm.begin(dummy(), ada())
    keeper.will_roll(15)
    keeper.press("N", "Ctrl+Z", "Return")
    keeper.pick("Redo")
    assert "“Next turn” is done again. Club was dropped too, and nothing landed." in keeper.words


def test_next_turn_waits_for_a_die_and_applies_a_result(gm):
    keeper = gm.begin(dummy(), ada())
    keeper.will_roll(15)
    gm.enter()
    keeper.click("Next turn")
    assert (keeper.value.turn, "isn't settled yet" in keeper.words) == (1, True)
    gm.die(19)
    keeper.click("Next turn")
    assert (keeper.value.turn, dinged(keeper)) == (2, [0, 1])


def test_a_reload_without_the_target_drops_the_action_and_says_so(gm):
    keeper = hit_waiting(gm)
    fight = keeper.saved
    save(keeper.page.document.path, fight.but(combatants=fight.combatants[:1]), overwrite=True)
    keeper.wait_for(lambda: len(keeper.value.combatants) == 1)
    assert "Apply" not in gm.words
    assert keeper.window.session.rolls.reports[0].undone


def test_it_waits_while_another_page_is_open_and_says_if_its_own_is_put_away(gm):
    keeper = hit_waiting(gm)
    path = keeper.page.document.path
    others = [keeper.keep(Encounter(name=f"Scene {n}")) for n in range(6)]
    keeper.click_in_library(others[0])
    keeper.click_in_library(path)
    assert "Apply, next turn" in gm.words
    for each in others:
        keeper.click_in_library(each)
    assert "Club was dropped" in keeper.words


def test_the_target_stays_picked_through_an_edit(gm):
    keeper = gm.begin(dummy(), ada(), having(name="Cy"))
    keeper.press("Down")
    edit(keeper, lambda e: e.changing_status(1, lambda status: status.but(dinged=1)))
    assert gm.panel.setup.targets.keys == ["3"]


def test_the_last_target_survives_undo_and_a_restart_and_is_not_in_the_file(gm):
    keeper = gm.begin(dummy(), ada(), having(name="Cy"))
    before, path = keeper.value, keeper.page.document.path
    keeper.will_roll(2)
    keeper.press("Down", "Return")
    gm.click("Done")
    keeper.pick("Undo")
    assert keeper.saved == before
    keeper.quit()
    keeper.start(path)
    assert gm.panel.setup.targets.keys == ["3"]


def test_an_older_files_own_rollers_are_asked_until_the_menu_says_otherwise(gm):
    keeper = gm.begin(dummy(), ada(), dice="Keeper rolls for everyone")
    edit(keeper, lambda e: lineup.with_each(e, [2], real_dice=True))
    keeper.will_roll(15, 15, 19)
    gm.enter()
    gm.click("Cancel")
    keeper.pick("Keeper rolls for everyone")
    assert not keeper.value.get(2).real_dice
    gm.enter()
    assert "Apply, next turn" in gm.words


def test_with_everyone_a_villains_die_is_asked_for_too(gm):
    gm.begin(dummy(), ada(), dice="Everyone rolls real dice")
    gm.enter()
    assert "Dummy: Club to hit" in gm.words


def test_once_the_foes_are_down_enter_attacks_no_friend(gm):
    keeper = gm.begin(ada(), bo(), dummy())
    edit(keeper, lambda e: e.changing_status(3, lambda status: status.gaining("down")))
    gm.enter()
    assert (keeper.value.turn, "Strike" in keeper.value.log_text) == (2, False)


def test_a_check_is_asked_for_and_rerolled_in_the_panel(gm):
    keeper = gm.begin(ada(), dummy())
    keeper.click("Roll a check")
    keeper.pick("Notice")
    gm.die(2)
    gm.click("Spend Shine to reroll")
    gm.die(18)
    assert "Notice (Shine)" in gm.words
    assert keeper.value.get(1).status.shine == 0


def test_the_players_choice_asks_for_a_lone_heros_die_too(keeper):
    keeper.start_with(ada()).pick(PLAYERS)
    keeper.click("Notice")
    keeper.type("Faces", 13)
    keeper.click("Use it")
    assert "d20 13" in keeper.roll
