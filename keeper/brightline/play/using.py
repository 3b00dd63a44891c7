"""Using a power or an Edge that isn't an attack. What it does is its play effect, or its check."""

from collections.abc import Callable, Iterator
from functools import partial

from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.model.choices import Power
from keeper.brightline.model.effects import AID_TEXT, THEIR_POWER, ActionCost, PlayEffectKind
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import PowerRule
from keeper.brightline.model.status import Status, Timed
from keeper.brightline.model.traits import condition_names
from keeper.brightline.play.actions import Action, Bar, Needs, Offer, Option, Playing
from keeper.brightline.play.checks import best_check, power_check
from keeper.brightline.play.events import Did
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.helpers import bring
from keeper.brightline.play.opposed import oppose
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.recovery import healed, healing_options, holds
from keeper.brightline.play.rolling import roll_check
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.switches import backfire, cannot_act, nullify, power_bar, start_using
from keeper.core.words import dotted

EVERYONE = 50
_ON_ALLIES = Needs(1, allies=True)
# The kinds of play effect that are something to do, with a word for the button.
_VERBS: dict[PlayEffectKind, str] = {
    "clear-dinged": "Use",
    "heal": "Heal",
    "opposed-check": "Roll",
    "aid": "Use",
    "end-condition": "Use",
    "helper": "Bring",
    "field": "Catch",
    "invent": "Invent",
    "favour": "Use",
}


def _effect_at(fighter: Fighter, at: int) -> ActivePlayEffect | None:
    return next((e for e in fighter.every_effect if e.at == at and e.effect.does in _VERBS), None)


def _needs(each: ActivePlayEffect, targets: int) -> Needs | None:
    match each.effect.does:
        case "heal":
            return Needs(targets, allies=True, oneself=True)
        case "opposed-check":
            return Needs(1, rolls=True)
        case "aid":
            return Needs(EVERYONE if each.effect.everyone else targets, allies=True)
        case "end-condition":
            return _ON_ALLIES
        case "field":
            return Needs(EVERYONE)
        case "invent":
            return Needs(number="Rank", rolls=True)
    return None


def _effect_bar(fighter: Fighter, each: ActivePlayEffect) -> Bar | None:
    status, does = fighter.status, each.effect.does
    if status.shine < each.effect.shine:
        return Bar("No Shine left", can_overrule=False)
    if does == "clear-dinged" and not (status.times_used(each.source.ref) or status.dinged):
        return Bar("No Dinged to clear", can_overrule=False)
    if does == "clear-dinged" and status.times_used(each.source.ref):
        return Bar("Used for this scene")
    if does == "favour":
        return (
            Bar("None is left this session")
            if status.times_used(each.source.ref) >= each.size
            else None
        )
    return cannot_act(fighter)


def _effect_offer(fighter: Fighter, each: ActivePlayEffect) -> Offer:
    source, does, index = each.source, each.effect.does, each.source.index
    label, bar, targets = source.name, _effect_bar(fighter, each), 1
    cost: tuple[ActionCost, ...] = (
        ("free",) if does in ("clear-dinged", "end-condition", "favour") else ("standard",)
    )
    if does == "favour":
        label += f" ({max(0, each.size - fighter.status.times_used(source.ref))} left)"
    if index is not None:
        power = fighter.power(index)
        cost, bar, targets = power.actions, power_bar(fighter, index) or bar, power.targets
    verb = "Make" if each.effect.helper == "object" else _VERBS[does]
    about = dotted(
        source.rule.summary, f"Costs {each.effect.shine} Shine" if each.effect.shine else ""
    )
    return Offer(
        Action("use", fighter.key, each.at),
        verb,
        label,
        about,
        cost,
        bar,
        _needs(each, targets),
        index,
    )


