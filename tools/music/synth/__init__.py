"""This synthesiser turns the text under tools/music/scores into music and sound effects."""
