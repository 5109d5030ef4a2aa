"""The bestiary describes every kind of enemy from its data, so a pack's pages are true too."""

from collections.abc import Iterator, Mapping

from rhythm_dungeon.engine.basics.rhythm import ACT, Rhythm
from rhythm_dungeon.engine.basics.tiles import StepShape
from rhythm_dungeon.engine.definitions.action import AttackDefinition, BlowSettings
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.rules import NORMAL, Difficulty, Rules
from rhythm_dungeon.storage.progress import EnemyCounts
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.menus.menu import Menu, MenuItem
from rhythm_dungeon.ui.menus.pages import FACE_SIZE, MenuPage, face_of
from rhythm_dungeon.ui.menus.panel import LINE, MARGIN, Panel, draw_portrait_box
from rhythm_dungeon.ui.notices import readable_name

_MAX_NAMED_ATTACKS = 2

_COLUMNS, _CELL = 5, FACE_SIZE + 3
_TOP, _PORTRAIT_SIZE = 31, 62
_GRID_WIDTH = _COLUMNS * _CELL + 8
_NOT_MET_TEXT = "You have not met this one yet."
_BAR_BEATS = 4
_BEAT_CELL = 6
_SHAPE_ADVICE = {
    StepShape.DIAGONAL: "It steps diagonally, and strikes from a corner too.",
    StepShape.KING: "It steps diagonally as well as straight.",
    StepShape.KNIGHT: "It jumps like a chess knight, even over walls.",
}


def belongs_in_bestiary(kind: EnemyDefinition) -> bool:
    """Returns whether a kind belongs in the bestiary, unlike a harmless, worthless dummy."""
    return bool(kind.points or kind.contact or _attacks(kind))


def _chase_rhythm(kind: EnemyDefinition) -> Rhythm:
    """Returns the rhythm to which a kind steps once it has noticed the player."""
    pursuit = next((name for name, each in kind.actions.items() if each.type == "pursue"), None)
    return kind.step_timings.get(pursuit, kind.timing)


def pace_of(kind: EnemyDefinition) -> str:
    if kind.movement == "static":
        return "Stays put"
    verb, rhythm = "Flies" if kind.flies else "Steps", _chase_rhythm(kind)
    if not rhythm.is_regular:
        return f"{verb} on {rhythm.pattern.count(ACT)} of {len(rhythm.pattern)} beats"
    return f"{verb} every {f'{rhythm.period_beats} beats' if rhythm.rests else 'beat'}"


def step_beats_of(kind: EnemyDefinition) -> list[bool]:
    """Returns whether a kind steps on each beat from a downbeat, for a bar or a whole rhythm."""
    rhythm = _chase_rhythm(kind).filling(_BAR_BEATS)
    return [rhythm.acts_on(beat) for beat in range(len(rhythm.pattern))]


def attacks_of(kind: EnemyDefinition, difficulty: Difficulty) -> list[tuple[str, str]]:
    """Returns the name of each of a kind's attacks, with what it does on a difficulty."""
    attacks = [
        (readable_name(name), _describe_attack(attack, difficulty))
        for name, attack in _attacks(kind).items()
    ]
    return attacks + ([("Touch", _describe_blow(kind.contact))] if kind.contact else [])


def tactics_against(kind: EnemyDefinition) -> Iterator[str]:
    """Yields sentences of advice on how to beat a kind of enemy."""
    attacks = _attacks(kind)
    if not (attacks or kind.contact):
        yield "It never strikes back."
    else:
        if any(attack.recovery_beats for attack in attacks.values()):
            yield _when_to_strike(attacks)
        if kind.contact and kind.contact.timing.rests:
            yield _when_it_pulses(kind.contact.timing)
        yield _when_to_guard(kind)
    if kind.movement != "static" and kind.steps in _SHAPE_ADVICE:
        yield _SHAPE_ADVICE[kind.steps]
    if any(each.type == "guard" for each in kind.interceptors):
        yield "It guards its front, so strike its flank."
    if kind.evade_beats:
        yield "While blurred, it slips a plain strike."
    if kind.disarmable:
        yield "A parry disarms it; a stagger may."
    if kind.accepts:
        yield f"A {' or a '.join(kind.accepts)} works on it."
    if kind.immune:
        yield f"It is immune to {' and '.join(kind.immune).replace('_', ' ')}."


