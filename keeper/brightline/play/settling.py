"""An action that is being settled: what has been rolled, and what is being asked of whom.

It is a plain value, and each answer gives a new one, so that any client can show it or answer it.
"""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.engine import perform_in
from keeper.brightline.play.events import Event
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Question, QuestionKey
from keeper.brightline.play.scene import Scene
from keeper.core.dice import Ask, DieKey
from keeper.core.errors import KeeperError

# Returns a die's faces, or None if it is rolled at the table.
Roller = Callable[[Ask], tuple[int, ...] | None]


def leave_to_the_table(_: Ask) -> None:
    """Roll no die, so that somebody is asked for it."""


class Answers(NamedTuple):
    """All that has been rolled and chosen for an action."""

    faces: Mapping[DieKey, tuple[int, ...]] = MappingProxyType({})
    taken: frozenset[QuestionKey] = frozenset()
    # The choices that taking another has ruled out.
    ruled_out: frozenset[QuestionKey] = frozenset()
    # The keys of those whose rolls are between them and the GM.
    secret: frozenset[int] = frozenset()


class Settling(NamedTuple):
    """An action, played as far as its answers go."""

    before: Scene
    action: BaseAction
    answers: Answers
    # The scene and the events so far.
    now: Scene
    events: tuple[Event, ...]
    # The choices on offer. One with a `pause` is declined by the next die, and any other by Apply.
    questions: tuple[Question, ...]
    # The die that it waits for, or None once it has its result.
    wanted: Ask | None

    @property
    def result(self) -> Playthrough:
        """The action as it has been played so far, which is all of it once no die is wanted."""
        faces, taken, _, secret = self.answers
        return Playthrough(
            self.before, self.action, self.now, self.events, self.questions, faces, taken, secret
        )

    def with_die(self, faces: tuple[int, ...], roll: Roller) -> "Settling":
        """Play on with those faces for the die that is wanted. Raise KeeperError if none is."""
        if self.wanted is None:
            raise KeeperError("No die is wanted.")
        answers = self.answers._replace(faces={**self.answers.faces, self.wanted.key: faces})
        return settle(self.before, self.action, answers, roll)

    def taking(self, chosen: Question, roll: Roller) -> "Settling":
        """Play on with that choice taken. Raise KeeperError if it isn't on offer."""
        if chosen not in self.questions or chosen.why_not:
            raise KeeperError(chosen.why_not or "That is no longer on offer.")
        answers = self.answers._replace(
            taken=self.answers.taken | {chosen.key},
            ruled_out=self.answers.ruled_out | self._rivals_of(chosen),
        )
        return settle(self.before, self.action, answers, roll)

    def _rivals_of(self, chosen: Question) -> set[QuestionKey]:
        """Return the other ways to reroll one roll, or the other choices that a pause rules out.

        At a pause, those are the same fighter's, and those about the same thing.
        """
        others = [each for each in self.questions if each != chosen]
        if chosen.is_reroll:
            return {each.key for each in others if each.is_reroll and each.after == chosen.after}
        paused = [each for each in others if each.pause and chosen.pause]
        return {each.key for each in paused if each.who == chosen.who or each.pause == chosen.pause}

    def moved_to(self, scene: Scene, roll: Roller) -> "Settling":
        """Play it again in a scene that has changed, with the same dice and choices.

        Raise KeeperError, saying why, if it no longer makes sense there.
        """
        if why_not := why_overtaken(self.before, scene, self.action):
            raise KeeperError(why_not)
        return settle(scene, self.action, self.answers, roll)


def why_overtaken(before: Scene, now: Scene, action: BaseAction) -> str:
    """Return why an action that was chosen in one scene means nothing in a later one, or ""."""
    if (before.round, before.turn) != (now.round, now.turn):
        return "The turn has changed."
    for was in filter(None, map(before.find, action.actors)):
        fighter = now.find(was.key)
        if fighter is None:
            return f"{was.name} has left."
        # An action names its attack or power by its place in a list.
        for old, new in ((was.attacks, fighter.attacks), (was.sources, fighter.sources)):
            if [each.key for each in old] != [each.key for each in new]:
                return f"What {was.name} can do has changed."
    return ""


def settle(scene: Scene, action: BaseAction, answers: Answers, roll: Roller) -> Settling:
    """Play an action until it ends, or needs a die that `roll` doesn't give.

    It also stops at the die after a choice such as Interpose, which must be made without seeing
    that die. Raise KeeperError if the action has an obstacle that isn't overruled.
    """
    faces = dict(answers.faces)
    questions: list[Question] = []
    play = Progress(scene)
    playing = perform_in(play, action)
    wanted = None
    answer: Any = None
    while wanted is None:
        try:
            asked = playing.send(answer)
        except StopIteration:
            break
        if isinstance(asked, Question):
            answer = asked.key in answers.taken
            if not answer and asked.key not in answers.ruled_out:
                questions.append(asked)
        elif asked.key in faces:
            answer = faces[asked.key]
            questions = [each for each in questions if not each.pause]
        elif not any(each.pause for each in questions) and (answer := roll(asked)):
            faces[asked.key] = answer
        else:
            wanted = asked
    answers = answers._replace(faces=faces)
    return Settling(
        scene, action, answers, play.scene, tuple(play.events), tuple(questions), wanted
    )
