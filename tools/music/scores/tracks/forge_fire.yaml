# Forge Fire: a work song in A Phrygian, which has the notes of the effects' D minor. Its colour is
# the flat second, B flat grinding on A, and its hook is three blows of a hammer.
bpm: 138
echo_beats: 0.5
reverb_seconds: 1.3

arrangement: engine hook hammers quench chorus bellows molten finale ending overtime

instruments:
  # The partials of a free iron bar.
  anvil:
    wave: sine
    release_seconds: 0.2
    layers:
      - {decay_seconds: 0.7}
      - {ratio: 1.007, decay_seconds: 0.5, level_db: -7, pan: 0.4}
      - {ratio: 2.756, decay_seconds: 0.45, level_db: -4, pan: -0.3}
      - {ratio: 5.404, decay_seconds: 0.25, level_db: -8, pan: 0.3}
      - {wave: noise, filter: bandpass, cutoff_hz: 4200, decay_seconds: 0.04, level_db: 2}
  chain:
    decay_seconds: 0.08
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: 8000, resonance: 3, level_db: 8}
      - {wave: sine, hz: 5270, level_db: -9}
      - {wave: sine, hz: 7390, level_db: -9}
  steam:
    wave: noise
    filter: bandpass
    resonance: 1.6
    attack_seconds: 0.01
    decay_seconds: 2.2
    release_seconds: 0.15
    layers:
      - {cutoff_hz: {0: 7000, 0.8: 2500}, pan: -0.6}
      - {cutoff_hz: {0: 5000, 0.8: 3200}, pan: 0.6}
  piston_bass:
    attack_seconds: 0.003
    release_seconds: 0.02
    decay_seconds: 0.5
    sustain: 0.5
    layers:
      - {wave: square, cutoff_hz: {0: 2200, 0.08: 500}, resonance: 1.8}
      - {wave: saw, ratio: 2.006, cutoff_hz: {0: 2600, 0.1: 900}, level_db: -6}
  grinder:
    cutoff_hz: {0: 4200, 0.12: 2300}
    resonance: 1.7
    attack_seconds: 0.002
    decay_seconds: 0.45
    sustain: 0.45
    release_seconds: 0.02
    layers:
      - {wave: saw, ratio: 0.996, pan: -0.9}
      - {wave: pulse, ratio: 1.004, pan: 0.9}
  brass:
    wave: saw
    bend_semitones: {0: -0.8, 0.04: 0}
    cutoff_hz: {0: 1200, 0.04: 4600, 0.4: 2400}
    resonance: 1.2
    attack_seconds: 0.008
    sustain: 0.7
    release_seconds: 0.05
    vibrato_semitones: {0.2: 0, 0.5: 0.18}
    layers:
      - {pan: -0.2}
      - {ratio: 1.005, level_db: -7, pan: 0.4}
      - {ratio: 0.5, level_db: -5}
  # Two formants make the vowel "oh".
  chant:
    wave: saw
    filter: bandpass
    resonance: 3
    attack_seconds: 0.06
    sustain: 0.9
    release_seconds: 0.12
    vibrato_semitones: 0.12
    layers:
      - {cutoff_hz: 480, vibrato_hz: 4.7, pan: -0.4}
      - {cutoff_hz: 880, ratio: 1.004, vibrato_hz: 5.4, pan: 0.4}
  spark:
    wave: pulse
    cutoff_hz: {0: 6000, 0.15: 2200}
    resonance: 2.5
    attack_seconds: 0.002
    decay_seconds: 0.4
    sustain: 0.5
    vibrato_hz: 6.5
    vibrato_semitones: {0.12: 0, 0.3: 0.4}
  klaxon:
    cutoff_hz: {0: 5500, 0.1: 1800}
    resonance: 2.2
    attack_seconds: 0.0005
    decay_seconds: 0.3
    sustain: 0.25
    layers:
      - {wave: square, pan: 0.5}
      - {wave: saw, ratio: 2.004, level_db: -4, pan: -0.5}

