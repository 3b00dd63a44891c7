"""Brings parsed JSON of any released format up to the present one, a version at a time."""

from collections.abc import Callable, Iterator
from typing import Any

from keeper.core.errors import KeeperError

Tree = dict[str, Any]


def _from_version_1(tree: Tree) -> None:
    for rule in (*objects_at(tree, "powers"), *objects_at(tree, "edges")):
        if "knack" in rule:
            rule["play_effect"] = rule.pop("knack")


# The step at index n takes version n + 1 to the next. It changes one file, not those inside it,
# and it runs before validation, so it leaves anything malformed for validation to report.
_STEPS: tuple[Callable[[Tree], None], ...] = (_from_version_1,)
FORMAT_VERSION = len(_STEPS) + 1


def objects_at(tree: Tree, key: str) -> list[Tree]:
    found = tree.get(key)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def _files_inside(tree: Tree) -> Iterator[Tree]:
    for combatant in objects_at(tree, "combatants"):
        if isinstance(combatant.get("character"), dict):
            yield combatant["character"]
    yield from objects_at(tree, "homebrew")
    yield from objects_at(tree, "villains")


def upgrade(tree: Tree, inherited: int | None = None) -> None:
    """In place. A file pasted into another may give its own version; otherwise it inherits one."""
    version = tree.pop("version", inherited)
    if version is None:
        raise KeeperError("version: This is required, and is missing.")
    if type(version) is not int or version < 1:
        raise KeeperError(f"version: This must be a whole number from 1 to {FORMAT_VERSION}.")
    if version > FORMAT_VERSION:
        raise KeeperError(
            f"version: A newer Keeper saved this (format version {version}; this one reads "
            f"up to {FORMAT_VERSION}). Update Keeper to open it."
        )
    for step in _STEPS[version - 1 :]:
        step(tree)
    for inner in _files_inside(tree):
        upgrade(inner, version)
