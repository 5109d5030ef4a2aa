# Each entry builds data/sounds/NAME.ogg. Pitched effects are in D minor.
# Most land on a beat, so each has its own sound above the kick's range.

strike:  # A slash and a ring of steel.
  notes: d6
  seconds: 0.2
  loudness_lufs: -13
  reverb: 0.12
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 6500, 0.09: 1800}, decay_seconds: 0.2, level_db: 6}
      - {wave: square, hz: 294, bend_semitones: {0: 12, 0.04: -5}, decay_seconds: 0.1, level_db: -5}
      - {wave: sine, ratio: 2, decay_seconds: 0.35, level_db: -8}
      - {wave: sine, ratio: 3.01, decay_seconds: 0.28, level_db: -10}
      - {wave: sine, ratio: 4.73, decay_seconds: 0.2, level_db: -13}

blocked:  # A dull knock, which outlasts the kick that would hide it.
  seconds: 0.16
  loudness_lufs: -18.5
  instrument:
    layers:
      - {wave: triangle, hz: 294, bend_semitones: {0: 3, 0.06: -5}, decay_seconds: 0.4}
      - {wave: noise, filter: bandpass, cutoff_hz: 550, resonance: 2, decay_seconds: 0.2, level_db: 9}

kill:  # A crunch, and a spirit that spirals away.
  notes: d5
  seconds: 0.35
  loudness_lufs: -12
  reverb: 0.25
  instrument:
    layers:
      - {wave: noise, cutoff_hz: {0: 6000, 0.25: 500}, resonance: 2, decay_seconds: 0.5, level_db: 3}
      - {wave: square, bend_semitones: {0: 12, 0.25: -24}, decay_seconds: 0.55, level_db: -5}
      - {wave: triangle, ratio: 3, delay_seconds: 0.06, decay_seconds: 0.3, level_db: -9, pan: -0.4}
      - {wave: triangle, ratio: 4, delay_seconds: 0.125, decay_seconds: 0.4, level_db: -9, pan: 0.4}

hurt:  # A rasping tritone that sags.
  notes: d4+g#4
  seconds: 0.24
  loudness_lufs: -11.5
  instrument:
    decay_seconds: 0.7
    layers:
      - wave: saw
        bend_semitones: {0: 5, 0.03: 0, 0.24: -7}
        vibrato_hz: 45
        vibrato_semitones: 1.5
        cutoff_hz: {0: 4500, 0.24: 1200}
        resonance: 2
      - {wave: noise, cutoff_hz: 3000, decay_seconds: 0.1}

alert:  # Two quick pips, upward.
  notes: a5 d6 -
  seconds: 0.15
  loudness_lufs: -16
  reverb: 0.15
  instrument: {wave: pulse, bend_semitones: {0: -3, 0.015: 0}, cutoff_hz: 5000, decay_seconds: 0.4, sustain: 0.2}

windup:  # A rising growl that ends before the next beat.
  notes: a3
  seconds: 0.3
  loudness_lufs: -16
  instrument:
    sustain: 1
    release_seconds: 0.08
    layers:
      - wave: saw
        bend_semitones: {0: 0, 0.3: 12}
        vibrato_hz: 24
        vibrato_semitones: 0.8
        filter: bandpass
        cutoff_hz: {0: 900, 0.3: 3000}
        resonance: 2.5
      - {wave: noise, filter: bandpass, cutoff_hz: 1800, sustain: 0, decay_seconds: 0.04, level_db: -4}

swing:  # A whoosh from left to right.
  seconds: 0.2
  loudness_lufs: -16
  instrument:
    wave: noise
    filter: bandpass
    resonance: 2.5
    release_seconds: 0.08
    layers:
      - {cutoff_hz: {0: 1200, 0.04: 2800, 0.2: 600}, attack_seconds: 0.006, decay_seconds: 0.5, pan: -0.4}
      - {cutoff_hz: {0: 900, 0.07: 2200, 0.24: 450}, attack_seconds: 0.07, decay_seconds: 0.5, pan: 0.4}

door:  # A latch, a creak and a thud.
  seconds: 0.3
  loudness_lufs: -16
  reverb: 0.3
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: 1900, resonance: 4, decay_seconds: 0.06, level_db: 6}
      - wave: saw
        hz: 42
        bend_semitones: {0: 0, 0.15: 14, 0.3: 9}
        filter: bandpass
        cutoff_hz: {0: 750, 0.3: 1500}
        resonance: 8
        sustain: 1
        level_db: 10
      - {wave: triangle, hz: 147, delay_seconds: 0.3, decay_seconds: 0.2, level_db: -10}

locked:  # A handle rattled in vain.
  notes: a4 g#4? a4
  seconds: 0.21
  loudness_lufs: -16
  reverb: 0.12
  instrument:
    decay_seconds: 0.11
    layers:
      - {wave: square, ratio: 0.5, cutoff_hz: 1500, level_db: -5}
      - {wave: sine, ratio: 3.7, level_db: -5}
      - {wave: sine, ratio: 5.9, level_db: -8}
      - {wave: noise, filter: bandpass, cutoff_hz: 3000, resonance: 3, decay_seconds: 0.05, level_db: 6}

