"""What is done to the whole party, each with a preview."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.traits import REST_NAMES, Rest
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import Leave, TakeRest
from keeper.brightline.play.rest import REST_SUMMARIES
from keeper.core.words import listed
from keeper.ui.brightline.encounter.handing_over import Handover, carry_out_and_tell
from keeper.ui.brightline.encounter.hero_files import HeroFiles
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.session.document import Document
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.dialog import Dialog, lines_card, preview


class Party:
    """The commands for the whole party: Wrap up, the rests and Reset."""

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
        """Yield the name of each command but Wrap up, and the function that starts it."""
        for rest, name in reversed(REST_NAMES.items()):
            yield name, partial(self.rest, rest)
        yield "Reset for another table", self.reset

    def rest(self, rest: Rest) -> None:
        """Show what that rest would change, and take it if the GM agrees."""
        self._play.confirm(REST_NAMES[rest], REST_SUMMARIES[rest], TakeRest(rest=rest))

    def reset(self) -> None:
        """Offer to put the encounter back to before the fight, handing the heroes nothing."""
        heroes = self._document.value.heroes
        changes = [f"{each.name} leaves" for each in heroes]
        if self._session.campaigns.of(self._document.path):
            changes = ["The campaign's heroes start afresh from their files"]
        changes += [
            "The villains are unharmed and hidden",
            "The turn order and the log are cleared",
        ]
        if self._document.value.board:
            changes.append("Tokens, doors and fog go back to how you prepared them")
        about = "Nothing is handed to the heroes. Wrap up first if they should keep their harm."

        def reset(*, keep_party: bool = False) -> None:
            """Reset the encounter now. The heroes leave, unless `keep_party`."""
            if self._document.apply_to_file("Reset", partial(lineup.reset, keep_party=keep_party)):
                self._screen.follow_reset(self._document)

        dialog = preview(
            self._parent, "Reset for another table", about, changes, reset, verb="Reset"
        )
        if heroes:
            dialog.add_other("Reset, and keep the party", partial(reset, keep_party=True))

    def _once_files_are_known(self, act: Callable[[], object]) -> None:
        """Call `act` once the library is read and the GM has been asked about doubtful files."""

        def ask() -> None:
            """Ask about each doubtful file, and then call `act`."""
            self._document.show_afresh()
            self._files.ask(self._parent, self._files.in_doubt(), act)

        self._session.library.when_settled(ask)

    def wrap_up(self) -> None:
        """Open the one preview that ends the scene, saves to the heroes' files and goes on."""
        from keeper.ui.brightline.encounter import going_on, wrap_up  # noqa: PLC0415

        onward = going_on.GoingOn(self._session, self._document, self._screen)
        self._once_files_are_known(
            lambda: wrap_up.WrapUpDialog(self._play, self._document, onward).present()
        )

    def remove(self, keys: Sequence[int]) -> None:
        """Take combatants out of the encounter.

        If the fight has changed a hero among them, first ask whether to write that to their file.
        """

        def remove() -> None:
            """Take the combatants out now, handing them nothing."""
            self._play.act("Remove from the encounter", Leave(targets=tuple(keys)))

        def hand_over_and_remove() -> None:
            if carry_out_and_tell(self._parent, handover):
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
