"""What an attack or a hazard would do, shown before it lands."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

from keeper.brightline.model.encounter import Combatant, Hazard
from keeper.brightline.model.traits import condition_options
from keeper.brightline.play.checks import Reroll, rerolls_for
from keeper.brightline.play.fight import HazardResult, roll_hazard
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import Resisted
from keeper.brightline.play.resolver import Exchange, resolve_again
from keeper.core.report import Report
from keeper.core.words import dotted
from keeper.printing.brightline.gm_pack import hazard_text
from keeper.ui.brightline.play.harm_preview import HarmPreview, reroll_by_key, result_card
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, allow, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.dice_prompt import DiceChoice
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.layout import Scroll, Slot, boxed, column, labelled
from keeper.ui.widgets.pick_list import plain_list


class ExchangeDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        attacker: Fighter,
        exchange: Exchange,
        throw: DiceChoice,
        costs: Callable[[Exchange], str],
        apply: Callable[[Exchange, Sequence[Resisted], str | None], object],
    ) -> None:
        super().__init__(
            parent,
            exchange.attack.name,
            560,
            min(680, 270 + 170 * sum(bool(blow.hit) for blow in exchange.blows)),
        )
        self._session, self._attacker, self._throw, self._costs = session, attacker, throw, costs
        self._reports: list[Report] = []
        self._cards = Slot()
        self._everyone = Text(kind="strong", wrap=True)
        self._also = Choice(
            "A hit also leaves", [(None, "Nothing else"), *condition_options().items()]
        )
        self._also_row = boxed(labelled(self._also))
        self.foot.insertWidget(0, self._also_row)
        self.add(self._everyone, (Scroll(column(self._cards, None)), 1))

        def finish() -> None:
            for report in (*self._reports, *self._harm.reports):
                session.rolls.add(report)
            apply(self._exchange, self._harm.results, self._also.value)

        self._main = self.add_buttons("Apply", finish)
        self._show(exchange)
        reroll_by_key(self)
        self.present()

    def _show(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._reports.append(report := exchange.report(self._attacker.name, with_resistance=False))
        offered = rerolls_for(self._attacker) if exchange.may_reroll else []
        rerolls = [(each, partial(self._reroll, each)) for each in offered]
        resisted = [blow.resisted for blow in exchange.blows if blow.resisted]
        self._harm: HarmPreview[Resisted] = HarmPreview(self._session.dice, resisted, self._throw)
        self._harm.rerolled.connect(self._main.setFocus)
        self._harm.rerolled.connect(self._sum_up)
        self._sum_up()
        show_if(self._also_row, any(blow.hit for blow in exchange.blows))
        self._cards.hold(
            result_card(report, self._attacker.status, self._costs(exchange), rerolls), self._harm
        )
        self._main.setFocus()

    def _sum_up(self) -> None:
        """With many targets, their cards run out of sight."""
        lines = [
            f"{each.target.name}: {each.outcome}"
            + (
                " (can reroll, below)"
                if each.may_reroll and each.target.has_shine and each.target.status.shine
                else ""
            )
            for each in self._harm.results
        ]
        self._everyone.say_or_hide("\n".join(lines) if len(lines) > 1 else "")

    def _reroll(self, reroll: Reroll) -> None:
        self._session.dice.roll(
            self, resolve_again(self._exchange, reroll), self._show, self._throw.again
        )


def face_hazard(
    parent: QWidget,
    session: Session,
    hazard: Hazard,
    combatants: Sequence[Combatant],
    ticked: Sequence[int],
    apply: Callable[[Sequence[HazardResult]], object],
) -> None:
    dialog = Dialog(parent, hazard.name, 480, 460)
    who = plain_list("Who")
    for each in combatants:
        state = Qt.CheckState.Checked if each.key in ticked else Qt.CheckState.Unchecked
        QListWidgetItem(each.name, who).setCheckState(state)
    who.setCurrentRow(0)

    def picked() -> list[Combatant]:
        return [
            e
            for at, e in enumerate(combatants)
            if who.item(at).checkState() == Qt.CheckState.Checked
        ]

    def show(results: list[HazardResult]) -> None:
        outcome = Dialog(parent, hazard.name, 560, min(680, 170 + 140 * len(results)))
        preview = HarmPreview(
            session.dice, results, DiceChoice(session.preferences.settings.real_dice)
        )

        def finish() -> None:
            for report in preview.reports:
                session.rolls.add(report)
            apply(preview.results)

        outcome.add(Scroll(column(preview, None)))
        preview.rerolled.connect(outcome.add_buttons("Apply", finish).setFocus)
        reroll_by_key(outcome)
        outcome.present()

    dialog.add(
        Text(dotted(hazard_text(hazard), hazard.note), wrap=True),
        (boxed(column(who, pad=6), "card"), 1),
    )
    main = dialog.add_buttons(
        "Roll" if hazard.check else "Next",
        lambda: session.dice.roll(parent, roll_hazard(hazard, picked()), show),
    )

    def check() -> None:
        allow(main, "" if picked() else "Tick who it catches")

    who.itemChanged.connect(check)
    check()
    dialog.present(who)
