import subprocess
import sys
from importlib.util import find_spec

import pytest

from keeper.deferred import DEFERRED
from keeper.storage.library import add_to
from tests.makers import dana_holt

LOADED_AT_FIRST_PAINT = """
import os, sys, types
from PySide6.QtWidgets import QMainWindow

def report(window):
    print(*(name for name, e in sys.modules.items() if type(e) is types.ModuleType), flush=True)
    os._exit(0)

QMainWindow.show = report
from keeper.__main__ import main
main()
"""


def test_every_module_in_the_table_exists():
    assert [name for name in DEFERRED if find_spec(name) is None] == []


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the child's folders be moved")
def test_opening_a_hero_loads_nothing_in_the_table_but_their_page(library):
    call = [sys.executable, "-c", LOADED_AT_FIRST_PAINT, add_to(library, dana_holt())]

    loaded = set(subprocess.check_output(call, text=True, timeout=60).split())

    assert loaded & (DEFERRED | {"typst", "pypdf"}) == {"keeper.ui.brightline.hero.page"}
