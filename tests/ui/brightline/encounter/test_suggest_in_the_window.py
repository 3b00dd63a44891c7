from keeper.brightline.play import lineup
from keeper.brightline.play.fighter import UNHURT
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from keeper.ui.brightline.encounter.suggest import ALREADY_PLAYED, NOTHING_TO_DO
from tests.brightline.analysis.test_suggest import FLARE, LASH, begun, boss
from tests.makers import archetype_hero, dummy, make_hero
from tests.playing import with_these

SUGGESTION = "Boss attacks Ada with Lash: 55% to hit"


def duel(*attacks):
    return begun(with_these(boss(*attacks), make_hero("Ada")))


def suggest(keeper):
    keeper.click("Suggest")
    keeper.wait_for(lambda: not keeper.is_working)


def test_one_click_says_why_and_rolls_and_undo_takes_it_back(keeper):
    keeper.start_with(duel(LASH, FLARE))
    before = keeper.value
    keeper.will_roll(18)
    suggest(keeper)
    assert "Boss attacks Ada with Flare: no roll to hit" in keeper.words
    assert keeper.value == before
    keeper.click("Apply")
    keeper.wait_for(lambda: not keeper.is_working)
    assert keeper.saved.get(1).status.times_used("flare") == 1

    suggest(keeper)
    assert ALREADY_PLAYED in keeper.words
    keeper.press("Ctrl+Z")
    assert keeper.value == before
    assert "no roll to hit," not in keeper.words
    keeper.will_roll(18)
    suggest(keeper)
    assert "Boss attacks Ada with Flare" in keeper.words


def test_a_turn_is_two_keys_and_a_heros_turn_is_their_players(keeper):
    keeper.start_with(duel())
    keeper.will_roll(15, 17)
    keeper.find("Combatants").setFocus()
    keeper.press("S")
    keeper.wait_for(lambda: keeper.find_all("Apply"))
    keeper.press("N")
    keeper.wait_for(lambda: not keeper.is_working)
    assert (keeper.saved.turn, keeper.saved.get(2).status.dinged) == (2, 1)
    assert SUGGESTION not in keeper.words
    assert not keeper.find_all("Suggest")
    keeper.press("S")
    assert "It is Ada's turn, so their player chooses." in keeper.words


def test_the_command_search_has_it(keeper):
    keeper.start_with(duel())
    keeper.press("Ctrl+K")
    keeper.type(keeper.top.focusWidget(), "suggest")
    keeper.press("Return")
    keeper.wait_for(lambda: SUGGESTION in keeper.words)


def test_real_dice_are_asked_for_and_the_players_are_told_nothing_until_it_lands(keeper):
    keeper.start_with(lineup.with_each(duel(), [2], real_dice=True))
    keeper.click("Player view")
    players = keeper.window.findChild(PlayerWindow)
    keeper.settle()
    before = players.view
    keeper.will_roll(15)
    suggest(keeper)
    keeper.type("Ada resists Boss's Lash: face", 17)
    keeper.click("Use it")
    assert SUGGESTION in keeper.words
    assert players.view == before
    keeper.click("Apply")
    assert "Boss hits Ada with Lash" in repr(players.view)
    assert "55%" not in repr(players.view) + keeper.saved.log_text


def test_a_turn_goes_on_after_an_action_that_is_kept_at_once(keeper):
    fight = begun(with_these(boss(), archetype_hero("brick", "Ada")))
    keeper.start_with(lineup.with_each(fight, [1], harm=UNHURT.gaining("prone")))
    suggest(keeper)
    assert not keeper.value.get(1).status.conditions
    assert "Boss attacks Ada with Lash" in keeper.words
    keeper.click("Cancel")
    assert "Boss gets up" in keeper.words


def test_it_is_dropped_if_the_fight_moves_on_while_it_thinks(keeper):
    keeper.start_with(duel())
    controller = keeper.page.controller
    controller.suggest.start()
    controller.next_turn()
    keeper.wait_for(lambda: not keeper.is_working)
    assert keeper.top is keeper.window
    assert SUGGESTION not in keeper.words


def test_it_says_so_if_there_is_nothing_to_do(keeper):
    keeper.start_with(begun(with_these(dummy(attacks=()), make_hero("Ada"))))
    suggest(keeper)
    assert NOTHING_TO_DO in keeper.words


def test_a_cancelled_suggestion_leaves_no_words(keeper):
    keeper.start_with(duel())
    keeper.will_roll(15, 17)
    suggest(keeper)
    keeper.click("Cancel")
    assert "Suggested" not in keeper.words
