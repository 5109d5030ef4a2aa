# Crypt Steps: a funk in D minor. Its colour is the flat fifth, heard as G sharp
# leaning on the A of D minor and then as A flat, the seventh of B flat 7.
bpm: 120
swing: 0.55

arrangement: descent hook skeletons finale ghost catacomb chase ending overtime

instruments:
  wah:
    wave: saw
    cutoff_hz: {0: 3600, 0.09: 900}
    resonance: 3.5
    decay_seconds: 0.3
    sustain: 0.1
    layers:
      - {ratio: 0.997, pan: -0.6}
      - {ratio: 1.003, pan: 0.6}

parts:
  kick: {level_db: 0.5}
  downbeat: {level_db: -11, reverb: 0.2}
  riser: {level_db: -14, duck: 0.5}
  snare: {level_db: -8, reverb: 0.25}
  hat: {level_db: -14, pan: 0.3}
  cymbal: {level_db: -14, reverb: 0.2}
  tom: {level_db: -11, pan: -0.2, reverb: 0.25}
  bass: {instrument: funk_bass, level_db: -3.2, duck: 0.7}
  clav: {level_db: -9, pan: -0.4, echo: 0.15, reverb: 0.15}
  organ: {level_db: -9, reverb: 0.3, duck: 0.4}
  choir: {level_db: -9, reverb: 0.5, duck: 0.4}
  reed: {level_db: -4.8, echo: 0.22, reverb: 0.25, duck: 0.15}
  theremin: {level_db: -5, pan: 0.1, echo: 0.15, reverb: 0.5, duck: 0.25}
  xylophone: {level_db: -6.2, pan: 0.3, echo: 0.18, reverb: 0.3}
  harpsichord: {level_db: -4.5, echo: 0.1, reverb: 0.3}
  glint: {instrument: xylophone, level_db: -11, pan: 0.5, reverb: 0.3}
  descant: {instrument: theremin, level_db: -10, pan: -0.3, reverb: 0.5, duck: 0.4}
  bell: {level_db: -9, reverb: 0.5}

alert_parts:
  war_drum: {level_db: -3, reverb: 0.15}
  tambourine: {level_db: -7, pan: -0.4}
  clap: {level_db: -6, reverb: 0.25}
  pursuit: {instrument: wah, level_db: -0.7, reverb: 0.08}

