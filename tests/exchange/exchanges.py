"""Two players and a GM with two campaigns, who do everything in any order."""

import shutil
from contextlib import contextmanager, suppress
from itertools import count

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from keeper.brightline.play.handovers import Gift
from keeper.storage.campaigns import CAMPAIGN_FILE
from keeper.storage.files import load
from tests.exchange import model
from tests.exchange.computer import Killed
from tests.exchange.edits import EDITS, TODAY, awarded
from tests.exchange.group import FIGHTS, PLAYERS, Group, hit
from tests.exchange.model import BY_HAND, DINGED, IN_PLAY, SHINE, Copy, awards_in, facts_of, without
from tests.playing import after

MOST_CAMPAIGNS = 4
ANY = st.integers(0, 11)
# Most of the play is with one hero, so that steps meet.
WHO = st.sampled_from([PLAYERS[0]] * 3 + [PLAYERS[1]])
EDIT = st.sampled_from(list(EDITS))
ANSWERS = st.lists(st.sampled_from(["mine", "theirs", "both"]), min_size=1, max_size=3)
# How many heroes' files are written before Keeper is killed. With 0, it isn't.
DEATH = st.sampled_from([0, 0, 1, 2])


def pick(choices, number):
    return choices[number % len(choices)]


def fights_in(campaign):
    """Return a campaign's own two fights, and then those of any adventure that it was sent."""
    return [campaign / e for e in FIGHTS] + sorted(
        e for f in FIGHTS for e in campaign.glob(f"*/{f}")
    )


