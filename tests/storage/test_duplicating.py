from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.pack import Pack
from keeper.brightline.play import lineup
from keeper.core.identity import identity_of
from keeper.storage.campaigns import start_campaign
from keeper.storage.copies import is_a_copy
from keeper.storage.duplicating import Duplication
from keeper.storage.files import load, save
from keeper.storage.library import add_to
from tests.makers import make_hero, without_lineage

ADA, TYPED, BO = make_hero("Ada", id="ada"), make_hero("Typed"), make_hero("Bo", id="bo")
GHOST = bestiary()["ghostlight"]


def duplicate(*chosen):
    duplication = Duplication(chosen)
    for path in duplication.make_folders():
        duplication.write(path)


def fill(folder):
    """Bo is in the fight, and his file is somewhere else."""
    alley = Encounter(name="Alley", id="alley")
    for hero in (ADA, TYPED, BO):
        alley = lineup.join(alley, hero)
    for kept in (ADA, TYPED, GHOST):
        add_to(folder, kept)
    return add_to(folder / "Act 1", alley)


def fighters_in(path):
    return [identity_of(each.character) for each in load(path).heroes]


def test_a_campaigns_heroes_keep_their_ids_and_nothing_else_does(library):
    start_campaign(folder := library / "Ours", Campaign(name="Ours", id="ours"))
    alley = fill(folder)
    duplicate(folder)
    copy = library / "Ours (copy)"
    heroes = [load(copy / name) for name in ("Ada.json", "Typed.json")]
    assert list(map(without_lineage, heroes)) == [ADA, TYPED]
    assert all(each.lineage.copy_id for each in heroes)
    assert fighters_in(copy / "Act 1/Alley.json") == fighters_in(alley)
    for name in ("campaign.json", "Ghostlight.json", "Act 1/Alley.json"):
        assert load(copy / name).id not in ("", load(folder / name).id)
    assert load(copy / "campaign.json").name == "Ours (copy)"


def test_a_folder_inside_a_campaign_gets_new_heroes_and_its_encounters_follow(library):
    start_campaign(library / "Ours", Campaign(name="Ours"))
    fill(library / "Ours/Side")
    duplicate(library / "Ours/Side")
    copy = library / "Ours/Side (copy)"
    ada, typed = load(copy / "Ada.json").id, load(copy / "Typed.json").id
    assert len({ada, typed, "ada", identity_of(TYPED), ""}) == 5
    assert fighters_in(copy / "Act 1/Alley.json") == [ada, typed, "bo"]


def test_a_campaign_inside_a_plain_folder_is_a_scope_of_its_own(library):
    fill(library / "All")
    start_campaign(library / "All/Ours", Campaign(name="Ours"))
    alley = fill(library / "All/Ours")
    duplicate(library / "All")
    copy = library / "All (copy)"
    assert without_lineage(load(copy / "Ours/Ada.json")) == ADA
    assert fighters_in(copy / "Ours/Act 1/Alley.json") == fighters_in(alley)
    assert fighters_in(copy / "Act 1/Alley.json")[0] == load(copy / "Ada.json").id != "ada"


def test_an_encounter_follows_only_the_heroes_of_its_own_scope(library):
    start_campaign(library / "Ours", Campaign(name="Ours"))
    alley = fill(library / "Ours")
    duplicate(alley, library / "Ours/Ada.json", add_to(library / "Heroes", BO))
    ada = load(library / "Ours/Ada (copy).json")
    assert ada.id != "ada"
    assert fighters_in(alley.with_name("Alley (copy).json")) == [ada.id, identity_of(TYPED), "bo"]


def test_copies_stay_copies_and_namesakes_stay_apart(library):
    (folder := library / "Mixed").mkdir(parents=True)
    for stem, kept in (("Ada", ADA), ("Typed", TYPED), ("Pack", Pack(name="Pack"))):
        save(folder / f"{stem}.json", kept)
        save(folder / f"{stem}-LAPTOP.json", kept)
    save(folder / "Typed 2.json", TYPED)
    (folder / "broken.json").write_text("{")
    duplicate(folder)
    copy = library / "Mixed (copy)"
    assert (copy / "broken.json").read_text() == "{"
    good = [each for each in copy.iterdir() if each.name != "broken.json"]
    copies = {each.stem for each in good if is_a_copy(each, load(each))}
    assert (len(good), copies) == (7, {"Ada-LAPTOP", "Typed-LAPTOP", "Pack-LAPTOP"})
