format: 1

idle:
  weight: 0.2
  when: [is_unaware]

pursue:
  weight: 0.5
  when: [is_alert]

strike:
  attack: stab
  weight: 0.9
  when: [is_alert, in_attack_range]
