"""The little that a listing needs of each file. Whole records, with portraits, are too big."""

import os
import traceback
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple, assert_never

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content import authoring
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import SECTIONS, Pack
from keeper.brightline.model.villain import ROLE_NAMES, Role, Villain
from keeper.burnbryte.character import Character
from keeper.core.appearance import Badge
from keeper.core.brief import without_marks
from keeper.core.errors import KeeperError
from keeper.core.identity import identity_of
from keeper.core.words import folded
from keeper.kinds import SavedFile
from keeper.storage.copies import is_conflict_copy, marked_name, possible_originals
from keeper.storage.error_log import log
from keeper.storage.file_format import ForeignFile, decode
from keeper.storage.files import read_bytes
from keeper.storage.safe_write import FileError

# Enough to tell that a file has changed without reading it.
Stamp = tuple[int, int, int]
# A checksum of this many last characters tells portraits apart, without reading all of each.
_PORTRAIT_TAIL = 200

# What a list sorts its rows into. A villain's is its role.
Category = (
    Literal["hero", "encounter", "pack", "campaign", "burn-bryte", "damaged", "folder"] | Role
)
CATEGORY_NAMES: dict[Category, str] = {
    "hero": "Hero",
    "villain": ROLE_NAMES["villain"],
    "mook": ROLE_NAMES["mook"],
    "bystander": ROLE_NAMES["bystander"],
    "encounter": "Encounter",
    "pack": "Pack",
    "campaign": "Campaign",
    "burn-bryte": "Burn Bryte",
    "damaged": "Damaged",
    "folder": "Folder",
}
# Those that can join an encounter.
COMBATANTS: tuple[Category, ...] = ("hero", *ROLE_NAMES)
_KINDS: dict[Category, str] = {
    "hero": "brightline-hero",
    **dict.fromkeys(ROLE_NAMES, "brightline-villain"),
    "encounter": "brightline-encounter",
    "pack": "brightline-pack",
    "campaign": "brightline-campaign",
    "burn-bryte": "burn-bryte-character",
}
_ICONS: dict[Category, str] = {
    "encounter": "burst",
    "pack": "box-open",
    "campaign": "people-group",
    "folder": "folder",
    "damaged": "triangle-exclamation",
}


class Summary(NamedTuple):
    """What the library's lists show and search of one file or folder."""

    path: str
    name: str
    category: Category
    detail: str = ""
    # What a search looks in.
    words: str = ""
    id: str = ""
    scale: int | None = None
    faction: str = ""
    tags: str = ""
    defences: tuple[int, ...] = ()
    # Changes when the portrait does, and is 0 without one.
    portrait: int = 0
    fault: str = ""
    # The file may be good: it is the reading that failed.
    unread: bool = False
    # The path of the file that this is a copy of.
    copy_of: str = ""
    # Only a character has one.
    badge: Badge | None = None
    # It is an encounter whose fight may hold some hero's play state.
    holds_heroes: bool = False

    @property
    def icon(self) -> str:
        """The name of a character's emblem, or else of its category's icon."""
        return self.badge.emblem if self.badge else _ICONS[self.category]

    @property
    def kind(self) -> str:
        """The `kind` that its file gives. A folder or a damaged file has none."""
        return _KINDS.get(self.category, "")

    @property
    def is_folder(self) -> bool:
        return self.category == "folder"

    @property
    def opens(self) -> bool:
        """Whether it is a file that can be opened."""
        return self.category not in ("folder", "damaged")

    @property
    def noun(self) -> str:
        """What its category is called on screen, such as "Hero"."""
        return CATEGORY_NAMES[self.category]

    @property
    def title(self) -> str:
        """Its name, with any mark such as "(copy)"."""
        if not self.opens:
            return self.name
        return marked_name(self.path, self.name, is_copy=bool(self.copy_of))

    @property
    def is_copy(self) -> bool:
        """Whether it is a copy of another listed file, or is named as a sync's conflict copy."""
        return bool(self.copy_of) or is_conflict_copy(self.path, self.name)


def _search_text(*texts: str) -> str:
    """Return the texts joined, in the form that a search looks in."""
    return folded("\n".join(texts))


def _portrait_checksum(portrait: str) -> int:
    """Return a number that changes when the portrait does, or 0 if there is none."""
    return len(portrait) + zlib.crc32(portrait[-_PORTRAIT_TAIL:].encode()) if portrait else 0


def _hero_summary(path: str, hero: Hero) -> Summary:
    sheet = sheet_of(hero)
    powers = (f"{each.name} {each.rule.name} {each.power.note}" for each in sheet.built)
    words = _search_text(
        hero.name,
        hero.player,
        sheet.archetype,
        *powers,
        hero.notes,
        hero.private_notes,
        *hero.story.words,
        *(e.text for e in hero.twists),
    )
    return Summary(
        path,
        hero.name,
        "hero",
        detail=sheet.archetype or f"Scale {hero.scale}",
        words=words,
        id=hero.id,
        scale=hero.scale,
        tags=sheet.archetype,
        defences=tuple(total.value for total in sheet.resting_defences.values()),
        portrait=_portrait_checksum(hero.portrait),
        badge=hero.badge,
    )


