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

block:  # Steel on a wooden shield.
  notes: a4
  seconds: 0.18
  loudness_lufs: -14.5
  reverb: 0.12
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: 1400, resonance: 2, decay_seconds: 0.1, level_db: 6}
      - {wave: triangle, bend_semitones: {0: 4, 0.02: 0}, decay_seconds: 0.3}
      - {wave: sine, ratio: 2.76, decay_seconds: 0.25, level_db: -4}
      - {wave: sine, ratio: 5.4, decay_seconds: 0.14, level_db: -9}

parry:  # A bright ring that hangs in the air.
  notes: a6
  seconds: 0.45
  loudness_lufs: -12
  reverb: 0.35
  instrument:
    release_seconds: 0.15
    layers:
      - {wave: noise, filter: highpass, cutoff_hz: 4000, decay_seconds: 0.06}
      - {wave: sine, decay_seconds: 0.9, pan: -0.3}
      - {wave: sine, ratio: 1.335, delay_seconds: 0.04, decay_seconds: 0.9, level_db: -2, pan: 0.3}
      - {wave: sine, ratio: 2.76, decay_seconds: 0.4, level_db: -9}
      - {wave: triangle, ratio: 0.5, decay_seconds: 0.2, level_db: -5}

guard_break:  # A crack, and pieces that fall.
  notes: d6! g#5 d5? g#4?
  seconds: 0.3
  loudness_lufs: -12.5
  reverb: 0.25
  instrument:
    decay_seconds: 0.25
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 4500, 0.08: 1200}, level_db: 6}
      - {wave: square, ratio: 0.5, bend_semitones: {0: 0, 0.08: -4}, cutoff_hz: 3500, level_db: -4}
      - {wave: sine, ratio: 2.41, level_db: -5}

stagger:  # A dizzy wobble downward.
  notes: a5
  seconds: 0.4
  loudness_lufs: -16.5
  reverb: 0.15
  instrument:
    wave: triangle
    bend_semitones: {0: 0, 0.4: -7}
    vibrato_hz: 11
    vibrato_semitones: 2.5
    decay_seconds: 1.2
    release_seconds: 0.08

dodge:  # A scuff and a quick breath of air, upward.
  seconds: 0.14
  loudness_lufs: -17.5
  instrument:
    wave: noise
    filter: bandpass
    release_seconds: 0.08
    layers:
      - {cutoff_hz: 900, resonance: 2, decay_seconds: 0.06}
      - {cutoff_hz: {0: 1500, 0.14: 6500}, resonance: 3, attack_seconds: 0.03, decay_seconds: 0.4}

heal:  # A warm major arpeggio.
  notes: f5 a5 c6 f6 - -
  seconds: 0.42
  loudness_lufs: -15
  reverb: 0.4
  instrument:
    attack_seconds: 0.004
    decay_seconds: 0.7
    release_seconds: 0.2
    layers:
      - {wave: triangle, pan: -0.3}
      - {wave: sine, ratio: 1.005, level_db: -6, pan: 0.3}

shoot:  # A string's twang and a departing hiss.
  notes: d4
  seconds: 0.18
  loudness_lufs: -16
  instrument:
    layers:
      - {wave: saw, bend_semitones: {0: 14, 0.03: 0}, cutoff_hz: {0: 5000, 0.12: 700}, resonance: 3, decay_seconds: 0.3}
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 6000, 0.18: 2500}, resonance: 4, decay_seconds: 0.35, level_db: 3}

blast:  # A bang that rolls away.
  seconds: 0.6
  loudness_lufs: -12
  reverb: 0.3
  instrument:
    release_seconds: 0.15
    layers:
      - {wave: noise, cutoff_hz: {0: 5000, 0.12: 1300, 0.6: 200}, decay_seconds: 1.3, level_db: 6}
      - {wave: square, hz: 73.4, bend_semitones: {0: 14, 0.25: -7}, cutoff_hz: 700, decay_seconds: 0.6, level_db: -5}

throw:  # A heave, and a whistle that arcs.
  notes: a4
  seconds: 0.25
  loudness_lufs: -16.5
  instrument:
    decay_seconds: 0.6
    release_seconds: 0.06
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 700, 0.1: 2000, 0.25: 1100}, resonance: 3, level_db: 10}
      - {wave: sine, bend_semitones: {0: -5, 0.12: 12, 0.25: 8}, level_db: -5}

teleport:  # A shimmer that dives and shoots up.
  notes: d5
  seconds: 0.3
  loudness_lufs: -15.5
  reverb: 0.35
  instrument:
    bend_semitones: {0: 12, 0.07: -3, 0.3: 26}
    vibrato_hz: 38
    vibrato_semitones: 2
    decay_seconds: 1
    layers:
      - {wave: sine, pan: -0.5}
      - {wave: triangle, ratio: 1.5, level_db: -4, pan: 0.5}

summon:  # A diminished chord that swells from below.
  notes: d4+f4+g#4
  seconds: 0.45
  loudness_lufs: -15.5
  reverb: 0.45
  instrument:
    release_seconds: 0.1
    layers:
      - {wave: saw, bend_semitones: {0: -5, 0.3: 0}, cutoff_hz: {0: 700, 0.4: 2600}, resonance: 4, vibrato_hz: 9, vibrato_semitones: 0.4, sustain: 1}
      - {wave: sine, ratio: 4, decay_seconds: 0.4, level_db: -3}

horn:  # A war horn's rising fifth.
  notes: d4 a4 - -
  seconds: 0.75
  loudness_lufs: -13.5
  reverb: 0.4
  instrument:
    wave: saw
    bend_semitones: {0: -1.5, 0.05: 0}
    cutoff_hz: {0: 1100, 0.07: 2400, 0.6: 1400}
    resonance: 1.8
    vibrato_semitones: {0.2: 0, 0.5: 0.25}
    attack_seconds: 0.006
    sustain: 0.8
    release_seconds: 0.08
    layers:
      - {pan: -0.2}
      - {ratio: 0.501, level_db: -6, pan: 0.2}

