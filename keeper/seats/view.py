"""All that a seat's page is ever given. What isn't here can't reach a phone.

Every part but `SeatView.table` can be hashed, so that what is drawn from it can be kept.
"""

from typing import Literal, NamedTuple

from keeper.brightline.model.board import Square
from keeper.brightline.text.player_view import PlayerView
from keeper.core.appearance import Badge


class Choice(NamedTuple):
    id: str
    label: str
    why_not: str = ""


class Input(NamedTuple):
    """One thing to fill in before taking an offer. It goes back in `TakeOffer.values`."""

    name: str
    label: str
    kind: Literal["number", "tick", "choice", "text"]
    low: int = 0
    high: int = 0
    # A number with None starts empty, and may be left so. A choice starts at its first usable one.
    start: int | None = 0
    choices: tuple[Choice, ...] = ()
    about: str = ""
    # It is seldom changed, and so belongs under Options.
    is_folded: bool = False


class SeatOffer(NamedTuple):
    """A button. A tap on it sends `TakeOffer` with its id."""

    id: str
    # A word for the button, and its name in full.
    verb: str
    label: str
    about: str = ""
    # With a reason, it can't be taken now.
    why_not: str = ""
    inputs: tuple[Input, ...] = ()
    # With more than 0, it needs from one target up to this many.
    most_targets: int = 0
    # The ids of the only ones who can be its targets, or None for anyone but its own user.
    among: tuple[str, ...] | None = None
    # By target's id, for those whom it doesn't reach: "out of reach" or "out of sight".
    reach_notes: tuple[tuple[str, str], ...] = ()
    # It rolls a die, which can be a real one.
    rolls: bool = False
    # The id of the ally who most needs it, on whom its form starts.
    neediest: str = ""
    # The form that it puts on, or the powers that it switches off, such as "This puts Suit on".
    switches: str = ""


class Target(NamedTuple):
    """Someone whom the players can see, by their name for them."""

    id: str
    name: str
    badge: Badge
    # Such as "Dinged · Prone", and "25 ft".
    state: str = ""
    distance: str = ""
    is_foe: bool = False
    is_self: bool = False
    is_down: bool = False
    # The `key` of their token among the board's shapes, if they have one.
    token: int | None = None


class Trait(NamedTuple):
    """A defence, an ability, a skill or Initiative, which a tap rolls."""

    id: str
    name: str
    value: str
    # Such as "Evade 11 = Agility 4 + ranks 7".
    working: str
    offer: SeatOffer
    # Such as "hit on 21".
    note: str = ""
    # How it compares with the hero at rest.
    tone: Literal["text", "bad", "good"] = "text"
    is_trained: bool = False


class Row(NamedTuple):
    """An attack, a power, an Edge, a Twist or a condition."""

    name: str
    detail: str = ""
    # What is wrong with it, such as "Off since you were Rattled".
    trouble: str = ""
    icon: str = ""
    # Each is a figure and its caption, such as ("+10", "to hit").
    figures: tuple[tuple[str, str], ...] = ()
    # What it shows once it is opened: its rules, and how its numbers add up.
    details: tuple[str, ...] = ()
    offer: SeatOffer | None = None
    switch: SeatOffer | None = None
    is_on: bool = True
    # Rarer things to do with it, for when it is opened.
    more: tuple[SeatOffer, ...] = ()


class Box(NamedTuple):
    """A form, a loadout or a suite: its own row as a heading, and what is in it."""

    heading: Row
    items: "tuple[Row | Box, ...]"


class HelperView(NamedTuple):
    """Someone or something that the hero has brought into the scene, and acts for."""

    heading: Row
    attacks: tuple[Row, ...] = ()
    defences: tuple[Trait, ...] = ()
    actions: tuple[SeatOffer, ...] = ()


class Header(NamedTuple):
    name: str
    badge: Badge
    # Base64 of a JPEG or PNG, or nothing.
    portrait: str = ""
    # Such as "Dinged 2 · Round 2".
    state: str = ""
    # Such as "Blaster · Scale 10".
    about: str = ""
    dinged: int = 0
    shine: int = 0
    is_down: bool = False


