format: 1
# The first zone. Every wind-up is at least two beats long, but for a cornered hound's.

skeleton:
  description: Sweeps wide, there and back. Step straight back, wait a beat, and step in.
  feedback: bones
  health: 3
  points: 20
  gold: 2
  experience: 1
  move_per_beats: 2
  accepts: [bubble, tornado]
  actions:
    sweep: {extends: strike, attack: bone_sweep}
    pursue: pursue
    idle: idle

hound:
  description: Pounces on where you are heading. Turn aside, and strike as it lands.
  health: 3
  points: 20
  gold: 2
  experience: 1
  rhythm: xxx.  # It pants on the last beat of each bar.
  detection_radius: 6
  accepts: [bubble, tornado]
  actions:
    pounce: {extends: swing, attack: pounce}
    slink_off: {extends: back_off, cooldown_beats: 12}
    bite: {extends: strike, attack: nibble, weight: 0.65}  # When it cannot get away.
    pursue: pursue
    idle: idle

acid_slime:
  description: Splashes acid beside it on every downbeat. Step in, strike, and step out in time.
  feedback: acid
  health: 3
  points: 20
  gold: 2
  experience: 1
  move_per_beats: 2
  offset_beats: 1  # It never steps as it splashes.
  hop_beats: 0.45
  contact: {rhythm: x..., unblockable: true, animates: true}
  accepts: [bubble, tornado]
  actions:
    pursue: pursue
    idle: idle

sneak_thief:
  description: Picks your pocket if you step beside it. Keep after it, for it rests on every third beat.
  health: 1
  points: 50
  gold: 8
  experience: 1
  rhythm: xx.
  idle: roam
  detection_radius: 3
  movement: repelled
  flee_tiles: 6
  disengage_tiles: 8
  triggers:
    - on: step
      whose: foe
      when: [{within: 1}, {gold_at_least: 20}]
      unless: {has: laden}
      do: [{spend: 20}, {give: laden, to: self}]
  accepts: [bubble, tornado]
  actions:
    pursue: pursue
    idle: idle

mummy:
  description: Lurches astray on the off-beats, as far as its bandage lets it. Back off, and it goes home.
  feedback: bones
  health: 3
  points: 20
  gold: 2
  experience: 1
  rhythm: .x
  hop_beats: 0.5
  detection_radius: 6
  movement: wander
  stray_every_steps: 3
  leash_tiles: 3
  accepts: [bubble, tornado]
  actions:
    clutch: {extends: strike, attack: slow_blow}
    pursue: pursue
    rest: rest
    idle: idle

gargoyle:
  description: Steps as a chess king does, but never far from its post. Step back from its wings.
  feedback: stone
  health: 4
  points: 40
  gold: 3
  experience: 2
  move_per_beats: 2
  steps: king
  movement: stand_ground
  ground_tiles: 3
  knockback_percent: 0
  accepts: [bubble]
  actions:
    buffet:
      extends: strike
      attack:
        type: drawn
        feedback: sweep
        tiles: xxx/x@x
        windup_beats: 2
        recovery_beats: 4
        token: false
    pursue: pursue
    idle: idle
