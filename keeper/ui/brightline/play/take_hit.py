"""Take a hit: say what hit you, and see the odds of resisting it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from keeper.brightline.analysis.odds import hit_odds
from keeper.brightline.build.attacks import ladder_text
from keeper.brightline.content.homebrew import equipped
from keeper.brightline.model.catalog import catalog_with
from keeper.brightline.model.traits import name_of
from keeper.brightline.play.action_parts import HIT_RANKS
from keeper.brightline.play.action_rules.take_hit import hit_for
from keeper.brightline.play.actions import TakeHit
from keeper.brightline.play.effect_rules.immunity import immunity_to
from keeper.brightline.play.effect_rules.interpose import ready_edges
from keeper.brightline.play.harm import resistance
from keeper.brightline.play.modifiers import SITUATIONAL
from keeper.brightline.text.offers import effects_in
from keeper.core.words import signed
from keeper.ui.brightline.play.odds_bars import attack_slices
from keeper.ui.brightline.play.plan import ActionContext, Plan
from keeper.ui.widgets.chance_bar import ChanceBar
from keeper.ui.widgets.controls import Text, explain, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.dice_prompt import RealDie
from keeper.ui.widgets.fields import Choice, Stepper, tick_box
from keeper.ui.widgets.layout import Card, row, spread

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class TakeHitDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        context: ActionContext,
        action: TakeHit,
        carry_out: Callable[[Plan], object],
    ) -> None:
        super().__init__(parent, "Take a hit", 640)
        self._scene = context.scene
        self._target = context.scene.get(action.actor)
        self._action = action
        packs = context.session.campaigns.packs_for(context.path)
        sheet = self._target.sheet
        catalog = equipped(sheet.hero, packs).catalog if sheet else catalog_with(packs)
        self._rank = Stepper("Rank", *HIT_RANKS, 10)
        self._effect = Choice("Kind of hit", effects_in(catalog))
        self._situational = Stepper("Change the resistance", *SITUATIONAL)
        self._critical = explain(tick_box("Critical hit"), "The attacker rolled a natural 20.")
        self._piercing = explain(tick_box("Piercing"), "Your Protection doesn't count.")
        self._phase = explain(tick_box("Phase-Touch"), "It hits the insubstantial.")
        edges = ready_edges(self._target)[:1]
        self._for_an_ally = {e.source.ref: tick_box(f"{e.source.name}: for an ally") for e in edges}
        self._die = RealDie(context.session.dice)
        self._die.take_stray_digits()
        show_if(self._die, context.scene.lone)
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

    def _chosen(self) -> TakeHit:
        """Return the action as the fields now describe it."""
        ticked = (ref for ref, tick in self._for_an_ally.items() if tick.isChecked())
        return self._action.but(
            effect=self._effect.value,
            rank=self._rank.value(),
            critical=self._critical.isChecked(),
            piercing=self._piercing.isChecked(),
            phase_touch=self._phase.isChecked(),
            situational=self._situational.value(),
            interpose_with=next(ticked, None),
        )

    def _plan(self) -> Plan:
        throw = self._die.throw if self._scene.lone else None
        return Plan("Take a hit", self._scene, self._chosen(), throw)

    def _preview(self) -> None:
        """Show the roll to resist and its odds, for the hit as it is now described."""
        action = self._chosen()
        target = self._target
        hit = hit_for(self._scene, action)
        modifiers = resistance(hit, target)
        defence = name_of(hit.effect.resisted_with)
        # Piercing and Phase-Touch are offered only where they make a difference.
        whole = resistance(hit_for(self._scene, action.but(piercing=False)), target)
        pierced = resistance(hit_for(self._scene, action.but(piercing=True)), target)
        show_if(self._piercing, whole.value != pierced.value)
        plain = immunity_to(hit_for(self._scene, action.but(phase_touch=False)), target)
        solid = immunity_to(hit_for(self._scene, action.but(phase_touch=True)), target)
        show_if(self._phase, plain != solid)
        immunity = immunity_to(hit, target)
        roll = f"{defence} {signed(modifiers.value)} against DC {hit.dc.value}"
        self._sum.say(f"{immunity} keeps it off." if immunity else roll)
        self._working.say(
            f"{modifiers.working}\n{hit.dc.explained('DC')}\n{ladder_text(hit.effect)}"
        )
        self.bar.show_chances(attack_slices(hit_odds(hit, target), already_hit=True))
