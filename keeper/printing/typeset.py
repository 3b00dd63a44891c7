"""Sets a job with Typst, as a PDF or as pictures of its pages."""

import json
import re
import shutil
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, is_dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING, Any, Literal

import typst

from keeper.core import brief
from keeper.core.bundled import bundled
from keeper.core.errors import KeeperError
from keeper.core.icons import icon_svg
from keeper.core.portraits import Picture, picture_in, picture_of
from keeper.printing.blocks import Brief
from keeper.printing.board.pages import BoardPage, MiniaturesMap
from keeper.printing.job import Job
from keeper.printing.options import PrintOptions

if TYPE_CHECKING:
    from keeper.printing.board.drawing import BoardDrawer

# A letter that Barlow may lack. Searching the system's fonts is slow, so only these bring it on.
_BEYOND_BARLOW = re.compile(r"[^ -~À-ÿ£°·‘’“”–—…−×›]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# Unicode's categories for format marks, accents and spaces, which aren't drawn by themselves.
_NOT_DRAWN = ("Cf", "Mn", "Zs", "Zl", "Zp")
_MOST_MISSING_NAMED = 8
_FOR_PAPER = "main.typ"


@dataclass(frozen=True)
class Typeset:
    """The finished pages of a job, and what to tell the user about them."""

    # One PDF, or a PNG for each page.
    pages: list[bytes]
    warnings: list[str]


@cache
def _fonts(system: bool) -> typst.Fonts:
    """Return Keeper's own fonts, and the system's too if `system` is true."""
    folders = [str(bundled("fonts"))]
    return typst.Fonts(
        include_system_fonts=system, include_embedded_fonts=system, font_paths=folders
    )


class _ScratchFolder:
    """A scratch folder with the templates and whatever a job reads as files."""

    def __init__(self, folder: Path, *, black_ink: bool, on_screen: bool) -> None:
        self.folder = folder
        self.black_ink = black_ink
        self.on_screen = on_screen
        self.portraits: dict[str, str] = {}
        self.pictures: dict[bytes, str] = {}
        self.written = 0
        self.warnings: list[str] = []
        for template in bundled("print").iterdir():
            (folder / template.name).write_bytes(template.read_bytes())

    def run(
        self, template: str, inputs: dict[str, str], *, system: bool, **options: Any
    ) -> list[bytes]:
        """Compile a template and return its files. `system` allows the system's fonts."""
        compiler = typst.Compiler(str(self.folder / template), font_paths=_fonts(system))
        made = compiler.compile(sys_inputs=inputs, **options)
        return made if isinstance(made, list) else [made or b""]

    def _write_picture(self, picture: Picture | None) -> str:
        """Write a picture to the folder and return its name, or "" if Typst can't read it."""
        if picture:
            self.written += 1
            name = f"picture-{self.written}.{picture.format}"
            (self.folder / name).write_bytes(picture.data)
            with suppress(typst.TypstError):
                self.run("probe.typ", {"picture": name}, system=False, format="svg")
                return name
        return ""

    def _portrait(self, portrait: str, owner: str) -> str:
        """Return a portrait's file name, writing it once. If unreadable, warn and return ""."""
        if portrait not in self.portraits:
            self.portraits[portrait] = self._write_picture(picture_in(portrait))
            if not self.portraits[portrait]:
                self.warnings.append(f"{owner}'s portrait can't be read, and is left out.")
        return self.portraits[portrait]

    def _scene_picture(self, picture: brief.Picture, data: bytes | None) -> str:
        """Return a brief's picture's file name, writing it once. If missing, warn and return ""."""
        if data and data not in self.pictures:
            self.pictures[data] = self._write_picture(picture_of(data))
        name = self.pictures[data] if data else ""
        which = f"The picture “{picture.caption}”" if picture.caption else "A picture"
        warning = f"{which} is missing or can't be read, and is left out."
        if not name and warning not in self.warnings:
            self.warnings.append(warning)
        return name

    def _brief_data(self, block: Brief) -> dict[str, Any]:
        """Return a brief as JSON data, in which each picture has the name of its file here."""
        parts = []
        for part in block.parts:
            data = self.to_json_data(part)
            if isinstance(part, brief.Picture):
                data["file"] = self._scene_picture(part, block.pictures.get(part.name))
            parts.append(data)
        return {"type": "Brief", "title": block.title, "parts": parts}

    def _write_map(self, data: bytes) -> str:
        """Write a JPEG or PNG that Keeper has just made, and return its name."""
        self.written += 1
        name = f"map-{self.written}"
        (self.folder / name).write_bytes(data)
        return name

    @cached_property
    def _drawer(self) -> "BoardDrawer":
        from keeper.printing.board import drawing, lines  # noqa: PLC0415

        pen = lines.Pen(black_ink=self.black_ink, on_screen=self.on_screen)
        return drawing.BoardDrawer(self._write_map, self.warnings, pen)

    def _board_data(self, board: BoardPage | MiniaturesMap) -> Any:
        """Return a board as JSON data, writing its picture to the folder."""
        drawer = self._drawer
        data = drawer.page(board) if isinstance(board, BoardPage) else drawer.miniatures(board)
        return self.to_json_data(data)

    def to_json_data(self, value: Any) -> Any:
        """Return a job or a part of one as JSON data, writing its pictures to the folder."""
        if isinstance(value, Brief):
            return self._brief_data(value)
        if isinstance(value, BoardPage | MiniaturesMap):
            return self._board_data(value)
        if isinstance(value, dict):
            return {key: self.to_json_data(each) for key, each in value.items()}
        if isinstance(value, str):
            return _CONTROLS.sub("", value.replace("\t", "  "))
        if isinstance(value, list | tuple):
            return [self.to_json_data(each) for each in value]
        if is_dataclass(value):
            fields = dict(vars(value))
            if icon := fields.get("icon"):
                # The template puts in the colour.
                fields["icon"] = icon_svg(icon, "INK").decode()
            if fields.get("portrait"):
                fields["portrait"] = self._portrait(fields["portrait"], fields["title"])
            return {"type": type(value).__name__} | {
                k: self.to_json_data(v) for k, v in fields.items()
            }
        return value

    def warn_of_missing_glyphs(self, text: str) -> None:
        """Add a warning that names the first few letters of the text that no font has."""
        unusual = set(_BEYOND_BARLOW.findall(text))
        letters = sorted(each for each in unusual if unicodedata.category(each) not in _NOT_DRAWN)
        if not letters:
            return
        missing = islice(self.missing_glyphs(letters), _MOST_MISSING_NAMED)
        if names := ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing):
            self.warnings.append(f"These print as boxes, as no font here has them: {names}.")

    def missing_glyphs(self, letters: list[str]) -> Iterator[str]:
        """Yield the letters that no font on this computer has.

        Only PDF/UA treats such a letter as an error, so this compiles halves of the list as that.
        """
        try:
            self.run("probe.typ", {"letters": " ".join(letters)}, system=True, pdf_standards="ua-1")
        except typst.TypstError:
            if len(letters) == 1:
                yield letters[0]
            else:
                yield from self.missing_glyphs(letters[: len(letters) // 2])
                yield from self.missing_glyphs(letters[len(letters) // 2 :])


@contextmanager
def _scratch_folder(*, black_ink: bool, on_screen: bool) -> Iterator[_ScratchFolder]:
    """Provide a scratch folder and remove it afterwards, raising any failure as KeeperError."""
    try:
        folder = mkdtemp(prefix="keeper-")
        try:
            yield _ScratchFolder(Path(folder), black_ink=black_ink, on_screen=on_screen)
        finally:
            # A virus scanner can hold a file there. The pages are made, and the system clears it.
            shutil.rmtree(folder, ignore_errors=True)
    except (typst.TypstError, OSError) as error:
        raise KeeperError(f"The pages couldn't be made: {error}") from error


def typeset(
    job: Job,
    options: PrintOptions,
    output: Literal["pdf", "png"],
    *,
    ppi: float | None = None,
    template: str = _FOR_PAPER,
    attachments: Mapping[str, bytes] | None = None,
) -> Typeset:
    """Typeset a job as one PDF or a PNG for each page, warning of anything that won't print.

    `ppi` is a PNG's pixels per inch, and `attachments` are files to embed in the PDF, by name.
    Raise KeeperError if the pages can't be made.
    """
    with _scratch_folder(black_ink=options.black_ink, on_screen=template != _FOR_PAPER) as scratch:
        data = scratch.to_json_data(job) | {
            "layout": options.layout,
            "paper": options.millimetres,
            "black": options.black_ink,
        }
        text = json.dumps(data, ensure_ascii=False)
        scratch.warn_of_missing_glyphs(text)
        data["attachments"] = []
        for count, (name, content) in enumerate((attachments or {}).items()):
            (scratch.folder / f"attached-{count}").write_bytes(content)
            data["attachments"].append({"name": name, "path": f"attached-{count}"})
        system = bool(_BEYOND_BARLOW.search(text))
        pages = scratch.run(
            template, {"job": json.dumps(data)}, system=system, format=output, ppi=ppi
        )
        return Typeset(pages, scratch.warnings)
