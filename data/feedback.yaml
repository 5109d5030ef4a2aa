format: 1
# How every moment looks and sounds. docs/feedback.md explains it.

default:
  description: Comes after every other profile.
  placeholder: {sound: blip, picture: spark, words: "{name}", colour: mist}
  cues:
    # Moving
    step:
      sound: step
      volume: 0.5
      volume_spread: 0.25
      pitch_spread_semitones: 1.5
      heard_tiles: 8
      particles: [{picture: bit_dust, count: 2, colour: mist, beats: 0.5, reach_tiles: 0.45, height_tiles: -0.4}]
    spin: {sound: menu_move, particles: [{picture: bit_star, count: 3, colour: gold, beats: 0.5}]}
    missed_beat: {sound: hurt, words: Missed a beat!, colour: red, flash: red, shake_tiles: 0.15}
    loud_step: {sound: thud, volume: 1.3, picture: noise, picture_tiles: 3, picture_beats: 0.6}
    dash: &dash
      sound: dodge
      picture: dust
      particles: [{picture: bit_dust, count: 5, colour: mist, height_tiles: -0.4}]
    dodge: *dash
    teleport: &blink
      sound: teleport
      picture: poof
      particles: [{picture: bit_star, colour: pink, reach_tiles: 1}]
    jump: {<<: *blink, words: "{name}"}
    pushed: {sound: skid, particles: [{picture: bit_dust, count: 4, colour: mist, height_tiles: -0.4}]}
    bump: {sound: blocked, particles: [{picture: bit_dust, count: 2, colour: mist, reach_tiles: 0.4}]}
    hide: {sound: duck, picture: dust}
    emerge: {sound: emerge, picture: dust}

    # Striking
    not_ready: {sound: blocked}
    strike: {sound: strike, pitch_spread_semitones: 1, at: blow, picture: slash, turned: true}
    charge:
      sound: raise
      sign: commit
      particles: [{picture: bit_spark, colour: gold, reach_tiles: 1, gather: true}]
    heavy_strike: {sound: heavy_strike, picture: slash, picture_tiles: 2, turned: true, shake_tiles: 0.14}
    heavy_strike/downbeat: {blend: add, words: On the one!, colour: gold}
    throw: {sound: throw}
    windup: {sound: windup, sign: commit, sign_beats: 0.6}
    windup/unblockable: &warning {blend: add, sound: warning, volume: 1.2}  # So that no crowd drowns it.
    swing: {sound: swing, pitch_spread_semitones: 1, at: blow, picture: claw}
    swing/area: {sound: slam, picture: shockwave, shake_tiles: 0.08}
    touch: {sound: thud}
    shoot: {sound: shoot, pitch_spread_semitones: 1}
    reflected: {sound: parry, picture: parry}
    impact: {sound: thud, pitch_spread_semitones: 2, picture: dust, heard_tiles: 12}
    impact/pot:
      sounds: [rattle, rattle_2]
      particles: [{picture: bit_shard, count: 8, colour: orange, hop_tiles: 0.5}]
    impact/fireball: {sound: flames, picture: flames}
    impact/spit: {sounds: [splat, splat_2], particles: [{picture: bit_drop, colour: green, hop_tiles: 0.3}]}
    lit:
      sound: fuse
      particles: &sparks [{picture: bit_ember, count: 5, colour: gold, reach_tiles: 0.5, rise_tiles: 0.7}]
      loop: {sound: fuse, volume: 0.6, particles: *sparks}
    blast:
      sound: blast
      at: blow
      picture: blast
      shake_tiles: 0.25
      particles:
        - {picture: bit_smoke, count: 6, colour: stone, beats: 0.9, rise_tiles: 0.7}
        - {picture: bit_ember, count: 14, colour: orange, beats: 0.8, reach_tiles: 1.8, hop_tiles: 0.6}
    trap: {sound: trap, heard_tiles: 7}

    # Terrain
    splash:
      sound: splash
      pitch_spread_semitones: 1.5
      picture: noise
      picture_tiles: 3
      picture_beats: 0.6
      particles: [{picture: bit_drop, count: 6, colour: cyan, reach_tiles: 0.7, hop_tiles: 0.6}]
    wade:
      sound: wade
      pitch_spread_semitones: 1
      particles: [{picture: bit_drop, count: 4, colour: cyan, reach_tiles: 0.5, hop_tiles: 0.3, height_tiles: -0.3}]
    slid: {sound: slide, heard_tiles: 7, particles: [{picture: bit_spark, count: 3, colour: cyan, reach_tiles: 0.4, height_tiles: -0.4}]}
    knock:
      sound: hollow
      words: Hollow! Strike heavily, or blast it
      colour: gold
      particles: [{picture: bit_dust, count: 5, colour: mist, reach_tiles: 0.5}]
    wall_broken:
      sound: rubble
      picture: poof
      shake_tiles: 0.2
      particles: [{picture: bit_shard, count: 10, colour: mist, reach_tiles: 1.3, hop_tiles: 0.7}]
    secret:
      sound: secret
      words: A secret!
      colour: gold
      particles: [{picture: bit_star, count: 14, colour: gold, beats: 1.6, reach_tiles: 2.5, rise_tiles: 0.6}]
    floor_cracks: {sound: crack, heard_tiles: 6, particles: [{picture: bit_dust, count: 3, colour: mist, height_tiles: -0.4}]}
    floor_gone: {sound: floor_gone, heard_tiles: 8}
    floor_gone/crumbling_floor:
      sound: rubble
      volume: 0.4
      particles: [{picture: bit_shard, count: 5, colour: stone, reach_tiles: 0.4}]
    floor_back: {sound: floor_back, heard_tiles: 8}
    floor_back/crumbling_floor: {volume: 0.4}
    fell: {sound: fall, picture: dust, heard_tiles: 10}
    layer: {sound: rubble, volume: 0.7, picture: dust, heard_tiles: 16}

    # Being struck
    hurt:
      sound: thud
      pitch_spread_semitones: 1.5
      picture: spark
      picture_beats: 0.3
      flash: white
      shake_tiles: 0.05
      hit_stop_beats: 0.1
      particles: [{picture: bit_spark, count: 7, colour: cream, beats: 0.5, reach_tiles: 1.3, spread_degrees: 110}]
    died:
      sound: kill
      words: "+{amount}"
      shake_tiles: 0.1
      hit_stop_beats: 0.15
      particles:
        - &smoke {picture: bit_smoke, count: 5, colour: mist, beats: 0.8, rise_tiles: 0.5}
        - {picture: bit_star, count: 6, colour: gold, beats: 0.8, reach_tiles: 1.5, hop_tiles: 0.5}
    guard: {sound: guard}
    blocked:
      sound: block
      picture: block
      hit_stop_beats: 0.06
      particles: [{picture: bit_spark, count: 4, colour: gold, beats: 0.4, reach_tiles: 1}]
    parried:
      sound: parry
      picture: parry
      words: Parry!
      colour: cyan
      flash: cyan
      shake_tiles: 0.1
      hit_stop_beats: 0.25
      particles: [{picture: bit_star, count: 10, colour: cyan, reach_tiles: 1.8}]
    guard_broken:
      sound: guard_break
      words: Guard broken!
      colour: gold
      shake_tiles: 0.14
      particles: [{picture: bit_shard, count: 9, colour: cyan, beats: 0.8, reach_tiles: 1.3, hop_tiles: 0.5}]
    evaded: {sound: dodge, volume: 0.6, particles: [{picture: bit_spark, count: 3, colour: mist}]}
    slipped:
      sound: dodge
      words: Miss!
      colour: cyan
      particles: [{picture: bit_dust, count: 5, colour: cyan, height_tiles: -0.4}]
    absorbed: {sound: clank, picture: block, words: Absorbed, colour: mist}
    staggered: {sound: stagger, particles: [{picture: bit_star, count: 4, colour: gold, rise_tiles: 0.6}]}
    bound: {sound: bind, shake_tiles: 0.1}
    struggle: {sound: struggle, pitch_spread_semitones: 2, particles: [{picture: bit_shard, count: 3, colour: mist, hop_tiles: 0.3}]}
    freed: {sound: free, picture: poof, particles: [{picture: bit_shard, count: 8, colour: mist, reach_tiles: 1.2}]}
    bubbled: {sound: merge, particles: [{picture: bit_drop, colour: cyan, gather: true}]}
    pop: {sound: pop, picture: parry, particles: [{picture: bit_drop, count: 8, colour: cyan, hop_tiles: 0.4}]}
    healed: {sound: heal, picture: heal, picture_beats: 1, flash: green}
    drop: {sound: clank, volume: 0.6}
    leapt_over: {sound: skid, volume: 0.4}
    slain: {sound: wail, volume: 0.5}

    # Statuses. One that reports a moment of its own leaves the sound to that.
    use: {sound: cast, volume: 0.5}
    use/potion: &silent {sound: null, words: null}
    use/bomb: *silent
    status: {sound: cast, words: "{name}"}
    status/freeze: {sound: clank, words: Frozen!, colour: cyan, particles: [{picture: bit_shard, colour: cyan, gather: true}]}
    status/burn:
      sound: flames
      words: Burning!
      colour: orange
      loop: {sound: flames, volume: 0.25, pitch_semitones: -5}
    status/slow: {sound: tock, words: Slowed, colour: mist}
    status/haste: {sound: spring, words: Hastened!, colour: green}
    status/charm: {sound: bell, words: Charmed!, colour: pink, particles: [{picture: bit_note, colour: pink, rise_tiles: 0.6}]}
    status/sleep: {sound: puff, words: Asleep, colour: mist}
    status/reeling: {sound: stagger, words: null}
    status/laden: {sound: rattle, words: Thief!, colour: orange}
    status/challenger: *silent
    status/bind: *silent
    status/bubble: *silent
    status/drinking: *silent
    status_ended: {sound: puff, volume: 0.4}
    status_ended/freeze: {sound: rattle, volume: 1, particles: [{picture: bit_shard, count: 8, colour: cyan, hop_tiles: 0.4}]}
    status_ended/reeling: *silent
    status_ended/bind: *silent
    status_ended/drinking: *silent
    resisted: {sound: blocked, words: Immune, colour: mist}
    hurt/burn: {sound: flames, volume: 0.6, hit_stop_beats: 0, particles: [{picture: bit_ember, colour: orange, rise_tiles: 0.7}]}
    flare: {sound: flames, volume: 0.6, picture: flames}

    # Enemies
    suspicious: {sound: suspicious}
    alert: {sound: alert, sign: alert, sign_beats: 1.5}
    gave_up: {sound: give_up}
    joined: {sound: heal, picture: friend, picture_beats: 1.5, rise_tiles: 1}
    alarm: {sound: horn, sign: horn, sign_beats: 3, heard_tiles: 30}
    taunt: {sound: taunt, sign: taunt, sign_beats: 3}
    cast:
      sound: cast
      sign: portal
      sign_beats: 2
      particles: &gathering [{picture: bit_star, colour: pink, beats: 1, reach_tiles: 1.2, gather: true}]
      loop: {sound: cast, volume: 0.4, particles: *gathering}
    roar: {sound: roar, sign: roar, sign_beats: 3, shake_tiles: 0.3, heard_tiles: 30}
    roar/unblockable: *warning
    merge: {sound: merge, picture: poof, particles: [{picture: bit_drop, colour: green, gather: true}]}
    appear: {sound: summon, picture: poof, particles: [{picture: bit_smoke, count: 4, colour: pink}]}
    entrance:
      sound: entrance
      heard_tiles: 40
      at: body
      flash: white
      glare: purple
      shake_tiles: 0.35
      particles: [{picture: bit_smoke, count: 16, colour: purple, beats: 1.6, reach_tiles: 3}]
    say: {sound: speak, volume: 0.5, heard_tiles: 40}
    wave: {sound: horn, words: "{name} || Wave {amount}"}
    wave_cleared: {sound: blip, volume: 0.5}
    cleared: {sound: groove, words: Cleared!, colour: green}
    reset: {sound: give_up}

    # Wiring
    speak: {sound: speak}
    read: {sound: menu_move, volume: 0.3}
    lever:
      sound: lever
      particles: [{picture: bit_spark, count: 4, colour: cream, beats: 0.4, reach_tiles: 0.7}]
      loop: &countdown {sound: tock, volume: 0.6}
    lever/off: {pitch_semitones: -5}
    plate: {sound: plate, loop: *countdown}
    plate/off: {pitch_semitones: 5, volume: 0.5}
    gate:
      sound: gate_open
      heard_tiles: 30
      particles: [{picture: bit_dust, count: 5, colour: mist, height_tiles: -0.4}]
    gate/shut: {sound: gate_shut, shake_tiles: 0.08}
    signal: {sound: signal, heard_tiles: 30}
    carried: {sound: conveyor, volume: 0.6, heard_tiles: 7}
    teleported:
      sound: warp
      picture: parry
      picture_tiles: 1.5
      particles: [{picture: bit_star, count: 6, colour: cyan, reach_tiles: 0.6, rise_tiles: 1}]
    block_pushed:
      sound: block_push
      pitch_spread_semitones: 1
      particles: [{picture: bit_dust, count: 3, colour: mist, height_tiles: -0.4}]
    block_sunk: {sound: block_sink, picture: dust, shake_tiles: 0.1}
    block_returned: {sound: warp, pitch_semitones: -7, picture: poof}

    # The song. The strip over the beat bar says what each change will do.
    section_coming: {sound: verse_coming}
    section_coming/chorus: {sound: chorus_coming}
    section_coming/break: {sound: break_coming}
    section: {sound: blip, volume: 0.6}
    section/chorus:
      words: Chorus!
      colour: gold
      particles: [{picture: bit_star, count: 12, colour: gold, beats: 1, reach_tiles: 3}]
    section/break: {words: Shh..., colour: cyan}
    song_ending: {sound: tick_tock}
    song_end: {sound: times_up, words: "Time's up!", colour: pink, shake_tiles: 0.1}
    prize:
      sound: prize
      words: In time!
      colour: gold
      particles: [{picture: bit_star, count: 10, colour: gold, beats: 0.9, rise_tiles: 0.9}]

    # Fortunes
    open: {sound: door, particles: [{picture: bit_dust, count: 4, colour: mist}]}
    open/chest:
      sound: chest
      particles: [{picture: bit_star, count: 8, colour: gold, beats: 0.9, rise_tiles: 0.9}]
    locked: {sound: locked, words: "Needs a {name}", colour: mist}
    rescue:
      sound: groove
      picture: things/prisoner
      picture_beats: 2
      rise_tiles: 0.6
      words: "{name} is free!"
      colour: green
    pick_up: {sound: equip, volume: 0.6}
    coin:
      sound: coin
      words: "+{amount} gold"
      colour: gold
      particles: [{picture: bit_spark, count: 6, colour: gold, hop_tiles: 0.6}]
    buy: {sound: buy, picture: poof, particles: [{picture: bit_spark, colour: gold, hop_tiles: 0.6}]}
    cannot_afford: {sound: cannot_afford, words: "Costs {amount} gold", colour: orange}
    too_weak: {sound: cannot_afford, words: Not your last heart, colour: orange}
    pay_hearts:
      sound: drink
      pitch_semitones: -7
      words: "-{amount} health"
      colour: red
      flash: red
      particles: [{picture: bit_drop, count: 6, colour: red, hop_tiles: 0.5}]
    spend: {sound: coin, volume: 0.5, pitch_semitones: -5, words: "-{amount} gold", colour: orange}
    reroll: {sound: rattle, picture: poof, words: New wares, colour: gold}
    bargain:
      sound: bell
      pitch_semitones: -5
      particles: [{picture: bit_star, count: 12, colour: pink, beats: 1, reach_tiles: 1.4, gather: true}]
    challenge_won: {sound: prize, words: Challenge won!, colour: green}
    relic: {sound: blip, volume: 0.4, pitch_semitones: 7, icon: true, picture_beats: 1.2}
    equip: {sound: equip, picture: spark, words: "{name}", colour: green}
    drink: {sound: drink, particles: [{picture: bit_drop, count: 4, colour: pink, reach_tiles: 0.4, rise_tiles: 0.9}]}
    skill: {sound: equip, picture: heal, picture_beats: 1, words: "{name}", colour: cyan}
    level_up:
      sound: level_up
      words: "Level {amount}!"
      colour: cyan
      flash: cyan
      particles: [&fanfare {picture: bit_star, count: 14, colour: gold, beats: 1.2, reach_tiles: 1.8, rise_tiles: 0.8}]
    revived:
      sound: level_up
      picture: flames
      picture_beats: 0.8
      words: Risen again!
      colour: orange
      glare: orange
      particles: [{picture: bit_ember, count: 14, colour: orange, beats: 1.2, reach_tiles: 1.5, rise_tiles: 1}]
    groove:
      sound: groove
      particles: [{picture: bit_note, count: 5, colour: gold, beats: 1.4, reach_tiles: 1.8, rise_tiles: 1}]
    groove_lost: {sound: groove_lost}
    won: {sound: won, particles: [*fanfare]}
    fault: {sound: cannot_afford}

