"""Enemies sleep, wake, notice the player and give up the chase by these rules."""
