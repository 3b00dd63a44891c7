"""What the GM does in an encounter."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.encounter import Encounter, Hazard
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.shown import Shown
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.brightline.play.action_rules.initiative import initiative_die, rolled_initiative
from keeper.brightline.play.actions import FaceHazard
from keeper.core.errors import KeeperError
from keeper.core.identity import same_character
from keeper.core.words import first_of
from keeper.storage.library import fresh_id
from keeper.ui.brightline.encounter.board_link import BoardLink
from keeper.ui.brightline.encounter.hazard_setup import HazardSetup
from keeper.ui.brightline.encounter.hero_files import HeroFiles, joined_by_file
from keeper.ui.brightline.encounter.last_targets import keep_last_targets
from keeper.ui.brightline.encounter.lines import Line, lines_of
from keeper.ui.brightline.encounter.party import Party
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.brightline.encounter.settler import Settler
from keeper.ui.brightline.encounter.show_link import ShowLink
from keeper.ui.brightline.encounter.suggest import Suggest
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.plan import Plan
from keeper.ui.brightline.play.scenes import EncounterScene
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import tell
from keeper.ui.widgets.fields import Choice, tick_box
from keeper.ui.widgets.layout import boxed, column
from keeper.ui.widgets.real_dice import ask_real_dice

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from keeper.brightline.play.offers import Offer

_AMBUSHES = (
    (None, "No ambush"),
    ("heroes", "Ambush: the heroes are surprised"),
    ("villains", "Ambush: the villains are surprised"),
)


class EncounterController:
    """Carries out the GM's commands on an encounter, and opens any dialogs that they need."""

    def __init__(
        self,
        dialog_parent: QWidget,
        session: Session,
        document: Document[Encounter],
        screen: PlayerScreen,
    ) -> None:
        self.dialog_parent = dialog_parent
        self.session = session
        self._document = document
        self._screen = screen
        self.player_view_changed = screen.changed
        self.undone = document.undone
        self.apply = document.apply
        self.board = BoardLink(dialog_parent)
        source = EncounterScene(session, document)
        self.settler = Settler(dialog_parent, session, source)
        document.changed.connect(self.settler.signals.fight_changed)
        self.board.token_moved.connect(self.settler.hazards.meet_on_the_way)
        document.swapped.connect(self.settler.hazards.follow_step)
        document.reloaded.connect(lambda *_: self.settler.hazards.forget())
        self.play = PlayController(dialog_parent, session, source, self.settler)
        keep_last_targets(self.play.memory, session.preferences, document)
        self.suggest = Suggest(self.play, self.settler)
        self.files = HeroFiles(session, document)
        # The newer files met while adding, each with the files that it could update.
        self._updates: list[tuple[Hero, list[Path]]] = []
        # Whether the table has a row for each of the Down, who are otherwise folded away.
        self.down_are_shown = False
        self.party = Party(self.play, document, screen)

    @property
    def encounter(self) -> Encounter:
        return self._document.value

    @property
    def document(self) -> Document[Encounter]:
        return self._document

    @property
    def path(self) -> Path:
        return self._document.path

    @property
    def as_shown(self) -> Encounter:
        """The encounter with whatever is kept off the player view hidden or covered."""
        return self._screen.as_shown(self._document)

    def lines(self, kept: Sequence[int]) -> list[Line]:
        """Return the turn order's rows. Those whose keys are `kept` have one even if Down."""
        scene, spent = self.play.scene, self.settler.phones.spent_shine_in(self._document)
        return lines_of(self.encounter, scene, spent, with_the_down=self.down_are_shown, kept=kept)

    def show_link(self, thing: Callable[[], Shown | None], what: str) -> ShowLink:
        """Return a "Show to the players" link for `thing`, which `what` names to screen readers."""
        return ShowLink(self._screen, self._document, thing, what)

    def is_on_show(self, thing: Shown) -> bool:
        """Return whether the players are being shown that clock, passage, portrait or picture."""
        return thing in self._screen.on_show(self._document)

    def names_for_players(self, keys: Sequence[int]) -> dict[str, str]:
        """Return the players' name by the GM's, for each of those whose two names differ."""
        return self._screen.other_names(self._document, keys)

    def toggle_shown(self, thing: Shown) -> None:
        """Show the players that thing, or take it away if it is on show."""
        self._screen.toggle(self._document, thing)

    def point_at(self, point: tuple[float, float]) -> bool:
        """Ring a point of the board on the player view, and return whether the players see it."""
        return self._screen.point_at(self._document, point)

    def _join(self, encounter: Encounter, character: Hero | Villain, count: int) -> Encounter:
        """Return the encounter with `count` copies of a character added.

        While the players are watching, a villain arrives hidden, so that an ambush stays secret.
        """
        hidden = isinstance(character, Villain) and self._screen.is_watched
        return lineup.join(encounter, character, count, hidden=hidden)

    def add(self, character: Hero | Villain, count: int = 1) -> bool:
        """Add copies of a character who has no file, and return whether that was accepted."""

        def edit(encounter: Encounter) -> Encounter:
            """Return the encounter with the copies added, each hero with an id of their own."""
            if isinstance(character, Villain):
                return self._join(encounter, character, count)
            for _ in range(count):
                encounter = self._join(encounter, character.but(id=fresh_id()), 1)
            return encounter

        return self.apply(f"Add {character.name}", edit)

    def make_change(self, text: str, edit: Callable[[Encounter, bool], Encounter]) -> None:
        """Apply an edit as an undo step called `text`, and announce it if it is accepted.

        `edit` is told whether newcomers arrive hidden, as they do while the players are watching.
        """
        if self.apply(text, lambda encounter: edit(encounter, self._screen.is_watched)):
            self.session.navigator.say(f"“{text}” is done.", undoable=True)

    def _join_own_file(self, encounter: Encounter, file: Path, hero: Hero) -> Encounter:
        """Return the encounter with a file's hero added. Raise KeeperError if it has that file.

        If the hero is here but their file had gone, they are linked to this one instead.
        """
        found = self.files.found(encounter)
        if any(path == file for path, _ in found.values()):
            raise KeeperError(f"{hero.name} is here already.")
        for each in encounter.heroes:
            if each.key not in found and same_character(each.character, hero):
                self.session.navigator.say(f"{each.name}'s file is now {file.name}.")
                return self.files.linked(encounter, each.key, file)
        return joined_by_file(self.session, encounter, self._document.path, file)

    def _own_files(self, encounter: Encounter, path: Path, hero: Hero) -> list[Path]:
        """Return the files, other than `path`, that this encounter has for the hero at `path`.

        For a hero from outside its campaign or library, any file of theirs in it will do.
        """
        scopes = self.session.documents.scopes
        here = [
            file
            for file, own in self.files.found(encounter).values()
            if file != path and same_character(own, hero)
        ]
        if scopes.scope_of(path) != self.files.scope:
            return here or scopes.files_of(hero, self.files.scope)
        # A file here that was copied and given another name is somebody else.
        return [each for each in here if scopes.read(each).name == hero.name]

    def _join_hero(self, encounter: Encounter, path: Path, hero: Hero) -> Encounter:
        """Return the encounter with the hero at `path` added, by a file in this encounter's scope.

        One from elsewhere joins by their file here, or is copied in. A second file of a hero, here
        or outside the library, adds nobody and is queued as an Update. Raise KeeperError if they
        have joined already.
        """
        scopes, scope = self.session.documents.scopes, self.files.scope
        if str(path) not in self.session.library.summaries:
            # A hero is found by id, so a file that has only just arrived must be listed first.
            self.session.documents.note_new_file(path, self.session.documents.stored(path))
        place = scopes.scope_of(path)
        if own := self._own_files(encounter, path, hero):
            if place in (None, scope):
                self._updates.append((hero, own))
                return encounter
            path = own[0]
        elif place != scope and (place or scope != scopes.library):
            path = self.files.copy_in(hero)
        return self._join_own_file(encounter, path, hero)

    def _join_file(self, encounter: Encounter, path: Path, count: int) -> Encounter:
        """Return the encounter with a file's hero, or `count` of its villain, added.

        Other files are ignored. Raise KeeperError if it is unreadable or its hero is here already.
        """
        kept = self.session.documents.peek(path)
        if isinstance(kept, Hero):
            return self._join_hero(encounter, path, kept)
        return self._join(encounter, kept, count) if isinstance(kept, Villain) else encounter

    def _add_if_absent(self, file: Path) -> None:
        """Add a file's hero unless they are here, and roll their Initiative if it is needed."""
        if all(path != file for path, _ in self.files.found().values()) and self.add_files([file]):
            self.roll_for_latecomers()

    def add_files(self, paths: Sequence[Path], count: int = 1) -> bool:
        """Add files and whole folders as one undo step, and return whether anyone was added.

        Each villain is added `count` times, and each hero once. Faults are shown to the user.
        Another file of a hero who is here is offered as an Update.
        """
        faults = []
        before = self.encounter
        self._updates.clear()

        def edit(encounter: Encounter) -> Encounter:
            """Return the encounter with every file's character added, and collect the faults."""
            for given in map(self.session.library.listed_as, paths):
                inside = self.session.library.files_under(str(given))
                originals = [Path(each.path) for each in inside if not each.is_copy]
                for path in originals if given.is_dir() else [given]:
                    try:
                        encounter = self._join_file(encounter, path, count)
                    except KeeperError as error:
                        faults.append(str(error))
            if encounter is before and not (faults or self._updates):
                raise KeeperError("There is no Brightline hero or villain in that.")
            return encounter

        self.apply("Add to the encounter", edit)
        messages = list(dict.fromkeys(faults))
        if len(messages) == 1:
            self.session.navigator.say(messages[0])
        elif messages:
            tell(self.dialog_parent, "Some weren't added", *first_of(messages, 30))
        for hero, own in list(self._updates):
            self.session.navigator.update_wanted.emit(hero, own, self._add_if_absent)
        return self.encounter is not before

    def shift(self, keys: Sequence[int], step: int) -> None:
        """Move those combatants one row up the order if `step` is -1, or down if it is 1."""
        self.apply(
            "Reorder",
            partial(lineup.shifted, keys=keys, step=step, down_are_shown=self.down_are_shown),
        )

    def set_for_each(self, text: str, keys: Sequence[int], **changes: object) -> None:
        """Set those fields on each of those combatants, as one undo step called `text`."""
        self.apply(text, lambda encounter: lineup.with_each(encounter, keys, **changes))

    def attack(self, keys: Sequence[int]) -> None:
        """Start an attack by those combatants who can act, or by the first if none can."""
        able = [key for key in keys if not self.play.scene.get(key).why_cannot_act] or keys[:1]
        if able:
            self.play.attack(able[0], able[1:])

    def attacks_of_the_turn(self) -> list[Offer]:
        """Return the offers to attack of whoever is up, the likeliest first."""
        scene = self.play.scene
        # With no foe left, Enter would otherwise attack a friend.
        if scene.turn is None or lineup.side_out(scene):
            return []
        squad = scene.squad_keys(scene.turn)
        able = [key for key in squad if not scene.get(key).why_cannot_act]
        return self.play.likeliest_attacks(able[0], able[1:]) if able else []

    @property
    def packs(self) -> list[Pack]:
        """The homebrew packs that this encounter can use."""
        return self.session.campaigns.packs_for(self._document.path)

    def hide(self, keys: Sequence[int]) -> None:
        """Hide those combatants from the player view, or reveal them if any is hidden."""
        hidden = not any(self.encounter.get(key).hidden for key in keys)
        self.apply("Hide" if hidden else "Reveal", lambda e: lineup.with_hidden(e, keys, hidden))
        self._screen.reveal(self._document, keys)

    def roll_for_latecomers(self) -> None:
        """Roll Initiative for anyone who has joined a fight that has begun."""
        if self.encounter.round and any(
            each.initiative is None for each in self.encounter.combatants
        ):
            self.roll_initiative()

    def roll_initiative(self, *, everyone: bool = False) -> None:
        """Ask for Initiative rolls for the squads that have none, or for all if none lacks one.

        With `everyone`, every squad rolls again.
        """
        squads = sorted(self.play.scene.squads(), key=lambda squad: not squad[0].is_hero)
        if not squads:
            self.session.navigator.say("Add someone first.")
            return
        squads = [each for each in squads if everyone or each[0].place is None] or squads
        # Whoever isn't fighting needs a place only in case they join in, so Keeper rolls theirs.
        asks = [initiative_die(each) for each in squads if each[0].side]
        idle = [initiative_die(each) for each in squads if not each[0].side]
        in_secret: Collection[int] = ()
        ambush = None
        if not self.encounter.round or len(squads) == len(self.play.scene.squads()):
            ambush = Choice("Ambush", _AMBUSHES)
        # Newcomers to a fight are hidden on purpose, and the GM has seen that already.
        unseen = lineup.villains_if_all_hidden(self.play.scene) if ambush else []
        reveal = tick_box("Every villain is hidden from the players. Reveal them")
        below = boxed(column(ambush, reveal)) if ambush and unseen else ambush

        def done(rolled: list[tuple[int, ...]]) -> None:
            """Set the turn order from the faces that were rolled, one for each squad."""
            rolled = [*rolled, *map(self.session.dice.faces, idle)]
            keys = [each[0].key for each in sorted(squads, key=lambda squad: not squad[0].side)]
            faces = {key: face for key, (face,) in zip(keys, rolled, strict=True)}
            surprised = ambush.value if ambush else None
            if reveal.isChecked():
                self.apply("Reveal", lambda e: lineup.with_hidden(e, unseen, False, in_play=True))
                self._screen.reveal(self._document, unseen)
            action, dice = rolled_initiative(faces, surprised)
            plan = Plan("Roll Initiative", self.play.scene, action, faces=dice)
            self.play.carry_out(plan._replace(secret=frozenset(in_secret)))

        if not asks:
            done([])
            return
        dialog = ask_real_dice(
            self.dialog_parent,
            self.session.dice,
            asks,
            done,
            title="Roll Initiative",
            verb="Roll",
            below=below,
        )
        in_secret = self.settler.phones.asker.ask_for_initiative(self.play.source, dialog)

    def next_turn(self) -> None:
        """Pass the turn on, or roll Initiative if the fight hasn't begun."""
        if self.encounter.turn is None:
            self.roll_initiative()
        else:
            self.settler.next_turn()

    def hazard(self, hazard: Hazard, keys: Sequence[int] = ()) -> None:
        """Ask who a hazard catches, with `keys` ticked at first, and make them face it."""
        self.settler.set_up(
            lambda: HazardSetup(self.play.scene, hazard, keys), FaceHazard(hazard=hazard)
        )
