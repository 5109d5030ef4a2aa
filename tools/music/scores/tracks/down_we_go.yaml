# Down We Go, for the title: a swagger in D minor. Its hook knocks twice, leaps an octave, and comes
# down the stairs a step at a time; the last time, it goes up them instead, to end in D major.
bpm: 112
swing: 0.56
reverb_seconds: 2.4

arrangement: torch hook tiptoe hook_answered vault rumours stairs finale

instruments:
  music_box:
    wave: sine
    release_seconds: 0.35
    layers:
      - {decay_seconds: 1.8}
      - {ratio: 2, decay_seconds: 0.9, level_db: -7, pan: 0.4}
      - {ratio: 4.02, decay_seconds: 0.35, level_db: -11, pan: -0.4}
      - {ratio: 6.8, decay_seconds: 0.08, level_db: -15}
  herald:
    bend_semitones: {0: -0.5, 0.03: 0}
    cutoff_hz: {0: 1800, 0.03: 5200, 0.35: 2600}
    resonance: 1.3
    attack_seconds: 0.005
    decay_seconds: 0.8
    sustain: 0.6
    release_seconds: 0.07
    vibrato_semitones: {0.18: 0, 0.45: 0.25}
    layers:
      - {wave: pulse, pan: -0.15}
      - {wave: saw, ratio: 1.005, level_db: -5, pan: 0.35}
      - {wave: triangle, ratio: 0.5, level_db: -4}
  lute:
    decay_seconds: 0.8
    release_seconds: 0.08
    attack_seconds: 0.002
    layers:
      - {wave: saw, cutoff_hz: {0: 3800, 0.12: 1000}, resonance: 1.3, pan: -0.3}
      - {wave: triangle, ratio: 1.003, level_db: -3, pan: 0.3}

parts:
  kick: {level_db: 0.5}
  downbeat: {level_db: -11, reverb: 0.2}
  riser: {level_db: -14, duck: 0.5}
  snare: {level_db: -9, reverb: 0.3}
  clap: {level_db: -13, reverb: 0.35}
  hat: {level_db: -15, pan: 0.3}
  tambourine: {level_db: -16, pan: -0.35, reverb: 0.15}
  cymbal: {level_db: -14, reverb: 0.2}
  tom: {level_db: -12, pan: -0.2, reverb: 0.3}
  bass: {instrument: funk_bass, level_db: -3, duck: 0.7}
  lute: {level_db: -9, pan: -0.35, echo: 0.12, reverb: 0.25}
  choir: {level_db: -9.5, reverb: 0.5, duck: 0.45}
  organ: {level_db: -10, reverb: 0.35, duck: 0.4}
  music_box: {level_db: -5, pan: 0.15, echo: 0.2, reverb: 0.4}
  herald: {level_db: -4, echo: 0.18, reverb: 0.3, duck: 0.2}
  xylophone: {level_db: -6, pan: 0.25, echo: 0.15, reverb: 0.3}
  theremin: {level_db: -5.5, pan: -0.1, echo: 0.15, reverb: 0.5, duck: 0.3}
  descant: {instrument: theremin, level_db: -10, pan: -0.35, reverb: 0.5, duck: 0.4}
  glint: {instrument: music_box, level_db: -11, pan: 0.45, echo: 0.15, reverb: 0.35}
  bell: {level_db: -10, reverb: 0.5}

