"""The way through each kind of game, from its curtain to whatever is saved of it."""
