"""The window draws a level's levers, plates, gates, teleporters, conveyors and blocks here."""

import math
from collections.abc import Container, Sequence
from itertools import product

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.carriers import Conveyor
from rhythm_dungeon.engine.definitions.level import Level, Light, Role, Thing
from rhythm_dungeon.engine.definitions.wiring import WiringNode
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.picture.level_art import DEGREES
from rhythm_dungeon.picture.machine_art import MACHINES, lamp_sprite, lamps, machine_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import TileCanvas, TileRect
from rhythm_dungeon.ui.play.link_looks import LinkLooks
from rhythm_dungeon.ui.play.rides import GLIDE_BEATS, glide_offsets
from rhythm_dungeon.ui.play.scenery import AreaCache
from rhythm_dungeon.ui.play.timeline import Timeline, heard_at

_BELT_STRIPS_PER_TILE = 2
_WARNING_BEATS = 2
"""An open gate begins to rise when it has this many beats left."""


def beats_left(level: Level, frame: Frame, node: WiringNode) -> int:
    """Returns the beats until a timed source goes off, or a target loses its signal to one.

    It returns 0 if nothing is counting down.
    """
    signals = frame.signals

    def left(source: WiringNode, delay_beats: int) -> float:
        state = signals.source(source.id)
        if not state.on:
            due = (pulse.due_beat for pulse in signals.pulses if pulse.id == source.id)
            return max(due, default=frame.beat) - frame.beat if delay_beats else 0
        if state.off_beat is None or (state.held and source.class_name == Role.PLATE):
            return math.inf
        return signals.beats_left(source.id, frame.beat) + delay_beats

    if not node.sources:
        beats = left(node, 0)
    elif node.id in signals.signalled and node.id not in signals.direct:
        sources = (level.wiring.nodes[id_] for id_ in node.sources)
        beats = (min if node.needs_all else max)(left(each, each.delay_beats) for each in sources)
    else:
        beats = 0
    return 0 if beats == math.inf else int(beats)


def is_closing(level: Level, frame: Frame, gate_id: int) -> bool:
    """Says whether an open gate is about to shut, or waits only for its tiles to be free."""
    node = level.wiring.nodes.get(gate_id)
    if node is None or frame.signals.is_active(level.wiring, gate_id):
        return True
    if not node.reversed:
        return 0 < beats_left(level, frame, node) <= _WARNING_BEATS
    soon = frame.beat + _WARNING_BEATS
    return any(p.on and p.id in node.sources and p.due_beat <= soon for p in frame.signals.pulses)


