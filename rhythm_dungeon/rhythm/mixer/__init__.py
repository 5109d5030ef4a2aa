"""The mixer makes the sound. It is a process of its own, so no stall in the game reaches it.

Its *stream* is everything that it hands to the device, counted in frames or seconds from the start.
The stream runs on through pauses; the song lies somewhere along it.
"""
