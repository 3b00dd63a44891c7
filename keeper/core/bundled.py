"""The read-only data that is installed with Keeper."""

from importlib.resources import files
from importlib.resources.abc import Traversable


def bundled(name: str) -> Traversable:
    return files("keeper.resources").joinpath(name)
