"""The Windows setup program."""

import os
import shutil
import sys
from pathlib import Path

from places import BUNDLES, DIST, ICONS, PACKAGING
from start import run

COMMAND = BUNDLES / "keeper" / "keeper-cli.exe"


def _find_inno_setup() -> str | Path | None:
    # Its installer doesn't put it on the PATH.
    homes = ("%ProgramFiles(x86)%", "%ProgramFiles%", r"%LOCALAPPDATA%\Programs")
    found = (
        path for home in homes for path in Path(os.path.expandvars(home)).glob("Inno*/ISCC.exe")
    )
    return next(found, None) or shutil.which("iscc")


def make_installer(version: str) -> Path:
    if not _find_inno_setup() and shutil.which("winget"):
        run("winget", "install", "--exact", "--id", "JRSoftware.InnoSetup")
    if not (compiler := _find_inno_setup()):
        sys.exit("Install Inno Setup 6.3 or later, then build again.")
    installer = DIST / f"Keeper-{version}-setup.exe"
    values = {"Version": version, "Bundle": COMMAND.parent, "Icon": ICONS / "keeper.ico"}
    defines = [f"/D{name}={value}" for name, value in values.items()]
    run(compiler, "/Q", *defines, f"/O{DIST}", f"/F{installer.stem}", PACKAGING / "keeper.iss")
    return installer
