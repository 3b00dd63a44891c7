"""Portraits in parsed JSON. A file that holds several characters stores each picture once."""

from collections.abc import Iterator

from keeper.core.errors import KeeperError
from keeper.storage.upgrades import Tree, characters_inside

# A scene's copy to send has its brief's pictures under this key. They are no part of its record.
ENCLOSED = "enclosed_pictures"


def portrait_holders(tree: Tree) -> Iterator[Tree]:
    """Yield those of the file and the characters inside it that have a portrait."""
    return (each for each in (tree, *characters_inside(tree)) if "portrait" in each)


def share_pictures(tree: Tree) -> None:
    """Move inner characters' portraits to the file's `pictures`, leaving an index in each."""
    places: dict[str, int] = {}
    for each in characters_inside(tree):
        if "portrait" in each:
            each["portrait"] = places.setdefault(each["portrait"], len(places))
    if places:
        tree["pictures"] = list(places)


def resolve_pictures(tree: Tree) -> None:
    """Replace each portrait's index with its picture, and remove the list of `pictures`.

    Raise KeeperError if `pictures` isn't a list, or an index is out of range.
    """
    tree.pop(ENCLOSED, None)
    pictures = tree.pop("pictures", [])
    if not isinstance(pictures, list):
        raise KeeperError("pictures: This must be a list, in [ ].")
    for each in characters_inside(tree):
        if type(place := each.get("portrait")) is int:
            if not 0 <= place < len(pictures):
                raise KeeperError(f"pictures: A portrait is number {place}, and there is none.")
            each["portrait"] = pictures[place]
