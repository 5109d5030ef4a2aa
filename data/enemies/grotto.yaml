format: 1
sporecap:
  description: Rooted. It puffs spores in a rhythm.
  health: 3
  gold: 3
  movement: static
  actions: {puff: {extends: strike, attack: {type: area, range_tiles: 2, windup_beats: 2, token: false}}, idle: idle}
spider:
  description: Spits from afar.
  health: 2
  gold: 4
  actions: {spit: {extends: shoot, attack: {extends: arrow_shot, sprite: spit}}, strike: strike, pursue: close_to_range, idle: idle}
toad:
  description: Leaps and lands on you.
  health: 3
  gold: 4
  actions: {leap: {extends: strike, attack: lunge}, strike: strike, pursue: pursue, idle: idle}
beetle:
  description: Charges in lines.
  health: 4
  gold: 5
  actions: {charge: {extends: strike, attack: heavy_charge}, strike: strike, pursue: pursue, idle: idle}
broodmother:
  description: Webs, summons and leaps.
  health: 28
  size: 2
  gold: 60
  experience: 15
  phase_percents: [50]
  move_per_beats: 2
  detection_radius: 8
  actions: {slam: {extends: strike, attack: boss_slam}, pursue: pursue, idle: idle}
