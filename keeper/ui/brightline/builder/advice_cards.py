"""Plans for spending a hero's points, and repairs for a build that breaks the rules, as cards."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from keeper.brightline.analysis.plans import Plan, plans_for
from keeper.brightline.build.building import with_build_of
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.traits import HIGHEST_SCALE
from keeper.brightline.text.plans import plans_heading
from keeper.ui.brightline.builder.worked_out import WorkedOut
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import ButtonLook, Text, Tone, button
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Slot, column, row
from keeper.ui.widgets.theme import GAP, PAD

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

# Longer than the gap between two clicks on a stepper, so that plans aren't made between them.
WAIT_MS = 150
_UNBROKEN_ARROW = "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}"


class Choice(NamedTuple):
    """A button on a plan's card."""

    verb: str
    act: Callable[[], object]


def plan_card(
    title: str,
    changes: Sequence[str],
    result: tuple[str, Tone],
    choices: Sequence[Choice],
    *,
    leads: bool = False,
) -> QWidget:
    """Return a plan's card. The first choice is its button, and the others are links at its foot.

    The card that `leads` has the accent.
    """
    main, *others = choices
    look: ButtonLook = "primary" if leads else ""
    head = row(
        (Text(title, "figure", wrap=True), 1),
        button(main.verb, main.act, look, name=f"{main.verb}: {title}"),
    )
    body = column(head, gap=4)
    outcome, tone = result
    if changes:
        lines = "\n".join(f"• {each}" for each in changes)
        body.addWidget(Text(lines.replace(" → ", _UNBROKEN_ARROW), wrap=True))
    if outcome:
        body.addWidget(Text(outcome, "strong", tone, wrap=True))
    if others:
        links = (button(e.verb, e.act, "link", name=f"{e.verb}: {title}") for e in others)
        body.addLayout(row(*links, None))
    body.setContentsMargins(PAD, GAP, PAD, GAP)
    card = CardFrame(body, "accent_line" if leads else "line")
    card.setAccessibleName(title)
    return card


class _Found(NamedTuple):
    """The plans or repairs for a hero, and the sentence that goes above them."""

    heading: str
    plans: list[Plan]


def _found_for(hero: Hero, packs: Sequence[Pack], *, looks_ahead: bool) -> _Found:
    """Return repairs, or else plans for the points left, or else perhaps for the next Scale."""
    plans = plans_for(hero, packs=packs)
    heading = plans_heading(hero, plans)
    due = {each.name for each in hero.plans if each.scale <= hero.scale}
    others = [each for each in plans if each.name not in due]
    if looks_ahead and len(others) < len(plans):
        # The kept plan has a card of its own, above these.
        return _Found("Or spend your points another way." if others else "", others)
    if plans or not looks_ahead or hero.scale == HIGHEST_SCALE or sheet_of(hero).problems:
        return _Found(heading, plans)
    kept = {each.name for each in hero.plans if each.scale == hero.scale + 1}
    later = [each for each in plans_for(hero, hero.scale + 1, packs) if each.name not in kept]
    ahead = f" Here is how you could grow at Scale {hero.scale + 1}." if later else ""
    return _Found(heading + ahead, later)


class PlanCards(WorkedOut[_Found]):
    """A card for each plan or repair."""

    def __init__(
        self,
        form: Form,
        packs: Callable[[], Sequence[Pack]],
        choices: Callable[[Plan], dict[str, Callable[[Plan], object]]],
        *,
        looks_ahead: bool = False,
    ) -> None:
        """`packs` gives the homebrew that is allowed, and `choices` a plan's buttons, by text.

        With `looks_ahead`, a hero who can buy nothing now gets plans for the next Scale.
        """
        super().__init__(form, WAIT_MS)
        self._packs = packs
        self._choices = choices
        self._looks_ahead = looks_ahead
        self._cards = Slot()
        self.setLayout(column(self._note, self._cards))
        self._follow()

    def _depends_on(self, hero: Hero) -> object:
        return super()._depends_on(hero), hero.plans

    def _work_for(self, hero: Hero) -> Callable[[], _Found]:
        return partial(_found_for, hero, self._packs(), looks_ahead=self._looks_ahead)

    def _show_waiting(self) -> None:
        """Grey the cards out, as they were made for another build."""
        self._note.say("Working out plans…")
        self._cards.setEnabled(False)

    def _choose(self, act: Callable[[Plan], object], plan: Plan) -> None:
        """Act on a plan, with the hero's Twists, notes and harm as they are by now."""
        hero = with_build_of(self._form.read(), plan.hero).but(scale=plan.hero.scale)
        act(plan._replace(hero=hero))

    def _card(self, plan: Plan, *, leads: bool) -> QWidget:
        choices = [
            Choice(verb, partial(self._choose, act, plan))
            for verb, act in self._choices(plan).items()
        ]
        tone: Tone = "muted" if plan.is_repair else "good"
        return plan_card(plan.name, plan.changes, (plan.gain, tone), choices, leads=leads)

    def _show_result(self, hero: Hero, found: _Found) -> None:
        """Show the heading, and a card for each plan. The first leads, unless it has to wait.

        None leads in a dialog, whose own button has the accent, or below a kept plan that is due.
        """
        can_lead = self._looks_ahead and all(each.scale > hero.scale for each in hero.plans)
        cards = [
            self._card(plan, leads=at == 0 and plan.hero.scale == hero.scale and can_lead)
            for at, plan in enumerate(found.plans)
        ]
        self._note.say(found.heading)
        self._cards.hold(*cards)
        self._cards.setEnabled(True)
