format: 1
# A campaign of five fixed levels, which are in maps/noise. docs/story.md says how to copy it.

campaigns:
  noise_complaint:
    title: A Word About the Noise
    description: "Five fixed levels: sneak, count, push, run, and complain to the band."
    icon: ghost_child
    retry: true
    hero: adventurer  # The chases and the ride are measured for this hero.
    opening:
      - There is a party under your house.
      - It was going when you moved in. It was going when your grandmother moved in.
      - Tonight you put on your slippers, take down the sword, and go to have a word.
    stops:
      - noise/guest_list
      - noise/rhythm_section
      - noise/ice_house
      - noise/the_bouncer
      - {name: noise/one_more_song, exits: {encore: encore}}  # Its other exit leads to `ending`.
    ending:
      - The last chord hangs about for a while, and then goes home.
      - {name: Pip, portrait: ghost_child, text: "So that's what a rest sounds like. I'm not even tired. I'm not even a bit..."}
      - You climb the well, and get into bed. It is perfectly quiet.
      - You cannot sleep a wink.
    endings:
      encore:
        - You pick up the baton, only to tidy it away. The band sits up.
        - {name: Pip, portrait: ghost_child, text: "Just one. Then bed. I promise."}
        - It turns out that you are rather good.
        - Ninety years later, somebody comes down the well in slippers.

enemies:
  usher:
    extends: soldier
    description: Looks only where the floor is hatched, and cannot bear paddling. Keep behind him.
    tint: purple
    health: 4
    gold: 0  # Sneaking should pay better than fighting.
    drop_chance: 0
    detection_radius: 5
    forget_beats: 8
    triggers: [{on: alert, do: {signal: unseen, ends: true}}]
    actions:
      pursue: {rhythm: xxx.}  # He strolls on patrol, and hurries after a gatecrasher.
      alert_allies: null  # His horn would rouse the next room too.
      flee: null
      taunt: null

  bouncer:
    title: The Bouncer
    description: Flies at your own pace in a chorus, and does not fit through doors. Run.
    feedback: great
    health: 40
    size: 2
    flies: true
    points: 0
    knockback_percent: 0
    detection_radius: 0  # Only a signal or a blow wakes him.
    disengage_tiles: 18
    dozes: false
    rhythm: xxx.
    during: {chorus: {rhythm: x}}
    contact: {range_tiles: 2, interval_beats: 4, damage: 1, knockback_tiles: 2, unblockable: true}
    actions:
      pursue: pursue
      idle: idle

  maestro:
    title: The Maestro
    description: Strikes on one and three, and never rests. Lead him over the footlights.
    feedback: great
    health: 40
    size: 2
    points: 500
    gold: 40
    move_per_beats: 2
    hop_beats: 0.5
    detection_radius: 0  # The curtain's signal wakes him.
    dozes: false
    knockback_percent: 0
    phase_percents: [66, 33]
    extra_cooldown_beats: 0
    actions:
      next_movement:
        effect: {type: roar, attack: bell_toll}
        weight: 1.5
        duration_beats: 3
        invulnerable: true
        when: [is_alert, pending_roar]
      downbeat:  # Step aside.
        extends: strike
        rhythm: x...
        attack:
          type: drawn
          feedback: lunge
          tiles: x/x/x/x/@
          windup_beats: 2
          recovery_beats: 3
          damage: 2
          token: false
      flourish:  # Step back.
        extends: strike
        rhythm: ..x.
        attack:
          type: drawn
          feedback: sweep
          tiles: xxx/x@x
          windup_beats: 2
          recovery_beats: 3
          cooldown_beats: 4
          token: false
      pursue: pursue
      idle: idle
    during:
      phase_2:
        title: The Maestro, Con Fuoco
        triggers:
          - {on: beat, do: {signal: second movement}}
          - {on: died, do: {signal: second movement, ends: true}}
        actions:
          allegro:  # Step on every beat.
            attack: {extends: bell_changes, invulnerable: false, cooldown_beats: 24}
            weight: 1
            when: [is_alert, close]
      phase_3:
        title: The Maestro, Presto
        rhythm: xxx.
        triggers:
          - {on: beat, do: [{signal: second movement, ends: true}, {signal: third movement}]}
          - {on: died, do: {signal: third movement, ends: true}}
        actions:
          crescendo:  # Step through the ring.
            attack: {extends: bell_toll, invulnerable: false, cooldown_beats: 12}
            weight: 1
            when: [is_alert, close]
