# Built from this track's score by tools/music/build_music.py. The first beat is on sample 0.
format: 3
bpm: 112
offset_seconds: 0
beats_per_bar: 4
sections:
  0: verse
  4: chorus
  12: verse
  20: chorus
  28: verse
  36: break
  44: verse
  52: chorus
