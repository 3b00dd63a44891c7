"""The Gear tab: cash, gear and resources. They change in play, so none needs Edit."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Gear, Resource
from keeper.core.money import cents_in, dollars
from keeper.core.words import counted
from keeper.ui.brightline.builder import pack_picker
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import Text, button, explain, show_if
from keeper.ui.widgets.fields import Stepper, line_field
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Scroll, boxed, column, row
from keeper.ui.widgets.rows import FormRow, ListCard, MovableListCard
from keeper.ui.widgets.rule_links import RuleText, link_rule
from keeper.ui.widgets.theme import GAP, px, set_type, with_text_size

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLayout, QWidget

REFILLS = (
    (None, "No rest refills it"),
    ("new-session", "Refills at New Session"),
    ("catch-your-breath", "Refills at either rest"),
)


def _cash_card(form: Form) -> Card:
    """Return a card with the hero's cash, and buttons to spend or gain an amount."""

    def typed_cents(text: str) -> int | None:
        """Return the typed amount in cents: 0 if it is blank, and None if it isn't money."""
        return cents_in(text) if text.strip("$ ") else 0

    purse = form.parsed(line_field("Cash", most=24), "cash_cents", typed_cents, dollars)
    set_type(purse, "number")
    with_text_size(purse, lambda w: w.setMaximumWidth(px(220)))
    amount = line_field("Amount to spend or gain", "Amount, such as 12.50", most=24)
    with_text_size(amount, lambda w: w.setMaximumWidth(px(170)))
    hint = Text(tone="bad", wrap=True)

    def add_to_cash(sign: int) -> None:
        """Gain the typed amount if `sign` is 1, or spend it if -1. Warn of a typo or of debt."""
        cents = cents_in(amount.text())
        hint.say("Type an amount in dollars and cents." if cents is None else "")
        if cents and form.set("cash_cents", form.get("cash_cents") + sign * abs(cents), "Cash"):
            amount.clear()
            hint.say("You are in debt." if form.get("cash_cents") < 0 else "")
        announce(purse, f"Cash {purse.text()}. {hint.text()}".strip())

    buttons = button("Spend", lambda: add_to_cash(-1)), button("Gain", lambda: add_to_cash(1))
    return Card("Cash", row((purse, 3), (amount, 3), *buttons, (hint, 1)))


def _gear_fields(line: FormRow, *, priced: Callable[[], bool]) -> QLayout:
    """Return the fields of one piece of gear. Points show if it has any, or if `priced()`."""
    form = line.form
    mark = Text(kind="small", tone="muted")
    form.watch(
        lambda: explain(mark, form.get("pack")).say_or_hide("Homebrew" if form.get("pack") else "")
    )
    points = boxed(row(Text("Points", "small", "muted"), form.number("points", "Points"), gap=4))
    form.watch(lambda: show_if(points, priced() or form.get("points") > 0))
    return row(
        (form.line("name", "Gear name", "Name"), 2),
        mark,
        form.number("quantity", "Quantity"),
        points,
        (form.line("note", "Gear note", "Note"), 3),
        line.remove,
    )


def _maximum_stepper(form: Form) -> Stepper:
    """Return a stepper for a resource's maximum. A resource that was full stays full."""
    written: Resource | None = None
    was_full = False

    def with_maximum(resource: Resource, maximum: int) -> Resource:
        nonlocal written, was_full
        # On the way from 5 to 30, a maximum of 3 mustn't make 3 of 5 count as full.
        if resource != written:
            was_full = resource.current == resource.maximum
        # A maximum of 0 is no limit.
        current = maximum if was_full and maximum else resource.current
        written = resource.but(current=current, maximum=maximum)
        return written

    made = Stepper("Maximum", form.limit("maximum", "ge"), form.limit("maximum", "le"))
    return form.stepping(made, lambda resource: resource.maximum, with_maximum)


def _resource_fields(line: FormRow) -> QLayout:
    """Return the fields of one resource."""
    form = line.form
    return row(
        (form.line("name", "Resource name", "Name"), 1),
        form.number("current", "Current"),
        Text("of", tone="muted"),
        _maximum_stepper(form),
        form.choice("refilled_by", "Refilled by", REFILLS),
        line.remove,
    )


def gear_tab(editor: HeroEditor, form: Form) -> QWidget:
    """Return the Gear tab, with its cards for cash, gear and resources."""

    _, allowed = sheet_of(form.read()).equipment
    fields = partial(_gear_fields, priced=lambda: allowed > 0)
    gear = MovableListCard(
        "Gear",
        form,
        "gear",
        noun="gear",
        blank=Gear,
        fields=fields,
        empty="Add what your hero carries.",
    )
    allowance = RuleText(kind="small", wrap=False)
    gear.head.insertWidget(1, allowance)

    def show_allowance() -> None:
        """Show the points of gear held, against what the Equipment Edge allows."""
        nonlocal allowed
        was_allowed = allowed
        held, allowed = sheet_of(form.read()).equipment
        text = f"Equipment: {held} of {counted(allowed, 'point')}" if held or allowed else ""
        allowance.say_or_hide(text, "bad" if held > allowed else "muted")
        if allowed != was_allowed:
            gear.list.refresh()

    form.watch(show_allowance)
    from_pack = button(
        "+ From pack",
        lambda: pack_picker.PackPicker(gear, editor, "gear").present(),
        "link",
        name="Add gear from a pack",
    )
    gear.head.insertWidget(3, from_pack)
    form.watch(lambda: show_if(from_pack, any(pack.gear for pack in editor.packs())))
    resources = ListCard(
        "Resources",
        form,
        "resources",
        noun="resource",
        blank=lambda: Resource(current=1, maximum=1),
        fields=_resource_fields,
        empty="Add anything that runs out, such as charges or favours. A rest can refill it.",
    )
    link_rule(gear, "topic:gear")
    link_rule(resources, "topic:rests")
    return Scroll(column(link_rule(_cash_card(form), "topic:gear"), gear, resources, None, pad=GAP))
