"""The HUD shows the hero's status in the four corners, and the beat bar between them."""

from collections import Counter
from typing import NamedTuple

from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.frame import Player
from rhythm_dungeon.game.conductor import ON_BEAT_SECONDS
from rhythm_dungeon.picture.level_art import item_sprite
from rhythm_dungeon.rhythm.metronome import Timing
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.drawing.text import fit_text
from rhythm_dungeon.ui.play.hud.layout import GAP, LEFT_WIDTH, RIGHT_WIDTH, Layout

# MERGED timing: The beat bar, how the last press fell, and the count-in.

BAR_WIDTH = 204
_BEATS_ON_BAR = 3
_BEAT_PIXELS = 32
_HIT_BEATS = 0.25
_GROOVE_COLOURS = (palette.MIST, palette.GREEN, palette.CYAN, palette.GOLD)
_VERDICT_BEATS = 1.4


def groove_colour(player: Player) -> Colour:
    return _GROOVE_COLOURS[min(player.multiplier, len(_GROOVE_COLOURS)) - 1]


def draw_beat_bar(hud: Layout, music_beat: float, player: Player) -> None:
    """Ticks slide in from both sides, and meet in the middle on the beat."""
    zoom, middle, y = hud.zoom, hud.width / 2, hud.bar_y
    trim = groove_colour(player) if player.multiplier > 1 else palette.STONE
    hud.frame((middle / zoom - BAR_WIDTH / 2, y / zoom - 11, BAR_WIDTH, 22), trim)
    line = (_BEATS_ON_BAR * _BEAT_PIXELS) * zoom
    hud.canvas.fill((middle - line, y - zoom / 2, 2 * line, zoom), faded(trim, 0.4))
    phase = music_beat % 1
    for coming in range(1, _BEATS_ON_BAR + 1):
        beats = coming - phase
        colour = faded(palette.WHITE, _BEATS_ON_BAR - beats)
        for side in (-1, 1):
            hud.icon("signals/tick", middle + side * beats * _BEAT_PIXELS * zoom, y, colour)
    hud.icon("signals/beat", middle, y, progress=0.5 if phase < _HIT_BEATS else 0)


def draw_verdict(hud: Layout, timing: Timing, position: float) -> None:
    """Early shows left of the middle and late right of it, in words as well as colour."""
    age = position - (timing.beat + timing.error_beats)
    if age >= _VERDICT_BEATS:
        return
    words, colour = "On beat", palette.GREEN
    if abs(timing.error_seconds) > ON_BEAT_SECONDS:
        early = timing.error_seconds < 0
        words, colour = ("Early", palette.CYAN) if early else ("Late", palette.ORANGE)
    if timing.missed:
        words, colour = "Too early" if timing.error_seconds < 0 else "Too late", palette.RED
    zoom, colour = hud.zoom, faded(colour, 2 * (_VERDICT_BEATS - age))
    x = hud.width / 2 + timing.error_beats * 2 * _BEAT_PIXELS * zoom
    hud.canvas.fill((x - zoom, hud.bar_y - 15 * zoom, 2 * zoom, 3 * zoom), colour)
    top = hud.bar_y - 16 * zoom - hud.canvas.text.measure(words, hud.text_zoom)[1]
    hud.canvas.text.write(words, (x, top), hud.text_zoom, colour, outlined=True)


def draw_count_in(hud: Layout, beats: int) -> None:
    at = (hud.width / 2, hud.height / 2 - 52 * hud.zoom)
    hud.canvas.text.write(str(beats), at, 2 * hud.zoom, palette.CREAM, outlined=True)


# MERGED status: The four corners: life and gear, gold and groove, growth, and the place.

_ICON_STEP, _ICONS_A_ROW, _ROW_HEIGHT = 14, 6, 15
_FIRST_ICON = GAP + 10
_MOST_HEARTS = 12
_MOST_GUARD_POINTS = 8
_LOW_HEALTH = 2
_THROB_BEATS = 0.25


class _Icon(NamedTuple):
    sprite: str
    ready: bool = True
    number: int = 1


def draw_life_and_gear(
    hud: Layout, heard: Player, player: Player, rules: Rules, dance: float
) -> None:
    """A wound shows once it is `heard`, and what the player does at once."""
    moves, supplies = _moves(hud, player), _supplies(heard, player, rules)
    fits = len(moves + supplies) <= _ICONS_A_ROW or not supplies
    rows = [moves + supplies] if fits else [moves, supplies]
    trim = palette.RED if heard.health <= _LOW_HEALTH < heard.full_health else palette.STONE
    hud.frame((GAP, GAP, LEFT_WIDTH - GAP, 21 + _ROW_HEIGHT * len(rows)), trim)
    for place, row in enumerate(rows, 1):
        _draw_row(hud, _FIRST_ICON + _ROW_HEIGHT * place, row)
    top = _FIRST_ICON + (dance >= _THROB_BEATS)
    if heard.full_health <= _MOST_HEARTS:
        hearts = ("full" if n < heard.health else "empty" for n in range(heard.full_health))
        _draw_row(hud, top, [_Icon(f"signals/heart_{heart}") for heart in hearts])
    else:
        _draw_row(hud, top, [_Icon("signals/heart_full")])
        at = ((_FIRST_ICON + 11) * hud.zoom, (_FIRST_ICON - 7) * hud.zoom)
        hud.canvas.text.write(f"{heard.health}/{heard.full_health}", at, hud.zoom, anchor=0)


