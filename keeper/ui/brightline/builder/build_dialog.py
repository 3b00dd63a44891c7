"""The Build dialog. Its preview runs the real edit and reads the sheet, so it holds no rules."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.analysis.odds import modifier_odds
from keeper.brightline.build import building
from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.build.budget import pool_of
from keeper.brightline.build.building import at_rest
from keeper.brightline.build.powers import (
    RANKS_FOR_A_KIND_OF_HIT,
    Modifier,
    modifiers_for,
    toggled,
)
from keeper.brightline.build.problems import ranks_text
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.catalog import marked
from keeper.brightline.model.choices import Power
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import RankedRule
from keeper.brightline.model.traits import enhanceable, name_of
from keeper.brightline.text.descriptions import HARM_NAMES, gist
from keeper.core.record import with_item
from keeper.core.words import counted, dotted, listed, number, signed
from keeper.ui.brightline.builder.build_odds import OddsCard
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.brightline.builder.modifier_lists import ModifierLists
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.chips import Chips
from keeper.ui.widgets.controls import Text, button, explain, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.draft import Draft
from keeper.ui.widgets.fields import Stepper
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Scroll, boxed, captioned, column, labelled, put, row
from keeper.ui.widgets.painted import Content, FigureRow
from keeper.ui.widgets.rule_links import RuleText, open_rule
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class CostCard(Card):
    """What a power or Edge costs, the points that are then left, and any caps that it breaks."""

    def __init__(self, before: Sheet) -> None:
        self._before = before
        self.cost = Text(kind="title", wrap=True)
        self.working = Text(kind="small", tone="muted", wrap=True)
        self.suite = FigureRow()
        self.left = FigureRow()
        self.breaks = Text(kind="small", tone="bad", wrap=True)
        self.advice = Text(kind="small", tone="muted", wrap=True)
        parts = (self.cost, self.working, self.suite, self.left, self.breaks, self.advice)
        super().__init__("Cost", *parts, gap=2)
        self.suite.hide()

    def show_cost(self, cost: str, working: str, after: Sheet) -> None:
        """Show a cost and its `working`, with the points left, broken caps and new advice.

        `after` is the sheet with the purchase made. A changed cost is announced to screen readers.
        """
        changed = self.cost.text() not in ("", cost)
        self.cost.say(cost)
        self.working.say(working)
        was, now = self._before.ledger.left, after.ledger.left
        text = number(now) if was == now else f"{number(was)} → {number(now)}"
        self.left.show_content(
            Content(
                "Points left",
                text + (", over budget" if now < 0 else ""),
                ink="bad" if now < 0 else "text",
            ),
            after.ledger.lines[-1].working,
        )
        self.breaks.say_or_hide("\n".join(cap.breach for cap in after.caps.every if cap.broken))
        if changed:
            announce(self, dotted(cost, self.left.accessibleName(), self.breaks.text()))
        advice = [each for each in after.advice if each not in self._before.advice]
        self.advice.say_or_hide("\n".join(advice))


def _rank_stepper(dialog: Dialog, form: Form, rule: RankedRule) -> Stepper:
    """Add a stepper for the form's rank to the dialog's heading, and return it."""
    # A file can hold a rank that is against the rules, and the stepper must be able to show it.
    rank = form.get("rank")
    stepper = Stepper("Rank", min(rank, rule.min_rank), max(rank, rule.max_rank), kind="number")
    form.stepping(stepper, lambda bought: bought.rank, lambda bought, n: bought.but(rank=n))
    put(dialog.head, Text("Rank", tone="muted"), stepper, Text(ranks_text(rule), tone="muted"))
    return stepper


def _add_rule_button(dialog: Dialog, key: str) -> None:
    """Add a button at the left of the dialog's foot that opens the rule with this key."""
    dialog.foot.insertWidget(0, button("Read the rule", partial(open_rule, dialog, key), "link"))


