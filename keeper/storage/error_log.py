"""The log of what went wrong, including failures that aren't worth interrupting a game for."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import platformdirs

from keeper import __version__
from keeper.core.errors import KeeperError

MOST_LOG_BYTES = 2**20


def log(report: str) -> Path | None:
    """Add a report to the error log. Return the log's path, or None if it can't be written."""
    path = platformdirs.user_log_path("Keeper", appauthor=False) / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > MOST_LOG_BYTES:
            path.replace(path.with_suffix(".old"))
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"\n{datetime.now():%Y-%m-%d %H:%M:%S} Keeper {__version__}\n{report}\n")
    except OSError:
        return None
    return path


@contextmanager
def logging_failure(doing: str, *also: type[Exception]) -> Iterator[None]:
    """Log and suppress a `KeeperError`, an `OSError` or any of `also` in the block.

    Use it for work whose failure loses nothing, and must not stop what follows it.
    """
    expected: tuple[type[Exception], ...] = (KeeperError, OSError, *also)
    try:
        yield
    except expected as error:
        log(f"{doing}: {error}")
