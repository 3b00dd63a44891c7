"""The PyInstaller bundle, for every system. Run it through build.py."""

import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, str(Path(CONF["spec"]).parent))

import for_macos
from licences import collect_licences
from places import ICONS, PACKAGING
from pruning import UNUSED_MODULES, is_wanted

# Whether each program has a console. Windows ignores letter case, so "keeper" would be "Keeper".
PROGRAMS = {
    "linux": {"keeper": True},
    "darwin": {"Keeper": False},
    "win32": {"Keeper": False, "keeper-cli": True},
}[sys.platform]

found = Analysis(
    [str(PACKAGING / "launch.py")],
    # The commands are imported by name. The manual's scripts are for its writers.
    hiddenimports=collect_submodules("keeper", lambda name: not name.startswith("keeper.manual.")),
    datas=[
        *collect_data_files("keeper.resources"),
        *collect_data_files("keeper.manual"),
    ],
    excludes=UNUSED_MODULES,
)
if sys.platform == "linux":
    # The .deb depends on them instead, so they get the system's security updates.
    found.exclude_system_libraries()
files = [each for each in found.binaries + found.datas if is_wanted(each[0])]
files += collect_licences([*files, *found.pure, *found.scripts])

modules = PYZ(found.pure)
programs = [
    EXE(
        modules,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(ICONS / "keeper.ico") if sys.platform == "win32" else None,
    )
    for name, console in PROGRAMS.items()
]
folder = COLLECT(*programs, files, name="keeper")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=for_macos.APP.name,
        icon=str(ICONS / "keeper.icns"),
        bundle_identifier="brightline-keeper.Keeper",
        version=version("brightline-keeper"),
        info_plist=for_macos.INFO_PLIST,
    )
