"""`keeper import`."""

from argparse import Namespace
from pathlib import Path

from keeper.brightline.model.villain import Villain
from keeper.cli.run import Run
from keeper.core.errors import KeeperError
from keeper.core.words import dotted
from keeper.sharing.adventures.archive import read_adventure
from keeper.sharing.adventures.unpacking import unpack, with_packs_on
from keeper.sharing.carried import carry_pictures_from, is_zip, reader_of
from keeper.sharing.maps import is_map
from keeper.sharing.tables import importing, meanings, roster, text
from keeper.storage.campaigns import CAMPAIGN_FILE, campaign_file, campaign_of
from keeper.storage.copies import is_a_copy
from keeper.storage.file_names import FreeNames
from keeper.storage.files import load, save
from keeper.storage.folders import json_files_under
from keeper.storage.library import add_to, library_root, with_fresh_id
from keeper.storage.safe_write import FileError, errors_about
from keeper.storage.scene_pictures import store_picture
from keeper.storage.sendings import as_received
from keeper.storage.settings import load_settings
from keeper.storage.tracked_file import keep_before_overwriting

_HOW_TO_MAP = (
    "To say what a column means, rename its heading, or drop the file on Keeper's window and "
    "choose Columns. This command then uses what you chose."
)


def _villains_in(run: Run, folder: Path) -> dict[Path, Villain]:
    """Return the villains beneath a folder by path, less copies. Warn of unreadable files."""
    found = {}
    for path in json_files_under(folder)[0]:
        try:
            if isinstance(kept := load(path), Villain) and not is_a_copy(path, kept):
                found[path] = kept
        except FileError as fault:
            run.warn(f"Not compared with the table: {fault}")
    return found


def _read_roster(options: Namespace) -> "roster.Roster":
    """Read the table of villains, or raise with a hint on how to make it readable."""
    try:
        return roster.roster_at(
            options.file, options.encoding, options.sheet, load_settings().column_meanings
        )
    except FileError as fault:
        if isinstance(fault.__cause__, text.UnknownEncoding):
            ask = f"Name its encoding, such as --encoding {text.local_encoding()}"
            raise KeeperError(f"{fault} {ask}, or save it as CSV UTF-8.") from fault
        if isinstance(fault.__cause__, meanings.ColumnsError):
            raise KeeperError(f"{fault} {_HOW_TO_MAP}") from fault
        raise


def _import_row(
    run: Run, row: "importing.Planned", place: str, options: Namespace, names: FreeNames
) -> None:
    """Write one row's villain as a new file, or update or report the file that they have.

    An existing file is changed only with --update; without it, a difference sets the exit status to
    1. A row with problems raises KeeperError, naming its `place`, such as "row 3".
    """
    if row.villain is None:
        name = f" ({row.name})" if row.name else ""
        raise KeeperError(f"{options.file}: {place}{name}: {' '.join(row.problems)}")
    if row.path is None:
        villain = row.villain if row.villain.id else with_fresh_id(row.villain)
        run.say(f"Wrote {row.name} to {add_to(options.into, villain, names=names)}")
    elif not row.changes:
        run.say(f"{row.name} is in {row.path} already, just the same")
    elif options.update:
        keep_before_overwriting(row.path)
        save(row.path, row.villain, overwrite=True)
        run.say(f"Updated {row.name} in {row.path}: {dotted(*row.changes)}")
    else:
        run.say(
            f"{row.name} is in {row.path} already. --update would change: {dotted(*row.changes)}"
        )
        run.answer_no()


def _import_adventure(run: Run, path: Path, into: Path) -> None:
    """Unpack an adventure as a new folder, and have its campaign, if any, use its packs."""
    adventure = read_adventure(path)
    campaign = campaign_of(into / CAMPAIGN_FILE)
    unpacked = unpack(adventure, into, library_root(load_settings()))
    run.say(f"Wrote {adventure.summary} to {unpacked.folder}")
    for remark in unpacked.remarks:
        run.warn(remark)
    if campaign and (file := campaign_file(into)):
        using = with_packs_on(campaign, unpacked.packs)
        if using != campaign:
            keep_before_overwriting(file)
            save(file, using, overwrite=True)
            run.say(f"{campaign.name} now uses its packs")


def _import_map(run: Run, path: Path, into: Path) -> None:
    """Write a new encounter on a Universal VTT map."""
    from keeper.sharing.maps.reading import read_map  # noqa: PLC0415

    found = read_map(path)
    with errors_about(into):
        into.mkdir(parents=True, exist_ok=True)
    if found.picture:
        store_picture(into / path.name, found.picture)
    names = FreeNames()
    names.taken_in(into).add(CAMPAIGN_FILE)
    written = add_to(into, found.as_encounter(), names=names)
    run.say(f"Wrote {found.name} to {written}: {found.summary}")


def import_(run: Run, options: Namespace) -> None:
    """Save an adventure, a map, a document's files or a table's villains in a folder."""
    path = options.file
    if is_zip(path):
        _import_adventure(run, path, options.into)
        return
    if is_map(path):
        _import_map(run, path, options.into)
        return
    names = FreeNames()
    if read := reader_of(path):
        for kept in read(path):
            carry_pictures_from(kept, path, options.into / path.name)
            run.say(f"Wrote {kept.name} to {add_to(options.into, as_received(kept), names=names)}")
        return
    table = _read_roster(options)
    plan = importing.plan_for(table, _villains_in(run, options.into))
    for remark in importing.remarks_on(table, plan):
        run.warn(f"{path}: {remark}")
    if table.unused:
        run.warn(_HOW_TO_MAP)
    for row in plan:
        try:
            _import_row(run, row, table.places.text(row.number), options, names)
        except KeeperError as error:
            run.fail(error)
