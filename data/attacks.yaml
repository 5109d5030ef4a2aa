format: 1

stab:
  windup_beats: 1
  recovery_beats: 1
  cooldown_beats: 1  # The opening in which to step up to one that will not come to you.

nibble:
  windup_beats: 1
  recovery_beats: 2

body_slam:
  windup_beats: 2
  recovery_beats: 2
  damage: 2
  knockback_tiles: 2

grab:
  windup_beats: 2
  recovery_beats: 3
  bind_presses: 2
