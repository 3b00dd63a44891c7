"""The Board tab: the players' board, the turn order and what the GM has put on show."""

from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from keeper.brightline.board.shapes import BOARD_COLOURS, TOKEN_WIDTH, Box, ZoneShape
from keeper.brightline.board.squares import column_name, square_name
from keeper.brightline.model.board import FEET_A_SQUARE
from keeper.brightline.text.board_shapes import BoardShapes, TokenShape
from keeper.brightline.text.player_view import PlayerView, PlayerViewRow
from keeper.core.caching import cached_by_identity
from keeper.core.words import dotted
from keeper.printing.board.lines import Pen, board_svg
from keeper.seats.pages.elements import flag, html, kept_for_combatants, line
from keeper.seats.pages.pictures import (
    Served,
    portrait_address,
    portrait_size,
    served_map,
    served_picture,
    served_portrait,
)
from keeper.seats.view import Mover, SeatView
from keeper.sharing.phone.markup import card, icon, tag
from keeper.sharing.phone.parts import colour_style, face, words

# In squares.
_RADIUS = TOKEN_WIDTH / 2
_EMBLEM = 0.5
_MARK_RADIUS = 0.19
_MARK_OFFSET = 0.32
# Text is set large and scaled down, since a browser may refuse a font that is under a pixel high.
_TEXT_SCALE = 0.02


def _placed(box: Box) -> dict[str, object]:
    return {"x": box.left, "y": box.top, "width": box.width, "height": box.height}


def _text(name: str, text: str, x: float, y: float, turn: int = 0, **more: object) -> Element:
    place = f"translate({x:g} {y:g}) rotate({turn}) scale({_TEXT_SCALE})"
    return tag(name, text, transform=place, **more)


def _label(zone: ZoneShape) -> Element:
    turn = 0 if zone.label_is_upright else -90
    return _text("text.label", zone.name, *zone.label_box.middle, turn, fill=zone.ink)


@lru_cache(maxsize=4)
def _ground(shapes: BoardShapes, picture: tuple[str, Box] | None) -> str:
    """Return all that lies under the tokens, given shapes without tokens or pixels."""
    box = shapes.lifted or shapes.ground.box
    columns = " ".join(map(column_name, range(shapes.ground.columns)))
    floor = tag("rect", id="floor", fill=BOARD_COLOURS.floor, data_columns=columns, **_placed(box))
    floor.set("data-feet", str(FEET_A_SQUARE))
    image = None
    if picture:
        address, place = picture
        image = tag("image", href=address, preserveAspectRatio="none", **_placed(place))
    # The paper's drawing is reused. It has no user's text, and HTML wants no namespace on it.
    drawing = board_svg(shapes, box, Pen(on_screen=True))
    lines = fromstring(drawing.replace(' xmlns="http://www.w3.org/2000/svg"', "", 1))
    lines.attrib.update({key: str(value) for key, value in _placed(box).items()})
    return html(floor, image, lines, *map(_label, shapes.ground.zones))


def _framed(token: TokenShape, size: tuple[int, int]) -> Element:
    """Return a portrait of that size in pixels, with its framed part filling the token's disc."""
    across, down, zoom = (each / 100 for each in token.badge.framing)
    width, height = (TOKEN_WIDTH * zoom * each / min(size) for each in size)
    x = _RADIUS + (width - TOKEN_WIDTH) * across
    y = _RADIUS + (height - TOKEN_WIDTH) * down
    disc = f"{_RADIUS / width:%} {_RADIUS / height:%} at {x / width:%} {y / height:%}"
    return tag(
        "image",
        href=portrait_address(token.portrait),
        style=f"clip-path:ellipse({disc})",
        **_placed(Box(-x, -y, width, height)),
    )


def _token_face(token: TokenShape) -> Element:
    if size := portrait_size(token.portrait):
        return _framed(token, size)
    emblem = icon(token.badge.emblem)
    box = Box(-_EMBLEM / 2, -_EMBLEM / 2, _EMBLEM, _EMBLEM)
    emblem.attrib.update({key: str(value) for key, value in _placed(box).items()})
    return emblem


