"""A Burn Bryte character's sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from keeper.burnbryte import nova
from keeper.burnbryte.character import (
    COMPLEXITIES,
    DIE_SIZES,
    GROUPS,
    Character,
    NovaAbility,
    rules,
    skills_in,
)
from keeper.burnbryte.rolls import Pool, Rolled, chance, chance_text, pool_of, roll_pool
from keeper.core.dice import Ask
from keeper.core.report import Report
from keeper.core.words import counted, dotted
from keeper.ui.burnbryte.advancement_card import AdvancementCard
from keeper.ui.burnbryte.nova_cards import abilities_card, adjustments_card, nova_card
from keeper.ui.burnbryte.prompt_dialog import Prompts
from keeper.ui.burnbryte.skill_rows import SkillRow
from keeper.ui.session.document import Document
from keeper.ui.session.page import Page, SideTab
from keeper.ui.session.session import Session
from keeper.ui.session.story_side_tab import StorySideTab
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, button, explain, restyle, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.dice_prompt import DiceChoice, RealDie
from keeper.ui.widgets.fields import line_field
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import (
    Card,
    Columns,
    Flow,
    ResponsiveRow,
    boxed,
    column,
    labelled,
    row,
)
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.rule_links import link_rule, rule_button
from keeper.ui.widgets.story_panel import StoryPanel
from keeper.ui.widgets.table import Column, Table
from keeper.ui.widgets.theme import GAP

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def _spread_text(character: Character) -> str:
    """Return a line that compares the character's skill dice with the starting spread."""
    held = Counter(character.skills.values())
    guide = Counter(e.starting_die for e in rules().skills.values())
    counts = (f"d{die}: {held[die]} of {guide[die]}" for die in reversed(DIE_SIZES))
    return f"The starting spread is only a guide. {dotted(*counts)}"


