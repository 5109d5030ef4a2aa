"""Floors, assembled from rooms that were made in Tiled."""
