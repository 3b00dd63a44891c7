"""The library that a random walk starts with, and the files that it picks and saves."""

import io
import re
import zipfile
from pathlib import Path

from pypdf import PdfReader
from PySide6.QtGui import QDesktopServices
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QFileDialog

from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.bestiary import bestiary, bundled_encounter
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter, Hazard
from keeper.brightline.play import lineup
from keeper.burnbryte.character import new_character
from keeper.sharing.adventures.archive import write_adventure
from keeper.sharing.adventures.gathering import gather
from keeper.storage.adventures import set_order
from keeper.storage.campaigns import start_campaign
from tests import maps, pdfs
from tests.boards_on_screen import on_two_rooms
from tests.makers import archetype_hero, dana_holt, make_edge, make_power
from tests.tour import big_hero

PRIVATE, BOSS = "SECRET", "AMBUSH"
BRIEF = "# The alley\n\n> Rain drums on the bins.\n\n- Ask [the dog](cast:3) about **Rattled**."
TABLE = "Name,Evade,Guard,Vigor,Durability,Nerve,Initiative\nHalcyon,1,2,3,4,5,6\nNew,1\n"
# The titles of the file dialogs whose files are for the user alone.
KEPT_WHOLE = ("Save As", "Back up the library", "Save the original file")


def fill_library(keeper, *, has_board):
    """Keep one of everything. Return the fight, not yet kept, and the others' paths."""
    hero = archetype_hero("mystic", "Hex", id="hex", private_notes=PRIVATE)
    more = [make_power("grow", 4, limits=["tiring", "unreliable"]), make_power("mind-read", 5)]
    more += [make_power("blast", 6, boosts=["area"]), make_power("summon", 3)]
    hero = hero.but(powers=[*hero.powers, *more], edges=[*hero.edges, make_edge("feint")])
    boss = bestiary()["halcyon"].but(name=BOSS, private_notes=PRIVATE)
    fight = Encounter(name="Alley", id="alley", private_notes=PRIVATE)
    paths = []
    for each in (hero, dana_holt(id="dana", private_notes=PRIVATE)):
        paths.append(keeper.keep(each))
        fight = lineup.join(fight, each, from_file=True)
    fight = lineup.join(fight, bestiary()["scorch-flicker"], 2)
    fight = lineup.join(fight, boss).but(hazards=[Hazard(name="Cuts")], brief=BRIEF)
    for each in (starter_pack("Harbour"), new_character("Sylo").but(private_notes=PRIVATE)):
        paths.append(keeper.keep(each))
    paths.append(keeper.keep(bestiary()["lantern"].but(private_notes=PRIVATE), "Villains/Spare"))
    paths.append(keeper.keep(big_hero().but(id="big", private_notes=PRIVATE), "Thursdays"))
    paths.append(start_campaign(paths[-1].parent, Campaign(name="Thursdays")))
    for each in (bundled_encounter("checkpoint-north-7"), Encounter(name="Roof", id="roof")):
        paths.append(keeper.keep(each.but(private_notes=PRIVATE), "Thursdays/Heist"))
    set_order(paths[-1].parent)
    return on_two_rooms(fight) if has_board else fight, paths


def _words_in(name, data):
    """Return all that can be read in a file, including in the files that it holds."""
    if name.endswith(".pdf"):
        pdf = PdfReader(io.BytesIO(data))
        held = (each for versions in pdf.attachments.values() for each in versions)
        return pdfs.text_of(pdf) + "".join(_words_in("", each) for each in held)
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return "".join(_words_in(each, archive.read(each)) for each in archive.namelist())
    return data.decode(errors="replace")


class FileDialogs:
    """Answers the system's dialogs, which can't be driven. What is saved may be opened later."""

    def __init__(self, keeper, chance, monkeypatch):
        self._library, self._chance = keeper.library, chance
        self._folder = keeper.library.parent / "documents"
        self._folder.mkdir()
        self._for_others = []
        self._count = 0
        maps.write_map(self._folder / "Cellar.dd2vtt")
        (self._folder / "Yard.png").write_bytes(maps.picture())
        (self._folder / "Cast.csv").write_text(TABLE)
        if (heist := keeper.library / "Thursdays" / "Heist").exists():
            adventure = gather(heist, keeper.library)
            write_adventure(adventure, self._folder / "Heist.zip", overwrite=False)
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", self._pick_files)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._pick_new_file)
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", self._pick_folder)
        monkeypatch.setattr(QPrintDialog, "exec", lambda _: 0)
        monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)

    def any_file(self, endings=None):
        """Return a file from outside the library, or None if none has one of those endings."""
        files = (each for each in sorted(self._folder.iterdir()) if not each.name.startswith("."))
        found = [each for each in files if not endings or each.suffix in endings]
        return self._chance.choice(found) if found else None

    def _pick_files(self, _parent, _title, _folder, kinds):
        # Now and then it is the wrong kind of file.
        path = self.any_file(re.findall(r"\*(\.\w+)", kinds) if self._chance.random() < 0.9 else ())
        return [str(path)] if path else [], ""

    def _pick_new_file(self, _parent, title, suggestion, _kinds):
        self._count += 1
        suggestion = Path(suggestion)
        path = self._folder / f"{self._count} {suggestion.name[-60:]}"
        if title not in KEPT_WHOLE:
            self._for_others.append(path)
        elif title == "Save As" and suggestion.parent.is_dir():
            path = suggestion.with_name(path.name)
        return str(path), ""

    def _pick_folder(self, _parent, title, _folder):
        self._count += 1
        if title == "The library's folder":
            return str(self._library)
        (folder := self._library / f"Folder {self._count}").mkdir()
        return str(folder)

    def all_sent(self):
        """Return the words of each file that has been saved for others since the last call."""
        written = [each for each in self._for_others if each.exists()]
        self._for_others = [each for each in self._for_others if each not in written]
        return "".join(_words_in(each.name, each.read_bytes()) for each in written)
