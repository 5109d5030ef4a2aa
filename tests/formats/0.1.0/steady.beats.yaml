# Saved by Rhythm Dungeon (fd7e6b0f). Edit it freely; times are in seconds.
format: 2
beats_per_bar: 1
bpm: 120
offset_seconds: 0.25