roar:  # A throat full of gravel.
  notes: d3+g#2
  seconds: 0.7
  loudness_lufs: -12.5
  reverb: 0.35
  instrument:
    attack_seconds: 0.004
    decay_seconds: 2.5
    release_seconds: 0.15
    layers:
      - wave: saw
        bend_semitones: {0: -2, 0.15: 4, 0.7: -5}
        vibrato_hz: 33
        vibrato_semitones: 3
        cutoff_hz: {0: 900, 0.15: 1700, 0.7: 500}
        resonance: 4
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 800, 0.15: 1500, 0.7: 500}, resonance: 2, level_db: 8}

suspicious:  # A questioning hum, softer than the alert.
  notes: f4 ~c5
  seconds: 0.24
  loudness_lufs: -18.5
  reverb: 0.12
  instrument: {wave: pulse, cutoff_hz: 1700, attack_seconds: 0.004, decay_seconds: 0.5, sustain: 0.5}

heavy_strike:  # The strike an octave down, with a crunch.
  notes: d5
  seconds: 0.32
  loudness_lufs: -12
  reverb: 0.25
  instrument:
    layers:
      - {wave: noise, cutoff_hz: {0: 5000, 0.15: 600}, resonance: 2, decay_seconds: 0.45, level_db: 3}
      - {wave: square, hz: 147, bend_semitones: {0: 12, 0.08: -7}, cutoff_hz: 1800, decay_seconds: 0.4, level_db: -2}
      - {wave: sine, ratio: 2, decay_seconds: 0.5, level_db: -8}
      - {wave: sine, ratio: 3.01, decay_seconds: 0.35, level_db: -10}

pop:  # A bubble bursts.
  notes: d5
  seconds: 0.1
  loudness_lufs: -17
  reverb: 0.1
  instrument:
    layers:
      - {wave: sine, bend_semitones: {0: -5, 0.05: 17}, decay_seconds: 0.2}
      - {wave: noise, filter: bandpass, cutoff_hz: 3000, decay_seconds: 0.02, level_db: -3}

coin:  # Two coins clink together.
  notes: a6 f7? a6? -
  seconds: 0.13
  loudness_lufs: -18
  reverb: 0.12
  instrument:
    wave: sine
    release_seconds: 0.1
    layers:
      - {decay_seconds: 0.22}
      - {ratio: 1.73, decay_seconds: 0.16, level_db: -4, pan: 0.3}
      - {ratio: 2.33, decay_seconds: 0.1, level_db: -6, pan: -0.3}
      - {wave: noise, filter: highpass, cutoff_hz: 6000, decay_seconds: 0.015, level_db: -4}

buy:  # A purse lands on the counter, and the shop's chime answers.
  notes: f6
  seconds: 0.35
  loudness_lufs: -14.5
  reverb: 0.2
  instrument:
    wave: sine
    layers:
      - {wave: triangle, ratio: 0.25, bend_semitones: {0: 5, 0.03: 0}, decay_seconds: 0.14}
      - {wave: noise, filter: bandpass, cutoff_hz: 5500, resonance: 3, decay_seconds: 0.2, level_db: 8}
      - {delay_seconds: 0.11, decay_seconds: 0.6, level_db: -3, pan: -0.3}
      - {ratio: 1.26, delay_seconds: 0.11, decay_seconds: 0.6, level_db: -5, pan: 0.3}
      - {ratio: 3, delay_seconds: 0.11, decay_seconds: 0.4, level_db: -10}

cannot_afford:  # The shopkeeper's "uh-uh".
  notes: f3 - . d3 - -
  seconds: 0.3
  loudness_lufs: -17
  instrument:
    wave: pulse
    filter: bandpass
    cutoff_hz: {0: 1100, 0.12: 650}
    resonance: 2.5
    attack_seconds: 0.003
    sustain: 0.7

level_up:  # A run up two octaves to a shining chord.
  notes: f4! a4! c5! f5! a5! c6! f5+a5+c6+f6 - - - - - - -
  seconds: 0.8
  loudness_lufs: -12.5
  reverb: 0.35
  instrument:
    decay_seconds: 1.2
    release_seconds: 0.12
    vibrato_hz: 7
    vibrato_semitones: {0.1: 0, 0.3: 0.2}
    layers:
      - {wave: square, cutoff_hz: 4500, pan: -0.3}
      - {wave: sine, ratio: 2.004, level_db: -5, pan: 0.3}

trap:  # A catch clicks, and spikes scrape out.
  seconds: 0.2
  loudness_lufs: -15
  reverb: 0.12
  instrument:
    layers:
      - {wave: square, hz: 587, bend_semitones: {0: 0, 0.02: -12}, decay_seconds: 0.05}
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 2000, 0.08: 7500}, resonance: 7, delay_seconds: 0.025, decay_seconds: 0.35, level_db: 14}
      - {wave: saw, hz: 415, vibrato_hz: 55, vibrato_semitones: 3, cutoff_hz: 2500, delay_seconds: 0.06, decay_seconds: 0.25, level_db: -8}

fuse:  # A sputtering hiss that ends before the next beat.
  notes: x! x? x x? x? x x? x?
  seconds: 0.3
  loudness_lufs: -19
  instrument:
    wave: noise
    filter: bandpass
    layers:
      - {cutoff_hz: 7500, resonance: 1.5, sustain: 1, release_seconds: 0.02}
      - {cutoff_hz: 3200, resonance: 2, decay_seconds: 0.02, level_db: 8}

