"""These screens let the player pick a song and correct its beats."""
