"""Making one seat's view from the table."""

from collections.abc import Mapping, Sequence

from keeper.brightline.model.encounter import OwnRoll
from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, rulebook
from keeper.brightline.play.actions import ShakeOff, SpendShine, TakeRest
from keeper.brightline.play.compelled import turn_notice
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.movement import feet, has_the_turn
from keeper.brightline.play.nearness import squares_between
from keeper.brightline.play.needs import is_needed
from keeper.brightline.play.offers import unplaced_offers
from keeper.brightline.play.one_action import has_acted
from keeper.brightline.play.scene import Scene
from keeper.brightline.text.down_turns import down_turn_note
from keeper.brightline.text.player_view import conditions_shown
from keeper.core.words import counted, dotted, listed
from keeper.seats import rows
from keeper.seats.belongings import belongings_of
from keeper.seats.moves import movers
from keeper.seats.offers import SeatOffers
from keeper.seats.seen_table import SeenTable, is_played_by, opaque_id
from keeper.seats.view import Header, Result, SeatView, Target, Turn

MOST_RESULTS = 10


def _header(scene: Scene, hero: Fighter) -> Header:
    sheet = hero.sheet
    assert sheet
    return Header(
        hero.name,
        sheet.hero.badge,
        sheet.hero.portrait,
        state=dotted(*conditions_shown(hero), f"Round {scene.round}" if scene.round else ""),
        about=dotted(sheet.archetype, f"Scale {sheet.hero.scale}"),
        dinged=hero.status.dinged,
        shine=hero.status.shine,
        is_down=hero.is_down,
    )


def _turn(table: SeenTable, scene: Scene, key: int) -> Turn:
    stamp = table.stamp_for(key)
    acting = scene.find(scene.turn)
    if table.view is None or acting is None:
        return Turn(stamp, can_end=scene.lone, notice=turn_notice(scene, key))
    now = next((each.name for each in table.view.seats if each.has_turn), acting.name)
    up_next = next((each.name for each in table.view.seats if each.is_next), "")
    detail = f"{up_next} is next" if up_next else ""
    down = down_turn_note(scene.get(key), to_them=True)
    if not is_played_by(acting, key):
        is_next = up_next == scene.get(key).name
        whose = f"{now}'s turn" if now == acting.name else f"{now} are up"
        return Turn(stamp, whose, (down or "You are next") if is_next else detail)
    notice = turn_notice(scene, acting.key)
    title = "Your turn" if has_the_turn(scene, key) else f"Your turn, for {now}"
    turn = Turn(stamp, title, detail, is_mine=True, can_end=not notice, notice=notice)
    if down and acting.key == key:
        return turn._replace(detail=down, has_acted=True)
    if all(has_acted(scene, each) for each in scene.squad_keys(acting.key)):
        return turn._replace(detail=dotted("You have acted", detail), has_acted=True)
    return turn


def while_being_asked(turn: Turn) -> Turn:
    """Return a seat's turn while an action of the GM's is about its hero, and so comes first."""
    return Turn(turn.stamp, "One moment", "Your turn follows this") if turn.is_mine else turn


def _turn_or_ending(table: SeenTable, scene: Scene, hero: Fighter) -> Turn:
    """Return whose turn it is, under the fight's outcome or the scene's end if it has come."""
    turn = _turn(table, scene, hero.key)
    if table.outcome:
        return turn._replace(title=table.outcome.title, detail=table.outcome.sentence)
    if not table.award:
        return turn
    assert hero.sheet
    points = sum(each.points for each in hero.sheet.hero.advancement if each.id == table.award)
    award = f"You were awarded {counted(points, 'point')}." if points else ""
    return turn._replace(title="The scene has ended", detail=award)