bell:  # One stroke, with the minor third of a church bell.
  notes: d5
  seconds: 0.7
  loudness_lufs: -13.5
  reverb: 0.3
  instrument:
    wave: sine
    release_seconds: 0.3
    layers:
      - {ratio: 0.5, decay_seconds: 2, level_db: -8}
      - {decay_seconds: 1.8}
      - {ratio: 1.189, decay_seconds: 1.5, level_db: -5, pan: -0.4}
      - {ratio: 2.005, decay_seconds: 1.3, level_db: -2, pan: 0.4}
      - {ratio: 3, decay_seconds: 0.8, level_db: -7}
      - {ratio: 4.15, decay_seconds: 0.5, level_db: -9}
      - {wave: noise, filter: bandpass, cutoff_hz: 3000, decay_seconds: 0.03}

equip:  # A strap pulled tight, and a buckle that snaps.
  seconds: 0.15
  loudness_lufs: -16.5
  reverb: 0.1
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 700, 0.1: 1800}, resonance: 2, decay_seconds: 0.35, level_db: 10}
      - {wave: square, hz: 440, cutoff_hz: 3000, delay_seconds: 0.11, decay_seconds: 0.07, level_db: -3}
      - {wave: sine, hz: 2349, delay_seconds: 0.11, decay_seconds: 0.18, level_db: -5}
      - {wave: sine, hz: 3900, delay_seconds: 0.11, decay_seconds: 0.1, level_db: -8}

stairs:  # Footsteps that go down and away.
  notes: d5! a4 f4 d4? a3?
  seconds: 0.6
  loudness_lufs: -15.5
  reverb: 0.5
  instrument:
    layers:
      - {wave: triangle, bend_semitones: {0: 3, 0.02: 0}, decay_seconds: 0.22}
      - {wave: noise, filter: bandpass, cutoff_hz: 1000, resonance: 1.5, decay_seconds: 0.08, level_db: 5}

menu_move:  # A soft tick.
  notes: a5
  seconds: 0.04
  loudness_lufs: -23
  instrument: {wave: triangle, bend_semitones: {0: 5, 0.006: 0}, decay_seconds: 0.09}

menu_choose:  # The tick, answered by an open fifth.
  notes: a5 d5+a5+d6 - -
  seconds: 0.16
  loudness_lufs: -18
  reverb: 0.15
  instrument: {wave: triangle, decay_seconds: 0.35, release_seconds: 0.08}

# Wind-ups. Each answer has a tune of its own, and all end before the next beat.

warning:  # Over every wind-up that no guard stops: a high tritone, twice.
  notes: d7+g#7 . d7+g#7 .
  seconds: 0.24
  loudness_lufs: -17
  instrument: {wave: triangle, sustain: 0.8, release_seconds: 0.012}

windup_bite:  # Teeth that chatter.
  notes: x! x x x x x!
  seconds: 0.27
  loudness_lufs: -17
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: 2300, resonance: 6, decay_seconds: 0.05, level_db: 10}
      - {wave: square, hz: 196, cutoff_hz: 900, decay_seconds: 0.07, level_db: -6}

windup_blade:  # Steel drawn across steel.
  seconds: 0.2
  loudness_lufs: -17
  reverb: 0.1
  instrument:
    sustain: 0.7
    decay_seconds: 0.3
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 4200, 0.2: 9500}, resonance: 9, level_db: 10}
      - {wave: sine, hz: 4699, bend_semitones: {0: -2, 0.2: 2}, level_db: -10}

windup_lunge:  # A stamp, and a whistle that darts upward.
  notes: d5
  seconds: 0.16
  loudness_lufs: -16
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: 700, decay_seconds: 0.06, level_db: 6}
      - {wave: triangle, bend_semitones: {0: -3, 0.04: 0, 0.16: 19}, sustain: 0.8, level_db: -4}

windup_sweep:  # Air that swings there and back.
  notes: x! x
  seconds: 0.34
  loudness_lufs: -16
  instrument:
    wave: noise
    filter: bandpass
    cutoff_hz: {0: 1900, 0.08: 600, 0.17: 1900}
    resonance: 4
    sustain: 0.5
    decay_seconds: 0.3

windup_heavy:  # A long heave, from the belly.
  notes: d3
  seconds: 0.36
  loudness_lufs: -15
  instrument:
    wave: saw
    bend_semitones: {0: -5, 0.36: 2}
    cutoff_hz: {0: 420, 0.36: 800}
    resonance: 5
    sustain: 1

windup_grab:  # Stone that grinds open.
  seconds: 0.34
  loudness_lufs: -16
  instrument:
    wave: saw
    hz: 27
    bend_semitones: {0: 7, 0.34: -4}
    filter: bandpass
    cutoff_hz: {0: 1500, 0.34: 900}
    resonance: 5
    sustain: 1

windup_slam:  # Three drums, each higher.
  notes: d3 f3 a3!
  seconds: 0.33
  loudness_lufs: -14.5
  instrument:
    layers:
      - {wave: triangle, bend_semitones: {0: 12, 0.04: 0}, decay_seconds: 0.25}
      - {wave: noise, cutoff_hz: 1100, decay_seconds: 0.08, level_db: 2}

windup_charge:  # Hooves that gather speed.
  notes: a4 . . d4 . a4 d4 a4 d4! a4!
  seconds: 0.36
  loudness_lufs: -15.5
  instrument:
    decay_seconds: 0.08
    layers:
      - {wave: square, bend_semitones: {0: 7, 0.015: 0}, cutoff_hz: 1600}
      - {wave: noise, filter: bandpass, cutoff_hz: 900, resonance: 3, level_db: 4}