# Characters

player:
  description: The hero's, by its name. Wounds are felt all over the window.
  cues:
    step: {volume: 1}
    pick_up: {sound: pickup, volume: 1, picture: spark, words: "{name}", colour: green}
    hurt:
      sound: hurt
      flash: red
      glare: red
      shake_tiles: 0.2
      hit_stop_beats: 0.15
      particles: [{picture: bit_drop, count: 8, colour: red, reach_tiles: 1.2, spread_degrees: 160, hop_tiles: 0.4}]
    died: {sound: dead, shake_tiles: 0.35}

ooze:
  description: Splashes.
  cues:
    hurt:
      sounds: [splat, splat_2]
      particles: [{picture: bit_drop, count: 7, colour: green, reach_tiles: 1.2, spread_degrees: 140, hop_tiles: 0.4}]
    died:
      particles: [{picture: bit_drop, count: 12, colour: green, beats: 0.9, reach_tiles: 1.5, hop_tiles: 0.7}]
bones:
  description: Rattles, and flies to pieces.
  cues:
    hurt: {sounds: [rattle, rattle_2]}
    died:
      particles: [*smoke, {picture: bit_shard, count: 10, beats: 0.9, reach_tiles: 1.5, hop_tiles: 0.7}]
stone:
  description: Rings and chips, and treads heavily.
  cues:
    step: {sound: thud, volume: 0.4}
    hurt: {sound: clank}
    died:
      particles: [*smoke, {picture: bit_shard, count: 10, colour: mist, beats: 0.9, reach_tiles: 1.3, hop_tiles: 0.6}]
