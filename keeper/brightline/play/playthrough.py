"""An action played to its end with its choices left alone, so that a result needs no click.

Taking a choice plays it again from the start, with the same dice.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from keeper.brightline.model.hero import Hero
from keeper.brightline.play.actions import Action, Question
from keeper.brightline.play.engine import obstacle, perform
from keeper.brightline.play.events import Event
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene
from keeper.core.dice import Ask, Rolling
from keeper.core.errors import KeeperError


class Playthrough(NamedTuple):
    before: Scene
    action: Action
    after: Scene
    events: tuple[Event, ...]
    # Those that were left alone, and are still on offer.
    questions: tuple[Question, ...]
    faces: Mapping[tuple[str, int], tuple[int, ...]]
    taken: frozenset[tuple[object, ...]]

    def taking(self, question: Question) -> "Rolling[Playthrough]":
        return play_through(self.before, self.action, self.faces, self.taken | {question.key})

    def replayed_from(self, now: Scene) -> "Playthrough | None":
        """As it would have gone with what has changed since, such as Shine that has been gained.

        None if something that it changed has changed again, or if it would need other dice.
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
        if obstacle(start, self.action) != obstacle(self.before, self.action):
            return None
        return _finished(play_through(start, self.action, self.faces, self.taken))


def _in_play(fighter: Fighter) -> tuple[object, ...]:
    powers = fighter.character.powers if isinstance(fighter.character, Hero) else ()
    return fighter.status.but(shine=0), powers, [each.name for each in fighter.attacks]


def _rewound(before: Fighter, after: Fighter | None, scene: Scene) -> Fighter | None:
    """As they are in that scene, less what the action did to them."""
    now = scene.find(before.key)
    if after is None or now is None:
        # A lone sheet keeps no target who is unhurt.
        kept = after is None or (scene.lone and (before == after or not before.is_hero))
        return before if kept else None
    if _in_play(now) != _in_play(after):
        return now if before == after and _in_play(now)[1:] == _in_play(after)[1:] else None
    if isinstance(now.character, Hero) and isinstance(before.character, Hero):
        now = replace(now, character=now.character.but(powers=before.character.powers))
    return now.with_status(before.status.more_shine(now.status.shine - after.status.shine))


def play_through(
    scene: Scene,
    action: Action,
    known: Mapping[tuple[str, int], tuple[int, ...]] | None = None,
    taken: frozenset[tuple[object, ...]] = frozenset(),
) -> Rolling[Playthrough]:
    faces, questions = dict(known or {}), list[Question]()
    asked: Counter[str] = Counter()
    playing = perform(scene, action)
    answer: Any = None
    while True:
        try:
            wanted = playing.send(answer)
        except StopIteration as end:
            after, events = end.value
            return Playthrough(scene, action, after, tuple(events), tuple(questions), faces, taken)
        if isinstance(wanted, Question):
            if not (answer := wanted.key in taken):
                questions.append(wanted)
        else:
            asked[wanted.label] += 1
            if (key := (wanted.label, asked[wanted.label])) not in faces:
                faces[key] = yield wanted
            answer = faces[key]


def _finished(rolling: Rolling[Playthrough]) -> Playthrough | None:
    """None if it asks for a die."""
    try:
        next(rolling)
    except StopIteration as end:
        result: Playthrough = end.value
        return result
    return None


def without_dice(scene: Scene, action: Action) -> Playthrough:
    """For an action that rolls nothing, such as a rest."""
    if (result := _finished(play_through(scene, action))) is None:
        raise KeeperError("That needs a roll.")
    return result


def with_dice(rolling: Rolling[Playthrough], face: Callable[[], int]) -> Playthrough:
    try:
        next(rolling)
        while True:
            rolling.send((face(),))
    except StopIteration as end:
        result: Playthrough = end.value
        return result


def with_every_die(face: int, scene: Scene, action: Action) -> Playthrough:
    """A trial run, to see what would be rolled and what could come of it."""
    return with_dice(play_through(scene, action), lambda: face)


def dice_wanted(
    scene: Scene,
    action: Action,
    faces: dict[tuple[str, int], tuple[int, ...]],
    taken: frozenset[tuple[object, ...]],
    roll: Callable[[Ask], tuple[int, ...] | None],
) -> dict[tuple[str, int], Ask]:
    """The real dice that can be rolled now, all at once. `roll` gives None for those.

    Any other die that comes first is rolled, and added to `faces`.
    """
    wanted: dict[tuple[str, int], Ask] = {}
    playing = play_through(scene, action, faces, taken)
    with suppress(StopIteration):
        ask = next(playing)
        while True:
            keys = ((ask.label, n) for n in count(1))
            key = next(each for each in keys if each not in faces and each not in wanted)
            if rolled := roll(ask):
                faces[key] = rolled
            else:
                # Their first die may change what is added to a second, so no total will do.
                again = any(each.who == ask.who for each in wanted.values())
                wanted[key] = replace(ask, adds=None) if again else ask
                if ask.decides:
                    break
            ask = playing.send(rolled or (20,))
    return wanted
