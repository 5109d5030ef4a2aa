"""The screens for the sound device and its latency."""