def _when_to_strike(attacks: Mapping[str, AttackDefinition]) -> str:
    name = max(attacks, key=lambda name: attacks[name].recovery_beats)
    beats = attacks[name].recovery_beats
    after = f"its {readable_name(name)} attack" if len(attacks) > 1 else "it attacks"
    return f"After {after}, you have {beats} {'beats' if beats > 1 else 'beat'} to strike."


def _when_it_pulses(rhythm: Rhythm) -> str:
    if _BAR_BEATS % len(rhythm.pattern):
        return f"Its touch hurts on {rhythm.pattern.count(ACT)} of {len(rhythm.pattern)} beats."
    *first, last = (str(beat + 1) for beat in range(_BAR_BEATS) if rhythm.acts_on(beat))
    beats = f"beats {', '.join(first)} and {last}" if first else f"beat {last}"
    return f"Its touch hurts on {beats} of {_BAR_BEATS}."


def _when_to_guard(kind: EnemyDefinition) -> str:
    blockable = {readable_name(name): _is_blockable(each) for name, each in _attacks(kind).items()}
    if kind.contact:
        blockable["Touch"] = not kind.contact.unblockable
    to_dodge = [name for name in blockable if not blockable[name]]
    if not to_dodge:
        return "You can guard against it."
    if len(to_dodge) == len(blockable):
        return "Guarding is no use, so step away."
    if len(to_dodge) > _MAX_NAMED_ATTACKS:
        return "Step away: a guard often fails."
    return f"Step away from its {' and '.join(to_dodge)}: a guard fails."


def _is_blockable(attack: AttackDefinition) -> bool:
    return not attack.unblockable and all(map(_is_blockable, attack.follow_ups))


def _attacks(kind: EnemyDefinition) -> dict[str, AttackDefinition]:
    return {name: attack for name, action in kind.actions.items() if (attack := action.own_attack)}


def _describe_attack(attack: AttackDefinition, difficulty: Difficulty) -> str:
    return _describe_blow(attack, f"wind-up {difficulty.windup_beats(attack)}")


def _describe_blow(attack: BlowSettings, timing: str = "") -> str:
    harm = f"{attack.damage} damage" if attack.damage else ""
    harm = ", ".join(filter(None, (harm, (attack.status or "").replace("_", " "))))
    parts = (harm, timing, "unblockable" if attack.unblockable else "")
    return ", ".join(filter(None, parts))


