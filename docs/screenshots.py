"""Takes every picture in the manual from the real window: `python -m docs.screenshots`."""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QPushButton, QWidget

from keeper.brightline.build.building import from_archetype
from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.bestiary import bestiary, bundled_encounter
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero, Twist
from keeper.brightline.play import lineup
from keeper.brightline.play.action_rules.initiative import rolled_initiative
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.play.scene import scene_of
from keeper.brightline.text.events import with_result
from keeper.burnbryte.character import new_character
from keeper.printing.options import PrintOptions
from keeper.sharing.export import pages_of
from keeper.sharing.phone.page import phone_sheet
from keeper.storage.campaigns import start_campaign
from keeper.storage.file_format import encode
from keeper.storage.file_names import safe_name
from keeper.storage.library import add_to
from keeper.ui.brightline.builder.build_dialog import BuildDialog
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from keeper.ui.files import history_dialog
from keeper.ui.library import new_files
from keeper.ui.seats.host import Host
from keeper.ui.seats.phones_dialog import PhonesDialog
from keeper.ui.session.document import Document
from keeper.ui.shell.application import QT_ARGUMENTS
from keeper.ui.shell.main_window import MainWindow
from keeper.ui.widgets.theme import apply_theme
from tests.phone import phone_browser
from tests.seats.browsing import SeatPage

IMAGES = Path(__file__).parent / "images"
TABLE = """Name,Kind,Evade,Guard,Vigor,Durability,Nerve,Initiative,Attack
Ghostlight,"Villain, Scale 8",10,6,8,8,8,10
Mister Tuesday,"Villain, Scale 9",7,9,8,10,11,4,"Deadline +9, rank 9, ranged, mental"
Dock Rat,"Mook, Scale 4",4,4,3,3,1,2,"Crowbar +4, rank 3, close, kinetic"
"""


def wait(seconds: float = 0.4) -> None:
    """Let the window handle events for a while."""
    # Qt's own waiting would keep the background thread from running.
    for _ in range(round(seconds * 100)):
        time.sleep(0.01)
        QApplication.processEvents()


def shoot(widget: QWidget, name: str, seconds: float = 0.4) -> None:
    """Wait, then save a picture of the widget under `name` in the manual's images."""
    wait(seconds)
    widget.grab().save(str(IMAGES / f"{name}.png"))


def click(name: str) -> None:
    """Click the visible button with that text or accessible name, in the front window."""
    top = QApplication.activeModalWidget() or QApplication.activeWindow()
    buttons = (each for each in top.findChildren(QAbstractButton) if each.isVisible())
    next(e for e in buttons if name in (e.text(), e.accessibleName().partition(",")[0])).click()
    wait(0.1)


def shoot_dialog(name: str, seconds: float = 0.4) -> None:
    """Save a picture of the open dialog, then close every dialog."""
    shoot(QApplication.activeModalWidget(), name, seconds)
    while dialog := QApplication.activeModalWidget():
        dialog.reject()
    next(e for e in QApplication.topLevelWidgets() if isinstance(e, MainWindow)).activateWindow()
    wait(0.1)


def shoot_phone(hero: Hero, folder: Path) -> None:
    """Save one picture with three views of the phone sheet: its top, an attack and a check."""
    (page := folder / "phone.html").write_text(phone_sheet(hero, encode(hero)), encoding="utf-8")
    both = QImage(3 * 410, 780, QImage.Format.Format_RGB32)
    both.fill("#141c2e")
    taps = ("", "#take-hit", "#roll")
    with phone_browser() as browser, QPainter(both) as painter:
        browser.get(page.as_uri())
        for at, target in enumerate(taps):
            if target:
                script = "Math.random = () => 0.5; document.querySelector(arguments[0]).click()"
                browser.execute_script(script, target)
            picture = QImage.fromData(browser.get_screenshot_as_png())
            smooth = picture.scaledToHeight(760, Qt.TransformationMode.SmoothTransformation)
            painter.drawImage(30 + at * 410, 10, smooth)
    both.save(str(IMAGES / "phone.png"))


def shoot_phones(window: MainWindow, document: Document) -> None:
    """Save a picture of the Phones window, with seats open to this computer alone."""
    host = Host.of(window, window.session)
    host.open(document, "127.0.0.1", 0)
    window.session.navigator.seats_wanted.emit(document)
    shoot(dialog := window.findChild(PhonesDialog), "phones")
    host.close()
    dialog.accept()


def shoot_seat(window: MainWindow, document: Document, name: str) -> None:
    """Save one picture with three of the tabs of a hero's seat."""
    host = Host.of(window, window.session)
    host.open(document, "127.0.0.1", 0)
    link = next(each.link for each in host.seats if each.hero.name == name)
    three = QImage(3 * 410 + 20, 780, QImage.Format.Format_RGB32)
    three.fill("#141c2e")
    with phone_browser() as browser, QPainter(three) as painter:
        page = SeatPage(browser, link, QApplication.processEvents)
        page.as_phone(390, 760)
        for at, tab in enumerate(("Now", "Hero", "Board")):
            page.tap(tab)
            wait(1)
            painter.drawImage(20 + at * 410, 10, QImage.fromData(browser.get_screenshot_as_png()))
    host.close()
    three.save(str(IMAGES / "seat.png"))


