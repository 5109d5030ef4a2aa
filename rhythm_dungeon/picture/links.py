"""A level's links are listed here once, for `render`, the F2 overlay and the window's runes."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.tiled.model import MapLayer, ObjectLayer, TileLayer
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.definitions.wiring import When, WiringNode, layer_id

SIGNAL_COLOUR = (255, 154, 61)
TELEPORT_COLOUR = (47, 208, 184)
_RUNE_SOURCES = (Role.LEVER, Role.PLATE)
_MAX_RELAYED_LINKS = 32


class Link(NamedTuple):
    """A link joins a source to one of its targets, or a teleporter to where it leads."""

    source: int
    target: int | None
    """This is the id of an object or a layer. A teleporter's link has none."""
    start: Tile
    end: Tile
    note: str = ""
    """The note gives the link's timing and conditions, and the name of a layer."""

    @property
    def colour(self) -> tuple[int, int, int]:
        return TELEPORT_COLOUR if self.target is None else SIGNAL_COLOUR


def level_links(loaded: LoadedLevel) -> list[Link]:
    """Returns every signal's link and every teleporter's. A layer's ends amid what it holds."""
    level, tiled = loaded.level, loaded.tiled
    middles = {
        layer_id(index): _middle(layer, tiled.corner)
        for index, layer in enumerate(tiled.layers)
        if layer_id(index) in level.wiring.nodes
    }
    links = [
        Link(
            source.id,
            target.id,
            source.tile,
            target.tile or middles[target.id] or source.tile,
            ", ".join(_notes(source, target)),
        )
        for source, target in level.wiring.links()
        if source.tile
    ]
    return links + [Link(pad.id, None, tile, pad.to) for tile, pad in level.teleporters.items()]


def _notes(source: WiringNode, target: WiringNode) -> Iterator[str]:
    if target.tile is None:
        yield f'layer "{target.name}"'
    if source.once:
        yield "once"
    if source.delay_beats:
        yield f"after {source.delay_beats}"
    if source.for_beats:
        yield f"for {source.for_beats}"
    if target.needs_all:
        yield "needs all"


def _middle(layer: MapLayer, corner: Tile) -> Tile | None:
    """Returns the tile or object of a layer that is nearest to the middle of them all."""
    if isinstance(layer, TileLayer):
        tiles = np.argwhere(layer.cells)[:, ::-1] + corner
    else:
        objects = layer.objects if isinstance(layer, ObjectLayer) else ()
        tiles = np.array([each.shape.tile() for each in objects])
    if not len(tiles):
        return None
    x, y = tiles[np.square(tiles - tiles.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return x, y


def shown_links(loaded: LoadedLevel, links: Sequence[Link]) -> list[Link]:
    """Returns the links that a player is shown, who cannot see a trigger.

    A link to a trigger that passes signals on goes straight to that trigger's targets.
    """
    nodes = loaded.level.wiring.nodes
    relayed: dict[int | None, list[Link]] = {}
    for link in links:
        if link.target is not None and nodes[link.source].when is When.SIGNAL:
            relayed.setdefault(link.source, []).append(link)
    shown = []
    for link in (each for each in links if each.target is None or not nodes[each.source].when):
        ends, passed = [link], set()
        for end in ends:
            if end.target is None or not nodes[end.target].when:
                shown.append(link._replace(target=end.target, end=end.end))
            elif end.target not in passed and len(ends) < _MAX_RELAYED_LINKS:
                passed.add(end.target)
                ends += relayed.get(end.target, ())
    return shown


def rune_numbers(loaded: LoadedLevel, links: Sequence[Link]) -> dict[int, int]:
    """Maps the id of each lever, plate and teleporter to the number of its rune.

    Sources that have the same targets share a rune. So do teleporters that lead to each other, and
    those that lead to one place.
    """
    level = loaded.level
    meanings: dict[int, Hashable] = {}
    targets: dict[int, set[int]] = {}
    for link in links:
        if link.target is None:
            back = level.teleporters.get(link.end)
            is_pair = back is not None and back.to == link.start
            meanings[link.source] = frozenset({link.start, link.end} if is_pair else {link.end})
        elif level.wiring.nodes[link.source].class_name in _RUNE_SOURCES:
            targets.setdefault(link.source, set()).add(link.target)
    meanings = {id_: frozenset(ids) for id_, ids in targets.items()} | meanings
    numbers = {meaning: n for n, meaning in enumerate(dict.fromkeys(meanings.values()))}
    return {id_: numbers[meaning] for id_, meaning in meanings.items()}
