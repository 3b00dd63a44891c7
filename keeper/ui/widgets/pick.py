"""Something in a list to pick from."""

from typing import Any, NamedTuple


class Pick(NamedTuple):
    """A row of a `PickList`: its three pieces of text, and the value that it stands for."""

    name: str
    tag: str = ""
    about: str = ""
    value: Any = None
    # Other words that find it in a search.
    words: str = ""
