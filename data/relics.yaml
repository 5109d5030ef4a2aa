format: 1
# Each relic changes a rule. docs/relics.md explains the families, and how they are drawn.

items:
  # Song: the downbeat and the song's sections.
  war_drum:
    description: A kill on the downbeat readies your weapon.
    family: song
    triggers: {on: kill, when: downbeat, do: {ready: weapon}}
    price: 80
    tier: 1
  tuning_fork:
    description: A hit on the downbeat deals 1 more.
    family: song
    triggers: {on: hit, when: downbeat, do: {hurt: 1, to: other}}
    price: 160
    tier: 1
  cymbal:
    description: A hit on the downbeat staggers any but a boss, and is loud.
    family: song
    triggers: {on: hit, when: downbeat, unless: {type: boss, of: other}, do: [{stagger: 2, to: other}, {noise: 8}]}
    price: 120
    tier: 1
  echo_shell:
    description: A kill on the downbeat strikes an enemy within three steps.
    family: song
    triggers: {on: kill, when: downbeat, do: {type: strike, to: nearest_foe, within_tiles: 3}}
    price: 100
    tier: 1
  great_bell:
    description: Every fourth downbeat deals 1 to all enemies within two steps.
    family: song
    triggers: {on: beat, when: downbeat, every: 4, do: {hurt: 1, to: foes, within_tiles: 2}}
    price: 120
    tier: 1
  baton:
    description: A chorus hastens you for 32 beats, and a break slows you for 8.
    family: song
    triggers:
      - {on: section, when: {named: chorus}, do: {give: haste, to: self, beats: 32}}
      - {on: section, when: {named: break}, do: {give: slow, to: self, beats: 8}}
    price: 110
    tier: 1

  # Groove: building it, being at its top, and losing it.
  metronome:
    description: Each step up in groove hastens you for 8 beats.
    family: groove
    triggers: {on: groove, do: {give: haste, to: self, beats: 8}}
    price: 110
    tier: 1
  tambourine:
    description: Each hit adds 4 beats to your groove.
    family: groove
    triggers: {on: hit, unless: {groove_at_least: 4}, do: {groove: 4}}
    price: 70
    tier: 1
  snapped_string:
    description: Losing the groove deals 1 to enemies nearby, and throws them back.
    family: groove
    triggers:
      on: groove_lost
      do: [{hurt: 1, to: foes, within_tiles: 2}, {push: 2, to: foes, within_tiles: 2}]
    price: 90
    tier: 1
  glass_slipper:
    description: At groove ×2 or more, hits deal 1 more. Wounds take two hearts.
    family: groove
    boons: {least_wound: 2}
    triggers: {on: hit, when: {groove_at_least: 2}, do: {hurt: 1, to: other}}
    price: 150
    tier: 1
  pipers_flute:
    description: At groove ×2 or more, every third kill charms the nearest enemy.
    family: groove
    triggers:
      on: kill
      when: {groove_at_least: 2}
      every: 3
      do: {give: charm, to: nearest_foe, within_tiles: 8, beats: 12}
    price: 120
    tier: 1

  # Guard: parries, staggers and taking a blow.
  fencers_glove:
    description: A parry refunds your dodge and your guard.
    family: guard
    triggers: {on: parried, do: [{ready: dodge}, {ready: guard}], cooldown_beats: 4}
    price: 90
    tier: 1
  main_gauche:
    description: A parry strikes the attacker.
    family: guard
    triggers: {on: parried, do: {type: strike, to: other}}
    price: 100
    tier: 1
  ring_of_embers:
    description: Whoever you parry catches fire.
    family: guard
    triggers: {on: parried, do: {give: burn, to: other}}
    price: 110
    tier: 1
  nutcracker:
    description: A hit on a staggered or held enemy deals 2 more.
    family: guard
    triggers: {on: hit, when: {type: helpless, of: other}, do: {hurt: 2, to: other}}
    price: 130
    tier: 1
  thorn_crown:
    description: A wound deals 2 to the enemies beside you. One heart fewer.
    family: guard
    boons: {health: -1}
    triggers: {on: hurt, do: {hurt: 2, to: foes, within_tiles: 1}}
    price: 90
    tier: 1
  tortoise_shell:
    description: Absorbs a blow a floor. Parries repair it. Dodge 4 beats later.
    family: guard
    boons: {armour: 1, dodge_haste_beats: -4}
    triggers: {on: parried, do: {ready: armour}, cooldown_beats: 16}
    price: 130
    tier: 1

  # Leap: dodges and footwork.
  spurs:
    description: A leap over an enemy strikes it.
    family: leap
    triggers: {on: leap_over, do: {type: strike, to: other}}
    price: 100
    tier: 1
  ring_of_ages:
    description: Whoever you leap over is slowed.
    family: leap
    triggers: {on: leap_over, do: {give: slow, to: other}}
    price: 80
    tier: 1
  winged_sandals:
    description: A hit refunds your dodge, at most once in 4 beats.
    family: leap
    triggers: {on: hit, do: {ready: dodge}, cooldown_beats: 4}
    price: 80
    tier: 1
  thunder_boots:
    description: A dodge staggers all that you land beside. Dodge 2 beats later.
    family: leap
    boons: {dodge_haste_beats: -2}
    triggers: {on: dodge, do: {stagger: 2, to: foes, within_tiles: 1}}
    price: 100
    tier: 1
  red_cape:
    description: A strike on the beat after a dodge is ready, and heavy.
    family: leap
    triggers: {on: dodge, do: {ready: heavy}}
    price: 110
    tier: 1
  dancing_shoes:
    description: Every third step beside an enemy strikes it. 2 less guard.
    family: leap
    boons: {guard_points: -2}
    triggers: {on: step, when: {foe_within: 1}, every: 3, do: {type: strike, to: nearest_foe, within_tiles: 1}}
    price: 120
    tier: 1

  # Shadow: unaware and sleeping enemies.
  stiletto:
    description: A hit on an enemy that has not noticed you deals 3 more.
    family: shadow
    triggers: {on: hit, when: {type: unaware, of: other}, do: {hurt: 3, to: other}}
    price: 90
    tier: 1
  smoke_pouch:
    description: Whoever wounds you falls asleep, at most once in 32 beats.
    family: shadow
    triggers: {on: hurt, when: {type: alive, of: other}, do: {give: sleep, to: other, beats: 8}, cooldown_beats: 32}
    price: 100
    tier: 1
  sandmans_bag:
    description: Every fifth kill puts enemies within three steps to sleep.
    family: shadow
    triggers: {on: kill, every: 5, do: {give: sleep, to: foes, within_tiles: 3, beats: 8}}
    price: 120
    tier: 1
  black_hood:
    description: You strike in silence. Killing an unaware enemy hastens you.
    family: shadow
    boons: {silent: true}
    triggers: {on: kill, when: {type: unaware, of: other}, do: {give: haste, to: self, beats: 8}}
    price: 80
    tier: 1
  owl_mask:
    description: Whoever notices you is slowed. You see two tiles less.
    family: shadow
    boons: {sight_tiles: -2}
    triggers: {on: alert, whose: foe, when: {within: 8}, do: {give: slow, to: other}}
    price: 110
    tier: 1

  # Element: fire, frost and blasts.
  tinderbox:
    description: Every fourth hit sets the enemy on fire.
    family: element
    triggers: {on: hit, when: {type: alive, of: other}, every: 4, do: {give: burn, to: other}}
    price: 120
    tier: 1
  wildfire:
    description: Every fourth kill, or that of a burning enemy, spreads fire round it.
    family: element
    triggers:
      - {on: kill, when: {has: burn, of: other}, do: &spread {give: burn, to: foes, around: other, within_tiles: 2}}
      - {on: kill, every: 4, do: *spread}
    price: 100
    tier: 1
  bellows:
    description: Every fifth hit slows. Hits on burning or slowed foes deal 2 more.
    family: element
    triggers:
      - {on: hit, when: {has: burn, of: other}, do: &fan {hurt: 2, to: other}}
      - {on: hit, when: {has: slow, of: other}, unless: {has: burn, of: other}, do: *fan}
      - {on: hit, when: {type: alive, of: other}, every: 5, do: {give: slow, to: other}}
    price: 110
    tier: 1
  snow_globe:
    description: Every fifth hit freezes the enemy.
    family: element
    triggers: {on: hit, when: {type: alive, of: other}, every: 5, do: {give: freeze, to: other}}
    price: 130
    tier: 1
  icicle:
    description: Every second kill freezes a foe. Breaking ice hurts those round it.
    family: element
    triggers:
      - {on: kill, every: 2, do: {give: freeze, to: nearest_foe, within_tiles: 4}}
      - on: status_ended
        whose: foe
        when: {named: freeze}
        do: {hurt: 1, to: foes, around: other, within_tiles: 2}
    price: 100
    tier: 1
  powder_horn:
    description: Every third kill leaves a blast that deals 2, to you as well.
    family: element
    triggers: {on: kill, every: 3, do: {blast: 2, around: other, fuse_beats: 2}}
    price: 80
    tier: 1
  dragon_tooth:
    description: A heavy strike or a kill sets the four tiles ahead on fire.
    family: element
    triggers:
      - {on: heavy_strike, do: &breath {shoot: ember, status: burn, pierces: true, range_tiles: 4}}
      - {on: kill, do: *breath}
    price: 130
    tier: 1

  # Gold: getting it, and spending it on the fight.
  midas_hand:
    description: Enemies drop double gold. Each wound costs you 10 gold.
    family: gold
    boons: {gold_percent: 100}
    triggers: {on: hurt, do: {spend: 10}}
    price: 90
    tier: 1
  gilded_edge:
    description: A hit that does not kill spends 10 gold to deal 1 more.
    family: gold
    triggers: {on: hit, when: [{gold_at_least: 10}, {type: alive, of: other}], do: [{spend: 10}, {hurt: 1, to: other}]}
    price: 100
    tier: 1
  lucky_coin:
    description: Picking up gold readies your weapon and your dodge.
    family: gold
    triggers: {on: coin, when: {foe_within: 4}, do: [{ready: weapon}, {ready: dodge}]}
    price: 90
    tier: 1
  bribe_purse:
    description: Once in 32 beats, 20 gold charms an attacker beside you.
    family: gold
    triggers:
      on: windup
      whose: foe
      when: [{within: 1}, {gold_at_least: 20}]
      unless: {type: boss, of: other}
      do: [{spend: 20}, {give: charm, to: other, beats: 12}]
      cooldown_beats: 32
    price: 90
    tier: 1
  merchants_seal:
    description: Each purchase and each bargain heals a heart. 2 less guard.
    family: gold
    boons: {guard_points: -2}
    triggers:
      - {on: buy, do: {heal: 1}}
      - {on: bargain, do: {heal: 1}}
    price: 110
    tier: 1
