"""Putting a received adventure in a folder of its own, and installing its homebrew."""

import hashlib
import shutil
from pathlib import Path
from typing import NamedTuple

from keeper.brightline.content import authoring
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.pack import Pack
from keeper.core.cancelling import checkpoint
from keeper.kinds import FOLDERS
from keeper.sharing.adventures.contents import Adventure
from keeper.storage import organise
from keeper.storage.adventures import SceneFile, set_order
from keeper.storage.campaigns import CAMPAIGN_FILE
from keeper.storage.error_log import logging_failure
from keeper.storage.file_format import encode
from keeper.storage.file_names import FreeNames
from keeper.storage.library import add_to, fresh_id
from keeper.storage.packs import Packs
from keeper.storage.safe_write import errors_about
from keeper.storage.scene_pictures import store_picture

_ID_STEM_LENGTH = 40
_ID_SUFFIX_LENGTH = 6


class Unpacked(NamedTuple):
    folder: Path
    first_scene: Path
    # The ids of its packs, as they are installed.
    packs: list[str]
    remarks: list[str]


def _with_new_ids(scene: Encounter, villain_ids: dict[str, str]) -> Encounter:
    """Return a scene under a fresh id, with its villains under the ids of their new files."""
    combatants = []
    for each in scene.combatants:
        if new_id := villain_ids.get(each.character.id):
            each = each.but(character=each.character.but(id=new_id))
        combatants.append(each)
    return scene.but(id=fresh_id(), combatants=combatants)


def _write_files(adventure: Adventure, folder: Path) -> str:
    """Write the scenes, villains and pictures under fresh ids. Return the first's file name."""
    names = FreeNames()
    names.taken_in(folder).add(CAMPAIGN_FILE)
    villain_ids = {}
    scenes = []
    new_villains = [each.but(id=fresh_id()) for each in adventure.villains]
    for old, new in zip(adventure.villains, new_villains, strict=True):
        if old.id:
            villain_ids[old.id] = new.id
    for scene in adventure.scenes:
        checkpoint()
        scene = _with_new_ids(scene, villain_ids)
        scenes.append(SceneFile(add_to(folder, scene, names=names), scene.id))
    for villain in new_villains:
        add_to(folder, villain, names=names)
    for data in adventure.pictures.values():
        store_picture(scenes[0].path, data)
    set_order(folder, scenes)
    return scenes[0].path.name


def _install(pack: Pack, library: Path) -> str:
    """Install a pack unless the library has it, and return the id that it has there.

    If the library has another version, that stays, and this goes beside it under another id.
    """
    packs = Packs(library)
    installed = {each.pack.id: each.pack for each in reversed(packs.listing())}
    twin = installed.get(pack.id)
    if twin and twin != authoring.replacing(twin, pack):
        # The id comes from the content, so that a second import finds this one.
        suffix = hashlib.sha256(encode(pack)).hexdigest()[:_ID_SUFFIX_LENGTH]
        new_id = f"{pack.id[:_ID_STEM_LENGTH].rstrip('-')}-{suffix}"
        pack = authoring.with_id(authoring.named_apart(pack, twin), new_id)
    if pack.id not in installed:
        add_to(packs.folder, pack)
    return pack.id


def unpack(adventure: Adventure, into: Path, library: Path) -> Unpacked:
    """Write an adventure as a new folder inside `into`, whole or not at all.

    Inside the library its packs are installed, and elsewhere they stay in its folder. Nothing is
    overwritten. Raise FileError if a write fails.
    """
    is_in_library = into.resolve().is_relative_to(library)
    remarks = list(adventure.remarks)
    # It is hidden until it is whole, so that no library lists half of it.
    unfinished = into / f".unpacking-{fresh_id()}" / "adventure"
    with errors_about(into):
        unfinished.mkdir(parents=True)
    try:
        first = _write_files(adventure, unfinished)
        installed = []
        for pack in adventure.packs:
            if is_in_library:
                installed.append(_install(pack, library))
            else:
                add_to(unfinished / FOLDERS[Pack], pack)
                remarks.append(
                    f"To install {pack.name}, open it from the adventure's Packs folder."
                )
        folder = organise.move(unfinished, into, FreeNames(), adventure.name)
    finally:
        with logging_failure("Removing an unfinished adventure"):
            shutil.rmtree(unfinished.parent)
    return Unpacked(folder, folder / first, installed, remarks)


def with_packs_on(campaign: Campaign, pack_ids: list[str]) -> Campaign:
    """Return the campaign using those packs too."""
    return campaign.but(packs=tuple(dict.fromkeys([*campaign.packs, *pack_ids])))
