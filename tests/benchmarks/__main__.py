"""`python -m tests.benchmarks [PART…]` prints each figure beside its baseline and its target.

It needs Linux and a screen (Xvfb will do), and the machine to itself.
"""

import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

PARTS = (
    "start",
    "window",
    "export",
    "library",
    "organising",
    "encounter",
    "board",
    "seats",
    "maps",
    "adventure",
    "forecast",
    "make_it",
    "plans",
)
FOLDERS = ("KEEPER_LIBRARY", *(f"XDG_{e}_HOME" for e in ("CONFIG", "DATA", "STATE", "CACHE")))


def run_part(name):
    # An installed Keeper has its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        for each in FOLDERS:
            os.environ[each] = str(Path(scratch, each))
        importlib.import_module(f"tests.benchmarks.{name}").run(Path(scratch))


if len(sys.argv) == 2:
    run_part(sys.argv[1])
else:
    # A process for each, so that one part's memory and caches don't flatter the next.
    for part in sys.argv[1:] or PARTS:
        subprocess.run([sys.executable, "-m", "tests.benchmarks", part], check=True)
