"""The HUD shows the hero's status in the four corners, and the beat bar between them."""

import math
from typing import NamedTuple

from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.game.conductor import ON_BEAT_SECONDS
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Timing
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.drawing.text import fit_text
from rhythm_dungeon.ui.play.hud.belongings import draw_belongings
from rhythm_dungeon.ui.play.hud.layout import GAP, LEFT_WIDTH, RIGHT_WIDTH, HudLayout
from rhythm_dungeon.ui.play.status_looks import status_icon

BEAT_BAR_WIDTH = 204
_BEATS_ON_BAR = 3
_BEAT_PIXELS = 32
_HIT_BEATS = 0.25
_GROOVE_COLOURS = (palette.MIST, palette.GREEN, palette.CYAN, palette.GOLD)
_VERDICT_BEATS = 1.4

_ICON_STEP, _ICONS_PER_ROW, _ROW_HEIGHT = 14, 6, 15
_FIRST_ICON = GAP + 10
_MAX_HEARTS = 12
_MAX_GUARD_POINTS = 8
_LOW_HEALTH = 2
_PULSE_BEATS = 0.25


class _Icon(NamedTuple):
    """An icon is a sprite that fades when it is not ready, and shows any number over 1."""

    sprite: str
    ready: bool = True
    number: int = 1


def _groove_colour(player: Player) -> Colour:
    return _GROOVE_COLOURS[min(player.multiplier, len(_GROOVE_COLOURS)) - 1]


def draw_beat_bar(layout: HudLayout, grid: BeatGrid, music_beat: float, player: Player) -> None:
    """Draws the beat bar, whose ticks slide in from both sides and meet on the beat.

    A downbeat's ticks are tall and gold, and the drum glows as they meet. They are swords while
    the groove makes a strike on that beat heavy.
    """
    zoom, middle, y = layout.zoom, layout.width / 2, layout.bar_y
    trim = _groove_colour(player) if player.multiplier > 1 else palette.STONE
    layout.frame((middle / zoom - BEAT_BAR_WIDTH / 2, y / zoom - 11, BEAT_BAR_WIDTH, 22), trim)
    line = (_BEATS_ON_BAR * _BEAT_PIXELS) * zoom
    layout.canvas.fill((middle - line, y - zoom / 2, 2 * line, zoom), faded(trim, 0.4))
    beat, phase = math.floor(music_beat), music_beat % 1
    downbeat = "signals/tick_heavy" if player.heavy_downbeats else "signals/tick_downbeat"
    for coming in range(1, _BEATS_ON_BAR + 1):
        beats = coming - phase
        colour = faded(palette.WHITE, _BEATS_ON_BAR - beats)
        tick = "signals/tick" if grid.place_of(beat + coming).bar_beat else downbeat
        for side in (-1, 1):
            layout.icon(tick, middle + side * beats * _BEAT_PIXELS * zoom, y, colour)
    if not grid.place_of(beat).bar_beat:
        glow = faded(palette.GOLD, 0.55 * (1 - phase))
        layout.canvas.fill((middle - 11 * zoom, y - 8 * zoom, 22 * zoom, 16 * zoom), glow)
    layout.icon("signals/beat", middle, y, progress=0.5 if phase < _HIT_BEATS else 0)


def draw_verdict(layout: HudLayout, timing: Timing, position: float) -> None:
    """Draws the last press's timing in words and colour, left if early and right if late."""
    age = position - (timing.beat + timing.error_beats)
    if age >= _VERDICT_BEATS:
        return
    words, colour = "On beat", palette.GREEN
    if abs(timing.error_seconds) > ON_BEAT_SECONDS:
        early = timing.error_seconds < 0
        words, colour = ("Early", palette.CYAN) if early else ("Late", palette.ORANGE)
    if timing.missed:
        words, colour = "Too early" if timing.error_seconds < 0 else "Too late", palette.RED
    zoom, colour = layout.zoom, faded(colour, 2 * (_VERDICT_BEATS - age))
    x = layout.width / 2 + timing.error_beats * 2 * _BEAT_PIXELS * zoom
    layout.canvas.fill((x - zoom, layout.bar_y - 15 * zoom, 2 * zoom, 3 * zoom), colour)
    top = layout.bar_y - 16 * zoom - layout.canvas.text.measure(words, layout.text_zoom)[1]
    layout.canvas.text.write(words, (x, top), layout.text_zoom, colour, outlined=True)


