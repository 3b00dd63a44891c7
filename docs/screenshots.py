"""Takes every picture in the manual from the real window: `python -m docs.screenshots`."""

import os
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QSpinBox, QWidget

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
from keeper.sharing.phone.page import phone_sheet
from keeper.storage.adventures import set_order
from keeper.storage.campaigns import start_campaign
from keeper.storage.file_format import encode
from keeper.storage.file_names import safe_name
from keeper.storage.files import save
from keeper.storage.library import add_to
from keeper.ui.brightline.builder.build_dialog import BuildDialog
from keeper.ui.brightline.builder.powers_card import PowersCard
from keeper.ui.brightline.encounter.action_panel import ActionPanel
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from keeper.ui.files import history_dialog, opening
from keeper.ui.library import new_files
from keeper.ui.seats.host import Host
from keeper.ui.seats.phones_dialog import PhonesDialog
from keeper.ui.session.document import Document
from keeper.ui.shell.application import QT_ARGUMENTS
from keeper.ui.shell.main_window import MainWindow
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.theme import apply_theme
from tests.phone import phone_browser
from tests.seats.browsing import SeatPage

IMAGES = Path(__file__).parent / "images"
TABLE = """Name,Kind,Evade,Guard,Vigor,Durability,Nerve,Initiative,Attack
Ghostlight,"Villain, Scale 8",10,6,8,8,8,10
Mister Tuesday,"Villain, Scale 9",7,9,8,10,11,4,"Deadline +9, rank 9, ranged, mental"
Dock Rat,"Mook, Scale 4",4,4,3,3,1,2,"Crowbar +4, rank 3, close, kinetic"
"""
STORY = {
    "real_name": "Imogen Vale",
    "appearance": "A lineworker's jacket, and hair that never lies flat.",
    "journal": [
        {"date": "2026-03-05", "title": "The tram", "text": "We stopped it a yard from the fence."},
        {"date": "2026-03-12", "title": "The dog", "text": "It was only guarding its door."},
    ],
}


def wait(seconds: float = 0.4) -> None:
    """Let the window handle events for a while."""
    # Qt's own waiting would keep the background thread from running.
    for _ in range(round(seconds * 100)):
        time.sleep(0.01)
        QApplication.processEvents()


def wait_for_jobs(window: MainWindow) -> None:
    """Let the window finish its advice or its forecast."""
    wait(1)
    while any(each.is_running for each in window.findChildren(Job)):
        wait(1)


def shoot(widget: QWidget, name: str, seconds: float = 0.4) -> None:
    """Wait, then save a picture of the widget under `name` in the manual's images."""
    wait(seconds)
    widget.grab().save(str(IMAGES / f"{name}.png"))


def click(name: str, within: QWidget | None = None) -> None:
    """Click the button with that text or accessible name, in a widget or the front window."""
    top = within or QApplication.activeModalWidget() or QApplication.activeWindow()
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
    """Save one picture with three views of the phone sheet: its top, a hit and its result."""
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


def example_hero(name: str, archetype: str, **fields: object) -> Hero:
    """Return a finished hero of that archetype, with their name for an id."""
    return from_archetype(Hero(name=name, id=safe_name(name).lower(), **fields), archetype)


def shoot_sheet(window: MainWindow, hero: Hero, scratch: Path) -> None:
    """Take the pictures of the open hero in play, on paper and on a phone."""
    page = window.workspace.pages.page
    window.session.dice.random.seed(3)
    for trait in ("initiative", "notice", "athletics"):
        page.play.roll(trait)
    shoot(window, "hero")
    shoot_phone(hero, scratch)
    window.workspace.show_side_tab("Story")
    shoot(window, "story")
    window.workspace.show_side_tab("Rolls")
    window.session.rolls.withdraw()
    for name, picture in (("Print", "preview"), ("Share", "share")):
        click(name)
        shoot_dialog(picture, 3)
    click("Attack options: Blast")
    QTest.keyClicks(QApplication.activeModalWidget().findChild(QLineEdit), "Ghostlight")
    shoot_dialog("attack")
    click("Take a hit…")
    click("Roll to resist")
    shoot_dialog("hit")
    window.message.hide()


