"""The line of the action panel that says that a player has acted, and offers the next turn."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from keeper.brightline.model.encounter import Logged
from keeper.brightline.play.engine import offer_for
from keeper.brightline.play.one_action import has_acted, is_second_standard_action
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.text.events import panel_reports
from keeper.ui.brightline.encounter.settler import Settler
from keeper.ui.widgets.controls import Text, button, show_if
from keeper.ui.widgets.layout import row
from keeper.ui.widgets.report_view import ReportView


class ActedLine(QWidget):
    """Shows once whoever is up has taken their standard action. The GM can still do anything."""

    result_changed = Signal()

    def __init__(self, settler: Settler) -> None:
        super().__init__()
        self._settler = settler
        self._text = Text(wrap=True)
        self._next_turn = button("Next turn", settler.next_turn, "primary")
        self.setLayout(row((self._text, 1), self._next_turn))
        # The round and the turn in which a phone last did something.
        self._tapped_in: object = None
        self._is_first = False
        # What whoever was up last did by phone, and the entry with which the log then ended.
        self._played: tuple[Playthrough, Logged] | None = None
        settler.phones.played.connect(self._note_result)
        self.hide()

    def _note_result(self, document: object, result: Playthrough) -> None:
        source = self._settler.source
        is_theirs = document is source.document and result.action.actor == result.before.turn
        if is_theirs and source.value.log and any(panel_reports(result.events)):
            self._played = result, source.value.log[-1]
            self.result_changed.emit()

    @property
    def result(self) -> Playthrough | None:
        """What whoever is up last did by phone in this turn, unless that has been undone."""
        if self._played is None:
            return None
        (result, entry), source = self._played, self._settler.source
        then, now = result.before, source.scene
        is_that_turn = (then.round, then.turn) == (now.round, now.turn)
        return result if is_that_turn and any(e is entry for e in source.value.log) else None

    def result_views(self) -> list[QWidget]:
        """Return a new view of that result, if there is one."""
        result = self.result
        reports = panel_reports(result.events, result) if result else ()
        return [ReportView(each, is_compact=True) for each in reports]

    def refresh(self) -> None:
        """Show or hide the line, as things now stand."""
        settler, scene = self._settler, self._settler.source.scene
        if settler.phones.is_taking_a_tap:
            self._tapped_in = scene.round, scene.turn
        acting = scene.find(scene.turn)
        is_busy = settler.waiting or settler.chosen or settler.hazards.first
        is_shown = bool(acting and has_acted(scene, acting.key) and not is_busy)
        self._text.say(f"{acting.name} has acted." if acting and is_shown else self._warning())
        # A GM who applies an action without passing the turn means it to go on.
        self._is_first = is_shown and self._tapped_in == (scene.round, scene.turn)
        show_if(self._next_turn, is_shown)
        show_if(self, bool(self.text))

    def _warning(self) -> str:
        """Return a sentence if what is being settled or set up is a second standard action."""
        waiting, chosen = self._settler.waiting, self._settler.chosen
        scene = self._settler.source.scene
        if waiting:
            action = None if waiting.earlier else waiting.plan.action
        else:
            action = chosen.action if chosen else None
        if not (action and has_acted(scene, action.actor)):
            return ""
        offer = offer_for(scene, action)
        if not (offer and is_second_standard_action(scene, offer)):
            return ""
        return f"{scene.get(action.actor).name} has acted already, so this is a second action."

    @property
    def text(self) -> str:
        return self._text.text()

    @property
    def next_step(self) -> QWidget | None:
        """Its button, if that is what Enter should press."""
        return self._next_turn if self._is_first else None
