"""Every way out of Keeper. Each is made from what the gate for secrets gives, and nothing else."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import Character
from keeper.core.audience import Audience, RecordTypes
from keeper.core.errors import KeeperError
from keeper.core.words import counted, listed
from keeper.kinds import KINDS, K, SavedFile
from keeper.printing import text
from keeper.printing.board.pages import PictureFinder, gm_page, with_boards
from keeper.printing.contents import on_the_pages, private_notes_shown
from keeper.printing.job import Job, booklet_job, job_of
from keeper.printing.options import PrintOptions, Source
from keeper.sharing.audiences import EVERY_RECORD, seen_by
from keeper.sharing.boards import miniatures_job, players_page
from keeper.sharing.phone import burnbryte_page, page
from keeper.sharing.tables import writing
from keeper.storage.file_format import encode
from keeper.storage.folders import is_json
from keeper.storage.safe_write import FileError, errors_about, write_whole
from keeper.storage.scene_pictures import find_picture, picture_names_of, with_pictures_enclosed
from keeper.storage.sendings import as_sent

if TYPE_CHECKING:
    from keeper.printing.typeset import Typeset

ATTACHMENT_ENDING = ".keeper.json"
# It makes the picture card 1,063 pixels wide.
CARD_PPI = 163.6
# It makes a board about 2,400 pixels wide.
BOARD_PPI = 240
# A file's bytes, and any warnings.
Made = tuple[bytes, list[str]]


def audience_matters(kept: SavedFile) -> bool:
    """Return whether a GM would be shown more of this file than the players."""
    return isinstance(kept, Villain | Encounter) or (isinstance(kept, Pack) and bool(kept.villains))


def _seen(kept: K, options: PrintOptions, has_place_for: RecordTypes) -> K:
    """Return the file for its audience, with the private notes that are asked for and shown.

    `has_place_for` has the types of record whose private notes this export can show.
    """
    usual: Audience = "players" if options.layout == "party" else KINDS[kept.kind].audience
    asked = has_place_for if options.private_notes else frozenset()
    return seen_by(kept, options.audience or usual, asked)


def _seen_on_paper(files: Sequence[SavedFile], options: PrintOptions) -> list[SavedFile]:
    """Return the files for their audience, with no private notes that the layout leaves out."""
    return [_seen(each, options, private_notes_shown(each, options.layout)) for each in files]


def source_of(found: Iterable[tuple[Path, SavedFile]]) -> Source:
    """Return where to look for the pictures of some files, given each with its path."""
    return Source(tuple(path for path, kept in found if isinstance(kept, Encounter)))


def _picture_of_any(scenes: Sequence[Path], name: str) -> bytes | None:
    """Return a picture that is kept for any of the scenes. One name is always one picture."""
    return next(filter(None, (find_picture(each, name) for each in scenes)), None)


def _finder(options: PrintOptions) -> PictureFinder:
    return cache(partial(_picture_of_any, options.source.scenes))


def _job(seen: Sequence[SavedFile], options: PrintOptions) -> Job:
    """Lay out files that have already been through the gate for secrets."""
    find = _finder(options)
    if options.is_booklet:
        return booklet_job(options.source.adventure, seen, options.layout, find)
    for_players = options.audience == "players"
    return job_of(seen, options.layout, for_players=for_players, find_picture=find)


def _job_on_paper(
    files: Sequence[SavedFile], seen: Sequence[SavedFile], options: PrintOptions
) -> Job:
    """Lay out the pages of `seen`, which is what the gate for secrets gave for `files`.

    A board for the players starts from `files`, since only those say where its picture lies.
    """
    if options.layout == "miniatures":
        return miniatures_job(files, options, _finder(options))
    job = _job(seen, options)
    # An adventure's boards would show the players scenes that they haven't reached.
    has_boards = not options.source.adventure and options.layout not in ("party", "blank", "cards")
    if options.audience == "players" and has_boards:
        job.boards += [players_page(each, _finder(options)) for each in with_boards(files)]
    return job


def carried_by_pdf(seen: Sequence[SavedFile], options: PrintOptions) -> list[SavedFile]:
    """Return the files that a PDF carries: those on its pages that are worth opening again.

    A blank sheet, a map or a booklet carries none, and one for the players no villain or encounter.
    """
    if options.layout in ("blank", "miniatures") or options.is_booklet:
        return []
    printed = on_the_pages(seen, options.layout)
    if options.audience == "players":
        return [each for each in printed if not isinstance(each, Villain | Encounter)]
    return printed


def _attachment(kept: SavedFile, options: PrintOptions) -> bytes:
    """Return a file as a PDF carries it: a scene has its pictures inside, if they fit."""
    data = encode(kept)
    if picture_names_of(kept):
        # Whoever opens the scene is told that they are missing, and the pages still print.
        with suppress(KeeperError):
            return with_pictures_enclosed(data, _finder(options))
    return data


def pdf_of(files: Sequence[SavedFile], options: PrintOptions) -> "Typeset":
    """Make a PDF of the files that carries them as attachments, so that Keeper can open it."""
    from keeper.printing import typeset  # noqa: PLC0415

    seen = _seen_on_paper(list(map(as_sent, files)), options)
    attached = {
        f"{number:04}{ATTACHMENT_ENDING}": _attachment(each, options)
        for number, each in enumerate(carried_by_pdf(seen, options), 1)
    }
    return typeset.typeset(
        _job_on_paper(files, seen, options), options, "pdf", attachments=attached
    )


def pages_of(
    files: Sequence[SavedFile], options: PrintOptions, ppi: float | None = None
) -> "Typeset":
    """Make a picture of each page at `ppi` or, without that, one PDF that carries no file."""
    from keeper.printing import typeset  # noqa: PLC0415

    job = _job_on_paper(files, _seen_on_paper(files, options), options)
    return typeset.typeset(job, options, "png" if ppi else "pdf", ppi=ppi)


def _only(files: Sequence[SavedFile], what: str, *kinds: type[K]) -> K:
    """Return the single file, or raise KeeperError about `what` unless it is one of `kinds`."""
    if len(files) != 1 or not isinstance(files[0], kinds):
        raise KeeperError(f"{what} is of one {listed((e.__name__.lower() for e in kinds), 'or')}.")
    return files[0]


def markdown_of(files: Sequence[SavedFile], options: PrintOptions) -> str:
    """Return the files as Markdown, or as one chat message in the chat layout.

    The chat layout raises KeeperError unless there is exactly one file, and it is a character.
    """
    if options.layout in ("cards", "large", "miniatures"):
        options = replace(options, layout="sheet")
    job = _job(_seen_on_paper(files, options), options)
    if options.layout == "chat":
        _only(files, "A chat summary", Hero, Villain, Character)
        return text.as_chat(job.printouts[0])
    return text.job_as_markdown(job)


def _picture_card(files: Sequence[SavedFile], options: PrintOptions) -> Made:
    """Make a PNG that sums up one hero, villain or Burn Bryte character.

    Raise KeeperError unless `files` is exactly one of those.
    """
    from keeper.printing import typeset  # noqa: PLC0415

    character: SavedFile = _only(files, "A picture card", Hero, Villain, Character)
    in_brief = replace(options, layout="chat")
    job = _job(_seen_on_paper([character], in_brief), in_brief)
    made = typeset.typeset(job, options, "png", ppi=CARD_PPI, template="picture.typ")
    return made.pages[0], made.warnings


def _board_picture(encounter: Encounter, options: PrintOptions) -> Made:
    """Make a PNG of a board, for the players unless it is asked for a GM. Raise with no board."""
    from keeper.printing import typeset  # noqa: PLC0415

    if encounter.board is None:
        raise KeeperError(
            f"{encounter.name} has no board to make a picture of. Export it as a PDF instead."
        )
    if options.audience == "gm":
        board = gm_page(seen_by(encounter, "gm"), _finder(options))
    else:
        board = players_page(encounter, _finder(options))
    assert board
    job = Job(encounter.name, boards=[board])
    made = typeset.typeset(job, options, "png", ppi=BOARD_PPI, template="board_picture.typ")
    return made.pages[0], made.warnings


def _picture(files: Sequence[SavedFile], options: PrintOptions) -> Made:
    """Make a PNG of a lone encounter's board, or else a picture card."""
    if len(files) == 1 and isinstance(files[0], Encounter):
        return _board_picture(files[0], options)
    return _picture_card(files, options)


