"""A hero's powers in play, with each form and suite in a box."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from keeper.brightline.build.budget import pool_of
from keeper.brightline.build.groups import FormGroup, SuiteGroup
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.build.switches import is_worth_switching
from keeper.brightline.play.offers import Offer, main_offer, offer_of, seldom_offers
from keeper.brightline.text import in_play
from keeper.brightline.text.descriptions import BLOCKED_NAMES
from keeper.brightline.text.sheet_rows import (
    ONE_AT_A_TIME,
    power_detail,
    power_parts,
    powers_with_helpers,
    shows_switch,
)
from keeper.core.icons import FALLBACK
from keeper.core.words import cut_short, dotted
from keeper.ui.brightline.hero.helper_rows import HelperList
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.brightline.hero.play_rows import (
    Chip,
    PlayLine,
    PlayRow,
    line_model,
)
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.offer_text import about
from keeper.ui.widgets.controls import Elided, Text, as_caption, button, show_if
from keeper.ui.widgets.dialog import ask_name
from keeper.ui.widgets.group_box import GroupBox
from keeper.ui.widgets.layout import Card, Slot, put
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.painted import Content
from keeper.ui.widgets.rows import RowList
from keeper.ui.widgets.rule_links import open_rule
from keeper.ui.widgets.switch import Switch

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

# The most characters of a power's name that its chip shows.
LONGEST_CHIP = 22
Item = SuiteGroup | int


class _FormBox(GroupBox):
    """A form's rows, under its name, what it does to the hero's numbers, and its one switch."""

    def __init__(self, play: PlayController, rows: QWidget) -> None:
        super().__init__("", rows)
        self._offer: Offer | None = None
        self._name = Elided("", "heading")
        self._gadget = button(
            "Gadget", lambda: open_rule(self, "limit:gadget"), "unlit", name="About Gadget"
        )
        self._lost = Text(BLOCKED_NAMES["lost"], "small", "bad")
        self._summary = Elided("", "small", "muted")
        self._get_back = button("", lambda: self._start(play), "small")
        self._switch = Switch()
        self._switch.clicked.connect(lambda: self._start(play))
        put(self.head, self._name, self._gadget, self._lost, (self._summary, 1))
        put(self.head, self._get_back, self._switch)
        self.head.setContentsMargins(0, 0, 0, 2)

    def _start(self, play: PlayController) -> None:
        if self._offer:
            play.start(self._offer)

    def show_form(self, sheet: Sheet, group: FormGroup, offers: Sequence[Offer]) -> None:
        """Show the form's heading, with its switch or, if it is lost, a way to get it back."""
        form = sheet.forms[group.key]
        own = [each for each in offers if each.power in group.members]
        lost = [each for each in own if each.group == "restore" and each.for_whole_form]
        switches = [each for each in own if each.group == "form"]
        self._offer = offer = next(iter(lost or switches), None)
        self.setAccessibleName(group.name)
        self._name.say(group.name)
        self._summary.say(in_play.form_summary(sheet, form))
        if offer:
            self._get_back.setText(as_caption(cut_short(offer.label, 2 * LONGEST_CHIP)))
            self._switch.show_content(Content(offer.label), about(offer))
            self._switch.setChecked(sheet.is_on(form))
        show_if(self._gadget, group.all_gadgets)
        show_if(self._lost, bool(lost))
        show_if(self._get_back, bool(lost))
        show_if(self._switch, bool(switches) and not lost)


