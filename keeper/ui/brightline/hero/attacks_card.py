"""Every attack that a hero and their helpers can make, with one target for them all."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from keeper.brightline.analysis.attack_order import best_first
from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.actions import Leave
from keeper.brightline.play.aiming import aimed, facing
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Inputs, Offer, offer_of, seldom_offers
from keeper.brightline.play.scene import OWNER
from keeper.brightline.text import in_play
from keeper.brightline.text.changes import status_text
from keeper.brightline.text.descriptions import attack_figures, icon_on
from keeper.brightline.text.forms import putting_on_lines
from keeper.brightline.text.sheet_rows import attack_detail
from keeper.core.errors import KeeperError
from keeper.core.words import cut_short, dotted, listed
from keeper.ui.brightline.hero.helper_rows import HelperList
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.brightline.hero.play_rows import (
    ATTACK_AGAIN,
    AttackRow,
    PlayLine,
    line_model,
)
from keeper.ui.brightline.play.controller import PUTS_FORM_ON, PlayController
from keeper.ui.brightline.play.offer_text import why_not
from keeper.ui.widgets.controls import Text, add_item, as_caption, explain, menu_button
from keeper.ui.widgets.dialog import Dialog, preview
from keeper.ui.widgets.layout import Card
from keeper.ui.widgets.painted import Content
from keeper.ui.widgets.rows import RowList
from keeper.ui.widgets.rule_links import RuleText

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu

# The most characters of the target's name that its button shows.
LONGEST_TARGET = 30
MOST_HEROES_REMEMBERED = 50


class AttacksCard(Card):
    """The hero's attacks, best first, and then their helpers."""

    def __init__(self, hero: OpenHero, play: PlayController) -> None:
        super().__init__("Attacks", gap=2)
        self._hero = hero
        self._play = play
        self._order: list[int] = []
        self._ordered_for: object = None
        self._target = menu_button("Target", self._fill_targets, "link")
        explain(self._target, "Whom Attack is aimed at")
        self.head.addWidget(self._target)
        self._model = line_model(self)
        self._helpers = HelperList(play, self._attack)
        self._hurt = RuleText(kind="small", tone="muted")
        self.body.addWidget(
            RowList(self._model, lambda at: AttackRow(play, self._model, at, self._attack))
        )
        self.body.addWidget(self._helpers)
        self.body.addWidget(self._hurt)
        saved = play.session.preferences.settings.targets.get(str(hero.document.path), {})
        play.memory.names |= saved
        play.memory.keys.setdefault(OWNER, list(saved))
        play.memory.changed.connect(self._save_target)
        # A dialog notes its targets first, and only then its attack.
        play.memory.changed.connect(self.refresh, Qt.ConnectionType.QueuedConnection)

    def _save_target(self) -> None:
        """Keep the target in the settings, for the next time that this hero is opened."""
        memory, preferences = self._play.memory, self._play.session.preferences
        path = str(self._hero.document.path)
        chosen = {e: memory.names[e] for e in memory.keys.get(OWNER, []) if e in memory.names}
        if chosen != preferences.settings.targets.get(path, {}):
            others = [each for each in preferences.settings.targets.items() if each[0] != path]
            preferences.remember(targets={**dict(others[-MOST_HEROES_REMEMBERED:]), path: chosen})

    def _fallen(self) -> str:
        """Return such as "Ghostlight is Down." if no target is left standing, or else ""."""
        names = self._play.memory.names_for(OWNER)
        down = {each.name for each in self._tracked() if each.is_down}
        if not names or not down.issuperset(names):
            return ""
        return f"{listed(names)} {'is' if len(names) == 1 else 'are'} Down."

    def _forget(self, target: Fighter) -> None:
        """Forget a target's harm, which leaves them the target if they were."""
        self._play.act("Forget", Leave(targets=(target.key,)))
        if target not in self._tracked():
            self._play.session.navigator.say(f"{target.name} is unhurt again.", undoable=True)

    def _attack(self, offer: Offer) -> None:
        """Attack the card's target, first saying what else changes if that puts a form on."""
        changes = putting_on_lines(self._play.scene.get(offer.action.actor), offer.power)
        if self._fallen():
            self._choose_target()
        elif changes and not offer.obstacle:
            roll = partial(self._roll, offer)
            preview(self, offer.label, PUTS_FORM_ON, changes, roll, verb="Switch on and roll")
        else:
            self._roll(offer)

    def _roll(self, offer: Offer) -> None:
        """Roll an attack at the card's target, or open its options if the target won't do."""
        from keeper.ui.brightline.play import candidates  # noqa: PLC0415

        play = self._play
        try:
            chosen = candidates.last_chosen(play.context(), OWNER, offer.inputs or Inputs(1))
        except KeeperError as error:
            play.session.navigator.say(str(error))
            chosen = None
        if chosen is None:
            play.start(offer)
            return
        play.attack_now(offer, chosen.scene, chosen.keys, their_defence=chosen.number)
        self.refresh()

    def _tracked(self) -> list[Fighter]:
        """Return the targets whose harm the sheet is keeping track of."""
        return [each for each in self._play.scene.fighters[1:] if not each.helper]

    def _fill_targets(self, menu: QMenu) -> None:
        """Fill the target menu with the recent targets, and with ways to choose and forget."""
        memory = self._play.memory
        for key, name in memory.names.items():
            add_item(menu, name, partial(self._aim_at, [key]))
        add_item(menu, "Choose a target…", self._choose_target)
        add_item(menu, "No target: just roll", partial(self._aim_at, []))
        menu.addSeparator()
        for each in self._tracked():
            add_item(menu, f"Forget {each.name}'s harm", partial(self._forget, each))

    def _aim_at(self, keys: list[str]) -> None:
        self._play.memory.aim(OWNER, keys)
        self.refresh()

    def _choose_target(self) -> None:
        """Ask for the card's target, without attacking."""
        from keeper.ui.brightline.play.targets import TargetList  # noqa: PLC0415

        targets = TargetList(self._play.context(), OWNER, Inputs(1), correctable=False)
        targets.aim(Inputs(1))
        dialog = Dialog(self, "Choose a target", 420, 460)
        if fallen := self._fallen():
            dialog.add(Text(f"{fallen} Who is next?", wrap=True))
        dialog.add((targets, 1))
        main = dialog.add_buttons("Choose", targets.remember)
        targets.list.itemDoubleClicked.connect(lambda: main.click())
        dialog.present(targets.search)

    def _best_first(self, hero: Hero) -> list[int]:
        """Return the order of the attacks, which is worked out again only if it may differ."""
        build = (
            hero.scale,
            hero.abilities,
            hero.skill_ranks,
            hero.powers,
            hero.edges,
            hero.homebrew,
        )
        if build != self._ordered_for:
            self._ordered_for = build
            self._order = best_first(hero)
        return self._order

    def _as_made(self, attacker: Fighter, attack: Attack) -> Attack:
        """Return an attack with all that would count if it were made on the card's target now."""
        attack = aimed(self._play.scene, attacker, attack)
        names = self._play.memory.names_for(OWNER)
        targets = [each for each in self._play.scene.fighters[1:] if [each.name] == names]
        return facing(attacker, attack, targets[0])[0] if targets else attack

    def _line(self, sheet: Sheet, at: int, offer: Offer, *, leads: bool) -> PlayLine:
        """Return the row of one of the hero's attacks."""
        attack = self._as_made(self._hero.fighter, sheet.attacks[at])
        detail, is_lowered = attack_detail(sheet, at, attack)
        usable_ink = "bad" if is_lowered else "text"
        content = Content(
            attack.name,
            detail=detail,
            ink="muted" if why_not(offer) else usable_ink,
            icon=icon_on(sheet, attack),
            fill=sheet.badge.colour,
            figures=attack_figures(attack),
        )
        workings = tuple(attack.explanation.splitlines())
        is_again = leads and self._play.memory.attacks.get(OWNER) == offer.label
        caption = ATTACK_AGAIN if is_again else ""
        if leads and self._fallen():
            caption = "Next target…"
        line = PlayLine(
            content,
            f"{content.detail}\n{attack.explanation}",
            "topic:strike-and-hurl",
            workings,
            main=offer,
            caption=caption,
            leads=leads and not self._fallen(),
        )
        if attack.power is None:
            return line
        offers = self._play.offers()
        power = sheet.powers[attack.power]
        return line._replace(
            content=content._replace(note=in_play.trouble_with(sheet, attack.power)),
            rule=f"power:{power.built.power.power}",
            details=(*in_play.power_details(sheet, power), *workings),
            seldom=seldom_offers(offers, [attack.power]),
            main=offer_of(offers, attack.power, "restore") or offer,
        )

    def _show_target(self) -> None:
        """Name the target on its button, and say how everyone who has been hurt stands."""
        names = listed(self._play.memory.names_for(OWNER))
        shown = dotted(cut_short(names, LONGEST_TARGET) or "none", "Down" if self._fallen() else "")
        self._target.setText(as_caption(f"Target: {shown}"))
        self._hurt.say_or_hide(
            "\n".join(f"{each.name}: {status_text(each) or 'unhurt'}" for each in self._tracked())
        )

    def refresh(self) -> None:
        """Show the attacks as they now stand.

        The last one used has the amber button, or else the best that puts no form on.
        """
        sheet = self._hero.sheet
        attacks = sheet.attacks
        offers = [each for each in self._play.offers() if each.group == "attack"]
        order = self._best_first(sheet.hero)
        usable = [at for at in order if not why_not(offers[at])]
        last = [at for at in usable if offers[at].label == self._play.memory.attacks.get(OWNER)]
        ready = (at for at in usable if not putting_on_lines(self._hero.fighter, attacks[at].power))
        lead = last[0] if last else next(ready, None)
        self._model.show_items(
            [self._line(sheet, at, offers[at], leads=at == lead) for at in order]
        )
        helpers = [each for each in self._play.scene.fighters if each.helper and each.attacks]
        self._helpers.show_helpers(helpers, sheet, self._as_made)
        self._show_target()
