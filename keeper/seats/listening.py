"""Opening the one socket that phones connect to."""

import errno
import socket
from ipaddress import IPv4Address, IPv4Network

from keeper.core.errors import LONGEST_QUOTE, KeeperError

_LOCAL_NETWORKS = tuple(
    IPv4Network(each)
    for each in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"),
        # A shared network, such as a college's; one with no router; this computer alone.
        *("100.64.0.0/10", "169.254.0.0/16", "127.0.0.0/8"),
    )
)


class PortTaken(KeeperError):
    """Raised when the port can't be had, though another might."""


def is_local(address: str) -> bool:
    """Return whether text is an IPv4 address, in figures, that the internet can't reach."""
    try:
        parsed = IPv4Address(address)
    except ValueError:
        return False
    return any(parsed in each for each in _LOCAL_NETWORKS)


def listening_socket(address: str, port: int) -> socket.socket:
    """Return a socket that listens on one local address. Port 0 means any that is free.

    Raise PortTaken if the port is in use, and KeeperError for any other failure.
    """
    if not is_local(address):
        raise KeeperError(
            f"“{address[:LONGEST_QUOTE]}” isn't an address on a local network. "
            "Keeper listens only on one such as 192.168.1.20."
        )
    if not 0 <= port <= 65535:
        raise KeeperError("A port is a number from 1 to 65535.")
    try:
        return socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortTaken(f"Another program is using port {port}.") from error
        if error.errno == errno.EACCES:
            raise PortTaken(f"This computer doesn't let Keeper use port {port}.") from error
        if error.errno == errno.EADDRNOTAVAIL:
            reason = f"This computer doesn't have the address {address}. Is it on the Wi-Fi?"
            raise KeeperError(reason) from error
        raise KeeperError(f"Keeper can't listen for phones: {error.strerror}.") from error