class Turn(NamedTuple):
    # Every tap sends it back as its `turn`.
    stamp: str
    # Such as "Your turn" and "Dana Holt is next". Out of a fight, both are empty.
    title: str = ""
    detail: str = ""
    is_mine: bool = False
    # Whether to show End turn, which sends `EndMyTurn`.
    can_end: bool = False
    # The turn's standard action has been taken, so End turn comes first.
    has_acted: bool = False
    # Such as who chooses for a Compelled hero.
    notice: str = ""


class Mover(NamedTuple):
    """A token that this seat can move now, with `MoveToken`."""

    id: str
    name: str
    square: Square
    # Its `key` among the board's shapes.
    token: int
    # Such as "30 ft left".
    detail: str = ""


class Amount(NamedTuple):
    """A piece of gear, or a resource."""

    id: str
    name: str
    quantity: int
    # A resource's maximum, if it has one.
    most: int | None = None
    note: str = ""


class Belongings(NamedTuple):
    cash_cents: int = 0
    cash: str = ""
    gear: tuple[Amount, ...] = ()
    resources: tuple[Amount, ...] = ()


class Result(NamedTuple):
    """One of the seat's own rolls."""

    # It differs from one roll to the next, even if they came out alike.
    id: str
    title: str
    face: int
    total: str
    # Such as "d20 14 + Marksmanship 10".
    working: str
    verdict: str = ""
    good: bool | None = None
    # What came of it, in sentences.
    lines: tuple[str, ...] = ()
    is_secret: bool = False


class Card(NamedTuple):
    """A question, which `RollForCard` or `ChooseOnCard` answers. With no buttons, it only tells."""

    id: str
    # Such as "Ghostlight hit you with Pounce", and "Durability resistance, DC 23".
    lead: str
    title: str
    lines: tuple[str, ...] = ()
    # It asks for a d20: Roll, or a real die.
    wants_die: bool = False
    choices: tuple[Choice, ...] = ()
    # The words on the button that declines the choices, or "" for no such button.
    decline: str = ""
    # The roll that the choices are about.
    result: Result | None = None
    # How long it waits before it passes to the GM, or 0 if it doesn't.
    seconds: int = 0
    # Its choices can be ignored, so it leaves the rest of the page in sight.
    is_optional: bool = False
    # Declining is the main thing to do, as for a roll that isn't known to have failed.
    advises_declining: bool = False
    # Its player rolled the last die for real, so the faces are laid out for this one.
    expects_real_die: bool = False


class SeatView(NamedTuple):
    header: Header
    turn: Turn
    # Foes first, and the nearest of them first. A lone sheet has only the hero and their helpers.
    targets: tuple[Target, ...] = ()
    conditions: tuple[Row, ...] = ()
    # The best is first.
    attacks: tuple[Row, ...] = ()
    # What has no row of its own, such as Let go or Take a hit, and then the rarer ones, as Grab.
    actions: tuple[SeatOffer, ...] = ()
    more_actions: tuple[SeatOffer, ...] = ()
    helpers: tuple[HelperView, ...] = ()
    # Initiative is the last of these.
    defences: tuple[Trait, ...] = ()
    abilities: tuple[Trait, ...] = ()
    skills: tuple[Trait, ...] = ()
    powers: tuple[Row | Box, ...] = ()
    edges: tuple[Row, ...] = ()
    twists: tuple[Row, ...] = ()
    shine_uses: tuple[SeatOffer, ...] = ()
    rests: tuple[SeatOffer, ...] = ()
    belongings: Belongings = Belongings()
    # The latest is first.
    results: tuple[Result, ...] = ()
    # The turn order, the open rolls, the board and what is on show. It is one object for all of an
    # encounter's seats, and None on a lone sheet.
    table: PlayerView | None = None
    movers: tuple[Mover, ...] = ()
    # The host adds these, with `_replace`.
    card: Card | None = None
    is_frozen: bool = False
    # Such as what the GM has undone.
    notice: str = ""
    # Where on the board the GM is pointing, in squares.
    pointer: tuple[float, float] | None = None