windup_bow:  # A string creaks as it is drawn.
  seconds: 0.28
  loudness_lufs: -17
  instrument:
    wave: saw
    hz: 55
    bend_semitones: {0: 0, 0.28: 19}
    filter: bandpass
    cutoff_hz: {0: 2600, 0.28: 3600}
    resonance: 10
    sustain: 1
    layers:
      - {}
      - {wave: noise, sustain: 0, decay_seconds: 0.04, level_db: 0}

windup_volley:  # Three strings, plucked in turn.
  notes: d5 a5 d6
  seconds: 0.3
  loudness_lufs: -16.5
  instrument: {wave: saw, cutoff_hz: {0: 6000, 0.08: 1200}, resonance: 2, decay_seconds: 0.2}

windup_fire:  # A fire that roars low, and crackles.
  seconds: 0.32
  loudness_lufs: -16
  instrument:
    wave: noise
    layers:
      - {cutoff_hz: {0: 260, 0.32: 700}, resonance: 1.5, sustain: 1, level_db: 8}
      - {filter: highpass, cutoff_hz: 5000, decay_seconds: 0.05}
      - {filter: highpass, cutoff_hz: 5000, delay_seconds: 0.13, decay_seconds: 0.05}
      - {filter: highpass, cutoff_hz: 5000, delay_seconds: 0.2, decay_seconds: 0.05}

windup_cannon:  # A ball rolls home, and a breech shuts.
  notes: d4 . . . a3!
  seconds: 0.25
  loudness_lufs: -15.5
  instrument:
    decay_seconds: 0.13
    layers:
      - {wave: square, cutoff_hz: 1200}
      - {wave: sine, ratio: 5.4, level_db: -3}

windup_spit:  # A gurgle in the throat.
  notes: a4
  seconds: 0.24
  loudness_lufs: -16.5
  instrument: {wave: sine, bend_semitones: {0: 0, 0.24: 7}, vibrato_hz: 26, vibrato_semitones: 6, sustain: 1}

windup_lob:  # The whistle of something about to fall.
  notes: a6
  seconds: 0.38
  loudness_lufs: -17.5
  instrument: {wave: sine, bend_semitones: {0: 0, 0.38: -10}, sustain: 1}

windup_hex:  # A chord that shivers underfoot.
  notes: d5+eb5+a5
  seconds: 0.36
  loudness_lufs: -16.5
  reverb: 0.2
  instrument: {wave: triangle, vibrato_hz: 13, vibrato_semitones: 0.7, sustain: 1}

windup_leap:  # A spring let go.
  notes: d4
  seconds: 0.34
  loudness_lufs: -15.5
  instrument:
    wave: triangle
    bend_semitones: {0: -7, 0.07: 0, 0.34: 7}
    vibrato_hz: 17
    vibrato_semitones: {0: 4, 0.34: 1}
    decay_seconds: 1.1

windup_outward:  # Handbells that climb, as the ring will spread.
  notes: d5 a5 d6 a6
  seconds: 0.3
  loudness_lufs: -15.5
  reverb: 0.2
  instrument: &handbell
    wave: sine
    release_seconds: 0.12
    layers:
      - {decay_seconds: 0.5}
      - {ratio: 2.76, decay_seconds: 0.2, level_db: -10}

windup_inward:  # The same bells falling, as it will close in.
  notes: a6 d6 a5 d5
  seconds: 0.3
  loudness_lufs: -15.5
  reverb: 0.2
  instrument: *handbell

windup_chequer:  # Tick, tock, tick, tock.
  notes: f6 f5 f6 f5
  seconds: 0.38
  loudness_lufs: -16
  instrument: {wave: square, cutoff_hz: 3500, decay_seconds: 0.09}

windup_hush:  # "Shh": stand still.
  seconds: 0.38
  loudness_lufs: -17
  instrument: {wave: noise, filter: bandpass, cutoff_hz: 5200, resonance: 1.6, attack_seconds: 0.015, sustain: 1}

windup_beam:  # A whine that tightens.
  notes: d6
  seconds: 0.38
  loudness_lufs: -18
  instrument:
    wave: pulse
    bend_semitones: {0: -7, 0.38: 7}
    cutoff_hz: 6000
    sustain: 1
    layers: [{pan: -0.3}, {ratio: 1.02, pan: 0.3}]

windup_doom:  # A low gong that makes you wait.
  notes: d3+g#3
  seconds: 0.4
  loudness_lufs: -14
  reverb: 0.3
  instrument:
    wave: sine
    decay_seconds: 1.4
    layers: [{}, {ratio: 2.32, level_db: -2}, {ratio: 4.25, level_db: -6}, {ratio: 6.6, level_db: -12}]

# Blows, and what they fall on.

stab:  # A short hiss, straight ahead.
  seconds: 0.11
  loudness_lufs: -14
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 3000, 0.08: 8000}, resonance: 4, decay_seconds: 0.2, level_db: 8}
      - {wave: triangle, hz: 1175, bend_semitones: {0: 7, 0.03: 0}, decay_seconds: 0.18, level_db: -4}

whip:  # A crack.
  seconds: 0.1
  loudness_lufs: -15
  reverb: 0.25
  instrument:
    layers:
      - {wave: noise, filter: highpass, cutoff_hz: 2200, decay_seconds: 0.16}
      - {wave: saw, hz: 1760, bend_semitones: {0: 12, 0.03: -14}, decay_seconds: 0.14, level_db: -4}

bite:  # Jaws that snap shut.
  notes: x x!
  seconds: 0.09
  loudness_lufs: -17
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 3200, 0.04: 1100}, resonance: 4, decay_seconds: 0.09, level_db: 10}
      - {wave: square, hz: 330, bend_semitones: {0: 0, 0.04: -12}, decay_seconds: 0.08, level_db: -6}

