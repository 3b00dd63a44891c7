"""The Build dialog's odds, and what one more rank would buy."""

from __future__ import annotations

from collections.abc import Callable

from keeper.brightline.analysis.odds import attack_odds
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.choices import Power
from keeper.brightline.play.fighter import Fighter, fighter_of
from keeper.brightline.play.scene import Scene
from keeper.core.words import counted, percent
from keeper.ui.brightline.play.odds_bars import attack_slices
from keeper.ui.widgets.chance_bar import ChanceBar
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.layout import Card


class OddsCard(Card):
    """An attack's odds against a villain of the bestiary. Choosing another calls `changed`."""

    def __init__(self, scale: int, changed: Callable[[], None]) -> None:
        self.bar = ChanceBar()
        self._next_rank = Text(kind="small", tone="muted", wrap=True)
        super().__init__("Odds against", self.bar, self._next_rank)
        villains = list(bestiary().values())
        nearest = min(villains, key=lambda each: (each.role != "villain", abs(each.scale - scale)))
        self._target = Choice(
            "Odds against",
            [(fighter_of(each), each.name) for each in villains],
            fighter_of(nearest),
        )
        self._target.currentIndexChanged.connect(lambda: changed())
        self.head.addWidget(self._target)

    @property
    def target(self) -> Fighter:
        """The villain who is chosen as the target."""
        chosen: Fighter = self._target.value
        return chosen

    def show_odds(self, now: Sheet, index: int, sheet_with: Callable[[Power], Sheet]) -> None:
        """Show the odds of the power at `index`, and what one more rank would do for them.

        `sheet_with` returns the hero's sheet with a changed copy of that power.
        """
        target = self.target
        attack = now.powers[index].attack
        assert attack
        attacker = fighter_of(now.hero)
        scene = Scene((attacker, target), lone=True)
        odds = attack_odds(scene, attacker, attack, target)
        self.bar.show_chances(attack_slices(odds))
        built = now.built[index]
        if built.power.rank >= built.rule.max_rank:
            self._next_rank.say("This is its highest rank.")
            return
        if (cap := now.caps.attacks.get(index)) and cap.headroom < 1:
            self._next_rank.say(f"One more rank would be over the attack cap of {cap.limit}.")
            return
        higher = sheet_with(built.power.but(rank=built.power.rank + 1))
        better = higher.powers[index].attack
        assert better
        more = attack_odds(scene, attacker, better, target)
        price = counted(now.ledger.left - higher.ledger.left, "point")
        top_rung = odds.rungs[-1]
        was, then = percent(top_rung.chance), percent(more.rungs[-1].chance)
        top = f"; {top_rung.label} {was} → {then}" if was != then else ""
        self._next_rank.say(
            f"One more rank, for {price}: lands {percent(odds.lands)} → {percent(more.lands)}{top}."
        )
