"""Checks what pyproject.toml and the manual promise about versions and systems.

lowest   runs the tests with each dependency at its lower bound
newest   runs the tests on the newest Python that conda-forge has
wheels   checks that no system needs a compiler, on the oldest Python or the newest

Any further arguments go to pytest.
"""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from places import BUILD, ROOT
from start import IN_PARALLEL, run

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
_OLDEST_PYTHON = _PROJECT["requires-python"].removeprefix(">=")
# pip takes older macOS wheels by itself, but must be told each C library. Debian 12 has 2.36.
_SYSTEMS = {
    "Windows": ["win_amd64"],
    "Linux": ["manylinux2014_x86_64", *(f"manylinux_2_{minor}_x86_64" for minor in range(17, 37))],
    "macOS 14 with an Apple chip": ["macosx_14_0_arm64"],
    "macOS 14 with an Intel chip": ["macosx_14_0_x86_64"],
}


def _at_lower_bound(requirement: str) -> str:
    """Return a requirement pinned to its lower bound, or exit if it has none."""
    pinned, count = re.subn(r"[>=~]=", "==", requirement, count=1)
    if not count:
        sys.exit(f"{requirement} has no lower bound in pyproject.toml.")
    return pinned


def _newest_python() -> Path:
    """Install the newest Python afresh, and return its program."""
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba, which fetches the newest Python.")
    shutil.rmtree(home := BUILD / "newest-python", ignore_errors=True)
    channel = ("--override-channels", "-c", "conda-forge")
    create = ("micromamba", "create", "-y", "-q", "-p", home)
    run(*create, *channel, "python")
    return home / ("python.exe" if os.name == "nt" else "bin/python")


def _test(name: str, base: Path, pins: list[str], arguments: list[str]) -> None:
    """Run the tests in a fresh venv called `name`, made from the Python `base` with `pins`."""
    run(base, "-m", "venv", "--clear", venv := BUILD / name)
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    install = ("install", "--quiet", "--only-binary=:all:", "-e", f"{ROOT}[test]")
    run(python, "-m", "pip", *install, *pins)
    run(python, "--version")
    os.chdir(ROOT)
    run(python, "-m", "pytest", *IN_PARALLEL, *arguments)


def _check_wheels() -> None:
    """Exit unless every dependency has a wheel for each system, on the oldest and newest Python."""
    ask = [_newest_python(), "-c", "import sysconfig; print(sysconfig.get_python_version())"]
    pythons = (_OLDEST_PYTHON, subprocess.check_output(ask, text=True).strip())
    with TemporaryDirectory() as folder:
        for (system, platforms), python in product(_SYSTEMS.items(), pythons):
            print(f"{system}, Python {python}", flush=True)
            download = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder]
            download += [f"--python-version={python}", *(f"--platform={e}" for e in platforms)]
            run(*download, "--only-binary=:all:", *_PROJECT["dependencies"])
    print("Every dependency has a wheel for each.")


def main(arguments: list[str]) -> None:
    match arguments:
        case ["lowest", *for_pytest]:
            pins = [_at_lower_bound(each) for each in _PROJECT["dependencies"]]
            _test("lowest", Path(sys.executable), pins, for_pytest)
        case ["newest", *for_pytest]:
            _test("newest", _newest_python(), [], for_pytest)
        case ["wheels"]:
            _check_wheels()
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
