# Grotto Drip: a dub in G Dorian, which has the notes of the effects' D minor. Its colour is the
# major sixth, the E of C major, and its hook falls like water from a roof.
bpm: 128
swing: 0.53
reverb_seconds: 3.2

arrangement: mouth hook glow_worms deep finale pools river ending overtime

instruments:
  # A bubble's pitch rises as it nears the surface.
  drip: {wave: sine, bend_semitones: {0: -7, 0.03: 0, 0.12: 2}, decay_seconds: 0.22, release_seconds: 0.1}
  pebble:
    layers:
      - {wave: triangle, hz: 784, bend_semitones: {0: 3, 0.01: 0}, decay_seconds: 0.09}
      - {wave: noise, filter: bandpass, cutoff_hz: 2200, resonance: 2, decay_seconds: 0.16, level_db: 6}
    release_seconds: 0.1
  shaker: {wave: noise, filter: bandpass, cutoff_hz: 7000, resonance: 1.5, attack_seconds: 0.006, decay_seconds: 0.1}
  wave_wash:
    wave: noise
    filter: bandpass
    decay_seconds: 3
    release_seconds: 0.6
    layers:
      - {cutoff_hz: {0: 5000, 1.8: 900}, pan: -0.7}
      - {cutoff_hz: {0: 3800, 1.8: 1300}, pan: 0.7}
  round_bass:
    attack_seconds: 0.006
    release_seconds: 0.04
    sustain: 0.7
    layers:
      - {wave: sine}
      - {wave: pulse, cutoff_hz: {0: 900, 0.15: 380}, resonance: 1.5, level_db: -3}
  skank:
    wave: saw
    cutoff_hz: {0: 2600, 0.12: 600}
    resonance: 2
    attack_seconds: 0.003
    decay_seconds: 0.4
    layers:
      - {ratio: 0.997, pan: -0.5}
      - {ratio: 1.003, pan: 0.5}
  mist:
    wave: triangle
    attack_seconds: 0.3
    sustain: 1
    release_seconds: 0.3
    vibrato_semitones: 0.06
    layers:
      - {ratio: 0.998, vibrato_hz: 0.9, pan: -0.7}
      - {ratio: 1.002, vibrato_hz: 1.3, pan: 0.7}
      - {wave: sine, ratio: 2, vibrato_hz: 3.1, level_db: -8}
  kalimba:
    wave: sine
    attack_seconds: 0.002
    release_seconds: 0.3
    layers:
      - {decay_seconds: 1.5}
      - {wave: triangle, ratio: 0.5, decay_seconds: 0.7, level_db: -8}
      - {ratio: 2, decay_seconds: 0.6, level_db: -9, pan: -0.3}
      - {ratio: 5.9, decay_seconds: 0.09, level_db: -12, pan: 0.3}
  ocarina:
    attack_seconds: 0.025
    sustain: 0.85
    release_seconds: 0.08
    vibrato_hz: 5
    vibrato_semitones: {0.15: 0, 0.5: 0.2}
    layers:
      - {wave: triangle, bend_semitones: {0: -0.7, 0.05: 0}}
      - {wave: noise, filter: bandpass, cutoff_hz: 2400, resonance: 2, decay_seconds: 0.3, sustain: 0.15, level_db: -10}
  crystal:
    wave: sine
    release_seconds: 0.25
    layers:
      - {decay_seconds: 0.8, pan: -0.3}
      - {ratio: 2.005, decay_seconds: 0.5, level_db: -6, pan: 0.4}
      - {ratio: 4, decay_seconds: 0.25, level_db: -12}
  frog:
    wave: pulse
    filter: bandpass
    cutoff_hz: {0: 450, 0.07: 1500, 0.2: 600}
    resonance: 5
    vibrato_hz: 30
    vibrato_semitones: 0.6
    attack_seconds: 0.005
    sustain: 0.6
  undertow:
    wave: square
    cutoff_hz: {0: 3000, 0.1: 700}
    resonance: 4
    attack_seconds: 0.002
    decay_seconds: 0.3
    sustain: 0.2
    layers:
      - {ratio: 0.998, pan: -0.5}
      - {wave: saw, ratio: 1.003, pan: 0.5}

