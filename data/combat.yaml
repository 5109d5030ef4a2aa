format: 1

team_rule: sides
group_rule: take_turns
max_attackers: 2
guard_break_beats: 2
disarm_chance: 0.4
nearby_tiles: 6
earshot_tiles: 12
wounded_percent: 70
recent_beats: 3
near_notice_percent: 250
track_beats: 0
dozing_hearing_percent: 50