class Machines:
    """Draws the machines near the camera. What lies flat goes under the marks' fills."""

    def __init__(self, level: Level, links: LinkLooks, tile_canvas: TileCanvas) -> None:
        self._level, self._links, self._tile_canvas = level, links, tile_canvas
        self._lamps, self._lamps_near = list(lamps(level)), AreaCache[Light]()
        self._belts: tuple[TileRect | None, list[tuple[Tile, Conveyor]]] = (None, [])
        self._chosen_for: tuple[Frame | None, Sequence[Thing]] = (None, ())
        self._sprites: list[tuple[Thing, str]] = []
        self._countdowns: list[tuple[Tile, int]] = []
        self._hidden: Container[Tile] = ()
        """These tiles belong to secret rooms. A frame leaves out only their things."""

    def draw_flat(self, timeline: Timeline, things: Sequence[Thing], position: float) -> None:
        """Draws the belts, plates, teleporters, open gates and sunk blocks among `things`."""
        self._choose(timeline.latest.frame, things)
        self._draw_belts(timeline, position)
        gliding = glide_offsets(timeline.latest, position) if self._sprites else {}
        for thing, sprite in self._sprites:
            if not thing.blocks and thing.id not in gliding:
                self._tile_canvas.stamp(sprite, thing.tile)
            if thing.role is Role.TELEPORTER:
                self._links.draw_teleporter(thing, position % 1)
        self._links.draw_landings(self._hidden)

    def draw_standing(self, timeline: Timeline, position: float) -> None:
        """Draws the levers, shut gates, blocks and lamps that `draw_flat` passed over."""
        stamp, frame = self._tile_canvas.stamp, timeline.latest.frame
        for lamp in self._lamps_near.within(self._tile_canvas.camera.area, self._lamps):
            if lamp.tile not in self._hidden:
                stamp(lamp_sprite(frame.signals.is_active(self._level.wiring, lamp.id)), lamp.tile)
        gliding = glide_offsets(timeline.latest, position) if self._sprites else {}
        standing = [each for each in self._sprites if each[0].blocks or each[0].id in gliding]
        for thing, sprite in standing:
            if thing.role is not Role.BLOCK:
                stamp(sprite, thing.tile)
        self._links.draw_runes(frame, self._chosen_for[1], self._hidden)
        for thing, _ in standing:
            if thing.role is Role.BLOCK:  # It covers the rune of the plate that it holds down.
                (x, y), (dx, dy) = thing.tile, gliding.get(thing.id, (0, 0))
                stamp("things/block", (x + dx, y + dy))

    def draw_countdowns(self) -> None:
        """Writes the beats that are left over each timed lever or plate, and over its gates."""
        for (x, y), beats in self._countdowns:
            colour = palette.WHITE if beats > _WARNING_BEATS else palette.GOLD
            self._tile_canvas.say(str(beats), (x, y - 0.5), colour, max_shift_tiles=1.5)

    def _choose(self, frame: Frame, things: Sequence[Thing]) -> None:
        """Chooses the sprites and the countdowns, once for each frame and area."""
        if frame is self._chosen_for[0] and things is self._chosen_for[1]:
            return
        level, self._chosen_for = self._level, (frame, things)
        if (hidden := level.terrain.after(frame.terrain_changes).hidden) is not self._hidden:
            self._hidden, self._belts = hidden, (None, [])
        machines = sorted((t for t in things if t.role in MACHINES), key=lambda t: t.tile[1])
        closing = {t.id for t in machines if t.role is Role.GATE and is_closing(level, frame, t.id)}
        self._sprites = [(t, machine_sprite(t, level, t.id in closing)) for t in machines]
        timed = {t.id for t in machines if t.role is not Role.BLOCK} & level.wiring.nodes.keys()
        self._countdowns = [
            (node.tile, beats)
            for node in map(level.wiring.nodes.__getitem__, sorted(timed))
            if node.tile and (frame.sight is None or node.tile in frame.sight.seen)
            if (beats := beats_left(level, frame, node))
        ]

    def _draw_belts(self, timeline: Timeline, position: float) -> None:
        """Draws each belt lit if it will move on the next beat, and rolling just after a move."""
        if not self._level.conveyors:
            return
        heard, wiring, area = (
            timeline.heard(position),
            self._level.wiring,
            self._tile_canvas.camera.area,
        )
        if area != self._belts[0]:
            tiles = product(range(area.left, area.right), range(area.top, area.bottom))
            belts = self._level.conveyors
            shown = (tile for tile in tiles if tile in belts and tile not in self._hidden)
            self._belts = (area, [(tile, belts[tile]) for tile in shown])
        frame, before = heard.frame, timeline.before(heard).frame
        rolled = (position - heard_at(heard)) / GLIDE_BEATS
        for tile, belt in self._belts[1]:
            moved = belt.rhythm.acts_on(frame.beat) and before.signals.is_active(wiring, belt.id)
            progress = rolled * _BELT_STRIPS_PER_TILE % 1 if moved and 0 < rolled < 1 else 0
            runs = frame.signals.is_active(wiring, belt.id)
            ready = progress or (runs and belt.rhythm.acts_on(frame.beat + 1))
            state = "_ready" if ready else "" if runs else "_stopped"
            self._tile_canvas.stamp(
                f"things/conveyor{state}", tile, progress=progress, degrees=DEGREES[belt.facing]
            )
