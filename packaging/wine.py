"""Tries Keeper's Windows side on Debian, under Wine.

`wine.py test [PYTEST OPTIONS]` runs the tests. `wine.py installer` builds the installer, installs
it, makes and prints a hero, opens the window, and uninstalls.
"""

import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from pathlib import Path

import for_windows
from places import DIST, ROOT
from start import install_with_apt, run
from wine_prefix import DRIVE, PYTHON, WHEELS, WORK, make_prefix, make_python, on_a_screen, wine

SOURCE = DRIVE / "src"
_PACKAGES = (
    *("wine", "wine64", "fonts-wine", "fonts-dejavu-core", "gcc-mingw-w64-x86-64-win32"),
    *("nsis", "xvfb", "openbox", "xdotool"),
)
# pip reads a requirement's conditions for this system, and not for the one that it downloads for.
_ONLY_ON_WINDOWS = ("colorama", "cffi", "pefile", "pywin32-ctypes")
_TOOLS = ("pyinstaller>=6.22,<7", "setuptools>=77", "pytest-timeout")
# Wine has no precise timers, and Qt says so.
_QT_WARNINGS = "qt_log_ignore=(This plugin does not support|.*Failed to create a precise timer)"


def prepare() -> None:
    """Set up Python and Wine, and copy the checkout to Wine's drive."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    make_python([*wanted, *_ONLY_ON_WINDOWS, *_TOOLS])
    make_prefix()
    shutil.rmtree(SOURCE, ignore_errors=True)
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, SOURCE / name)


def test(options: list[str]) -> None:
    """Run the tests under Wine, passing `options` to pytest."""
    # Where an install would put them.
    shutil.copytree(SOURCE / "resources", SOURCE / "keeper" / "resources")
    shutil.copytree(SOURCE / "docs", SOURCE / "keeper" / "manual")
    usual = ["-q", "-n2", "--timeout=180", "--tb=short", "--basetemp=C:\\t", "-o", _QT_WARNINGS]
    # Wine passes WINEQT_X on as QT_X, and drops QT_X itself.
    fonts = {"WINEQT_QPA_FONTDIR": "Z:/usr/share/fonts/truetype/dejavu", "PYTHONPATH": "C:\\src"}
    wine(PYTHON, "-m", "pytest", *usual, *options, cwd=SOURCE, env=fonts, minutes=40)


def _expect(holds: object, what: str) -> None:
    """Print that `what` was checked, or exit if it doesn't hold."""
    if not holds:
        sys.exit(f"Not so: {what}")
    print(f"Checked: {what}", flush=True)


def _eventually(condition: Callable[[], object], seconds: int = 60) -> bool:
    """Wait for a condition, and return whether it came true in time."""
    deadline = time.monotonic() + seconds
    while not (held := bool(condition())) and time.monotonic() < deadline:
        time.sleep(0.5)
    return held


def _use_the_window(program: Path, hero: Path) -> None:
    """Check that the installed program opens a hero's window, and that Ctrl+Q closes it."""

    def window_id() -> str:
        search = ["xdotool", "search", "--onlyvisible", "--name", "ukasz.*Keeper"]
        return subprocess.run(search, capture_output=True, text=True).stdout.strip()

    # Python can't start under Wine with a Linux file as its output.
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(["wine", program, hero], **quiet) as keeper:
        try:
            _expect(_eventually(window_id), "the window opens, with the hero")
            time.sleep(3)
            activate = ("windowactivate", "--sync", window_id())
            run("xdotool", *activate, "key", "ctrl+q")
            _expect(_eventually(lambda: keeper.poll() == 0), "Ctrl+Q closes it")
        finally:
            keeper.kill()


def installer() -> None:
    """Build the installer, then install, use and uninstall Keeper under Wine."""
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": f"Z:{WHEELS}"}
    wine(PYTHON, "packaging/build.py", "--bundle-only", cwd=SOURCE, env=offline, minutes=30)
    built = SOURCE / "build"
    version = wine(built / "bundles/keeper/keeper-cli.exe", "--version").split()[-1]
    DIST.mkdir(exist_ok=True)
    setup = for_windows.make_installer(version, built)
    wine(setup, "/S", minutes=5)
    (home,) = DRIVE.glob("users/*/AppData/Local/Programs/Keeper")
    shutil.rmtree(folder := DRIVE / "try", ignore_errors=True)
    folder.mkdir()

    def command(line: str) -> str:
        """Run a line of the installed command-line program, and return its output."""
        return wine(home / "keeper-cli.exe", *line.split(), cwd=folder)

    command("new --archetype brick --name Zoë-Łukasz -o zoe.json")
    _expect("No problems" in command("check *.json"), "a hero is made, and found by a wildcard")
    command("export zoe.json -o zoe.pdf")
    _expect((folder / "zoe.pdf").read_bytes().startswith(b"%PDF"), "the hero prints to a PDF")
    credits_ = (home / "_internal/licences/README.txt").read_text(encoding="utf-8")
    _expect("LGPL" in credits_ and not list(home.rglob("*Commercial*")), "Qt is under the LGPL")
    classes = wine("reg", "query", "HKCU\\Software\\Classes", "/s").splitlines()
    _expect(
        not any(e.endswith(".json") or "\\.json\\" in e for e in classes), ".json is left alone"
    )
    _use_the_window(home / "Keeper.exe", folder / "zoe.json")
    wine(home / "Uninstall.exe", "/S")
    _expect(_eventually(lambda: not home.exists()), "uninstalling removes the program")
    _expect((folder / "zoe.json").exists(), "and leaves the hero")
    print(f"{setup} ({setup.stat().st_size / 1e6:.0f} MB) passed under Wine.")


def main(arguments: list[str]) -> None:
    if arguments[:1] not in (["test"], ["installer"]):
        sys.exit(__doc__)
    WORK.mkdir(parents=True, exist_ok=True)
    install_with_apt(_PACKAGES)
    with on_a_screen():
        prepare()
        if arguments[0] == "test":
            test(arguments[1:])
        else:
            installer()


if __name__ == "__main__":
    main(sys.argv[1:])
