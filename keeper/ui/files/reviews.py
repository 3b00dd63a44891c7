"""A GM's review: another file has arrived of a character that the library already has."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.brightline.model.hero import Hero
from keeper.core.errors import KeeperError
from keeper.core.identity import identity_of, same_character
from keeper.sharing.compare import compare
from keeper.sharing.updates import Played, as_received, updated
from keeper.storage.copies import RECEIVED
from keeper.storage.error_log import logging_failure
from keeper.storage.history_index import gather_history
from keeper.ui.files.saving import close_document
from keeper.ui.session.document import Document
from keeper.ui.session.file_jobs import show_file
from keeper.ui.session.notices import Notice
from keeper.ui.session.session import Session
from keeper.ui.widgets.comparison_view import comparison_parts
from keeper.ui.widgets.controls import Text, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import tick_box
from keeper.ui.widgets.layout import Part, Slot, scrolling_card

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def _warnings(kept: Played, incoming: Played) -> list[Text]:
    lines = []
    if isinstance(kept, Hero) and isinstance(incoming, Hero):
        lacking = {each for each in kept.advancement if each.scale} - set(incoming.advancement)
        older = "This may be an older file: its advancement log lacks something that yours has."
        lines += [Text(older, tone="bad", wrap=True)] if lacking else []
    secrets = (
        isinstance(incoming, Hero)
        and isinstance(kept, Hero)
        and incoming.story not in (kept.story, incoming.story.public)
    )
    if secrets or incoming.private_notes not in kept.private_notes:
        private = "It has private notes of its own. Update leaves those out, and keeps yours."
        lines.append(Text(private, tone="muted", wrap=True))
    return lines


def _own_copy(
    session: Session, incoming: Played, besides: object, within: Path | None = None
) -> tuple[Path, Played] | None:
    """Of several: an original before its copies, then the same name, then the one saved last."""
    found = []
    for each in session.library.summaries.values():
        namesake = each.name.casefold() == incoming.name.casefold()
        same_id = identity_of(each) == identity_of(incoming)
        if (
            each.opens
            and (namesake or same_id)
            and (not within or Path(each.path).is_relative_to(within))
        ):
            with logging_failure("Looking for the library's own copy"):
                kept = session.documents.peek(path := Path(each.path))
                itself = besides is not None and session.documents.at(path) is besides
                if isinstance(kept, Played) and same_character(kept, incoming) and not itself:
                    rank = (not each.is_copy, same_id, namesake, path.stat().st_mtime_ns)
                    found.append((rank, path, kept))
    return max(found, key=lambda each: each[0])[1:] if found else None


def _both_sides(own: Played, exact: Played, joined: Played) -> QWidget:
    parts: list[Part] = [Text("From their file", "heading", "muted")]
    parts += comparison_parts(compare(own, joined))
    if (kept := compare(exact, joined)).lines:
        parts += [Text("Yours that stay", "heading", "muted"), *comparison_parts(kept)]
    return scrolling_card(*parts, gap=6, name="Differences")


def _ask(
    parent: QWidget,
    session: Session,
    path: Path,
    kept: Played,
    new: Played,
    arrival: Document[Any] | None,
) -> None:
    baseline, keeps = None, "History keeps yours if you update."
    try:
        baseline = (history := gather_history(path, kept)).baseline()
        # Now, so that the promise is known to hold before it is made.
        history.take(kept)
    except KeeperError as error:
        keeps = f"History can't be written, so Update saves yours beside it first. {error}"
    exact, joined = as_received(kept, new), updated(kept, new, baseline)
    keep_mine = tick_box("Keep what only I changed", ticked=True)

    def leave_arrival() -> None:
        if arrival:
            close_document(parent, session, arrival)

    def update() -> None:
        if not (document := show_file(parent, session, path)):
            return
        own = document.value
        chosen = updated(own, new, baseline) if keep_mine.isChecked() else as_received(own, new)
        if document.replace_with("Update from a newer file", chosen):
            with logging_failure("Noting the file as it was received"):
                document.history.set_baseline(exact)
        leave_arrival()

    def keep_both() -> None:
        leave_arrival()
        # With its own id, so that the player's next file is recognised.
        session.navigator.show(session.documents.create(new, path.parent, RECEIVED))

    dialog, changes = Dialog(parent, f"You already keep {kept.name}", 620, 520), Slot()

    def preview() -> None:
        changes.hold(_both_sides(kept, exact, joined if keep_mine.isChecked() else exact))

    about = f"From your {path.name} to the file that you opened. {keeps}"
    dialog.add(Text(about, wrap=True), *_warnings(kept, new), (changes, 1), keep_mine)
    show_if(keep_mine, joined != exact)
    keep_mine.toggled.connect(preview)
    preview()
    dialog.add_other("Keep both", keep_both)
    dialog.add_buttons("Update", update, "Just look" if arrival else "Cancel")
    dialog.present()


def review_file(parent: QWidget, session: Session, arrival: Document[Any]) -> None:
    if not (own := _own_copy(session, arrival.value, arrival)):
        return
    path, kept = own
    text = f"This file is outside your library, which has its own {kept.name}."
    arrival.notices.post(
        "review", Notice(text, "Compare…", partial(review_file, parent, session, arrival))
    )
    if compare(kept, as_received(kept, arrival.value)).lines:
        _ask(parent, session, path, kept, arrival.value, arrival)
    else:
        session.navigator.say(f"This is the same as the {kept.name} in your library.")


def review_printed(parent: QWidget, session: Session, incoming: Played) -> bool:
    """Whether there was anything to review."""
    own = _own_copy(session, incoming, None)
    if own is None or not compare(own[1], as_received(own[1], incoming)).lines:
        return False
    _ask(parent, session, *own, incoming, None)
    return True


def review_within(parent: QWidget, session: Session, incoming: Played, folder: Path) -> bool:
    """Whether that folder has them already."""
    if (own := _own_copy(session, incoming, None, folder)) is None:
        return False
    if compare(own[1], as_received(own[1], incoming)).lines:
        _ask(parent, session, *own, incoming, None)
    else:
        session.navigator.say(f"This is the same as the {own[1].name} who is here.")
    return True
