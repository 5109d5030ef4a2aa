format: 1

stab:
  windup_beats: 1
  recovery_beats: 1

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
