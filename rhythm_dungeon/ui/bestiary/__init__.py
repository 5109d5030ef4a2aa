"""The pages on every kind of enemy."""
