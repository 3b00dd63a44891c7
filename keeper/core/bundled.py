"""The read-only data that is installed with Keeper."""

from importlib import import_module
from pathlib import Path


def folder_of(package: str) -> Path:
    """Not importlib.resources: it is slow to load, and Qt and Typst need real files anyway."""
    return Path(import_module(package).__path__[0])


def bundled(name: str) -> Path:
    return folder_of("keeper.resources") / name
