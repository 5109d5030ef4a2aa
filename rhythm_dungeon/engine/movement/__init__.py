"""Where enemies want to go, and who gets which tile."""
