format: 1

# Before the fight
idle: {weight: 0.2, when: [is_unaware]}
patrol: {type: idle, weight: 0.35, when: [is_unaware, has_route]}
rest: {pose: sit, weight: 0.35, cooldown_beats: 8, cooldown_on_abort: true, when: [is_unaware, idle_spot_nearby]}
investigate: {weight: 0.4, when: [is_suspicious, has_last_known_position]}
alert_allies:
  effect: alarm
  weight: 0.85
  duration_beats: 3
  needs_sight: true
  cooldown_beats: 40
  when: [is_alert, beyond_two, allies_unaware]

# Closing in
pursue: {weight: 0.5, when: [is_alert]}
close_to_range: {type: pursue, weight: 0.3, when: [is_alert, out_of_shot]}
lose_patience:
  description: Closes in after all, when it has found no fair shot for a while.
  type: pursue
  weight: 0.55
  when: [is_alert, long_since_attack]
circle:
  to: {min_tiles: 2, max_tiles: 2, travel_tiles: 2, travel_penalty: 0}
  weight: 0.7
  interruptible: true
  when: [is_alert, close, waiting_for_token, variety]
flank:
  to: {min_tiles: 1, max_tiles: 2, travel_tiles: 4, behind_only: true, distance_bonus: -3}
  weight: 0.72
  cooldown_beats: 10
  when: [is_alert, near, {type: distance, at_least: 2}, target_facing_me]

# Attacking
strike: {attack: stab, weight: 0.9, when: [is_alert, in_attack_range]}
swing:
  attack: stab
  weight: 0.85
  when: [is_alert, in_attack_range, can_take_token]
armed_swing:
  extends: swing
  when: [is_alert, in_attack_range, can_take_token, has_weapon]
punch:
  extends: swing
  attack: punch
  when: [is_alert, in_attack_range, can_take_token, has_no_weapon]
shoot:
  attack: arrow_shot
  weight: 0.75
  when: [is_alert, in_attack_range, can_see_target]
counter: {attack: stab, weight: 1, when: [may_counter, in_attack_range, can_take_token]}

# Defending
guard:
  weight: 0.9
  cooldown_beats: 10
  when: [is_alert, very_close, target_facing_me, has_weapon, variety]
dodge:
  type: dodge
  to: {min_tiles: 2, travel_tiles: 2, distance_bonus: 2}
  skill: 0.9
  weight: 0.95
  cooldown_beats: 4
  when: [is_alert, target_is_attacking, very_close]
back_off:
  to: {min_tiles: 3, travel_tiles: 2, distance_bonus: 2}
  weight: 0.8
  interruptible: true
  cooldown_beats: 4
  when: [is_alert, very_close]
flee:
  to: {min_tiles: 4, travel_tiles: 5, sight: avoid, distance_bonus: 2}
  weight: 0.95
  cooldown_beats: 24
  when: [is_alert, near, low_health, few_allies_nearby]
take_cover:
  to: {min_tiles: 3, travel_tiles: 5, sight: hidden}
  weight: 0.9
  hold_beats: 6
  heal_every_beats: 6
  break_hold_tiles: 2
  cooldown_beats: 16
  when: [is_alert, recently_hit, hurt]
find_clear_shot:
  to: {min_tiles: 3, max_tiles: 7, travel_tiles: 4, sight: require, high_ground_bonus: 2}
  weight: 0.7
  cooldown_beats: 6
  when: [is_alert, in_shooting_distance, cannot_see_target]

# Things and showing off
pick_up_weapon:
  type: fetch
  what: weapon
  max_weapon_damage: 1  # So that no blow takes more than two hearts.
  weight: 0.8
  cooldown_beats: 4
  when: [is_alert, has_no_weapon, weapon_in_reach]
pick_up_barrel:
  type: fetch
  what: throwable
  weight: 0.7
  cooldown_beats: 20
  when: [is_alert, mid_range, throwable_nearby]
throw_barrel: {attack: lob, weight: 0.8, when: [is_alert, is_carrying, in_attack_range]}
taunt:
  effect: taunt
  weight: 0.68
  duration_beats: 4
  cooldown_beats: 24
  when: [is_alert, mid_range, now_and_then]
summon_swarm:
  effect: {type: summon, kind: swarm, count: 2, max_alive: 4}
  weight: 0.8
  duration_beats: 3
  breaks_on_hit: true
  cooldown_beats: 36
  cooldown_on_abort: true
  when: [is_alert, in_shooting_distance, few_minions]
