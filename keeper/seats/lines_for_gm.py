"""Telling the GM how the phones' questions stand, with one sentence for all who stand alike."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from keeper.core.words import listed

State = Literal["roll passed", "gone", "deciding", "declined", "choice passed", "rolling"]

# Each state's sentence for one, and for several.
_SENTENCES: dict[State, tuple[str, str]] = {
    "roll passed": (
        "{whose} phone hasn't answered, so the roll is yours.",
        "{whose} phones haven't answered, so the rolls are yours.",
    ),
    "gone": ("{whose} phone has gone.", "{whose} phones have gone."),
    "deciding": ("{who} is deciding about {topic}…", "{who} are deciding about {topic}…"),
    "declined": ("{who} says no to {topic}.", "{who} say no to {topic}."),
    "choice passed": (
        "{whose} phone hasn't answered about {topic}.",
        "{whose} phones haven't answered about {topic}.",
    ),
    "rolling": ("Waiting for {whose} phone…", "Waiting for {whose} phones…"),
}


class Standing(NamedTuple):
    """How one question to a hero's phone stands."""

    name: str
    state: State
    # What a choice is about, such as "Shine".
    topic: str = ""


def lines_about(standings: Iterable[Standing]) -> list[str]:
    """Return a sentence for each state and topic, with the dice that phones still have last."""
    alike: dict[tuple[State, str], list[str]] = {}
    for each in sorted(dict.fromkeys(standings), key=lambda each: each.state == "rolling"):
        alike.setdefault((each.state, each.topic), []).append(each.name)
    lines = []
    for (state, topic), names in alike.items():
        for_one, for_several = _SENTENCES[state]
        sentence = for_several if len(names) > 1 else for_one
        whose = listed(f"{name}'s" for name in names)
        lines.append(sentence.format(who=listed(names), whose=whose, topic=topic))
    return lines
