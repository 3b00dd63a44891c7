"""A hero's sheet."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.content.homebrew import outdated_by
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.story import JournalEntry
from keeper.brightline.model.traits import REST_NAMES, Rest
from keeper.brightline.play.actions import TakeRest
from keeper.brightline.play.rest import REST_SUMMARIES
from keeper.brightline.text.descriptions import power_text
from keeper.core.words import dotted, listed
from keeper.storage.live import Fight
from keeper.ui.brightline.hero.draft_entry import draft_entry, draft_parts, with_entry
from keeper.ui.brightline.hero.hero_tab import HeroTab
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.brightline.hero.points_banner import PointsBanner
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.status_marks import ShineStars
from keeper.ui.session import file_jobs
from keeper.ui.session.document import Document
from keeper.ui.session.page import Banner, Page, SideTab
from keeper.ui.session.session import Session
from keeper.ui.session.story_side_tab import EXCERPT_LENGTH, STORY, StorySideTab
from keeper.ui.widgets.controls import button
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import put
from keeper.ui.widgets.pick import Pick

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from keeper.ui.brightline.hero.story_tab import StoryTab

BUILD_TAB = 1
ADVICE = "Advice"


def _story_tab(document: Document[Hero]) -> StoryTab:
    """Create the Story tab, whose code is loaded only now."""
    from keeper.ui.brightline.hero import story_tab  # noqa: PLC0415

    return story_tab.StoryTab(document)


class HeroPage(Page[Hero]):
    """A hero's page: its header and banners, and the Hero, Build and Gear tabs."""

    def __init__(self, document: Document[Hero], session: Session, parent: QWidget) -> None:
        super().__init__(document, session, parent)
        self._story = StorySideTab(document, session.navigator, _story_tab)
        self._hero = hero = OpenHero(document, session)
        self.play = PlayController(self, session, hero.source)
        self._outdated = Banner(
            "note",
            lambda: (
                button("Update from pack…", self._update_from_pack, "small"),
                button("Not now", self._put_off_update, "small"),
            ),
        )
        self._put_off: list[Pack] = []
        self._fight = Banner(
            "note", lambda: [button("Go to the fight", self._go_to_fight, "small")]
        )
        self._points = PointsBanner(self._see_plans)
        self._budget = hero.sheet.ledger.budget
        put(self.banners, self._outdated, self._fight, self._points)
        session.library.settled.connect(self._say_which_fight)
        session.library.settled.connect(self._refresh_if_homebrew)
        shine = self.play.status.form()
        self.beside_tabs.addWidget(ShineStars(shine))
        self.form.watch(shine.refresh)
        for rest, name in REST_NAMES.items():
            self.add_buttons(button(name, partial(self.rest, rest), tip=REST_SUMMARIES[rest]))
        share = button(
            "Share",
            lambda: session.navigator.share_wanted.emit(self.document.value),
            tip="Share: a file for your GM, a phone sheet, a picture card or a chat summary",
        )
        self.add_print_button()
        self.add_buttons(share)
        self.add_tab("Hero", partial(HeroTab, self.stack, hero, self.play))
        self.add_tab("Build", self._build_tab)
        self.add_tab("Gear", self._gear_tab)
        self.form.watch(self._show_banners)
        self.form.watch(self._lead_to_plans)
        self.side_tabs_changed.connect(self._lead_to_plans)
        self.refresh()

    def _build_tab(self, form: Form) -> QWidget:
        """Create the Build tab, whose code is loaded only now."""
        from keeper.ui.brightline.hero import build_tab  # noqa: PLC0415

        return build_tab.build_tab(self, self._hero, self.session, form, self.rerun_setup)

    def _advice_tab(self) -> QWidget:
        """Create the side panel's Advice, whose code is loaded only now."""
        from keeper.ui.brightline.hero import advice_tab  # noqa: PLC0415

        return advice_tab.advice_tab(self, self.document, self.session, self.form)

    def _see_plans(self) -> None:
        """Go to the Build tab, with Advice in sight beside it."""
        self.go_to_tab(BUILD_TAB)
        self.session.navigator.side_tab_wanted.emit(ADVICE)

    def _lead_to_plans(self) -> None:
        """Show the way to the plans for new points: Advice beside Build, and elsewhere a banner."""
        sheet = self._hero.sheet
        has_more, self._budget = sheet.ledger.budget > self._budget, sheet.ledger.budget
        if self.tab_bar.currentIndex() != BUILD_TAB:
            self._points.show_for(sheet)
        else:
            # A banner would move the Scale's stepper from under the pointer.
            self._points.say("")
            if has_more and self.isVisible():
                self.session.navigator.side_tab_wanted.emit(ADVICE)
        self._show_save_state()

    def side_tabs(self) -> list[SideTab]:
        """Return Story, and Advice while the Build tab is in sight."""
        is_building = self.tab_bar.currentIndex() == BUILD_TAB
        advice = [SideTab(ADVICE, self._advice_tab, leads=True)] if is_building else []
        return [self._story.tab, *advice]

    @property
    def edit_command(self) -> str:
        return "Go to &Build"

    def set_editing(self, editing: bool) -> None:
        """Go to the Build tab, which is where a hero is edited."""
        if editing:
            self.go_to_tab(BUILD_TAB)

    def _gear_tab(self, form: Form) -> QWidget:
        """Create the Gear tab, whose code is loaded only now."""
        from keeper.ui.brightline.hero import gear_tab  # noqa: PLC0415

        return gear_tab.gear_tab(self._hero.editor, form)

    def describe(self) -> str:
        """Return the page's subtitle, which starts with DOWN if the hero is Down."""
        return dotted("DOWN" if self._is_down else "", self._hero.sheet.subtitle)

    @property
    def _is_down(self) -> bool:
        return "down" in self._hero.sheet.conditions

    def header_colours(self) -> tuple[str, str]:
        """Return the header's two colours, which change while the hero is Down."""
        return ("rung_4", "header_down") if self._is_down else super().header_colours()

    def open_story(self, *, new_entry: bool = False, entry_id: str = "") -> None:
        """Bring the Story tab into sight, to write in a new journal entry or the one with an id."""
        journal = self._story.show().journal
        if new_entry:
            journal.add()
        elif entry_id:
            journal.open_entry(entry_id)
        else:
            journal.setFocus()

    def _story_commands(self) -> Iterator[Pick]:
        """Yield picks for Story, the notes and each journal entry, which its words find too."""
        yield Pick(STORY, "Show", "The journal, notes and who they are", self.open_story)
        yield Pick("New journal entry", STORY, "", partial(self.open_story, new_entry=True))
        yield from self._story.commands()
        for entry in reversed(self.document.value.story.journal):
            about = dotted(entry.date if entry.title else "", entry.text[:EXCERPT_LENGTH])
            show = partial(self.open_story, entry_id=entry.id)
            yield Pick(entry.title or entry.date, "Journal", about, show, words=entry.text)

    def _show_banners(self) -> None:
        """Update the banners for changed packs, fights and broken rules."""
        names = listed(pack.name for pack in self._newer_packs() if pack not in self._put_off)
        text = f"The installed {names} differs from what this hero carries. Nothing has changed."
        self._outdated.say(text if names else "")
        self._say_which_fight()
        campaign = self.session.campaigns.of(self.document.path)
        at_this_table = campaign.problems_with(self.document.value) if campaign else []
        self.show_problems([*self._hero.sheet.problems, *at_this_table])

    def _fights(self) -> list[Fight]:
        """Return the fights that hold this hero's play state."""
        return self.session.documents.live.fights_holding(self.document.path, self.document.stored)

    def _say_which_fight(self) -> None:
        """Show a banner that names any fights that hold this hero."""
        names = [f"“{each.name}”" for each in self._fights()]
        text = f"In {listed(names)}. Until Wrap up, this sheet shows and changes that fight."
        if len(names) > 1:
            text = f"In both {listed(names)}, so this sheet shows neither. Wrap up or reset one."
        self._fight.say(text if names else "")
        self._show_save_state()

    def _go_to_fight(self) -> None:
        """Open the first fight that holds this hero."""
        if fights := self._fights():
            file_jobs.show_file(self, self.session, fights[0].path)

    def _newer_packs(self) -> list[Pack]:
        """Return the installed packs that differ from the homebrew that this hero carries."""
        hero = self.document.value
        return outdated_by(hero, self._hero.editor.packs()) if hero.homebrew else []

    def _refresh_if_homebrew(self) -> None:
        """Refresh a visible hero who carries homebrew, as an installed pack may have changed."""
        if self.document.value.homebrew and self.isVisible():
            self.refresh()

    def _put_off_update(self) -> None:
        """Stop offering to update from the packs as they are now."""
        self._put_off = self._newer_packs()
        self.refresh()

    def _update_from_pack(self) -> None:
        """Offer to replace the hero's homebrew with what the installed packs have."""
        from keeper.ui.brightline.packs import updating  # noqa: PLC0415

        updating.update_hero(self, self.document, self._newer_packs())

    def rerun_setup(self) -> None:
        """Open character setup on this hero. Finishing it replaces them, as one undo step."""
        from keeper.ui.brightline.builder import setup_dialog  # noqa: PLC0415

        setup_dialog.set_up_again(self, self.session, self.document)

    def rest(self, rest: Rest) -> None:
        """Show what that rest would change, and take it if the user agrees.

        New Session can also be taken with a journal entry, drafted from the last evening.
        """
        action = TakeRest(rest=rest)
        name = REST_NAMES[rest]
        dialog = self.play.confirm(name, REST_SUMMARIES[rest], action)

        def rest_and_open_journal() -> None:
            self.play.act(name, action)
            self.open_story(new_entry=True)

        def rest_and_take(entry: JournalEntry) -> None:
            self.play.act(name, action)
            if self.document.apply("Add the high points", partial(with_entry, entry=entry)):
                self.open_story(entry_id=self.document.value.story.journal[-1].id)

        if rest != "new-session":
            return
        hero = self.document.value
        if draft := draft_entry(hero, self.session.rolls.last_evening(hero.id)):
            dialog.add(*draft_parts(draft))
            dialog.add_other("Start, and add these to the journal", partial(rest_and_take, draft))
            dialog.resize(dialog.width(), dialog.heightForWidth(dialog.width()))
        else:
            dialog.add_other("Start, and write in the journal", rest_and_open_journal)

    def _build_power(self, index: int) -> None:
        """Open the Build dialog for the power at that place."""
        from keeper.ui.brightline.builder.build_dialog import BuildDialog  # noqa: PLC0415

        BuildDialog(self, self._hero.editor, index).present()

    def _add_from_pack(self, section: str) -> None:
        """Open the + From pack dialog, with that section first."""
        from keeper.ui.brightline.builder.pack_picker import PackPicker  # noqa: PLC0415

        PackPicker(self, self._hero.editor, section).present()

    def commands(self) -> Iterator[Pick]:
        """Yield what the command search offers for this hero: rolls, powers, building and rests."""
        yield from self.play.commands()
        usable = {
            each.power
            for each in self.play.offers()
            if each.group in ("attack", "use") and not each.seldom
        }
        for index, line in enumerate(self._hero.sheet.powers):
            power = line.built
            if index not in usable:
                about = (power_text(line), power.rule.description, *power.reminders)
                read = partial(tell, self, power.name, *about)
                yield Pick(power.name, "Your power", power_text(line), read)
            build = partial(self._build_power, index)
            yield Pick(f"Build {power.name}", "Do", "Its rank, Boosts and Limits", build)
        for section, noun in (("powers", "a power"), ("edges", "an Edge")):
            add = partial(self._add_from_pack, section)
            yield Pick(f"Add {noun}", "Do", "From pack", add)
        for rest, name in REST_NAMES.items():
            yield Pick(name, "Do", REST_SUMMARIES[rest], partial(self.rest, rest))
        yield from self._story_commands()
