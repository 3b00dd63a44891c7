"""Who may see each field of each of Brightline's saved records."""

from keeper.brightline.model import effects, pack, play_state, status
from keeper.brightline.model.board import Board, Door, Fog, MapPicture, Zone
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.choices import Edge, Power
from keeper.brightline.model.encounter import (
    Clock,
    Combatant,
    Encounter,
    Hazard,
    Logged,
    Outcome,
    OwnRoll,
)
from keeper.brightline.model.hero import Advance, Gear, Hero, Other, Resource, Twist
from keeper.brightline.model.kept_plan import EdgeChange, KeptPlan, PowerChange, TraitChange
from keeper.brightline.model.story import JournalEntry, Story
from keeper.brightline.model.villain import (
    Defences,
    OtherAction,
    Reinforcements,
    Villain,
    VillainAttack,
)
from keeper.brightline.play.hiding import without_the_hidden
from keeper.core.audience import COMMON_FIELDS, Declared, Fields, Viewer


def _without_targets(hero: Hero, viewer: Viewer) -> Hero:
    """Return the hero with only their helpers, as a target's figures came from the GM's files.

    A viewer who may read the private notes of `Other` records gets the hero unchanged.
    """
    helpers = tuple(each for each in hero.others if each.helper)
    if Other in viewer.private_notes_of or helpers == hero.others:
        return hero
    return hero.but(others=helpers)


def _without_private_story(story: Story, viewer: Viewer) -> Story:
    """Return the story's public part, or all of it for a viewer who may read what is private."""
    return story if Story in viewer.private_notes_of else story.public


def _without_the_hidden(encounter: Encounter, viewer: Viewer) -> Encounter:
    """Return the encounter less all that is hidden or fogged for players, or else whole."""
    if viewer.audience != "players":
        return encounter
    return without_the_hidden(encounter, viewer.has_met)


_HEROES: Declared = {
    Hero: Fields(
        players="kind name id player scale archetype abilities defence_ranks skill_ranks powers "
        "edges twists advancement status others difficulty cash_cents gear resources notes story "
        "homebrew appearance handed_over lineage portrait plans",
        private="private_notes",
        narrow=_without_targets,
    ),
    Power: Fields(
        players="power rank boosts limits suite form paid_by active label note target covers "
        "faded from_archetype id loan"
    ),
    Edge: Fields(players="edge rank from_archetype"),
    Twist: Fields(players="text id"),
    Advance: Fields(players="date scale points note bought id"),
    KeptPlan: Fields(players="name scale traits powers edges twists homebrew id"),
    TraitChange: Fields(players="trait was now"),
    PowerChange: Fields(players="was now namesakes"),
    EdgeChange: Fields(players="edge was now"),
    Gear: Fields(players="name quantity note points pack id"),
    Resource: Fields(players="name current maximum refilled_by id"),
    Other: Fields(players="key name character harm helper", belongs_to_players=True),
    Story: Fields(
        players="real_name real_name_private appearance origin charter contacts journal",
        narrow=_without_private_story,
    ),
    JournalEntry: Fields(players="date title text private id"),
}

_STORED_HIT = "source effect rank piercing features"
# A hero's status is their player's. In an encounter, `without_the_hidden` narrows it.
_STATUS: Declared = {
    status.Status: Fields(
        players="dinged conditions timed shine mook used blocked marks follow_ups markers "
        "enduring forms_off knocked_off fixed_loadout",
        gm="arrivals",
    ),
    status.Timed: Fields(
        players="source until by condition lowers_defences gives amount defence due"
    ),
    status.Use: Fields(players="source on per"),
    status.Blocked: Fields(players="power why"),
    status.StoredHit: Fields(players=_STORED_HIT),
    status.Helper: Fields(players="by power is_object for_villains"),
    status.Arrival: Fields(gm="source name count round"),
    status.Mark: Fields(players=f"{_STORED_HIT} by conditions dinged also_held"),
    status.FollowUp: Fields(players="source does power blow flurry trades target due"),
    status.Trade: Fields(players="source amount"),
    play_state.PlayState: Fields(players="status switches amounts"),
    play_state.Switch: Fields(players="id active faded"),
    play_state.Amount: Fields(players="id current"),
}

