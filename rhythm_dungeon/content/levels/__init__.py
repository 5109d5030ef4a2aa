"""This package turns a Tiled map into a level, by what its layers, classes and properties mean."""
