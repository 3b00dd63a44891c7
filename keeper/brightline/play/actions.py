"""Everything that can be asked of the engine. An action holds choices, and never results.

A record's own checks say only that it is well formed. `engine.obstacle` says whether it can be done
in a given scene, and each kind's rules are in its module under `action_rules/`.
"""

from typing import Annotated, Literal

from pydantic import (
    Field,
    StrictBool,
    StrictInt,
)

from keeper.brightline.model.effects import Effect
from keeper.brightline.model.encounter import Hazard, Side
from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import (
    INITIATIVE,
    ConditionId,
    Key,
    PowerKey,
    Rank,
    Rest,
    enhanceable,
)
from keeper.brightline.play.action_parts import (
    DIFFICULTIES,
    HIT_RANKS,
    BaseAction,
    GroupAction,
    Healing,
    Keys,
    Place,
    ShinePurchase,
    TargetedAction,
    TheirNumber,
)
from keeper.brightline.play.attack_options import NO_OPTIONS, AttackOptions
from keeper.brightline.play.modifiers import NO_MODIFIERS, RollModifiers, Situational
from keeper.core.ids import one_of
from keeper.core.record import Label, Record, at_most


class MakeCheck(GroupAction):
    kind: Literal["check"] = "check"
    trait: Annotated[str, one_of("trait to roll", lambda: (*enhanceable(), INITIATIVE))]
    modifiers: RollModifiers = NO_MODIFIERS
    # With none, it is against the sheet's own Difficulty, or else is a plain total.
    difficulty: Annotated[StrictInt, Field(ge=DIFFICULTIES[0], le=DIFFICULTIES[1])] | None = None
    # Its player typed the Difficulty, so they may be told how the check went.
    is_difficulty_known: StrictBool = False
    # A defence is being rolled against harm, so Dinged counts.
    against_harm: StrictBool = False
    # The GM rolls it behind the screen, so no phone is asked or told.
    gm_only: StrictBool = False


class MakeAttack(GroupAction, TargetedAction):
    kind: Literal["attack"] = "attack"
    attack: Place
    their_defence: TheirNumber | None = None
    options: AttackOptions = NO_OPTIONS

    fills_a_turn = True

    def is_reviewed(self, *, lone: bool) -> bool:
        """Return whether its result is shown for approval, as it is except on a lone sheet."""
        return not lone


class TakeOtherAction(BaseAction):
    """Take one of a stat block's other actions."""

    kind: Literal["other-action"] = "other-action"
    action: Place


class TakeHit(GroupAction):
    """Resist a hit from someone who isn't in the scene, as the GM describes it."""

    kind: Literal["take-hit"] = "take-hit"
    effect: Effect = Effect(harm="kinetic")
    rank: Annotated[StrictInt, Field(ge=HIT_RANKS[0], le=HIT_RANKS[1])] = 10
    critical: StrictBool = False
    piercing: StrictBool = False
    phase_touch: StrictBool = False
    situational: Situational = 0
    # The id of the Edge with which they take it for an ally.
    interpose_with: PowerKey | None = None

    def is_reviewed(self, *, lone: bool) -> bool:
        return True


class FaceHazard(TargetedAction):
    kind: Literal["hazard"] = "hazard"
    hazard: Hazard

    def is_reviewed(self, *, lone: bool) -> bool:
        return True


class SetStatus(BaseAction):
    """Correct someone's status by hand."""

    kind: Literal["set-status"] = "set-status"
    status: Status

    never_rolls = True


class EffectAction(TargetedAction):
    """The use of a power or an Edge that has a play effect. Its rules are in `effect_rules/`."""

    source: Place
    # Whom it is for, if they aren't in the scene.
    absent_name: Label = ""


class UseEffect(EffectAction):
    """Use an effect that has no choices of its own, such as Summon or Inspiring."""

    kind: Literal["use-effect"] = "use-effect"


class Heal(EffectAction):
    kind: Literal["heal"] = "heal"
    healing: Healing | None = None


class EndCondition(EffectAction):
    kind: Literal["end-condition"] = "end-condition"
    condition: ConditionId | None = None


class MakeOpposedCheck(EffectAction):
    kind: Literal["opposed-check"] = "opposed-check"
    modifiers: RollModifiers = NO_MODIFIERS


class Invent(EffectAction):
    kind: Literal["invent"] = "invent"
    # The id of the power that the Gadget will have.
    invention: PowerKey | None = None
    rank: Rank = 1
    modifiers: RollModifiers = NO_MODIFIERS


class PowerAction(BaseAction):
    power: Place


class UsePower(PowerAction):
    """Use a power whose effect is left to the table, so that its Limits apply."""

    kind: Literal["use-power"] = "use-power"


class MakePowerCheck(PowerAction, TargetedAction):
    kind: Literal["power-check"] = "power-check"
    their_number: TheirNumber | None = None
    modifiers: RollModifiers = NO_MODIFIERS


