"""A forecast in words."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.fights import HEROES, MOST_ROUNDS, Ending
from keeper.brightline.analysis.forecast.forecast import Forecast
from keeper.brightline.analysis.forecast.verdicts import LENGTHS, Length, Verdict
from keeper.brightline.play.checks import Roll
from keeper.brightline.play.events import (
    ActionTaken,
    Attacked,
    Event,
    Replaced,
    Resisted,
    RoundBegan,
    Spared,
)
from keeper.brightline.text.stories import story_of
from keeper.core.total import Total
from keeper.core.words import counted

TACTICS: dict[Tactics, str] = {
    "sensible": "Both sides play well",
    "spread": "Everyone attacks a foe at random",
    "focus": "Each side goes for whoever it can put out soonest",
}
VERDICT_NAMES: dict[Verdict, str] = {
    "walkover": "A walkover",
    "easy": "An easy fight",
    "fair": "A fair fight",
    "hard": "A hard fight",
    "desperate": "A desperate fight",
    "stalemate": "A stalemate",
}
# With a gap of this much between careless and chosen tactics, how the table plays matters.
PLAY_MATTERS = 0.1
WITH_SPREAD = "With spread tactics (everyone attacks at random)"


class Outcomes(NamedTuple):
    """How the fights ended, in whole percentages. The words and the bar both show these."""

    nobody_down: int
    someone_down: int
    lost: int
    undecided: int


def outcomes(forecast: Forecast) -> Outcomes:
    """Return how the fights ended, rounded so that the wins add up and the whole makes 100."""
    wins, clean = _in_100(forecast.heroes_win), _in_100(forecast.nobody_down)
    undecided = min(100 - wins, _in_100(forecast.undecided))
    return Outcomes(clean, wins - clean, 100 - wins - undecided, undecided)


def _in_100(share: float) -> int:
    """Return a share as a whole percentage, rounded as it is for the verdict."""
    return round(100 * round(share, 2))


def _rounds(forecast: Forecast, count: int) -> str:
    """Return "6 rounds", or "6 more rounds" if the fight has begun."""
    return counted(count, "more round" if forecast.scene.round else "round")


def headline(forecast: Forecast) -> str:
    """Return how hard and how long the fight is, such as "A fair fight, but a 17-round slog"."""
    name, rounds = VERDICT_NAMES[forecast.verdict], round(forecast.mean_rounds)
    if forecast.verdict == "stalemate":
        return name if forecast.undecided >= 0.5 else "A slog that may never end"
    if forecast.length != "slog":
        return f"{name}, in about {_rounds(forecast, rounds)}"
    joint = "and" if forecast.verdict in ("hard", "desperate") else "but"
    return f"{name}, {joint} {'an' if rounds == 18 else 'a'} {rounds}-round slog"


def _cost_of_winning(ended: Outcomes) -> str:
    """Return a clause on whether wins leave someone Down, or nothing if there are no wins."""
    clean, costly = ended.nobody_down, ended.someone_down
    if not clean + costly:
        return ""
    if abs(clean - costly) * 10 <= clean + costly:
        return ", about half of them with someone Down"
    return f", mostly with {'nobody' if clean > costly else 'someone'} Down"


def _how_often(ended: Outcomes) -> str:
    """Return words such as "win about 85 times in 100", or plainer ones at either extreme."""
    wins = ended.nobody_down + ended.someone_down
    if wins == 100:
        return "almost always win"
    return f"win about {counted(wins, 'time')} in 100" if wins else "almost never win"


def summary(forecast: Forecast) -> str:
    """Say how often the heroes win, whether that costs them someone, and how long it takes."""
    ended = outcomes(forecast)
    low, high = forecast.usual_rounds
    length = _rounds(forecast, high) if low == high else f"{low} to {_rounds(forecast, high)}"
    text = f"The heroes {_how_often(ended)}{_cost_of_winning(ended)}."
    if ended.undecided < 50:
        text += f" It usually takes {length}."
    if ended.undecided:
        text += f" After {MOST_ROUNDS} rounds, {ended.undecided} in 100 are still undecided."
    return text


def chance_and_length(forecast: Forecast) -> tuple[str, str]:
    """Return a forecast's two figures, such as "82%" and "6 rounds"."""
    return f"{_in_100(forecast.heroes_win)}%", _rounds(forecast, round(forecast.mean_rounds))


