format: 1
# The second zone.

sporecap:
  description: Rooted. It lobs pods, and puffs slowing spores far, then near. Step in, strike, and step out.
  feedback: ooze
  health: 5
  points: 20
  gold: 2
  experience: 1
  movement: static
  knockback_percent: 0
  accepts: [bubble]
  actions:
    puff: {attack: spore_puff, weight: 0.9, when: [is_alert, near]}
    pod: {extends: shoot, attack: spore_pod, weight: 0.95}
    nip: {extends: strike, attack: nibble, weight: 0.65}  # Where no puff could be danced.
    pursue: pursue
    idle: idle

spider:
  description: Spits a web that no guard stops, and runs in to bite. Come at it in a zigzag.
  health: 3
  points: 40
  gold: 2
  experience: 2
  detection_radius: 7
  accepts: [bubble, tornado]
  actions:
    bite: strike
    run_in: {type: pursue, weight: 0.8, when: [is_alert, target_is_bound]}
    web: {extends: shoot, attack: web_spit}
    keep_distance: {extends: back_off, weight: 0.6, cooldown_beats: 8}
    lose_patience: lose_patience
    pursue: close_to_range
    idle: idle

toad:
  description: Leaps, and lands on you. Run two tiles, and come back while it is winded.
  feedback: ooze
  health: 5
  points: 40
  gold: 3
  experience: 2
  rhythm: x..x ..x.  # Three hops in two bars.
  hop_beats: 0.6
  detection_radius: 6
  accepts: [bubble, tornado]
  actions:
    leap: {extends: swing, attack: belly_flop}
    tongue: {extends: strike, attack: nibble, weight: 0.65}  # Where it has no room to leap.
    pursue: pursue
    idle: idle

beetle:
  description: Charges along rows and columns behind its horn. Sidestep, and strike its flank.
  feedback: stone
  health: 4
  points: 50
  gold: 4
  experience: 2
  move_per_beats: 2
  detection_radius: 6
  knockback_percent: 50
  interceptors: [guard]
  accepts: [bubble]
  actions:
    charge: {extends: swing, attack: horn_charge}
    butt: {extends: strike, attack: horn_butt, weight: 0.65}  # If its movement type forbids a charge.
    pursue: pursue
    idle: idle

thorny_tank:
  description: Bristles in the middle of each bar, and lashes a fork of vines. Strike between the two.
  feedback: bramble
  health: 6
  poise: 4
  points: 60
  gold: 4
  experience: 3
  rhythm: x...
  hop_beats: 0.6
  detection_radius: 6
  knockback_percent: 0
  contact: {rhythm: ..x., knockback_tiles: 1, animates: true}
  accepts: [bubble]
  actions:
    lash: {extends: swing, attack: vine_fork}
    pursue: pursue
    idle: idle

cave_crab:
  description: Rests two beats, and scuttles for two. It snips beside you, then at you, so step back.
  feedback: stone
  health: 3
  points: 30
  gold: 2
  experience: 1
  rhythm: ..xx
  hop_beats: 0.2
  idle: roam
  accepts: [bubble, tornado]
  actions:
    snip:
      extends: strike
      attack:
        type: drawn
        feedback: bite
        tiles: x2x/.@.
        windup_beats: 2
        recovery_beats: 3
        token: false
    pursue: pursue
    idle: idle

broodling:
  description: One of the broodmother's young. Strike it as it lands, before the next arrives.
  points: 0
  gold: 0
  experience: 0
  move_per_beats: 2
  accepts: [bubble, tornado]
  actions:
    bite: {extends: swing, attack: {extends: nibble, token: true}}
    pursue: pursue
    idle: idle
