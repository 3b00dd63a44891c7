"""Makes the icons, the bundle and the installer. build.py runs this inside its venv."""

import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import for_debian
import for_macos
import for_windows
import smoke
from icons import make_icons
from places import BUILD, BUNDLES, DIST, PACKAGING
from start import run

SYSTEMS = {"linux": for_debian, "darwin": for_macos, "win32": for_windows}


def try_out(program: Path) -> None:
    """Run the bundled program's main commands, since a missing module shows only when it runs."""
    with TemporaryDirectory() as scratch:
        for command in (
            "new --archetype brick --name Dana -o dana.json",
            "export dana.json -o dana.pdf",
            "import dana.pdf --into imported",
            "export dana.json -o dana.html",
            "export dana.json -o dana.png",
            "new --villain boss --name Bo -o bo.json",
            "export bo.json -o bo.xlsx",
            "import bo.xlsx --into imported",
        ):
            subprocess.run([program, *command.split()], cwd=scratch, check=True)
        smoke.import_maps(program, Path(scratch))
        smoke.serve_seat(program, Path(scratch, "dana.json"))


def main() -> None:
    system = SYSTEMS[sys.platform]
    make_icons()
    # Not `python -m`, which would find the checkout's keeper ahead of the installed one.
    pyinstaller = Path(sys.executable).with_name("pyinstaller")
    folders = ["--distpath", BUNDLES, "--workpath", BUILD / "work"]
    options = ["--clean", "--noconfirm", "--log-level", "WARN"]
    run(pyinstaller, *options, *folders, PACKAGING / "keeper.spec")
    try_out(system.COMMAND)
    if "--bundle-only" in sys.argv:
        return
    DIST.mkdir(exist_ok=True)
    installer = system.make_installer(version("brightline-keeper"))
    print(f"Made {installer} ({installer.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
