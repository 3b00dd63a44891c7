"""The kinds of file that Keeper keeps."""

from typing import TypeVar

from keeper.brightline.hero import Hero

Kept = Hero
K = TypeVar("K", bound=Kept)

KINDS: dict[str, type[Kept]] = {"brightline-hero": Hero}
FOLDERS: dict[type[Kept], str] = {Hero: "Heroes"}
FORMAT_VERSION = 1
