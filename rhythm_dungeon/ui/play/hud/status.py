"""Hearts, gear, gold and growth, and a boss's health."""

from collections import Counter

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.definitions.gear import Ability
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.picture.things import item_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.lettering import fitted
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.play.hud.layout import Layout

_SHADE = faded(palette.NIGHT, 0.8)
_LEFT_WIDTH = 92
_RIGHT_WIDTH = 64
_ICONS_A_ROW = 6
_MOST_HEARTS = 12
_MOST_GUARD_POINTS = 8
_BOSS_STEPS = 18
_GROOVE_COLOURS = (palette.MIST, palette.GREEN, palette.CYAN, palette.PINK)

_Icon = tuple[str, bool, int]
"""A sprite, whether it is ready, and how many there are."""


def draw_status(hud: Layout, heard: Player, player: Player) -> None:
    """A wound shows once it is `heard`, and what the player does at once."""
    zoom = hud.zoom
    hud.canvas.fill((0, 0, _LEFT_WIDTH * zoom, 52 * zoom), _SHADE)
    _draw_life(hud, heard)
    weapon = hud.art.first(f"things/{player.weapon}", "signals/sword")
    moves = [(weapon, not player.cooldown_beats, 1)] * bool(player.weapon)
    moves += [("things/haste", bool(player.dodge_tiles), 1)]
    shields = range(min(player.full_guard_points, _MOST_GUARD_POINTS))
    _draw_row(hud, 27, moves + [("signals/shield", n < player.guard_points, 1) for n in shields])
    supplies = [("things/potion", True, player.potions), ("things/bomb", True, player.bombs)]
    abilities = (name for name in Ability if name in player.items)
    supplies += [(f"things/{name}", player.ability_ready, 1) for name in abilities]
    supplies += [("things/chain_mail", heard.armour > 0, heard.armour or 1)] * bool(
        heard.full_armour
    )
    _draw_row(hud, 43, [each for each in supplies if each[2]])
    _draw_purse(hud, player)


