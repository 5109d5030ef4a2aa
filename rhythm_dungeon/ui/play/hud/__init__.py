"""What is drawn over the level."""
