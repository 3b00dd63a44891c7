"""A forecast in words."""

from collections.abc import Iterator, Sequence

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.fights import HEROES, MOST_ROUNDS, Ending
from keeper.brightline.analysis.forecast.forecast import Forecast
from keeper.brightline.play.events import Attacked, Event, InitiativeRolled, Replaced, RoundBegan
from keeper.brightline.text.stories import story_of
from keeper.core.words import counted

TACTICS: dict[Tactics, str] = {
    "spread": "Everyone attacks a foe at random",
    "focus": "Each side goes for whoever it can put out soonest",
}


def headline(forecast: Forecast) -> str:
    """Return the forecast's verdict in a few words, such as "An easy fight"."""
    if forecast.undecided >= 0.5:
        return "A stalemate"
    if forecast.verdict == "walkover":
        return "A walkover"
    article = "An" if forecast.verdict == "easy" else "A"
    return f"{article} {forecast.verdict} fight"


def summary(forecast: Forecast) -> str:
    """Say how often the heroes win, how long it takes, and how many of them go Down."""
    low, high = forecast.usual_rounds
    length = counted(high, "round") if low == high else f"{low} to {high} rounds"
    wins = round(100 * forecast.heroes_win)
    text = f"The heroes win about {counted(wins, 'time')} in 100. It usually takes {length}"
    if wins and forecast.heroes_down_in_wins:
        [(usually_down, _)] = forecast.heroes_down_in_wins.most_common(1)
        text += f", and a win most often leaves {usually_down or 'none'} of them Down"
    if undecided := round(100 * forecast.undecided):
        text += f". {undecided} in 100 are undecided after {MOST_ROUNDS} rounds"
    return f"{text}."


def method(forecast: Forecast) -> str:
    """Say how the forecast was made: how many fights, by what tactics, and what it leaves out."""
    start = "from this turn" if forecast.scene.round else "from a rested start"
    return (
        f"{forecast.fights:,} fights {start}, to within {counted(forecast.margin, 'point')}. "
        f"{TACTICS[forecast.tactics]}. No movement or cover, and no power is switched back on."
    )


def fight_log(events: Sequence[Event], ending: Ending) -> Iterator[str]:
    """Yield a line for each event of one simulated fight, and then who won."""
    for event in events:
        line = story_of(event)
        if isinstance(event, Replaced):
            line += " That is rerolled."
        if isinstance(event, RoundBegan):
            yield f"\n{line}"
        else:
            yield line if isinstance(event, Attacked | InitiativeRolled) else f"    {line}"
    if ending.winner is None:
        winner = "Nobody has won"
    else:
        winner = "The heroes win" if ending.winner == HEROES else "The villains win"
    yield f"\n{winner} after {counted(ending.rounds, 'round')}."
