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
    """The texts that satisfy an SPDX expression, taking the first choice that we have."""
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


def _name(package: Distribution) -> str:
    return re.sub(r"[_.]", "-", package.name.lower())


def _owners(entries: Iterable[Entry]) -> tuple[set[str], dict[str, str]]:
    """The packages that the files come from, and the loose libraries with their licences."""
    installed = {
        Path(file.locate()).resolve(): name
        for package in distributions()
        for name in [_name(package)]
        for file in package.files or []
    }
    # PyInstaller's launcher is in every program, though in no list.
    packages, libraries = {"pyinstaller"}, {}
    for destination, source, kind in entries:
        # Links and namespace packages have no content.
        if kind == "SYMLINK" or source in (None, "-"):
            continue
        path, name = Path(source).resolve(), PurePath(destination).as_posix().lower()
        known = [licence for each, licence in _KNOWN["libraries"].items() if fnmatch(name, each)]
        in_stdlib = path.is_relative_to(_STDLIB) and "site-packages" not in path.parts
        if path in installed:
            packages.add(installed[path])
        elif known:
            libraries[destination] = known[0]
        elif not (
            in_stdlib
            or _PYTHONS_OWN.match(name)
            or path.name == "base_library.zip"
            or path.parent == PACKAGING
        ):
            sys.exit(f"No licence is known for {source}. Add it to licences.toml, or prune it.")
    return packages - {"brightline-keeper"}, libraries


def _crates(package: Distribution) -> Iterator[tuple[str, str]]:
    """The Rust code in a wheel, from its bill of materials."""
    for file in package.files or []:
        if file.name.endswith(".cyclonedx.json"):
            for part in json.loads(file.read_text(encoding="utf-8"))["components"]:
                terms = [each["expression"] for each in part.get("licenses", [])]
                author = f", by {part['author']}" if part.get("author") else ""
                yield f"{part['name']} {part['version']}{author}", " AND ".join(terms)


def _copy(texts: Iterable[Path], folder: str) -> None:
    (FOLDER / folder).mkdir(parents=True, exist_ok=True)
    for text in texts:
        shutil.copyfile(text, FOLDER / folder / text.name)


def _credit(work: str, expression: str) -> str:
    if not (texts := _standard_texts(expression)):
        sys.exit(f"{work} has the licence '{expression}', which isn't in {_TEXTS}.")
    _copy(texts, "texts")
    return f"{work}: {expression}"


def _section(name: str, title: str, own: list[Path], parts: Iterable[tuple[str, str]]) -> str:
    if own:
        _copy(own, name)
    inside = [*_KNOWN["inside"].get(name, {}).items(), *parts]
    return "\n    ".join([title, *(_credit(*each) for each in inside)])


def _package_section(name: str) -> str:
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
    places = (Path(sys.base_prefix), _STDLIB)
    if not (text := next((e for folder in places for e in folder.glob("LICENSE*.txt")), None)):
        sys.exit(f"Python's licence isn't in {places[0]} or {places[1]}.")
    return _section("python", f"Python {sys.version.split()[0]}: see python/", [text], [])


def _resource_sections() -> Iterator[str]:
    for work, licence in _KNOWN["resources"].items():
        path = ROOT / "resources" / licence
        yield _section(path.parent.name, f"{work}: see {path.parent.name}/", [path], [])


def collect_licences(entries: Iterable[Entry]) -> list[Entry]:
    """Fills the folder for a bundle of these files, and lists it for PyInstaller."""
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