flyer:
  description: Has no footsteps.
  cues:
    step: {blend: replace}
spirit:
  extends: flyer
  description: Wails, and drifts away.
  cues:
    hurt: {sound: wail}
    died:
      particles: [{picture: bit_smoke, count: 9, colour: cyan, beats: 1.2, rise_tiles: 1.3}]
clockwork:
  description: Ticks as it comes, and is heard from afar.
  cues:
    step: {sound: tock, volume: 0.8, volume_spread: 0, pitch_spread_semitones: 0, heard_tiles: 24}
    appear: {sound: tick_tock}
    hurt: {sound: clank}
    died:
      sound: spring
      particles: [{picture: bit_star, count: 8, colour: gold, hop_tiles: 0.6}]
acid:
  description: Splashes on its beat, and bursts in froth.
  cues:
    touch:
      sound: sizzle
      heard_tiles: 7
      at: blow
      particles: [{picture: bit_drop, count: 12, colour: green, reach_tiles: 0.4, hop_tiles: 0.6}]
    hurt:
      sounds: [splat, splat_2]
      particles: [{picture: bit_drop, count: 7, colour: green, reach_tiles: 1.2, spread_degrees: 140, hop_tiles: 0.4}]
    died:
      sound: sizzle
      particles: [{picture: bit_drop, count: 12, colour: green, beats: 0.9, reach_tiles: 1.5, hop_tiles: 0.7}]
