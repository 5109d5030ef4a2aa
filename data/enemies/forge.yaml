format: 1
# The third zone, by which the hero strikes for two or three.

imp:
  description: Lobs a firebomb that bursts in a cross, and runs. Take two steps round a corner.
  health: 4
  points: 60
  gold: 4
  experience: 2
  detection_radius: 7
  accepts: [bubble, tornado]
  actions:
    bomb: {extends: shoot, attack: ember_bomb, weight: 0.9}
    run: {extends: back_off, to: {min_tiles: 4, travel_tiles: 4}, interruptible: false, cooldown_beats: 8}
    claw: {extends: strike, weight: 0.65}  # When it cannot get away.
    lose_patience: lose_patience
    pursue: close_to_range
    idle: idle

wraith:
  description: Blinks behind you, and cuts round you and then at you. Hold still, then step.
  feedback: spirit
  health: 5
  points: 80
  gold: 5
  experience: 3
  flies: true
  rhythm: .x  # It drifts on the off-beats.
  detection_radius: 6
  accepts: [bubble, tornado]
  actions:
    haunt: {extends: swing, attack: wraith_feint}
    cut:  # Where the player has nowhere to flinch to.
      {extends: swing, attack: wraith_cut, weight: 0.65, when: [is_alert, beside_target, can_take_token]}
    blink:
      to: {max_tiles: 1, travel_tiles: 8, behind_only: true, travel_penalty: -1}
      by: teleport
      weight: 0.8
      cooldown_beats: 6
      when: [is_alert, not_beside_target, can_see_target, can_take_token]
    pursue: pursue
    idle: idle

sentry:
  description: A turret whose beam follows you, and then fires. Step aside on the last beat.
  feedback: stone
  health: 6
  points: 50
  gold: 4
  experience: 2
  movement: static
  detection_radius: 7
  knockback_percent: 0
  actions:
    burn: {extends: shoot, attack: sentry_beam}
    pursue: close_to_range
    idle: idle

fire_elemental:
  description: Flares two tiles round it on every downbeat, and sets you alight. Guard, or back off.
  feedback: living_flame
  health: 4
  points: 70
  gold: 4
  experience: 3
  flies: true
  move_per_beats: 2
  offset_beats: 1  # It never drifts as it flares.
  detection_radius: 6
  contact: {range_tiles: 2, rhythm: x..., status: burn, animates: true}
  immune: burn
  accepts: [bubble, tornado]
  actions:
    pursue: pursue
    idle: idle

tin_drummer:
  description: Marches for a bar, and winds down for a bar. Its drum hastens the others, so stop it first.
  feedback: stone
  health: 4
  points: 70
  gold: 4
  experience: 3
  rhythm: xxxx ....
  detection_radius: 6
  immune: haste
  accepts: [bubble, tornado]
  actions:
    roll:
      effect: {give: haste, to: allies, within_tiles: 4, beats: 8}
      weight: 0.95
      duration_beats: 4
      breaks_on_hit: true
      cooldown_beats: 16
      cooldown_on_abort: true
      when: [is_alert, can_see_target, has_allies_nearby]
    boom:
      extends: strike
      attack: {type: drawn, feedback: quake, tiles: .x./x@x/.x., windup_beats: 2, recovery_beats: 3, token: false}
    pursue: pursue
    idle: idle
