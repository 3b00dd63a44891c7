"""Nothing that the players are shown tells of anyone hidden."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.brightline.play.engine import actions_for, obstacle, options_for
from keeper.brightline.play.playthrough import play_through, with_dice
from keeper.brightline.play.scene import scene_of
from keeper.brightline.text.events import with_result
from keeper.brightline.text.player_view import Clearance, player_view
from keeper.sharing.audiences import seen_by
from keeper.storage.file_format import encode
from tests.makers import dana_holt, dummy, heroes
from tests.playing import after, with_these

THUG = Villain(name="Thug", role="mook", attacks=[{"name": "Club"}])
BRUTE = Villain(name="Brute", attacks=[{"name": "Sweep", "targets": 3}])
CAT = Villain(name="Cat", attacks=[{"name": "Pounce", "bonus": 20, "also_leaves": "prone"}])


def view(encounter):
    return player_view(encounter, Clearance.of(encounter))


def names(encounter):
    return [each.name for each in view(encounter).seats]


def attack(encounter, who, *targets, faces=(19, 20, 20, 20)):
    return after(encounter, "attack", faces, actor=who, attack=0, targets=targets, overruled=True)


def test_a_hidden_villains_attack_is_not_named_but_what_it_leaves_is_shown():
    open_fight = with_these(dana_holt(), CAT)
    assert "Pounce knocks Dana Holt Prone." in view(attack(open_fight, 2, 1)).rolls

    hidden_before = attack(lineup.with_hidden(open_fight, [2], True), 2, 1)
    hidden_after = lineup.with_hidden(attack(open_fight, 2, 1), [2], True)

    for each in (hidden_before, hidden_after, after(hidden_after, "leave", targets=(2,))):
        assert "Pounce" not in str(view(each))
        assert view(each).seats[0].conditions == ("Prone",)


def test_nor_is_it_named_by_a_line_that_an_earlier_release_logged():
    encounter = lineup.join(with_these(dana_holt()), CAT, hidden=True)

    assert not view(encounter.with_log_entry("", "Dana Holt: Pounce: Prone", 1)).rolls


def test_copies_are_numbered_as_the_players_meet_them():
    encounter = lineup.join(with_these(dana_holt()), THUG, 4, hidden=True)
    encounter = attack(lineup.with_hidden(encounter, [4], False), 4, 1, faces=[1])
    assert names(encounter) == ["Dana Holt", "Thug"]
    assert view(encounter).rolls == ("Thug misses Dana Holt with Club. It is a natural 1.",)

    encounter = attack(lineup.with_hidden(encounter, [5], False), 5, 1, faces=[1])
    for each in (encounter, after(encounter, "leave", targets=(2, 3, 4))):
        assert [line.split(" misses")[0] for line in view(each).rolls] == ["Thug 2", "Thug 1"]


def test_a_copy_is_renumbered_wherever_a_sentence_names_it():
    encounter = lineup.join(with_these(dana_holt()), THUG, 4, hidden=True)
    encounter = attack(lineup.with_hidden(encounter, [4], False), 1, 4, faces=[19, 1])
    assert "Dana Holt hits Thug with" in str(view(encounter).rolls)
    assert "Thug 3" not in str(view(encounter))


def test_a_copy_keeps_its_number_long_after_an_earlier_one_has_left():
    encounter = attack(lineup.join(with_these(dana_holt()), BRUTE, 2), 2, 1, faces=[1])
    encounter = after(encounter, "leave", targets=(2,))
    for _ in range(15):
        encounter = attack(encounter, 3, 1, faces=[1])

    assert names(encounter) == ["Dana Holt", "Brute 2"]


def test_delaying_until_after_someone_does_not_name_them_once_they_are_hidden():
    encounter = after(with_these(dana_holt(), CAT), "initiative", faces={1: 20, 2: 1})
    encounter = after(encounter, "delay", actor=1, targets=(2,))

    assert "waits until after Cat" in view(encounter).rolls[0]
    assert "Cat" not in str(view(lineup.with_hidden(encounter, [2], True)))


def test_a_number_that_counts_no_copies_is_left_alone():
    encounter = lineup.join(with_these(dana_holt(), dummy("Agent 47"), BRUTE), dummy("Guard"), 2)
    encounter = lineup.with_each(lineup.with_hidden(encounter, [4], True), [3], name="Subject 13")
    encounter = encounter.with_log_entry("", "Dana Holt: Guard 15", 1)

    assert names(encounter) == ["Dana Holt", "Agent 47", "Subject 13", "Guard"]
    assert view(encounter).rolls == ("Dana Holt: Guard 15",)


def test_an_attack_is_told_only_as_it_went_against_those_who_are_seen():
    encounter = with_these(BRUTE, dummy("Nimble", defences={"guard": 30}))
    encounter = lineup.join(encounter, dummy("Lurker"), hidden=True)

    assert view(attack(encounter, 1, 2, 3)).rolls == ("Brute misses Nimble with Sweep.",)
    assert not view(attack(encounter, 1, 3)).rolls


@given(
    st.lists(st.tuples(st.sampled_from([THUG, BRUTE, CAT]), st.booleans()), min_size=1, max_size=7),
    st.lists(st.integers(0, 6), max_size=4),
)
def test_the_players_cannot_tell_an_encounter_from_one_without_its_hidden(others, targets):
    def played(lineup_):
        encounter = with_these(dana_holt())
        for block, _ in lineup_:
            encounter = lineup.join(encounter, block)
        hidden = [key for key, (_, is_hidden) in enumerate(lineup_, 2) if is_hidden]
        encounter = lineup.with_hidden(encounter, hidden, True)
        seen = [each.key for each in encounter.combatants[1:] if not each.hidden]
        faces = {each.key: len(each.character.name) * 2 for each in encounter.combatants}
        encounter = after(encounter, "initiative", faces=faces)
        for at in targets if seen else ():
            encounter = attack(encounter, 1, seen[at % len(seen)], faces=[1])
        while encounter.current.hidden:
            yield encounter
            encounter = after(encounter, "next-turn")
        yield encounter

    (without,) = played([each for each in others if not each[1]])
    for encounter in played(others):
        assert view(encounter) == view(without)
        assert encode(seen_by(encounter, "players")) == encode(seen_by(without, "players"))


def any_action(scene, chance):
    """Return something that someone can do now, at targets chosen by chance."""
    while True:
        who = chance.choice(scene.fighters)
        # A power that is lent becomes the borrower's, whose player must see it.
        offers = [
            e for e in actions_for(scene, who.key) if e.action.kind not in ("take-hit", "lend")
        ]
        rare = [each for each in offers if each.action.kind != "check"]
        offer = chance.choice(rare if rare and chance.random() < 0.9 else offers)
        keys = [each.key for each in scene.fighters if each is not who]
        most = min(offer.inputs.targets, len(keys)) if offer.inputs else 0
        targets = chance.sample(keys, chance.randint(1, most)) if most else ()
        action = offer.action_with(targets=targets, number=3)
        if options := [each.id for each in options_for(scene, action) if not each.why_not]:
            action = offer.action_with(targets=targets, number=3, option=chance.choice(options))
        action = action.but(overruled=True)
        bar = obstacle(scene, action)
        if bar is None or bar.can_overrule:
            return action


@settings(max_examples=30, deadline=None)
@given(heroes(name=st.just("Seen")), heroes(name=st.just("SECRET hero")), st.integers())
def test_nothing_that_is_played_names_anyone_hidden_or_what_they_used(hero, spy, seed):
    chance = random.Random(seed)
    spy = spy.but(powers=[each.but(label="SECRET power") for each in spy.powers])
    cat = CAT.but(name="SECRET", attacks=[CAT.attacks[0].but(name="SECRET pounce", targets=2)])
    encounter = lineup.with_hidden(with_these(hero, BRUTE, spy, cat), [3, 4], True)
    encounter = after(
        encounter, "initiative", faces={n: chance.randint(1, 20) for n in range(1, 5)}
    )

    for _ in range(10):
        scene = scene_of(encounter)
        result = with_dice(
            play_through(scene, any_action(scene, chance)), lambda: chance.randint(1, 20)
        )
        encounter = with_result(encounter, result)
        if chance.random() < 0.3:
            encounter = after(encounter, "next-turn", [10] * 50)
        assert "secret" not in str(view(encounter)).casefold()
        assert b"secret" not in encode(seen_by(encounter, "players")).lower()