def purse_height(hud: Layout) -> float:
    return 22 + 24 * hud.small_zoom / hud.zoom


def draw_purse(hud: Layout, player: Player) -> None:
    zoom, small, left = hud.zoom, hud.small_zoom, hud.width / hud.zoom - RIGHT_WIDTH
    right, groove = hud.width - (GAP + 5) * zoom, groove_colour(player)
    hud.frame((left, GAP, RIGHT_WIDTH - GAP, purse_height(hud)), palette.STONE)
    hud.icon("things/coins", (left + 12) * zoom, (GAP + 11) * zoom)
    hud.canvas.text.write(str(player.gold), (right, (GAP + 4) * zoom), zoom, palette.GOLD, anchor=1)
    lines = (("Groove", f"\xd7{player.multiplier}", groove), ("Score", player.score, palette.CREAM))
    for row, (name, value, colour) in enumerate(lines):
        top, text = (GAP + 18) * zoom + 12 * small * row, hud.canvas.text
        text.write(str(value), (right, top), small, colour, anchor=1)
        if text.measure(f"{name} {value}", small)[0] <= (RIGHT_WIDTH - GAP - 10) * zoom:
            text.write(name, ((left + 5) * zoom, top), small, palette.MIST, anchor=0)


def draw_growth(hud: Layout, player: Player, rules: Rules, rise_pixels: int = 0) -> None:
    """The level, and over it the skills and the gear."""
    zoom, width = hud.zoom, _corner_width(hud)
    bottom = (hud.height - rise_pixels) / zoom - GAP
    if needed := player.next_level_experience:
        bottom -= (height := 12 * hud.small_zoom / zoom + 12)
        hud.frame((GAP, bottom, width, height), palette.STONE)
        _write(hud, f"Level {player.level}", (GAP + 5, bottom + 3), width - 10, palette.CYAN)
        bar = (GAP + 5, bottom + height - 8, width - 10, 3)
        hud.gauge(bar, player.experience / needed, palette.CYAN)
    abilities = rules.abilities_of(player.items).values()
    gear = (item_sprite(name, hud.art.first) for name in player.items if name not in abilities)
    counts = Counter((*(f"things/skill_{name}" for name in player.skills), *gear))
    columns = max(1, width // 15)
    for place, (sprite, count) in enumerate(counts.items()):
        x, y = GAP + 8 + 15 * (place % columns), bottom - 9 - 16 * (place // columns)
        _draw_icon(hud, _Icon(sprite, number=count), x, y)


def draw_place(hud: Layout, title: str, floor: str) -> None:
    width, line = _corner_width(hud), 12 * hud.small_zoom / hud.zoom
    left, top = hud.width / hud.zoom - GAP - width, hud.height / hud.zoom - GAP - 2 * line - 7
    hud.frame((left, top, width, 2 * line + 7), palette.STONE)
    for row, (words, colour) in enumerate(((title, palette.CREAM), (floor, palette.MIST))):
        _write(hud, words, (left + 5, top + 3 + line * row), width - 10, colour)


def _moves(hud: Layout, player: Player) -> list[_Icon]:
    weapon = hud.art.first(f"things/{player.weapon}", "signals/sword")
    shields = range(min(player.full_guard_points, _MOST_GUARD_POINTS))
    return [
        *[_Icon(weapon, not player.cooldown_beats)] * bool(player.weapon),
        _Icon("things/haste", bool(player.dodge_tiles)),
        *(_Icon("signals/shield", n < player.guard_points) for n in shields),
    ]


def _supplies(heard: Player, player: Player, rules: Rules) -> list[_Icon]:
    abilities = (name for _, name in sorted(rules.abilities_of(player.items).items()))
    icons = (
        _Icon("things/potion", number=player.potions),
        _Icon("things/bomb", number=player.bombs),
        *(_Icon(f"things/{name}", player.ability_ready) for name in abilities),
        _Icon("things/chain_mail", heard.armour > 0, heard.armour or bool(heard.full_armour)),
    )
    return [icon for icon in icons if icon.number]


def _corner_width(hud: Layout) -> int:
    """What the beat bar leaves on each side."""
    return min(max((hud.width // hud.zoom - BAR_WIDTH) // 2 - 2 * GAP, 24), LEFT_WIDTH - GAP)


def _write(hud: Layout, words: str, at: tuple[float, float], room: int, colour: Colour) -> None:
    words, small = fit_text(words, hud.small_zoom, room * hud.zoom), hud.small_zoom
    hud.canvas.text.write(words, (at[0] * hud.zoom, at[1] * hud.zoom), small, colour, anchor=0)


def _draw_row(hud: Layout, y: int, icons: list[_Icon]) -> None:
    """A long one closes up."""
    step = _ICON_STEP * (_ICONS_A_ROW - 1) // max(len(icons) - 1, _ICONS_A_ROW - 1)
    for slot, icon in enumerate(icons):
        _draw_icon(hud, icon, _FIRST_ICON + step * slot, y)


def _draw_icon(hud: Layout, icon: _Icon, x: float, y: float) -> None:
    zoom = hud.zoom
    hud.icon(icon.sprite, x * zoom, y * zoom, faded(palette.WHITE, 1 if icon.ready else 0.25))
    if icon.number > 1:
        at = ((x + 7) * zoom, (y + 8) * zoom - 11 * hud.small_zoom)
        hud.canvas.text.write(str(icon.number), at, hud.small_zoom, anchor=1, outlined=True)
