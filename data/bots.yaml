# These limits are assumptions, not measurements of people. Never change them to meet a target.
format: 1

novice:
  description: Plays like someone who has just finished the tutorial.
  reaction_ms: 450
  doubling_ms: 150
  attended_threats: 2
  lookahead_beats: 1
  press_spread_ms: 70
  slip_chance: 0.08
  moves: [step, use, heal]
  sightings_to_learn: 3

average:
  description: Plays like someone who has played a few runs.
  reaction_ms: 350
  doubling_ms: 100
  attended_threats: 3
  lookahead_beats: 2
  press_spread_ms: 45
  slip_chance: 0.04
  moves: [step, use, heal, dodge, guard, item]
  sightings_to_learn: 1

expert:
  description: Plays like someone who knows the game well.
  reaction_ms: 250
  doubling_ms: 60
  attended_threats: 6
  lookahead_beats: 4
  press_spread_ms: 25
  slip_chance: 0.015
  moves: [step, use, heal, dodge, guard, item, advanced]
  sightings_to_learn: 0
