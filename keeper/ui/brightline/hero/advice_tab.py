"""The Advice side tab: kept plans, new plans or repairs, and how the hero stands today."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.analysis.plans import Plan
from keeper.brightline.build.kept_plans import without_plan
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.kept_plan import KeptPlan
from keeper.brightline.model.pack import Pack
from keeper.brightline.text.kept_plans import PlanStanding, standing_of
from keeper.core.words import first_of
from keeper.ui.brightline.builder.advice_cards import Choice, PlanCards, plan_card
from keeper.ui.brightline.builder.rating_card import RatingCard
from keeper.ui.brightline.builder.what_if import WhatIf, adopt, keep_plan
from keeper.ui.brightline.builder.worked_out import WorkedOut
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Tone, show_if
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Scroll, Slot, column
from keeper.ui.widgets.theme import GAP

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

WAIT_MS = 25
MOST_CHANGES_SHOWN = 12


class KeptPlanCards(WorkedOut[list[PlanStanding]]):
    """A card for each plan that the hero has kept. It is hidden while there are none."""

    def __init__(
        self, page: QWidget, document: Document[Hero], session: Session, form: Form
    ) -> None:
        super().__init__(form, WAIT_MS)
        self._page, self._document, self._session = page, document, session
        self._cards = Slot()
        self.setLayout(column(self._note, self._cards))
        self._follow()

    def _depends_on(self, hero: Hero) -> object:
        return super()._depends_on(hero), hero.plans, hero.twists

    def _work_for(self, hero: Hero) -> Callable[[], list[PlanStanding]]:
        soonest_first = sorted(hero.plans, key=lambda each: each.scale)
        return lambda: [standing_of(hero, each) for each in soonest_first]

    def _show_waiting(self) -> None:
        """Grey the cards out, as they were made for another build."""
        show_if(self, bool(self._document.value.plans))
        self._cards.setEnabled(False)

    def _try(self, plan: KeptPlan) -> None:
        """Open the plan as a What if."""
        trial = standing_of(self._document.value, plan).trial
        WhatIf(self._page, self._session, self._document, trial, origin=plan).present()

    def _take(self, plan: KeptPlan) -> None:
        """Make the plan's changes at the hero's own Scale, log them and drop the plan."""
        hero = self._document.value
        trial = standing_of(hero, plan).trial.but(scale=hero.scale)
        adopt(self._document, self._session, f"Take “{plan.name}”", trial, plan.id)

    def _drop(self, plan: KeptPlan) -> None:
        if self._document.apply(f"Drop “{plan.name}”", partial(without_plan, plan_id=plan.id)):
            self._session.navigator.say(f"The plan {plan.title} was dropped.", undoable=True)

    def _card(self, standing: PlanStanding) -> QWidget:
        """Return a kept plan's card, with Take it only if that can be done."""
        plan = standing.plan
        choices = [Choice("Drop it", partial(self._drop, plan))]
        if standing.changes:
            choices.insert(0, Choice("Try it", partial(self._try, plan)))
        if standing.can_be_taken:
            choices.insert(0, Choice("Take it", partial(self._take, plan)))
        changes = first_of(standing.changes, MOST_CHANGES_SHOWN)
        tone: Tone = "good" if standing.can_be_taken else "muted"
        title = f"{plan.name}, Scale {plan.scale}"
        return plan_card(
            title, changes, (standing.note, tone), choices, leads=standing.can_be_taken
        )

    def _show_result(self, hero: Hero, found: list[PlanStanding]) -> None:
        self._note.say("The plan that you kept:" if len(found) == 1 else "The plans that you kept:")
        self._cards.hold(*map(self._card, found))
        self._cards.setEnabled(True)


def advice_tab(page: QWidget, document: Document[Hero], session: Session, form: Form) -> QWidget:
    """Return the side panel's Advice for an open hero."""

    def origin_of(plan: Plan) -> KeptPlan:
        return KeptPlan(name=plan.name, scale=plan.hero.scale)

    def try_it(plan: Plan) -> None:
        WhatIf(page, session, document, plan.hero, origin=origin_of(plan)).present()

    def mend(plan: Plan) -> None:
        adopt(document, session, f"Mend: {plan.name}", plan.hero)

    def keep(plan: Plan) -> None:
        keep_plan(document, session, plan.hero, origin_of(plan))

    def choices(plan: Plan) -> dict[str, Callable[[Plan], object]]:
        """Return the buttons for a repair, for a plan for now, or for one for a later Scale."""
        if plan.is_repair:
            return {"Mend": mend, "Try it": try_it}
        if plan.hero.scale > document.value.scale:
            return {"Try it": try_it, "Keep it": keep}
        return {"Try it": try_it}

    def packs() -> list[Pack]:
        return session.campaigns.packs_for(document.path)

    kept = KeptPlanCards(page, document, session, form)
    plans = PlanCards(form, packs, choices, looks_ahead=True)
    return Scroll(column(kept, plans, RatingCard(form), None, pad=GAP))
