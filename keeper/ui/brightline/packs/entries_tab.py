"""The pack editor: entries on the left, and the chosen one's form on the right."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QMenu, QWidget

from keeper.brightline.content.authoring import (
    adopt_build,
    pack_problems,
    with_entry,
    without_entry,
)
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import ENTRY_NOUNS, catalog_with, core
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Archetype, EdgeRule, Entry, ModifierRule, Pack, PowerRule
from keeper.brightline.model.villain import Villain
from keeper.core.record import Record, with_item
from keeper.core.words import listed
from keeper.storage.drafts import SPEND_STEP
from keeper.ui.brightline.builder.setup_dialog import Builder
from keeper.ui.brightline.packs.entry_preview import EntryPreview, trial_hero
from keeper.ui.brightline.packs.form_parts import words_card
from keeper.ui.brightline.packs.modifier_form import modifier_form
from keeper.ui.brightline.packs.ranked_forms import edge_form, power_form
from keeper.ui.brightline.villain.editor import villain_editor
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, add_item, allow, button, menu_button, show_if
from keeper.ui.widgets.dialog import ask_name
from keeper.ui.widgets.form import Edit, Form
from keeper.ui.widgets.layout import Part, Scroll, Slot, column, row
from keeper.ui.widgets.list_model import FieldModel, RowEdit
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import PickList, pick_one
from keeper.ui.widgets.theme import GAP

# Each section of a pack, with the noun for one of its entries and that entry's class.
SECTION_FORMS: dict[str, tuple[str, Any]] = {
    "powers": ("Power", PowerRule),
    "boosts": ("Boost", ModifierRule),
    "limits": ("Limit", ModifierRule),
    "edges": ("Edge", EdgeRule),
    "gear": ("Gear", Entry),
    "archetypes": ("Archetype", Archetype),
    "villains": ("Villain", Villain),
}


class _Place(NamedTuple):
    """Where an entry is in a pack."""

    section: str
    row: int


class SectionModel(FieldModel):
    """One section of a pack. Adding an entry gives it an id, and removing one ends its uses."""

    def append(self, item: Any) -> bool:
        """Add an entry under an id of its own, and return whether the edit was made."""
        return self._form.apply(
            f"Add {item.name}", lambda pack: with_entry(pack, self.field, item), ""
        )

    def _remove(self, row: int) -> bool:
        """Remove an entry and its uses in the pack, and return whether the edit was made."""
        text = f"Remove {self.items[row].name}"
        return self._form.apply(text, lambda pack: without_entry(pack, self.field, row), "")


class EntriesTab(QWidget):
    """A pack's list of entries, beside the chosen entry's preview and form."""

    def __init__(self, document: Document[Pack], session: Session, form: Form) -> None:
        super().__init__()
        self._session = session
        self._document = document
        self._place: _Place | None = None
        self._form: Form | None = None
        self._entry: Any = None
        self.list = PickList("Search this pack", lambda _: None, empty="Choose + Add to begin.")
        self._fields = Slot()
        self._preview = EntryPreview()
        self._remove = button("Remove entry", self._remove_entry)
        left = column(
            row(menu_button("+ Add", self._fill_add_menu, "primary"), None, self._remove),
            (self.list, 1),
        )
        self._scroll = Scroll(column(self._fields, None))
        right = column(self._preview, (self._scroll, 1))
        self.setLayout(row((left, 2), (right, 5), pad=GAP))
        self.list.moved.connect(self._show_entry)
        self._models = {
            section: SectionModel(self, form, section, noun)
            for section, (noun, _) in SECTION_FORMS.items()
        }
        for model in self._models.values():
            model.follow()
        form.watch(self._list_entries)

    @property
    def _pack(self) -> Pack:
        return self._document.value

    def _list_entries(self) -> None:
        self.list.offer(
            [
                Pick(
                    entry.name,
                    model.noun,
                    getattr(entry, "summary", None) or getattr(entry, "subtitle", ""),
                    _Place(section, at),
                )
                for section, model in self._models.items()
                for at, entry in enumerate(model.items)
            ]
        )

    def _show_entry(self) -> None:
        """Show the form and the preview of the entry that is chosen in the list."""
        place: _Place | None = self.list.current.value if self.list.current else None
        if place is None:
            self._entry = None
        else:
            entries = getattr(self._pack, place.section)
            if place.row >= len(entries):
                # The list hasn't yet caught up with a removal.
                return
            self._entry = entries[place.row]
        if place != self._place or self._form is None:
            self._place = place
            self._scroll.verticalScrollBar().setValue(0)
            self._form = Form(lambda: self._entry, partial(self._edit_entry, place))
            nothing = Text(
                "A pack holds powers, Boosts, Limits, Edges, gear, archetypes and villains.",
                tone="muted",
                wrap=True,
            )
            self._fields.hold(
                *(self._form_cards(place.section, self._form) if place else [nothing])
            )
        self._form.refresh()
        allow(self._remove, "" if place else "There is no entry to remove")
        show_if(self._preview, isinstance(self._entry, Entry))
        if place and isinstance(self._entry, Entry):
            is_sound = not pack_problems(self._pack, 1)
            self._preview.show_entry(self._pack, place.section, self._entry, is_sound)

    def _edit_entry(self, place: _Place | None, text: str, edit: Edit, run: str) -> bool:
        """Apply an edit to the entry at `place`, and return whether it was made.

        It isn't if that entry is no longer the one shown. `text` names the edit for Undo, and
        successive edits with the same `run` make one step.
        """
        if place is None or place != self._place:
            return False
        section, at = place
        model = self._models[section]
        return model.setData(model.index(at), RowEdit(text, edit, run))

    def _other_modifiers(self) -> dict[str, str]:
        """Return the names, by reference, of every Boost and Limit but the one being edited."""
        catalog = catalog_with((self._pack,))
        own = self._pack.ref(self._entry)
        rules = {**catalog.boosts, **catalog.limits}.items()
        return {
            ref: rule.name + (" (this pack)" if "/" in ref else "")
            for ref, rule in rules
            if ref != own
        }

    def _form_cards(self, section: str, form: Form) -> list[Part]:
        """Return the cards of the form for an entry in this section."""
        match section:
            case "boosts" | "limits":
                return modifier_form(form, self._other_modifiers)
            case "powers":
                return power_form(form)
            case "edges":
                return edge_form(form)
            case "villains":
                return [villain_editor(form, self._session)]
            case "archetypes":
                return [words_card(form), row(button("Edit its build…", self._edit_build), None)]
            case _:
                return [words_card(form)]

    def _edit_build(self) -> None:
        """Open the chosen archetype in Character setup, and save the result into the pack.

        If the pack has a problem, say so instead.
        """
        pack = self._pack
        place = self._place
        archetype = self._entry
        if problems := pack_problems(pack, 1):
            self._session.navigator.say(f"Mend this first. {problems[0]}")
            return
        assert place
        hero = trial_hero(pack, "archetypes", archetype).but(archetype=None)

        def pack_with_build(built: Hero, old: Pack) -> Pack:
            """Return the pack with the archetype changed to match this hero."""
            new, entry = adopt_build(old, built, archetype)
            return new.but(archetypes=with_item(new.archetypes, place.row, entry))

        def save_build(built: Hero) -> None:
            self._document.apply("Change the build", partial(pack_with_build, built))

        builder = Builder(self, self._session, hero, save_build, packs=[pack])
        builder.present_at((hero, hero.name, SPEND_STEP))

    def _fill_add_menu(self, menu: QMenu) -> None:
        """Offer a new entry of each kind, and a copy of a core entry."""
        for section, (noun, model) in SECTION_FORMS.items():
            add_item(menu, f"{noun}…", partial(self._name_and_add, section, model(name=noun), ""))
        menu.addSeparator()
        add_item(menu, "A copy of a core entry…", self._copy_core)

    def _core_entries(self) -> Iterator[tuple[str, Any]]:
        """Yield the section and the entry of everything in the core pack and the bestiary."""
        for section in ENTRY_NOUNS:
            yield from ((section, entry) for entry in getattr(core(), section).values())
        yield from (("villains", each) for each in bestiary().values())

    def _copy_core(self) -> None:
        """Ask for a core entry or a bundled villain, and add a copy of it to the pack."""
        picks = [
            Pick(
                entry.name,
                SECTION_FORMS[section][0],
                getattr(entry, "summary", ""),
                partial(self._name_and_add, section, entry, entry.name),
            )
            for section, entry in self._core_entries()
        ]
        pick_one(self, "Start from a copy", "Search Brightline Core", "Copy", picks)

    def _name_and_add(self, section: str, entry: Record, suggestion: str) -> None:
        """Ask for a name, starting from `suggestion`, then add the entry under it and select it."""

        def add_and_select(name: str) -> None:
            self.list.search.clear()
            if self._models[section].append(entry.but(name=name)):
                self.list.select(_Place(section, len(getattr(self._pack, section)) - 1))
                # Otherwise keys would still go to the library, where Delete trashes the pack.
                self.list.view.setFocus()

        ask_name(
            self, f"Name the {SECTION_FORMS[section][0].lower()}", "Add", suggestion, add_and_select
        )

    def _remove_entry(self) -> None:
        """Remove the chosen entry, and say which of the pack's archetypes lose it too."""
        assert self._place
        section, at = self._place
        name = self._entry.name
        before = self._pack.archetypes
        self._models[section].removeRow(at)
        users = listed(each.name for each in self._pack.archetypes if each not in before)
        also = f", from {users} too" if users else ""
        message = f"Keeper removed {name}{also}. Heroes who have it keep it."
        self._session.navigator.say(message, undoable=True)