def shoot_building(window: MainWindow) -> None:
    """Take the pictures of building the open hero, and of a new one."""
    page = window.workspace.pages.page
    page.go_to_tab(1)
    page.document.apply("Scale", lambda was: was.but(scale=11))
    wait_for_jobs(window)
    shoot(window, "advice")
    page.document.undo_stack.undo()
    armour = [
        {"power": ref, "rank": rank, "form": "Storm armour", "limits": ["gadget"]}
        for ref, rank in (("flight", 4), ("protection", 4))
    ]
    page.document.apply(
        "Armour", lambda was: was.but(powers=[*(e for e in was.powers if e.suite), *armour])
    )
    shoot(window.findChild(PowersCard), "forms")
    page.document.undo_stack.undo()
    page.go_to_tab(0)
    dialog = BuildDialog(window, page.document, 0)
    dialog.present()
    dialog.resize(1000, 670)
    shoot_dialog("build")
    new_files.new_hero(window, window.session)
    QTest.keyClicks(QApplication.activeModalWidget().focusWidget(), "Hex")
    click("Mystic")
    QApplication.activeModalWidget().resize(1120, 710)
    shoot(builder := QApplication.activeModalWidget(), "archetypes")
    builder.done(0)
    window.activateWindow()


def shoot_versions(window: MainWindow, scratch: Path) -> None:
    """Take the pictures of the open hero's History, and of an Update."""
    document = window.session.navigator.document
    hero = document.value
    grown = hero.but(scale=11, powers=(*hero.powers, {"power": "leap", "rank": 2}))
    document.keep_version()
    document.apply("Leap", lambda _: grown)
    history_dialog.open_history(window, window.session, document)
    QTest.keyClick(QApplication.activeModalWidget().focusWidget(), Qt.Key.Key_Down)
    shoot_dialog("history")
    document.undo_stack.undo()
    save(received := scratch / "received.json", grown)
    opening.open_files(window.workspace, window.session, [received])
    wait()
    click("All theirs")
    QApplication.activeModalWidget().resize(680, 420)
    shoot_dialog("update")


def shoot_library(window: MainWindow, library: Path, party: Sequence[Hero]) -> None:
    """Take the pictures of villains, a campaign and an adventure."""
    for villain in bestiary().values():
        path = add_to(library / "Villains" / safe_name(villain.faction), villain)
        if villain.name == "Halcyon":
            halcyon = path
    window.session.library.look()
    wait(1)
    window.workspace.browser.show_folder(library / "Villains")
    shoot(window, "folder")
    (table := library.parent / "villains.csv").write_text(TABLE, encoding="utf-8")
    new_files.import_table(window, window.session, path=table)
    shoot_dialog("import", 2)
    window.open([halcyon])
    shoot(window, "villain")
    for each, player in zip(party, ("Sam", "Priya", "Jo", "Marek"), strict=True):
        add_to(library / "Thursdays", each.but(player=player, id=player))
    window.open([start_campaign(library / "Thursdays", Campaign(name="Thursdays"))])
    window.session.library.look()
    shoot(window, "campaign", 1)
    adventure = library / "Thursdays" / "The Long Noon"
    add_to(adventure, bundled_encounter("checkpoint-north-7"))
    add_to(adventure, Encounter(name="Questions at the Bureau"))
    add_to(adventure, lineup.join(Encounter(name="Sunrise at the pier"), bestiary()["halcyon"]))
    set_order(adventure)
    window.session.library.look()
    wait(1)
    window.workspace.browser.show_folder(adventure)
    shoot(window, "adventure", 1)


