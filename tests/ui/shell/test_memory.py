"""What has been closed is freed, so that a long evening doesn't fill the memory."""

import gc
import weakref
from pathlib import Path

import pytest

from keeper.brightline.model.encounter import Encounter
from keeper.kinds import KINDS
from keeper.storage.files import load
from tests.makers import archetype_hero, dummy


def close_and_list_what_is_kept(keeper):
    held = {"page": weakref.ref(keeper.page), "document": weakref.ref(keeper.page.document)}
    keeper.pick("Close")
    keeper.let_time_pass()
    gc.collect()
    return [name for name, each in held.items() if each() is not None]


@pytest.mark.parametrize("kind", KINDS)
def test_a_closed_file_and_its_page_are_freed(keeper, kind):
    keeper.start_with(load(Path(__file__).parents[2] / "files" / "v2" / f"{kind}.json"))
    for at in range(keeper.page.tab_bar.count()):
        keeper.page.go_to_tab(at)
        keeper.settle()
    assert close_and_list_what_is_kept(keeper) == []


def test_an_encounter_with_nobody_in_it_is_freed(keeper):
    keeper.start_with(Encounter(name="Alley")).tab("Fight")
    assert close_and_list_what_is_kept(keeper) == []


def test_a_hero_is_freed_after_a_rolls_options_were_opened(keeper):
    keeper.start_with(archetype_hero("mystic")).click("Attack options: Blast", "Cancel")
    assert close_and_list_what_is_kept(keeper) == []


def test_a_villain_is_freed_after_being_edited(keeper):
    keeper.start_with(dummy()).click("Edit")
    assert close_and_list_what_is_kept(keeper) == []
