"""The read-only data that is installed with Keeper."""

from importlib.resources import files
from importlib.resources.abc import Traversable


def bundled(name: str) -> Traversable:
    """Return the file or folder at that path in Keeper's resources."""
    return files("keeper.resources").joinpath(name)