class BuildDialog(Dialog):
    """Edits the rank, Boosts and Limits of the hero's power at `index`, until Save."""

    def __init__(self, parent: QWidget, hero: Draft[Hero] | HeroEditor, index: int) -> None:
        before = sheet_of(hero.value)
        built = before.built[index]
        super().__init__(parent, f"Build {marked(built.rule.name, built.power.power)}", 1000, 670)
        self._hero = at_rest(before.hero)
        self._index = index
        self._catalog = before.catalog
        self._power = Draft(built.power, self)
        self._form = form = Form.over(self._power)
        rank = _rank_stepper(self, form, built.rule)
        _add_rule_button(self, f"power:{built.power.power}")
        self._lists = ModifierLists(modifiers_for(built.power, self._catalog), self._toggle)
        self._unticked = Text(tone="bad", wrap=True)
        self.cost = CostCard(before)
        self._to_hit = RuleText(kind="strong", wrap=True)
        self._resisted = RuleText(kind="strong", wrap=True)
        self._ladder = RuleText(kind="small", tone="muted", wrap=True)
        self._cap = Text(kind="small", tone="muted", wrap=True)
        self.side = column(self.cost)
        if built.rule.attack:
            lines = (self._to_hit, self._resisted, self._ladder, self._cap)
            self.side.addWidget(Card("Attack", *lines, gap=2))
            self._odds = OddsCard(hero.value.scale, form.refresh)
            self.side.addWidget(self._odds)
        else:
            about = RuleText(built.rule.description)
            self.side.addWidget(Card("What it does", about, self._to_hit))
        side = Scroll(column(self.side, None))
        side.setFixedWidth(px(300))
        self.add((row((self._lists, 1), side), 1), self._fields(before))
        self.foot.insertWidget(1, self._unticked, 100)
        self.add_buttons("Save", lambda: hero.apply(f"Build {built.name}", self._rebuilt))
        self._power.changed.connect(form.refresh)
        form.watch(self._preview)
        self.first_focus = rank

    def _fields(self, before: Sheet) -> QWidget:
        """Return the fields below the lists: name, note and any the power needs.

        `before` is the hero's sheet as it was when the dialog opened.
        """
        form = self._form
        built = before.built[self._index]
        fields = row(
            (captioned(form.line("label", "Name", built.rule.name)), 2),
            (captioned(form.line("note", "Note", "What it looks like, or what it covers")), 3),
        )
        if built.power.paid_by or (pool_of(before.built) and not pool_of([built])):
            payers = [
                (None, "Build points"),
                ("pool", "The pool"),
                ("scene", "Nothing: for this scene"),
            ]
            fields.addLayout(captioned(form.choice("paid_by", "Paid for by", payers)), 2)
        if built.names_a_target:
            options = [(None, "Choose…"), *((each, name_of(each)) for each in enhanceable())]
            fields.insertLayout(0, captioned(form.choice("target", "Adds to", options)), 2)
        if built.names_harm:
            covers = Chips.of(form, "covers", "Kind of hit", lambda: HARM_NAMES)
            caption = f"Covers, at {RANKS_FOR_A_KIND_OF_HIT} ranks each"
            return boxed(column(labelled((caption, covers)), fields))
        return boxed(fields)

    def _rebuilt(self, hero: Hero) -> Hero:
        """Return the hero with the power as it now stands in this dialog."""
        return building.rebuild_power(hero, self._index, self._power.value)

    def _sheet_with(self, power: Power) -> Sheet:
        """Return the sheet that the hero would have with that power, at rest and unfaded."""
        return sheet_of(building.rebuild_power(self._hero, self._index, power.but(faded=0)))

    def _toggle(self, modifier: Modifier) -> None:
        """Tick or untick a Boost or Limit, and name any others that had to be unticked."""
        power, dropped = toggled(self._power.value, modifier, self._catalog)
        names = listed(each.rule.name for each in dropped)
        self._unticked.say(
            f"Keeper also unticked {names}, which would now do nothing." if dropped else ""
        )
        self._power.set_value(power)

    def _preview(self) -> None:
        """Show what the power would cost and do, as it now stands in this dialog."""
        after = self._sheet_with(self._power.value)
        line = after.powers[self._index]
        self._show_modifiers(after)
        self._show_cost(after)
        if line.attack:
            self._show_attack(after, line.attack)
        else:
            self._to_hit.say_or_hide(dotted(line.adds, line.built.gives))

    def _show_modifiers(self, after: Sheet) -> None:
        """Update each Boost and Limit with its tick, price, objection and effect on the odds.

        `after` is the sheet with the power as it now stands in this dialog.
        """
        line = after.powers[self._index]
        built = line.built
        target = self._odds.target if line.attack else None
        odds = modifier_odds(after, self._index, target) if target else {}
        for modifier, tick in self._lists.ticks:
            ticked = modifier.ref in getattr(built.power, modifier.side)
            objection = built.objection(modifier) or built.is_wasted(modifier)
            rule = modifier.rule
            ink = "bad" if ticked and objection else "text"
            pack = self._catalog.pack_of(modifier.ref)
            about = objection or dotted(pack, gist(modifier.ref, rule))
            worth = ""
            if target and not objection:
                points = round(100 * odds.get(modifier.ref, 0)) * (-1 if ticked else 1)
                about = dotted(f"Lands {signed(points)}%" if points else "", about)
                worth = f"Chance to land on {target.name}: {signed(points)} points."
            tip = "\n".join(filter(None, (objection, rule.description, worth)))
            tick.show_content(Content(modifier.title, modifier.price_text, about, ink), tip)
            tick.setChecked(ticked)
            tick.setEnabled(ticked or not objection)

    def _show_cost(self, after: Sheet) -> None:
        """Show the power's cost on the edited sheet `after`, and its suite's if it is in one."""
        built = after.powers[self._index].built
        self.cost.show_cost(built.cost.text, built.cost.working, after)
        if suite := after.suites.get(built.power.suite_key):
            content = Content(f"{suite.name} suite", suite.text)
            self.cost.suite.show_content(content, suite.cost.explained("Suite"))
        show_if(self.cost.suite, suite is not None)

    def _show_attack(self, after: Sheet, attack: Attack) -> None:
        """Show the attack's roll to hit, DC, ladder, cap and odds on the edited sheet `after`."""
        to_hit = "No roll to hit"
        if attack.bonus:
            skill = f"{attack.bonus.terms[0].label} {signed(attack.bonus.value)}"
            to_hit = f"{skill} against 10 + {name_of(attack.against)}"
        explain(self._to_hit, attack.explanation).say(to_hit)
        defence = name_of(attack.effect.resisted_with)
        self._resisted.say(f"Resisted with {defence}, DC {attack.dc.value}")
        explain(self._resisted, attack.dc.explained("DC"))
        self._ladder.say(ladder_text(attack.effect))
        cap = after.caps.attacks.get(self._index)
        self._cap.say_or_hide(f"Attack cap: {cap.value} of {cap.limit}" if cap else "")
        self._odds.show_odds(after, self._index, self._sheet_with)


