format: 1

barrel:
  description: Gunpowder. It goes off two beats after it is struck or lands.
  damage: 2
  poise: 5
  knockback_tiles: 1
  blast_tiles: 1
  fuse_beats: 2
  noise_tiles: 10
pot:
  description: Breaks on whoever it hits, and staggers most.
  damage: 1
  poise: 3
  noise_tiles: 5
bomb:
  description: The hero's own, with a fuse long enough to walk away from.
  damage: 3
  poise: 5
  knockback_tiles: 1
  blast_tiles: 1
  fuse_beats: 3
  noise_tiles: 10
