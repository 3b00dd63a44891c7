"""The header, a question's card, and the Now tab."""

from xml.etree.ElementTree import Element

from keeper.core.words import dotted
from keeper.seats.pages import rows
from keeper.seats.pages.elements import (
    flag,
    html,
    kept_for_combatants,
    kept_for_seats,
    line,
    real_die,
    secrecy,
    tap_button,
)
from keeper.seats.pages.offers import input_row, offer_row, offers_card
from keeper.seats.pages.pictures import portrait_address
from keeper.seats.view import Card, Header, HelperView, Result, Row, SeatView, Target, Turn
from keeper.sharing.phone.markup import card, icon, tag
from keeper.sharing.phone.parts import colour_style, hero_header, rolled

# A verdict with more letters than this is set smaller.
_SHORT_VERDICT = 16
# How many of the table's latest rolls come first, while it isn't the player's turn.
_JUST_NOW = 3
_TONES = {True: "good", False: "bad", None: "text"}
_FROZEN = "The phones are frozen. You can look, but not change anything."


@kept_for_seats
def _header(header: Header) -> str:
    shine = tag(
        "button.shine" if header.shine else "button.shine.spent",
        tag("span", "✦", aria_hidden="true"),
        str(header.shine),
        type="button",
        aria_label=f"{header.shine} Shine",
        data_goes_to="shine",
    )
    rules = tag("button.rules", icon("book"), type="button", aria_label="Rules", data_reads="")
    portrait = portrait_address(header.portrait)
    about = header.state or header.about
    made = hero_header(header.name, about, header.badge, portrait, shine, rules)
    if header.is_down:
        made.set("class", "down")
    return html(made)


def _result(result: Result) -> Element:
    """Return a roll, led by its total and what that means."""
    title = dotted(result.title, "Secret" if result.is_secret else "")
    headline = tag(f"span.{_TONES[result.good]}", result.verdict or title)
    under = line("b", title) if result.verdict else None
    total = f"{result.total} = {result.working}" if result.working else result.total
    return tag(
        "div.result",
        rolled(str(result.face) if result.face else None, result.total or None, headline, under),
        *(tag("p", each) for each in result.lines),
        line("p.quiet", total if result.working else ""),
        data_key=result.id,
        data_is_long=flag(len(result.verdict or title) > _SHORT_VERDICT),
    )


def _die_buttons(asked: Card) -> list[Element]:
    roll: dict[str, object] = {"kind": "roll", "card": asked.id}
    real = real_die(
        lambda face: tap_button("button.chip", str(face), roll | {"face": face}, data_rolls="")
    )
    if asked.expects_real_die:
        real.set("open", "")
        return [real, tap_button("button.plain", "Roll for me", roll, data_rolls=""), secrecy()]
    return [tap_button("button.main", "Roll", roll, data_rolls=""), real, secrecy()]


def _choice_buttons(asked: Card) -> list[Element]:
    choose: dict[str, object] = {"kind": "choice", "card": asked.id}
    look = "button.plain" if asked.advises_declining else "button.main"
    buttons = []
    for each in asked.choices:
        label = tag("span.stack", each.label, line("small", each.why_not))
        tap = choose | {"choice": each.id}
        buttons.append(tap_button(look, label, tap, disabled=flag(each.why_not)))
    if asked.advises_declining:
        buttons.insert(0, tap_button("button.main", asked.decline, choose))
    elif asked.decline:
        buttons.append(tap_button("button.plain", asked.decline, choose))
    return buttons


@kept_for_seats
def _card(asked: Card | None) -> str:
    if asked is None:
        return ""
    question = tag(
        "section.question",
        line("p.lead", asked.lead),
        _result(asked.result) if asked.result else line("h2.headline", asked.title),
        *(tag("p", each) for each in asked.lines),
        role="alert",
    )
    buttons = [*(_die_buttons(asked) if asked.wants_die else ()), *_choice_buttons(asked)]
    timer = tag("p.quiet.timer", role="timer", data_seconds=asked.seconds)
    return html(
        tag(
            "div.stack",
            question,
            *buttons,
            timer if asked.seconds else None,
            data_key=asked.id,
            data_asks=flag(buttons and not asked.is_optional),
        )
    )


def _end_turn(turn: Turn) -> Element | None:
    name = "button.main" if turn.has_acted else "button.plain"
    return tap_button(name, "End turn", {"kind": "end-turn"}) if turn.can_end else None


