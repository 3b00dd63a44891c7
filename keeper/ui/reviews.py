"""A GM's review: another file has arrived of a character that the library already has."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.brightline.hero import Hero
from keeper.burnbryte.character import Character
from keeper.core.errors import KeeperError
from keeper.core.identity import same_character
from keeper.sharing.compare import compare
from keeper.ui.common.comparison_view import comparison_card
from keeper.ui.common.desk import Desk
from keeper.ui.common.dialog import Dialog, tell
from keeper.ui.common.document import Document
from keeper.ui.common.notices import Notice
from keeper.ui.common.widgets import Text

if TYPE_CHECKING:
    from keeper.ui.main_window import MainWindow

Played = Hero | Character


def _updated(kept: Played, incoming: Played) -> Played:
    """Private notes are their owner's, so neither side's cross over."""
    return incoming.but(private_notes=kept.private_notes, id=incoming.id or kept.id)


def _own_copy(desk: Desk, incoming: Played, besides: object) -> tuple[Path, Played] | None:
    """Of several, the one that was saved last."""
    found = []
    for each in desk.shelf.summaries.values():
        if (each.id and each.id == incoming.id) or each.name.casefold() == incoming.name.casefold():
            with suppress(KeeperError, OSError):
                kept = desk.peek(path := Path(each.path))
                itself = besides is not None and desk.document_at(path) is besides
                if isinstance(kept, Played) and same_character(kept, incoming) and not itself:
                    found.append(((kept.id == incoming.id, path.stat().st_mtime_ns), path, kept))
    return max(found, key=lambda each: each[0])[1:] if found else None


def _warnings(kept: Played, incoming: Played) -> list[Text]:
    lines = []
    if isinstance(kept, Hero) and isinstance(incoming, Hero):
        lacking = set(kept.advancement) - set(incoming.advancement)
        older = "This may be an older file: its advancement log lacks something that yours has."
        lines += [Text(older, tone="bad", wrap=True)] * bool(lacking)
    if incoming.private_notes not in kept.private_notes:
        private = "It has private notes of its own. Update leaves those out, and keeps yours."
        lines.append(Text(private, tone="muted", wrap=True))
    return lines


def _ask(
    window: MainWindow, path: Path, kept: Played, new: Played, arrival: Document[Any] | None
) -> None:
    def leave_arrival() -> None:
        if arrival:
            window.files.close(arrival)

    def update() -> None:
        try:
            document = window.desk.open(path)
        except KeeperError as error:
            tell(window, "Can't open that", str(error))
            return
        document.replace_with("Update from a newer file", _updated(document.value, new))
        leave_arrival()
        window.show_document(document)

    def keep_both() -> None:
        leave_arrival()
        # With its own id, so that the player's next file is recognised.
        window.show_document(window.desk.create(new, path.parent))

    dialog = Dialog(window, f"You already keep {kept.name}", 600, 460)
    about = f"From your {path.name} to the file that you opened. History keeps yours if you update."
    differences = comparison_card(compare(kept, _updated(kept, new)))
    dialog.add(Text(about, wrap=True), *_warnings(kept, new), differences)
    dialog.add_other("Keep both", keep_both)
    dialog.add_buttons("Update", update, "Just look" if arrival else "Cancel")
    dialog.present()


def review_file(window: MainWindow, arrival: Document[Any]) -> None:
    if not (own := _own_copy(window.desk, arrival.value, arrival)):
        return
    path, kept = own
    text = f"This file is outside your library, which has its own {kept.name}."
    arrival.notices.post("review", Notice(text, "Compare…", partial(review_file, window, arrival)))
    if compare(kept, _updated(kept, arrival.value)).lines:
        _ask(window, path, kept, arrival.value, arrival)
    else:
        window.desk.say(f"This is the same as the {kept.name} in your library.")


def review_printed(window: MainWindow, incoming: Played) -> bool:
    """Whether there was anything to review."""
    own = _own_copy(window.desk, incoming, None)
    if own is None or not compare(own[1], _updated(own[1], incoming)).lines:
        return False
    _ask(window, *own, incoming, None)
    return True