def draw_growth(hud: Layout, player: Player, rise_pixels: int = 0) -> None:
    """In the bottom left corner: the level, and over it the skills and the gear."""
    zoom, small, bottom = hud.zoom, hud.small_zoom, hud.height - rise_pixels
    width = _corner_pixels(hud)
    if needed := player.next_level_experience:
        bottom -= (height := 13 * small + 8 * zoom)
        hud.canvas.fill((0, bottom, width, height), _SHADE)
        at = (4 * zoom, bottom + zoom)
        hud.canvas.text.write(f"Level {player.level}", at, small, palette.CYAN, anchor=0)
        for share, colour in (
            (1, palette.STONE),
            (min(player.experience / needed, 1), palette.CYAN),
        ):
            bar = (4 * zoom, bottom + height - 6 * zoom, (width - 8 * zoom) * share, 3 * zoom)
            hud.canvas.fill(bar, colour)
    gear = (item_sprite(name, hud.art.first) for name in player.items if name not in list(Ability))
    counts = Counter((*(f"things/skill_{name}" for name in player.skills), *gear))
    columns = max(1, (width // zoom - 6) // 14)
    for place, (sprite, count) in enumerate(counts.items()):
        x, y = (11 + 14 * (place % columns)) * zoom, bottom - (9 + 15 * (place // columns)) * zoom
        _draw_icon(hud, (sprite, True, count), x, y)


def draw_place(hud: Layout, title: str, floor: str) -> None:
    """In the bottom right corner."""
    zoom, small = hud.zoom, hud.small_zoom
    width = _corner_pixels(hud)
    top = hud.height - 24 * small - 3 * zoom
    hud.canvas.fill((hud.width - width, top, width, hud.height - top), _SHADE)
    for row, (words, colour) in enumerate(((floor, palette.MIST), (title, palette.CREAM))):
        at = (hud.width - 4 * zoom, top + zoom + 12 * small * row)
        hud.canvas.text.write(fitted(words, small, width - 6 * zoom), at, small, colour, anchor=1)


def draw_boss_bar(hud: Layout, frame: Frame) -> bool:
    """Returns whether there is one. It takes the place of a sign."""
    bosses = (body for body in frame.awake if body.traits.boss and body.awareness == "alert")
    boss = next(
        (b for b in bosses if steps_to(b.tile, b.size, frame.player.tile) <= _BOSS_STEPS), None
    )
    if boss is None:
        return False
    zoom, width = hud.zoom, min(120 * hud.zoom, hud.width - 200 * hud.zoom)
    left, top = (hud.width - width) / 2, 14 * zoom
    hud.canvas.fill(
        (left - 3 * zoom, 0, width + 6 * zoom, top + 8 * zoom), faded(palette.INK, 0.92)
    )
    hud.canvas.fill((left, top, width, 5 * zoom), palette.STONE)
    colour = palette.RED if boss.phase == 1 else palette.ORANGE
    hud.canvas.fill((left, top, width * boss.health / boss.full_health, 5 * zoom), colour)
    name = boss.traits.kind.replace("_", " ").title()
    hud.canvas.text.write(name, (hud.width / 2, 3 * zoom), hud.small_zoom, palette.CREAM)
    return True


def _corner_pixels(hud: Layout) -> int:
    """The width that the beat bar leaves on each side."""
    return min(max(hud.width // 2 - 116 * hud.zoom, 24 * hud.zoom), _LEFT_WIDTH * hud.zoom)


def _draw_life(hud: Layout, player: Player) -> None:
    zoom = hud.zoom
    if player.full_health <= _MOST_HEARTS:
        hearts = ("full" if n < player.health else "empty" for n in range(player.full_health))
        _draw_row(hud, 11, [(f"signals/heart_{heart}", True, 1) for heart in hearts])
    else:
        hud.icon("signals/heart_full", 11 * zoom, 11 * zoom)
        words = f"{player.health}/{player.full_health}"
        hud.canvas.text.write(words, (22 * zoom, 3 * zoom), zoom, anchor=0)


def _draw_purse(hud: Layout, player: Player) -> None:
    zoom, text, right = hud.zoom, hud.canvas.text, hud.width - 5 * hud.zoom
    hud.canvas.fill((hud.width - _RIGHT_WIDTH * zoom, 0, _RIGHT_WIDTH * zoom, 45 * zoom), _SHADE)
    hud.icon("things/coins", hud.width - (_RIGHT_WIDTH - 11) * zoom, 9 * zoom)
    text.write(str(player.gold), (right, 3 * zoom), zoom, palette.GOLD, anchor=1)
    colour = _GROOVE_COLOURS[min(player.multiplier, len(_GROOVE_COLOURS)) - 1]
    text.write(f"Groove x{player.multiplier}", (right, 18 * zoom), hud.text_zoom, colour, anchor=1)
    text.write(f"Score {player.score}", (right, 33 * zoom), hud.small_zoom, palette.CREAM, anchor=1)


def _draw_row(hud: Layout, y: int, icons: list[_Icon]) -> None:
    """A long one closes up."""
    step = 14 * (_ICONS_A_ROW - 1) // max(len(icons) - 1, _ICONS_A_ROW - 1)
    for slot, icon in enumerate(icons):
        _draw_icon(hud, icon, (11 + step * slot) * hud.zoom, y * hud.zoom)


def _draw_icon(hud: Layout, icon: _Icon, x: float, y: float) -> None:
    sprite, ready, count = icon
    hud.icon(sprite, x, y, faded(palette.WHITE, 1 if ready else 0.25))
    if count > 1:
        at = (x + 8 * hud.zoom, y + 8 * hud.zoom - 11 * hud.small_zoom)
        hud.canvas.text.write(str(count), at, hud.small_zoom, anchor=1)
