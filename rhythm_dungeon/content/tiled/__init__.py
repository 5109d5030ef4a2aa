"""This package reads Tiled's files as plain data, and knows nothing of the game's vocabulary."""
