"""The game's Tiled vocabulary: what layers, classes and properties mean."""
