"""This package finds the beat in audio. Start reading at `tracker.track`."""
