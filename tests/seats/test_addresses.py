"""The choice of address, from made-up lists. No socket is made here."""

import socket
from types import SimpleNamespace

import pytest

from keeper.core.errors import KeeperError
from keeper.seats.addresses import Network, ranked, read_address, usual_address
from keeper.seats.hints import things_to_check
from tests.loopback import only_on_loopback

LOOPBACK = Network("127.0.0.1", "lo", "loopback")
WIFI = Network("192.168.1.20", "wlp3s0", "wifi")
CABLE = Network("10.0.0.7", "Ethernet", "ethernet")
PUBLIC = Network("203.0.113.8", "eth1", "ethernet")
NOT_THE_ROOMS = [
    LOOPBACK,
    Network("169.254.3.4", "en5", "ethernet"),
    Network("172.17.0.1", "docker0", "ethernet"),
    Network("172.18.0.1", "br-5f2a", "ethernet"),
    Network("192.168.122.1", "virbr0", "ethernet"),
    Network("172.29.0.1", "vEthernet (WSL)", "ethernet"),
    Network("192.168.56.1", "Ethernet 2", "ethernet"),
    Network("192.168.80.1", "VMware Network Adapter VMnet8", "ethernet"),
    Network("192.168.64.1", "bridge100", "ethernet"),
    Network("10.8.0.2", "utun4", "other"),
    Network("100.101.1.2", "Tailscale", "other"),
    Network("10.2.0.2", "Work", "virtual"),
]


def test_wifi_comes_before_a_cable_and_both_before_the_rest():
    assert ranked([*NOT_THE_ROOMS, CABLE, WIFI])[:2] == [WIFI, CABLE]
    assert usual_address(ranked([*NOT_THE_ROOMS, CABLE]), "") == CABLE.address


@pytest.mark.parametrize("network", NOT_THE_ROOMS[1:], ids=lambda each: each.name)
def test_any_other_network_is_used_only_if_it_was_chosen(network):
    assert usual_address(ranked([network]), "") == ""
    assert usual_address(ranked([network, WIFI]), network.address) == network.address


def test_a_remembered_address_that_has_gone_gives_way():
    assert usual_address([WIFI], "192.168.1.99") == WIFI.address


def test_a_trial_on_this_computer_alone_is_not_remembered():
    assert usual_address([WIFI, LOOPBACK], LOOPBACK.address) == WIFI.address
    assert usual_address([LOOPBACK], LOOPBACK.address) == ""


def test_a_public_address_is_never_offered():
    assert [each.label for each in ranked([PUBLIC, WIFI])] == ["Wi-Fi, 192.168.1.20"]


def test_a_port_is_optional_and_may_be_nought():
    assert read_address("127.0.0.1") == ("127.0.0.1", None)
    assert read_address("127.0.0.1:0") == ("127.0.0.1", 0)
    assert read_address("127.0.0.1:65535") == ("127.0.0.1", 65535)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "isn't an address"),
        ("kitchen", "isn't an address"),
        ("127.0.0", "isn't an address"),
        ("0.0.0.0", "one address of a local network"),
        ("127.0.0.1:", "isn't a port"),
        ("127.0.0.1:-1", "isn't a port"),
        ("127.0.0.1:²", "isn't a port"),
        ("127.0.0.1:65536", "isn't a port"),
    ],
)
def test_a_bad_address_is_explained(text, complaint):
    with pytest.raises(KeeperError, match=complaint):
        read_address(text)


@pytest.mark.parametrize(
    ("platform", "words"),
    [("win32", "Windows Security"), ("darwin", "Local Network"), ("linux", "TCP port 8720")],
)
def test_the_firewall_is_told_in_the_systems_words(platform, words):
    assert words in dict(things_to_check(platform, 8720))["The firewall"]


def test_the_tests_guard_passes_only_loopback_on():
    bound = []
    bind = only_on_loopback(lambda _, address: bound.append(address))
    pretend = SimpleNamespace(family=socket.AF_INET)

    bind(pretend, ("127.0.0.1", 0))
    with pytest.raises(AssertionError):
        bind(pretend, (WIFI.address, 0))

    assert bound == [("127.0.0.1", 0)]
    assert socket.socket.bind.__name__ == "guarded"
