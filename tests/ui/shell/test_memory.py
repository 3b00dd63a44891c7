"""What has been closed is freed, so that a long evening doesn't fill the memory."""

import gc
import weakref
from pathlib import Path

import pytest

from keeper.kinds import KINDS
from keeper.storage.files import load


@pytest.mark.parametrize("kind", KINDS)
def test_a_closed_file_and_its_page_are_freed(keeper, kind):
    keeper.start_with(load(Path(__file__).parents[2] / "files" / "v2" / f"{kind}.json"))
    for at in range(keeper.page.tab_bar.count()):
        keeper.page.go_to_tab(at)
        keeper.settle()
    held = [weakref.ref(keeper.page), weakref.ref(keeper.page.document)]

    keeper.pick("Close")
    keeper.let_time_pass()
    gc.collect()

    assert [each() for each in held] == [None, None]
