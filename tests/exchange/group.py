"""Two players and their GM, whose two campaigns each have both heroes and two prepared fights."""

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play import lineup
from keeper.storage.campaigns import CAMPAIGN_FILE
from keeper.storage.files import save
from keeper.storage.library import add_to
from tests.boards_on_screen import TWO_ROOMS, on_two_rooms
from tests.exchange.computer import Computer
from tests.exchange.edits import hurt, typed_hero
from tests.makers import dummy

PLAYERS = ("Ash", "Bo")
FIGHTS = ("Docks.json", "Roof.json")
# The GM's private note on each fight, and the villain who is hidden in each.
GM_NOTE, LURKER = "Canary note", "Canary lurker"


def hit(who):
    """Return an edit of an encounter that gives the hero of that name one more Dinged."""

    def edit(encounter):
        hero = next(each for each in encounter.heroes if each.name == who)
        return encounter.replacing(hero.with_character(hurt(hero.character)))

    return edit


class Group:
    def __init__(self, folder, monkeypatch):
        self.gm = Computer(folder / "GM", monkeypatch)
        self.players = {who: Computer(folder / who, monkeypatch) for who in PLAYERS}
        self.computers = [self.gm, *self.players.values()]
        self.own = {who: add_to(e.library, typed_hero(who)) for who, e in self.players.items()}
        sent = {w: e.send(self.own[w], folder / f"{w}.json") for w, e in self.players.items()}
        self.campaigns = [self.gm.library / name for name in ("Monday", "Friday")]
        # For each campaign, its file of each hero.
        self.parties = [self._start_campaign(each, sent) for each in self.campaigns]
        self.gm.close_all()

    def _start_campaign(self, folder, sent):
        folder.mkdir()
        save(folder / CAMPAIGN_FILE, Campaign(name=folder.name, id=folder.name))
        party = {who: self.gm.copy_in(file, folder) for who, file in sent.items()}
        for file in FIGHTS:
            name = file.removesuffix(".json")
            fight = Encounter(name=name, id=folder.name + name, private_notes=GM_NOTE)
            fight = lineup.join(lineup.join(fight, dummy()), dummy(LURKER))
            fight = lineup.with_hidden(fight, [2], True)
            if file == FIGHTS[0]:
                fight = on_two_rooms(fight).but(board=TWO_ROOMS.but(party_start=(1, 1)))
            save(folder / file, fight)
        return party
