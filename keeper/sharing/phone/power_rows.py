"""The saved sheet's powers, boxed in their forms and suites."""

from xml.etree.ElementTree import Element

from keeper.brightline.build.groups import SuiteGroup, grouped_powers
from keeper.brightline.build.powers import built
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.build.switches import switched_by_form
from keeper.brightline.play.checks import power_check
from keeper.brightline.play.effect_rules import summon
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.text.descriptions import form_changes
from keeper.core.icons import FALLBACK
from keeper.core.words import dotted
from keeper.printing.brightline.hero_powers import (
    Group,
    group_title,
    items_of,
    modifier_names,
    suite_text,
    to_play,
)
from keeper.sharing.phone.frame import action, kept_number, looked_up, shown_if
from keeper.sharing.phone.lookups import Wording, all_of, among, any_of, no
from keeper.sharing.phone.markup import icon, tag
from keeper.sharing.phone.parts import switch, words
from keeper.sharing.phone.tables import HeroTables


class PowerRows:
    """Lays out a hero's powers, and adds to the tables the words that change as they play."""

    def __init__(self, sheet: Sheet, tables: HeroTables) -> None:
        self._sheet, self._tables, self._fading = sheet, tables.lookups, tables.fading

    def rows(self) -> list[Element]:
        """Return a row for each power, inside the boxes of its form and suite."""
        return [self._laid_out(each, gadget_said=False) for each in grouped_powers(self._sheet)]

    def _laid_out(self, item: Group | int, *, gadget_said: bool) -> Element:
        """Return a power's row, or a form's or a suite's box."""
        if isinstance(item, int):
            return self._power(item, gadget_said=gadget_said)
        heading = self._heading(item, gadget_said=gadget_said)
        rows = (self._laid_out(each, gadget_said=item.all_gadgets) for each in items_of(item))
        return tag("div.box", heading, *rows, role="group", aria_label=group_title(item))

    def _switch(self, name: str, move: str, meaning: str) -> Element:
        """Return a switch, which without the script is the word On or Off."""
        is_on = self._tables.passes(meaning)
        flipped = switch(name, is_on, data_tap="power", data_move=move, data_on=meaning)
        return tag("span", flipped, tag("span.tag.without-script", "On" if is_on else "Off"))

    def _power(self, at: int, *, gadget_said: bool) -> Element:
        """Return a power's row, whose words follow its Fading."""

        def title(sheet: Sheet) -> str:
            return f"{sheet.built[at].name} {sheet.built[at].rank}"

        def about(sheet: Sheet) -> str:
            line = sheet.powers[at]
            power = line.built.power
            playing = list(to_play(sheet, at, power.faded))
            if check := line.built.rule.check:
                # Its bonus changes in play, so it is on the button that rolls it.
                playing[0] = f"Against 10 + {check.against or 'a number'}"
            return dotted(
                sheet.catalog.origin(power.power),
                line.adds,
                power.note,
                line.built.gives or ("" if line.adds or power.note else line.built.rule.summary),
                modifier_names(line.built, gadget_said=gadget_said),
                *playing,
            )

        shown: list[Element | str] = []
        for key, ask in ((f"title:{at}", title), (f"about:{at}", about)):
            texts = [Wording(*each) for each in self._fading.outcomes(at, ask)]
            if len(texts) > 1:
                self._tables.texts[key] = texts
            shown.append(looked_up(self._tables, key) if len(texts) > 1 else texts[0].text)
        named = words(*shown)
        named.append(looked_up(self._tables, f"unusable:{at}", "small.bad"))
        picture = tag("span.icon", icon(self._sheet.built[at].rule.icon or FALLBACK))
        return tag("div.row", picture, named, self._control(at))

    def _control(self, at: int) -> Element | None:
        """Return a power's switch, after a button to roll it or to pay for a use, if it has any."""
        power = self._sheet.built[at]
        use = action("Use", "power", "chip", data_move=f"use:{at}", aria_label=f"Use {power.name}")
        # A switch that was on would say that the helper is here, and the page keeps no helpers.
        if power.rule.play_effect and power.rule.play_effect.does == summon.RULES.does:
            return use
        while_on = built(power.power.but(active=True), self._sheet.catalog)
        # One that is Always On has a switch only while something else has put it off.
        if while_on.has_switch or power.has_switch or "always-on" in power.features:
            control = self._switch(power.name, f"switch:{at}", f"works:{at}")
            self._tables.meanings[f"switchable:{at}"] = any_of(while_on.has_switch, no(f"on:{at}"))
            control = shown_if(self._tables, f"switchable:{at}", control)
        else:
            control = None
        if power.rule.check:
            bonus = power_check(fighter_of(self._sheet.hero), at, 0).modifiers.value
            shown = kept_number(f"power-{at}", bonus, sign=True)
            rolled = tag("button.chip", tag("b", shown), data_tap="check", data_roll=f"power-{at}")
            rolled.insert(0, tag("span.unseen", f"Roll {power.name}"))
            return tag("span.chips", rolled, control)
        is_used = power.rule.duration == "instant" or not while_on.has_switch
        if power.bites_on_use and is_used and not power.rule.attack:
            return tag("span.chips", use, control)
        return control

    def _heading(self, group: Group, *, gadget_said: bool) -> Element:
        """Return the row that heads a suite or a form, with a switch if the form has one."""
        sheet = self._sheet
        gadget = tag("span.tag", "Gadget") if group.all_gadgets and not gadget_said else None
        name = tag("h3", group_title(group), " ", gadget)
        if isinstance(group, SuiteGroup):
            return tag("div.row", tag("div.words", name, tag("small", suite_text(group))))
        form, at = sheet.forms[group.key], list(sheet.forms).index(group.key)
        # Its figures were worked out for its powers as the page starts, and hold only for those.
        facts = (f"{fact}:{each}" for each in form.members for fact in ("on", "faded", "blocked"))
        unchanged = all_of(*(among(each, self._tables.start.get(each, 0)) for each in facts))
        self._tables.meanings[f"as-saved:{at}"] = unchanged
        numbers = shown_if(self._tables, f"as-saved:{at}", tag("small", form_changes(sheet, form)))
        flipped = self._switch(form.name, f"switch-form:{at}", f"form:{at}")
        has_switch = switched_by_form(sheet.hero, group.key)
        return tag("div.row", tag("div.words", name, numbers), flipped if has_switch else None)
