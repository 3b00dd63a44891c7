"""The one table of modules that load on first use, so that Keeper starts quickly.

Import one as a module, `from keeper.ui.files import reviews`, and name its parts only inside
functions. A test fails if anything in the table has been loaded by the first paint.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader
from types import ModuleType

PAGES = (
    "ui.brightline.hero.page",
    "ui.brightline.villain.page",
    "ui.brightline.encounter.page",
    "ui.brightline.packs.page",
    "ui.brightline.campaign.page",
    "ui.burnbryte.page",
    "ui.brightline.villain.bestiary_page",
    "ui.library.folder_page",
    "ui.shell.welcome",
)
# Tabs, dialogs and the work behind them.
COMMANDS = (
    "brightline.build.conversion",
    "brightline.play.lineup",
    "brightline.text.compare",
    "brightline.text.compare_packs",
    "brightline.text.events",
    "burnbryte.compare",
    *(
        f"cli.{e}"
        for e in ("advise", "diff", "export", "forecast", "import_", "new", "odds", "show")
    ),
    "printing.typeset",
    "sharing.export",
    "sharing.pdf_import",
    "sharing.phone.page",
    "sharing.phone.reading",
    "sharing.tables.importing",
    "sharing.tables.roster",
    "sharing.tables.text",
    "sharing.tables.workbooks",
    "sharing.tables.writing",
    "storage.typed_json",
    "ui.brightline.builder.build_dialog",
    "ui.brightline.builder.pack_picker",
    "ui.brightline.builder.setup_dialog",
    "ui.brightline.campaign.party",
    "ui.brightline.encounter.fairness_tab",
    "ui.brightline.encounter.projection",
    "ui.brightline.encounter.stat_block_dialog",
    "ui.brightline.hero.build_tab",
    "ui.brightline.hero.gear_tab",
    "ui.brightline.hero.others_card",
    "ui.brightline.hero.story_dialog",
    "ui.brightline.packs.installing",
    "ui.brightline.packs.updating",
    "ui.brightline.play.attack_dialog",
    "ui.brightline.play.action_dialog",
    "ui.brightline.play.result_dialog",
    "ui.brightline.play.roll_options",
    "ui.brightline.play.take_hit",
    "ui.brightline.villain.editor",
    "ui.brightline.villain.new_dialog",
    "ui.files.copies",
    "ui.files.copying_in",
    "ui.files.history_dialog",
    "ui.files.other_versions",
    "ui.files.recovering",
    "ui.files.reviews",
    "ui.files.saving",
    "ui.library.backups",
    "ui.library.import_dialog",
    "ui.library.table_export",
    "ui.printing.share_dialog",
    "ui.library.new_files",
    "ui.printing.print_dialog",
    "ui.printing.reading",
    "ui.printing.sending",
    "ui.rolls.report_list",
    "ui.session.file_jobs",
    "ui.shell.command_palette",
    "ui.shell.foreground",
    "ui.shell.manual",
    "ui.widgets.appearance_dialog",
    "ui.widgets.pictures",
    "ui.widgets.real_dice",
)
# Each of these is loaded just after the first paint.
AFTER_PAINTING = ("ui.library.browser", "ui.library.tree", "ui.shell.commands")
# The first brings in the whole e-mail package, for a search for plug-ins that is switched off.
LIBRARIES = ("importlib.metadata._adapters", "difflib")
DEFERRED = {*LIBRARIES, *(f"keeper.{each}" for each in (*PAGES, *COMMANDS, *AFTER_PAINTING))}


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in DEFERRED else None
        if spec and spec.loader:
            spec.loader = LazyLoader(spec.loader)
        return spec


def defer_imports() -> None:
    sys.meta_path.insert(0, _Finder())
