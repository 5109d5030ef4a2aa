"""What covers a level while it stands still: the pause menu, the lack of sound, the results."""
