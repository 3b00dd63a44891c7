"""A hero, laid out."""

from collections.abc import Iterator

from keeper.brightline.build.advancement import advance_text
from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.build.budget import PowerForm, Suite
from keeper.brightline.build.building import as_printed
from keeper.brightline.build.sheet import PowerLine, Sheet, sheet_of
from keeper.brightline.model.catalog import is_homebrew
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Entry
from keeper.brightline.model.status import Status, conditions_of
from keeper.brightline.model.traits import (
    DODGING_DEFENCES,
    REST_NAMES,
    name_of,
    needed_to_hit,
    rulebook,
)
from keeper.brightline.play.checks import power_check
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.text.descriptions import (
    form_text,
    homebrew_notes,
    homebrew_workings,
    power_facts,
)
from keeper.core.icons import FALLBACK
from keeper.core.money import dollars
from keeper.core.total import Total
from keeper.core.words import dotted, number, signed
from keeper.printing.blocks import (
    Block,
    Cell,
    Columns,
    Printout,
    Prose,
    Table,
    Ticks,
    Tile,
    Tiles,
    Track,
    counter,
    filled,
    notes,
    strong,
)
from keeper.printing.brightline.pack_listing import pack_subtitle

HARM_RUNGS = ": Dinged › plus Rattled › plus Reeling › Down"
TABLE_RULES = Table(
    "At the table",
    (0, 1),
    [
        (strong(topic), Cell(rule))
        for topic, rule in {
            "Rolls": "Meet the Difficulty for 1 Step; 5 over is 2; 10 over is 3. "
            "An attack's natural 20 hits and adds 5 to the DC; a 1 misses.",
            "Harm": "d20 + Durability (Mental: Nerve) − Dinged. Short 1–4: Dinged; "
            "5–9: Dinged, Rattled; 10–14: Dinged, Reeling; 15+: Down.",
            "Affliction": "d20 + its defence. Short 1–4: first rung; 5–9: second; 10+: third.",
            "Conditions": "Vulnerable halves Evade and Guard; Defenceless makes them 0. "
            "Impaired −2 and Disabled −5 on checks and attacks.",
            "Rattled": "A move or an action in a turn, not both. Reeling is that, at half speed. "
            "Down is out of the fight.",
            "Shine": "Spend 1 to reroll a failure, adding 10 to a die of 1–10; "
            "or to shake off Rattled or Reeling.",
        }.items()
    ],
    whole=True,
)


def defence_tiles(defences: dict[str, Total], initiative: Total) -> Tiles:
    """Return a tile for each defence and Initiative. Evade and Guard add, say, "hit on 15"."""

    def tile(defence: str, value: int) -> Tile:
        hit_on = f"hit on {number(needed_to_hit(value))}" if defence in DODGING_DEFENCES else ""
        return Tile(name_of(defence), number(value), hit_on)

    tiles = [tile(defence, total.value) for defence, total in defences.items()]
    return Tiles("Defences", [*tiles, Tile("Initiative", signed(initiative.value))])


def ladder_cell(attack: Attack) -> Cell:
    """Return a cell that says what an attack's hit does, with its extras in brackets."""
    also = dotted(
        f"Up to {attack.targets} targets" if attack.targets > 1 else "",
        f"Fails on a d20 up to {attack.fails_on}" if attack.fails_on else "",
        f"+{attack.flurry} rank on a hit by 5" if attack.flurry else "",
        "Ignores Protection" if attack.piercing else "",
    )
    ladder = ladder_text(attack.effect) + (HARM_RUNGS if attack.effect.harm else "")
    return Cell(ladder, after=f"({also})" if also else "")


def attack_row(attack: Attack, after: str = "") -> tuple[Cell, ...]:
    """Return an attack's cells: name and rank, roll to hit, roll to resist, and ladder."""
    name = strong(f"{attack.name} {number(attack.rank.value)}", after)
    return (
        name,
        Cell(attack.to_hit_text),
        Cell(attack.resist_text),
        ladder_cell(attack),
    )


def _aside(line: PowerLine) -> str:
    """Return the note in brackets after an attack's name: its suite, and whether it is homebrew."""
    text = ", ".join(
        filter(None, (line.suite, "homebrew" if is_homebrew(line.built.power.power) else ""))
    )
    return f"({text})" if text else ""


def _attacks_table(sheet: Sheet) -> Table:
    """Return a row for each power that attacks, and then for each basic action."""
    rows = [attack_row(line.attack, _aside(line)) for line in sheet.powers if line.attack]
    return Table("Attacks", (10, 0, 0, 22), [*rows, *map(attack_row, sheet.basic_actions)])


def skills_table(sheet: Sheet) -> Table:
    """Return every skill with its ability and bonus, in bold if it has bought ranks."""
    rows = [
        (
            Cell(name_of(skill), "strong" if skill in sheet.hero.skill_ranks else ""),
            Cell(name_of(rulebook().skills[skill].ability), "muted"),
            strong(signed(total.value)),
        )
        for skill, total in sheet.skills.items()
    ]
    return Table("Skills", (1, 0, 0), rows, right=(1, 2), in_a_line=True)


