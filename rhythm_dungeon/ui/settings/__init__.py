"""These screens let the player change their settings."""
