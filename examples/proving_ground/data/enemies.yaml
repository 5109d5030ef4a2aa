format: 1

leaper:
  extends: golem
  description: Leaps at you, and all the sooner when your back is to the wall.
  health: 3
  actions:
    strike: {attack: punch}
    leap:
      attack:
        type: leap_slam
        feedback: leap
        min_range_tiles: 2
        range_tiles: 5
        windup_beats: 2
        recovery_beats: 3
        cooldown_beats: 4
      weight: 0.9
      when: [is_alert, in_attack_range, {type: any, of: [cornered, now_and_then]}]

turret:
  description: Burns a line across the room, whoever is in it.
  sprite: popup_shooter
  health: 2
  movement: static
  actions:
    burn:
      attack:
        {type: beam, feedback: beam, range_tiles: 8, windup_beats: 2, active_beats: 2, recovery_beats: 3}
      weight: 0.9
      when: [is_alert, in_attack_range]
    idle: idle

bandit:
  extends: cultist
  description: Has made terms with the dungeon, so no beam burns it.
  team: bandit

warlock:
  description: Its slow fire follows you round corners.
  sprite: mage
  health: 2
  movement: static
  actions:
    cast:
      attack:
        type: homing_shot
        feedback: fire
        sprite: fireball
        range_tiles: 8
        speed_tiles: 1
        flight_tiles: 9
        windup_beats: 2
        cooldown_beats: 8
      weight: 0.9
      when: [is_alert, in_attack_range]
    idle: idle

knight:
  extends: cultist
  description: Knock its plates off, or get behind it.
  sprite: heavy
  move_per_beats: 2
  interceptors: [{type: plate_armour, plates: 2}]

watchman:
  extends: soldier
  description: Keep to the crates, and it never sees you.
  detection: stealth
