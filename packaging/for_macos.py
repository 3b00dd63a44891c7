"""The disk image."""

import platform
import shutil
from pathlib import Path

from places import BUILD, BUNDLES, DIST
from start import run

APP = BUNDLES / "Keeper.app"
COMMAND = APP / "Contents" / "MacOS" / "Keeper"
INFO_PLIST = {
    "LSApplicationCategoryType": "public.app-category.role-playing-games",
    # The oldest that PySide 6.12 runs on.
    "LSMinimumSystemVersion": "14.0",
    "NSDocumentsFolderUsageDescription": "Keeper keeps your heroes in Documents.",
    "NSLocalNetworkUsageDescription": (
        "While seats are open, your players' phones join Keeper over this network."
    ),
    "NSPrincipalClass": "NSApplication",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Keeper file",
            "CFBundleTypeRole": "Editor",
            "LSItemContentTypes": ["public.json"],
            # It takes a file that is dropped on its icon, and is never chosen for one.
            "LSHandlerRank": "None",
        }
    ],
}


def make_installer(version: str) -> Path:
    """Pack the app as a disk image, and return its path."""
    disk = BUILD / "dmg"
    shutil.rmtree(disk, ignore_errors=True)
    # ditto keeps the links and attributes that the app's ad hoc signature covers.
    run("ditto", APP, disk / APP.name)
    (disk / "Applications").symlink_to("/Applications")
    installer = DIST / f"Keeper-{version}-{platform.machine()}.dmg"
    options = ["-ov", "-format", "UDZO", "-fs", "HFS+", "-volname", "Keeper", "-srcfolder", disk]
    run("hdiutil", "create", *options, installer)
    return installer
