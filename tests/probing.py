"""A program that starts Keeper as a user does, and runs a probe just before the window is made."""

# The probe imports PySide, which must load no earlier than it does for a user.
_KEEPER = """
import sys

class BeforeTheWindow:
    def find_spec(self, name, path, target=None):
        if name == "keeper.ui.shell.app":
            exec({probe!r}, {{}})

sys.meta_path.insert(0, BeforeTheWindow())
from keeper.__main__ import main
main()
"""


def keeper_with(probe):
    return _KEEPER.format(probe=probe)
