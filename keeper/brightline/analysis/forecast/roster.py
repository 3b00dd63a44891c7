"""Everyone in a fight, each as a state and their Dinged: what a tactician sees of a scene."""

from keeper.brightline.analysis.forecast.states import State, States
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.sides import as_plain_member

HEROES, VILLAINS = 0, 1


def side_of(fighter: Fighter) -> int:
    """Return HEROES or VILLAINS."""
    return HEROES if fighter.side == "heroes" else VILLAINS


class Member:
    """One fighter, as they stand now."""

    __slots__ = ("dinged", "key", "last_round", "plain", "side", "state")

    def __init__(self, key: int, side: int, state: State, dinged: int) -> None:
        self.key = key
        self.side = side
        self.state = state
        self.plain = state.plain
        self.dinged = dinged
        # The latest round in which their turn has begun.
        self.last_round = 0

    @property
    def fighter(self) -> Fighter:
        return self.state.with_dinged(self.dinged)


class Roster:
    """Those who fight in a scene, in turn order and by side."""

    def __init__(self, states: States) -> None:
        self._states = states
        self.members: list[Member] = []
        self.by_key: dict[int, Member] = {}
        # Each side's members in turn order, and then by key.
        self.in_order: tuple[list[Member], list[Member]] = ([], [])
        self.sides: tuple[list[Member], list[Member]] = ([], [])
        # Those of each side who aren't out, by key.
        self.standing: tuple[list[Member], list[Member]] = ([], [])
        # The keys of those who may be keeping up a helper or a timed effect.
        self.keepers: set[int | None] = set()
        # Whether anyone has had a moment to wait for, and whether anyone is entangled.
        self.has_moments = False
        self.is_entangled = False

    def line_up(self, members: list[Member]) -> None:
        """Make those the members, in that turn order."""
        self.members = members
        self.by_key = {each.key: each for each in members}
        by_key = [self.by_key[key] for key in sorted(self.by_key)]
        for side in (HEROES, VILLAINS):
            self.in_order[side][:] = [each for each in members if each.side == side]
            self.sides[side][:] = [each for each in by_key if each.side == side]
            self._count_standing(side)
        self.keepers = {key for each in members for key in each.state.kept_by}
        self.has_moments = any(each.state.has_moments for each in members)
        self.is_entangled = any(each.state.is_entangled for each in members)

    def _count_standing(self, side: int) -> None:
        """List afresh those of a side who aren't out."""
        self.standing[side][:] = [each for each in self.sides[side] if not each.state.out]

    def put(self, member: Member, state: State) -> None:
        """Change a member's state."""
        was_out = member.state.out
        member.state = state
        member.plain = state.plain
        self.keepers |= state.kept_by
        self.has_moments |= state.has_moments
        self.is_entangled |= state.is_entangled
        if state.out != was_out:
            self._count_standing(member.side)

    def read(self, scene: Scene, earlier: Scene | None = None) -> None:
        """Bring everyone up to date with a scene. `earlier` is the one that they now match."""
        unchanged = {id(each) for each in earlier.fighters} if earlier else set()
        members = [
            self.by_key[each.key] if id(each) in unchanged else self._read_one(each)
            for each in scene.fighters
            if each.side
        ]
        if members != self.members:
            self.line_up(members)
        self.is_entangled = any(each.state.is_entangled for each in members)

    def _read_one(self, fighter: Fighter) -> Member:
        """Return a fighter's member, brought up to date or newly made."""
        fighter = as_plain_member(fighter)
        member = self.by_key.get(fighter.key)
        side = side_of(fighter)
        if member is None or (member.side, member.state.fighter.name) != (side, fighter.name):
            return Member(fighter.key, side, self._states.of(fighter), fighter.status.dinged)
        member.dinged = fighter.status.dinged
        self.put(member, self._states.like(member.state, fighter))
        return member

    @property
    def winner(self) -> int | None:
        """The side that has won, or None while both stand. If neither does, it is VILLAINS."""
        heroes, villains = self.standing
        if heroes and villains:
            return None
        return HEROES if heroes else VILLAINS
