"""A private Windows for wine.py: its Python, its drive and its screen, all inside build/."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from places import BUILD
from start import run

WORK = Path(os.environ.get("KEEPER_WINE", BUILD / "wine")).resolve()
WHEELS = WORK / "wheels"
PYTHON = WORK / "python" / "python.exe"
_PREFIX = WORK / "prefix"
DRIVE = _PREFIX / "drive_c"
_PACKAGES = PYTHON.parent / "Lib" / "site-packages"
# Python 3.12 calls functions that Wine 8 lacks.
_VERSION = "3.11"
_EXPORT = "__declspec(dllexport)"
# Gives Wine a 9 point font that exists, as Windows has.
_SET_FONT = """
import struct, winreg
face = "DejaVu Sans".encode("utf-16-le").ljust(64, bytes(1))
font = struct.pack("<5l8B", -12, 0, 0, 0, 400, 0, 0, 0, 1, 0, 0, 0, 0) + face
key = winreg.CreateKey(winreg.HKEY_CURRENT_USER, r"Control Panel\\Desktop\\WindowMetrics")
for name in ("Message", "Menu", "Status", "Icon", "Caption", "SmCaption"):
    winreg.SetValueEx(key, name + "Font", 0, winreg.REG_BINARY, font)
"""


def wine(*command: object, cwd: Path = WORK, env: Mapping[str, str] = {}, minutes: int = 2) -> str:
    """Run a command under Wine, show its output and return it. Exit if it fails.

    Without the time limit, a crash would wait for ever.
    """
    call = ["timeout", f"{minutes}m", "wine", *map(str, command)]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    lines = []
    with subprocess.Popen(
        call, cwd=cwd, env={**os.environ, **env}, errors="replace", **pipes
    ) as child:
        for line in child.stdout:
            lines.append(line)
            if command[0] != "reg":
                print(line, end="", flush=True)
    if child.returncode:
        sys.exit(child.returncode)
    return "".join(lines)


@contextmanager
def on_a_screen() -> Iterator[None]:
    """Start a virtual screen and point the environment at it and at Wine. Stop both afterwards."""
    screen = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"],
        stdout=subprocess.PIPE,
        text=True,
    )
    os.environ.update(
        DISPLAY=f":{screen.stdout.readline().strip()}",
        LANG="C.UTF-8",
        WINEPREFIX=str(_PREFIX),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree=;mshtml=;winedbg.exe=d;winemenubuilder.exe=d;mscms=n",
        WINEPATH=f"Z:{PYTHON.parent}/Library/bin",
    )
    manager = subprocess.Popen(["openbox"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        yield
    finally:
        subprocess.run(["wineserver", "-k"])
        manager.terminate()
        screen.terminate()


def make_python(requirements: Sequence[str]) -> None:
    """Install Python for Windows with these requirements, unless that is already done."""
    stamp = WORK / "requirements.txt"
    wanted = "\n".join(requirements)
    if stamp.exists() and stamp.read_text() == wanted:
        return
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba, which fetches Python for Windows.")
    shutil.rmtree(home := PYTHON.parent, ignore_errors=True)
    for_windows = ("--platform", "win-64", "-c", "conda-forge")
    create = ("micromamba", "create", "-y", "-q", "-p", home)
    run(*create, *for_windows, f"python={_VERSION}")
    # To Windows, "lib" is "Lib".
    for name in ("lib", "bin"):
        shutil.rmtree(home / name, ignore_errors=True)
    pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
    target = ("--platform", "win_amd64", "--python-version", _VERSION, "--only-binary=:all:")
    download = ("download", "-d", WHEELS)
    run(*pip, *download, *target, *requirements)
    offline = ("--no-index", "-f", WHEELS, "--upgrade", "--target", _PACKAGES)
    run(*pip, "install", *offline, *target, *requirements)
    stamp.write_text(wanted)


def _stand_ins() -> dict[str, str]:
    """Return C source, by name, for libraries that Windows has and Wine 8 lacks.

    They go in the prefix, and in no bundle.
    """
    core = (_PACKAGES / "PySide6" / "Qt6Core.dll").read_bytes()
    converters = {each.decode() for each in re.findall(rb"\b(?:ucnv|UCNV)_\w+", core)} - {
        "ucnv_open"
    }
    colour = (
        "GetColorProfileFromHandle",
        "CloseColorProfile",
        "WcsCreateIccProfile",
        "OpenColorProfileW",
    )

    def doing_nothing(names: Sequence[str]) -> str:
        """Return C source that exports these functions, each returning null."""
        return "".join(f"{_EXPORT} void *{name}() {{ return 0; }}\n" for name in names)

    return {
        "icuuc": doing_nothing(sorted(converters))
        + f"{_EXPORT} void *ucnv_open(const char *name, int *error) {{ *error = 4; return 0; }}",
        "mscms": doing_nothing(colour),
        "bcryptprimitives": "char SystemFunction036(void *, unsigned);\n"
        f"{_EXPORT} int ProcessPrng(void *to, unsigned n) {{ return SystemFunction036(to, n); }}",
    }


def make_prefix() -> None:
    """Create Wine's drive, with the stand-in libraries and a font, unless that is already done."""
    if (done := _PREFIX / "ready").exists():
        return
    wine("wineboot", "-i", minutes=5)
    wine("winecfg", "-v", "win10")
    for name, source in _stand_ins().items():
        (path := WORK / f"{name}.c").write_text(source)
        library = DRIVE / "windows" / "system32" / f"{name}.dll"
        compiler = ("x86_64-w64-mingw32-gcc", "-shared")
        run(*compiler, "-o", library, path, "-ladvapi32")
    wine(PYTHON, "-c", _SET_FONT)
    # It reads the font when it next starts.
    subprocess.run(["wineserver", "-k"])
    done.touch()