parts:
  kick: {level_db: 0}
  downbeat: {level_db: -11, reverb: 0.2}
  riser: {level_db: -14, duck: 0.5}
  pebble: {level_db: -11, pan: -0.15, reverb: 0.35}
  shaker: {level_db: -15, pan: 0.35}
  wash: {instrument: wave_wash, level_db: -15, reverb: 0.3}
  clap: {level_db: -11, pan: 0.1, reverb: 0.35}
  jingle: {instrument: tambourine, level_db: -15, pan: -0.35}
  tom: {level_db: -12, pan: -0.3, reverb: 0.35}
  bass: {instrument: round_bass, level_db: -3.5, duck: 0.75}
  skank: {level_db: -11, echo: 0.35, reverb: 0.25}
  mist: {level_db: -10, reverb: 0.4, duck: 0.55}
  drip: {level_db: -12, pan: 0.45, echo: 0.4, reverb: 0.6}
  kalimba: {level_db: -4, echo: 0.25, reverb: 0.3}
  ocarina: {level_db: -4.5, pan: -0.1, echo: 0.15, reverb: 0.4, duck: 0.3}
  descant: {instrument: ocarina, level_db: -9, pan: -0.35, reverb: 0.45, duck: 0.4}
  crystal: {level_db: -6, pan: 0.15, echo: 0.2, reverb: 0.4}
  ripple: {instrument: crystal, level_db: -12, pan: 0.4, reverb: 0.35}
  frog: {level_db: -8, pan: -0.3, echo: 0.25, reverb: 0.25}

alert_parts:
  congas: {instrument: war_drum, level_db: -3, pan: 0.15, reverb: 0.15}
  snare: {level_db: -4, reverb: 0.25}
  hat: {level_db: -9, pan: -0.4}
  rapids: {instrument: undertow, level_db: 0, echo: 0.12, reverb: 0.12}

sections:
  mouth:
    bars: 8
    level_db: -1.5
    kick: four
    pebble: backbeat*7 skitter
    shaker: eighths
    bass: vamp_bass*3 vamp_bass_turn
    skank: vamp_skank*3 vamp_skank_turn
    drip: drips
    kalimba: rest*4 teaser
    downbeat: one
    riser: rest*7 rise
    congas: congas*3 conga_fill
    snare: rockers*3 rockers_turn
    hat: ticks
    rapids: swirl_minor swirl_major+5 swirl_minor swirl_major+5 swirl_minor swirl_major+5 swirl_major+3 swirl_minor-5
  hook:
    kind: chorus
    bars: 8
    kick: four
    pebble: backbeat*3 skip backbeat*3 skitter
    shaker: sixteenths
    wash: splash rest*3
    bass: hook_bass
    skank: hook_skank
    kalimba: hook_call hook_close
    downbeat: one
    riser: rest*7 rise
    clap: backbeat
    jingle: eighths
    tom: rest*7 tom_fill
    mist: hook_chords
    drip: hook_replies
    congas: congas*3 conga_fill
    snare: rockers*3 rockers_turn
    hat: ticks
    rapids: swirl_minor swirl_major+5 swirl_major+3 swirl_major-2 swirl_minor swirl_major+5 swirl_turn swirl_minor
  pools:
    kind: break
    bars: 8
    level_db: -7
    kick: four
    pebble: rest*7 skitter
    bass: pool_bass
    mist: pool_chords
    ocarina: pool_tune pool_rest
    downbeat: one
    riser: rest*7 rise
    congas: congas*3 conga_fill
    snare: rockers*3 rockers_turn
    hat: ticks
    rapids: swirl_major-4 swirl_major-2 swirl_minor-5 swirl_minor swirl_minor+5 swirl_major-4 swirl_open-5 swirl_major-5
  deep:
    kind: break
    bars: 8
    level_db: -5.5
    kick: four
    pebble: rest*7 skitter
    bass: deep_bass
    skank: deep_skank
    mist: deep_chords
    drip: drips
    frog: frog_tune
    downbeat: one
    riser: rest*7 rise
    congas: congas*3 conga_fill
    snare: rockers*3 rockers_turn
    hat: ticks
    rapids: swirl_minor*3 swirl_major+5 swirl_minor swirl_major+5 swirl_minor swirl_major+5
  glow_worms:
    bars: 8
    level_db: -2.5
    kick: four
    pebble: backbeat*7 skitter
    shaker: eighths
    bass: glow_bass
    mist: glow_chords
    crystal: glow_tune
    downbeat: one
    riser: rest*7 rise
    congas: congas*3 conga_fill
    snare: rockers*3 rockers_turn
    hat: ticks
    rapids: swirl_major+3 swirl_major+5 swirl_minor+2 swirl_minor-5 swirl_minor swirl_minor+2 swirl_major+3 swirl_open+5
  river:
    kind: verse
    extends: pools
    level_db: -3.5
    pebble: backbeat*7 skitter
    shaker: eighths
    tom: rest*7 tom_fill
    bass: river_bass
    ripple: ripples
    ocarina: pool_tune pool_climb
  finale:
    extends: hook
    kalimba: hook_call hook_open
    descant: hook_descant
  ending:
    kind: chorus
    bars: 4
    kick: four
    downbeat: one
    pebble: backbeat*2 skitter rest
    shaker: sixteenths*2 rest*2
    clap: backbeat*2 four rest
    jingle: eighths*3 rest
    wash: splash
    bass: end_bass
    skank: end_skank
    mist: end_chords
    kalimba: end_tune
    descant: end_descant
    ripple: rest*3 end_ripple
    congas: congas*2 conga_fill last_blow
    snare: rockers*2 rockers_turn rest
    hat: ticks*3 rest
    rapids: swirl_major-4 swirl_major-2 swirl_major-5 rest
  overtime:
    bars: 4
    level_db: -2
    kick: four
    downbeat: one
    riser: rest*3 rise
    shaker: sixteenths
    tom: heartbeat
    bass: dread_bass
    mist: dread_chords
    descant: dread_siren
    drip: dread_clock
    frog: dread_croak
    congas: congas*3 conga_fill
    snare: rockers*3 rockers_turn
    hat: ticks
    rapids: swirl_minor*2 swirl_minor+1*2

