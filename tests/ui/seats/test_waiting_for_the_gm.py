"""What a phone has passed on, or tapped early, waits for the GM, and never tells them why."""

import stat

import pytest

from keeper.brightline.play.actions import MakeCheck
from keeper.seats import open_questions as told
from keeper.ui.brightline.encounter.fight_tab import FightTab
from tests.makers import dummy, make_power
from tests.ui.seats.test_questions import SHINE, Table, hero

LURKER, ADA, THUG = 1, 2, 3


@pytest.fixture
def table(seats):
    return Table(seats)


def ambush(table):
    """Begin a fight in which a hidden villain is up, and Ada is next."""
    keeper = table.begin(dummy("Lurker"), hero("Ada"), dummy("Thug"))
    keeper.page.controller.hide([LURKER])
    keeper.settle()
    return keeper


def strike(table):
    view = table.seats.view("Ada")
    offer, target = view.attacks[0].offer.id, view.targets[0].id
    return {"kind": "offer", "offer": offer, "targets": [target], "turn": view.turn.stamp}


def end_turn(table):
    return {"kind": "end-turn", "turn": table.seats.view("Ada").turn.stamp}


def rolls(table):
    return [each.title for each in table.seats.view("Ada").results if each.title != "Initiative"]


def all_that_is_told(table, tap):
    """Return the replies to a tap and to the same again, and what the seat then shows."""
    replies = [table.phones["Ada"].tap(tap) for _ in range(2)]
    return replies, table.seats.view("Ada")


@pytest.mark.parametrize("tap", [strike, end_turn])
def test_a_hidden_turn_is_told_just_as_a_busy_gm_is(table, tap):
    keeper = ambush(table)
    controller = keeper.page.controller
    hidden = all_that_is_told(table, tap(table))
    table.seats.host.freeze(True)
    table.seats.host.freeze(False)
    controller.next_turn()
    controller.set_for_each("Real dice", [THUG], real_dice=True)
    controller.settler.act("Deception", MakeCheck(actor=THUG, trait="deception"))

    assert all_that_is_told(table, tap(table)) == hidden
    assert hidden[0][0]["outcome"] == "done"
    assert keeper.value.turn == ADA


def test_a_tap_in_a_hidden_turn_is_done_once_the_gm_goes_on(table):
    keeper = ambush(table)
    table.phones["Ada"].tap(strike(table) | {"face": 2})
    assert (keeper.value.turn, rolls(table)) == (LURKER, [])
    assert keeper.window.message.text.whole == "Ada: Strike, from their phone, waits for you."

    keeper.page.controller.next_turn()

    keeper.wait_for(lambda: rolls(table))
    assert rolls(table) == ["Strike at Thug"]
    assert table.seats.view("Ada").notice == ""
    assert "Lurker" not in str(table.phones["Ada"].messages[-1])


def test_a_waiting_tap_is_dropped_in_words_if_the_villain_is_revealed(table):
    keeper = ambush(table)
    table.phones["Ada"].tap(end_turn(table))

    keeper.page.controller.hide([LURKER])

    table.phones["Ada"].wait_for("The turn has moved on")
    keeper.page.controller.next_turn()
    assert (keeper.value.turn, table.seats.view("Ada").turn.title) == (ADA, "Your turn")


def test_a_seat_is_not_told_your_turn_beside_a_hit(table):
    keeper = ambush(table)
    table.attack()
    view = table.seats.view("Ada")
    assert view.card.wants_die
    assert (view.turn.title, view.turn.can_end) == ("One moment", False)

    table.roll("Ada", 20)
    keeper.press("Return")

    assert table.seats.view("Ada").turn.title == "Your turn"


@pytest.mark.parametrize("is_applied", [False, True])
def test_a_seat_is_told_only_if_the_gm_cancels_its_action(table, is_applied):
    keeper = table.begin(hero("Ada"), dummy("Thug"))
    settler = keeper.page.controller.settler
    keeper.page.controller.set_for_each("Real dice", [2], real_dice=True)
    table.phones["Ada"].tap(strike(table) | {"face": 19})
    keeper.wait_for(lambda: settler.waiting)

    if is_applied:
        settler.give_die((9,))
        assert settler.apply()
        assert table.seats.view("Ada").notice == ""
    else:
        settler.cancel()
        table.phones["Ada"].wait_for("The GM cancelled this: Strike.")


