import subprocess
import sys
from importlib.util import find_spec

import pytest

from keeper.deferred import DEFERRED, PYSIDE_SIGNATURES
from keeper.storage.library import add_to
from tests.makers import dana_holt
from tests.probing import keeper_with

LOADED_AT_FIRST_PAINT = """
import os, sys
from PySide6.QtWidgets import QMainWindow

def report(window):
    print(*(name for name, e in sys.modules.items() if "__getattr__" not in vars(e)), flush=True)
    os._exit(0)

QMainWindow.show = report
"""


def test_every_module_in_the_table_exists():
    assert [name for name in DEFERRED if find_spec(name) is None] == []


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the child's folders be moved")
def test_opening_a_hero_loads_nothing_in_the_table_but_their_page(library):
    call = [sys.executable, "-c", keeper_with(LOADED_AT_FIRST_PAINT), add_to(library, dana_holt())]

    loaded = set(subprocess.check_output(call, text=True, timeout=60).split())

    assert loaded & (DEFERRED | PYSIDE_SIGNATURES | {"typst", "pypdf"}) == {
        "keeper.ui.brightline.hero.page"
    }


def test_pyside_still_words_a_wrong_call():
    probe = "from PySide6.QtCore import QSize; QSize('wide')"

    ran = subprocess.run(
        [sys.executable, "-c", keeper_with(probe)], capture_output=True, text=True, timeout=60
    )

    assert "TypeError: 'PySide6.QtCore.QSize.__init__' called with wrong argument" in ran.stderr
    assert "Supported signatures:" in ran.stderr
