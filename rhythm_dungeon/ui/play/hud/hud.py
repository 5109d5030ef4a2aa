"""The HUD is all that is drawn over a level, including signs, cards and hints."""

import math
from dataclasses import replace
from itertools import product

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Body, Frame, Player
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.conductor import Conductor, Steppable
from rhythm_dungeon.picture.level_art import ware_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import TileRect
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.drawing.text import fit_text, replace_unprintable
from rhythm_dungeon.ui.drawing.widgets import draw_frame
from rhythm_dungeon.ui.input.controls import SKILL_CONTROLS
from rhythm_dungeon.ui.input.prompts import cap_pixels, draw_cap, expand_prompt, lay_out_caption
from rhythm_dungeon.ui.notices import truncate_start
from rhythm_dungeon.ui.play.hud import status
from rhythm_dungeon.ui.play.hud.layout import GAP, LEFT_HEIGHT, Layout
from rhythm_dungeon.ui.play.hud.minimap import Minimap
from rhythm_dungeon.ui.play.hud.status import BAR_WIDTH
from rhythm_dungeon.ui.play.item_labels import (
    item_label,
    nearest_item,
    offered_skill_labels,
    pick_up_note,
    pick_up_prompt,
)
from rhythm_dungeon.ui.play.scenery import AreaCache

# MERGED notes: What signs say, and other words for the player.

_READING_STEPS = 3
_LINGERING_STEPS = 7
_MOST_SIGN_LETTERS = 300
_MOST_SIGN_LINES = 10
_MOST_LARGE_LINES = 2
_TRIAL_KEYS_SIZE = (94, 46)
_IN_READING = [
    (dx, dy)
    for steps in range(_READING_STEPS + 1)
    for dx, dy in product(range(-steps, steps + 1), repeat=2)
    if abs(dx) + abs(dy) == steps
]
"""From the hero, nearest first."""


class Signs:
    """A sign stays up for some steps, as a player on the beat cannot stop to read it."""

    def __init__(self, level: Level) -> None:
        signs = (thing for thing in level.things if thing.role is Role.SIGN and thing.text.strip())
        self._signs = {sign.tile: sign for sign in signs}
        self._reading: Thing | None = None

    def read_from(self, tile: Tile) -> str:
        near = (self._signs.get((tile[0] + dx, tile[1] + dy)) for dx, dy in _IN_READING)
        sign = next(filter(None, near), self._reading)
        lingers = sign is not None and steps_to(sign.tile, 1, tile) <= _LINGERING_STEPS
        self._reading = sign if lingers else None
        return self._reading.text[:_MOST_SIGN_LETTERS].strip() if self._reading else ""

    def draw(self, hud: Layout, player: Player) -> None:
        if text := self.read_from(player.tile):
            _draw_sign(hud, "\n".join(text.splitlines()[:_MOST_SIGN_LINES]))


