"""The HUD is all that is drawn over a level."""

import math
from dataclasses import replace

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.options import Use
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Body, Frame, Player
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.conductor import Conductor, Steppable
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import TileRect
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.drawing.text import fit_text
from rhythm_dungeon.ui.drawing.widgets import draw_frame
from rhythm_dungeon.ui.input.controls import SKILL_CONTROLS
from rhythm_dungeon.ui.input.item_choice import ItemChoice
from rhythm_dungeon.ui.input.prompts import cap_pixels, draw_cap, expand_prompt, lay_out_caption
from rhythm_dungeon.ui.notices import truncate_start
from rhythm_dungeon.ui.play.hud import buttons, song_strip, status
from rhythm_dungeon.ui.play.hud.boss_card import BossWords, draw_name_card
from rhythm_dungeon.ui.play.hud.layout import GAP, LEFT_HEIGHT, HudLayout
from rhythm_dungeon.ui.play.hud.minimap import Minimap
from rhythm_dungeon.ui.play.hud.notes import Notes
from rhythm_dungeon.ui.play.hud.status import BEAT_BAR_WIDTH
from rhythm_dungeon.ui.play.item_labels import (
    nearest_item,
    offered_skill_labels,
)
from rhythm_dungeon.ui.play.scenery import AreaCache

_TEST_KEYS_SIZE = (94, 46)

_RELOADED_SECONDS = 2.0
_MAX_PROBLEMS = 3
_MAX_RELOAD_LETTERS = 220

_MAX_BOSS_STEPS = 18
_MAX_BOSS_BAR_WIDTH = 170

_OFFER_TOP = LEFT_HEIGHT + GAP
_SKILL_NAME_WIDTH = 60

_LOOKUP_STEP_TILES, _NEAR_TILES = 16, 76
"""Things are looked up in a square `_NEAR_TILES` wide that follows the hero in coarse steps.

The square covers the small map, which shows under 60 tiles across.
"""


