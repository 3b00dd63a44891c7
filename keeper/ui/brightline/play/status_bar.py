"""Dinged and conditions, as chips. A hero and a combatant both have them."""

from __future__ import annotations

from functools import partial
from itertools import starmap
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QWidget

from keeper.brightline.model.effects import Aid
from keeper.brightline.model.status import Held, Status, Timed, check_penalty
from keeper.brightline.model.traits import condition_options, rulebook
from keeper.brightline.text.condition_changes import ending_of, timed_text
from keeper.core.words import cut_short, id_of, number, with_tally
from keeper.ui.brightline.play.status_marks import LADDER, Rung
from keeper.ui.widgets.controls import (
    ButtonLook,
    Text,
    add_item,
    button,
    explain,
    menu_button,
    show_if,
)
from keeper.ui.widgets.dialog import Dialog, ask_name
from keeper.ui.widgets.fields import Choice, Stepper, leave_undo_alone
from keeper.ui.widgets.icons import button_icon
from keeper.ui.widgets.layout import Flow, boxed, labelled, row
from keeper.ui.widgets.rule_links import link_rule, open_rule
from keeper.ui.widgets.theme import px, with_text_size

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from keeper.brightline.play.fighter import Fighter
    from keeper.ui.widgets.form import Form

ABOUT_MOOKS = "A Mook goes Down the first time it fails to resist."


