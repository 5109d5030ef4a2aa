# Built from this track's score by tools/music/build_music.py. The first beat is on sample 0.
format: 3
bpm: 132
offset_seconds: 0
beats_per_bar: 3
ending_bar: 56
overtime_bar: 60
sections:
  0: verse
  8: chorus
  16: verse
  24: break
  32: chorus
  40: break
  48: verse
  56: chorus
  60: verse