def _villain_summary(path: str, villain: Villain) -> Summary:
    role = villain.role
    tags = ", ".join(villain.tags)
    powers = [f"{each.name} {each.note}" for each in villain.attacks]
    powers += [f"{each.name} {each.note}" for each in villain.actions]
    return Summary(
        path,
        villain.name,
        role,
        detail=f"Scale {villain.scale}" if role == "villain" else ROLE_NAMES[role],
        words=_search_text(
            villain.name, villain.faction, tags, *powers, villain.notes, villain.private_notes
        ),
        id=villain.id,
        scale=villain.scale,
        faction=villain.faction,
        tags=tags,
        defences=tuple(vars(villain.defences).values()),
        portrait=_portrait_checksum(villain.portrait),
        badge=villain.badge,
    )


def summary_of(path: str, kept: SavedFile) -> Summary:
    """Return what the library's lists show and search of a record that is saved at `path`."""
    match kept:
        case Villain():
            return _villain_summary(path, kept)
        case Hero():
            return _hero_summary(path, kept)
        case Encounter():
            names = [each.name for each in kept.combatants]
            brief = without_marks(kept.brief)
            words = _search_text(kept.name, *names, brief, kept.notes, kept.private_notes)
            detail = f"Round {kept.round}" if kept.round else ""
            holds = kept.holds_heroes
            return Summary(
                path,
                kept.name,
                "encounter",
                detail=detail,
                words=words,
                id=kept.id,
                holds_heroes=holds,
            )
        case Pack():
            names = [entry.name for section in SECTIONS for entry in getattr(kept, section)]
            words = _search_text(kept.name, kept.author, *names)
            fault = " ".join(authoring.pack_problems(kept, 1))
            return Summary(
                path,
                kept.name,
                "pack",
                detail=f"version {kept.pack_version}" if kept.pack_version else "",
                words=words,
                id=kept.id,
                tags=kept.author,
                fault=fault,
            )
        case Campaign():
            words = _search_text(kept.name, *(f"{each.title} {each.text}" for each in kept.notes))
            return Summary(
                path, kept.name, "campaign", detail="", words=words, id=kept.id, scale=kept.scale
            )
        case Character():
            names = [f"{each.name} {each.text}" for each in kept.nova_abilities]
            words = _search_text(
                kept.name,
                "Burn Bryte",
                *names,
                *kept.skill_names.values(),
                kept.notes,
                kept.private_notes,
            )
            return Summary(
                path,
                kept.name,
                "burn-bryte",
                detail="Burn Bryte",
                words=words,
                id=kept.id,
                portrait=_portrait_checksum(kept.portrait),
                badge=kept.badge,
            )
        case _:
            assert_never(kept)


def _damaged_summary(path: str, reason: str, *, unread: bool = False) -> Summary:
    """Return the summary of a file that can't be opened, or can't be read just now."""
    name = Path(path).name
    detail = "can't be read just now" if unread else "can't be opened"
    return Summary(
        path, name, "damaged", detail=detail, words=_search_text(name), fault=reason, unread=unread
    )


def unread_summary(path: str, reason: str) -> Summary:
    """Return the summary of a file that may be good, but whose bytes can't be had."""
    return _damaged_summary(path, reason, unread=True)


def summary_from(path: str, read: bytes | Exception) -> Summary | None:
    """Return a file's summary, from its bytes or from what reading it raised. It never raises.

    Another program's file has none.
    """
    if isinstance(read, FileError):
        return _damaged_summary(path, read.reason, unread=read.may_pass)
    try:
        if isinstance(read, Exception):
            raise read
        return summary_of(path, decode(read))
    except ForeignFile:
        return None
    except KeeperError as error:
        return _damaged_summary(path, str(error))
    except Exception:  # No one file may stop the listing, even if the fault is Keeper's own.
        log(f"Listing {path}\n{traceback.format_exc()}")
        return _damaged_summary(
            path, "Keeper went wrong while reading it, and has written why in its log."
        )


def read_summary(path: Path) -> Summary | None:
    """Read a file and return its summary. Another program's file has none."""
    try:
        return summary_from(str(path), read_bytes(path, patient=False))
    except FileError as fault:
        return summary_from(str(path), fault)


def original_among(summaries: Mapping[str, Summary], each: Summary) -> str:
    """Return the path of the listed file that `each` is a copy of, or "" if there is none."""
    for path in possible_originals(each.path, has_id=bool(each.id)):
        other = summaries.get(path)
        if other and other.opens and identity_of(other) == identity_of(each):
            return path
    return ""


def stamp_of(entry: os.DirEntry[str]) -> Stamp:
    """Return a file's times and size, or zeros if they can't be had."""
    try:
        facts = entry.stat()
    except OSError:
        # Reading it will say what is wrong.
        return (0, 0, 0)
    return (facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size)
