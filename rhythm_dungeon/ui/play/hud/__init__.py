"""This package draws the heads-up display (HUD) over a level."""