def test_a_lone_seat_is_never_sent_to_a_gm(table):
    phone = table.seats.open(hero("Ada")).join("Ada")
    path = table.keeper.page.document.path
    path.chmod(stat.S_IRUSR)

    reply = phone.tap(end_turn(table))

    path.chmod(stat.S_IRUSR | stat.S_IWUSR)
    assert reply["outcome"] == "refused"
    assert "GM" not in reply["text"]


def gms_shine(keeper):
    keeper.settle()
    tab = keeper.page.findChild(FightTab)
    shine = [each.shine for each in tab.order.rows if each.fighter.is_hero]
    assert shine == [each.shine for each in tab.table.rows if each.fighter.is_hero]
    return shine


@pytest.mark.parametrize(("key", "left"), [("Escape", 2), ("Return", 1)])
def test_the_turn_order_counts_shine_as_the_phone_does(table, key, left):
    keeper = table.begin(dummy(), hero("Ada", status={"shine": 2}))
    table.attack()
    table.roll("Ada", 3)
    table.choose("Ada", SHINE)
    assert gms_shine(keeper) == [1]
    table.roll("Ada", 20)
    assert gms_shine(keeper) == [1]

    keeper.press(key)

    assert gms_shine(keeper) == [left] == [table.seats.view("Ada").header.shine]


def test_a_villains_area_on_several_phones_with_one_gone(table):
    wave = {"name": "Wave", "bonus": 10, "rank": 5, "targets": 6}
    names = ["Ada", "Bo", "Cy", "Di"]
    party = [hero(name, status={"dinged": at}) for at, name in enumerate(names)]
    keeper = table.begin(dummy(attacks=[wave]), *party)
    keeper.will_roll(*[15] * 4)
    action = keeper.page.controller.attacks_of_the_turn()[0].action.but(targets=(2, 3, 4, 5))
    keeper.page.controller.settler.act("Wave", action)
    assert {table.card(each).title for each in names} == {"Durability resistance, DC 20"}

    table.phones["Bo"].close()
    keeper.wait_for(lambda: not table.seats.seat("Bo").phones and "Bo's phone has" in table.words)
    keeper.will_roll(9)
    for name, face in (("Di", 19), ("Cy", 13), ("Ada", 14)):
        card = table.card(name)
        assert table.phones[name].tap({"kind": "roll", "card": card.id, "face": face})
    results = [table.card(each).result for each in ("Ada", "Cy", "Di")]
    assert [(each.total, each.verdict) for each in results] == [
        ("14", "Dinged and Rattled"),
        ("11", "Dinged and Rattled"),
        ("16", "Dinged"),
    ]
    assert "Ada, Cy and Di are deciding about Shine…" in table.words

    table.choose("Ada")
    table.choose("Di")
    table.choose("Cy", SHINE)
    table.roll("Cy", 8)
    assert "Ada and Di say no to Shine." in table.words
    assert (table.card("Cy").result.total, table.card("Cy").result.verdict) == ("16", "Dinged")
    assert keeper.page.controller.settler.apply()

    statuses = [table.status(each) for each in names]
    assert [(each.dinged, each.shine) for each in statuses] == [(1, 1), (2, 1), (3, 0), (4, 1)]
    assert [each.holds("rattled") for each in statuses[::2]] == [True, False]
    assert statuses[1].holds("reeling")
    headers = [table.seats.view(each).header for each in names]
    assert [(e.dinged, e.shine) for e in headers] == [(e.dinged, e.shine) for e in statuses]
    assert gms_shine(keeper) == [1, 1, 0, 1]
    assert [table.seats.view(e).results[0].total for e in names] == ["14", "8", "16", "16"]


