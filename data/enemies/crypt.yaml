format: 1
skeleton:
  description: Sweeps wide. Step straight back, not aside.
  health: 3
  gold: 3
  actions: {strike: {extends: strike, attack: {pattern: arc, windup_beats: 2, token: false}}, pursue: pursue, idle: idle}
hound:
  description: Pounces where you are heading. Turn aside.
  health: 2
  gold: 3
  actions: {pounce: {extends: strike, attack: {lunge: true, lead: true, range_tiles: 3, windup_beats: 2, recovery_beats: 2}}, pursue: pursue, idle: idle}
bellringer:
  description: Tolls on the downbeat.
  health: 20
  size: 2
  gold: 40
  experience: 10
  phase_percents: [50]
  move_per_beats: 2
  detection_radius: 8
  actions: {toll: {extends: strike, attack: boss_slam}, pursue: pursue, idle: idle}
