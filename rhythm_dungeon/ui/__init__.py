"""The window draws frames and plays their events with arcade. It never reads the world."""

import pyglet

# Before arcade is imported, or it opens a sound device of its own beside the mixer's.
pyglet.options.audio = ("silent",)
pyglet.options.debug_gl = False  # It asks the driver for errors after every call.
