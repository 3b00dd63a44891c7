"""Icons by name. They are Font Awesome Free's solid set."""

from functools import cache

from pydantic_core import from_json

from keeper.core.bundled import bundled

FALLBACK = "star"
ICON_CREDIT = "The icons are Font Awesome Free, by Fonticons, Inc., under CC BY 4.0."
_HEIGHT = 512


@cache
def _shapes() -> dict[str, tuple[int, str]]:
    """Return each icon's width and outline, by its name."""
    table = from_json(bundled("icons/font-awesome.json").read_bytes())
    return {name: (width, outline) for name, (width, outline) in table.items()}


@cache
def icon_svg(name: str, ink: str) -> bytes:
    """Return an icon as SVG, filled with the colour `ink`. An unknown name gets a star."""
    width, outline = _shapes().get(name, _shapes()[FALLBACK])
    return (
        f'<svg fill="{ink}" xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {_HEIGHT}">'
        f'<path d="{outline}"/></svg>'
    ).encode()


@cache
def icon_names() -> list[str]:
    return sorted(_shapes())
