"""Rolling a check, with whatever can be done about its result."""

from dataclasses import replace

from keeper.brightline.play.checks import SHINE, Check, Reroll, Roll
from keeper.brightline.play.effect_rules import camera_ready, iron_will
from keeper.brightline.play.events import Checked
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.progress import Die, Progress
from keeper.brightline.play.questions import Playing, QuestionKind
from keeper.brightline.play.scene import OWNER
from keeper.core.dice import Ask
from keeper.core.words import dotted


def rerolls_for(fighter: Fighter, trait: str | None = None) -> list[Reroll]:
    """Return the ways in which a fighter could reroll that trait, whether or not any is left.

    A hero has Shine, and then any Edge such as Iron Will. A `trait` of None is an attack roll.
    """
    shine = [SHINE] if fighter.is_hero else []
    return shine + iron_will.rerolls(fighter, trait)


def offer_reroll(play: Progress, who: int, trait: str | None) -> Playing[Reroll | None]:
    """Offer each reroll. If one is taken, pay for it, retract the latest roll and return it."""
    fighter = play.get(who)
    for reroll in rerolls_for(fighter, trait):
        kind: QuestionKind = "shine-reroll" if reroll == SHINE else "edge-reroll"
        why_not = reroll.why_not(fighter.status)
        if (yield from play.ask(kind, who, reroll.label, (reroll.ref,), why_not=why_not)):
            play.change_status(who, reroll.paid)
            play.retract()
            return reroll
    return None


def roll_again(play: Progress, who: int, first: Die, ask: Ask, reroll: Reroll) -> Playing[int]:
    """Ask for the die that replaces `first`, and return its face.

    With Shine a 10 counts as 20, so an attack's called total can't show a critical hit.
    """
    if reroll == SHINE:
        about = dotted(ask.about, "With Shine, 1 to 10 counts as 10 more")
        ask = replace(ask, about=about, unclear_face=20 if first.key.kind == "attack" else None)
    second = yield from play.roll("reroll", who, ask, first.key)
    return second.face


def roll_check(
    play: Progress, who: int, check: Check, *, main: bool = True, enough: int | None = None
) -> Playing[Checked]:
    """Roll a check, offer its bonuses and rerolls, and return how it ends.

    `enough` is the total that it needs where that is no Difficulty, as in an opposed check.
    `main` says that it is the action's main roll. Rolling uses up any aid that it includes.
    """
    fighter = play.get(who)
    label = check.name if play.scene.lone and who == OWNER else f"{fighter.name}: {check.name}"
    about = f"Difficulty {check.difficulty}" if check.difficulty else ""
    ask = Ask(label, main=main, adds=check.modifiers.value, about=about)
    die = yield from play.roll("check", who, ask, (check.trait, main))
    result = Checked(fighter.participant, check, Roll(die.face, check.modifiers))
    play.tell(result)
    if check.aided:
        play.change_status(
            who, lambda s: s.without_timed(lambda t: t.gives in ("check", "check-or-attack"))
        )
    result = yield from camera_ready.offer_bonuses(play, fighter, result)
    check = result.check
    # With nothing to beat, only the GM knows whether it failed, so the offer stands.
    won = result.succeeded or (enough is not None and result.roll.total.value >= enough)
    if check.can_fail and not won and (reroll := (yield from offer_reroll(play, who, check.trait))):
        ask = Ask(f"{fighter.name} rerolls {check.name}", adds=check.modifiers.value, about=about)
        face = yield from roll_again(play, who, die, ask, reroll)
        result = Checked(fighter.participant, check, Roll(face, check.modifiers, reroll))
        play.tell(result)
    return result