def _mark(name: str, text: str, x: float, y: float) -> Element | None:
    disc = tag("circle", cx=x, cy=y, r=_MARK_RADIUS)
    return tag(name, disc, _text("text", text, x, y)) if text else None


@kept_for_combatants
def _token(token: TokenShape) -> str:
    x, y = token.middle
    return html(
        tag(
            "g.token",
            tag("circle.disc", r=_RADIUS),
            _token_face(token),
            tag("circle.ring", r=_RADIUS),
            _mark("g.mark.hurt", token.dinged_mark, _MARK_OFFSET, -_MARK_OFFSET),
            _mark("g.mark", token.number, _MARK_OFFSET, _MARK_OFFSET),
            transform=f"translate({x:g} {y:g})",
            style=colour_style(token.badge.colour),
            data_key=token.key,
            data_square="{} {}".format(*token.square),
            data_says=dotted(token.name, token.state),
            data_has_turn=flag(token.has_turn),
            data_down=flag(token.is_down),
        )
    )


@kept_for_combatants
def _place(token: TokenShape) -> str:
    return html(tag("li.line", dotted(token.name, square_name(token.square), token.state)))


@kept_for_combatants
def _in_order(row: PlayerViewRow) -> str:
    return html(
        tag(
            "li.row",
            face(row.badge, portrait_address(row.portrait)),
            words(row.name, row.detail),
            aria_current="true" if row.has_turn else None,
            data_down=flag(row.is_down),
        )
    )


def _on_show(table: PlayerView) -> str:
    shown = []
    if table.picture:
        address = served_picture(table.picture).address
        shown.append(tag("img", src=address, alt="A picture that the GM is showing"))
    if who := table.portrait:
        picture = face(who.badge, portrait_address(who.portrait))
        shown.append(tag("div.portrait", picture, line("h3", who.name)))
    if table.passage:
        shown.append(tag("p.prose", table.passage))
    shown += [tag("label.clock", e.text, tag("progress", value=e.spent)) for e in table.clocks]
    return html(card("On show", *shown)) if shown else ""


@cached_by_identity
def _table_fragments(table: PlayerView) -> dict[str, str]:
    """Return what is the same on all of an encounter's seats."""
    fragments = {
        "on-show": _on_show(table),
        "order-title": html(tag("h2", table.heading)),
        "order": "".join(map(_in_order, table.seats)),
    }
    if board := table.board:
        picture = (served_map(board.pixels).address, board.pixels.box) if board.pixels else None
        fragments["ground"] = _ground(board._replace(tokens=(), pixels=None), picture)
        fragments["tokens"] = "".join(map(_token, board.tokens))
        fragments["places"] = "".join(map(_place, board.tokens))
    return fragments


@cached_by_identity
def table_pictures(table: PlayerView) -> tuple[Served, ...]:
    """Return every picture that the Board tab shows."""
    board = table.board
    faces = [*table.seats, *(board.tokens if board else ()), table.portrait]
    found = [served_portrait(each.portrait) for each in faces if each]
    if table.picture:
        found.append(served_picture(table.picture))
    if board and board.pixels:
        found.append(served_map(board.pixels))
    return tuple(filter(None, found))


def _mover(mover: Mover) -> Element:
    return tag(
        "button.chip",
        dotted(f"Move {mover.name}", mover.detail),
        type="button",
        data_key=mover.token,
        data_mover=mover.id,
        data_square="{} {}".format(*mover.square),
    )


def board_fragments(view: SeatView) -> dict[str, str]:
    """Return the parts of the Board tab, by their elements' ids."""
    if view.table is None:
        return {}
    own = {"movers": html(*map(_mover, view.movers))}
    if view.pointer:
        x, y = view.pointer
        own["pointer"] = html(tag("circle", cx=x, cy=y, r=1, data_key=f"{x} {y}"))
    return _table_fragments(view.table) | own