class StatusBar(QWidget):
    def __init__(
        self,
        form: Form,
        fighters: Callable[[], Sequence[Fighter]],
        *,
        brief: bool = False,
        has_list: bool = False,
    ) -> None:
        """Make a bar whose `form` edits each fighter's Status. A `brief` one omits the penalty.

        One that `has_list` of the conditions below it gives them no chips.
        """
        super().__init__()
        self._form = form
        self._fighters = fighters
        self._brief = brief
        self._has_list = has_list
        self._shown: object = None
        self._dinged = Text("Dinged", "small")
        stepper = relative_stepper(form, "dinged", "Dinged")
        explain(stepper, rulebook().conditions["dinged"].description)
        self._add = menu_button("+ Condition", self._fill_menu, "link", name="Add a condition")
        self._penalty = Text(kind="small")
        self._rungs = {} if brief else {each: Rung(each) for each in LADDER}
        for condition, rung in self._rungs.items():
            rung.clicked.connect(partial(self._flip, condition))
        self._counter = boxed(row(self._dinged, stepper, row(*self._rungs.values(), gap=4), gap=5))
        self._flow = Flow()
        self.setLayout(row(self._flow))
        form.watch(self._refresh)

    def _edit(self, text: str, edit: Callable[[Status], Status]) -> None:
        """Edit each fighter's status, as one undo step called `text`."""
        self._form.apply(text, edit, "")

    def _ending(self, fighter: Fighter, timed: Timed) -> str:
        """Return what left a timed effect, and when it ends."""
        source = "" if timed.until == "rounds" else fighter.catalog.name_of(timed.source)
        return ", ".join(filter(None, (source, ending_of(timed))))

    def _cannot_be(self) -> set[str]:
        """Return the conditions that none of the fighters can be given."""
        return set.intersection(*(set(each.cannot_be) for each in self._fighters()))

    def _gain(self, condition: str) -> None:
        """Give every fighter that condition."""
        name = rulebook().conditions[condition].name
        self._edit(f"Add {name}", lambda status: status.gaining(condition))

    def lose(self, held: Held) -> None:
        """Take a condition off every fighter, and move the focus to + Condition."""
        self._add.setFocus()
        self._edit(f"Remove {held.name}", lambda status: status.losing(held.id))

    def _flip(self, condition: str, *_: object) -> None:
        """Add a condition of the harm ladder or, if they all have it, step back down from it."""
        holders = [each.conditions.get(condition) for each in self._fighters()]
        if not all(holders) or (held := holders[0]) is None:
            self._gain(condition)
        elif not held.implied_by:
            self._edit(f"Remove {held.name}", lambda status: status.losing(condition))
        else:
            # A step back down the ladder.
            self._edit(
                f"Remove {held.implied_by}",
                lambda s: s.losing(id_of(held.implied_by)).gaining(condition),
            )

    def _fill_menu(self, menu: QMenu) -> None:
        """Fill the menu with the conditions to add and, unless brief, timed ones and markers."""
        statuses = [each.status for each in self._fighters()]
        for condition, rule in rulebook().conditions.items():
            if condition != "dinged" and any(e.gaining(condition) != e for e in statuses):
                why_not = "cannot be" if condition in self._cannot_be() else ""
                gain = partial(self._gain, condition)
                add_item(menu, rule.name, gain, why_not=why_not, tip=rule.description)
        if not self._brief:
            menu.addSeparator()
            add_item(menu, "For some rounds…", self._ask_rounds)
            add_item(
                menu,
                "A marker of your own…",
                lambda: ask_name(self, "Marker", "Mark", "", self._mark),
            )
            if all(each.is_hero and not each.is_mook for each in self._fighters()):
                add_item(menu, "Count as a Mook", partial(self._set_mook, True), tip=ABOUT_MOOKS)

    def _set_mook(self, is_mook: bool) -> None:
        """Have heroes count as Mooks or stop, and move the focus to + Condition."""
        self._add.setFocus()
        self._edit("Change Mook", lambda status: status.but(mook=is_mook))

    def _mark(self, text: str) -> None:
        """Add one of the table's own markers."""
        self._edit(
            f"Mark {text}", lambda s: s.but(markers=tuple(dict.fromkeys((*s.markers, text))))
        )

    def _unmark(self, text: str) -> None:
        """Remove one of the table's own markers, and move the focus to + Condition."""
        self._add.setFocus()
        self._edit(f"Unmark {text}", lambda s: s.but(markers=[e for e in s.markers if e != text]))

    def _ask_rounds(self) -> None:
        """Ask for a condition and a number of rounds, and add it."""
        dialog = Dialog(self, "For some rounds")
        barred = ("dinged", *self._cannot_be())
        condition = Choice(
            "Condition", [e for e in condition_options().items() if e[0] not in barred]
        )
        rounds = Stepper("Rounds", 1, 99, 2)
        dialog.add(
            Text("It counts down at the end of each of their turns.", tone="muted", wrap=True),
            labelled(condition, rounds),
        )
        dialog.add_buttons(
            "Add",
            lambda: self._edit(
                "Add a condition", lambda s: s.for_rounds(condition.value, rounds.value())
            ),
        )
        dialog.present(condition)

    def _chip(self, holders: Sequence[Fighter], held: Held) -> QWidget:
        """Return the chip for a condition, which removes it unless it comes with another.

        `holders` are the fighters who have it, and are counted if only some do.
        """
        about = rulebook().conditions[held.id].description
        name = with_tally(held.name, len(holders), len(self._fighters()))
        if held.implied_by:
            chip = button(name, None, "quiet")
            link_rule(chip, f"condition:{held.id}").clicked.connect(
                lambda: open_rule(chip, f"condition:{held.id}")
            )
            return explain(chip, f"Comes with {held.implied_by}, and goes with it.\n{about}")
        text = f"{name} ({self._ending(holders[0], held.timed)}) ×" if held.timed else f"{name} ×"
        chip = button(text, partial(self.lose, held), "harm", name=f"Remove {held.name}", tip=about)
        link_rule(chip, f"condition:{held.id}")
        chip.setIcon(button_icon(rulebook().conditions[held.id].icon, "rung_3"))
        return with_text_size(chip, lambda w: w.setIconSize(QSize(px(12), px(12))))

    def _timed_chip(self, timed: Timed, fighter: Fighter) -> QWidget:
        """Return the chip that ends a timed effect which is no condition, such as an ally's aid."""
        text = timed_text(timed, fighter.catalog)

        def end() -> None:
            self._add.setFocus()
            self._edit(f"End {text}", lambda status: status.without_timed(timed.__eq__))

        look: ButtonLook = "chip" if timed.gives in get_args(Aid) else "harm"
        return button(
            f"{text} ×", end, look, name=f"End {text}", tip=f"It lasts {ending_of(timed)}."
        )

    def _condition_chips(self, fighters: Sequence[Fighter]) -> list[QWidget]:
        """Light the rungs that they all hold, and return a chip for each other condition."""
        holders: dict[str, list[Fighter]] = {}
        for fighter in fighters:
            for condition in fighter.conditions:
                holders.setdefault(condition, []).append(fighter)
        lit = {each for each in self._rungs if len(holders.get(each, ())) == len(fighters)}
        for condition, rung in self._rungs.items():
            rung.show_held(condition in lit)
        if self._has_list:
            return []
        held = ((some, some[0].conditions[each]) for each, some in holders.items())
        # One that ends by itself has a chip as well, to say when.
        return [self._chip(some, each) for some, each in held if each.id not in lit or each.timed]

    def _other_chips(self, fighters: Sequence[Fighter]) -> list[QWidget]:
        """Return a chip for each marker, and for each timed effect that is no condition."""
        others = {t: e for e in fighters for t in e.status.timed if t.gives or not t.condition}
        chips = list(starmap(self._timed_chip, others.items()))
        chips += [
            button(
                f"{cut_short(e, 30)} ×", partial(self._unmark, e), "chip", name=f"Remove {e}", tip=e
            )
            for e in dict.fromkeys(marker for each in fighters for marker in each.status.markers)
        ]
        if any(each.status.mook for each in fighters):
            stop = partial(self._set_mook, False)
            chips.append(button("Mook ×", stop, "harm", name="Remove Mook", tip=ABOUT_MOOKS))
        return chips

    def _refresh(self) -> None:
        """Show what any of the fighters has, with the first one's numbers."""
        fighters = self._fighters()
        self._dinged.say("Dinged", "bad" if fighters[0].status.dinged else "muted")
        shown = [(e.conditions, e.status.timed, e.status.markers, e.status.mook) for e in fighters]
        if shown == self._shown:
            return
        self._shown = shown
        chips = [*self._condition_chips(fighters), *self._other_chips(fighters)]
        penalty = check_penalty(fighters[0].conditions)
        self._penalty.say(f"Check Penalty {number(penalty.value)}", "bad")
        explain(self._penalty, f"Already counted in checks and attacks: {penalty.working}")
        show_if(self._penalty, bool(penalty.value) and not self._brief)
        self._flow.hold(
            self._counter,
            *chips,
            self._add,
            self._penalty,
        )


def relative_stepper(form: Form, field: str, name: str) -> Stepper:
    """Return a stepper that moves each selected fighter up or down from their own number."""
    made = Stepper(name, 0, form.limit(field, "le"))
    form.watch(lambda: made.show_value(form.get(field)))

    def stepped(value: int) -> None:
        """Move each fighter's number by as much as the stepper moved, within its limits."""
        by = value - form.get(field)
        most = made.maximum()
        form.apply(
            f"Change {name}",
            lambda s: s.but(**{field: max(0, min(most, getattr(s, field) + by))}),
            f"stepping {id(made)}",
        )
        made.show_value(form.get(field))

    made.valueChanged.connect(stepped)
    leave_undo_alone(made)
    return made
