"""Where a build reads and writes."""

from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD = ROOT / "build"
ICONS = BUILD / "icons"
BUNDLES = BUILD / "bundles"
DIST = ROOT / "dist"
