"""Adding to an encounter by name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from keeper.brightline.build.building import from_archetype
from keeper.brightline.build.roles import role_blocks, usual_scale, villain_for
from keeper.brightline.content.bestiary import ready_villains
from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import ROLE_NAMES
from keeper.brightline.play.rest import take_rest
from keeper.core.identity import identity_of
from keeper.core.record import LONGEST_NAME
from keeper.core.words import dotted, in_order
from keeper.storage.library import fresh_id
from keeper.storage.summaries import Summary
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.widgets.controls import Elided, Text, allow, button
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Stepper
from keeper.ui.widgets.layout import put
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import PickList

# An x that starts a word, as in "3 Xenon", is part of the name.
_COUNT = re.compile(r"\s*(?P<count>[0-9]{1,2})(?:(?P<times>\s*[×*]|\s*[xX]\b|x)\s*|\s+)")


def _add_only_one(add: Callable[[int], bool], _count: int) -> bool:
    """Call `add` for one copy, since the number that was typed is part of the name."""
    return add(1)


class AddDialog(Dialog):
    """A searchable list of heroes, archetypes, villains and folders to add to an encounter."""

    def __init__(self, controller: EncounterController) -> None:
        super().__init__(controller.dialog_parent, "Add to the encounter", 640, 560)
        self._controller = controller
        self._blank = equipped(Hero(name="Hero"), controller.packs)
        self._count = Stepper("How many", 1, 40, 1)
        picks = list(self._picks())
        self._names = [each.name.casefold() for each in picks]
        # The count at the start of the search, if it has one.
        self._typed_count: re.Match[str] | None = None
        self.list = PickList(
            "A name, or such as 4 × Scorch Flicker",
            self._add,
            self._take_count,
            otherwise=self._picks_for_unknown_name,
        )
        self._added = Elided("", tone="good")
        self.list.offer(picks)
        self.add(self.list)
        self.foot.insertWidget(0, self._added, 100)
        put(self.foot, Text("How many"), self._count, button("Close", self.reject))
        main = self.add_main("Add", self.list.pick)
        self.list.moved.connect(lambda: allow(main, "" if self.list.current else "Nothing matches"))
        self.finished.connect(lambda: controller.roll_for_latecomers())
        self.first_focus = self.list.search

    def _take_count(self, query: str) -> str:
        """Return a search without a leading count such as "4 ×", which goes into How many.

        A number that starts a listed name, as in "8 Ball", is no count.
        """
        starts_a_name = any(name.startswith(query.lstrip().casefold()) for name in self._names)
        found = None if starts_a_name else _COUNT.match(query)
        if found:
            self._count.setValue(int(found["count"]))
        elif self._typed_count:
            self._count.setValue(1)
        self._typed_count = found
        return query[found.end() :] if found else query

    def _picks_for_unknown_name(self, name: str) -> list[Pick]:
        """Return rows that add a new villain. A bare number is offered as part of the name too."""
        picks = self._new_villain_picks(name)
        typed = self._typed_count
        if typed and not typed["times"]:
            for each in self._new_villain_picks(typed.string.strip()):
                picks.append(each._replace(value=partial(_add_only_one, each.value)))
        return picks

    def _file_picks(self, files: list[Summary]) -> Iterator[Pick]:
        """Yield a row for each file, which names its campaign. This encounter's own come first.

        A hero from elsewhere is left out if they have a file here too.
        """
        controller = self._controller
        scopes, scope = controller.session.documents.scopes, controller.files.scope
        # `scope_of` looks at the folder above a path, so a folder is given a made-up file.
        places = {
            e.path: scopes.scope_of(Path(e.path, "any") if e.is_folder else Path(e.path))
            for e in files
        }
        own = {identity_of(each) for each in files if places[each.path] == scope}
        for each in sorted(files, key=lambda e: (places[e.path] != scope, in_order(e.name))):
            place = places[each.path]
            about = dotted(each.detail, each.faction) or "Everyone in it"
            if each.category == "hero" and place != scope:
                if identity_of(each) in own:
                    continue
                if place or scope != scopes.library:
                    about = dotted(about, f"Adds a copy to {controller.files.where}")
            if place is None:
                tag = f"{each.noun} outside the library"
            elif place == scopes.library:
                tag = f"Your {each.noun.lower()}"
            else:
                tag = f"{each.noun} in {place.name}"
            yield Pick(each.title, tag, about, partial(controller.add_files, [Path(each.path)]))

    def _picks(self) -> Iterator[Pick]:
        """Yield every row: heroes, archetypes, villains, folders, and then ready-made villains."""
        controller = self._controller
        summaries_of = controller.session.documents.summaries_of
        yield from self._file_picks(summaries_of("hero"))
        catalog = self._blank.catalog
        for ref, archetype in catalog.archetypes.items():
            tag = dotted("Archetype", catalog.origin(ref))
            yield Pick(archetype.name, tag, archetype.summary, partial(self._add_archetype, ref))
        yield from self._file_picks(summaries_of(*ROLE_NAMES))
        yield from self._file_picks(summaries_of("folder"))
        for pack, villain in ready_villains(controller.packs):
            yield Pick(
                villain.name, pack or "Bestiary", villain.subtitle, partial(controller.add, villain)
            )

    def _new_villain_picks(self, name: str) -> list[Pick]:
        """Return a row for each role, which adds a new villain of that name to suit the party."""
        scales = [each.character.scale for each in self._controller.encounter.heroes]
        picks = []
        usual, *others = role_blocks().items()
        # A new name is often somebody to talk to, so Bystander is second, and needs no scrolling.
        for role, block in (usual, *sorted(others, key=lambda each: each[1].role != "bystander")):
            scale = usual_scale(max(scales, default=10), "villain", block.role)
            made = villain_for(role, scale, name[:LONGEST_NAME]).but(id=fresh_id())
            about = dotted(f"Scale {scale}", block.notes)
            picks.append(
                Pick(made.name, f"New {block.name}", about, partial(self._controller.add, made))
            )
        return picks

    def _add_archetype(self, ref: str, count: int) -> bool:
        """Add `count` heroes of that archetype, and return whether that worked.

        They have the party's highest Scale, or 10 if there is no party yet.
        """
        scale = max((e.character.scale for e in self._controller.encounter.heroes), default=10)
        hero = trimmed(from_archetype(self._blank.but(scale=scale), ref)).but(
            name=self._blank.catalog.archetypes[ref].name
        )
        return self._controller.add(take_rest(hero, "new-session"), count)

    def _add(self, pick: Pick) -> None:
        """Add as many of the picked row as were asked for, say so, and clear the search."""
        add: Callable[[int], bool] = pick.value
        before = len(self._controller.encounter.combatants)
        if add(self._count.value()):
            count = len(self._controller.encounter.combatants) - before
            added = f"{count} × {pick.name}" if count > 1 else pick.name
            self._added.say(f"You added {added}.")
        self.list.search.clear()
        self._count.setValue(1)
