"""Which of the files that PyInstaller finds are worth shipping."""

import re
from fnmatch import fnmatch
from pathlib import PurePath

# Qt's plugins need the second row.
_QT_LIBRARIES = {
    *("Core", "Gui", "Widgets", "PrintSupport", "Network"),
    *("Svg", "DBus", "XcbQpa", "WaylandClient"),
}
# No GTK theme, which would make the .deb depend on GTK. The portal gives the desktop's dialogs.
_QT_PLUGINS = {
    "iconengines": "qsvgicon",
    "imageformats": "qsvg|qjpeg|qgif|qwebp|qtiff",
    "platforminputcontexts": "compose|ibus",
    "platforms": "qxcb|qwayland|qoffscreen|qwindows|qcocoa",
    "platformthemes": "qxdgdesktopportal",
    "printsupport": "",
    "styles": "",
    "wayland-decoration-client": "",
    "wayland-shell-integration": "xdg-shell",
}
# Keeper draws without OpenGL, and Windows 10 has its own C runtime.
_UNUSED = ("PySide6/*translations/*", "*opengl32sw.dll", "*api-ms-win-*", "*ucrtbase.dll")

UNUSED_MODULES = [
    "PySide6.QtDBus",
    *("setuptools", "pkg_resources", "distutils", "unittest", "pydoc", "pdb"),
    # Each would bring a library of its own.
    *("PIL._avif", "PIL.AvifImagePlugin", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk"),
    # Seats are plain http, and aiohttp and asyncio do without these.
    *("ssl", "_ssl"),
    *("readline", "curses", "sqlite3", "tkinter"),
]


def is_wanted(destination: str) -> bool:
    """Return whether the file at this path in the bundle should be shipped."""
    path = PurePath(destination).as_posix()
    if any(fnmatch(path, each) for each in _UNUSED):
        return False
    if plugin := re.fullmatch(r"PySide6/(?:Qt/)?plugins/([^/]+)/(?:lib)?(.+)", path):
        folder, name = plugin.groups()
        return folder in _QT_PLUGINS and bool(re.match(_QT_PLUGINS[folder], name))
    # libQt6Gui.so.6, Qt6Gui.dll or QtGui.framework, and the links to them.
    if library := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)", path):
        return library[1] in _QT_LIBRARIES
    return True
