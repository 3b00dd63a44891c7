"""What the Powers card can do to powers and boxes. Each change to the hero is one undo step."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from keeper.brightline.build import boxes, building
from keeper.brightline.build.boxes import LOOSE, Box
from keeper.brightline.build.powers import built
from keeper.brightline.model.hero import Hero
from keeper.core.words import counted
from keeper.ui.brightline.builder.box_view import Node
from keeper.ui.brightline.builder.hero_editor import HeroEditor


class BoxEdits(QObject):
    """Edits a hero's boxes, and remembers those with no powers, which a hero can't hold."""

    # An empty box has come, gone or changed.
    changed = Signal()
    # A sentence about something that was taken away, and that Undo brings back.
    removed = Signal(str)
    # The name of an edit to an empty box, which the hero's Undo can't know of, and its reversal.
    empty_box_changed = Signal(str, object)

    def __init__(self, parent: QObject, editor: HeroEditor) -> None:
        super().__init__(parent)
        self.editor = editor
        # The boxes that were made empty, which show again whenever they have no powers.
        self.kept: list[Box] = []
        # The keys of the empty forms whose Gadget is ticked.
        self.gadget_forms: set[str] = set()

    @property
    def _hero(self) -> Hero:
        return self.editor.draft.value

    def _names(self, places: Sequence[int]) -> str:
        """Return the name of one power, or the number of several."""
        if len(places) == 1:
            return built(self._hero.powers[places[0]], self._hero.catalog).name
        return counted(len(places), "power")

    def _offer_undo(self, text: str) -> None:
        """Offer an undo step that puts the empty boxes back as they are now."""
        kept, gadget_forms = list(self.kept), set(self.gadget_forms)

        def take_back() -> None:
            self.kept, self.gadget_forms = kept, gadget_forms
            self.changed.emit()

        self.empty_box_changed.emit(text, take_back)

    def _replace_kept(self, old: Box, new: Box) -> None:
        """Swap a remembered box for another, or with `LOOSE` forget it. Its suites follow it."""
        kept = []
        for box in self.kept:
            if box.key == old.key:
                kept.append(new)
            elif not old.suite and box.outer.key == old.key:
                kept.append(new._replace(suite=box.suite))
            else:
                kept.append(box)
        self.kept = [each for each in kept if each != LOOSE]
        if not old.suite and old.key[0] in self.gadget_forms:
            self.gadget_forms = self.gadget_forms - {old.key[0]} | {new.key[0]} - {""}
        self.changed.emit()

    def _with_promised_gadgets(self, box: Box, edit: Callable[[Hero], Hero], hero: Hero) -> Hero:
        """Make an edit. If it gives a ticked, empty form its first powers, they become Gadgets."""
        form = Box(box.form)
        is_promised = form.key[0] in self.gadget_forms and not form.members(hero)
        hero = edit(hero)
        return boxes.set_gadgets(hero, form.members(hero), True) if is_promised else hero

    def _apply_move(self, text: str, edit: Callable[[Hero], Hero]) -> bool:
        """Make an edit, say which powers lost Gadget by it, and return whether it was accepted."""
        before = self._hero
        is_accepted = self.editor.apply(text, edit)
        if lost := boxes.lost_gadgets(before, self._hero):
            self.removed.emit(" ".join(lost))
        return is_accepted

    def add(self, box: Box, places: Sequence[int]) -> Box:
        """Make a box round those powers, or an empty one, and return it with its own name."""
        box = boxes.with_free_name(self._hero, box, self.kept)
        if places:
            box = boxes.box_round(self._hero, places, box)
            self._apply_move(f"New {box.noun}", lambda h: boxes.gather_in_box(h, places, box))
        else:
            self._offer_undo(f"New {box.noun}")
            self.kept.append(box)
            self.changed.emit()
        return box

    def move(
        self, places: Sequence[int], box: Box, before: int | None, *, keep_suites: bool = False
    ) -> bool:
        """Move powers to a box, and return whether that was accepted."""

        def moved(hero: Hero) -> Hero:
            return boxes.move_powers(hero, places, box, before, keep_suites=keep_suites)

        text = f"Move {self._names(places)}"
        return self._apply_move(text, lambda h: self._with_promised_gadgets(box, moved, h))

    def move_box(self, node: Node, box: Box, before: int | None) -> None:
        """Move a form among the others, or a suite to that box."""
        places = node.places
        if not node.box.suite:
            text = f"Move {node.box.name}"
            self.editor.apply(text, lambda hero: boxes.reorder_powers(hero, places, LOOSE, before))
        elif not places or self.move(places, box, before, keep_suites=True):
            self._replace_kept(node.box, box._replace(suite=node.box.suite))

    def rename(self, box: Box, name: str, run: str, *, is_final: bool) -> None:
        """Rename a box. A name that is in use is refused, with the reason if it `is_final`.

        Renamings in a row with the same `run` are undone together.
        """
        if not is_final and boxes.is_name_taken(self._hero, box.called(name), self.kept):
            return

        def renamed(hero: Hero) -> Hero:
            boxes.check_name(hero, box, name, self.kept)
            return boxes.rename_box(hero, box, name)

        if self.editor.draft.apply(f"Rename {box.noun}", renamed, run):
            new = box.called(name)
            self._replace_kept(box, new)
            # A box with powers is forgotten, or undoing this would show it under both names.
            if new in self.kept and new.members(self._hero):
                self.kept.remove(new)

    def dissolve(self, box: Box) -> None:
        """Take a box away, and keep its powers."""
        has_powers = bool(box.members(self._hero))
        text = f"Dissolve {box.name}"
        if not has_powers:
            self._offer_undo(text)
        self._replace_kept(box, LOOSE)
        if has_powers and self.editor.apply(text, lambda hero: boxes.dissolve_box(hero, box)):
            paid = "now cost build points" if box.noun == "loadout" else "are still here"
            self.removed.emit(f"Keeper dissolved {box.name}. Its powers {paid}.")

    def set_gadget(self, box: Box, wanted: bool) -> None:
        """Make all of a form a Gadget, or none of it."""
        places = box.members(self._hero)
        text = f"Gadget for {'all' if wanted else 'none'} of {box.name}"
        if not places:
            self._offer_undo(text)
        self.gadget_forms.discard(box.key[0])
        if places:
            self.editor.apply(text, lambda hero: boxes.set_gadgets(hero, places, wanted))
        elif wanted:
            self.gadget_forms.add(box.key[0])
        self.changed.emit()

    def remove(self, places: Sequence[int]) -> None:
        """Remove those powers from the hero."""

        def without(hero: Hero) -> Hero:
            for at in sorted(places, reverse=True):
                hero = building.remove_power(hero, at)
            return hero

        names = self._names(places)
        if self.editor.apply(f"Remove {names}", without):
            self.removed.emit(f"Keeper removed {names}.")

    def adding_to(self, box: Box) -> HeroEditor:
        """Return an editor whose new powers join that box, unless they come in their own form."""

        def with_new_powers_boxed(before: Hero, after: Hero) -> Hero:
            added = range(len(before.powers), len(after.powers))
            places = [at for at in added if not after.powers[at].form_key]
            if not places:
                return after
            return self._with_promised_gadgets(
                box, lambda hero: boxes.move_powers(hero, places, box), after
            )

        return _FinishingEditor(self.editor, with_new_powers_boxed)


class _FinishingEditor(HeroEditor):
    """An editor that passes the hero before and after each edit to `finish`, in the same step."""

    def __init__(self, editor: HeroEditor, finish: Callable[[Hero, Hero], Hero]) -> None:
        super().__init__(editor.draft, editor.packs)
        self._finish = finish

    def apply(self, text: str, edit: Callable[[Hero], Hero]) -> bool:
        return super().apply(text, lambda hero: self._finish(hero, edit(hero)))
