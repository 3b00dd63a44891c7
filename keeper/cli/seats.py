"""The arguments of `keeper --seats`, which are checked before any window opens."""

import os
from collections.abc import Sequence
from pathlib import Path

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.cli import SEATS
from keeper.cli.run import Run, prepare_output
from keeper.core.errors import KeeperError
from keeper.seats.addresses import SeatsRequest, read_address
from keeper.storage.campaigns import campaign_file
from keeper.storage.files import load
from keeper.storage.safe_write import FileError


def _file_with_heroes(given: Path) -> Path:
    """Return the file of an encounter, a campaign or a hero, or raise KeeperError."""
    is_folder = os.path.isdir(given)  # noqa: PTH112 (it never raises)
    path = campaign_file(given) if is_folder else given
    if path is None or not isinstance(load(path), Encounter | Campaign | Hero):
        raise FileError(given, "Seats are for an encounter, a campaign or a Brightline hero.")
    return path.absolute()


def _request(arguments: Sequence[str]) -> SeatsRequest:
    """Return what the arguments ask for, or raise KeeperError."""
    _, equals, joined = arguments[0].partition("=")
    rest = [joined, *arguments[1:]] if equals else arguments[1:]
    if len(rest) != 2:
        raise KeeperError(f"Give an address and one file: keeper {SEATS} ADDRESS[:PORT] FILE")
    address, port = read_address(rest[0])
    return SeatsRequest(address, port, _file_with_heroes(Path(rest[1])))


def read_seats_request(arguments: Sequence[str]) -> SeatsRequest | None:
    """Return what `--seats ADDRESS[:PORT] FILE` asks for, or report why not and return None."""
    prepare_output()
    try:
        return _request(arguments)
    except KeeperError as error:
        Run().fail(error)
        return None