def use_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    if not (sheet := fighter.sheet):
        return
    usable = {each.at: each for each in fighter.every_effect if each.effect.does in _VERBS}
    yield from (_effect_offer(fighter, each) for each in usable.values())
    for index, power in enumerate(sheet.built):
        rule, action = power.rule, Action("use", fighter.key, index)
        if "lend" in power.features:
            lend, about = action._replace(verb="lend"), "An ally has it too, until the scene ends"
            yield Offer(
                lend,
                "Lend",
                f"Lend {power.name}",
                about,
                ("standard",),
                power_bar(fighter, index),
                _ON_ALLIES,
                index,
                seldom=True,
            )
        if rule.attack or index in usable:
            continue
        if rule.check:
            needs = Needs(power.targets, number=rule.check.against or "number", rolls=True)
            yield Offer(
                action,
                "Roll",
                power.name,
                rule.summary,
                power.actions,
                power_bar(fighter, index),
                needs,
                index,
            )
        elif (power.bites_on_use and (rule.duration == "instant" or not power.has_switch)) or (
            not power.rank and rule.play_effect
        ):
            yield Offer(
                action,
                "Use",
                power.name,
                rule.summary,
                power.actions,
                power_bar(fighter, index),
                power=index,
            )


def _stoppable(target: Fighter) -> dict[str, tuple[str, int, str]]:
    """By key: each power's name and rank, and why Nullify can't stop it."""
    found = {each.key: (each.name, each.rank.value, "") for each in target.attacks if each.key}
    for source in target.sheet.sources if target.sheet else ():
        if source.index is not None:
            inborn = "inborn" in target.power(source.index).features
            found[source.key] = (source.name, source.rank, "Inborn" if inborn else "")
    return {key: each for key, each in found.items() if not target.status.why_blocked(key)}


def use_options(scene: Scene, action: Action) -> list[Option]:
    fighter, targets = scene.get(action.who), [scene.get(key) for key in action.targets]
    assert fighter.sheet
    each, rule = _effect_at(fighter, action.at), fighter.sheet.sources[action.at].rule
    patient = targets[0].status if len(targets) == 1 else None
    if each and each.effect.does == "heal":
        return healing_options(each.size, patient)
    if each and each.effect.does == "end-condition":
        names = {condition: condition_names([condition]) for condition in each.effect.conditions}
        return [
            Option(e, f"End {name}", f"Not {name}" if patient and not holds(patient, e) else "")
            for e, name in names.items()
        ]
    if each and each.effect.does == "invent":
        rank, powers = action.number or 1, fighter.catalog.powers.items()
        return [
            Option(
                ref,
                f"{e.name}, Difficulty {each.size + e.cost * rank}",
                f"Rank {e.max_rank} at most" if rank > e.max_rank else "",
            )
            for ref, e in powers
        ]
    if not each and isinstance(rule, PowerRule) and rule.check and rule.check.reads == THEIR_POWER:
        powers_of = (_stoppable(target).items() for target in targets[:1])
        return [
            Option(key, f"{name} {rank}", why_not)
            for found in powers_of
            for key, (name, rank, why_not) in found
        ]
    return []


def use_obstacle(scene: Scene, action: Action) -> Bar | None:
    fighter, targets = scene.get(action.who), [scene.get(key) for key in action.targets]
    each = _effect_at(fighter, action.at)
    if each and each.effect.does == "heal":
        for name in [target.name for target in targets] or [action.name]:
            if not name:
                return Bar("Say who it is for.", can_overrule=False)
            if fighter.status.times_used(each.source.ref, name):
                return Bar(f"{name} has had this healing already in this scene.")
    return None


def _check_on(
    play: Progress, action: Action, who: Fighter, target: Fighter | None
) -> Playing[bool]:
    rule = who.power(action.at).rule.check
    assert rule
    against, stops = action.number or 0, None
    if target and rule.reads == THEIR_POWER:
        able = {key: rank for key, (_, rank, why_not) in _stoppable(target).items() if not why_not}
        if not able:
            play.tell(Did(who, who.power(action.at).name, (target,), "Nothing to stop"))
            return False
        # Of those caught besides the first, it is the strongest power that is tried.
        stops = action.option if action.option in able else max(able, key=able.__getitem__)
        against = able[stops]
    elif target and rule.reads:
        against = target.defences[rule.reads].value
    check = power_check(who, action.at, against).plus(*action.aim.extras)
    check = check._replace(name=f"{check.name} on {target.name}" if target else check.name)
    result = yield from roll_check(play, who.key, check)
    if result.succeeded and target and stops:
        yield from nullify(play, target.key, stops)
    return result.succeeded


