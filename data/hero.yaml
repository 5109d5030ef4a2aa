format: 1

health: 6
weapon: sword
attack_beats: 2
damage: 1
poise: 0  # A weapon adds to it.
heavy: {damage: 2, poise: 2, guard_damage: 3, knockback_tiles: 1, rest_beats: 1}
interceptors: [guard]
guard_points: 3
guard_break_status: reeling
charges: {potion: 2}
footstep_tiles: 4
groove_beats: [8, 24, 48]
heavy_downbeats: true
bumps_build_groove: false
level_experience_step: 21  # A run gives about six skills, so that few of them repeat in the next.
loot: {tier_price_percent: 100, reroll_price: 40}  # Each zone pays far more gold than the last.
