# Saved by Rhythm Dungeon (57b408af). Edit it freely; times are in seconds.
format: 2
beats_per_bar: 1
times:
  - 0.2000
  - 0.7040
  - 1.2160
  - 1.7360
  - 2.2640
  - 2.8000
  - 3.3440
  - 3.8960
  - 4.4560
  - 5.0240
  - 5.6000
  - 6.1840
  - 6.7760
  - 7.3760
  - 7.9840
  - 8.6000
  - 9.2240