def test_phones_that_have_not_answered_share_a_sentence(table):
    keeper = table.begin(dummy(attacks=[{"name": "Wave", "targets": 6}]), hero("Ada"), hero("Bo"))
    keeper.will_roll(19, 19)
    action = keeper.page.controller.attacks_of_the_turn()[0].action.but(targets=(2, 3))
    keeper.page.controller.settler.act("Wave", action)

    table.wait(told.SECONDS_TO_ANSWER)

    assert "Ada's and Bo's phones haven't answered, so the rolls are yours." in table.words


def knock_down(keeper, key):
    down = keeper.value.get(key).status.but(conditions=["down"])
    keeper.page.document.apply("Down", lambda e: e.changing(key, lambda c: c.with_status(down)))


@pytest.mark.parametrize(("key", "why"), [(THUG, "Thug went Down"), (ADA, "You are Down")])
def test_a_waiting_tap_is_dropped_in_words_if_its_hero_or_target_goes_down(table, key, why):
    keeper = ambush(table)
    table.phones["Ada"].tap(strike(table) | {"face": 2})

    knock_down(keeper, key)
    keeper.page.controller.next_turn()

    table.phones["Ada"].wait_for(why)
    assert (rolls(table), table.seats.view("Ada").card) == ([], None)


def test_a_player_can_cancel_a_waiting_tap_and_end_their_turn(table):
    keeper, phone = ambush(table), table.phones["Ada"]
    phone.tap(strike(table))
    assert "Cancel that first" in phone.tap(end_turn(table))["text"]

    phone.tap({"kind": "choice", "card": table.seats.view("Ada").card.id})

    assert keeper.window.message.text.whole == "Ada: Strike, from their phone, was cancelled."
    assert phone.tap(end_turn(table))["outcome"] == "done"
    keeper.page.controller.next_turn()
    keeper.wait_for(lambda: keeper.value.turn == THUG)
    assert rolls(table) == []


def open_rolls(table):
    return " ".join(table.seats.view("Bo").table.rolls)


@pytest.mark.parametrize("secret", [False, True])
def test_a_phones_attack_follows_its_own_switch_under_gm_only_rolls(table, secret):
    table.begin(hero("Ada"), hero("Bo"), dummy("Thug"), gm_only=True)

    table.phones["Ada"].tap(strike(table) | {"face": 2, "secret": secret})

    assert ("Ada misses Thug" in open_rolls(table)) != secret


@pytest.mark.parametrize("is_hidden", [False, True])
def test_gm_only_rolls_show_a_phones_resistance_unless_the_attacker_is_hidden(table, is_hidden):
    keeper = table.begin(dummy("Lurker"), hero("Ada"), hero("Bo"), gm_only=True)
    if is_hidden:
        keeper.page.controller.hide([LURKER])
        keeper.settle()
    table.attack()
    table.roll("Ada", 20)
    assert keeper.page.controller.settler.apply()

    assert ("for Durability" in open_rolls(table)) != is_hidden
    assert "Lurker" not in open_rolls(table)


def test_a_down_hero_and_the_gm_are_told_what_that_turn_does(table):
    status = {"dinged": 2, "conditions": ["down"]}
    ada = hero("Ada", status=status).but(powers=[make_power("regenerate", 5)])
    keeper = table.begin(dummy(), ada, hero("Bo"))
    told = "You are Down, and can't act. Regenerate works as your turn ends."
    assert table.seats.view("Ada").turn.detail == told

    keeper.page.controller.next_turn()
    keeper.settle()

    assert table.seats.view("Ada").turn.detail == told
    assert "Ada is Down, and can't act. Regenerate works as their turn ends." in table.words


def test_the_gm_is_told_of_a_phones_healing_in_one_line(table):
    ada = hero("Ada").but(powers=[make_power("healing", 5)])
    keeper = table.begin(ada, hero("Bo", status={"conditions": ["down"]}), dummy())
    view = table.seats.view("Ada")
    offer = view.actions[0]

    tap = {"kind": "offer", "offer": offer.id, "targets": [offer.neediest]}
    table.phones["Ada"].tap(tap | {"turn": view.turn.stamp})

    told = keeper.window.message.text.whole
    assert told == "Ada uses Healing on Bo. It ends Down. Done by phone."
