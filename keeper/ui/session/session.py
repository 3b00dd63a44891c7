"""The parts that a window's pages share, made and joined together."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from keeper.storage.campaign_index import CampaignIndex
from keeper.storage.live_party import HERO
from keeper.storage.packs import Packs
from keeper.ui.session.documents import OpenDocuments
from keeper.ui.session.library_index import LibraryIndex
from keeper.ui.session.navigator import Navigator
from keeper.ui.session.preferences import Preferences
from keeper.ui.session.roll_log import RollLog
from keeper.ui.session.undo import Undo
from keeper.ui.widgets.dice_prompt import DiceRoller

if TYPE_CHECKING:
    from collections.abc import Callable
    from pathlib import Path

    from PySide6.QtCore import QObject

    from keeper.kinds import SavedFile
    from keeper.ui.session.document import Document


# On these pages, a roll is not a player's own.
_GMS_KINDS = ("brightline-villain", "brightline-encounter")


class Session:
    """The parts that every page shares. A part that needs only one or two is handed those."""

    def __init__(self, parent: QObject) -> None:
        self.preferences = preferences = Preferences()
        self.library = LibraryIndex(preferences, parent)
        self.documents = documents = OpenDocuments(self.library, parent)
        self.navigator = Navigator(parent)
        self.undo = Undo(parent)
        # Given a path and its file, it returns the file less what is kept off the player view.
        self.allowed_to_players: Callable[[Path, SavedFile], SavedFile] = lambda _, kept: kept
        self.rolls = RollLog(parent)
        self.documents.swapped.connect(self.rolls.follow_undo)
        self.dice = DiceRoller(self._rolls_real_dice, lambda: preferences.settings.real_dice)
        self.packs = Packs(
            self.library.root,
            lambda: {str(each.path): each.value for each in documents},
            lambda: preferences.settings.packs_off,
            self.library.is_unread,
        )
        self.campaigns = CampaignIndex(
            documents.peek,
            lambda: documents.summaries_of("hero"),
            lambda: preferences.settings,
            self.packs,
            self.navigator.say,
        )
        for signal in (self.library.changed, documents.changed, documents.relocated):
            signal.connect(self.campaigns.forget)
        documents.value_changed.connect(self.campaigns.forget_if_campaign)
        documents.edited.connect(self.undo.note_edit)
        documents.refused.connect(self.navigator.say)
        self.undo.told.connect(self.navigator.say)
        documents.relocated.connect(preferences.follow_move)

    def point_undo_at(self, document: Document[Any] | None) -> None:
        """Have Undo and Redo act on that document, or on none."""
        if document is None:
            self.undo.follow(None)
            return
        # A sheet's edit in mid-fight may since have been undone in the fight, or reset with it.
        state = (
            (lambda: (document.stored, document.value)) if document.stored.kind == HERO else None
        )
        self.undo.follow(document.undo_stack, partial(self.documents.why_no_undo, document), state)

    def tell_of_edit(self, document: Document[Any], text: str, *, undoable: bool) -> None:
        """Say what has just been done to a document, with an Undo that works from any page."""

        def take_back() -> None:
            if document in self.documents:
                document.undo_stack.undo()

        if undoable and self.navigator.document is not document:
            self.undo.add(document.undo_stack.undoText(), take_back, this_page_only=True)
        self.navigator.say(text, undoable=undoable)

    def _rolls_real_dice(self) -> bool:
        """Return whether the open sheet's own dice are rolled at the table."""
        settings, document = self.preferences.settings, self.navigator.document
        is_gms = document is not None and document.value.kind in _GMS_KINDS
        return settings.real_dice or (settings.players_roll and not is_gms)
