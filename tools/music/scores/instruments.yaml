# Instruments that every track can use. docs/music.md explains the fields.

# A thump, a knock and a click, so that small speakers carry the beat too.
kick:
  attack_seconds: 0.0003
  release_seconds: 0.08
  layers:
    - wave: square
      hz: 55
      bend_semitones: {0: 38, 0.012: 24, 0.035: 9, 0.07: 0}
      cutoff_hz: {0: 7000, 0.025: 1500, 0.06: 130}
      decay_seconds: 0.5
    - {wave: noise, filter: bandpass, cutoff_hz: 4000, decay_seconds: 0.06, level_db: -3}

snare:
  release_seconds: 0.15
  layers:
    - {wave: triangle, hz: 196, bend_semitones: {0: 5, 0.02: 0}, decay_seconds: 0.14, level_db: -5}
    - {wave: noise, filter: bandpass, cutoff_hz: 1700, resonance: 1.2, decay_seconds: 0.2, level_db: 4}
    - {wave: noise, filter: bandpass, cutoff_hz: 5000, decay_seconds: 0.28, pan: -0.4, level_db: -4}
    - {wave: noise, filter: bandpass, cutoff_hz: 4500, decay_seconds: 0.28, pan: 0.4, level_db: -4}

hat: {wave: noise, filter: bandpass, cutoff_hz: 9000, resonance: 2, decay_seconds: 0.08, sustain: 0.04}

cymbal:
  wave: noise
  filter: bandpass
  resonance: 1.3
  decay_seconds: 2.4
  release_seconds: 0.6
  layers:
    - {cutoff_hz: {0: 8000, 1.5: 6000}, pan: -0.7}
    - {cutoff_hz: {0: 6500, 1.5: 5000}, pan: 0.7}

tom:
  release_seconds: 0.12
  layers:
    - {wave: triangle, bend_semitones: {0: 7, 0.05: 0}, decay_seconds: 0.35}
    - {wave: noise, filter: bandpass, cutoff_hz: 1400, decay_seconds: 0.04, level_db: -8}

funk_bass:
  attack_seconds: 0.004
  release_seconds: 0.025
  layers:
    - {wave: sine, decay_seconds: 0.9, sustain: 0.6, level_db: -4}
    - {wave: saw, cutoff_hz: {0: 1900, 0.07: 750, 0.3: 380}, resonance: 2.2, sustain: 0.6}

clav:
  wave: pulse
  filter: bandpass
  cutoff_hz: {0: 900, 0.025: 2000, 0.16: 800}
  resonance: 1.6
  attack_seconds: 0.002
  decay_seconds: 0.55

# Drawbars, with two vibrato rates for the swirl of a rotating speaker.
organ:
  wave: sine
  attack_seconds: 0.012
  sustain: 0.85
  release_seconds: 0.09
  vibrato_semitones: 0.07
  layers:
    - {ratio: 1, vibrato_hz: 6.1}
    - {ratio: 2, vibrato_hz: 6.7, level_db: -3, pan: -0.6}
    - {ratio: 3, vibrato_hz: 6.1, level_db: -9, pan: 0.6}
    - {ratio: 4, vibrato_hz: 6.7, level_db: -13, pan: 0.4}
    - {ratio: 8, vibrato_hz: 6.1, level_db: -22, pan: -0.4}

choir:
  wave: saw
  cutoff_hz: {0: 600, 0.8: 1300, 2: 900}
  resonance: 1.4
  attack_seconds: 0.25
  sustain: 1
  release_seconds: 0.35
  vibrato_semitones: 0.06
  layers:
    - {ratio: 0.996, vibrato_hz: 4.3, pan: -0.8}
    - {ratio: 1.004, vibrato_hz: 5.1, pan: 0.8}

reed:
  attack_seconds: 0.005
  decay_seconds: 0.7
  sustain: 0.6
  release_seconds: 0.06
  vibrato_semitones: {0.14: 0, 0.35: 0.22}
  cutoff_hz: {0: 1600, 0.03: 3800, 0.3: 2000}
  resonance: 1.1
  layers:
    - {wave: square}
    - {wave: saw, ratio: 1.004, level_db: -8, pan: 0.4}
    - {wave: pulse, ratio: 0.5, level_db: -12, pan: -0.4}

