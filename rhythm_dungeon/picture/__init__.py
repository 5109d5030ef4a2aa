"""Maps drawn with Pillow, without a display."""
