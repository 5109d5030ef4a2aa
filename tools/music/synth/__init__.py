"""The synthesiser that turns the text under tools/scores into music and sound effects."""
