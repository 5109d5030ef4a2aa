format: 1
# Each boss has a figure for the verse and one for the chorus, and lies open in the break.
# It says what is coming a bar ahead. docs/bosses.md explains the pieces.

bellringer:
  title: The Bellringer
  epithet: Who tolls for the living
  description: Rings a figure onto the floor for each part of the song. Dance it, and strike between.
  feedback: great_bell
  health: 40
  size: 2
  points: 300
  gold: 24
  experience: 8
  move_per_beats: 2
  hop_beats: 0.5
  detection_radius: 8
  knockback_percent: 0
  entrance_beats: 2
  phase_percents: [33]
  extra_cooldown_beats: 0  # Its figures keep their order in both phases.
  actions:
    crack:
      effect: {type: roar, attack: waltz_rest}
      weight: 1.5
      duration_beats: 3
      invulnerable: true
      when: [is_alert, pending_roar]
    toll: &toll {attack: bell_toll, sections: verse, weight: 1, when: [is_alert, phase_1_only, near]}
    return: &return {<<: *toll, attack: bell_return, weight: 0.9}
    changes: &changes {<<: *toll, attack: bell_changes, sections: chorus}
    rest: &rest {<<: *toll, attack: bell_rest, sections: break}
    waltz_toll: &in_three
      {attack: waltz_toll, sections: verse, weight: 1, when: [is_alert, phase_2_or_later, close]}
    waltz_changes: {<<: *in_three, attack: waltz_changes, sections: chorus}
    waltz_rest: {<<: *in_three, attack: waltz_rest, sections: break}
    clapper: {extends: strike, attack: clapper, weight: 0.65}  # Where no figure could be danced.
    pursue: pursue
    idle: idle
  triggers:
    - {on: entrance, do: &tolls {say: "The toll: step through the ring."}}
    - {on: section_coming, when: {named: verse}, do: *tolls}
    - {on: section_coming, when: {named: chorus}, do: {say: "The changes: step on every beat."}}
    - {on: section_coming, when: {named: break}, do: {say: "The rest: stand still, and strike!"}}
    - {on: roar, do: {say: "The bell cracks, and rings in three-time."}}
    - {on: died, do: {say: The bell is silent.}}

broodmother:
  title: The Broodmother
  epithet: Mother of a thousand hungers
  description: Webs in the verse and leaps in the chorus. Strike as she lands, and while she lays.
  feedback: great_brood
  health: 60
  size: 2
  points: 400
  gold: 36
  experience: 12
  move_per_beats: 2
  hop_beats: 0.6
  detection_radius: 8
  knockback_percent: 0
  entrance_beats: 2
  phase_percents: [50]
  during: {phase_2: {extra_cooldown_beats: -2}}
  actions:
    shriek:
      effect: {type: roar, attack: shock_wave}
      weight: 1.5
      duration_beats: 4
      invulnerable: true
      when: [is_alert, pending_roar]
    lay:
      effect: {type: summon, kind: broodling, count: 3, max_alive: 3}
      weight: 1.2
      duration_beats: 6
      when: [is_alert, in_break]
    leap: &leap
      attack: {extends: brood_leap, cooldown_beats: 0}
      sections: chorus
      weight: 1
      when: [is_alert, phase_1_only, in_attack_range]
    double_leap:
      <<: *leap
      attack: {extends: brood_double_leap, cooldown_beats: 0}
      when: [is_alert, phase_2_or_later, in_attack_range]
    web: &web {extends: shoot, attack: {extends: web_fan, cooldown_beats: 3}, sections: verse, weight: 0.95}
    scuttle: &scuttle
      {extends: back_off, by: dash, to: {travel_tiles: 3}, sections: verse, weight: 0.85, cooldown_beats: 8}
    fangs: {extends: strike, attack: fangs, sections: [verse, chorus], weight: 0.7}
    venom:  # When her brood hems the player in too closely for a fair web or leap.
      attack: venom_spit
      sections: [verse, chorus]
      weight: 0.65
      when: [is_alert, in_attack_range, long_since_attack]
    pursue: pursue
    idle: idle
  triggers:
    - {on: entrance, do: &webs {say: "She spits: keep between the webs."}}
    - {on: section_coming, when: {named: verse}, do: *webs}
    - {on: section_coming, when: {named: chorus}, do: {say: "She leaps: run two tiles, and come back."}}
    - {on: section_coming, when: {named: break}, do: {say: "She lays her eggs: strike now!"}}
    - {on: roar, do: {say: "She shrieks, and will leap twice."}}
    - {on: died, do: [dismiss, {say: The nest is still.}]}

