# Thin Ice: a waltz whose verses are in D minor and whose chorus thaws into F major. The hook sighs
# down three notes and climbs a chord, each time higher, until it slips on B flat minor.
bpm: 132
beats_per_bar: 3
echo_beats: 1
reverb_seconds: 2.8

arrangement: entrance hook skaters mirrors finale drowned promenade ending overtime

instruments:
  brush: {wave: noise, filter: bandpass, cutoff_hz: 3400, resonance: 0.9, decay_seconds: 0.16, release_seconds: 0.08}
  flurry:
    wave: noise
    filter: bandpass
    resonance: 3
    attack_seconds: 1.2
    sustain: 1
    release_seconds: 0.01
    layers:
      - {cutoff_hz: {0: 700, 1.3: 7000}, pan: -0.6}
      - {cutoff_hz: {0: 1000, 1.3: 9000}, pan: 0.6}
  plucked_bass:
    attack_seconds: 0.005
    decay_seconds: 1.2
    sustain: 0.3
    release_seconds: 0.06
    layers:
      - {wave: sine}
      - {wave: saw, cutoff_hz: {0: 1400, 0.15: 420}, resonance: 1.3, level_db: -2}
  pizzicato:
    attack_seconds: 0.002
    decay_seconds: 0.45
    release_seconds: 0.1
    layers:
      - {wave: saw, cutoff_hz: {0: 3200, 0.09: 900}, resonance: 1.4, pan: -0.3}
      - {wave: triangle, ratio: 1.003, level_db: -3, pan: 0.3}
  celesta:
    wave: sine
    attack_seconds: 0.002
    release_seconds: 0.35
    layers:
      - {decay_seconds: 1.6}
      - {ratio: 2.002, decay_seconds: 0.7, level_db: -9, pan: 0.35}
      - {ratio: 4.01, decay_seconds: 0.3, level_db: -11, pan: -0.35}
  clarinet:
    wave: square
    cutoff_hz: {0: 1300, 0.05: 2400, 0.5: 1900}
    attack_seconds: 0.018
    sustain: 0.8
    release_seconds: 0.06
    vibrato_semitones: {0.2: 0, 0.6: 0.12}
  violins:
    wave: saw
    cutoff_hz: 3400
    resonance: 1.2
    attack_seconds: 0.03
    sustain: 0.9
    release_seconds: 0.12
    vibrato_semitones: {0.05: 0.04, 0.3: 0.2}
    layers:
      - {ratio: 0.998, vibrato_hz: 5.6, pan: -0.4}
      - {ratio: 1.002, vibrato_hz: 6.3, pan: 0.4}
      - {ratio: 0.5, vibrato_hz: 5.1, level_db: -6}
  cello:
    wave: saw
    cutoff_hz: 1500
    resonance: 1.5
    attack_seconds: 0.06
    sustain: 0.9
    release_seconds: 0.12
    vibrato_semitones: {0.1: 0.03, 0.4: 0.25}
  # Wet fingers on the rims of wine glasses.
  glass:
    wave: sine
    attack_seconds: 0.25
    sustain: 1
    release_seconds: 0.35
    vibrato_semitones: 0.04
    layers:
      - {ratio: 1, vibrato_hz: 1.1, pan: -0.6}
      - {ratio: 2, vibrato_hz: 4.2, level_db: -4, pan: 0.6}
      - {ratio: 3, level_db: -17}
  spiccato:
    wave: saw
    cutoff_hz: {0: 3600, 0.1: 1200}
    resonance: 2
    attack_seconds: 0.003
    decay_seconds: 0.3
    sustain: 0.2
    layers:
      - {ratio: 0.998, pan: -0.5}
      - {ratio: 1.003, pan: 0.5}

