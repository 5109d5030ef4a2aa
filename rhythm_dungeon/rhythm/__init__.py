"""This package plays music, and tells which beat is audible and how near a press came to it."""
