format: 1

# Awareness
is_unaware: {flag: is_unaware}
is_suspicious: {flag: is_suspicious}
is_alert: {flag: is_alert}
has_target: {flag: is_alert}
has_last_known_position: {flag: has_last_known_position}
can_see_target: {flag: can_see_target}
cannot_see_target: {flag: can_see_target, if_true: 0, if_false: 1}

# Distance
in_attack_range: {type: attack_range}
beside_target: {type: distance, at_most: 1}
not_beside_target: {type: distance, at_least: 2}
very_close: {type: distance, at_most: 2}
close: {type: distance, at_most: 3}
near: {type: distance, at_most: 4}
beyond_two: {type: distance, at_least: 3}
in_shooting_distance: {type: distance, at_most: 10}
mid_range: {value: distance_tiles, curve: [[2, 0], [4, 1], [5, 1], [8, 0]]}
far_from_target: {value: distance_tiles, curve: [[1, 0.2], [6, 1]]}
out_of_shot:
  type: any
  of: [{type: distance, at_least: 7}, cannot_see_target, {flag: is_repelled}]

# Turns
can_take_token: {flag: can_take_token}
waiting_for_token: {flag: can_take_token, if_true: 0, if_false: 1}
just_attacked: {value: beats_since_attack, curve: [[0, 1], [1, 0]]}
long_since_attack: {value: beats_since_attack, curve: [[7, 0], [8, 1]]}
between_attacks: {type: any, of: [waiting_for_token, just_attacked]}
may_counter: {flag: may_counter}
variety: {type: random, low: 0.5}
now_and_then: {type: random, low: 0}

# What the player is doing
target_is_attacking: {flag: target_is_attacking}
target_not_blocking: {flag: target_is_blocking, if_true: 0.35, if_false: 1}
guard_breaker_bonus: {flag: target_is_blocking, if_true: 1, if_false: 0.5}
punish_healing: {flag: target_is_healing, if_true: 1, if_false: 0.5}
target_is_bound: {flag: target_is_bound}
target_spams_dodge: {value: target_recent_dodges, curve: [[0, 0.3], [3, 1]]}
target_facing_me: {flag: target_facing_me}
behind_target_bonus: {value: degrees_from_target_front, curve: [[0, 0.6], [180, 1]]}

# Allies
beside_own_kind: {flag: beside_own_kind}
has_allies_nearby: {value: allies_nearby, curve: [[0, 0], [1, 1]]}
few_allies_nearby: {value: allies_nearby, curve: [[0, 1], [2, 0]]}
allies_unaware: {flag: allies_unaware}
ally_needs_healing: {flag: ally_needs_healing}
few_minions: {value: minions, curve: [[0, 1], [3, 0]]}

# Things
has_weapon: {flag: has_weapon}
has_no_weapon: {flag: has_weapon, if_true: 0, if_false: 1}
weapon_in_reach: {type: any, of: [{flag: weapon_nearby}, {flag: rack_nearby}]}
throwable_nearby: {flag: throwable_nearby}
is_carrying: {flag: is_carrying}
idle_spot_nearby: {flag: idle_spot_nearby}
has_route: {flag: has_route}
on_low_ground: {flag: on_high_ground, if_true: 0, if_false: 1}

# Wounds and phases
hurt: {type: health, at_most: 74}
low_health: {value: health_percent, curve: [[34, 1], [50, 0]]}
recently_hit: {flag: recently_hit}
phase_1_only: {type: phase, at_most: 1}
phase_2_or_later: {type: phase, at_least: 2}
pending_roar: {flag: pending_roar}

# The song
in_break: {flag: in_break}
in_verse: {flag: in_verse}
in_chorus: {flag: in_chorus}
on_downbeat: {value: bar_beat, curve: [[0, 1], [1, 0]]}

# The Cinder King's movements
second_movement: {type: phase, at_least: 2, at_most: 2}
third_movement: {type: phase, at_least: 3}
came_by_the_ballroom: {type: conditions, conditions: {slew: frost_queen}}
came_by_the_nest: {type: conditions, unless: {slew: frost_queen}}

# Hiding
is_hidden: {flag: is_hidden}
is_not_hidden: {flag: is_hidden, if_true: 0, if_false: 1}
exposed_for_long: {value: beats_exposed, curve: [[11, 0], [12, 1]]}
should_hide:
  type: any
  of:
    - {value: beats_since_hit, curve: [[1, 1], [2, 0]]}
    - very_close
    - exposed_for_long
should_emerge:
  type: any
  of:
    - {type: all, of: [{value: beats_hidden, curve: [[2, 0], [3, 1]]}, beyond_two]}
    - {value: beats_hidden, curve: [[15, 0], [16, 1]]}  # It must come up for air.
    - is_unaware