class Hud:
    """Draws the status, the minimap and the prompts over one level."""

    def __init__(self, loaded: LoadedLevel, floor: str) -> None:
        """Makes a level's HUD. `floor` names its place in a run, and is empty outside a run."""
        self.map_open = False
        self._loaded, self._floor = loaded, floor
        self.notes, self._minimap = Notes(loaded), Minimap(loaded.level, loaded.rules.hero_sprite)
        self.boss_words = BossWords(loaded.rules)
        self._minimap_frame: Frame | None = None
        self._prompt_frame: Frame | None = None
        self._things = AreaCache[Thing]()
        self._boss: Body | None = None
        self._item: Thing | None = None

    def draw_status(
        self, layout: HudLayout, heard: Frame, latest: Frame, beat_phase: float
    ) -> None:
        """Draws the map and the corners. Damage shows from `heard`, and the rest from `latest`."""
        # The map lags by one draw, because the draw that brings a new beat is already slow.
        map_frame, self._minimap_frame = self._minimap_frame or latest, latest
        if self.map_open:
            self._minimap.draw_large(layout, map_frame, beat_phase)
        elif map_frame.sight:
            self._minimap.draw_small(layout, map_frame, self._things_near(map_frame), beat_phase)
        status.draw_health_and_gear(layout, heard, latest.player, self._loaded.rules, beat_phase)
        status.draw_gold_and_score(layout, latest.player)
        if not layout.cramped:
            test_keys_pixels = _test_keys_height(layout) if self._loaded.level.zones else 0
            status.draw_progression(
                layout, latest, self._loaded.rules, beat_phase, test_keys_pixels
            )
        if self._floor:
            status.draw_floor_title(layout, self._loaded.level.title, self._floor)

    def draw_buttons(
        self, layout: HudLayout, player: Player, use: Use, choice: ItemChoice, in_chord: bool
    ) -> None:
        """Draws the five buttons, unless the large map or the workbench needs the room."""
        if not (self.map_open or layout.cramped):
            rows = buttons.button_rows(player, use, choice.chosen, in_chord, layout.art)
            rise_pixels = status.floor_title_pixels(layout) if self._floor else 0
            buttons.draw_buttons(layout, rows, choice, rise_pixels)

    def draw_prompts(self, layout: HudLayout, frame: Frame, notes: bool, seconds: float) -> None:
        """Draws the skill offer, song strip and boss bar and, if `notes`, the sign, hint and card.

        The player has had `seconds` of play since the last call in which to read them.
        """
        rules, top = self._loaded.rules, GAP * layout.zoom
        if frame.player.offer:
            _draw_skill_offer(layout, frame.player, rules)
        if self.map_open or layout.cramped:
            return
        if self._prompt_frame is not frame:
            self._prompt_frame, self._boss = frame, _nearby_boss(frame)
            self._item = nearest_item(replace(frame, things=tuple(self._things_near(frame))), rules)
        level = self._loaded.level
        if song_strip.matters(level) or (frame.song.sections and not self._boss):
            top = song_strip.draw_song_strip(layout, frame, level) + GAP * layout.zoom
        if card := self.boss_words.card:
            top = draw_name_card(layout, card, top) + GAP * layout.zoom
        elif self._boss:
            top = _draw_boss_bar(layout, self._boss, top // layout.zoom) + GAP * layout.zoom
        words, colour = song_strip.announcement(frame, level) or ("", palette.CREAM)
        if words := "\n".join(filter(None, (words, *self.boss_words.lines))):
            song_strip.draw_announcement(layout, words, colour)
        if notes:
            self.notes.draw(layout, frame.player, self._item, top, seconds)

    def _things_near(self, frame: Frame) -> list[Thing]:
        x, y = (at - at % _LOOKUP_STEP_TILES + _LOOKUP_STEP_TILES // 2 for at in frame.player.tile)
        return self._things.within(TileRect.around((x, y), _NEAR_TILES, _NEAR_TILES), frame.things)


def draw_timing(layout: HudLayout, conductor: Conductor[Steppable], now: float) -> None:
    """Draws the beat bar with the count-in or the last press's timing.

    If presses are not judged, it shows a human player the key for waiting instead.
    """
    if not conductor.judges:
        if not conductor.piloted:
            has_no_buttons = conductor.attempt.frame.player.directions_only
            words = "Bump a wall to wait a beat" if has_no_buttons else "{wait} wait a beat"
            draw_key_hint(layout, words, layout.height)
        return
    status.draw_beat_bar(
        layout,
        conductor.metronome.grid,
        conductor.metronome.seen_beat_at(now),
        conductor.attempt.frame.player,
    )
    if conductor.paused or conductor.finished:
        return
    if beats := conductor.count_in(now):
        status.draw_count_in(layout, beats)
    elif conductor.timings:
        status.draw_verdict(layout, conductor.timings[-1], conductor.position(now))


def _nearby_boss(frame: Frame) -> Body | None:
    """Returns an alert boss that is near the hero, or None if there is none."""
    foes = (body for body in frame.awake if body.traits.boss and not body.is_friend)
    bosses = (body for body in foes if body.awareness is Awareness.ALERT)
    near = (b for b in bosses if steps_to(b.tile, b.size, frame.player.tile) <= _MAX_BOSS_STEPS)
    return next(near, None)


def _draw_boss_bar(layout: HudLayout, boss: Body, top: int) -> int:
    """Draws a boss's name and health at the top, and returns its bottom in window pixels."""
    zoom, small = layout.zoom, layout.small_zoom
    width = min(_MAX_BOSS_BAR_WIDTH, layout.between_corners // zoom)
    left, line = (layout.width / zoom - width) / 2, 12 * small / zoom
    colour = palette.RED if boss.phase == 1 else palette.ORANGE
    layout.frame((left, top, width, line + 14), colour)
    layout.gauge((left + 5, top + line + 4, width - 10, 5), boss.health / boss.full_health, colour)
    words = fit_text(boss.traits.title, small, (width - 10) * zoom)
    layout.canvas.text.write(words, (layout.width / 2, (top + 3) * zoom), small, palette.CREAM)
    return round((top + line + 14) * zoom)


def _draw_skill_offer(layout: HudLayout, player: Player, rules: Rules) -> None:
    """Draws the skills on offer. The list is small and at the edge, because play goes on."""
    zoom, small, labels = layout.zoom, layout.small_zoom, offered_skill_labels(player, rules)
    keys = [expand_prompt(f"{{{control}}}", layout.bindings) for control in SKILL_CONTROLS]
    left, top, head = GAP * zoom, _OFFER_TOP * zoom, 4 * zoom + 13 * small
    icon_x = left + 14 * zoom + max(cap_pixels(name, small) for name in keys)
    width = icon_x + 12 * zoom + _SKILL_NAME_WIDTH * small
    draw_frame(
        layout.canvas, (left, top, width, head + (17 * len(labels) + 4) * zoom), zoom, palette.CYAN
    )
    layout.canvas.text.write("New skill!", (left + width // 2, top + 4 * zoom), small, palette.CYAN)
    for place, (label, key_name) in enumerate(zip(labels, keys, strict=False)):
        y = top + head + (17 * place + 8) * zoom
        draw_cap(layout.canvas, key_name, (left + 5 * zoom, y - 6 * small), small)
        layout.icon(label.sprite, icon_x, y)
        name = fit_text(label.name, small, _SKILL_NAME_WIDTH * small)
        layout.canvas.text.write(name, (icon_x + 10 * zoom, y - 6 * small), small, anchor=0)


def draw_key_hint(layout: HudLayout, words: str, bottom: float) -> None:
    """Draws a centred reminder of the controls. Names in braces are drawn as keys."""
    zoom = layout.small_zoom
    keys = lay_out_caption(words, layout.bindings, zoom, layout.width)
    width, height = keys.width + 14 * zoom, keys.height + 7 * zoom
    top = bottom - height - 2 * zoom
    draw_frame(layout.canvas, ((layout.width - width) // 2, top, width, height), zoom)
    keys.draw(layout.canvas, layout.width // 2, top + 4 * zoom, palette.MIST)


def _test_keys_height(layout: HudLayout) -> int:
    """Returns the height of the list of test keys, in window pixels."""
    return (_TEST_KEYS_SIZE[1] + GAP) * _test_keys_zoom(layout)


def draw_test_keys(layout: HudLayout, frame: Frame, zones: int) -> None:
    """Lists the keys that jump to a zone, switch god mode and change the difficulty."""
    if not (zoom := _test_keys_zoom(layout)):
        return
    god = "on" if frame.god else "off"
    jump = f"1-{min(zones, 9)}: zones" if zones > 1 else "1: zone"
    lines = (jump, f"F3: god mode {god}", f"F4: {frame.difficulty}")
    top = layout.height - _test_keys_height(layout)
    width, height = _TEST_KEYS_SIZE
    draw_frame(layout.canvas, (GAP * zoom, top, width * zoom, height * zoom), zoom)
    for row, line in enumerate(lines):
        at = (8 * zoom, top + (5 + 12 * row) * zoom)
        layout.canvas.text.write(line, at, zoom, palette.MIST, anchor=0)


def _test_keys_zoom(layout: HudLayout) -> int:
    """Returns the zoom at which the test keys fit beside the beat bar, or 0 if they do not."""
    room = (layout.width - BEAT_BAR_WIDTH * layout.zoom) // 2
    return min(layout.small_zoom, room // (GAP + _TEST_KEYS_SIZE[0]))


class ReloadNote:
    """Shows whether the author's last save reloaded. An error stays up until a save fixes it."""

    def __init__(self) -> None:
        self._problems: tuple[str, ...] = ()
        self._reloaded_at = -math.inf
        self.top = math.inf
        """This is the top of the error as last drawn, in window pixels, or else infinity."""

    def reloaded(self, now: float) -> None:
        self._problems, self._reloaded_at = (), now

    def failed(self, error: InputError) -> None:
        self._problems = error.problems

    def draw(self, layout: HudLayout, now: float) -> None:
        self.top = math.inf
        if self._problems:
            self._draw_problems(layout)
        elif now - self._reloaded_at < _RELOADED_SECONDS:
            at = (layout.width / 2, layout.bar_y - 26 * layout.zoom)
            layout.canvas.text.write("Reloaded", at, layout.small_zoom, palette.GREEN)

    def _draw_problems(self, layout: HudLayout) -> None:
        lines = [
            truncate_start(problem, _MAX_RELOAD_LETTERS)
            for problem in self._problems[:_MAX_PROBLEMS]
        ]
        if more := len(self._problems) - len(lines):
            lines.append(f"...and {more} more, in the terminal")
        text, zoom, pad = "\n".join(lines), layout.small_zoom, 4 * layout.zoom
        wrap, heading_pixels = layout.width - 4 * pad, 14 * zoom
        height = layout.canvas.text.measure(text, zoom, wrap)[1] + heading_pixels + 2 * pad
        top, middle = layout.height - height, layout.width / 2
        self.top = top
        layout.canvas.fill((0, top, layout.width, height), faded(palette.INK, 0.96))
        layout.canvas.fill((0, top, layout.width, layout.zoom), palette.RED)
        heading = "Not reloaded: this is still the last good level"
        layout.canvas.text.write(heading, (middle, top + pad), zoom, palette.RED)
        at = (middle, top + pad + heading_pixels)
        layout.canvas.text.write(text, at, zoom, palette.CREAM, wrap_pixels=wrap)
