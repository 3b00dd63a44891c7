"""The .deb."""

import os
import shutil
import subprocess
from pathlib import Path

from icons import SIZES, SVG
from places import BUILD, BUNDLES, DIST, ICONS, PACKAGING
from start import run

COMMAND = BUNDLES / "keeper" / "keeper"
_NAME = "brightline-keeper"
_WORK = BUILD / "deb"
# dpkg-shlibdeps knows a package's own libraries by this layout.
_TREE = _WORK / "debian" / _NAME
_HOME = _TREE / "usr" / "lib" / _NAME
_CONTROL = """\
Package: {name}
Version: {version}
Architecture: {architecture}
Maintainer: Keeper maintainers <keeper@example.invalid>
Installed-Size: {kilobytes}
Depends: {depends}, fontconfig
Recommends: xdg-utils, cups-client
Section: games
Priority: optional
Description: offline character keeper for the Brightline superhero game
 Keeper builds, plays and prints heroes and villains, and runs fights.
 Every number is explained, and everything saves by itself.
"""


def _made_room_for(name: str) -> Path:
    """Return a path inside the package's tree, after creating the folder that will hold it."""
    path = _TREE / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _lay_out() -> None:
    """Fill the package's tree with the bundle, the icons, the menu entry and the links."""
    shutil.copytree(COMMAND.parent, _HOME, symlinks=True)
    icons = "usr/share/icons/hicolor"
    copies = {
        "usr/share/applications/keeper.desktop": PACKAGING / "keeper.desktop",
        f"{icons}/scalable/apps/keeper.svg": SVG,
        **{f"{icons}/{size}x{size}/apps/keeper.png": ICONS / f"{size}.png" for size in SIZES},
    }
    for name, source in copies.items():
        shutil.copyfile(source, _made_room_for(name))
    _made_room_for("usr/bin/keeper").symlink_to(f"../lib/{_NAME}/keeper")
    licences = _made_room_for(f"usr/share/doc/{_NAME}/licences")
    licences.symlink_to(f"../../../lib/{_NAME}/_internal/licences")


def _is_compiled(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _depends(files: list[Path]) -> str:
    """Return the Depends field, from the libraries that the files link to.

    It fails if pruning took a library that one of them needs.
    """
    stub = f"Source: {_NAME}\n\nPackage: {_NAME}\nArchitecture: any\n"
    (_TREE.parent / "control").write_text(stub)
    command = ["dpkg-shlibdeps", "-O", "--warnings=0", f"-l{_HOME / '_internal'}"]
    found = subprocess.check_output([*command, *filter(_is_compiled, files)], cwd=_WORK, text=True)
    return found.strip().removeprefix("shlibs:Depends=")


def make_installer(version: str) -> Path:
    """Pack the bundle as a .deb, and return its path."""
    shutil.rmtree(_WORK, ignore_errors=True)
    _lay_out()
    control = _made_room_for("DEBIAN/control")
    paths = [each for each in (_TREE, *_TREE.rglob("*")) if not each.is_symlink()]
    # Whatever the builder's umask is, every user must be able to run it.
    for path in paths:
        path.chmod(0o755 if os.access(path, os.X_OK) else 0o644)
    files = [each for each in paths if each.is_file()]
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control.write_text(
        _CONTROL.format(
            name=_NAME,
            version=version,
            architecture=architecture,
            kilobytes=sum(each.stat().st_size for each in files) // 1024,
            depends=_depends(files),
        )
    )
    installer = DIST / f"{_NAME}_{version}_{architecture}.deb"
    # Ubuntu's default is zstd, which older dpkg can't read.
    options = ("--root-owner-group", "-Zxz")
    run("dpkg-deb", *options, "--build", _TREE, installer)
    return installer