def draw_keys(hud: Layout, words: str, bottom: float) -> None:
    """A reminder, in the middle of the window's width. Names in braces are drawn as keys."""
    zoom = hud.small_zoom
    keys = lay_out_caption(words, hud.bindings, zoom, hud.width)
    width, height = keys.width + 14 * zoom, keys.height + 7 * zoom
    top = bottom - height - 2 * zoom
    draw_frame(hud.canvas, ((hud.width - width) // 2, top, width, height), zoom)
    keys.draw(hud.canvas, hud.width // 2, top + 4 * zoom, palette.MIST)


def trial_keys_pixels(hud: Layout) -> int:
    """Their height."""
    return (_TRIAL_KEYS_SIZE[1] + GAP) * _trial_keys_zoom(hud)


def draw_trial_keys(hud: Layout, frame: Frame, zones: int) -> None:
    if not (zoom := _trial_keys_zoom(hud)):
        return
    god, jump = (
        "on" if frame.god else "off",
        f"1-{min(zones, 9)}: zones" if zones > 1 else "1: zone",
    )
    lines = (jump, f"F3: god mode {god}", f"F4: {frame.difficulty}")
    top = hud.height - trial_keys_pixels(hud)
    width, height = _TRIAL_KEYS_SIZE
    draw_frame(hud.canvas, (GAP * zoom, top, width * zoom, height * zoom), zoom)
    for row, line in enumerate(lines):
        at = (8 * zoom, top + (5 + 12 * row) * zoom)
        hud.canvas.text.write(line, at, zoom, palette.MIST, anchor=0)


def _trial_keys_zoom(hud: Layout) -> int:
    """At which they fit beside the beat bar. It is 0 if they do not."""
    room = (hud.width - BAR_WIDTH * hud.zoom) // 2
    return min(hud.small_zoom, room // (GAP + _TRIAL_KEYS_SIZE[0]))


def _draw_sign(hud: Layout, text: str) -> None:
    """A few words are set large, to be read at a glance."""
    pad = 5 * hud.zoom
    words = lay_out_caption(text, hud.bindings, hud.text_zoom, hud.between_corners - 2 * pad)
    if len(words.lines) > _MOST_LARGE_LINES:
        words = lay_out_caption(text, hud.bindings, hud.small_zoom, hud.between_corners - 2 * pad)
    width, top = min(words.width + 4 * pad, hud.between_corners), 3 * hud.zoom
    box = ((hud.width - width) // 2, top, width, words.height + 2 * pad - hud.zoom)
    draw_frame(hud.canvas, box, hud.zoom)
    words.draw(hud.canvas, hud.width // 2, top + pad, palette.CREAM)


# MERGED reloads: What came of the author's last save.

_SHOWN_SECONDS = 2.0
_MOST_PROBLEMS = 3
_MOST_RELOAD_LETTERS = 220


class ReloadNote:
    """An error stays up until a save mends it."""

    def __init__(self) -> None:
        self._problems: tuple[str, ...] = ()
        self._reloaded_at = -math.inf
        self.top = math.inf
        """Of the error, in window pixels, as it was last drawn."""

    def reloaded(self, now: float) -> None:
        self._problems, self._reloaded_at = (), now

    def failed(self, error: InputError) -> None:
        self._problems = error.problems

    def draw(self, hud: Layout, now: float) -> None:
        self.top = math.inf
        if self._problems:
            self._draw_problems(hud)
        elif now - self._reloaded_at < _SHOWN_SECONDS:
            at = (hud.width / 2, hud.bar_y - 26 * hud.zoom)
            hud.canvas.text.write("Reloaded", at, hud.small_zoom, palette.GREEN)

    def _draw_problems(self, hud: Layout) -> None:
        lines = [
            truncate_start(problem, _MOST_RELOAD_LETTERS)
            for problem in self._problems[:_MOST_PROBLEMS]
        ]
        if more := len(self._problems) - len(lines):
            lines.append(f"...and {more} more, in the terminal")
        text, zoom, pad = "\n".join(lines), hud.small_zoom, 4 * hud.zoom
        wrap, heading_pixels = hud.width - 4 * pad, 14 * zoom
        height = hud.canvas.text.measure(text, zoom, wrap)[1] + heading_pixels + 2 * pad
        top, middle = hud.height - height, hud.width / 2
        self.top = top
        hud.canvas.fill((0, top, hud.width, height), faded(palette.INK, 0.96))
        hud.canvas.fill((0, top, hud.width, hud.zoom), palette.RED)
        heading = "Not reloaded: this is still the last good level"
        hud.canvas.text.write(heading, (middle, top + pad), zoom, palette.RED)
        at = (middle, top + pad + heading_pixels)
        hud.canvas.text.write(text, at, zoom, palette.CREAM, wrap_pixels=wrap)


# MERGED boss_bar:

_MOST_STEPS = 18
_MAX_BOSS_BAR_WIDTH = 170


def boss_at_hand(frame: Frame) -> Body | None:
    bosses = (b for b in frame.awake if b.traits.boss and b.awareness is Awareness.ALERT)
    near = (b for b in bosses if steps_to(b.tile, b.size, frame.player.tile) <= _MOST_STEPS)
    return next(near, None)


def draw_boss_bar(hud: Layout, boss: Body) -> None:
    """It takes the place of a sign."""
    zoom, small = hud.zoom, hud.small_zoom
    width = min(_MAX_BOSS_BAR_WIDTH, hud.between_corners // zoom)
    left, line = (hud.width / zoom - width) / 2, 12 * small / zoom
    colour = palette.RED if boss.phase == 1 else palette.ORANGE
    hud.frame((left, GAP, width, line + 14), colour)
    hud.gauge((left + 5, GAP + line + 4, width - 10, 5), boss.health / boss.full_health, colour)
    words = fit_text(boss.traits.title, small, (width - 10) * zoom)
    hud.canvas.text.write(words, (hud.width / 2, (GAP + 3) * zoom), small, palette.CREAM)


# MERGED cards: The ware at hand, and the skills that wait to be chosen.

_MOST_LETTERS = 200
_MOST_WIDTH = 280
_OFFER_TOP = LEFT_HEIGHT + GAP
_NAME_WIDTH = 60


def draw_ware_card(hud: Layout, thing: Thing, player: Player, rules: Rules) -> None:
    """At the very top, like a sign."""
    zoom, small, pad = hud.zoom, hud.small_zoom, 6 * hud.zoom
    label, width = item_label(thing.item, rules), min(hud.between_corners, _MOST_WIDTH * small)
    room, middle, top = width - 2 * pad, hud.width // 2, 3 * zoom
    description = replace_unprintable(label.description[:_MOST_LETTERS])
    described = hud.canvas.text.measure(description, small, room)[1] + small if description else 0
    notes = (pick_up_note(thing.item, player, rules), pick_up_prompt(thing, player, rules))
    note = lay_out_caption(".   ".join(filter(None, notes)), hud.bindings, small, room)
    height = 26 * zoom + described + note.height * any(notes)
    trim = palette.GOLD if thing.role is Role.SHOP else palette.STONE
    draw_frame(hud.canvas, (middle - width // 2, top, width, height), zoom, trim)
    _draw_heading(hud, thing, label.name, player.gold, (middle - room // 2, top + 12 * zoom, room))
    top += 21 * zoom
    if description:
        hud.canvas.text.write(description, (middle, top), small, wrap_pixels=room)
    note.draw(hud.canvas, middle, top + described, palette.CYAN)


def draw_offer(hud: Layout, player: Player, rules: Rules) -> None:
    """Small and at the edge, as there is a fight on."""
    zoom, small, labels = hud.zoom, hud.small_zoom, offered_skill_labels(player, rules)
    keys = [expand_prompt(f"{{{control}}}", hud.bindings) for control in SKILL_CONTROLS]
    left, top, head = GAP * zoom, _OFFER_TOP * zoom, 4 * zoom + 13 * small
    icon_x = left + 14 * zoom + max(cap_pixels(name, small) for name in keys)
    width = icon_x + 12 * zoom + _NAME_WIDTH * small
    draw_frame(
        hud.canvas, (left, top, width, head + (17 * len(labels) + 4) * zoom), zoom, palette.CYAN
    )
    hud.canvas.text.write("New skill!", (left + width // 2, top + 4 * zoom), small, palette.CYAN)
    for place, (label, key_name) in enumerate(zip(labels, keys, strict=False)):
        y = top + head + (17 * place + 8) * zoom
        draw_cap(hud.canvas, key_name, (left + 5 * zoom, y - 6 * small), small)
        hud.icon(label.sprite, icon_x, y)
        name = fit_text(label.name, small, _NAME_WIDTH * small)
        hud.canvas.text.write(name, (icon_x + 10 * zoom, y - 6 * small), small, anchor=0)


def _draw_heading(
    hud: Layout, thing: Thing, name: str, gold: int, line: tuple[int, int, int]
) -> None:
    """`line` is its left edge, the height of its middle, and its width."""
    (left, y, width), zoom, small, text = line, hud.zoom, hud.small_zoom, hud.canvas.text
    hud.icon(ware_sprite(thing.item, hud.art.first), left + 7 * zoom, y)
    if thing.role is Role.SHOP:
        price = thing.price or 0
        colour = palette.GOLD if price <= gold else palette.RED
        hud.icon("things/coin", left + width - 4 * zoom, y)
        text.write(str(price), (left + width - 11 * zoom, y - 6 * small), small, colour, anchor=1)
        width -= text.measure(str(price), small)[0] + 14 * zoom
    name = fit_text(name, small, width - 18 * zoom)
    text.write(name, (left + 18 * zoom, y - 6 * small), small, palette.CREAM, anchor=0)


# MERGED board: All that is drawn over one level.

_STEP_TILES, _NEAR_TILES = 16, 76
"""The small map shows under 60 tiles across."""


class Hud:
    def __init__(self, loaded: LoadedLevel, floor: str) -> None:
        """`floor` says where it comes in a run, if it is in one."""
        self.map_open = False
        self._loaded, self._floor = loaded, floor
        self._signs, self._chart = Signs(loaded.level), Minimap(loaded.level)
        self._charted: Frame | None = None
        self._looked_at: Frame | None = None
        self._things = AreaCache[Thing]()
        self._boss: Body | None = None
        self._ware: Thing | None = None

    def draw_status(self, hud: Layout, heard: Frame, latest: Frame, dance: float) -> None:
        # The map is a picture behind, as the one that brings a beat has enough to do.
        charted, self._charted = self._charted or latest, latest
        if self.map_open:
            self._chart.draw_large(hud, charted, dance)
        elif charted.sight:
            self._chart.draw_small(hud, charted, self._near(charted), dance)
        status.draw_life_and_gear(hud, heard.player, latest.player, self._loaded.rules, dance)
        status.draw_purse(hud, latest.player)
        if not hud.cramped:
            trial_pixels = trial_keys_pixels(hud) if self._loaded.level.zones else 0
            status.draw_growth(hud, latest.player, self._loaded.rules, trial_pixels)
        if self._floor:
            status.draw_place(hud, self._loaded.level.title, self._floor)

    def draw_prompts(self, hud: Layout, frame: Frame, signs: bool) -> None:
        rules = self._loaded.rules
        if frame.player.offer:
            draw_offer(hud, frame.player, rules)
        if self.map_open or hud.cramped:
            return
        if self._looked_at is not frame:
            self._looked_at, self._boss = frame, boss_at_hand(frame)
            self._ware = nearest_item(replace(frame, things=tuple(self._near(frame))), rules)
        if self._boss:
            draw_boss_bar(hud, self._boss)
        elif signs and self._ware:
            draw_ware_card(hud, self._ware, frame.player, rules)
        elif signs:
            self._signs.draw(hud, frame.player)

    def _near(self, frame: Frame) -> list[Thing]:
        x, y = (at - at % _STEP_TILES + _STEP_TILES // 2 for at in frame.player.tile)
        return self._things.within(TileRect.around((x, y), _NEAR_TILES, _NEAR_TILES), frame.things)


def draw_time(hud: Layout, conductor: Conductor[Steppable], now: float) -> None:
    if not conductor.judges:
        if not conductor.piloted:
            draw_keys(hud, "{wait} wait a beat", hud.height)
        return
    status.draw_beat_bar(hud, conductor.metronome.seen_beat_at(now), conductor.attempt.frame.player)
    if conductor.paused or conductor.finished:
        return
    if beats := conductor.count_in(now):
        status.draw_count_in(hud, beats)
    elif conductor.timings:
        status.draw_verdict(hud, conductor.timings[-1], conductor.position(now))
