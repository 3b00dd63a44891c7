"""The phones on a random walk. They tap what their pages offer now, or offered a while ago."""

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.seats.view import SeatOffer
from keeper.ui.seats import networks, tap_taker
from tests.seated import Seated


def offers_in(part):
    if isinstance(part, SeatOffer):
        yield part
    elif isinstance(part, tuple):
        for each in part:
            yield from offers_in(each)


class Phones:
    def __init__(self, keeper, chance, monkeypatch):
        self._chance = chance
        self.seats = Seated(keeper)
        # By link, as a seat may be given a new one.
        self._phones = {}
        self._old_views = []
        self._replies = []
        monkeypatch.setattr(tap_taker, "HOLD_SECONDS", 0)
        # With no network, the Phones button opens nothing. Only `open_seats` does.
        made_up = networks.networks_now()
        monkeypatch.setattr(networks, "networks_now", lambda: made_up * self.seats.host.is_open)

    def open_seats(self):
        page = self.seats.keeper.page
        suits = page and isinstance(page.document.value, Encounter | Campaign | Hero)
        if suits and not self.seats.host.is_open:
            self.seats.open()
            self.join()

    def _phone_at(self, seat):
        phone = self._phones.get(seat.link)
        return phone if phone and phone.is_open else None

    def join(self):
        """Bring a phone to each seat that has none."""
        for seat in self.seats.host.seats:
            if not self._phone_at(seat):
                self._phones[seat.link] = self.seats.join_at(seat)

    def _card_tap(self, card):
        if card.wants_die:
            return {"kind": "roll", "card": card.id, "face": self._chance.choice([None, 1, 20])}
        choice = self._chance.choice(["", *(each.id for each in card.choices)])
        return {"kind": "choice", "card": card.id, "choice": choice}

    def _value_for(self, field):
        values = {
            "number": [field.low, field.high],
            "tick": [True, False],
            "choice": ["", *(each.id for each in field.choices)],
            "text": ["", "<b>&"],
        }
        return self._chance.choice(values[field.kind])

    def _tap_on(self, view):
        chance = self._chance
        if view.card and chance.random() < 0.6:
            return self._card_tap(view.card)
        among = chance.choice([view.attacks, view.powers, view, view])
        taps = [
            {"kind": "end-turn"},
            {"kind": "cash", "was": view.belongings.cash_cents, "how": "gain", "amount": "5"},
        ]
        if gear := view.belongings.gear:
            item = chance.choice(gear)
            change = {"kind": "gear", "item": item.id, "was": item.quantity, "now": 2}
            taps.append(chance.choice([change, {"kind": "remove-gear", "item": item.id}]))
        else:
            taps.append({"kind": "add-gear", "name": "Rope"})
        for each in view.movers:
            to = [max(0, part + chance.randint(-3, 3)) for part in each.square]
            taps += [{"kind": "move", "mover": each.id, "to": to}] * 2
        if offers := list(offers_in(among)):
            targets = [chance.choice(view.targets).id] if view.targets else []
            offer = chance.choice(offers)
            values = {e.name: self._value_for(e) for e in offer.inputs if chance.random() < 0.3}
            tap = {"kind": "offer", "offer": offer.id, "targets": targets, "values": values}
            taps += [tap | {"secret": chance.random() < 0.2}] * 8
        return chance.choice(taps) | {"turn": view.turn.stamp}

    def tap(self):
        host, chance = self.seats.host, self._chance
        if not (here := {e.id: phone for e in host.seats if (phone := self._phone_at(e))}):
            return
        seat = chance.choice(list(here))
        self._old_views.append((seat, host.view_of(seat)))
        seat, view = (
            self._old_views[-1] if chance.random() < 0.7 else chance.choice(self._old_views)
        )
        if seat in here:
            self._replies.append(reply := here[seat].tap(self._tap_on(view)))
            assert reply["text"] != tap_taker.WENT_WRONG

    def freeze(self):
        self.seats.host.freeze(not self.seats.host.is_frozen and self._chance.random() < 0.3)

    def all_received(self):
        """Everything that has reached a phone since this was last asked."""
        self.seats.keeper.wait_for(lambda: not self.seats.host.is_publishing)
        received, self._replies = self._replies, []
        for phone in self._phones.values():
            received += [phone.messages.pop(0) for _ in phone.messages[:-1]] + phone.messages
        return str(received)