slam:  # A great weight comes down.
  seconds: 0.35
  loudness_lufs: -13
  reverb: 0.25
  instrument:
    layers:
      - {wave: square, hz: 98, bend_semitones: {0: 17, 0.07: 0, 0.3: -7}, cutoff_hz: 900, decay_seconds: 0.5}
      - {wave: noise, cutoff_hz: {0: 2400, 0.2: 300}, decay_seconds: 0.5, level_db: 5}

flames:  # A gust of fire.
  seconds: 0.35
  loudness_lufs: -15
  instrument:
    wave: noise
    release_seconds: 0.1
    layers:
      - {cutoff_hz: {0: 900, 0.06: 3200, 0.35: 500}, resonance: 1.5, decay_seconds: 0.9}
      - {filter: highpass, cutoff_hz: 6000, decay_seconds: 0.2, level_db: -10}

beam:  # A hot buzz.
  notes: d4
  seconds: 0.28
  loudness_lufs: -15.5
  instrument:
    wave: saw
    bend_semitones: {0: 24, 0.04: 0}
    cutoff_hz: {0: 7000, 0.28: 1500}
    resonance: 4
    decay_seconds: 0.9
    layers: [{pan: -0.3}, {ratio: 1.02, pan: 0.3}]

puff:  # A breath of spores or steam.
  seconds: 0.22
  loudness_lufs: -17
  instrument: {wave: noise, filter: bandpass, cutoff_hz: {0: 700, 0.2: 2600}, resonance: 1.5, decay_seconds: 0.45}

thud:  # Flesh, or a shot that ends.
  seconds: 0.1
  loudness_lufs: -18
  instrument:
    layers:
      - {wave: triangle, hz: 220, bend_semitones: {0: 9, 0.06: -7}, decay_seconds: 0.22}
      - {wave: noise, cutoff_hz: 1500, decay_seconds: 0.08}

splat:  # Something wet.
  seconds: 0.14
  loudness_lufs: -17
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 2600, 0.1: 450}, resonance: 9, decay_seconds: 0.3, level_db: 12}
      - {wave: sine, hz: 440, bend_semitones: {0: 9, 0.08: -12}, decay_seconds: 0.2, level_db: -4}

splat_2:  # Something wet again, lower and looser.
  seconds: 0.16
  loudness_lufs: -17
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 1900, 0.05: 2300, 0.13: 380}, resonance: 9, decay_seconds: 0.3, level_db: 12}
      - {wave: sine, hz: 349, bend_semitones: {0: 12, 0.1: -10}, decay_seconds: 0.2, level_db: -4}

rattle_2:  # The same bones, falling another way.
  notes: c6! g5 d6 a5? f5?
  seconds: 0.18
  loudness_lufs: -17.5
  instrument:
    decay_seconds: 0.07
    layers:
      - {wave: triangle}
      - {wave: noise, filter: bandpass, cutoff_hz: 2100, resonance: 3, level_db: 3}

rattle:  # Dry bones, or a pot in pieces.
  notes: a5! d6 f5 c6? g5?
  seconds: 0.18
  loudness_lufs: -17.5
  instrument:
    decay_seconds: 0.07
    layers:
      - {wave: triangle}
      - {wave: noise, filter: bandpass, cutoff_hz: 2400, resonance: 3, level_db: 3}

clank:  # Stone or iron.
  notes: f4
  seconds: 0.16
  loudness_lufs: -17.5
  instrument:
    wave: sine
    decay_seconds: 0.25
    layers:
      - {wave: square, cutoff_hz: 1400, decay_seconds: 0.12}
      - {ratio: 3.37}
      - {ratio: 6.1, level_db: -5}

wail:  # A spirit, touched.
  notes: a5
  seconds: 0.26
  loudness_lufs: -18.5
  reverb: 0.4
  instrument:
    wave: sine
    bend_semitones: {0: 3, 0.26: -6}
    vibrato_hz: 9
    vibrato_semitones: 0.8
    decay_seconds: 0.8
    layers: [{pan: -0.4}, {ratio: 1.414, level_db: -6, pan: 0.4}]

# Small moments.

step:  # A soft shoe on stone.
  seconds: 0.05
  loudness_lufs: -26
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: 1300, resonance: 1.5, decay_seconds: 0.06, level_db: 6}
      - {wave: triangle, hz: 220, bend_semitones: {0: 5, 0.02: 0}, decay_seconds: 0.06, level_db: -6}

skid:  # Heels dragged over grit.
  seconds: 0.16
  loudness_lufs: -21
  instrument: {wave: noise, filter: bandpass, cutoff_hz: {0: 2200, 0.16: 800}, resonance: 2, decay_seconds: 0.4}

guard:  # A shield comes up.
  notes: d5
  seconds: 0.07
  loudness_lufs: -22
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 900, 0.05: 2400}, resonance: 3, decay_seconds: 0.1, level_db: 8}
      - {wave: sine, ratio: 2.76, delay_seconds: 0.03, decay_seconds: 0.12, level_db: -6}

raise:  # The hero's weapon is lifted, and gleams.
  notes: d5 a5 d6!
  seconds: 0.14
  loudness_lufs: -18
  reverb: 0.2
  instrument: {wave: pulse, cutoff_hz: 3800, decay_seconds: 0.3, release_seconds: 0.08}

drink:  # Three gulps.
  notes: d4 f4 a4
  seconds: 0.3
  loudness_lufs: -17
  instrument: {wave: sine, bend_semitones: {0: -4, 0.07: 9}, decay_seconds: 0.22}

