format: 1
# What each kind of section does to a floor of a run, or to a level that has `follows_song`.

break:
  description: The song goes quiet. It is the time to sneak.
  traps_rest: true
  guards_doze: true

verse:
  description: The floor plays by its usual rules.

chorus:
  description: The song peaks. A fight is harder now, and pays twice as much.
  skipped_rests_percent: 50
  extra_cooldown_beats: -1
  sight_tiles: 4
  gold_percent: 200
