"""The Build dialog's odds, and what one more rank would buy."""

from __future__ import annotations

from collections.abc import Callable

from keeper.brightline.analysis.odds import attack_odds
from keeper.brightline.build.roles import role_blocks, villain_for
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.choices import Power
from keeper.brightline.play.fighter import Fighter, fighter_of
from keeper.brightline.play.scene import Scene
from keeper.core.words import counted, percent
from keeper.ui.brightline.play.odds_bars import attack_slices
from keeper.ui.widgets.chance_bar import ChanceBar
from keeper.ui.widgets.controls import Text, button
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.layout import Card


class OddsCard(Card):
    """An attack's odds against a typical villain of a Scale. Choosing another calls `changed`."""

    def __init__(self, scale: int, changed: Callable[[], None]) -> None:
        self.bar = ChanceBar()
        self._next_rank = Text(kind="small", tone="muted", wrap=True)
        self._cast = button(
            "Show every villain",
            self._show_cast,
            "link",
            tip="The bestiary's villains. It may spoil what your GM has planned.",
        )
        super().__init__("Odds against", self.bar, self._next_rank, self._cast)
        typical = {
            role: fighter_of(villain_for(role, scale, f"Typical {block.name.lower()}"))
            for role, block in role_blocks().items()
            if block.role != "bystander"
        }
        self._typical = [(each, each.name) for each in typical.values()]
        self._target = Choice("Odds against", self._typical, typical["blaster"])
        self._target.currentIndexChanged.connect(lambda: changed())
        self.head.addWidget(self._target)

    def _show_cast(self) -> None:
        """Add the bestiary's villains to the targets."""
        named = [(fighter_of(each), each.name) for each in bestiary().values()]
        self._target.offer([*self._typical, *named], self.target)
        self._target.setFocus()
        self._cast.hide()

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
