"""A whole run, floor after floor, and its record."""
