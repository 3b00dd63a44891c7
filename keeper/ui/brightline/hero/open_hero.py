"""What the parts of a hero's page share."""

from __future__ import annotations

from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.hero import Hero
from keeper.storage.packs import Packs
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.session.document import Document


class OpenHero:
    def __init__(self, document: Document[Hero], packs: Packs) -> None:
        self.document = document
        self.editor = HeroEditor(document, packs.in_use)
        self.editing = False
        self._sheet = sheet_of(document.value)

    @property
    def sheet(self) -> Sheet:
        if self._sheet.hero is not self.document.value:
            self._sheet = sheet_of(self.document.value)
        return self._sheet
