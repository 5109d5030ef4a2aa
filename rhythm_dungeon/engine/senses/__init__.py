"""Sleeping, noticing the player, and giving up."""