class PowersCard(Card):
    """The card of a hero's powers. An attack in no form or suite is only on the Attacks card."""

    def __init__(self, hero: OpenHero, play: PlayController) -> None:
        self._parts = Slot(gap=4)
        self._things = HelperList(play, play.start)
        self._hint = Text(kind="small", tone="muted", wrap=True)
        super().__init__("Powers", self._parts, self._things, self._hint, gap=2)
        self._loadout = button(
            "+ Loadout", self._ask_for_loadout, "link", tip="Powers that the pool pays for"
        )
        add = button("+ From pack", self._pick_powers, "link", name="Add powers from a pack")
        put(self.head, self._loadout, add)
        self._hero = hero
        self._in_full = False
        self._play = play
        # What sort each part is, its form's box if it has one, and the model of its rows.
        self._sorts: list[type] = []
        self._boxes: dict[int, _FormBox] = {}
        self._models: list[ListModel[PlayLine]] = []

    def _pick_powers(self, loadout: str = "") -> None:
        """Open the + From pack dialog, for the loadout of that name if there is one."""
        from keeper.ui.brightline.builder.pack_picker import PackPicker  # noqa: PLC0415

        PackPicker(self, self._hero.editor, "powers", loadout=loadout).present()

    def _ask_for_loadout(self) -> None:
        """Ask for a loadout's name, and then for powers to add to it."""
        question = "Which loadout? Name a new one, or add to one"
        ask_name(self, question, "Pick powers", "", self._pick_powers)

    def _power_line(self, sheet: Sheet, index: int) -> PlayLine:
        """Return the row of a power that is in no suite."""
        line = sheet.powers[index]
        power, offers = line.built, self._play.offers()
        with_helpers = powers_with_helpers(self._play.scene.fighters)
        summary = power_detail(self._hero.fighter, index, with_helpers)
        content = Content(
            power.name,
            detail=summary,
            note=in_play.trouble_with(sheet, index),
            ink="text" if line.active and power.rank else "muted",
            icon=power.rule.icon or FALLBACK,
            fill=sheet.badge.colour,
        )
        return PlayLine(
            content,
            summary,
            f"power:{power.power.power}",
            tuple(in_play.power_details(sheet, line)),
            seldom_offers(offers, [index]),
            main=main_offer(offers, index),
            switch=offer_of(offers, index, "switch") if shows_switch(sheet, index) else None,
            is_on=line.active,
            about=power.rule.description if self._in_full else "",
        )

    def _chip(self, sheet: Sheet, index: int) -> Chip:
        """Return a suite member's chip, which switches to it, or gets it back if it is blocked.

        If using the power is all that there is to switching to it, the chip uses it.
        """
        line = sheet.powers[index]
        power = line.built
        is_on = line.active and power.rank > 0
        offer = offer_of(self._play.offers(), index, "restore", "switch")
        name = offer.label if offer else f"{power.name} is off"
        if not (is_worth_switching(power) or line.blocked):
            if use := offer_of(self._play.offers(), index, "use"):
                offer, name = use, f"{use.verb}: {use.label}"
            elif is_on:
                offer, name = None, f"{power.name} is in use"
        trouble = in_play.trouble_with(sheet, index)
        asks = "…" if offer and offer.inputs else ""
        return Chip(
            f"{cut_short(power.name, LONGEST_CHIP)} {power.rank}{asks}",
            name,
            dotted(name, trouble, in_play.power_summary(sheet, line)),
            f"power:{power.power.power}",
            is_on,
            offer,
        )

    def _suite_line(self, sheet: Sheet, suite: SuiteGroup) -> PlayLine:
        """Return a suite's one row: its chips, and the button of the member that is in use."""
        active = next((at for at in suite.members if sheet.powers[at].active), None)
        shown = sheet.powers[suite.members[0] if active is None else active]
        troubles = {at: in_play.trouble_with(sheet, at) for at in suite.members}
        note = dotted(*(f"{sheet.built[at].name}: {text}" for at, text in troubles.items() if text))
        if len(set(troubles.values())) == 1:
            note = troubles[suite.members[0]]
        gives = "" if active is None or shown.attack else in_play.power_summary(sheet, shown)
        content = Content(
            suite.name,
            detail=dotted(ONE_AT_A_TIME, gives),
            note=note,
            ink="muted" if active is None else "text",
            icon=shown.built.rule.icon or FALLBACK,
            fill=sheet.badge.colour,
        )
        main = None
        if active is not None and is_worth_switching(shown.built):
            main = main_offer(self._play.offers(), active)
        details = (in_play.power_details(sheet, sheet.powers[at]) for at in suite.members)
        return PlayLine(
            content,
            dotted(note, content.detail),
            "topic:suites",
            tuple(paragraph for each in details for paragraph in each),
            seldom_offers(self._play.offers(), suite.members),
            main=main,
            chips=tuple(self._chip(sheet, at) for at in suite.members),
        )

    def _line(self, sheet: Sheet, item: Item) -> PlayLine:
        if isinstance(item, int):
            return self._power_line(sheet, item)
        return self._suite_line(sheet, item)

    def _make_part(self, sort: type) -> QWidget:
        """Return an empty box for a form or a suite, or a plain list for lone powers."""
        model = line_model(self)
        rows = RowList(model, lambda at: PlayRow(self._play, model, at))
        model.setParent(rows)
        self._models.append(model)
        if sort is FormGroup:
            box = self._boxes[len(self._models) - 1] = _FormBox(self._play, rows)
            return box
        return GroupBox("Alternate suite", rows) if sort is SuiteGroup else rows

    def refresh(self, *, in_full: bool) -> None:
        """Show the powers as they now stand, and `in_full` what each does.

        The boxes are made again only if they differ.
        """
        self._in_full = in_full
        sheet = self._hero.sheet
        parts = power_parts(sheet)
        sorts = [type(each) for each in parts]
        if sorts != self._sorts:
            self._sorts, self._boxes, self._models = sorts, {}, []
            self._parts.hold(*map(self._make_part, sorts))
        for at, part in enumerate(parts):
            items: Sequence[Item]
            if isinstance(part, FormGroup):
                self._boxes[at].show_form(sheet, part, self._play.offers())
                items = part.items
            else:
                items = [part] if isinstance(part, SuiteGroup) else part
            self._models[at].show_items([self._line(sheet, each) for each in items])
        things = [each for each in self._play.scene.fighters if each.helper and not each.attacks]
        self._things.show_helpers(things, sheet)
        show_if(self._loadout, bool(pool_of(sheet.built)))
        hint = "Those that attack are with your attacks." if sheet.powers else "None yet."
        self._hint.say_or_hide("" if parts else hint)
