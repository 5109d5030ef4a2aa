"""Floors, assembled from rooms that were made in Tiled. Start reading at `assembly.py`."""
