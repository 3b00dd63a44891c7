"""Traces each bundled file to its owner and gathers the licences. A gap stops the build."""

import json
import re
import shutil
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path, PurePath

from places import BUILD, PACKAGING, ROOT

# As PyInstaller lists a file: its name in the bundle, its source, and its kind.
Entry = tuple[str, str, str]

FOLDER = BUILD / "licences"
_TEXTS = PACKAGING / "licence-texts"
_KNOWN = tomllib.loads((PACKAGING / "licences.toml").read_text(encoding="utf-8"))
_STDLIB = Path(sysconfig.get_path("stdlib")).resolve()
# On Windows, Python's licence also covers Microsoft's runtime.
_PYTHONS_OWN = re.compile(
    r"libpython3|python3\d*\.dll|python\.framework|vcruntime|msvcp140|[^/]*\.pyd$"
)
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_HEADING = """\
Keeper contains the work of others. A folder here holds a package's own licence files, and
texts/ holds the standard text of each licence that is named below. Qt and PySide are
unmodified shared libraries, which you may replace with your own builds. On Windows, the
Visual C++ runtime is Microsoft's, and is passed on under its terms for redistribution.
"""


def _standard_texts(expression: str) -> list[Path] | None:
    """Return the licence texts that satisfy an SPDX expression, or None if one is missing.

    Where it offers a choice, the first that is in licence-texts/ is taken.
    """
    texts = []
    for required in expression.split(" AND "):
        # An exception only adds permissions.
        choices = re.sub(r"WITH \S+|\bOR\b|[()/]", " ", required).split()
        paths = [_TEXTS / f"{each}.txt" for each in choices]
        if not (text := next(filter(Path.exists, paths), None)):
            return None
        texts.append(text)
    # The LGPL is a set of additions to the GPL.
    if _TEXTS / "LGPL-3.0-only.txt" in texts:
        texts.append(_TEXTS / "GPL-3.0-only.txt")
    return texts


def _normalised_name(package: Distribution) -> str:
    return re.sub(r"[_.]", "-", package.name.lower())


def _packages_by_file() -> dict[Path, str]:
    """Return the name of the package that installed each file."""
    installed = {}
    for package in distributions():
        name = _normalised_name(package)
        for file in package.files or []:
            installed[Path(file.locate()).resolve()] = name
    return installed


def _is_pythons_or_keepers(source: Path, bundled_name: str) -> bool:
    """Return whether a file is part of Python, or is one of Keeper's own launchers."""
    in_stdlib = source.is_relative_to(_STDLIB) and "site-packages" not in source.parts
    return (
        in_stdlib
        or bool(_PYTHONS_OWN.match(bundled_name))
        or source.name == "base_library.zip"
        or source.parent == PACKAGING
    )


def _owners(entries: Iterable[Entry]) -> tuple[set[str], dict[str, str]]:
    """Return the packages that the files come from, and each loose library's licence.

    Exit if a file has no known owner.
    """
    installed = _packages_by_file()
    # PyInstaller's launcher is in every program, though in no list.
    packages = {"pyinstaller"}
    libraries = {}
    for destination, source, kind in entries:
        # Links and namespace packages have no content.
        if kind == "SYMLINK" or source in (None, "-"):
            continue
        path = Path(source).resolve()
        name = PurePath(destination).as_posix().lower()
        known = [licence for each, licence in _KNOWN["libraries"].items() if fnmatch(name, each)]
        if path in installed:
            packages.add(installed[path])
        elif known:
            libraries[destination] = known[0]
        elif not _is_pythons_or_keepers(path, name):
            sys.exit(f"No licence is known for {source}. Add it to licences.toml, or prune it.")
    return packages - {"brightline-keeper"}, libraries


def _crates(package: Distribution) -> Iterator[tuple[str, str]]:
    """Yield the name and licence of each Rust crate in a wheel, from its bill of materials."""
    for file in package.files or []:
        if file.name.endswith(".cyclonedx.json"):
            for part in json.loads(file.read_text(encoding="utf-8"))["components"]:
                terms = [each["expression"] for each in part.get("licenses", [])]
                author = f", by {part['author']}" if part.get("author") else ""
                yield f"{part['name']} {part['version']}{author}", " AND ".join(terms)


def _copy(texts: Iterable[Path], folder: str) -> None:
    """Copy licence texts into a folder under the bundle's licences."""
    (FOLDER / folder).mkdir(parents=True, exist_ok=True)
    for text in texts:
        shutil.copyfile(text, FOLDER / folder / text.name)


def _credit(work: str, expression: str) -> str:
    """Copy a work's standard licence texts and return its README line. Exit if one is missing."""
    if not (texts := _standard_texts(expression)):
        sys.exit(f"{work} has the licence '{expression}', which isn't in {_TEXTS}.")
    _copy(texts, "texts")
    return f"{work}: {expression}"


def _section(name: str, title: str, own: list[Path], parts: Iterable[tuple[str, str]]) -> str:
    """Copy a work's `own` licence files, and return its title with a credit for each part."""
    if own:
        _copy(own, name)
    inside = [*_KNOWN["inside"].get(name, {}).items(), *parts]
    return "\n    ".join([title, *(_credit(*each) for each in inside)])


def _package_section(name: str) -> str:
    """Copy an installed package's licences, and return its section of the README."""
    package = distribution(name)
    named = [file for file in package.files or [] if _LICENCE_FILE.match(file.name)]
    own = [Path(file.locate()) for file in named if file.parts[0].endswith(".dist-info")]
    title = f"{package.name} {package.version}"
    if chosen := _KNOWN["chosen"].get(name):
        return _section(name, _credit(title, chosen), [], _crates(package))
    declared = package.metadata.get("License-Expression") or package.metadata.get("License", "")
    title = f"{title}: see {name}/" if own else _credit(title, declared)
    return _section(name, title, own, _crates(package))


def _python_section() -> str:
    """Copy Python's licence, and return its section of the README."""
    places = (Path(sys.base_prefix), _STDLIB)
    if not (text := next((e for folder in places for e in folder.glob("LICENSE*.txt")), None)):
        sys.exit(f"Python's licence isn't in {places[0]} or {places[1]}.")
    return _section("python", f"Python {sys.version.split()[0]}: see python/", [text], [])


def _resource_sections() -> Iterator[str]:
    """Copy the licences of the fonts and icons, and yield their sections of the README."""
    for work, licence in _KNOWN["resources"].items():
        path = ROOT / "resources" / licence
        yield _section(path.parent.name, f"{work}: see {path.parent.name}/", [path], [])


def collect_licences(entries: Iterable[Entry]) -> list[Entry]:
    """Fill the licences folder for a bundle of these files, and list it for PyInstaller."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    packages, libraries = _owners(entries)
    sections = [
        _python_section(),
        *_resource_sections(),
        *(_credit(*each) for each in libraries.items()),
        *map(_package_section, sorted(packages)),
    ]
    (FOLDER / "README.txt").write_text("\n".join([_HEADING, *sections, ""]), encoding="utf-8")
    files = sorted(filter(Path.is_file, FOLDER.rglob("*")))
    return [(str(each.relative_to(BUILD)), str(each), "DATA") for each in files]
