"""This package assembles floors from rooms made in Tiled. Start reading at `assembly.py`."""