def draw_count_in(layout: HudLayout, beats: int) -> None:
    at = (layout.width / 2, layout.height / 2 - 52 * layout.zoom)
    layout.canvas.text.write(str(beats), at, 2 * layout.zoom, palette.CREAM, outlined=True)


def draw_health_and_gear(
    layout: HudLayout, heard_frame: Frame, player: Player, rules: Rules, beat_phase: float
) -> None:
    """Draws the hearts, moves, supplies and statuses in the top left corner.

    Health, armour and statuses come from `heard_frame`, so damage shows on the beat. The rest comes
    from `player`, so the player's own actions show at once.
    """
    heard = heard_frame.player
    moves, supplies = _move_icons(layout, player), _supply_icons(heard, player)
    fits = len(moves + supplies) <= _ICONS_PER_ROW or not supplies
    rows = [moves + supplies] if fits else [moves, supplies]
    rows += filter(None, [_status_icons(heard_frame, rules)])
    trim = palette.RED if heard.health <= _LOW_HEALTH < heard.full_health else palette.STONE
    layout.frame((GAP, GAP, LEFT_WIDTH - GAP, 21 + _ROW_HEIGHT * len(rows)), trim)
    for place, row in enumerate(rows, 1):
        _draw_row(layout, _FIRST_ICON + _ROW_HEIGHT * place, row)
    top = _FIRST_ICON + 1 if beat_phase >= _PULSE_BEATS else _FIRST_ICON
    if heard.full_health <= _MAX_HEARTS:
        hearts = ("full" if n < heard.health else "empty" for n in range(heard.full_health))
        _draw_row(layout, top, [_Icon(f"signals/heart_{heart}") for heart in hearts])
    else:
        _draw_row(layout, top, [_Icon("signals/heart_full")])
        at = ((_FIRST_ICON + 11) * layout.zoom, (_FIRST_ICON - 7) * layout.zoom)
        layout.canvas.text.write(f"{heard.health}/{heard.full_health}", at, layout.zoom, anchor=0)


def score_box_height(layout: HudLayout) -> float:
    """Returns the height of the box for gold and score, in art pixels."""
    return 22 + 24 * layout.small_zoom / layout.zoom


def draw_gold_and_score(layout: HudLayout, player: Player) -> None:
    """Draws the gold, the groove multiplier and the score in the top right corner."""
    zoom, small, left = layout.zoom, layout.small_zoom, layout.width / layout.zoom - RIGHT_WIDTH
    right, groove = layout.width - (GAP + 5) * zoom, _groove_colour(player)
    layout.frame((left, GAP, RIGHT_WIDTH - GAP, score_box_height(layout)), palette.STONE)
    layout.icon("things/coins", (left + 12) * zoom, (GAP + 11) * zoom)
    layout.canvas.text.write(
        str(player.gold), (right, (GAP + 4) * zoom), zoom, palette.GOLD, anchor=1
    )
    lines = (("Groove", f"\xd7{player.multiplier}", groove), ("Score", player.score, palette.CREAM))
    for row, (name, value, colour) in enumerate(lines):
        top, text = (GAP + 18) * zoom + 12 * small * row, layout.canvas.text
        text.write(str(value), (right, top), small, colour, anchor=1)
        if text.measure(f"{name} {value}", small)[0] <= (RIGHT_WIDTH - GAP - 10) * zoom:
            text.write(name, ((left + 5) * zoom, top), small, palette.MIST, anchor=0)