def _turn(turn: Turn) -> str:
    banner = tag(
        "section.turn.mine" if turn.is_mine else "section.turn",
        tag("div.words", tag("h2.headline", turn.title), line("p", turn.detail)),
        _end_turn(turn),
    )
    stamp = tag("i", id="stamp", hidden="", data_stamp=turn.stamp, data_mine=flag(turn.is_mine))
    return html(stamp, banner if turn.title else None, line("p.notice", turn.notice))


@kept_for_combatants
def _target(target: Target) -> str:
    """Return someone's chip. The script shows the foes' on Now, and the others' in the form."""
    return html(
        tag(
            "button.chip.target",
            tag("span", target.name, line("small", dotted(target.distance, target.state))),
            type="button",
            style=colour_style(target.badge.colour),
            data_key=target.id,
            data_target=target.id,
            data_token=target.token,
            data_foe=flag(target.is_foe and not target.is_down),
            data_self=flag(target.is_self),
        )
    )


def _attack_rows(attacks: tuple[Row, ...]) -> list[Element]:
    """Return attacks' rows, after any reason why not that they all share."""
    reasons = {each.offer.why_not for each in attacks if each.offer}
    shared = reasons.pop() if len(reasons) == 1 else ""
    said = [tag("p.quiet.reason", shared)] if shared else []
    return [*said, *(rows.attack(each, shared) for each in attacks)]


@kept_for_seats
def _attacks(attacks: tuple[Row, ...]) -> str:
    """Return the attacks, over a switch for each Edge that any of them can be made with."""
    if not attacks:
        return ""
    inputs = (given for each in attacks if each.offer for given in each.offer.inputs)
    edges = {e.name: e for e in inputs if e.kind == "tick" and not e.is_folded}
    switches = tag("div", *map(input_row, edges.values()), id="edge-switches")
    return html(card("Attacks", *_attack_rows(attacks), switches))


@kept_for_seats
def _conditions(conditions: tuple[Row, ...]) -> str:
    chips = map(rows.condition, conditions)
    group = tag("div.chips", *chips, role="group", aria_label="Conditions")
    return html(group) if conditions else ""


@kept_for_seats
def _helpers(helpers: tuple[HelperView, ...]) -> str:
    cards = (
        tag(
            "section.helper",
            rows.item(each.heading),
            rows.tiles(each.defences) if each.defences else None,
            *_attack_rows(each.attacks),
            *map(offer_row, each.actions),
            aria_label=each.heading.name,
        )
        for each in helpers
    )
    return html(*cards)


@kept_for_seats
def _latest(result: Result | None) -> str:
    close = tag("button.close", icon("xmark"), type="button", aria_label="Close", data_closes="")
    return html(tag("section", _result(result), close)) if result else ""


@kept_for_seats
def _rolls(title: str, sentences: tuple[str, ...]) -> str:
    return html(card(title, *(tag("p.line", each) for each in sentences))) if sentences else ""


def _in_a_line(result: Result) -> str:
    return dotted(f"{result.title}: {result.total}", result.verdict, "Secret" * result.is_secret)


def now_fragments(view: SeatView) -> dict[str, str]:
    """Return the header, the card and the parts of the Now tab, by their elements' ids."""
    frozen = tag("p.notice.frozen", icon("snowflake"), _FROZEN)
    # A card's roll is the latest, and an older one beside it would mislead.
    has_latest = view.results and not (view.card and view.card.result)
    rolls = view.table.rolls if view.table else ()
    first = 0 if view.turn.is_mine else _JUST_NOW
    return {
        "header": _header(view.header),
        "notices": html(frozen if view.is_frozen else None, line("p.notice", view.notice)),
        "card": _card(view.card),
        "turn": _turn(view.turn),
        "conditions": _conditions(view.conditions),
        "latest": _latest(view.results[0] if has_latest else None),
        "just-now": _rolls("At the table", rolls[:first]),
        "targets": "".join(map(_target, view.targets)),
        "attacks": _attacks(view.attacks),
        "helpers": _helpers(view.helpers),
        # A lone sheet has no banner to hold it.
        "end-turn": "" if view.turn.title else html(_end_turn(view.turn)),
        "actions": offers_card("Actions", view.actions, view.more_actions),
        "table-rolls": _rolls("Earlier at the table" if first else "At the table", rolls[first:]),
        "own-rolls": _rolls("Your earlier rolls", tuple(map(_in_a_line, view.results[1:]))),
    }
