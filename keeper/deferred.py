"""The one table of modules that load on first use, so that Keeper starts quickly.

Import one as a module, `from keeper.ui.files import reviews`, and name its parts only inside
functions. A test fails if anything in the table has been loaded by the first paint.
"""

import builtins
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from threading import RLock
from types import ModuleType
from typing import Any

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
    "brightline.build.advancement",
    "brightline.build.conversion",
    "brightline.build.fitting",
    "brightline.content.authoring",
    "brightline.play.lineup",
    "brightline.text.compare",
    "brightline.text.compare_packs",
    "brightline.text.events",
    "burnbryte.compare",
    "cli.update",
    *(
        f"cli.{e}"
        for e in ("advise", "diff", "export", "forecast", "import_", "new", "odds", "show")
    ),
    "printing.brightline.gm_pack",
    "printing.brightline.handouts",
    "printing.brightline.hero_cards",
    "printing.brightline.hero_summary",
    "printing.brightline.party",
    "printing.brightline.stat_block",
    "printing.brightline.story",
    "printing.burnbryte.sheet",
    "printing.text",
    "printing.typeset",
    "sharing.audiences",
    "sharing.export",
    "sharing.pdf_import",
    "sharing.phone.page",
    "sharing.phone.reading",
    "sharing.tables.importing",
    "sharing.tables.meanings",
    "sharing.tables.roster",
    "sharing.tables.text",
    "sharing.tables.workbooks",
    "sharing.tables.writing",
    "storage.drafts",
    "storage.file_names",
    "storage.history",
    "storage.history_index",
    "storage.sendings",
    "storage.typed_json",
    "storage.validation_messages",
    "ui.brightline.builder.build_dialog",
    "ui.brightline.builder.pack_picker",
    "ui.brightline.builder.rank_rows",
    "ui.brightline.builder.setup_dialog",
    "ui.brightline.campaign.party",
    "ui.brightline.encounter.fairness_tab",
    "ui.brightline.encounter.hero_files",
    "ui.brightline.encounter.projection",
    "ui.brightline.encounter.stat_block_dialog",
    "ui.brightline.hero.build_tab",
    "ui.brightline.hero.gear_tab",
    "ui.brightline.hero.others_card",
    "ui.brightline.hero.story_dialog",
    "ui.brightline.packs.installing",
    "ui.brightline.packs.updating",
    "ui.brightline.play.action_dialog",
    "ui.brightline.play.attack_dialog",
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
    "ui.library.new_files",
    "ui.library.table_export",
    "ui.library.unfinished",
    "ui.printing.print_actions",
    "ui.printing.print_dialog",
    "ui.printing.reading",
    "ui.printing.sending",
    "ui.printing.share_dialog",
    "ui.rolls.report_list",
    "ui.session.file_jobs",
    "ui.shell.command_palette",
    "ui.shell.foreground",
    "ui.shell.manual",
    "ui.widgets.appearance_dialog",
    "ui.widgets.die_shapes",
    "ui.widgets.file_dialogs",
    "ui.widgets.pictures",
    "ui.widgets.real_dice",
    "ui.widgets.tab_order",
)
# Each of these is loaded just after the first paint.
AFTER_PAINTING = ("ui.library.browser", "ui.library.tree", "ui.shell.commands")
# PySide and pydantic import these for what Keeper asks of them later, or never.
LIBRARIES = (
    *(
        "bz2",
        "csv",
        "difflib",
        "hashlib",
        "json",
        "lzma",
        "secrets",
        "shutil",
    ),
    "importlib.metadata._adapters",
)
DEFERRED = {*LIBRARIES, *(f"keeper.{each}" for each in (*PAGES, *COMMANDS, *AFTER_PAINTING))}
# PySide compiles these from source at every start, though they only word a programmer's mistakes.
# Never add `mapping`: PySide reads it from C++, and aborts if it is empty.
PYSIDE_SIGNATURES = {
    f"shibokensupport.signature.{each}"
    for each in ("layout", "parser", "lib.enum_sig", "lib.pyi_generator")
}
_LOADING = RLock()


def _load_into(module: ModuleType) -> None:
    name = module.__name__
    package = import_module(name.rpartition(".")[0]) if "." in name else None
    # PySide's modules are in an archive that only their package's loader can search.
    for finder in (*sys.meta_path, getattr(package, "__loader__", None)):
        spec = finder.find_spec(name, getattr(package, "__path__", None)) if finder else None
        if spec and spec.loader:
            vars(module).update(vars(module_from_spec(spec)))
            spec.loader.exec_module(module)
            return
    raise ModuleNotFoundError(name)


def _stand_in(name: str) -> ModuleType:
    """Not importlib's LazyLoader, which searches the disk at once and loads on any glance."""
    module = module_from_spec(ModuleSpec(name, None))

    def load(wanted: str) -> object:
        # Another thread may be half way through loading it.
        with _LOADING:
            # Whatever surveys every module asks for such names. Only an import asks for its path.
            glance = wanted.startswith("__") and wanted != "__path__"
            if module.__loader__ is None and not glance:
                _load_into(module)
                del module.__getattr__
        if wanted not in vars(module):
            raise AttributeError(f"module {name!r} has no attribute {wanted!r}")
        return vars(module)[wanted]

    vars(module)["__getattr__"] = load
    return module


def defer_imports(names: Iterable[str]) -> None:
    sys.modules.update({name: _stand_in(name) for name in names if name not in sys.modules})


def import_pyside() -> None:
    """Without its signatures, and without its hook on every later import."""
    plain = builtins.__import__

    def watching(name: str, *how: Any, **named: Any) -> ModuleType:
        # Any sooner, and PySide would clear the stand-ins away.
        if name == "shibokensupport.signature":
            defer_imports(PYSIDE_SIGNATURES)
        return plain(name, *how, **named)

    vars(builtins)["__import__"] = watching
    try:
        import_module("PySide6.QtCore")
    finally:
        # The hook reads each module's source, for a feature that Keeper doesn't use.
        builtins.__import__ = plain
