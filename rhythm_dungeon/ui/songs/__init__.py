"""The screens for picking a song and mending its beats."""
