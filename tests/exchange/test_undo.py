"""An act that wrote several files is undone and redone as a whole, where it was done."""

import pytest

from keeper.brightline.play.handovers import Gift
from keeper.storage.campaigns import CAMPAIGN_FILE
from tests.exchange.edits import TODAY, hurt
from tests.exchange.group import hit
from tests.exchange.test_fights import monday


@pytest.fixture
def said(group):
    messages = []
    group.gm.session.undo.told.connect(messages.append)
    return messages


@pytest.fixture
def files(group):
    """Ash's file and two fights. Ash was hit at the Docks, and then on the sheet."""
    ash, docks, roof = monday(group)
    group.gm.edit(docks, hit("Ash"))
    group.gm.edit(ash, hurt)
    return ash, docks, roof


def points(gm, path):
    return [each.points for each in gm.shown(path).advancement]


def with_cash(hero):
    return hero.but(cash_cents=12345)


def test_a_sheet_cant_bring_back_a_wrap_up_that_the_scene_undid(group, files):
    gm, (ash, docks, _) = group.gm, files
    gm.wrap_up(docks, 2)
    gm.undo(docks)

    assert gm.undo_stack(ash).undoText() == "Edit"
    assert not gm.undo(ash, redo=True)
    gm.undo(ash)
    assert (points(gm, ash), gm.shown(ash).status.dinged) == ([], 1)
    gm.undo(docks)
    gm.wrap_up(docks, 4)
    assert [points(gm, each) for each in group.parties[0].values()] == [[4], [4]]


@pytest.mark.parametrize("is_redone", [False, True])
def test_a_sheet_undoes_its_own_edits_and_stops_at_a_wrap_up(group, files, said, is_redone):
    gm, (ash, docks, _) = group.gm, files
    gm.wrap_up(docks, 2)
    if is_redone:
        assert gm.undo(docks) and gm.undo(docks, redo=True)
    wrapped_up = gm.shown(ash)
    gm.edit(ash, with_cash)

    assert [gm.undo(ash) for _ in range(3)] == [True, False, False]

    assert gm.shown(ash) == wrapped_up
    assert said[-1] == "“Wrap up” was done in “Docks”, so it can only be undone there."
    assert gm.undo(ash, redo=True)


@pytest.mark.parametrize("is_undone", [False, True])
def test_an_edit_since_a_wrap_up_cant_bring_its_points_back(group, files, is_undone):
    gm, (ash, docks, _) = group.gm, files
    gm.wrap_up(docks, 2)
    gm.edit(ash, with_cash)
    if is_undone:
        gm.undo(ash)
    gm.undo(docks)

    gm.undo(ash, redo=is_undone)

    assert points(gm, ash) == []
    assert (gm.shown(ash).cash_cents == 12345) != is_undone


def test_undoing_a_restore_cant_bring_back_an_undone_wrap_up(group, files):
    gm, (ash, docks, _) = group.gm, files
    before = gm.documents.stored(ash)
    gm.wrap_up(docks, 2)
    assert gm.documents.open(ash).restore("Restore", before)
    gm.undo(docks)

    gm.undo(ash)

    assert points(gm, ash) == []


def test_a_gift_to_the_party_is_undone_in_the_campaign(group, files, said):
    gm, (ash, *_) = group.gm, files
    gm.give(group.campaigns[0], Gift(TODAY, 3))

    assert not gm.undo(ash)
    assert said == ["“Give everyone” was done in “Monday”, so it can only be undone there."]
    assert gm.undo(group.campaigns[0] / CAMPAIGN_FILE)
    assert (points(gm, ash), gm.undo_stack(ash).undoText()) == ([], "Edit")


def test_undo_says_so_when_it_changes_nothing(group, files, said):
    gm, (ash, docks, _) = group.gm, files
    gm.undo(docks)

    gm.undo(ash)

    assert said[1:] == ["“Edit” was gone already, so nothing changed."]


@pytest.mark.parametrize("ending", ["Wrap up", "New Session"])
def test_a_scene_refuses_undo_after_a_later_fight_has_ended(group, files, said, ending):
    gm, (_, docks, roof) = group.gm, files
    gm.wrap_up(docks, 2)
    gm.edit(roof, hit("Ash"))
    if ending == "Wrap up":
        gm.wrap_up(roof)
    else:
        gm.give(group.campaigns[0], Gift(TODAY, new_session=True))

    assert not gm.undo(docks)
    assert said == [
        "Ash has gone on to “Roof”, so Undo and Redo are off in this scene. "
        "To correct points, use “+ Award points” on the hero's Build tab."
    ]

    gm.edit(docks, lambda each: each.but(private_notes="Later"))
    assert gm.undo(docks) and gm.undo(docks, redo=True) and gm.undo(docks)
    assert not gm.undo(docks)


def test_a_scene_has_its_undo_back_once_all_of_the_later_fight_is_undone(group, files):
    gm, (ash, docks, roof) = group.gm, files
    gm.wrap_up(docks, 2)
    gm.edit(roof, hit("Ash"))
    gm.wrap_up(roof)

    assert gm.undo(roof) and gm.undo(roof) and gm.undo(docks)

    assert (points(gm, ash), gm.shown(ash).status.dinged) == ([], 2)