class BestiaryPage(MenuPage):
    """The page shows a grid of faces, beside all that is known of the selected enemy."""

    def __init__(self, rules: Rules, met: Mapping[str, EnemyCounts], art: Art) -> None:
        self._difficulty = rules.difficulties.get(NORMAL) or Difficulty()
        enemies = [
            (name, kind) for name, kind in rules.enemies.items() if belongs_in_bestiary(kind)
        ]
        by_strength = sorted(enemies, key=lambda each: (each[1].points, each[1].health))
        items = [MenuItem(name, self._turn_page) for name, _ in by_strength]
        super().__init__(Menu(lambda: items, _COLUMNS))
        self._kinds, self._met, self._art = by_strength, met, art
        self._page, self._attack_pages = 0, 1
        """Page 0 has the tactics, and the attacks take as many more as they need."""
        self.menu.row = next((n for n, (name, _) in enumerate(by_strength) if name in met), 0)

    def fill_in(self, panel: Panel) -> None:
        panel.heading("Bestiary")
        for place, _, box in self.menu.lay_out(
            panel, (MARGIN, _TOP, _GRID_WIDTH, 6 * _CELL), _CELL
        ):
            self._draw_face(panel, place, box)
        name, kind = self._kinds[self.menu.row]
        left, known = MARGIN + _GRID_WIDTH + 4, name in self._met
        width, below = panel.width - MARGIN - 2 - left, _TOP + _PORTRAIT_SIZE + 3
        portrait = self._art.portrait(kind.sprite, panel.motion.step)
        light = palette.faded(palette.PURPLE, 1 if known else 0.3)
        draw_portrait_box(
            panel, (left, _TOP, _PORTRAIT_SIZE, _PORTRAIT_SIZE), portrait, light, known
        )
        if known and kind.movement != "static":
            _draw_rhythm(panel, kind, (left + 3, _TOP + _PORTRAIT_SIZE - 9, _PORTRAIT_SIZE - 6, 5))
        self._draw_figures(panel, name, kind, left + _PORTRAIT_SIZE + 9, width - _PORTRAIT_SIZE - 9)
        box = (left, below, width, panel.foot - 5 - below)
        if not known:
            panel.paragraph(_NOT_MET_TEXT, (left, below + 36, width, LINE), palette.MIST)
        elif self._page:
            self._attack_pages = _draw_attacks(panel, kind, self._difficulty, box, self._page)
        else:
            _draw_tactics(panel, kind, box)
        count = f"Met {sum(name in self._met for name, _ in self._kinds)} of {len(self._kinds)}"
        onward = "more attacks" if self._page < self._attack_pages else "how to beat it"
        turn = f"{{confirm}}: {onward if self._page else 'its attacks'}   "
        panel.keys(f"{count}   {turn if known else ''}{{back}}: back")

    def _turn_page(self) -> None:
        self._page = self._page + 1 if self._page < self._attack_pages else 0

    def _draw_face(self, panel: Panel, place: int, box: Box) -> None:
        (name, kind), (left, top, *_) = self._kinds[place], box
        selected = place == self.menu.row
        panel.stretch("bar" if selected else "card", (left, top, FACE_SIZE + 2, FACE_SIZE + 2))
        portrait, known = self._art.portrait(kind.sprite), name in self._met
        face = face_of(portrait) if known else portrait  # A large one's face has no outline.
        hop = round(2 * panel.motion.bounce) if selected else 0
        box = (left + 1, top + 1 - hop, FACE_SIZE, FACE_SIZE)
        panel.put(face, box, palette.WHITE if known else palette.NIGHT, wash=not known)

    def _draw_figures(
        self, panel: Panel, name: str, kind: EnemyDefinition, left: int, width: int
    ) -> None:
        met = self._met.get(name)
        title = kind.title if met else "???"
        panel.write(title, left, _TOP - 1, palette.GOLD, room=width)
        figures = {
            "Health": str(kind.health),
            "Pace": pace_of(kind),
            "Seen": f"{met.seen if met else 0:,}",
            "Beaten": f"{met.beaten if met else 0:,}",
        }
        shown = ((label, value if met else "?") for label, value in figures.items())
        panel.figures(shown, (left, _TOP + 14, width - 2, LINE))


def _draw_rhythm(panel: Panel, kind: EnemyDefinition, box: Box) -> None:
    """Draws a cell for each beat, which is tall where the kind steps and flat where it rests."""
    left, top, width, height = box
    beats = step_beats_of(kind)[: int(width // 2)]
    cell = min(_BEAT_CELL, width // len(beats))
    left += (width - cell * len(beats) + 1) // 2
    panel.fill((left - 1, top - 1, cell * len(beats) + 1, height + 2), palette.INK)
    for at, steps in enumerate(beats):
        tall = height if steps else 1
        colour = palette.GOLD if steps else palette.MIST
        panel.fill((left + at * cell, top + height - tall, cell - 1, tall), colour)


def _draw_tactics(panel: Panel, kind: EnemyDefinition, box: Box) -> None:
    left, top, width, height = box
    end = panel.paragraph(kind.description, (left, top, width, 3 * LINE), palette.CREAM, anchor=0)
    panel.write("How to beat it", left, end + 3, palette.GOLD)
    below = end + 3 + LINE
    tactics = " ".join(tactics_against(kind))
    panel.paragraph(tactics, (left, below, width, top + height - below), anchor=0)


def _draw_attacks(
    panel: Panel, kind: EnemyDefinition, difficulty: Difficulty, box: Box, page: int
) -> int:
    """Draws a page of a kind's attacks, counted from 1, and returns how many pages they take."""
    left, top, width, height = box
    attacks, rows = attacks_of(kind, difficulty), int(height // LINE) - 1
    pages = max(1, -(-len(attacks) // rows))
    first = (min(page, pages) - 1) * rows
    panel.write("Attacks, on Normal" if attacks else "It has no attacks", left, top, palette.GOLD)
    panel.figures(attacks[first : first + rows], (left + 3, top + LINE + 1, width - 5, LINE))
    return pages