def _targets(table: SeenTable, scene: Scene, hero: Fighter) -> tuple[Target, ...]:
    """Return everyone in sight: foes, then the rest, with the nearest first and the Down last."""
    acting = scene.find(scene.turn)
    origin = acting if acting and is_played_by(acting, hero.key) else hero
    found = []
    for each in scene.fighters:
        target = table.targets.get(each.key) or Target(
            table.id_of(each.key), each.name, each.character.badge
        )
        squares = None if each is origin else squares_between(scene, origin.key, each.key)
        target = target._replace(
            distance="" if squares is None else feet(squares),
            is_foe=each.side not in (None, hero.side),
            is_self=each is hero,
        )
        found.append(((not target.is_foe, target.is_down, target.is_self, squares or 0), target))
    return tuple(target for _, target in sorted(found, key=lambda each: each[0]))


def result_of(roll: OwnRoll, names: Mapping[int, str], count: int = 0) -> Result:
    """Return a roll for its own seat, telling only of those who have `names` by their keys.

    `count` is how many rolls the seat has made before it.
    """
    title = roll.title
    if at := listed(names[key] for key in roll.targets if key in names):
        title = f"{title} at {at}"
    outcomes = [f"{names[each.who]} {each.text}." for each in roll.outcomes if each.who in names]
    return Result(
        opaque_id(count, roll.title, roll.working),
        title,
        roll.face,
        roll.total,
        roll.working,
        roll.verdict,
        roll.good,
        lines=tuple(filter(None, (*outcomes, roll.note))),
        is_secret=roll.secret,
    )


def _results(table: SeenTable, scene: Scene, own: Sequence[Fighter]) -> tuple[Result, ...]:
    """Return the latest rolls of a hero, who is the first of `own`, and of their helpers."""
    keys = {each.key for each in own}
    rolls = list(enumerate(each for each in table.rolls if each.who in keys))
    names = {each.key: each.name for each in scene.fighters}
    results = []
    for count, roll in reversed(rolls[-MOST_RESULTS:]):
        result = result_of(roll, names, count)
        if roll.who != own[0].key:
            result = result._replace(title=f"{names[roll.who]}: {result.title}")
        results.append(result)
    return tuple(results)


def seat_view(table: SeenTable, key: int) -> SeatView:
    """Return what the seat of the hero with that key shows. Raise KeeperError if they have left."""
    scene = table.scene_for(key)
    hero = scene.get(key)
    assert hero.sheet
    helpers = [each for each in scene.fighters if each is not hero and is_played_by(each, key)]
    own = SeatOffers(table, scene, hero)
    shine = [each for each in own.offers if isinstance(each.action, SpendShine | ShakeOff)]
    rests = [each for each in own.offers if isinstance(each.action, TakeRest)]
    rarer = [
        each
        for each in own.offers
        if each.seldom
        and each.power is None
        and each.group in ("use", "recovery", "turn")
        and not isinstance(each.action, SpendShine | TakeRest)
    ]
    hits = [each for each in own.offers if each.group == "hit"]
    needed = [each for each in own.offers if is_needed(scene, each)]
    return SeatView(
        _header(scene, hero),
        _turn_or_ending(table, scene, hero),
        targets=() if scene.lone else _targets(table, scene, hero),
        conditions=rows.condition_rows(own),
        attacks=rows.attack_rows(own),
        actions=rows.buttons(own, [*needed, *hits, *unplaced_offers(own.offers)]),
        more_actions=rows.buttons(own, rarer),
        helpers=tuple(rows.helper_view(SeatOffers(table, scene, e), hero) for e in helpers),
        defences=rows.traits(own, (*DEFENCES, INITIATIVE)),
        abilities=rows.traits(own, ABILITIES),
        skills=rows.traits(own, rulebook().skills),
        powers=rows.power_rows(own, helpers),
        edges=rows.edge_rows(own),
        twists=rows.twist_rows(own),
        shine_uses=rows.buttons(own, shine),
        rests=rows.buttons(own, rests),
        belongings=belongings_of(hero.sheet.hero),
        results=_results(table, scene, [hero, *helpers]),
        table=table.view,
        movers=tuple(movers(table, key).values()),
    )
