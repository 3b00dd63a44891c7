"""Whoever arrives in the window gets a token, and lifts the fog."""

from keeper.brightline.board.tokens import moved, with_door
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.board import Board, Door, Fog
from keeper.brightline.model.campaign import Campaign
from keeper.storage.campaigns import start_campaign
from tests.makers import dummy, make_hero
from tests.playing import with_these

BOARD = Board(columns=8, rows=4, doors=[Door(line="4,0 4,4")], party_start=(1, 1))
WEST_LIFTED = ("....####",) * 4


def vault(villain):
    return moved(with_these(villain).but(name="Vault", board=BOARD, fog=Fog()), 1, (6, 1))


def start_in_a_campaign(keeper):
    start_campaign(keeper.library / "Harbour", Campaign(name="Harbour", id="harbour"))
    for name in ("Ada", "Bea"):
        keeper.keep(make_hero(name, id=name.lower()), "Harbour")
    keeper.start(keeper.keep(vault(dummy()), "Harbour"))


def heroes_squares(encounter):
    return [each.square for each in encounter.heroes]


def test_the_live_party_stands_at_the_start_and_looking_changes_no_file(keeper):
    start_in_a_campaign(keeper)
    assert heroes_squares(keeper.value) == [(1, 1), (2, 1)]
    assert keeper.value.fog.rows == WEST_LIFTED
    assert (keeper.saved.heroes, keeper.saved.fog) == ([], Fog())


def test_a_hero_who_is_added_is_saved_with_a_token_and_undo_covers_what_they_saw(keeper):
    keeper.start_with(vault(dummy()))
    keeper.page.controller.add(make_hero("Ada"))
    assert (heroes_squares(keeper.saved), keeper.saved.fog.rows) == ([(1, 1)], WEST_LIFTED)
    keeper.press("Ctrl+Z")
    assert keeper.saved.fog == Fog()


def test_reinforcements_appear_round_whoever_called_them(keeper):
    keeper.start_with(vault(bestiary()["the-hollow-king"]))
    keeper.click("Actions")
    keeper.pick("Summon the Court")
    assert {each.square for each in keeper.saved.combatants} == {(6, 1), (7, 1), (5, 1), (6, 2)}
    assert keeper.saved.fog == Fog()


def test_reset_ends_a_rehearsal_with_the_board_as_it_was(keeper):
    start_in_a_campaign(keeper)
    document = keeper.window.session.documents.at(keeper.page.controller.path)
    document.apply("Begin", lambda each: each.with_log_entry("It begins."))
    document.apply("Play", lambda each: moved(with_door(each, 0, "open"), 1, (2, 2)))
    document.apply("Play", lambda each: moved(each, 2, (7, 3)))
    keeper.click("More")
    keeper.pick("Reset for another table")
    keeper.click("Reset")
    assert (keeper.value.board, keeper.value.fog.rows) == (BOARD, WEST_LIFTED)
    assert [each.square for each in keeper.value.combatants] == [(6, 1), (1, 1), (2, 1)]
