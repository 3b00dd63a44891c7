"""Installs what Keeper needs into .venv, then opens it.

With "test" it runs the tests instead. It needs nothing but Python 3.11 or later.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# pytest's options for sharing the tests between processes.
IN_PARALLEL = ("-n", "auto", "--maxprocesses=4")
QT_LIBRARIES = (ROOT / "packaging" / "debian-packages.txt").read_text().split()


def run(*command: object) -> None:
    """Run a command, and exit with its status if it fails."""
    if status := subprocess.call([str(each) for each in command]):
        sys.exit(status)


def install_with_apt(wanted: Iterable[str]) -> None:
    """Install whichever of these Debian packages are missing, with sudo if need be."""
    # By what is provided too, because Ubuntu has renamed some of them.
    query = ["dpkg-query", "-W", "-f", "${db:Status-Status} ${Package} ${Provides}\n"]
    lines = subprocess.check_output(query, text=True).replace(",", " ").splitlines()
    present = {word for line in lines if line.startswith("installed") for word in line.split()}
    if missing := [each for each in wanted if each not in present]:
        print("Installing system packages:", *missing, flush=True)
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        run(*apt, "update", "-qq")
        options = ("-y", "-qq", "--no-install-recommends")
        run(*apt, "install", *options, *missing)


def install_debian_packages() -> None:
    """Install the system libraries that Qt needs, and venv for Debian's own Python."""
    install_with_apt([*QT_LIBRARIES, *(["python3-venv"] if sys.base_prefix == "/usr" else [])])


def install(extras: str) -> None:
    """Install Keeper with `extras` into .venv, unless pyproject.toml is as it was last time."""
    if shutil.which("apt-get") and shutil.which("dpkg-query"):
        install_debian_packages()
    # Once installed, Keeper starts without the network.
    stamp = VENV / f"installed{extras}"
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if not (stamp.exists() and stamp.read_bytes() == wanted):
        run(sys.executable, "-m", "venv", VENV)
        pip_install = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check")
        run(*pip_install, "-e", f"{ROOT}{extras}")
        stamp.write_bytes(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is the one file that an older Python runs)
        sys.exit("Keeper needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        run(PYTHON, "-m", "pytest", *IN_PARALLEL, *arguments[1:])
    else:
        install("")
        run(PYTHON, "-m", "keeper", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
