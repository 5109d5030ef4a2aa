format: 1

team_rule: sides
group_rule: take_turns
max_attackers: 2