_THE_GMS_FILES: Declared = {
    Villain: Fields(
        # The turn order shows a role: Mooks share a turn, and a bystander has none.
        players="kind name role appearance portrait",
        gm="id scale faction tags defences protection initiative cannot_be immune_to "
        "insubstantial skills attacks actions notes",
        private="private_notes",
    ),
    Defences: Fields(gm="evade guard vigor durability nerve"),
    VillainAttack: Fields(
        gm="name source uses when brings "
        "reach bonus rank effect targets flurry piercing unreliable includes_move also_leaves note"
    ),
    OtherAction: Fields(gm="name uses when brings note"),
    Reinforcements: Fields(gm="name count in_rounds"),
    Encounter: Fields(
        players="kind round turn begun delayed combatants log board fog",
        gm="name id brief notes hazards clocks gm_only fight wrapped_up surprised acted",
        private="private_notes",
        owner="left_out",
        stand_ins={"name": "Encounter"},
        narrow=_without_the_hidden,
    ),
    Combatant: Fields(
        players="key name character harm helper side turned square",
        gm="initiative gone hidden prepared_hidden apart squad real_dice from_file with_party "
        "outcome carried_on filed prepared_square off_board",
        # A path names the user and their folders.
        owner="file",
    ),
    Hazard: Fields(gm="name check difficulty condition harm rank note"),
    # `without_the_hidden` cuts a board to what the fog has left. Its picture shows the whole map.
    Board: Fields(players="columns rows walls fences doors zones", gm="picture party_start"),
    Door: Fields(players="line state see_through", gm="prepared"),
    Zone: Fields(players="name corner columns rows colour", gm="hazard when"),
    MapPicture: Fields(gm="name corner columns rows"),
    Fog: Fields(players="rows", gm="prepared"),
    Clock: Fields(gm="name rounds"),
    Logged: Fields(players="round public names kind", gm="text own"),
    # It is for one player, and so not for the players.
    OwnRoll: Fields(gm="who title targets face total working verdict good outcomes note secret"),
    Outcome: Fields(gm="who text"),
    Campaign: Fields(
        players="kind name id scale reeling_goes_down packs", private="notes", owner="last_gift"
    ),
}

_ENTRY = "id name summary description reminder category words icon"
_RANKED = f"{_ENTRY} cost min_rank max_rank bonuses rest_effects play_effect"
_PACKS: Declared = {
    pack.Pack: Fields(
        players="kind id name author pack_version powers boosts limits edges archetypes gear",
        gm="villains",
    ),
    pack.Entry: Fields(players=_ENTRY),
    pack.EdgeRule: Fields(players=_RANKED),
    pack.PowerRule: Fields(
        players=f"{_RANKED} action range duration attack targets check switch properties "
        "while_on at_rank dc last_rung_lasts doubles adds_to_move"
    ),
    pack.ModifierRule: Fields(
        players=f"{_ENTRY} cost per listed_for excludes needs needs_range sets_range no_roll "
        "targets attack_bonus flurry piercing fails_on leaves fades features sets_action "
        "while_on target_must_be reach"
    ),
    pack.Archetype: Fields(
        players=f"{_ENTRY} colour abilities defence_ranks skill_ranks powers edges"
    ),
    effects.Effect: Fields(players="harm affliction"),
    effects.Affliction: Fields(players="resisted_with ladder"),
    effects.Aftermath: Fields(players="condition until"),
    effects.Bonus: Fields(players="to per_rank flat pierceable"),
    effects.RestEffect: Fields(players="rest does per_rank flat condition"),
    effects.PlayEffect: Fields(
        players="does per_rank flat from_rank shine defence traits against conditions result "
        "gives everyone helper harm when"
    ),
    effects.PowerCheck: Fields(players="ability against reads steps"),
    effects.RankNote: Fields(players="rank text"),
    effects.ShownDc: Fields(players="trait per_rank"),
}

FIELDS: Declared = {**COMMON_FIELDS, **_HEROES, **_STATUS, **_THE_GMS_FILES, **_PACKS}
