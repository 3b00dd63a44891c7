"""Choosing the one address that seats listen on, from a list of this computer's networks."""

import re
from collections.abc import Iterable, Sequence
from ipaddress import AddressValueError, IPv4Address
from pathlib import Path
from typing import Literal, NamedTuple

from keeper.core.errors import KeeperError
from keeper.seats.listening import is_local

NetworkKind = Literal["wifi", "ethernet", "other", "virtual", "loopback"]

HIGHEST_PORT = 65535
# Best first.
_KIND_NAMES: dict[NetworkKind, str] = {
    "wifi": "Wi-Fi",
    "ethernet": "Ethernet",
    "other": "Network",
    "virtual": "VPN or virtual network",
    "loopback": "This computer only",
}
# The systems report many VPNs, containers and virtual machines as Ethernet, so their names decide.
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|cni|feth|ham|ipsec|lx[cd]|incus|tap|u?tun|veth|virbr|vnic|wg|zt)"
    r"|docker|podman|vbox|vmnet|vmware|virtual|hyper-v|wsl"
    r"|vpn|tailscale|zerotier|wireguard|hamachi|nordlynx|mullvad|bluetooth",
    re.IGNORECASE,
)
# Windows gives VirtualBox's own network a name like any other, such as "Ethernet 2".
_VIRTUALBOX = "192.168.56."


class SeatsRequest(NamedTuple):
    """Where `keeper --seats` asks to listen, and for which file. No port means the usual one."""

    address: str
    port: int | None
    path: Path


class Network(NamedTuple):
    """An IPv4 address of an interface that is up, with the system's name and kind for it."""

    address: str
    name: str
    kind: NetworkKind

    @property
    def is_likely(self) -> bool:
        """Whether phones in the room could be on it."""
        # An interface gives itself a link-local address when it finds no network.
        is_adrift = IPv4Address(self.address).is_link_local
        return not is_adrift and self.kind in ("wifi", "ethernet", "other")

    @property
    def label(self) -> str:
        """Its name in a list, such as "Wi-Fi, 192.168.1.20"."""
        return f"{_KIND_NAMES[self.kind]}, {self.address}"


def ranked(networks: Iterable[Network]) -> list[Network]:
    """Return the networks that the internet can't reach, likeliest first, marking the virtual."""

    def with_true_kind(network: Network) -> Network:
        is_virtual = _VIRTUAL_NAME.search(network.name) or network.address.startswith(_VIRTUALBOX)
        return network._replace(kind="virtual") if is_virtual else network

    def place(network: Network) -> tuple[bool, int]:
        return not network.is_likely, list(_KIND_NAMES).index(network.kind)

    return sorted((with_true_kind(e) for e in networks if is_local(e.address)), key=place)


def usual_address(networks: Sequence[Network], remembered: str) -> str:
    """Return the remembered address if it is still there, or else the likeliest one, or "".

    So a VPN is used only if it was once chosen by hand. No phone can reach
    this computer's own loopback address, so that is used only when it is asked for.
    """
    if any(each.address == remembered and each.kind != "loopback" for each in networks):
        return remembered
    return next((each.address for each in networks if each.is_likely), "")


def read_address(text: str) -> tuple[str, int | None]:
    """Return the address and any port of "ADDRESS[:PORT]", or raise KeeperError."""
    given, colon, port = text.partition(":")
    try:
        address = IPv4Address(given)
    except AddressValueError:
        raise KeeperError(
            f"“{text}” isn't an address. Give one such as 192.168.1.20 or 192.168.1.20:8720."
        ) from None
    if not is_local(given):
        raise KeeperError(f"Seats listen on one address of a local network, not on {address}.")
    if colon and not (re.fullmatch(r"[0-9]{1,5}", port) and int(port) <= HIGHEST_PORT):
        raise KeeperError(f"“{port}” isn't a port. Give a number from 0 to {HIGHEST_PORT}.")
    return str(address), int(port) if colon else None
