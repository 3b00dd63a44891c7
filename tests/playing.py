"""Playing the engine on known dice."""

import json
from dataclasses import replace

from keeper.brightline.analysis.fairness import working_out_fairness
from keeper.brightline.model.board import Board
from keeper.brightline.model.effects import Effect
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play import lineup
from keeper.brightline.play.action_json import action_from_json
from keeper.brightline.play.action_rules.initiative import rolled_initiative
from keeper.brightline.play.actions import (
    EndScene,
    EndTurn,
    NextTurn,
    SetStatus,
    StartTurn,
    TakeHit,
)
from keeper.brightline.play.engine import actions_for, obstacle
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.play.playthrough import play_through
from keeper.brightline.play.scene import OWNER, as_target, hero_after, lone_scene, scene_of
from keeper.brightline.text.events import with_result
from keeper.storage.file_format import decode, encode
from tests.makers import with_faces


def with_these(*characters):
    encounter = Encounter(name="Test")
    for each in characters:
        encounter = lineup.join(encounter, each)
    return encounter


def on_a_board(*placed, **board):
    """Return a fight of (character, square) pairs, who act in that order."""
    encounter = with_these(*(character for character, _ in placed))
    standing = [
        each.but(square=square, initiative=1)
        for each, (_, square) in zip(encounter.combatants, placed, strict=True)
    ]
    return encounter.but(board=Board(**board), combatants=standing, round=1, turn=1)


def played(scene, action, faces=(), take=()):
    """`take` has some words from each choice to take. Every face must be used."""
    faces = iter(faces)
    result = with_faces(play_through(scene, action), faces)
    for words in take:
        offered = [each for each in result.questions if words in each.label]
        assert offered, f"No “{words}” in {[each.label for each in result.questions]}"
        result = with_faces(result.taking(offered[0]), faces)
    assert not list(faces), "Some dice weren't rolled"
    return result


def offer(scene, who, label):
    offers = actions_for(scene, who)
    found = [each for each in offers if each.label.split(" (")[0] == label]
    assert found, f"No “{label}” in {[each.label for each in offers]}"
    return found[0]


def told(result, kind):
    return [each for each in result.events if isinstance(each, kind)]


def after(encounter, kind, faces=(), /, **fields):
    """Return the encounter after an action that is sent as JSON. Spare dice are left unrolled."""
    if kind == "initiative":
        action, known = rolled_initiative(fields["faces"])
    else:
        action, known = action_from_json(json.dumps({"kind": kind, **fields})), None
    result = with_faces(play_through(scene_of(encounter), action, known), faces)
    return with_result(encounter, result)


class Table:
    """A hero and some others, played from the hero's sheet or in an encounter.

    What is played is saved and read back after every action.
    """

    def __init__(self, place, hero, *others):
        self._lone, self.name = place == "sheet", hero.name
        if self._lone:
            given = (fighter_of(e) if isinstance(e, Hero) else as_target(e) for e in others)
            self._others = [replace(each, key=100 + at) for at, each in enumerate(given)]
            self._load(hero)
        else:
            encounter = with_these(hero, *others)
            faces = {each.key: 1 for each in encounter.combatants}
            rolled = after(encounter, "initiative", faces=faces)
            # Rolling begins a turn, or passes over someone who is Down. A sheet has had neither.
            order = [e.but(initiative=rolled.get(e.key).initiative) for e in encounter.combatants]
            self._load(rolled.but(combatants=order, turn=1, begun=[1]))

    def _load(self, saved):
        self.saved = decode(encode(saved))
        self.scene = lone_scene(self.saved) if self._lone else scene_of(self.saved)
        if self._lone:
            absent = [each for each in self._others if not self.scene.find(each.key)]
            self.scene = self.scene._replace(fighters=(*self.scene.fighters, *absent))

    def __getitem__(self, name):
        return next(each for each in self.scene.fighters if each.name == name)

    @property
    def hero(self):
        return self[self.name]

    @property
    def names(self):
        return [each.name for each in self.scene.fighters]

    def act(self, action, *faces, take=()):
        return self.keep(played(self.scene, action, faces, take))

    def keep(self, result):
        if self._lone:
            now = ((each, result.after.find(each.key)) for each in self._others)
            self._others = [
                e if e and (e.is_hero or "down" in e.conditions) else was for was, e in now
            ]
        self._load(hero_after(result.after) if self._lone else with_result(self.saved, result))
        return result

    def action(self, label, *targets, by=None, option="", number=None, **fields):
        found = offer(self.scene, self[by or self.name].key, label)
        keys = [self[each].key for each in targets]
        return found.action_with(targets=keys, option=option, number=number).but(**fields)

    def do(self, label, *targets, dice=(), take=(), **fields):
        return self.act(self.action(label, *targets, **fields), *dice, take=take)

    def bar(self, label, *targets, **fields):
        found = obstacle(self.scene, self.action(label, *targets, **fields))
        return found.reason if found else ""

    def hit(self, rank, *faces, harm="kinetic", on=None, take=(), **fields):
        hit = TakeHit(
            actor=self[on or self.name].key, effect=Effect(harm=harm), rank=rank, **fields
        )
        return self.act(hit, *faces, take=take)

    def give(self, *conditions, to=None):
        who = self[to or self.name]
        return self.act(SetStatus(actor=who.key, status=who.status.gaining(*conditions)))

    def end_scene(self):
        return self.act(EndScene(actor=self.hero.key))

    def next_round(self, *faces):
        """On to the start of the hero's next turn. Gives what happened on the way."""
        faces, events = iter(faces), []

        def step(action_type):
            result = with_faces(play_through(self.scene, action_type(actor=self.hero.key)), faces)
            events.extend(self.keep(result).events)

        if self._lone:
            step(EndTurn)
            if any(each.label == "Start turn" for each in actions_for(self.scene, OWNER)):
                step(StartTurn)
        else:
            step(NextTurn)
            while self.scene.turn != self.hero.key:
                step(NextTurn)
        assert not list(faces), "Some dice weren't rolled"
        return events


def fairness_of(scene):
    return finished(working_out_fairness(scene))


def finished(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value