sections:
  # The hook comes first, as few stay long on a title screen.
  torch:
    bars: 4
    level_db: -1.5
    kick: four
    snare: backbeat*3 snare_fill
    hat: eighths
    bass: torch_bass
    choir: call_chords
    music_box: hook_call
    bell: toll rest*2
    downbeat: one
    riser: rest*3 rise
  hook:
    kind: chorus
    bars: 8
    kick: four
    snare: backbeat*3 ghosted backbeat*3 half_backbeat
    clap: backbeat
    hat: sixteenths
    cymbal: crash rest*7
    tom: rest*7 tom_fill
    bass: call_bass close_bass
    lute: call_lute close_lute
    herald: hook_call hook_close
    downbeat: one
    riser: rest*7 rise
  tiptoe:
    bars: 8
    level_db: -2
    kick: four
    snare: backbeat*7 snare_fill
    hat: eighths
    bass: tiptoe_bass
    organ: tiptoe_stabs
    xylophone: tiptoe_tune
    downbeat: one
    riser: rest*7 rise
  hook_answered:
    extends: hook
    tambourine: jingle
    choir: call_chords close_chords
    glint: hook_replies
  vault:
    bars: 8
    level_db: -3
    kick: four
    clap: backbeat
    hat: eighths
    bass: vault_bass
    lute: vault_lute
    choir: vault_chords
    theremin: vault_tune
    downbeat: one
    riser: rest*7 rise
    tom: rest*7 tom_fill
  rumours:
    kind: break
    bars: 8
    level_db: -7
    kick: four
    snare: rest*7 snare_fill
    bass: rumour_bass
    choir: rumour_chords
    xylophone: crypt_rumour rest*6
    music_box: rest*2 grotto_rumour rest*4
    herald: rest*4 forge_rumour rest*2
    theremin: rest*6 tango_rumour
    bell: toll rest*6
    downbeat: one
    riser: rest*7 rise
  stairs:
    bars: 8
    level_db: -3
    kick: four
    snare: backbeat*6 snare_fill snare_roll
    clap: rest*6 four*2
    hat: eighths
    bass: stair_bass
    organ: stair_chords
    music_box: stair_tune
    downbeat: one
    riser: rest*7 rise
  finale:
    extends: hook_answered
    bars: 12
    snare: backbeat*3 ghosted backbeat*3 snare_fill backbeat*3 half_backbeat
    cymbal: crash rest*3
    tom: rest*11 tom_fill
    bass: call_bass close_bass last_bass
    lute: call_lute close_lute last_lute
    choir: call_chords close_chords last_chords
    herald: hook_call hook_close hook_last
    glint: hook_call+12 hook_close+12 hook_last
    descant: hook_descant
    riser: rest*11 rise

chords:
  Dm: a3 d4 f4
  D: a3 d4 f#4
  Bb: bb3 d4 f4
  Bbmaj7: a3 d4 f4
  F: a3 c4 f4
  C: g3 c4 e4
  Gm: bb3 d4 g4
  G: b3 d4 g4
  Am: a3 c4 e4
  A7: g3 c#4 e4
  Asus: a3 d4 e4
  Em7b5: bb3 d4 g4

