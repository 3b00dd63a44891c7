"""What a layout shows of some files, so that a PDF need carry no secret that its pages lack."""

from collections.abc import Sequence
from typing import assert_never

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.story import Story
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import Character
from keeper.core.audience import RecordTypes
from keeper.core.errors import KeeperError
from keeper.kinds import SavedFile
from keeper.printing.brightline import gm_pack
from keeper.printing.options import Layout

LATEST_NOTES = 4


def private_notes_shown(kept: SavedFile, layout: Layout) -> RecordTypes:
    """Return the types of record in this file whose private notes the layout has a place for."""
    match kept:
        case Hero() if layout == "journal":
            return frozenset({Story})
        case Hero():
            return frozenset({Hero} if layout in ("sheet", "full", "large") else ())
        case Encounter():
            return frozenset(() if layout == "party" else {Encounter, Villain})
        case Villain() | Pack():
            return frozenset({Villain})
        case Character() if layout == "chat":
            return frozenset()
        case Campaign() | Character():
            return frozenset({type(kept)})
        case _:
            assert_never(kept)


def has_party(files: Sequence[SavedFile]) -> bool:
    """Return whether the files have a campaign or a hero, or are one fight with a hero in sight."""
    return bool(_party_among(files))


def on_the_pages(files: Sequence[SavedFile], layout: Layout) -> list[SavedFile]:
    """Return the files, or the parts of them, that the layout prints.

    Raise KeeperError if the layout is "party" and they have no hero or campaign for it.
    """
    if layout == "blank":
        return list(files)
    if layout == "party":
        files = _party_among(files)
        if not files:
            raise KeeperError("The party's page is of heroes, and there is none among these.")
    return [part for kept in files for part in _printed_parts(kept, layout)]


def _party_among(files: Sequence[SavedFile]) -> list[SavedFile]:
    """Return the campaigns and heroes among the files, or a lone encounter's unhidden heroes."""
    if len(files) == 1 and isinstance(files[0], Encounter):
        return [each.character for each in files[0].heroes if not each.hidden]
    return [each for each in files if isinstance(each, Campaign | Hero)]


def _printed_parts(kept: SavedFile, layout: Layout) -> Sequence[SavedFile]:
    """Return what is printed of one file: a campaign keeps its latest notes, and a fight no log.

    As cards, an encounter that has villains gives just those.
    """
    if isinstance(kept, Campaign):
        return [kept.but(notes=sorted(kept.notes, key=lambda each: each.date)[-LATEST_NOTES:])]
    if not isinstance(kept, Encounter):
        return [kept]
    villains = gm_pack.villains_in(kept)
    return villains if layout == "cards" and villains else [kept.but(log=())]