parts:
  kick: {level_db: 0}
  downbeat: {level_db: -11, reverb: 0.2}
  riser: {level_db: -14, duck: 0.5}
  snare: {level_db: -7.5, reverb: 0.3}
  chain: {level_db: -14, pan: -0.35}
  cymbal: {level_db: -14, reverb: 0.2}
  steam: {level_db: -15, reverb: 0.2, duck: 0.4}
  tom: {level_db: -11, pan: 0.2, reverb: 0.3}
  anvil: {level_db: -10, pan: 0.35, reverb: 0.35}
  bass: {instrument: piston_bass, level_db: -4, duck: 0.7}
  grinder: {level_db: -7.5, reverb: 0.12, duck: 0.4}
  choir: {level_db: -10, reverb: 0.4, duck: 0.4}
  brass: {level_db: -3, echo: 0.12, reverb: 0.3, duck: 0.2}
  hammers: {instrument: anvil, level_db: -4.5, pan: -0.1, echo: 0.1, reverb: 0.35}
  chant: {level_db: -6, reverb: 0.5, duck: 0.4}
  spark: {level_db: -4.5, pan: 0.1, echo: 0.2, reverb: 0.25}
  embers: {instrument: spark, level_db: -10, pan: -0.4, echo: 0.2, reverb: 0.25}

alert_parts:
  war_drum: {level_db: -3, reverb: 0.2}
  rivets: {instrument: tambourine, level_db: -8, pan: 0.4}
  clap: {level_db: -6, reverb: 0.3}
  klaxon: {level_db: 0, echo: 0.08, reverb: 0.15}

sections:
  bellows:
    kind: break
    bars: 8
    level_db: -5.5
    kick: four
    snare: rest*7 snare_fill
    steam: rest puff
    anvil: last_blow smith
    bass: bellows_bass
    choir: engine_chords
    downbeat: one
    riser: rest*7 rise
    war_drum: pound*3 pound_fill
    rivets: rivets
    clap: backbeat
    klaxon: flare_engine
  engine:
    bars: 8
    level_db: -3
    kick: four
    snare: backbeat*7 half_backbeat
    chain: eighths
    tom: rest*7 tom_fill
    anvil: back_blows
    bass: engine_bass
    grinder: engine_riff
    embers: teaser
    downbeat: one
    riser: rest*7 rise
    war_drum: pound*3 pound_fill
    rivets: rivets
    clap: backbeat
    klaxon: flare_engine
  hook:
    kind: chorus
    bars: 8
    kick: four
    snare: backbeat*7 snare_fill
    chain: gallop
    cymbal: crash rest*3
    anvil: three_blows rest three_blows rest three_blows rest*2 smith
    bass: hook_bass
    grinder: hook_riff
    brass: hook_call hook_close
    downbeat: one
    riser: rest*7 rise
    choir: hook_chords
    war_drum: pound*3 pound_fill
    rivets: rivets
    clap: backbeat
    klaxon: flare_open flare_major+1 flare_minor flare_minor-2 flare_minor flare_major-4 flare_turn flare_minor
  hammers:
    bars: 8
    level_db: -2.5
    kick: four
    snare: backbeat*7 half_backbeat
    chain: eighths
    steam: rest puff
    tom: rest*7 tom_fill
    bass: hammer_bass
    choir: hammer_chords
    hammers: hammer_tune
    downbeat: one
    riser: rest*7 rise
    war_drum: pound*3 pound_fill
    rivets: rivets
    clap: backbeat
    klaxon: flare_minor+5 flare_major+3 flare_minor+5 flare_minor flare_major+1 flare_major-4 flare_minor-2 flare_major+1
  quench:
    kind: break
    bars: 8
    level_db: -6
    kick: four
    snare: rest*7 snare_roll
    steam: hiss rest*7
    anvil: last_blow
    bass: work_bass
    choir: work_chords+12
    chant: work_song-12 work_song_close-12
    downbeat: one
    riser: rest*7 rise
    war_drum: pound*3 pound_fill
    rivets: rivets
    clap: backbeat
    klaxon: flare_minor+5 flare_major+1 flare_major-4 flare_major+3 flare_minor+5 flare_minor-2 flare_major+1 flare_major
  molten:
    bars: 8
    level_db: -4
    kick: four
    snare: backbeat*7 snare_roll
    chain: eighths
    bass: molten_bass
    grinder: molten_riff
    spark: molten_tune
    downbeat: one
    riser: rest*7 rise
    war_drum: pound*3 pound_fill
    rivets: rivets
    clap: backbeat
    klaxon: flare_major flare_major+1 flare_major flare_minor-2 flare_major flare_major+1 flare_minor-2 flare_fall
  chorus:
    kind: chorus
    bars: 8
    kick: four
    snare: backbeat*7 half_backbeat
    chain: gallop
    cymbal: crash rest*3
    tom: rest*7 tom_fill
    anvil: back_blows*5 rest*2 back_blows
    bass: chorus_bass
    grinder: chorus_riff
    choir: work_chords
    brass: work_song work_song_rise
    downbeat: one
    riser: rest*7 rise
    war_drum: pound*3 pound_fill
    rivets: rivets
    clap: backbeat
    klaxon: flare_minor+5 flare_major+1 flare_major-4 flare_major+3 flare_minor+5 flare_minor-2 flare_major+1 flare_major
  finale:
    extends: hook
    embers: hook_replies
  ending:
    kind: chorus
    bars: 4
    kick: four
    downbeat: one
    snare: backbeat*2 snare_roll rest
    chain: gallop*3 rest
    cymbal: crash
    steam: rest*3 hiss
    anvil: three_blows*3 final_blow
    bass: tag_bass
    grinder: tag_riff
    choir: tag_chords
    brass: tag
    embers: tag+12
    war_drum: pound*2 pound_fill final_blow-29
    rivets: rivets*3 rest
    clap: backbeat*3 rest
    klaxon: flare_major-4 flare_minor-2 flare_major+1 rest
  overtime:
    bars: 4
    level_db: -2.5
    kick: four
    downbeat: one
    riser: rest*3 rise
    chain: sixteenths
    tom: heartbeat
    anvil: dread_clock
    bass: dread_bass
    choir: dread_chords
    embers: dread_siren
    war_drum: pound*3 pound_fill
    rivets: rivets
    clap: backbeat
    klaxon: flare_open*2 flare_minor+1*2

