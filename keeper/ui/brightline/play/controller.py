"""Play, for any page: it lists offers and asks what each needs, before `Results` rolls it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from keeper.brightline.board.fog import unseen_keys
from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.traits import name_of
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.actions import (
    EndScene,
    MakeAttack,
    MakeCheck,
    TakeHit,
)
from keeper.brightline.play.dinged import penalty_in_doubt
from keeper.brightline.play.engine import actions_for, obstacle
from keeper.brightline.play.offers import Offer, without_repeats
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.play.reach import could_reach_a_foe
from keeper.brightline.play.scene import OWNER, Scene
from keeper.brightline.text.changes import preview_lines
from keeper.brightline.text.forms import putting_on_lines
from keeper.brightline.text.offers import offer_figures
from keeper.ui.brightline.play.ending_scene import preview_end_of_scene
from keeper.ui.brightline.play.offer_text import about, caption_of, why_not
from keeper.ui.brightline.play.plan import ActionContext, Plan, TargetMemory
from keeper.ui.brightline.play.results import Results
from keeper.ui.brightline.play.scenes import SceneSource
from keeper.ui.brightline.play.status_edits import StatusEdits
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import add_item, allow, button
from keeper.ui.widgets.dialog import Dialog, lines_card, preview
from keeper.ui.widgets.pick import Pick

if TYPE_CHECKING:
    from pathlib import Path

    from PySide6.QtWidgets import QMenu, QWidget

    from keeper.ui.brightline.play.attack_setup import AttackSetup

PUTS_FORM_ON = "This power is part of a form that is switched off. Using it switches the form on."


class PlayController:
    """Play for one page: it sets actions up, and hands them over to be rolled and kept."""

    def __init__(
        self,
        dialog_parent: QWidget,
        session: Session,
        source: SceneSource[Any],
        results: Results | None = None,
    ) -> None:
        """Play in that scene. `results` is for a page that has its own way to settle actions."""
        self.dialog_parent = dialog_parent
        self.session = session
        self.source = source
        self.memory = TargetMemory(dialog_parent)
        self._results = results or Results(dialog_parent, session, source)
        self.act = self._results.act
        self.carry_out = self._results.carry_out
        self.status = StatusEdits(self._results, self.memory)
        self._offers: tuple[Scene, int, list[Offer]] | None = None

    @property
    def scene(self) -> Scene:
        return self.source.scene

    def offers(self, who: int = OWNER) -> list[Offer]:
        """Return a fighter's offers, which are worked out again only when the scene has changed."""
        scene = self.scene
        if self._offers is None or self._offers[0] is not scene or self._offers[1] != who:
            self._offers = scene, who, actions_for(scene, who)
        return self._offers[2]

    def start(self, offer: Offer) -> None:
        """Take up an offer, with a dialog only if there is something to choose or to overrule.

        If it can't be taken at all, only say why.
        """
        if why_not(offer):
            self.session.navigator.say(why_not(offer))
        elif set_up := _OWN_SETUPS.get(type(offer.action)):
            set_up(self, offer, offer.action)
        elif offer.inputs:
            self._ask_inputs(offer)
        elif offer.obstacle:
            self._ask_to_overrule(offer, offer.obstacle.reason)
        elif changes := self._putting_on_lines(offer):
            act = partial(self.act, offer.label, offer.action)
            preview(self.dialog_parent, offer.label, PUTS_FORM_ON, changes, act)
        else:
            self.act(offer.label, offer.action)

    def _putting_on_lines(self, offer: Offer) -> list[str]:
        """Return what else would change if an offer uses a power whose form is off."""
        if offer.group not in ("use", "switch"):
            return []
        return putting_on_lines(self.scene.get(offer.action.actor), offer.power)

    def _ask_inputs(self, offer: Offer) -> None:
        """Ask for an offer's targets and options, and then play it."""
        from keeper.ui.brightline.play.action_setup import ActionSetup  # noqa: PLC0415

        self._results.set_up(lambda: ActionSetup(self.context(), offer), offer.action)

    def _ask_to_overrule(self, offer: Offer, reason: str) -> None:
        """Show why an offer is barred, with a button that plays it if the GM allows it."""
        dialog = Dialog(self.dialog_parent, offer.label)
        dialog.add(lines_card([reason, *self._putting_on_lines(offer)]))
        allowed = partial(self.act, offer.label, offer.action.but(overruled=True))
        dialog.add_other("The GM allows it", allowed)
        dialog.add_buttons("OK", cancel="")
        dialog.present()

    def set_up_attack(self, offers: Sequence[Offer]) -> None:
        """Set an attack up, with a choice of those attacks."""
        self._results.set_up(partial(self.attack_setup, offers), offers[0].action)

    def attack_setup(self, offers: Sequence[Offer]) -> AttackSetup:
        """Return the targets, options and odds for a choice of those attacks."""
        from keeper.ui.brightline.play.attack_setup import AttackSetup  # noqa: PLC0415

        return AttackSetup(self.context(), offers)

    def set_up_hit(self, action: TakeHit) -> None:
        """Open the dialog that asks what the hit is."""
        from keeper.ui.brightline.play.take_hit import TakeHitDialog  # noqa: PLC0415

        TakeHitDialog(self.dialog_parent, self.context(), action, self.carry_out).present()

    def _attack_offers(self, who: int) -> list[Offer]:
        """Return a fighter's offers to attack, in the order of their attacks."""
        return [each for each in self.offers(who) if each.group == "attack"]

    def context(self) -> ActionContext:
        """Return what a dialog, or a list of targets, needs to know about this page."""
        value = self.source.value
        unseen = unseen_keys(value) if isinstance(value, Encounter) else frozenset()
        return ActionContext(self.session, self.scene, self.memory, self.source.path, unseen)

    def likeliest_attacks(self, who: int, also_by: Sequence[int] = ()) -> list[Offer]:
        """Return a fighter's offers to attack, the last used and likeliest first.

        Those of `also_by` who have the same stat block attack too.
        """
        fighter = self.scene.get(who)
        last_used = self.memory.attacks.get(who)

        def unlikely(pair: tuple[Offer, Attack]) -> tuple[int, ...]:
            """Return a sort key that is lowest for the attack that is most likely to be wanted."""
            offer, attack = pair
            return (
                bool(why_not(offer)),
                offer.obstacle is not None,
                not could_reach_a_foe(self.scene, offer),
                offer.label != last_used,
                not attack.active,
                -attack.rank.value,
            )

        alike = [e.key for e in map(self.scene.get, also_by) if e.character == fighter.character]
        offers = [each.shared_with(alike) for each in self._attack_offers(who)]
        pairs = sorted(zip(offers, fighter.attacks, strict=True), key=unlikely)
        return [offer for offer, _ in pairs]

    def attack(self, who: int, also_by: Sequence[int] = ()) -> None:
        """Set up an attack by a fighter and those like them in `also_by`, or say there is none."""
        fighter = self.scene.get(who)
        offers = self.likeliest_attacks(who, also_by)
        if not offers:
            self.session.navigator.say(f"{fighter.name} has no attacks.")
            return
        self.set_up_attack(offers)
        if len(offers[0].action.actors) <= len(also_by):
            self.session.navigator.say(
                f"Only those with {fighter.name}'s stat block attack together."
            )

    def attack_with(self, at: int) -> None:
        """Start the attack at that place among those of the sheet's owner."""
        self.start(self._attack_offers(OWNER)[at])

    def attack_now(
        self,
        offer: Offer,
        scene: Scene,
        targets: Sequence[int] = (),
        *,
        guests: Mapping[int, Path] | None = None,
        their_defence: int | None = None,
    ) -> None:
        """Make an attack on those targets with no dialog. `scene` has them in it.

        `guests` has the files of any heroes among them, and `their_defence` is a typed Evade or
        Guard. If something is in the way, the attack dialog opens to say what.
        """
        action = offer.action.but(targets=tuple(targets), their_defence=their_defence)
        if why_not(offer) or obstacle(scene, action):
            self.start(offer)
            return
        note = partial(self.memory.note_attack, action.actor, offer.label)
        self.carry_out(Plan(offer.label, scene, action, guests=guests), when_rolled=note)

    def take_hit(self, who: int = OWNER, also_by: tuple[int, ...] = ()) -> None:
        """Open the Take a hit dialog for a fighter, and for those in `also_by` who are hit too."""
        self.set_up_hit(TakeHit(actor=who, also_by=also_by))

    def roll_for_all(self, trait: str, keys: Sequence[int], difficulty: int | None = None) -> None:
        """Roll one check for each of those fighters. For just one, show its options first.

        Several roll against `difficulty` or, without one, each against their own sheet's.
        """
        if len(keys) == 1:
            self.roll(trait, True, keys[0])
        elif keys:
            check = MakeCheck(actor=keys[0], trait=trait, also_by=keys[1:], difficulty=difficulty)
            self.act(name_of(trait), check)

    def roll(self, trait: str, ask: bool = False, who: int = OWNER) -> None:
        """Roll a check. Show its options first with `ask`, or if Dinged may or may not count."""
        action = MakeCheck(actor=who, trait=trait)
        if ask or penalty_in_doubt(self.scene.get(who).status, trait):
            from keeper.ui.brightline.play.roll_options import CheckSetup  # noqa: PLC0415

            self._results.set_up(lambda: CheckSetup(self.context(), action), action)
        else:
            self.act(name_of(trait), action)

    def confirm(self, title: str, about: str, action: BaseAction, *also: str) -> Dialog:
        """Open and return a dialog of what a diceless action would change, kept if agreed to.

        `about` explains the action, and `also` are further lines for the list of changes.
        """
        result = without_dice(self.scene, action)
        changes = [*preview_lines(result.before, result.after), *also]
        return preview(
            self.dialog_parent,
            title,
            about,
            changes,
            partial(self._results.keep_and_log, title, result),
        )

    def end_scene(self, action: EndScene) -> Dialog:
        """Open and return End scene's preview."""

        def end(as_ticked: EndScene) -> None:
            self._results.keep("End scene", without_dice(self.scene, as_ticked))

        return preview_end_of_scene(self.dialog_parent, self.scene, action, end)

    def add_items(self, menu: QMenu, offers: Sequence[Offer]) -> None:
        """Add an item to a menu for each offer, with the reason if it can't be taken."""
        for offer in offers:
            start = partial(self.start, offer)
            barred = why_not(offer).rstrip(".")
            add_item(menu, caption_of(offer), start, why_not=barred, tip=about(offer))

    def button_for(self, offer: Offer) -> QWidget:
        """Return a button that starts an offer, disabled with the reason if it can't be taken."""
        made = button(caption_of(offer), partial(self.start, offer), "small")
        allow(made, why_not(offer), about(offer))
        return made

    def commands(self, who: int = OWNER) -> Iterator[Pick]:
        """Yield a fighter's offers for the command palette, but no barred one without figures."""
        fighter = self.scene.get(who)
        for offer in without_repeats(self.offers(who)):
            start = partial(self.start, offer)
            if figures := offer_figures(fighter, offer):
                yield Pick(offer.label, offer.verb, figures, start)
            elif not why_not(offer):
                yield Pick(
                    offer.label,
                    offer.verb if offer.is_named_for_its_source else "Do",
                    offer.about,
                    start,
                )


# The actions that have a setup of their own. Any other is set up from its offer's inputs.
_OWN_SETUPS: dict[type[BaseAction], Callable[[PlayController, Offer, Any], object]] = {
    MakeAttack: lambda play, offer, action: play.set_up_attack([offer]),
    MakeCheck: lambda play, offer, action: play.roll(action.trait, who=action.actor),
    TakeHit: lambda play, offer, action: play.set_up_hit(action),
    EndScene: lambda play, offer, action: play.end_scene(action),
}