chest:  # A lid, and the gleam beneath it.
  notes: a5
  seconds: 0.35
  loudness_lufs: -15.5
  reverb: 0.3
  instrument:
    wave: sine
    layers:
      - {wave: triangle, hz: 196, bend_semitones: {0: 5, 0.03: 0}, decay_seconds: 0.16}
      - {wave: noise, filter: bandpass, cutoff_hz: 1500, resonance: 3, decay_seconds: 0.08, level_db: 5}
      - {delay_seconds: 0.09, decay_seconds: 0.5, level_db: -6}
      - {ratio: 1.335, delay_seconds: 0.15, decay_seconds: 0.5, level_db: -6}
      - {ratio: 2, delay_seconds: 0.21, decay_seconds: 0.6, level_db: -7}

give_up:  # The questioning hum, turned over.
  notes: c5 ~f4
  seconds: 0.26
  loudness_lufs: -21
  instrument: {wave: pulse, cutoff_hz: 1200, attack_seconds: 0.004, decay_seconds: 0.5, sustain: 0.4}

taunt:  # A playground jeer.
  notes: a4 f4 a4 f4
  seconds: 0.42
  loudness_lufs: -18
  instrument: {wave: saw, filter: bandpass, cutoff_hz: {0: 900, 0.08: 1900}, resonance: 4, decay_seconds: 0.35}

cast:  # A muttered spell.
  notes: d5 g#5 f5 b5 g#5 d6
  seconds: 0.36
  loudness_lufs: -18
  reverb: 0.4
  instrument: {wave: triangle, vibrato_hz: 20, vibrato_semitones: 0.6, decay_seconds: 0.3}

duck:  # Down a hole.
  notes: a5
  seconds: 0.13
  loudness_lufs: -20
  instrument: {wave: sine, bend_semitones: {0: 0, 0.13: -19}, decay_seconds: 0.5}

emerge:  # And out again.
  notes: d4
  seconds: 0.13
  loudness_lufs: -20
  instrument: {wave: sine, bend_semitones: {0: 0, 0.13: 19}, decay_seconds: 0.5}

blip:  # Stands in for a sound that nobody has chosen.
  notes: d6
  seconds: 0.07
  loudness_lufs: -21
  instrument: {wave: square, cutoff_hz: 3000, decay_seconds: 0.2}

chorus_coming:  # A run that climbs toward the chorus.
  notes: d4 f4 a4 d5 f5 a5 c6 d6
  seconds: 0.9
  loudness_lufs: -16
  reverb: 0.3
  instrument: {wave: saw, cutoff_hz: {0: 4200, 0.1: 2000}, resonance: 2, decay_seconds: 0.35}

break_coming:  # A lullaby's three falling notes.
  notes: a5 f5 d5 -
  seconds: 0.9
  loudness_lufs: -17
  reverb: 0.45
  instrument: {wave: triangle, vibrato_hz: 5, vibrato_semitones: 0.15, decay_seconds: 0.9, release_seconds: 0.15}

verse_coming:  # Two plain notes, back to the key's own.
  notes: a4 d5 -
  seconds: 0.5
  loudness_lufs: -17
  reverb: 0.25
  instrument: {wave: pulse, cutoff_hz: 2600, decay_seconds: 0.5}

tick_tock:  # A wooden metronome.
  notes: a5 . d5 . a5 . d5 .
  seconds: 0.9
  loudness_lufs: -15
  reverb: 0.3
  instrument:
    layers:
      - {wave: sine, decay_seconds: 0.12}
      - {wave: sine, ratio: 2.76, decay_seconds: 0.06, level_db: -4}
      - {wave: noise, filter: bandpass, cutoff_hz: 2400, resonance: 3, decay_seconds: 0.03}

tock:  # One stroke of it, for a step.
  notes: d5
  seconds: 0.1
  loudness_lufs: -19
  instrument:
    layers:
      - {wave: sine, decay_seconds: 0.14}
      - {wave: sine, ratio: 2.76, decay_seconds: 0.07, level_db: -4}
      - {wave: noise, filter: bandpass, cutoff_hz: 2400, resonance: 3, decay_seconds: 0.03}

times_up:  # A clock strikes a tritone.
  notes: d4+g#4
  seconds: 1.2
  loudness_lufs: -12.5
  reverb: 0.45
  instrument:
    wave: sine
    release_seconds: 0.4
    layers:
      - {decay_seconds: 2.4}
      - {ratio: 2.4, decay_seconds: 1.6, level_db: -4}
      - {ratio: 4.1, decay_seconds: 0.9, level_db: -8}
      - {wave: noise, cutoff_hz: 3000, decay_seconds: 0.06}

windup_ratchet:  # A spring is wound tight.
  notes: d5 e5 f5 g5 a5 bb5
  seconds: 0.33
  loudness_lufs: -16
  instrument:
    layers:
      - {wave: square, decay_seconds: 0.06, level_db: -4}
      - {wave: noise, filter: bandpass, cutoff_hz: 3200, resonance: 3, decay_seconds: 0.04}

speak:  # A few soft syllables.
  notes: d5 a4 e5 d5
  seconds: 0.3
  loudness_lufs: -22
  instrument: {wave: triangle, bend_semitones: {0: -2, 0.02: 0}, decay_seconds: 0.12}

spring:  # The spring flies out.
  notes: d5
  seconds: 0.45
  loudness_lufs: -15
  reverb: 0.2
  instrument: {wave: triangle, bend_semitones: {0: -7, 0.1: 5, 0.45: 9}, vibrato_hz: 22, vibrato_semitones: 3, decay_seconds: 0.7}

prize:  # A bright cadence in D major.
  notes: a5 d6 f#6 a5+d6+a6 - -
  seconds: 0.6
  loudness_lufs: -14
  reverb: 0.35
  instrument: {wave: triangle, decay_seconds: 0.9, release_seconds: 0.1}

windup_vine:  # Dry wood knocks twice, and leaves rustle.
  notes: a4 a4 d5?
  seconds: 0.3
  loudness_lufs: -17
  instrument:
    decay_seconds: 0.06
    layers:
      - {wave: sine, bend_semitones: {0: 7, 0.02: 0}}
      - {wave: noise, filter: highpass, cutoff_hz: 7000, delay_seconds: 0.04, decay_seconds: 0.12, level_db: -6}

