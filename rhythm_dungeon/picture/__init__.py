"""The picture package draws maps and charts with Pillow, without a display."""
