"""PDFs, page pictures and Markdown. Private notes are taken out here, before anything sees them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Combatant
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.story import Story
from keeper.core.record import Record
from keeper.core.words import listed
from keeper.kinds import SavedFile
from keeper.printing import typeset
from keeper.printing.job import job_of
from keeper.printing.options import PrintOptions
from keeper.printing.text import as_markdown
from keeper.storage.file_format import encode
from keeper.storage.safe_write import FileError, write_whole

ATTACHMENT_ENDING = ".keeper.json"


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


def pictures_of(files: Sequence[SavedFile], options: PrintOptions, ppi: float) -> "typeset.Typeset":

    return typeset.typeset(
        job_of(shareable(files, options), options.layout), options, "png", ppi=ppi
    )


def markdown_of(files: Sequence[SavedFile], options: PrintOptions) -> str:
    if options.layout in ("cards", "large"):
        options = replace(options, layout="sheet")
    job = job_of(shareable(files, options), options.layout)
    return "\n".join(map(as_markdown, job.printouts))


def _markdown(files: Sequence[SavedFile], options: PrintOptions) -> tuple[bytes, list[str]]:
    return markdown_of(files, options).encode(), []


def _pdf(files: Sequence[SavedFile], options: PrintOptions) -> tuple[bytes, list[str]]:
    made = pdf_of(files, options)
    return made.pages[0], made.warnings


class Exporter(NamedTuple):
    name: str
    # Gives the file's bytes, and any warnings.
    make: Callable[[Sequence[SavedFile], PrintOptions], tuple[bytes, list[str]]]


# By the ending of the file's name. The first is the usual one.
EXPORTERS = {".pdf": Exporter("PDF", _pdf), ".md": Exporter("Markdown", _markdown)}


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
