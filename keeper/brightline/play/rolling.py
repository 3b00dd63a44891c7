"""Making a check, with whatever can be done about its result."""

from collections.abc import Iterator

from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, name_of, rulebook
from keeper.brightline.play.actions import Action, Offer, Playing
from keeper.brightline.play.checks import Check, Reroll, Roll, check_of, rerolls_for
from keeper.brightline.play.events import Checked
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import OWNER, Scene
from keeper.core.dice import Ask
from keeper.core.total import Term, Total
from keeper.core.words import signed


def d20_for(
    label: str,
    who: int,
    *,
    main: bool = True,
    adds: Total | None = None,
    about: str = "",
    decides: bool = False,
) -> Playing[int]:
    (face,) = yield Ask(
        label, main=main, who=who, adds=adds and adds.value, about=about, decides=decides
    )
    return int(face)


def offer_reroll(play: Progress, who: int, trait: str | None) -> Playing[Reroll | None]:
    """One that is taken is paid for, and the roll that it replaces is retracted."""
    fighter = play.get(who)
    for reroll in rerolls_for(fighter, trait):
        if (yield from play.ask(reroll.label, who, reroll.why_not(fighter.status), reroll=True)):
            play.change_status(who, reroll.paid)
            play.retract()
            return reroll
    return None


def roll_check(
    play: Progress, who: int, check: Check, *, main: bool = True, enough: int | None = None
) -> Playing[Checked]:
    """`enough` is the total that it needs, where that is no Difficulty, as in an opposed check."""
    fighter = play.get(who)
    label = check.name if play.scene.lone and who == OWNER else f"{fighter.name}: {check.name}"
    face = yield from d20_for(
        label,
        who,
        main=main,
        adds=check.modifiers,
        about=f"Difficulty {check.difficulty}" if check.difficulty else "",
    )
    play.tell(result := Checked(fighter, check, Roll(face, check.modifiers)))
    if check.aided:
        play.change_status(
            who, lambda s: s.without_timed(lambda t: t.gives in ("check", "check-or-attack"))
        )
    for each in fighter.effects_that("check-bonus"):
        label = (
            " ".join(filter(None, (each.source.name, each.effect.when))) + f": {signed(each.size)}"
        )
        if check.trait in each.effect.traits and (yield from play.ask(label, who)):
            check = check.plus(Term(each.source.name, each.size))
            play.retract()
            play.tell(result := Checked(fighter, check, Roll(face, check.modifiers)))
    # With nothing to beat, only the GM knows whether it failed, so the offer stands.
    won = result.succeeded or (enough is not None and result.roll.total.value >= enough)
    if check.can_fail and not won and (reroll := (yield from offer_reroll(play, who, check.trait))):
        face = yield from d20_for(f"{fighter.name} rerolls {check.name}", who)
        play.tell(result := Checked(fighter, check, Roll(face, check.modifiers, reroll)))
    return result


def make_check(play: Progress, action: Action) -> Playing[None]:
    check = action.check or check_of(play.get(action.who), str(action.subject)).plus(
        *action.aim.extras
    )
    if action.number is not None:
        check = check._replace(difficulty=action.number)
    yield from roll_check(play, action.who, check)


def check_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    abilities = ABILITIES if fighter.is_hero else ()
    for trait in (*rulebook().skills, *abilities, *DEFENCES, INITIATIVE):
        yield Offer(Action("check", fighter.key, trait), "Roll", name_of(trait), seldom=True)