chords:
  A5: a2 e3 a3
  Bb5: bb2 f3 bb3
  C5: c3 g3 c4
  D5: d3 a3 d4
  F5: f2 c3 f3
  G5: g2 d3 g3
  Am: a3 c4 e4
  A: a3 c#4 e4
  Bb: bb3 d4 f4
  C: g3 c4 e4
  Dm: a3 d4 f4
  F: a3 c4 f4
  Gm: bb3 d4 g4

patterns:
  four: x . . . x . . . x . . . x . . .
  one: x . . .
  rise: x - - - - - - - - - - - - - - .
  backbeat: . . . . x . . . . . . . x . . .
  half_backbeat: . . . . x . . . . . . . . . . .
  last_beat: . . . . . . . . . . . . x . . .
  snare_fill: . . . . x . . . x . x? x? x . x? x?
  snare_roll: x . x? x? x . x? x? x x? x? x? x! x? x? x?
  eighths: x . x? . x . x? . x . x? . x . x? .
  gallop: x! . x x? x! . x x? x! . x x? x! . x x?
  sixteenths: x! x? x x? x! x? x x? x! x? x x? x! x? x x?
  crash: x
  puff: . . x? -
  hiss: x
  tom_fill: . . . . . . . . e3! . e3? c3? a2! . a2? e2?
  tom_talk: |
    a2 . . . . . . . a2 . a2? . . . . .
    a2 . . . . . . . e3 . c3? c3? a2 . . .
  smith: a5! . . . e6 . e6? . a5! . . . e6 . e6? e6?
  back_blows: . a5 . a5
  three_blows: a5 a5 e6! .
  last_blow: . . . a5
  final_blow: a5! . . .

  # Engine
  engine_bass: |
    a1 . a1? a1? a1 . a1? a1? a1 . a1? a1? bb1 - - .
    a1 . a1? a1? a1 . a1? a1? c2 - -   .   bb1 - - .
    a1 . a1? a1? a1 . a1? a1? a1 . a1? a1? bb1 - - .
    a1 . a1? a1? d2 - c2  .   bb1 - -  .   g1  - - .
  bellows_bass: a1 - . . . . bb1? . | a1 - . . c2? . bb1? . | a1 - . . . . bb1? . | a1 . d2? . bb1? . g1? .
  engine_chords: Am? - - Bb? | Am? - C? Bb? | Am? - - Bb? | Am? Dm? Bb? Gm?
  teaser: |
    a5! . a5! . e6! - . .
    .   . .   . c6  - bb5 -
    a5! . a5! . e6! - f6  -
    e6  - d6  c6 bb5 - g5 .
  engine_riff: |
    A5! . A5? A5? A5  . A5? A5? A5   . A5? A5? Bb5! - - -
    A5! . A5? A5? A5  . A5? A5? C5!  - -   .   Bb5! - - -
    A5! . A5? A5? A5  . A5? A5? A5   . A5? A5? Bb5! - - -
    A5! . A5? A5? D5! - C5  .   Bb5! - -   .   G5!  - - .

  # Hook: Am | Bb | Am | Gm | Am | F | Gm Bb | Am, and for the ending a tag of F | Gm | Bb | A
  hook_call: |
    a4! . a4! . e5! - - d5
    f5  - e5 d5 bb4 - d5 .
    a4! . a4! . e5! - - a5
    g5  - f5 e5 d5  - - .
  hook_close: |
    a4! . a4! . e5! - -  g5
    a5! - g5 f5 c5  - f5 .
    g5  - d5 g5 f5  - d5 bb4
    a4  - -  -  -   . .  .
  tag: |
    c5! . c5! . f5!  - - e5
    d5! . d5! . g5!  - - f5
    f5! . f5! . bb5! - - g5
    a5! - -   - -    - . .
  hook_replies: |
    . | . | .
    . . . . . . . . . . g5 a5 bb5 a5 g5 f5
    e5 - - . . . . . . . . . . . . .
    . | .
    . . . . a5 . e5 a5 c6 . a5 c6 e6 - - .
  hook_chords: Am | Bb | Am | Gm | Am | F | Gm Bb | Am
  tag_chords: F | Gm | Bb | A - - .
  hook_riff: |
    A5!  - . .   A5! - . .   A5! - - - - . A5? A5?
    Bb5! . Bb5? Bb5? Bb5 . Bb5? Bb5? Bb5 . Bb5? Bb5? Bb5 - - .
    A5!  - . .   A5! - . .   A5! - - - - . A5? A5?
    G5!  . G5? G5? G5 . G5? G5? G5 . G5? G5? G5 - - .
    A5!  - . .   A5! - . .   A5! - - - - . A5? A5?
    F5!  . F5? F5? F5 . F5? F5? F5 . F5? F5? F5 - - .
    G5!  . G5? G5? G5 . G5? G5? Bb5! . Bb5? Bb5? Bb5 - - .
    A5!  . A5? A5? A5 . A5? A5? A5! - - . A5! - . .
  tag_riff: |
    F5!  . F5!  . F5!  - - .
    G5!  . G5!  . G5!  - - .
    Bb5! . Bb5! . Bb5! - - .
    A5!  - -    - -    - . .
  hook_bass: |
    a1  - . .   a1  - . .   a1 - - . a2 . a1? a1?
    bb1 . bb1? bb1? bb1 . bb1? bb1? bb1 . bb1? bb1? f2 - bb1? .
    a1  - . .   a1  - . .   a1 - - . a2 . a1? a1?
    g1  . g1? g1? g2 . g1? g1? g1 . g1? g1? d2 - g1? .
    a1  - . .   a1  - . .   a1 - - . a2 . a1? a1?
    f2  . f2? f2? f2 . f2? f2? f2 . f2? f2? c2 - f2? .
    g2  . g2? g2? d2 . d2? d2? bb1 . bb1? bb1? bb1 - - .
    a1  . a1? a1? a1 . a1? a1? a2 - - . a1 - . .
  tag_bass: |
    f2  . f2  . f2  - c2 f2?
    g2  . g2  . g2  - d2 g2?
    bb1 . bb1 . bb1 - f2 bb1?
    a1  - -   - -   - .  .

  # Hammers, a tune on anvils: Dm | C | Dm | Am | Bb | F | Gm | Bb
  hammer_chords: Dm | C | Dm | Am | Bb | F | Gm | Bb
  hammer_tune: |
    d5!  . a5 a5? a5 . f5 . d5!  . a5 a5? a5 . d6 .
    c6!  . .  .   g5 . e5 . g5   . .  .   .  . e5? e5?
    d5!  . a5 a5? a5 . f5 . d5!  . a5 a5? a5 . f6 .
    e6!  . .  .   c6 . a5 . e5   . .  .   .  . a5? a5?
    bb5! . d6 d6? d6 . f6 . d6!  . bb5 .  f5 . g5 .
    a5!  . c6 c6? c6 . f6 . c6!  . a5 .   f5 . a5 .
    g5!  . bb5 bb5? bb5 . d6 . bb5! . g5 . d5 . g5 .
    f5!  . .  .   d5 . . .  bb4! . .  .   .  . .  .
  hammer_bass: |
    d2  d3? d2  d3? d2  d3? a1 d2?
    c2  c3? c2  c3? c2  c3? g2 c2?
    d2  d3? d2  d3? d2  d3? a1 d2?
    a1  a2? a1  a2? a1  a2? e2 a1?
    bb1 bb2? bb1 bb2? bb1 bb2? f2 bb1?
    f2  c2? f2  c2? f2  c2? a1 f2?
    g2  d2? g2  d2? g2  d2? g1 g2?
    bb1 -   bb1 -   bb1 -   .  .

  # The work song, chanted in the quench and blown in the chorus: Dm | Bb | F | C | Dm | Gm | Bb | A
  work_chords: Dm | Bb | F | C | Dm | Gm | Bb | A
  work_song: |
    d5 - - e5 f5 - a5 -
    f5 - - e5 d5 - -  .
    c5 - - d5 f5 - a5 -
    g5 - - f5 e5 - -  .
  work_song_close: |
    f5 - - g5 a5  - f5 -
    g5 - - f5 d5  - g5 -
    f5 - - e5 d5  - bb4 -
    a4 - - -  -   - .  .
  work_song_rise: |
    f5  - - g5 a5 - d6 -
    bb5 - - a5 g5 - d5 -
    f5  - - g5 bb5 - d6 -
    c#6 - - -  a5 - .  .
  work_bass: |
    d2  - - . . . d2? .
    bb1 - - . . . bb1? .
    f2  - - . . . f2? .
    c2  - - . . . c2? .
    d2  - - . . . d2? .
    g2  - - . . . g2? .
    bb1 - - . . . bb1? .
    a1  a1? a1 a1? a1 a1? a1 a1?
  chorus_riff: |
    D5!  - - - D5  . D5?  D5?
    Bb5! - - - Bb5 . Bb5? Bb5?
    F5!  - - - F5  . F5?  F5?
    C5!  - - - C5  . C5?  C5?
    D5!  - - - D5  . D5?  D5?
    G5!  - - - G5  . G5?  G5?
    Bb5! - - - Bb5 . Bb5? Bb5?
    A5!  . A5! . A5! - .  .
  chorus_bass: |
    d2  . d2?  d2?  d2  . d2?  d2?  d2  . d2?  d2?  c2  - - .
    bb1 . bb1? bb1? bb1 . bb1? bb1? bb1 . bb1? bb1? d2  - - .
    f2  . f2?  f2?  f2  . f2?  f2?  f2  . f2?  f2?  a1  - - .
    c2  . c2?  c2?  c2  . c2?  c2?  c2  . c2?  c2?  e2  - - .
    d2  . d2?  d2?  d2  . d2?  d2?  d2  . d2?  d2?  f2  - - .
    g2  . g2?  g2?  g2  . g2?  g2?  g2  . g2?  g2?  d2  - - .
    bb1 . bb1? bb1? bb1 . bb1? bb1? bb1 . bb1? bb1? bb1 - - .
    a1  - .    .    a1  - .    .    a1  - -    -    .   . . .

  # Molten, where C sharp heats the scale: A | Bb | A | Gm | A | Bb | Gm | Bb A
  molten_tune: |
    e5!  f5  e5  c#5 a4  . c#5 .  e5!  f5 e5  c#5 e5  . a5  .
    bb5! -   -   -   a5  g5 f5 .  d5!  -  -   .   f5  . d5  .
    e5!  f5  e5  c#5 a4  . c#5 .  e5!  f5 e5  c#5 a5  . e5  .
    g5!  -   -   -   f5  e5 d5 .  bb4! -  -   .   d5  . g5  .
    a5!  bb5 a5  g5  e5  . g5  .  a5!  bb5 a5 g5  a5  . c#6 .
    d6!  -   -   -   ~f6 - -   .  d6!  c#6 d6 .   bb5 . f5  .
    g5!  a5  bb5 a5  g5  . d5  .  bb5! c#6 d6 c#6 bb5 . g5  .
    f5!  g5  f5  e5  d5  . bb4 .  a4!  c#5 e5 g5  a5  - -   .
  molten_riff: |
    A5!  A5? A5  A5? A5  A5? A5  A5?
    Bb5! -   -   -   Bb5 Bb5? Bb5 Bb5?
    A5!  A5? A5  A5? A5  A5? A5  A5?
    G5!  -   -   -   G5  G5? G5  G5?
    A5!  A5? A5  A5? A5  A5? A5  A5?
    Bb5! -   -   -   Bb5 Bb5? Bb5 Bb5?
    G5!  G5? G5  G5? G5  G5? G5  G5?
    Bb5! -   Bb5 .   A5! -   A5  .
  molten_bass: |
    a1  a1?  a2  a1?  a1  a1?  e2 a1?
    bb1 bb1? bb2 bb1? bb1 bb1? f2 bb1?
    a1  a1?  a2  a1?  a1  a1?  e2 a1?
    g1  g1?  g2  g1?  g1  g1?  d2 g1?
    a1  a1?  a2  a1?  a1  a1?  e2 a1?
    bb1 bb1? bb2 bb1? bb1 bb1? f2 bb1?
    g1  g1?  g2  g1?  g1  g1?  d2 g1?
    bb1 -    bb1 .    a1  -    a1 .

  # Overtime: the works' alarm. Anvils ring in tritones over a bass that cannot leave A and B flat.
  heartbeat: a2! . a2? . . . . . a2! . a2? . . . . .
  dread_bass: |
    a1  a1?  a1  a1?  a1  a1?  bb1 bb1?
    a1  a1?  a1  a1?  a1  a1?  eb2 eb2?
    bb1 bb1? bb1 bb1? bb1 bb1? a1  a1?
    bb1 bb1? bb1 bb1? e2  e2?  g#1 g#1?
  dread_chords: a3+c4+eb4 | - | bb3+c#4+e4 | - - - .
  dread_siren: eb5 - ~e5 - | ~eb5 - ~a4 - | e5 - ~f5 - | ~e5 - ~bb5 .
  dread_clock: a5 eb5 a5 eb5 | a5 eb5 a5 c6 | bb5 e5 bb5 e5 | bb5 e5 c#6 e6

  # Alert: a flare for each kind of chord, written on A and moved to its root.
  pound: e3! . e3? . a3! . e3? . e3! . e3? . a3! . e3? c3?
  pound_fill: e3! . e3? . a3! . e3? . a3! a3? e3? . e3! . c3? .
  rivets: x! x? x? x? x! x? x? x? x! x? x? x? x! x? x x?
  flare_minor: a4! a3? e4 a3? a4! a3? c5  a3? e4! a3? a4 a3? c4!  e4? a4 e4?
  flare_major: a4! a3? e4 a3? a4! a3? c#5 a3? e4! a3? a4 a3? c#4! e4? a4 e4?
  flare_open:  a4! a3? e4 a3? a4! a3? bb4 a3? a4! a3? e4 a3? g4!  e4? a4 e4?
  flare_turn:  g4! g3? d4 g3? g4! g3? bb4 g3? f4! bb3? bb4 bb3? d4! f4? bb4 f4?
  flare_fall:  bb4! bb3? f4 bb3? bb4! bb3? d5 bb3? e4! a3? a4 a3? c#4! e4? a4 e4?
  flare_engine: |
    a4! a3? e4 a3? a4! a3? e4 a3? a4!  a3? e4 a3? bb4! f4? bb3 f4?
    a4! a3? e4 a3? a4! a3? e4 a3? c5!  g4? c4 g4? bb4! f4? bb3 f4?
    a4! a3? e4 a3? a4! a3? e4 a3? a4!  a3? e4 a3? bb4! f4? bb3 f4?
    a4! a3? e4 a3? d5! a4? c5 g4? bb4! f4? bb3 f4? g4! d4? g3  d4?