chords:
  Gm7: bb3 d4 f4
  Gm9: bb3 d4 f4 a4
  C: c4 e4 g4
  C9: bb3 d4 e4 g4
  Csus: c4 f4 g4
  Bb: bb3 d4 f4
  Bbmaj7: a3 d4 f4
  F: a3 c4 f4
  Dm7: a3 c4 f4
  Am7: c4 e4 g4
  Ebmaj7: bb3 d4 g4
  Cm7: bb3 eb4 g4
  Dsus: a3 c4 g4
  D7: a3 c4 f#4

patterns:
  four: x . . . x . . . x . . . x . . .
  one: x . . .
  rise: x - - - - - - - - - - - - - - .
  backbeat: . . . . x . . . . . . . x . . .
  skip: . . . . x . . . . . . x? x . . x?
  skitter: . . . . x . . . x . x? . x x? x? x?
  last_beat: . . . . . . . . . . . . x . . .
  eighths: x . x? . x . x? . x . x? . x . x? .
  sixteenths: x! . x x? x! . x x? x! . x x? x! x? x x?
  splash: x
  tom_fill: . . . . . . . . g3 . d3? . d3 bb2? g2? .
  tom_talk: |
    . . . . .  . . .   . . . .   d3 . .   .
    . . . . g3 . . d3? . . . d3? g2 . g2? .
  drips: |
    g6 . . . .  . d6? . . . . . .   . .   .
    .  . . . e6 . .   . . . . . c6? . g6? .
    d6 . . . .  . .   . a6 . . f6? . . .  .
    .  . . . g6 . .   . . . d6? . . . .   .

  # Mouth: Gm9 | C9, three times, then Bbmaj7 | Dm7
  vamp_bass: |
    g2 - - - . . g2? . bb2 - . . d2 - f2  .
    c2 - - - . . c2? . e2  - . . g2 - f2? .
  vamp_bass_turn: |
    bb1 - - - . . bb1? . d2 - . . f2 - . .
    d2  - - - . . d2?  . a1 - . . d2 - f2 .
  vamp_skank: |
    . . . . Gm9 . . . . . . . Gm9 . . .
    . . . . C9  . . . . . C9? . C9 . . .
  vamp_skank_turn: |
    . . . . Bbmaj7 . . . . . . . Bbmaj7 . . .
    . . . . Dm7 . . . Dm7 . . . Dm7 . . .
  teaser: |
    d6 bb5 . g5 . . . .
    .
    d6 bb5 . f5 . . . .
    . . . . d5? f5? a5? c6

  # Hook: Gm7 | C | Bb | F | Gm7 | C | Bb Dm7 | Gm7
  hook_call: |
    d6! - bb5 - - - g5 - a5 - bb5 - - - d5 -
    e5  - -   - - - g5 - c5 - -   - . . .  .
    d6! - bb5 - - - f5 - a5 - bb5 - - - d6 -
    c6  - -   - - - a5 - f5 - -   - . . a5 c6
  hook_close: |
    d6! - bb5 - -  - g5 - a5 - bb5 - -  - d6 -
    e6! - -   - -  - d6 - c6 - g5  - -  - a5 -
    bb5 - a5  - f5 - d5 - a5 - -   g5 f5 - d5 f5
    g5  - -   - -  - -  - .  . .   . .  . .  .
  hook_open: |
    d6! - bb5 - -  - g5 - a5 - bb5 - -  - d6 -
    e6! - -   - -  - g6 - e6 - c6  - -  - e6 -
    f6  - d6  - a5 - bb5 - c6 - -  a5 f5 - a5 c6
    d6  - -   - bb5 - -  - g5 - -  - .  . .  .
  hook_replies: |
    .
    . . . . . . . . . . g6 . e6 . c6? .
    .
    . . . . . . . . . . a6 . f6 . . .
    . | . | .
    . . . . . . . . . . d6 . g6 . d6? .
  hook_descant: |
    d5 - - bb4 | c5 - - . | d5 - - f5 | ~c5 - - .
    bb4 - - d5 | ~e5 - g5 - | ~f5 - c5 - | ~bb4 - - .
  hook_chords: Gm7 | C | Bb | F | Gm7 | C | Bb Dm7 | Gm7
  hook_skank: |
    . . . . Gm7    . . . . . .    . Gm7    . . .
    . . . . C      . . . . . C?   . C      . . .
    . . . . Bb     . . . . . .    . Bb     . . .
    . . . . F      . . . . . F?   . F      . . .
    . . . . Gm7    . . . . . .    . Gm7    . . .
    . . . . C      . . . . . C?   . C      . . .
    . . . . Bb     . . . . . .    . Dm7    . . .
    . . . . Gm9    . . . . . Gm9? . Gm9    . . .
  hook_bass: |
    g2  - - - . . g2?  . bb2 - . . d2 - f2  .
    c2  - - - . . c2?  . e2  - . . g2 - c2? .
    bb1 - - - . . bb1? . d2  - . . f2 - g2  .
    f2  - - - . . f2?  . a2  - . . c2 - f2  .
    g2  - - - . . g2?  . bb2 - . . d2 - f2  .
    c2  - - - . . c2?  . e2  - . . g2 - c2? .
    bb1 - - - . . bb1? . d2  - . . a1 - d2  .
    g2  - - - . . d2?  . g2  - . . f2 - .   .

  # Pools and river: Ebmaj7 | F | Dm7 | Gm7 | Cm7 | Ebmaj7 | Dsus | D7
  pool_chords: Ebmaj7 | F | Dm7 | Gm7 | Cm7 | Ebmaj7 | Dsus | D7
  pool_tune: |
    bb4 - eb5 f5 g5  - - -
    a5  - -   g5 ~f5 - c5 -
    a4  - d5  e5 f5  - - -
    g5  - -   f5 ~d5 - - .
  pool_rest: |
    g4  - c5  d5 eb5 - g5  -
    ~bb5 - - a5  g5  - f5  -
    d5  - -   -  g5  - -   -
    ~f#5 - -  -  -   - .   .
  pool_climb: |
    c5  - eb5 f5 g5  - bb5 -
    ~d6 - -   c6 bb5 - g5  -
    a5  - -   g5 a5  - c6  -
    ~a5 - -   -  f#5 - .   .
  pool_bass: |
    eb2 - - . . . . .
    f2  - - . . . . .
    d2  - - . . . . .
    g2  - - . . . . .
    c2  - - . . . . .
    eb2 - - . . . . .
    d2  - - . . . . .
    d2  - - . d2 . f#2 .
  river_bass: |
    eb2 - - . eb2 . eb2? . g2  - . . bb2 - eb2 .
    f2  - - . f2  . f2?  . a2  - . . c2  - f2  .
    d2  - - . d2  . d2?  . f2  - . . a2  - d2  .
    g2  - - . g2  . g2?  . f2  - . . d2  - bb1 .
    c2  - - . c2  . c2?  . eb2 - . . g2  - c2  .
    eb2 - - . eb2 . eb2? . g2  - . . bb2 - eb2 .
    d2  - - . d2  . d2?  . a1  - . . d2  - a1  .
    d2  - . . d2  - .    . e2  - . . f#2 - .   .
  ripples: |
    g6! eb6? bb5? g5? d6 bb5? g5? bb5? g6  eb6? bb5? g5? d6 bb5? g5?  bb5?
    f6! c6?  a5?  f5? c6 a5?  f5? a5?  f6  c6?  a5?  f5? c6 a5?  f5?  a5?
    f6! d6?  a5?  f5? c6 a5?  f5? a5?  f6  d6?  a5?  f5? c6 a5?  f5?  a5?
    g6! d6?  bb5? g5? d6 bb5? g5? bb5? f6  d6?  bb5? g5? d6 bb5? g5?  bb5?
    g6! eb6? c6?  g5? eb6 c6? g5? c6?  g6  eb6? c6?  g5? eb6 c6? g5?  c6?
    g6! eb6? bb5? g5? d6 bb5? g5? bb5? g6  eb6? bb5? g5? d6 bb5? g5?  bb5?
    g6! d6?  c6?  a5? d6 c6?  a5? c6?  g6  d6?  c6?  a5? d6 c6?  a5?  c6?
    f#6! d6? c6?  a5? d6 c6?  a5? f#5? d5  f#5? a5?  c6? d6 .    .    .

  # Deep: the break, where a frog croaks the hook over a pedal G.
  frog_tune: |
    d4 . bb3 . . . g3 - - . . . . . . .
    .  . .   . . . .  . g3 g3? . . c4 - . .
    d4 . bb3 . . . g3 . a3 . bb3 - - . d3 .
    e3 - -   . . . .  . .  . .   . . . .  .
    f4 . d4  . . . bb3 - - . . . . . . .
    .  . .   . . . .  . c4 c4? . . e4 - . .
    f4 . d4  . . . bb3 . c4 . d4 - - . f4 .
    e4 - .   . c4 - .  . g3 - .  . a3 - . .
  deep_chords: Gm9? | - | - | C9? | Gm9? | C9? | Gm9? | C9?
  deep_skank: |
    Gm9 . . . . . . . . . . . . . . .
    .
    Gm9 . . . . . . . . . . . . . . .
    C9  . . . . . . . . . . . . . . .
    Gm9 . . . . . . . . . . . . . . .
    C9  . . . . . . . . . . . . . . .
    Gm9 . . . . . . . Gm9 . . . . . . .
    C9  . . . C9 . . . C9 . . . C9 . . .
  deep_bass: |
    g1 - - - . . .  .
    .  . . . . . d2 f2
    g1 - - - . . .  .
    g1 - - . . . d2 f2
    g1 - - - . . .  .
    c2 - - . . . e2 c2
    g1 - - - . . .  .
    c2 - c2 . c2 . a1 .

  # Glow-worms: Bbmaj7 | C over B flat | Am7 | Dm7 | Gm7 | Am7 | Bbmaj7 | Csus C
  glow_chords: Bbmaj7 | C | Am7 | Dm7 | Gm7 | Am7 | Bbmaj7 | Csus C
  glow_tune: |
    f5! . bb5 d6 a6 - - . f6 . d6 . e6 . f6 .
    e6! - -   .  c6 . g5 . e6 - -  - .  . .  .
    e5! . a5  c6 g6 - - . e6 . c6 . d6 . e6 .
    d6! - -   .  a5 . f5 . d6 - -  - .  . .  .
    d5! . g5  bb5 f6 - - . d6 . bb5 . c6 . d6 .
    e5! . a5  c6 g6 - - . e6 . c6 . d6 . e6 .
    f5! . bb5 d6 a6 - - . f6 . d6 . f6 . a6 .
    g6! - -   .  f6 - - . e6 - -  . c6 . g5 .
  glow_bass: |
    bb1 - - . bb1 - f2? .
    bb1 - - . bb1 - g2? .
    a1  - - . a1  - e2? .
    d2  - - . d2  - a2? .
    g2  - - . g2  - d2? .
    a2  - - . a2  - e2? .
    bb2 - - . bb2 - f2? .
    c2  - - . c2  - d2  .

  # Ending: Ebmaj7 | F | D7 | Gm9. The hook falls twice, climbs in four steps, and lands.
  end_chords: Ebmaj7 | F | D7 | Gm9? - - .
  end_tune: |
    d6! - bb5 - -   - g5 - a5  - bb5 - -    - d6 -
    c6! - a5  - -   - f5 - g5  - a5  - -    - c6 -
    a5! - .   . c6! - .  . d6! - .   . f#6! - .  .
    g5+d6+g6 - - .
  end_descant: bb4 | ~c5 | ~d5 - ~f#5 - | ~g5 - - .
  end_ripple: . . d6 bb5 g5? d6? bb5? g5? d5? . . . . . . .
  end_skank: . Ebmaj7 . Ebmaj7 | . F . F | D7 . D7 . D7 . D7 . | Gm9! . . .
  end_bass: |
    eb2 - - - .  . eb2? . g2 - . . bb1 - eb2 .
    f2  - - - .  . f2?  . a2 - . . c2  - f2  .
    d2  - . . d2 - .    . e2 - . . f#2 - .   .
    g2? - - - -  - -    - -  - . . .   . .   .
  last_blow: g2! . . .

  # Overtime: the water rises. Drips fall in tritones over a bass that cannot leave G and A flat.
  heartbeat: g2! . g2? . . . . . g2! . g2? . . . . .
  dread_bass: |
    g2  g2?  g2  g2?  g2  g2?  ab2 ab2?
    g2  g2?  g2  g2?  g2  g2?  c#2 c#2?
    ab2 ab2? ab2 ab2? ab2 ab2? g2  g2?
    ab2 ab2? ab2 ab2? d2  d2?  f#2 f#2?
  dread_chords: g3+bb3+c#4 | - | ab3+b3+d4 | - - - .
  dread_siren: c#5 - ~d5 - | ~c#5 - ~g4 - | d5 - ~eb5 - | ~d5 - ~ab5 .
  dread_clock: g6 c#6 g6 c#6 | g6 c#6 g6 bb6 | ab6 d6 ab6 d6 | ab6 d6 ab6 b6
  dread_croak: . . g3 g3? . . . . | . . . . . . c#4 . | . . ab3 ab3? . . . . | . . . . . . d4 .

  # Alert: a swirl for each kind of chord, written on G and moved to its root.
  congas: g3! . d3? d3? d3! . g3? . g3! . d3? g3? d3! . g2? .
  conga_fill: g3! . d3? d3? d3! . g3? . bb3! bb3? g3? g3? d3! d3? g2? .
  rockers: . . . . x! . . x? . . x? . x! . . .
  rockers_turn: . . . . x! . . x? x . x? . x! x? x? .
  ticks: x! x? x x? x! x? x x? x! x? x x? x! x? x -
  swirl_minor: g3! d4? g4 g3? d4! g4? g3 d4? bb4! g4? d4 g3? f4! d4? bb3 d4?
  swirl_major: g3! d4? g4 g3? d4! g4? g3 d4? b4!  g4? d4 g3? a4! d4? b3  d4?
  swirl_open:  g3! d4? g4 g3? d4! g4? g3 d4? c5!  g4? d4 g3? g4! d4? g3  d4?
  swirl_turn:  bb3! f4? bb4 bb3? f4! bb4? bb3 f4? a4! f4? d4 d3? c4! a3? f3 a3?
