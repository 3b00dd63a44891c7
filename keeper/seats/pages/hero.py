"""The Hero and Gear tabs."""

from xml.etree.ElementTree import Element

from keeper.seats.pages import rows
from keeper.seats.pages.elements import as_json, field, flag, html, kept_for_seats, tap_button
from keeper.seats.pages.offers import offers_card
from keeper.seats.view import Amount, Belongings, Box, Row, SeatView, Trait
from keeper.sharing.phone.markup import card, tag
from keeper.sharing.phone.parts import words


@kept_for_seats
def _tiles(title: str, traits: tuple[Trait, ...]) -> str:
    return html(card(title, rows.tiles(traits))) if traits else ""


@kept_for_seats
def _skills(skills: tuple[Trait, ...]) -> str:
    return html(card("Skills", tag("div.skills", *map(rows.skill, skills)))) if skills else ""


@kept_for_seats
def _items(title: str, items: tuple[Row | Box, ...]) -> str:
    return html(card(title, *map(rows.item, items))) if items else ""


def _submit(label: str, name: str = "button.plain", **attributes: object) -> Element:
    return tag(name, label, type="submit", data_sends="", **attributes)


def _amount(kind: str, amount: Amount) -> Element:
    """Return a count between buttons that step it. Its name opens a field to type it in."""
    tap: dict[str, object] = {"kind": kind, "item": amount.id, "was": amount.quantity}

    def step(sign: str, word: str, count: int, *, is_at_limit: bool) -> Element:
        label = f"{word} {amount.name}"
        limit = flag(is_at_limit)
        stepped = tap | {"now": count}
        return tap_button(
            "button.step", sign, stepped, aria_label=label, disabled=limit, data_repeats=""
        )

    is_full = amount.most is not None and amount.quantity >= amount.most
    most = None if amount.most is None else tag("small", f"of {amount.most}")
    counter = tag(
        "span.counter",
        step("−", "Less", amount.quantity - 1, is_at_limit=amount.quantity <= 0),
        tag("span", tag("b", str(amount.quantity)), most),
        step("+", "More", amount.quantity + 1, is_at_limit=is_full),
    )
    typed = field(
        "now",
        type="number",
        inputmode="numeric",
        required="",
        min=0,
        max=amount.most,
        value=amount.quantity,
        aria_label=f"How many: {amount.name}",
    )
    remove = tap_button("button.plain", "Remove", {"kind": "remove-gear", "item": amount.id})
    controls = (typed, _submit("Set"), remove if kind == "gear" else None)
    form = tag("form.inline", *controls, data_form=as_json(tap))
    opened = tag("details", tag("summary", words(amount.name, amount.note)), form)
    return tag("div.amount", opened, counter, data_key=amount.id)


def _cash(belongings: Belongings) -> Element:
    typed = field(
        "amount",
        inputmode="decimal",
        required="",
        maxlength=24,
        placeholder="Amount",
        aria_label="Amount in dollars",
    )
    buttons = (
        _submit(how.capitalize(), data_adds=as_json({"how": how}))
        for how in ("spend", "gain", "set")
    )
    tap = as_json({"kind": "cash", "was": belongings.cash_cents})
    form = tag("form.inline.cash", typed, *buttons, data_form=tap)
    return card("Cash", tag("p.total", belongings.cash), form)


@kept_for_seats
def _belongings(belongings: Belongings) -> str:
    name = field("name", required="", maxlength=200, placeholder="New gear", aria_label="New gear")
    adding = tag("form.inline", name, _submit("Add"), data_form=as_json({"kind": "add-gear"}))
    resources = [_amount("resource", each) for each in belongings.resources]
    return html(
        _cash(belongings),
        card("Gear", *(_amount("gear", each) for each in belongings.gear), adding),
        card("Resources", *resources) if resources else None,
    )


def hero_fragments(view: SeatView) -> dict[str, str]:
    """Return the parts of the Hero and Gear tabs, by their elements' ids."""
    return {
        "defences": _tiles("Defences", view.defences),
        "abilities": _tiles("Abilities", view.abilities),
        "skills": _skills(view.skills),
        "powers": _items("Powers", view.powers),
        "edges": _items("Edges", view.edges),
        "twists": _items("Twists", view.twists),
        "shine": offers_card("Shine", view.shine_uses, ()),
        "rests": offers_card("Rest", view.rests, ()),
        "gear": _belongings(view.belongings),
    }
