format: 1
# The archetypes. Each has eyes and ears, and shares its alerts.

soldier:
  description: The camp's grunt. It guards, flanks, raises the alarm, and runs when hurt and alone.
  health: 3
  poise: 3
  points: 30
  gold: 3
  experience: 2
  move_per_beats: 2
  <<: &watchful
    detection: sight
    detection_radius: 8
    alert_tiles: 3
  weapon: cleaver
  disarmable: true
  interceptors: [guard]
  accepts: [bubble, tornado]
  drops: heart
  drop_chance: 0.2
  actions:
    counter: {extends: counter, attack: soldier_slash}
    flee: flee
    guard: {extends: guard, skill: 0.95, guard_points: 2, counter_chance: 0.3}
    alert_allies: alert_allies
    slash:
      extends: armed_swing
      attack: soldier_slash
      weight: 0.95
      when: [is_alert, in_attack_range, can_take_token, has_weapon, behind_target_bonus]
    punch: punch
    pick_up_weapon: pick_up_weapon
    throw_barrel: throw_barrel
    pick_up_barrel: pick_up_barrel
    flank:
      extends: flank
      when: [is_alert, near, {type: distance, at_least: 2}, target_facing_me, has_allies_nearby]
    circle: circle
    taunt: taunt
    pursue: pursue
    investigate: investigate
    patrol: patrol
    rest: rest
    idle: idle

heavy:
  description: Slow and hard to stagger. Its slam and its charge go straight through a guard.
  health: 6
  poise: 6
  points: 60
  gold: 5
  experience: 3
  move_per_beats: 2
  hop_beats: 0.5
  <<: *watchful
  detection_radius: 7
  idle: roam
  roam_tiles: 1
  stagger_beats: 3
  knockback_percent: 30
  weapon: club
  disarmable: true
  interceptors: [guard]
  accepts: [bubble]
  drops: heart
  drop_chance: 0.2
  actions:
    counter: {extends: counter, attack: heavy_smash}
    guard: {extends: guard, guard_points: 3, hold_beats: 4, counter_chance: 0.5}
    ground_slam: &guard_breaker
      attack: ground_slam
      weight: 0.9
      when: [is_alert, in_attack_range, can_take_token, guard_breaker_bonus]
    charge: {<<: *guard_breaker, attack: heavy_charge, weight: 1}
    smash: {extends: armed_swing, attack: heavy_smash}
    pick_up_weapon: pick_up_weapon
    throw_barrel: throw_barrel
    pick_up_barrel: pick_up_barrel
    circle: circle
    beat_chest: taunt
    pursue: pursue
    investigate: investigate
    idle: idle

duelist:
  description: Lunges, chains three slashes, and slips a plain strike. Hit back after its blow.
  health: 4
  poise: 3
  points: 60
  gold: 5
  experience: 3
  <<: *watchful
  detection_radius: 9
  idle: roam
  roam_tiles: 1
  evade_beats: 4
  weapon: scimitar
  disarmable: true
  interceptors: [guard]
  accepts: [bubble, tornado]
  actions:
    counter: {extends: counter, attack: quick_slash}
    dodge: dodge
    guard: {extends: guard, weight: 0.85, skill: 0.85, guard_points: 1, hold_beats: 2, counter_chance: 0.7}
    quick_slash:
      attack: quick_slash
      weight: 0.95
      when: [is_alert, in_attack_range, can_take_token, has_weapon, target_not_blocking, behind_target_bonus]
    lunge:
      attack: lunge
      weight: 0.85
      when: [is_alert, in_attack_range, can_take_token, has_weapon, target_not_blocking]
    punch: punch
    pick_up_weapon: {extends: pick_up_weapon, weight: 0.9}
    flank: flank
    circle: {extends: circle, when: [is_alert, close, between_attacks, variety]}
    taunt: {extends: taunt, duration_beats: 3}
    pursue: pursue
    investigate: investigate
    idle: idle

archer:
  description: Shoots where you are heading, and kicks when cornered. A guard sends its arrows back.
  health: 2
  poise: 2
  points: 40
  gold: 3
  experience: 2
  move_per_beats: 2
  <<: *watchful
  detection_radius: 10
  view_degrees: 180
  accepts: [bubble, tornado]
  actions:
    take_cover: take_cover
    kick: {extends: strike, attack: kick, weight: 0.85}
    alert_allies: alert_allies
    back_off: back_off
    triple_shot:
      {attack: triple_shot, weight: 0.85, when: [is_alert, in_attack_range, can_see_target, variety]}
    arrow_shot: shoot
    find_clear_shot: find_clear_shot
    seek_high_ground:
      to: {min_tiles: 3, max_tiles: 10, travel_tiles: 6, high_ground_only: true}
      weight: 0.6
      cooldown_beats: 16
      when: [is_alert, in_shooting_distance, on_low_ground, variety]
    pursue: close_to_range
    idle: idle

