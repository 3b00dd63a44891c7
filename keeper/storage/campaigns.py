"""Which campaign a file is in: the nearest folder above it that has a campaign's file."""

import os
from collections.abc import Callable
from pathlib import Path

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.play.scene import HouseRules
from keeper.kinds import SavedFile
from keeper.storage.file_format import ForeignFile
from keeper.storage.files import load, save
from keeper.storage.safe_write import FileError, errors_about
from keeper.storage.settings import Settings

CAMPAIGN_FILE = "campaign.json"


def campaign_file(folder: Path) -> Path | None:
    """Return the nearest campaign.json in or above a folder, if there is one."""
    places = (each / CAMPAIGN_FILE for each in (folder.absolute(), *folder.absolute().parents))
    return next(filter(os.path.isfile, places), None)


def campaign_of(path: Path, read: Callable[[Path], SavedFile] = load) -> Campaign | None:
    """Return the campaign that a file is in, if it is in one.

    This raises if the campaign's file is damaged, as the wrong rules would give wrong numbers.
    """
    if (found := campaign_file(path.parent)) is None:
        return None
    try:
        kept = read(found)
    except FileError as fault:
        if isinstance(fault.__cause__, ForeignFile):
            return None
        raise
    return kept if isinstance(kept, Campaign) else None


def is_campaign(folder: Path) -> bool:
    """Return whether the folder is itself a campaign, even one whose file is damaged."""
    file = folder / CAMPAIGN_FILE
    try:
        return os.path.isfile(file) and campaign_of(file) is not None  # noqa: PTH113 (it never raises)
    except FileError:
        return True


def campaign_folder(folder: Path) -> Path | None:
    """Return the campaign that the folder is, or is in, even one whose file is damaged."""
    found = campaign_file(folder)
    return found.parent if found and is_campaign(found.parent) else None


def folder_standing_for(path: Path, library: Path) -> Path | None:
    """Return the folder that is listed, moved, duplicated and trashed in a campaign file's place.

    Only a folder inside the library is one: a campaign's file can lie in Downloads, say.
    """
    return path.parent if path.name == CAMPAIGN_FILE and library in path.parent.parents else None


def house_rules(campaign: Campaign | None, settings: Settings) -> HouseRules:
    """Return the campaign's optional rules, or the settings' if there is no campaign."""
    return HouseRules((campaign or settings).reeling_goes_down)


def start_campaign(folder: Path, campaign: Campaign, *, overwrite: bool = False) -> Path:
    """Make a folder into a campaign by writing its file there, and return that file's path.

    Raise FileError if that fails, or the file is there already and `overwrite` is off.
    """
    with errors_about(folder):
        folder.mkdir(parents=True, exist_ok=True)
    save(folder / CAMPAIGN_FILE, campaign, overwrite=overwrite)
    return folder / CAMPAIGN_FILE
