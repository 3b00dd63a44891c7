"""This computer's networks, as the system lists them. Nothing is sent to find them."""

from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

from keeper.seats.addresses import Network, NetworkKind, ranked

_Flag = QNetworkInterface.InterfaceFlag
_Type = QNetworkInterface.InterfaceType
_KINDS: dict[_Type, NetworkKind] = {
    _Type.Wifi: "wifi",
    _Type.Ethernet: "ethernet",
    _Type.Virtual: "virtual",
    _Type.Ppp: "virtual",
    _Type.Loopback: "loopback",
}


def networks_of(interface: QNetworkInterface) -> list[Network]:
    """Return a network for each of an interface's IPv4 addresses, or none if it is down."""
    flags = interface.flags()
    if not (flags & _Flag.IsUp and flags & _Flag.IsRunning):
        return []
    kind = "virtual" if flags & _Flag.IsPointToPoint else _KINDS.get(interface.type(), "other")
    return [
        Network(entry.ip().toString(), interface.humanReadableName(), kind)
        for entry in interface.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    ]


def networks_now() -> list[Network]:
    """Return the networks that are up, with the likeliest to reach phones first."""
    interfaces = QNetworkInterface.allInterfaces()
    return ranked(each for interface in interfaces for each in networks_of(interface))
