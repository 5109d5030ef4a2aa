"""Bots play a level many times over, to measure what a change of settings does."""