bramble:
  description: Bristles on its beat, treads heavily, and splinters.
  cues:
    step: {sound: thud, volume: 0.4}
    touch:
      sound: bristle
      heard_tiles: 7
      at: blow
      picture: claw
      particles: [{picture: bit_shard, count: 8, colour: cream, reach_tiles: 0.4}]
    hurt: {sounds: [rattle, rattle_2]}
    died:
      particles: [{picture: bit_shard, count: 12, colour: orange, beats: 0.9, reach_tiles: 1.4, hop_tiles: 0.6}]
living_flame:
  extends: flyer
  description: Flares on its beat, and goes out in embers.
  cues:
    touch: {sound: flare, heard_tiles: 8, at: blow, picture: flames, picture_beats: 0.5}
    hurt: {sound: flames, volume: 0.7}
    died:
      sound: sizzle
      particles: [{picture: bit_ember, count: 14, colour: orange, beats: 1.1, rise_tiles: 1.2}]
great:
  description: A boss. The floor feels its tread, and its fall.
  cues:
    step: {sound: thud, volume: 0.6, pitch_semitones: -4, heard_tiles: 14, shake_tiles: 0.04}
    died:
      blend: add
      sound: blast
      picture: blast
      picture_tiles: 3
      picture_beats: 0.7
      glare: cream
      shake_tiles: 0.45
      hit_stop_beats: 0.4
      particles: [{picture: bit_star, count: 20, colour: gold, beats: 1.6, reach_tiles: 4, hop_tiles: 1}]
