"""Packs coming into the library, and heroes going into packs."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.content.authoring import named_apart, replacing, with_archetype_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.core.words import listed
from keeper.sharing.compare import compare
from keeper.storage.library import with_fresh_id
from keeper.ui.session.file_jobs import show_file
from keeper.ui.session.session import Session
from keeper.ui.widgets.comparison_view import comparison_card
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.dialog import Dialog, ask_name
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import pick_one

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def install(parent: QWidget, session: Session, pack: Pack) -> None:
    """Add a pack to the library and show it, or say that it is installed already.

    If a different pack has the same id, show that one, and ask whether to replace it or keep both.
    Raise KeeperError if that one can't be opened.
    """
    twin = next((each for each in session.packs.listing() if each.pack.id == pack.id), None)
    if twin is None:
        session.navigator.show(session.documents.create(pack))
        session.navigator.say(f"Keeper installed {pack.name}.")
        return
    session.navigator.show(document := session.documents.open(twin.path))
    if twin.pack == (newer := replacing(twin.pack, pack)):
        session.navigator.say(f"{pack.name} is installed already.")
        return
    dialog = Dialog(parent, f"You already have {twin.pack.name}", 620, 440)
    about = Text("Replacing it changes no hero. Each one's sheet will offer the update.", wrap=True)
    staying = {each.private_notes for each in newer.villains}
    lost = listed(e.name for e in twin.pack.villains if e.private_notes not in {"", *staying})
    warning = f"It has no {lost}, so your private notes there would be left only in History."
    warnings = [Text(warning, tone="bad", wrap=True)] if lost else []
    dialog.add(about, *warnings, comparison_card(compare(twin.pack, newer)))
    dialog.add_other(
        "Keep both",
        lambda: session.navigator.show(
            session.documents.create(with_fresh_id(named_apart(pack, twin.pack)))
        ),
    )
    dialog.add_buttons("Replace", lambda: document.replace_with("Install a newer pack", newer))
    dialog.present()


def save_as_archetype(parent: QWidget, session: Session, hero: Hero) -> None:
    """Ask for a name and a pack, and add the hero's build to that pack as an archetype."""

    def add_to_pack(path: Path, name: str) -> None:
        """Show the pack at `path`, and add the hero's build to it as an archetype called `name`."""
        document = show_file(parent, session, path)
        if document and document.apply(f"Add {name}", lambda p: with_archetype_of(p, hero, name)):
            session.navigator.say(f"{name} is now an archetype in the builder.")

    def add_to_new_pack(name: str, pack_name: str) -> None:
        """Create a pack called `pack_name`, holding the hero as an archetype called `name`."""
        add_to_pack(session.documents.create(with_fresh_id(Pack(name=pack_name))).path, name)

    def choose_pack(name: str) -> None:
        """Ask which pack, or a new one, is to hold the archetype with this name."""
        picks = [
            Pick(each.pack.name, "", each.path.name, partial(add_to_pack, each.path, name))
            for each in session.packs.listing()
        ]

        def ask_new_pack() -> None:
            ask_name(parent, "New pack", "Create", "", partial(add_to_new_pack, name))

        pick_one(
            parent,
            "Into which pack?",
            "Search packs",
            "Save",
            [*picks, Pick("A new pack", "", "", ask_new_pack)],
        )

    ask_name(parent, "Save as archetype", "Next", hero.name, choose_pack)
