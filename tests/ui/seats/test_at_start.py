"""`keeper --seats`, as a program of its own."""

import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.core.errors import KeeperError
from keeper.seats.addresses import SeatsRequest
from keeper.storage.campaigns import start_campaign
from keeper.storage.library import add_to
from keeper.ui.seats import networks
from keeper.ui.seats.at_start import open_seats
from tests.makers import arclight, dana_holt, dummy
from tests.playing import with_these
from tests.seats.client import SeatClient

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="only there can the child's folders be moved"
)
KEEPER = [sys.executable, "-m", "keeper"]


@contextmanager
def running(*arguments):
    with subprocess.Popen([*KEEPER, *arguments], stdout=subprocess.PIPE, text=True) as program:
        try:
            yield program
        finally:
            program.terminate()
    assert program.returncode == 0


def refusal(*arguments):
    done = subprocess.run([*KEEPER, *arguments], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.parametrize("where", ["library", "elsewhere"])
def test_a_campaigns_links_are_printed_and_work(tmp_path, where):
    start_campaign(folder := tmp_path / where / "Harbour", Campaign(name="Harbour"))
    for each in (arclight(), dana_holt()):
        add_to(folder, each)

    with running("--seats", "127.0.0.1:0", folder) as program:
        links = dict(program.stdout.readline().rstrip("\n").split("\t") for _ in range(2))
        assert sorted(links) == ["Arclight", "Dana Holt"]
        assert SeatClient(links["Arclight"]).get().status == 200
        assert "already running" in refusal("--seats", "127.0.0.1:0", folder)


def test_files_from_outside_the_library_have_seats(tmp_path):
    for kept in (dana_holt(), with_these(dana_holt(), dummy())):
        with running("--seats=127.0.0.1:0", add_to(tmp_path, kept)) as program:
            name, link = program.stdout.readline().split("\t")
            assert name == "Dana Holt"
            assert SeatClient(link.strip()).get().status == 200


def test_bad_arguments_are_refused_in_one_line(library):
    hero = add_to(library, dana_holt())

    assert "ADDRESS[:PORT] FILE" in refusal("--seats", hero)
    assert "isn't a port" in refusal("--seats", "127.0.0.1:x", hero)
    assert "gone.json" in refusal("--seats", "127.0.0.1:0", library / "gone.json")
    assert "Seats are for" in refusal("--seats", "127.0.0.1:0", add_to(library, dummy()))


def test_a_taken_port_and_an_empty_scene_are_refused(library):
    empty = add_to(library, Encounter(name="Empty"))
    assert "no heroes" in refusal("--seats", "127.0.0.1:0", empty)

    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        assert "Another program" in refusal("--seats", address, add_to(library, dana_holt()))


def test_an_address_that_the_computer_lacks_is_refused(keeper, monkeypatch):
    monkeypatch.setattr(networks, "networks_now", list)
    request = SeatsRequest("127.0.0.1", 0, keeper.keep(dana_holt()))
    keeper.start()

    with pytest.raises(KeeperError, match="doesn't have the address"):
        open_seats(keeper.window, keeper.window.session, request)
