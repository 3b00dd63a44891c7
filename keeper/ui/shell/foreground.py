"""Windows lets a program come to the front only if the one that the user just started says so."""

import ctypes
import sys

from keeper.storage.error_log import log

_ANY_PROCESS = -1


def pass_on() -> None:
    if sys.platform == "win32" and not ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS):
        log("Windows wouldn't let the running Keeper come to the front.")
