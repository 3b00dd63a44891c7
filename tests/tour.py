"""Visits every page and dialog, for the checks that must hold on all of them."""

from PySide6.QtPrintSupport import QPrinter

from keeper.brightline.build.building import from_archetype
from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.bestiary import bestiary, bundled_encounter
from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.model.board import Zone
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter, Hazard
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.shown import Shown
from keeper.brightline.play import lineup
from keeper.burnbryte.character import new_character
from keeper.storage import drafts
from keeper.storage.adventures import set_order
from keeper.storage.campaigns import start_campaign
from keeper.storage.files import save
from keeper.ui.files import opening
from keeper.ui.library.unfinished import offer_drafts
from keeper.ui.printing.printer_dialog import PrinterDialog
from keeper.ui.seats.code_cards import Code, LargeCode
from keeper.ui.seats.host import Host
from keeper.ui.seats.phones_dialog import PhonesDialog
from keeper.ui.widgets.rule_links import open_rule
from tests.makers import archetype_hero, dummy, having, make_edge, make_power
from tests.playing import on_a_board, with_these
from tests.seated import Seated

LONG_NAME = "The Incomparable Doctor Wilhelmina Featherstonehaugh-Cholmondeley of Calder Bay"


def big_hero():
    hero = archetype_hero("mystic", LONG_NAME).but(scale=14)
    more = [make_power(ref, 4, suite="Gauntlets of the deep") for ref in ("enhance", "mind-read")]
    more += [make_power(ref, 6, suite="Forms", limits=["tiring"]) for ref in ("grow", "shrink")]
    more += [make_power(ref, 3, form="Mantle", limits=["gadget"]) for ref in ("flight", "summon")]
    more += [make_power("variable"), make_power("leap", form="Spring", paid_by="pool")]
    return hero.but(
        edges=[*hero.edges, make_edge("feint"), make_edge("inventor"), make_edge("equipment")],
        powers=[*hero.powers, *more],
        status={"dinged": 2, "conditions": ["reeling", "grabbed", "impaired"]},
        plans=[{"scale": 15, "edges": [{"edge": "takedown", "now": 1}]}],
        twists=[{"text": "Her sister runs the Bureau desk that tracks her."}],
        gear=[{"name": "Crowbar"}],
        resources=[{"name": "Flares", "current": 1, "maximum": 3}],
    )


def phones(keeper):
    """Yields the Phones window's screens. It isn't modal, so it is made so for the checks."""
    window = keeper.window
    Host.of(window, window.session).open(keeper.page.document, "127.0.0.1", 0)
    keeper.pick("Phones")
    yield "Seats open"
    dialog = window.findChild(PhonesDialog)
    dialog.hide()
    dialog.open()
    keeper.settle()
    yield "Phones"
    keeper.click("Freeze", "Can't get through?")
    yield "Phones, with help"
    keeper.click(dialog.findChild(Code))
    large = dialog.findChild(LargeCode)
    large.hide()
    large.open()
    keeper.settle()
    yield "A large code"
    keeper.click("Done", "Close seats")


