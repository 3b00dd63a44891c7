"""Takes every picture in the manual from the real window: `python docs/screenshots.py`."""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from keeper.brightline.build.building import from_archetype
from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.bestiary import bestiary, bundled_encounter
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero, Twist
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import Action
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.play.scene import scene_of
from keeper.brightline.text.events import with_result
from keeper.burnbryte.character import new_character
from keeper.printing.options import PrintOptions
from keeper.sharing.export import pictures_of
from keeper.storage.file_names import safe_name
from keeper.storage.library import add_to
from keeper.ui.brightline.builder.build_dialog import BuildDialog
from keeper.ui.library import new_files
from keeper.ui.shell.app import QT_ARGUMENTS
from keeper.ui.shell.main_window import MainWindow
from keeper.ui.widgets.theme import apply_theme

IMAGES = Path(__file__).parent / "images"


def shoot(widget: QWidget, name: str) -> None:
    QTest.qWait(300)
    widget.grab().save(str(IMAGES / f"{name}.png"))


def take_all(library: Path) -> None:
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
    (IMAGES / "printed.png").write_bytes(pictures_of([hero], PrintOptions(), 100).pages[0])
    window.workspace.pages.page.go_to_tab(1)
    document.apply("Scale", lambda was: was.but(scale=11))
    for _ in range(150):
        # Qt's own waiting would keep the advice's thread from running.
        time.sleep(0.01)
        QApplication.processEvents()
    shoot(window, "advice")
    document.undo_stack.undo()
    window.workspace.pages.page.go_to_tab(0)
    dialog = BuildDialog(window, document, 0)
    dialog.resize(1000, 670)
    shoot(dialog, "build")
    dialog.reject()
    window.session.rolls.withdraw()
    for villain in bestiary().values():
        add_to(library / "Villains" / safe_name(villain.faction), villain)
    window.session.library.look()
    QTest.qWait(300)
    window.workspace.browser.show_folder(library / "Villains")
    shoot(window, "folder")
    fight = lineup.join(lineup.join(bundled_encounter("checkpoint-north-7"), hero), dana)
    fight = fight.but(combatants=[each.but(hidden=each.key == 4) for each in fight.combatants])
    rolled = Action("initiative", faces={1: 9, 2: 4, 3: 7, 4: 3, 5: 17, 6: 12})
    fight = with_result(fight, without_dice(scene_of(fight), rolled))
    new_files.create(
        window.session, fight.changing_status(2, lambda status: status.gaining("down"))
    )
    shoot(window, "fight")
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
