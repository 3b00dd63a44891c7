"""What the parts of a hero's page share."""

from __future__ import annotations

from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import OWNER
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.brightline.play.scenes import SheetScene
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session


class OpenHero:
    """The hero whom a page shows: their document, editor and scene."""

    def __init__(self, document: Document[Hero], session: Session) -> None:
        self.document = document
        self.editor = HeroEditor(document, lambda: session.campaigns.packs_for(document.path))
        self.source = SheetScene(session, document)

    @property
    def fighter(self) -> Fighter:
        """The hero as they now stand in their sheet's scene."""
        return self.source.scene.get(OWNER)

    @property
    def sheet(self) -> Sheet:
        """The hero's numbers as they now stand."""
        sheet = self.fighter.sheet
        assert sheet
        return sheet
