"""What to check when no phone gets through."""

_FIREWALLS = {
    "win32": (
        "In Windows Security, open Firewall & network protection, then Allow an app through "
        "firewall, and tick Keeper. Windows must also count this Wi-Fi as a private network."
    ),
    "darwin": (
        "In System Settings, open Network, then Firewall, then Options, and allow Keeper. "
        "Also switch Keeper on under Privacy & Security, Local Network."
    ),
}
_OTHER_FIREWALL = "If ufw or firewalld is on, allow TCP port {port} from this network."


def things_to_check(platform: str, port: int) -> list[tuple[str, str]]:
    """Return a title and a sentence for each likely fault, on a system named as `sys.platform`."""
    return [
        ("The same Wi-Fi", "Each phone must be on this computer's network, not on mobile data."),
        (
            "A guest network",
            "Guest, hotel and café Wi-Fi keep devices apart. "
            "Join this computer and the phones to one phone's hotspot instead.",
        ),
        ("The firewall", _FIREWALLS.get(platform, _OTHER_FIREWALL.format(port=port))),
        ("A VPN", "Switch it off, here and on the phones, or choose another network below."),
    ]