frost_queen:
  title: The Frost Queen
  epithet: Whose ball has never ended
  description: Waltzes in the verse, and ices the floor for her partners in the chorus. Strike as she curtsies.
  feedback: great_frost
  health: 50
  size: 2
  points: 400
  gold: 36
  experience: 12
  rhythm: xx.
  hop_beats: 0.7
  detection_radius: 8
  knockback_percent: 0
  immune: freeze
  entrance_beats: 3
  phase_percents: [50]
  extra_cooldown_beats: 0
  actions:
    chill:
      effect: {type: roar, attack: waltz_rest}
      weight: 1.5
      duration_beats: 3
      invulnerable: true
      when: [is_alert, pending_roar]
    curtsy: {effect: taunt, weight: 1.2, duration_beats: 6, when: [is_alert, in_break]}
    reverse_turn:
      attack: reverse_turn
      sections: verse
      weight: 1.1
      cooldown_beats: 3
      when: [is_alert, phase_2_or_later, near]
    box_step: &box_step {attack: box_step, sections: verse, weight: 1, when: [is_alert, near]}
    pirouette: {attack: pirouette, sections: chorus, weight: 1, when: [is_alert, in_attack_range]}
    sceptre: {extends: strike, attack: clapper, sections: [verse, chorus], weight: 0.65}
    pursue: pursue
    idle: idle
  triggers:
    - {on: entrance, do: &steps {say: "The box step: aside, back, and strike."}}
    - {on: section_coming, when: {named: verse}, do: *steps}
    - on: section_coming
      when: {named: chorus}
      do:
        - {say: "Ice, and partners! Step through her ring."}
        - &snowflake
          spread: ice
          tiles: |
            . . . . x . . . .
            . x . . . . . x .
            . . x . x . x . .
            . . . . . . . . .
            x . x . @ . x . x
            . . . . . . . . .
            . . x . x . x . .
            . x . . . . . x .
            . . . . x . . . .
    - {on: section, when: {named: chorus}, do: {type: summon, kind: courtier, count: 2, max_alive: 2}}
    - {on: section_coming, when: {named: break}, do: {say: "She curtsies: strike now!"}}
    - {on: section, unless: {named: chorus}, do: &thaw {spread: ice, ends: true}}
    - {on: roar, do: {say: "She adds a reverse turn: hold, then step aside."}}
    - {on: died, do: [dismiss, *thaw, {say: The ball is over at last.}]}

courtier:
  extends: beau
  description: One of the Frost Queen's partners, who shatters at a blow. Step aside from his thrust.
  health: 1
  points: 0
  gold: 0
  experience: 0
  tint: cyan

