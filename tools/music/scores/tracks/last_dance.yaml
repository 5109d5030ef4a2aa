# Last Dance: a tango in D minor. The hook holds a note, flicks the semitone below it and stamps
# down three steps; its cadence comes through E flat, the Neapolitan chord.
bpm: 132
echo_beats: 1
reverb_seconds: 2.1

arrangement: summons hook duel hook_answered regret stalk hook_in_g frenzy finale

instruments:
  castanet:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: 2900, resonance: 6, decay_seconds: 0.05, level_db: 14}
      - {wave: sine, hz: 1760, decay_seconds: 0.03, level_db: -4}
  timpani:
    wave: sine
    release_seconds: 0.4
    bend_semitones: {0: 1.5, 0.06: 0}
    layers:
      - {decay_seconds: 1.1}
      - {ratio: 1.5, decay_seconds: 0.9, level_db: -4}
      - {ratio: 1.98, decay_seconds: 0.7, level_db: -7}
      - {wave: noise, cutoff_hz: 1100, decay_seconds: 0.1, level_db: 2}
  double_bass:
    attack_seconds: 0.005
    release_seconds: 0.04
    sustain: 0.45
    layers:
      - {wave: saw, cutoff_hz: {0: 1500, 0.2: 600}, resonance: 1.2}
      - {wave: sine, level_db: -6}
  piano:
    attack_seconds: 0.002
    decay_seconds: 1.5
    release_seconds: 0.07
    layers:
      - {wave: saw, cutoff_hz: {0: 4200, 0.08: 1900, 0.8: 900}, pan: -0.2}
      - {wave: triangle, ratio: 1.002, level_db: -3, pan: 0.2}
      - {wave: sine, ratio: 2.004, decay_seconds: 0.6, level_db: -7}
  # Two reeds an octave apart, and a third that beats against them.
  bandoneon:
    cutoff_hz: {0: 2400, 0.03: 4600, 0.5: 3400}
    attack_seconds: 0.008
    decay_seconds: 0.4
    sustain: 0.75
    release_seconds: 0.04
    layers:
      - {wave: pulse}
      - {wave: saw, ratio: 0.5, level_db: -3, pan: -0.3}
      - {wave: pulse, ratio: 1.006, level_db: -9, pan: 0.4}
  violin:
    wave: saw
    attack_seconds: 0.03
    sustain: 0.9
    release_seconds: 0.07
    vibrato_hz: 6.3
    vibrato_semitones: {0.06: 0.03, 0.3: 0.3}
    layers:
      - {cutoff_hz: 3200, resonance: 1.6}
      - {filter: bandpass, cutoff_hz: 1000, resonance: 2, level_db: -4}
  strings:
    wave: saw
    cutoff_hz: 2400
    attack_seconds: 0.09
    sustain: 1
    release_seconds: 0.18
    vibrato_semitones: 0.1
    layers:
      - {ratio: 0.997, vibrato_hz: 5.2, pan: -0.8}
      - {ratio: 1.003, vibrato_hz: 6.1, pan: 0.8}
  pizzicato:
    release_seconds: 0.12
    decay_seconds: 0.4
    layers:
      - {wave: saw, cutoff_hz: {0: 3600, 0.08: 900}, resonance: 1.5}
      - {wave: triangle, level_db: -4}
  spiccato:
    wave: saw
    cutoff_hz: {0: 4200, 0.1: 1600}
    resonance: 1.4
    attack_seconds: 0.001
    decay_seconds: 0.35
    sustain: 0.2
    release_seconds: 0.04
    layers:
      - {ratio: 0.996, pan: -0.7}
      - {ratio: 1.004, pan: 0.7}
      - {ratio: 2.002, level_db: -7}

