format: 1

team_rule: alliance
