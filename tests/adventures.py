"""Adventures for tests: one that a table has played, and zips that have been tampered with."""

import base64
import zipfile

from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.status import Helper
from keeper.brightline.play.lineup import join, with_each
from keeper.core.brief import cast_link, picture_line
from keeper.storage.adventures import SceneFile, set_order
from keeper.storage.campaigns import start_campaign
from keeper.storage.library import add_to
from keeper.storage.scene_pictures import picture_name, store_picture
from tests.makers import dummy, make_hero, portrait

MAP = base64.b64decode(portrait(40, 30))
MAP_NAME = picture_name(MAP)
SCENES = ["Street", "Vault", "Roof"]


def played_scene(name):
    scene = Encounter(name=name, id=name.lower(), private_notes="HUSH scene")
    scene = join(scene, dummy("Warden", id="warden", private_notes="HUSH villain"))
    scene = join(scene, make_hero("Zip Quickly", id="zip"))
    scene = with_each(join(scene, dummy("Echo clone")), [3], helper=Helper(by=2, power="clone"))
    scene = scene.changing_status(1, lambda status: status.gaining("dinged", "prone"))
    brief = (
        f"!! The Warden knows {cast_link(2, 'Zip Quickly', 'Zip')}. Zip Quickly doesn't know.\n\n"
        + picture_line(MAP_NAME, "The map")
    )
    return scene.but(round=2, turn=1, brief=brief).with_log_entry("Zip Quickly hits", "A hit", 2)


def played_adventure(library):
    """Return the folder of three played scenes, in a campaign that uses one of two packs."""
    pack = starter_pack("Heists")
    add_to(library / "Packs", pack)
    add_to(library / "Packs", starter_pack("Unused"))
    start_campaign(library / "Tuesdays", Campaign(name="Tuesdays", packs=[pack.id]))
    folder = library / "Tuesdays" / "The Job"
    scenes = [SceneFile(add_to(folder, played_scene(each)), each.lower()) for each in SCENES]
    store_picture(scenes[0].path, MAP)
    set_order(folder, scenes)
    add_to(folder, dummy("Warden", id="warden", private_notes="HUSH loose"))
    add_to(folder, make_hero("Zip Quickly", id="zip"))
    return folder


def entries_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_zip(path, entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return path