def draw_progression(
    layout: HudLayout, frame: Frame, rules: Rules, beat_phase: float, rise_pixels: int = 0
) -> None:
    """Draws the hero's level in the bottom left corner, with the skills and gear above it."""
    zoom, width, player = layout.zoom, corner_width(layout), frame.player
    bottom = (layout.height - rise_pixels) / zoom - GAP
    if needed := player.next_level_experience:
        height = 12 * layout.small_zoom / zoom + 12
        bottom -= height
        layout.frame((GAP, bottom, width, height), palette.STONE)
        _write_fitted(
            layout, f"Level {player.level}", (GAP + 5, bottom + 3), width - 10, palette.CYAN
        )
        bar = (GAP + 5, bottom + height - 8, width - 10, 3)
        layout.gauge(bar, player.experience / needed, palette.CYAN)
    corner = (width * zoom, round((bottom - 1) * zoom))
    draw_belongings(layout, frame, rules, corner, beat_phase)


def floor_title_pixels(layout: HudLayout) -> int:
    """Returns how much of the bottom right corner the floor's title takes, in window pixels."""
    return 24 * layout.small_zoom + 8 * layout.zoom


def draw_floor_title(layout: HudLayout, title: str, floor: str) -> None:
    """Draws the level's title and its place in the run, in the bottom right corner."""
    width, line = corner_width(layout), 12 * layout.small_zoom / layout.zoom
    left, top = (
        layout.width / layout.zoom - GAP - width,
        layout.height / layout.zoom - GAP - 2 * line - 7,
    )
    layout.frame((left, top, width, 2 * line + 7), palette.STONE)
    for row, (words, colour) in enumerate(((title, palette.CREAM), (floor, palette.MIST))):
        _write_fitted(layout, words, (left + 5, top + 3 + line * row), width - 10, colour)


def _move_icons(layout: HudLayout, player: Player) -> list[_Icon]:
    weapon = layout.art.first(f"things/{player.weapon}", "signals/sword")
    shields = range(min(player.full_guard_points, _MAX_GUARD_POINTS))
    weapons = [_Icon(weapon, not player.cooldown_beats)] if player.weapon else []
    return [*weapons, *(_Icon("signals/shield", n < player.guard_points) for n in shields)]


def _supply_icons(heard: Player, player: Player) -> list[_Icon]:
    icons = [
        _Icon(f"things/{item.name}", not item.wait_beats, item.charges or item.wait_beats or 1)
        for item in player.usable
    ]
    if heard.full_armour:
        icons.append(_Icon("things/chain_mail", heard.armour > 0, heard.armour))
    return icons


def _status_icons(frame: Frame, rules: Rules) -> list[_Icon]:
    """Returns an icon for each of the hero's statuses, with its beats or presses left."""
    return [
        _Icon(status_icon(look), number=each.presses or (each.until_beat or 0) - frame.beat)
        for each in frame.player.statuses
        if (look := rules.statuses.get(each.name))
    ]


def corner_width(layout: HudLayout) -> int:
    """Returns the width of a bottom corner beside the beat bar, in art pixels."""
    return min(
        max((layout.width // layout.zoom - BEAT_BAR_WIDTH) // 2 - 2 * GAP, 24), LEFT_WIDTH - GAP
    )


def _write_fitted(
    layout: HudLayout, words: str, at: tuple[float, float], room: int, colour: Colour
) -> None:
    words, small = fit_text(words, layout.small_zoom, room * layout.zoom), layout.small_zoom
    layout.canvas.text.write(
        words, (at[0] * layout.zoom, at[1] * layout.zoom), small, colour, anchor=0
    )


def _draw_row(layout: HudLayout, y: int, icons: list[_Icon]) -> None:
    """Draws a row of icons, closer together if there are too many to fit."""
    step = _ICON_STEP * (_ICONS_PER_ROW - 1) // max(len(icons) - 1, _ICONS_PER_ROW - 1)
    for slot, icon in enumerate(icons):
        _draw_icon(layout, icon, _FIRST_ICON + step * slot, y)


def _draw_icon(layout: HudLayout, icon: _Icon, x: float, y: float) -> None:
    zoom = layout.zoom
    layout.icon(icon.sprite, x * zoom, y * zoom, faded(palette.WHITE, 1 if icon.ready else 0.25))
    if icon.number > 1:
        at = ((x + 7) * zoom, (y + 8) * zoom - 11 * layout.small_zoom)
        layout.canvas.text.write(str(icon.number), at, layout.small_zoom, anchor=1, outlined=True)
