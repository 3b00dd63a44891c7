"""What is done to the whole party, each with a preview."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.traits import REST_NAMES, Rest
from keeper.brightline.play import holding, lineup
from keeper.brightline.play.actions import EndScene, Leave, TakeRest
from keeper.brightline.play.rest import REST_SUMMARIES
from keeper.core.errors import KeeperError
from keeper.core.record import LONGEST_NAME
from keeper.core.words import dotted, listed
from keeper.storage.library import fresh_id, home_folder
from keeper.ui.brightline.encounter.handing_over import Handover
from keeper.ui.brightline.encounter.hero_files import HeroFiles
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.ending_scene import KeepTicks
from keeper.ui.session.document import Document
from keeper.ui.widgets.controls import Text, allow
from keeper.ui.widgets.dialog import Dialog, ask_name, lines_card, preview, tell
from keeper.ui.widgets.fields import Stepper, line_field
from keeper.ui.widgets.layout import labelled, scrolling_card
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import pick_one


class Party:
    """The Party menu's commands, such as Wrap up, the rests and going on to another encounter."""

    def __init__(
        self, play: PlayController, document: Document[Encounter], screen: PlayerScreen
    ) -> None:
        self._play = play
        self._parent = play.dialog_parent
        self._session = play.session
        self._document = document
        self._screen = screen
        self._files = HeroFiles(self._session, document)

    def actions(self) -> Iterator[tuple[str, Callable[[], object]]]:
        """Yield the name of each command, and the function that starts it."""
        yield "Wrap up", self.wrap_up
        yield "End scene", self.end_scene
        for rest, name in reversed(REST_NAMES.items()):
            yield name, partial(self.rest, rest)
        yield "Write status back to heroes", self.write_back
        yield "Go on to the next encounter", self.go_on
        yield "Reset for another table", self.reset

    def end_scene(self) -> None:
        """Show what ending the scene would change, and end it if the GM agrees."""
        order = ["The turn order is put away"] if self._document.value.round else []
        self._play.end_scene(EndScene(), *order)

    def rest(self, rest: Rest) -> None:
        """Show what that rest would change, and take it if the GM agrees."""
        self._play.confirm(REST_NAMES[rest], REST_SUMMARIES[rest], TakeRest(rest=rest))

    def reset(self) -> None:
        """Offer to put the encounter back to before the fight, handing the heroes nothing."""
        heroes = self._document.value.heroes
        changes = [f"{each.name} leaves" for each in heroes]
        changes += [
            "The villains are unharmed and hidden",
            "The turn order and the log are cleared",
        ]
        about = "Nothing is handed to the heroes. Wrap up first if they should keep their harm."

        def reset(*, keep_party: bool = False) -> None:
            """Reset the encounter now. The heroes leave, unless `keep_party`."""
            self._document.apply_to_file("Reset", partial(lineup.reset, keep_party=keep_party))

        dialog = preview(
            self._parent, "Reset for another table", about, changes, reset, verb="Reset"
        )
        if heroes:
            dialog.add_other("Reset, and keep the party", partial(reset, keep_party=True))

    def _carry_out(self, handover: Handover) -> bool:
        """Carry out a handover, show any faults, and return whether there were none."""
        if faults := handover.carry_out():
            again = "Do it again once that is mended. Nobody is given anything twice."
            tell(self._parent, "Not every hero's file was written", *faults, again)
        return not faults

    def _once_files_are_known(self, act: Callable[[], object]) -> None:
        """Call `act` once the library is read and the GM has been asked about doubtful files."""

        def ask() -> None:
            """Ask about each doubtful file, and then call `act`."""
            self._document.show_afresh()
            self._files.ask(self._parent, self._files.in_doubt(), act)

        self._session.library.when_settled(ask)

    def write_back(self) -> None:
        """Offer to write the heroes' status to their files, without ending the fight."""
        self._once_files_are_known(self._preview_write_back)

    def _preview_write_back(self) -> None:
        """Show what writing back would change, and write it if the GM agrees."""
        handover = Handover(self._session, self._document, wraps_up=False)
        about = f"Each hero's file in {self._files.where} takes their harm, Shine and switches."
        write = partial(self._carry_out, handover)
        title = "Write status back to heroes"
        preview(self._parent, title, about, handover.preview(), write, verb="Write")

    def wrap_up(self) -> None:
        """End the scene, hand the heroes their outcome and award points, with one preview."""
        self._once_files_are_known(self._preview_wrap_up)

    def _preview_wrap_up(self) -> None:
        """Open the Wrap up dialog, which asks for points and lists what will change."""
        dialog = Dialog(self._parent, "Wrap up", 520, 480)
        changes = Text(wrap=True)
        ticks = KeepTicks(self._play.scene)
        if self._document.value.wrapped_up:
            ticks.hide()
        points = Stepper("Points for each hero", 0, 999)
        why = line_field("For", "For their log, which players see", most=LONGEST_NAME)

        def handover() -> Handover:
            """Return the Wrap up with the points, note and ticks that are now in the dialog."""
            return Handover(
                self._session,
                self._document,
                wraps_up=True,
                points=points.value(),
                note=why.text(),
                keep=ticks.kept,
            )

        def show_changes() -> None:
            """List what Wrap up would change, or say why it can't be done."""
            scene = [] if self._document.value.wrapped_up else ["The scene ends"]
            try:
                changes.say("\n".join([*scene, *handover().preview()]) or "Nothing will change.")
                allow(main, "")
            except KeeperError as error:
                changes.say(str(error))
                allow(main, str(error))

        about = (
            f"This saves the fight's harm and Shine to the heroes' files in {self._files.where}."
        )
        dialog.add(
            Text(about, tone="muted", wrap=True),
            labelled(points, why),
            (scrolling_card(ticks, changes), 1),
        )
        main = dialog.add_buttons("Wrap up", lambda: self._carry_out(handover()))
        points.valueChanged.connect(show_changes)
        ticks.changed.connect(show_changes)
        show_changes()
        dialog.present(points)

    def remove(self, keys: Sequence[int]) -> None:
        """Take combatants out of the encounter.

        If the fight has changed a hero among them, first ask whether to write that to their file.
        """

        def remove() -> None:
            """Take the combatants out now, handing them nothing."""
            self._play.act("Remove from the encounter", Leave(targets=tuple(keys)))

        def hand_over_and_remove() -> None:
            if self._carry_out(handover):
                remove()

        held = [key for key in self._files.found() if key in keys]
        handover = Handover(self._session, self._document, wraps_up=False, keys=held)
        if changes := handover.preview():
            names = listed(self._document.value.get(key).name for key in held)
            dialog = Dialog(self._parent, f"Remove {names}", 520)
            about = "This fight has changed them, and their files don't have that yet."
            dialog.add(Text(about, tone="muted", wrap=True), lines_card(changes))
            dialog.add_other("Forget it", remove)
            dialog.add_buttons("Keep it, and remove", hand_over_and_remove)
            dialog.present()
        elif keys:
            remove()

    def _with_the_party(self, there: Encounter, at: Path) -> Encounter:
        """Return the encounter `there`, whose file is `at`, with this one's heroes as they stand.

        While the player view is on, those who were waiting there are hidden.
        """
        here, scopes = self._document.value, self._session.documents.scopes
        for key, (file, hero) in self._files.found().items():
            here = here.replacing(here.get(key).but(file=scopes.reference_to(file, hero, at)))
        # The player view must not show who is waiting there before the GM has looked.
        waiting = lineup.with_others_hidden(there) if self._screen.is_on else there
        arrived = lineup.carry_party(here, waiting)
        return holding.started(arrived, arrived, fresh_id) if here.holds_heroes else arrived

    def _show_next_encounter(self, there: Document[Encounter]) -> None:
        """Show that encounter's page, and put it on the player view if that is on."""
        if self._screen.is_on:
            self._screen.show(there, agreed=True)
        self._session.navigator.show(there)

    def _go_to_new(self, name: str) -> None:
        """Create an encounter of that name with the party in it, and show it."""
        library, path = self._session.library, self._document.path
        there = Encounter(name=name, id=fresh_id())
        is_kept = library.folder_beside(path) or self._files.scope != library.root
        folder = path.parent if is_kept else home_folder(library.root, there)
        there = self._with_the_party(there, folder / path.name)
        self._show_next_encounter(self._session.documents.create(there, folder))

    def _go_to(self, path: Path) -> None:
        """Bring the party into the encounter at that path, and show it."""
        try:
            there = self._session.documents.open(path)
        except KeeperError as error:
            tell(self._parent, "Can't open that", str(error))
            return

        def with_the_party(stored: Encounter) -> Encounter:
            """Return what the other encounter's file holds once the party has arrived."""
            return holding.with_earlier_state(self._with_the_party(there.value, path), stored)

        there.apply_to_file("The party arrives", with_the_party)
        self._show_next_encounter(there)

    def go_on(self) -> None:
        """Ask which encounter the party goes on to, and take them there with their harm."""
        documents = self._session.documents
        if not self._document.value.heroes:
            self._session.navigator.say("There are no heroes here yet.")
            return

        def ask_for_name() -> None:
            ask_name(self._parent, "New encounter", "Create", "", self._go_to_new)

        picks = [Pick("A new encounter", "", "The party goes with its harm", ask_for_name)]
        for each in documents.summaries_of("encounter"):
            path = Path(each.path)
            if (
                path != self._document.path
                and documents.scopes.scope_for(path) == self._files.scope
            ):
                about = dotted(f"In {self._files.where}", each.detail)
                picks.append(Pick(each.title, "", about, partial(self._go_to, path)))
        pick_one(self._parent, "Go on to", "Search encounters", "Go", picks)
