"""Colours, type and spacing, each named once."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from string import Template
from typing import Any, Literal, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from PySide6.QtCore import QDir, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from keeper.core.bundled import bundled
from keeper.storage.settings import ThemeChoice


class Colours(NamedTuple):
    """A theme's colours by name. The defaults are the light theme's."""

    page: str = "#edf0f5"
    panel: str = "#f7f8fc"
    card: str = "#ffffff"
    tile: str = "#f1f3f8"
    line: str = "#dde2eb"
    edge: str = "#bfc8d8"
    text: str = "#161e2e"
    muted: str = "#55627b"
    link: str = "#2a55a0"
    link_wash: str = "#e4ecf9"
    bad: str = "#a82214"
    bad_wash: str = "#fde7e4"
    good: str = "#17703a"
    good_wash: str = "#dff3e5"
    focus: str = "#1f5fd6"
    accent: str = "#ffc531"
    accent_light: str = "#ffd462"
    accent_line: str = "#d69e00"
    accent_wash: str = "#fff1c6"
    on_accent: str = "#141c2e"
    header: str = "#141c2e"
    header_raised: str = "#263350"
    header_line: str = "#3b4a6b"
    on_header: str = "#ffffff"
    header_muted: str = "#b3bed3"
    # For quiet text on a character's own colour.
    on_colour: str = "#eef2fa"
    header_down: str = "#8f1a10"
    # Behind a QR code, which scans only as dark on light.
    paper: str = "#ffffff"
    miss: str = "#c6cedc"
    resisted: str = "#8798b5"
    rung_1: str = "#ffd462"
    rung_2: str = "#f7a13b"
    rung_3: str = "#e2622b"
    rung_4: str = "#b3261e"
    success_1: str = "#9bd8ae"
    success_2: str = "#55b378"
    success_3: str = "#20804a"


LIGHT = Colours()
DARK = Colours(
    page="#10151f",
    panel="#151b28",
    card="#1c2434",
    tile="#263043",
    line="#2c374c",
    edge="#46546f",
    text="#e9edf5",
    muted="#a5b1c7",
    link="#9cc0ff",
    link_wash="#23375a",
    bad="#ffa294",
    bad_wash="#47242a",
    good="#7ddba0",
    good_wash="#1a3a2c",
    focus="#8ab4ff",
    accent_wash="#403617",
    miss="#46546f",
    header="#090d16",
    header_raised="#1e2940",
)

W = TypeVar("W", bound=QWidget)
GAP = 8
PAD = 12
RADIUS = 6

Type = Literal[
    "body", "passage", "strong", "small", "heading", "tab", "figure", "number", "title", "huge"
]
# Each type's size in pixels, and whether it is set in the display face.
_TYPE: dict[Type, tuple[int, bool]] = {
    "body": (14, False),
    "passage": (16, False),
    "strong": (14, False),
    "small": (13, False),
    "heading": (14, True),
    "tab": (18, True),
    "figure": (21, True),
    "number": (26, True),
    "title": (30, True),
    "huge": (38, True),
}


class Look:
    """The colours and the text size that are in use."""

    colours: Colours = LIGHT
    percent: int = 100


look = Look()


def px(size: int) -> int:
    """Return a length scaled by the user's text size."""
    return round(size * look.percent / 100)


@cache
def colour(name: str) -> QColor:
    """Return a colour by its name in the theme, or a character's own given as "#rrggbb"."""
    return QColor(name if name.startswith("#") else getattr(look.colours, name))


@cache
def _load_typefaces() -> None:
    """Load the bundled typefaces, so that text takes the same room on every computer."""
    for path in bundled("fonts").iterdir():
        if path.name.endswith(".ttf"):
            QFontDatabase.addApplicationFont(str(path))


@cache
def font(kind: Type) -> QFont:
    """Return the font for a type of text. It is shared, so copy it before changing it."""
    size, display = _TYPE[kind]
    _load_typefaces()
    made = QFont("Barlow Condensed" if display else "Barlow")
    made.setPixelSize(px(size))
    # Full hinting rounds each letter's width, which closes up Barlow's narrow spaces.
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    if kind in ("heading", "tab"):
        made.setWeight(QFont.Weight.DemiBold)
        made.setCapitalization(QFont.Capitalization.AllUppercase)
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.8)
    elif display or kind == "strong":
        made.setWeight(QFont.Weight.Bold if display else QFont.Weight.DemiBold)
    return made


@cache
def metrics(kind: Type) -> QFontMetrics:
    return QFontMetrics(font(kind))


def text_width(kind: Type, text: str) -> int:
    """Return the width in pixels of one line of text."""
    return metrics(kind).horizontalAdvance(text)


# What must be done to each widget again when the text size changes.
_sizing: WeakKeyDictionary[QWidget, list[Callable[[Any], object]]] = WeakKeyDictionary()


def with_text_size(widget: W, size: Callable[[W], object]) -> W:
    """Call `size` on a widget now and whenever the text size changes, and return the widget.

    `size` is given the widget so that it needn't hold it, which would keep it alive.
    """
    size(widget)
    _sizing.setdefault(widget, []).append(size)
    return widget


def set_type(widget: QWidget, kind: Type) -> None:
    """Give a widget the font for a type of text, and keep that in step with the text size."""
    with_text_size(widget, lambda made: made.setFont(font(kind)))


def size_again(root: QWidget) -> None:
    """Size all that is inside a widget again. A new parent gives each the font it first had."""
    for widget in root.findChildren(QWidget):
        for size in _sizing.get(widget, ()):
            size(widget)


def _follow_text_size() -> None:
    """Size and lay out every widget again, after the text size has changed."""
    for widget, sizes in list(_sizing.items()):
        if isValid(widget):
            for size in sizes:
                size(widget)
    widgets = QApplication.allWidgets()
    for widget in widgets:
        widget.updateGeometry()
    # Whatever chooses its arrangement by its width chooses again.
    for widget in widgets:
        QApplication.sendEvent(widget, QResizeEvent(widget.size(), QSize()))


def _palette() -> QPalette:
    """Return Qt's palette for the current colours."""
    role = QPalette.ColorRole
    palette = QPalette(colour("card"), colour("page"))
    for name, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText, role.HighlightedText),
        "card": (role.Base,),
        "tile": (role.AlternateBase,),
        "muted": (role.PlaceholderText,),
        "accent_wash": (role.Highlight,),
        "link": (role.Link, role.LinkVisited),
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
    return palette


def apply_theme(choice: ThemeChoice, percent: int = 100) -> None:
    """Give the whole application this theme, with text at `percent` of its usual size."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    if not app.styleSheet():
        QDir.setSearchPaths("icons", [str(bundled("icons"))])
    elif (colours, percent) == (look.colours, look.percent):
        return
    resized = percent != look.percent
    look.colours, look.percent = colours, percent
    colour.cache_clear()
    font.cache_clear()
    metrics.cache_clear()
    app.setFont(font("body"))
    app.setPalette(_palette())
    sheet = Template(bundled("theme.qss").read_text(encoding="utf-8"))
    lengths = {"step": 18, "tall": 32, "small": _TYPE["small"][0], "body": _TYPE["body"][0]}
    app.setStyleSheet(
        sheet.substitute(colours._asdict() | {k: f"{px(n)}px" for k, n in lengths.items()})
    )
    if resized:
        _follow_text_size()
