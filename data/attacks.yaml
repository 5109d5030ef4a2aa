format: 1

# The plain kinds wait for no token.
stab:
  windup_beats: 1
  recovery_beats: 1
  cooldown_beats: 1  # The opening in which to step up to one that will not come to you.
  token: false
nibble: {windup_beats: 1, recovery_beats: 2, token: false}
body_slam: {windup_beats: 2, recovery_beats: 2, damage: 2, knockback_tiles: 2, token: false}
grab: {windup_beats: 2, recovery_beats: 3, bind_presses: 2, unblockable: true, token: false}

# Anyone's
punch: {windup_beats: 1, recovery_beats: 2, cooldown_beats: 1}
lob: {type: throw, min_range_tiles: 3, range_tiles: 8, windup_beats: 3, recovery_beats: 2}

# Soldier
soldier_slash_2: {windup_beats: 1, recovery_beats: 2, range_tiles: 2, lunge: true}
soldier_slash:
  windup_beats: 1
  recovery_beats: 1
  cooldown_beats: 3
  lead: true
  follow_ups: [soldier_slash_2]

# Heavy
heavy_smash:
  pattern: arc
  windup_beats: 2
  recovery_beats: 2
  cooldown_beats: 3
  tracking: true
  damage: 2
  guard_damage: 2
  knockback_tiles: 2
ground_slam:
  type: area
  radius_tiles: 1
  range_tiles: 2
  windup_beats: 2
  recovery_beats: 3
  cooldown_beats: 8
  damage: 2
  knockback_tiles: 2
  noise_tiles: 6
heavy_charge:
  type: charge
  min_range_tiles: 3
  range_tiles: 7
  windup_beats: 2
  recovery_beats: 3
  cooldown_beats: 12
  damage: 2
  knockback_tiles: 1

# Duelist
quick_slash_3: {windup_beats: 1, recovery_beats: 3, range_tiles: 2, lunge: true, knockback_tiles: 1}
quick_slash_2:
  {windup_beats: 1, recovery_beats: 0, range_tiles: 2, lunge: true, follow_ups: [quick_slash_3]}
quick_slash: {windup_beats: 1, recovery_beats: 0, cooldown_beats: 3, follow_ups: [quick_slash_2]}
lunge:
  lunge: true
  pattern: line
  min_range_tiles: 2
  range_tiles: 3
  windup_beats: 1
  recovery_beats: 2
  cooldown_beats: 6

# Archer
arrow_shot:
  type: projectile
  sprite: arrow
  min_range_tiles: 2
  range_tiles: 8
  speed_tiles: 6
  windup_beats: 2
  recovery_beats: 1
  cooldown_beats: 3
  lead: true
  reflect_damage: 3
triple_shot:
  extends: arrow_shot
  count: 3
  range_tiles: 7
  min_range_tiles: 3
  cooldown_beats: 12
  lead: false
kick: {windup_beats: 1, recovery_beats: 1, cooldown_beats: 6, knockback_tiles: 2, token: false}

# Mage
fireball:
  type: projectile
  sprite: fireball
  min_range_tiles: 2
  range_tiles: 8
  speed_tiles: 3
  blast_tiles: 1
  windup_beats: 2
  recovery_beats: 1
  cooldown_beats: 5
  reflect_damage: 2
fire_circle:
  type: area
  on_target: true
  radius_tiles: 1
  min_range_tiles: 2
  range_tiles: 7
  windup_beats: 3
  active_beats: 2
  recovery_beats: 1
  cooldown_beats: 14
  damage: 2
  knockback_tiles: 1
  token: false

# Pop-up shooter
cannon_shot:
  type: projectile
  sprite: shell
  min_range_tiles: 2
  range_tiles: 8
  speed_tiles: 3
  windup_beats: 1
  recovery_beats: 1
  cooldown_beats: 3
  reflect_damage: 5

# Swarm
dive:
  type: charge
  unblockable: false
  range_tiles: 3
  overshoot_tiles: 1
  windup_beats: 1
  recovery_beats: 2
  cooldown_beats: 4

# Boss
boss_slam:
  type: area
  radius_tiles: 1
  range_tiles: 2
  windup_beats: 2
  recovery_beats: 3
  cooldown_beats: 10
  damage: 2
  knockback_tiles: 2
  noise_tiles: 6
boss_swipe_3: {pattern: arc, range_tiles: 2, windup_beats: 2, recovery_beats: 3, damage: 2, knockback_tiles: 2}
boss_swipe_2:
  pattern: line
  range_tiles: 2
  windup_beats: 1
  recovery_beats: 1
  follow_ups: [boss_swipe_3, boss_slam]
  follow_up_chance: 0.8
boss_swipe:
  pattern: arc
  windup_beats: 1
  recovery_beats: 1
  cooldown_beats: 4
  follow_ups: [boss_swipe_2]
  follow_up_chance: 0.8
boss_charge: {extends: heavy_charge, range_tiles: 9, windup_beats: 3, overshoot_tiles: 1}
delayed_smash:
  pattern: arc
  range_tiles: 2
  unblockable: true
  tracking: true
  windup_beats: 4
  recovery_beats: 3
  cooldown_beats: 16
  damage: 3
  knockback_tiles: 2
boulder_throw:
  type: projectile
  sprite: boulder
  min_range_tiles: 4
  range_tiles: 10
  speed_tiles: 4
  blast_tiles: 1
  windup_beats: 2
  recovery_beats: 2
  cooldown_beats: 10
  damage: 2
  guard_damage: 2
  reflect_damage: 3
fire_ring: {extends: boss_slam, radius_tiles: 2, range_tiles: 3, windup_beats: 3, cooldown_beats: 18}
shock_wave: {type: area, radius_tiles: 2, range_tiles: 3, knockback_tiles: 3}
