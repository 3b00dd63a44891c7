"""Another file has arrived of a character whom the library already has."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.core.errors import KeeperError
from keeper.core.identity import same_character
from keeper.sharing.compare import compare
from keeper.sharing.updates import Update
from keeper.storage.copies import RECEIVED
from keeper.storage.history_index import gather_history
from keeper.storage.parts import Played
from keeper.storage.sendings import as_received
from keeper.ui.files.saving import close_document
from keeper.ui.session.document import Document
from keeper.ui.session.notices import Notice
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import pick_one

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class Review:
    """The steps of updating one of the user's files from an incoming copy of the character.

    `arrival` is the incoming file, if it is open. `then` is called with the path of the user's file
    once that is up to date.
    """

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        incoming: Played,
        arrival: Document[Any] | None = None,
        then: Callable[[Path], object] | None = None,
    ) -> None:
        self._parent = parent
        self._session = session
        self._scopes = session.documents.scopes
        self._incoming = incoming
        self._arrival = arrival
        self._arrival_path = arrival.path if arrival else None
        self._then = then

    def own_files(self, scope: Path | None) -> list[Path]:
        """Return the sorted paths of the user's files of this character, without the incoming one.

        `scope` is the folder of the campaign, or the library, to look in. None means all of them.
        """
        scopes, incoming = self._scopes, self._incoming
        alike = [
            each
            for each in scopes.listing(incoming.kind, scope or scopes.library)
            if same_character(each, incoming) and each.path != self._arrival_path
        ]
        places = ((each.path, scopes.scope_of(each.path)) for each in alike)
        return sorted(path for path, place in places if place and scope in (None, place))

    def start(self, files: Sequence[Path]) -> None:
        """Review one of those files, after asking which if there are several."""
        if len(files) == 1:
            self._review(files[0])
            return
        picks = [
            Pick(f"In {self._scope_name(each)}", "", each.name, partial(self._review, each))
            for each in files
        ]
        title = f"Which {self._incoming.name} is this for?"
        pick_one(self._parent, title, "Search campaigns", "Compare", picks)

    def _scope_name(self, path: Path) -> str:
        """Return the name of the campaign, or the library, that a file is in."""
        return self._scopes.name_of(self._scopes.scope_for(path))

    def _review(self, path: Path, *, is_asked_for: bool = False) -> None:
        """Preview the Update of the user's file at `path`, or say why they can't be compared.

        If there is nothing new, say so, and call any `then` or else show the user's own file.
        A preview that `is_asked_for` is shown even then.
        """
        documents = self._session.documents
        try:
            if document := documents.at(path):
                document.save()
            update = Update(documents.peek(path), self._incoming, path)
            is_news = update.questions or compare(update.own, update.result({})).lines
            # An older file has nothing new, but the user may have opened it to go back to it.
            differs = compare(update.own, update.their_version()).lines
        except KeeperError as error:
            tell(self._parent, "Can't compare them", str(error))
            return
        if is_news or (is_asked_for and (differs or self._arrival_path)):
            self._show_preview(path, update, is_news=bool(is_news))
            return
        if self._then or not differs:
            self._note_as_taken(path, update)
        if self._then:
            self._session.navigator.say(
                f"This has nothing new for the {update.own.name} in {self._scope_name(path)}."
            )
            self._then(path)
        else:
            self._show_own(path, can_compare=bool(differs or self._arrival_path))

    def _show_file(self, path: Path) -> Document[Any] | None:
        """Open and show a file, and return its document. If it won't open, tell the user why."""
        try:
            document = self._session.documents.open(path)
        except KeeperError as error:
            tell(self._parent, "Can't open that", str(error))
            return None
        self._session.navigator.show(document)
        return document

    def _show_own(self, path: Path, *, can_compare: bool) -> None:
        """Show the user's file in place of an incoming one that has nothing new, and say why."""
        if (document := self._show_file(path)) is None:
            return
        self._close_arrival()
        file = self._arrival_path.name if self._arrival_path else "That file"
        text = f"{file} has nothing new. This is the {document.value.name} in "
        notice = Notice(f"{text}{self._scope_name(path)}.", lasts=False)
        if can_compare:
            look = partial(self._review, path, is_asked_for=True)
            notice = notice._replace(verb="Compare…", act=look)
        document.notices.post("nothing new", notice)

    def _look_at_arrival(self, arrival: Path, own: Path) -> None:
        """Open the incoming file again as it is, marked as not being the user's own."""
        if (document := self._show_file(arrival)) is None:
            return
        _mark_as_outside(self._parent, self._session, document, self._scopes.scope_for(own))

    def _note_as_taken(self, path: Path, update: Update) -> None:
        """Record in the user's file at `path` that an Update which changed nothing was taken.

        The next file to arrive will be compared with that one. A failure is told, not raised.
        """
        lineage = update.result({}).lineage
        try:
            self._session.documents.edit(path, "Update", lambda own: own.but(lineage=lineage))
        except KeeperError as error:
            self._session.navigator.say(str(error))

    def _show_preview(self, path: Path, update: Update, *, is_news: bool) -> None:
        """Keep the user's version in History, and show the Update dialog."""
        from keeper.ui.files.update_dialog import UpdateDialog  # noqa: PLC0415

        keeps = "History keeps yours as it is now."
        try:
            # Now, so that the promise is known to hold before it is made.
            stored = self._session.documents.stored(path)
            gather_history(path, stored).take(stored)
        except KeeperError as error:
            keeps = f"History can't be written, so Update saves yours beside it first. {error}"
        about = f"Your {path.name} takes their changes, and keeps your own. {keeps}"
        if not is_news:
            about = (
                f"This file has nothing new for your {path.name}. To go back to it as it is, "
                f"untick Keep my own changes. {keeps}"
            )
        cancel = "Just look" if self._arrival else "Cancel"
        act = partial(self._apply_update, path, update.own)
        dialog = UpdateDialog(
            self._parent, update, self._scope_name(path), about=about, cancel=cancel, act=act
        )
        if not self._then:
            dialog.add_other("Add as a separate copy", partial(self._add_as_copy, path))
        if self._arrival_path and not self._arrival:
            dialog.add_other("Just look", partial(self._look_at_arrival, self._arrival_path, path))
        if self._arrival:
            self._show_behind(path)
            dialog.rejected.connect(self._show_arrival)
        dialog.present()

    def _show_behind(self, path: Path) -> None:
        """Show the user's file, as the incoming one lacks their private notes and looks a loss."""
        try:
            self._session.navigator.show(self._session.documents.open(path))
        except KeeperError as error:
            self._session.navigator.say(str(error))

    def _show_arrival(self) -> None:
        """Show the incoming file, if it is still open."""
        if self._arrival and self._arrival in self._session.documents:
            self._session.navigator.show(self._arrival)

    def _apply_update(self, path: Path, before: Played, joined: Played) -> None:
        """Put `joined`, the Update's result, in the user's file at `path`, and close the other.

        Then call `then`, or without one show the file. `before` is what the file held at the
        preview: if it has changed since, review it again instead.
        """
        try:
            document = self._session.documents.open(path)
        except KeeperError as error:
            tell(self._parent, "Can't open that", str(error))
            return
        document.save()
        if document.value != before:
            self._session.navigator.say(f"{before.name} has just changed. Please look again.")
            self._review(path)
        elif document.replace_with("Update from a newer file", joined):
            if self._then:
                self._then(path)
            else:
                self._session.navigator.show(document)
            self._close_arrival()

    def _close_arrival(self) -> None:
        """Close the incoming file, if it is open."""
        if self._arrival:
            close_document(self._parent, self._session, self._arrival)
            self._arrival = None

    def _add_as_copy(self, path: Path) -> None:
        """Add the incoming character as a new file beside the user's own, and show it."""
        self._close_arrival()
        # With its own id, so that the player's next file is recognised.
        copy = self._session.documents.create(as_received(self._incoming), path.parent, RECEIVED)
        self._session.navigator.show(copy)