class CharacterPage(Page[Character]):
    """The page for a Burn Bryte character: skills to roll, Nova, adjustments and notes."""

    def __init__(self, document: Document[Character], session: Session, parent: QWidget) -> None:
        super().__init__(document, session, parent)
        self._story = StorySideTab(document, session.navigator, StoryPanel)
        self._prompts = Prompts(self, session)
        self._how = line_field(
            "How the skill applies", "How the skill applies, if you want it noted"
        )
        self._spread = Text(wrap=True)
        self._edit_bar = boxed(
            column(labelled(self.form.line("name", "Name")), self._spread, gap=4, pad=GAP), "note"
        )
        self.banners.addWidget(self._edit_bar)
        self.add_buttons(
            button("Odds table", self._show_odds),
            button("Your own prompts…", self._prompts.replace),
            button(
                "Share",
                lambda: session.navigator.share_wanted.emit(self.document.value),
                tip="A sheet for your phone, a picture card or a chat summary",
            ),
        )
        self.add_print_button()
        self.add_edit_button()
        self.add_tab("Skills", self._skills_tab)
        self.form.watch(self._show_banners)
        self.refresh()

    def side_tabs(self) -> Sequence[SideTab]:
        return [self._story.tab]

    def describe(self) -> str:
        """Return the line under the page's title, with the character's Nova points."""
        return dotted("Burn Bryte", counted(self.document.value.nova.points, "Nova point"))

    def _show_banners(self) -> None:
        """Show the character's problems, and in Edit the name and the starting spread."""
        show_if(self._edit_bar, self.editing)
        self._spread.say(_spread_text(self.document.value))
        self.show_problems(self.document.value.problems)

    def _skills_tab(self, form: Form) -> QWidget:
        """Return the tab of complexity buttons, skills, Nova and adjustments."""
        levels = {
            n: button(f"{n} {name}", partial(form.set, "complexity", n, "complexity"))
            for n, name in COMPLEXITIES.items()
        }
        rows = {skill: SkillRow(form, skill, partial(self.roll, skill)) for skill in rules().skills}
        groups = [
            Card(group.title(), column(*map(rows.__getitem__, skills_in(group)), gap=0), gap=2)
            for group in GROUPS
        ]
        for each in levels.values():
            each.setCheckable(True)

        def refresh() -> None:
            """Highlight the chosen complexity, and show each skill's roll at it."""
            character = self.document.value
            for level, each in levels.items():
                each.setChecked(level == character.complexity)
                restyle(each, "look", "primary" if level == character.complexity else "")
            for skill_row in rows.values():
                skill_row.show_character(character, self.editing)

        tab = Columns(
            (column(nova_card(form), abilities_card(form, self._use_ability), None), 6),
            (column(adjustments_card(form), AdvancementCard(form), None), 5),
            stack_below=800,
        )
        in_combat = explain(
            form.tick("in_combat", "In combat"),
            "A failure then ends your turn, and gives the GM resources.",
        )
        complexity = Card(
            "Complexity", Flow(*levels.values()), row((self._how, 1), in_combat), gap=6
        )
        complexity.head.addWidget(rule_button("burn-bryte:complexity", "complexity"))
        link_rule(in_combat, "burn-bryte:failure")
        for group in groups:
            link_rule(group, "burn-bryte:rolls")
        tab.put_above(
            complexity,
            ResponsiveRow(*groups, stack_below=600),
        )
        form.watch(refresh)
        return tab

    def commands(self) -> Iterator[Pick]:
        """Yield what Ctrl+K offers here: each skill's roll, a failure prompt and the odds."""
        character = self.document.value
        for skill in character.skills:
            pool = pool_of(character, skill, character.complexity)
            yield Pick(pool.name, "Roll", pool.explanation, partial(self.roll, skill))
        yield Pick("Failure prompt", "Roll", "", self._prompts.roll)
        yield Pick("Odds table", "Show", "", self._show_odds)
        yield from self._story.commands()

    def roll(self, skill: str, ask: bool = False) -> None:
        """Roll a skill. Show a dialog first if `ask` is set or the roll can't succeed."""
        character = self.document.value
        pool = pool_of(character, skill, character.complexity)
        if pool.chance and not ask:
            self._roll_and_report(pool, None)
            return
        dialog = Dialog(self, f"Roll {pool.name}", 480)
        dice = Ask(pool.name, pool.die, pool.complexity.value)
        real = RealDie(
            self.session.dice,
            "I rolled real dice",
            f"{dice.count} faces, with spaces",
            lambda: dice,
        )
        hopeless = f"This roll can't succeed: {dice.count} dice with {pool.die} faces must match."
        dialog.add(
            Text(
                pool.explanation if pool.chance else hopeless,
                "strong",
                "" if pool.chance else "bad",
                wrap=True,
            ),
            real,
        )
        dialog.add_buttons(
            "Roll" if pool.chance else "Roll anyway",
            lambda: self._roll_and_report(pool, real.throw),
        )
        dialog.present(real.face)

    def _roll_and_report(self, pool: Pool, throw: DiceChoice | None) -> None:
        """Roll a pool, with real dice if `throw` gives them, and record the result."""

        def record(rolled: Rolled) -> None:
            """Tick the die for Nova and log the roll, offering a prompt if it failed."""
            before = self.document.value.nova
            stored = self.document.stored
            if not self.document.apply(
                f"Roll {pool.name}", lambda c: c.but(nova=nova.ticked(c.nova, pool.die))
            ):
                return
            kept = None if self.document.stored is stored else self.document.stored
            character = self.document.value
            how = self._how.text().strip()
            quoted = f"“{how}”" if how else ""
            cost = rolled.consequence(in_combat=character.in_combat)
            report = rolled.report(character.name, cost, quoted, nova.news(before, character.nova))
            self.session.rolls.add(
                report, () if rolled.success else self._prompts.offers(), self, kept
            )
            self._how.clear()

        self.session.dice.roll(self, roll_pool(pool), record, throw)

    def _use_ability(self, ability: NovaAbility) -> None:
        """Spend the Nova points for an ability and log its use, unless that edit is refused."""
        name = ability.name or "A Nova ability"
        if self.document.apply(f"Use {name}", lambda c: c.but(nova=nova.used(c.nova, ability))):
            who, cost = self.document.value.name, counted(ability.cost, "Nova point")
            story = f"{who} spends {cost} on {name}."
            self.session.rolls.add(
                Report(who, name, verdict=f"Spent {cost}", story=story, notes=(ability.text,)),
                kept=self.document.stored,
            )

    def _show_odds(self) -> None:
        """Show a table of the chance of success for each die at each complexity."""

        def odds_text(complexity: int, die: int) -> str:
            return chance_text(chance(die, complexity))

        columns: list[Column[int]] = [Column("Die", lambda die: f"d{die}", 50)]
        columns += [
            Column(f"{n} {name}", partial(odds_text, n), 0, centred=True)
            for n, name in COMPLEXITIES.items()
        ]
        table = Table("Chance of success", columns)
        table.show_rows(DIE_SIZES)
        dialog = Dialog(self, "Chance of success", 680, 320)
        dialog.add((CardFrame(column(table, pad=6)), 1))
        dialog.add_buttons("Close", cancel="")
        dialog.present()
