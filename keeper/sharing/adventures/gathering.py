"""A folder of scenes as another GM is to get it: ready to run, and with none of the party."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.lineup import as_prepared, reset
from keeper.core.audience import Audience
from keeper.core.brief import with_names_for_links
from keeper.core.cancelling import checkpoint
from keeper.core.identity import identity_of
from keeper.core.words import listed
from keeper.kinds import SavedFile
from keeper.sharing.adventures.contents import Adventure
from keeper.sharing.adventures.party_names import STAND_IN, PartyNames
from keeper.sharing.audiences import EVERY_RECORD, seen_by
from keeper.storage.adventures import SceneFile, in_order
from keeper.storage.campaigns import CAMPAIGN_FILE, campaign_folder, campaign_of
from keeper.storage.copies import is_a_copy
from keeper.storage.disk_listing import listed_under
from keeper.storage.file_format import ForeignFile
from keeper.storage.files import load
from keeper.storage.folders import json_files_under
from keeper.storage.packs import Packs
from keeper.storage.safe_write import FileError
from keeper.storage.scene_pictures import find_picture

Files = dict[Path, SavedFile]


def _read_folder(folder: Path, remarks: list[str]) -> Files:
    """Return the Keeper files beneath a folder, and remark on each sync's copy that is left out.

    Raise FileError for any that can't be read, since it may be a scene.
    """
    paths, faults = json_files_under(folder)
    if faults:
        raise faults[0]
    files = {}
    for path in paths:
        checkpoint()
        try:
            kept = load(path)
        except FileError as fault:
            if isinstance(fault.__cause__, ForeignFile):
                continue
            raise
        if is_a_copy(path, kept):
            remarks.append(f"{path.name} is left out, because it is a copy of another file.")
        else:
            files[path] = kept
    return files


def scenes_in_order(files: Files) -> dict[Path, Encounter]:
    """Return the encounters in each folder's own order, with the outermost folder's first."""
    scenes = {path: kept for path, kept in files.items() if isinstance(kept, Encounter)}
    ordered = []
    for folder, paths in groupby(scenes, lambda path: path.parent):
        ordered += in_order(folder, [SceneFile(path, scenes[path].id) for path in paths])
    return {each.path: scenes[each.path] for each in ordered}


def _without_the_party(scene: Encounter, audience: Audience) -> Encounter:
    """Return a scene as prepared, with each link to a hero as a name that `PartyNames` knows.

    For the players, every villain is hidden.
    """
    fresh = reset(scene) if audience == "players" else as_prepared(scene)
    heroes = {each.key: each.name for each in scene.heroes}
    return fresh.but(brief=with_names_for_links(scene.brief, heroes))


def _hero_names(folder: Path, files: Files) -> Iterator[str]:
    """Yield the name of each hero who is in the folder, in one of its scenes or in its campaign."""
    for kept in files.values():
        if isinstance(kept, Hero):
            yield kept.name
        elif isinstance(kept, Encounter):
            for hero in kept.heroes:
                yield from (hero.name, hero.character.name)
    if campaign := campaign_folder(folder):
        yield from (each.name for each in listed_under("brightline-hero", campaign))


def _homebrew(folder: Path, files: Files, cast: Sequence[Villain], library: Path) -> list[Pack]:
    """Return the packs in the folder, those of its campaign, and those that its cast came from."""
    campaign = campaign_of(folder / CAMPAIGN_FILE)
    identities = set(map(identity_of, cast))
    packs = {kept.id: kept for kept in files.values() if isinstance(kept, Pack)}
    for pack in Packs(library).in_use():
        has_cast = not identities.isdisjoint(map(identity_of, pack.villains))
        if has_cast or (campaign and pack.id in campaign.packs):
            packs.setdefault(pack.id, pack)
    return list(packs.values())


def _remarks_on_rivals(scene: Encounter) -> list[str]:
    """Return a sentence for each hero on the villains' side, whom the GM may expect to go too."""
    rivals = (each.name for each in scene.heroes if each.side == "villains")
    return [f"{name} is a hero, and so is left out of {scene.name}." for name in rivals]


def gather(
    folder: Path, library: Path, audience: Audience = "gm", *, private_notes: bool = False
) -> Adventure:
    """Return the adventure in a folder as that audience may see it, each scene as prepared.

    Raise FileError if the folder has no scene, or has a file that can't be read.
    """
    folder = folder.resolve()
    remarks: list[str] = []
    files = _read_folder(folder, remarks)
    played = scenes_in_order(files)
    if not played:
        raise FileError(folder, "An adventure is a folder of encounters, and there is none here.")
    scenes = {path: _without_the_party(scene, audience) for path, scene in played.items()}
    villains = [kept for kept in files.values() if isinstance(kept, Villain)]
    in_scenes = (each.character for scene in scenes.values() for each in scene.combatants)
    cast = [*villains, *(each for each in in_scenes if isinstance(each, Villain))]
    names = PartyNames(_hero_names(folder, files), (each.name for each in cast))
    asked = EVERY_RECORD if private_notes else frozenset()

    # The players get no title, as with a lone encounter, and no villain whom they haven't met.
    is_for_gm = audience != "players"
    adventure = Adventure(names.out_of_text(folder.name) if is_for_gm else "Adventure")
    for path, scene in scenes.items():
        checkpoint()
        seen = names.out_of(seen_by(scene, audience, asked))
        adventure.scenes.append(seen)
        adventure.add_pictures(seen, partial(find_picture, path))
        remarks += _remarks_on_rivals(played[path])
    if is_for_gm:
        adventure.villains = [names.out_of(seen_by(each, audience, asked)) for each in villains]
    packs = _homebrew(folder, files, cast, library)
    adventure.packs = [names.out_of(seen_by(each, audience, asked)) for each in packs]
    if names.found:
        remarks.append(
            f"Where you wrote {listed(sorted(names.found), 'or')}, it says “{STAND_IN}”."
        )
    adventure.remarks += remarks
    return adventure