theremin:
  attack_seconds: 0.04
  sustain: 1
  release_seconds: 0.06
  vibrato_hz: 6
  vibrato_semitones: {0.05: 0.05, 0.5: 0.35}
  layers:
    - {wave: triangle}
    - {wave: sine, ratio: 2, level_db: -13}

xylophone:
  wave: sine
  release_seconds: 0.25
  layers:
    - {decay_seconds: 0.5}
    - {ratio: 3, decay_seconds: 0.16, level_db: -6}
    - {ratio: 6.2, decay_seconds: 0.06, level_db: -13}
    - {wave: noise, filter: bandpass, cutoff_hz: 2500, decay_seconds: 0.02, level_db: -9}

harpsichord:
  decay_seconds: 0.9
  release_seconds: 0.12
  cutoff_hz: {0: 7000, 0.2: 2500}
  layers:
    - {wave: pulse, pan: -0.3}
    - {wave: saw, ratio: 2.003, level_db: -9, pan: 0.5}

# A church bell's partials, minor third included.
bell:
  wave: sine
  release_seconds: 1.5
  layers:
    - {ratio: 0.5, decay_seconds: 5, level_db: -9}
    - {ratio: 1, decay_seconds: 4.5}
    - {ratio: 1.189, decay_seconds: 3.5, level_db: -7, pan: -0.5}
    - {ratio: 2.003, decay_seconds: 3, level_db: -2, pan: 0.5}
    - {ratio: 3, decay_seconds: 1.8, level_db: -8, pan: -0.3}
    - {ratio: 4.15, decay_seconds: 1, level_db: -12, pan: 0.3}
    - {ratio: 5.43, decay_seconds: 0.5, level_db: -15}

# The alert layers' big drum. It lands just behind the kick, so that their peaks do not add.
war_drum:
  release_seconds: 0.1
  delay_seconds: 0.004
  layers:
    - {wave: triangle, bend_semitones: {0: 12, 0.025: 0}, decay_seconds: 0.2, level_db: -3}
    - {wave: sine, ratio: 1.59, decay_seconds: 0.15, level_db: -6, pan: 0.3}
    - {wave: noise, filter: bandpass, cutoff_hz: 900, decay_seconds: 0.11, level_db: 5, pan: -0.3}

tambourine:
  decay_seconds: 0.16
  release_seconds: 0.06
  layers:
    - {wave: noise, filter: bandpass, cutoff_hz: 6200, resonance: 5, level_db: 10, pan: -0.3}
    - {wave: noise, filter: bandpass, cutoff_hz: 10500, resonance: 4, level_db: 8, pan: 0.3}

clap:
  wave: noise
  filter: bandpass
  cutoff_hz: 1300
  resonance: 1.6
  decay_seconds: 0.03
  release_seconds: 0.1
  layers:
    - {pan: -0.4}
    - {delay_seconds: 0.009, pan: 0.4, level_db: -2}
    - {delay_seconds: 0.018, decay_seconds: 0.18, level_db: -3}

# This marks the first beat of every bar: a low drum on D, which every track's key has, and a splash.
downbeat:
  release_seconds: 0.2
  layers:
    - {wave: triangle, hz: 146.8, bend_semitones: {0: 5, 0.04: 0}, decay_seconds: 0.55, delay_seconds: 0.006}
    - {wave: noise, filter: bandpass, cutoff_hz: {0: 5200, 0.4: 3400}, resonance: 1.4, decay_seconds: 0.8, pan: -0.5}
    - {wave: noise, filter: bandpass, cutoff_hz: {0: 7600, 0.4: 5200}, resonance: 1.4, decay_seconds: 0.8, pan: 0.5}

# Noise that swells and climbs through the bar before a change of section.
riser:
  wave: noise
  filter: bandpass
  resonance: 2.5
  attack_seconds: 1.6
  sustain: 1
  release_seconds: 0.01
  layers:
    - {cutoff_hz: {0: 400, 1.9: 6500}, pan: -0.6}
    - {cutoff_hz: {0: 600, 1.9: 8000}, pan: 0.6}
