teller:
  health: 9
  movement: static
  actions:
    blow: {attack: {type: tell, windup_beats: 2, cooldown_beats: 99}}
ricochet:
  health: 9
  movement: static
  actions:
    blow: {attack: {type: bounce, range_tiles: 6, speed_tiles: 2, windup_beats: 2, cooldown_beats: 99}}
