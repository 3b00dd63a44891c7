"""What the action panel shows of an action that has been rolled for, and hasn't been kept."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from keeper.brightline.play.action_parts import TargetedAction
from keeper.brightline.play.engine import targets_left_out
from keeper.brightline.play.events import Attacked
from keeper.brightline.text.events import report_of
from keeper.core.words import listed
from keeper.ui.brightline.encounter.action_steps import (
    DieStep,
    outcome_of,
    steps_of,
)
from keeper.ui.brightline.encounter.phone_lines import PhoneLines
from keeper.ui.brightline.encounter.settler import Settler, Waiting
from keeper.ui.brightline.encounter.step_list import StepList
from keeper.ui.widgets.controls import Text, button, show_if, wide
from keeper.ui.widgets.layout import Part, row

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

ROLL_THE_REST = "Keeper rolls every die that is left, and nobody Interposes. Or press R"


class WaitingView(NamedTuple):
    so_far: StepList
    # What scrolls with the steps so far, and what stays in sight below them.
    body: list[Part]
    foot: list[Part]
    die: DieStep | None
    next_step: QWidget
    # What it will change, once no die is wanted.
    summary: str


def title_of(waiting: Waiting) -> str:
    """Return a waiting action's name, with its first few targets."""
    settling = waiting.settling
    attacks = (each for each in settling.events if isinstance(each, Attacked))
    attacked = {each.target.key for attack in attacks for each in attack.results if each.target}
    left_out = set(targets_left_out(settling.before, settling.action)) - attacked
    whom = [settling.before.get(key).name for key in _targets_of(waiting) if key not in left_out]
    names = listed([*whom[:3], f"{len(whom) - 3} more"] if whom[4:] else whom)
    return f"{waiting.plan.title} at {names}" if names else waiting.plan.title


def _targets_of(waiting: Waiting) -> Sequence[int]:
    action = waiting.settling.action
    return action.targets if isinstance(action, TargetedAction) else ()


def waiting_view(
    settler: Settler, waiting: Waiting, earlier: DieStep | None, *, can_wait: bool
) -> WaitingView:
    """Return the steps so far, and then the die that is wanted or else the result.

    A new die carries on from the `earlier` one, which is on show until now.
    """
    settling = waiting.settling
    asker, wanted = settler.phones.asker, settling.wanted
    so_far = StepList(list(steps_of(settling, settler.take)), can_wait=can_wait)
    early = asker.early_rolls(waiting.plan, settling)
    stories = [Text(report_of(each, settling.result).story, wrap=True) for each in early]
    lines = partial(asker.lines, waiting.plan, wanted.key if wanted else None)
    phones = PhoneLines(settler.phones, lines)
    notes = [Text(waiting.note, "small", "muted", wrap=True)] if waiting.note else []
    cancel = button("Cancel", settler.cancel, tip="Nothing lands. Or press Esc")
    if wanted:
        die = DieStep(settling, settler.give_die, phones)
        die.typing.connect(partial(asker.note_typing, waiting.plan))
        die.rest_wanted.connect(settler.roll_the_rest)
        next_step = die.carry_on_from(earlier)
        rest = button("Roll all the rest", settler.roll_the_rest, "link", tip=ROLL_THE_REST)
        show_if(rest, max(len(settling.action.actors), len(_targets_of(waiting))) > 1)
        foot: list[Part] = [*notes, row(cancel, None, rest)]
        return WaitingView(so_far, [*stories, die], foot, die, next_step, "")
    outcome = outcome_of(settling, settler.leave_also)
    *others, main = _endings(settler, is_change=outcome.is_change)
    foot = [*notes, *outcome.pinned, phones, row(cancel, *others, (main, 1), gap=5)]
    return WaitingView(so_far, [*stories, *outcome.scrolling], foot, None, main, outcome.summary)


def _endings(settler: Settler, *, is_change: bool) -> list[QWidget]:
    """Return the buttons that keep the result, with the main one last."""
    alone = "Apply" if is_change else "Done"
    if not settler.ends_the_turn:
        return [wide(button(alone, settler.apply, "primary"))]
    main = wide(
        button("Apply, next turn" if is_change else "Next turn", settler.next_turn, "primary")
    )
    return [button(alone, settler.apply, tip="The turn goes on"), main]
