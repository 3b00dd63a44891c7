from datetime import date

import pytest

from keeper.burnbryte.advancement import raise_text, with_die_raised
from keeper.burnbryte.character import new_character
from keeper.burnbryte.compare import compare_burn_bryte
from keeper.core.errors import KeeperError
from keeper.printing.options import PrintOptions
from keeper.sharing.export import markdown_of
from keeper.sharing.updates import Update
from keeper.storage.sendings import as_received, as_sent

DAY = date(2026, 6, 1)
LUWE = new_character("Luwe").but(id="luwe")


def test_a_raised_die_is_logged_compared_and_printed():
    raised = with_die_raised(LUWE, "melee", "Won the duel", DAY)
    line = "Melee raised to d6 · Won the duel"
    assert (raised.skills["melee"], raise_text(raised, raised.raised_dice[0])) == (6, line)
    assert f"Logged: 2026-06-01, {line}" in compare_burn_bryte(LUWE, raised).build
    assert line in markdown_of([raised], PrintOptions())
    assert "Advancement" not in markdown_of([LUWE], PrintOptions())


def test_a_d12_cannot_be_raised():
    with pytest.raises(KeeperError, match="biggest die"):
        with_die_raised(LUWE, "athletics", "", DAY)


def test_update_keeps_the_dice_that_each_side_raised():
    mine = with_die_raised(LUWE, "melee", "", DAY)
    theirs = with_die_raised(as_received(as_sent(LUWE)), "stealth", "", DAY)
    update = Update(mine, as_sent(theirs))
    assert not update.questions
    merged = update.result({})
    assert {each.skill for each in merged.raised_dice} == {"melee", "stealth"}
    assert (merged.skills["melee"], merged.skills["stealth"]) == (6, theirs.skills["stealth"])
    assert Update(merged, as_sent(theirs)).result({}).raised_dice == merged.raised_dice