great_bell:
  extends: great
  description: The Bellringer, whose bell bursts into notes.
  cues:
    died: &downfall
      blend: add
      sound: downfall
      heard_tiles: 40
      picture: chime
      picture_tiles: 6
      picture_beats: 1.5
      particles: [{picture: bit_note, count: 20, colour: gold, beats: 4, reach_tiles: 5, rise_tiles: 2}]
great_brood:
  extends: great
  description: The Broodmother, who bursts.
  cues:
    died:
      <<: *downfall
      picture: spores
      particles: [{picture: bit_drop, count: 20, colour: green, beats: 3, reach_tiles: 5, hop_tiles: 2.5}]
great_frost:
  extends: great
  description: The Frost Queen, who glides, and shatters.
  cues:
    step: {sound: slide, volume: 0.5, pitch_semitones: 0, shake_tiles: 0}
    hurt: {sound: clank, pitch_semitones: 5}
    taunt: &opening {sound: bell, volume: 0.5, sign: stagger, sign_beats: 4, words: Strike!, colour: cyan}
    died:
      <<: *downfall
      picture: parry
      particles: [{picture: bit_shard, count: 20, colour: cyan, beats: 3.5, reach_tiles: 5, hop_tiles: 2}]
great_fire:
  extends: great
  description: The Cinder King, who goes up in embers.
  cues:
    taunt: *opening
    died:
      <<: *downfall
      picture: flames
      particles: [{picture: bit_ember, count: 20, colour: orange, beats: 4, reach_tiles: 4, rise_tiles: 4}]