def take_all(library: Path) -> None:
    """Fill an empty library with examples, and take every picture."""
    dana = from_archetype(Hero(name="Dana Holt"), "brick")
    for each in (dana, from_archetype(Hero(name="Kestrel"), "flyer")):
        add_to(library / "Heroes", each)
    twist = Twist(text="Her sister runs the Bureau desk that tracks her.")
    hero = from_archetype(Hero(name="Arclight", twists=(twist,)), "blaster")
    hero = hero.but(status={"dinged": 2, "conditions": ["vulnerable"]})
    window = MainWindow([add_to(library / "Heroes", hero)])
    apply_theme("light")
    window.showNormal()
    window.resize(1366, 768)
    document = window.session.navigator.document
    window.session.dice.random.seed(3)
    play = window.workspace.pages.page.play
    for trait in ("initiative", "notice", "athletics"):
        play.roll(trait)
    shoot(window, "hero")
    shoot_phone(hero, library.parent)
    (IMAGES / "printed.png").write_bytes(pages_of([hero], PrintOptions(), 100).pages[0])
    window.workspace.pages.page.go_to_tab(1)
    document.apply("Scale", lambda was: was.but(scale=11))
    shoot(window, "advice", 2)
    document.undo_stack.undo()
    window.workspace.pages.page.go_to_tab(0)
    dialog = BuildDialog(window, document, 0)
    dialog.present()
    dialog.resize(1000, 670)
    shoot(dialog, "build")
    dialog.reject()
    window.session.rolls.withdraw()
    window.activateWindow()
    wait()
    for name, picture in (("Print", "preview"), ("Share", "share")):
        click(name)
        shoot_dialog(picture, 2)
    click("Attack options: Blast")
    QTest.keyClicks(QApplication.activeModalWidget().findChild(QLineEdit), "Ghostlight")
    shoot_dialog("attack")
    click("Take a hit…")
    click("Roll to resist")
    shoot_dialog("hit")
    window.message.hide()
    document.keep_version()
    document.apply(
        "Flight", lambda was: was.but(powers=(*was.powers, {"power": "leap", "rank": 2}))
    )
    history_dialog.open_history(window, window.session, document)
    QTest.keyClick(QApplication.activeModalWidget().focusWidget(), Qt.Key.Key_Down)
    shoot_dialog("history")
    document.undo_stack.undo()
    new_files.new_hero(window, window.session)
    QTest.keyClicks(QApplication.activeModalWidget().focusWidget(), "Hex")
    click("Mystic")
    QApplication.activeModalWidget().resize(1120, 710)
    shoot(builder := QApplication.activeModalWidget(), "archetypes")
    builder.done(0)
    for villain in bestiary().values():
        add_to(library / "Villains" / safe_name(villain.faction), villain)
    window.session.library.look()
    QTest.qWait(300)
    window.workspace.browser.show_folder(library / "Villains")
    shoot(window, "folder")
    (table := library.parent / "villains.csv").write_text(TABLE, encoding="utf-8")
    new_files.import_table(window, window.session, path=table)
    shoot_dialog("import", 1.5)
    for each, player in ((hero, "Sam"), (dana, "Priya")):
        add_to(library / "Thursdays", each.but(player=player, id=player))
    window.open([start_campaign(library / "Thursdays", Campaign(name="Thursdays"))])
    window.session.library.look()
    shoot(window, "campaign", 1)
    fight = lineup.join(lineup.join(bundled_encounter("checkpoint-north-7"), hero), dana)
    fight = fight.but(combatants=[each.but(hidden=each.key == 4) for each in fight.combatants])
    rolled = rolled_initiative({1: 9, 2: 4, 3: 7, 4: 3, 5: 17, 6: 12})
    fight = with_result(fight, without_dice(scene_of(fight), *rolled))
    new_files.create(
        window.session, fight.changing_status(2, lambda status: status.gaining("down"))
    )
    shoot(window, "board", 1)
    document = window.session.navigator.document
    shoot_phones(window, document)
    shoot_seat(window, document, hero.name)
    document.apply("No board", lambda was: was.but(board=None))
    shoot(window, "fight")
    document.undo_stack.undo()
    window.activateWindow()
    wait()
    click("Player view")
    (players := window.findChild(PlayerWindow)).resize(1100, 620)
    shoot(players, "player-view")
    players.close()
    rooftop = Encounter(name="Rooftop ambush")
    party = [
        from_archetype(Hero(name=n), ref) for n, ref in (("Kestrel", "flyer"), ("Hex", "mystic"))
    ]
    for each in (hero, dana, *party, bestiary()["halcyon"], bestiary()["lantern"]):
        rooftop = lineup.join(rooftop, each)
    new_files.create(window.session, lineup.join(rooftop, bestiary()["second-dawn-acolyte"], 4))
    page = window.workspace.pages.page
    page.go_to_tab(2)
    QTest.qWait(100)
    cards = page.stack.currentWidget().cards
    next(e for e in cards.findChildren(QPushButton) if e.text() == "Fair").click()
    while cards.job.is_running or cards.make_it.job.is_running:
        QTest.qWait(100)
    shoot(window, "forecast")
    new_files.create(window.session, starter_pack("Harbour Lights"))
    shoot(window, "pack")
    new_files.create(
        window.session,
        new_character("Sylo").but(
            complexity=3,
            nova={"ticks": [4, 8], "points": 1},
            nova_abilities=[{"name": "Overload", "text": "Short out every lock in the room."}],
            adjustments=[{"name": "Winded", "applies_to": "physical"}],
        ),
    )
    window.session.dice.random.seed(2)
    window.workspace.pages.page.roll("ranged")
    shoot(window, "burn-bryte")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("KEEPER_LIBRARY", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            os.environ[name] = str(Path(scratch, name))
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        app = QApplication(QT_ARGUMENTS)
        take_all(Path(os.environ["KEEPER_LIBRARY"]))
