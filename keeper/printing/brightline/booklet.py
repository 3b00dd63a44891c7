"""An adventure, laid out as one booklet for the GM."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.fighter import name_of_group
from keeper.brightline.play.scene import scene_of
from keeper.core.words import counted, dotted, listed
from keeper.printing.blocks import Cast, Cover, Pointer, Printout, distinct, filled
from keeper.printing.board.pages import PictureFinder, gm_page
from keeper.printing.brightline import gm_pack
from keeper.printing.brightline.stat_block import stat_block

_MOST_FOES_NAMED = 3


class Pages(NamedTuple):
    cover: Cover
    scenes: list[Printout]
    stat_blocks: list[Printout]


def _with_versions(stat_blocks: Sequence[Printout]) -> list[Printout]:
    """Return the stat blocks with a number after any name that several share."""
    titles = [each.title for each in stat_blocks]
    numbered = []
    for at, each in enumerate(stat_blocks):
        version = f" (version {titles[: at + 1].count(each.title)})"
        is_shared = titles.count(each.title) > 1
        numbered.append(replace(each, title=each.title + version) if is_shared else each)
    return numbered


def _cast(scene: Encounter, stat_blocks: Sequence[Printout], titles: Sequence[str]) -> Cast:
    """Return a scene's squads and loners, each pointing to one of the stat blocks."""
    pointers = []
    for squad in scene_of(scene).squads():
        villain = scene.get(squad[0].key).character
        assert isinstance(villain, Villain)
        at = stat_blocks.index(stat_block(villain))
        name = name_of_group(squad)
        # They may go by a name that their stat block lacks.
        known_as = "" if name.startswith(titles[at]) else titles[at]
        pointers.append(Pointer(name, dotted(known_as, villain.subtitle), at))
    return Cast("Cast", pointers)


def _summary(scene: Encounter) -> str:
    """Return a line such as "A fight with Ghostlight and Thug × 2", or else "No fight"."""
    squads = [each for each in scene_of(scene).squads() if each[0].side == "villains"]
    foes = [name_of_group(each) for each in squads[:_MOST_FOES_NAMED]]
    if others := sum(map(len, squads[_MOST_FOES_NAMED:])):
        foes.append(counted(others, "other"))
    return f"A fight with {listed(foes)}" if foes else "No fight"


def _scene_printout(scene: Encounter, cast: Cast, find_picture: PictureFinder) -> Printout:
    blocks = gm_pack.brief_blocks(scene, find_picture, beside=[cast])
    if gm_pack.has_fight(scene):
        defences = gm_pack.defences_table("Defences", scene, heroes=False, in_play=False)
        blocks += [replace(defences, with_next=True), gm_pack.tracker(scene)]
    board = gm_page(scene, find_picture)
    return Printout(scene.name, _summary(scene), filled(blocks), portrait_box=False, board=board)


def laid_out(
    name: str,
    scenes: Sequence[Encounter],
    villains: Sequence[Villain],
    find_picture: PictureFinder,
) -> Pages:
    """Return a booklet's pages. The scenes have no heroes, and `villains` has all of their cast."""
    unnumbered = distinct(map(stat_block, villains))
    stat_blocks = _with_versions(unnumbered)
    titles = [each.title for each in stat_blocks]
    printouts = [_scene_printout(e, _cast(e, unnumbered, titles), find_picture) for e in scenes]
    cover = Cover(name, f"A Brightline adventure in {counted(len(scenes), 'scene')}")
    return Pages(cover, printouts, stat_blocks)
