"""`keeper export`."""

from argparse import Namespace

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.hero import Hero
from keeper.cli.run import Run, refuse_to_overwrite
from keeper.core.errors import KeeperError
from keeper.printing.options import PrintOptions, local_paper
from keeper.sharing import export as exporting


def export(run: Run, options: Namespace) -> None:
    path = options.output
    exporting.exporter_for(path)
    exporting.refuse_own_source(path, options.paths)
    refuse_to_overwrite(path, options.force)
    found = list(run.files(options.paths))
    exporting.refuse_own_source(path, [source for source, _ in found])
    files = [kept for _, kept in found]
    is_campaign = len(files) == 1 and isinstance(files[0], Campaign) and options.paths[0].is_file()
    if is_campaign and path.suffix.lower() != ".json":
        beside = run.files([options.paths[0].parent])
        files += [kept for _, kept in beside if isinstance(kept, Hero)]
        options.layout = "party"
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
    )
    for warning in exporting.export(files, chosen, path, overwrite=options.force):
        run.warn(warning)
    run.say(f"Wrote {path}")
