format: 1
# The Frozen Ballroom, whose song has three beats in a bar. So has every rhythm here.

belle:
  description: Takes two steps, and twirls on the next downbeat. Strike, step back, and step in.
  feedback: spirit
  health: 4
  points: 40
  gold: 2
  experience: 2
  rhythm: xx.
  detection_radius: 6
  alert_tiles: 4
  accepts: [bubble, tornado]
  actions:
    twirl:
      extends: strike
      rhythm: x.. ...  # She calls in one bar, and her beau answers in the next.
      attack:
        type: drawn
        feedback: sweep
        tiles: xxx/x@x/xxx
        damage: 2
        windup_beats: 2
        recovery_beats: 2
        token: false
    pursue: pursue
    idle: idle

beau:
  extends: belle
  description: Answers each of the belle's twirls a bar later, with a long thrust. Step aside.
  actions:
    twirl: null
    thrust:
      extends: strike
      rhythm: ... x..
      attack:
        type: drawn
        feedback: lunge
        tiles: x/x/x/@
        damage: 2
        windup_beats: 2
        recovery_beats: 2
        token: false

marble_knight:
  description: Jumps as a chess knight does, on each downbeat, and kicks. Strike it as it lands.
  feedback: stone
  health: 4
  points: 50
  gold: 3
  experience: 2
  rhythm: x..
  steps: knight
  hop_beats: 0.7
  movement: stand_ground  # Or it would jump the walls, and come from rooms away.
  ground_tiles: 7
  knockback_percent: 0
  accepts: [bubble]
  actions:
    kick:
      extends: strike
      attack: {feedback: smash, windup_beats: 2, recovery_beats: 3, damage: 2, token: false}
    pursue: pursue
    idle: idle

marble_bishop:
  description: Glides and smites along the diagonals. Come at it along a row or a column.
  feedback: stone
  health: 3
  points: 50
  gold: 3
  experience: 2
  rhythm: x.x
  steps: diagonal
  detection_radius: 6
  accepts: [bubble]
  actions:
    smite:
      extends: strike
      attack:
        type: drawn
        feedback: beam
        tiles: |
          x . . . . . x
          . x . . . x .
          . . x . x . .
          . . . @ . . .
          . . x . x . .
          . x . . . x .
          x . . . . . x
        damage: 2
        windup_beats: 2
        recovery_beats: 3
        token: false
    rap: {extends: strike, attack: slow_blow, weight: 0.65}  # At a player on the other colour.
    pursue: pursue
    idle: idle

penguin:
  description: Slides along rows and columns, and lobs a snowball at the rest. Sidestep, and close in.
  health: 3
  points: 30
  gold: 2
  experience: 1
  rhythm: x..
  hop_beats: 0.5
  idle: roam
  detection_radius: 6
  immune: freeze
  accepts: [bubble, tornado]
  actions:
    slide:
      extends: swing
      attack:
        type: charge
        feedback: rush
        straight: true
        unblockable: false
        min_range_tiles: 2
        range_tiles: 6
        overshoot_tiles: 1
        damage: 2
        windup_beats: 3
        recovery_beats: 3
    snowball: {extends: shoot, attack: snowball}
    peck: {extends: strike, attack: slow_blow, weight: 0.65}
    pursue: pursue
    idle: idle
