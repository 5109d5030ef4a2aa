format: 1
# These come when a floor's song has ended, as its zone's `song_end` says.

timekeeper:
  description: Comes when the song is over, and leaves no reward. Outrun it, and take the stairs.
  feedback: clockwork
  health: 5
  points: 0
  gold: 0
  experience: 0
  flies: true
  rhythm: xxx.  # A hero who keeps walking gains a tile in each bar.
  detection_radius: 100
  dozes: false
  accepts: [bubble, tornado]
  actions:
    reap:
      extends: strike
      attack: {extends: pendulum, recovery_beats: 2, cooldown_beats: 0}
      must_leave_escape: true
    jab:  # Where the player has no way out of the swing. A guard stops this one.
      extends: strike
      attack: {extends: stab, windup_beats: 2}
      weight: 0.65
    pursue: pursue
    idle: idle
