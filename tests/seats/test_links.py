"""The secrets of links, and the address and port that they lead to."""

import os
import socket
import stat

import pytest

from keeper.core.errors import KeeperError
from keeper.seats import server as server_module
from keeper.seats.links import LinkStore
from keeper.seats.listening import PortTaken, is_local
from keeper.seats.server import SeatServer
from keeper.storage.safe_write import FileError


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "seats"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(server_module, "USUAL_PORTS", [0])
    made = SeatServer("", {}, on_tap=lambda tap: None, on_presence=lambda seats: None)
    yield made
    made.stop()


def test_a_hero_keeps_one_secret_in_each_scope(folder):
    links = LinkStore(folder)
    first = links.secrets_for("Harbour", ["dana", "omar"])
    second = links.secrets_for("Uptown", ["dana"])
    assert len({*first.values(), *second.values()}) == 3
    assert {len(each) for each in first.values()} == {32}
    assert LinkStore(folder).secrets_for("Harbour", ["omar", "dana"]) == first


def test_a_withdrawn_secret_never_comes_back(folder):
    links = LinkStore(folder)
    before = links.secrets_for("Harbour", ["dana", "omar"])
    links.withdraw("Harbour", "dana")
    after = LinkStore(folder).secrets_for("Harbour", ["dana", "omar"])
    assert after["dana"] != before["dana"]
    assert after["omar"] == before["omar"]


@pytest.mark.skipif(os.name == "nt", reason="there the data folder is the user's own")
def test_only_the_user_can_read_the_secrets(folder):
    links = LinkStore(folder)
    for hero in ("dana", "omar"):
        links.secrets_for("Harbour", [hero])
    assert [stat.S_IMODE(e.stat().st_mode) for e in (folder, *folder.iterdir())] == [0o700, 0o600]


def test_a_secret_that_cannot_be_kept_is_not_given_out(folder):
    links = LinkStore(folder)
    folder.write_text("in the way")
    with pytest.raises(FileError):
        links.secrets_for("Harbour", ["dana"])


@pytest.mark.parametrize("text", ["{", '{"secrets": {"Harbour": {"dana": ""}}}'])
def test_a_damaged_file_gives_new_links_and_the_gm_is_told_once(folder, server, text):
    folder.mkdir()
    (folder / "links.json").write_text(text)
    links = LinkStore(folder)
    assert len(links.secrets_for("Harbour", ["dana"])["dana"]) == 32
    assert "damaged. The codes have changed" in server.start_as_before(links, "127.0.0.1")
    assert server.start_as_before(links, "127.0.0.1") == ""


def test_the_port_is_the_same_after_a_restart(folder, server):
    assert server.start_as_before(LinkStore(folder), "127.0.0.1") == ""
    port = server.port
    server.stop()
    assert server.start_as_before(LinkStore(folder), "127.0.0.1") == ""
    assert server.port == port


def test_if_last_times_port_is_taken_the_gm_is_told_that_the_codes_have_changed(folder, server):
    links = LinkStore(folder)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        links.remember_place("127.0.0.1", port)
        with pytest.raises(PortTaken, match=f"Another program is using port {port}"):
            server.start_as_before(links, "127.0.0.1", port)
        assert server.port == 0
        assert server.start_as_before(links, "127.0.0.1") == (
            f"Another program is using port {port}. "
            "The codes have changed, so everyone must scan theirs again."
        )
    assert LinkStore(folder).port == server.port != port


def test_on_another_network_the_gm_is_told_that_the_codes_have_changed(folder, server):
    links = LinkStore(folder)
    links.remember_place("192.168.1.20", 0)
    assert server.start_as_before(links, "127.0.0.1").startswith("Keeper has a new address.")


def test_local_addresses_are_known():
    assert all(map(is_local, ["192.168.1.20", "10.0.0.7", "172.20.10.2", "127.0.0.1"]))


@pytest.mark.parametrize(
    "address", ["0.0.0.0", "", "::", "0", "203.0.113.5", "172.32.0.1", "224.0.0.1", "localhost"]
)
def test_any_other_address_is_refused_before_a_socket_is_made(server, monkeypatch, address):
    monkeypatch.setattr(socket, "create_server", lambda *_: pytest.fail("It tried to listen."))
    with pytest.raises(KeeperError, match="isn't an address on a local network"):
        server.start(address, 0)


def test_any_free_port_is_not_remembered(folder, server):
    links = LinkStore(folder)
    links.remember_place("127.0.0.1", 8123)
    server.start_as_before(links, "127.0.0.1", 0)
    assert LinkStore(folder).port == 8123
