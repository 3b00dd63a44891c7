"""The fonts and icons that Keeper ships, and the credit for what it depends on."""

import re
import tomllib
from hashlib import sha256
from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtSvg import QSvgRenderer

from keeper.core.bundled import bundled
from keeper.core.icons import icon_names, icon_svg
from keeper.ui.shell.manual import show_about
from tests.makers import dana_holt

ROOT = Path(__file__).parent.parent


def read_toml(name):
    return tomllib.loads((ROOT / name).read_text(encoding="utf-8"))


def test_every_emblem_that_a_saved_file_may_name_is_drawn(prepared):
    # The names of Font Awesome Free 6.6.0's solid icons.
    assert len(icon_names()) == 1395
    assert sha256(" ".join(icon_names()).encode()).hexdigest()[:16] == "8994e9a95e5b890e"
    assert [e for e in icon_names() if not QSvgRenderer(icon_svg(e, "#000")).isValid()] == []


def test_the_window_finds_its_display_face(keeper):
    keeper.start_with(dana_holt())
    assert {"SemiBold", "Bold"} <= set(QFontDatabase.styles("Barlow Condensed"))


def test_the_fonts_and_icons_come_with_their_licences():
    paths = read_toml("packaging/licences.toml")["resources"].values()
    fonts, icons = (bundled(each).read_text(encoding="utf-8") for each in paths)
    assert "SIL OPEN FONT LICENSE" in fonts
    assert "CC BY 4.0" in icons


def test_about_credits_every_dependency(keeper):
    show_about(keeper.start().window)
    keeper.settle()
    words = keeper.words.replace("Qt for Python", "PySide6-Essentials").lower()
    required = read_toml("pyproject.toml")["project"]["dependencies"]
    names = [re.match(r"[\w-]+", each)[0].lower() for each in required]
    assert [each for each in names if each not in words] == []