def shoot_fight(window: MainWindow, party: Sequence[Hero]) -> None:
    """Take the pictures of Checkpoint North-7, from its preparation to its Wrap up."""
    fight = bundled_encounter("checkpoint-north-7")
    for each in party:
        fight = lineup.join(fight, each)
    new_files.create(window.session, fight)
    page = window.workspace.pages.page
    page.go_to_tab(1)
    shoot(window, "prepare", 1)
    click("Edit the board")
    shoot(window, "board-editor", 1)
    click("Done")
    page.go_to_tab(0)
    page.document.apply("Start", begun)
    shoot(window, "board", 1)
    shoot_phones(window, page.document)
    shoot_seat(window, page.document, party[0].name)
    window.message.hide()
    page.document.apply("No board", lambda was: was.but(board=None))
    shoot(window, "fight")
    page.document.undo_stack.undo()
    window.activateWindow()
    wait()
    window.session.dice.random.seed(6)
    click("Roll", page.findChild(ActionPanel))
    shoot(page.findChild(ActionPanel), "action", 1)
    click("Player view")
    click("Apply", window)
    (players := window.findChild(PlayerWindow)).resize(1100, 620)
    shoot(players, "player-view", 1)
    players.close()
    window.activateWindow()
    wait()
    page.document.apply("Harm", lambda was: was.changing_status(6, lambda now: now.but(dinged=2)))
    click("Wrap up")
    QApplication.activeModalWidget().findChild(QSpinBox).setValue(2)
    shoot(QApplication.activeModalWidget(), "wrap-up")
    click("Wrap up")
    window.message.hide()


def begun(fight: Encounter) -> Encounter:
    """Return Checkpoint North-7 with its gate open, its cast revealed and Initiative rolled."""
    doors = [each.but(state="open") for each in fight.board.doors]
    fight = fight.but(
        board=fight.board.but(doors=doors),
        combatants=[each.but(hidden=False) for each in fight.combatants],
    )
    faces = {1: 9, 2: 4, 3: 4, 4: 3, 5: 17, 6: 12, 7: 5}
    return with_result(fight, without_dice(scene_of(fight), *rolled_initiative(faces)))


def shoot_forecast(window: MainWindow, party: Sequence[Hero]) -> None:
    """Take the picture of a forecast, with the changes that would make the fight fair."""
    rooftop = Encounter(name="Rooftop ambush")
    for each in (*party, bestiary()["halcyon"], bestiary()["lantern"]):
        rooftop = lineup.join(rooftop, each)
    new_files.create(window.session, lineup.join(rooftop, bestiary()["second-dawn-acolyte"], 4))
    window.workspace.pages.page.go_to_tab(2)
    wait_for_jobs(window)
    click("Fair")
    wait_for_jobs(window)
    shoot(window, "forecast")


def shoot_burn_bryte(window: MainWindow) -> None:
    """Take the picture of a Burn Bryte character who has just rolled."""
    sylo = new_character("Sylo").but(
        complexity=3,
        nova={"ticks": [4, 8], "points": 1},
        nova_abilities=[{"name": "Overload", "text": "Short out every lock in the room."}],
        adjustments=[{"name": "Winded", "applies_to": "physical"}],
    )
    new_files.create(window.session, sylo)
    window.session.dice.random.seed(2)
    window.workspace.pages.page.roll("ranged")
    shoot(window, "burn-bryte")


def take_all(library: Path) -> None:
    """Fill an empty library with examples, and take every picture."""
    window = MainWindow([])
    apply_theme("light")
    window.showNormal()
    window.resize(1366, 768)
    shoot(window, "welcome", 1)
    twist = Twist(text="Her sister runs the Bureau desk that tracks her.")
    party = [
        example_hero("Arclight", "blaster", twists=[twist], story=STORY).but(status={"dinged": 1}),
        example_hero("Dana Holt", "brick"),
        example_hero("Kestrel", "flyer"),
        example_hero("Hex", "mystic"),
    ]
    paths = [add_to(library / "Heroes", each) for each in party]
    window.open(paths[:1])
    window.session.library.look()
    wait(1)
    shoot_sheet(window, party[0], library.parent)
    shoot_building(window)
    shoot_forecast(window, party)
    shoot_fight(window, party[:3])
    shoot_library(window, library, party)
    new_files.create(window.session, starter_pack("Harbour Lights"))
    shoot(window, "pack")
    shoot_burn_bryte(window)
    window.open(paths[2:3])
    shoot_versions(window, library.parent)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("KEEPER_LIBRARY", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            os.environ[name] = str(Path(scratch, name))
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        app = QApplication(QT_ARGUMENTS)
        take_all(Path(os.environ["KEEPER_LIBRARY"]))
