"""Tiles, regions, fixed point, dice and registries: the words that the rules are written in."""
