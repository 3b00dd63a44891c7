"""The Rolls tab: the latest roll with what can be done about it, and those before it."""

from __future__ import annotations

import re
from functools import cached_property, partial

from PySide6.QtWidgets import QApplication, QFrame, QPushButton

from keeper.core.dice import MOST_DICE, MOST_SIDES, formula_in, plain_dice
from keeper.core.errors import KeeperError
from keeper.core.report import Report
from keeper.core.words import number
from keeper.ui.rolls import report_list
from keeper.ui.session.roll_log import FollowOn
from keeper.ui.session.session import Session
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import (
    Text,
    allow,
    button,
    explain,
    show_if,
    wide,
    wrap_caption,
)
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.layout import Slot, boxed, column
from keeper.ui.widgets.report_view import ReportView
from keeper.ui.widgets.rule_links import SEARCH, open_rule
from keeper.ui.widgets.theme import GAP

OFFER_LINE_LENGTH = 28
_LIKE_DICE = re.compile(r"/r|[-+]?\s*d?\d", re.IGNORECASE)


class RollPanel(QFrame):
    """The side panel of rolls, with a field for rolling any dice."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._log = session.rolls
        self._buttons: list[tuple[FollowOn, QPushButton]] = []
        self._copy = button(
            "Copy",
            lambda: self._copy_text(self.latest.report.text),
            "link",
            name="Copy the latest roll",
        )
        self._copy_dice = button(
            "/roll",
            lambda: self._copy_text(self.latest.report.for_chat),
            "link",
            name="Copy it as /roll",
        )
        self._empty = Text(
            "Click any number on a sheet to roll it. Right-click it for odds and options.",
            tone="muted",
            wrap=True,
        )
        self._undo = button("Undo", session.undo.undo, "link", name="Undo this roll")
        self.latest = ReportView(None, self._undo, self._copy, self._copy_dice)
        self._offers = Slot(gap=5)
        self._why_not = Text(kind="small", tone="muted", wrap=True)
        self._card = CardFrame(
            column(self.latest, self._offers, self._why_not, gap=5, pad=9), "accent_line"
        )
        self._below = column()
        self._hint = Text(kind="small", tone="bad", wrap=True)
        self.dice = line_field("Roll dice", "Roll dice, or look up a rule", most=100)
        explain(
            self.dice,
            f"A rule's name, or up to {MOST_DICE} dice of up to {MOST_SIDES:,} sides, like 1d20+8.",
        )
        self._real_dice = Text(kind="small", wrap=True)
        parts = (self._empty, self._card, (boxed(self._below), 1), self._hint, self._real_dice)
        self.setLayout(column(*parts, self.dice, gap=6, pad=GAP))
        for each in (self._card, self._hint):
            each.hide()
        self.dice.returnPressed.connect(self._roll_typed_dice)
        self.dice.textEdited.connect(lambda: self._hint.hide())
        self._log.rolled.connect(self._show_new_roll)
        self._log.news.connect(self._announce)
        self._log.changed.connect(self._show_reports)
        self._log.offers_changed.connect(self._show_offers)
        session.preferences.changed.connect(self._show_real_dice)
        self._show_real_dice()
        self._show_reports()

    def _show_real_dice(self) -> None:
        """Say that real dice are on, for as long as they are."""
        settings = self._session.preferences.settings
        is_on = settings.real_dice or settings.players_roll
        self._real_dice.say_or_hide(
            "Real dice is on: Keeper asks what you rolled." if is_on else ""
        )

    @cached_property
    def earlier(self) -> report_list.ReportList:
        """The list of earlier rolls, which is made when it is first needed."""
        self._below.addWidget(made := report_list.ReportList("Earlier rolls"))
        return made

    def _copy_text(self, text: str) -> None:
        """Put text on the clipboard, and say so."""
        QApplication.clipboard().setText(text)
        self._session.navigator.say("The roll is copied.")

    def _roll_typed_dice(self) -> None:
        """Roll the dice in the field and log the result, or show what is wrong with them.

        Text that can't be meant as dice is looked up in Rules.
        """
        text = self.dice.text().strip()
        if text and not _LIKE_DICE.match(text):
            self.dice.clear()
            open_rule(self, f"{SEARCH}{text}")
            return
        try:
            rolling = plain_dice(text)
        except KeeperError as error:
            self._hint.say_or_hide(str(error))
            return
        self.dice.selectAll()
        self._session.dice.roll(
            self,
            rolling,
            lambda total: self._log.add(
                Report(
                    "",
                    text,
                    number(total.value),
                    story=f"{text} comes to {number(total.value)}.",
                    notes=(total.working,),
                    formula=formula_in(text),
                )
            ),
        )

    def _show_reports(self) -> None:
        """Show the latest roll of the page in sight on its card, and the rest in the list."""
        rolls = self._log.rolls
        show_if(self._empty, not rolls)
        show_if(self._card, bool(rolls))
        if rolls:
            report = rolls[0].report
            self.latest.show_report(report)
            explain(self._card, f"Rolled at {report_list.when(rolls[0])}")
            command = report.for_chat
            show_if(explain(self._copy_dice, f"Copy {command} for RollQuest's chat"), bool(command))
        if len(rolls) > 1 or not self._below.isEmpty():
            self.earlier.show_rolls(rolls[1:])
        self._show_offers()

    def _show_new_roll(self) -> None:
        """Show a roll that has just been made, with its offers."""
        self._hint.hide()
        self._show_reports()

    def _announce(self, text: str) -> None:
        """Announce a roll, unless its card has the focus and so is read anyway."""
        if not self.latest.hasFocus():
            announce(self, text)

    def _offer_button(self, offer: FollowOn, is_first: bool) -> QPushButton:
        """Return a button that takes up an offer, such as a reroll."""
        is_main = is_first and offer.is_advised
        made = wide(
            button(offer.label, partial(self._log.take, offer), "primary" if is_main else "")
        )
        return wrap_caption(made, OFFER_LINE_LENGTH)

    def _show_offers(self) -> None:
        """Show a button for each thing that can be done about the latest roll."""
        self._buttons = [
            (offer, self._offer_button(offer, is_first=at == 0))
            for at, offer in enumerate(self._log.offers_in_sight)
        ]
        buttons = [each for _, each in self._buttons]
        if buttons:
            is_main = not self._log.offers_in_sight[0].is_advised
            buttons.append(
                wide(button("Keep result", self._log.withdraw, "primary" if is_main else ""))
            )
        self._offers.hold(*buttons)
        self.refresh()

    def take_first_offer(self) -> None:
        """Take up the latest roll's first offer, or say why that can't be done."""
        if not self._log.offers:
            self._session.navigator.say("The latest roll has no reroll on offer.")
            return
        offer = self._log.offers[0]
        if why_not := offer.why_not():
            self._session.navigator.say(why_not)
        else:
            self._log.take(offer)

    def refresh(self) -> None:
        """Offer Undo while it would take the latest roll back, and each offer that can be taken."""
        document = self._session.navigator.document
        is_last_edit = document is not None and self._log.latest_is_kept_in(document.stored)
        show_if(self._undo, is_last_edit and self._session.undo.is_at_an_edit)
        reasons = [offer.why_not() for offer, _ in self._buttons]
        for (_, each), why_not in zip(self._buttons, reasons, strict=True):
            allow(each, why_not)
        self._why_not.say_or_hide("\n".join(dict.fromkeys(filter(None, reasons))))
