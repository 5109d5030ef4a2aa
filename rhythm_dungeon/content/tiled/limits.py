"""How large a map may be. docs/levels.md states these."""

MOST_MEGABYTES = 128
MOST_TILES = 2048 * 2048
MOST_CELLS = 8 * MOST_TILES
"""Over all of its tile layers."""
MOST_TILE_PIXELS = 4096
MOST_LAYERS = 2000
MOST_OBJECTS = 100_000
MOST_DETAILS = 2_000_000
"""Properties and vertices, counting those that objects inherit."""
FURTHEST_TILES = 1_000_000