pickup:  # A high sparkle.
  notes: d6 f6 a6 d7
  seconds: 0.18
  loudness_lufs: -15
  reverb: 0.25
  instrument:
    release_seconds: 0.2
    layers:
      - {wave: sine, decay_seconds: 0.4}
      - {wave: sine, ratio: 2, decay_seconds: 0.2, level_db: -9}

merge:  # Bubbles in mud.
  notes: a4 d4 f4 a3 -
  seconds: 0.32
  loudness_lufs: -15
  instrument:
    decay_seconds: 0.3
    layers:
      - {wave: sine, bend_semitones: {0: -5, 0.08: 14}, vibrato_hz: 31, vibrato_semitones: 1.5}
      - {wave: saw, ratio: 0.25, cutoff_hz: {0: 350, 0.05: 2200, 0.12: 500}, resonance: 9, level_db: -7}

bind:  # Two jaws of stone, one after the other.
  seconds: 0.3
  loudness_lufs: -13
  reverb: 0.3
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: 1300, resonance: 3, decay_seconds: 0.1, level_db: 12}
      - {wave: square, hz: 220, cutoff_hz: 1500, decay_seconds: 0.08, level_db: -4}
      - {wave: noise, cutoff_hz: {0: 1800, 0.2: 400}, resonance: 3, delay_seconds: 0.07, decay_seconds: 0.45, level_db: 7}
      - {wave: square, hz: 73.4, cutoff_hz: 900, delay_seconds: 0.07, decay_seconds: 0.4, level_db: -4}

struggle:  # A short scrape of grit.
  notes: x x? x x?
  seconds: 0.16
  loudness_lufs: -15.5
  instrument:
    decay_seconds: 0.1
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 900, 0.04: 1700}, resonance: 4, level_db: 12}
      - {wave: saw, hz: 147, bend_semitones: {0: 0, 0.04: 4}, cutoff_hz: 1200, level_db: -6}

free:  # Stone shatters, and a fifth leaps out.
  notes: d5+a5
  seconds: 0.3
  loudness_lufs: -13
  reverb: 0.3
  instrument:
    release_seconds: 0.12
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 1500, 0.2: 7000}, decay_seconds: 0.3, level_db: 4}
      - {wave: triangle, bend_semitones: {0: -12, 0.09: 0}, decay_seconds: 0.9}

groove:  # A brassy flourish.
  notes: a4+d5 c5+f5 d5+a5 a5+d6 - -
  seconds: 0.375
  loudness_lufs: -14
  reverb: 0.25
  instrument:
    wave: saw
    cutoff_hz: {0: 2500, 0.04: 6000, 0.25: 2500}
    resonance: 1.5
    sustain: 0.3
    decay_seconds: 0.6
    release_seconds: 0.06
    layers:
      - {ratio: 0.997, pan: -0.6}
      - {ratio: 1.003, pan: 0.6}

groove_lost:  # A soft sigh.
  notes: a4 ~f4 ~d4 -
  seconds: 0.36
  loudness_lufs: -19
  reverb: 0.15
  instrument: {wave: square, cutoff_hz: {0: 1600, 0.2: 600}, attack_seconds: 0.004, release_seconds: 0.05}

won:  # A fanfare that turns D minor into D major.
  notes: |
    f4+a4+d5 . f4+a4+d5 f4+a4+d5 f4+bb4+d5 - g4+c5+e5 -
    d4+a4+d5+f#5+a5 - - - - - . .
  seconds: 2
  loudness_lufs: -12
  reverb: 0.4
  instrument:
    wave: saw
    cutoff_hz: {0: 1800, 0.05: 4500, 0.8: 2000}
    attack_seconds: 0.004
    sustain: 0.6
    release_seconds: 0.1
    vibrato_semitones: {0.2: 0, 0.5: 0.15}
    layers:
      - {ratio: 0.998, pan: -0.5}
      - {ratio: 1.002, pan: 0.5}
      - {wave: sine, ratio: 2, sustain: 0, level_db: -4}

dead:  # An organ sinks through the flat second to the tonic.
  notes: |
    d4+f4+a4 - d4+f4+g#4 - bb3+eb4+g4 - a3+c#4+e4 -
    d3+a3+d4+f4
  seconds: 2
  loudness_lufs: -12
  reverb: 0.5
  instrument:
    attack_seconds: 0.003
    decay_seconds: 2.5
    release_seconds: 0.12
    bend_semitones: {0.45: 0, 1.1: -2}
    vibrato_semitones: 0.1
    layers:
      - {wave: square, cutoff_hz: {0: 3000, 1: 600}, pan: -0.3}
      - {wave: saw, ratio: 0.501, cutoff_hz: {0: 2000, 1: 400}, level_db: -4, pan: 0.3}
