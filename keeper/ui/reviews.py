"""When there are two versions of something: a conflict, a newer copy, or a damaged file."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper.brightline.hero import Hero
from keeper.burnbryte.character import Character
from keeper.core.errors import KeeperError
from keeper.core.identity import same_character
from keeper.kinds import Kept
from keeper.sharing.compare import compare
from keeper.storage.history import History
from keeper.ui.common.comparison_view import comparison_card
from keeper.ui.common.dialog import Dialog, lines_card, tell
from keeper.ui.common.document import Document
from keeper.ui.common.widgets import Text
from keeper.ui.history_dialog import when_text

if TYPE_CHECKING:
    from keeper.ui.main_window import MainWindow

UNTOUCHED = "Keeper has changed nothing on disk."


def show_conflict(window: MainWindow, document: Document[Any], path: Path, theirs: Kept) -> None:
    dialog = Dialog(window, f"Two versions of {document.value.name}", 600, 440)
    about = (
        f"Another program changed {path.name} while you were editing, so Keeper kept both. "
        f"You are now in {document.path.name}. The other version differs from yours like this:"
    )
    dialog.add(Text(about, wrap=True), comparison_card(compare(document.value, theirs)))
    dialog.add_other("Open the other version", lambda: window.files.open([path]))
    dialog.add_buttons("Go on with mine", cancel="")
    dialog.present()


def _updated(kept: Hero | Character, incoming: Hero | Character) -> Hero | Character:
    """The GM's private notes on a hero are not the player's to replace."""
    mine, theirs = kept.private_notes, incoming.private_notes
    notes = theirs if mine in theirs else mine if theirs in mine else f"{mine}\n\n{theirs}"
    return incoming.but(private_notes=notes[:200_000], id=incoming.id or kept.id)


def offer_update(window: MainWindow, arrival: Document[Any]) -> None:
    """If the library has an earlier file of this hero, show what is new."""
    desk, incoming = window.desk, arrival.value
    heroes = (each for each in desk.shelf.summaries.values() if each.kind in ("Hero", "Burn Bryte"))
    alike = [
        s
        for s in heroes
        if (s.id and s.id == incoming.id) or s.name.casefold() == incoming.name.casefold()
    ]
    for summary in sorted(alike, key=lambda each: (each.id != incoming.id, len(each.path))):
        with suppress(KeeperError):
            kept = desk.peek(path := Path(summary.path))
            if (
                isinstance(kept, Hero | Character)
                and desk.document_at(path) is not arrival
                and same_character(kept, incoming)
            ):
                break
    else:
        return
    if not (comparison := compare(kept, _updated(kept, incoming))).lines:
        desk.say(f"This is the same as the {kept.name} in your library.")
        return

    def update() -> None:
        try:
            document = desk.open(path)
        except KeeperError as error:
            tell(window, "Can't open that", str(error))
            return
        document.replace_with("Update from a newer file", _updated(document.value, incoming))
        window.files.close(arrival)
        window.show_document(document)

    def keep_both() -> None:
        window.files.close(arrival)
        window.new.create(incoming, path.parent)

    dialog = Dialog(window, f"You already keep {kept.name}", 600, 460)
    about = f"From your {path.name} to the file that you opened. History keeps yours if you update."
    dialog.add(Text(about, wrap=True), comparison_card(comparison))
    dialog.add_other("Keep both", keep_both)
    dialog.add_buttons("Update", update, "Just look")
    dialog.present()


def report_damage(window: MainWindow, faults: list[tuple[Path, KeeperError]]) -> None:
    dialog = Dialog(window, "Can't open that", 560)
    good = [(path, found) for path, _ in faults if (found := History(path).last_good())]
    lines = [*(str(error) for _, error in faults), UNTOUCHED]
    lines += [
        f"History has a good version of {kept.name} from {when_text(v)}." for _, (v, kept) in good
    ]

    def recover() -> None:
        for path, (_, kept) in good:
            document = window.desk.create(kept, path.parent if path.parent.is_dir() else None)
            with suppress(KeeperError):
                History(path).hand_to(History(document.path), keep=True)
            window.show_document(document)

    dialog.add(lines_card(lines))
    if good:
        dialog.add_buttons("Open the last good version as a copy", recover)
    else:
        dialog.add_buttons("OK", cancel="")
    dialog.present()
