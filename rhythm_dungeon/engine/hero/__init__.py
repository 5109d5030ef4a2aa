"""What the player can do on a beat."""
