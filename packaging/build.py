"""Builds this system's installer into dist/. It needs nothing but Python 3.11 or later.

With --bundle-only it stops before packing the installer.
"""

import os
import shutil
import sys
from ctypes.util import find_library

import start
from places import BUILD, PACKAGING, ROOT

VENV = BUILD / "venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install_debian_tools() -> None:
    """Install the system packages that building a .deb needs, or exit if there is no apt."""
    if not shutil.which("apt-get"):
        sys.exit("On Linux the installer is a .deb, so build it on Debian or Ubuntu.")
    # The package's dependencies are read off the installed libraries.
    start.install_debian_packages()
    missing = [] if shutil.which("dpkg-shlibdeps") else ["dpkg-dev"]
    # PyInstaller needs Python as a library, which Debian packages apart.
    python = f"python3.{sys.version_info.minor}"
    if sys.base_prefix == "/usr" and not find_library(python):
        missing.append(f"lib{python}")
    start.install_with_apt(missing)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (an older Python gets this far)
        sys.exit("Keeper needs Python 3.11 or later.")
    if sys.platform == "linux":
        install_debian_tools()
    # setuptools would ship whatever an earlier build left here, deleted files included.
    shutil.rmtree(BUILD / "lib", ignore_errors=True)
    # Afresh, so that nothing from another Python or an old dependency is bundled.
    start.run(sys.executable, "-m", "venv", "--clear", VENV)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    start.run(*pip, ROOT, "pyinstaller>=6.22,<7")
    start.run(PYTHON, PACKAGING / "assemble.py", *sys.argv[1:])


if __name__ == "__main__":
    main()