mage:
  description: Burns, heals, summons and blinks away. Kill it first.
  health: 3
  poise: 2
  points: 80
  gold: 5
  experience: 3
  move_per_beats: 2
  <<: *watchful
  detection_radius: 9
  idle: roam
  roam_tiles: 1
  accepts: [bubble, tornado]
  drops: potion
  drop_chance: 0.3
  actions:
    teleport:
      to: {min_tiles: 4, max_tiles: 7, travel_tiles: 8, sight: require, travel_penalty: 0}
      by: teleport
      weight: 0.9
      cooldown_beats: 16
      when: [is_alert, very_close]
    heal_ally:
      effect: {type: heal_ally, hits: 2}
      weight: 0.85
      breaks_on_hit: true
      cooldown_beats: 12
      when: [is_alert, ally_needs_healing]
    take_cover: {extends: take_cover, weight: 0.85, cooldown_beats: 20, when: [is_alert, low_health]}
    summon_swarm: summon_swarm
    fire_circle: {extends: shoot, attack: fire_circle, weight: 0.78}
    fireball: {extends: shoot, attack: fireball}
    jab: {extends: strike, attack: punch, weight: 0.4}  # When it cannot get away.
    keep_distance: {extends: back_off, weight: 0.6, interruptible: false}
    find_clear_shot: {extends: find_clear_shot, weight: 0.5, cooldown_beats: 10}
    pursue: close_to_range
    investigate: investigate
    idle: idle

popup_shooter:
  title: Pop-up Shooter
  description: Fires from a hole, and ducks when you come near. Send its shell back.
  feedback: stone
  health: 3
  points: 40
  gold: 3
  experience: 2
  movement: static
  move_per_beats: 2
  <<: *watchful
  view_degrees: 200
  knockback_percent: 0
  actions:
    back_off:  # Only one that is given another movement type can.
      {extends: back_off, weight: 1, interruptible: false, when: [is_alert, is_not_hidden, very_close]}
    hide: {effect: hide, weight: 0.95, duration_beats: 1, when: [is_alert, is_not_hidden, should_hide]}
    emerge: {effect: emerge, weight: 0.9, duration_beats: 1, when: [is_hidden, should_emerge]}
    cannon_shot:
      extends: shoot
      attack: cannon_shot
      when: [is_alert, is_not_hidden, in_attack_range, can_see_target]
    pursue: {extends: close_to_range, when: [is_alert, is_not_hidden, out_of_shot]}
    idle: {extends: idle, when: [is_unaware, is_not_hidden]}

swarm:
  description: A small flyer that circles and dives. Harmless alone.
  feedback: flyer
  health: 1
  points: 10
  gold: 1
  experience: 1
  flies: true
  <<: *watchful
  detection_radius: 7
  view_degrees: 360
  hearing_percent: 200
  idle: roam
  accepts: [bubble, tornado]
  actions:
    dive: {extends: swing, attack: dive}
    nip:  # While it cannot dive.
      {extends: swing, attack: punch, weight: 0.65}
    circle: {extends: circle, when: [is_alert, close, between_attacks, variety]}
    pursue: pursue
    investigate: investigate
    idle: idle

boss:
  title: The Warlord
  description: Answers your habits, so vary them. At half health it roars and sets the floor alight.
  feedback: great
  health: 24
  size: 2
  poise: 9
  points: 500
  gold: 60
  experience: 20
  move_per_beats: 2
  hop_beats: 0.5
  detection_radius: 8
  stagger_beats: 2
  knockback_percent: 0
  weapon: glaive
  interceptors: [guard]
  phase_percents: [50]
  during: {phase_2: {extra_cooldown_beats: -2}}
  actions:
    roar:
      effect: {type: roar, attack: shock_wave}
      weight: 1.5
      duration_beats: 3
      invulnerable: true
      when: [is_alert, pending_roar]
    counter: {extends: counter, attack: boss_swipe}
    fire_ring:
      {attack: fire_ring, weight: 0.95, when: [is_alert, phase_2_or_later, in_attack_range, can_take_token]}
    summon_swarm:
      {extends: summon_swarm, breaks_on_hit: false, when: [is_alert, phase_2_or_later, few_minions]}
    guard:
      extends: guard
      skill: 0.85
      guard_points: 4
      hold_beats: 4
      counter_chance: 0.6
      cooldown_beats: 16
      when: [is_alert, phase_1_only, very_close, target_facing_me, variety]
    delayed_smash:
      attack: delayed_smash
      weight: 1.2
      when: [is_alert, in_attack_range, can_take_token, target_spams_dodge, guard_breaker_bonus]
    slam: {<<: *guard_breaker, attack: boss_slam}
    charge:
      {attack: boss_charge, weight: 1, when: [is_alert, in_attack_range, can_take_token, punish_healing]}
    swipe: {extends: swing, attack: boss_swipe}
    boulder_throw: {extends: shoot, attack: boulder_throw}
    circle: {extends: circle, weight: 0.6, when: [is_alert, close, between_attacks, variety]}
    pursue: pursue
    idle: idle
