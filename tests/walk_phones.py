"""The phones on a random walk. They tap what their pages offer now, or offered a while ago."""

from keeper.seats.view import SeatOffer
from keeper.ui.seats.tap_taker import WENT_WRONG
from tests.seated import Seated


def offers_in(part):
    if isinstance(part, SeatOffer):
        yield part
    elif isinstance(part, tuple):
        for each in part:
            yield from offers_in(each)


class Phones:
    def __init__(self, keeper, chance):
        self._chance = chance
        self.seats = Seated(keeper).open()
        self._phones = {each.id: self.seats.join(each.hero.name) for each in self.seats.host.seats}
        self._old_views = []
        self._replies = []

    def _card_tap(self, card):
        if card.wants_die:
            return {"kind": "roll", "card": card.id, "face": self._chance.choice([None, 1, 20])}
        choice = self._chance.choice(["", *(each.id for each in card.choices)])
        return {"kind": "choice", "card": card.id, "choice": choice}

    def _tap_on(self, view):
        chance = self._chance
        if view.card and chance.random() < 0.6:
            return self._card_tap(view.card)
        among = chance.choice([view.attacks, view.powers, view, view])
        taps = [
            {"kind": "end-turn"},
            {"kind": "cash", "was": view.belongings.cash_cents, "how": "gain", "amount": "5"},
        ]
        for each in view.movers:
            to = [max(0, part + chance.randint(-3, 3)) for part in each.square]
            taps += [{"kind": "move", "mover": each.id, "to": to}] * 2
        if offers := list(offers_in(among)):
            targets = [chance.choice(view.targets).id] if view.targets else []
            offer, secret = chance.choice(offers).id, chance.random() < 0.2
            taps += [{"kind": "offer", "offer": offer, "targets": targets, "secret": secret}] * 6
        return chance.choice(taps) | {"turn": view.turn.stamp}

    def tap(self):
        host, chance = self.seats.host, self._chance
        if not (here := [e for e in host.places if e in self._phones and self._phones[e].is_open]):
            return
        seat = chance.choice(here)
        self._old_views.append((seat, host.view_of(seat)))
        seat, view = (
            self._old_views[-1] if chance.random() < 0.7 else chance.choice(self._old_views)
        )
        if seat in here:
            self._replies.append(reply := self._phones[seat].tap(self._tap_on(view)))
            assert reply["text"] != WENT_WRONG

    def freeze(self):
        self.seats.host.freeze(not self.seats.host.is_frozen and self._chance.random() < 0.3)

    def all_received(self):
        """Everything that has reached a phone since this was last asked."""
        self.seats.keeper.wait_for(lambda: not self.seats.host.is_publishing)
        received, self._replies = self._replies, []
        for phone in self._phones.values():
            received += [phone.messages.pop(0) for _ in phone.messages[:-1]] + phone.messages
        return str(received)
