"""The Windows setup program."""

import os
import shutil
import sys
from pathlib import Path

from places import BUILD, BUNDLES, DIST, ICONS, PACKAGING
from start import run

COMMAND = BUNDLES / "keeper" / "keeper-cli.exe"


def _find_nsis() -> str | None:
    """Return the path of the NSIS compiler, or None if it isn't installed."""
    # Its installer doesn't put it on the PATH.
    home = os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=home)


def make_installer(version: str, build: Path = BUILD) -> Path:
    """Pack the bundle as a setup program and return its path, installing NSIS if need be.

    NSIS runs on Linux too, so it can pack a `build` folder that was filled under Wine.
    """
    if not _find_nsis() and shutil.which("winget"):
        run("winget", "install", "--exact", "--id", "NSIS.NSIS")
    if not (compiler := _find_nsis()):
        sys.exit("Install NSIS 3, then build again.")
    values = {
        "VERSION": version,
        "BUNDLE": build / COMMAND.parent.relative_to(BUILD) / "*",
        "ICON": build / ICONS.relative_to(BUILD) / "keeper.ico",
        "INSTALLER": (installer := DIST / f"Keeper-{version}-setup.exe"),
    }
    run(
        compiler,
        "-V2",
        *(f"-D{name}={each}" for name, each in values.items()),
        PACKAGING / "keeper.nsi",
    )
    return installer
