"""Checks an installed Keeper, from a scratch folder: its commands, a seat and its window."""

import os
import re
import subprocess
import sys
import uuid
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from threading import Timer
from urllib.parse import urlsplit

ONE_PIXEL = "UklGRhwAAABXRUJQVlA4TBAAAAAvAAAAAAdQwChg/wMR0f8A"
PATIENCE_SECONDS = 120
_USERS_FOLDERS = (
    *("KEEPER_LIBRARY", "HOME", "WIN_PD_OVERRIDE_APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"),
    *("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"),
)


def _kept_to(scratch: Path) -> dict[str, str]:
    """Return an environment with no screen, and with the user's folders in a scratch one."""
    folders = {name: str(scratch / name.lower()) for name in _USERS_FOLDERS}
    return {**os.environ, **folders, "QT_QPA_PLATFORM": "offscreen"}


def import_maps(keeper: Path, scratch: Path) -> None:
    """Import a map file, and draw the bundled encounter's board, whose picture is a resource."""
    # A map of one square, whose picture is one pixel of WebP.
    size = '"resolution": {"map_size": {"x": 1, "y": 1}}'
    (scratch / "map.uvtt").write_text(f'{{{size}, "image": "{ONE_PIXEL}"}}')
    for command in (
        "import map.uvtt --into maps",
        "new --encounter checkpoint-north-7 -o scene.json",
        "export scene.json -o scene.png --for gm",
    ):
        done = subprocess.run([keeper, *command.split()], cwd=scratch, stderr=subprocess.PIPE)
        # A missing picture is only a warning.
        if done.returncode or b"picture" in done.stderr:
            sys.exit(f"keeper {command}: {done.stderr.decode(errors='replace')}")


def _fetch(link: str, path: str) -> str:
    """Return the text at a path under a seat's link, or only the first event of a stream."""
    parts = urlsplit(link)
    with closing(HTTPConnection("127.0.0.1", parts.port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("GET", parts.path + path)
        answer = connection.getresponse()
        if answer.status != 200:
            sys.exit(f"A seat's '{path}' gave {answer.status}.")
        if answer.headers.get_content_type() == "text/event-stream":
            return next(line for line in answer if line.startswith(b"data: ")).decode()
        return answer.read().decode(errors="replace")


def serve_seat(keeper: Path, hero: Path) -> None:
    """Open a hero's seat on 127.0.0.1, and fetch its page, the page's files and its stream."""
    call = [keeper, "--seats", "127.0.0.1:0", hero]
    with subprocess.Popen(
        call, stdout=subprocess.PIPE, text=True, env=_kept_to(hero.parent)
    ) as program:
        (watchdog := Timer(PATIENCE_SECONDS, program.kill)).start()
        try:
            link = program.stdout.readline().partition("\t")[2].strip()
            if not link:
                sys.exit("Keeper opened no seat.")
            for path in {"files/link.js", *re.findall(r'"(files/[^"]+)"', _fetch(link, ""))}:
                _fetch(link, path)
            _fetch(link, f"stream/{uuid.uuid4().hex}")
        finally:
            watchdog.cancel()
            program.terminate()


def main() -> None:
    here = Path.cwd()
    os.environ.update(_kept_to(here))
    keeper = Path(sys.executable).with_name("keeper")
    for command in (
        "new --archetype brick --name Dana -o dana.json",
        "check dana.json",
        "export dana.json -o dana.pdf",
    ):
        subprocess.run([keeper, *command.split()], check=True)
    import_maps(keeper, here)
    serve_seat(keeper, here / "dana.json")

    from PySide6.QtWidgets import QApplication

    from keeper.ui.shell.main_window import MainWindow

    app = QApplication([])
    window = MainWindow([here / "dana.json"])
    window.show()
    app.processEvents()
    if not (window.workspace.pages.page and window.close()):
        sys.exit("The installed window did not open the hero.")


if __name__ == "__main__":
    main()
