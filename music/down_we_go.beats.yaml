# Built from this track's score by tools/music/build_music.py. The first beat is on sample 0.
format: 1
bpm: 112
offset_seconds: 0
