"""This package holds the game's pixel art as text, and the code that turns it into images."""
