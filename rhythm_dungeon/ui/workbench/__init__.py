"""F1: what every enemy is thinking, an inspector for one, and a panel that tunes it."""
