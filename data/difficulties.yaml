format: 1

easy:
  description: Enemies are frailer, and give more warning.
  health_percent: 50
  damage_percent: 60
  awareness_percent: 70
  dodge_percent: 20
  guard_percent: 40
  reaction_beats: 2
  extra_windup_beats: 1
  min_warning_beats: 2
  extra_cooldown_beats: 8

normal:
  description: The game as it is meant to be played.
  dodge_percent: 50
  guard_percent: 70
  min_warning_beats: 2

hard:
  description: Enemies are tougher, and more of them attack at once.
  health_percent: 120
  damage_percent: 130
  awareness_percent: 130
  dodge_percent: 75
  guard_percent: 95
  extra_cooldown_beats: -1
  extra_combo_hits: 1
  extra_attackers: 1

elite:
  description: Enemies are tougher and quicker, and have little mercy.
  tint: pink
  health_percent: 135
  damage_percent: 160
  awareness_percent: 200
  dodge_percent: 95
  guard_percent: 100
  extra_windup_beats: -1
  extra_cooldown_beats: -2
  extra_combo_hits: 2
  extra_attackers: 1