sections:
  descent:
    bars: 8
    level_db: -2
    kick: four
    snare: backbeat*7 snare_fill
    hat: eighths
    bass: vamp_bass vamp_bass_turn
    clav: vamp_clav vamp_clav_turn
    xylophone: rest*4 teaser
    bell: toll rest*6
    downbeat: one
    riser: rest*7 rise
    war_drum: war*3 war_fill
    tambourine: shake
    clap: backbeat
    pursuit: run_minor*6 run_seventh-4 run_seventh-5
  hook:
    kind: chorus
    bars: 8
    kick: four
    snare: backbeat*3 ghosted backbeat*3 half_backbeat
    hat: sixteenths
    cymbal: crash rest*3
    tom: rest*7 tom_fill
    bass: hook_bass
    clav: hook_clav
    reed: hook_call hook_close
    downbeat: one
    riser: rest*7 rise
    organ: hook_chords
    xylophone: hook_replies
    war_drum: war*3 war_fill
    tambourine: shake
    clap: backbeat
    pursuit: run_minor run_seventh+5 run_seventh-4 run_seventh-5 run_minor run_seventh+5 run_turn run_minor
  skeletons:
    bars: 8
    level_db: -3
    kick: four
    snare: backbeat*7 snare_fill
    hat: eighths
    bass: skeleton_bass
    organ: skeleton_stabs
    xylophone: skeleton_tune
    reed: skeleton_replies-12
    downbeat: one
    riser: rest*7 rise
    war_drum: war*3 war_fill
    tambourine: shake
    clap: backbeat
    pursuit: run_minor+5*2 run_minor*2 run_minor+5 run_major+1 run_diminished+2 run_seventh-5
  ghost:
    bars: 8
    level_db: -3
    kick: four
    snare: backbeat*7 half_backbeat
    hat: eighths
    tom: rest*7 tom_fill
    bass: ghost_bass
    choir: ghost_chords
    theremin: ghost_tune
    downbeat: one
    riser: rest*7 rise
    war_drum: war*3 war_fill
    tambourine: shake
    clap: backbeat
    pursuit: run_major-4 run_sixth-4 run_major+3 run_sixth run_minor+5 run_major+1 run_open-5 run_seventh-5
  catacomb:
    kind: break
    bars: 8
    level_db: -5.5
    kick: four
    snare: rest*7 snare_fill
    bass: catacomb_bass
    choir: catacomb_chords
    xylophone: catacomb_echoes
    bell: toll rest*2
    downbeat: one
    riser: rest*7 rise
    war_drum: war*3 war_fill
    tambourine: shake
    clap: backbeat
    pursuit: run_minor*2 run_major+1*2 run_minor run_sixth run_major+1 run_seventh-5
  chase:
    bars: 8
    level_db: -3.5
    kick: four
    snare: backbeat*7 snare_roll
    hat: eighths
    bass: chase_bass
    organ: chase_chords
    harpsichord: chase_tune
    downbeat: one
    riser: rest*7 rise
    war_drum: war*3 war_fill
    tambourine: shake
    clap: backbeat
    pursuit: run_minor run_major-2 run_major-4 run_seventh-5 run_minor+5 run_minor run_diminished+2 run_seventh-5
  finale:
    extends: hook
    reed: hook_call hook_last
    xylophone: rest
    glint: hook_call+12 hook_last+12
    descant: hook_descant
  ending:
    kind: chorus
    bars: 4
    kick: four
    downbeat: one
    snare: backbeat*2 snare_roll rest
    hat: sixteenths*2 rest*2
    cymbal: crash
    bass: end_bass
    organ: end_chords
    choir: end_chords+12
    reed: end_tune
    glint: end_tune+12
    bell: rest*3 last_toll
    war_drum: war*2 war_fill last_blow
    tambourine: shake*3 rest
    clap: backbeat*3 rest
    pursuit: run_seventh-4 run_minor+5 run_seventh-5 rest
  overtime:
    bars: 4
    level_db: -2.5
    kick: four
    downbeat: one
    riser: rest*3 rise
    hat: tick_tock
    tom: heartbeat
    bass: dread_bass
    organ: dread_chords
    descant: dread_siren
    harpsichord: dread_clock
    war_drum: war*3 war_fill
    tambourine: shake
    clap: backbeat
    pursuit: run_diminished*2 run_diminished+1*2

# Rootless voicings between G3 and G4, under the tunes. Each voice moves by a step or so.
chords:
  Dm: a3 d4 f4
  Dm6: b3 d4 f4
  G7: b3 d4 f4
  Bb7: ab3 d4 f4
  A7: g3 c#4 e4
  A7b9: bb3 c#4 g4
  Asus: a3 d4 g4
  Gm7: bb3 d4 f4
  Eb: bb3 eb4 g4
  Em7b5: bb3 d4 g4
  Bbmaj7: a3 d4 f4
  Bbm6: g3 db4 f4
  F: a3 c4 f4
  Gsharpdim: b3 d4 f4
  C: g3 c4 e4