def _invent(play: Progress, action: Action, who: Fighter, each: ActivePlayEffect) -> Playing[None]:
    rule, rank = who.catalog.powers[action.option], action.number or 1
    check = best_check(who, each.effect.traits).plus(*action.aim.extras)
    check = check._replace(
        name=f"{check.name}, to invent {rule.name} {rank}", difficulty=each.size + rule.cost * rank
    )
    if (yield from roll_check(play, who.key, check)).succeeded:
        made = Power(
            power=action.option,
            rank=rank,
            limits=("gadget",),
            paid_by="scene",
            active=not rule.while_on,
        )
        play.change_hero(who.key, lambda hero: hero.but(powers=(*hero.powers, made)))


def _on_each_target(
    action: Action, each: ActivePlayEffect
) -> tuple[Callable[[Status], Status], str]:
    """What it does to each, and that in a few words."""
    effect, ref, size = each.effect, each.source.ref, min(999, each.size)
    if effect.does == "heal":
        label = next(e.label for e in healing_options(size, None) if e.id == action.option)
        return lambda status: healed(status, size, action.option), label
    if effect.does == "end-condition":
        return lambda status: status.losing(
            action.option
        ), f"Ends {condition_names([action.option])}"
    if effect.does == "field":
        timed = Timed(
            source=ref,
            until="released",
            by=action.who,
            gives="field",
            amount=size,
            defence=effect.defence,
        )
        return lambda status: status.with_timed(
            timed
        ), f"Using a power takes a check against {size}"
    gives = effect.gives or "check"
    timed = Timed(
        source=ref,
        until="next-turn" if gives == "cover" else "used",
        by=action.who,
        gives=gives,
        amount=size,
    )
    return lambda status: status.with_timed(timed), AID_TEXT[gives].format(size)


def _apply(play: Progress, action: Action, who: Fighter, each: ActivePlayEffect) -> Playing[None]:
    does, ref, name = each.effect.does, each.source.ref, each.source.name
    targets = tuple(filter(None, map(play.scene.find, action.targets)))
    play.change_status(who.key, lambda status: status.more_shine(-each.effect.shine))
    if does == "opposed-check":
        yield from oppose(play, action, each)
    elif does == "invent":
        yield from _invent(play, action, who, each)
    elif does == "helper":
        bring(play, who, each)
    elif does == "clear-dinged":
        play.change_status(who.key, lambda status: status.less_dinged(each.size).using(ref))
    elif does == "favour":
        play.change_status(who.key, lambda status: status.using(ref, per="session"))
    else:
        edit, result = _on_each_target(action, each)
        if does == "field":
            play.end_timed(lambda _, timed: (timed.source, timed.by) == (ref, who.key))
        play.tell(Did(who, f"{name} on {action.name}" if action.name else name, targets, result))
        for target in targets:
            play.change_status(target.key, edit)
        for patient in ([e.name for e in targets] or [action.name]) if does == "heal" else ():
            play.change_status(who.key, partial(Status.using, source=ref, on=patient))


def use(play: Progress, action: Action) -> Playing[None]:
    who = play.get(action.who)
    assert who.sheet
    source, each = who.sheet.sources[action.at], _effect_at(who, action.at)
    if source.index is not None and not (yield from start_using(play, who.key, source.index)):
        return
    if each:
        yield from _apply(play, action, who, each)
    elif who.power(action.at).rule.check:
        results = []
        targets: list[Fighter | None] = [*filter(None, map(play.scene.find, action.targets))]
        for target in targets or [None]:
            results.append((yield from _check_on(play, action, who, target)))
        if not any(results):
            yield from backfire(play, who, source.index)
    else:
        play.tell(Did(who, source.name, result="It works"))


def lend(play: Progress, action: Action) -> Playing[None]:
    """The lender keeps it too. The borrower's is as it was before this use."""
    who, targets = play.get(action.who), tuple(map(play.get, action.targets))
    lender = who.character
    assert isinstance(lender, Hero)
    power = who.power(action.at)
    if not (yield from start_using(play, who.key, action.at)):
        return
    boosts = set(power.power.boosts) - {power.source_of("lend")}
    lent = power.power.but(
        boosts=boosts,
        suite="",
        form="",
        paid_by="scene",
        from_archetype=False,
        active=not power.rule.while_on,
        id="",
    )

    def borrow(hero: Hero) -> Hero:
        hero = equipped(hero, lender.homebrew)
        others = (each for each in hero.powers if each.but(id="") != lent)
        return trimmed(hero.but(powers=(*others, lent)))

    play.tell(Did(who, f"Lend {power.name}", targets, "Until the scene ends"))
    for target in targets:
        play.change_hero(target.key, borrow)
