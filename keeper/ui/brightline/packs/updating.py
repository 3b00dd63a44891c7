"""Update from pack: always a preview, and never without a yes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.content.authoring import pack_problems
from keeper.brightline.content.homebrew import outdated_by, updated_from
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.text.compare import compare_heroes
from keeper.core.words import counted
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.comparison_view import comparison_card
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.fields import tick_box
from keeper.ui.widgets.layout import Part, scrolling_card
from keeper.ui.widgets.progress import for_each

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

TITLE = "Update from pack"


def update_hero(parent: QWidget, document: Document[Hero], packs: Sequence[Pack]) -> None:
    """Show what the packs' current entries would change in a hero, and ask whether to update."""
    new = updated_from(document.value, packs)
    dialog = Dialog(parent, TITLE, 620, 420)
    dialog.add(comparison_card(compare_heroes(document.value, new)))
    dialog.add_buttons("Update", lambda: document.replace_with(TITLE, new), "Keep what I have")
    dialog.present()


def _choose_heroes(
    parent: QWidget, session: Session, pack: Pack, found: list[tuple[Path, Hero]]
) -> None:
    """Show what the pack would change in each hero found, and update those left ticked.

    If none was found, say so instead.
    """
    if not found:
        tell(
            parent,
            "Update heroes",
            "No hero in the library carries anything that differs from this pack.",
        )
        return
    dialog = Dialog(parent, "Update heroes", 660, 520)
    ticks = {path: tick_box(hero.name, True) for path, hero in found}
    parts: list[Part] = []
    for path, hero in found:
        lines = compare_heroes(hero, updated_from(hero, [pack])).lines
        parts += [ticks[path], Text("\n".join(lines), tone="muted", wrap=True)]

    def update_ticked() -> None:
        def report_updated(updated: list[tuple[Hero, Hero]]) -> None:
            session.navigator.say(
                f"Keeper updated {counted(len(updated), 'hero', 'heroes')}. "
                "History has each as it was."
            )

        edit = partial(session.documents.edit, text=TITLE, edit=partial(updated_from, packs=[pack]))
        for_each(
            parent,
            "Updating",
            [path for path, tick in ticks.items() if tick.isChecked()],
            edit,
            report_updated,
        )

    cards = scrolling_card(*parts)
    dialog.add(Text("Untick any that should stay as they are.", tone="muted"), (cards, 1))
    dialog.add_buttons("Update", update_ticked)
    dialog.present()


def update_library(parent: QWidget, session: Session, pack: Pack) -> None:
    """Find the library's heroes whose entries differ from this pack's, and offer to update.

    If the pack has a problem, say so instead.
    """

    def read_if_outdated(path: Path) -> tuple[Path, Hero] | None:
        """Return the path and its hero if the pack would change them, or else None."""
        hero = session.documents.peek(path)
        return (path, hero) if isinstance(hero, Hero) and outdated_by(hero, [pack]) else None

    def offer_update(found: list[tuple[Path, Hero] | None]) -> None:
        _choose_heroes(parent, session, pack, [each for each in found if each])

    if problems := pack_problems(pack, 1):
        session.navigator.say(f"Mend this first. {problems[0]}")
    else:
        paths = sorted(Path(each.path) for each in session.documents.summaries_of("hero"))
        for_each(
            parent,
            "Reading heroes",
            paths,
            read_if_outdated,
            offer_update,
            cancelled=lambda _: None,
        )
