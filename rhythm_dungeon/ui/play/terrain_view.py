"""The terrain view lays over a map's own tiles all that objects add, and all that has changed."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from arcade import Texture

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import Tile, ahead
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.picture.ground import ground_sprites
from rhythm_dungeon.picture.level_art import DEGREES
from rhythm_dungeon.picture.lookalikes import Lookalikes
from rhythm_dungeon.picture.map_picture import MapPicture
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import TileCanvas
from rhythm_dungeon.ui.drawing.sprites import texture_of

_MAX_BORROWED_TILES = 512


class TerrainView:
    """Draws the terrain as a frame has it. It works only when that or the camera's area changes."""

    def __init__(self, loaded: LoadedLevel, picture: MapPicture, tile_canvas: TileCanvas) -> None:
        self._loaded, self._tile_canvas = loaded, tile_canvas
        self._lookalikes = Lookalikes(loaded, picture)
        self._texture = lru_cache(_MAX_BORROWED_TILES)(self._bake)
        self.covered: Mapping[Tile, Tile] = {}
        """The map's own picture does not show on these tiles. It is replaced as they change."""
        self._covered_for: tuple[object, ...] = ()
        self._rock: list[Tile] = []
        self._walls: list[Tile] = []
        self._sprites: list[tuple[str, Tile]] = []
        self._sprites_for: tuple[object, ...] = ()

    def update(self, frame: Frame) -> None:
        area, terrain = self._tile_canvas.camera.area, self._loaded.level.terrain
        terrain = terrain.after(frame.terrain_changes)
        if (key := (area, terrain.open_tiles, frame.switched_layers)) != self._covered_for:
            self._covered_for = key
            self.covered = self._lookalikes.within(area.region(), terrain, frame.switched_layers)
            self._rock = [tile for tile in self.covered if tile in terrain.hidden]
            self._walls = [tile for tile in self.covered if tile not in terrain.hidden]
        soon = frame.beat + 1
        returning = any(change.return_beat == soon for change in frame.terrain_changes)
        if (area, terrain, returning and soon) != self._sprites_for:
            self._sprites_for = area, terrain, returning and soon
            first = self._tile_canvas.art.first
            self._sprites = [
                *ground_sprites(self._loaded, area.region(), terrain, frame.beat, first)
            ]

    def draw(self, frame: Frame, beat_phase: float) -> None:
        tile_canvas, view = self._tile_canvas, self._tile_canvas.camera.view(0)
        self._draw_covers(self._walls)
        for name, tile in self._sprites:
            if view.holds(tile):
                tile_canvas.stamp(name, tile, progress=beat_phase)
        if frame.player.wading:
            tile_canvas.stamp("signals/wading", frame.player.tile)
        if frame.slides:
            self._draw_slides(frame)

    def draw_secrets(self) -> None:
        """Draws rock over the secret rooms, and so over whatever has been drawn in them."""
        self._draw_covers(self._rock)

    def _draw_covers(self, tiles: Sequence[Tile]) -> None:
        canvas, camera = self._tile_canvas.canvas, self._tile_canvas.camera
        for tile in filter(camera.view(0).holds, tiles):
            canvas.put(self._texture(self.covered[tile]), camera.box(tile))

    def _draw_slides(self, frame: Frame) -> None:
        """Shows the tile to which each slider goes next."""
        slides, sight = dict(frame.slides), frame.sight
        tiles = {each.id: each.tile for each in frame.things if each.id in slides}
        tiles |= {body.id: body.tile for body in frame.awake} | {HERO: frame.player.tile}
        for id_, way in slides.items():
            if id_ in tiles and (sight is None or tiles[id_] in sight.visible):
                tile = ahead(tiles[id_], way)
                self._tile_canvas.stamp("signals/sliding", tile, degrees=DEGREES[way])

    def _bake(self, tile: Tile) -> Texture:
        background = (self._loaded.tiled.background or palette.NIGHT)[:3]
        return texture_of(self._lookalikes.picture_of(tile, background))
