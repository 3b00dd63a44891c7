"""A hero, laid out."""

from keeper.brightline.build.advancement import advance_text
from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.build.building import as_printed
from keeper.brightline.build.sheet import EdgeLine, Sheet, sheet_of
from keeper.brightline.model.catalog import is_homebrew
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Entry, ModifierRule
from keeper.brightline.model.status import Status, conditions_of
from keeper.brightline.model.traits import (
    DODGING_DEFENCES,
    REST_NAMES,
    name_of,
    needed_to_hit,
    rulebook,
)
from keeper.brightline.text.descriptions import (
    homebrew_notes,
    workings,
)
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
    stars,
    strong,
    with_badge,
)
from keeper.printing.brightline.hero_powers import attacks_in_order, powers_table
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
            "Down is out of the fight. Each switches sustained powers off, unless from Tiring.",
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


def _aside(sheet: Sheet, attack: Attack) -> str:
    """Return the note in brackets after an attack's name: where it is from, and if it is lost."""
    if attack.power is None:
        return ""
    line = sheet.powers[attack.power]
    power = line.built.power
    form = sheet.forms.get(power.form_key)
    parts = (
        form.name if form else "",
        line.suite,
        "homebrew" if is_homebrew(power.power) else "",
        "lost" if line.blocked == "lost" else "",
    )
    text = ", ".join(filter(None, parts))
    return f"({text})" if text else ""


def _attacks_table(sheet: Sheet) -> Table:
    """Return a row for each attack, best first."""
    rows = [attack_row(each, _aside(sheet, each)) for each in attacks_in_order(sheet)]
    return Table("Attacks", (11, 0, 0, 21), rows)


def skills_table(sheet: Sheet, *, blank: bool = False) -> Table:
    """Return every skill with its ability and bonus, in bold if it has bought ranks.

    With `blank`, there is room to write each bonus.
    """
    rows = [
        (
            Cell(name_of(skill), "strong" if skill in sheet.hero.skill_ranks else ""),
            Cell(name_of(rulebook().skills[skill].ability), "muted"),
            Cell() if blank else strong(signed(total.value)),
        )
        for skill, total in sheet.skills.items()
    ]
    return Table("Skills", (4, 2, 1) if blank else (1, 0, 0), rows, right=(1, 2), in_a_line=True)


def about_entry(ref: str, rule: Entry, words: str) -> str:
    """Return `words`, or else the entry's summary, followed by any notes on homebrew."""
    return dotted(*dict.fromkeys([words or rule.summary, *homebrew_notes(ref, rule)]))


def _about_counted(ref: str, rule: Entry, adds: str, description: str) -> str:
    """Say that what an entry `adds` is in the printed totals, so that nobody adds it again."""
    rest = dict.fromkeys([description, *homebrew_notes(ref, rule)])
    return dotted(f"Already counted: {adds}", *(each for each in rest if each != adds))


def about_modifier(ref: str, rule: ModifierRule, *, full: bool = False) -> str:
    """Say what a Boost or a Limit does. `full` gives its whole description."""
    words = rule.description if full else ""
    if rule.attack_bonus:
        words = words or (rule.summary if is_homebrew(ref) else "")
        return _about_counted(ref, rule, f"{signed(rule.attack_bonus)} to hit", words)
    if rule.leaves and not (words or is_homebrew(ref)):
        # Its summary doesn't say how long the condition lasts.
        words = dotted(*workings(rule))
    return about_entry(ref, rule, words)


def _about_edge(line: EdgeLine, *, full: bool) -> str:
    """Say what an Edge does. `full` gives its whole description."""
    words = line.rule.description if full else ""
    if line.adds:
        return _about_counted(line.edge.edge, line.rule, line.adds, words)
    return about_entry(line.edge.edge, line.rule, words)


def modifiers_table(sheet: Sheet, full: bool) -> Table:
    """Return a table of the Boosts and Limits that the hero's powers use, each once."""
    used = {(m.side, m.ref): m for power in sheet.built for m in power.modifiers}.values()
    rows = [
        (
            strong(m.title),
            Cell(about_modifier(m.ref, m.rule, full=full)),
            Cell(m.price_text, "muted"),
        )
        for m in used
    ]
    return Table("Boosts and Limits", (20, 64 if full else 44, 0), rows, right=(2,))


def edges_table(sheet: Sheet, full: bool) -> Table:
    """Return each Edge with what it does and its cost. `full` gives its whole description."""
    rows = [
        (
            strong(f"{line.title} {line.edge.rank}" if line.rule.max_rank > 1 else line.title),
            Cell(_about_edge(line, full=full)),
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


def twists_table(hero: Hero) -> Table:
    return Table("Twists", (1,), [(Cell(each.text),) for each in hero.twists if each.text])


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
        powers_table(sheet, hero, full),
        modifiers_table(sheet, full),
        edges_table(sheet, full),
    ]
    left: list[Block] = [skills_table(sheet), _belongings(hero)]
    right = [*(_for_the_gm(sheet) if full else bought), twists_table(hero)]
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
    tracks = [stars("Shine", hero.status.shine), counter("Dinged", hero.status.dinged)]
    subtitle = dotted(sheet.subtitle, "Mook" if hero.status.mook else "")
    printout = Printout(hero.name, subtitle, filled(blocks), tracks)
    return with_badge(printout, hero.badge, hero.portrait)