def tour(keeper, width=1366, height=768):
    """Yields a name for each screen while it is showing."""

    def visit(name, act, *then):
        act()
        keeper.settle()
        yield name
        for at, step in enumerate(then):
            step()
            yield f"{name} {at + 2}"
        while keeper.top is not keeper.window:
            keeper.top.reject()
            keeper.settle()

    def button(name, *then):
        return visit(name, lambda: keeper.click(name), *(lambda n=n: keeper.click(n) for n in then))

    def menu(name):
        return visit(name, lambda: keeper.pick(name))

    def tabs(kind):
        bar = keeper.page.tab_bar
        for at in (*range(1, bar.count()), 0):
            yield from visit(f"{kind} {bar.tabText(at)}", lambda at=at: keeper.tab(bar.tabText(at)))

    def expect(words):
        def check():
            assert words in keeper.words, keeper.words

        return check

    def show(kept):
        keeper.window.open([keeper.keep(kept)])
        keeper.settle()

    keeper.start().window.resize(width, height)
    keeper.window.session.dice.random.seed(1)
    yield from visit("Welcome", keeper.settle)
    show(hero := big_hero())
    keeper.will_roll(*[2] * 99)
    keeper.click("Notice", "Might", "Flight")
    yield from tabs("Hero")
    earlier = keeper.window.workspace.rolls.earlier
    yield from visit("An earlier roll", lambda: earlier.clicked.emit(earlier.model().index(0)))
    yield from visit("Rules", lambda: open_rule(keeper.page, "power:snare"))
    yield from visit(
        "Rules beside a dialog",
        lambda: keeper.click("New Session"),
        lambda: open_rule(keeper.top, "topic:rests"),
    )
    keeper.window.workspace.show_side_tab("Rolls")
    for name in ("Add powers from a pack", "Attack options: Blast", "Attack options: Illusion"):
        yield from button(name)
    keeper.click("Target: none")
    yield from menu("Choose a target")
    for name in ("Roll: Mind Read", "Heal: Healing", "New Session", "Print"):
        yield from button(name)
    yield from visit("Story", lambda: keeper.page.open_story(new_entry=True))
    keeper.side_tab("Rolls")
    yield from button("Share")
    yield from visit("Printer", lambda: PrinterDialog(keeper.window, QPrinter(), print).present())
    keeper.click("Portrait")
    yield from menu("Colour and emblem")
    yield from button("Take a hit…", "Roll to resist")
    for name in ("Feint…", "Inventor…", "Bring: Summon", "Nerve", "+ Loadout"):
        yield from button(name)
    keeper.tab("Build")
    yield from visit("Advice", lambda: keeper.wait_for(lambda: not keeper.is_working))
    yield from button("Show the figures")
    for name in ("Build Blast", "Build Enhance", "Build Immunity"):
        yield from button(name)
    yield from button("Re-run character setup", "Next")
    for name in ("Build Lucky", "+ Award points", "Advancement…", "Points ledger", "What if…"):
        yield from button(name)
    keeper.page.document.keep_version()
    for name in (
        "History",
        "Name this version",
        "Find a roll",
        "About Keeper",
        "Villains from a table",
    ):
        yield from menu(name)
    save(mailed := keeper.library.parent / "mailed.json", hero.but(scale=12, notes="Moved house"))
    keeper.wait_for(lambda: keeper.window.session.library.files_under(str(keeper.library)))
    yield from visit("Review", lambda: keeper.drop(mailed), lambda: keeper.click("All theirs"))

    show(bestiary()["halcyon"].but(skills={"notice": 5}))
    yield from tabs("Villain")
    yield from button("Rescale…")
    yield from button("Edit")
    yield from menu("Villain…")
    yield from menu("Bestiary")
    yield from visit("Folder", lambda: keeper.window.workspace.browser.show_folder(keeper.library))
    keeper.wait_for(lambda: len(keeper.cells("Files")) > 1)
    yield from button("Export a table…")
    table = mailed.with_name("table.csv")
    rows = "Name,Evade,Guard,Vigor,Durability,Nerve,Initiative,Age\nHalcyon,1,2,3,4,5,6\nÅsa,1\n"
    table.write_bytes(rows.encode("cp1252"))
    yield from visit(
        "Table",
        lambda: keeper.drop(table),
        lambda: keeper.wait_for(lambda: keeper.cells("Rows")),
        lambda: keeper.click("Columns…"),
    )

    show(lineup.join(bundled_encounter("checkpoint-north-7"), hero))
    keeper.click("Reveal")
    yield from button("Player view")
    yield from phones(keeper)
    keeper.page.controller.toggle_shown(Shown.passage("Floodlights rake the yard."))
    yield from menu("Share to a phone or a chat…")
    yield from button("Add…")
    yield from button("Roll Initiative", "Roll")
    yield from tabs("Encounter")
    keeper.tab("Prepare")
    yield from button("Edit Lilac static", "Edit Response team", "Edit the brief", "Done")
    yield from button("Edit the board", "Move", "Door", "Fit the grid", "Cancel", "Board's size")
    keeper.click("Zone")
    yield from visit("A zone", lambda: keeper.press("Space", "Right", "Space"))
    yield from button("New hazard…")
    keeper.click("Erase the zone", "Done")
    keeper.tab("Is it fair?")
    cards = keeper.page.stack.currentWidget().cards
    keeper.wait_for(lambda: cards.has_estimate)
    yield from button("Watch one")
    keeper.tab("Fight")
    for name in ("Numbers", "Who is where", "Brief", "Measure", "Fog", "Point", "Move"):
        yield from button(name)
    if keeper.find_all("Order"):
        keeper.click("Order")
    keeper.click("Manage")
    yield from menu("Edit the stat block")
    keeper.will_roll(20, *[2] * 99)
    yield from visit("Attack", keeper.start_attack, lambda: keeper.click("Roll"))
    keeper.click("Hazard")
    yield from visit("Hazard", lambda: keeper.pick("Lilac"), lambda: keeper.click("Roll"))

    keeper.click("Add a condition")
    yield from menu("For some rounds")
    # Rolling against a Difficulty is offered for a party, so it needs a second hero.
    keeper.page.controller.add(archetype_hero("speedster", "Zip"))
    keeper.pick("The players roll real dice")
    for item in ("Notice", "Against a Difficulty"):
        keeper.click("Party check")
        yield from menu(item)
    yield from button("Wrap up")

    bricks = (archetype_hero("brick", name, id=name) for name in ("Bo", "Cy"))
    show(with_these(dummy(), *bricks))
    keeper.will_roll(19, *[2] * 99)
    keeper.start_attack()
    yield from visit("Interpose", lambda: keeper.click("Roll"), expect("Interpose"))
    yield from visit("Quitting mid-action", keeper.window.close, expect("Quit without it"))

    seated = Seated(keeper)
    show(with_these(dummy(), archetype_hero("mystic", LONG_NAME, id="seated")))
    seated.open().join(LONG_NAME)
    waiting = expect("Waiting for their phone…")
    yield from visit("Initiative on phones", keeper.page.controller.roll_initiative, waiting)
    keeper.will_roll(20, *[2] * 99)
    keeper.start_attack()
    yield from visit("Waiting for a phone", lambda: keeper.click("Roll"), waiting)
    yield from visit(
        "Deciding on a phone", lambda: keeper.click("Roll for them"), expect("deciding")
    )
    keeper.click("Cancel")
    seated.tear_down()
    show(archetype_hero("mystic", "Hex", id="hex"))
    seated.open().join("Hex")
    yield from visit(
        "A hit for a phone", lambda: keeper.click("Take a hit…", "Roll to resist"), waiting
    )
    seated.tear_down()

    show(with_these(dummy(LONG_NAME), archetype_hero("brick", "Di")).but(round=1, turn=1))
    keeper.will_roll(*[2] * 99)
    keeper.click("Suggest")
    yield from visit("Suggest", lambda: keeper.wait_for(lambda: not keeper.is_working))
    yield from visit("A suggestion", expect("to hit"))

    wire = Zone(name="The wire", corner=(1, 0), hazard="Cuts", when="enter")
    bomber = having(make_power("blast", 8, boosts=["area"]), name="Bomber")
    fight = on_a_board((bomber, (0, 0)), (dummy(), (4, 4)), zones=[wire])
    show(fight.but(hazards=[Hazard(name="Cuts")]))
    yield from visit("Placing an Area", lambda: keeper.click("Place the Area"))
    yield from visit("An Area", lambda: keeper.press("Right", "Down", "Space"))
    keeper.board.setFocus()
    yield from visit(
        "A zone's hazard", lambda: keeper.press("Right", "Return"), expect("has entered The wire")
    )
    keeper.press("Escape")

    ada = keeper.keep(archetype_hero("brick", LONG_NAME, id="ada"))
    show(Encounter(name="Alley"))
    keeper.drop(ada)
    keeper.step("Dinged")
    keeper.click("Manage")
    yield from visit("Remove with harm", lambda: keeper.pick("Remove"), expect("Forget it"))
    ada.unlink()
    keeper.list_again()
    yield from visit("No file", keeper.settle)
    yield from visit("Which file", lambda: keeper.click("Wrap up"), expect("Which file is"))

    adventure = keeper.keep(Encounter(name=LONG_NAME), "Heist").parent
    keeper.keep(with_these(dummy(LONG_NAME)), "Heist")
    set_order(adventure)
    keeper.click_in_library(adventure)
    yield from visit("An adventure", expect("2 scenes"))

    folder = keeper.keep(hero.but(id="thursdays"), "Thursdays").parent
    campaign = start_campaign(folder, Campaign(name="Thursdays"))
    keeper.list_again()
    keeper.window.open([campaign])
    yield from tabs("Campaign")
    yield from button("Give everyone…")
    keeper.keep(hero.but(name="Understudy", id="understudy"))
    keeper.list_again()
    keeper.tab("Party")
    yield from button("Copy in from your library…")
    keeper.keep(hero, "Thursdays")
    keeper.list_again()
    keeper.click_in_library(keeper.library / "Villains" / "Halcyon.json")
    save(again := mailed.with_name("again.json"), hero.but(scale=13))
    yield from visit("Which campaign", lambda: keeper.drop(again), expect("is this for?"))

    draft = drafts.BuildDraft(purpose="what-if", place=str(folder), hero=hero)
    drafts.save_draft(spare := drafts.new_draft_path(keeper.library), draft)
    session = keeper.window.session
    yield from visit("Unfinished", lambda: offer_drafts(keeper.window, session, [spare]))

    show(starter_pack("Harbour"))
    yield from tabs("Pack")
    yield from menu("Save a copy to send")
    pack = keeper.value
    dearer = pack.but(powers=[pack.powers[0].but(cost=3)])
    save(newer := mailed.with_name("pack.json"), dearer)
    yield from visit("Newer pack", lambda: keeper.drop(newer))
    for at in range(1, 7):
        keeper.find("Matches").setFocus()
        yield from visit(f"Entry {at}", lambda: keeper.press("Down"))

    show(trimmed(from_archetype(equipped(Hero(name="Pilot"), [dearer]), "harbour/harbour-pilot")))
    yield from button("Update from pack…")
    document = keeper.page.document
    save(document.path, document.value.but(scale=11), overwrite=True)
    keeper.wait_for(lambda: keeper.find_all("What changed…"))
    yield from visit("Reloaded", keeper.settle)
    yield from button("What changed…")
    document.apply("Edit", lambda pilot: pilot.but(notes="Mine"))
    save(theirs := document.path, document.value.but(notes="Theirs"), overwrite=True)
    yield from visit("Conflict", document.save)
    keeper.list_again()
    yield from button("Compare and settle…")
    theirs.write_bytes(b"half")
    yield from visit("Damaged", lambda: keeper.drop(theirs))
    document.path.unlink()
    yield from visit("Not saved", document.save)
    yield from menu("Close")
    yield from visit("Rescued", lambda: opening.offer_rescued(keeper.window, keeper.window.session))

    show(new_character("Sylo").but(nova_abilities=[{}], adjustments=[{}], complexity=4))
    yield from tabs("Burn Bryte")
    for name in ("Melee", "+ Raise a die", "Odds table", "Your own prompts…", "Edit"):
        yield from button(name)
    keeper.pick("Everyone rolls real dice")
    keeper.click("Done")
    yield from button("Athletics")
