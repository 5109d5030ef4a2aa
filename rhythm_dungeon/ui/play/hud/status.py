"""Hearts, gear and the score, and a boss's health."""

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.definitions.gear import Ability
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.picture.things import item_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.play.hud.layout import Layout

_MOST_HEARTS = 6
_MOST_ITEMS = 5
_BOSS_STEPS = 18
_GROOVE_COLOURS = (palette.MIST, palette.GREEN, palette.CYAN, palette.PINK)


def draw_status(hud: Layout, health: int, player: Player) -> None:
    zoom, text, shade = hud.zoom, hud.canvas.text, faded(palette.NIGHT, 0.7)
    hud.canvas.fill((0, 0, 92 * zoom, 52 * zoom), shade)
    hud.canvas.fill((hud.width - 56 * zoom, 0, 56 * zoom, 32 * zoom), shade)
    if player.full_health <= _MOST_HEARTS:
        for heart in range(player.full_health):
            name = "signals/heart_full" if heart < health else "signals/heart_empty"
            hud.icon(name, (11 + 14 * heart) * zoom, 11 * zoom)
    else:
        hud.icon("signals/heart_full", 11 * zoom, 11 * zoom)
        text.write(f"{health}/{player.full_health}", (22 * zoom, 3 * zoom), zoom, anchor=0)
    _gear(hud, player)
    right = hud.width - 6 * zoom
    colour = _GROOVE_COLOURS[min(player.multiplier, len(_GROOVE_COLOURS)) - 1]
    text.write(str(player.score), (right, 3 * zoom), zoom, palette.GOLD, anchor=1)
    text.write(f"Groove x{player.multiplier}", (right, 17 * zoom), hud.text_zoom, colour, anchor=1)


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
    hud.canvas.fill((left - zoom, top - zoom, width + 2 * zoom, 7 * zoom), palette.INK)
    hud.canvas.fill((left, top, width, 5 * zoom), palette.STONE)
    colour = palette.RED if boss.phase == 1 else palette.ORANGE
    hud.canvas.fill((left, top, width * boss.health / boss.full_health, 5 * zoom), colour)
    name = boss.traits.kind.replace("_", " ").title()
    hud.canvas.text.write(name, (hud.width / 2, 3 * zoom), hud.small_zoom, palette.CREAM)
    return True


def _gear(hud: Layout, player: Player) -> None:
    """Each is dim while it is not ready."""
    weapon = hud.art.first(f"things/{player.weapon}", "signals/sword")
    moves = [(weapon, not player.cooldown_beats)] * bool(player.weapon)
    moves += [("things/haste", bool(player.dodge_tiles))]
    shields = range(min(player.full_guard_points, _MOST_ITEMS))
    moves += [("signals/shield", point < player.guard_points) for point in shields]
    held = [("things/potion", True)] * min(player.potions, 3) + [
        (item_sprite(item, hud.art.first), player.ability_ready or item not in list(Ability))
        for item in player.items[:_MOST_ITEMS]
    ]
    for y, row in ((27, moves), (43, held)):
        for slot, (name, ready) in enumerate(row):
            colour = faded(palette.WHITE, 1 if ready else 0.25)
            hud.icon(name, (11 + 14 * slot) * hud.zoom, y * hud.zoom, colour)