def review(parent: QWidget, session: Session, incoming: Played, scope: Path | None) -> bool:
    """Offer an Update of the user's own file of this character, and return whether there is one.

    `scope` is the folder of the campaign, or the library, to look in. None means all of them.
    """
    found = Review(parent, session, incoming)
    if files := found.own_files(scope):
        found.start(files)
    return bool(files)


def _mark_as_outside(
    parent: QWidget, session: Session, arrival: Document[Any], scope: Path | None
) -> None:
    """Post a notice on an outside file that the user has their own file of this character."""
    where = session.documents.scopes.name_of(scope or session.library.root)
    text = f"This file is outside {where}, which has its own {arrival.value.name}."
    again = partial(review_file, parent, session, arrival, scope)
    arrival.notices.post("review", Notice(text, "Compare…", again))


def review_file(
    parent: QWidget, session: Session, arrival: Document[Any], scope: Path | None
) -> None:
    """Offer to update the user's own file of a character from `arrival`, an open outside file.

    `scope` is the folder of the campaign in sight, or None to look everywhere. If there is no such
    character there, post a notice that offers to copy them in.
    """
    found = Review(parent, session, arrival.value, arrival)
    if files := found.own_files(scope):
        _mark_as_outside(parent, session, arrival, scope)
        found.start(files)
    else:
        where = session.documents.scopes.name_of(scope or session.library.root)
        text = f"{scope.name if scope else 'Your library'} has no {arrival.value.name} yet."

        def copy_in() -> None:
            """Copy the incoming file in, and show the copy in its place."""
            copy = session.documents.create(as_received(arrival.stored), scope)
            close_document(parent, session, arrival)
            session.navigator.show(copy)
            session.navigator.say(f"Keeper copied {copy.value.name} into {where}.")

        # Someone who edits a file where it is has chosen to keep it outside the library.
        notice = Notice(text, f"Copy into {where}", copy_in, lasts=bool(scope))
        arrival.notices.post("review", notice)