# The hero's weapons

point:
  description: A thrust.
  cues:
    strike: {sound: stab, picture: thrust}
    heavy_strike: {picture: thrust}
broad_blade:
  description: A wide arc.
  cues:
    strike: {picture: sweep}
    heavy_strike: {picture: sweep}
bludgeon:
  description: A weight that comes down.
  cues:
    strike: {sound: slam, picture: smash, shake_tiles: 0.1}
    heavy_strike: {picture: smash, shake_tiles: 0.22}
whip:
  description: A crack.
  cues:
    strike: {sound: whip, picture: lash}
    heavy_strike: {picture: lash}

# Attacks. Those that ask for the same answer wind up to the same sound.

bite:
  description: A plain blow, with teeth. Step aside, or guard.
  cues:
    windup: {sound: windup_bite}
    swing: {sound: bite, picture: bite}
blade:
  description: A quick cut, and perhaps another.
  cues:
    windup: {sound: windup_blade}
    swing: {picture: slash, turned: true}
lunge:
  description: It comes to you. Step sideways, not back.
  cues:
    windup: {sound: windup_lunge}
    swing: {sound: stab, picture: thrust, turned: true}
pendulum:
  description: Wide, and no guard stops it.
  cues:
    windup: {sound: windup_ratchet}
    swing: {picture: sweep, turned: true}
sweep:
  description: Wide. Step back, not sideways.
  cues:
    windup: {sound: windup_sweep}
    swing: {picture: sweep, turned: true}
smash:
  description: Slow and heavy.
  cues:
    windup: {sound: windup_heavy}
    swing: {sound: slam, picture: smash, turned: true, shake_tiles: 0.1}
doom:
  extends: smash
  description: Slower still. Wait for the last beat.
  cues:
    windup: {sound: windup_doom}
vines:
  description: A lash straight out. Step aside.
  cues:
    windup: {sound: windup_vine}
    swing: {sound: whip, picture: lash, turned: true}
grab:
  description: It holds you.
  cues:
    windup: {sound: windup_grab}