class Exchanges(RuleBasedStateMachine):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.numbers, self.patch = folder, count(1), pytest.MonkeyPatch()
        group = Group(folder, self.patch)
        self.gm, self.computers, self.campaigns = group.gm, group.computers, group.campaigns
        self.copies = [Copy(who, group.players[who], group.own[who]) for who in PLAYERS]
        self.copies += [Copy(who, self.gm, e[who]) for e in group.parties for who in PLAYERS]
        self.sent, self.backups = [], []
        # The names and journal entries that have ever been public, and the awards kept twice.
        self.published, self.kept_twice = set(), set()
        # The awards of Wrap ups that were undone, until a Redo or History may bring them back.
        self.taken_back = set()
        for copy in self.copies:
            self.observe(copy)
        for copy in self.copies:
            copy.seen |= self.copies_of(copy.who)[0].seen

    def teardown(self):
        for computer in self.computers:
            computer.stop()
        self.patch.undo()
        # This only saves space, and Windows refuses while a library's scan has a file open.
        shutil.rmtree(self.folder, ignore_errors=True)

    def copies_of(self, who):
        return [each for each in self.copies if each.who == who]

    def party(self, campaign):
        return [each for each in self.copies if each.path.parent == campaign]

    def observe(self, copy, *, rewound=False):
        """Take a copy's word for what it holds, once the step that changed it has been checked."""
        before = copy.facts.get(SHINE)
        copy.holds(copy.computer.shown(copy.path))
        self.published |= model.texts_in(copy.facts, copy.facts.keys() - copy.private)
        if rewound:
            copy.shine = None
        elif copy.shine is not None and before not in (None, copy.facts[SHINE]):
            copy.shine = copy.shine | {next(self.numbers): copy.facts[SHINE] - before}

    def expect(self, copy, facts, complaint):
        assert facts_of(copy.computer.shown(copy.path)) == facts, complaint
        self.observe(copy)

    def files_outside(self, campaign):
        others = (each for each in self.campaigns if each != campaign)
        read = self.gm.documents.scopes.read
        return {e: read(e) for each in others for e in (*each.glob("*.json"), *fights_in(each))}

    @contextmanager
    def playing(self, number):
        """Give a campaign. Its heroes' secrets and the other campaigns must be left alone."""
        campaign = pick(self.campaigns, number)
        before, private = self.files_outside(campaign), [e.private for e in self.party(campaign)]
        yield campaign
        assert self.files_outside(campaign) == before, "One campaign changed another"
        assert [e.private for e in self.party(campaign)] == private, "A secret became public"

    def observe_party(self, campaign):
        """Take in a step that may change harm, Shine and awards, and nothing else."""
        for copy in self.party(campaign):
            before = copy.facts
            self.observe(copy)
            changed = {key for key, _ in before.items() ^ copy.facts.items()} - set(IN_PLAY)
            assert all(key[0] == "award" for key in changed), f"An edit was lost: {changed}"

    def change(self, copy, edit):
        wanted = edit(copy.computer.shown(copy.path))
        copy.computer.edit(copy.path, edit)
        copy.dropped = copy.dropped | (copy.facts.keys() - facts_of(wanted).keys())
        self.expect(copy, facts_of(wanted), "An edit was lost")

    @rule(who=WHO, which=ANY, edits=st.lists(EDIT, min_size=1, max_size=3))
    def edit(self, who, which, edits):
        """This is an edit in mid-fight whenever a fight holds the hero."""
        for name in edits:
            number = next(self.numbers)
            self.change(
                pick(self.copies_of(who), which), lambda e, n=number, f=EDITS[name]: f(e, n)
            )

    @rule(who=WHO)
    def record_an_award_by_hand(self, who):
        own, *others = self.copies_of(who)
        heard = {key[1].removesuffix(BY_HAND) for key, _ in own.seen if key[0] == "award"}
        given = [each for copy in others for each in awards_in(copy.facts).items()]
        from_gm = [e for e in given if e[0].startswith("GM") and not e[0].endswith(BY_HAND)]
        if news := [each for each in from_gm if each[0] not in heard]:
            note, points = news[-1]
            self.change(own, lambda hero: awarded(hero, points, note + BY_HAND))

    @rule(who=WHO, which=ANY)
    def send(self, who, which):
        copy = pick(self.copies_of(who), which)
        file = copy.computer.send(copy.path, self.folder / f"sent {next(self.numbers)}.json")
        text = file.read_text(encoding="utf-8")
        secrets = model.texts_in(copy.facts, copy.private) | {f"<{who} private notes>"}
        assert not [each for each in secrets if each in text], "A secret was sent"
        self.sent.append(copy.frozen(path=file, facts=without(copy.facts, copy.private)))

    @rule(who=WHO, which=ANY, age=ANY, answers=ANSWERS, again=st.booleans())
    def update(self, who, which, age, answers, again):
        if not (pending := [each for each in reversed(self.sent) if each.who == who]):
            return
        own, sent = pick(self.copies_of(who), which), pick(pending, age)
        computer, private = own.computer, own.private
        update = computer.review(own.path, sent.path)
        keys = [each.key for each in update.questions]
        kept, taken = (facts_of(update.result(dict.fromkeys(keys, e))) for e in ("mine", "theirs"))
        model.check_update(own, sent, kept, taken)
        chosen = {key: pick(answers, at) for at, key in enumerate(keys)}
        updated = update.result(chosen)
        if "both" in chosen.values():
            self.kept_twice |= awards_in(facts_of(updated)).keys()
        computer.take(own.path, updated)
        if again and updated != update.own:
            assert computer.undo(own.path)
            computer.take(own.path, computer.review(own.path, sent.path).result(chosen))
        model.note_update(own, sent, updated, ("status", "shine") in keys)
        assert own.private >= private, "A secret became public"
        self.expect(own, facts_of(updated), "Update wrote something other than it showed")
        repeat = computer.review(own.path, sent.path)
        assert not repeat.questions, "Updating again asks again"
        assert facts_of(repeat.result({})) == own.facts, "Updating again changes something"

    @rule(who=WHO, source=ANY, edits=st.tuples(EDIT, st.none() | EDIT), answers=ANSWERS)
    def both_edit_and_one_sends(self, who, source, edits, answers):
        """With no second edit, both make the same sort. Single steps seldom line up like this."""
        self.edit(who, source, [edits[0]])
        self.edit(who, source + 1, [edits[1] or edits[0]])
        self.send(who, source)
        self.update(who, source + 1, 0, answers, again=False)

    @rule(who=WHO, where=st.integers(0, 1), answers=ANSWERS)
    def both_record_an_award_and_the_gm_sends(self, who, where, answers):
        self.give_everyone(where, 0, has_points=True, death=0)
        self.record_an_award_by_hand(who)
        self.send(who, where + 1)
        self.update(who, 0, 0, answers, again=False)

    @rule(where=ANY, fight=ANY, who=WHO, rolls=st.booleans())
    def fight(self, where, fight, who, rolls):
        with self.playing(where) as campaign:
            path = pick(fights_in(campaign), fight)
            encounter = self.gm.shown(path)
            if rolls and not encounter.round:
                faces = {each.key: 10 for each in encounter.combatants}
                self.gm.edit(path, lambda each: after(each, "initiative", faces=faces))
            for copy in self.party(campaign):
                if copy.who == who and who in [each.name for each in encounter.heroes]:
                    self.gm.edit(path, hit(who))
                    self.expect(copy, copy.facts | {DINGED: copy.facts[DINGED] + 1}, "Harm is lost")

    def hand_over(self, act, death):
        """Do something to a party. If Keeper is killed half-way, do it again."""
        if death:
            self.gm.documents.save_all()
            self.gm.die_after(death)
            with suppress(Killed):
                act()
            self.gm.kill()
        act()

    @rule(where=ANY, shine=st.integers(0, 2), has_points=st.booleans(), death=DEATH)
    def give_everyone(self, where, shine, has_points, death):
        number = next(self.numbers)
        gift = Gift(TODAY, number if has_points else 0, f"GM gift {number}", shine)
        award = {("award", gift.note): number} if has_points else {}
        with self.playing(where) as campaign:
            # Giving once more after the last hero's file is written is still the same gift.
            self.hand_over(lambda: self.gm.give(campaign, gift), 0 if gift.is_empty else death)
            for copy in self.party(campaign):
                wanted = copy.facts | award | {SHINE: copy.facts[SHINE] + shine}
                self.expect(copy, wanted, "A gift was lost or counted twice")

    @rule(where=ANY, fight=ANY, death=DEATH, undoes=st.booleans())
    def wrap_up(self, where, fight, death, undoes):
        number = next(self.numbers)
        note = f"GM fight {number}"
        with self.playing(where) as campaign:
            path = pick(fights_in(campaign), fight)
            stack = self.gm.undo_stack(path)
            steps = stack.index()
            self.hand_over(lambda: self.gm.wrap_up(path, number, note), death)
            if undoes and not death and stack.index() > steps and self.gm.undo(path):
                for copy in self.party(campaign):
                    self.expect(copy, copy.facts, "Undo didn't take the Wrap up back")
                self.gm.wrap_up(path, number, note)
            for copy in self.party(campaign):
                now = facts_of(self.gm.shown(copy.path))
                assert without(now, [("award", note)]) == copy.facts, "Harm is lost or doubled"
                self.observe(copy)
            self.gm.wrap_up(path, number, f"{note} again")
            for copy in self.party(campaign):
                self.expect(copy, copy.facts, "Wrapping up again changes something")

    @rule(where=ANY, fight=ANY, who=WHO, edit=st.none() | EDIT)
    def undo_a_wrap_up_and_then_on_a_sheet(self, where, fight, who, edit):
        self.fight(where, fight, who, rolls=True)
        note = f"GM fight {next(self.numbers)}"
        with self.playing(where) as campaign:
            path = pick(fights_in(campaign), fight)
            copy = next(each for each in self.party(campaign) if each.who == who)
            stack, _ = self.gm.undo_stack(path), self.gm.undo_stack(copy.path)
            steps = stack.index()
            self.gm.wrap_up(path, 2, note)
            if stack.index() > steps and self.gm.undo(path):
                self.taken_back.add(note)
            self.observe_party(campaign)
        which = self.copies_of(who).index(copy)
        if edit:
            self.edit(who, which, [edit])
            self.undo_on_a_sheet(who, which, redo=False)
        self.undo_on_a_sheet(who, which, redo=False)

    @rule(where=ANY, fight=ANY)
    def write_status_back(self, where, fight):
        with self.playing(where) as campaign:
            self.gm.wrap_up(pick(fights_in(campaign), fight), wraps_up=False)

    @rule(where=ANY, fight=ANY, keep_party=st.booleans())
    def reset(self, where, fight, keep_party):
        with self.playing(where) as campaign:
            files = [each.path for each in self.party(campaign)]
            before = list(map(self.gm.documents.stored, files))
            self.gm.reset(pick(fights_in(campaign), fight), keep_party=keep_party)
            assert list(map(self.gm.documents.stored, files)) == before, "Reset handed harm back"
            self.observe_party(campaign)

    @rule(where=ANY, here=ANY, there=ANY)
    def go_on(self, where, here, there):
        with self.playing(where) as campaign:
            fights = fights_in(campaign)
            self.gm.go_on(fights.pop(here % len(fights)), pick(fights, there))

    @rule(where=ANY, file=ANY, redo=st.booleans())
    def undo_in_a_campaign(self, where, file, redo):
        with self.playing(where) as campaign:
            path = pick([*fights_in(campaign), campaign / CAMPAIGN_FILE], file)
            if self.gm.undo(path, redo=redo) and redo:
                self.taken_back.clear()
            self.gm.end_rival_fights([each.path for each in self.party(campaign)])
            self.observe_party(campaign)

    @rule(who=WHO, which=ANY, redo=st.booleans())
    def undo_on_a_sheet(self, who, which, redo):
        copy = pick(self.copies_of(who), which)
        stack = copy.computer.undo_stack(copy.path)
        text = stack.redoText() if redo else stack.undoText()
        handed = copy.computer.documents.stored(copy.path).handed_over
        copy.computer.undo(copy.path, redo=redo)
        if text not in ("Update", "Restore", "Reload"):
            now = copy.computer.documents.stored(copy.path).handed_over
            assert now == handed, "A sheet's Undo reversed its share of a handover alone"
        self.observe(copy, rewound=True)

    @rule(where=ANY)
    def duplicate(self, where):
        if len(self.campaigns) < MOST_CAMPAIGNS:
            campaign = pick(self.campaigns, where)
            self.campaigns.append(folder := self.gm.duplicate(campaign))
            self.copies += [e.frozen(path=folder / e.path.name) for e in self.party(campaign)]

    @rule(where=ANY)
    def rename_a_campaign(self, where):
        old = pick(self.campaigns, where)
        new = self.gm.rename(old, f"Table {next(self.numbers)}")
        self.campaigns[self.campaigns.index(old)] = new
        for copy in self.party(old):
            copy.path = new / copy.path.name

    @rule(who=WHO, which=ANY)
    def rename_a_file(self, who, which):
        copy = pick(self.copies_of(who), which)
        copy.path = copy.computer.rename(copy.path, f"{who} {next(self.numbers)}")

    @rule(who=WHO, which=ANY, version=ANY)
    def restore_from_history(self, who, which, version):
        copy = pick(self.copies_of(who), which)
        copy.computer.restore_version(copy.path, version)
        self.taken_back.clear()
        self.observe(copy, rewound=True)

    @rule(where=ANY)
    def back_up(self, where):
        campaign = pick(self.campaigns, where)
        file = self.gm.back_up(self.folder / f"backup {next(self.numbers)}.zip")
        self.backups.append((file, [(each, each.frozen()) for each in self.party(campaign)]))

    @rule(which=ANY)
    def restore_a_backup(self, which):
        """It goes into a subfolder, and the GM plays on in one of the campaigns there."""
        if not self.backups or len(self.campaigns) >= MOST_CAMPAIGNS:
            return
        file, party = pick(self.backups, which)
        into = self.gm.library / f"Restored {next(self.numbers)}"
        self.gm.restore_backup(file, into)
        for original, then in party:
            # Nothing in a restored file tells it from the original, so the two count as one sender.
            path = into / then.path.relative_to(self.gm.library)
            self.copies.append(then.frozen(path=path, seen=original.seen, shine=None))
            original.shine = None
        self.campaigns.append(path.parent)

    @rule(which=ANY)
    def close_everything(self, which):
        pick(self.computers, which).close_all()

    @rule(which=ANY, has_saved=st.booleans())
    def kill(self, which, has_saved):
        computer = pick(self.computers, which)
        if has_saved:
            computer.documents.save_all()
        unsaved = {e for each in computer.documents if each.unsaved for e in each.path.parents[:2]}
        computer.kill()
        for copy in self.copies:
            if copy.path.parent in unsaved:
                self.observe(copy, rewound=True)

    @invariant()
    def nothing_else_has_changed(self):
        for computer in self.computers:
            computer.look()
        for copy in self.copies:
            hero = copy.computer.shown(copy.path)
            assert facts_of(hero) == copy.facts, f"{copy.path} changed by itself"
            assert model.private_in(hero) == copy.private, "A secret became public"

    @invariant()
    def fights_show_what_sheets_show(self):
        for campaign in self.campaigns:
            party = {each.who: each.facts for each in self.party(campaign)}
            for fight in fights_in(campaign):
                for each in self.gm.shown(fight).heroes:
                    assert facts_of(each.character) == party[each.name], f"{fight} is stale"

    @invariant()
    def saved_files_are_what_keeper_holds(self):
        for computer in self.computers:
            for each in computer.documents:
                assert each.unsaved or load(each.path) == each.stored, f"{each.path} is stale"

    @invariant()
    def no_award_counts_twice(self):
        for copy in self.copies:
            awards = awards_in(copy.facts)
            twice = {each for each in awards if each + BY_HAND in awards} - self.kept_twice
            assert not twice, f"Counted twice unasked: {twice}"

    @invariant()
    def nobody_has_the_points_of_an_undone_wrap_up(self):
        for copy in self.copies:
            assert not self.taken_back & awards_in(copy.facts).keys(), "Undone points came back"

    @invariant()
    def secrets_stay_on_their_own_computer(self):
        holders = {}
        for copy in self.copies:
            for text in model.texts_in(copy.facts, copy.facts.keys()) - self.published:
                assert holders.setdefault(text, copy.computer) is copy.computer, f"{text} got out"
