format: 1

easy:
  health_percent: 75
  damage_percent: 60
  awareness_percent: 70
  dodge_percent: 20
  guard_percent: 40
  reaction_beats: 2
  extra_windup_beats: 1
  extra_cooldown_beats: 2

normal:
  dodge_percent: 50
  guard_percent: 70

hard:
  health_percent: 140
  damage_percent: 130
  awareness_percent: 130
  dodge_percent: 75
  guard_percent: 95
  extra_cooldown_beats: -1
  extra_combo_hits: 1
  extra_attackers: 1

elite:
  health_percent: 200
  damage_percent: 160
  awareness_percent: 200
  dodge_percent: 95
  guard_percent: 100
  extra_windup_beats: -1
  extra_cooldown_beats: -2
  extra_combo_hits: 2
  extra_attackers: 1