def _phone_sheet(files: Sequence[SavedFile], options: PrintOptions) -> Made:
    """Make the HTML page that plays one hero or character. Raise KeeperError for other files."""
    kept: SavedFile = _only(files, "A phone sheet", Hero, Character)
    seen = _seen(as_sent(kept), options, private_notes_shown(kept, "sheet"))
    if isinstance(seen, Character):
        return burnbryte_page.phone_sheet(seen, encode(seen)).encode(), []
    assert isinstance(seen, Hero)
    return page.phone_sheet(seen, encode(seen)).encode(), []


def _copy_to_send(files: Sequence[SavedFile], options: PrintOptions) -> Made:
    """Make a Keeper file of one file, with only what its audience may see.

    Raise KeeperError unless there is exactly one file.
    """
    if len(files) != 1:
        raise KeeperError(f"A copy to send is of one file, and these are {len(files)}.")
    return encode(_seen(as_sent(files[0]), options, EVERY_RECORD)), []


def table_rows(villains: Sequence[Villain], options: PrintOptions) -> writing.Rows:
    """Return the villains as the rows of a table, with the header first.

    Raise KeeperError if the audience is the players.
    """
    if options.audience == "players":
        raise KeeperError("A table is of villains' numbers, so it is only for a GM.")
    for_gm = replace(options, audience="gm")
    seen = [_seen(each, for_gm, frozenset({Villain})) for each in villains]
    return writing.rows_of(seen, private_notes=options.private_notes)


