"""What an adventure holds on its way from one GM to another."""

from collections.abc import Callable
from dataclasses import dataclass, field

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.core.words import counted, listed
from keeper.storage.scene_pictures import picture_names_of


@dataclass
class Adventure:
    name: str
    # In the GM's order.
    scenes: list[Encounter] = field(default_factory=list)
    # Those who have files of their own. A scene's villains are inside it.
    villains: list[Villain] = field(default_factory=list)
    packs: list[Pack] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    # Sentences about what was left out or changed.
    remarks: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        """What it holds, such as "3 scenes, 2 pictures and the pack Heists"."""
        counts = {
            "scene": len(self.scenes),
            "villain file": len(self.villains),
            "picture": len(self.pictures),
        }
        parts = [counted(count, noun) for noun, count in counts.items() if count]
        return listed([*parts, *(f"the pack {each.name}" for each in self.packs)])

    def add_pictures(self, scene: Encounter, find: Callable[[str], bytes | None]) -> None:
        """Add the pictures that a scene names, from `find`, and remark on any that are missing."""
        missing = 0
        for name in picture_names_of(scene):
            if data := self.pictures.get(name) or find(name):
                self.pictures[name] = data
            else:
                missing += 1
        if missing:
            self.remarks.append(f"{scene.name} is missing {counted(missing, 'picture')}.")
