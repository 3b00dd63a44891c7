"""The rows of Roll Initiative, as the players' phones fill them in."""

from collections.abc import Callable

from keeper.brightline.play.actions import RollInitiative
from keeper.brightline.play.checks import Roll
from keeper.brightline.play.events import InitiativeRolled
from keeper.brightline.play.looking_ahead import Outlook, Step
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.settling import Answers
from keeper.core.dice import Ask, DieKey
from keeper.core.words import number
from keeper.ui.widgets.real_dice import RealDiceDialog


class InitiativeRows:
    def __init__(self, scene: Scene, dialog: RealDiceDialog) -> None:
        self._scene = scene
        self._rows = {each.ask.key: each for each in dialog.rows}
        self._faces: dict[DieKey, tuple[int, ...]] = {}
        self.secret: set[int] = set()

    def _event(self, ask: Ask, face: int) -> InitiativeRolled:
        assert ask.who is not None
        fighter = self._scene.get(ask.who)
        return InitiativeRolled(fighter.participant, Roll(face, fighter.initiative).total)

    @property
    def outlook(self) -> Outlook:
        asks = [each.ask for each in self._rows.values()]
        steps = [Step(e, event=self._event(e, 1)) for e in asks if e.key not in self._faces]
        events = [self._event(e, self._faces[e.key][0]) for e in asks if e.key in self._faces]
        action = RollInitiative(rollers=tuple(each.who for each in asks if each.who is not None))
        answers = Answers(dict(self._faces), secret=frozenset(self.secret))
        return Outlook(action, answers, tuple(steps), tuple(events), self._scene, self._scene)

    @property
    def typed(self) -> list[DieKey]:
        """The dice that have something in their rows."""
        return [key for key, row in self._rows.items() if not row.is_empty]

    def give_die(self, ask: Ask, faces: tuple[int, ...], is_secret: bool) -> None:
        """Put a phone's die in its row."""
        self._faces[ask.key] = faces
        if is_secret and ask.who is not None:
            self.secret.add(ask.who)
        total = number(self._event(ask, faces[0]).total.value)
        row = self._rows[ask.key]
        row.remark(f"Rolled {total} on their phone{', in secret' if is_secret else ''}")
        row.fix_at(faces)

    def show_waiting(self, line_for: Callable[[DieKey], str]) -> None:
        """Say in each row that no phone has filled in how its question stands."""
        for key, row in self._rows.items():
            if key not in self._faces:
                row.remark(line_for(key))