def _table(
    write: Callable[[writing.Rows], bytes], files: Sequence[SavedFile], options: PrintOptions
) -> Made:
    """Make a table of the villains with `write`, and warn of what it leaves out.

    Raise KeeperError if none of the files is a villain.
    """
    if not (villains := [each for each in files if isinstance(each, Villain)]):
        raise KeeperError("A table is of villains, and there is none among these.")
    warnings = []
    if others := len(files) - len(villains):
        warnings.append(f"A table holds only villains, so it leaves out {counted(others, 'file')}.")
    if pictured := sum(bool(each.portrait) for each in villains):
        warnings.append(
            f"A table holds no pictures, so it leaves out {counted(pictured, 'portrait')}."
        )
    return write(table_rows(villains, options)), warnings


def _make_markdown(files: Sequence[SavedFile], options: PrintOptions) -> Made:
    return markdown_of(files, options).encode(), []


def _make_pdf(files: Sequence[SavedFile], options: PrintOptions) -> Made:
    made = pdf_of(files, options)
    return made.pages[0], made.warnings


class Exporter(NamedTuple):
    name: str
    make: Callable[[Sequence[SavedFile], PrintOptions], Made]


# By the ending of the file's name.
EXPORTERS = {
    ".pdf": Exporter("PDF", _make_pdf),
    ".md": Exporter("Markdown", _make_markdown),
    ".html": Exporter("phone sheet", _phone_sheet),
    ".png": Exporter("picture", _picture),
    ".xlsx": Exporter("Excel workbook", partial(_table, writing.as_workbook)),
    ".csv": Exporter("CSV table", partial(_table, writing.as_csv)),
    ".json": Exporter("copy to send", _copy_to_send),
}


def exporter_for(path: Path) -> Exporter:
    """Return the exporter for a path's ending, or raise FileError if there is none."""
    if exporter := EXPORTERS.get(path.suffix.lower()):
        return exporter
    raise FileError(path, f"The name must end in {listed(EXPORTERS, 'or')}.")


def refuse_own_source(path: Path, sources: Iterable[Path]) -> None:
    """Raise if `path` is one of the files being exported, under any of its names."""
    with errors_about(path):
        if path.exists() and any(each.exists() and each.samefile(path) for each in sources):
            raise KeeperError("An export can't replace the file that it is made from.")


def export(
    files: Sequence[SavedFile], options: PrintOptions, path: Path, *, overwrite: bool
) -> list[str]:
    """Write the files to `path` in the format that its ending names, and return any warnings.

    Raise KeeperError if the ending is unknown, the files don't suit the format, or the write fails,
    as it does if `path` exists and `overwrite` is off. A scene's copy to send takes its pictures
    from the options' source.
    """
    data, warnings = exporter_for(path).make(files, options)
    if options.source.scenes and is_json(path.name):
        data = with_pictures_enclosed(data, _finder(options))
    write_whole(path, data, overwrite=overwrite)
    return warnings
