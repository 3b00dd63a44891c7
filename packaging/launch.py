"""Where the bundled programs start."""

import os
import sys

from keeper.__main__ import main

if sys.platform == "linux":
    # PyInstaller points these at the bundle. A file manager that Keeper opens would inherit
    # them, and load Keeper's Qt in place of its own.
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