parts:
  kick: {level_db: 0}
  downbeat: {level_db: -10, reverb: 0.2}
  flurry: {level_db: -15, duck: 0.5}
  brush: {level_db: -13, pan: -0.2, reverb: 0.25}
  sleigh: {instrument: tambourine, level_db: -14, pan: 0.35}
  cymbal: {level_db: -15, reverb: 0.3}
  tom: {level_db: -12, pan: -0.3, reverb: 0.3}
  bass: {instrument: plucked_bass, level_db: -4, duck: 0.6}
  pah: {instrument: pizzicato, level_db: -8, reverb: 0.25}
  glass: {level_db: -11, reverb: 0.45, duck: 0.55}
  choir: {level_db: -11, reverb: 0.4, duck: 0.55}
  harpsichord: {level_db: -5, pan: 0.1, reverb: 0.25}
  clarinet: {level_db: -5, pan: -0.1, reverb: 0.3, duck: 0.35}
  violins: {level_db: -3.5, reverb: 0.3, duck: 0.35}
  cello: {level_db: -7, pan: -0.3, reverb: 0.35, duck: 0.4}
  celesta: {level_db: -6, pan: 0.2, echo: 0.15, reverb: 0.45}
  frost: {instrument: celesta, level_db: -13, pan: 0.45, echo: 0.3, reverb: 0.5}

alert_parts:
  drums: {instrument: war_drum, level_db: -3, pan: 0.15, reverb: 0.15}
  snare: {level_db: -4, reverb: 0.2}
  hat: {level_db: -9, pan: -0.4}
  whirl: {instrument: spiccato, level_db: 0, reverb: 0.12}

sections:
  entrance:
    bars: 8
    level_db: -2.5
    kick: three
    downbeat: one
    flurry: rest*7 rise
    brush: two_three*7 turn
    bass: court_bass
    pah: court_pah
    harpsichord: court_tune
    drums: drums*3 drum_fill
    snare: march*3 roll
    hat: ticks
    whirl: minor*2 minor+5 minor major-4 minor+5 major-5*2
  hook:
    kind: chorus
    bars: 8
    kick: three
    downbeat: one
    flurry: rest*7 rise
    brush: two_three*3 turn
    sleigh: bells
    cymbal: splash rest*3
    tom: rest*7 tom_fill
    bass: hook_bass
    pah: hook_pah
    choir: hook_chords
    violins: hook_call hook_close
    frost: hook_glitter
    drums: drums*3 drum_fill
    snare: march*3 roll
    hat: ticks
    whirl: major+3 major-5 minor major+3 major-4 minor-4 cadence major+3
  finale:
    extends: hook
    violins: hook_call hook_soar
    cello: hook_counter
  skaters:
    bars: 8
    level_db: -2.5
    kick: three
    downbeat: one
    flurry: rest*7 rise
    brush: two_three*7 turn
    bass: skate_bass
    pah: skate_pah
    clarinet: skate_tune
    drums: drums*3 drum_fill
    snare: march*3 roll
    hat: ticks
    whirl: minor+5 major-2 major+3 major-4 minor+5 major-5 minor major-5
  promenade:
    extends: entrance
    harpsichord: court_replies
    clarinet: court_tune
  mirrors:
    kind: break
    bars: 8
    level_db: -7
    kick: three
    downbeat: one
    flurry: rest*7 rise
    bass: mirror_bass
    glass: mirror_chords
    celesta: mirror_tune
    drums: drums*3 drum_fill
    snare: march*3 roll
    hat: ticks
    whirl: minor major-5 major-4 major+3 minor+5 minor major-5*2
  drowned:
    kind: break
    bars: 8
    level_db: -6.5
    kick: three
    downbeat: one
    flurry: rest*7 rise
    bass: drowned_bass
    glass: drowned_chords
    cello: drowned_tune
    frost: drowned_drips
    drums: drums*3 drum_fill
    snare: march*3 roll
    hat: ticks
    whirl: major-4 minor-5 minor+5 minor major+1 major-4 major-5*2
  ending:
    kind: chorus
    bars: 4
    kick: three
    downbeat: one
    brush: two_three*2 turn rest
    sleigh: bells*3 rest
    cymbal: splash rest*2 splash
    bass: end_bass
    pah: end_pah
    choir: end_chords
    violins: end_tune
    frost: rest*3 end_glitter
    drums: drums*2 drum_fill last_blow
    snare: march*2 roll rest
    hat: ticks*3 rest
    whirl: major-4 minor-4 major-2 rest
  overtime:
    bars: 4
    level_db: -2.5
    kick: three
    downbeat: one
    flurry: rest*3 rise
    brush: two_three*3 turn
    bass: crack_bass
    pah: crack_pah
    cello: crack_groan
    frost: crack_clock
    drums: drums*3 drum_fill
    snare: march*3 roll
    hat: ticks
    whirl: minor*2 minor+1*2

