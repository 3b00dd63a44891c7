"""The panel in which a fight's actions are set up and settled."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSizePolicy, QTabBar, QWidget

from keeper.brightline.play.fighter import name_of_group
from keeper.brightline.play.questions import Question
from keeper.brightline.text.down_turns import down_turn_note
from keeper.brightline.text.events import panel_reports
from keeper.brightline.text.reach import due_hazard_text
from keeper.ui.brightline.encounter.acted_line import ActedLine
from keeper.ui.brightline.encounter.action_steps import (
    ENTER,
    DieStep,
    choice_button,
    is_reroll_key,
    latest_reroll,
    twin_in,
)
from keeper.ui.brightline.encounter.board_aiming import BoardAiming
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.hazard_setup import HazardSetup
from keeper.ui.brightline.encounter.phone_lines import PhoneLines
from keeper.ui.brightline.encounter.settler import Waiting
from keeper.ui.brightline.encounter.step_list import StepScroll
from keeper.ui.brightline.encounter.waiting_view import title_of, waiting_view
from keeper.ui.brightline.play.plan import Plan
from keeper.ui.brightline.play.spoken import spoken_steps
from keeper.ui.widgets.announcing import Announcer, announce
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Elided, Text, allow, button, show_if, wide
from keeper.ui.widgets.dice_prompt import DiceChoice
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Flow, Part, Slot, column, row
from keeper.ui.widgets.pick_list import steer
from keeper.ui.widgets.report_view import ReportView
from keeper.ui.widgets.theme import GAP, px, with_text_size

if TYPE_CHECKING:
    from keeper.brightline.play.offers import Offer
    from keeper.brightline.play.scene import Scene
    from keeper.ui.brightline.play.attack_setup import AttackSetup
    from keeper.ui.brightline.play.setup import Setup

BEFORE_THE_FIGHT = "Attacks, checks and hazards are settled here. Roll Initiative to begin."
NO_FOES = "Attacks, checks and hazards are settled here. Add a villain to have a fight."
NO_ATTACK = "There is no attack to make. Choose another action, or pass the turn."
ACT_AGAIN = "For another attack, choose it on their card."
ROLL_HINT = "Enter rolls. For a real die, just type it."
AFTER_TAP_MS = 100
LEAST_HEIGHT = 120


class ActionPanel(CardFrame):
    """Shows the action that is waiting, or else the one being set up, with the focus on its step.

    With neither, it has the likeliest attack of whoever is up, ready to roll.
    """

    def __init__(self, controller: EncounterController, form: Form) -> None:
        super().__init__(outline="accent_line")
        self.setAccessibleName("The action")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._controller = controller
        self._settler = controller.settler
        self.setup: Setup | None = None
        # The setup of the turn's attack, which is kept from turn to turn.
        self._attack: AttackSetup | None = None
        # Who had taken their action when it was last shown.
        self._attack_acted: frozenset[int] = frozenset()
        self._die: DieStep | None = None
        # What is on show, what its setup was made for, and whose turn it was.
        self._shown: tuple[object, ...] = ()
        self._scene, self._fog = controller.play.scene, controller.encounter.fog
        self._setup_for: object = None
        self._turn: object = None
        self._next: QWidget = self
        self._is_typing_a_die = False
        self._summary = ""
        self._announcer = Announcer(self, self._spoken_lines)
        self._title = Elided("", "heading", "muted")
        self._suggested = Text(wrap=True)
        self._body = Slot(gap=6)
        self._foot = Slot(gap=5)
        self._setup_body = Slot()
        self._setup_foot = Slot(gap=5)
        self._hint: Text
        self._aiming = BoardAiming(controller)
        self._aiming.aimed.connect(self._focus_on_main)
        self._scroll = StepScroll(
            column(self._suggested, self._body, self._setup_body, None, gap=6)
        )
        link, source = self._settler.phones, self._settler.source
        deciding = PhoneLines(link, lambda: link.asker.lines_of_kept(source))
        feet = (deciding, self._foot, self._aiming, self._setup_foot)
        self._acted = ActedLine(self._settler)
        self.setLayout(column(self._acted, self._title, (self._scroll, 1), *feet, gap=5, pad=GAP))
        with_text_size(self, lambda panel: panel.setMinimumHeight(px(LEAST_HEIGHT)))
        self._settler.signals.changed.connect(self._refresh)
        self._settler.signals.wanted.connect(self.take_focus)
        controller.suggest.changed.connect(self._refresh)
        self._after_tap = QTimer(self, singleShot=True, interval=AFTER_TAP_MS)
        self._after_tap.timeout.connect(self._refresh)
        self._acted.result_changed.connect(self._after_tap.start)
        form.watch(self._refresh)

    def take_focus(self) -> None:
        """Put the focus on the next thing to do."""
        (self._acted.next_step or (self._next if self._next.isEnabled() else self)).setFocus()

    def roll_or_attack(self, keys: Sequence[int]) -> None:
        """Roll what is set up for those combatants, as after their move, or set their attack up."""
        offer = self.setup.targets.offer if self.setup and self.setup.targets else None
        if self._settler.hazards.first or (offer and offer.action.actor in keys):
            self.take_focus()
            self._press_main()
        else:
            self._controller.attack(keys)

    def _focus_on_main(self) -> None:
        """Put the focus where Enter rolls the action that is set up, if it can be rolled."""
        if setup := self.setup:
            self._next = setup.main if setup.main.isEnabled() else setup.steered or self
            self._next.setFocus()

    def hasHeightForWidth(self) -> bool:
        """Take only its share of the column, so that the card above doesn't move with each step."""
        return False

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            # The page places the focus after it has shown this.
            QTimer.singleShot(0, self, self._take_focus_on_arrival)

    def _take_focus_on_arrival(self) -> None:
        """Take the focus during a fight, unless the user is going through the library or tabs."""
        focus = self.window().focusWidget()
        is_browsing = focus and (focus.property("keeps_focus") or isinstance(focus, QTabBar))
        if self.isVisible() and self._next is not self and not is_browsing:
            self.take_focus()

    def _refresh(self) -> None:
        """Show how things stand. The focus comes here with a new turn, and stays if it was here."""
        settler, scene = self._settler, self._controller.play.scene
        settler.follow_the_fight()
        self._acted.refresh()
        self._announcer.refresh()
        reason = settler.waiting.plan.reason if settler.waiting else self._controller.suggest.text
        self._suggested.say_or_hide(reason)
        kept = settler.just_kept or self._acted.result
        shown = (settler.waiting, settler.chosen, settler.hazards.first, kept)
        is_unchanged = self._shown and all(a is b for a, b in zip(shown, self._shown, strict=True))
        if is_unchanged and settler.phones.is_taking_a_tap and scene.turn == self._scene.turn:
            # A setup is slow to make, and the other phones should hear first.
            self._after_tap.start()
            return
        self._shown = shown
        earlier, self._scene = self._scene, scene
        fog, self._fog = self._fog, self._controller.encounter.fog
        if is_unchanged and scene == earlier and fog != self._fog:
            self._follow_tokens(earlier)
        if is_unchanged and (scene == earlier or self._follow_tokens(earlier)):
            return
        focus = self.window().focusWidget()
        is_writing = isinstance(focus, QLineEdit | QPlainTextEdit)
        is_new_turn = scene.turn is not None and self._turn != (scene.round, scene.turn)
        self._turn = scene.round, scene.turn
        takes_focus = (focus and self.isAncestorOf(focus)) or (is_new_turn and not is_writing)
        takes_focus = takes_focus or focus is self
        # A phone's answer must leave the focus on whichever other button the GM has moved it to.
        moved_to = focus if settler.waiting and takes_focus and focus is not self._next else None
        if takes_focus and self.isVisible():
            # Otherwise Qt would pass the focus on from the step that is about to go.
            self.setFocus()
        if settler.waiting:
            self._show_waiting(settler.waiting, can_wait=moved_to is None)
        else:
            self._scroll.follow(None)
            self._show_setup()
        if takes_focus and self.isVisible():
            self.take_focus()
            if moved_to and (twin := twin_in(self, moved_to)):
                twin.setFocus()

    def _follow_tokens(self, earlier: Scene) -> bool:
        """Keep the setup if only the board has changed since that scene, and return whether so."""
        play = self._controller.play
        targets = self.setup.targets if self.setup else None
        is_only_a_move = play.scene.board and play.scene.without_board() == earlier.without_board()
        if not (targets and is_only_a_move):
            return False
        targets.follow_tokens(play.context())
        self._aiming.tokens_moved()
        return True

    def _just_kept(self) -> list[Part]:
        """Return the rolls of an action that needed no Apply, and its choices."""
        kept, log = self._settler.just_kept, self._controller.session.rolls
        if kept is None or self._settler.chosen or self._settler.hazards.first:
            return [] if self._settler.chosen else [*self._acted.result_views()]
        reports = panel_reports(kept.events, kept.result)
        parts: list[Part] = [ReportView(each, is_compact=True) for each in reports]
        buttons = []
        for offer in log.offers if kept.questions else ():
            buttons.append(choice_button(offer.label, partial(log.take, offer)))
            allow(buttons[-1], offer.why_not())
        return [*parts, Flow(*buttons)] if buttons else parts

    def _show_setup(self) -> None:
        """Show a zone's hazard, or the action that was chosen, or the attack of whoever is up."""
        chosen, due = self._settler.chosen, self._settler.hazards.first
        made_for, self._setup_for = self._setup_for, (due, chosen and chosen.make, self._turn)
        earlier = self.setup if made_for == self._setup_for else None
        self._die = None
        setup: Setup
        if due:
            self._attack = None
            scene = self._controller.play.scene
            setup = HazardSetup(scene, due.hazard, due.keys, due_hazard_text(scene, due))
            self._place(setup, earlier, button("Skip", self._settler.cancel, tip="Or press Esc"))
        elif chosen:
            self._attack = None
            setup = chosen.make()
            self._place(setup, earlier, button("Cancel", self._settler.cancel))
        elif not self._acted.next_step and (offers := self._controller.attacks_of_the_turn()):
            setup = self._attack_setup(offers, earlier)
        else:
            self._show_nothing_to_set_up()
            return
        if kept := self._just_kept():
            self._title.say("Just now")
            self._body.hold(*kept, Elided(setup.title, "heading", "muted"))
        else:
            self._title.say(setup.title)
            self._body.hold()
        self._foot.hold()
        show_if(self._hint, setup.rolls_first)
        self._use_setup(setup)
        self._aiming.follow(setup.targets, is_same_action=earlier is not None)
        self._scroll.verticalScrollBar().setValue(0)
        self._next = setup.main if setup.main.isEnabled() else setup.steered or self

    def _attack_setup(self, offers: Sequence[Offer], earlier: Setup | None) -> Setup:
        """Return the setup of the turn's attack. With no choices to carry on, reuse the last."""
        play = self._controller.play
        # Choices made for an attack are spent once its action is, as from a phone.
        acted, self._attack_acted = self._attack_acted, play.scene.acted
        if self._attack and (not earlier or acted != play.scene.acted):
            self._attack.start_again(play.context(), offers)
        else:
            self._attack = play.attack_setup(offers)
            self._place(self._attack, earlier)
        return self._attack

    def _place(self, setup: Setup, earlier: Setup | None, *buttons: QWidget) -> None:
        """Put a new setup in the panel, with the choices of an earlier one."""
        if earlier:
            setup.carry_on_from(earlier)
        setup.confirmed.connect(self._carry_out)
        setup.main.installEventFilter(self)
        if setup.steered:
            setup.steered.installEventFilter(self)
        self._setup_body.hold(setup)
        ending = row(*buttons, (wide(setup.main), 1))
        self._hint = Text(ROLL_HINT, "small", "muted", wrap=True)
        self._setup_foot.hold(setup.warning, setup.allowed, self._hint, ending)

    def _use_setup(self, setup: Setup | None) -> None:
        """Show the setup that has been placed, or with None put it away."""
        self.setup = setup
        for slot in (self._setup_body, self._setup_foot):
            show_if(slot, setup is not None)

    def _show_nothing_to_set_up(self) -> None:
        """Say what to do instead. In a fight, Enter passes the turn."""
        is_on = self._controller.encounter.turn is not None
        self._use_setup(None)
        self._aiming.follow(None)
        if passing := self._acted.next_step:
            self._title.say("Just now")
            self._body.hold(*self._just_kept(), Text(ACT_AGAIN, "small", "muted", wrap=True))
            self._foot.hold()
            self._next = passing
            return
        self._title.say("Action")
        has_foes = any(each.side == "villains" for each in self._controller.play.scene.fighters)
        before_the_fight = BEFORE_THE_FIGHT if has_foes else NO_FOES
        up = self._controller.play.scene.find(self._controller.encounter.turn)
        words = (down_turn_note(up) or NO_ATTACK) if up else before_the_fight
        hint = Text(words, tone="muted", wrap=True)
        self._body.hold(*self._just_kept(), hint)
        self._next = wide(button("Pass the turn", self._settler.next_turn)) if is_on else self
        self._foot.hold(*([self._next] if is_on else []))

    def _carry_out(self, plan: Plan) -> None:
        """Roll the action that has been set up, or wait for its die if that is being typed."""
        if self._settler.hazards.first:
            self._settler.hazards.drop_first()
        else:
            self._settler.chosen = None
        self.setup = None
        self._shown = ()
        self._settler.carry_out(plan._replace(throw=DiceChoice(self._is_typing_a_die)))
        self._refresh()
        self.take_focus()

    def _show_waiting(self, waiting: Waiting, *, can_wait: bool) -> None:
        """Show the steps so far, and then the die that is wanted or else the result."""
        self._title.say(title_of(waiting))
        self._use_setup(None)
        self._aiming.show_waiting(waiting.settling.action, is_suggested=bool(waiting.plan.reason))
        view = waiting_view(self._settler, waiting, self._die, can_wait=can_wait)
        self._die, self._next = view.die, view.next_step
        self._scroll.follow(view.so_far)
        self._body.hold(view.so_far, *view.body)
        self._foot.hold(*view.foot)
        self._summary = view.summary

    def _spoken_lines(self) -> Iterator[str]:
        """Yield whose turn it is, and then the result so far or else the action that is set up."""
        scene = self._controller.play.scene
        if scene.turn is not None and (keys := scene.squad_keys(scene.turn)):
            up = name_of_group([scene.get(key) for key in keys])
            yield from (f"Round {scene.round}", f"The turn goes to {up}")
        yield from (self._acted.text, self._suggested.text())
        if waiting := self._settler.waiting:
            settling = waiting.settling
            yield from spoken_steps(settling.result, settling.events, settling.questions)
            yield from (waiting.note, self._summary)
        elif self.setup and not self._acted.text:
            yield from self.setup.spoken_lines()

    def _reroll(self) -> Question | None:
        """Return the first reroll that can be taken of the latest roll that has one."""
        return latest_reroll(self._settler.waiting.settling) if self._settler.waiting else None

    def start_typing_a_die(self, digit: str) -> None:
        """Start the action that is set up, with that digit in its first die."""
        if self.setup and self.setup.rolls_first:
            self._is_typing_a_die = True
            self._press_main()
            self._is_typing_a_die = False
        if self._die:
            self._die.fields.face.setFocus()
            self._die.fields.face.insert(digit)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let Up and Down on the main button move through the targets, and ignore a held Enter.

        The list of targets leaves N and S to the panel, and A while there is an Area to place.
        """
        if watched is not (self.setup and self.setup.main):
            letters = ("n", "s", "a") if self._aiming.has_an_area else ("n", "s")
            is_letter = isinstance(event, QKeyEvent) and event.text().lower() in letters
            if is_letter:
                event.ignore()
            return is_letter
        if isinstance(event, QKeyEvent) and event.isAutoRepeat() and event.key() in ENTER:
            return True
        return bool(self.setup and self.setup.steered and steer(self.setup.steered, event))

    def event(self, event: QEvent) -> bool:
        """Keep Ctrl+R from the menu while the waiting action has a reroll of its own."""
        is_asking = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)
        if is_asking and is_reroll_key(cast(QKeyEvent, event)) and self._reroll():
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take the keys that the focused control has no use for."""
        letters: dict[str, Callable[[], object]] = {
            "n": self._controller.next_turn,
            "s": self._controller.suggest.start,
            "a": self._aiming.ask_for_the_middle,
        }
        text, settler = event.text().lower(), self._settler
        can_cancel = settler.waiting or settler.chosen or settler.hazards.first
        if is_reroll_key(event) and (reroll := self._reroll()):
            self._settler.take(reroll)
        elif event.key() == Qt.Key.Key_Escape and can_cancel:
            self._settler.cancel()
        elif event.key() in ENTER:
            self._press_main()
        elif text in letters:
            letters[text]()
        else:
            super().keyPressEvent(event)

    def _press_main(self) -> None:
        """Press the main button for an Enter in one of a setup's fields, or say why it is off."""
        if self.setup and self.setup.main.isEnabled():
            self.setup.main.click()
        elif self.setup:
            announce(self, self.setup.main.accessibleDescription())