def to_play(sheet: Sheet, at: int, faded: int) -> Iterator[str]:
    """Yield the check, homebrew workings and reminder (perhaps "") of the power at index `at`.

    If it has lost `faded` ranks, end with a line such as "Faded to rank 6 until a rest".
    """
    built = sheet.built[at]
    if check := built.rule.check:
        bonus = signed(power_check(fighter_of(sheet.hero), at, 0).modifiers.value)
        yield f"{bonus} against 10 + {check.against or 'a number'}"
    yield from homebrew_workings(built.power.power, built.rule)
    yield built.rule.reminder
    if built.cut:
        yield f"Cut from rank {built.power.rank} by the caps"
    if faded:
        yield f"Faded to rank {max(0, built.rested_rank - faded)} until a rest"


def _power_text(line: PowerLine, playing: str, full: bool) -> str:
    """Describe a power, ending with `playing`. With `full`, add its rules and how it is costed."""
    built, power = line.built, line.built.power
    when = "Already counted" if line.active else "When on"
    what = f"{when}: {line.adds}" if line.adds else ""
    text = dotted(
        "Homebrew" if is_homebrew(power.power) else "",
        built.rule.name if power.label else "",
        what,
        power.note,
        built.gives or ("" if full or what or power.note else built.rule.summary),
        "For this scene" if power.paid_by == "scene" else "",
        playing,
    )
    if full:
        text = "\n".join(
            filter(None, (text, built.rule.description, power_facts(line), built.cost.explained))
        )
    return text


def _power_row(line: PowerLine, playing: str, full: bool) -> tuple[Cell, ...]:
    """Return a power's cells: its name and rank, its description, and its cost.

    The cost is in brackets if a suite or something else pays it. `playing` ends the description.
    """
    built, power = line.built, line.built.power
    text = _power_text(line, playing, full)
    cost = (
        Cell(f"({built.cost.points})", "muted")
        if line.suite or power.paid_by
        else Cell(str(built.cost.points))
    )
    name = Cell(
        f"{built.name} {built.rested_rank}",
        "strong",
        indent=bool(line.suite or power.form_key),
        icon=built.rule.icon or FALLBACK,
    )
    return (
        name,
        Cell(text, after=f"({line.modifier_names})" if built.modifiers and not full else ""),
        cost,
    )


def _suite_row(suite: Suite) -> tuple[Cell, ...]:
    about = Cell("One active at a time", "muted")
    return strong(f"{suite.name} suite"), about, Cell(str(suite.cost.value))


def _form_row(sheet: Sheet, form: PowerForm) -> tuple[Cell, ...]:
    """Return the row that heads a form's or a loadout's powers, and says whether it is on."""
    name = f"{form.name} {'loadout' if form.cost else 'form'}"
    return (
        strong(name, "(on)" if sheet.is_on(form) else "(off)"),
        Cell(form_text(sheet, form)),
        Cell(),
    )


def _powers(sheet: Sheet, today: Hero, full: bool) -> Table:
    """Return the table of powers. `today` is the hero before resting, for what has faded."""
    # In the sheet's order, with each suite and form where its first member is.
    groups: dict[object, list[tuple[Cell, ...]]] = {}
    for at, (line, power) in enumerate(zip(sheet.powers, today.powers, strict=True)):
        suite, form = sheet.suites.get(power.suite_key), sheet.forms.get(power.form_key)
        key: object = at
        if form:
            key = ("form", power.form_key)
            groups.setdefault(key, [_form_row(sheet, form)])
        if suite:
            key = ("suite", power.suite_key)
            groups.setdefault(key, [_suite_row(suite)])
        row = _power_row(line, dotted(*to_play(sheet, at, power.faded)), full)
        groups.setdefault(key, []).append(row)
    rows = [row for each in groups.values() for row in each]
    return Table("Powers", (2, 7 if full else 5, 0), rows, right=(2,), unit="cost")


def about_entry(ref: str, rule: Entry, words: str) -> str:
    """Return `words`, or else the entry's summary, followed by any notes on homebrew."""
    return dotted(*dict.fromkeys([words or rule.summary, *homebrew_notes(ref, rule)]))


def _modifiers(sheet: Sheet, full: bool) -> Table:
    """Return a table of the Boosts and Limits that the hero's powers use, each once."""
    used = {(m.side, m.ref): m for power in sheet.built for m in power.modifiers}.values()
    rows = [
        (
            strong(m.title),
            Cell(about_entry(m.ref, m.rule, m.rule.description if full else "")),
            Cell(m.price_text, "muted"),
        )
        for m in used
    ]
    return Table("Boosts and Limits", (20, 64 if full else 44, 0), rows, right=(2,))


