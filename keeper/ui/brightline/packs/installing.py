"""Packs coming into the library, and heroes going into packs."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.content.authoring import replacing, with_archetype_of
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


def apart(pack: Pack, twin: Pack) -> Pack:
    """Under a name that tells its entries from its twin's."""
    versioned = pack.pack_version and pack.pack_version != twin.pack_version
    mark = f"version {pack.pack_version}"[:18] if versioned else "copy"
    return pack.but(name=f"{pack.name[:59]} ({mark})") if pack.name == twin.name else pack


def install(parent: QWidget, session: Session, pack: Pack) -> None:
    twin = next((each for each in session.packs.listing() if each.pack.id == pack.id), None)
    if twin is None:
        session.navigator.show(session.documents.create(pack))
        session.navigator.say(f"Installed {pack.name}.")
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
    dialog.add(
        about,
        *([Text(warning, tone="bad", wrap=True)] if lost else []),
        comparison_card(compare(twin.pack, newer)),
    )
    dialog.add_other(
        "Keep both",
        lambda: session.navigator.show(
            session.documents.create(with_fresh_id(apart(pack, twin.pack)))
        ),
    )
    dialog.add_buttons("Replace", lambda: document.replace_with("Install a newer pack", newer))
    dialog.present()


def save_as_archetype(parent: QWidget, session: Session, hero: Hero) -> None:

    def into(path: Path, name: str) -> None:
        document = show_file(parent, session, path)
        if document and document.apply(f"Add {name}", lambda p: with_archetype_of(p, hero, name)):
            session.navigator.say(f"{name} is now an archetype in the builder.")

    def into_new(name: str, pack_name: str) -> None:
        into(session.documents.create(with_fresh_id(Pack(name=pack_name))).path, name)

    def choose_pack(name: str) -> None:
        picks = [
            Pick(each.pack.name, "", each.path.name, partial(into, each.path, name))
            for each in session.packs.listing()
        ]
        new = partial(ask_name, parent, "New pack", "Create", "", partial(into_new, name))
        pick_one(
            parent,
            "Into which pack?",
            "Search packs",
            "Save",
            [*picks, Pick("A new pack", "", "", new)],
        )

    ask_name(parent, "Save as archetype", "Next", hero.name, choose_pack)