class EdgeDialog(Dialog):
    """Edits the rank of the hero's Edge at `index`, until Save."""

    def __init__(self, parent: QWidget, hero: Draft[Hero] | HeroEditor, index: int) -> None:
        before = sheet_of(hero.value)
        rule = before.edges[index].rule
        super().__init__(parent, f"Build {before.edges[index].title}", 540, 370)
        edge = Draft(hero.value.edges[index], self)
        form = Form.over(edge)
        rank = _rank_stepper(self, form, rule)
        _add_rule_button(self, f"edge:{edge.value.edge}")
        cost = CostCard(before)

        def rebuilt(old: Hero) -> Hero:
            """Return the hero with the Edge as it now stands in this dialog."""
            return old.but(edges=with_item(old.edges, index, edge.value))

        def preview() -> None:
            """Show what the Edge would cost at the chosen rank."""
            after = sheet_of(rebuilt(before.hero))
            working = f"{counted(edge.value.rank, 'rank')} × {rule.cost}"
            cost.show_cost(counted(after.edges[index].cost, "point"), working, after)

        self.add(Scroll(column(Card("What it does", RuleText(rule.description)), cost, None)))
        self.add_buttons("Save", lambda: hero.apply(f"Build {rule.name}", rebuilt))
        edge.changed.connect(form.refresh)
        form.watch(preview)
        self.first_focus = rank
