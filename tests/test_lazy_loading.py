"""Keeper starts quickly because it leaves the heavy things until they are wanted."""

import subprocess
import sys

import pytest

from keeper.storage.library import add_to
from tests.makers import dana_holt, dummy
from tests.playing import with_these
from tests.probing import keeper_with

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="only there can the child's folders be moved"
)

LIST_MODULES_AT_FIRST_PAINT = """
import os, sys
from PySide6.QtWidgets import QMainWindow

def report(window):
    print(*sys.modules, flush=True)
    os._exit(0)

QMainWindow.show = report
"""
RUN_AND_LIST_MODULES = "import sys; from keeper.__main__ import main; main(); print(*sys.modules)"

LIBRARIES = ("typst", "pypdf", "python_calamine", "xlsxwriter", "markdown_it", "PIL")
SEATS = ("keeper.seats", "keeper.ui.seats", "aiohttp", "segno", "PySide6.QtNetwork")
FORECAST = "keeper.brightline.analysis.forecast."


def modules_loaded(program, *arguments):
    call = [sys.executable, "-c", program, *arguments]
    return subprocess.check_output(call, text=True, timeout=60).splitlines()[-1].split()


def test_the_first_paint_of_a_hero_has_loaded_nothing_heavy(library):
    loaded = modules_loaded(keeper_with(LIST_MODULES_AT_FIRST_PAINT), add_to(library, dana_holt()))

    assert [name for name in loaded if name.startswith((*LIBRARIES, *SEATS, FORECAST))] == []
    assert [name for name in loaded if "reference" in name.split(".")] == []
    screens = [name for name in loaded if name.startswith("keeper.ui.")]
    assert [name for name in screens if name.endswith("_dialog")] == []
    assert {name for name in screens if name.endswith(".page")} == {
        "keeper.ui.session.page",
        "keeper.ui.brightline.hero.page",
    }


def test_a_command_loads_no_qt_and_nothing_heavy_that_it_does_not_use(library):
    loaded = modules_loaded(RUN_AND_LIST_MODULES, "show", add_to(library, dana_holt()))

    assert "keeper.cli.show" in loaded
    unwanted = ("PySide6", "shiboken6", FORECAST, *LIBRARIES, *SEATS)
    assert [name for name in loaded if name.startswith(unwanted)] == []


def test_an_encounter_with_no_board_loads_none_of_the_boards_screens(library):
    path = add_to(library, with_these(dummy()))
    loaded = modules_loaded(keeper_with(LIST_MODULES_AT_FIRST_PAINT), path)

    assert "keeper.ui.brightline.encounter.fight_tab" in loaded
    assert [
        e for e in loaded if e.startswith(("keeper.ui.brightline.encounter.board.", "PIL"))
    ] == []
