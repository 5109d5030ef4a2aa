# Built from this track's score by tools/music/build_music.py. The first beat is on sample 0.
format: 3
bpm: 138
offset_seconds: 0
beats_per_bar: 4
sections:
  0: verse
  12: chorus
  20: verse
  28: chorus
  36: break
  44: verse
  52: chorus
