"""Reports of what is spent or recovered with no roll."""

from keeper.brightline.model.traits import REST_NAMES
from keeper.brightline.play.actions import ShakeOff, SpendShine, TakeRest, UseEffect
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.text.changes import change_lines
from keeper.core.report import Report


def unrolled_reports(title: str, result: Playthrough) -> list[Report]:
    """Return a report of a rest, of Shine spent or of an effect used, and none of anything else.

    Switches and Shine gained get none, so that the roll before them keeps its offers.
    """
    action = result.action
    if not isinstance(action, ShakeOff | SpendShine | TakeRest | UseEffect):
        return []
    changes = tuple(change_lines(result.before, result.after))
    if isinstance(action, TakeRest):
        results = (action.log_note, *changes)
        begins = action.rest == "new-session"
        name = REST_NAMES[action.rest]
        return [Report("", name, story=" ".join(results), results=results, is_divider=begins)]
    who = result.before.get(action.actor).name
    return [Report(who, title, story=" ".join((f"{who}: {title}.", *changes)), results=changes)]