# His three phases are movements, which quote the belfry, the second zone's boss and the forge.
cinder_king:
  title: The Cinder King
  epithet: Who has heard your every step
  description: Plays your whole run back to you, in three movements. He kneels in every break.
  sprite: boss
  feedback: great_fire
  health: 75
  size: 2
  points: 500
  gold: 60
  experience: 20
  move_per_beats: 2
  hop_beats: 0.5
  detection_radius: 8
  knockback_percent: 0
  entrance_beats: 2
  phase_percents: [72, 36]
  extra_cooldown_beats: 0
  actions:
    roar:
      effect: {type: roar, attack: shock_wave}
      weight: 1.5
      duration_beats: 4
      invulnerable: true
      when: [is_alert, pending_roar]
    toll: *toll
    return: *return
    changes: *changes
    rest: *rest
    web: {<<: *web, when: &nest [is_alert, second_movement, came_by_the_nest]}
    scuttle: {<<: *scuttle, when: [is_alert, second_movement, came_by_the_nest, very_close]}
    leap: {<<: *leap, attack: {extends: brood_double_leap, cooldown_beats: 0}, when: *nest}
    box_step: {<<: *box_step, when: &ballroom [is_alert, second_movement, came_by_the_ballroom, near]}
    pirouette: {attack: pirouette, sections: chorus, weight: 1, when: *ballroom}
    hammer: {attack: slag_hammer, sections: verse, weight: 1, when: &forge [is_alert, third_movement]}
    beam: {attack: sentry_beam, sections: chorus, weight: 1, cooldown_beats: 3, when: *forge}
    bomb: {attack: {extends: ember_bomb, min_range_tiles: 1, cooldown_beats: 0}, sections: chorus, weight: 0.9, when: *forge}
    kneel: {effect: taunt, weight: 1.2, duration_beats: 6, when: [is_alert, phase_2_or_later, in_break]}
    swipe: {extends: strike, attack: fangs, sections: [verse, chorus], weight: 0.65}
    pursue: pursue
    idle: idle
  triggers:
    - {on: section_coming, when: {named: break}, do: {say: "He lets his guard down: strike now!"}}
    # The first movement, and the prisoners
    - {on: entrance, do: {say: "First movement: the belfry."}}
    - {on: section_coming, when: [{named: verse}, {phase: 1}], do: *tolls}
    - {on: section_coming, when: [{named: chorus}, {phase: 1}], do: {say: "The changes: step on every beat."}}
    - on: entrance
      when: {rescues_at_least: 1}
      do: [&help {type: summon, kind: freed_prisoner, count: 1, max_alive: 9}, {say: Those you freed have come to help!}]
    - {on: entrance, when: {rescues_at_least: 3}, do: *help}
    # The second, and the bargains
    - {on: roar, when: {phase: 2}, unless: &queen {slew: frost_queen}, do: {say: "Second movement: the nest."}}
    - {on: roar, when: [{phase: 2}, *queen], do: {say: "Second movement: the ballroom."}}
    - {on: section_coming, when: [{named: verse}, {phase: 2}], unless: *queen, do: {say: "The webs: keep between them."}}
    - {on: section_coming, when: [{named: chorus}, {phase: 2}], unless: *queen, do: {say: "The leaps: run, and run again."}}
    - {on: section_coming, when: [{named: verse}, {phase: 2}, *queen], do: *steps}
    - {on: section_coming, when: [{named: chorus}, {phase: 2}, *queen], do: [{say: "Ice! Step through the ring."}, *snowflake]}
    - {on: section, unless: {named: chorus}, do: *thaw}
    - on: roar
      when: [{phase: 2}, {bargains_at_least: 1}]
      do: [&debt {type: summon, kind: skeleton, count: 1, max_alive: 9}, {say: Your bargains have come due.}]
    - {on: roar, when: [{phase: 2}, {bargains_at_least: 4}], do: *debt}
    # The third, and the hero's relics
    - {on: roar, when: {phase: 3}, do: [{signal: furnace}, *thaw, {say: "Last movement: the forge."}]}
    - {on: section_coming, when: [{named: verse}, {phase: 3}], do: {say: "The hammer: step back, then aside."}}
    - {on: section_coming, when: [{named: chorus}, {phase: 3}], do: {say: "Beam and bombs: leave their lines."}}
    - on: roar
      when: [{phase: 3}, {favours: element}]
      do: [{<<: *debt, kind: fire_elemental}, {say: You trust in the elements. Here is mine.}]
    - on: roar
      when: [{phase: 3}, {favours: gold}]
      do: [{<<: *debt, kind: gargoyle}, {say: You trust in gold. Here is what guards mine.}]
    - on: roar
      when: [{phase: 3}, {favours: groove}]
      do: [{<<: *debt, kind: tin_drummer}, {say: You trust in your groove. Here is my drummer.}]
    - on: roar
      when: [{phase: 3}, {favours: guard}]
      do: [{<<: *debt, kind: golem}, {say: You trust in your guard. None stops my golem.}]
    - on: roar
      when: [{phase: 3}, {favours: leap}]
      do: [{<<: *debt, kind: toad}, {say: You trust in your leaps. My toad leaps too.}]
    - on: roar
      when: [{phase: 3}, {favours: shadow}]
      do: [{<<: *debt, kind: wraith}, {say: You trust in the shadows. Here is mine.}]
    - on: roar
      when: [{phase: 3}, {favours: song}]
      do: [{<<: *debt, kind: thorny_tank}, {say: You trust in the song. My thorns keep time too.}]
    - {on: died, do: [dismiss, *thaw, {signal: furnace, ends: true}, {say: The last ember goes out.}]}

freed_prisoner:
  description: Comes to fight beside you against the Cinder King, if you have opened a cell.
  team: player
  health: 3
  points: 0
  experience: 0
  detection_radius: 10
  actions:
    swing: {extends: strike, attack: slow_blow}
    pursue: pursue
    idle: idle
