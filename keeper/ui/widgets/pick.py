"""Something in a list to pick from."""

from typing import Any, NamedTuple


class Pick(NamedTuple):
    name: str
    tag: str = ""
    about: str = ""
    value: Any = None
    # What else finds it in a search.
    words: str = ""
