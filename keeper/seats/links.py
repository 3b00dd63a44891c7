"""Each hero's secret, and where Keeper last listened, kept so that links outlive a restart."""

import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import Field, StringConstraints, ValidationError

from keeper.core.record import Record
from keeper.storage.error_log import log
from keeper.storage.files import read_bytes
from keeper.storage.safe_write import errors_about, write_whole

_SECRET_BYTES = 24
_MOST_FILE_BYTES = 2**22
_Secret = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{32}$")]


class _Saved(Record):
    address: str = ""
    port: Annotated[int, Field(ge=0, le=65535)] = 0
    # By scope, and then by hero.
    secrets: dict[str, dict[str, _Secret]] = Field(default_factory=dict)


class LinkStore:
    """The links' secrets, in a file in the data folder that only the user can read.

    A scope is any text that names one campaign or the library, and a hero is named by their id.
    Making a store, and any change to it, raises FileError if the file can't be used.
    """

    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or platformdirs.user_data_path("Keeper", appauthor=False) / "seats"
        self._path = folder / "links.json"
        # Whether the file was damaged, so that every earlier link is lost.
        self.was_damaged = False
        self._saved = self._read()

    @property
    def address(self) -> str:
        """The address that Keeper last listened on, or "" if it never has."""
        return self._saved.address

    @property
    def port(self) -> int:
        """The port that Keeper last listened on, or 0 if it never has."""
        return self._saved.port

    def remember_place(self, address: str, port: int) -> None:
        self._keep(self._saved.but(address=address, port=port))

    def secrets_for(self, scope: str, heroes: Iterable[str]) -> dict[str, str]:
        """Return each hero's secret in that scope, making one for any who has none."""
        known = self._saved.secrets.get(scope, {})
        wanted = {hero: known.get(hero) or secrets.token_urlsafe(_SECRET_BYTES) for hero in heroes}
        self._keep_scope(scope, known | wanted)
        return wanted

    def withdraw(self, scope: str, hero: str) -> None:
        """Forget a hero's secret for good. `secrets_for` will make them another."""
        known = self._saved.secrets.get(scope, {})
        self._keep_scope(scope, {each: known[each] for each in known if each != hero})

    def _keep_scope(self, scope: str, by_hero: dict[str, str]) -> None:
        self._keep(self._saved.but(secrets=self._saved.secrets | {scope: by_hero}))

    def _read(self) -> _Saved:
        with errors_about(self._path):
            data = read_bytes(self._path, _MOST_FILE_BYTES) if self._path.exists() else b""
        try:
            return _Saved.model_validate_json(data or b"{}")
        except ValidationError:
            # The error's own text would quote the secrets.
            log("The file of phones' links was damaged, so new links are being made.")
            self.was_damaged = True
            return _Saved()

    def _keep(self, saved: _Saved) -> None:
        """Write the links to their file, if they have changed."""
        if saved == self._saved:
            return
        with errors_about(self._path):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # A whole write keeps the mode of the file that it replaces.
            self._path.touch(mode=0o600)
        write_whole(self._path, saved.model_dump_json(indent=1).encode())
        self._saved = saved
