"""The tables for a saved sheet's powers and forms: what works, what is barred, what a use costs."""

from itertools import groupby

from keeper.brightline.build.numbers import effect_size, has_effect
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.build.switches import rival_loadouts, starting_powers, switched_by_form
from keeper.brightline.play.blocking import blocked_obstacle
from keeper.brightline.play.effect_rules.variable import loadout_obstacle
from keeper.brightline.play.fighter import Fighter, fighter_of
from keeper.brightline.play.offers import Obstacle
from keeper.brightline.play.using_powers import power_obstacle
from keeper.sharing.phone.facts import FIRST_LOADOUT, NO_LOADOUT, NOT_FIXED, Fading, with_only
from keeper.sharing.phone.lookups import (
    Lookups,
    News,
    Step,
    When,
    Wording,
    all_of,
    among,
    any_of,
    has_text,
    no,
    was,
)

# Facts that start with "_" last for one tap. This one is the highest die on which a use fails.
_FAILS_ON = "_failsOn"


def _reason(obstacle: Obstacle | None) -> str:
    return obstacle.reason if obstacle else ""


class SwitchTables:
    """Adds to `tables` the meanings, moves and bars of each of a hero's powers and forms."""

    def __init__(self, tables: Lookups, fighter: Fighter, fading: Fading) -> None:
        assert fighter.sheet
        self._tables, self._fighter, self._fading = tables, fighter, fading
        self._sheet = sheet = fighter.sheet
        self._hero = sheet.hero
        self._forms = {key: at for at, key in enumerate(sheet.forms)}
        self._powers = sheet.sources[: len(sheet.built)]
        self._suites: dict[str, list[int]] = {}
        for at, each in enumerate(self._powers):
            if each.suite:
                self._suites.setdefault(each.suite, []).append(at)
        rested = fading.rested.sources[: len(sheet.built)]
        self._pools = [at for at, e in enumerate(rested) if has_effect(e, "pool") and not e.loadout]
        self._held_to_nothing = fighter.with_status(fighter.status.but(fixed_loadout=""))

    def add(self) -> None:
        """Add every table."""
        self._add_pool()
        for suite, members in self._suites.items():
            cleared = {f"{fact}:{at}": 0 for at in members for fact in ("on", "knocked")}
            self._tables.moves[self._clearing(suite)] = [Step(put=cleared)]
        for at in range(len(self._powers)):
            self._add_meanings(at)
            self._add_moves(at)
            self._add_bars(at)
        for key in self._forms:
            self._add_form(key)
        self._add_limits()
        self._add_fixing()
        names = {f"works:{at}": each.name for at, each in enumerate(self._powers)}
        self._tables.news.append(News("Switched on", "Switched off", names))

    def _clearing(self, suite: str) -> str:
        """Return the name of the move that switches all of a suite off."""
        return f"clear-suite:{self._suites[suite][0]}"

    def _add_pool(self) -> None:
        """Add whether Variable's pool is there, and the move that switches it on."""

        def gives_a_pool(at: int) -> When:
            def size(sheet: Sheet) -> int:
                return effect_size(sheet.built[at].rule, sheet.built[at].rank, "pool")

            return any_of(*(when for when, found in self._fading.outcomes(at, size) if found))

        usable = (all_of(f"usable:{at}", gives_a_pool(at)) for at in range(len(self._powers)))
        self._tables.meanings["pool"] = any_of(*usable)
        steps = []
        if self._pools:
            first = self._pools[0]
            form = self._forms.get(self._hero.powers[first].form_key)
            is_off = no(any_of(*(f"running:{at}" for at in self._pools)))
            put = {} if form is None else {f"off:{form}": 0}
            steps.append(Step(is_off, put=put, then=(f"set:{first}",)))
        self._tables.moves["pool-on"] = steps

    def _add_meanings(self, at: int) -> None:
        """Add whether a power's switches are on, whether it isn't blocked, and whether it works."""
        meanings, source, power = self._tables.meanings, self._powers[at], self._sheet.built[at]
        form_key = power.power.form_key
        goes_with_form = bool(form_key) and not self._fading.rested.built[at].is_switched_on(
            [form_key]
        )
        form_is_on = no(f"off:{self._forms[form_key]}") if goes_with_form else True
        meanings[f"running:{at}"] = all_of(f"on:{at}", form_is_on)
        meanings[f"usable:{at}"] = all_of(f"running:{at}", no(f"blocked:{at}"))
        # A file can have two members of a suite on, and then the first counts.
        earlier = [each for each in self._suites.get(source.suite, ()) if each < at]
        outranked = (f"usable:{e}" for e in earlier if self._hero.powers[e].active)
        is_first = no(any_of(*outranked)) if power.power.active else True
        is_paid = f"paid:{self._forms[source.loadout]}" if source.loadout else True
        is_ready = all_of(f"usable:{at}", is_first)
        if source.loadout:
            meanings[f"ready:{at}"] = is_ready
        meanings[f"works:{at}"] = all_of(is_ready, is_paid)

    def _add_moves(self, at: int) -> None:
        """Add the moves that set a power's own switch, use it, and flip its switch on the page."""
        moves, source, power = self._tables.moves, self._powers[at], self._sheet.built[at]
        own = Step(put={f"on:{at}": 1, f"knocked:{at}": 0})
        cleared = [Step(then=(self._clearing(source.suite),))] if source.suite else []
        moves[f"set:{at}"] = [*cleared, own]
        form = self._forms.get(power.power.form_key)
        starting = (*([] if form is None else [f"put-on:{form}"]), f"set:{at}", "limits")
        moves[f"use:{at}"] = [Step(put={f"_using:{at}": 1}, then=starting)]
        # Switching an instant power on only readies it.
        switched_on = starting if power.rule.duration == "instant" else (f"use:{at}",)
        moves[f"switch:{at}"] = [
            Step(was(f"works:{at}"), put={f"on:{at}": 0, f"knocked:{at}": 0}),
            Step(no(was(f"works:{at}")), then=switched_on),
        ]

    def _add_bars(self, at: int) -> None:
        """Add why a power can't be used or switched on, in the engine's order."""

        def why_no_rank(sheet: Sheet) -> str:
            if sheet.built[at].rank:
                return ""
            if not sheet.built[at].rested_rank:
                return _reason(power_obstacle(self._fighter, at))
            return _reason(power_obstacle(fighter_of(with_only(sheet, at)), 0))

        source = self._powers[at]
        bars = [Wording(*each) for each in self._fading.outcomes(at, why_no_rank) if each[1]]
        if self._hero.powers[at].paid_by == "scene":
            bars.append(Wording(f"gone:{at}", f"{source.name} ended with the scene."))
        if blocked := blocked_obstacle(self._fighter, source.key, source.name):
            bars.append(Wording(f"blocked:{at}", blocked.reason))
        bars += self._loadout_bars(at) if source.loadout else self._lost_form_bars(at)
        for other in self._suites.get(source.suite, ()):
            if "always-on" in self._sheet.built[other].features:
                text = f"{self._powers[other].name} is Always On, and shares its suite."
                bars.append(Wording(all_of(f"on:{other}", no(f"works:{at}")), text))
        self._tables.texts[f"unusable:{at}"] = bars
        reasons = (f"unusable:{at}", "cannot-act")
        self._tables.texts[f"why:use:{at}"] = [Wording(True, see=each) for each in reasons]
        self._tables.texts[f"why:switch:{at}"] = [Wording(no(f"works:{at}"), see=f"why:use:{at}")]

    def _loadout_bars(self, at: int) -> list[Wording]:
        """Return why a power of a loadout can't be used: there is no pool, or another is fixed."""
        source, held = self._powers[at], self._held_to_nothing
        own = FIRST_LOADOUT + self._forms[source.loadout]
        unblocked = held.with_status(held.status.but(blocked=()))
        no_pool = all_of(*(f"blocked:{each}" for each in self._pools))
        return [
            Wording(no_pool, _reason(loadout_obstacle(held, source))),
            Wording(
                no(among("fixed", NOT_FIXED, own)), _reason(loadout_obstacle(unblocked, source))
            ),
        ]

    def _lost_form_bars(self, at: int) -> list[Wording]:
        """Return why a power can't be used while its form is off with a Gadget lost, if one is."""
        key = self._hero.powers[at].form_key
        if not key:
            return []
        form, status = self._sheet.forms[key], self._hero.status
        lost = [e for e in form.members if status.why_blocked(self._powers[e].key) == "lost"]
        if not lost:
            return []
        name = f"lost-form:{self._forms[key]}"
        is_lost = any_of(*(f"blocked:{each}" for each in lost))
        self._tables.meanings[name] = all_of(is_lost, no(f"form:{self._forms[key]}"))
        return [Wording(name, f"{form.name} has been lost.")]

    def _is_paid_for(self, key: str) -> When:
        """Return the test of whether a loadout has the pool. Of two that are on, the first has."""
        pooled = [at for at, each in enumerate(self._powers) if each.loadout]
        another_has_it: When = False
        for is_own, run in groupby(reversed(pooled), lambda at: self._powers[at].loadout == key):
            is_on = any_of(*(f"ready:{at}" for at in run))
            if is_own:
                another_has_it = all_of(no(is_on), another_has_it)
            else:
                another_has_it = any_of(is_on, another_has_it)
        return all_of("pool", no(another_has_it))

    def _add_form(self, key: str) -> None:
        """Add whether a form is on, the move that flips it, and why it can't be put on."""
        tables, form = self._tables, self._forms[key]
        members = switched_by_form(self._hero, key)
        is_loadout = bool(self._powers[self._sheet.forms[key].members[0]].loadout)
        in_mind = (f"{fact}:{at}" for at in members for fact in ("on", "knocked"))
        tables.meanings[f"any-on:{form}"] = any_of(*in_mind)
        tables.meanings[f"worn:{form}"] = all_of(no(f"off:{form}"), f"any-on:{form}")
        tables.meanings[f"paid:{form}"] = self._is_paid_for(key) if is_loadout else True
        tables.meanings[f"form:{form}"] = all_of(f"worn:{form}", f"paid:{form}")
        tables.moves[f"put-on:{form}"] = self._putting_on(key, is_loadout=is_loadout)
        tables.moves[f"switch-form:{form}"] = [
            Step(was(f"form:{form}"), put={f"off:{form}": 1}),
            Step(no(was(f"form:{form}")), then=(f"put-on:{form}", "limits")),
        ]
        if members:
            all_barred = all_of(no(f"form:{form}"), *(has_text(f"why:use:{e}") for e in members))
            why = Wording(all_barred, see=f"why:use:{members[0]}")
            tables.texts[f"why:switch-form:{form}"] = [why]

    def _putting_on(self, key: str, *, is_loadout: bool) -> list[Step]:
        """Return the steps that put a form on, with its powers as they were left or else afresh."""
        form = self._forms[key]
        steps = []
        for at in starting_powers(self._hero, key):
            suite = self._suites.get(self._powers[at].suite, ())
            outside = (f"on:{e}" for e in suite if self._hero.powers[e].form_key != key)
            starts = all_of(no(f"worn:{form}"), any_of(no(f"any-on:{form}"), *outside))
            steps.append(Step(was(starts), then=(f"set:{at}",)))
        steps.append(Step(put={f"off:{form}": 0}))
        rivals = (self._forms[each] for each in rival_loadouts(self._hero, key))
        steps += [Step(f"worn:{each}", put={f"off:{each}": 1}) for each in rivals]
        return [*steps, Step(is_loadout, then=("pool-on",))]

    def _add_limits(self) -> None:
        """Add the move that applies the Limits of the power used and of lasting ones that start."""
        steps = []
        for at, power in enumerate(self._sheet.built):
            started = all_of(f"usable:{at}", no(was(f"running:{at}")))
            is_used = any_of(f"_using:{at}", power.rule.duration != "instant" and started)
            if power.fails_on:
                steps.append(Step(is_used, raise_to={_FAILS_ON: power.fails_on}))
            for rule in (each.rule for each in power.modifiers):
                if rule.leaves:
                    left = {f"timed:{rule.leaves.condition}": 1}
                    steps.append(Step(is_used, put=left, say=f"{rule.name}: {rule.summary}"))
            if most := self._fading.most(at):
                steps.append(Step(is_used, add={f"faded:{at}": 1}))
                self._tables.limits[f"faded:{at}"] = (0, most)
                self._tables.counts[f"faded:{at}"] = power.name
                faded = (
                    Wording(among(f"faded:{at}", e), f"{power.name} has faded to rank {most - e}.")
                    for e in range(1, most + 1)
                )
                whole = Wording(True, f"{power.name} is back to full strength.")
                self._tables.texts[f"count:faded:{at}"] = [*faded, whole]
        self._tables.moves["limits"] = steps

    def _add_fixing(self) -> None:
        """Add to the page's tables the steps that fix the hero's loadout at Initiative."""
        pooled = [(at, each.loadout) for at, each in enumerate(self._powers) if each.loadout]
        told = "Your loadout is fixed until the scene ends."
        steps = [Step(bool(pooled) and no("fixed"), put={"fixed": NO_LOADOUT}, say=told)]
        for at, loadout in reversed(pooled):
            steps.append(Step(f"running:{at}", put={"fixed": FIRST_LOADOUT + self._forms[loadout]}))
        self._tables.moves["fix-loadout"] = steps