class Nullify(PowerAction, TargetedAction):
    kind: Literal["nullify"] = "nullify"
    # The key of the first target's power that is to be stopped.
    stops: PowerKey | None = None
    their_rank: TheirNumber | None = None
    modifiers: RollModifiers = NO_MODIFIERS


class BeNullified(PowerAction):
    kind: Literal["be-nullified"] = "be-nullified"


class Lend(PowerAction, TargetedAction):
    kind: Literal["lend"] = "lend"


class SwitchOn(PowerAction):
    kind: Literal["switch-on"] = "switch-on"


class SwitchOff(PowerAction):
    kind: Literal["switch-off"] = "switch-off"


class SwitchForm(PowerAction):
    """Put on, or take off, the form that a power is in."""

    kind: Literal["switch-form"] = "switch-form"
    on: StrictBool = True


class LoseGadget(PowerAction):
    kind: Literal["lose-gadget"] = "lose-gadget"


class RestorePower(BaseAction):
    """Restart a power that is Nullified, or get back one that was lost."""

    kind: Literal["restore-power"] = "restore-power"
    power_key: PowerKey


class Grab(TargetedAction):
    kind: Literal["grab"] = "grab"
    modifiers: RollModifiers = NO_MODIFIERS


class BreakFree(GroupAction):
    kind: Literal["break-free"] = "break-free"


class LetGo(BaseAction):
    kind: Literal["let-go"] = "let-go"
    held: Key


class TakeBack(BaseAction):
    """End the conditions that an Undoable hit left on someone."""

    kind: Literal["take-back"] = "take-back"
    bearer: Key
    mark: Place


class Spread(TargetedAction):
    """Pass a Spreading hit from the one who bears it to those who touch them."""

    kind: Literal["spread"] = "spread"
    bearer: Key
    mark: Place


class Dismiss(GroupAction):
    kind: Literal["dismiss"] = "dismiss"


class ShakeOff(GroupAction):
    kind: Literal["shake-off"] = "shake-off"
    condition: ConditionId


class GetUp(GroupAction):
    kind: Literal["get-up"] = "get-up"


class ShakeAlly(TargetedAction):
    kind: Literal["shake-ally"] = "shake-ally"


class Find(GroupAction, TargetedAction):
    kind: Literal["find"] = "find"
    modifiers: RollModifiers = NO_MODIFIERS


class SpendShine(BaseAction):
    kind: Literal["spend-shine"] = "spend-shine"
    buys: ShinePurchase


class BeHealed(GroupAction):
    """Be healed by someone who isn't in the scene."""

    kind: Literal["be-healed"] = "be-healed"
    healers_rank: Rank = 1
    healing: Healing | None = None


class TwistCameUp(BaseAction):
    kind: Literal["twist"] = "twist"


class RollInitiative(BaseAction):
    kind: Literal["initiative"] = "initiative"
    # One of a squad rolls for them all.
    rollers: Keys
    # The side that is ambushed, if this roll starts the fight.
    surprised: Side | None = None

    passes_the_turn = True


class StartTurn(BaseAction):
    kind: Literal["start-turn"] = "start-turn"


class EndTurn(BaseAction):
    kind: Literal["end-turn"] = "end-turn"

    unchanged_message = "The turn is over."


class NextTurn(BaseAction):
    kind: Literal["next-turn"] = "next-turn"

    passes_the_turn = True


class GiveTurn(BaseAction):
    """Make it the actor's turn."""

    kind: Literal["give-turn"] = "give-turn"


class Delay(TargetedAction):
    kind: Literal["delay"] = "delay"


class Leave(TargetedAction):
    """Take the targets out of the scene."""

    kind: Literal["leave"] = "leave"


class KeptCondition(Record):
    """A hero's condition that the table keeps past the end of a scene."""

    who: Key
    condition: ConditionId


class EndScene(BaseAction):
    kind: Literal["end-scene"] = "end-scene"
    keep: Annotated[tuple[KeptCondition, ...], at_most(5000)] = ()


class TakeRest(BaseAction):
    kind: Literal["rest"] = "rest"
    rest: Rest
    # Only the actor takes it.
    alone: StrictBool = False

    @property
    def log_note(self) -> str:
        if self.rest == "new-session":
            return "A New Session begins."
        return "There is time to Catch Your Breath."


Action = (
    MakeCheck | MakeAttack | TakeHit | FaceHazard | SetStatus | UseEffect | Heal | EndCondition
    | MakeOpposedCheck | Invent | UsePower | MakePowerCheck | Nullify | BeNullified | Lend
    | SwitchOn | SwitchOff | LoseGadget | RestorePower | Grab | BreakFree | LetGo | TakeBack
    | GetUp | ShakeAlly | Find | SpendShine
    | Spread | Dismiss | ShakeOff | BeHealed | TwistCameUp | RollInitiative | StartTurn | EndTurn
    | NextTurn | GiveTurn | Delay | Leave | EndScene | TakeRest | TakeOtherAction | SwitchForm
)  # fmt: skip