parts:
  kick: {level_db: 0.6}
  downbeat: {level_db: -13, reverb: 0.2}
  riser: {level_db: -14, duck: 0.5}
  snare: {level_db: -9, reverb: 0.3}
  hat: {level_db: -16, pan: -0.3}
  castanet: {level_db: -14, pan: 0.45, reverb: 0.25}
  cymbal: {level_db: -13.5, reverb: 0.2}
  timpani: {level_db: -11, reverb: 0.3, duck: 0.4}
  bass: {instrument: double_bass, level_db: -3.5, duck: 0.7}
  piano: {level_db: -7.5, pan: -0.25, reverb: 0.2, duck: 0.2}
  strings: {level_db: -10, reverb: 0.4, duck: 0.45}
  organ: {level_db: -11, reverb: 0.45, duck: 0.35}
  bandoneon: {level_db: -3.5, pan: -0.1, reverb: 0.25, duck: 0.15}
  violin: {level_db: -4, pan: 0.2, echo: 0.08, reverb: 0.4, duck: 0.25}
  descant: {instrument: violin, level_db: -9, pan: 0.4, reverb: 0.45, duck: 0.35}
  pizzicato: {level_db: -6, pan: 0.2, echo: 0.12, reverb: 0.35}

alert_parts:
  war_drum: {level_db: -3, reverb: 0.2}
  palmas: {instrument: clap, level_db: -6, pan: -0.2, reverb: 0.3}
  tambourine: {level_db: -9, pan: 0.3}
  cellos: {instrument: spiccato, level_db: 0, reverb: 0.2}

sections:
  summons:
    bars: 8
    level_db: -3
    kick: four
    snare: backbeat*7 snare_roll
    castanet: rest rattle
    timpani: tonic_drum rest*3
    bass: lament_bass
    piano: lament_piano
    organ: lament_chords
    bandoneon: rest*4 teaser
    downbeat: one
    riser: rest*7 rise
    war_drum: heels*3 heel_fill
    palmas: palmas
    tambourine: shake
    cellos: bow_minor bow_seventh-5 bow_seventh bow_diminished-3 bow_major-4 bow_minor+5 bow_seventh+2 bow_seventh-5
  hook:
    kind: chorus
    bars: 8
    kick: four
    snare: backbeat*3 march backbeat*3 stamp
    hat: sixteenths
    castanet: rest rattle
    cymbal: crash rest*3
    timpani: rest*7 cadence_drum
    bass: hook_bass
    piano: hook_piano
    bandoneon: hook_call hook_close
    downbeat: one
    riser: rest*7 rise
    strings: hook_chords
    war_drum: heels*3 heel_fill
    palmas: palmas
    tambourine: shake
    cellos: bow_minor bow_minor+5 bow_seventh-5 bow_minor bow_seventh bow_minor+5 bow_cadence bow_close
  duel:
    bars: 8
    level_db: -3
    kick: four
    snare: backbeat*7 snare_roll
    hat: eighths
    bass: duel_bass
    piano: duel_piano
    violin: duel_thrusts
    bandoneon: duel_parries
    downbeat: one
    riser: rest*7 rise
    war_drum: heels*3 heel_fill
    palmas: palmas
    tambourine: shake
    cellos: bow_minor+5 bow_seventh-2 bow_major+3 bow_major-4 bow_diminished+2 bow_seventh-5 bow_rise bow_seventh-5
  hook_answered:
    extends: hook
    castanet: rattle
    descant: hook_descant
  regret:
    bars: 8
    level_db: -3
    kick: four
    snare: backbeat*7 snare_roll
    hat: eighths
    bass: regret_bass
    piano: regret_piano
    strings: regret_chords
    violin: regret_tune
    downbeat: one
    riser: rest*7 rise
    war_drum: heels*3 heel_fill
    palmas: palmas
    tambourine: shake
    cellos: bow_major+3 bow_seventh-5 bow_major-4 bow_minor-4 bow_major+3 bow_minor+5 bow_major+1 bow_seventh-5
  stalk:
    kind: break
    bars: 8
    level_db: -5.5
    kick: four
    snare: rest*7 snare_roll
    castanet: rest*3 rattle
    timpani: tonic_drum rest*3
    bass: stalk_bass
    strings: stalk_hush stalk_chords
    pizzicato: stalk_tune
    downbeat: one
    riser: rest*7 rise
    war_drum: heels*3 heel_fill
    palmas: palmas
    tambourine: shake
    cellos: bow_minor*2 bow_major+1 bow_seventh-5 bow_minor bow_major+1*2 bow_seventh
  hook_in_g:
    extends: hook
    timpani: rest*7 cadence_drum+5
    bass: hook_bass+5
    piano: hook_piano-7
    organ: hook_chords-7
    bandoneon: rest
    violin: hook_call-7 hook_close-7
    cellos: bow_minor+5 bow_minor-2 bow_seventh bow_minor+5 bow_seventh+5 bow_minor-2 bow_cadence+5 bow_close+5
    strings: hook_chords-7
  frenzy:
    bars: 8
    level_db: -4
    kick: four
    snare: backbeat*7 snare_roll
    hat: eighths
    bass: frenzy_bass
    piano: frenzy_piano
    strings: frenzy_chords
    bandoneon: frenzy_tune
    downbeat: one
    riser: rest*7 rise
    war_drum: heels*3 heel_fill
    palmas: palmas
    tambourine: shake
    cellos: bow_minor+5 bow_minor bow_seventh-5 bow_minor bow_major-4 bow_diminished-3 bow_minor bow_seventh-5
  finale:
    extends: hook_answered
    organ: hook_chords
    bandoneon: hook_call hook_last