patterns:
  four: x . . . x . . . x . . . x . . .
  one: x . . .
  rise: x - - - - - - - - - - - - - - .
  backbeat: . . . . x . . . . . . . x . . .
  ghosted: . . . . x . . x? . x? . . x . . x?
  half_backbeat: . . . . x . . . . . . . . . . .
  last_beat: . . . . . . . . . . . . x . . .
  snare_fill: . . . . x . . x? x . x? x? x . x? x?
  snare_roll: x . x? . x . x? . x x? x? x? x! x? x? x?
  eighths: x . x? . x . x? . x . x? . x . x? .
  sixteenths: x! . x x? x! . x x? x! . x x? x! x? x -
  gallop: x! . x? x? x! . x? x? x! . x? x? x! . x? x?
  crash: x
  tom_fill: . . . . . . . . d3! . d3? a2? a2! . f2 d2?
  tom_talk: |
    . . . . .  . .   . . . . . a2 . a2? .
    . . . . d3 . d3? . a2 . . a2? f2 . . .
  toll: d4 | -

  # Descent
  vamp_bass: |
    d2 - - . . . d3? d2 . . c3 . a2 - g#2 a2?
    d2 - - . . . d3? d2 . . f2 . g2 - g#2 a2?
    d2 - - . . . d3? d2 . . c3 . a2 - g#2 a2?
    d2 - - . . . d3? d2 . . f2 . e2 - eb2 .
  vamp_bass_turn: |
    d2  - - . . . d3?  d2  . . c3  . a2 - g#2 a2?
    d2  - - . . . d3?  d2  . . f2  . d2 - c2  .
    bb1 - - . . . bb2? bb1 . . ab2 . f2 - bb1 .
    a1  - - . a2 . . . a1 - . . b1 . c#2 .
  vamp_clav: |
    . . . . Dm  . . Dm?  . . Dm  . . . . .
    . . . . Dm6 . . Dm6? . . Dm6 . Dm6 - . .
    . . . . Dm  . . Dm?  . . Dm  . . . . .
    . . . . Dm6 . . Dm6? . . Dm  . . . . .
  vamp_clav_turn: |
    Dm  . . Dm?  Dm  . . Dm?  .  . Dm  . . . . .
    Dm6 . . Dm6? Dm6 . . Dm6? .  . Dm6 . Dm6 - . .
    Bb7 . . Bb7? Bb7 . . Bb7? .  . Bb7 . . . . .
    A7  - . .    A7  . . .    A7 - -   . . . . .
  teaser: |
    d5 . . a4  d5 . f5 . . . . . . . . .
    .
    d5 . . bb4 d5 . f5 . . . . . . . . .
    e5 . . . c#5 . . . a4 . . . . . . .

  # Hook: Dm | G7 | Bb7 | A7 | Dm | G7 | Bb7 A7 | Dm
  hook_call: |
    d5! . . a4  d5 . f5 . g#5 - ~a5  - . f5 d5 .
    f5  - - e5  -  - d5 . b4  - -    - . .  .  .
    d5! . . bb4 d5 . f5 . g5  - ~ab5 - . f5 d5 .
    e5  - - f5  -  - e5 . c#5 - -    - . .  a4 c#5
  hook_close: |
    d5! . . a4 d5  . f5 . g#5 - ~a5 -  .   f5 d5 .
    b5  - - a5 -   - g5 . f5  - -   -  .   .  d5 e5
    f5  . . d5 ab5 - f5 . g5  . .   e5 c#5 -  e5 .
    d5  - - -  -   - .  . .   . .   .  .   .  .  .
  hook_last: |
    d5! . . a4 d5  . f5 . g#5 - ~a5 -  .  f5 d5  .
    b5  - - a5 -   - g5 . f5  - -   -  .  .  g5  a5
    bb5 . . f5 ab5 - f5 . a5  . .   g5 a5 -  c#6 .
    d6  - - -  a5  . f5 . d5  - -   .  .  .  .   .
  hook_replies: |
    .
    . . . . . . . . . . g5 b5 d6 . b5 .
    .
    . . . . . . . . . . e6 c#6 a5 . . .
    .
    . . . . . . . . . . d6 b5 g5 . . .
    .
    . . . . d6 . a5? g#5? a5 . f5 . d5 . . .
  hook_descant: |
    . | . | . | .
    a4 | ~b4 | ~bb4 ~a4 | - - . .
  hook_bass: |
    d2  - - . .  . d3?  d2  .  . c3  . a2 - f2  f#2?
    g2  - - . .  . g2?  d2  .  . f2  . g2 - b1  .
    bb1 - - . .  . bb2? bb1 .  . ab2 . f2 - bb1 .
    a1  - - . .  . a2?  a1  .  . g2  . e2 - a1  .
    d2  - - . .  . d3?  d2  .  . c3  . a2 - f2  f#2?
    g2  - - . .  . g2?  d2  .  . f2  . g2 - b1  .
    bb1 - - . .  . bb2? .   a1 - -   . a2 - a1  .
    d2  - - . d3 . a2   .   d2 - .   . .  . .   .
  hook_clav: |
    Dm  . Dm?  . Dm  . . Dm?  .  . Dm  . .   Dm?  .   .
    G7  . G7?  . G7  . . G7?  .  . G7  . G7  -    .   G7?
    Bb7 . Bb7? . Bb7 . . Bb7? .  . Bb7 . .   Bb7? .   .
    A7  . A7?  . A7  . . A7?  .  . A7  . A7  -    .   .
    Dm  . Dm?  . Dm  . . Dm?  .  . Dm  . .   Dm?  .   .
    G7  . G7?  . G7  . . G7?  .  . G7  . G7  -    .   G7?
    Bb7 . Bb7? . Bb7 . . .    A7 . A7? . A7  .    .   .
    Dm  - .    . Dm  . . Dm?  Dm - .   . .   .    .   .
  hook_chords: Dm | G7 | Bb7 | A7 | Dm | G7 | Bb7 A7 | Dm - - .

  # Skeletons: Gm7 | Gm7 | Dm | Dm | Gm7 | Eb | Em7b5 | A7b9
  skeleton_tune: |
    g5!  . d5  g5 bb5 . g5 .  a5  bb5 a5  . g5  . d5 .
    e5   . f5  .  g5  . .  d5 .   .   .   . .   . .  .
    f5!  . d5  f5 a5  . f5 .  g#5 a5  g#5 . a5  . f5 .
    e5   . c#5 .  d5  . .  a4 .   .   .   . .   . .  .
    g5!  . d5  g5 bb5 . g5 .  a5  bb5 a5  . g5  . d5 .
    g5!  . eb5 g5 bb5 . g5 .  d6  eb6 d6  . bb5 . g5 .
    e5   . g5  .  bb5 . .  d6 .   .   bb5 . g5  . e5 .
    c#6! . bb5 .  g5  . e5 .  c#5 .   .   . .   . .  .
  skeleton_replies: |
    .
    . . . . . . . . bb5 - . a5 g5 - . .
    .
    . . . . . . . . a5 - . g5 f5 - ~f#5 -
    g5 - - . . . . . . . . . . . . .
    . | .
    . . . . . . . . . . . . a5 . c#6 .
  skeleton_bass: |
    g2  - . . d2  . . g2?  g2  - . . bb2 . a2  .
    g2  - . . d2  . . g2?  f2  - . . e2  . eb2 .
    d2  - . . a1  . . d2?  d2  - . . f2  . e2  .
    d2  - . . a1  . . d2?  d2  - . . a2  . ab2 .
    g2  - . . d2  . . g2?  g2  - . . f2  . e2  .
    eb2 - . . bb1 . . eb2? eb2 - . . g2  . eb2 .
    e2  - . . bb1 . . e2?  e2  - . . g2  . bb2 .
    a2  - . . e2  . . a1?  a1  - - . a2  . a1  .
  skeleton_stabs: |
    . . . . Gm7   - . . . . . Gm7?   Gm7   . . .
    . . . . Gm7   - . . . . . .      .     . . .
    . . . . Dm    - . . . . . Dm?    Dm    . . .
    . . . . Dm    - . . . . . .      .     . . .
    . . . . Gm7   - . . . . . Gm7?   Gm7   . . .
    . . . . Eb    - . . . . . Eb?    Eb    . . .
    . . . . Em7b5 - . . . . . Em7b5? Em7b5 . . .
    A7b9 - - .

  # Ghost: the bass sinks by semitones from B flat to G.
  ghost_chords: Bbmaj7 | Bbm6 | F | Gsharpdim | Gm7 | Eb | Asus | A7
  ghost_tune: |
    d5  - - - ~a5  - -    -
    ~g5 - - - ~f5  - ~db5 -
    ~c5 - - - ~a5  - -    ~g5
    ~f5 - - - ~d5  - .    .
    d5  - - - ~bb5 - -    ~a5
    ~g5 - - - ~bb5 - ~eb6 -
    ~d6 - - - ~a5  - ~g5  -
    ~e5 - - - ~c#5 - .    .
  ghost_bass: |
    bb2 - - - - - . bb2? f2  - - . bb2 - - .
    bb2 - - - - - . bb2? f2  - - . bb2 - - .
    a2  - - - - - . a2?  f2  - - . a2  - - .
    g#2 - - - - - . g#2? d2  - - . g#2 - - .
    g2  - - - - - . g2?  d2  - - . f2  - - .
    eb2 - - - - - . eb2? bb1 - - . eb2 - - .
    a1  - - - - - . a1?  e2  - - . a2  - - .
    a1  - - - - - . a1?  a1  - - . .   . . .

  # Catacomb: the break, with scraps of the hook over a pedal D.
  catacomb_chords: Dm? | - | Eb? | - | Dm? | Dm6? | Eb | A7b9
  catacomb_echoes: |
    .
    d5 . . a4 d5 . f5 . g#5 . a5 . . . . .
    .
    eb5 . . bb4 eb5 . g5 . a5 . bb5 . . . . .
    .
    f5 . . e5 . . d5 . b4 . . . . . . .
    g5 . . f5 . . eb5 . bb4 . . . . . . .
    a4 . c#5 . e5 . g5 . bb5 . g5 . e5 . c#5 .
  catacomb_bass: |
    d2  - - - - - . . .   . . . .   . .   .
    .   . . . . . . . .   . . . a1  - c2  .
    d2  - - - - - . . .   . . . .   . .   .
    .   . . . . . . . .   . . . bb1 - eb2 .
    d2  - - - - - . . .   . . . .   . .   .
    .   . . . . . . . .   . . . f2  - d2  .
    eb2 - - - - - . . .   . . . .   . .   .
    a1  - a1? . a1 - a1? . a1 - a2? . a1 - c#2 .

  # Chase: Dm | C | Bb | A7 | Gm7 | Dm | Em7b5 | A7
  chase_chords: Dm | C | Bbmaj7 | A7 | Gm7 | Dm | Em7b5 | A7 - - .
  chase_tune: |
    a5!  . f5  d5 a4  d5 f5  a5  d6!  . a5  . f5  g5 a5  .
    g5!  . e5  c5 g4  c5 e5  g5  c6!  . g5  . e5  f5 g5  .
    f5!  . d5 bb4 f4 bb4 d5  f5  bb5! . a5  . f5  e5 d5  .
    c#5! . e5  .  a5  .  g#5 a5  e5!  - -   . .   .  a4  .
    bb4! . d5  g5 bb5 a5 g5  .   d5!  . g5  . bb5 .  g5  .
    a4!  . d5  f5 a5  g5 f5  .   d5!  . f5  . a5  .  f5  .
    g5!  . e5  g5 bb5 .  g5  bb5 d6!  . bb5 . g5  .  e5  .
    c#6! . a5  g5 e5  .  g5  e5  c#5! . e5 c#5 a4 .  c#5 .
  chase_bass: |
    d2  - . d2?  d3  . d2?  . d2  - . d2?  a2 . d2  .
    c2  - . c2?  c3  . c2?  . c2  - . c2?  g2 . c2  .
    bb1 - . bb1? bb2 . bb1? . bb1 - . bb1? f2 . bb1 .
    a1  - . a1?  a2  . a1?  . a1  - . a1?  e2 . a2  .
    g2  - . g2?  d2  . g2?  . g2  - . g2?  d2 . g2  .
    f2  - . f2?  d2  . f2?  . f2  - . f2?  d2 . f2  .
    e2  - . e2?  bb1 . e2?  . e2  - . e2?  g2 . bb2 .
    a2  - . .    e2  - .    . a1  - . .    a1 . .   .

  # Ending: Bb7 | Gm7 | A7 | Dm. The hook climbs, stamps four times, and lands on one long chord.
  end_chords: Bb7 | Gm7 | A7 . A7 . A7 . A7 . | Dm - - .
  end_tune: |
    d5! . . bb4 d5  . f5 . g5   - ~ab5 - .    f5 d5 .
    g5! . . d5  g5  . a5 . bb5  - -    - .    g5 bb5 .
    a5! - . .   a5! - .  . b5!  - .    . c#6! -  .  .
    d6  - - -   -   - -  - -    - .    . .    .  .  .
  end_bass: |
    bb1 - - . .  . bb2? bb1 .  . ab2 . f2  - bb1 .
    g1  - - . .  . g2?  g1  .  . f2  . d2  - g2  .
    a1  - . . a1 - .    .   b1 - .   . c#2 - .   .
    d2  - - - -  - -    -   -  - .   . .   . .   .
  last_toll: d4 - . .
  last_blow: d3! . . .

  # Overtime: a clock ticks in tritones over a bass that cannot leave D and E flat.
  tick_tock: x! x? x? x? x x? x? x? x! x? x? x? x x? x? x?
  heartbeat: d2! . d2? . . . . . d2! . d2? . . . . .
  dread_bass: |
    d2  d2?  d2  d2?  d2  d2?  eb2 eb2?
    d2  d2?  d2  d2?  d2  d2?  g#1 g#1?
    eb2 eb2? eb2 eb2? eb2 eb2? d2  d2?
    eb2 eb2? eb2 eb2? a1  a1?  c#2 c#2?
  dread_chords: d4+f4+g#4 | - | eb4+f#4+a4 | - - - .
  dread_siren: g#5 - ~a5 - | ~g#5 - ~d5 - | a5 - ~bb5 - | ~a5 - ~eb6 .
  dread_clock: |
    d5  . g#4 . d5  . g#4 .
    d5  . g#4 . d5  . f5  .
    eb5 . a4  . eb5 . a4  .
    eb5 . a4  . f#5 . a5  .

  # Alert: a run for each kind of chord, written on D and moved to its root.
  war: g3! . . g3? d3! . g3? . g3! . . g3? d3! . g3? .
  war_fill: g3! . . g3? d3! . g3? . c4! c4? g3? g3? d3! . . .
  shake: x! x? x x? x! x? x x? x! x? x x? x! x? x x?
  run_minor:      d4! d3? d3? d4? c4!  d3? a3  d3? f4!  d3? d4? a3? c4!  a3?  g3 a3?
  run_seventh:    d4! d3? d3? d4? c4!  d3? a3  d3? f#4! d3? d4? a3? c4!  a3?  f#3 a3?
  run_major:      d4! d3? d3? d4? e4!  d3? a3  d3? f#4! d3? d4? a3? a3!  f#3? e3 f#3?
  run_sixth:      d4! d3? d3? d4? b3!  d3? f3  d3? f4!  d3? d4? a3? b3!  f3?  d3 f3?
  run_diminished: d4! d3? d3? d4? c4!  d3? ab3 d3? f4!  d3? d4? a3? c4!  ab3? f3 ab3?
  run_open:       d4! d3? d3? d4? c4!  d3? a3  d3? g4!  d3? d4? a3? c4!  a3?  g3 a3?
  run_turn:       bb3! bb2? bb2 bb3? ab3! bb2? f3 bb2? a3! a2? a2 a3? g3! e3? c#3 e3?
