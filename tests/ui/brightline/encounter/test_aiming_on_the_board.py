"""The action panel with a board: distances, clicks on tokens, Areas and zones' hazards."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from keeper.brightline.model.board import Zone
from keeper.brightline.model.encounter import Hazard
from keeper.brightline.play.events import Attacked
from keeper.brightline.play.movement import having_gone
from keeper.ui.brightline.encounter.action_panel import ActionPanel
from keeper.ui.brightline.encounter.board.fight_view import FightView
from keeper.ui.brightline.encounter.board_link import BoardLink
from tests.driver import words_in
from tests.makers import dummy, having, make_power
from tests.playing import on_a_board, told


class Gm:
    """Works the board, and reads the panel."""

    def __init__(self, keeper):
        self.keeper = keeper

    def begin(self, encounter):
        self.keeper.start_with(encounter)
        self.panel = self.keeper.page.findChild(ActionPanel)
        self.board = self.keeper.page.findChild(BoardLink)
        self.view = self.keeper.page.findChild(FightView)
        self.panel.take_focus()

    def _spot(self, square):
        return self.view.mapFromScene(QPointF(square[0] + 0.5, square[1] + 0.5))

    def click(self, square):
        QTest.mouseClick(self.view.viewport(), Qt.MouseButton.LeftButton, pos=self._spot(square))

    def drag(self, start, end):
        ground, left = self.view.viewport(), Qt.MouseButton.LeftButton
        QTest.mousePress(ground, left, pos=self._spot(start))
        QTest.mouseMove(ground, self._spot(end))
        QTest.mouseRelease(ground, left, pos=self._spot(end))

    def walk(self, key, *path):
        def edit(encounter):
            there = encounter.changing(key, lambda each: each.but(square=path[-1]))
            return having_gone(there, key, len(path) - 1)

        self.keeper.page.document.apply("Move", edit)
        self.board.token_moved.emit(key, path)

    @property
    def words(self):
        return words_in(self.panel)

    @property
    def rows(self):
        listed = self.panel.setup.targets.list
        return [listed.item(at).text() for at in range(listed.count())]

    @property
    def picked(self):
        return self.panel.setup.targets.picked_keys


@pytest.fixture
def gm(keeper):
    return Gm(keeper)


def chase():
    heroes = [(having(name="Ada"), (5, 0)), (having(name="Bo"), (1, 1))]
    return on_a_board((dummy(), (0, 0)), *heroes, (dummy("Pal"), (0, 5)))


def test_targets_show_their_distance_and_the_nearest_in_reach_is_picked(gm):
    gm.begin(chase())
    assert gm.rows == ["Bo · 5 ft", "Ada · 25 ft · out of reach", "Pal · 25 ft · out of reach"]
    assert gm.board.aim[:2] == (1, (3,))
    gm.walk(1, (0, 0), (4, 0))
    assert (gm.rows[0], gm.picked) == ("Ada · 5 ft", [2])


def test_one_click_targets_a_foe_and_enter_rolls(gm, keeper):
    gm.begin(chase())
    assert gm.board.take_target(2)
    assert "Dummy must move 20 ft to reach Ada." in gm.words
    gm.walk(1, (0, 0), (1, 0))
    assert "Dummy must move 15 ft to reach Ada." in gm.words
    keeper.will_roll(2)
    keeper.press("Return")
    assert "Club at Ada" in gm.words
    assert gm.board.aim[:2] == (1, (2,))


def test_with_the_mouse_a_click_a_drag_and_enter_make_the_attack(gm, keeper):
    gm.begin(chase())
    gm.click((5, 0))
    gm.drag((0, 0), (2, 0))
    keeper.will_roll(2)
    keeper.press("Return")
    assert "Club at Ada" in gm.words
    assert keeper.value.get(1).gone == 2


def test_dragging_across_a_zone_offers_its_hazard(gm, keeper):
    gm.begin(hazardous("enter", (2, 0)))
    gm.drag((2, 0), (4, 0))
    keeper.will_roll(2)
    keeper.press("Return", "Return")
    assert keeper.value.get(1).status.conditions == ("hindered",)


def test_a_second_click_or_one_on_a_friend_is_left_to_show_their_card(gm):
    gm.begin(chase())
    assert [gm.board.take_target(key) for key in (2, 2, 4, 1, 3, 2)] == [1, 0, 0, 0, 1, 1]


def test_a_click_after_a_move_targets_again(gm):
    gm.begin(chase())
    gm.board.take_target(2)
    gm.walk(1, (0, 0), (4, 0))
    assert gm.board.take_target(2)


def test_a_clicked_target_outlasts_a_hazard_and_the_choice_of_another_action(gm, keeper):
    fight = chase().but(hazards=[Hazard(name="Cuts")])
    wire = Zone(name="Wire", corner=(1, 0), hazard="Cuts")
    gm.begin(fight.but(board=fight.board.but(zones=[wire])))
    gm.board.take_target(2)
    gm.walk(1, (0, 0), (1, 0))
    keeper.press("Return", "Return")
    assert gm.picked == [2]
    keeper.page.controller.attack([1])
    assert gm.picked == [2]


def test_last_times_target_stays_until_the_attacker_walks_up_to_another(gm, keeper):
    gm.begin(chase())
    gm.board.take_target(2)
    keeper.will_roll(2)
    keeper.press("Return", "Return", "N", "N", "N")
    assert gm.picked == [2]
    gm.walk(1, (0, 0), (0, 1))
    assert gm.picked == [3]


def test_each_of_a_squad_starts_on_the_foe_beside_them(gm, keeper):
    mooks = [(dummy(role="mook"), square) for square in ((0, 0), (9, 9), (20, 0))]
    gm.begin(on_a_board(*mooks, (having(name="Ada"), (9, 8)), (having(name="Bo"), (1, 0))))
    assert gm.picked == [5, 4]
    assert "Dummy 3 must move first." in gm.words
    keeper.will_roll(1, 1, 1)
    keeper.press("Return")
    attacks = told(keeper.page.controller.settler.waiting.settling, Attacked)
    assert [each.results[0].target.name for each in attacks[:2]] == ["Bo", "Ada"]


def test_the_turn_starts_with_an_attack_that_can_reach_someone(gm, keeper):
    attacks = [{"name": "Club", "rank": 12}, {"name": "Dart", "rank": 2, "reach": "ranged"}]
    gm.begin(on_a_board((dummy(attacks=attacks), (0, 0)), (having(name="Ada"), (20, 0))))
    assert gm.panel.setup.targets.offer.label == "Dart"


def test_placing_an_area_ticks_who_is_caught(gm, keeper):
    blaster = having(make_power("blast", 5, boosts=["area"]), name="Ada")
    foes = [(dummy(name), square) for name, square in (("Far", (20, 9)), ("Near", (9, 9)))]
    gm.begin(on_a_board((blaster, (0, 0)), (having(name="Bo"), (7, 7)), *foes))
    keeper.press("A")
    assert len(gm.board.request.covered_from((9, 8))) == 49
    gm.click((9, 8))
    assert (gm.picked, len(gm.board.aim.squares), gm.board.request) == ([4, 2], 49, None)
    assert "It catches Near and Bo." in gm.words
    gm.walk(2, (7, 7), (1, 1))
    assert gm.picked == [4]
    keeper.click("Move the Area")
    gm.click((15, 1))
    assert "It catches nobody." in gm.words
    assert not gm.panel.setup.main.isEnabled()
    assert gm.board.take_target(3)
    keeper.will_roll(2)
    keeper.press("Return")
    assert "Blast at Far" in gm.words
    assert (20, 9) in gm.board.aim.squares


def test_interpose_says_who_is_next_to_the_target(gm, keeper):
    guard = having(edges=["interpose"], name="Bo")
    gm.begin(on_a_board((dummy(), (0, 0)), (having(name="Ada"), (1, 0)), (guard, (2, 0))))
    keeper.will_roll(15)
    keeper.press("Return")
    assert "Bo is next to Ada." in gm.words


def hazardous(when, square):
    zone = Zone(name="The wire", corner=(3, 0), hazard="Cuts", when=when)
    fight = on_a_board((having(name="Ada"), square), (dummy(), (9, 9)), zones=[zone])
    return fight.but(hazards=[Hazard(name="Cuts", check="nerve", condition="hindered")])


def test_crossing_a_zone_offers_its_hazard_to_roll_with_enter(gm, keeper):
    gm.begin(hazardous("enter", (2, 0)))
    gm.walk(1, (2, 0), (3, 0), (4, 0))
    assert "Ada has entered The wire." in gm.words
    keeper.will_roll(2)
    keeper.press("Return", "Return")
    assert (keeper.value.get(1).status.conditions, keeper.value.turn) == (("hindered",), 1)
    assert "Ada attacks" in gm.words


@pytest.mark.parametrize("keys", [["Escape"], ["Ctrl+Z"], ["Escape", "Ctrl+Z", "Ctrl+Shift+Z"]])
def test_a_zones_hazard_goes_when_it_is_skipped_or_the_move_is_undone(gm, keeper, keys):
    gm.begin(hazardous("enter", (2, 0)))
    gm.walk(1, (2, 0), (3, 0))
    keeper.press(*keys)
    assert "Ada attacks" in gm.words


@pytest.mark.parametrize(("keys", "faces"), [(["N"], []), (["Return", "Return"], [1])])
def test_ending_a_turn_in_a_zone_offers_its_hazard(gm, keeper, keys, faces):
    gm.begin(hazardous("end-turn", (3, 0)))
    keeper.will_roll(*faces)
    keeper.press(*keys)
    assert "Ada has ended a turn in The wire." in gm.words
    keeper.press("Escape")
    assert "Dummy" in gm.panel.setup.title


def test_passing_the_turn_says_which_hazard_it_skipped(gm, keeper):
    gm.begin(hazardous("end-turn", (3, 0)))
    keeper.press("N")
    name = keeper.page.controller.settler.hazards.first.hazard.name
    keeper.press("N")
    assert f"Nobody rolled for {name}, as the turn was passed." in keeper.words


def test_redo_offers_the_hazard_of_a_turns_end_again(gm, keeper):
    gm.begin(hazardous("end-turn", (3, 0)))
    keeper.press("N")
    for _ in range(2):
        keeper.press("Ctrl+Z")
        assert "has ended a turn" not in gm.words
        keeper.press("Ctrl+Shift+Z")
        assert "Ada has ended a turn in The wire." in gm.words


def test_redo_offers_a_moves_hazard_again_though_a_later_step_was_undone_first(gm, keeper):
    gm.begin(hazardous("enter", (2, 0)))
    gm.walk(1, (2, 0), (3, 0))
    gm.walk(1, (3, 0), (4, 0))
    keeper.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z")
    assert "Ada has entered The wire." in gm.words
    keeper.press("Escape", "Ctrl+Shift+Z")
    assert "has entered" not in gm.words


def test_redo_does_not_offer_a_hazard_whose_roll_is_redone_next(gm, keeper):
    gm.begin(hazardous("enter", (2, 0)))
    gm.walk(1, (2, 0), (3, 0))
    keeper.will_roll(2)
    keeper.press("Return", "Return", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z")
    assert "has entered" not in gm.words
    keeper.press("Ctrl+Shift+Z")
    assert keeper.value.get(1).status.conditions == ("hindered",)


def test_a_zone_follows_its_hazards_new_name(gm, keeper):
    gm.begin(hazardous("enter", (2, 0)))
    keeper.tab("Prepare")
    keeper.click("Edit Cuts")
    keeper.type("Hazard name", "Barbs")
    assert keeper.value.board.zones[0].hazard == keeper.value.hazards[0].name == "Barbs"


def test_suggest_draws_an_area_on_the_foes_in_sight(gm):
    villain = dummy(attacks=[{"name": "Song", "rank": 12, "reach": "ranged", "targets": 6}])
    heroes = [(having(name=f"Hero {at}"), (at, 1)) for at in (1, 2, 20)]
    gm.begin(on_a_board((villain, (12, 1)), *heroes, (dummy("Pal"), (21, 1)), walls=["8,0 8,20"]))
    gm.keeper.will_roll(*[15] * 9)
    gm.keeper.click("Suggest")
    gm.keeper.wait_for(lambda: not gm.keeper.is_working)
    assert "attacks Hero 20 with Song" in gm.words
    assert "The Area is on" in gm.words
    assert gm.board.aim.squares & {(20, 1), (21, 1)} == {(20, 1)}


def test_a_drag_over_a_fence_meets_its_hazard_though_there_is_a_way_round(gm):
    wire = Zone(name="Wire", corner=(3, 0), columns=1, rows=4, hazard="Cuts")
    fight = on_a_board(
        (having(name="Ada"), (1, 1)), (dummy(), (9, 9)), fences=["3,0 3,4"], zones=[wire]
    )
    gm.begin(fight.but(hazards=[Hazard(name="Cuts")]))
    gm.drag((1, 1), (5, 1))
    gm.keeper.settle()
    assert "Ada has entered Wire." in gm.words
    assert gm.keeper.value.get(1).gone == 4


def test_a_squad_says_why_it_leaves_a_ticked_target_out(gm, keeper):
    mooks = [(dummy(role="mook"), square) for square in ((0, 0), (0, 1))]
    gm.begin(on_a_board(*mooks, (having(name="Ada"), (1, 0)), (having(name="Bo"), (9, 9))))
    assert "Nobody attacks" not in gm.words
    gm.panel.setup.targets.pick([3, 4])
    assert "Nobody attacks Bo, as each takes a ticked target in their reach." in gm.words
    keeper.will_roll(1, 1)
    keeper.press("Return")
    assert "at Ada" in gm.words
    assert "at Ada and Bo" not in gm.words


def test_moving_a_rattled_token_after_its_attack_is_noted(gm, keeper):
    gm.begin(chase().changing_status(1, lambda status: status.gaining("rattled")))
    keeper.press("1", "Return")
    keeper.accept_result()

    keeper.drag_on_board((0, 0), (2, 0))

    note = "Dummy is Rattled, and that is more than one action in this turn."
    assert (keeper.value.log[-1].text, keeper.window.message.text.whole) == (note, note)
    assert keeper.square_of("Dummy") == (2, 0)
