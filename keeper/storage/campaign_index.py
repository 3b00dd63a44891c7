"""The rules and packs that hold for a file: its campaign's, or else the settings'."""

from collections.abc import Callable, Iterable
from pathlib import Path

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.pack import Pack
from keeper.brightline.play.scene import HouseRules
from keeper.core.errors import KeeperError
from keeper.core.words import in_order
from keeper.kinds import SavedFile
from keeper.storage.campaigns import campaign_file, campaign_of, house_rules
from keeper.storage.packs import Packs
from keeper.storage.settings import Settings
from keeper.storage.summaries import Summary


class CampaignIndex:
    """The campaign that each folder is in, remembered until `forget` is called."""

    def __init__(
        self,
        read: Callable[[Path], SavedFile],
        heroes: Callable[[], Iterable[Summary]],
        settings: Callable[[], Settings],
        packs: Packs,
        say: Callable[[str], object],
    ) -> None:
        self._read = read
        self._heroes = heroes
        self._settings = settings
        self._packs = packs
        self._say = say
        # By folder. Play asks at every step, so the disk is looked at only after a change.
        self._known: dict[tuple[str, ...], tuple[Path, Campaign] | None] = {}

    def forget(self, *_: object) -> None:
        """Clear what is remembered, so that campaigns are read again. Arguments are ignored."""
        self._known.clear()

    def forget_if_campaign(self, kept: SavedFile) -> None:
        if isinstance(kept, Campaign):
            self.forget()

    def _read_campaign(self, path: Path) -> tuple[Path, Campaign] | None:
        """Read the path and record of a file's campaign. Tell the user if it is unreadable."""
        try:
            file = campaign_file(path.parent)
            campaign = campaign_of(path, self._read)
        except KeeperError as error:
            self._say(f"Its campaign can't be read, so your own settings hold. {error}")
            return None
        return (file, campaign) if file and campaign else None

    def _cached_campaign(self, path: Path | None) -> tuple[Path, Campaign] | None:
        """Return the path and record of a file's campaign, reading it once for a folder."""
        if path is None:
            return None
        if (folder := path.parts[:-1]) not in self._known:
            self._known[folder] = self._read_campaign(path)
        return self._known[folder]

    def folder_of(self, path: Path | None) -> Path | None:
        """Return the folder of the campaign that a file is in, if it is in one."""
        found = self._cached_campaign(path)
        return found[0].parent if found else None

    def of(self, path: Path | None) -> Campaign | None:
        """Return the campaign that a file is in, if it is in one."""
        found = self._cached_campaign(path)
        return found[1] if found else None

    def rules_for(self, path: Path | None) -> HouseRules:
        """Return the optional rules of a file's campaign, or the settings' if it is in none."""
        return house_rules(self.of(path), self._settings())

    def packs_for(self, path: Path | None) -> list[Pack]:
        """Return the usable packs that a file's campaign, or else the settings, have on."""
        return self._packs.in_use(self.of(path))

    def party_in(self, folder: Path) -> list[Path]:
        """Return a campaign's hero files by name, less copies and those of a campaign inside it."""
        heroes = sorted(self._heroes(), key=lambda each: in_order(each.name))
        paths = (Path(each.path) for each in heroes if not each.is_copy)
        return [e for e in paths if e.is_relative_to(folder) and self.folder_of(e) == folder]