patterns:
  four: x . . . x . . . x . . . x . . .
  one: x . . .
  rise: x - - - - - - - - - - - - - - .
  backbeat: . . . . x . . . . . . . x . . .
  ghosted: . . . . x . . x? . x? . . x . . x?
  half_backbeat: . . . . x . . . . . . . . . . .
  last_beat: . . . . . . . . . . . . x . . .
  snare_fill: . . . . x . . x? x . x? x? x . x? x?
  snare_roll: x . x? x? x . x? x? x x? x? x? x! x? x? .
  eighths: x . x? . x . x? . x . x? . x . x? .
  sixteenths: x! . x x? x! . x x? x! . x x? x! x? x .
  jingle: x . x? x? x! . x? . x . x? x? x! . x? .
  crash: x
  tom_fill: . . . . . . . . d3! . d3? a2? a2! . f2? .
  tom_talk: |
    . . . . .  . .   . .  . . .   a2 . a2? .
    . . . . d3 . d3? . a2 . . a2? f2 . .   .
  toll: d4 | -

  # Hook: Dm | Bb | F | C | Dm | Bb | Gm A7 | Dm, and at the last Bb | C | D | D
  hook_call: |
    d5! . d5 . d6! - - c6 -  - a5 - g5 - a5 -
    f5! - -  - -   - d5 . f5 - g5 - .  . .  .
    c5! . c5 . c6! - - a5 -  - g5 - f5 - g5 -
    e5! - -  - -   - c5 . g4 - -  - .  . a4 c5
  hook_close: |
    d5!  . d5 . d6! - -  c6 -   - a5 -  g5  - a5 -
    bb5! - -  - -   - a5 .  bb5 - d6 -  .   . c6 bb5
    g5!  . g5 . d6! - -  bb5 a5 - -  g5 e5  - c#5 -
    d5!  - -  - -   - -  -  .   . .  .  .   . .  .
  hook_last: |
    bb4! . bb4 . bb5! - - f5 - - g5 - a5  - bb5 -
    c5!  . c5  . c6!  - - g5 - - a5 - bb5 - c6  -
    d5!  . d5  . d6!  - - -  - - -  - a5  - f#5 -
    d6!  - -   - -    - . .  . . .  . .   . .   .
  hook_replies: |
    .
    . . . . . . . . . . . . d6 f6 d6 bb5
    .
    . . . . . . . . . . e6 g6 e6 c6 . .
    . | . | .
    . . . . a6 . f6 e6 d6 . a5 . d6 . . .
  hook_descant: |
    a4 - - f4 | ~bb4 - - - | a4 - - f4 | ~g4 - - .
    f4 - - a4 | ~d5 - - - | bb4 - a4 - | ~f4 - - .
    f4 | ~g4 | ~a4 | - - . .
  call_chords: Dm | Bb | F | C
  close_chords: Dm | Bb | Gm A7 | Dm - - .
  last_chords: Bb | C | D | - - . .
  call_lute: |
    Dm . Dm? . Dm! . . Dm? . . Dm . Dm! . Dm? .
    Bb . Bb? . Bb! . . Bb? . . Bb . Bb! . Bb? .
    F  . F?  . F!  . . F?  . . F  . F!  . F?  .
    C  . C?  . C!  . . C?  . . C  . C!  - .   .
  close_lute: |
    Dm . Dm? . Dm! . . Dm? .  . Dm  . Dm! . Dm? .
    Bb . Bb? . Bb! . . Bb? .  . Bb  . Bb! . Bb? .
    Gm . Gm? . Gm! . . .   A7 . A7? . A7! . .   .
    Dm - .   . Dm! . . Dm? Dm - .   . .   . .   .
  last_lute: |
    Bb . Bb . Bb! - . Bb? . . Bb . Bb . Bb? .
    C  . C  . C!  - . C?  . . C  . C  . C?  .
    D  . D  . D!  - . D?  . . D  . D  . D?  .
    D! - - .
  torch_bass: |
    d2  - - - - . d2?  .
    bb1 - - - - . bb1? .
    f2  - - - - . f2?  .
    c2  - c2 . c2 . c#2 .
  call_bass: |
    d2  - d2?  . d3  - . c3? . . a2 . g2 - a2? .
    bb1 - bb1? . bb2 - . f2? . . d2 . f2 - g2? .
    f2  - f2?  . c3  - . a2? . . f2 . c2 - d2? .
    c2  - c2?  . c3  - . g2? . . e2 . c2 - c#2? .
  close_bass: |
    d2  - d2?  . d3  - .  c3? .  . a2  . g2 - a2? .
    bb1 - bb1? . bb2 - .  f2? .  . d2  . f2 - f#2? .
    g2  - g2?  . d2  - .  .   a1 - a1? . a2 - a1? .
    d2  - -    . d3  . a2 .   d2 - .   . .  . .   .
  last_bass: |
    bb1 - bb1? . bb2 - . f2? . . d2  . f2 - bb1? .
    c2  - c2?  . c3  - . g2? . . e2  . g2 - c2?  .
    d2  - d2?  . d3  - . a2? . . f#2 . a2 - a1?  .
    d2  - - .

  # Tiptoe: Dm | G | Dm | G | Bb | F | Em7b5 | A7
  tiptoe_tune: |
    a4!  . .  d5 f5  . e5 d5 a5!  . .  .  f5  . d5 .
    b4!  . d5 .  g5  . .  e5 .    . d5 .  .   . .  .
    a4!  . .  d5 f5  . e5 d5 a5!  . .  .  c6  . a5 .
    b5!  . g5 .  d5  . .  e5 .    . g5 .  .   . .  .
    f5!  . .  bb5 d6 . c6 bb5 f5! . .  .  d5  . f5 .
    a5!  . .  c6 f6  . e6 c6 a5!  . .  .  f5  . a5 .
    g5!  . bb5 . e5  . g5 .  d5!  . e5 .  bb4 . d5 .
    c#5! . .  e5 a5  . .  .  a4!  . .  .  .   . a4 c#5
  tiptoe_stabs: |
    . . . . Dm    - . . . . . . Dm    . . .
    . . . . G     - . . . . . G? G    . . .
    . . . . Dm    - . . . . . . Dm    . . .
    . . . . G     - . . . . . G? G    . . .
    . . . . Bb    - . . . . . . Bb    . . .
    . . . . F     - . . . . . F? F    . . .
    . . . . Em7b5 - . . . . . . Em7b5 . . .
    A7 - - .
  tiptoe_bass: |
    d2  . f2  . a2  . f2  f#2?
    g2  . d2  . b1  . c2  c#2?
    d2  . f2  . a2  . f2  f#2?
    g2  . d2  . b1  . g1  a1?
    bb1 . d2  . f2  . g2  e2?
    f2  . c2  . a1  . f2  f2?
    e2  . g2  . bb2 . e2  e2?
    a2  . e2  . a1  . c#2 .

  # Vault, where the leap is slow: Bbmaj7 | C | Am | Dm | Gm | C | F | Asus A7
  vault_chords: Bbmaj7 | C | Am | Dm | Gm | C | F | Asus A7
  vault_tune: |
    f5  - -    -   ~d6 -  -    c6
    ~g5 - -    -   -   -  e5   g5
    e5  - -    -   ~c6 -  -    a5
    ~f5 - -    -   -   -  d5   f5
    d5  - -    -   ~bb5 - -    d6
    ~e6 - -    d6  c6  -  bb5  -
    a5  - ~c6  -   ~f6 -  -    e6
    ~d6 - -    -   ~c#6 - .    .
  vault_lute: |
    bb3 f4? a4  d5? a4  f4? d4 f4?
    c4  g4? c5  e5? c5  g4? e4 g4?
    a3  e4? a4  c5? a4  e4? c4 e4?
    d4  f4? a4  d5? a4  f4? d4 a3?
    g3  d4? g4  bb4? g4 d4? bb3 d4?
    c4  e4? g4  c5? g4  e4? c4 e4?
    f3  c4? f4  a4? c5  a4? f4 c4?
    a3  d4? e4  a4? a3  c#4? e4 .
  vault_bass: |
    bb1 - - - - . f2? .
    c2  - - - - . g2? .
    a1  - - - - . e2? .
    d2  - - - - . a2? .
    g2  - - - - . d2? .
    c2  - - - - . e2? .
    f2  - - - - . c2? .
    a1  - - . a1 - c#2 .

  # Rumours of what lies below: two bars of each other track's hook.
  rumour_chords: Dm? | G? | Gm? | C? | Am | Bb | Dm | Gm
  crypt_rumour: |
    d5! . . a4 d5 . f5 . g#5 . a5 . . f5 d5 .
    f5  . . e5 .  . d5 . b4  . .  . . .  .  .
  grotto_rumour: |
    d6! - bb5 - - - g5 - a5 - bb5 - - - d5 -
    e5  - -   - - - g5 - c5 - -   - . . .  .
  forge_rumour: |
    a4 . a4 . e5 - -  d5
    f5 - e5 d5 bb4 - d5 .
  tango_rumour: |
    a5  - - - - - g#5 a5  f5 . e5 . d5 . . .
    bb5 - - - - - a5  bb5 g5 . f5 . e5 - . .
  rumour_bass: |
    d2  - - . . . d2?  .
    g1  - - . . . g2?  .
    g1  - - . . . d2?  .
    c2  - - . . . c2?  .
    a1  . a1 . a1 - . a1?
    bb1 . bb1 . bb1 - . bb1?
    d2  - . a1? f2 . d2 .
    g2  - . d2? g1 . a1 .

  # Stairs: the bass climbs from G, while the tune runs down.
  stair_chords: Gm | F | Bb | C | Dm | Em7b5 | Asus | A7 - - .
  stair_tune: |
    d6!  . bb5 . g5  . d5 . bb5! a5  g5  . d5  . g5  .
    c6!  . a5  . f5  . c5 . a5!  g5  f5  . c5  . f5  .
    f6!  . d6  . bb5 . f5 . d6!  c6  bb5 . f5  . bb5 .
    g6!  . e6  . c6  . g5 . e6!  d6  c6  . g5  . c6  .
    a6!  . f6  . d6  . a5 . f6!  e6  d6  . a5  . d6  .
    bb6! . g6  . e6  . d6 . g6!  f6  e6  . bb5 . e6  .
    a6!  . e6  . d6  . a5 . a6!  .   e6  . d6  . a5  .
    a6!  g6 e6 c#6 a5! g5 e5 c#5 a4! .   .   . .   . .   .
  stair_bass: |
    g1  g1?  g2  g1?  g1  g1?  g2  g1?
    a1  a1?  a2  a1?  a1  a1?  a2  a1?
    bb1 bb1? bb2 bb1? bb1 bb1? bb2 bb1?
    c2  c2?  c3  c2?  c2  c2?  c3  c2?
    d2  d2?  d3  d2?  d2  d2?  d3  d2?
    e2  e2?  bb2 e2?  e2  e2?  g2  e2?
    a2  a1?  a2  a1?  a2  a1?  a2  a1?
    a2  .    e2  .    a1  -    .   .
