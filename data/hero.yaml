format: 1

health: 6
damage: 1
attack_beats: 2
groove_beats: [8, 24, 48]
