"""Universal VTT maps, which Dungeondraft, DungeonFog and others export."""

from pathlib import PurePath

MAP_ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")


def is_map(path: PurePath) -> bool:
    """Return whether a file is named as a Universal VTT map."""
    return path.suffix.lower() in MAP_ENDINGS
