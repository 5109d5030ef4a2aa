# Built from this track's score by tools/music/build_music.py. The first beat is on sample 0.
format: 3
bpm: 132
offset_seconds: 0
beats_per_bar: 4
sections:
  0: verse
  8: chorus
  16: verse
  24: chorus
  32: verse
  40: break
  48: chorus
  56: verse
  64: chorus
