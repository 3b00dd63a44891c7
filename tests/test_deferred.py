import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest

from keeper.deferred import DEFERRED, PYSIDE_SIGNATURES, defer_imports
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

SLOW_TO_LOAD = """
import sys, time
early = hasattr(sys.modules[__name__], "late")
time.sleep(0.05)
late = 2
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


@pytest.fixture
def slow_module(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text(SLOW_TO_LOAD)
    monkeypatch.syspath_prepend(tmp_path)
    defer_imports(["slow_to_load"])
    yield sys.modules["slow_to_load"]
    del sys.modules["slow_to_load"]


def test_two_threads_can_be_first_to_use_a_module(slow_module):
    assert "early" not in vars(slow_module)

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda _: slow_module.late, range(2))) == [2, 2]
    assert slow_module.early is False


def test_a_module_inside_a_deferred_package_can_be_imported():
    program = "from keeper.deferred import *; defer_imports(['json']); import json.decoder"

    subprocess.run([sys.executable, "-c", f"{program}; assert json.loads('1') == 1"], check=True)
