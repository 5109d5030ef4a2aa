"""A player sees what is linked to what: linked pieces share a rune, and a signal is a spark."""

import math
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.wiring import WiringNode
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.picture.links import Link, level_links, rune_numbers, shown_links
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import TileCanvas, TilePoint
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.play.poses import lerp_spot
from rhythm_dungeon.ui.play.timeline import TimedEvent

_COLOURS: Sequence[Colour] = (
    palette.CYAN,
    palette.GREEN,
    palette.GOLD,
    (190, 150, 255, 255),
    (255, 177, 217, 255),
)
_RUNE_SHAPES = 7
"""This shares no factor with the number of colours, so 35 runes are all different."""
_RUNE_DROPS = {"lever": 4 / 16, "plate": -1 / 16, "door": -5 / 16, "light": 4 / 16}
"""A rune is drawn this far below the middle of its tile, on these classes."""
_FLOOR_TARGETS = ("trap", "conveyor", "light")
_RUNES_PER_ROW, _MAX_RUNES, _RUNE_STEP_PIXELS = 3, 6, 5
_UNMET_SHADE = 0.55

_FLIGHT_BEATS, _SPARK_BEATS = 0.35, 1.75
_MAX_SPARKS = 12
_DOT_STEP_TILES, _MAX_DOTS = 0.4, 48
_EDGE_TILES = 1.5
_OFF_STRENGTH = 0.3
"""A signal that goes off makes a fainter spark."""


class _Rune(NamedTuple):
    """A rune is one mark on a piece, where it is drawn."""

    number: int
    spot: TilePoint
    lit: bool = True


def _rune_colour(number: int) -> Colour:
    return _COLOURS[number % len(_COLOURS)]


def _strength(event: Event) -> float:
    return _OFF_STRENGTH if event.moment is not Moment.SIGNAL and event.name == "off" else 1


