"""The character that this computer's spreadsheet programs expect between the cells of a CSV."""

import ctypes
import shutil
import subprocess
import sys

# Those that Keeper reads on every computer.
SEPARATORS = (",", ";", "\t", "|")
_LOCALE_SLIST = 0x0C
_LOCALE_SDECIMAL = 0x0E

if sys.platform == "win32":

    def _windows_setting(which: int) -> str:
        """Return one of the user's Region settings, by its LOCALE_ constant."""
        # A failure leaves it empty, which leads to a comma.
        value = ctypes.create_unicode_buffer(16)
        ctypes.windll.kernel32.GetLocaleInfoEx(None, which, value, len(value))
        return value.value

    def _regional_marks() -> tuple[str, str]:
        """Return the list separator and the decimal mark from Windows' Region settings."""
        return _windows_setting(_LOCALE_SLIST), _windows_setting(_LOCALE_SDECIMAL)

elif sys.platform == "darwin":

    def _regional_marks() -> tuple[str, str]:
        """Return no list separator, and the decimal mark from Language & Region."""
        # A program that Finder starts has no locale in its environment.
        system = ctypes.CDLL("/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation")
        system.CFLocaleCopyCurrent.restype = system.CFLocaleGetValue.restype = ctypes.c_void_p
        system.CFStringGetCharacterAtIndex.restype = ctypes.c_uint16
        current = ctypes.c_void_p(system.CFLocaleCopyCurrent())
        key = ctypes.c_void_p.in_dll(system, "kCFLocaleDecimalSeparator")
        text = ctypes.c_void_p(system.CFLocaleGetValue(current, key))
        mark = chr(system.CFStringGetCharacterAtIndex(text, ctypes.c_long(0))) if text else ""
        system.CFRelease(current)
        return "", mark

else:

    def _regional_marks() -> tuple[str, str]:
        """Return no list separator, and the locale's decimal mark."""
        # Python's own way would change the locale for every thread of the program.
        if not (program := shutil.which("locale")):
            return "", ""
        answer = subprocess.run([program, "decimal_point"], capture_output=True, check=False)
        return "", answer.stdout.decode(errors="replace").strip()


def list_separator() -> str:
    """Return the system's own separator, or else a semicolon where decimals take the comma."""
    separator, decimal_mark = _regional_marks()
    if separator in SEPARATORS and separator != decimal_mark:
        return separator
    return ";" if decimal_mark == "," else ","
