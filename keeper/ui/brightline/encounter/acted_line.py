"""The line of the action panel that says that a player has acted, and offers the next turn."""

from PySide6.QtWidgets import QWidget

from keeper.brightline.play.one_action import has_acted
from keeper.ui.brightline.encounter.settler import Settler
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.layout import row


class ActedLine(QWidget):
    """Shows once whoever is up has taken their standard action. The GM can still do anything."""

    def __init__(self, settler: Settler) -> None:
        super().__init__()
        self._settler = settler
        self._text = Text(wrap=True)
        self._next_turn = button("Next turn", settler.next_turn, "primary")
        self.setLayout(row((self._text, 1), self._next_turn))
        # The round and the turn in which a phone last did something.
        self._tapped_in: object = None
        self._is_first = False
        self.hide()

    def refresh(self) -> None:
        """Show or hide the line, as things now stand."""
        settler, scene = self._settler, self._settler.source.scene
        if settler.phones.is_taking_a_tap:
            self._tapped_in = scene.round, scene.turn
        acting = scene.find(scene.turn)
        is_busy = settler.waiting or settler.chosen or settler.hazards.first
        is_shown = bool(acting and has_acted(scene, acting.key) and not is_busy)
        self._text.say(f"{acting.name} has acted." if acting and is_shown else "")
        # A GM who applies an action without passing the turn means it to go on.
        self._is_first = is_shown and self._tapped_in == (scene.round, scene.turn)
        show_if(self, is_shown)

    @property
    def text(self) -> str:
        return self._text.text()

    @property
    def next_step(self) -> QWidget | None:
        """Its button, if that is what Enter should press."""
        return self._next_turn if self._is_first else None
