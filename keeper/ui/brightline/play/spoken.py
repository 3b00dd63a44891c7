"""What a screen reader is told of a result that hasn't been kept yet."""

from collections.abc import Iterator, Sequence

from keeper.brightline.play.events import Event, Replaced
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.questions import Question
from keeper.brightline.text.events import question_text, report_of


def spoken_steps(
    result: Playthrough, events: Sequence[Event], questions: Sequence[Question]
) -> Iterator[str]:
    """Yield a line for each thing that has happened, and then for each choice that can be taken."""
    for event in events:
        if not isinstance(event, Replaced):
            yield report_of(event, result).story
    for each in questions:
        if not each.why_not:
            yield f"On offer: {question_text(result, each)}"
