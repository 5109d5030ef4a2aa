"""The referee has its own geometry, so that it shares no mistake with the game."""


def cells(tile, size):
    if size == 1:
        return {tile}
    return {(tile[0] + dx, tile[1] + dy) for dx in range(size) for dy in range(size)}


def manhattan_distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def around(tile):
    x, y = tile
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