sizzle:  # Acid that spits and fizzes.
  notes: d6 a6 f6 d7?
  seconds: 0.28
  loudness_lufs: -16.5
  instrument:
    layers:
      - {wave: noise, filter: highpass, cutoff_hz: {0: 3000, 0.25: 7000}, resonance: 2, decay_seconds: 0.5}
      - {wave: sine, bend_semitones: {0: -9, 0.05: 5}, decay_seconds: 0.09, level_db: -3}

bristle:  # Thorns that spring out of wood.
  notes: d5 a5 d6!
  seconds: 0.16
  loudness_lufs: -16.5
  instrument:
    decay_seconds: 0.1
    layers:
      - {wave: saw, bend_semitones: {0: -7, 0.03: 2}, cutoff_hz: 3200, level_db: -4}
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 1500, 0.05: 5200}, resonance: 4, level_db: 4}

flare:  # A fire that catches with a thump, and roars.
  seconds: 0.38
  loudness_lufs: -15
  instrument:
    release_seconds: 0.12
    layers:
      - {wave: noise, cutoff_hz: {0: 4200, 0.1: 1500, 0.38: 600}, resonance: 3, decay_seconds: 1}
      - {wave: saw, hz: 147, bend_semitones: {0: 12, 0.12: 0}, vibrato_hz: 30, vibrato_semitones: 1, cutoff_hz: 1400, decay_seconds: 0.6, level_db: -6}

lever:  # A ratchet, and the clunk at the end of its throw.
  notes: a4? d5? a5
  seconds: 0.12
  loudness_lufs: -15
  reverb: 0.15
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: 2600, resonance: 5, decay_seconds: 0.05, level_db: 8}
      - {wave: square, ratio: 0.5, cutoff_hz: 1500, decay_seconds: 0.12}
      - {wave: sine, ratio: 2.76, decay_seconds: 0.15, level_db: -8}

plate:  # Stone settles, and a catch clicks.
  seconds: 0.14
  loudness_lufs: -17
  instrument:
    layers:
      - {wave: triangle, hz: 440, bend_semitones: {0: 0, 0.06: -7}, decay_seconds: 0.25}
      - {wave: noise, filter: bandpass, cutoff_hz: 3200, resonance: 5, delay_seconds: 0.06, decay_seconds: 0.04, level_db: 8}

signal:  # A spark runs along a wire.
  notes: d6 f6 a6 d7
  seconds: 0.16
  loudness_lufs: -21
  reverb: 0.3
  instrument: {wave: triangle, vibrato_hz: 60, vibrato_semitones: 0.7, decay_seconds: 0.12}

gate_open:  # A chain runs out, link by link, and climbs.
  notes: d4 f4 g4 a4 c5 d5
  seconds: 0.33
  loudness_lufs: -15.5
  reverb: 0.3
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: 1700, resonance: 4, decay_seconds: 0.07, level_db: 6}
      - {wave: square, cutoff_hz: 1300, decay_seconds: 0.1, level_db: -3}
      - {wave: sine, ratio: 3.37, decay_seconds: 0.14, level_db: -6}

gate_shut:  # Iron bars slam home.
  notes: d4
  seconds: 0.3
  loudness_lufs: -14.5
  reverb: 0.35
  instrument:
    wave: sine
    decay_seconds: 0.5
    layers:
      - {wave: noise, cutoff_hz: {0: 4200, 0.15: 700}, decay_seconds: 0.2, level_db: 4}
      - {wave: square, cutoff_hz: 1100, bend_semitones: {0: 5, 0.03: 0}, decay_seconds: 0.25}
      - {ratio: 2.76, level_db: -3}
      - {ratio: 5.4, level_db: -7}

warp:  # A chord is drawn up on one side, and set down on the other.
  notes: d5+a5
  seconds: 0.16
  loudness_lufs: -15.5
  reverb: 0.4
  instrument:
    vibrato_hz: 22
    vibrato_semitones: 0.5
    decay_seconds: 0.5
    layers:
      - {wave: triangle, bend_semitones: {0: -5, 0.14: 12}, pan: -0.5}
      - {wave: sine, bend_semitones: {0: 19, 0.08: 12}, delay_seconds: 0.13, pan: 0.5}

conveyor:  # Rollers turn once.
  notes: a4 a4? d5? a4?
  seconds: 0.16
  loudness_lufs: -22
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: 1200, resonance: 4, decay_seconds: 0.06, level_db: 6}
      - {wave: saw, ratio: 0.5, cutoff_hz: 900, decay_seconds: 0.1, level_db: -4}

block_push:  # Stone grinds over stone.
  seconds: 0.22
  loudness_lufs: -17
  instrument:
    filter: bandpass
    decay_seconds: 0.7
    layers:
      - {wave: noise, cutoff_hz: {0: 1100, 0.22: 550}, resonance: 3, level_db: 4}
      - {wave: saw, hz: 55, vibrato_hz: 31, vibrato_semitones: 3, cutoff_hz: 700, resonance: 4, level_db: 4}

block_sink:  # A short fall, and a boom from below.
  seconds: 0.3
  loudness_lufs: -14.5
  reverb: 0.4
  instrument:
    layers:
      - {wave: triangle, hz: 587, bend_semitones: {0: 0, 0.14: -12}, decay_seconds: 0.3, level_db: -4}
      - {wave: noise, cutoff_hz: {0: 2400, 0.2: 400}, resonance: 2, delay_seconds: 0.12, decay_seconds: 0.45, level_db: 6}
      - {wave: triangle, hz: 147, delay_seconds: 0.12, decay_seconds: 0.4}