def _edges_table(sheet: Sheet, full: bool) -> Table:
    """Return each Edge with what it does and its cost. `full` gives its whole description."""
    rows = [
        (
            strong(f"{line.title} {line.edge.rank}" if line.rule.max_rank > 1 else line.title),
            Cell(
                about_entry(
                    line.edge.edge, line.rule, (line.rule.description if full else "") or line.adds
                )
            ),
            Cell(str(line.cost)),
        )
        for line in sheet.edges
    ]
    return Table("Edges", (2, 7 if full else 5, 0), rows, right=(2,), unit="cost")


def _bought_ranks(hero: Hero) -> Table:
    """Return a table of the ranks bought in defences and skills."""
    rows = [
        (strong(title), Cell(dotted(*(f"{name_of(key)} {count}" for key, count in ranks.items()))))
        for title, ranks in (("Defences", hero.defence_ranks), ("Skills", hero.skill_ranks))
        if ranks
    ]
    return Table("Bought ranks", (1, 6), rows)


def _belongings(hero: Hero) -> Table:
    """Return a table of the hero's cash, gear and resources."""
    rows = [(strong("Cash"), Cell(dollars(hero.cash_cents)))]
    for gear in hero.gear:
        count = "" if gear.quantity == 1 else f"× {gear.quantity}"
        rows.append(
            (strong(gear.name, count), Cell(gear.note, after="(homebrew)" if gear.pack else ""))
        )
    for each in hero.resources:
        refill = f"({REST_NAMES[each.refilled_by]})" if each.refilled_by else ""
        rows.append((strong(each.name), Cell(f"{each.current} of {each.maximum}", after=refill)))
    return Table("Gear", (1, 1), rows)


def _twists_table(hero: Hero) -> Table:
    return Table("Twists", (1,), [(Cell(each.text),) for each in hero.twists if each.text])


def reference_blocks(sheet: Sheet) -> list[Table | Prose]:
    """Return the blocks that are read in play but never rolled, such as Edges, gear and notes."""
    hero = sheet.hero
    tables = (
        _edges_table(sheet, False),
        _modifiers(sheet, False),
        _twists_table(hero),
        _belongings(hero),
    )
    return [*filled(tables), *notes(hero.notes, hero.private_notes), TABLE_RULES]


def _for_the_gm(sheet: Sheet) -> list[Block]:
    """Return the blocks for checking a build: points, caps, advancement, homebrew and advice."""
    ledger = [(Cell(line.label), strong(number(line.points))) for line in sheet.ledger.lines]
    caps = [
        (Cell(cap.label), Cell(cap.standing, "muted"), strong(f"{number(cap.value)} / {cap.limit}"))
        for cap in sheet.caps.five
    ]
    return [
        Table("Points", (1, 0), ledger, right=(1,)),
        Table("Caps", (1, 0, 0), caps, right=(1, 2)),
        Table(
            "Advancement",
            (0, 1),
            [(Cell(e.date, "muted"), Cell(advance_text(e))) for e in sheet.hero.advancement],
        ),
        Table(
            "Homebrew",
            (1,),
            [(Cell(pack.name, after=pack_subtitle(pack)),) for pack in sheet.hero.homebrew],
        ),
        Prose("Advice", "\n".join(sheet.advice)),
    ]


def condition_ticks(status: Status, title: str = "Conditions") -> Ticks:
    """Return a box for each condition but Dinged, ticked if it is held."""
    held = conditions_of(status)
    rules = rulebook().conditions.items()
    return Ticks(
        title, [Track(rule.name, int(key in held)) for key, rule in rules if key != "dinged"]
    )


def hero_printout(hero: Hero, *, full: bool = False, resting: bool = True) -> Printout:
    """Lay out a hero's sheet. `full` adds what a GM needs to check the build.

    With `resting` the numbers ignore conditions, since a pencil can change only the boxes.
    """
    sheet = sheet_of(as_printed(hero) if resting else hero)
    bought: list[Block] = [
        _powers(sheet, hero, full),
        _modifiers(sheet, full),
        _edges_table(sheet, full),
    ]
    left: list[Block] = [skills_table(sheet), _belongings(hero)]
    right = [*(_for_the_gm(sheet) if full else bought), _twists_table(hero)]
    abilities = [Tile(name_of(key), number(total.value)) for key, total in sheet.abilities.items()]
    blocks = [
        Prose("Against the rules:", " ".join(sheet.problems), boxed=True),
        condition_ticks(
            hero.status, "Conditions" + (", not counted in the numbers" if resting else "")
        ),
        Tiles("Abilities", abilities),
        defence_tiles(sheet.defences, sheet.initiative),
        _attacks_table(sheet),
        Columns(filled(left), filled(right), 31),
        *([_bought_ranks(hero), *bought] if full else []),
        *notes(hero.notes, hero.private_notes),
        *([TABLE_RULES] if resting else []),
    ]
    tracks = [counter("Shine", hero.status.shine), counter("Dinged", hero.status.dinged)]
    subtitle = dotted(sheet.subtitle, "Mook" if hero.status.mook else "")
    return Printout(
        hero.name,
        subtitle,
        filled(blocks),
        tracks,
        hero.portrait,
        colour=hero.badge.colour,
        icon=hero.badge.emblem,
    )
