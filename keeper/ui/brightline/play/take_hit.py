"""Take a hit: say what hit you, roll to resist, see what would land, and apply it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from keeper.brightline.analysis.odds import hit_odds
from keeper.brightline.build.attacks import ladder_text
from keeper.brightline.model.catalog import Catalog, marked
from keeper.brightline.model.effects import Effect
from keeper.brightline.model.traits import name_of
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import Hit, Resisted, resist, resistance
from keeper.core.total import Total
from keeper.core.words import signed
from keeper.ui.brightline.play.harm_preview import HarmPreview, reroll_by_key
from keeper.ui.brightline.play.odds_bars import attack_slices
from keeper.ui.brightline.play.roll_options import spread
from keeper.ui.session.session import Session
from keeper.ui.widgets.chance_bar import ChanceBar
from keeper.ui.widgets.controls import Text, button, explain
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.dice_prompt import RealDie
from keeper.ui.widgets.fields import Choice, Stepper, tick_box
from keeper.ui.widgets.layout import Card, Scroll, boxed, column, row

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
        self,
        parent: QWidget,
        session: Session,
        target: Fighter,
        catalog: Catalog,
        apply: Callable[[Resisted], object],
    ) -> None:
        super().__init__(parent, "Take a hit", 640, 340)
        self._session, self._target, self._apply = session, target, apply
        self._result: HarmPreview[Resisted] | None = None
        self._rank = Stepper("Rank", -5, 99, 10)
        self._effect = Choice("Kind of hit", effects_in(catalog))
        self._critical = explain(tick_box("Critical hit"), "The attacker rolled a natural 20.")
        self._piercing = explain(tick_box("Piercing"), "Your Protection doesn't count.")
        self._die = RealDie(session.dice)
        self._sum = Text(kind="strong", wrap=True)
        self._working = Text(kind="small", tone="muted", wrap=True)
        self.bar = ChanceBar()
        parts = (
            spread("Rank", self._rank),
            self._effect,
            self._critical,
            self._piercing,
            self._die,
        )
        odds = Card("Odds", self._sum, self._working, self.bar, None)
        self._setup = boxed(row((Card("The hit", *parts, None, gap=8), 1), (odds, 1)))
        self.add(self._setup)
        self.foot.addWidget(button("Cancel", self.reject))
        self._main = self.add_main("Roll to resist", self._go_on)
        for signal in (
            self._rank.valueChanged,
            self._effect.currentIndexChanged,
            self._critical.toggled,
            self._piercing.toggled,
        ):
            signal.connect(self._preview)
        self._preview()
        reroll_by_key(self)
        self.present(self._rank)

    @property
    def _hit(self) -> Hit:
        return Hit(
            self._effect.value,
            Total.of("rank", self._rank.value()),
            self._critical.isChecked(),
            self._piercing.isChecked(),
            self._session.preferences.settings.reeling_goes_down,
        )

    def _preview(self) -> None:
        hit = self._hit
        modifiers, defence = resistance(hit, self._target), name_of(hit.effect.resisted_with)
        self._sum.say(f"{defence} {signed(modifiers.value)} against DC {hit.dc.value}")
        self._working.say(
            f"{modifiers.working}\n{hit.dc.explained('DC')}\n{ladder_text(hit.effect)}"
        )
        self.bar.show_chances(attack_slices(hit_odds(hit, self._target), already_hit=True))

    def _go_on(self) -> None:
        if self._result is None:
            rolling = resist(self._hit, self._target, main=True)
            self._session.dice.roll(self, rolling, self._show, self._die.throw)
            return
        self.accept()
        for report in self._result.reports:
            self._session.rolls.add(report)
        self._apply(self._result.results[0])

    def reject(self) -> None:
        super().reject()
        if self._result:
            for report in self._result.reports:
                self._session.rolls.add(report)
            self._session.navigator.say(
                "The hit was cancelled: nothing landed, and no Shine was spent."
            )

    def _show(self, result: Resisted) -> None:
        self._result = HarmPreview(self._session.dice, [result], self._die.throw)
        self._result.rerolled.connect(self._main.setFocus)
        self._setup.hide()
        self.add(Scroll(column(self._result, None)))
        self._main.setText("Apply")
        self._main.setFocus()
