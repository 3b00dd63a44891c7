"""Icons by name. They are Font Awesome Free's solid set."""

import re
from functools import cache
from importlib.resources import files

FALLBACK = "star"
ICON_CREDIT = "The icons are Font Awesome Free, by Fonticons, Inc., under CC BY 4.0."
_FOLDER = files("fontawesomefree") / "static" / "fontawesomefree" / "svgs" / "solid"


@cache
def icon_svg(name: str, ink: str) -> bytes:
    """A name from a user's file may be anything. One that is no icon gets a star."""
    path = _FOLDER / f"{name}.svg"
    if not (re.fullmatch("[a-z0-9-]{1,60}", name) and path.is_file()):
        path = _FOLDER / f"{FALLBACK}.svg"
    return path.read_bytes().replace(b"<svg ", f'<svg fill="{ink}" '.encode(), 1)


@cache
def icon_names() -> list[str]:
    return sorted(each.name.removesuffix(".svg") for each in _FOLDER.iterdir())