quake:
  description: The floor all round it. Get away.
  cues:
    windup: {sound: windup_slam}
    swing:
      shake_tiles: 0.2
      particles: [{picture: bit_shard, count: 12, colour: mist, reach_tiles: 0.6, hop_tiles: 0.8}]
leap:
  extends: quake
  description: The floor all round you. Run.
  cues:
    windup: {sound: windup_leap}
rush:
  description: A charge. Leave its line.
  cues:
    windup: {sound: windup_charge, particles: [{picture: bit_dust, colour: mist, height_tiles: -0.4}]}
    swing: {picture: dust, particles: [{picture: bit_dust, count: 8, colour: mist, rise_tiles: 0.3}]}
bow:
  description: One arrow.
  cues:
    windup: {sound: windup_bow}
volley:
  description: Three shots. Find a gap.
  cues:
    windup: {sound: windup_volley}
cannon:
  description: A heavy shot.
  cues:
    windup: {sound: windup_cannon}
    shoot: {sound: slam, particles: [*smoke]}
spit:
  description: A shot that arrives at once.
  cues:
    windup: {sound: windup_spit}
    shoot: {sound: splat}
lob:
  description: Something is about to fall on you.
  cues:
    windup: {sound: windup_lob}
bomb:
  extends: lob
  description: The same, and it bursts.
  cues:
    swing: {sound: blast, picture: blast, shake_tiles: 0.15}
fire:
  description: A fireball.
  cues:
    windup:
      sound: windup_fire
      particles: [{picture: bit_ember, colour: orange, beats: 0.9, reach_tiles: 1.1, gather: true}]
    shoot: {sound: flames}
    swing: &flames
      sound: flames
      picture: flames
      picture_beats: 0.5
      particles: [{picture: bit_ember, count: 12, colour: gold, beats: 0.9, reach_tiles: 0.4, rise_tiles: 1}]
hex:
  extends: fire
  description: The floor under you catches fire.
  cues:
    windup: {sound: windup_hex}
fire_ring:
  extends: quake
  description: The floor round it catches fire.
  cues:
    swing: *flames
beam:
  description: It follows you. Step aside on the last beat.
  cues:
    windup: {sound: windup_beam}
    swing: {sound: beam, picture: beam, turned: true}
bell:
  description: A ring that spreads.
  cues:
    windup: {sound: windup_outward}
    swing:
      sound: bell
      picture: chime
      shake_tiles: 0.04
      particles: [{picture: bit_note, count: 5, colour: gold, beats: 0.9, reach_tiles: 0.3, rise_tiles: 0.9}]
bell_inward:
  extends: bell
  description: A ring that closes in.
  cues:
    windup: {sound: windup_inward}
bell_chequer:
  extends: bell
  description: Step on every beat.
  cues:
    windup: {sound: windup_chequer}
bell_hush:
  extends: bell
  description: Stand still.
  cues:
    windup: {sound: windup_hush}
frost:
  description: Lanes and corners by turns. Step aside, and back.
  cues:
    windup: {sound: windup_waltz}
    swing:
      sound: bell
      pitch_semitones: 12
      picture: parry
      shake_tiles: 0.04
      particles: [{picture: bit_shard, count: 8, colour: cyan, reach_tiles: 0.3, hop_tiles: 0.6}]
frost_ring:
  extends: frost
  description: A ring that spreads.
  cues:
    windup: {sound: windup_outward}
slag:
  extends: fire_ring
  description: The floor round it, and then its rows and columns. Step back, and aside.
  cues:
    windup: {sound: windup_anvil}
feint:
  extends: blade
  description: Stand still.
  cues:
    windup: {sound: windup_hush}
    swing: {sound: swing, shake_tiles: 0}
spores:
  description: A ring that closes in.
  cues:
    windup: {sound: windup_inward}
    swing: {sound: puff, picture: spores, picture_beats: 0.5, shake_tiles: 0}

# Traps

geyser:
  description: Steam and spray.
  cues:
    trap: {sound: puff, at: blow, particles: [{picture: bit_drop, count: 10, colour: cyan, reach_tiles: 0.5, hop_tiles: 1}]}
flame_jet:
  description: A gust, and embers.
  cues:
    trap: {sound: flames, at: blow, particles: [{picture: bit_ember, count: 4, colour: gold, reach_tiles: 0.3, rise_tiles: 1}]}
