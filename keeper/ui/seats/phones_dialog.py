"""The Phones window: each hero's code, who is there, and what to check if nobody is."""

from __future__ import annotations

import sys
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from keeper.brightline.model.encounter import Encounter
from keeper.seats.hints import things_to_check
from keeper.ui.seats.code_cards import CARD_WIDTH, LargeCode, SeatCard
from keeper.ui.seats.host import Seat
from keeper.ui.seats.joining import ADDRESS_GONE, HELP_AFTER_MS, Joining
from keeper.ui.session.document import Document
from keeper.ui.session.page import Banner
from keeper.ui.session.session import Session
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import Elided, Text, add_item, button, menu_button, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import tick_box
from keeper.ui.widgets.layout import (
    Card,
    Flow,
    Scroll,
    boxed,
    column,
    finish_layouts,
    labelled,
    put,
    row,
)
from keeper.ui.widgets.theme import GAP, PAD, px

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu, QWidget

FEWEST_ACROSS, MOST_ACROSS = 3, 4
ROOM_FOR_FRAME = 50
NO_HEROES = "There is no hero here yet. Add one, and their code will appear."
FROZEN = "Seats are frozen. Players can look, and can't change anything."
STAYS_OPEN = "Seats stay open when you close this window."


class PhonesDialog(Dialog):
    """A card for each seat. One code shows at a time, so that nobody scans another's."""

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, "Phones")
        self._session = session
        self._joining = Joining.of(window, session)
        self._host = self._joining.host
        self._cards: dict[str, SeatCard] = {}
        # The seat whose code is on show, and how many phones each seat had when last shown.
        self._uncovered = ""
        self._phones: dict[str, int] = {}
        self._asked_for: Document[Any] | None = None
        self._make_body()
        self._make_foot()
        self._help_timer = QTimer(self, singleShot=True, interval=HELP_AFTER_MS)
        self._help_timer.timeout.connect(self.help_if_nobody_came)
        self._joining.changed.connect(self._refresh)
        self.finished.connect(self._leave)

    def _make_body(self) -> None:
        self._count = Text(tone="muted")
        self.head.addWidget(self._count)
        self._fault = Banner("bad")
        self._notice = Banner("note", lambda: [button("Dismiss", self._dismiss_notice, "small")])
        self._other = Banner("note", lambda: [button("Move them there", self._move_seats, "small")])
        self._frozen = Banner("note")
        self._lead = Text(wrap=True)
        self._every_code = tick_box("Show every code")
        self._every_code.toggled.connect(self._refresh)
        self._flow = Flow(gap=GAP)
        self._help = Card("If a phone can't get through", gap=GAP)
        self._hints = [Text(wrap=True) for _ in things_to_check(sys.platform, 0)]
        titles = (title for title, _ in things_to_check(sys.platform, 0))
        put(self._help.body, labelled(*zip(titles, self._hints, strict=True)))
        self._help.hide()
        self._scroll = Scroll(
            column(row((self._lead, 1), self._every_code), self._flow, self._help, None)
        )
        self._network = Elided(tone="muted")
        change = menu_button("Change", self._fill_network_menu, "link", name="Change the network")
        self._help_button = button("Can't get through?", self._show_help, "link")
        where = row(self._network, change, None, self._help_button)
        self.add(self._fault, self._notice, self._other, self._frozen, (self._scroll, 1), where)

    def _make_foot(self) -> None:
        self._freeze = button("Freeze", lambda: self._host.freeze(not self._host.is_frozen))
        self._print = menu_button("Print", self._fill_print_menu)
        close = button("Close seats", self._close_seats, tip="Keeper stops listening")
        self._actions = boxed(row(self._freeze, self._print, close, gap=GAP))
        self._stays_open = Text(STAYS_OPEN, "small", "muted", wrap=True)
        self.foot.insertWidget(0, self._actions)
        self.foot.insertSpacing(1, PAD)
        self.foot.insertWidget(2, self._stays_open, 100)
        self.add_main("Done", self.accept)

    def ask_for(self, document: Document[Any] | None) -> None:
        """Open seats for a document's heroes. If others are open, only offer to move them."""
        self._asked_for = document
        if document and not self._host.is_open:
            self._joining.open(document)
        seats = self._host.seats
        own = [e for e in seats if document and self._host.places[e.id].file == document.path]
        self._uncovered = own[0].id if own else _first_empty(seats)
        self._refresh()

    def _offers_move(self, document: Document[Any]) -> bool:
        """Return whether the open seats are for something else than that document."""
        host = self._host
        if not host.is_open or document not in self._session.documents:
            return False
        places = host.places.values()
        if isinstance(document.value, Encounter) and places:
            return all(each.encounter is not document for each in places)
        return document.path != host.subject and all(e.file != document.path for e in places)

    def _move_seats(self) -> None:
        if self._asked_for:
            self._joining.open(self._asked_for)

    def _refresh(self) -> None:
        """Show everything as the host now has it."""
        host, seats = self._host, self._host.seats
        before = self._what_takes_room()
        self._follow_arrivals(seats)
        self._show_banners()
        self._show_cards(seats)
        self._network.say(self._network_text())
        here = sum(each.phones > 0 for each in seats)
        self._count.say(f"{here} of {len(seats)} here" if seats else "")
        self._lead.say_or_hide(self._lead_text(seats) if host.is_open else "")
        self._freeze.setText("Unfreeze" if host.is_frozen else "Freeze")
        for each in (self._actions, self._stays_open, self._help_button):
            show_if(each, host.is_open)
        show_if(self._print, bool(seats))
        show_if(self._every_code, len(seats) > 1)
        for label, (_, words) in zip(
            self._hints, things_to_check(sys.platform, host.port), strict=True
        ):
            label.say(words)
        if self.isVisible() and before != self._what_takes_room():
            self._grow_to_fit()
            if self._uncovered:
                self._scroll.ensureWidgetVisible(self._cards[self._uncovered], 0, 0)

    def _what_takes_room(self) -> object:
        """Return a value that differs whenever the code on show may have gone out of sight."""
        banners = (self._fault, self._notice, self._other, self._frozen)
        return self._uncovered, len(self._cards), [each.isHidden() for each in banners]

    def _lead_text(self, seats: list[Seat]) -> str:
        """Return what the GM should do next."""
        if not seats:
            return NO_HEROES
        if len(seats) == 1:
            return "Join this computer's Wi-Fi, and scan the code with the phone's camera."
        if all(each.phones for each in seats):
            return "Everyone is here."
        return "Each player joins this computer's Wi-Fi, and scans their own hero's code."

    def _follow_arrivals(self, seats: list[Seat]) -> None:
        """Go on to the next code once the one on show has been scanned, and put the help away."""
        arrived = [each for each in seats if each.phones > self._phones.get(each.id, each.phones)]
        is_first_code = bool(seats) and not self._phones
        self._phones = {each.id: each.phones for each in seats}
        is_gone = self._uncovered not in self._phones
        if is_gone or any(each.id == self._uncovered for each in arrived):
            self._uncovered = _first_empty(seats)
        if is_first_code:
            self._help_timer.start()
        for each in arrived:
            self._help.hide()
            announce(self, f"{each.hero.name} is here.")

    def _show_banners(self) -> None:
        joining, asked = self._joining, self._asked_for
        self._fault.say(joining.fault or (ADDRESS_GONE if joining.has_lost_address else ""))
        self._notice.say(self._host.notice)
        self._frozen.say(FROZEN if self._host.is_frozen else "")
        if asked and self._offers_move(asked):
            self._other.say(f"The phones aren't on {asked.value.name}.")
        else:
            self._other.say("")

    def _show_cards(self, seats: list[Seat]) -> None:
        known = self._cards
        self._cards = {each.id: known.get(each.id) or self._new_card(each) for each in seats}
        if list(known) != list(self._cards):
            self._flow.hold(*self._cards.values())
        for each in seats:
            with_code = self._every_code.isChecked() or each.id == self._uncovered
            self._cards[each.id].show_seat(each, with_code=with_code)

    def _new_card(self, seat: Seat) -> SeatCard:
        card = SeatCard(seat, partial(self._fill_seat_menu, seat.id))
        card.cover.clicked.connect(lambda: self._uncover(seat.id))
        card.code.clicked.connect(lambda: self._show_large(seat.id))
        return card

    def _network_text(self) -> str:
        """Return which network the seats are open on."""
        if not self._host.is_open:
            return "Network: none"
        address = self._host.address
        labels = (each.label for each in self._joining.networks if each.address == address)
        return f"Network: {next(labels, f'{address}, which has gone')}"

    def _fill_network_menu(self, menu: QMenu) -> None:
        """Offer each network. It is a menu, since a list's arrow keys would change the codes."""
        self._joining.look_at_networks()
        for each in self._joining.networks:
            item = add_item(menu, each.label, partial(self._choose_network, each.address))
            item.setCheckable(True)
            item.setChecked(self._host.is_open and each.address == self._host.address)
        if menu.isEmpty():
            menu.addAction("This computer is on no network").setEnabled(False)

    def _choose_network(self, address: str) -> None:
        self._joining.move_to(address)
        self._help_timer.start()

    def _dismiss_notice(self) -> None:
        self._host.notice = ""
        self._refresh()

    def _uncover(self, seat: str) -> None:
        self._uncovered = seat
        self._refresh()

    def _fill_seat_menu(self, seat: str, menu: QMenu) -> None:
        add_item(menu, "Show large", partial(self._show_large, seat))
        add_item(menu, "Copy the link", partial(self._copy_link, seat))
        tip = "The old code stops working, and its phones are sent away"
        add_item(menu, "Withdraw, and make a new code", partial(self._withdraw, seat), tip=tip)

    def _seat(self, seat: str) -> Seat | None:
        return next((each for each in self._host.seats if each.id == seat), None)

    def _show_large(self, seat: str) -> None:
        if found := self._seat(seat):
            for each in self.findChildren(LargeCode):
                each.reject()
            self._uncover(seat)
            LargeCode(self, self._host, found).present(modal=False)

    def _copy_link(self, seat: str) -> None:
        if found := self._seat(seat):
            QApplication.clipboard().setText(found.link)
            name = found.hero.name
            self._session.navigator.say(f"Keeper copied the link. Whoever has it can play {name}.")

    def _withdraw(self, seat: str) -> None:
        if found := self._seat(seat):
            self._host.withdraw(seat)
            if self._host.is_open:
                self._host.notice = f"{found.hero.name} has a new code. The old one is no good now."
            self._uncover(seat)

    def _fill_print_menu(self, menu: QMenu) -> None:
        from keeper.ui.seats import printing_cards  # noqa: PLC0415

        about = (self, self._session, self._host.seats)
        add_item(menu, "Print cards to cut out…", partial(printing_cards.print_cards, *about))
        add_item(menu, "Save them as a PDF…", partial(printing_cards.save_cards, *about))

    def help_if_nobody_came(self) -> None:
        """Say what to check, unless a phone is there."""
        if self._phones and not any(self._phones.values()):
            announce(self, "Nobody has got through yet. Here is what to check.")
            self._show_help()

    def _show_help(self) -> None:
        """Bring what to check into sight, and have screen readers read it."""
        self._help.show()
        announce(self, " ".join(each.text() for each in self._hints))
        self._grow_to_fit()
        self._scroll.ensureWidgetVisible(self._help, 0, 0)

    def start(self) -> None:
        """Show the window, as large as its cards need."""
        self.present(modal=False)
        across = min(max(len(self._cards), FEWEST_ACROSS), MOST_ACROSS)
        room = self.screen().availableGeometry()
        width = min(across * (px(CARD_WIDTH) + GAP) + 3 * PAD, room.width() - 2 * PAD)
        self.resize(width, self.height())
        self._grow_to_fit()
        window = self.parentWidget()
        assert window
        self.move(window.geometry().center() - self.rect().center())
        self._keep_on_screen()

    def _grow_to_fit(self) -> None:
        """Make the window tall enough for all that it scrolls, as far as the screen allows."""
        finish_layouts()
        content, view = self._scroll.widget(), self._scroll.viewport()
        assert content
        lacking = max(0, content.heightForWidth(view.width()) - view.height())
        tallest = self.screen().availableGeometry().height() - ROOM_FOR_FRAME
        self.resize(self.width(), max(self.height(), min(self.height() + lacking, tallest)))
        finish_layouts()
        self._keep_on_screen()

    def _keep_on_screen(self) -> None:
        room, frame = self.screen().availableGeometry(), self.frameGeometry()
        left = max(room.left(), min(frame.left(), room.right() - frame.width()))
        top = max(room.top(), min(frame.top(), room.bottom() - frame.height()))
        self.move(left, top)

    def _close_seats(self) -> None:
        self._host.close()
        self.accept()
        self._session.navigator.say("Seats are closed. The same codes will work next time.")

    def _leave(self) -> None:
        """Stop following the seats, and say so if they stay open."""
        self._joining.changed.disconnect(self._refresh)
        self._joining.stop_waiting()
        if self._host.is_open:
            self._session.navigator.say("Seats are still open. Close them from Phones.")


def _first_empty(seats: list[Seat]) -> str:
    """Return the first seat that has no phone, or "" if every one has."""
    return next((each.id for each in seats if not each.phones), "")


def show_phones(window: QWidget, session: Session, document: Document[Any] | None) -> None:
    """Bring up the Phones window, opening seats for a document's heroes if none are open."""
    showing = (each for each in window.findChildren(PhonesDialog) if each.isVisible())
    dialog = next(showing, None) or PhonesDialog(window, session)
    dialog.ask_for(document)
    if not dialog.isVisible():
        dialog.start()
    dialog.raise_()
    dialog.activateWindow()
