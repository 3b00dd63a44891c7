"""The player view's moments, and what the GM adds to it."""

from keeper.brightline.model.encounter import Clock, Logged
from keeper.brightline.model.shown import Shown
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.brightline.text.player_view import Clearance, names_on_view, player_view
from keeper.storage.file_format import decode, encode
from tests.makers import dana_holt
from tests.playing import after, with_these

THUG = Villain(name="Thug", role="mook", attacks=[{"name": "Club"}])


def view(encounter, *on_show, since=None):
    fresh = encounter.log[len(since.log) :] if since else ()
    return player_view(encounter, Clearance.of(encounter), on_show, fresh=fresh)


def moments(before, now):
    return [(each.kind, each.is_good_for_heroes) for each in view(now, since=before).moments]


def fight(*villains):
    encounter = with_these(dana_holt(), *villains)
    return after(encounter, "initiative", faces={each.key: 10 for each in encounter.combatants})


def attack(encounter, who, target, *faces):
    return after(encounter, "attack", faces, actor=who, attack=0, targets=[target], overruled=True)


def given(encounter, key, condition):
    status = encounter.get(key).status.gaining(condition).model_dump(mode="json")
    return after(encounter, "set-status", actor=key, status=status)


def test_a_last_critical_blow_has_three_moments_whatever_the_log_says_in_words():
    before = fight(THUG)
    won = decode(encode(attack(before, 1, 2, 20, 1)))
    reworded = won.but(log=[each.but(public=each.public and "Words.") for each in won.log])

    for each in (won, reworded):
        assert moments(before, each) == [("critical", True), ("down", True), ("victory", True)]
    assert view(won, since=before).moments[1].sentence == "Thug goes Down."
    assert not view(won).moments


def test_there_is_no_win_while_a_villain_in_sight_stands_and_one_hidden_is_not_given_away():
    before = fight(THUG, Villain(name="Boss"))
    assert moments(before, attack(before, 1, 2, 19, 1)) == [("down", True)]

    before = lineup.with_hidden(before, [3], True)
    assert moments(before, attack(before, 1, 2, 19, 1)) == [("down", True), ("victory", True)]
    assert moments(before, given(before, 3, "down")) == []


def test_going_out_by_the_gms_hand_or_another_condition_counts_too():
    before = fight(THUG)

    assert moments(before, given(before, 1, "down")) == [("down", False), ("defeat", False)]
    assert view(given(before, 1, "down")).rolls[0] == "Dana Holt is Down."
    assert moments(before, given(before, 2, "paralysed")) == [("victory", True)]


def test_a_villains_critical_hit_is_bad_news_and_a_secret_roll_has_no_moment():
    before = fight(THUG)
    assert moments(before, attack(before, 2, 1, 20, 20)) == [("critical", False)]
    assert moments(before, attack(before.but(gm_only=True), 1, 2, 20, 1)) == []


def test_someone_who_is_up_again_has_no_moment():
    before = fight(THUG)
    saved = given(before, 1, "down").changing_status(1, lambda status: status.losing("down"))
    assert moments(before, saved) == []


def test_an_earlier_releases_shorthand_is_not_told():
    old = fight(THUG).but(log=[Logged(round=1, public="Zip: Pounce: Prone", names=[1])])
    assert view(old).rolls == ()


def test_only_the_chosen_clock_is_shown_and_it_counts_down():
    encounter = fight(THUG).but(clocks=[Clock(name="Bomb", rounds=9), Clock(name="Bomb", rounds=4)])
    assert not view(encounter).clocks

    (clock,) = view(encounter.but(round=3), Shown.clock(encounter, 1)).clocks
    assert (clock.text, clock.spent) == ("Bomb: 2 rounds left", 0.5)
    assert not view(encounter.but(clocks=encounter.clocks[1:]), Shown.clock(encounter, 0)).clocks


def test_a_portrait_has_the_name_that_the_players_know_and_none_if_hidden():
    encounter = lineup.join(with_these(dana_holt()), THUG, 3, hidden=True)
    encounter = lineup.with_hidden(encounter, [3, 4], False)

    assert names_on_view(encounter, Clearance.of(encounter))[4] == "Thug 2"
    assert view(encounter, Shown.portrait(encounter.get(4))).portrait.name == "Thug 2"
    lurking = view(encounter, Shown.portrait(encounter.get(2)))
    assert (lurking.portrait.name, lurking.seats) == ("", view(encounter).seats)
