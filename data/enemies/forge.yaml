format: 1
imp:
  description: Lobs bombs and runs.
  health: 3
  gold: 6
  actions: {bomb: {extends: shoot, attack: {extends: fireball, sprite: ember}}, strike: strike, pursue: close_to_range, idle: idle}
wraith:
  description: Blinks beside you.
  health: 4
  gold: 7
  flies: true
  actions: {strike: strike, pursue: pursue, idle: idle}
sentry:
  description: A turret that fires a beam.
  health: 5
  gold: 6
  movement: static
  actions: {beam: {extends: shoot, attack: cannon_shot}, idle: idle}
