"""The exchanges, with an evening's play among them: seats, boards, the view and adventures."""

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from tests.adventures import entries_of
from tests.exchange import model
from tests.exchange.edits import hurt
from tests.exchange.exchanges import ANY, WHO, Exchanges, fights_in, pick
from tests.exchange.group import FIGHTS, GM_NOTE, LURKER, PLAYERS, hit
from tests.exchange.model import DINGED, SHINE, without
from tests.exchange.table import Table

# Whose Undo is pressed afterwards, and in what order. Each is pressed only if it has a new step.
UNDO = st.sampled_from([(), (), ("fight", "sheet"), ("sheet", "fight")])
CASH = ("cash",)


class Evenings(Exchanges):
    def __init__(self, folder):
        super().__init__(folder)
        self.table = Table(self.gm)

    def hero_in(self, campaign, who):
        return next(each for each in self.party(campaign) if each.who == who)

    def play(self, copy, fight, act, undo):
        """Have `act` change a hero and return what they should become. Then Undo and Redo it."""
        paths = {"sheet": copy.path, "fight": fight}
        stacks = {side: self.gm.undo_stack(each) for side, each in paths.items()}
        steps = {side: each.index() for side, each in stacks.items()}
        before, wanted = copy.facts, act()
        self.expect(copy, wanted, "Play was lost or counted twice")
        undone = []
        for side in undo:
            # An Undo that is passed on is a step of its own in the other file.
            if stacks[side].index() == steps[side] + 1 and self.gm.undo(paths[side]):
                undone.append(paths[side])
                self.expect(copy, before, "Undo didn't take it back exactly once")
        is_stuck = undo and not undone and wanted != before
        assert not is_stuck or self.gm.refuses_undo(fight), "Neither side can undo it"
        for path in undone:
            if self.gm.undo(path, redo=True):
                self.expect(copy, wanted, "Redo didn't bring it back exactly once")
            else:
                assert self.gm.refuses_undo(path, redo=True), "Redo is gone"
        copy.dropped = copy.dropped | (before.keys() - wanted.keys())
        self.observe(copy)

    @rule(where=ANY, fight=ANY, who=WHO, on_sheet=st.booleans(), undo=UNDO)
    def take_a_hit(self, where, fight, who, on_sheet, undo):
        with self.playing(where) as campaign:
            copy, path = self.hero_in(campaign, who), pick(fights_in(campaign), fight)

            def act():
                self.gm.edit(*((copy.path, hurt) if on_sheet else (path, hit(who))))
                return copy.facts | {DINGED: copy.facts[DINGED] + 1}

            if who in [each.name for each in self.gm.shown(path).heroes]:
                self.play(copy, path, act, undo)

    @rule(where=ANY, fight=ANY, who=WHO, on_sheet=st.booleans(), undo=UNDO)
    def play_on_after_wrap_up(self, where, fight, who, on_sheet, undo):
        self.fight(where, fight, who, rolls=True)
        self.wrap_up(where, fight, death=0, undoes=False)
        self.take_a_hit(where, fight, who, on_sheet, undo)

    def _set_cash(self, seat, view, facts):
        dollars = next(self.numbers)
        tap = {"was": view.belongings.cash_cents, "how": "set", "amount": str(dollars)}
        assert self.table.tap(seat, kind="cash", **tap).done
        return facts | {CASH: dollars * 100}

    def _remove_gear(self, seat, view, facts):
        if not view.belongings.gear:
            return facts
        item = view.belongings.gear[0]
        assert self.table.tap(seat, kind="remove-gear", item=item.id).done
        return without(facts, [("gear", item.note.split()[0])])

    def _spend_shine(self, seat, view, facts):
        offers = [each for each in view.shine_uses if not (each.why_not or each.inputs)]
        is_done = offers and self.table.tap(seat, kind="offer", offer=offers[0].id).done
        return facts | {SHINE: facts[SHINE] - bool(is_done)}

    def _move(self, seat, view, facts):
        for mover in view.movers[:1]:
            place, to = self.table.host.places[seat], (next(self.numbers) % 6, mover.square[1])
            if self.table.tap(seat, kind="move", mover=mover.id, to=to).done:
                assert place.encounter.value.get(place.key).square == to, "A move was lost"
        return facts

    @rule(where=ANY, fight=ANY, who=WHO, presents=st.booleans(), tap=ANY, undo=UNDO)
    def play_from_a_seat(self, where, fight, who, presents, tap, undo):
        with self.playing(where) as campaign:
            copy, path = self.hero_in(campaign, who), pick(fights_in(campaign), fight)
            seat = self.table.seat_in(campaign, who, path if presents else None)
            place, view = self.table.host.places[seat], self.table.host.view_of(seat)
            act = pick([self._spend_shine, self._move, self._set_cash, self._remove_gear], tap)
            scene = place.encounter.path if place.encounter else path
            self.play(copy, scene, lambda: act(seat, view, copy.facts), undo)

    @rule(where=ANY, fight=ANY)
    def show_the_players(self, where, fight):
        with self.playing(where) as campaign:
            self.gm.screen.show(self.gm.documents.open(pick(fights_in(campaign), fight)))

    @rule(where=ANY, to=ANY)
    def hand_an_adventure_over(self, where, to):
        """One campaign's fights, however far they have been played, go to another as prepared."""
        with self.playing(where) as campaign:
            file = self.gm.send_adventure(campaign, self.folder / f"{next(self.numbers)}.zip")
        text = "".join(each.decode() for each in entries_of(file).values())
        party = [model.texts_in(each.facts, each.facts.keys()) for each in self.party(campaign)]
        kept_back = {GM_NOTE, *(f'"{each}"' for each in PLAYERS)}.union(*party)
        assert not [each for each in kept_back if each in text], "A secret was sent"
        with self.playing(to) as campaign:
            if len(fights_in(campaign)) == len(FIGHTS):
                self.gm.open_adventure(file, campaign)
                assert len(fights_in(campaign)) == 2 * len(FIGHTS), "A scene was lost"

    @invariant()
    def seats_show_what_sheets_show(self):
        for place, view in self.table.seat_views():
            for facts in (each.facts for each in self.copies if each.path == place.file):
                shown = view.header.dinged, view.header.shine, view.belongings.cash_cents
                assert shown == (facts[DINGED], facts[SHINE], facts[CASH]), "A seat is stale"

    @invariant()
    def the_table_sees_no_secret(self):
        shown = self.table.all_shown()
        secrets = {GM_NOTE, LURKER, "private notes"}
        for copy in self.copies:
            secrets |= model.texts_in(copy.facts, copy.private) - self.published
        # A fragment has the brackets escaped.
        found = [e for e in secrets if e in shown.replace("&lt;", "<").replace("&gt;", ">")]
        assert not found, f"The table sees a secret: {found}"

    @invariant()
    def everyone_on_a_board_has_a_square(self):
        for fight in (self.gm.shown(e) for each in self.campaigns for e in fights_in(each)):
            assert not fight.board or all(e.square for e in fight.combatants), "A token was lost"
