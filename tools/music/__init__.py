"""These tools build the music and sound effects from their scores, and check them."""
