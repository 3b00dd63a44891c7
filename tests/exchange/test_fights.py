"""A hero's harm is kept once, whichever fights they pass through."""

from keeper.storage.files import load, save
from tests.exchange.edits import hurt
from tests.exchange.group import FIGHTS, hit


def monday(group):
    """Return Ash's file in the first campaign, and then its two fights."""
    return group.parties[0]["Ash"], *(group.campaigns[0] / each for each in FIGHTS)


def test_going_on_to_the_fight_that_holds_the_party_keeps_their_harm(group):
    gm, (ash, docks, roof) = group.gm, monday(group)
    gm.edit(docks, hit("Ash"))
    gm.go_on(roof, docks)
    assert gm.shown(ash).status.dinged == 1


def test_going_on_to_an_earlier_fight_keeps_its_harm_for_when_the_later_is_reset(group):
    gm, (ash, docks, roof) = group.gm, monday(group)
    save(pier := docks.with_name("Pier.json"), load(docks).but(name="Pier", id="pier"))
    gm.edit(docks, hit("Ash"))
    gm.edit(roof, hit("Ash"))
    gm.go_on(pier, docks)
    gm.reset(roof)
    assert gm.shown(ash).status.dinged == 1


def test_undoing_a_wrap_up_after_the_next_fight_has_begun_counts_each_fight_once(group):
    gm, (ash, docks, roof) = group.gm, monday(group)
    gm.edit(docks, hit("Ash"))
    gm.wrap_up(docks)
    gm.edit(roof, hit("Ash"))
    gm.undo_stack(docks).undo()
    gm.wrap_up(roof)
    gm.wrap_up(docks)
    assert load(ash).status.dinged == 2


def test_an_update_that_brings_a_fights_own_outcome_keeps_its_harm(group, tmp_path):
    gm, (ash, docks, _) = group.gm, monday(group)
    gm.edit(docks, hit("Ash"))
    other_ash = gm.duplicate(group.campaigns[0]) / ash.name
    gm.wrap_up(docks)
    gm.update(other_ash, gm.send(ash, tmp_path / "sent.json"))
    assert gm.shown(other_ash).status.dinged == 1


def test_a_hit_on_the_sheet_that_is_undone_in_the_fight_and_on_the_sheet_goes_once(group):
    gm, (ash, docks, _) = group.gm, monday(group)
    gm.edit(docks, hit("Ash"))
    gm.edit(ash, hurt)
    gm.undo_stack(docks).undo()
    gm.undo_stack(ash).undo()
    assert gm.shown(ash).status.dinged == 1
    gm.undo_stack(docks).redo()
    gm.undo_stack(ash).redo()
    assert gm.shown(ash).status.dinged == 2
    gm.undo_stack(ash).undo()
    assert gm.shown(ash).status.dinged == 1


def test_undoing_a_hit_on_the_sheet_keeps_a_hit_that_the_fight_has_dealt_since(group):
    gm, (ash, docks, _) = group.gm, monday(group)
    gm.edit(docks, hit("Ash"))
    gm.edit(ash, hurt)
    gm.edit(docks, hit("Ash"))
    gm.undo_stack(ash).undo()
    assert gm.shown(ash).status.dinged == 2
    gm.undo_stack(ash).redo()
    assert gm.shown(ash).status.dinged == 3
