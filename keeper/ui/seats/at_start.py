"""Opening seats as Keeper starts, for `keeper --seats`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from keeper.core.errors import KeeperError
from keeper.seats.addresses import SeatsRequest
from keeper.storage.safe_write import FileError
from keeper.ui.seats.host import Seat
from keeper.ui.seats.joining import Joining
from keeper.ui.session.session import Session

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def _line(seat: Seat) -> str:
    """Return a hero's name, a tab and their link. No name can add a line or drive the terminal."""
    return f"{_CONTROLS.sub(' ', seat.hero.name)}\t{seat.link}"


def open_seats(window: QWidget, session: Session, request: SeatsRequest) -> list[str]:
    """Show a file with its seats open, and return a line for each. Raise KeeperError if not."""
    joining = Joining.of(window, session)
    known = [each.address for each in joining.networks]
    if request.address not in known:
        others = f" Its addresses are {', '.join(known)}." if known else ""
        raise KeeperError(f"This computer doesn't have the address {request.address}.{others}")
    document = session.documents.open(request.path)
    session.navigator.show(document)
    joining.host.open(document, request.address, request.port)
    if not joining.host.seats:
        joining.host.close()
        raise FileError(request.path, "It has no heroes to give seats to.")
    session.navigator.say(joining.host.notice)
    return [_line(each) for each in joining.host.seats]
