"""Nova ticks and points, Nova abilities, and adjustments."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize

from keeper.burnbryte import nova
from keeper.burnbryte.character import (
    ALL_SKILLS,
    DIE_SIZES,
    GROUPS,
    MOST_POINTS,
    Adjustment,
    Character,
    NovaAbility,
)
from keeper.core.words import listed
from keeper.ui.widgets.controls import Text, allow, button, explain
from keeper.ui.widgets.die_shapes import draw_die
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, captioned, column, row
from keeper.ui.widgets.painted import CENTRE, Content, Painted, draw_box, draw_text
from keeper.ui.widgets.rows import FormRow, ListCard
from keeper.ui.widgets.rule_links import link_rule, rule_button
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter
    from PySide6.QtWidgets import QLayout

SOURCES = (("ability", "Ability"), ("condition", "Condition"), ("equipment", "Equipment"))
MOST_SKILLS_NAMED = 3


class _Tick(Painted):
    """A button drawn as a die, which shows whether that die size has its Nova tick."""

    def __init__(self, die: int) -> None:
        super().__init__(f"Nova tick d{die}")
        self.die = die
        self.setCheckable(True)

    def sizeHint(self) -> QSize:
        return QSize(px(50), px(58))

    def draw(self, painter: QPainter) -> None:
        on = self.isChecked()
        if self.hovered:
            draw_box(painter, self.rect(), "tile")
        place = QRect((self.width() - px(38)) // 2, 2, px(38), px(38))
        fill, ink = ("accent", "on_accent") if on else ("card", "text")
        draw_die(
            painter,
            place,
            self.die,
            str(self.die),
            fill=fill,
            ink=ink,
        )
        draw_text(
            painter,
            QRect(0, px(40), self.width(), px(16)),
            "ticked" if on else "to roll",
            "small",
            "muted",
            align=CENTRE,
        )


def _skills_text(skills: Sequence[str]) -> str:
    """Return up to three skills joined by "or", else "A, B or 4 more", or "no skill has it"."""
    named = list(skills)
    if len(skills) > MOST_SKILLS_NAMED:
        named = named[: MOST_SKILLS_NAMED - 1]
        named.append(f"{len(skills) - len(named)} more")
    return listed(named, "or") or "no skill has it"


def nova_card(form: Form) -> Card:
    """Return the card of Nova ticks and points, which says what is still to be rolled."""
    inner = form.within("nova")
    ticks = [_Tick(die) for die in DIE_SIZES]
    for tick in ticks:
        edit = partial(nova.toggled, die=tick.die)
        tick.clicked.connect(lambda *_, edit=edit: inner.apply("Change a Nova tick", edit, ""))
    most = inner.choice(
        "maximum", "Maximum", [(None, "None"), *((n, str(n)) for n in range(MOST_POINTS + 1))]
    )
    points = captioned(inner.number("points", "Nova points", "number"))
    missing = Text(kind="small", tone="muted", wrap=True)

    def show_ticks() -> None:
        """Show which dice are ticked, and which skills would tick the others."""
        character: Character = form.read()
        lines = []
        for tick in ticks:
            skills = character.skills_with(tick.die)
            on = tick.die in character.nova.ticks
            tick.setChecked(on)
            tick.show_content(
                Content(f"Nova tick d{tick.die}"),
                f"Roll {listed(skills, 'or')}, or click to correct it.",
            )
            if not on:
                lines.append(f"d{tick.die}: {_skills_text(skills)}")
        missing.say("Still to roll. " + "; ".join(lines) + ".")

    form.watch(show_ticks)
    card = Card("Nova", row(*ticks, points, captioned(most), gap=6), missing)
    card.head.addWidget(rule_button("burn-bryte:nova", "Nova points"))
    return card


def abilities_card(form: Form, use: Callable[[NovaAbility], object]) -> ListCard:
    """Return the card that lists Nova abilities. Each one's Spend button calls `use`."""

    def fields(line: FormRow) -> QLayout:
        """Return the fields of one Nova ability's row."""
        spend = button("Spend", lambda: use(line.item), name="Spend Nova points")
        line.form.watch(lambda: allow(spend, nova.why_not_use(form.get("nova"), line.item)))
        cost = explain(line.form.number("cost", "Cost"), "In Nova points")
        top = row(
            (line.form.line("name", "Ability name", "Name"), 1), cost, spend, line.remove, gap=5
        )
        return column(top, line.form.text("text", "What it does", "What it does", 2), gap=3)

    card = ListCard(
        "Nova abilities",
        form,
        "nova_abilities",
        noun="Nova ability",
        blank=NovaAbility,
        fields=fields,
        empty="List what your points can buy.",
    )
    # Whether one can be afforded changes when its own row doesn't.
    form.watch(card.list.refresh)
    return card


def adjustments_card(form: Form) -> ListCard:
    """Return the card that lists the abilities, conditions and gear that change complexity."""

    def fields(line: FormRow) -> QLayout:
        """Return the fields of one adjustment's row."""
        scopes = (ALL_SKILLS, *GROUPS, *form.get("skills"))
        scope: Choice = line.form.choice(
            "applies_to", "Applies to", [(each, each) for each in scopes]
        )

        def name_scopes() -> None:
            """Label the "Applies to" choices with the character's own names for their skills."""
            for at, each in enumerate(scopes):
                scope.setItemText(at, form.read().scope_name(each))

        line.form.watch(name_scopes)
        amount = explain(
            line.form.number("amount", "Complexity change"),
            "Above 0 makes a roll harder, and below 0 easier",
        )
        return column(
            row(
                line.form.tick("active", "On"),
                (line.form.line("name", "Adjustment name", "Name"), 1),
                line.form.choice("source", "Comes from", SOURCES),
                line.remove,
                gap=5,
            ),
            row(
                Text("Complexity", "small", "muted"),
                amount,
                (scope, 1),
                gap=5,
            ),
            gap=3,
        )

    empty = "Add an ability, a condition or equipment that changes complexity."
    card = ListCard(
        "Adjustments",
        form,
        "adjustments",
        noun="adjustment",
        blank=Adjustment,
        fields=fields,
        empty=empty,
    )
    # A skill can be renamed when no adjustment's own row changes.
    form.watch(card.list.refresh)
    return link_rule(card, "burn-bryte:adjustments")
