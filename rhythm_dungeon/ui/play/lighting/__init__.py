"""Torchlight, the pulsing floor and the dark: one map of light, by which the ground is drawn."""
