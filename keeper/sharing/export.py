"""Every way out of Keeper. Private notes are taken out here, before anything sees them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Combatant
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.story import Story
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import Character
from keeper.core.errors import KeeperError
from keeper.core.record import Record
from keeper.core.words import counted, listed
from keeper.kinds import K, SavedFile
from keeper.printing import text, typeset
from keeper.printing.job import job_of
from keeper.printing.options import PrintOptions
from keeper.sharing.phone import page as phone
from keeper.sharing.tables import writing
from keeper.storage.file_format import encode
from keeper.storage.safe_write import FileError, write_whole

ATTACHMENT_ENDING = ".keeper.json"
CARD_PPI = 180
# A file's bytes, and any warnings.
Made = tuple[bytes, list[str]]


def without_private_notes(value: Any) -> Any:
    """At any depth, because one file can hold copies of others."""
    if isinstance(value, tuple):
        return tuple(map(without_private_notes, value))
    if isinstance(value, Campaign):
        return value.but(notes=())
    if isinstance(value, Story):
        return value.public
    if not isinstance(value, Record):
        return value
    fields: dict[str, Any] = {
        name: "" if name == "private_notes" else without_private_notes(each) for name, each in value
    }
    if isinstance(value, Combatant) and PureWindowsPath(value.source).anchor:
        # A whole path names the user and their folders.
        fields["source"] = ""
    if isinstance(value, Hero):
        # A target's figures came from the GM's own files.
        fields["others"] = tuple(each for each in fields["others"] if each.helper)
    return value if fields == dict(value) else value.but(**fields)


def shareable(files: Sequence[SavedFile], options: PrintOptions) -> list[SavedFile]:
    return list(files if options.private_notes else map(without_private_notes, files))


def pdf_of(files: Sequence[SavedFile], options: PrintOptions) -> "typeset.Typeset":

    files = shareable(files, options)
    carried = [] if options.layout == "blank" else files
    attached = {f"{at + 1:04}{ATTACHMENT_ENDING}": encode(kept) for at, kept in enumerate(carried)}
    return typeset.typeset(job_of(files, options.layout), options, "pdf", attachments=attached)


def pages_of(
    files: Sequence[SavedFile], options: PrintOptions, ppi: float | None = None
) -> "typeset.Typeset":
    """Pictures at that resolution or, with none, one PDF that carries no file."""
    job = job_of(shareable(files, options), options.layout)
    return typeset.typeset(job, options, "png" if ppi else "pdf", ppi=ppi)


def _only(files: Sequence[SavedFile], what: str, *kinds: type[K]) -> K:
    if len(files) != 1 or not isinstance(files[0], kinds):
        raise KeeperError(f"{what} is of one {listed((e.__name__.lower() for e in kinds), 'or')}.")
    return files[0]


def markdown_of(files: Sequence[SavedFile], options: PrintOptions) -> str:
    if options.layout in ("cards", "large"):
        options = replace(options, layout="sheet")
    printouts = job_of(shareable(files, options), options.layout).printouts
    if options.layout == "chat":
        _only(files, "A chat summary", Hero, Villain, Character)
        return text.as_chat(printouts[0])
    return "\n".join(map(text.as_markdown, printouts))


def _picture_card(files: Sequence[SavedFile], options: PrintOptions) -> Made:
    job = job_of([_only(shareable(files, options), "A picture card", Hero, Villain)], "chat")
    made = typeset.typeset(job, options, "png", ppi=CARD_PPI, template="picture.typ")
    return made.pages[0], made.warnings


def _phone_sheet(files: Sequence[SavedFile], options: PrintOptions) -> Made:
    return phone.phone_sheet(_only(shareable(files, options), "A phone sheet", Hero)).encode(), []


def _table(
    write: "Callable[[writing.Rows], bytes]", files: Sequence[SavedFile], options: PrintOptions
) -> Made:
    if not (villains := [each for each in files if isinstance(each, Villain)]):
        raise KeeperError("A table is of villains, and there is none among these.")
    others, pictured = len(files) - len(villains), sum(bool(each.portrait) for each in villains)
    warnings = (
        [f"A table holds only villains, so it leaves out {counted(others, 'file')}."]
        if others
        else []
    )
    warnings += (
        [f"A table holds no pictures, so it leaves out {counted(pictured, 'portrait')}."]
        if pictured
        else []
    )
    return write(writing.rows_of(villains, private_notes=options.private_notes)), warnings


def _markdown(files: Sequence[SavedFile], options: PrintOptions) -> Made:
    return markdown_of(files, options).encode(), []


def _pdf(files: Sequence[SavedFile], options: PrintOptions) -> Made:
    made = pdf_of(files, options)
    return made.pages[0], made.warnings


class Exporter(NamedTuple):
    name: str
    make: Callable[[Sequence[SavedFile], PrintOptions], Made]


# By the ending of the file's name. The lambdas let the table's writer load on first use.
EXPORTERS = {
    ".pdf": Exporter("PDF", _pdf),
    ".md": Exporter("Markdown", _markdown),
    ".html": Exporter("phone sheet", _phone_sheet),
    ".png": Exporter("picture card", _picture_card),
    ".xlsx": Exporter("Excel workbook", partial(_table, lambda rows: writing.as_workbook(rows))),
    ".csv": Exporter("CSV table", partial(_table, lambda rows: writing.as_csv(rows))),
}


def exporter_for(path: Path) -> Exporter:
    if exporter := EXPORTERS.get(path.suffix.lower()):
        return exporter
    raise FileError(path, f"The name must end in {listed(EXPORTERS, 'or')}.")


def export(
    files: Sequence[SavedFile], options: PrintOptions, path: Path, *, overwrite: bool
) -> list[str]:
    """In the format that the name ends in. Gives any warnings."""
    data, warnings = exporter_for(path).make(files, options)
    write_whole(path, data, overwrite=overwrite)
    return warnings
