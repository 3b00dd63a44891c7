"""What the GM and the players read in a fight is whole, and said once."""

from itertools import combinations

from PySide6.QtCore import QLineF, QRect, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from keeper.brightline.board.shapes import Box
from keeper.brightline.content.bestiary import bestiary, bundled_encounter
from keeper.brightline.model.board import Zone
from keeper.brightline.model.encounter import Logged
from keeper.brightline.model.status import Status
from keeper.brightline.play import lineup
from keeper.brightline.play.scene import scene_of
from keeper.brightline.text.board_shapes import board_shapes
from keeper.ui.brightline.encounter.board.distance_tags import place_for_tag
from keeper.ui.brightline.encounter.card_rows import AttackButton
from keeper.ui.brightline.encounter.fitted_names import FittedName
from keeper.ui.brightline.encounter.player_drawing.board import BoardStage
from keeper.ui.widgets.rule_links import RuleText
from tests.makers import dana_holt
from tests.playing import after, on_a_board, with_these


def checkpoint():
    return lineup.join(bundled_encounter("checkpoint-north-7"), dana_holt())


def test_a_squad_rolls_initiative_once_and_a_bystander_is_not_asked(keeper):
    keeper.start_with(checkpoint()).click("Roll Initiative")
    assert "Okonjo" not in keeper.words
    keeper.click("Roll")
    log = keeper.value.log_text
    assert log.count("for Initiative") == 3
    assert "Scorch Flicker × 2 rolls" in log
    assert None not in [each.initiative for each in keeper.value.combatants]


def test_the_log_is_at_its_end_on_every_visit(keeper):
    def write(count):
        lines = [Logged(text=f"Line {at}") for at in range(count)]
        keeper.page.document.apply("Log", lambda e: e.but(log=[*e.log, *lines]))

    keeper.start_with(with_these(dana_holt()))
    for count in (80, 5, 0, 40):
        write(count)
        keeper.tab("Log")
        keeper.find("Log").setFocus()
        keeper.window.grab()
        bar = keeper.find("Log").verticalScrollBar()
        assert bar.value() == bar.maximum() > 0
        bar.setValue(0)
        keeper.tab("Fight")


def test_no_word_of_an_actions_name_is_a_link(keeper):
    keeper.start_with(with_these(bestiary()["wraithwire"]))
    (details,) = (e for e in keeper.page.findChildren(RuleText) if "Down the Line" in e.text())
    assert "Down" not in details.links()
    assert "Stealth" in details.links()


def test_a_cards_name_shrinks_before_it_is_cut(keeper):
    keeper.start()
    name = FittedName()
    name.resize(140, 30)
    name.say("Scorch Flicker 2")
    assert name.text() == "Scorch Flicker 2"
    name.say("Bayside Yards Heavy Brigade × 2")
    assert name.text() == "Bayside Yards… × 2"


def test_a_mook_who_is_down_has_no_ring_on_their_squads_turn():
    fight = checkpoint()
    down, up = (each.key for each in fight.combatants if "Flicker" in each.name)
    fight = after(fight, "initiative", faces={each.key: 10 for each in fight.combatants})
    scene = scene_of(fight.but(turn=up))
    fallen = scene.get(down).with_status(Status(conditions=["down"]))
    scene = scene._replace(fighters=tuple(fallen if e.key == down else e for e in scene.fighters))
    assert [each.key for each in board_shapes(fight, scene).tokens if each.has_turn] == [up]


def test_distances_cover_neither_a_token_nor_each_other():
    taken = [QRectF(x, y, 1, 1) for x, y in ((0, 0), (1, 0), (2, 0), (10, 0), (6, 1))]
    for x in (0.5, 1.5, 2.5):
        taken.append(place_for_tag(QLineF(10.5, 0.5, x, 0.5), QSizeF(1.7, 0.8), taken))
    assert not any(one.intersects(other) for one, other in combinations(taken, 2))


def test_the_players_fog_does_not_cover_the_name_of_a_zone_in_sight(keeper):
    def letters_below(name):
        zone = Zone(name=name, corner=(3, 0), columns=2, rows=2)
        board = board_shapes(on_a_board((dana_holt(), (0, 0)), zones=[zone]))
        whole = board.ground.box
        board = board._replace(fog=(Box(0, 2, whole.width, whole.height - 2),))
        image = QImage(900, 600, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            BoardStage().draw(painter, QRect(0, 0, 900, 600), board, None)
        return image

    assert letters_below("Wet flagstones") != letters_below("Dry flagstones")


def test_a_tall_action_leaves_the_cards_first_attack_whole(keeper):
    heroes = [(dana_holt(id=str(at)), (at, 0)) for at in range(4)]
    keeper.start_with(on_a_board((bestiary()["cinderjack"], (5, 1)), *heroes))
    keeper.click(keeper.find("Flashover", AttackButton), "Tick the whole other side", "Resolve")
    first = keeper.find("Ember Whip", AttackButton)
    keeper.wait_for(lambda: first.visibleRegion().boundingRect().height() == first.height())
