"""`keeper export` and `keeper import`."""

from argparse import Namespace
from pathlib import Path

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.cli.run import Run, refuse_to_overwrite
from keeper.core.errors import KeeperError
from keeper.core.words import listed
from keeper.printing.options import PrintOptions, local_paper
from keeper.sharing import export as exporting
from keeper.sharing import roster
from keeper.sharing.pdf_import import files_in_pdf
from keeper.storage.file_names import FreeNames
from keeper.storage.library import add_to


def export(run: Run, options: Namespace) -> None:
    path = options.output
    exporting.exporter_for(path)
    refuse_to_overwrite(path, options.force)
    files = [kept for _, kept in run.files(options.paths)]
    if len(files) == 1 and isinstance(files[0], Campaign) and options.paths[0].is_file():
        beside = run.files([options.paths[0].parent])
        files += [kept for _, kept in beside if isinstance(kept, Hero)]
        options.layout = "party"
    if not files and options.layout != "blank":
        if not run.status:
            raise KeeperError("There is no Keeper file to export.")
        return
    chosen = PrintOptions(
        options.layout, options.paper or local_paper(), options.private_notes, options.black_ink
    )
    for warning in exporting.export(files, chosen, path, overwrite=options.force):
        run.warn(warning)
    run.say(f"Wrote {path}")


def _from_table(run: Run, path: Path) -> list[Villain]:

    table = roster.roster_at(path)
    if table.unused:
        run.warn(f"{path}: Columns not used: {listed(table.unused)}.")
    if table.doubt:
        run.warn(f"{path}: {table.doubt}")
    for row in table.rows:
        if row.problems:
            name = f" ({row.name})" if row.name else ""
            run.fail(KeeperError(f"{path}: row {row.number}{name}: {' '.join(row.problems)}"))
    return table.villains


def import_(run: Run, options: Namespace) -> None:
    path, names = options.file, FreeNames()
    for kept in files_in_pdf(path) if path.suffix.lower() == ".pdf" else _from_table(run, path):
        run.say(f"Wrote {kept.name} to {add_to(options.into, kept, names=names)}")
