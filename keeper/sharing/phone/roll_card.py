"""The saved sheet's card that asks what a roll needs, such as a hit's rank and kind."""

from xml.etree.ElementTree import Element

from keeper.brightline.play.action_parts import HIT_RANKS
from keeper.brightline.play.actions import TakeHit
from keeper.brightline.play.modifiers import SITUATIONAL
from keeper.sharing.phone.frame import action
from keeper.sharing.phone.markup import tag
from keeper.sharing.phone.tables import HeroTables

_DIFFICULTIES = (0, 99)
_FACES = (1, 20)


def number_field(label: str, key: str, limits: tuple[float, float], **more: object) -> Element:
    """Return a labelled field for a number within those limits. `key` is its id."""
    field = tag("input", type="number", id=key, min=limits[0], max=limits[1], **more)
    return tag("label.field", tag("small", label), field)


def real_die_field(label: str, key: str) -> Element:
    """Return the field for a real d20's face. Left empty, the phone rolls."""
    return number_field(label, key, _FACES, placeholder="Optional", inputmode="numeric")


def _tick_box(label: str, key: str, *, shown: bool = True) -> Element:
    box = tag("input", type="checkbox", id=key)
    return tag("label.chip", box, label, hidden=None if shown else "")


def _hit_fields(tables: HeroTables) -> Element:
    """Return the fields that describe a hit. Phase Touch is asked only where it would matter."""
    hits, texts = tables.rolls["hits"], tables.lookups.texts
    kinds = (tag("option", each["name"], value=at) for at, each in enumerate(hits))
    phases = any(texts[f"immune:{at}"] != texts[f"immune-to-phase:{at}"] for at in range(len(hits)))
    usual = TakeHit.model_fields["rank"].default
    return tag(
        "fieldset.stack",
        tag(
            "div.pair",
            tag("label.field", tag("small", "Kind of hit"), tag("select", *kinds, id="kind")),
            number_field("Rank", "rank", HIT_RANKS, value=usual, required=""),
        ),
        tag(
            "div.chips",
            _tick_box("Critical hit", "critical"),
            _tick_box("Piercing", "piercing"),
            _tick_box("Phase Touch", "phase", shown=phases),
        ),
        id="hit-fields",
        aria_label="The hit",
    )


def roll_card(tables: HeroTables) -> Element:
    """Return the dialog that the script opens before any roll, with the fields that apply."""
    form = tag(
        "form.stack",
        tag("h2.headline", id="asked"),
        tag("p", id="plan", role="status"),
        _hit_fields(tables),
        number_field("Difficulty", "difficulty", _DIFFICULTIES, placeholder="The GM judges"),
        tag(
            "div.pair",
            number_field("Modifier", "modifier", SITUATIONAL, placeholder="0"),
            real_die_field("I rolled a real die", "real-die"),
            id="die-fields",
        ),
        tag("button.main", "Roll", id="roll"),
        action("Cancel", "cancel", type="button"),
        id="asking",
        method="dialog",
    )
    return tag("dialog", form, id="card", aria_labelledby="asked")
