"""`keeper export`."""

from argparse import Namespace
from pathlib import Path

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.hero import Hero
from keeper.cli.run import Run, refuse_to_overwrite
from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.kinds import SavedFile
from keeper.printing.board.pages import miniatures_pages
from keeper.printing.options import PrintOptions, local_paper
from keeper.sharing import export as exporting
from keeper.sharing.adventures.archive import write_adventure
from keeper.sharing.adventures.booklet import booklet_of
from keeper.sharing.adventures.gathering import gather
from keeper.sharing.carried import is_zip
from keeper.storage.adventures import is_adventure
from keeper.storage.campaigns import campaign_folder
from keeper.storage.library import library_root
from keeper.storage.sendings import as_sent
from keeper.storage.settings import load_settings


def _is_a_campaign(found: list[tuple[Path, SavedFile]], options: Namespace) -> bool:
    """Return whether just a campaign's own file was named, and not its folder."""
    return len(found) == 1 and isinstance(found[0][1], Campaign) and options.paths[0].is_file()


def _is_an_adventure(options: Namespace) -> bool:
    """Return whether just an adventure's folder was named, to make pages of its scenes."""
    has_pages = options.output.suffix.lower() in (".pdf", ".md")
    has_scenes = options.layout not in ("party", "blank")
    return has_pages and has_scenes and len(options.paths) == 1 and is_adventure(options.paths[0])


def _party_of(run: Run, folder: Path) -> list[tuple[Path, SavedFile]]:
    """Return a campaign's heroes, less any copies and those of a campaign inside it."""
    own = campaign_folder(folder)
    heroes = (
        each for each in run.files([folder], originals_only=True) if isinstance(each[1], Hero)
    )
    return [(path, hero) for path, hero in heroes if campaign_folder(path.parent) == own]


def _export_adventure(run: Run, options: Namespace) -> None:
    """Write one folder of scenes as a zip. Raise KeeperError if anything else was named."""
    if len(options.paths) != 1 or not options.paths[0].is_dir():
        raise KeeperError("A .zip is of one adventure. Name the folder that its scenes are in.")
    refuse_to_overwrite(options.output, options.force)
    adventure = gather(
        options.paths[0],
        library_root(load_settings()),
        options.audience or "gm",
        private_notes=options.private_notes,
    )
    write_adventure(adventure, options.output, overwrite=options.force)
    for remark in adventure.remarks:
        run.warn(remark)
    run.say(f"Wrote {options.output}, with {adventure.summary}")


def export(run: Run, options: Namespace) -> None:
    """Write the named files to one output file, in the format that its ending names.

    A campaign's file brings its party, unless the output is JSON. Raise KeeperError if there is
    nothing to export, or the output is a source, or exists without --force.
    """
    path = options.output
    if is_zip(path):
        _export_adventure(run, options)
        return
    exporting.exporter_for(path)
    exporting.refuse_own_source(path, options.paths)
    refuse_to_overwrite(path, options.force)
    found = list(run.files(options.paths, originals_only=True))
    exporting.refuse_own_source(path, [source for source, _ in found])
    if _is_a_campaign(found, options) and path.suffix.lower() != ".json":
        found += _party_of(run, found[0][0].parent)
        options.layout = "party"
    files = [as_sent(run.shown(source, kept), source) for source, kept in found]
    came_from = exporting.source_of(found)
    if _is_an_adventure(options):
        files, came_from = booklet_of(options.paths[0], found)
    if not files and options.layout != "blank":
        if not run.status:
            raise KeeperError("There is no Keeper file to export.")
        return
    chosen = PrintOptions(
        options.layout,
        options.paper or local_paper(),
        options.private_notes,
        options.black_ink,
        audience=options.audience,
        source=came_from,
    )
    if chosen.layout == "miniatures" and path.suffix.lower() == ".pdf":
        run.say(f"Making {counted(miniatures_pages(files, chosen.millimetres), 'page')}")
    for warning in exporting.export(files, chosen, path, overwrite=options.force):
        run.warn(warning)
    run.say(f"Wrote {path}")
