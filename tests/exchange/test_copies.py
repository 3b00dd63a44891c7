"""Update doesn't take a file that has gone back in time, or its twin, for a newer one."""

import shutil

from keeper.brightline.play.handovers import Gift
from tests.exchange.edits import EDITS, TODAY
from tests.exchange.model import awards_in, facts_of

AWARD = Gift(TODAY, 3, "Saved the ferry")


def doing(edit, number=1):
    return lambda hero: EDITS[edit](hero, number)


def awards_of(computer, path):
    return awards_in(facts_of(computer.shown(path)))


def test_a_later_duplicate_keeps_its_edits_when_updated_from_an_earlier_one(group, tmp_path):
    gm, campaign, ash = group.gm, group.campaigns[0], group.parties[0]["Ash"]
    earlier = gm.duplicate(campaign) / ash.name
    gm.edit(ash, doing("notes"))
    later = gm.duplicate(campaign) / ash.name
    assert not gm.update(later, gm.send(earlier, tmp_path / "sent.json"))
    assert gm.shown(later).notes == "notes 1"


def test_campaigns_that_were_given_a_players_own_file_at_different_times_ask(group, tmp_path):
    gm, player, own = group.gm, group.players["Ash"], group.own["Ash"]
    earlier = gm.copy_in(own, gm.library / "Earlier")
    player.edit(own, doing("notes"))
    player.close_all()
    later = gm.copy_in(own, gm.library / "Later")
    assert gm.update(later, gm.send(earlier, tmp_path / "sent.json")) == [("notes",)]
    assert gm.shown(later).notes == "notes 1"


def test_an_old_file_that_keeper_did_not_send_takes_no_gear_away_unasked(group, tmp_path):
    gm, ash = group.gm, group.parties[0]["Ash"]
    player, own = group.players["Ash"], group.own["Ash"]
    old = shutil.copy(own, tmp_path / "old.json")
    player.edit(own, doing("add gear"))
    gm.update(ash, player.send(own, tmp_path / "new.json"))
    assert gm.update(ash, old)
    assert len(gm.shown(ash).gear) == 2


def test_a_campaign_restored_beside_its_original_takes_no_award_away_unasked(group, tmp_path):
    gm, ash = group.gm, group.parties[0]["Ash"]
    player, own = group.players["Ash"], group.own["Ash"]
    backup = gm.back_up(tmp_path / "backup.zip")
    gm.give(group.campaigns[0], AWARD)
    player.update(own, gm.send(ash, tmp_path / "first.json"))
    gm.restore_backup(backup, gm.library / "Restored")
    twin = gm.library / "Restored" / ash.relative_to(gm.library)
    player.update(own, gm.send(twin, tmp_path / "second.json"))
    assert awards_of(player, own) == {AWARD.note: 3}


def lose_an_award_that_was_sent_back(group, tmp_path):
    """Have Ash take an award, send their hero back to the GM, and then undo the Update."""
    gm, ash = group.gm, group.parties[0]["Ash"]
    player, own = group.players["Ash"], group.own["Ash"]
    gm.give(group.campaigns[0], AWARD)
    player.update(own, gm.send(ash, tmp_path / "first.json"))
    gm.update(ash, player.send(own, tmp_path / "second.json"))
    player.undo_stack(own).undo()
    assert not awards_of(player, own)
    return gm, ash, player, own


def test_a_player_who_has_gone_back_to_before_an_award_does_not_take_it_from_the_gm(
    group, tmp_path
):
    gm, ash, player, own = lose_an_award_that_was_sent_back(group, tmp_path)
    gm.update(ash, player.send(own, tmp_path / "third.json"))
    assert awards_of(gm, ash) == {AWARD.note: 3}


def test_a_player_who_has_gone_back_to_before_an_award_gets_it_from_the_next_file(group, tmp_path):
    gm, ash, player, own = lose_an_award_that_was_sent_back(group, tmp_path)
    player.update(own, gm.send(ash, tmp_path / "third.json"))
    assert awards_of(player, own) == {AWARD.note: 3}
