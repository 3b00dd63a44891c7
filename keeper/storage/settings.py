"""What Keeper remembers between starts."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import ConfigDict, Field, ValidationError

from keeper.core.record import Record
from keeper.storage import typed_json
from keeper.storage.error_log import log, logging_failure
from keeper.storage.files import read_bytes
from keeper.storage.safe_write import write_whole

ThemeChoice = Literal["system", "light", "dark"]


class LastAttack(Record):
    """The attack that a combatant last made, and the keys of its targets."""

    name: str = ""
    targets: tuple[str, ...] = ()


class Settings(Record):
    # A setting from a later Keeper is no reason to forget the others.
    model_config = ConfigDict(extra="ignore")

    theme: ThemeChoice = "system"
    text_percent: int = Field(default=100, ge=100, le=150)
    # Whether every die is rolled at the table, and whether the heroes' are.
    real_dice: bool = False
    players_roll: bool = False
    reeling_goes_down: bool = False
    paper: Literal["a4", "letter"] | None = None
    packs_off: tuple[str, ...] = ()
    geometry: str = ""
    library: str = ""
    # Libraries that have had something in them, so that a missing one isn't taken for a new one.
    libraries_seen: tuple[str, ...] = ()
    last_open: str = ""
    open_folders: tuple[str, ...] = ()
    # The names of each hero's targets, by the hero's path and then the target's key.
    targets: dict[str, dict[str, str]] = Field(default_factory=dict)
    # By the encounter's id, and then by the key of each combatant who has attacked.
    last_attacks: dict[str, dict[int, LastAttack]] = Field(default_factory=dict)
    # The encounter on the player view, and whom the GM has let it show, by key.
    projected: str = ""
    cleared: dict[int, str] = Field(default_factory=dict)
    hidden_heroes: tuple[str, ...] = ()
    # The digest of the board that is shown there, the fog that the players have, and whom they met.
    board_digest: str = ""
    shown_fog: tuple[str, ...] | None = None
    met: dict[int, str] = Field(default_factory=dict)
    # What the GM is showing there, and the digest of any picture among it.
    on_show: tuple[dict[str, str | int], ...] = ()
    picture_digest: str = ""
    recent: tuple[str, ...] = ()
    # What the user has said that the columns of imported tables mean.
    column_meanings: dict[str, str] = Field(default_factory=dict)


def settings_path() -> Path:
    return platformdirs.user_config_path("Keeper", appauthor=False) / "settings.json"


def _settings_in(data: bytes) -> Settings:
    """Return the settings in a file's bytes, with the default for each that isn't valid."""
    with suppress(ValidationError):
        return Settings.model_validate_json(data)
    tree = typed_json.read_as_spelt(data)
    try:
        return Settings.model_validate(tree)
    except ValidationError as error:
        if not isinstance(tree, dict):
            raise
        log(f"Reading the settings: {error}")
        # The player view must not come back with only a part of what it was allowed to show.
        dropped = {"projected", *(each["loc"][0] for each in error.errors())}
    return Settings.model_validate({key: tree[key] for key in tree.keys() - dropped})


def load_settings() -> Settings:
    """Return the saved settings, or the defaults if they are missing or can't be read."""
    with logging_failure("Reading the settings", ValueError):
        if settings_path().exists():
            return _settings_in(read_bytes(settings_path(), 2**20))
    return Settings()


def save_settings(settings: Settings) -> bool:
    """Save the settings, and return whether that worked. A failure is only logged."""
    with logging_failure("Saving the settings", ValueError):
        settings_path().parent.mkdir(parents=True, exist_ok=True)
        write_whole(settings_path(), settings.model_dump_json(indent=2).encode())
        return True
    return False
