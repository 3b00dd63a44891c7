"""Brings parsed JSON of any released format up to the present one, a version at a time."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import PureWindowsPath
from typing import Any

from keeper.core.errors import KeeperError
from keeper.core.items import derived_id
from keeper.core.record import LONGEST_NAME
from keeper.core.words import id_of

Tree = dict[str, Any]

# Longer than any id, so that huge text is never worked on.
_LONGEST_ID = 200


def _ids_by_name(hero: Tree) -> dict[str, str]:
    """Return the ids of a hero's homebrew and labelled powers, by the names that they show."""
    ids = {}
    for pack in objects_at(hero, "homebrew"):
        for section in ("limits", "boosts", "powers", "edges"):
            for entry in objects_at(pack, section):
                parts = (id_of(str(each.get("id", each.get("name")))) for each in (pack, entry))
                ids[str(entry.get("name"))] = "/".join(parts)
    labelled = (each for each in objects_at(hero, "powers") if "label" in each)
    return ids | {str(each["label"]): id_of(str(each.get("power"))) for each in labelled}


def _replace_names_with_ids(status: Any, ids: dict[str, str]) -> None:
    """Change a version 1 status to give its powers and Edges by id, and not by name."""

    def id_for(name: str) -> str:
        return ids.get(name) or id_of(name[:_LONGEST_ID]) or "unnamed"

    def use_from(text: str) -> Tree:
        """Return a version 1 note of a used power as an object with its source and patient."""
        # Healing was "POWER on PATIENT", and either name can itself hold " on ".
        named = (name for name in ids if text == name or text.startswith(f"{name} on "))
        name = max(named, key=len, default=text.partition(" on ")[0])
        patient = text.removeprefix(name).removeprefix(" on ")
        return {"source": id_for(name), "on": patient[:LONGEST_NAME]}

    if isinstance(status, dict):
        for timed in objects_at(status, "timed"):
            if isinstance(timed.get("source"), str):
                timed["source"] = id_for(timed["source"])
        if isinstance(status.get("used"), list):
            status["used"] = [use_from(e) if isinstance(e, str) else e for e in status["used"]]


def _from_version_1(tree: Tree) -> None:
    """Upgrade to version 2: rename `knack`, switch Remote Sight off, and put ids in statuses."""
    for rule in (*objects_at(tree, "powers"), *objects_at(tree, "edges")):
        if "knack" in rule:
            rule["play_effect"] = rule.pop("knack")
    for holder in (tree, *objects_at(tree, "archetypes")):
        for power in objects_at(holder, "powers"):
            # It had no switch, and being on now makes its owner Defenceless.
            if id_of(str(power.get("power"))[:_LONGEST_ID]) == "remote-sight":
                power["active"] = False
    if "status" in tree:
        _replace_names_with_ids(tree["status"], _ids_by_name(tree))
    for combatant in objects_at(tree, "combatants"):
        _replace_names_with_ids(combatant.get("harm"), {})


def _is_in_play(combatant: Tree, hero: Tree, encounter: Tree) -> bool:
    """Return whether a version 2 encounter has something of a hero's that their file lacks."""
    if encounter.get("round"):
        return True
    status = hero.get("status", {})
    if "filed_status" in combatant:
        return bool(status != combatant["filed_status"])
    is_hurt = isinstance(status, dict) and (status.get("dinged") or status.get("conditions"))
    return bool(is_hurt and encounter.get("log"))


# What version 2's bestiary said only in a note: the list, the name, the note, and the new fields.
_BESTIARY_NOTES: tuple[tuple[str, str, str, Tree], ...] = (
    ("attacks", "Burn Bright", "Once a scene", {"uses": 1}),
    (
        "actions",
        "Summon the Court",
        "Once a scene, three Scorch Flickers appear",
        {"uses": 1, "brings": {"name": "Scorch Flicker", "count": 3}},
    ),
    (
        "actions",
        "Call It In",
        "Two Mooks arrive at the end of the next round",
        {"brings": {"name": "Bureau Agent", "count": 2, "in_rounds": 2}},
    ),
)


def _add_limits_and_helpers(villain: Tree) -> None:
    """Give copies of the bestiary's attacks and actions what their notes still say they have."""
    for section, name, note, fields in _BESTIARY_NOTES:
        for deed in objects_at(villain, section):
            if deed.get("name") == name and note in str(deed.get("note")):
                deed.update(deepcopy(fields) | deed)


def _from_version_2(tree: Tree) -> None:
    """Upgrade to version 3, where encounters find heroes by id and say when they hold them."""
    _add_limits_and_helpers(tree)
    for combatant in objects_at(tree, "combatants"):
        hero = combatant.get("character")
        source = combatant.pop("source", "")
        if isinstance(hero, dict) and hero.get("kind") == "brightline-hero":
            combatant["from_file"] = bool(source)
            # A file outside the library can be found in no other way.
            if isinstance(source, str) and PureWindowsPath(source).anchor:
                combatant["file"] = source
            if _is_in_play(combatant, hero, tree):
                # From what the file holds, so that it is the same at each reading.
                played = [tree.get("id"), combatant.get("key"), hero.get("status"), tree.get("log")]
                combatant["outcome"] = derived_id(ascii(played))
                if "filed_status" in combatant:
                    combatant["filed"] = {"status": combatant["filed_status"]}
        combatant.pop("copies", None)
        combatant.pop("filed_status", None)


# The step at index n takes version n + 1 to the next. It changes one file, not those inside it,
# and it runs before validation, so it leaves anything malformed for validation to report.
_STEPS: tuple[Callable[[Tree], None], ...] = (_from_version_1, _from_version_2)
FORMAT_VERSION = len(_STEPS) + 1


def objects_at(tree: Tree, key: str) -> list[Tree]:
    """Return the objects in the list at that key, ignoring anything malformed."""
    found = tree.get(key)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def characters_inside(tree: Tree) -> list[Tree]:
    """Return the JSON of each character in an encounter, and of each villain in a pack."""
    if "combatants" not in tree and "villains" not in tree:
        return []
    combatants = (each.get("character") for each in objects_at(tree, "combatants"))
    return [*(each for each in combatants if isinstance(each, dict)), *objects_at(tree, "villains")]


def _files_inside(tree: Tree) -> list[Tree]:
    """Return the JSON of the characters and packs that a file holds inside it."""
    return [*characters_inside(tree), *objects_at(tree, "homebrew")]


def upgrade(tree: Tree, inherited: int | None = None) -> None:
    """Bring a file's JSON up to the present format in place, or raise if its version is bad.

    A file pasted into another may give its own version; otherwise it inherits one.
    """
    version = tree.pop("version", inherited)
    if version is None:
        raise KeeperError("version: This is required, and is missing.")
    if type(version) is not int or version < 1:
        raise KeeperError(
            f"version: This must be a whole number from 1 to {FORMAT_VERSION}, without quotes."
        )
    if version > FORMAT_VERSION:
        raise KeeperError(
            f"version: A newer Keeper saved this (format version {version}; this one reads "
            f"up to {FORMAT_VERSION}). Update Keeper to open it."
        )
    for step in _STEPS[version - 1 :]:
        step(tree)
    for inner in _files_inside(tree):
        upgrade(inner, version)
