format: 1
# The plain kinds, which do what their idle, detection and movement types say and little else.

cultist:
  description: Stabs when it is beside you. Step off the mark, and strike as it recovers.
  health: 2
  gold: 1
  experience: 1
  accepts: [bubble, tornado]
  actions:
    strike: strike
    pursue: pursue
    idle: idle

slime:
  description: Weak alone. It makes for any other slime near by, and the two become one.
  feedback: ooze
  health: 1
  points: 5
  gold: 1
  experience: 1
  hop_beats: 0.45
  accepts: [bubble, tornado]
  actions:
    strike: {extends: strike, attack: nibble}
    merge: {into: big_slime, weight: 0.7, when: [is_alert, beside_own_kind]}
    gather: {weight: 0.65, when: [is_alert, beyond_two, can_see_target]}
    pursue: pursue
    idle: idle

big_slime:
  extends: slime
  description: Two slimes. Two of these merge again, where there is room.
  health: 2
  points: 15
  gold: 2
  experience: 2
  actions:
    strike: {attack: stab}
    merge: {into: giant_slime}

giant_slime:
  extends: big_slime
  description: Four slimes. It throws you back, and cannot follow through a doorway.
  health: 4
  size: 2
  points: 40
  gold: 5
  experience: 3
  accepts: []
  actions:
    strike: {attack: body_slam}
    merge: null
    gather: null

golem:
  description: Slow and tough. Its grab holds you until you struggle free.
  feedback: stone
  health: 4
  points: 30
  gold: 3
  experience: 2
  move_per_beats: 2
  hop_beats: 0.5
  accepts: [bubble]
  actions:
    strike: {extends: strike, attack: grab}
    pursue: pursue
    idle: idle

dummy:
  description: Straw, for practice. It never hits back, and soon stands up again.
  health: 20
  poise: 3
  points: 0
  gold: 0
  experience: 0
  movement: static
  detection_radius: 0
  respawn_beats: 8
  accepts: [bubble, tornado]
  actions: {idle: idle}