chords:
  Dm: a3 d4 f4
  D7: a3 c4 f#4
  Gm: bb3 d4 g4
  Gm6: bb3 e4 g4
  A7: a3 c#4 g4
  Eb: bb3 eb4 g4
  Bb: bb3 d4 f4
  C7: bb3 e4 g4
  F: a3 c4 f4
  Em7b5: bb3 d4 g4
  E7: g#3 d4 e4
  Bbm: bb3 db4 f4
  Gsharpdim: b3 d4 f4

patterns:
  four: x . . . x . . . x . . . x . . .
  one: x . . .
  rise: x - - - - - - - - - - - - - - .
  backbeat: . . . . x . . . . . . . x . . .
  march: x? . . . x . . x? x? . x? . x . x? x?
  stamp: . . . . x . . . x! . . . x! . . .
  last_beat: . . . . . . . . . . . . x . . .
  snare_roll: x . x? x? x . x? x? x x? x? x? x! x? x? x?
  eighths: x . x? . x . x? . x . x? . x . x? .
  sixteenths: x! . x x? x! . x x? x! . x x? x! x? x x?
  rattle: x! . . x? x . x? x? x! . x? x? x . x? .
  crash: x
  tonic_drum: d3! . . . . . a2 a2?
  cadence_drum: . . a2 d3!

  # Summons: the bass sinks by semitones from D, and circles A before it lands.
  lament_chords: Dm | A7 | D7 | Gsharpdim | Bb | Gm | E7 | A7
  lament_bass: |
    d2  - - . . . d2?  . a2  - . . d2  - . .
    c#2 - - . . . c#2? . a2  - . . c#2 - . .
    c2  - - . . . c2?  . a2  - . . c2  - . .
    b1  - - . . . b1?  . g#2 - . . b1  - . .
    bb1 - - . . . bb1? . f2  - . . bb1 - . .
    bb1 - - . . . bb1? . g2  - . . bb1 - . .
    b1  - - . . . b1?  . e2  - . . g#2 - . .
    a2  - . . e2 - .   . a1  - . . c#2 - . .
  lament_piano: |
    Dm! . Dm . Dm! . Dm .
    A7! . A7 . A7! . A7 .
    D7! . D7 . D7! . D7 .
    Gsharpdim! . Gsharpdim . Gsharpdim! . Gsharpdim .
    Bb! . Bb . Bb! . Bb .
    Gm! . Gm . Gm! . Gm .
    E7! . E7 . E7! . E7 .
    A7! . A7! . A7! - . .
  teaser: |
    d5 - - - - - c#5 d5 bb4 . . . . . . .
    g5 - - - - - f#5 g5 d5  . . . . . . .
    g#5 - - - - - g5 g#5 e5 . . . . . . .
    a5! . . . . . . . a4 . c#5 . e5 f5 g5 g#5

  # Hook: Dm | Gm6 | A7 | Dm | D7 | Gm | Eb A7 | Dm
  hook_call: |
    a5!  - -  -  -    - g#5 a5  f5! . e5 . d5!  . . .
    bb5! - -  -  -    - a5  bb5 g5! . f5 . e5!  . . .
    c#5  . e5 g5 bb5! - -   a5  g5  . e5 . c#5  . e5 .
    f5!  - -  e5 d5   . f5  .   a5! - -  . .    . a5 bb5
  hook_close: |
    c6!  - - -   -  - b5  c6 a5!  . g5 .  f#5! . .  .
    d6!  - - -   -  - c#6 d6 bb5! . a5 .  g5!  . .  .
    eb6! - - bb5 g5 . eb5 .  c#5  . e5 g5 bb5  . a5 .
    f5!  - - e5  d5 . .   .  a4!  . .  .  d5!  . .  .
  hook_last: |
    c6!  - - -   -  - b5  c6 a5!  . g5 .  f#5! . .   .
    d6!  - - -   -  - c#6 d6 bb5! . a5 .  g5!  . bb5 d6
    eb6! - - bb5 g5 . eb6 .  e6!  - -  a5 c#6  . e6  .
    f6!  - - e6  d6 . .   .  a5!  . .  .  d6!  . .   .
  hook_descant: |
    d5 - - a4 | ~d5 - - bb4 | a4 - - - | - - d5 -
    ~f#5 - d5 - | ~g5 - - d5 | bb4 - a4 - | - . . .
  hook_chords: Dm | Gm6 | A7 | Dm | D7 | Gm | Eb A7 | Dm - . .
  hook_piano: |
    Dm!  - . Dm?  Dm  . Dm?  .
    Gm6! - . Gm6? Gm6 . Gm6? .
    A7!  . A7 .   A7! . A7   .
    Dm!  - . Dm?  Dm  . Dm   .
    D7!  - . D7?  D7  . D7?  .
    Gm!  - . Gm?  Gm  . Gm?  .
    Eb!  . Eb .   A7! . A7   .
    Dm!  . .  .   A7! . Dm!  .
  hook_bass: |
    d2  - - - . . a1? . f2  - . . d2  - . .
    g1  - - - . . d2? . bb1 - . . g1  - . .
    a1  - . . c#2 - . . e2  - . . a1  - . .
    d2  - - - . . a1? . f2  - . . e2  - . .
    d2  - - - . . a1? . f#2 - . . d2  - . .
    g2  - - - . . d2? . bb1 - . . g1  - . .
    g1  - . . bb1 - . . a1  - . . c#2 - . .
    d2  - - . .   . . . a1  - . . d2  - . .

  # Duel, round the fifths: Gm | C7 | F | Bb | Em7b5 | A7 | Dm E7 | A7
  duel_thrusts: |
    g5! . bb5 . d6! - - - - - c6 bb5 a5 . g5 .
    e5  - - . . . . . . . . . . . . .
    f5! . a5  . c6! - - - - - bb5 a5 g5 . f5 .
    d5  - - . . . . . . . . . . . . .
    e5! . g5  . bb5! - - - - - a5 g5 f5 . e5 .
    c#5 - - . . . . . . . . . . . . .
    f5! . a5 . d6! - - . g#5! . b5 . e6! - - .
    c#6! - - - - - . . . . . . . . . .
  duel_parries: |
    .
    . . c5 e5 g5! . e5 g5 bb5! . a5 . g5 . . .
    .
    . . bb4 d5 f5! . d5 f5 a5! . g5 . f5 . . .
    .
    . . a4 c#5 e5! . c#5 e5 g5! . f5 . e5 . . .
    d5! . f5 . a5! - - . e5! . g#5 . b5! - - .
    a5! - - - - - . . a4 . c#5 . e5 f5 g5 g#5
  duel_piano: |
    Gm! . Gm . Gm! . Gm Gm?
    C7! . C7 . C7! . C7 .
    F!  . F  . F!  . F  F?
    Bb! . Bb . Bb! . Bb .
    Em7b5! . Em7b5 . Em7b5! . Em7b5 Em7b5?
    A7! . A7 . A7! . A7 .
    Dm! . Dm . E7! . E7 .
    A7! - -  . A7! . .  .
  duel_bass: |
    g2  . d2  . bb1 . b1  .
    c2  . g2  . c2  . e2  .
    f2  . c2  . f2  . a1  .
    bb1 . f2  . bb1 . d2  .
    e2  . bb1 . e2  . g2  .
    a2  . e2  . a1  . c#2 .
    d2  . f2  . e2  . g#2 .
    a2  - -   . a1  . c#2 .

  # Regret, in the relative major: F | A7 | Bb | Bbm | F | Gm | Eb | A7
  regret_chords: F | A7 | Bb | Bbm | F | Gm | Eb | A7
  regret_tune: |
    c5   - ~a5  - -   - g5  f5
    e5   - ~a5  - -   - g5  e5
    d5   - ~bb5 - -   - c6  d6
    ~db6 - -    - bb5 - f5  .
    a5   - ~f6  - -   - e6  c6
    d6   - -    c6 bb5 - g5 a5
    bb5  - -    - ~g5 - eb5 -
    ~e5  - -    - c#5 - .   .
  regret_piano: |
    f3  c4? f4 a4?  c5  a4?  f4 c4?
    e3  a3? c#4 g4? a4  g4?  e4 c#4?
    f3  bb3? d4 f4? bb4 f4?  d4 bb3?
    f3  bb3? db4 f4? bb4 f4? db4 bb3?
    f3  c4? f4 a4?  c5  a4?  f4 c4?
    g3  d4? g4 bb4? d5  bb4? g4 d4?
    g3  bb3? eb4 g4? bb4 g4? eb4 bb3?
    a3  c#4? e4 g4? a4  .    .  .
  regret_bass: |
    f2  - - c2? f2  - . .
    c#2 - - e2? a1  - . .
    bb1 - - f2? bb1 - . .
    bb1 - - f2? db2 - . .
    a1  - - c2? f2  - . .
    g2  - - d2? g2  - . .
    eb2 - - bb1? eb2 - . .
    a1  - - e2? a1  - c#2 .

  # Stalk: the break, with the hook on tiptoe, turning towards G minor.
  stalk_hush: Dm? | - | Eb? | A7?
  stalk_chords: Dm? | Eb? | Eb? | D7
  stalk_tune: |
    a4  . . . . . g#4 a4  f4  . e4 . d4  . . .
    .   . . . a3 . .  .   d4  . .  . .   . . .
    bb4 . . . . . a4  bb4 g4  . f4 . eb4 . . .
    .   . . . a3 . .  .   c#4 . .  . .   . . .
    a4  . d5 . f5 . e5 f5 d5  . a4 . f4  . a4 .
    bb4 . eb5 . g5 . f#5 g5 eb5 . bb4 . g4 . bb4 .
    eb5 . g5 . bb5 . a5 bb5 g5 . eb5 . bb4 . g4 .
    f#4 . a4 . c5 . eb5 . d5 . c5 . a4 . c#5 .
  stalk_bass: |
    d2  . . . d2  . . .
    d2  . . . a1  . . .
    eb2 . . . eb2 . . .
    a1  . . . a1  . c#2 .
    d2  . . . d2  . . .
    eb2 . . . eb2 . . .
    eb2 . . . g1  . . .
    d2  d2? d2 d2? d2 d2? f#2 .

  # Frenzy: Gm | Dm | A7 | Dm | Bb | Gsharpdim | Dm over A | A7
  frenzy_chords: Gm | Dm | A7 | Dm | Bb | Gsharpdim | Dm | A7 - - .
  frenzy_tune: |
    g5!  f#5 g5  . d5  . bb4 . g5!  f#5 g5  a5  bb5 . g5  .
    f5!  e5  f5  . d5  . a4  . f5!  e5  f5  g5  a5  . f5  .
    e5!  d#5 e5  . c#5 . a4  . e5!  f5  g5  a5  bb5 a5 g5 e5
    f5!  e5  d5  . a5! - -   . d5   e5  f5  g5  a5  . .   .
    bb5! a5  bb5 . f5  . d5  . bb5! a5  bb5 c6  d6  . bb5 .
    b5!  a#5 b5  . g#5 . f5  . b5!  a#5 b5  c#6 d6  . b5  .
    d6!  c#6 d6  . a5  . f5  . d6!  c#6 d6  e6  f6  . d6  .
    e6!  .   c#6 . a5! . g5  . e5!  .   c#5 .   e5  f5 g5 g#5
  frenzy_piano: |
    Gm! . Gm . Gm! . Gm .
    Dm! . Dm . Dm! . Dm .
    A7! . A7 . A7! . A7 .
    Dm! . Dm . Dm! . Dm .
    Bb! Bb? Bb Bb? Bb! Bb? Bb Bb?
    Gsharpdim! Gsharpdim? Gsharpdim Gsharpdim? Gsharpdim! Gsharpdim? Gsharpdim Gsharpdim?
    Dm! Dm? Dm Dm? Dm! Dm? Dm Dm?
    A7! . A7! . A7! . . .
  frenzy_bass: |
    g2  g2?  d2  g2?  g2  g2?  e2  e2?
    f2  f2?  d2  f2?  f2  f2?  d2  d2?
    e2  e2?  a1  e2?  c#2 c#2? a1  a1?
    d2  d2?  a1  d2?  d2  d2?  c2  c2?
    bb1 bb1? bb2 bb1? bb1 bb1? bb2 bb1?
    g#1 g#1? g#2 g#1? g#1 g#1? g#2 g#1?
    a1  a1?  a2  a1?  a1  a1?  a2  a1?
    a2  .    e2  .    a1  .    c#2 .

  # Alert: a bowing for each kind of chord, written on D and moved to its root.
  heels: a3! . . a3? d3! . a3? . a3! . d3? d3? a3! . d3? .
  heel_fill: a3! . . a3? d3! . a3? . d4! d4? a3? a3? d3! . . .
  palmas: x . . x? x! . x? . x . . x? x! . x? .
  shake: x! x? x x? x! x? x x? x! x? x x? x! x? x x?
  bow_minor:      d3! d3? d3 d3? f3!  d3? a3  d3? d4! c#4? d4 a3?  f3!  a3?  f3  d3?
  bow_major:      d3! d3? d3 d3? f#3! d3? a3  d3? d4! c#4? d4 a3?  f#3! a3?  f#3 d3?
  bow_seventh:    d3! d3? d3 d3? f#3! d3? a3  d3? d4! c#4? d4 a3?  c4!  a3?  f#3 d3?
  bow_diminished: d3! d3? d3 d3? f3!  d3? ab3 d3? d4! c#4? d4 ab3? f3!  ab3? f3  d3?
  bow_cadence: eb3! eb3? eb3 eb3? g3! eb3? bb3 eb3? a3! g#3? a3 e3? g3! e3? c#3 a2?
  bow_rise: d3! d3? d3 d3? f3! d3? a3 d3? e4! d#4? e4 b3? d4! b3? g#3 e3?
  bow_close: d3! d3? d3 d3? f3! d3? a3 d3? a3! . a2 . d3! . . .
