import atexit
import os
import shutil
import socket
import tempfile

os.environ["QT_QPA_PLATFORM"] = "offscreen"

import platformdirs
import pytest
from hypothesis import HealthCheck, settings

from tests.loopback import LOOPBACK, only_on_loopback

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")
# CUPS reads this once. No test can reach the user's printers, and one starts a server here.
_CUPS = tempfile.mkdtemp(prefix="cups-")
os.environ["CUPS_SERVER"] = f"{_CUPS}/socket"
atexit.register(shutil.rmtree, _CUPS, ignore_errors=True)
socket.socket.bind = only_on_loopback(socket.socket.bind)


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    """The library's folder. It, and every other folder of the user's, is a scratch one."""
    for name in ("config", "data", "log", "documents", "pictures", "cache"):
        folder = tmp_path / "user" / name / "Keeper"
        monkeypatch.setattr(platformdirs, f"user_{name}_path", lambda *_, f=folder, **__: f)
    for name in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(tmp_path / "user" / name.lower()))
    monkeypatch.setenv("KEEPER_LIBRARY", str(tmp_path / "library"))
    return tmp_path.resolve() / "library"


@pytest.fixture(scope="session")
def qapp_args():
    from keeper.ui.shell.application import QT_ARGUMENTS

    return QT_ARGUMENTS


@pytest.fixture(scope="session")
def prepared(qapp):
    from keeper.ui.shell.app import prepare

    prepare(qapp)


@pytest.fixture
def keeper(qtbot, prepared, library, monkeypatch):
    """A user, ready to start the real window."""
    from keeper.seats.addresses import Network
    from keeper.ui.seats import networks
    from tests.driver import Driver

    # No test learns this computer's real addresses.
    monkeypatch.setattr(networks, "networks_now", lambda: [Network(LOOPBACK, "wlan0", "wifi")])
    driver = Driver(qtbot, library, monkeypatch)
    yield driver
    driver.tear_down()


@pytest.fixture
def seats(keeper):
    """Opens seats on 127.0.0.1 in the user's window, and joins them as phones."""
    from tests.seated import Seated

    seated = Seated(keeper)
    yield seated
    seated.tear_down()


@pytest.fixture
def command(capsys):
    """Runs a command, and gives its exit status, output and errors."""
    from keeper.cli.main import run

    def call(*arguments):
        status = run([str(each) for each in arguments])
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def heard(keeper, monkeypatch):
    """Turns a screen reader on. Gives a function that returns what it has said since last asked."""
    from types import SimpleNamespace

    from keeper.ui.widgets import announcing

    said = []
    reader = SimpleNamespace(isActive=lambda: True, updateAccessibility=said.append)
    qt = SimpleNamespace(QAccessible=reader, QAccessibleAnnouncementEvent=lambda _, text: text)
    monkeypatch.setattr(announcing, "QtGui", qt)

    def since_last_asked():
        keeper.settle()
        new, said[:] = said[:], []
        return new

    return since_last_asked
