"""An action played to its end with its choices left alone, so that a result needs no click.

Taking a choice plays it again from the start, with the same dice.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from keeper.brightline.model.hero import Hero
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.engine import obstacle, perform
from keeper.brightline.play.events import Attacked, Checked, Event, Resisted
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.questions import Question, QuestionKey
from keeper.brightline.play.scene import Scene
from keeper.core.dice import DieKey, Rolling
from keeper.core.errors import KeeperError

Faces = Mapping[DieKey, tuple[int, ...]]


class Playthrough(NamedTuple):
    """An action as it was played, with all that is needed to play it again."""

    before: Scene
    action: BaseAction
    after: Scene
    events: tuple[Event, ...]
    # Those that were left alone, and are still on offer.
    questions: tuple[Question, ...]
    faces: Faces
    taken: frozenset[QuestionKey]
    # The keys of those whose rolls are between them and the GM.
    secret: frozenset[int] = frozenset()

    @property
    def is_all_secret(self) -> bool:
        """Whether those who do it roll in secret, so that what comes of it is untold too."""
        return self.secret.issuperset(self.action.actors)

    @property
    def still_open(self) -> list[Question]:
        """The choices that can be taken now that the result is known."""
        return [each for each in self.questions if not each.pause]

    def taking(self, question: Question) -> "Rolling[Playthrough]":
        """Play the action again with the same dice, and with that choice taken too."""
        taken = self.taken | {question.key}
        return play_through(self.before, self.action, self.faces, taken)

    def replayed_from(self, now: Scene) -> "Playthrough | None":
        """Return it as it would have gone with what has changed since, such as Shine gained.

        Return None if something that it changed has changed again, if it would need other dice
        or come to other totals, or if it would change anyone anew, as by putting a form back on.
        """
        after = self.after
        if (now.round, now.turn) != (after.round, after.turn) or not all(
            after.find(each.key) for each in now.fighters
        ):
            return None
        rewound = [_rewound(e, after.find(e.key), now) for e in self.before.fighters]
        if None in rewound:
            return None
        start = self.before._replace(fighters=tuple(filter(None, rewound)), rules=now.rules)
        start = start._replace(board=now.board, squares=now.squares, gone=now.gone)
        start = start._replace(acted=now.acted)
        if obstacle(start, self.action) != obstacle(self.before, self.action):
            return None
        again = _finished(play_through(start, self.action, self.faces, self.taken))
        if again is None or _totals(again.events) != _totals(self.events):
            return None
        return again if _agrees_with(again.after, now) else None


def _totals(events: Iterable[Event]) -> list[int]:
    """Return the total of every check, resistance and roll to hit among those events."""
    totals = []
    for event in events:
        if isinstance(event, Attacked):
            totals += [each.roll.total.value for each in event.results if each.roll]
        elif isinstance(event, Checked | Resisted):
            totals.append(event.roll.total.value)
    return totals


def _agrees_with(replayed: Scene, now: Scene) -> bool:
    """Return whether everyone who is in both scenes has the same status and powers in each."""
    return all(
        (each.status, _powers_and_attacks(each)) == (other.status, _powers_and_attacks(other))
        for each in now.fighters
        if (other := replayed.find(each.key)) and other is not each
    )


def _powers_and_attacks(fighter: Fighter) -> tuple[object, list[str]]:
    """Return a fighter's powers and the names of their attacks, for comparing."""
    powers = fighter.character.powers if isinstance(fighter.character, Hero) else ()
    return powers, [each.name for each in fighter.attacks]


def _rewound(before: Fighter, after: Fighter | None, scene: Scene) -> Fighter | None:
    """Return a fighter as they are in that scene, less what the action did to them.

    Return None if that can't be told apart from what has happened to them since.
    """
    now = scene.find(before.key)
    if after is None or now is None:
        # A lone sheet keeps no target who is unhurt.
        kept = after is None or (scene.lone and (before == after or not before.is_hero))
        return before if kept else None
    if before == after == now:
        return now
    if _powers_and_attacks(now) != _powers_and_attacks(after):
        return None
    if now.status.but(shine=0) != after.status.but(shine=0):
        return now if before == after else None
    if isinstance(now.character, Hero) and isinstance(before.character, Hero):
        now = replace(now, character=now.character.but(powers=before.character.powers))
    return now.with_status(before.status.more_shine(now.status.shine - after.status.shine))


def play_through(
    scene: Scene,
    action: BaseAction,
    known: Faces | None = None,
    taken: frozenset[QuestionKey] = frozenset(),
) -> Rolling[Playthrough]:
    """Play an action, asking only for dice that aren't `known` and taking only those choices.

    `taken` has the keys of the choices to take. It yields a request for each die, and returns the
    Playthrough. Raise KeeperError if the action has an obstacle that isn't overruled.
    """
    faces = dict(known or {})
    questions: list[Question] = []
    playing = perform(scene, action)
    answer: Any = None
    while True:
        try:
            wanted = playing.send(answer)
        except StopIteration as end:
            after, events = end.value
            return Playthrough(
                before=scene,
                action=action,
                after=after,
                events=tuple(events),
                questions=tuple(questions),
                faces=faces,
                taken=taken,
            )
        if isinstance(wanted, Question):
            answer = wanted.key in taken
            if not answer:
                questions.append(wanted)
        else:
            if wanted.key not in faces:
                faces[wanted.key] = yield wanted
            answer = faces[wanted.key]


def _finished(rolling: Rolling[Playthrough]) -> Playthrough | None:
    """Return the result of a playthrough, or None if it asks for a die."""
    try:
        next(rolling)
    except StopIteration as end:
        result: Playthrough = end.value
        return result
    return None


def without_dice(scene: Scene, action: BaseAction, known: Faces | None = None) -> Playthrough:
    """Play an action that rolls nothing but `known` dice, such as a rest.

    Raise KeeperError if it needs another die, or has an obstacle that isn't overruled.
    """
    if (result := _finished(play_through(scene, action, known))) is None:
        raise KeeperError("That needs a roll.")
    return result


def with_dice(rolling: Rolling[Playthrough], face: Callable[[], int]) -> Playthrough:
    """Finish a playthrough, calling `face` for each die."""
    try:
        next(rolling)
        while True:
            rolling.send((face(),))
    except StopIteration as end:
        result: Playthrough = end.value
        return result


def with_every_die(face: int, scene: Scene, action: BaseAction) -> Playthrough:
    """Try an action with every die showing that face, to see what could come of it."""
    return with_dice(play_through(scene, action), lambda: face)