chords:
  Dm: a3 d4 f4
  Gm: bb3 d4 g4
  Gm6: bb3 d4 e4
  Am: a3 c4 e4
  A7: g3 c#4 e4
  Bb: bb3 d4 f4
  Bbm: bb3 db4 f4
  C7: bb3 c4 e4
  Eb: bb3 eb4 g4
  F: a3 c4 f4
  F7: a3 c4 eb4
  Ddim: ab3 d4 f4
  Ebdim: a3 eb4 f#4

patterns:
  three: x . . . x . . . x . . .
  one: x . .
  rise: x - - - - - - - - - - .
  splash: x
  two_three: . . x . x .
  turn: . . . . x . x? . x . x? x?
  bells: x! x? x x? x x?
  tom_fill: . . . . a3 . f3? . d3 . a2? .

  # Entrance and promenade: Dm | Dm | Gm | Dm | Bb | Gm | A7 | A7
  court_tune: |
    a4!  .  d5  e5 f5  .
    a5!  -  g#5 -  a5  .
    bb5! -  g5  .  d5  .
    a5!  -  f5  .  d5  .
    f5!  .  bb4 c5 d5  .
    g5!  -  f#5 -  g5  .
    e5!  f5 e5  d5 c#5 e5
    a4!  -  -   .  .   .
  court_replies: |
    d4 . . . . . | f4 . d4 . f4 . | g4 . bb4 . g4 . | f4 . a4 . f4 .
    d4 . . . . . | bb4 . a4 . bb4 . | g4 . . . . . | . . c#5 e5 g5 a5
  court_bass: d2 - . | a1 - . | g2 - . | d2 - . | bb1 - . | g1 - . | a1 - . | a1 b1? c#2?
  court_pah: |
    . Dm Dm? | . Dm Dm? | . Gm Gm? | . Dm Dm?
    . Bb Bb? | . Gm Gm? | . A7 A7? | . A7 A7?

  # Hook: F | A7 | Dm | F7 | Bb | Bbm | F over C, C7 | F
  hook_call: |
    a5! - -  - g5  f5
    e5  - a5 - c#6 -
    d6! - -  - c6  a5
    f5  - a5 - eb6 -
  hook_close: |
    d6!  - -  - c6  bb5
    db6! - -  - bb5 g5
    c6   - a5 - g5  -
    f5   - -  - .   .
  hook_soar: |
    ~f6! - -   - e6 d6
    db6  - bb5 - g6 -
    f6!  - c6  - e6 -
    f6   - -   - .  .
  hook_counter: c4 - - | c#4 - e4 | f4 - d4 | eb4 - c4 | d4 - f4 | ~db4 - - | c4 - bb3 | a3 - .
  hook_glitter: |
    . . c6? f6? a6 . | . | . . d6? f6? a6 . | .
    . . d6? f6? bb6 . | . . db6? f6? bb6 . | . | . a6 f6 c6? a6? f6?
  hook_chords: F | A7 | Dm | F7 | Bb | Bbm | F - C7 | F
  hook_bass: f2 - . | e2 - . | d2 - . | c2 - a1? | bb1 - . | bb1 - . | c2 - c2? | f2 - .
  hook_pah: |
    . F  F?  | . A7  A7?  | . Dm Dm? | . F7 F7?
    . Bb Bb? | . Bbm Bbm? | . F  C7? | . F  F?

  # Skaters, round the circle of fifths: Gm | C7 | F | Bb | Gm6 | A7 | Dm | A7
  skate_tune: |
    bb5! a5 g5 d5  g5  a5
    bb5  -  -  -   e5  .
    a5!  g5 f5 c5  f5  g5
    a5   -  -  -   d5  .
    g5!  f5 e5 bb4 e5  f5
    g5   -  e5 -   c#5 -
    d5!  e5 f5 a5  d6  .
    c#6  -  a5 -   g5  .
  skate_bass: g2 - . | c2 - . | f2 - . | bb1 - . | e2 - . | a1 - . | d2 - . | a1 - e2?
  skate_pah: |
    . Gm  Gm?  | . C7 C7? | . F  F?  | . Bb Bb?
    . Gm6 Gm6? | . A7 A7? | . Dm Dm? | . A7 A7?

  # Mirrors: a musical box remembers the hook in the minor.
  mirror_chords: Dm | A7 | Bb | F | Gm | Dm | A7 | -
  mirror_tune: |
    f5  - -  - e5 d5
    c#5 - e5 - a5 -
    bb5 - -  - a5 f5
    c5  - f5 - a5 -
    d6  - -  - bb5 g5
    a5  - -  - f5 d5
    e5  - g5 - f5 -
    e5  - -  - .  .
  mirror_bass: d2 - . | a1 - . | bb1 - . | f2 - . | g2 - . | d2 - . | a1 - . | a1 - .

  # Drowned: a cello sinks by steps.
  drowned_chords: Bb | Am | Gm | Dm | Eb | Bb | A7 | -
  drowned_tune: f4 - d4 | ~e4 - c4 | d4 - bb3 | ~a3 - . | g3 bb3 eb4 | ~d4 - f4 | e4 - d4 | ~c#4 - .
  drowned_drips: . f6 . | . e6 . | . d6 . | . a6 f6? | . g6 . | . f6 . | . e6 . | . c#6 a6?
  drowned_bass: bb1 - . | a1 - . | g1 - . | d2 - . | eb2 - . | bb1 - . | a1 - . | a1 - .

  # Ending: Bb | Bbm | C7 | F. The dancers take three steps, and bow.
  end_chords: Bb | Bbm | C7 | F? - .
  end_tune: d6! - - - c6 bb5 | db6! - - - bb5 g5 | c6! . d6! . e6! . | f5+f6! - .
  end_bass: bb1 - . | bb1 - . | c2 c2 c2 | f2 - .
  end_pah: . Bb Bb? | . Bbm Bbm? | C7 C7 C7 | F . .
  end_glitter: . . a6 f6 c6? a5? f5? . . . . .
  last_blow: d3! . .

  # Overtime: the ice cracks.
  crack_bass: d2 - d2? | d2 - ab1? | eb2 - eb2? | eb2 - a1?
  crack_pah: . Ddim Ddim | . Ddim Ddim | . Ebdim Ebdim | . Ebdim Ebdim
  crack_groan: ab3 - ~a3 | ~ab3 - ~d3 | a3 - ~bb3 | ~a3 ~eb4 .
  crack_clock: d6 ab6 ab6? | d6 ab6 f6? | eb6 a6 a6? | eb6 a6 f#6?

  # Alert: a whirl for each kind of chord, written on D and moved to its root.
  drums: d3! . a2? a2? d3! . a2? . f3! . d3? .
  drum_fill: d3! . a2? a2? a3! a3? f3? f3? d3! d3? a2? .
  march: . . . . x! . . x? x! . x? .
  roll: . . x? x? x! . x? x? x! x? x? .
  ticks: x! x? x x? x! x? x x? x! x? x -
  minor: d4! a3? d4 f4? a4! f4? d4 f4? d5! a4? f4 a4?
  major: d4! a3? d4 f#4? a4! f#4? d4 f#4? d5! a4? f#4 a4?
  cadence: c4! a3? c4 f4? a4! f4? c4 f4? bb4! g4? e4 g4?
