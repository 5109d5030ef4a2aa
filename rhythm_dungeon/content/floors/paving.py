"""The layers that are walked on: flagstones, what lies on them, and the walls' shadows."""

from collections.abc import Iterator, Mapping

from rhythm_dungeon.content.floors.draft import Draft
from rhythm_dungeon.content.floors.site import Cells, Site, beside, grown
from rhythm_dungeon.engine.basics.region import Mask
from rhythm_dungeon.engine.basics.tiles import Tile

_WORN_LIGHT_PERCENTS = {"floor_6": 18, "floor_2": 6, "floor_4": 6}
_WORN_DARK_PERCENTS = {"floor_7": 18, "floor_3": 6, "floor_5": 6}
_LITTER_PERCENTS = {"bones": 1, "puddle": 1}
_LITTER_BY_WALLS_PERCENTS = {"weeds": 7, "rubble": 4, "scraps": 2, "grate": 2}
_FILLED_NOOKS_PERCENT = 50
_INLAYS = ("carpet", "emblem")
_SHADOWS = {"shadow_corner": (-1, -1), "shadow_w": (-1, 0), "shadow": (0, -1)}
"""Where the wall that casts each one stands."""


def paving(site: Site, draft: Draft) -> Iterator[tuple[str, Cells]]:
    rooms = site.mask(tile for wing in draft.wings for tile in wing.floor)
    spots = site.mask(tile for wing in draft.wings for tile in wing.spots)
    yield "Floor", site.painted(_flagstones(site) | {"floor_path": site.floor & ~rooms})
    yield "Decor", site.painted(_with_own(site, _litter(site, spots), draft.decor))
    shadows = {name: site.floor & ~beside(site.floor, *way) for name, way in _SHADOWS.items()}
    yield "Shadows", site.painted(shadows | {"shadow_nw": shadows["shadow"] & shadows["shadow_w"]})


def _flagstones(site: Site) -> dict[str, Mask]:
    dark = site.floor & (site.diagonals % 2 == 1)
    return {
        "floor_0": site.floor,
        "floor_1": dark,
        **site.strewn(_WORN_LIGHT_PERCENTS, site.floor & ~dark),
        **site.strewn(_WORN_DARK_PERCENTS, dark),
    }


def _litter(site: Site, spots: Mask) -> dict[str, Mask]:
    wall, filled = ~site.floor, site.some(_FILLED_NOOKS_PERCENT, spots)
    left, right = beside(wall, -1, 0), beside(wall, 1, 0)
    high, low = filled & beside(wall, 0, -1), filled & beside(wall, 0, 1)
    return {
        **site.strewn(_LITTER_PERCENTS, spots),
        **site.strewn(_LITTER_BY_WALLS_PERCENTS, spots & grown(wall, 1)),
        "cobweb": high & left & ~right,
        "cobweb_ne": high & right & ~left,
        "candles": low & (left != right),
    }


def _with_own(site: Site, litter: dict[str, Mask], decor: Mapping[Tile, str]) -> dict[str, Mask]:
    """Cobwebs and hems belong to one side, so they cannot simply be turned with the room."""
    masks = dict(litter)
    for name in sorted(set(decor.values())):
        if not name.startswith((*_INLAYS, "cobweb", "corner")):
            own = site.mask(tile for tile in decor if decor[tile] == name)
            masks[name] = own | masks.get(name, False)
    for inlay in _INLAYS:
        masks |= _hemmed(inlay, site.mask(tile for tile in decor if decor[tile].startswith(inlay)))
    return masks


def _hemmed(inlay: str, laid: Mask) -> Iterator[tuple[str, Mask]]:
    def edge(name: str, dx: int, dy: int) -> Mask:
        return laid & ~beside(laid, dx, dy) if name else laid

    for row, dy in (("", 0), ("n", -1), ("s", 1)):
        for column, dx in (("", 0), ("w", -1), ("e", 1)):
            yield f"{inlay}_{row + column or 'c'}", edge(row, 0, dy) & edge(column, dx, 0)