def comparison(forecast: Forecast, careless: Forecast) -> str:
    """Say how the fight goes if everyone attacks at random, and whether play matters much."""
    matters = abs(forecast.heroes_win - careless.heroes_win) >= PLAY_MATTERS
    chance, length = chance_and_length(careless)
    lesson = "so play matters a lot" if matters else "so play matters little"
    return f"{WITH_SPREAD}, the heroes win {chance} in {length}, {lesson}."


def method(forecast: Forecast) -> str:
    """Say how the forecast was made: how many fights, by what tactics, and with what margin."""
    start = "from this turn" if forecast.scene.round else "from a rested start"
    return (
        f"{forecast.fights:,} fights {start}. Each chance is good to ±{forecast.margin}%. "
        "That margin covers the dice only, not how your table plays. "
        f"{TACTICS[forecast.tactics]}, with no movement or cover."
    )


def length_name(length: Length | None) -> str:
    """Return the words for a length that Make it can aim at, such as "in 5 to 7 rounds"."""
    if length is None:
        return f"in under {LENGTHS['slog'][0]} rounds"
    fewest, most = LENGTHS[length]
    return f"in {fewest} to {most} rounds" if fewest else f"in {most} rounds or fewer"


def shortfall(forecast: Forecast, verdict: Verdict) -> str:
    """Say what a change gives that may not be all that was asked for, such as its length."""
    if forecast.verdict != verdict:
        return f"That makes it {VERDICT_NAMES[forecast.verdict].lower()}."
    length = (
        "it is a slog" if forecast.length == "slog" else f"it ends {length_name(forecast.length)}"
    )
    return f"That makes it {verdict}, but {length}."


def _is_resistance(event: Event | None) -> bool:
    """Return whether an event is a roll to resist, even one that was rerolled."""
    match event:
        case Resisted() | Replaced(Resisted()):
            return True
    return False


def _comes_of_an_attack(event: Event, following: Event | None) -> bool:
    """Return whether an event belongs under the line before it, and is no action of its own."""
    if isinstance(event, ActionTaken):
        # Interposing is the one action that a resistance follows at once.
        return _is_resistance(following)
    return _is_resistance(event) or isinstance(event, Spared)


def _roll_in(event: Event) -> Roll | None:
    """Return the roll to hit or to resist that an event tells of, if any."""
    match event:
        case Replaced(earlier):
            return _roll_in(earlier)
        case Attacked():
            return event.results[0].roll
        case Resisted():
            return event.roll
    return None


def _working(roll: Roll) -> str:
    """Return a roll's die and what was added to it, such as "Die 3 + Brawling 16"."""
    return Total.of("Die", roll.face).plus(*roll.total.terms[1:]).working


def fight_log(events: Sequence[Event], ending: Ending) -> Iterator[str]:
    """Yield a line for each event of one simulated fight, and then who won."""
    for event, following in zip_longest(events, events[1:]):
        line = story_of(event)
        if roll := _roll_in(event):
            line += f" ({_working(roll)})"
        if isinstance(event, Replaced):
            line += " That is rerolled."
        if isinstance(event, RoundBegan):
            yield f"\n{line}"
        else:
            yield f"    {line}" if _comes_of_an_attack(event, following) else line
    if ending.winner is None:
        winner = "Nobody has won"
    else:
        winner = "The heroes win" if ending.winner == HEROES else "The villains win"
    yield f"\n{winner} after {counted(ending.rounds, 'round')}."