class LinkLooks:
    """Draws a level's runes, the glow of its teleporters, and the sparks along its links."""

    def __init__(self, loaded: LoadedLevel, tile_canvas: TileCanvas) -> None:
        self._level, self._tile_canvas = loaded.level, tile_canvas
        self.links = level_links(loaded)
        shown = shown_links(loaded, self.links)
        self._numbers = rune_numbers(loaded, shown)
        self._from: dict[int, list[Link]] = {}
        self._rune_sources: dict[int | None, list[int]] = {}
        for link in shown:
            self._from.setdefault(link.source, []).append(link)
            if link.source in self._numbers:
                self._rune_sources.setdefault(link.target, []).append(link.source)
        pads = {link.start: link for link in self.links if link.target is None}
        self._landings = {
            link.end: self._numbers[link.source]
            for link in pads.values()
            if link.end not in pads or pads[link.end].end != link.start
        }
        self._floor_targets = [
            node for name in _FLOOR_TARGETS for node in self._level.wiring.of(name) if node.sources
        ]
        self._runes: tuple[Frame | None, Sequence[Thing], list[_Rune]] = (None, (), [])

    def draw_teleporter(self, pad: Thing, beat_phase: float) -> None:
        """Draws a teleporter's glow and rune. One that only receives has a rune and no glow."""
        number = self._numbers.get(pad.id)
        if number is not None:
            colour = _rune_colour(number)
            self._tile_canvas.stamp("things/teleporter_glow", pad.tile, colour, progress=beat_phase)
            self._draw_rune(_Rune(number, pad.tile))

    def draw_landings(self, hidden: Container[Tile]) -> None:
        """Marks each tile that a teleporter leads to, unless a teleporter there leads back."""
        for tile, number in self._landings.items():
            if self._tile_canvas.camera.area.holds(tile) and tile not in hidden:
                self._tile_canvas.stamp("things/teleporter_landing", tile, _rune_colour(number))
                if tile not in self._level.teleporters:
                    self._draw_rune(_Rune(number, tile))

    def draw_runes(self, frame: Frame, things: Sequence[Thing], hidden: Container[Tile]) -> None:
        """Draws the rune of each lever and plate among `things`, and on all that they work."""
        if not self._numbers:
            return
        if frame is not self._runes[0] or things is not self._runes[1]:
            self._runes = (frame, things, list(self._placed_runes(frame, things, hidden)))
        for rune in self._runes[2]:
            self._draw_rune(rune)

    def _placed_runes(
        self, frame: Frame, things: Sequence[Thing], hidden: Container[Tile]
    ) -> Iterator[_Rune]:
        nodes, area = self._level.wiring.nodes, self._tile_canvas.camera.area
        parts: dict[int, list[Tile]] = {}
        for thing in things:
            if thing.role in (Role.LEVER, Role.PLATE) and thing.id in self._numbers:
                x, y = thing.tile
                sunk = 1 / 16 if thing.opened and thing.role is Role.PLATE else 0
                yield _Rune(self._numbers[thing.id], (x, y + _RUNE_DROPS[thing.role] + sunk))
            elif (thing.role is Role.GATE or thing.shut) and thing.id in nodes:
                parts.setdefault(thing.id, []).append(thing.tile)
        for id_, tiles in parts.items():
            yield from self._target_runes(frame, nodes[id_], tiles[len(tiles) // 2])
        for node in self._floor_targets:
            if node.tile and area.holds(node.tile) and node.tile not in hidden:
                yield from self._target_runes(frame, node, node.tile)

    def _target_runes(self, frame: Frame, target: WiringNode, tile: Tile) -> Iterator[_Rune]:
        """Yields the runes of a target's sources. If it needs all, each lights as it comes on."""
        shown = [
            (self._numbers[id_], not target.needs_all or frame.signals.source(id_).arrived)
            for id_ in self._rune_sources.get(target.id, ())
        ]
        shown = (shown if target.needs_all else list(dict.fromkeys(shown)))[:_MAX_RUNES]
        rows = [shown[at : at + _RUNES_PER_ROW] for at in range(0, len(shown), _RUNES_PER_ROW)]
        for down, row in enumerate(rows):
            y = tile[1] + _RUNE_DROPS.get(target.class_name, 0) + down * _RUNE_STEP_PIXELS / 16
            for across, (number, lit) in enumerate(row):
                pixels = _RUNE_STEP_PIXELS * (2 * across - len(row) + 1) // 2
                yield _Rune(number, (tile[0] + pixels / 16, y), lit)

    def _draw_rune(self, rune: _Rune) -> None:
        red, green, blue = (
            round(part * (1 if rune.lit else _UNMET_SHADE))
            for part in _rune_colour(rune.number)[:3]
        )
        shape = (rune.number % _RUNE_SHAPES + 0.5) / _RUNE_SHAPES
        self._tile_canvas.stamp("signals/rune", rune.spot, (red, green, blue, 255), progress=shape)

    def draw_sparks(
        self, frame: Frame, events: Sequence[TimedEvent], position: float, width: int
    ) -> None:
        """Draws a spark along each link that has just been used, and along each delayed one.

        The level shows in the `width` pixels at the window's left.
        """
        if not self.links:
            return
        sparks = [
            (link, age / _FLIGHT_BEATS, _strength(each.event) * (1 - age / _SPARK_BEATS))
            for each in reversed(events)
            if (age := position - each.position) < _SPARK_BEATS
            for link in self._used_links(each.event, events)
        ]
        for pulse in frame.signals.pulses:
            source = self._level.wiring.nodes.get(pulse.id)
            if source and source.delay_beats and pulse.on:
                flown = 1 - (pulse.due_beat - min(position, frame.beat + 1)) / source.delay_beats
                sparks += [(link, max(flown, 0), 1) for link in self._from.get(pulse.id, ())]
        for link, flown, strength in sparks[:_MAX_SPARKS]:
            self._draw_spark(link, min(flown, 1), strength, width)

    def _used_links(self, event: Event, events: Sequence[TimedEvent]) -> list[Link]:
        """Returns the links that an event sends a spark along at once.

        An enemy's begins where it died.
        """
        nodes = self._level.wiring.nodes
        if event.moment in (Moment.LEVER, Moment.PLATE) and event.who in nodes:
            return [] if nodes[event.who].delay_beats else self._from.get(event.who, [])
        if event.by is None or event.by not in self._from:
            return []
        if event.moment is Moment.TELEPORTED:
            return self._from[event.by] if event.who == HERO else []
        if event.moment is not Moment.SIGNAL or not event.amount:
            return []
        source = nodes[event.by]
        if source.delay_beats or source.class_name in (Role.LEVER, Role.PLATE):
            return []
        deaths = (e.event for e in events if e.event.moment is Moment.DIED)
        died_on = next((each.tile for each in deaths if each.who == source.id), None)
        return [
            link._replace(start=died_on or link.start)
            for link in self._from[source.id]
            if link.target == event.who
        ]

    def _draw_spark(self, link: Link, flown: float, strength: float, width: int) -> None:
        """Draws a spark and its trail. It stops at the window's edge, with an arrow onward."""
        if (part := self._within_window(link, width)) is None:
            return
        (start, end), tile_canvas = part, self._tile_canvas
        number = self._numbers.get(link.source)
        colour = faded(palette.CREAM if number is None else _rune_colour(number), 2 * strength)
        dots = min(math.ceil(math.dist(start, end) / _DOT_STEP_TILES), _MAX_DOTS)
        for dot in range(1, math.ceil(dots * flown)):
            tile_canvas.stamp("signals/link_dot", lerp_spot(start, end, dot / dots), colour)
        head = lerp_spot(start, end, flown)
        if flown == 1 and end != link.end:
            across, down = link.end[0] - link.start[0], link.end[1] - link.start[1]
            degrees = math.degrees(math.atan2(down, across))
            tile_canvas.stamp("signals/link_arrow", head, colour, degrees=degrees)
        elif flown == 1:
            tile_canvas.stamp("signals/link_end", head, colour)
        else:
            tile_canvas.stamp("signals/link_spark", head, colour)

    def _within_window(self, link: Link, width: int) -> tuple[TilePoint, TilePoint] | None:
        """Returns the part of a link that is in the window and clear of its edges, if any is."""
        camera = self._tile_canvas.camera
        corners = camera.spot_at(0, 0), camera.spot_at(width, camera.window_size[1])
        first, last = 0.0, 1.0
        for axis in (0, 1):
            low, high = corners[0][axis] + _EDGE_TILES - 0.5, corners[1][axis] - _EDGE_TILES - 0.5
            at, length = link.start[axis], link.end[axis] - link.start[axis]
            if length:
                enters, leaves = sorted(((low - at) / length, (high - at) / length))
                first, last = max(first, enters), min(last, leaves)
            elif not low <= at <= high:
                return None
        if first > last:
            return None
        return lerp_spot(link.start, link.end, first), lerp_spot(link.start, link.end, last)
