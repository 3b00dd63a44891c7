"""The scene that every new GM meets first."""

from keeper.brightline.content.bestiary import bestiary, bundled_encounter
from keeper.brightline.play import lineup
from keeper.brightline.play.engine import actions_for
from keeper.brightline.play.reach import aiming_of, gap_to, is_within_a_move
from keeper.brightline.play.scene import scene_of
from keeper.brightline.play.token_moves import Route
from keeper.brightline.text.board_words import move_words
from keeper.brightline.text.player_view import view_of
from keeper.brightline.text.reach import reach_note
from tests.makers import make_hero
from tests.playing import after, with_these


def test_a_click_on_the_locked_gate_offers_to_open_all_of_it(keeper):
    keeper.start_with(bundled_encounter("checkpoint-north-7")).tab("Fight")
    keeper.click_board((14.0, 9.0))
    keeper.pick("Unlock and open the 4 doors here")
    assert [each.state for each in keeper.value.board.doors] == ["open"] * 4
    keeper.press("Ctrl+Z")
    assert [each.state for each in keeper.value.board.doors] == ["locked"] * 4


def test_a_bystander_is_not_in_the_players_turn_order():
    encounter = lineup.join(bundled_encounter("checkpoint-north-7"), make_hero("Ada"))
    assert any("Okonjo" in each.name for each in view_of(encounter).seats)
    names = [each.name for each in view_of(encounter.but(round=1)).seats]
    assert "Ada" in names
    assert not any("Okonjo" in each for each in names)


def test_pounce_adds_a_move_to_the_turn():
    fight = with_these(make_hero("Ada"), bestiary()["ghostlight"])
    fight = after(fight, "initiative", faces={1: 1, 2: 20}).but(board={"columns": 20, "rows": 4})
    for key, square in ((1, (9, 0)), (2, (0, 0))):
        fight = fight.replacing(fight.get(key).but(square=square))
    scene = scene_of(fight)
    bite, pounce = (aiming_of(scene, e) for e in actions_for(scene, 2) if e.group == "attack")
    assert reach_note(scene, bite, [1]).endswith("but has only 30 ft left.")
    assert reach_note(scene, pounce, [1]) == "Ghostlight must move 40 ft to reach Ada."
    assert is_within_a_move(scene, gap_to(scene, pounce, 1))
    route = Route(tuple((each, 0) for each in range(9)))
    assert move_words(scene, 2, route) == ("40 of 60 ft with Pounce", False)
