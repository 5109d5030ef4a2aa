"""This package plays the cues that the feedback data gives to each event."""
