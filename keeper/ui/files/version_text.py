"""Words for a version in History."""

from keeper.storage.history import Version


def when_text(version: Version) -> str:
    """Return when the version was kept, in local time, such as "3 Jan 2026, 14:05"."""
    local = version.when.astimezone()
    return f"{local.day} {local:%b %Y, %H:%M}"
