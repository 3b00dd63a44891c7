"""A forecast in words."""

from collections.abc import Iterator, Sequence

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.fights import HEROES, MOST_ROUNDS, Ending
from keeper.brightline.analysis.forecast.forecast import Forecast
from keeper.brightline.play.events import Attacked, Event, InitiativeRolled, Replaced, RoundBegan
from keeper.brightline.text.events import report_of
from keeper.core.words import counted

TACTICS: dict[Tactics, str] = {
    "spread": "Everyone attacks a foe at random",
    "focus": "Each side goes for whoever it can put out soonest",
}


def headline(forecast: Forecast) -> str:
    if forecast.undecided >= 0.5:
        return "A stalemate"
    verdict = forecast.verdict
    return (
        "A walkover"
        if verdict == "walkover"
        else f"{'An' if verdict == 'easy' else 'A'} {verdict} fight"
    )


def summary(forecast: Forecast) -> str:
    low, high = forecast.usual_rounds
    length = counted(high, "round") if low == high else f"{low} to {high} rounds"
    wins, fallen = round(100 * forecast.heroes_win), forecast.heroes_down_in_wins.most_common(1)
    text = f"The heroes win about {counted(wins, 'time')} in 100. It usually takes {length}"
    if fallen and wins:
        text += f", and a win most often leaves {fallen[0][0] or 'none'} of them Down"
    if undecided := round(100 * forecast.undecided):
        text += f". {undecided} in 100 are undecided after {MOST_ROUNDS} rounds"
    return f"{text}."


def method(forecast: Forecast) -> str:
    start = "from this turn" if forecast.scene.round else "from a rested start"
    return (
        f"{forecast.fights:,} fights {start}, to within {counted(forecast.margin, 'point')}. "
        f"{TACTICS[forecast.tactics]}. No movement or cover, and no power is switched back on."
    )


def fight_log(events: Sequence[Event], ending: Ending) -> Iterator[str]:
    for event in events:
        report = report_of(event)
        line = report.text.partition("\n")[0] + (
            " (rerolled)" if isinstance(event, Replaced) else ""
        )
        if isinstance(event, RoundBegan):
            yield f"\n{line}"
        else:
            yield line if isinstance(event, Attacked | InitiativeRolled) else f"    {line}"
    winner = (
        "Nobody has won"
        if ending.winner is None
        else f"The {'heroes' if ending.winner == HEROES else 'villains'} win"
    )
    yield f"\n{winner} after {counted(ending.rounds, 'round')}."
