"""Take a hit: say what hit you, and see the odds of resisting it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from keeper.brightline.analysis.odds import hit_odds
from keeper.brightline.build.attacks import ladder_text
from keeper.brightline.content.homebrew import equipped
from keeper.brightline.model.catalog import Catalog, catalog_with, marked
from keeper.brightline.model.effects import Effect
from keeper.brightline.model.traits import name_of
from keeper.brightline.play.actions import Action
from keeper.brightline.play.checks import SITUATIONAL
from keeper.brightline.play.harm import Hit, immunity_to, resistance
from keeper.brightline.play.hits import interposers
from keeper.core.total import Total
from keeper.core.words import signed
from keeper.ui.brightline.play.odds_bars import attack_slices
from keeper.ui.brightline.play.plan import Plan, Setting
from keeper.ui.brightline.play.roll_options import spread
from keeper.ui.widgets.chance_bar import ChanceBar
from keeper.ui.widgets.controls import Text, explain, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.dice_prompt import RealDie
from keeper.ui.widgets.fields import Choice, Stepper, tick_box
from keeper.ui.widgets.layout import Card, row

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def effects_in(catalog: Catalog) -> list[tuple[Effect, str]]:
    """The three kinds of harm, then each affliction by the name of its power."""
    harms = [Effect(harm="kinetic"), Effect(harm="energy"), Effect(harm="mental")]
    return [(each, f"{str(each.harm).title()} harm") for each in harms] + [
        (rule.attack, marked(rule.name, ref))
        for ref, rule in catalog.powers.items()
        if rule.attack and rule.attack.affliction
    ]


class TakeHit(Dialog):
    def __init__(
        self, parent: QWidget, setting: Setting, who: int, carry_out: Callable[[Plan], object]
    ) -> None:
        super().__init__(parent, "Take a hit", 640, 400)
        self._scene, self._target = setting.scene, setting.scene.get(who)
        packs, sheet = setting.session.campaigns.packs_for(setting.path), self._target.sheet
        catalog = equipped(sheet.hero, packs).catalog if sheet else catalog_with(packs)
        self._rank = Stepper("Rank", -5, 99, 10)
        self._effect = Choice("Kind of hit", effects_in(catalog))
        self._situational = Stepper("Change the resistance", *SITUATIONAL)
        self._critical = explain(tick_box("Critical hit"), "The attacker rolled a natural 20.")
        self._piercing = explain(tick_box("Piercing"), "Your Protection doesn't count.")
        self._phase = explain(tick_box("Phase-Touch"), "It hits the insubstantial.")
        edges = interposers(self._target)[:1]
        self._for_an_ally = {e.source.ref: tick_box(f"{e.source.name}: for an ally") for e in edges}
        self._die = RealDie(setting.session.dice)
        self._sum = Text(kind="strong", wrap=True)
        self._working = Text(kind="small", tone="muted", wrap=True)
        self.bar = ChanceBar()
        ticks = (self._critical, self._piercing, self._phase, *self._for_an_ally.values())
        change = spread("Change the resistance", self._situational)
        parts = (spread("Rank", self._rank), self._effect, *ticks, change, self._die)
        odds = Card("Odds", self._sum, self._working, self.bar, None)
        self.add(row((Card("The hit", *parts, None, gap=8), 1), (odds, 1)))
        self.add_buttons("Roll to resist", lambda: carry_out(self._plan()))
        for signal in (
            self._rank.valueChanged,
            self._situational.valueChanged,
            self._effect.currentIndexChanged,
            *(each.toggled for each in ticks),
        ):
            signal.connect(self._preview)
        self._preview()
        self.first_focus = self._rank

    def _hit(self, *, phase: bool) -> Hit:
        return Hit(
            self._effect.value,
            Total.of("rank", self._rank.value()),
            self._critical.isChecked(),
            self._piercing.isChecked(),
            self._scene.rules.reeling_goes_down,
            self._situational.value(),
            frozenset({"phase"} if phase else ()),
        )

    def _plan(self) -> Plan:
        edge = next((ref for ref, tick in self._for_an_ally.items() if tick.isChecked()), "")
        hit = self._hit(phase=self._phase.isChecked())
        action = Action("take-hit", self._target.key, option=edge, hit=hit)
        return Plan("Take a hit", self._scene, action, self._die.throw)

    def _preview(self) -> None:
        hit, target = self._hit(phase=self._phase.isChecked()), self._target
        modifiers, defence = resistance(hit, target), name_of(hit.effect.resisted_with)
        plain, solid = (immunity_to(self._hit(phase=each), target) for each in (False, True))
        show_if(self._phase, plain != solid)
        immunity = immunity_to(hit, target)
        roll = f"{defence} {signed(modifiers.value)} against DC {hit.dc.value}"
        self._sum.say(f"{immunity} keeps it off." if immunity else roll)
        self._working.say(
            f"{modifiers.working}\n{hit.dc.explained('DC')}\n{ladder_text(hit.effect)}"
        )
        self.bar.show_chances(attack_slices(hit_odds(hit, target), already_hit=True))