splash:  # A boot goes into water.
  seconds: 0.22
  loudness_lufs: -16
  reverb: 0.3
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 900, 0.04: 3400, 0.22: 1500}, resonance: 2, decay_seconds: 0.4, level_db: 8}
      - {wave: sine, hz: 587, bend_semitones: {0: -7, 0.07: 9}, delay_seconds: 0.04, decay_seconds: 0.14, level_db: -4}

wade:  # A leg drags through it.
  seconds: 0.2
  loudness_lufs: -19
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 1500, 0.2: 600}, resonance: 5, decay_seconds: 0.45, level_db: 10}
      - {wave: sine, hz: 349, bend_semitones: {0: -3, 0.1: 7}, decay_seconds: 0.2, level_db: -6}

slide:  # A skate sings.
  notes: a6
  seconds: 0.22
  loudness_lufs: -20
  reverb: 0.3
  instrument:
    layers:
      - {wave: noise, filter: bandpass, cutoff_hz: {0: 5200, 0.22: 3600}, resonance: 6, decay_seconds: 0.5, level_db: 8}
      - {wave: sine, bend_semitones: {0: -2, 0.1: 0}, decay_seconds: 0.35, level_db: -6}

hollow:  # Two knocks on a wall with nothing behind it.
  notes: a4 d5
  seconds: 0.2
  loudness_lufs: -16
  reverb: 0.5
  instrument:
    layers:
      - {wave: sine, decay_seconds: 0.16}
      - {wave: noise, filter: bandpass, cutoff_hz: 900, resonance: 8, decay_seconds: 0.08, level_db: 8}

crack:  # A slab splits underfoot.
  notes: d6 a5? d6?
  seconds: 0.13
  loudness_lufs: -19
  instrument: {wave: noise, filter: bandpass, cutoff_hz: 2300, resonance: 4, decay_seconds: 0.05}

rubble:  # Masonry gives way, and the stones roll after it.
  notes: d4 a3? f4? d4?
  seconds: 0.4
  loudness_lufs: -14.5
  reverb: 0.4
  instrument:
    layers:
      - {wave: noise, cutoff_hz: {0: 3200, 0.1: 800}, resonance: 2, decay_seconds: 0.25, level_db: 8}
      - {wave: triangle, bend_semitones: {0: 4, 0.05: -3}, decay_seconds: 0.2, level_db: -3}

floor_gone:  # A pane goes out.
  notes: a5 d5
  seconds: 0.16
  loudness_lufs: -20
  reverb: 0.3
  instrument: {wave: triangle, decay_seconds: 0.2}

floor_back:  # It lights up again.
  notes: d5 a5
  seconds: 0.16
  loudness_lufs: -20
  reverb: 0.3
  instrument: {wave: triangle, decay_seconds: 0.2}

fall:  # A whistle down, cut short.
  notes: d6
  seconds: 0.26
  loudness_lufs: -16
  instrument: {wave: triangle, bend_semitones: {0: 0, 0.26: -14}, decay_seconds: 0.8}

secret:  # A question that tiptoes up, and a bright answer.
  notes: d5 f5 e5 a5 g5 c6 a5+d6+f6 - - - - -
  seconds: 0.96
  loudness_lufs: -13
  reverb: 0.45
  instrument:
    decay_seconds: 1.1
    release_seconds: 0.15
    layers:
      - {wave: triangle, pan: -0.3}
      - {wave: sine, ratio: 2.004, level_db: -5, pan: 0.3}
      - {wave: sine, ratio: 4.01, decay_seconds: 0.3, level_db: -14}

entrance:  # Brass lands on D minor, and leans on the flat second.
  notes: d2+d3+a3+d4+f4 - - . eb3+bb3+eb4+g4 - d2+d3+a3+d4+a4 - - - - -
  seconds: 1.5
  loudness_lufs: -12
  reverb: 0.45
  instrument:
    wave: saw
    cutoff_hz: {0: 1500, 0.04: 4200, 0.6: 1400}
    attack_seconds: 0.004
    sustain: 0.6
    release_seconds: 0.15
    layers:
      - {ratio: 0.997, pan: -0.5}
      - {ratio: 1.003, pan: 0.5}
      - {wave: noise, cutoff_hz: 2500, decay_seconds: 0.12, sustain: 0, level_db: -6}

downfall:  # Bells tumble down two octaves, and come to rest on D major.
  notes: d5+d6 bb5 g5 e5 c#5 a4 g4 e4 d3+d4+f#4+a4+d5 - - - - - - -
  seconds: 1.8
  loudness_lufs: -12.5
  reverb: 0.45
  instrument:
    wave: sine
    release_seconds: 0.3
    layers:
      - {decay_seconds: 2}
      - {ratio: 2.01, decay_seconds: 1.4, level_db: -4, pan: -0.4}
      - {ratio: 4.1, decay_seconds: 0.7, level_db: -9, pan: 0.4}

windup_waltz:  # A music box plays oom-pah-pah.
  notes: d5 a5+d6 a5+d6
  seconds: 0.42
  loudness_lufs: -15
  reverb: 0.2
  instrument:
    wave: sine
    layers:
      - {decay_seconds: 0.3}
      - {ratio: 3.01, decay_seconds: 0.12, level_db: -8}

windup_anvil:  # A hammer taps an anvil twice before it falls.
  notes: a4 e5
  seconds: 0.36
  loudness_lufs: -15
  reverb: 0.15
  instrument:
    wave: sine
    layers:
      - {decay_seconds: 0.25}
      - {ratio: 2.76, decay_seconds: 0.2, level_db: -2}
      - {ratio: 5.4, decay_seconds: 0.12, level_db: -5}
      - {wave: noise, filter: bandpass, cutoff_hz: 3500, decay_seconds: 0.03}
