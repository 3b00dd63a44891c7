"""Long runs of taps on the saved sheet, each of which the engine plays too."""

import os
import random

import pytest

from keeper.brightline.model.catalog import core
from keeper.brightline.model.traits import REST_NAMES
from keeper.brightline.play import actions
from keeper.brightline.play.engine import actions_for, obstacle
from keeper.brightline.play.events import Attacked, Checked, Resisted
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.play.modifiers import RollModifiers
from keeper.brightline.play.playthrough import play_through as play
from keeper.brightline.play.playthrough import with_dice, without_dice
from keeper.brightline.play.scene import OWNER, hero_after, lone_scene
from keeper.brightline.text.offers import effects_in
from keeper.core.words import number
from keeper.sharing.phone.facts import facts_of
from keeper.sharing.phone.harm_tables import CONDITIONS, sources_that
from tests.makers import archetype_hero
from tests.sharing.phone.saved_sheet import by_the_engine, shapeshifter

SEEDS = int(os.environ.get("KEEPER_SHEETS", "2"))
OFFERED = ("shine-reroll", "edge-reroll", "immunity")


class Table:
    """One hero, on the page and in the engine."""

    def __init__(self, phone, hero, seed):
        self.phone, self.hero, self.random = phone, hero, random.Random(seed)
        phone.open(hero)
        phone.tap("#more")

    def faces(self):
        return [self.random.randint(1, 20) for _ in range(2)]

    def offered(self, *kinds):
        offers = actions_for(lone_scene(self.hero), OWNER)
        return [each.action for each in offers if isinstance(each.action, kinds)]

    def play(self, action, faces=()):
        """Play it in the engine too, and then take some of the choices that both offer."""
        scene = lone_scene(self.hero)
        if found := obstacle(scene, action):
            assert self.phone.headline == "Nothing changes", found.reason
            assert self.phone.text("#news").endswith(found.reason[-10:])
            return
        played = with_dice(play(scene, action), iter(faces).__next__)
        while True:
            # On the page, the way to change one reroll for another is Undo.
            kinds = ("immunity",) if played.taken else OFFERED
            open_ = [e for e in played.still_open if e.key.kind in kinds and not e.why_not]
            assert self.phone.offers == [each.label for each in open_]
            if not open_ or self.random.random() < 0.4:
                break
            at, faces = self.random.randrange(len(open_)), self.faces()
            self.phone.tap(f"#offers :nth-child({at + 1})", *faces)
            played = with_dice(played.taking(open_[at]), iter(faces).__next__)
            if open_[at].key.kind == "immunity":
                break
        self.hero = hero_after(played.after)
        for each in played.events:
            if isinstance(each, Attacked) and (roll := each.results[0].roll):
                assert self.phone.text("#working").endswith(f"= {number(roll.total.value)}")
            if isinstance(each, Checked | Resisted):
                assert self.phone.text("#working").endswith(f"= {number(each.roll.total.value)}")

    def hit(self):
        kinds = effects_in(self.hero.catalog)
        kind = self.random.choice([0, 1, 2, self.random.randrange(len(kinds))])
        ticks = {each: self.random.random() < 0.25 for each in ("critical", "piercing")}
        rank, modifier, faces = self.random.randint(0, 14), self.random.randint(-2, 2), self.faces()
        phase = self.random.random() < 0.3
        self.phone.roll(
            "#take-hit", *faces, kind=kind, rank=rank, modifier=modifier, phase=phase, **ticks
        )
        hit = {"effect": kinds[kind][0], "rank": rank, "situational": modifier}
        self.play(actions.TakeHit(actor=OWNER, phase_touch=phase, **hit, **ticks), faces)

    def check(self):
        trait = self.random.choice(["might", "notice", "nerve", "evade", "initiative"])
        difficulty, faces = self.random.randint(10, 25), self.faces()
        self.phone.roll(f"[data-roll={trait}]", *faces, difficulty=difficulty, modifier=2)
        against = None if trait == "initiative" else difficulty
        check = {"trait": trait, "difficulty": against, "modifiers": RollModifiers(situational=2)}
        self.play(actions.MakeCheck(actor=OWNER, **check), faces)

    def attack(self):
        action, faces = self.random.choice(self.offered(actions.MakeAttack)), self.faces()
        found = obstacle(lone_scene(self.hero), action)
        if found and "Dazzled" in found.reason:
            # The page can't tell how far off the target is, so it only warns.
            self.phone.tap(f'[data-attack="{action.attack}"]')
            assert found.reason in self.phone.text("#plan")
            self.phone.tap("[data-tap=cancel]")
            return
        self.phone.roll(f'[data-attack="{action.attack}"]', *faces)
        self.play(action, faces)

    def switch(self):
        kinds = (actions.SwitchOn, actions.SwitchOff, actions.SwitchForm, actions.UsePower)
        if not (offered := self.offered(*kinds)):
            return
        action, faces = self.random.choice(offered), self.faces()
        move = f"{'use' if isinstance(action, actions.UsePower) else 'switch'}:{action.power}"
        if (
            isinstance(action, actions.UsePower)
            and not fighter_of(self.hero).power(action.power).rank
        ):
            return
        if isinstance(action, actions.SwitchForm):
            forms = list(fighter_of(self.hero).sheet.forms)
            move = f"switch-form:{forms.index(self.hero.powers[action.power].form_key)}"
        elif action.power in sources_that(fighter_of(self.hero).sheet, "helper"):
            # The page keeps no helpers, so it has no switch for a power that brings one.
            return
        self.phone.move(move, *faces)
        self.play(action, faces)

    def condition(self):
        status, held = self.hero.status, fighter_of(self.hero).conditions
        condition = self.random.choice([*held, *held, self.random.choice(CONDITIONS)])
        self.phone.move(f"flip:{condition}")
        if status.holds(condition):
            self.play(actions.SetStatus(actor=OWNER, status=status.losing(condition)))
        elif condition not in held:
            self.play(actions.SetStatus(actor=OWNER, status=status.gaining(condition)))

    def shine(self):
        self.phone.tap("[data-count=shine][data-by='1']")
        self.play(actions.SetStatus(actor=OWNER, status=self.hero.status.more_shine(1)))

    def recover(self):
        scene, sheet = lone_scene(self.hero), fighter_of(self.hero).sheet
        moves = {f"shake-off:{e.condition}": e for e in self.offered(actions.ShakeOff)}
        for each in self.offered(actions.UseEffect):
            if sheet.sources[each.source].ref == "second-wind":
                moves[f"clear-dinged:{each.source}"] = each
        for move, action in moves.items():
            shown = not self.phone.find(f'[data-move="{move}"]').get_attribute("hidden")
            assert shown == (obstacle(scene, action) is None)
            if shown:
                self.phone.move(move)
                self.play(action)
                return

    def rest(self):
        rest = self.random.choice([*REST_NAMES, "end-scene"])
        self.phone.move(rest)
        is_end = rest == "end-scene"
        self.play(actions.EndScene(actor=OWNER) if is_end else actions.TakeRest(rest=rest))

    def run(self, taps):
        deeds = [self.hit, self.switch] * 3 + [self.attack, self.condition] * 2
        deeds += [self.check, self.shine, self.recover, self.rest]
        for _ in range(taps):
            (deed := self.random.choice(deeds))()
            assert self.phone.facts == facts_of(self.hero), deed.__name__
            assert self.phone.numbers == by_the_engine(self.hero), deed.__name__
        self.phone.browser.refresh()
        assert self.phone.facts == facts_of(self.hero)


@pytest.mark.parametrize("archetype", core().archetypes)
def test_an_archetype_plays_as_in_the_engine(phone, archetype):
    Table(phone, archetype_hero(archetype), archetype).run(6 * SEEDS)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_forms_fading_and_homebrew_play_as_in_the_engine(phone, seed):
    Table(phone, shapeshifter(), seed).run(80)


def test_a_dazzled_hero_plays_as_in_the_engine(phone):
    table = Table(phone, archetype_hero("blaster").but(status={"conditions": ["dazzled"]}), 0)
    for _ in range(6):
        table.attack()
    assert phone.facts == facts_of(table.hero)


def test_a_mook_with_a_lost_gadget_plays_as_in_the_engine(phone):
    hero = shapeshifter()
    at = next(at for at, each in enumerate(hero.powers) if each.form == "Mantle")
    hero = hero.but(status=hero.status.but(mook=True))
    lost = without_dice(lone_scene(hero), actions.LoseGadget(actor=OWNER, power=at))
    Table(phone, hero_after(lost.after), 0).run(60)
