"""These panels cover a level for the pause menu, the choice of a skill, and the results."""
