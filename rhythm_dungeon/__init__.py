"""Rhythm Dungeon: a tile-based rhythm roguelike."""
